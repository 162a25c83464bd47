import { type Entry, startsTurn, type TypedBody } from "./entries.js";
import type { Ledger, WritableLedger } from "./ledger.js";

/** A narration that had no preview is sent just after it is committed. */
const SEND_LAG_MS = 500;

/** Returns the latest messages that came from Discord and still have words, rewound or not, newest first. */
export function recentMessages(ledger: Ledger, limit: number): (Entry<TypedBody> & { ref: string })[] {
  const recent = `+type IN ('message', 'narration') AND +ref NOT GLOB '*[^0-9]*' AND body ->> 'text' != ''
    ORDER BY id DESC LIMIT +?`;
  return ledger.selectIncludingRewound<TypedBody>(recent, limit).map((entry) => ({ ...entry, ref: entry.ref ?? "" }));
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

/** Notes which edit of a message was read last. No words change, so no work that has read them goes stale. */
export function setRevision({ db }: WritableLedger, ref: string, revision: number): void {
  db.run(
    "UPDATE entry SET body = json_set(body, '$.revision', CAST(? AS INTEGER)) WHERE ref = ? AND +type IN ('message', 'narration')",
    revision,
    ref,
  );
}

/**
 * Says whether our own posts show that a campaign was in its present channel when a message was typed. They are
 * forgotten when it moves, so one from before the message does. So does one that came just after it, if that was sent by
 * the time the message had its answer.
 */
export function postsPlaceHere({ db }: Ledger, { ref, turn, body }: Entry<TypedBody>, justAfter: string): boolean {
  const answeredAt = "SELECT min(at) FROM entry WHERE type = 'narration' AND turn = ? AND +whisper IS NULL";
  const posted = `SELECT 1 FROM message WHERE id < ? AND (id < ? OR turn < ? OR turn = ? AND at <= (${answeredAt}) + ${SEND_LAG_MS})`;
  return db.get(posted, startsTurn(body) ? justAfter : ref, ref, turn, turn, turn) !== undefined;
}
