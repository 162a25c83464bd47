import { applyEvent } from "../../game/apply-event.js";
import type { Check, GameEvent } from "../../game/event-schema.js";
import { groupOf, rolledIn, tallyOf } from "../../game/groups.js";
import { type Entry, eventsIn } from "../../store/entries.js";
import type { Ledger } from "../../store/ledger.js";

interface Result {
  check: Check;
  who: string;
  success: boolean;
}

/** Reads how each asked roll of one commit came out. A feature may have had a failed roll made again. */
function resultsIn(events: GameEvent[]): Result[] {
  return rolledIn(events).flatMap((check) => {
    const verdicts = events.flatMap(
      (one) =>
        (one.type === "rolled" && one.sheetId === check.sheetId && one.reason === check.reason && one.verdict) || [],
    );
    const success = verdicts.some((verdict) => verdict.success);
    // Someone who fails outright rolls nothing.
    return verdicts.length || check.dc !== undefined ? { check, who: check.who, success } : [];
  });
}

/** The entries of one commit have one time, and a roll's end with the note that has the DM tell it. */
function commitsIn(entries: Entry[]): GameEvent[][] {
  const commits: Entry[][] = [];
  for (const [place, entry] of entries.entries()) {
    const last = entries[place - 1];
    if (last?.at === entry.at && last.body.type === "event") commits.at(-1)?.push(entry);
    else commits.push([entry]);
  }
  return commits.map(eventsIn);
}

/** Sums up each group of checks that these events finish, over however many turns its rolls came in. */
export function checkResults(ledger: Ledger, events: GameEvent[], turn: number): GameEvent[] {
  const closed = events.flatMap((event) => (event.type === "checkClosed" ? event.check : []));
  const { checks: waiting } = closed.length ? events.reduce(applyEvent, ledger.state) : ledger.state;
  return [...new Map(closed.map((check) => [groupOf(check), check.group?.turn ?? turn]))].flatMap(([id, since]) => {
    const isIn = (check: Check): boolean => groupOf(check) === id;
    if (waiting.some(isIn)) return [];
    const results = [...commitsIn(ledger.turns(since, turn)), events]
      .flatMap(resultsIn)
      .filter(({ check }) => isIn(check));
    const joints = [...new Map(results.flatMap(({ check: { joint } }) => (joint ? [[joint.id, joint]] : []))).values()];
    const each = [...joints.flatMap(({ made }) => made), ...results].map(
      ({ who, success }) => `${who} ${success ? "succeeded" : "failed"}`,
    );
    const tallies = joints
      .map((joint) => [...joint.made, ...results.filter(({ check }) => check.joint?.id === joint.id)])
      .filter(({ length }) => length > 1);
    return each.length
      ? [{ type: "noted", forDm: `All have rolled: ${each.join(", ")}.` }, ...tallies.map(tallyOf)]
      : [];
  });
}
