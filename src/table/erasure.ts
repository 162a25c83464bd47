import type { Entry, TypedBody } from "../store/entries.js";
import { eraseMessage } from "../store/erasure.js";
import type { Table } from "./table.js";
import type { Writer } from "./writer.js";

/** Takes a message's words out of this campaign, and then out of every copy. `edited` is its new body, if it has one. */
export function withdrawWords(table: Table, { ledger }: Writer, message: Entry<TypedBody>, edited?: TypedBody): void {
  const { people, now } = table.env;
  const { ref, turn, at, body } = message;
  const editedAt = Math.max(now(), (body.editedAt ?? 0) + 1);
  // The record comes first, so that a crash cannot leave a copy that nothing knows of.
  if (ref && body.text) {
    const about = { ref, turn, at, edited: edited && { channel: table.channel } };
    people.recordErasure({ user: body.user, at: editedAt, message: about });
    table.jobs.start(`erasing ${ref} at ${editedAt}`, () => people.finishErasures());
  }
  eraseMessage(ledger, message, edited && { ...edited, editedAt });
}
