import { toSimplified } from "../base/chinese.js";

/** These scripts are written without spaces, so a word in them is found by its pairs of characters. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const RUNS = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, "gu");
const MAX_WORD_LENGTH = 28;

/** In a young campaign even these words are rare, so they would be mistaken for a message's subject. */
const FILLER_WORDS = new Set(
  `a about again all am an and any are as at be been but by can could d did do does don for from had has have he her here
  him his how i if in into is it its just let ll m me my no not now of on or our re s she should so some still t than that
  the their them then there these they this those to up us ve was we were what when where which who whom whose why will
  with would you your`.split(/\s+/),
);
const FILLER_CHARACTERS = new Set("我你您他她它们的了吗呢吧啊是在有这那哪什么怎个一不也就都还和跟与把被要会谁里");

/** Normalises text for comparison, so that character width, letter case, accents and Chinese script do not count. */
export function foldCase(text: string): string {
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return toSimplified(unaccented.normalize("NFC").toLowerCase());
}

const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, "gu");

/** Makes a word of each letter in a script without spaces, so that SQLite finds a run of them as a phrase. */
export function spaceOutLetters(text: string): string {
  return text.replace(UNSPACED_RUN, (run) => ` ${[...run].join(" ")} `);
}

export interface Terms {
  /** In a script without spaces, each pair of characters counts as a word. */
  words: string[];
  /** A phrase joins two neighbouring words, because two common words can make a rare name. */
  phrases: string[];
  /** The single characters of those pairs are kept apart, because they say little by themselves. */
  characters: string[];
}

/** Takes a phrase apart again. */
export const wordsInTerm = (term: string): string[] => term.split("0");

/** Splits text into search terms. Each is one token to SQLite, and holds nothing that a query reads as syntax. */
export function termsOf(text: string): Terms {
  const [words, phrases, characters] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let previous = "";
  for (const [run, unspaced] of foldCase(text).matchAll(RUNS)) {
    if (unspaced) {
      const letters = [...run];
      for (const [index, letter] of letters.entries()) {
        const next = letters[index + 1];
        const filler = FILLER_CHARACTERS.has(letter);
        if (!filler) (letters.length === 1 ? words : characters).add(letter);
        if (next && !(filler && FILLER_CHARACTERS.has(next))) words.add(letter + next);
      }
      previous = "";
    } else if (!FILLER_WORDS.has(run)) {
      const word = [...run].slice(0, MAX_WORD_LENGTH).join("");
      words.add(word);
      if (previous) phrases.add(`${previous}0${word}`);
      previous = word;
    }
  }
  return { words: [...words], phrases: [...phrases], characters: [...characters] };
}
