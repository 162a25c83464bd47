import { clip, nameKey } from "../../base/strings.js";
import { isOfFight } from "../../game/report.js";
import { sheetById } from "../../game/state.js";
import { type Entry, eventsIn, isByPerson } from "../../store/entries.js";
import type { Ledger } from "../../store/ledger.js";
import { MAX_NOTE_LENGTH, type Note, notesLabelled } from "../../store/notes.js";
import { answerTo } from "../../store/queries.js";
import { type Hit, type Query, rarity, search } from "../../store/search.js";
import { foldCase } from "../../store/terms.js";
import { isCareTurn } from "../../store/visibility.js";
import { withoutChoices } from "../../text/without-choices.js";
import { escapeText, tag } from "../markup.js";
import type { TurnContext } from "../turn-context.js";
import { excerpt, sentencesOf, stemOf } from "./excerpt.js";
import { firstThatFit, sizeOf } from "./fit.js";
import { journalForDm } from "./journal.js";
import { type Passage, rankPassages } from "./passages.js";
import { topicOf } from "./topic.js";

const MAX_OWN_NOTES = 60;
const MAX_HITS = 32;
const SENTENCE_LENGTH = 240;
const ANSWER_BYTES = 240;
const JOURNAL_SHARE = 0.3;
/** A hit that scores below this share of the best is noise. */
const MIN_HIT_SHARE = 0.3;
/** A note scores this much more when the text names its subject. */
const SUBJECT_BONUS = rarity(2);

/** At most `count` are given, and none that scores below this `share` of the best. */
interface Cutoff {
  count: number;
  share: number;
}
/** What the DM searched for may be given more freely than what it is sent unasked. */
const SEARCHED: Cutoff = { count: 12, share: MIN_HIT_SHARE };
const UNASKED: Cutoff = { count: 4, share: 0.55 };
const FOR_A_DEED: Cutoff = { count: 2, share: 0.7 };
const FOLLOWED_UP: Cutoff = { count: 2, share: 0.7 };

const QUESTION = /[?？]|[嗎吗呢]|\b(?:remind|remember|recall)/i;
const PRONOUN = /\b(?:he|she|him|her|his|it|they|them|that|this)\b|[他她它那這这]/i;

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

function strongest<T extends { score: number }>(found: T[], share: number): T[] {
  const sorted = found.toSorted((a, b) => b.score - a.score);
  return sorted.filter(({ score }) => score >= share * (sorted[0]?.score ?? 0));
}

/** Finds the current notes that match a text, best first. */
export function findNotes(scope: SearchScope, text: string, { count, share }: Cutoff = SEARCHED): Note[] {
  const folded = foldCase(text);
  const hits = hitsWithin(scope, { text, index: "notes", limit: 4 * count }).map(({ entry, score }) => ({
    entry: entry as Note,
    score: score + (entry.body.type === "note" && folded.includes(foldCase(entry.body.about)) ? SUBJECT_BONUS : 0),
  }));
  return strongest(hits, share)
    .slice(0, count)
    .map(({ entry }) => entry);
}

function quote(ledger: Ledger, { entry, sentence, next, terms }: Passage, withFights: boolean): string[] {
  const { body, turn, whisper } = entry;
  const answer = answerTo(ledger, entry);
  // Words that the model refused once would be refused again.
  if (!answer || answer.outcome === "refused") return [];
  const entries = whisper ? [] : ledger.turns(turn);
  if (isCareTurn(entries) || (!withFights && eventsIn(entries).some(isOfFight))) return [];
  const stems = terms.map(stemOf);
  const words = escapeText(excerpt(`${sentence} ${next}`.trim(), stems, SENTENCE_LENGTH));
  // A player's message is only an attempt, so its quote includes what came of it.
  const prose = withoutChoices(answer.text, answer.choices);
  const told = excerpt(prose, stems, Math.ceil((ANSWER_BYTES * prose.length) / (Buffer.byteLength(prose) || 1)));
  const inner =
    "who" in body ? tag("player", { character: body.who }, words) + (told && tag("dm", {}, escapeText(told))) : words;
  return [tag("earlier", { turn, private: whisper ? "yes" : undefined }, inner)];
}

/** Says whether a passage shares only one word with the search, and that one is no name and has come up before. */
function isChance({ sentence, terms: [term = "", another] }: Passage, hits: Hit[]): boolean {
  const isPlainWord = /^[a-z]/.test(term) && sentence.includes(stemOf(term));
  return !another && isPlainWord && hits.filter(({ terms }) => terms.has(term)).length > 2;
}

interface QuoteSearch extends Pick<Query, "text" | "throughTurn" | "tooCommon"> {
  /** The request already holds these entries. */
  shown?: ReadonlySet<number>;
  /** The text only says what someone does, so a chance word or a blow of an old fight is no help. */
  isDeed?: boolean;
}

/** Quotes the old turns that match a text, best first. */
export function findQuotes(
  scope: SearchScope,
  { shown, isDeed = false, ...query }: QuoteSearch,
  cutoff = SEARCHED,
): string[] {
  const hits = hitsWithin(scope, { ...query, index: "story", limit: MAX_HITS, minShare: MIN_HIT_SHARE });
  const passages = rankPassages(hits.filter(({ entry }) => !shown?.has(entry.id)));
  const quotes: string[] = [];
  let least = 0;
  for (const passage of passages) {
    if (passage.score < least || quotes.length === cutoff.count) break;
    if (!(isDeed && isChance(passage, hits))) quotes.push(...quote(scope.ledger, passage, !isDeed));
    if (quotes.length) least ||= cutoff.share * passage.score;
  }
  return quotes;
}

/** Returns the end of the last narration, which is where a question finds its "he" or "it". */
function lastWords({ ledger, turn }: TurnContext): string {
  const told = ledger.latest("narration", 1, turn - 1)[0]?.body;
  return told ? sentencesOf(withoutChoices(told.text, told.choices)).filter(Boolean).slice(-2).join(" ") : "";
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
  const throughTurn = shown.fromTurn - 1;
  const query = { throughTurn, tooCommon: Math.max(8, Math.ceil(throughTurn / 4)), shown: shown.ids };
  const isDeed = !QUESTION.test(text);
  const searches: [string, Cutoff][] = [[text, UNASKED]];
  if (!isDeed && PRONOUN.test(text)) searches.push([lastWords(context), FOLLOWED_UP]);
  const notes = searches.flatMap(([text, cutoff]) => findNotes(context, text, cutoff)).map(noteTag);
  const { sheets, fight } = context.ledger.state;
  const party = sheets.flatMap(({ id, name }) => (context.played.includes(id) ? name : []));
  // A move in a fight is about what the books show.
  const quotes = (isDeed && fight ? [] : searches).flatMap(([text, cutoff]) =>
    findQuotes(context, { ...query, text: topicOf(text, party), isDeed }, isDeed ? FOR_A_DEED : cutoff),
  );
  const found = firstThatFit(
    [...new Set(notes)].filter((note) => !own.includes(note)),
    (room - sizeOf(own)) * 0.6,
  );
  return [...journal, ...own, ...found, ...firstThatFit([...new Set(quotes)], room - sizeOf([own, found]))];
}
