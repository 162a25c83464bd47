import { z } from "zod";
import { consentText } from "../text/consent.js";
import { refuse } from "../text/refusal.js";
import { contextAfter, findSheet, parseInput } from "./action.js";
import { withdraw } from "./actions/check.js";
import { decideEdit, edit, isEdit, patchSchema } from "./actions/edit.js";
import { amountOf, applyEvent, tradesWith } from "./apply-event.js";
import type { ConsentNeed } from "./consent.js";
import { type Change, type ConsentRequest, type GameEvent, isChange, type PendingAction } from "./event-schema.js";
import { groupForRequest } from "./groups.js";
import { findExact, sharesWords, stemsOf } from "./names.js";
import type { SheetId } from "./sheet.js";
import { type GameState, sheetById } from "./state.js";
import type { Action, ActionContext, Actor } from "./system.js";

const MAX_REQUESTS = 20;
const MAX_STEPS_LENGTH = 50_000;
/** A request or a check lasts for this many turns after its own. A GM may be further from the table than a player. */
const TURNS_TO_ANSWER = { owner: 3, gm: 10, roll: 3 };
const MINUTES_TO_ROLL = { own: 10, others: 60 };
const recordSchema = z.record(z.string(), z.unknown());

const lapse = (request: ConsentRequest): GameEvent => ({ type: "answered", request, answer: "lapsed" });

/** Records an action so that it can wait for consent, with the id of each sheet that it names. */
export function toPendingAction(
  context: ActionContext,
  start: GameState,
  action: Action,
  given: unknown,
  faces: number[],
): PendingAction {
  const input = recordSchema.parse(action.input.parse(given));
  const sheetIds: PendingAction["sheetIds"] = {};
  for (const key of ["who", "from", "to", "target"]) {
    const sheet = typeof input[key] === "string" && findSheet(context, input[key]);
    // A monster that an earlier step spawns will have another id when that step is decided again.
    if (sheet && sheetById(start, sheet.id)) [input[key], sheetIds[key]] = [sheet.name, sheet.id];
  }
  return { action: isEdit(action) ? edit.name : action.name, input, sheetIds, faces, me: context.actor.me };
}

/** Returns a waiting action's input with the names that its sheets have now. */
export function inputOf({ input, sheetIds }: PendingAction, state: GameState): PendingAction["input"] {
  const names = Object.entries(sheetIds).map(([key, id]) => [key, sheetById(state, id)?.name ?? input[key]]);
  return { ...input, ...Object.fromEntries(names) };
}

/** Builds the request for these actions, and an event that lapses any request that it displaces. */
export function requestConsent(
  context: ActionContext,
  need: ConsentNeed,
  steps: PendingAction[],
  events: GameEvent[],
): { request: ConsentRequest; lapsed: GameEvent[] } {
  const { requests } = context.state;
  const changes = events.filter(isChange);
  const request: ConsentRequest = { id: context.newId(), ...need, steps, changes };
  request.group = groupForRequest(context, request);
  const later = soleRaiseOf(request);
  const isBuilding = later && (context.actor.role !== "dm" || sheetById(context.state, later.sheetIds.who)?.draft);
  if (!isBuilding) request.turn = context.turn;
  // A character's edits gather in one request, so that a GM approves the whole sheet once.
  const isLike = (step?: PendingAction): boolean =>
    step?.action === later?.action && step?.sheetIds.who === later?.sheetIds.who;
  const earlier = later && requests.find((one) => isLike(soleRaiseOf(one)) && !one.turn === !request.turn);
  if (earlier && later.action === edit.name) {
    const step = { ...later, input: mergeInputs(soleRaiseOf(earlier)?.input ?? {}, later.input) };
    const asked = [...earlier.changes, ...changes];
    request.steps = [step];
    request.changes = decideEdit(context, parseInput(edit.name, patchSchema, step.input)).flatMap((change) => {
      const latest = asked.findLast(touchesPartOf([change]));
      return latest ? { ...change, reason: latest.reason } : [];
    });
  }
  if (JSON.stringify(request.steps).length > MAX_STEPS_LENGTH) refuse(consentText.tooMuchToWait);
  const displaced = earlier ?? requests.at(-MAX_REQUESTS);
  return { request, lapsed: displaced ? [lapse(displaced)] : [] };
}

