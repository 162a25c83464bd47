import type { EntryOf } from "./entries.js";
import type { Ledger } from "./ledger.js";

export type Steer = EntryOf<"steer">;

/** Lists the steers that hold for a turn, oldest first. One that is given during a turn holds from the next request. */
export function standingSteers(ledger: Ledger, turn: number): Steer[] {
  const unexpired = "type = 'steer' AND coalesce(turn + (body ->> 'turns') > ?, TRUE) ORDER BY +id";
  const latest = new Map(ledger.select<Steer["body"]>(unexpired, turn).map((steer) => [steer.body.key, steer]));
  return [...latest.values()].filter(({ body }) => body.text);
}
