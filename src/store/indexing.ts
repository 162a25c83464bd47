import { createHash } from "node:crypto";
import { clip, nameKey, oneLine } from "../base/strings.js";
import { type Body, type BodyOf, type Entry, isByPerson, skillsIn } from "./entries.js";
import type { Database } from "./sqlite.js";
import { termsOf } from "./terms.js";

type Indexed = Pick<Entry, "id" | "turn" | "whisper" | "body">;

export type SearchIndex = "story" | "notes";
export type NoteLabel = "subject" | "player" | "key" | "by";
export type LabelKind =
  | NoteLabel
  | "replaces"
  | "skill"
  | "quotes"
  | "lookup"
  | "speaker"
  | `journal${"" | "Version" | "Correction" | "Name"}`;

/** Each term gets this prefix, so that the story, notes and whispers never crowd each other out of a search. */
export function indexPrefix(index: SearchIndex, whisper: string | null): string {
  return String((index === "notes" ? 1 : 0) + (whisper ? 2 : 0));
}

/** A quote is also found by how it opens, because an imported message has no ref. */
export const quoteLabel = (quote: string): string => clip(oneLine(quote), 40);

/** A key is made from a name, so that the archivist needs no ids and a branch or an import changes none. */
export function journalKey(kind: string, name: string): string {
  return createHash("sha256")
    .update(`${kind} ${nameKey(name)}`)
    .digest("hex")
    .slice(0, 10);
}

function journalLabels({ key, kind, name, user }: BodyOf<"journal">): [LabelKind, string | undefined][] {
  return [
    [user ? "journalCorrection" : "journalVersion", key],
    ["journal", kind],
    ["journal", user && "corrected"],
    ["journalName", user && name && journalKey(kind, name)],
  ];
}

function labelsOf({ body, whisper }: Indexed): [LabelKind, string][] {
  const labels: [LabelKind, string | null | undefined][] = skillsIn(body).map(({ name }) => ["skill", name]);
  if (body.type === "note") labels.push(["replaces", body.replaces]);
  if (body.type === "note" && body.text)
    labels.push(["key", body.key], ["subject", nameKey(body.about)], ["player", whisper ?? body.user]);
  if (body.type === "note" && body.text && isByPerson(body)) labels.push(["by", "person"]);
  if (body.type === "message" && body.replyTo)
    labels.push(["quotes", body.replyTo.ref], ["quotes", quoteLabel(body.replyTo.text)]);
  if ((body.type === "message" || body.type === "skillUse") && !whisper) labels.push(["speaker", body.user]);
  if (body.type === "toolCalls" && body.calls.some(({ lookup }) => lookup === "history"))
    labels.push(["lookup", "history"]);
  if (body.type === "toolCalls" && body.calls.some(({ place }) => place)) labels.push(["lookup", "place"]);
  if (body.type === "journal") labels.push(...journalLabels(body));
  if (body.type === "notesTaken" && body.open) labels.push(["journal", "read"]);
  return labels.filter((label): label is [LabelKind, string] => Boolean(label[1]));
}

/** Returns the text by which a search finds an entry. */
export function searchTextOf(body: Body): string {
  if (body.type === "note") return body.text && `${body.about}: ${body.text}`;
  if (body.type === "skillUse") return body.arguments && `/${body.skill} ${body.arguments}`;
  return body.type === "message" || body.type === "narration" ? body.text : "";
}

export function addToIndex(db: Database, entry: Indexed): void {
  const { id, turn, whisper, body } = entry;
  for (const [kind, name] of labelsOf(entry))
    db.run("INSERT OR IGNORE INTO label VALUES (?, ?, ?, ?)", kind, name, turn, id);
  const text = searchTextOf(body);
  if (!text) return;
  const prefix = indexPrefix(body.type === "note" ? "notes" : "story", whisper);
  const { words, phrases, characters } = termsOf(text);
  const terms = [...words, ...phrases, ...characters].map((term) => prefix + term);
  db.run("INSERT INTO search (rowid, words) VALUES (? << 32 | ?, ?)", turn, id, terms.join(" "));
}

export function removeFromIndex(db: Database, entry: Indexed): void {
  const { id, turn, body } = entry;
  for (const [kind, name] of labelsOf(entry))
    db.run("DELETE FROM label WHERE kind = ? AND name = ? AND of_turn = ? AND entry_id = ?", kind, name, turn, id);
  if (searchTextOf(body)) db.run("DELETE FROM search WHERE rowid = ? << 32 | ?", turn, id);
}
