import { fieldKey } from "./sheet.js";

/** These are the six abilities of d20 games, spelt as keys are. */
export const ABILITY_NAMES =
  "str dex con int wis cha strength dexterity constitution intelligence wisdom charisma 力量 敏捷 体质 智力 感知 魅力".split(
    " ",
  );
export const MAX_SCORE = 30;
/** No character has a modifier this high, and every character has a score that is. */
const LEAST_BEST_SCORE = 8;

export const isAbility = (name: string): boolean => ABILITY_NAMES.includes(fieldKey(name));

export function abilitiesIn(stats: Record<string, number | null> = {}): [name: string, value: number][] {
  return Object.entries(stats).flatMap(([name, value]) => (isAbility(name) && value !== null ? [[name, value]] : []));
}

export const looksLikeScore = (value: number): boolean => value >= LEAST_BEST_SCORE && value <= MAX_SCORE;

/** Says whether abilities are a d20 game's scores, and neither modifiers nor percentages. */
export function areScores(abilities: [string, number][]): boolean {
  return looksLikeScore(Math.max(...abilities.map(([, value]) => value)));
}

export const modifierOf = (score: number): number => Math.floor((score - 10) / 2);
