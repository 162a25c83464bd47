import type { BodyOf, EntryOf } from "./entries.js";
import type { Ledger } from "./ledger.js";

export type Summary = EntryOf<"summary">;

/** A range includes both of its ends. */
export interface TurnRange {
  from: number;
  through: number;
}

/** Summaries, the archivist and the request's window all move by this many turns. */
export const TURNS_PER_BLOCK = 8;
/** The archivist reads no more turns than this at once, however few of them were told. */
export const MAX_TURNS_ARCHIVED = 3 * TURNS_PER_BLOCK;
const SUMMARIES_PER_LAYER = 8;
/** Five full layers hold fewer than this, so it is reached only while summaries are being rebuilt. */
const MAX_SUMMARIES = 48;

export function blockEnd(turn: number): number {
  return turn - (turn % TURNS_PER_BLOCK);
}

/** Returns the widest of the summaries that end latest, up to a turn. */
function summaryUpTo(ledger: Ledger, turn: number): Summary | undefined {
  const [last] = ledger.latest("summary", 1, turn);
  const widest = "type = 'summary' AND turn = ? AND whisper IS NULL ORDER BY body ->> 'from', id DESC LIMIT 1";
  return last && ledger.select<BodyOf<"summary">>(widest, last.turn)[0];
}

/** Returns the fewest summaries that cover the story up to a turn, oldest first. Older ones cover more turns. */
export function storyUpTo(ledger: Ledger, turn: number): Summary[] {
  const pieces: Summary[] = [];
  for (let piece = summaryUpTo(ledger, turn); piece && pieces.length < MAX_SUMMARIES; ) {
    pieces.unshift(piece);
    piece = summaryUpTo(ledger, Math.min(piece.body.from, piece.turn) - 1);
  }
  return pieces;
}

/** Finds the newest range that needs a summary: a block of turns, or the `parts` that fill a layer. */
export function nextToSummarise(ledger: Ledger): (TurnRange & { parts: Summary[] }) | undefined {
  let through = blockEnd(ledger.lastTurn);
  const pieces = storyUpTo(ledger, through);
  for (const [index, piece] of [...pieces.entries()].reverse()) {
    if (piece.turn !== through) break;
    const width = (piece.turn - piece.body.from + 1) * SUMMARIES_PER_LAYER;
    const parts = pieces.slice(index, index + SUMMARIES_PER_LAYER);
    const from = piece.body.from;
    if ((from - 1) % width === 0 && parts.length === SUMMARIES_PER_LAYER && parts.at(-1)?.turn === from + width - 1)
      return { from, through: from + width - 1, parts };
    through = from - 1;
  }
  return through >= TURNS_PER_BLOCK ? { from: through - TURNS_PER_BLOCK + 1, through, parts: [] } : undefined;
}

/** Returns the turn with which a block's worth has been told since the archivist last read. It may be still to come. */
export function nextToArchive(ledger: Ledger): number {
  const read = ledger.latest("notesTaken", 1, ledger.lastTurn)[0]?.turn ?? 0;
  const furthest = read + MAX_TURNS_ARCHIVED;
  const told = `SELECT DISTINCT turn FROM live WHERE type = 'narration' AND turn BETWEEN ? AND ? AND whisper IS NULL
    AND body ->> 'outcome' != 'untold' ORDER BY turn`;
  return ledger.db.all<{ turn: number }>(told, read + 1, furthest)[TURNS_PER_BLOCK - 1]?.turn ?? furthest;
}
