import { z } from "zod";
import { findNamed } from "../../game/names.js";
import { signed } from "../../game/notation.js";
import type { OpenSheet } from "../../game/system.js";
import { DIFFICULTIES } from "./d100.js";
import { storedName, traitNamed } from "./traits.js";

// A sheet holds what was chosen or rolled. Everything else is derived here.

/** A monster has this in any characteristic that it was not given, and so has anyone when a rule must have one. */
const AVERAGE = 50;
export const MAX_POOL = 99;

/** Each row is the most STR + SIZ that has a damage bonus and a build. */
const PHYSIQUES: [number, string, number][] = [
  [64, "-2", -2],
  [84, "-1", -1],
  [124, "0", 0],
  [164, "1d4", 1],
  [204, "1d6", 2],
];

export type Numbers = Pick<OpenSheet, "kind" | "stats" | "resources" | "hp" | "maxHp">;

const written = ({ stats }: Numbers, name: string): number | undefined => findNamed(stats, name)?.value;

export const characteristic = (sheet: Numbers, name: string): number => written(sheet, name) ?? AVERAGE;

export function physiqueOf(sheet: Numbers): { damageBonus: string; build: number } {
  const sum = characteristic(sheet, "STR") + characteristic(sheet, "SIZ");
  const dice = Math.floor((sum - 205) / 80) + 2;
  const [, damageBonus = `${dice}d6`, build = dice + 1] = PHYSIQUES.find(([most]) => sum <= most) ?? [];
  return { damageBonus, build };
}

/** Gives what to write after a weapon's dice. */
export const addedDamage = (sheet: Numbers): string => signed(physiqueOf(sheet).damageBonus).replace(/^\+0$/, "");

const DAMAGE_BONUS = /(?:^| ?([-+＋*(]) ?)(?:db\b|damage bonus|[傷伤]害加[值深成])( ?[*/])?/gi;

/** Writes out "db" in some dice, since the core knows only numbers by name. `owner` is asked only if it is there. */
export const withDamageBonus = (dice: string, owner: () => Numbers): string =>
  dice.replace(DAMAGE_BONUS, (_, before = "", after = "") =>
    /[+＋]/.test(before) && !after ? addedDamage(owner()) : `${before}(${physiqueOf(owner()).damageBonus})${after}`,
  );

function movementOf(sheet: Numbers): number {
  const edges = ["STR", "DEX"].map((name) => Math.sign(characteristic(sheet, name) - characteristic(sheet, "SIZ")));
  return edges[0] === edges[1] ? 8 + (edges[0] ?? 0) : 8;
}

export function derivedMaxHp(sheet: Numbers): number | undefined {
  const [con, size] = [written(sheet, "CON"), written(sheet, "SIZ")];
  return con === undefined || size === undefined ? undefined : Math.max(1, Math.floor((con + size) / 10));
}

const DERIVED = new Map<string, (sheet: Numbers) => number>([
  ["Dodge", (sheet) => Math.floor(characteristic(sheet, "DEX") / 2)],
  ["Own Language", (sheet) => characteristic(sheet, "EDU")],
  ["Build", (sheet) => physiqueOf(sheet).build],
  ["MOV", movementOf],
  ["HP", ({ hp }) => hp],
  ["max HP", ({ maxHp }) => maxHp],
  ["max MP", (sheet) => Math.floor(characteristic(sheet, "POW") / 5)],
  ["max SAN", (sheet) => Math.max(0, MAX_POOL - (written(sheet, "Mythos") ?? 0))],
]);

/** Gives the value that a trait has when the sheet says nothing of it. */
export function baseOf(sheet: Numbers, name: string): number | undefined {
  const trait = traitNamed(name);
  if (trait?.kind === "characteristic") return sheet.kind === "monster" ? AVERAGE : undefined;
  return trait && (trait.base ?? DERIVED.get(trait.name)?.(sheet));
}

export function valueFor(sheet: Numbers, wanted: string): number | undefined {
  const name = storedName(wanted);
  return written(sheet, name) ?? findNamed(sheet.resources, name)?.left ?? baseOf(sheet, name);
}

/** Gives a trait's or a made-up skill's name as this sheet has it. */
export const nameOn = ({ stats }: Numbers, wanted: string): string =>
  findNamed(stats, storedName(wanted))?.name ?? storedName(wanted);

const recordSchema = z.object({
  /** These skills have succeeded since they last had a chance to improve. */
  ticks: z.array(z.string()).default([]),
  /** Maps a skill to the game time at which it last improved. */
  improved: z.record(z.string(), z.int()).default({}),
  /** The day's loss of sanity is counted from the game time `since`, when there was `opening` of it. */
  strain: z.object({ since: z.int(), opening: z.int(), lost: z.int() }).optional(),
  /** Names the fight and the round in which they last met a blow. */
  defended: z.string().optional(),
  /** They last struck hand to hand with this weapon, in this fight. */
  wielded: z.object({ fight: z.string(), name: z.string() }).optional(),
  /** Says why the latest check has no second chance, if it failed. */
  spent: z.enum(["fumble", "used", "pool"]).optional(),
  /** Since their last wound these skills have healed them, or have failed in the hands of the healer whose id follows. */
  treated: z.array(z.string()).default([]),
  /** The latest check failed, and may still be pushed or bought with Luck. */
  failed: z
    .object({
      id: z.string(),
      turn: z.int(),
      clock: z.int(),
      name: z.string(),
      value: z.int(),
      difficulty: z.enum(DIFFICULTIES),
      dice: z.int(),
      result: z.int(),
      isGiven: z.boolean().optional(),
      isDms: z.boolean(),
      /** It was a treatment of this sheet. */
      patient: z.string().optional(),
    })
    .optional(),
});
export type SheetRecord = z.infer<typeof recordSchema>;

export const recordOf = ({ system }: Pick<OpenSheet, "system">): SheetRecord =>
  recordSchema.safeParse(system).data ?? recordSchema.parse({});

export const has = ({ conditions }: Pick<OpenSheet, "conditions">, condition: string): boolean =>
  conditions.some(({ name }) => name === condition);
