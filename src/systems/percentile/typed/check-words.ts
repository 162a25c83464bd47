import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import { typedText } from "../../../text/typed.js";
import { type Difficulty, MAX_EXTRA_DICE } from "../d100.js";
import { takeDifficulty } from "../words.js";

/** This is what the words after `.ra` say. */
export interface CheckWords {
  what: string;
  value?: number;
  /** It is arithmetic to do on the value, such as "+10". */
  adjustment: string;
  difficulty?: Difficulty;
  bonus?: number;
  times?: number;
  rest: string;
}

const WORD = String.raw`[\p{L}(](?:[\p{L}()·]|[-/:.](?=\p{L}))*`;
const NAME = new RegExp(`^${WORD}(?: ${WORD}){0,3}`, "u");
const EXTRA_DICE =
  /^(?:(b|bonus(?: dic?e)?|[奖獎][励勵]骰?)|p|penalty(?: dic?e)?|[惩懲][罚罰]骰?)(\d*)(?![a-z\d])[ ,]*/i;

/** Takes "b", "p2" or "獎勵骰" from the start of some words. Penalty dice count below zero. */
export function takeExtraDice(words: string): { bonus?: number; rest: string } {
  const [taken, isBonus, digits] = EXTRA_DICE.exec(words) ?? [];
  if (!taken) return { rest: words };
  const count = Number(digits || 1);
  if (count > MAX_EXTRA_DICE) refuse(percentileText.tooManyDice(MAX_EXTRA_DICE));
  return { bonus: isBonus ? count : 0 - count, rest: words.slice(taken.length) };
}

/** Takes the longest run of words that is a known name, or else the first word. */
export function takeName(words: string, isKnown: (name: string) => boolean): { name: string; rest: string } {
  const run = NAME.exec(words)?.[0].split(" ") ?? [];
  while (run.length > 1 && !isKnown(run.join(" "))) run.pop();
  const name = run.join(" ");
  return { name, rest: words.slice(name.length) };
}

/** Reads "3#p 困難偵查+10 the desk". Each part but the name or the value may be left out. */
export function readCheck(words: string, isKnown: (name: string) => boolean): CheckWords {
  const read: CheckWords = { what: "", adjustment: "", rest: words };
  const take = (pattern: RegExp): string | undefined => {
    const found = pattern.exec(read.rest);
    if (found) read.rest = read.rest.slice(found[0].length);
    return found?.[1];
  };
  const takeDice = (): void => {
    const { bonus, rest } = takeExtraDice(read.rest);
    Object.assign(read, { rest }, bonus !== undefined && { bonus: (read.bonus ?? 0) + bonus });
  };
  // In ".rabstr" the "b" is a die, and in ".rabrawl" it is not.
  const { name: first } = takeName(words, isKnown);
  if (/^[bp][a-z]/i.test(first) && !isKnown(first) && isKnown(takeName(words.slice(1), isKnown).name))
    read.rest = `${words[0]} ${words.slice(1)}`;
  takeDice();
  const times = take(/^(\d+) ?# ?/);
  takeDice();
  takeDice();
  Object.assign(read, takeDifficulty(read.rest), times && { times: Number(times) });

  // One bot takes a number or dice before the name for what was rolled.
  const [, fixed, after] = /^(\([\dd+ -]+\)|\d*d\d+|\d+(?![\d*/+-]))(?!$) ?(.+)/i.exec(read.rest) ?? [];
  if (fixed && after) {
    const form = `.ra ${takeName(after, isKnown).name || after}${/^\d+$/.test(fixed) && /^\D/.test(after) ? fixed : ""}`;
    refuse(/^\d+$/.test(fixed) ? percentileText.readTwoWays(form) : percentileText.fixesTheDie(form));
  }
  const { name, rest } = takeName(read.rest, isKnown);
  Object.assign(read, { what: name, rest });
  const value = take(/^[:=]?(\d+)%?/) ?? take(/^ ?[:=]? ?(\d+)%?(?=$|[ ,*/+-])/);
  read.adjustment = take(/^((?: ?[-+*/] ?\d+)+)/) ?? "";
  if ((!name && !value) || /^ ?[-+*/]? ?d\d/i.test(read.rest)) refuse(typedText.usage(percentileText.forms.check));
  take(/^[ ,]+/);
  if (/^\S+$/.test(read.rest) && !takeDifficulty(read.rest).rest) Object.assign(read, takeDifficulty(read.rest));
  takeDice();
  if (Math.abs(read.bonus ?? 0) > MAX_EXTRA_DICE) refuse(percentileText.tooManyDice(MAX_EXTRA_DICE));
  return { ...read, value: value === undefined ? undefined : Number(value) };
}
