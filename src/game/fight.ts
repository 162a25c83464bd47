import type { Chance } from "../dice/index.js";
import { booksText } from "../text/books.js";
import { fightText } from "../text/fights.js";
import { refuse } from "../text/refusal.js";
import { seatFor } from "./action.js";
import { afterOwnTurn } from "./apply-event.js";
import type { Combatant, EventOf, GameEvent } from "./event-schema.js";
import { type Condition, isStanding, type Sheet, subjectOf } from "./sheet.js";
import { type Fight, type GameState, sheetById } from "./state.js";
import type { ActionContext } from "./system.js";

export function toCombatant(context: ActionContext, sheet: Sheet, chance: Chance): Combatant {
  return {
    ...subjectOf(sheet),
    initiative: context.rules.system.initiative(sheet, chance, context),
    side: sheet.kind === "character" || sheet.ally ? "party" : "foes",
    played: seatFor(context, sheet) !== undefined,
  };
}

export function isFighting({ state }: ActionContext, sheet: Sheet): boolean {
  return state.fight?.order.some(({ sheetId }) => sheetId === sheet.id) ?? false;
}

/** A combatant is absent if its player is away, or has left the table since the fight began. */
function isAbsent({ party }: ActionContext, { sheetId, played }: Combatant): boolean {
  return party.find((seat) => seat.sheetId === sheetId)?.away ?? played;
}

function isUp({ state }: ActionContext, { sheetId }: Combatant): boolean {
  const sheet = sheetById(state, sheetId);
  return sheet !== undefined && isStanding(sheet);
}

export function canAct(context: ActionContext, combatant: Combatant): boolean {
  return isUp(context, combatant) && !isAbsent(context, combatant);
}

export function assertTurnOf({ state }: ActionContext, sheet: Sheet): void {
  const current = sheetById(state, state.fight?.current);
  if (current && current.id !== sheet.id) refuse(fightText.outOfTurn(sheet.name, current.name));
}

/** Refuses an action by someone who is down or dead, or who is out of turn and not reacting. */
export function assertMayAct(context: ActionContext, sheet: Sheet, reaction = false): void {
  if (sheet.dead) refuse(booksText.isDead(sheet.name));
  if (!sheet.hp) refuse(fightText.isDown(sheet.name));
  if (isFighting(context, sheet) && !reaction) assertTurnOf(context, sheet);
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

/** Passes the turn to the next combatant who can act. */
export function passTurn(context: ActionContext, { order, current, round }: Fight): GameEvent[] {
  const from = order.findIndex(({ sheetId }) => sheetId === current);
  const queue = [...order.slice(from + 1), ...order.slice(0, from + 1)];
  const skipped = queue.findIndex((one) => canAct(context, one));
  const next = sheetById(context.state, queue[skipped]?.sheetId);
  if (!next) return [];
  const ended = [current, ...queue.slice(0, skipped).map(({ sheetId }) => sheetId)];
  const sheets = context.state.sheets.filter(({ id }) => ended.includes(id));
  return [
    ...conditionsEnding(sheets, (condition) => afterOwnTurn(condition).rounds === 0),
    { type: "turnPassed", ...subjectOf(next), ended, round: from + 1 + skipped < order.length ? round : round + 1 },
  ];
}

export function endFight(
  state: GameState,
  { id, order }: Fight,
  outcome: EventOf<"fightEnded">["outcome"],
): GameEvent[] {
  return [
    { type: "fightEnded", id, order, outcome },
    ...conditionsEnding(state.sheets, ({ rounds }) => rounds !== undefined),
  ];
}

/** Closes the fight if a side is down, and otherwise moves on from anyone who cannot act. */
export function settleFight(context: ActionContext, turnIsOver = false): GameEvent[] {
  const { state } = context;
  const { fight } = state;
  if (!fight) return [];
  const party = fight.order.filter(({ side }) => side === "party");
  const present = party.filter((one) => !isAbsent(context, one));
  if (!fight.order.some((one) => one.side === "foes" && isUp(context, one))) return endFight(state, fight, "won");
  if (!party.length) return endFight(state, fight, "stopped");
  if (present.length && !present.some((one) => isUp(context, one))) return endFight(state, fight, "lost");
  const keepsTurn = !turnIsOver && fight.order.some((one) => one.sheetId === fight.current && canAct(context, one));
  return keepsTurn ? [] : passTurn(context, fight);
}
