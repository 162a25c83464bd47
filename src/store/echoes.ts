import { isDeepStrictEqual } from "node:util";
import { type EntryOf, isKnown } from "./entries.js";
import type { WritableLedger } from "./ledger.js";
import { wasNarrated } from "./search.js";
import { TURNS_PER_BLOCK, type TurnRange } from "./summaries.js";
import { termsOf } from "./terms.js";

const CLAUSE_END = /(?<=[。！？，；：\n]|[.!?,;:] )/;
/** A short number is a count or a turn, and says nothing by itself. */
const SHORT_NUMBER = /^\d{1,3}$/;
/** These pick someone out: an address with an @, a long number, a number and its next word, a code, or a name. */
const IDENTIFIER = /[\w.+-]{1,64}@[\w.-]+|\d{4,}|\d{2,} ?[ -]\w+|[A-Za-z]{1,30}\d\w*|(?<=[a-z,] )(?:[A-Z][a-z]+ ?)+/g;
/** A clause that shares this many pairs of words, or of characters, quotes the line. */
const PAIRS_IN_A_QUOTE = { words: 3, characters: 5 };
/** The DM is sent a line for this many turns, and may note it in any of them. */
const TURNS_IN_SIGHT = 3 * TURNS_PER_BLOCK;

/** A model may have repeated these words in what it wrote about these turns. `kept` is what an edit left of them. */
export type ErasedWords = TurnRange & {
  text: string;
  kept?: string;
  /** They were a human DM's, and so are in summaries of narration too. */
  narrated?: boolean;
};

export type Retelling = EntryOf<"summary" | "note" | "journal">;

function turnsBehind({ turn, body }: Retelling): TurnRange {
  if (body.type === "summary") return { from: body.from, through: turn };
  // An item's text is carried on from one version to the next.
  if (body.type === "journal") return { from: (body.since ?? turn) - TURNS_PER_BLOCK + 1, through: turn };
  return { from: body.by === "archivist" ? turn - TURNS_PER_BLOCK + 1 : turn, through: turn };
}

function identifiersIn(text: string): string[] {
  return (text.match(IDENTIFIER) ?? [])
    .map(termsOf)
    .flatMap(({ words, phrases }) => (phrases.length ? phrases : words));
}

/**
 * Finds the summaries, notes and journal items in which a model repeats erased words, less the clauses that do. Words
 * count only if no narration has them, so the story that the table was told stays whole. What was made from open play
 * can have such a word only from a player. The DM's secrets are full of them, and must hold an identifier or a quote.
 * It looks only at the entries with `ids` in a range, if one is given.
 */
export function withoutEchoes(
  ledger: WritableLedger,
  erased: ErasedWords[],
  ids: [number, number] = [0, ledger.head],
): [Retelling, Retelling["body"]][] {
  const first = Math.min(...erased.map(({ from }) => from));
  const last = Math.max(...erased.map(({ through }) => through));
  const made = erased.some(({ narrated }) => narrated) ? "TRUE" : "body ->> 'narrationOnly' IS NULL";
  const summaries = `type = 'summary' AND turn >= ? AND body ->> 'from' <= ? AND ${made}`;
  const notes = "type = 'note' AND turn BETWEEN ? AND ? AND +whisper IS NULL AND body ->> 'by' IN ('dm', 'archivist')";
  const items = "type = 'journal' AND turn >= ? AND body ->> 'since' <= ? AND body ->> 'user' IS NULL";
  const select = (kind: string, through: number): Retelling[] =>
    ledger.selectIncludingRewound<Retelling["body"]>(
      `+id BETWEEN ? AND ? AND ${kind}`,
      ...ids,
      first,
      through,
    ) as Retelling[];
  const retellings = [
    ...select(items, last + TURNS_IN_SIGHT),
    ...select(summaries, last),
    ...select(notes, last + TURNS_IN_SIGHT),
  ];
  if (!retellings.length) return [];
  const names = ledger.state.sheets.map(({ name }) => name).join(", ");
  const said = erased.map(({ text, kept = "", ...turns }) => {
    const [staying, { words, phrases }] = [termsOf(`${kept}, ${names}`), termsOf(text)];
    const gone = (terms: string[]): Set<string> =>
      new Set(
        terms.filter((term) => ![...staying.words, ...staying.phrases].includes(term) && !SHORT_NUMBER.test(term)),
      );
    return { ...turns, words: gone(words), phrases: gone(phrases), identifiers: gone(identifiersIn(text)) };
  });
  return retellings.flatMap((entry) => {
    const [{ from, through }, { body }] = [turnsBehind(entry), entry];
    const inSight = said.filter((one) => one.from <= through && one.through >= from - TURNS_IN_SIGHT);
    const isOpen = body.type !== "note" || body.by === "archivist" || isKnown(body);
    const subject = termsOf(body.type === "note" ? body.about : "").words;
    const echoes = (clause: string): boolean => {
      const { words, phrases } = termsOf(clause);
      const shared = (terms: string[], theirs: Set<string>): string[] =>
        terms.filter((term) => theirs.has(term) && !subject.includes(term) && !wasNarrated(ledger, term));
      return inSight.some((one) => {
        if (shared([...words, ...phrases], one.identifiers).length) return true;
        const sharedWords = shared(words, one.words);
        if (isOpen && one.through >= from && sharedWords.length) return true;
        const characterPairs = sharedWords.filter((word) => /\p{sc=Han}/u.test(word));
        return (
          characterPairs.length >= PAIRS_IN_A_QUOTE.characters ||
          shared(phrases, one.phrases).length >= PAIRS_IN_A_QUOTE.words
        );
      });
    };
    const scrubbed = (words = ""): string => {
      const clauses = words.split(CLAUSE_END).map((clause) => (echoes(clause) ? "… " : clause));
      return clauses.includes("… ") ? clauses.join("").trim() : words;
    };
    const left = {
      ...body,
      text: scrubbed(body.text),
      ...("name" in body && { name: scrubbed(body.name) }),
      ...("title" in body && { title: scrubbed(body.title) }),
    };
    return isDeepStrictEqual(left, body) ? [] : [[entry, left] as [Retelling, Retelling["body"]]];
  });
}
