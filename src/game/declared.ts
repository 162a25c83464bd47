import { nameKey } from "../base/strings.js";
import { CHINESE_NUMBER, ENGLISH_NUMBER, parseNumber } from "../text/numbers.js";
import { amountOf } from "./apply-event.js";
import { firstSum, worth } from "./coins.js";
import type { Change } from "./event-schema.js";
import { findExact, sharesWords, stemsOf } from "./names.js";
import { sheetById } from "./state.js";
import type { ActionContext } from "./system.js";

const MAX_READ_LENGTH = 1000;
// These match words as `nameKey` leaves them, in lower case and in Simplified Chinese.
const PAYS = /\b(?:pay|buy|order|hire|tip|bribe)(?:s|ing)?\b|[付买雇]/;
const PARTS_WITH =
  /\b(?:spend|give|hand|pass|toss|throw|sell|lend|share|drop|leave|drink|quaff|eat|feed|use|light|tie|pour|read)(?:s|es|ing)?\b|[给交递丢扔卖借喝吃喂用点花]/;
const HOLDS_BACK =
  /\?|n['’]t\b|\b(?:no|not|never|nor|nobody|dont|wont|cant|refuses?|if|unless|maybe|might|would|pretends?)\b|[不没别勿吗]|拒绝|休想|如果|要是|除非|也许|假装/;
const SENTENCES = /(?<=[!?;。\n]|\.(?!\d))/;
const NUMBERS = new RegExp(`\\d[\\d,.]*|\\b(?:${ENGLISH_NUMBER})|${CHINESE_NUMBER}|\\ban?\\b`, "g");

/** Gives the most that a sentence lets go of, or nothing if it is not about this change. */
function allowedBy(sentence: string, spent: Change, { state, rules }: ActionContext): number {
  if (!("other" in spent) || ![PAYS, PARTS_WITH].some((verb) => verb.test(sentence)) || HOLDS_BACK.test(sentence))
    return 0;
  const stems = stemsOf(sentence.replace(PAYS, " "));
  const names = (name: string): boolean =>
    sharesWords(stemsOf(name), stems) ||
    (name !== "" && /^\p{sc=Han}+$/u.test(name) && sentence.includes(nameKey(name)));
  // What was meant for the world must not end up with another player.
  const partner = sheetById(state, spent.otherId);
  if (partner?.kind === "character" && !names(partner.name)) return 0;
  const numbers = [...sentence.matchAll(NUMBERS)];
  if (spent.type === "item")
    return names(spent.name) ? Math.max(1, ...numbers.map(([one]) => parseNumber(one) ?? 0)) : 0;
  const sums = numbers.flatMap(({ index }) => firstSum(sentence.slice(index), rules.currency) ?? []);
  if (sums.length) return sums.reduce((total, { count, coin }) => total + count * coin.value, 0);
  // With no sum named, they have agreed to one payment at the going price.
  const isThatPayment = PAYS.test(sentence) && (names(spent.other) || names(spent.reason));
  return isThatPayment && partner?.kind !== "character" ? Math.min(-amountOf(spent), rules.gainLimit) : 0;
}

/** Says whether a loss is one that its owner declared a turn ago, and has not been booked since. */
export function wasDeclared(context: ActionContext, spent: Change): boolean {
  const declared = context.declarationOf?.(spent.sheetId);
  if (!declared || !("other" in spent)) return false;
  const { sheet, words } = declared;
  const [had, has] =
    spent.type === "coins"
      ? [worth(sheet.purse), worth(spent.after)]
      : [findExact(sheet.items, spent.name)?.count ?? 0, spent.after];
  const lost = Math.max(had - has, -amountOf(spent));
  const sentences = words.slice(0, MAX_READ_LENGTH).split(SENTENCES).map(nameKey);
  return sentences.some((sentence) => lost <= allowedBy(sentence, spent, context));
}
