import { z } from "zod";
import { consentText } from "../text/consent.js";
import { refuse } from "../text/refusal.js";
import { findSheet, parseInput } from "./action.js";
import { decideEdit, edit, isEdit, patchSchema } from "./actions/edit.js";
import { amountOf } from "./apply-event.js";
import type { ConsentNeed } from "./consent.js";
import { type Change, type ConsentRequest, type GameEvent, isChange, type PendingAction } from "./event-schema.js";
import { type GameState, sheetById } from "./state.js";
import type { Action, ActionContext, Actor } from "./system.js";

const MAX_REQUESTS = 20;
const MAX_STEPS_LENGTH = 50_000;
/** A request lasts for this many turns after its own. A GM may be further from the table than a player. */
const TURNS_TO_ANSWER = { owner: 3, gm: 10 };
const recordSchema = z.record(z.string(), z.unknown());

const lapse = (request: ConsentRequest): GameEvent => ({ type: "answered", request, answer: "lapsed" });

/** Records an action so that it can wait for consent, with the id of each sheet that it names. */
export function toPendingAction(
  context: ActionContext,
  action: Action,
  given: unknown,
  faces: number[],
): PendingAction {
  const input = recordSchema.parse(action.input.parse(given));
  const sheetIds: PendingAction["sheetIds"] = {};
  for (const key of ["who", "from", "to", "target"]) {
    const sheet = typeof input[key] === "string" && findSheet(context, input[key]);
    if (sheet) [input[key], sheetIds[key]] = [sheet.name, sheet.id];
  }
  return { action: isEdit(action) ? edit.name : action.name, input, sheetIds, faces };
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
  const request: ConsentRequest = { id: context.newId(), ...need, steps, me: context.actor.me, changes };
  const later = soleRaiseOf(request);
  const buildsCharacter = later && (context.actor.role !== "dm" || sheetById(context.state, later.sheetIds.who)?.draft);
  if (!buildsCharacter) request.turn = context.turn;
  // A character's edits gather in one request, so that a GM approves the whole sheet once.
  const earlier =
    later &&
    requests.find((one) => soleRaiseOf(one)?.sheetIds.who === later.sheetIds.who && !one.turn === !request.turn);
  if (earlier) {
    const step = { ...later, input: mergeInputs(soleRaiseOf(earlier)?.input ?? {}, later.input) };
    const asked = [...earlier.changes, ...changes];
    request.steps = [step];
    request.changes = decideEdit(context, parseInput(edit.name, patchSchema, step.input)).filter(touchesPartOf(asked));
  }
  if (JSON.stringify(request.steps).length > MAX_STEPS_LENGTH) refuse(consentText.tooMuchToWait);
  const displaced = earlier ?? requests.at(-MAX_REQUESTS);
  return { request, lapsed: displaced ? [lapse(displaced)] : [] };
}

/** Lapses each request whose moment these events have ended. The context has them applied. */
export function lapsesAfter({ state, turn, actor }: ActionContext, events: GameEvent[]): GameEvent[] {
  const endsMoment = ({ why, changes, turn: asked = 0 }: ConsentRequest, event: GameEvent): boolean => {
    // A night at the inn is paid for and slept in one turn, and the payment must still be answered.
    if (event.type === "timePassed" || event.type === "fightEnded") return why === "raise" || asked < turn;
    if (!("sheetId" in event) || !changes.some(({ sheetId }) => sheetId === event.sheetId)) return false;
    if (event.type === "condition") return why === "raise" && !event.condition;
    if (event.type === "hp") return why === "death" && event.after > 0;
    return event.type === "life" || (event.type === "left" && Boolean(event.monster));
  };
  return state.requests
    .filter((request) => request.turn !== undefined || request.why !== "raise")
    .filter((request) => events.some((event) => endsMoment(request, event)) || isRepeatedBy(request, events, actor))
    .map(lapse);
}

/** Lapses the requests that nobody has answered in time. */
export function overdueLapses({ requests }: GameState, now: number): GameEvent[] {
  return requests.filter(({ turn = now, owner }) => now > turn + TURNS_TO_ANSWER[owner ? "owner" : "gm"]).map(lapse);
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
