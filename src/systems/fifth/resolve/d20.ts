import { type Roll, rollDice } from "../../../dice/index.js";
import { rollValues } from "../../../game/action.js";
import { NEVER } from "../../../game/combat/waiting.js";
import { signed } from "../../../game/notation.js";
import { subjectOf } from "../../../game/sheet.js";
import { fifthText } from "../../../text/fifth.js";
import { inEach, joinTexts, type Text } from "../../../text/language.js";
import { type Active, type Creature, type Source, tagOf } from "../creature.js";
import { highestOf, sumOf } from "../formula.js";
import type { Test } from "../test-names.js";
import type { Part } from "../weapons.js";
import { listed, shown } from "../words.js";
import type { Resolution } from "./resolution.js";

export type Edge = "adv" | "dis";

/** The DM or a player adds these for the situation. */
export interface Situation {
  edge?: Edge;
  bonus?: string;
}

export interface D20 {
  roll: Roll;
  sources: Text;
  /** This is the edge that was left when they had cancelled. */
  edge?: Edge;
}

export const LEGENDARY_RESISTANCE = "Legendary Resistance";
const PASSIVE = { base: 10, edge: 5 };

/** A card must not name what a whisper brought. */
export const nameOf = ({ name, condition }: Source): string => (condition?.whispered ? "secret" : name);
export const isAmount = ({ value }: Active): boolean => /^[+-]/.test(value);
export const partOf = ({ value, type, source }: Active): Part => ({ name: nameOf(source), dice: value, type });

/** Makes a disadvantage that comes from no row, such as long range. */
export function hindrance(name: string): Active {
  return { subject: "d20", value: "dis", flags: [], when: [], source: { name, modifiers: [], values: {} } };
}

/** Names each part of a sum, as in "+3 DEX, +1d4 Bless". */
export function sourcesOf(parts: Part[], others: Text[] = []): Text {
  const named = parts.filter(({ name, dice }) => name && sumOf([dice]) !== "0");
  const terms = named.map(({ name, dice }) => joinTexts([signed(dice), shown(name)], " "));
  return joinTexts([...terms, ...others], ", ");
}

/** Any advantage and any disadvantage cancel, however many sources each has. */
function edgeOf(modifiers: Active[], given?: Edge): { edge?: Edge; reasons: Text[] } {
  const [adv = [], dis = []] = ["adv", "dis"].map((edge) => [
    ...new Set(modifiers.filter(({ value }) => value === edge).map(({ source }) => nameOf(source))),
    ...(given === edge ? ["situation"] : []),
  ]);
  const reasons = Object.entries({ advantage: adv, disadvantage: dis })
    .filter(([, names]) => names.length)
    .map(([kind, names]) => inEach((locale) => `${shown(kind)[locale]} (${listed(names)[locale]})`));
  return { edge: reasons.length === 1 ? (adv.length ? "adv" : "dis") : undefined, reasons };
}

/** Rolls a d20 with its parts and modifiers. The roller's modifiers that work once are used up. */
export function rollD20(
  resolution: Resolution,
  roller: Creature,
  { parts, modifiers, target, ...situation }: Situation & { parts: Part[]; modifiers: Active[]; target?: number },
): D20 & { used: Active[] } {
  const { edge, reasons } = edgeOf(modifiers, situation.edge);
  const isRescue = ({ flags }: Active): boolean => flags.includes("rescue");
  const lucky = roller.modifiers("d20").map(({ source }) => shown(source.name));
  const floor = modifiers.some(({ value }) => value === "at-least-10") ? "min10" : "";
  const die = `${edge ? 2 : 1}d20${lucky.length ? "ro1" : ""}${floor}${edge ? `k${edge === "adv" ? "h" : "l"}1` : ""}`;
  const faces: number[] = [];
  const attempt = (used: Active[]): D20 & { used: Active[] } => {
    const all = [
      ...parts,
      ...used.filter(isAmount).map(partOf),
      { name: "situation", dice: situation.bonus?.trim() || "0" },
    ];
    // A second attempt only adds a die, so it throws the same faces first.
    let thrown = 0;
    const chance = (sides: number): number => (faces[thrown++] ??= resolution.chance(sides));
    const ordered = all.toSorted(
      (a, b) => Number(a.name === rescue?.source.name) - Number(b.name === rescue?.source.name),
    );
    const roll = rollDice(
      sumOf([die, ...ordered.map(({ dice }) => dice)]),
      chance,
      rollValues(resolution.context, roller.sheet),
    );
    const rerolled = (roll.dice[0]?.faces.length ?? 0) > (edge ? 2 : 1) ? lucky : [];
    return { roll, edge, used, sources: sourcesOf(ordered, [...reasons, ...rerolled]) };
  };
  const rescue = modifiers.find(isRescue);
  const first = attempt(modifiers.filter((one) => !isRescue(one)));
  const shortBy = (target ?? 0) - first.roll.total;
  const mayTurn = rescue && target !== undefined && shortBy > 0 && shortBy <= highestOf(rescue.value);
  return mayTurn ? attempt([...first.used, rescue]) : first;
}

