import { LRUCache } from "lru-cache";
import { toSimplified } from "../../base/chinese.js";
import { memoiseKey } from "../../base/strings.js";
import type { Currency } from "../../game/coins.js";
import type { SheetView } from "../../game/view.js";
import { CHINESE_NUMBER, ENGLISH_NUMBER, parseNumber } from "../../text/numbers.js";
import { ROLES, UNITS } from "./vocabulary.js";

type Role = keyof typeof ROLES | keyof typeof UNITS | "unknown" | "number";

export interface Token {
  text: string;
  number?: number;
  /** The number is in digits or counts points, as the game's numbers mostly do. */
  isScore?: boolean;
  sheets?: SheetView[];
  unit?: string;
  /** A kind of coin has this value. */
  coin?: number;
  roles?: Role[];
  quoted?: boolean;
  isPerfective?: boolean;
}
type Meaning = Partial<Token>;

export const is = (word: Meaning | undefined, ...roles: Role[]): boolean => roles.some((r) => word?.roles?.includes(r));
export const hasRole = (tokens: Token[], ...roles: Role[]): boolean => tokens.some((token) => is(token, ...roles));
export const withRole = (tokens: Token[], ...roles: Role[]): Token[] => tokens.filter((token) => is(token, ...roles));
export const since = (tokens: Token[], ...roles: Role[]): Token[] =>
  tokens.slice(tokens.findLastIndex((token) => is(token, ...roles)) + 1);
export const until = (tokens: Token[], ...roles: Role[]): Token[] => since(tokens.toReversed(), ...roles).reverse();
export const isCharacter = (sheet?: SheetView): boolean => sheet?.kind === "character";

