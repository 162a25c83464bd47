import type { Chance } from "../dice/index.js";
import { booksText } from "../text/books.js";
import { combatText } from "../text/combat.js";
import { fightText } from "../text/fights.js";
import { Refusal, refuse } from "../text/refusal.js";
import { seatFor } from "./action.js";
import { afterOwnTurn } from "./apply-event.js";
import type { Arrival } from "./board/board.js";
import { placeArrival } from "./board/layout/tokens.js";
import type { Combatant, EventOf, GameEvent } from "./event-schema.js";
import { type Condition, isStanding, type Sheet, type SheetId, subjectOf } from "./sheet.js";
import { type Fight, sheetById } from "./state.js";
import type { ActionContext } from "./system.js";
import { viewMap } from "./view.js";

export const sideOf = ({ kind, ally }: Sheet): Combatant["side"] => (kind === "character" || ally ? "party" : "foes");

export function toCombatant(context: ActionContext, sheet: Sheet, chance: Chance): Combatant {
  return {
    ...subjectOf(sheet),
    initiative: context.rules.system.initiative(sheet, chance, context),
    side: sideOf(sheet),
    played: seatFor(context, sheet) !== undefined,
  };
}

export function arrivalOf({ rules }: ActionContext, sheet: Sheet, at?: string): Arrival | undefined {
  const figure = rules.system.combat.figureOf?.(sheet, rules);
  return figure && { sheetId: sheet.id, side: sideOf(sheet), size: figure.size, at };
}

/** Brings someone into the running fight, and onto its board. */
export function joinFight(context: ActionContext, sheet: Sheet, chance: Chance, at?: string): GameEvent {
  const [board, arrival] = [context.state.fight?.board, arrivalOf(context, sheet, at)];
  const opponents = foesOf(context, sheet).map(({ id }) => id);
  const token = board && arrival && placeArrival(board, arrival, opponents);
  return { type: "joinedFight", combatant: toCombatant(context, sheet, chance), token };
}

/** Lists those on the other side who are standing and can be attacked. */
export function foesOf(context: ActionContext, sheet: Sheet): Sheet[] {
  return (context.state.fight?.order ?? [])
    .filter((one) => one.side !== sideOf(sheet) && !isAbsent(context, one) && isUp(context, one))
    .flatMap(({ sheetId }) => sheetById(context.state, sheetId) ?? []);
}

export function isFighting({ state }: ActionContext, sheet: Sheet): boolean {
  return state.fight?.order.some(({ sheetId }) => sheetId === sheet.id) ?? false;
}

export const placeInOrder = ({ order }: Pick<Fight, "order">, id: SheetId): number =>
  order.findIndex(({ sheetId }) => sheetId === id);

/** A combatant is absent if its player is away, or has left the table since the fight began. */
function isAbsent({ party }: ActionContext, { sheetId, played }: Combatant): boolean {
  return party.find((seat) => seat.sheetId === sheetId)?.away ?? played;
}

function isUp({ state, rules }: ActionContext, { sheetId }: Combatant): boolean {
  const sheet = sheetById(state, sheetId);
  return sheet !== undefined && isStanding(sheet) && !rules.system.combat.isOut?.(sheet, rules);
}

export function canAct(context: ActionContext, combatant: Combatant): boolean {
  const { state, rules } = context;
  const sheet = combatant.played ? sheetById(state, combatant.sheetId) : undefined;
  const hasTurn = isUp(context, combatant) || (sheet && rules.system.combat.hasTurnWhileDown?.(sheet, rules));
  return Boolean(hasTurn) && !isAbsent(context, combatant);
}

/** An action that is refused with this can wait for its maker's turn instead. */
export class OutOfTurn extends Refusal {
  constructor(
    readonly sheet: Sheet,
    current: Sheet,
  ) {
    super(fightText.outOfTurn(sheet.name, current.name));
  }
}

/** While a reaction is awaited it is nobody's turn. */
export function assertTurnOf({ state }: ActionContext, sheet: Sheet): void {
  const current = sheetById(state, state.fight?.current);
  if (current && (current.id !== sheet.id || state.fight?.pause)) throw new OutOfTurn(sheet, current);
}

/** Refuses an action by someone who is down or dead, or who is out of turn and not reacting. */
export function assertMayAct(context: ActionContext, sheet: Sheet, reaction = false): void {
  if (sheet.dead) refuse(booksText.isDead(sheet.name));
  if (!sheet.hp) refuse(fightText.isDown(sheet.name));
  if (isFighting(context, sheet) && !reaction) assertTurnOf(context, sheet);
}

export function assertMayAttack(attacker: Sheet, target: Sheet): void {
  if (attacker.id === target.id) refuse(fightText.ownTarget);
  if (target.dead) refuse(booksText.isDead(target.name));
  if (target.kind === "monster" && !target.hp) refuse(fightText.isDown(target.name));
}