type Surroundings = Pick<Resolution, "modifiers">;

/** A sheet shows a creature's numbers as they are with nobody beside it. */
export const ALONE: Surroundings = { modifiers: (creature, ...rest) => creature.modifiers(...rest) };

function partsAndModifiers(
  around: Surroundings,
  creature: Creature,
  test: Test,
  tags: string[] = [],
  other?: Creature,
): { parts: Part[]; modifiers: Active[] } {
  const { name, kind, ability } = test;
  const training = creature.training(name);
  const all = [...tags, ability ?? "death", tagOf(name), ...(training.bonus ? ["proficient"] : [])];
  const modifiers = around.modifiers(creature, kind, all, other);
  const { armor } = creature;
  if (name === "stealth" && armor?.armor?.noisy) modifiers.push(hindrance(armor.name));
  const half = modifiers.find(({ value }) => value === "half-proficiency");
  const parts = [
    ...(ability ? [{ name: ability, dice: signed(creature.mod(ability)) }] : []),
    { name: training.kind, dice: signed(training.bonus) },
    ...(half ? [{ name: half.source.name, dice: signed(creature.prof >> 1) }] : []),
  ];
  return { parts, modifiers };
}

/** Gives a test's fixed bonus, without any dice. */
export function bonusFor(around: Surroundings, creature: Creature, test: Test): number {
  const { parts, modifiers } = partsAndModifiers(around, creature, test);
  return [...parts, ...modifiers.filter(isAmount).map(partOf)].reduce((sum, { dice }) => sum + (Number(dice) || 0), 0);
}

export function passiveScore(around: Surroundings, creature: Creature, test: Test, given?: Edge): number {
  const { edge } = edgeOf(partsAndModifiers(around, creature, test, ["passive"]).modifiers, given);
  return PASSIVE.base + bonusFor(around, creature, test) + (edge ? (edge === "adv" ? 1 : -1) * PASSIVE.edge : 0);
}

export interface TestOptions extends Situation {
  dc?: number;
  /** These say what a save is against. */
  tags?: string[];
  other?: Creature;
  reason?: string;
  secret?: boolean;
  /** A person called for it, and no rule forced it. */
  isCalledFor?: boolean;
}

export interface TestResult {
  total: number;
  natural?: number;
  success: boolean;
  /** A success takes no damage, and a failure half. */
  evades: boolean;
}

function rollOnce(resolution: Resolution, given: Creature, test: Test, options: TestOptions): TestResult {
  const creature = resolution.now(given);
  const { dc, reason = "", secret } = options;
  const { parts, modifiers } = partsAndModifiers(resolution, creature, test, options.tags, options.other);
  const doom = modifiers.find(({ value }) => value === "fail");
  if (doom) {
    resolution.note(fifthText.failsOutright(creature.name, shown(test.name), shown(nameOf(doom.source))));
    return { total: 0, success: false, evades: false };
  }
  const { roll, sources, used } = rollD20(resolution, creature, { ...options, parts, modifiers, target: dc });
  const success = dc !== undefined && roll.total >= dc;
  resolution.emit({
    type: "rolled",
    ...subjectOf(creature.sheet),
    roll,
    dc,
    verdict: dc === undefined ? undefined : { success },
    secret,
    test: options.isCalledFor ? test.name : undefined,
    sources: joinTexts([shown(test.name), sources], ": "),
    reason,
  });
  resolution.useUp(creature, used);
  return {
    total: roll.total,
    natural: roll.natural,
    success,
    evades: modifiers.some(({ value }) => value === "evasion"),
  };
}

/** Rolls a check or a save. A failed save is tried again, or overruled, by a creature that can. */
export function rollTest(
  resolution: Resolution,
  creature: Creature,
  test: Test,
  options: TestOptions = {},
): TestResult {
  const result = rollOnce(resolution, creature, test, options);
  if (result.success || test.kind !== "save" || options.dc === undefined || options.secret) return result;
  // A legendary creature keeps its resistance for something worse than a cantrip.
  const names = [
    ...(options.tags?.includes("cantrip") ? [] : [LEGENDARY_RESISTANCE]),
    ...creature.modifiers("retry-save").map(({ source }) => source.name),
  ];
  const name = names.find((one) => resolution.left(creature, one) && creature.sheet.orders?.reactions?.[one] !== NEVER);
  if (!name) return result;
  resolution.note(fifthText.uses(creature.name, shown(name)));
  resolution.adjust(creature, name, -1);
  return name === LEGENDARY_RESISTANCE ? { ...result, success: true } : rollOnce(resolution, creature, test, options);
}
