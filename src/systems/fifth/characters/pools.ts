import { modifierOf } from "../../../game/abilities.js";
import type { Rules } from "../../../game/system.js";
import { srdSpellList } from "../content/srd.js";
import { featuresOf, totalLevel } from "../creature.js";
import type { Content } from "../entries.js";
import { SKILLS, type Spell } from "../entries.js";
import { castingAt, classNamed, pactSlotsOf, raceNamed, slotsOf } from "../origins.js";
import type { Build } from "../record.js";
import { CHOICES, type ChoiceGroup, LATER_OPTIONS } from "../rows/choices.js";
import { CLASS_DEFAULTS, FAVOURITE_SPELLS, FIEND_SPELLS } from "../rows/defaults.js";
import { THIEVES_TOOLS } from "../test-names.js";
import type { Scores } from "./scores.js";

/** These lists of a build are picked in this order, since each can decide the options of the next. */
export const PICKS = ["choices", "skills", "expertise", "spells"] as const;
export type Pick = (typeof PICKS)[number];

/** A pool lets a character pick `count` of its options, of which the most sensible come first. */
export interface Pool {
  name: string;
  /** Names the class, subclass, race or feature that gives it. */
  of: string;
  count: number;
  options: string[];
  /** Its spells can be changed after a long rest. */
  prepared?: boolean;
  /** Its spells are of at most this level. */
  highest?: number;
}

const BACKGROUND_SKILLS = 2;
const MULTICLASS_SKILLS: Record<string, number> = { bard: 1, ranger: 1, rogue: 1 };
const EXPERTISE_LEVELS: Record<string, number[]> = { bard: [3, 10], rogue: [1, 6] };
const SECRETS_LEVELS = [10, 14, 18];
const ARCANUM_LEVELS = [11, 13, 15, 17];
const FIRST_ARCANUM = 6;

export const levelIn = ({ classes }: Build, of: string): number => classes.find(({ name }) => name === of)?.level ?? 0;
export const pagesOf = (build: Build): number => 4 + 2 * levelIn(build, "wizard");
const reached = (levels: number[], level: number): number => levels.filter((from) => level >= from).length;
const kindsOf = ({ race = "" }: Build): string[] => raceNamed(race)?.kinds ?? [];

/** Lists the groups of choices that a build has reached, each with its level in them and how many it may take. */
export function choiceGroupsOf(build: Build): (ChoiceGroup & { count: number; own: number })[] {
  return CHOICES.flatMap((group) => {
    const { of, level, count = 1, more = [], needs } = group;
    const own = kindsOf(build).includes(of) ? totalLevel(build) : levelIn(build, of);
    if (own < level || (needs && !build.choices.includes(needs))) return [];
    return { ...group, own, count: count + reached(more, own) };
  });
}

/** A choice of the DM's or from another book is most likely a subclass. */
export const isForeignChoice = (name: string): boolean => CHOICES.every(({ options }) => !options.includes(name));

function choicePools(build: Build): Pool[] {
  const pools = choiceGroupsOf(build).map(({ name, of, options, count, needs, own }) => {
    const isOpen = (option: string): boolean => {
      const later = LATER_OPTIONS[option];
      return !later || (own >= later.level && build.choices.includes(later.needs));
    };
    return { name, of: needs ?? of, count, options: options.filter(isOpen) };
  });
  // A dragonborn sorcerer descends from one dragon.
  const ancestry = pools.find(({ name }) => name === "ancestry");
  return pools.filter((pool) => pool.name !== "ancestry" || pool === ancestry);
}

/** Lists the skills that a race or a feature gives with no choice. */
const givenSkills = (build: Build): string[] =>
  [raceNamed(build.race ?? ""), ...featuresOf(build)]
    .flatMap((one) => one?.trains ?? [])
    .filter((one) => one in SKILLS);

const skillsInOrder = ({ classes }: Build): string[] => [
  ...new Set([
    ...classes.flatMap(({ name }) => CLASS_DEFAULTS[name]?.skills ?? []),
    ...["insight", "stealth"],
    ...Object.keys(SKILLS),
  ]),
];

function skillPools(build: Build): Pool[] {
  const given = givenSkills(build);
  const all = skillsInOrder(build).filter((skill) => !given.includes(skill));
  const any = (of: string, count: number): Pool => ({ name: "skills", of, count, options: all });
  return [
    ...build.classes.map(({ name: of }, place) => {
      const { choose = 0, from = [] } = classNamed(of)?.skills ?? {};
      const count = place ? (MULTICLASS_SKILLS[of] ?? 0) : choose;
      return { name: "skills", of, count, options: all.filter((skill) => from.includes(skill)) };
    }),
    any("background", BACKGROUND_SKILLS),
    any("half-elf", kindsOf(build).includes("half-elf") ? 2 : 0),
    any("lore", build.choices.includes("lore") ? 3 : 0),
  ];
}

function expertisePools(build: Build): Pool[] {
  const trained = [...build.skills, ...givenSkills(build)];
  const skills = skillsInOrder(build).filter((skill) => trained.includes(skill));
  return build.classes.map(({ name: of, level }) => ({
    name: "expertise",
    of,
    count: 2 * reached(EXPERTISE_LEVELS[of] ?? [], level),
    options: of === "rogue" ? [...skills, THIEVES_TOOLS.name] : skills,
  }));
}

