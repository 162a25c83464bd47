import type { BodyOf, EntryOf } from "./entries.js";
import type { Ledger, WritableLedger } from "./ledger.js";

/** Returns the latest messages that came from Discord and still have words, rewound or not, newest first. */
export function recentMessages(ledger: Ledger, limit: number): (EntryOf<"message"> & { ref: string })[] {
  const recent = "+type = 'message' AND +ref NOT GLOB '*[^0-9]*' AND body ->> 'text' != '' ORDER BY id DESC LIMIT +?";
  return ledger
    .selectIncludingRewound<BodyOf<"message">>(recent, limit)
    .map((entry) => ({ ...entry, ref: entry.ref ?? "" }));
}

/** Gives a message another ref, which its edits, its files and the replies that quote it follow. */
export function changeRef({ db }: WritableLedger, from: string, to: string): void {
  const renamed = "UPDATE entry SET ref = ? || substr(ref, ?) WHERE ref = ? OR ref BETWEEN ? AND ?";
  db.run(renamed, to, from.length + 1, from, `${from}@`, `${from}@~`);
  const quotes = "kind = 'quotes' AND name = ?";
  const replies = `id IN (SELECT entry_id FROM label WHERE ${quotes})`;
  db.run(`UPDATE entry SET body = json_set(body, '$.replyTo.ref', ?) WHERE ${replies}`, to, from);
  db.run(`UPDATE label SET name = ? WHERE ${quotes}`, to, from);
}
