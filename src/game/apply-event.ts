import { nameKey, plainKey } from "../base/strings.js";
import { worth } from "./coins.js";
import { applyCombatEvent, withBoard } from "./combat/apply.js";
import { isCombatEvent } from "./combat/schema.js";
import { type Change, type Combatant, type EventOf, type GameEvent, isChange } from "./event-schema.js";
import { SHARED_PURSE, sharedPurse } from "./shared-purse.js";
import { type Condition, isCalled, isStanding, isWorthKeeping, type Sheet, type SheetId } from "./sheet.js";
import { sheetAfter } from "./sheet-changes.js";
import { firstFreeName, type GameState, lengthens, MAX_MONSTERS } from "./state.js";
import type { ChangeView } from "./view.js";

const MAX_FALLEN_MONSTERS = 10;

/**
 * Folds one event into the state. Events apply as differences, and can never fail, because a rewind can remove an event
 * that came between two that stay.
 */
export function applyEvent(state: GameState, event: GameEvent): GameState {
  if (isChange(event)) return applyChange(state, event);
  if (isCombatEvent(event)) return applyCombatEvent(state, event);
  const { fight, rest } = state;
  switch (event.type) {
    case "noted":
      return state;
    case "created":
      return withSheet(state, event.sheet, nameKeyOf(event));
    case "cameBack":
    case "draftEnded":
      return markInPlay(state, [event.sheetId]);
    case "rolled": {
      const { sheetId, attack } = event;
      if (!sheetId || !attack) return state;
      const earlier = state.untrackedFight?.turn === attack.turn ? state.untrackedFight.fighters : [];
      const untracked = { turn: attack.turn, fighters: [...new Set([...earlier, sheetId, attack.targetId])] };
      return markInPlay({ ...state, untrackedFight: fight ? undefined : untracked }, [sheetId]);
    }
    case "timePassed": {
      const clock = Math.max(0, state.clock + event.minutes);
      const later = { ...state, clock, rest: event.resting ? rest : undefined, untrackedFight: undefined };
      const everyone = state.sheets.map(({ id }) => id);
      return wearOff(later, everyone, (one) => (one.minutes ? { ...one, minutes: one.minutes - event.minutes } : one));
    }
    case "deadline": {
      const others = state.deadlines.filter(({ id }) => id !== event.deadline.id);
      const deadlines = event.step === "set" ? [...others, event.deadline] : others;
      return { ...state, deadlines: deadlines.sort((a, b) => a.at - b.at) };
    }
    case "rested": {
      const { sheetId, kind, minutes, beganIn } = event;
      const same =
        rest?.turn === beganIn && !lengthens(kind, rest) ? rest : { turn: beganIn, kind, minutes, sleepers: [] };
      const sleepers = [...new Set([...same.sleepers, sheetId])];
      return { ...state, rest: { ...same, minutes: Math.max(minutes, same.minutes), sleepers } };
    }
    case "fightBegan": {
      const { id, order, sheetId: current, board } = event;
      const fighters = order.map(({ sheetId }) => sheetId);
      return markInPlay({ ...state, fight: { id, order, round: 1, current, board } }, fighters);
    }
    case "joinedFight": {
      const { combatant, token = [] } = event;
      if (!fight) return state;
      const order = byInitiative([...fight.order.filter(({ sheetId }) => sheetId !== combatant.sheetId), combatant]);
      const placed = withBoard({ ...state, fight: { ...fight, order } }, ({ tokens }) => ({
        tokens: tokens.concat(token),
      }));
      return markInPlay(placed, [combatant.sheetId]);
    }
    case "left": {
      const stays = ({ sheetId }: { sheetId: SheetId }): boolean => sheetId !== event.sheetId;
      const sheets = state.sheets.flatMap((sheet) => {
        if (sheet.kind === "character" || sheet.id !== event.sheetId) return sheet;
        return event.kept ? { ...sheet, gone: event.how !== "out" || undefined } : [];
      });
      const after = { ...state, sheets, fight: fight && { ...fight, order: fight.order.filter(stays) } };
      return withBoard(after, ({ tokens, areas }) => ({ tokens: tokens.filter(stays), areas: areas.filter(stays) }));
    }
    case "turnPassed": {
      const declared = fight?.declared?.filter(({ sheetId }) => !event.ended.includes(sheetId));
      const next = {
        ...state,
        fight: fight && { ...fight, current: event.sheetId, round: event.round, last: event.ended[0], declared },
      };
      return wearOff(next, event.ended, afterOwnTurn);
    }
    case "fightEnded":
      return { ...state, fight: undefined, untrackedFight: undefined };
    case "requested":
      return { ...state, requests: [...state.requests, event.request] };
    case "answered":
      return { ...state, requests: state.requests.filter(({ id }) => id !== event.request.id) };
    case "checkAsked":
      return { ...state, checks: [...state.checks, event.check] };
    case "checkClosed":
      return { ...state, checks: state.checks.filter(({ id }) => id !== event.check.id) };
  }
}

export function byInitiative(order: Combatant[]): Combatant[] {
  return order.toSorted((a, b) => b.initiative - a.initiative);
}

