import { clip } from "../../base/strings.js";
import { foldCase, termsOf } from "../../store/terms.js";

const MAX_SENTENCES = 500;
const MAX_STEMS = 64;

/** Takes a common English ending off a word, for searching case-folded text. */
export const stemOf = (word: string): string => word.replace(/(?<=[a-z]{3})(?:ing|i?e[ds]|[sey])$/, "");

export const queryStems = (query: string): string[] =>
  [...new Set(termsOf(query).words.map(stemOf))].slice(0, MAX_STEMS);

/** Returns the index of the first piece that has the most stems. */
function bestMatch(pieces: string[], stems: string[]): number {
  const counts = pieces.map(foldCase).map((piece) => stems.filter((stem) => piece.includes(stem)).length);
  return counts.indexOf(Math.max(...counts));
}

export const sentencesOf = (text: string): string[] =>
  text.split(/(?<=[。！？\n])(?![」』”])|(?<=[.!?]["”]?)\s/, MAX_SENTENCES).map((sentence) => sentence.trim());

/** Returns the text, or if it is too long, the stretch of it that has the most stems. */
export function excerpt(text: string, stems: string[], length: number): string {
  if (text.length <= length) return text;
  const step = Math.floor(length / 3);
  // Stretches are shorter than the excerpt, so that it also holds what follows the last stem.
  const stretchAt = (i: number): string => text.slice(i * step, (i + 2) * step);
  const stretches = Array.from({ length: Math.ceil(text.length / step) }, (_, i) => stretchAt(i));
  const start = Math.max(0, bestMatch(stretches, stems) * step - Math.floor(step / 3));
  return clip((start ? "…" : "") + text.slice(start), length).toWellFormed();
}