type Listed = { [Key in "name" | "level" | "classes"]: Spell[Key] };
let standardSpells: Listed[] | undefined;

/** Lists every spell with the favourites first. No spell's wording is read, which would take too long. */
export function spellList({ content }: Rules): Listed[] {
  const rank = ({ name }: Listed): number => FAVOURITE_SPELLS.indexOf(name) + 1 || FAVOURITE_SPELLS.length + 1;
  standardSpells ??= srdSpellList().sort((a, b) => a.level - b.level || rank(a) - rank(b));
  const all = new Map(standardSpells.map((spell) => [spell.name.toLowerCase(), spell]));
  for (const { name, level, classes } of (content as Content | undefined)?.spells ?? []) {
    const key = name.toLowerCase();
    all.set(key, { name, level, classes: classes.length ? classes : (all.get(key)?.classes ?? []) });
  }
  return [...all.values()];
}

function spellPools(build: Build, scores: Scores, rules: Rules): Pool[] {
  const given = featuresOf(build).flatMap(({ spells = [] }) => spells);
  const all = spellList(rules).filter(({ name }) => !given.includes(name.toLowerCase()));
  const has = (choice: string): boolean => build.choices.includes(choice);
  /** With no class, it draws on every list. A GM's spell that names no class is on all of them. */
  const pool = (of: string, count: number, lowest: number, highest: number, list?: string): Pool => {
    const further = list === "warlock" && has("fiend") ? FIEND_SPELLS : [];
    const options = all
      .filter(({ level }) => level >= lowest && level <= highest)
      .filter(({ name, classes }) => !list || !classes.length || classes.includes(list) || further.includes(name));
    return { name: highest ? "spells" : "cantrips", of, count, highest, options: options.map(({ name }) => name) };
  };
  const ofClasses = build.classes.flatMap((taken) => {
    const { name, level } = taken;
    const casting = classNamed(name)?.casting;
    const highest = pactSlotsOf([taken])?.level ?? slotsOf([taken]).length;
    if (!casting || !highest) return [];
    const { cantrips_known: cantrips = 0, spells_known: known = 0 } = castingAt(name, level);
    const secrets = name === "bard" ? 2 * reached(SECRETS_LEVELS, level) : 0;
    const prepared = Math.max(1, modifierOf(scores[casting.ability]) + Math.floor(level * casting.share));
    const arcana = name === "warlock" ? reached(ARCANUM_LEVELS, level) : 0;
    return [
      pool(name, cantrips + Number(name === "druid" && has("land")), 0, 0, name),
      { ...pool(name, casting.prepares ? prepared : known - secrets, 1, highest, name), prepared: casting.prepares },
      pool("Magical Secrets", secrets + (name === "bard" && has("lore") && level >= 6 ? 2 : 0), 1, highest),
      ...Array.from({ length: arcana }, (_, i) => FIRST_ARCANUM + i).map((one) =>
        pool(`Mystic Arcanum ${one}`, 1, one, one, name),
      ),
    ];
  });
  return [
    ...ofClasses,
    pool("high elf", Number(kindsOf(build).includes("high elf")), 0, 0, "wizard"),
    pool("pact of the tome", has("pact of the tome") ? 3 : 0, 0, 0),
  ];
}

export function poolsOf(pick: Pick, build: Build, scores: Scores, rules: Rules): Pool[] {
  const pools = { choices: choicePools, skills: skillPools, expertise: expertisePools, spells: spellPools }[pick];
  return pools(build, scores, rules).filter(({ count }) => count > 0);
}

/** Holds picks in pools. A pick that several pools offer moves to another when that makes room for a later one. */
export class Placing {
  readonly #pools = new Map<string, Pool>();

  constructor(readonly pools: Pool[]) {}

  /** Lists the picks in the order in which they were added. */
  get picks(): string[] {
    return [...this.#pools.keys()];
  }

  get hasRoom(): boolean {
    return this.pools.some((pool) => this.heldBy(pool).length < pool.count);
  }

  heldBy(pool: Pool): string[] {
    return this.picks.filter((name) => this.#pools.get(name) === pool);
  }

  /** Returns false if there is no room for it. */
  add(name: string): boolean {
    return this.#pools.has(name) || this.#place(name, new Set());
  }

  #place(name: string, tried: Set<Pool>): boolean {
    const offering = this.pools.filter((pool) => !tried.has(pool) && pool.options.includes(name));
    const makesRoom = (pool: Pool): boolean =>
      !tried.has(pool) && Boolean(tried.add(pool)) && this.heldBy(pool).some((other) => this.#place(other, tried));
    const pool = offering.find((one) => this.heldBy(one).length < one.count) ?? offering.find(makesRoom);
    if (pool) this.#pools.set(name, pool);
    return pool !== undefined;
  }
}

/** Places a build's own picks. The `extras` fit nowhere, and came from a file or a GM. */
export function placed(pick: Pick, build: Build, scores: Scores, rules: Rules): { placing: Placing; extras: string[] } {
  const placing = new Placing(poolsOf(pick, build, scores, rules));
  return { placing, extras: build[pick].filter((name) => !placing.add(name)) };
}
