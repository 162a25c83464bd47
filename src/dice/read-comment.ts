import { diceText } from "../text/dice.js";
import { CHINESE_NUMBER, ENGLISH_NUMBER } from "../text/numbers.js";
import { EDGE, EDGE_IN_COMMENT } from "./advantage.js";
import { type Cursor, isLatin } from "./cursor.js";
import { SPACED_MODIFIER } from "./read-modifiers.js";

const NUMBER = String.raw`(?:\d+|${ENGLISH_NUMBER}|${CHINESE_NUMBER})`;
const COMMENT_MARK = / *#| *!(?= +[^ <>=]|[^ \d<>=!]{2}|[^ -~])/y;
const TIMES = / *x *(?=[\d(])/y;
const GLUED_WORD = /[a-z]{3,}(?![a-z\d])/y;
/** Matches notation that is unsupported or spelt out. Read as a comment, it would seem to apply and do nothing. */
const SPELT_OUT = new RegExp(
  ` *(?:${[
    String.raw`(?:plus|minus|times|divided by|加上?|[減减]去?|乘以?|除以?) *(?:\d|d\d|${NUMBER}(?:[ ,點点]|$))`,
    String.raw`(?:keep|drop|reroll) *(?:the )?(?:\d|high|low|best|worst)`,
    String.raw`(?:[kd][hl]|k|r[or]?|min|max) +\d`,
    String.raw`(?:b|km|ms|sf|mt?|ds|gb)[<>=]*\d+(?![a-z\d])`,
    // A chain such as t7ds10 is some roller's modifiers.
    String.raw`(?!d\d)[a-z]{1,2}[<>=]*\d+(?:[a-z]{1,2}\d|ds\b)`,
    "explod(?:e|ing)$",
    String.raw`(?:取|去掉?|保留)(?:[最較较]?[高低大小]|\d)`,
    // The rest also count after other words, as in "1d100 spot hidden under 65".
    String.raw`.*(?:\b(?:under|over|below|above|(?:less|more|lower|higher|greater) than|at (?:most|least))|[小大低高][於于過过]|等[於于]|超[過过]) *${NUMBER}[ .%]*$`,
    String.raw`.*(?:\d|${CHINESE_NUMBER}) *(?:以[上下內内]|or (?:less|more|lower|higher|under|over))[ .]*$`,
    String.raw`.*(?:(?:[兩两二2]次|[兩两][顆颗個个])[ ,]*取|\btwice\b.*\b(?:high|low|best|better|wors))`,
  ].join("|")})`,
  "y",
);
const STRAY_NUMBER = /[ ,.:;([{+-]*(?!\d+(?:st|nd|rd|th)\b)(?:\p{N}|d[\d%]+(?![a-z]))/uy;
const STRAY_SIGN = / *(?:[)\]}>=≥≤≠|&\\~!]|<(?![^<>]*>)|(?![\p{Extended_Pictographic}<])[\p{Sm}\p{Sk}\p{Lm}])/uy;
const MORE_DICE = /[-+*/] *\d*d[\d%]/;
/** "longsword +1" is a fair comment, but "stealth +5" may have been meant as a bonus. */
const LOOKS_ADDED = /[-+*] *\d|(?<![a-z])d\d/;

export interface Ending {
  comment?: string;
  /** These edges stood straight after the sum, whereas `mentioned` ones were among the comment's words. */
  edges: string[];
  mentioned: string[];
}

/** Reads what follows the sum. After "#" anything goes; without it, what looks like notation is refused. */
export function readComment(cursor: Cursor, hasDice: boolean): Ending {
  const edges: string[] = [];
  for (let end = cursor.at; ; end = cursor.at) {
    cursor.skipSpaces();
    const edge = cursor.take(EDGE)?.[0];
    if (!edge) {
      cursor.at = end;
      break;
    }
    edges.push(edge);
  }
  const marked = cursor.take(COMMENT_MARK) !== null;
  if (!marked && cursor.next()) assertNoNotation(cursor, hasDice);
  const mentioned = marked ? [] : (cursor.text.slice(cursor.at).match(EDGE_IN_COMMENT) ?? []);
  const comment = cursor.typed.slice(cursor.at).replace(/^[ ,，、:：]+|[ 。]+$/g, "") || undefined;
  return { comment, edges, mentioned };
}

function assertNoNotation(cursor: Cursor, hasDice: boolean): void {
  const { at } = cursor;
  const rest = cursor.typed.slice(at).trim();
  const asComment = `${cursor.typed.slice(0, at).trim()} # ${rest}`;
  const words = cursor.text.slice(at);
  if (cursor.next() === "^") cursor.fail(diceText.noPowers);
  if (cursor.take(TIMES)) cursor.fail(diceText.useStar(cursor.mended(at, cursor.at, "*")));
  if (cursor.sees(SPACED_MODIFIER) || cursor.sees(SPELT_OUT)) cursor.fail(diceText.misplaced(rest, asComment));
  if (cursor.sees(STRAY_NUMBER) || (!hasDice && /^[^ ].*\d|d\d/.test(words)))
    cursor.fail(diceText.strayNumber(rest, asComment));
  if (cursor.sees(STRAY_SIGN) || cursor.next() === "-" || cursor.next() === "+")
    cursor.fail(diceText.stray(rest, asComment));
  if (isLatin(cursor.peek()) && !(hasDice && cursor.sees(GLUED_WORD))) cursor.fail(diceText.misplaced(rest, asComment));
  if (MORE_DICE.test(words)) cursor.fail(diceText.diceInComment(asComment));
  if (LOOKS_ADDED.test(words)) cursor.hint = "comment";
}
