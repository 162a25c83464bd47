import type { BodyOf, EntryOf, JOURNAL_KINDS } from "./entries.js";
import { journalKey, type LabelKind } from "./indexing.js";
import type { Ledger } from "./ledger.js";

export type JournalKind = (typeof JOURNAL_KINDS)[number];

export const MAX_JOURNAL_NAME_LENGTH = 80;
export const MAX_JOURNAL_TEXT_LENGTH = 300;
/** Past this many, the threads that were touched longest ago stay in the journal but are no longer followed. */
const MAX_OPEN_THREADS = 40;

/** This is the archivist's latest version of something in the journal, with people's corrections laid over it. */
export interface JournalItem {
  key: string;
  kind: JournalKind;
  name: string;
  text: string;
  done: boolean;
  /** It came from this turn. */
  since: number;
  /** Its newest version or correction belongs to this turn. */
  turn: number;
  /** This user made the latest correction. */
  correctedBy?: string;
}

/** A thread is something that can be finished. */
export const isThread = (kind: JournalKind): boolean => kind !== "person" && kind !== "place";
export const isOpen = ({ kind, done }: JournalItem): boolean => isThread(kind) && !done;

/** What the archivist made of a turn falls when that turn is retold. What a person wrote stands. */
const LABELLED = `FROM label CROSS JOIN live ON live.id = entry_id WHERE kind = ? AND name = ?
  AND (body ->> 'user' IS NOT NULL OR NOT EXISTS (
    SELECT 1 FROM live AS told WHERE told.type = 'narration' AND told.turn = of_turn AND told.id > entry_id AND +told.whisper IS NULL
  )) ORDER BY of_turn DESC, entry_id DESC LIMIT +?`;

function newest<Type extends "journal" | "notesTaken" = "journal">(
  ledger: Ledger,
  kind: LabelKind,
  name: string,
  limit = 1,
): EntryOf<Type>[] {
  return ledger.select(`id IN (SELECT entry_id ${LABELLED}) ORDER BY id`, kind, name, limit);
}

/** Finds the key of whatever has this name, which a person may have given it. */
export function keyOfName(ledger: Ledger, kind: JournalKind, name: string): string {
  const key = journalKey(kind, name);
  return newest(ledger, "journalName", key)[0]?.body.key ?? key;
}

/**
 * Corrections come last whenever they were made, so no model can overrule one. But later play can finish a thread that
 * was reopened, and add to an item that a person began. A removed item has no text.
 */
export function journalItem(ledger: Ledger, key: string): JournalItem | undefined {
  const corrections = newest(ledger, "journalCorrection", key, -1);
  const archived = newest(ledger, "journalVersion", key);
  const versions = [...archived, ...corrections];
  const merged: Partial<BodyOf<"journal">> = Object.assign({}, ...versions.map(({ body }) => body));
  const { kind, name, text, since = 0, user: correctedBy } = merged;
  if (!kind || !name || !text) return undefined;
  const later = archived.find(({ turn }) => corrections.every((one) => one.turn < turn))?.body;
  const wasAddedByHand = corrections.findLast(({ body }) => body.text)?.body.since !== undefined;
  const news = wasAddedByHand && later?.text && !later.text.includes(text) ? ` → ${later.text}` : "";
  const turn = Math.max(...versions.map((version) => version.turn));
  return { key, kind, name, text: text + news, done: Boolean(merged.done || later?.done), since, turn, correctedBy };
}

const itemsOf = (ledger: Ledger, keys: string[]): JournalItem[] =>
  [...new Set(keys)].flatMap((key) => journalItem(ledger, key) ?? []);

/** Lists a kind of item, or those that people have corrected, the latest first. A limit of -1 is none. */
export function latestItems(ledger: Ledger, list: JournalKind | "corrected", limit: number): JournalItem[] {
  const rows = ledger.db.all<{ key: string }>(
    `SELECT DISTINCT body ->> 'key' AS key ${LABELLED}`,
    "journal",
    list,
    limit,
  );
  return itemsOf(
    ledger,
    rows.map(({ key }) => key),
  );
}

const lastReading = (ledger: Ledger): EntryOf<"notesTaken"> | undefined =>
  newest<"notesTaken">(ledger, "journal", "read")[0];

/** Returns the last turn that the journal has been brought up to. */
export const journalReadThrough = (ledger: Ledger): number => lastReading(ledger)?.turn ?? 0;

/** Starts from the last reading's list, so that the cost does not grow with the threads that were ever finished. */
export function openThreads(ledger: Ledger): JournalItem[] {
  const reading = lastReading(ledger);
  const since = ledger.select<BodyOf<"journal">>("type = 'journal' AND turn >= ? ORDER BY id DESC", reading?.turn ?? 0);
  const keys = [...since.map(({ body }) => body.key), ...(reading?.body.open ?? [])];
  return itemsOf(ledger, keys).filter(isOpen).slice(0, MAX_OPEN_THREADS);
}
