import { digestOf } from "../../base/digest.js";
import { squaresApart, tokenOf } from "../board/grid.js";
import type { Combatant } from "../event-schema.js";
import { foesOf, sideOf } from "../fight.js";
import type { Sheet } from "../sheet.js";
import { isStanding } from "../sheet.js";
import { sheetById } from "../state.js";
import type { ActionContext } from "../system.js";

/** A creature's nerve holds until its own wounds and its side's losses, as shares, add up to this much. */
const BREAKING_POINT = { least: 0.7, spread: 0.6 };
/** A cunning creature would walk this many squares further to reach someone who is nearly down. */
const SQUARES_FOR_A_KILL = 4;

/** Gives a number from 0 to 1 that is always the same for the same ids, so that a creature does not change its mind. */
const temperOf = (...ids: string[]): number => digestOf(ids.join()) / 2 ** 32;

export const woundsOf = ({ hp, maxHp }: Sheet): number => 1 - hp / maxHp;

/** Lists the standing foes whom a creature would attack, its first choice first. Nobody strikes the fallen unbidden. */
export function rankTargets(context: ActionContext, sheet: Sheet): Sheet[] {
  const { state, rules } = context;
  const board = state.fight?.board;
  const isCunning = rules.system.combat.witsOf(sheet, rules) === "cunning";
  const reluctance = (foe: Sheet): number => {
    if (foe.id === sheet.orders?.target) return -Infinity;
    const [own, theirs] = [tokenOf(board, sheet.id), tokenOf(board, foe.id)];
    const squares = own && theirs ? squaresApart(own, theirs) : 0;
    // Turning away from a foe who is in reach lays a creature open.
    const walk = squares > 1 ? squares + SQUARES_FOR_A_KILL : 0;
    return walk + 2 * temperOf(sheet.id, foe.id) - (isCunning ? SQUARES_FOR_A_KILL * woundsOf(foe) : 0);
  };
  return foesOf(context, sheet)
    .map((foe) => ({ foe, reluctance: reluctance(foe) }))
    .sort((a, b) => a.reluctance - b.reluctance)
    .map(({ foe }) => foe);
}

function lossesOf({ state }: ActionContext, side: Combatant["side"]): number {
  const sheets =
    state.fight?.order.filter((one) => one.side === side).flatMap(({ sheetId }) => sheetById(state, sheetId) ?? []) ??
    [];
  return sheets.filter((one) => !isStanding(one)).length / sheets.length;
}

/** Says what a foe does if its nerve has broken. Only one that can think of it yields. */
export function breakingOf(context: ActionContext, sheet: Sheet): "flee" | "yield" | undefined {
  const { fearless, stance } = sheet.orders ?? {};
  const wits = context.rules.system.combat.witsOf(sheet, context.rules);
  if (fearless || stance === "flee" || stance === "yield" || wits === "mindless" || sideOf(sheet) === "party")
    return undefined;
  const strain = woundsOf(sheet) + lossesOf(context, "foes") - lossesOf(context, "party");
  if (strain < BREAKING_POINT.least + BREAKING_POINT.spread * temperOf(sheet.id)) return undefined;
  return wits === "cunning" && temperOf(sheet.id, "yield") < 0.5 ? "yield" : "flee";
}
