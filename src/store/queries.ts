import { type BodyOf, type Entry, type EntryOf, toolCallsIn } from "./entries.js";
import type { LabelKind } from "./indexing.js";
import type { Ledger } from "./ledger.js";

// A leading "+" on a column keeps SQLite from choosing that column's index over a better one.
// On a LIMIT it keeps SQLite from compiling the statement again for each value.

/** Returns the table's entries in a range of ids, in the order in which they were written. */
export function entriesAfter(ledger: Ledger, id: number, throughId = ledger.head): Entry[] {
  return ledger.select("id > ? AND id <= ? AND +whisper IS NULL ORDER BY id", id, throughId);
}

export function entriesById(ledger: Ledger, ids: number[]): Entry[] {
  return ledger.select("id IN (SELECT value FROM json_each(?)) ORDER BY id", JSON.stringify(ids));
}

export function newestEntry(ledger: Ledger): Entry | undefined {
  return ledger.select("TRUE ORDER BY id DESC LIMIT 1")[0];
}

export function hasEntries(ledger: Ledger, turn: number): boolean {
  return ledger.db.get("SELECT 1 FROM live WHERE turn = ? AND whisper IS NULL", turn) !== undefined;
}

export function wasRewoundTo({ db }: Ledger, turn: number): boolean {
  return db.get("SELECT 1 FROM cut WHERE active AND kind = 'rewind' AND to_turn = ?", turn) !== undefined;
}

export function entryByRef(ledger: Ledger, ref: string): Entry | undefined {
  return ledger.select("ref = ?", ref)[0];
}

export function refsStartingWith({ db }: Ledger, prefix: string): string[] {
  const rows = db.all<{ ref: string }>("SELECT ref FROM live WHERE ref BETWEEN ? AND ?", prefix, `${prefix}~`);
  return rows.map(({ ref }) => ref);
}

/** Returns the table's events before an entry, newest first. */
export function eventsBefore(ledger: Ledger, id: number, limit: number): EntryOf<"event">[] {
  return ledger.select("id < ? AND +type = 'event' AND +whisper IS NULL ORDER BY id DESC LIMIT +?", id, limit);
}

/** Returns the table's events and those of one user's whispers, from a turn on. */
export function eventsSince(ledger: Ledger, turn: number, whisper: string | null): EntryOf<"event">[] {
  const since = "turn >= ? AND type = 'event' AND (whisper IS NULL OR whisper = ?) ORDER BY turn, id";
  return ledger.select(since, turn, whisper);
}

/** Returns the latest finished turns that a player's message started, newest first. */
export function turnsStartedByPlayers({ db, lastTurn }: Ledger, limit: number): number[] {
  const started = `SELECT turn FROM live WHERE type = 'message' AND turn <= ? AND whisper IS NULL
    AND body ->> 'startsTurn' ORDER BY turn DESC LIMIT +?`;
  return db.all<{ turn: number }>(started, lastTurn, limit).map(({ turn }) => turn);
}

/** Presses and commands have no index, so they are looked for only in this many of the latest turns. */
const TURNS_SCANNED_FOR_DEEDS = 50;

/** Returns the last turn in which someone spoke, pressed a button or typed a command. */
export function lastTurnPlayedBy({ db, lastTurn }: Ledger, user: string): number {
  const spoke = `SELECT of_turn AS turn FROM label CROSS JOIN live ON live.id = entry_id
    WHERE kind = 'speaker' AND name = ? ORDER BY of_turn DESC LIMIT 1`;
  const acted = `SELECT max(turn) AS turn FROM live
    WHERE turn > ? AND type = 'event' AND whisper IS NULL AND body ->> 'user' = ?`;
  return Math.max(
    db.get<{ turn: number }>(spoke, user)?.turn ?? 0,
    db.get<{ turn: number | null }>(acted, Math.max(0, lastTurn - TURNS_SCANNED_FOR_DEEDS), user)?.turn ?? 0,
  );
}

export function whispersAfter(ledger: Ledger, user: string, id: number): Entry[] {
  return ledger.select("whisper = ? AND id > ? ORDER BY id", user, id);
}

/** Returns the id of each answer to a user's whispers, without reading their words. */
export function whisperAnswerIds({ db }: Ledger, user: string): number[] {
  const answers = "SELECT id FROM live WHERE whisper = ? AND +type = 'narration' ORDER BY id";
  return db.all<{ id: number }>(answers, user).map(({ id }) => id);
}

/** Finds the narration that ended the turn or the whisper which an entry is part of. */
export function answerTo(ledger: Ledger, { id, turn, whisper }: Entry): BodyOf<"narration"> | undefined {
  const next = "whisper = ? AND id >= ? AND +type = 'narration' ORDER BY id LIMIT 1";
  const [answer] = whisper
    ? ledger.select<BodyOf<"narration">>(next, whisper, id)
    : ledger.latest("narration", 1, turn).filter((entry) => entry.turn === turn);
  return answer?.body;
}

/** Skips along the index from name to name, so that the cost does not grow with how often each skill was used. */
export function skillsEverUsed({ db }: Ledger): string[] {
  const next = "SELECT min(name) FROM label WHERE kind = 'skill' AND name > used.name";
  const walk = `WITH RECURSIVE used (name) AS (SELECT '' UNION ALL SELECT (${next}) FROM used WHERE name IS NOT NULL)`;
  return db.all<{ name: string }>(`${walk} SELECT name FROM used WHERE name != ''`).map(({ name }) => name);
}

function lastLabelled(ledger: Ledger, kind: LabelKind, name: string, turn: number, whisper: string | null): Entry[] {
  const newest = `SELECT entry_id FROM label CROSS JOIN live ON live.id = entry_id
    WHERE kind = ? AND name = ? AND of_turn <= ? AND whisper IS ? ORDER BY of_turn DESC, entry_id DESC LIMIT 1`;
  return ledger.select(`id = (${newest})`, kind, name, turn, whisper);
}

export function lastUseOfSkill(ledger: Ledger, name: string, turn: number, whisper: string | null): Entry | undefined {
  return lastLabelled(ledger, "skill", name, turn, whisper)[0];
}

/** Returns the part of the adventure that the DM last said the party is in. */
export function lastPlace(ledger: Ledger, turn: number): string | undefined {
  return toolCallsIn(lastLabelled(ledger, "lookup", "place", turn, null)).findLast(({ place }) => place)?.place;
}
