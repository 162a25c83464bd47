import editDistance from "damerau-levenshtein";
import pluralize from "pluralize";
import { soundOf } from "../base/chinese.js";
import { memoiseKey, nameKey, plainKey } from "../base/strings.js";
import { CHINESE_NUMBER, ENGLISH_NUMBER, parseNumber } from "../text/numbers.js";

pluralize.addIrregularRule("staff", "staves");

const MEASURE_WORD = "[个只支枝把根条张块枚颗粒瓶罐壶件套本卷封份袋包捆盏柄面顶双副串杯碗位名匹]";
const ARTICLE = new RegExp(`^(?:(?:an?|the|some) |[一这那]${MEASURE_WORD})(?=.)`);
/** No name is this long, so the rest of a text cannot make it one. */
const MAX_COMPARED_LENGTH = 200;
const HAN = /^\p{sc=Han}+$/u;

/** Short words keep their endings, because they are often abbreviations, such as the stats WS and W. */
const pluralOf = memoiseKey((word) => pluralize.plural(word.length > 3 ? pluralize.singular(word) : word));

/** Normalises the name of a sheet, an item, a stat or a coin, so that script, article, plural and spacing do not count. */
export const thingKey = memoiseKey((name) =>
  nameKey(name.slice(0, MAX_COMPARED_LENGTH))
    .replace(ARTICLE, "")
    .replace(/['’]/g, "")
    .replace(/[a-z]{3,}/g, (word) => pluralOf(word))
    .replace(/[ _]|(?<=\p{L})-(?=\p{L})/gu, ""),
);

type Named = { name: string };

/** Events hold names as the sheet spells them, so folding needs only this, and never merges what was stored apart. */
export function findExact<T extends Named>(list: T[], wanted: string): T | undefined {
  const key = plainKey(wanted);
  return list.find(({ name }) => name === wanted) ?? list.find(({ name }) => plainKey(name) === key);
}

/** Finds what a person or the DM meant. The spelling that they used wins over any other. */
export function findNamed<T extends Named>(list: T[], wanted: string): T | undefined {
  const key = thingKey(wanted);
  return findExact(list, wanted) ?? list.find(({ name }) => thingKey(name) === key);
}

/** Works like `findNamed`, for many lookups in one list. */
export function finderIn<T extends Named>(list: T[]): (wanted: string) => T | undefined {
  if (!list.length) return () => undefined;
  const indexBy = (keyOf: typeof nameKey): Map<string, T> =>
    new Map(list.toReversed().map((one) => [keyOf(one.name), one]));
  const [exact, loose] = [indexBy(plainKey), indexBy(thingKey)];
  return (wanted) => exact.get(plainKey(wanted)) ?? loose.get(thingKey(wanted));
}

const LEADING_COUNT = new RegExp(
  `^(?:(\\d{1,9}|${ENGLISH_NUMBER}) ?[x×]? (?=[a-z])|(\\d{1,9}|${CHINESE_NUMBER}) ?(?=.{2}))`,
  "i",
);
const COUNTED_IN_CHINESE = new RegExp(`^(?!面骰)${MEASURE_WORD}`);
const UNIT = /^(?:f(?:ee|oo)t|ft|yard|inch|met(?:er|re)|pound|lb|ounce|day|hour)(?:e?s)?\b/i;

/** Splits "3 torches", "torch x3" or "三支火把" into a name and a count. In "10 foot pole" the number is part of the name. */
export function splitCount(words: string): { name: string; count?: number } {
  const [, before, after] = /^(.+?)(?: ?[×*]| x|(?<=\p{sc=Han})x) ?(\d{1,9})$/u.exec(words) ?? [];
  if (before) return { name: before, count: Number(after) };
  const [lead = "", english, chinese] = LEADING_COUNT.exec(words) ?? [];
  const [name, count] = [words.slice(lead.length), parseNumber(plainKey(english ?? chinese ?? ""))];
  if (chinese && count && COUNTED_IN_CHINESE.test(nameKey(name))) return { name: name.slice(1).trim(), count };
  const noun = /[a-z]+(?= of | ?\(|$)/i.exec(name)?.[0] ?? "";
  const isCounted = english && count && !UNIT.test(name) && (count === 1 ? /^\d/.test(lead) : pluralize.isPlural(noun));
  return isCounted && noun ? { name, count } : { name: words.replace(/^an? (?=\p{Ll})/u, "") };
}

const BELONGINGS = /(?:['’]s? (?:coin )?(?:purse|pouch|pockets?|pack|bag|coins|money)|的?(?:钱[袋包]?|口袋|背包))$/;
/** "Bram's mother" and "a friend of Bram" are other people. */
const SOMEONE_ELSES = /['’]s?\s|\bof\b|的/;
const CONNECTIVES = ["the", "of", "von", "van", "de"];

const wordsOf = (name: string): string[] =>
  name
    .normalize("NFD")
    .replace(/[\u0300-\u036f\p{DI}]/gu, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** A character of Chinese says much more than a letter, so 阿福 is no slip for 阿强, but 阿墙 is. */
function isChineseSlip(written: string, name: string): boolean {
  const given = written.replace(/^[阿小老]/, "");
  if (name.length < 2) return given === name;
  if (written.includes(name) || (written.length > 1 && name.endsWith(given))) return true;
  if (editDistance(written, name).steps === 1 && (name.length > 2 || [...name].every((one) => written.includes(one))))
    return true;
  return written.length === name.length && soundOf(written) === soundOf(name);
}

function isSlip(written: string, name: string): boolean {
  if (written === name) return true;
  if (HAN.test(written) && HAN.test(name)) return isChineseSlip(written, name);
  if (written.length >= 3 && name.startsWith(written)) return true;
  // One letter is too much of a short name if it is the first: the inn is not Ann.
  if (name.length < 3 || (name.length === 3 && written[0] !== name[0])) return false;
  return editDistance(written, name).steps <= (name.length < 8 ? 1 : 2);
}

/** Returns true if words that name no sheet look like a typo, a homophone, a part or a decoration of this name. */
export function isNearMiss(given: string, name: string): boolean {
  const plain = nameKey(given).replace(BELONGINGS, "");
  const [words, parts] = [wordsOf(plain), wordsOf(nameKey(name))];
  if (!words.length || (SOMEONE_ELSES.test(plain) && !SOMEONE_ELSES.test(nameKey(name)))) return false;
  const [first = "", ...others] = parts.filter((part) => !CONNECTIVES.includes(part));
  const [written, whole] = [words.join(""), parts.join("")];
  return isSlip(written, whole) || isSlip(written, first) || others.includes(written) || words.includes(whole);
}
