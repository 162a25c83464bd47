import type { z } from "zod";
import { LIST_GAP, plainKey, yesOrNo } from "../../base/strings.js";
import { type Currency, DEFAULT_CURRENCY, findCoin } from "../../game/coins.js";
import type { Action } from "../../game/system.js";
import { commandWord } from "../../text/command-names.js";
import { isOneOf } from "../../text/language.js";
import { translationsOf } from "../../text/terms.js";
import { knownKey } from "../header.js";
import { wholeWord } from "./arguments.js";
import type { ActionLine } from "./body.js";

const fieldsOf = (action: Action): Record<string, z.ZodType> => action.input.shape;

/** Lists an action's required inputs in order, except for the reason, which always has a default. */
export function requiredInputs(action: Action): string[] {
  if (action.ordered) return action.ordered;
  return Object.entries(fieldsOf(action))
    .filter(([key, field]) => key !== "reason" && !field.safeParse(undefined).success)
    .map(([key]) => key);
}

/** Returns true if a word continues the value before it, as in `1d20 + 5` and `1 sp 2 cp`. */
function continues(key: string, words: string[], index: number, currency: Currency): boolean {
  if (!/^(amount|dice|damage)$/.test(key)) return false;
  const [before = "", word = "", after = ""] = words.slice(index - 1, index + 2);
  const isMoney = (count: string, coin: string): boolean => /^[\d$]/.test(count) && !!findCoin(coin, currency);
  return /[-+*]$/.test(before) || /^[-+*]/.test(word) || isMoney(before, word) || isMoney(word, after);
}

/** Finds the input that a `key=value` names, in English or Chinese. */
export function inputNamed(action: Action, written: string): string | undefined {
  const keys = Object.keys(fieldsOf(action));
  return knownKey(written, keys) ?? keys.find((key) => isOneOf(commandWord(key, action.name), written));
}

/** Assigns each word of an action line to an input. Placeholders are not filled in yet. */
export function assignWords(
  { action, words }: Pick<ActionLine, "action" | "words">,
  currency: Currency,
): Record<string, string> {
  const keys = Object.keys(fieldsOf(action));
  const inputs: Record<string, string> = {};
  const positional: string[] = [];
  for (const word of words) {
    const key = word.key && inputNamed(action, word.key);
    if (key) inputs[key] = word.value;
    else positional.push(wholeWord(word));
  }
  const unfilled = [...requiredInputs(action), "reason"].filter((key) => keys.includes(key) && !(key in inputs));
  // Where there is no reason to give, a further word is the first optional input, as in `rest me short`.
  const spare = keys.includes("reason") ? undefined : keys.find((key) => !(key in inputs || unfilled.includes(key)));
  if (spare && fieldsOf(action)[spare]?.safeParse("word").success) unfilled.push(spare);
  let key = unfilled.shift();
  for (const [index, word] of positional.entries()) {
    if (key === undefined) break;
    if (key in inputs && !continues(key, positional, index, currency)) key = unfilled.shift() ?? key;
    inputs[key] = key in inputs ? `${inputs[key]} ${word}` : word;
  }
  return inputs;
}

export function missingInputs(line: ActionLine): string[] {
  const inputs = assignWords(line, DEFAULT_CURRENCY);
  return requiredInputs(line.action).filter((key) => !(key in inputs));
}

function interpretations(given: unknown): unknown[] {
  if (typeof given === "number") return [given, String(given)];
  if (typeof given !== "string") return [given];
  const word = plainKey(given);
  const truth = yesOrNo(word) ?? null;
  return [given, word, word ? Number(word) : null, truth, ...translationsOf(word), given.split(LIST_GAP)].filter(
    (one) => one !== null,
  );
}

/** Converts each input to the type that the action expects, and fills in the reason. Empty inputs are left out. */
export function typedInputs(action: Action, given: Record<string, unknown>, reason: string): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fieldsOf(action)).flatMap(([key, field]) => {
      const value = given[key] ?? "";
      if (value === "") return key === "reason" ? [[key, reason]] : [];
      return [[key, interpretations(value).find((reading) => field.safeParse(reading).success) ?? value]];
    }),
  );
}
