import { isDeepStrictEqual } from "node:util";
import { seatFor } from "./action.js";
import { isEdit } from "./actions/edit.js";
import { amountOf, gainedIn } from "./apply-event.js";
import { worth } from "./coins.js";
import { wasDeclared } from "./declared.js";
import { type Change, type ConsentRequest, type GameEvent, isChange } from "./event-schema.js";
import { finderIn, findNamed } from "./names.js";
import { holderById } from "./shared-purse.js";
import { isDraft, NUMBER_FIELDS, type Sheet, subjectOf } from "./sheet.js";
import { sheetAfter } from "./sheet-changes.js";
import { sheetById } from "./state.js";
import type { Action, ActionContext } from "./system.js";

export type ConsentNeed = Pick<ConsentRequest, "why" | "owner" | "passes">;

/** Decides whose consent an action's changes must wait for, if anyone's. */
export function consentNeeded(context: ActionContext, action: Action, changes: Change[]): ConsentNeed | undefined {
  if (action.needsGm) return action.needsGm(context, changes) ? { why: "raise" } : undefined;
  const gain = gainOf(context, changes);
  const isWindfall = gain > 0 && gainedIn(context.state, context.turn) + gain > context.rules.gainLimit;
  return [
    isEdit(action) ? editNeed(context, changes) : undefined,
    ...changes.filter((change) => amountOf(change) < 0).map((change) => spendingNeed(context, change)),
    isWindfall ? ({ why: "windfall" } as const) : undefined,
  ].reduce(mergeNeeds);
}

/** A rest that would run past an open deadline waits for the sleeper to say that they mean it. */
export function restNeed(context: ActionContext, events: GameEvent[]): ConsentNeed | undefined {
  const sleeper = sheetById(context.state, events.find((event) => event.type === "rested")?.sheetId);
  const passes = events.flatMap((event) => (event.type === "deadline" && !event.deadline.secret ? event.deadline : []));
  if (!sleeper || !passes.length) return undefined;
  // Whoever spoke answers for a companion.
  const owner = seatFor(context, sleeper) ? sleeper : sheetById(context.state, context.actor.speakers[0]);
  return { why: "deadline", owner: owner && subjectOf(owner), passes };
}

/** Only a GM can answer for two owners at once. */
export function mergeNeeds(a: ConsentNeed | undefined, b: ConsentNeed | undefined): ConsentNeed | undefined {
  if (!a || !b) return a ?? b;
  const need = a.owner?.sheetId === b.owner?.sheetId ? a : { why: (a.owner ? b : a).why };
  return { ...need, passes: a.passes ?? b.passes };
}

export function withGainsCounted(context: ActionContext, events: GameEvent[]): GameEvent[] {
  if (gainOf(context, events.filter(isChange)) <= 0) return events;
  return events.map((event) =>
    event.type === "coins" && amountOf(event) > 0 ? { ...event, gainedIn: context.turn } : event,
  );
}

/** Returns the net gain of all characters together, so that coins passed through a monster count too. */
function gainOf({ state }: ActionContext, changes: Change[]): number {
  return changes
    .filter((change) => change.type === "coins" && holderById(state, change.sheetId)?.kind === "character")
    .reduce((sum, change) => sum + amountOf(change), 0);
}

function spendingNeed(context: ActionContext, spent: Change): ConsentNeed | undefined {
  const sheet = sheetById(context.state, spent.sheetId);
  if (!sheet || context.actor.speakers.includes(sheet.id) || wasDeclared(context, spent)) return undefined;
  if (seatFor(context, sheet)) return { why: "spending", owner: subjectOf(sheet) };
  return sheet.kind === "character" || context.actor.role === "player" ? { why: "spending" } : undefined;
}

function editNeed(context: ActionContext, changes: Change[]): ConsentNeed | undefined {
  const before = changes[0] && sheetById(context.state, changes[0].sheetId);
  if (before?.kind !== "character") return undefined;
  const isOrdinary = (change: Change): boolean =>
    context.actor.role === "dm" &&
    change.type === "armed" &&
    Boolean(change.attack && context.rules.system.isOrdinary?.(before, change.attack));
  const after = changes.filter((change) => !isOrdinary(change)).reduce(sheetAfter, before);
  const { draft } = before;
  const drafting = draft !== undefined && isDraft(before, context.turn);
  const mayShape = drafting
    ? !(
        context.rules.system.draftNeedsGm?.(context, before, after) ??
        (draft.joinedAfter && isBetter(after, draft.start))
      )
    : context.actor.role !== "dm" && context.turn === 1;
  const free = mayShape && !(before.spent && ownsMore(after, before));
  if (!free && isBetter(after, before)) return { why: "raise" };
  return after.dead && !before.dead && context.actor.role === "dm"
    ? { why: "death", owner: subjectOf(before) }
    : undefined;
}

function ownsMore(sheet: Sheet, other: Sheet): boolean {
  const held = finderIn(other.items);
  return (
    worth(sheet.purse) > worth(other.purse) || sheet.items.some(({ name, count }) => count > (held(name)?.count ?? 0))
  );
}

/** Returns true if a sheet is better than another in any way that the engine tracks. */
export function isBetter(sheet: Sheet, other: Sheet): boolean {
  return (
    (other.dead && !sheet.dead) ||
    !isDeepStrictEqual(sheet.system, other.system) ||
    (["hp", ...NUMBER_FIELDS] as const).some((field) => (sheet[field] ?? 0) > (other[field] ?? 0)) ||
    (other.defense !== undefined && sheet.defense === undefined) ||
    ownsMore(sheet, other) ||
    [...sheet.stats, ...other.stats].some(
      ({ name }) => (findNamed(sheet.stats, name)?.value ?? 0) > (findNamed(other.stats, name)?.value ?? 0),
    ) ||
    sheet.attacks.some(({ name, bonus, damage }) => {
      const old = findNamed(other.attacks, name);
      return old?.bonus !== bonus || old.damage !== damage;
    }) ||
    sheet.resources.some(({ name, left, max, restoredBy }) => {
      const old = findNamed(other.resources, name);
      return !old || left > old.left || max > old.max || restoredBy !== old.restoredBy;
    }) ||
    other.conditions.some(({ name }) => !findNamed(sheet.conditions, name))
  );
}
