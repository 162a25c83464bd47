import type { Check, ConsentRequest, GameEvent } from "./event-schema.js";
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

/** Puts the checks that these events ask for in the group of those that already wait in this turn. */
export function withChecksGrouped({ state, turn }: ActionContext, events: GameEvent[]): GameEvent[] {
  let group = state.checks.find((one) => one.group?.turn === turn)?.group;
  return events.map((event) => {
    if (event.type !== "checkAsked") return event;
    group ??= { id: event.check.id, turn };
    return { ...event, check: { ...event.check, group } };
  });
}

/** Lists the checks that still wait in the groups in which these events hold a roll. */
export function stillToRoll({ checks }: Pick<GameState, "checks">, events: GameEvent[]): Check[] {
  const begun = events.flatMap((event) => (event.type === "checkClosed" && event.rolled ? groupOf(event.check) : []));
  return checks.filter((check) => begun.includes(groupOf(check)));
}