const DICE = String.raw`(?:\d{1,3}/)?\d{0,4}d(?:\d{1,4}|%)(?:[a-z]{1,2}\d{1,2})?(?: ?[+-] ?\d{1,3}(?![\dd]))?`;
const NUMBER = String.raw`[1-9]\d{0,2}(?:,\d{3}){1,4}\b|\d+(?:\.\d+)?|(?:${ENGLISH_NUMBER})|${CHINESE_NUMBER}`;
/** "3rd", "9:30", "40-foot", "level 2", 第三 and 一点 ("a little") are words, although they hold a number. */
const COMPOUND = String.raw`\d{1,9}(?:st|nd|rd|th|:\d\d|-[a-z]+)\b|level[ -]\d\b|第 ?(?:${NUMBER})|(?<![剩下后出])一[点滴]`;
const ENGLISH = String.raw`n't|'(?:s|re|ve|ll|d)\b|(?:(?!n't)[a-z]|(?<=[a-z])-(?=[a-z]))+`;
const WORD = new RegExp(`${COMPOUND}|(${DICE})|(${NUMBER})(?=( ?点| point)?)|${ENGLISH}|\\S`, "giu");
/** More resources and stats, or longer names, would make a lexicon slow to build. */
const MAX_UNITS = { count: 200, length: 24 };
const MARKUP = /[*`~\\\p{Cf}]|\uFE0F|\u20E3|\|\|/gu;

/** Splits text into numbers, English words and single characters. */
function wordsIn(text: string): RegExpExecArray[] {
  const plain = toSimplified(text.normalize("NFKC")).replace(MARKUP, "").replaceAll("_", " ");
  return [...plain.replaceAll("’", "'").replaceAll("−", "-").matchAll(WORD)];
}

/** A unit is singular and has no level, so "slots 1" and "slots 2" share one. */
export const unitNamed = memoiseKey((name) => {
  const words = toSimplified(name.toLowerCase()).match(/\p{L}+/gu) ?? [];
  return words.join(" ").replace(/^.?[环级]|(?<=[a-z]{2}[^s])s$/g, "");
});

/** Every reply builds a lexicon, mostly from the same coins and names. */
const phraseWords = new LRUCache<string, string[]>({
  max: 5000,
  memoMethod: (phrase) => wordsIn(phrase.toLowerCase()).map(([word]) => word),
});

const COMMON = new Map<string, Meaning>();
const meaningIn = (phrases: typeof COMMON, key: string): Meaning | undefined => phrases.get(key) ?? COMMON.get(key);

/** Each beginning of a phrase gets an empty meaning, so that a search knows when to read on. */
function define(phrases: typeof COMMON, phrase: string, meaning: (old: Meaning) => Meaning): void {
  const words = phraseWords.memo(phrase);
  for (const at of words.keys()) {
    const key = words.slice(0, at + 1).join(" ");
    const old = meaningIn(phrases, key) ?? {};
    phrases.set(key, at < words.length - 1 ? old : { ...old, ...meaning(old), text: key });
  }
}

const ENDINGS = ["$1$2", "$1$2s", "$1$2es", "$1ed", "$1ing", "$1$1ed", "$1$1ing"];
for (const [role, list] of Object.entries({ ...UNITS, ...ROLES })) {
  const unit = role in UNITS ? { unit: role } : {};
  const own = (/^(?:gives|gains|loses)$/.test(role) ? [role, "changes"] : [role]) as Role[];
  const forms = list.split(/\s+/).flatMap((entry) => ENDINGS.map((ending) => entry.replace(/(.)(e?)~/, ending)));
  for (const form of new Set(forms)) define(COMMON, form, ({ roles = [] }) => ({ roles: [...roles, ...own], ...unit }));
}

/** A lexicon knows the common words, and one campaign's names, coins, resources and stats. */
export class Lexicon {
  /** These lie over the common words, since a copy of those would cost each turn in progress 56 kB. */
  readonly #phrases = new Map<string, Meaning>();
  #quoted = false;

  constructor(sheets: SheetView[], currency: Currency) {
    const defineUnit = (name: string, meaning: Meaning): void => {
      for (const ending of ["", "s", "值", ...(meaning.coin ? [" coin", " coins", " piece", " pieces"] : [])])
        define(this.#phrases, name + ending, (old) => (old.text ? {} : meaning));
    };
    for (const { value, names, shown } of currency)
      for (const name of [...names, ...Object.values(shown)])
        defineUnit(name, { unit: "coins", roles: ["coins"], coin: value });
    const counted = sheets.flatMap(({ details }) => (details ? [...details.resources, ...details.stats] : []));
    const names = new Set(counted.map(({ name }) => name).filter(({ length }) => length <= MAX_UNITS.length));
    for (const name of [...names].slice(0, MAX_UNITS.count))
      for (const form of new Set([name, unitNamed(name)])) defineUnit(form, { unit: unitNamed(name) });
    for (const sheet of sheets) {
      // "Thorn" stands for Mira Thorn, and "goblin" for each of Goblin 1 and Goblin 2.
      const parts = sheet.name.match(/\p{L}{2,}/gu)?.filter((part) => !COMMON.get(part.toLowerCase())?.roles);
      for (const name of new Set([sheet.name, ...sheet.aliases, ...(parts ?? [])]))
        if (/\p{L}/u.test(name)) define(this.#phrases, name, ({ sheets = [] }) => ({ sheets: [...sheets, sheet] }));
    }
  }

  /** Reads the next sentence. Speech may run on from the last, but not past the end of a line. */
  read(sentence: string): Token[] {
    const words = wordsIn(sentence);
    const tokens: Token[] = [];
    for (let at = 0; at < words.length; at++) {
      const [written = "", dice, numeral, points] = words[at] ?? [];
      const text = written.toLowerCase();
      const number = /^(?:single|lone)$/.test(text) ? 1 : numeral ? parseNumber(text) : undefined;
      let found: Meaning = { number, roles: [number === undefined ? "unknown" : "number"] };
      if (dice) found = { unit: "dice", roles: ["dice"] };
      for (let end = at, key = text; ; key += ` ${words[++end]?.[0].toLowerCase()}`) {
        const meaning = meaningIn(this.#phrases, key);
        if (!meaning) break;
        if (meaning.text) [found, at] = [meaning, end];
      }
      const { sheets, ...word } = found;
      // At a table with a Will, only the capital tells him from the word.
      if (sheets && (word.roles || word.unit) && /^[a-z]/.test(written)) found = word;
      else if (sheets) found = { sheets, roles: sheets.some(isCharacter) ? ["someone", "party"] : ["someone"] };
      if (/["“”「」]/.test(text)) this.#quoted = text === '"' ? !this.#quoted : /[“「]/.test(text);
      const [last, isUnknown, isPerfective] = [tokens.at(-1), is(found, "unknown"), words[at + 1]?.[0] === "了"];
      // Adverbs and stray symbols are skipped like the fillers.
      if (is(found, "filler") || (isUnknown && /..ly$|^[^\p{L}\p{N}%]/u.test(text))) continue;
      // Chinese has no spaces, and most of its words are two characters long.
      if (isUnknown && last && is(last, "unknown") && /^\p{sc=Han}{2}$/u.test(last.text + text)) last.text += text;
      else tokens.push({ text, ...found, isScore: /^\d/.test(text) || !!points, quoted: this.#quoted, isPerfective });
    }
    if (sentence.endsWith("\n")) this.#quoted = false;
    return tokens;
  }
}
