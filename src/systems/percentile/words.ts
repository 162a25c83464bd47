import { nameKey } from "../../base/strings.js";
import { inEach, type Text, verbatim } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { DIFFICULTIES, type Difficulty } from "./d100.js";
import { TRAITS } from "./traits.js";

const DIFFICULTY_WORDS: Record<Difficulty, RegExp> = {
  regular: /^(?:regular\b|常[规規]|普通|一般) ?/i,
  hard: /^(?:hard\b|困[难難]) ?/i,
  extreme: /^(?:extreme\b|[极極][难難限]) ?/i,
  critical: /^(?:critical\b|大成功) ?/i,
};

/** Splits "hard Listen" or "困難聆聽" into its difficulty and the rest. */
export function takeDifficulty(words: string): { difficulty?: Difficulty; rest: string } {
  const difficulty = DIFFICULTIES.find((one) => DIFFICULTY_WORDS[one].test(words));
  return { difficulty, rest: difficulty ? words.replace(DIFFICULTY_WORDS[difficulty], "") : words };
}

const NAMES = new Map<string, Text>([
  ...TRAITS.map(({ name, shown }) => [name, shown] as const),
  ...Object.entries({ ...percentileText.conditions, ...percentileText.difficulties, ...percentileText.weapons }),
]);

export const testName = (name: string, difficulty: Difficulty): string =>
  difficulty === "regular" ? name : `${difficulty} ${name}`;

/** Translates a name that the rules use, such as "Listen" or "hard Listen". Any other stays as it is. */
export function shown(name: string): Text {
  const [, difficulty = "", rest] = /^(hard|extreme|critical) (.+)/.exec(name) ?? [];
  if (!rest) return NAMES.get(name) ?? verbatim(name);
  return inEach((locale) => (locale === "en" ? name : shown(difficulty)[locale] + shown(rest)[locale]));
}

/** Gives the stored name of one of the rules' conditions, from its name in any language. */
export function conditionNamed(wanted: string): string {
  const isIt = (one: Text): boolean => [one.en, one["zh-CN"]].includes(nameKey(wanted));
  return Object.values(percentileText.conditions).find(isIt)?.en ?? wanted;
}
