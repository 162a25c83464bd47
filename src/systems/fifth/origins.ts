import { z } from "zod";
import { plainKey } from "../../base/strings.js";
import { findNamed } from "../../game/names.js";
import { englishName } from "./content/names.js";
import { readPackage } from "./content/package.js";
import { ABILITIES, type Ability, SIZES } from "./entries.js";
import type { Build } from "./record.js";

const lower = z.string().toLowerCase();
const named = z.object({ name: lower }).transform(({ name }) => name);
const ability = lower.pipe(z.enum(ABILITIES));

/** Reads one of the package's files at its first use. */
function packaged<Schema extends z.ZodType>(file: string, schema: Schema): () => z.output<Schema>[] {
  let entries: z.output<Schema>[] | undefined;
  return () => {
    entries ??= readPackage(file, schema);
    return entries;
  };
}

/** Turns "Crossbows, hand" into "hand crossbow", "Light armor" into "light", and "Skill: Stealth" into "stealth". */
const training = named.transform((name) =>
  name.startsWith("skill: ")
    ? name.slice("skill: ".length)
    : name.replace(/^(.+), (.+)$/, "$2 $1").replace(/ (?:armor|weapons)$|s$/, ""),
);

interface ClassRow {
  /** The best score goes to the first of these. */
  abilities: Ability[];
  /** A level in the class counts as `share` of a level towards slots. The warlock's pact slots stand apart. */
  casting?: { ability: Ability; share: number; rituals?: boolean; prepares?: boolean };
  /** To combine it with another class takes 13 in the first ability, unless this says "str/dex" (or) or "str cha" (and). */
  requires?: string;
  /** The package leaves these out. */
  trains?: string[];
}

const order = (words: string): Ability[] => z.array(ability).parse(words.split(" "));

const CLASS_ROWS: Record<string, ClassRow> = {
  barbarian: { abilities: order("str con dex wis cha int") },
  bard: { abilities: order("cha dex con wis int str"), casting: { ability: "cha", share: 1, rituals: true } },
  cleric: {
    abilities: order("wis con str dex cha int"),
    casting: { ability: "wis", share: 1, rituals: true, prepares: true },
  },
  druid: {
    abilities: order("wis con dex int cha str"),
    casting: { ability: "wis", share: 1, rituals: true, prepares: true },
  },
  fighter: { abilities: order("str con dex wis cha int"), requires: "str/dex" },
  monk: { abilities: order("dex wis con str int cha"), requires: "dex wis" },
  paladin: {
    requires: "str cha",
    abilities: order("str cha con wis dex int"),
    casting: { ability: "cha", share: 0.5, prepares: true },
  },
  ranger: { requires: "dex wis", abilities: order("dex wis con str int cha"), casting: { ability: "wis", share: 0.5 } },
  rogue: { abilities: order("dex con wis int cha str") },
  sorcerer: {
    abilities: order("cha con dex wis int str"),
    casting: { ability: "cha", share: 1 },
    trains: ["light crossbow"],
  },
  warlock: { abilities: order("cha con dex wis int str"), casting: { ability: "cha", share: 0 } },
  wizard: {
    abilities: order("int con dex wis cha str"),
    casting: { ability: "int", share: 1, rituals: true, prepares: true },
    trains: ["light crossbow"],
  },
};
export const CLASS_NAMES = Object.keys(CLASS_ROWS);

const classSchema = z
  .object({
    name: lower,
    hit_die: z.int(),
    saving_throws: z.array(named.pipe(z.enum(ABILITIES))),
    proficiencies: z.array(training),
    proficiency_choices: z.array(z.object({ choose: z.int(), from: z.array(named) })),
  })
  .transform(({ name, hit_die, saving_throws, proficiencies, proficiency_choices }) => {
    const row = CLASS_ROWS[name] as ClassRow;
    const skills = proficiency_choices.find(({ from }) => from[0]?.startsWith("skill: "));
    const trains = proficiencies.flatMap((one) => (one === "all" ? ["light", "medium", "heavy"] : one));
    return {
      ...row,
      name,
      requires: (row.requires ?? row.abilities[0] ?? "").split(" ").map((any) => order(any.replace("/", " "))),
      hitDie: hit_die,
      saves: saving_throws,
      trains: [...trains, ...(row.trains ?? [])],
      skills: { choose: skills?.choose ?? 0, from: skills?.from.map((one) => one.slice("skill: ".length)) ?? [] },
    };
  });
export type CharacterClass = z.output<typeof classSchema>;

const classes = packaged("classes", classSchema);
export const classNamed = (name: string): CharacterClass | undefined => findNamed(classes(), englishName(name));

