import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

type Convert = (text: string) => string;
let convert: Convert | undefined;
/** The tables leave these characters alone, or convert them only within certain words. */
const simplified = new Map(Object.entries({ 著: "着", 瞭: "了", 妳: "你", 牠: "它" }));

/** These stand for other characters in Simplified, and are also common in Traditional as themselves. */
const SHARED = "了出面里后只才台干向回家合同周表制系云松谷板布注志千秋致准斗丑范征困游占采卷借克吃群床峰秘它你";
let simplifiedForms: Set<string> | undefined;

function simplify(character: string): string {
  // The Taiwan tables would also turn 什么 into 什幺.
  convert ??= require("opencc-js/t2cn").Converter({ from: "t", to: "cn" }) as Convert;
  const result = convert(character);
  simplified.set(character, result);
  return result;
}

/**
 * Folds Chinese into Simplified characters, for comparison and never for display. It goes character by character, so a
 * word comes out the same in any context. The tables take 10 MB, so they load when the first Chinese text arrives.
 */
export function toSimplified(text: string): string {
  return text.replace(/\p{sc=Han}/gu, (character) => simplified.get(character) ?? simplify(character));
}

/** Many characters belong to both scripts, so the others decide. A few names in the other script are outweighed. */
export function isTraditional(text: string): boolean {
  simplifiedForms ??= new Set(String(require("opencc-js/t2cn").Locale.to.cn).match(/(?<= ).(?=\|)/gu));
  const characters = text.match(/\p{sc=Han}/gu) ?? [];
  const traditional = characters.filter((one) => toSimplified(one) !== one);
  return traditional.length >= characters.filter((one) => simplifiedForms?.has(one) && !SHARED.includes(one)).length;
}

/** Spells Chinese as it sounds, without tones or the sounds that many speakers merge. The tables load on first use. */
export function soundOf(text: string): string {
  const { pinyin } = require("pinyin-pro") as typeof import("pinyin-pro");
  return pinyin(text, { toneType: "none" }).replace(/(?<=[zcs])h|(?<=[ie]n)g/g, "");
}
