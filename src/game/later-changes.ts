import { booksText } from "../text/books.js";
import { refuse } from "../text/refusal.js";
import { amountOf } from "./apply-event.js";
import { worth } from "./coins.js";
import type { Change, GameEvent } from "./event-schema.js";
import { findExact } from "./names.js";
import { holderById } from "./shared-purse.js";
import type { ActionContext } from "./system.js";

const stackOf = (change: Change): string => `${change.sheetId} ${change.type === "item" ? change.name : ""}`;

/**
 * Refuses to spend coins or items that arrived while this turn was being played. They belong to a later turn, which a
 * rewind can take back while this one stays, and then they would have been spent from nothing. The context has the
 * events applied.
 */
export function assertOwnedThisTurn({ state, later = [] }: ActionContext, events: GameEvent[]): void {
  // A rewind or a branch takes back the newest changes, so the most that it can take is the largest sum of a suffix.
  const atRisk = new Map<string, number>();
  for (const change of later)
    atRisk.set(stackOf(change), Math.max(0, (atRisk.get(stackOf(change)) ?? 0) + amountOf(change)));
  for (const event of events) {
    if ((event.type !== "coins" && event.type !== "item") || amountOf(event) >= 0) continue;
    const { items = [], purse = {} } = holderById(state, event.sheetId) ?? {};
    const left = event.type === "item" ? (findExact(items, event.name)?.count ?? 0) : worth(purse);
    if (left < (atRisk.get(stackOf(event)) ?? 0)) refuse(booksText.notYetTheirs(event.who));
  }
}
