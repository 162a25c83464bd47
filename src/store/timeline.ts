import type { GameState } from "../game/state.js";
import { type Entry, needsAnswer, roundClosedBy } from "./entries.js";
import type { Ledger, WritableLedger } from "./ledger.js";

type CutKind = "rewind" | "undo" | "fork";

function firstIdAfterTurn(ledger: Ledger, turn: number, afterId: number): number {
  const first = "SELECT min(+id) AS id FROM entry WHERE turn > ? AND +id > ?";
  return ledger.db.get<{ id: number | null }>(first, turn, afterId)?.id ?? ledger.head + 1;
}

function addCut(ledger: Ledger, kind: CutKind, afterId: number, toTurn: number, switched: number[] = []): number {
  const insert = "INSERT INTO cut (kind, after_id, through_id, to_turn, switched) VALUES (?, ?, ?, ?, ?)";
  return Number(ledger.db.run(insert, kind, afterId, ledger.head, toTurn, JSON.stringify(switched)).lastInsertRowid);
}

/** Returns the table's entries past the last finished turn, and those of them that the DM has yet to answer. */
function unfinished(ledger: Ledger): { entries: Entry[]; waiting: Entry[] } {
  const entries = ledger.select("turn > ? AND whisper IS NULL ORDER BY +id", ledger.lastTurn);
  return { entries, waiting: entries.filter(needsAnswer) };
}

/** Returns the newest turn that is finished, being played or waiting to be played. */
export function lastStartedTurn(ledger: Ledger): number {
  return unfinished(ledger).waiting.reduce((last, { turn }) => Math.max(last, turn), ledger.lastTurn);
}

/** Returns the newest turn that is finished, or that holds a whole round of a fight which has yet to be told. */
export function lastClosedTurn(ledger: Ledger): number {
  return unfinished(ledger).entries.findLast((entry) => roundClosedBy([entry]))?.turn ?? ledger.lastTurn;
}

/** The version changes whenever a rewind is made or undone. */
export function timelineVersion(ledger: Ledger): number {
  return ledger.db.get<{ id: number | null }>("SELECT max(id) AS id FROM cut")?.id ?? 0;
}

/** A GM's refusal is no part of the story, so a request that a cut has brought back is declined again. */
function keepRefusals(ledger: WritableLedger, toTurn: number): void {
  const declined = `turn > ? AND +type = 'event' AND +whisper IS NULL
    AND body ->> '$.event.answer' = 'declined' AND body ->> '$.event.request.id' = ? LIMIT 1`;
  const bodies = ledger.state.requests
    .flatMap(({ id, owner }) => (owner ? [] : ledger.selectIncludingRewound(declined, toTurn, id)))
    .map(({ body }) => body);
  if (bodies.length) ledger.append(bodies, { turn: toTurn + 1 });
}

/** Hides everything after the end of a turn, and returns the rewind's id. */
export function rewind(ledger: WritableLedger, toTurn: number): number {
  return ledger.db.transaction(() => {
    const id = addCut(ledger, "rewind", 0, toTurn);
    ledger.refold(firstIdAfterTurn(ledger, toTurn, 0), toTurn);
    keepRefusals(ledger, toTurn);
    return id;
  });
}

/** This is how the story gets back to what it was just before a rewind or an undo. */
export interface Undo {
  /** Identifies the rewind or undo that is taken back. */
  id: number;
  /** The story is the same through this turn either way. */
  keptTurn: number;
  /** Entries after this one were written since. */
  afterId: number;
  /** These cuts change from active to inactive, or back. */
  switched: number[];
}

/**
 * The newest rewind or undo that hides something is taken back first, so several rewinds are undone one after another.
 * An undo that hid nothing is taken back only when no such cut is left.
 */
const NEXT_TO_UNDO = `SELECT id FROM cut WHERE active AND kind != 'fork' ORDER BY kind = 'rewind'
  OR EXISTS (SELECT 1 FROM entry WHERE entry.id > after_id AND entry.id <= through_id AND +turn > to_turn)
  OR EXISTS (SELECT 1 FROM json_each(cut.switched) JOIN cut AS other ON other.id = value WHERE other.active)
  DESC, id DESC LIMIT 1`;

/** Plans to take back a rewind or an undo that is still in force: the given one, or else the one that is next. */
export function planUndo({ db }: Ledger, wanted?: number): Undo | undefined {
  type Cut = { id: number; kind: CutKind; active: number; switched: string };
  const cuts = db.all<Cut & Record<"after_id" | "through_id" | "to_turn", number>>("SELECT * FROM cut");
  const id = wanted ?? db.get<{ id: number }>(NEXT_TO_UNDO)?.id;
  const undone = cuts.find((cut) => cut.id === id && cut.active && cut.kind !== "fork");
  if (!undone) return undefined;
  // A cut differs from how it was then if it has been switched an odd number of times, counting its making.
  const differs = new Set<number>();
  for (const later of cuts.filter((cut) => cut.id >= undone.id))
    for (const one of [later.id, ...JSON.parse(later.switched)]) if (!differs.delete(one)) differs.add(one);
  // A cut that hides only what was written since can stay.
  const switched = cuts.filter((cut) => cut === undone || (differs.has(cut.id) && cut.after_id < undone.through_id));
  const keptTurn = Math.min(...switched.map((cut) => cut.to_turn));
  return { id: undone.id, keptTurn, afterId: undone.through_id, switched: switched.map((cut) => cut.id) };
}

/** Brings back what a rewind or an undo hid, and hides what was played since in its place. Returns its own id. */
export function undo(ledger: WritableLedger, { keptTurn, afterId, switched }: Undo): number {
  return ledger.db.transaction(() => {
    for (const id of switched) ledger.db.run("UPDATE cut SET active = NOT active WHERE id = ?", id);
    const id = addCut(ledger, "undo", afterId, keptTurn, switched);
    ledger.refold(firstIdAfterTurn(ledger, keptTurn, 0), keptTurn);
    return id;
  });
}

/**
 * Makes a fresh copy of a ledger end at `turn`. With no turn it keeps everything up to where an unfinished turn
 * began, so that it holds what was done between turns but never half of one.
 */
export function cutForFork(ledger: WritableLedger, turn?: number): void {
  ledger.db.transaction(() => {
    const { lastTurn, head } = ledger;
    const toTurn = turn ?? lastTurn;
    const { entries, waiting } = unfinished(ledger);
    // A check's roll is committed just before the note that has the DM narrate it, and must not stay without it.
    const begun = entries.find(({ at }) => at === waiting[0]?.at);
    const afterId = turn === undefined ? (begun ? begun.id - 1 : head) : 0;
    // The parent's rewinds are not the fork's to undo.
    ledger.db.run("UPDATE cut SET kind = 'fork'");
    addCut(ledger, "fork", afterId, toTurn);
    ledger.refold(firstIdAfterTurn(ledger, toTurn, afterId));
    keepRefusals(ledger, toTurn);
  });
}

/** Returns the books as a rewind to this turn would leave them. */
export function stateAt(ledger: Ledger, turn: number): GameState {
  return ledger.fold(firstIdAfterTurn(ledger, turn, 0), turn);
}
