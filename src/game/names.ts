import editDistance from "damerau-levenshtein";
import pluralize from "pluralize";
import { soundOf } from "../base/chinese.js";
import { memoiseKey, nameKey, plainKey } from "../base/strings.js";
import { CHINESE_NUMBER, ENGLISH_NUMBER, parseNumber } from "../text/numbers.js";
import { translationsOf } from "../text/terms.js";

pluralize.addIrregularRule("staff", "staves");
for (const word of ["lens", "canvas", "iris", "cuirass"]) pluralize.addIrregularRule(word, `${word}es`);

const MEASURE_WORD =
  "[个只支枝把根条张块枚颗粒瓶罐壶件套本卷封份袋包捆盏柄面顶双副串杯碗位名匹幅片台座扇箱桶盒束堆对滴管尊头]";
const ARTICLE = new RegExp(`^(?:(?:an?|another|the|some) |(?:另?一|[这那])(?:些|${MEASURE_WORD}))(?=.)`);
/** No name is this long, so the rest of a text cannot make it one. */
const MAX_COMPARED_LENGTH = 200;
const SPACING = /[ _]|(?<=\p{L})-(?=\p{L})/gu;
const HAN = /^\p{sc=Han}+$/u;

/** Short words keep their endings, because they are often abbreviations, such as the stats WS and W. */
const pluralOf = memoiseKey((word) => pluralize.plural(word.length > 3 ? pluralize.singular(word) : word));

