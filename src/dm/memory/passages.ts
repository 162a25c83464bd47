import type { Entry } from "../../store/entries.js";
import { searchTextOf } from "../../store/indexing.js";
import type { Hit } from "../../store/search.js";
import { foldCase, termsOf, wordsInTerm } from "../../store/terms.js";
import { withoutChoices } from "../../text/without-choices.js";
import { sentencesOf, stemOf } from "./excerpt.js";

/** A sentence that says only what the others do keeps this share of its score. */
const ROUTINE_SHARE = 0.2;

/** A passage is the sentence of an old turn that best matches a search. */
export interface Passage {
  entry: Entry;
  sentence: string;
  /** The next sentence often finishes the thought. */
  next: string;
  /** The sentence has these terms of the search. */
  terms: string[];
  score: number;
}

function passageOf({ entry, terms: weights }: Hit): Passage[] {
  const { body } = entry;
  const sentences = sentencesOf(
    body.type === "narration" ? withoutChoices(body.text, body.choices) : searchTextOf(body),
  ).filter(Boolean);
  const stems = [...weights].map(([term, weight]) => ({ term, weight, stems: wordsInTerm(term).map(stemOf) }));
  const passages = sentences.map((sentence, place) => {
    const folded = foldCase(sentence);
    const held = stems.filter((one) => one.stems.every((stem) => folded.includes(stem)));
    const score = held.reduce((sum, { weight }) => sum + weight, 0);
    return { entry, sentence, next: sentences[place + 1] ?? "", terms: held.map(({ term }) => term), score };
  });
  return passages
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score)
    .slice(0, 1);
}

/**
 * Ranks hits by their best sentences. A name cannot say which of its mentions matters, so a sentence counts for more
 * the less it shares with the others: a deed stands out from the many times that someone nods.
 */
export function rankPassages(hits: Hit[]): Passage[] {
  const passages = hits.flatMap(passageOf).map((passage) => {
    const { words, phrases } = termsOf(passage.sentence);
    return { passage, others: [...words, ...phrases].filter((word) => !passage.terms.includes(word)) };
  });
  const counts = new Map<string, number>();
  for (const word of passages.flatMap(({ others }) => others)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const ranked = passages.map(({ passage, others }) => {
    const novelty = others.reduce((sum, word) => sum + 1 / (counts.get(word) ?? 1), 0) / Math.max(1, others.length);
    return { ...passage, score: passage.score * (ROUTINE_SHARE + (1 - ROUTINE_SHARE) * novelty) };
  });
  const seen = new Set<string>();
  return ranked.sort((a, b) => b.score - a.score).filter(({ sentence }) => seen.size < seen.add(sentence).size);
}
