import { diceText } from "../text/dice.js";
import type { Text } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { FUNCTIONS, inRange, operate } from "./arithmetic.js";
import type { Chance } from "./chance.js";
import { MAX_DICE, MAX_THROWS } from "./limits.js";
import { notationOf } from "./notation.js";
import { applyKeepOrDrop, DicePool, scoreMark, totalOf } from "./pool.js";
import type { Roll, RolledDice } from "./record.js";
import type { Dice, Expression, Group, Operator, RollRequest } from "./tree.js";
import { keptCount } from "./validate-pool.js";

const SIGNS: Partial<Record<Operator, string>> = { "*": "×", "/": "÷", "//": "÷", ">=": "≥", "<=": "≤", "!=": "≠" };

/** A roller serves one input, so that all of its rolls share one limit on throws. */
export class Roller {
  /** Estimates the time spent by counting each throw, and each modifier's pass over each die. */
  effort = 0;
  #throws = 0;
  #dice: RolledDice[] = [];
  #working = "";

  constructor(
    readonly input: string,
    readonly chance: Chance,
  ) {}

  roll({ expression, comment, hint }: RollRequest): Roll {
    this.#dice = [];
    this.#working = "";
    const total = this.value(expression);
    const roll: Roll = { notation: notationOf(expression), total, dice: this.#dice, working: this.#working };
    const natural = naturalOf(this.#dice);
    if (isComparison(expression)) roll.passed = total > 0;
    if (natural) roll.natural = natural;
    if (comment) roll.comment = comment;
    if (hint) roll.hint = hint;
    return roll;
  }

  face(sides: number): number {
    if (++this.#throws > MAX_THROWS) this.#fail(diceText.tooManyThrows(MAX_THROWS));
    return this.chance(sides);
  }

  value(node: Expression): number {
    switch (node.type) {
      case "number":
        this.#working += node.value;
        return node.value;
      case "dice":
        return this.#throw(node);
      case "group":
        return this.#group(node);
      case "operation": {
        const left = this.value(node.left);
        this.#working += ` ${SIGNS[node.operator] ?? node.operator} `;
        return operate(node, left, this.value(node.right), this.input);
      }
      case "negative":
        this.#working += "-";
        return 0 - this.value(node.inner);
      case "brackets": {
        this.#working += `${node.apply ?? ""}(`;
        const value = this.value(node.inner);
        this.#working += ")";
        return node.apply ? FUNCTIONS[node.apply](value) + 0 : value;
      }
      case "labelled":
        return this.value(node.inner);
    }
  }

  #throw(term: Dice): number {
    const count = term.times ? term.count * this.value(term.times) : term.count;
    if (count < 0 || !Number.isInteger(count)) this.#fail(diceText.badCount);
    if (count > MAX_DICE) this.#fail(diceText.tooManyDice(MAX_DICE));
    const pool = new DicePool(term, count, this);
    const thrown = pool.record();
    this.#dice.push(thrown);
    this.effort += thrown.faces.length * (1 + term.modifiers.length);
    this.#working += term.times ? " ⇒ #" : "#";
    return inRange(pool.total, this.input);
  }

  #group(group: Group): number {
    const before = this.#working;
    const members = group.members.map((member) => {
      const from = this.#dice.length;
      this.#working = "";
      const value = this.value(member);
      return { value, dropped: false, working: this.#working, dice: this.#dice.slice(from) };
    });
    for (const modifier of group.modifiers) applyKeepOrDrop(members, modifier);
    for (const { dropped, dice } of members)
      if (dropped) for (const thrown of dice) thrown.dropped = [...thrown.faces.keys()];
    const shown = members.map((member) =>
      member.dropped ? `~${member.working.replaceAll("~", "")}~` : member.working + scoreMark(member, group),
    );
    this.#working = `${before}{${shown.join(", ")}}`;
    return inRange(totalOf(members, group), this.input);
  }

  #fail(problem: Text): never {
    refuse(diceText.cannotRoll(this.input, problem));
  }
}

function naturalOf(dice: RolledDice[]): number | undefined {
  let natural: number | undefined;
  for (const { sides, faces, dropped } of dice) {
    const kept = sides === 20 ? faces.length - (dropped?.length ?? 0) : 0;
    if (kept > (natural ? 0 : 1)) return undefined;
    if (kept) natural = faces.find((_, place) => !dropped?.includes(place));
  }
  return natural;
}

/** Counting the successes of a single die, as in 1d100cs<=65, is comparing it. */
function isComparison(node: Expression): boolean {
  if (node.type === "operation") return /[<=>]/.test(node.operator);
  if (node.type === "dice") return node.score?.failures.length === 0 && keptCount(node) === 1;
  return (node.type === "labelled" || node.type === "brackets") && isComparison(node.inner);
}

/** Spells each term of a sum that has dice, without its label, so that 1d6[cold]+3-1d4 gives 1d6 and -1d4. */
export function diceTermsIn(node: Expression, sign = ""): string[] {
  if (node.type === "labelled" || (node.type === "brackets" && !node.apply)) return diceTermsIn(node.inner, sign);
  if (node.type !== "operation" || (node.operator !== "+" && node.operator !== "-"))
    return hasDice(node) ? [sign + notationOf(node)] : [];
  const opposite = sign ? "" : "-";
  return [...diceTermsIn(node.left, sign), ...diceTermsIn(node.right, node.operator === "-" ? opposite : sign)];
}

function hasDice(node: Expression): boolean {
  if (node.type === "group") return node.members.some(hasDice);
  if (node.type === "operation") return hasDice(node.left) || hasDice(node.right);
  return "inner" in node ? hasDice(node.inner) : node.type === "dice";
}

/** Returns an expression's value, or undefined if it has dice. */
export function constantOf(node: Expression, input: string): number | undefined {
  return hasDice(node) ? undefined : new Roller(input, () => 1).value(node);
}

export function rollRequests(requests: RollRequest[], roller: Roller): Roll[] {
  const rolls: Roll[] = [];
  for (const request of requests) for (let i = 0; i < request.repeats; i++) rolls.push(roller.roll(request));
  return rolls;
}