const ancestrySchema = z.object({
  name: lower,
  ability_bonuses: z.array(z.object({ name: ability, bonus: z.int() })),
  starting_proficiencies: z.array(training),
});
const races = packaged("races", ancestrySchema.extend({ speed: z.int(), size: lower.pipe(z.enum(SIZES)) }));
const subraces = packaged("subraces", ancestrySchema.extend({ race: named }));
/** The package gives dwarves 30 feet. */
const SPEEDS: Record<string, number> = { dwarf: 25 };

export interface Race {
  name: string;
  /** Lists the race, and the subrace if it is one. */
  kinds: string[];
  speed: number;
  size: (typeof SIZES)[number];
  bonuses: { name: Ability; bonus: number }[];
  trains: string[];
}

export const raceNames = (): string[] => [...races(), ...subraces()].map(({ name }) => name);

/** A subrace from outside the SRD, such as "wood elf", has its race's traits. */
export function raceNamed(written: string): Race | undefined {
  const name = plainKey(englishName(written)).replace(/^(.+?) ?\((.+)\)$/, "$2 $1");
  const subrace = findNamed(subraces(), name) ?? subraces().find((one) => one.name === `${name} ${one.race}`);
  const race = findNamed(races(), subrace?.race ?? name) ?? findNamed(races(), name.split(" ").at(-1) ?? "");
  if (!race) return undefined;
  const both = [race, ...(subrace ? [subrace] : [])];
  return {
    name: subrace?.name ?? (findNamed([race], name) ? race.name : name),
    kinds: both.map((one) => one.name),
    speed: SPEEDS[race.name] ?? race.speed,
    size: race.size,
    bonuses: both.flatMap((one) => one.ability_bonuses),
    trains: both.flatMap((one) => one.starting_proficiencies),
  };
}

/** A race that has subraces needs one, and the SRD has one for each. */
export function fullRaceNamed(written: string): string | undefined {
  const name = raceNamed(written)?.name;
  return subraces().find(({ race }) => race === name)?.name ?? name;
}

const levels = packaged(
  "levels",
  z.object({ level: z.int(), class: named, spellcasting: z.record(z.string(), z.int()).optional() }),
);

/** Gives a class's figures at a level, under the package's keys, such as `cantrips_known`. */
export function castingAt(name: string, level: number): Record<string, number> {
  return levels().find((one) => one.class === name && one.level === level)?.spellcasting ?? {};
}

/** Lists the slots of each level, from the first. A lone half caster rounds up, and several casters round down. */
export function slotsOf(taken: Build["classes"]): number[] {
  const shares = taken
    .map(({ name, level }) => level * (CLASS_ROWS[name]?.casting?.share ?? 0))
    .filter((share) => share >= 1);
  const level = shares.map(shares.length > 1 ? Math.floor : Math.ceil).reduce((sum, share) => sum + share, 0);
  const row = level ? castingAt("wizard", level) : {};
  return Array.from({ length: 9 }, (_, i) => row[`spell_slots_level_${i + 1}`] ?? 0).filter(Boolean);
}

export function pactSlotsOf(taken: Build["classes"]): { count: number; level: number } | undefined {
  const level = taken.find(({ name }) => name === "warlock")?.level;
  if (!level) return undefined;
  return { count: [1, 2, 11, 17].filter((from) => level >= from).length, level: Math.min(5, Math.ceil(level / 2)) };
}

/** The XP at which each level begins. */
export const XP_FOR_LEVEL = [
  ...[0, 0, 300, 900, 2700, 6500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000, 140_000],
  ...[165_000, 195_000, 225_000, 265_000, 305_000, 355_000],
];

/** Gives the level that a sheet's XP has earned. */
export const levelEarnedBy = (xp: number): number => XP_FOR_LEVEL.findLastIndex((needed) => xp >= needed);

const prose = z.array(z.string()).transform((paragraphs) => paragraphs.join("\n"));
const features = packaged(
  "features",
  z.object({ name: z.string(), class: named, level: z.int().default(1), desc: prose }),
);
const traits = packaged("traits", z.object({ name: z.string(), desc: prose }));

/** Finds the SRD's words for a feature that these classes have by their levels, or for a race's trait. */
export function featureText(name: string, taken: Build["classes"]): string | undefined {
  const own = features().filter((one) => taken.some(({ name, level }) => name === one.class && level >= one.level));
  const plain = own.map((one) => ({ ...one, name: one.name.replace(/^.*: | \(.*\)$| \d$/g, "") }));
  return findNamed([...plain, ...traits()], name)?.desc;
}
