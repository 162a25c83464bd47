import pluralize from "pluralize";
import { memoiseKey, nameKey } from "../base/strings.js";

const MAX_READ_LENGTH = 200;
const PHRASE_END =
  / (?:of|in|on|at|by|to|with|near|under|over|above|beneath|behind|beside|through|across|outside|inside|full) |[,(，]/;

/**
 * Returns a function that says which kind of thing some free words describe. Each kind lists English singulars and
 * Simplified Chinese words, with spaces between them. Both languages put the noun that matters last, so a forest road is
 * a road, and in English a preposition ends the phrase, so a road through a forest is one too.
 */
export function recogniser(kinds: [name: string, words: string][], otherwise: string): (words: string) => string {
  const known = new Map(kinds.flatMap(([name, words]) => words.split(" ").map((word) => [word, name])));
  return memoiseKey((words) => {
    for (const phrase of nameKey(words.slice(0, MAX_READ_LENGTH)).split(PHRASE_END)) {
      const pieces: string[] = phrase.match(/[a-z]+|\p{sc=Han}/gu) ?? [];
      for (let end = pieces.length; end > 0; end--)
        for (let start = Math.max(0, end - 3); start < end; start++) {
          const word = pieces.slice(start, end).join("");
          const name = known.get(word) ?? known.get(pluralize.singular(word) || word);
          if (name) return name;
        }
    }
    return otherwise;
  });
}
