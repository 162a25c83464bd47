import type { Chance } from "./chance.js";
import { parseAll, parseOne } from "./parse.js";
import type { RollOptions } from "./read-expression.js";
import type { Roll } from "./record.js";
import { diceTermsIn, Roller, rollRequests } from "./roll.js";

export { type Chance, cryptoChance } from "./chance.js";
export type { RollOptions } from "./read-expression.js";
export { type Roll, rollSchema } from "./record.js";
export { showRoll } from "./show.js";

/** Rolls a single total, or throws a Refusal that quotes the input. */
export function rollDice(input: string, chance: Chance, options?: RollOptions): Roll {
  return new Roller(input, chance).roll(parseOne(input, options));
}

/** Returns a roll for each repeat of "6x 4d6kh3" and each part of "1d20; 2d6", both of which `rollDice` refuses. */
export function rollAll(input: string, chance: Chance, options?: RollOptions): Roll[] {
  return rollRequests(parseAll(input, options), new Roller(input, chance));
}

/** Lists the dice that an input would roll, in canonical notation and without its plain numbers. */
export function diceTermsOf(input: string, options?: RollOptions): string[] {
  return diceTermsIn(parseOne(input, options).expression);
}
