import type { Entry } from "./entries.js";
import { LAST_POSSIBLE_TURN } from "./entries.js";
import { indexPrefix, type SearchIndex } from "./indexing.js";
import type { Ledger } from "./ledger.js";
import { NOT_REPLACED } from "./notes.js";
import { termsOf } from "./terms.js";

/** Only a term's newest hits are read, so a common word costs the same however long the campaign is. */
const MAX_HITS_PER_TERM = 64;
/** A term that comes up once in this many turns or less is followed further, since it is old and not common. */
const SPARSE_TURNS = 24;
const MAX_HITS_PER_SPARSE_TERM = 256;

const MAX_TERMS = 400;
const PHRASE_WEIGHT = 0.5;
const CHARACTER_WEIGHT = 0.3;

const NOT_SUPERSEDED: Record<SearchIndex, string> = {
  notes: NOT_REPLACED,
  story: `(type != 'narration' OR whisper IS NOT NULL OR NOT EXISTS (
    SELECT 1 FROM live AS later
    WHERE later.type = 'narration' AND later.turn = live.turn AND later.id > live.id AND later.whisper IS NULL
  ))`,
};

export interface Query {
  text: string;
  index: SearchIndex;
  /** A search covers this user's whispers, or the table's entries if this is null, but never both. */
  whisper: string | null;
  throughTurn?: number;
  /** Hits that tie with the last of these are given too. */
  limit: number;
  /** A hit that scores below this share of the best is left out. */
  minShare?: number;
  /** Terms with this many hits are ignored. By default they count for a little. */
  tooCommon?: number;
}

type Row = Pick<Entry, "id" | "turn">;

export interface Hit {
  entry: Entry;
  score: number;
  /** Maps each term that the entry has to its part of the score. */
  terms: Map<string, number>;
}

/** Returns what a term with this many hits adds to the score of each text that has it. */
export function rarity(hits: number): number {
  return Math.log(1 + MAX_HITS_PER_TERM / hits);
}

/** Keeps the first and the last terms, since that is where a long message says what it is about. */
function firstAndLast(terms: string[], limit: number): string[] {
  return terms.length > limit ? [...terms.slice(0, limit / 2), ...terms.slice(-limit / 2)] : terms;
}

/**
 * Finds the live entries that share terms with a text, best first. Terms are weighed here, because FTS5's own ranking
 * would count rewound entries and read every hit.
 */
export function search(ledger: Ledger, query: Query): Hit[] {
  const { text, index, whisper, throughTurn, limit, minShare = 0, tooCommon } = query;
  const { words, phrases, characters } = termsOf(text);
  const groups: [string[], number][] = [
    [firstAndLast(words, MAX_TERMS), 1],
    [firstAndLast(phrases, MAX_TERMS / 4), PHRASE_WEIGHT],
    [index === "notes" ? firstAndLast(characters, MAX_TERMS / 4) : [], CHARACTER_WEIGHT],
  ];
  const sql = `SELECT id, turn FROM search CROSS JOIN live ON live.id = search.rowid & 0xffffffff
    WHERE search MATCH ? AND search.rowid < ? << 32 AND whisper IS ? AND ${NOT_SUPERSEDED[index]}
    ORDER BY search.rowid DESC LIMIT +?`;
  const beforeTurn = (throughTurn ?? LAST_POSSIBLE_TURN) + 1;
  const found = new Map<number, Row & Omit<Hit, "entry">>();
  for (const [terms, weight] of groups) {
    for (const term of terms) {
      const newest = (count: number): Row[] =>
        ledger.db.all<Row>(sql, `"${indexPrefix(index, whisper)}${term}"`, beforeTurn, whisper, count);
      let rows = newest(MAX_HITS_PER_TERM);
      const span = (rows[0]?.turn ?? 0) - (rows[MAX_HITS_PER_TERM - 1]?.turn ?? Infinity);
      if (span >= SPARSE_TURNS * MAX_HITS_PER_TERM) rows = newest(MAX_HITS_PER_SPARSE_TERM);
      else if (tooCommon && rows.length >= Math.min(tooCommon, MAX_HITS_PER_TERM)) continue;
      const worth = weight * rarity(Math.min(rows.length, MAX_HITS_PER_TERM));
      for (const row of rows) {
        const hit = found.get(row.id) ?? { ...row, score: 0, terms: new Map() };
        found.set(row.id, { ...hit, score: hit.score + worth, terms: hit.terms.set(term, worth) });
      }
    }
  }
  const ranked = [...found.values()].sort((a, b) => b.score - a.score || b.turn - a.turn || b.id - a.id);
  const least = Math.max(minShare * (ranked[0]?.score ?? 0), ranked[limit - 1]?.score ?? 0);
  return ranked
    .filter(({ score }) => score >= least)
    .slice(0, MAX_HITS_PER_SPARSE_TERM)
    .flatMap(({ id, score, terms }) => ledger.select("id = ?", id).map((entry) => ({ entry, score, terms })));
}

/** Says whether any of the table's narration, rewound or not, holds a term. */
export function wasNarrated({ db }: Ledger, term: string, beforeId = Number.MAX_SAFE_INTEGER): boolean {
  const narrated = `SELECT 1 FROM search CROSS JOIN entry ON entry.id = search.rowid & 0xffffffff
    WHERE search MATCH ? AND type = 'narration' AND entry.id < ?`;
  return db.get(narrated, `"${indexPrefix("story", null)}${term}"`, beforeId) !== undefined;
}
