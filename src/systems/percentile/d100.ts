import type { Chance, Roll } from "../../dice/index.js";

export const DIFFICULTIES = ["regular", "hard", "extreme", "critical"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

const LEVELS = ["fumble", "failure", ...DIFFICULTIES] as const;
export type Level = (typeof LEVELS)[number];

export const MAX_EXTRA_DICE = 2;
const HOUSE_CRITICAL = 5;
const FUMBLE = 96;

export const rankOf = (level: Level): number => LEVELS.indexOf(level);
export const isSuccess = (level: Level): boolean => rankOf(level) > rankOf("failure");

/** Adds a bonus die, or with -1 a penalty die. One of each cancels out. */
export const withDie = (dice: number, die: number): { dice: number; cancels: boolean } => ({
  dice: Math.max(-MAX_EXTRA_DICE, Math.min(MAX_EXTRA_DICE, dice + die)),
  cancels: dice * die < 0,
});

/** Gives the highest result that meets a difficulty. */
export function targetOf(value: number, difficulty: Difficulty, byHouseRule = false): number {
  if (difficulty === "critical") return byHouseRule ? Math.min(value, HOUSE_CRITICAL) : 1;
  return Math.floor(value / { regular: 1, hard: 2, extreme: 5 }[difficulty]);
}

/** A result that does not meet the difficulty is a failure, whatever level it would otherwise have had. */
export function levelOf(result: number, value: number, difficulty: Difficulty, byHouseRule = false): Level {
  const target = targetOf(value, difficulty, byHouseRule);
  if (result === 1) return "critical";
  if (result === 100) return "fumble";
  if (result > target) return result >= FUMBLE && (byHouseRule || target < 50) ? "fumble" : "failure";
  return DIFFICULTIES.findLast((level) => result <= targetOf(value, level, byHouseRule)) ?? "regular";
}

/** `dice` counts bonus dice, or penalty dice if it is negative. Each is another tens die for the same units die. */
export function rollD100(chance: Chance, dice = 0): Roll {
  const first = chance(100);
  const others = Array.from({ length: Math.abs(dice) }, () => (chance(10) % 10) * 10 + (first % 10) || 100);
  const faces = [first, ...others];
  const total = dice > 0 ? Math.min(...faces) : Math.max(...faces);
  const dropped = [...faces.keys()].filter((place) => place !== faces.indexOf(total));
  return { notation: "1d100", total, dice: [{ sides: 100, faces, ...(dice && { dropped }) }] };
}
