import { LRUCache } from "lru-cache";
import { rollDice } from "../../dice/index.js";
import { signed } from "../../game/notation.js";

export type Values = Record<string, number | undefined>;

const NAME = /\b(?:mod|slot|level|prof|amount|ability|str|dex|con|int|wis|cha)\b/g;

const lowestFace = (): number => 1;

/** Turns a row's formula, such as "{slot+1}d8+mod", into plain dice. */
export function fill(formula: string, values: Values): string {
  return formula
    .replace(/\{([^{}]*)\}/g, (_, sum: string) => String(numberFrom(sum, values)))
    .replace(NAME, (name) => String(values[name] ?? 0))
    .replace(/\+-|-\+/g, "-")
    .replace(/--/g, "+");
}

/** Works out a formula that has no dice. */
export function numberFrom(formula: string, values: Values): number {
  const sum = formula.includes("{") ? fill(formula, values) : formula.replace(NAME, (name) => `(${values[name] ?? 0})`);
  return /^[+-]?\d+$/.test(sum) ? Number(sum) : rollDice(`0+(${sum.replace(/^\+/, "")})`, lowestFace).total;
}

/** Joins parts into one sum. Each part may have a sign of its own. */
export function sumOf(parts: string[]): string {
  const terms = parts.filter((part) => !/^[+-]?0$/.test(part)).map(signed);
  return terms.join("").replace(/^\+/, "") || "0";
}

export const highestOf = (dice: string): number => rollDice(dice.replace(/^\+/, ""), (sides) => sides).total;

const means = new LRUCache<string, number>({
  max: 2000,
  memoMethod: (dice) => (highestOf(dice) + rollDice(dice.replace(/^\+/, ""), lowestFace).total) / 2,
});
export const meanOf = (dice: string): number => means.memo(dice);

export const proficiencyAt = (level: number): number => Math.ceil(level / 4) + 1;