/** Normalises the name of a sheet, an item, a stat or a coin, so that script, article, plural and spacing do not count. */
export const thingKey = memoiseKey((name) =>
  nameKey(name.slice(0, MAX_COMPARED_LENGTH))
    .replace(ARTICLE, "")
    .replace(/['’]/g, "")
    .replace(/[a-z]{3,}|\box\b/g, (word) => pluralOf(word))
    .replace(SPACING, ""),
);

/** A person's name has no plural, and has an article only before a capital: Banks is not "the bank", nor Cook "the cook". */
export const personKey = memoiseKey((name) =>
  nameKey(name.slice(0, MAX_COMPARED_LENGTH).replace(/^(?:[Tt]he|[Aa]n?) (?!\p{Ll})/u, ""))
    .replace(/['’]/g, "")
    .replace(SPACING, ""),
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

/** Works like `findNamed`, and also across languages, so that 敏捷 finds dex. */
export function findStat<T extends Named>(list: T[], wanted: string): T | undefined {
  const translations = translationsOf(wanted);
  return findNamed(list, wanted) ?? list.find(({ name }) => translations.includes(nameKey(name)));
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
  `^(?:(\\d{1,9}|${ENGLISH_NUMBER})( ?× ?| ?x | )(?=[a-z])|(\\d{1,9}|${CHINESE_NUMBER}) ?(?=.{2}))`,
  "i",
);
const TRAILING_COUNT = /^(.+?)(?:(?: ?[×*]| x|(?<=\p{sc=Han})x) ?(\d{1,9})| ?[(（][x×]?(\d{1,9})[)）])$/u;
const TRAILING_IN_CHINESE = new RegExp(`^(.*?\\p{sc=Han}) ?(\\d{1,9}|${CHINESE_NUMBER}) ?(.)$`, "u");
const COUNTED_IN_CHINESE = new RegExp(`^(?!面骰)${MEASURE_WORD}`);
const UNIT = /^(?:f(?:ee|oo)t|ft|yard|inch|met(?:er|re)|pound|lb|ounce|day|hour)(?:e?s)?\b/i;
/** A number before one of these describes the thing, as in "4 leaf clover". */
const DESCRIBED = /^(?:(?:hand|sid|head|edg|ey)ed|leaf|person|man|way|piece|shot|gauge|mm)\b(?! of)/i;
/** Before a singular, a larger number is more likely a year or a calibre. */
const MAX_SINGULAR_COUNT = 20;

/** Splits "3 torches", "torch x3" or "三支火把" into a name and a count. In "10 foot pole" the number is part of the name. */
export function splitCount(words: string): { name: string; count?: number } {
  const [, before, times, bracketed] = TRAILING_COUNT.exec(words) ?? [];
  if (before) return { name: before, count: Number(times ?? bracketed) };
  const [, thing, number = "", measure = ""] = TRAILING_IN_CHINESE.exec(words) ?? [];
  if (thing && parseNumber(number) && COUNTED_IN_CHINESE.test(nameKey(measure)))
    return { name: thing, count: parseNumber(number) };
  const [lead = "", english, sign = "", chinese] = LEADING_COUNT.exec(words) ?? [];
  const [name, count] = [words.slice(lead.length), parseNumber(plainKey(english ?? chinese ?? ""))];
  if (chinese && count && COUNTED_IN_CHINESE.test(nameKey(name))) return { name: name.slice(1).trim(), count };
  if (english && count && !UNIT.test(name)) {
    const noun = /[a-z]+(?= of | ?\(|$)/i.exec(name)?.[0];
    const isTitle = /^\D/.test(lead) && /^\p{Lu}/u.test(name);
    const countsSingular = count <= MAX_SINGULAR_COUNT && !isTitle && !DESCRIBED.test(name);
    if (sign.trim() || countsSingular || (count > 1 && noun && pluralize.isPlural(noun))) return { name, count };
  }
  return { name: words.replace(/^(?:an?|another) (?=\p{Ll})|^一些(?=.)/u, "") };
}

const BELONGINGS =
  /(?:['’]s? (?:\w+ )?(?:purse|pouch|pocket|wallet|\w*pack|\w*bag|\w*sack|satchel|belt|hand|inventory|sheet|account|stash|share|gear|belonging|saving|fund|coin|gold|money)(?:e?s)?|的?(?:[钱腰背荷皮][袋包夹囊]|钱|口袋|行[囊李]|包[裹袱]|物品栏?|[身手][上里中])|的[包袋手]子?)$/;
/** "Bram's mother" and "a friend of Bram" are other people. */
const SOMEONE_ELSES = /['’]s?\s|\bof\b|的/;
/** In lower case these mean themselves, though Innes, Walter or Sam Smith is at the table. */
const PLACES_AND_TRADES = new Set(
  `inn bar bank shop store stall market mill farm ferry temple shrine guild toll town well waiter maid cook baker butcher
  barber smith mason miller tailor porter carter farmer hunter fisher trader guard priest monk mage bard beggar boy girl
  man king lord`.split(/\s+/),
);
const CONNECTIVES = ["the", "of", "von", "van", "de"];

const wordsOf = (name: string): string[] =>
  name
    .normalize("NFD")
    .replace(/[\u0300-\u036f\p{DI}]/gu, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** A character of Chinese says much more than a letter, so 阿福 is no slip for 阿强, but 阿墙 is. */
function isChineseSlip(written: string, name: string): boolean {
  const given = written.replace(/^[阿小老](?=.)|(?<=.)[哥姐弟妹叔兄爷嫂儿仔]$/g, "");
  if (name.length < 2) return given === name;
  if (written.includes(name) || name.endsWith(given)) return true;
  if (editDistance(written, name).steps === 1 && (name.length > 2 || [...name].every((one) => written.includes(one))))
    return true;
  const sharesOne = [...name].some((one, at) => written[at] === one);
  return written.length === name.length && editDistance(soundOf(written), soundOf(name)).steps <= Number(sharesOne);
}

function isSlip(written: string, name: string): boolean {
  if (written === name) return true;
  if (HAN.test(written) && HAN.test(name)) return isChineseSlip(written, name);
  if (written.length >= 3 && name.startsWith(written)) return true;
  // One letter is too much of a short name if it is the first: the inn is not Ann.
  if (name.length < 3) return name.length === 2 && written.slice(0, -1) === name;
  if (name.length === 3 && written[0] !== name[0]) return false;
  return editDistance(written, name).steps <= (name.length < 8 ? 1 : 2);
}

/** Returns true if words that name no sheet look like a typo, a homophone, a part or a decoration of this name. */
export function isNearMiss(given: string, name: string): boolean {
  if (PLACES_AND_TRADES.has(given.replace(/^the /, ""))) return given === `the ${nameKey(name)}`;
  if (thingKey(given) === thingKey(name)) return true;
  // "Bram of the North" is Bram.
  const plain = nameKey(given)
    .replace(BELONGINGS, "")
    .replace(nameKey(name).includes(" of ") ? "" : / of .*/, "");
  const [words, parts] = [wordsOf(plain), wordsOf(nameKey(name))];
  if (!words.length || (SOMEONE_ELSES.test(plain) && !SOMEONE_ELSES.test(nameKey(name)))) return false;
  const [first = "", ...others] = parts.filter((part) => !CONNECTIVES.includes(part));
  const [written, whole] = [words.join(""), parts.join("")];
  return isSlip(written, whole) || isSlip(written, first) || others.includes(written) || words.includes(whole);
}

const FILLER = new Set("the and for from with his her their its one two into out off was has".split(" "));

/** Reduces words to their first letters, and Chinese to pairs of characters, so that "heals" meets "healing". */
export function stemsOf(text: string): Set<string> {
  const found = nameKey(text.slice(0, MAX_COMPARED_LENGTH)).matchAll(/([a-z]{3,})|(?=(\p{sc=Han}{2}))/gu);
  return new Set([...found].flatMap(([, word = "", pair]) => pair ?? (FILLER.has(word) ? [] : word.slice(0, 4))));
}

export const sharesWords = (stems: Set<string>, others: Set<string>): boolean =>
  [...stems].some((one) => others.has(one));
