import { consentText } from "../text/consent.js";
import type { Check, ConsentRequest, EventOf, GameEvent } from "./event-schema.js";
import type { GameState } from "./state.js";
import type { ActionContext } from "./system.js";

// What is asked together shares a card: a turn's checks, and the DM's requests to one person in one turn.

export type Grouped = Pick<Check, "id" | "group">;

export const groupOf = ({ id, group }: Grouped): string => group?.id ?? id;

export function groupForRequest(
  { state, actor, turn }: ActionContext,
  { id, owner }: ConsentRequest,
): ConsentRequest["group"] {
  if (actor.role !== "dm" || actor.inWhisper) return undefined;
  const joined = state.requests.find((one) => one.group?.turn === turn && one.owner?.sheetId === owner?.sheetId);
  return joined?.group ?? { id, turn };
}

/** Puts the checks that these events ask for in the turn's group. Those who are only asked anew stay in their own. */
export function withChecksGrouped({ state, turn }: ActionContext, events: GameEvent[]): GameEvent[] {
  const waitingFor = ({ sheetId }: Check): Check | undefined => state.checks.find((one) => one.sheetId === sheetId);
  const isAskedAnew = events.every((event) => event.type !== "checkAsked" || waitingFor(event.check));
  let group = state.checks.find((one) => one.turn === turn)?.group;
  return events.map((event) => {
    if (event.type !== "checkAsked") return event;
    const { check } = event;
    const old = isAskedAnew ? waitingFor(check) : undefined;
    if (old) return { ...event, check: { ...check, group: old.group, joint: old.joint ?? check.joint } };
    group ??= { id: check.id, turn };
    return { ...event, check: { ...check, group } };
  });
}

/** Lists the checks that still wait in the groups in which these events hold a roll. */
export function stillToRoll({ checks }: Pick<GameState, "checks">, events: GameEvent[]): Check[] {
  const begun = rolledIn(events);
  return checks.filter(
    (check) => begun.some((one) => groupOf(one) === groupOf(check)) && !begun.some(({ id }) => id === check.id),
  );
}

export const rolledIn = (events: GameEvent[]): Check[] =>
  events.flatMap((event) => (event.type === "checkClosed" && event.rolled ? event.check : []));

/** A group succeeds if half of it does. */
export function tallyOf(results: { success: boolean }[]): EventOf<"noted"> {
  const passed = results.filter(({ success }) => success).length;
  const forDm = `The group ${passed * 2 >= results.length ? "succeeds" : "fails"}.`;
  return { type: "noted", text: consentText.tally(passed, results.length), forDm };
}
