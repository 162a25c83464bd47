import { nameKey } from "../../base/strings.js";
import type { Question } from "./schema.js";

// A few plain words mean just what a button of the fight does, and need no model. Any doubt leaves them to the DM.
// The patterns are in Simplified Chinese, as keys are.

const MAX_LENGTH = 60;
const YES = /^(?:(?:yes|yeah|yep|yup|sure|ok|okay|do it)\b|(?:好|要|是|可以|当然)[的啊呀]?(?: |$))/;
const NO =
  /^(?:no|nope|nah|no thanks|pass|(?:(?:no|nah) )?let (?:it|him|her|them) go|(?:我?不|不要|不用|不抵抗|算)了?)$/;
const HEDGE = /\b(?:no|not|nope|nah|never|don ?t|won ?t|but|if|or|instead|wait|with|save)\b|[不别没但改等或吗用]|如果/;
const DONE =
  /^(?:ok )?(?:(?:i ?m )?done|that ?s (?:it|all|my turn)|(?:i )?end (?:my |of )?turn|(?:i )?pass|我?(?:结束回合|回合结束)了?)$/;

function plainWords(text: string): string {
  return text.length > MAX_LENGTH || /[?？]/.test(text)
    ? ""
    : nameKey(text)
        .replace(/[^\p{L}\p{N}]+/gu, " ")
        .trim();
}

/** Gives the place of the option that a line takes, or -1 if it takes none. It gives nothing if the line is no clear answer. */
export function reactionIn(text: string, { options }: Pick<Question, "options">): number | undefined {
  const words = plainWords(text);
  if (NO.test(words)) return -1;
  if (!words || HEDGE.test(words)) return undefined;
  const locale = /\p{sc=Han}/u.test(words) ? "zh-CN" : "en";
  const named = options.filter(({ label }) => words.includes(plainWords(label[locale])));
  const [meant, another] = named.length || !YES.test(words) ? named : options;
  return meant && !another ? options.indexOf(meant) : undefined;
}

export const endsTurn = (text: string): boolean => DONE.test(plainWords(text));
