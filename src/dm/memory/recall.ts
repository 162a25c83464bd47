import { clip, nameKey } from "../../base/strings.js";
import { sheetById } from "../../game/state.js";
import { type Entry, isByPerson } from "../../store/entries.js";
import { searchTextOf } from "../../store/indexing.js";
import type { Ledger } from "../../store/ledger.js";
import { MAX_NOTE_LENGTH, type Note, notesLabelled } from "../../store/notes.js";
import { answerTo } from "../../store/queries.js";
import { type Hit, type Query, rarity, search } from "../../store/search.js";
import { foldCase } from "../../store/terms.js";
import { isCareTurn } from "../../store/visibility.js";
import { escapeText, tag } from "../markup.js";
import type { TurnContext } from "../turn-context.js";
import { bestSentence, excerpt, queryStems } from "./excerpt.js";
import { firstThatFit, sizeOf } from "./fit.js";
import { journalForDm } from "./journal.js";

const MAX_OWN_NOTES = 60;
const MAX_FOUND_NOTES = 12;
const MAX_HITS = 64;
const MAX_QUOTES = 15;
const MAX_FULL_QUOTES = 3;
const SENTENCE_LENGTH = 180;
const EXCERPT_LENGTH = 480;
const ANSWER_LENGTH = 240;
const JOURNAL_SHARE = 0.3;
/** A hit that scores below this share of the best is noise. */
const MIN_SCORE_SHARE = 0.3;
/** A note scores this much more when the text names its subject. */
const SUBJECT_BONUS = rarity(2);

/** A search covers the table's memory, and in a whisper that user's too. */
export interface SearchScope {
  ledger: Ledger;
  whisper: string | null;
}

export function noteTag({ body, turn, whisper }: Note): string {
  const by = isByPerson(body) ? body.by : undefined;
  const attributes = { id: body.key, turn, about: body.about, by, private: whisper ? "yes" : undefined };
  return tag("note", attributes, escapeText(clip(body.text, MAX_NOTE_LENGTH)));
}

function hitsWithin({ ledger, whisper }: SearchScope, query: Omit<Query, "whisper">): Hit[] {
  const own = whisper ? search(ledger, { ...query, whisper, throughTurn: undefined }) : [];
  return [...own, ...search(ledger, { ...query, whisper: null })];
}

function strongest(hits: Hit[], limit: number): Entry[] {
  const sorted = hits.toSorted((a, b) => b.score - a.score);
  const minScore = (sorted[0]?.score ?? 0) * MIN_SCORE_SHARE;
  return sorted
    .filter(({ score }) => score >= minScore)
    .slice(0, limit)
    .map(({ entry }) => entry);
}

/** Finds the current notes that match a text, best first. */
export function findNotes(scope: SearchScope, text: string, limit = MAX_FOUND_NOTES): Note[] {
  const folded = foldCase(text);
  const hits = hitsWithin(scope, { text, index: "notes", limit: 4 * limit }).map(({ entry, score }) => ({
    entry,
    score: score + (entry.body.type === "note" && folded.includes(foldCase(entry.body.about)) ? SUBJECT_BONUS : 0),
  }));
  return strongest(hits, limit) as Note[];
}

function quote(ledger: Ledger, entry: Entry, words: string, stems?: string[]): string[] {
  const { body, turn, whisper } = entry;
  const answer = answerTo(ledger, entry);
  // Words that the model refused once would be refused again.
  if (!answer || answer.outcome === "refused") return [];
  if (!whisper && isCareTurn(ledger.turns(turn))) return [];
  // A player's message is only an attempt, so a full quote includes what came of it.
  const outcome = stems && answer.text ? tag("dm", {}, escapeText(excerpt(answer.text, stems, ANSWER_LENGTH))) : "";
  const inner = "who" in body ? tag("player", { character: body.who }, escapeText(words)) + outcome : escapeText(words);
  return [tag("earlier", { turn, private: whisper ? "yes" : undefined }, inner)];
}

/**
 * Quotes the old turns that match a text, best first, except `shown` entries. A few come with their context and the
 * rest as single sentences, since a name alone cannot say which of its mentions matters.
 */
export function findQuotes(
  scope: SearchScope,
  query: Pick<Query, "text" | "throughTurn" | "tooCommon">,
  shown: ReadonlySet<number> = new Set(),
): string[] {
  const hits = hitsWithin(scope, { ...query, index: "story", limit: MAX_HITS });
  const unseen = hits.filter(({ entry }) => !shown.has(entry.id));
  const stems = queryStems(query.text);
  const sentences = new Set<string>();
  const quotes: string[] = [];
  for (const entry of strongest(unseen, MAX_HITS)) {
    const words = searchTextOf(entry.body);
    const sentence = bestSentence(words, stems);
    if (sentences.has(sentence)) continue;
    sentences.add(sentence);
    quotes.push(
      ...(quotes.length < MAX_FULL_QUOTES
        ? quote(scope.ledger, entry, excerpt(words, stems, EXCERPT_LENGTH), stems)
        : quote(scope.ledger, entry, excerpt(sentence, stems, SENTENCE_LENGTH))),
    );
    if (quotes.length >= MAX_QUOTES) break;
  }
  return quotes;
}

/** Returns notes about the speakers, newest first and interleaved, so that one cannot crowd out another. */
function speakersNotes({ ledger, speakers, whisper }: TurnContext): Note[] {
  const { state } = ledger;
  const lists = speakers.flatMap(({ user, sheetId, who }) => {
    const sheet = sheetById(state, sheetId);
    const names = sheet ? [sheet.name, ...sheet.aliases] : [who];
    return [
      notesLabelled(ledger, { kind: "player", name: user }, null, MAX_OWN_NOTES),
      ...names.map((name) => notesLabelled(ledger, { kind: "subject", name: nameKey(name) }, null, MAX_OWN_NOTES)),
    ];
  });
  if (whisper) lists.unshift(notesLabelled(ledger, { kind: "player", name: whisper }, whisper, MAX_OWN_NOTES));
  return lists
    .flatMap((list) => [...list.entries()])
    .sort(([a], [b]) => a - b)
    .map(([, note]) => note);
}

/** Recalls the open threads, and notes and quotes for these entries. `shown` is what the request already holds. */
export function recall(
  context: TurnContext,
  entries: Entry[],
  shown: { fromTurn: number; ids: ReadonlySet<number> },
  allRoom: number,
): string[] {
  const journal = journalForDm(context.ledger, allRoom * JOURNAL_SHARE);
  const room = allRoom - sizeOf(journal);
  const text = entries
    .flatMap(({ body }) => (body.type === "message" ? [body.text, body.replyTo?.text] : []))
    .concat(entries.map(({ body }) => (body.type === "skillUse" ? body.arguments : "")))
    .join("\n");
  const own = firstThatFit([...new Set(speakersNotes(context).map(noteTag))], room * 0.45);
  const matching = findNotes(context, text).map(noteTag);
  const others = matching.filter((note) => !own.includes(note));
  const found = firstThatFit(others, (room - sizeOf(own)) * 0.6);
  const throughTurn = shown.fromTurn - 1;
  const tooCommon = Math.max(8, Math.ceil(throughTurn / 2));
  const quotes = findQuotes(context, { text, throughTurn, tooCommon }, shown.ids);
  return [...journal, ...own, ...found, ...firstThatFit(quotes, room - sizeOf([own, found]))];
}