/** Lapses each request and check whose moment these events end. The context does not have them applied yet. */
export function lapsesAfter({ state: before, turn, actor }: ActionContext, events: GameEvent[]): GameEvent[] {
  const endsMoment = ({ why, owner, changes, turn: asked = 0 }: ConsentRequest, event: GameEvent): boolean => {
    // A night at the inn is paid for and slept in one turn, and a GM may look in long after the scene.
    const endsWithScene = asked < turn && (owner !== undefined || why === "raise");
    // Whoever agrees first begins the rest, and the others may still join it.
    if (why === "deadline" && event.type === "timePassed") return !event.resting;
    if (event.type === "timePassed") return endsWithScene;
    if (event.type === "fightEnded") return endsWithScene || why === "raise";
    if (!("sheetId" in event) || !changes.some(({ sheetId }) => sheetId === event.sheetId)) return false;
    // A potion that was asked for a wound must not be spent once that wound has been healed.
    const heals = changes.some((one) => one.type === "hp" && one.sheetId === event.sheetId && one.change > 0);
    if (event.type === "hp")
      return (why === "death" && event.after > 0) || (why === "spending" && heals && event.change > 0 && asked < turn);
    if (event.type === "left" && event.monster)
      return endsWithScene || !event.kept || !tradesWith(changes, event.sheetId);
    return event.type === "life";
  };
  // A condition that wears off has no event, so the sheets are compared.
  const after = events.reduce(applyEvent, before);
  const endedOn = ({ sheetId }: Change): string[] => {
    const [had = [], has = []] = [before, after].map((books) => sheetById(books, sheetId)?.conditions);
    return had.map(({ name }) => name).filter((name) => !findExact(has, name));
  };
  const isOver = (request: ConsentRequest): boolean => {
    const { why, changes } = request;
    if (buildsCharacter(request))
      return changes.some((one) => endedOn(one).some((name) => sharesWords(stemsOf(name), stemsOf(one.reason))));
    if (why === "raise" && changes.some((one) => endedOn(one).length)) return true;
    return events.some((event) => endsMoment(request, event)) || isRepeatedBy(request, events, actor);
  };
  // A short while may pass in another character's scene, and leave this one's where it was.
  const minutesFor = (sheetId: SheetId): number =>
    MINUTES_TO_ROLL[actor.role !== "dm" || actor.speakers.includes(sheetId) ? "own" : "others"];
  const movesOn = (sheetId: SheetId): boolean =>
    events.some(
      (event) =>
        event.type === "fightBegan" ||
        event.type === "fightEnded" ||
        (event.type === "timePassed" && event.minutes >= minutesFor(sheetId)),
    );
  const missed = after.checks.filter(({ turn: asked = 0, sheetId }) => asked < turn && movesOn(sheetId));
  return [...after.requests.filter(isOver).map(lapse), ...missed.map(withdraw)];
}

const buildsCharacter = ({ why, turn }: ConsentRequest): boolean => why === "raise" && turn === undefined;

/** Lapses the raises that an edit overtakes. One that builds a character lasts until all its values are set again. */
export function lapsesByEdit(context: ActionContext, input: unknown, made: Change[]): GameEvent[] {
  const patch = { ...parseInput(edit.name, patchSchema, input), dead: undefined };
  const sheetId = findSheet(context, patch.who)?.id;
  const isOvertaken = (request: ConsentRequest): boolean => {
    const asked = request.changes.filter((one) => one.sheetId === sheetId);
    if (request.why !== "raise" || !asked.length) return false;
    // The DM ends a spell by setting a number back, which changes nothing yet. A person's form restates every number.
    const isSet = touchesPartOf(context.actor.role === "dm" ? decideEdit(contextAfter(context, asked), patch) : made);
    return buildsCharacter(request) ? asked.every(isSet) : asked.some(isSet);
  };
  return context.state.requests.filter(isOvertaken).map(lapse);
}

/** Lapses the requests and checks that nobody has answered in time. */
export function overdueLapses({ requests, checks }: GameState, now: number): GameEvent[] {
  return [
    ...requests.filter(({ turn = now, owner }) => now > turn + TURNS_TO_ANSWER[owner ? "owner" : "gm"]).map(lapse),
    ...checks.filter(({ turn = now }) => now > turn + TURNS_TO_ANSWER.roll).map(withdraw),
  ];
}

/** An owner who agrees in words and then by the button would otherwise pay twice. */
function isRepeatedBy({ why, changes }: ConsentRequest, events: GameEvent[], { speakers }: Actor): boolean {
  const keyOf = (one: Change): string => JSON.stringify([one.sheetId, amountOf(one), one.type === "item" && one.name]);
  const moves = events.filter(isChange).filter(amountOf);
  if (why !== "spending" || !moves.some((one) => amountOf(one) < 0 && speakers.includes(one.sheetId))) return false;
  const asked = new Set(changes.map(keyOf));
  return moves.every((one) => asked.has(keyOf(one)));
}

/** Returns a test for whether a change is to a part of the sheet that one of these is to. */
export function touchesPartOf(changes: Change[]): (change: Change) => boolean {
  const partOf = (one: Change): string => `${one.type} ${"name" in one ? one.name : ""}`;
  const parts = new Set(changes.map(partOf));
  return (change) => parts.has(partOf(change));
}

function soleRaiseOf({ why, steps: [step, ...others] }: ConsentRequest): PendingAction | undefined {
  return why === "raise" && !others.length ? step : undefined;
}

function mergeInputs(earlier: PendingAction["input"], later: PendingAction["input"]): PendingAction["input"] {
  const input = { ...earlier };
  for (const [key, value] of Object.entries(later)) {
    const [old, added] = [earlier[key], value].map((one) => recordSchema.safeParse(one).data);
    if (value !== undefined) input[key] = old && added ? { ...old, ...added } : value;
  }
  return input;
}