export function afterOwnTurn(condition: Condition): Condition {
  const { rounds, fresh } = condition;
  return rounds === undefined ? condition : { ...condition, rounds: fresh ? rounds : rounds - 1, fresh: undefined };
}

function applyChange(state: GameState, change: Change): GameState {
  const { sheetId } = change;
  if (change.type === "coins" && sheetId === SHARED_PURSE.id)
    return withGain({ ...state, purse: sheetAfter(sharedPurse(state), change).purse }, change);
  const spends = "other" in change && (change.traded || change.other !== "") && amountOf(change) < 0;
  const next = updateSheets(state, [sheetId], (sheet) => ({
    ...sheetAfter(sheet, change),
    ...(change.type === "renamed" && { name: distinctName(state.sheets, sheetId, change.name, nameKeyOf(change)) }),
    ...(sheet.hidden && { hidden: change.hidden }),
    ...(spends && { spent: true }),
  }));
  if (change.type === "hp" && change.absorbed !== undefined && !change.hidden) return markInPlay(next, [sheetId]);
  if (change.type === "condition")
    return withBoard(next, ({ areas }) => ({
      areas: areas.filter((area) => area.sheetId !== sheetId || area.condition !== change.name),
    }));
  if (change.type === "life") {
    const checks = next.checks.filter((check) => check.sheetId !== sheetId);
    return updateSheets({ ...next, checks }, [sheetId], ({ draft: _ended, ...sheet }) => sheet);
  }
  return change.type === "coins" ? withGain(next, change) : next;
}

const nameKeyOf = ({ byScript }: EventOf<"created" | "renamed">): typeof nameKey => (byScript ? plainKey : nameKey);

/** Undoing a rewind can bring back a name that someone else has taken since. The later of the two gets a number. */
function distinctName(sheets: Sheet[], id: SheetId, name: string, keyOf: typeof nameKey): string {
  return firstFreeName(name, (free) => sheets.every((one) => one.id === id || keyOf(one.name) !== keyOf(free)));
}

/** Returns the coins or items that a change adds, which is negative if it takes some away. */
export function amountOf(change: Change | ChangeView): number {
  if (change.type === "coins") return worth(change.after) - worth(change.before);
  return change.type === "item" ? change.after - change.before : 0;
}

/** Says whether these changes move a sheet's coins or items, and do nothing else to it. */
export function tradesWith(changes: Change[], id: SheetId): boolean {
  const own = changes.filter(({ sheetId }) => sheetId === id);
  return own.length > 0 && own.every((change) => "other" in change);
}

function withGain(state: GameState, change: EventOf<"coins">): GameState {
  const turn = change.gainedIn;
  if (turn === undefined) return state;
  const gain = { turn, amount: gainedIn(state, turn) + amountOf(change) };
  // A slash skill belongs to the next turn while the DM still plays this one, so a few turns are open at once.
  return { ...state, gains: [...state.gains.filter((one) => one.turn !== turn), gain].slice(-4) };
}

export function gainedIn(state: GameState, turn: number): number {
  return state.gains.find((one) => one.turn === turn)?.amount ?? 0;
}

/** Adds a sheet, and forgets the monsters that matter least so that the books do not grow with the campaign. */
function withSheet(state: GameState, created: Sheet, keyOf: typeof nameKey): GameState {
  const isReplaced = (one: Sheet): boolean =>
    one.id === created.id || (one.kind === "monster" && !isStanding(one) && isCalled(one, created.name, keyOf));
  const others = state.sheets.filter((one) => !isReplaced(one));
  const monsters = others.filter(({ kind }) => kind === "monster");
  const idle = monsters.filter(({ id }) => !state.fight?.order.some(({ sheetId }) => sheetId === id));
  const spare = idle.filter((one) => !isWorthKeeping(one));
  const fallen = spare.filter((one) => !isStanding(one));
  const count = monsters.length + Number(created.kind === "monster");
  const surplus = Math.max(0, fallen.length - MAX_FALLEN_MONSTERS, count - MAX_MONSTERS);
  const lastResort = idle.filter((one) => !(one.ally && isStanding(one)));
  const forgotten = [...new Set([...fallen, ...spare, ...lastResort])].slice(0, surplus);
  const kept = others.filter((one) => !forgotten.includes(one));
  return { ...state, sheets: [...kept, { ...created, name: distinctName(kept, created.id, created.name, keyOf) }] };
}

function updateSheets(state: GameState, ids: SheetId[], change: (sheet: Sheet) => Sheet): GameState {
  return { ...state, sheets: state.sheets.map((sheet) => (ids.includes(sheet.id) ? change(sheet) : sheet)) };
}

function markInPlay(state: GameState, ids: SheetId[]): GameState {
  return updateSheets(state, ids, ({ draft: _ended, hidden: _revealed, gone: _back, ...sheet }) => sheet);
}

function wearOff(state: GameState, ids: SheetId[], wear: (condition: Condition) => Condition): GameState {
  const lasts = ({ rounds = 1, minutes = 1 }: Condition): boolean => rounds > 0 && minutes > 0;
  return updateSheets(state, ids, (sheet) => ({ ...sheet, conditions: sheet.conditions.map(wear).filter(lasts) }));
}