/** Refuses a rest in a fight. An untracked fight lasts until the foes are down or a turn passes with no attack. */
export function assertAtPeace({ state, lastPlayed }: ActionContext): void {
  const { fight, untrackedFight, sheets } = state;
  if (fight) refuse(fightText.noRest);
  const ids = untrackedFight && untrackedFight.turn >= lastPlayed ? untrackedFight.fighters : [];
  const foe = sheets.find(
    (one) => one.kind === "monster" && !one.ally && !one.gone && isStanding(one) && ids.includes(one.id),
  );
  if (foe) refuse(fightText.foeStands(foe.name));
}

/** Refuses to involve someone whose player is absent, unless that player is the one acting. */
export function assertPresent(context: ActionContext, sheet: Sheet): void {
  const leftBehind = context.state.fight?.order.some((one) => one.sheetId === sheet.id && isAbsent(context, one));
  if (sheet.id !== context.actor.me && (leftBehind || seatFor(context, sheet)?.away))
    refuse(fightText.isAway(sheet.name));
}

export function conditionEnding(sheet: Sheet, { name, whispered }: Condition, reason = ""): GameEvent {
  // What wears off a fallen monster is no news to the table.
  const hidden = sheet.hidden || (sheet.kind === "monster" && !isStanding(sheet)) || undefined;
  return { type: "condition", ...subjectOf(sheet), name, hidden, whispered, reason };
}

export function conditionsEnding(sheets: Sheet[], ends: (condition: Condition) => boolean): GameEvent[] {
  return sheets.flatMap((sheet) => sheet.conditions.filter(ends).map((one) => conditionEnding(sheet, one)));
}

/** Tells those of these characters who had declared an action that it will not be played. */
function lostActions(sheets: Sheet[], { declared }: Fight): GameEvent[] {
  const hasAction = ({ id, kind }: Sheet): boolean =>
    kind === "character" &&
    Boolean(declared?.some(({ sheetId, calls }) => sheetId === id && calls.some(({ action }) => action !== "fight")));
  return sheets.filter(hasAction).map(({ name }) => ({ type: "noted", text: combatText.dropped(name) }));
}

/** Passes the turn to the next combatant who can act. */
export function passTurn(context: ActionContext, fight: Fight): GameEvent[] {
  const { order, current, round } = fight;
  const from = placeInOrder(fight, current);
  const queue = [...order.slice(from + 1), ...order.slice(0, from + 1)];
  const skipped = queue.findIndex((one) => canAct(context, one));
  const next = sheetById(context.state, queue[skipped]?.sheetId);
  if (!next) return [];
  const ended = [current, ...queue.slice(0, skipped).map(({ sheetId }) => sheetId)];
  const sheets = context.state.sheets.filter(({ id }) => ended.includes(id));
  return [
    ...lostActions(sheets, fight),
    ...conditionsEnding(sheets, (condition) => afterOwnTurn(condition).rounds === 0),
    { type: "turnPassed", ...subjectOf(next), ended, round: from + 1 + skipped < order.length ? round : round + 1 },
  ];
}

export function endFight(
  { state, rules }: Pick<ActionContext, "state" | "rules">,
  fight: Fight,
  outcome: EventOf<"fightEnded">["outcome"],
): GameEvent[] {
  // A foe who was put to sleep does not wake because the fight is won, but when time next passes.
  const endsWithin = (sheet: Sheet): number => (sideOf(sheet) === "foes" && outcome === "won" ? 1 : Infinity);
  const { lingering = [] } = rules.system.combat;
  return [
    ...lostActions(state.sheets, fight),
    { type: "fightEnded", id: fight.id, order: fight.order, outcome, map: viewMap(state, rules) },
    ...state.sheets.flatMap((sheet) =>
      conditionsEnding(
        [sheet],
        ({ name, rounds }) => rounds !== undefined && rounds <= endsWithin(sheet) && !lingering.includes(name),
      ),
    ),
  ];
}

/** Closes the fight if a side is down, and otherwise moves on from anyone who cannot act. */
export function settleFight(context: ActionContext, turnIsOver = false): GameEvent[] {
  const { fight } = context.state;
  if (!fight) return [];
  const party = fight.order.filter(({ side }) => side === "party");
  const present = party.filter((one) => !isAbsent(context, one));
  if (!fight.order.some((one) => one.side === "foes" && isUp(context, one))) return endFight(context, fight, "won");
  if (!party.length) return endFight(context, fight, "stopped");
  if (present.length && !present.some((one) => isUp(context, one))) return endFight(context, fight, "lost");
  const keepsTurn = !turnIsOver && fight.order.some((one) => one.sheetId === fight.current && canAct(context, one));
  return keepsTurn ? [] : passTurn(context, fight);
}
