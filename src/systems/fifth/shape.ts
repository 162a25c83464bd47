import { z } from "zod";
import { clip, nameKey, oneLine, plainKey } from "../../base/strings.js";
import { findNamed } from "../../game/names.js";
import type { Patch } from "../../game/patch.js";
import { fieldKey, MAX_NAME_LENGTH, meaningsOf, type Sheet } from "../../game/sheet.js";
import type { OpenSheet, Rules } from "../../game/system.js";
import { fifthText } from "../../text/fifth.js";
import { refuse } from "../../text/refusal.js";
import { libraryOf } from "./content/library.js";
import { englishName } from "./content/names.js";
import { featuresOf, modifierOf, totalLevel } from "./creature.js";
import { ABILITIES, type Ability, SKILLS } from "./entries.js";
import { fill } from "./formula.js";
import { CLASS_NAMES, classNamed, pactSlotsOf, raceNamed, slotsOf, XP_FOR_LEVEL } from "./origins.js";
import { type Build, MAX_LEVEL, recordOf } from "./record.js";
import { CHOICES } from "./rows/choices.js";
import { abilityNamed, titleOf } from "./words.js";

export type Scores = Record<Ability, number>;

export const STANDARD_ARRAY = [15, 14, 13, 12, 10, 8];
const MAX_SCORE = 30;
const MAX_LISTED = 150;

const KEYS = meaningsOf({
  race: "race species 种族",
  subrace: "subrace 亚种",
  classes: "class classes 职业",
  skills: "skills skillproficiencies 技能",
  expertise: "expertise 专精",
  spells: "spells cantrips spellsknown preparedspells 法术 戏法",
  choices:
    "choices subclass archetype domain fightingstyle style invocations metamagic ancestry pact prey 子职业 战斗风格",
});

const entry = z.union([
  z.string(),
  z.object({ name: z.string(), level: z.int().optional() }).transform(({ name, level }) => `${name} ${level ?? ""}`),
]);
const listSchema = z.union([
  z.string().transform((words) => words.split(/[,;/，、；]/)),
  z.array(entry),
  z
    .record(z.string(), z.union([z.int(), z.boolean()]))
    .transform((map) =>
      Object.entries(map).flatMap(([name, value]) =>
        value === false ? [] : value === true ? name : `${name} ${value}`,
      ),
    ),
]);

function listOf(key: string, value: unknown): string[] {
  const list = listSchema.safeParse(value).data ?? refuse(fifthText.notAList(key));
  if (list.length > MAX_LISTED) refuse(fifthText.notAList(key));
  return list.map((one) => clip(oneLine(one), MAX_NAME_LENGTH)).filter(Boolean);
}

/** Finds the option that words such as "Life Domain" or "Oath of Devotion" name. Any other is kept as it is written. */
export function optionNamed(written: string): string {
  const words = ` ${plainKey(englishName(written)).replace("defence", "defense")} `;
  const options = CHOICES.flatMap((group) => group.options).sort((a, b) => b.length - a.length);
  const isMeant = (option: string): boolean =>
    words.includes(` ${option} `) || ` ${option.replace(/^pact of the | (?:spell|dragon)$/, "")} ` === words;
  return options.find(isMeant) ?? words.trim();
}

/** Reads "wizard", "Fighter 3" or "Champion Fighter 3". */
function classesIn(list: string[]): { name: string; level?: number; subclass?: string }[] {
  return list.map((written) => {
    const level = /\d+/.exec(written.normalize("NFKC"))?.[0];
    const words = oneLine(written.normalize("NFKC").replace(/\d+|\blevel\b|[()級级]/gi, " "));
    const named = classNamed(words) ? words : (words.split(" ").find(classNamed) ?? "");
    const name = classNamed(named)?.name ?? refuse(fifthText.noSuch(written, CLASS_NAMES.join(", ")));
    const rest = oneLine(words.replace(named, ""));
    return { name, level: level ? Number(level) : undefined, subclass: rest || undefined };
  });
}

function skillNamed(written: string): string {
  const name = nameKey(englishName(written.replace(/ \d+$/, ""))).replace(/[_-]/g, " ");
  return Object.hasOwn(SKILLS, name) || /tools?$/.test(name)
    ? name
    : refuse(fifthText.noSuch(written, Object.keys(SKILLS).join(", ")));
}

/** Lays what a patch says over the old build. The last class takes up any change of the whole level. */
function buildFrom(given: Map<string, string[]>, patch: Patch, sheet: Sheet, rules: Rules): Build | undefined {
  const old = recordOf(sheet).build;
  const taken = given.has("classes") ? classesIn(given.get("classes") ?? []) : (old?.classes ?? []);
  const last = taken.at(-1);
  if (!last) return undefined;
  const others = taken.slice(0, -1).map(({ name, level = 1 }) => ({ name, level }));
  const before = totalLevel({ classes: others });
  const isStated = given.has("classes") && last.level !== undefined;
  const level = isStated ? (last.level ?? 1) : (patch.level ?? sheet.level ?? before + 1) - before;
  if (level < 1 || before + level > MAX_LEVEL || others.some((one) => one.level < 1))
    refuse(fifthText.badLevel(MAX_LEVEL));
  if (isStated && (patch.level ?? before + level) !== before + level)
    refuse(fifthText.levelsDiffer(patch.level ?? 0, before + level));
  const race = [...(given.get("subrace") ?? []), ...(given.get("race") ?? [])];
  const written = race.length > 1 && !raceNamed(race[0] ?? "") ? race.join(" ") : race[0];
  const subclasses = taken.flatMap((one) => ("subclass" in one && one.subclass) || []);
  const choices =
    given.has("choices") || subclasses.length ? [...subclasses, ...(given.get("choices") ?? [])] : undefined;
  const library = libraryOf(rules);
  const armor = Object.keys(patch.items ?? {}).flatMap((item) => {
    const gear = library.gear(item);
    return gear?.armor ? plainKey(gear.base ?? gear.name) : [];
  });
  const distinct = (list?: string[]): string[] | undefined => list && [...new Set(list)];
  return {
    race: written ? (raceNamed(written)?.name ?? written) : old?.race,
    classes: [...others, { name: last.name, level }],
    skills: distinct(given.get("skills")?.map(skillNamed)) ?? old?.skills ?? [],
    expertise: distinct(given.get("expertise")?.map(skillNamed)) ?? old?.expertise ?? [],
    spells: distinct(given.get("spells")?.map((name) => library.spell(name)?.name ?? name)) ?? old?.spells ?? [],
    choices: distinct(choices?.map(optionNamed)) ?? old?.choices ?? [],
    armor: old?.armor ?? armor,
  };
}

/** The first level has a whole hit die, and each later one the average, rounded up. */
function hitPointsOf(build: Build, con: number): number {
  const levels = build.classes.flatMap(({ name, level }) => Array<number>(level).fill(classNamed(name)?.hitDie ?? 0));
  const rolled = levels.map((die, i) => Math.max(1, (i ? die / 2 + 1 : die) + modifierOf(con)));
  const added = featuresOf(build).map(({ hpPerLevel = 0, classLevel }) => hpPerLevel * classLevel);
  return [...rolled, ...added].reduce((sum, hp) => sum + hp);
}

export const slotName = (level: number, isPact = false): string => `${isPact ? "pact " : ""}slots ${level}`;
export const HIT_DICE = /^hit dice d(\d+)$/;

function resourcesOf(build: Build, scores: Scores): Record<string, string> {
  const mods = Object.fromEntries(ABILITIES.map((ability) => [ability, modifierOf(scores[ability])]));
  const hitDice = new Map<string, number>();
  for (const { name, level } of build.classes) {
    const die = `hit dice d${classNamed(name)?.hitDie}`;
    hitDice.set(die, level + (hitDice.get(die) ?? 0));
  }
  const pact = pactSlotsOf(build.classes);
  return Object.fromEntries([
    ...slotsOf(build.classes).map((count, i) => [slotName(i + 1), `${count} long`]),
    ...(pact ? [[slotName(pact.level, true), `${pact.count} short`]] : []),
    ...featuresOf(build).flatMap(({ name, uses, classLevel }) =>
      uses ? [[name, fill(uses, { ...mods, level: classLevel })]] : [],
    ),
    // A long rest brings back only half of these, so no kind of rest is named.
    ...[...hitDice].map(([name, count]) => [name, String(count)]),
  ]);
}

/** A character with no scores gets the standard array in the class's order, and the race's bonuses. */
function usualScores({ classes, race }: Build): Scores {
  const order = classNamed(classes[0]?.name ?? "")?.abilities ?? [...ABILITIES];
  const scores = Object.fromEntries(order.map((ability, i) => [ability, STANDARD_ARRAY[i]])) as Scores;
  for (const { name, bonus } of raceNamed(race ?? "")?.bonuses ?? []) scores[name] += bonus;
  return scores;
}

/** Gives what changes on a sheet when it gets this build and these scores. A maximum that was set by hand keeps its lead. */
export function derivedFrom(sheet: Sheet, build: Build, given: Partial<Scores>): Patch {
  const old = recordOf(sheet).build;
  const usual = usualScores(build);
  const before = Object.fromEntries(
    ABILITIES.map((one) => [one, findNamed(sheet.stats, one)?.value ?? usual[one]]),
  ) as Scores;
  const scores = { ...before, ...given };
  const gained = hitPointsOf(build, scores.con) - (old ? hitPointsOf(old, before.con) : sheet.maxHp);
  const maxHp = Math.max(1, sheet.maxHp + gained);
  const level = totalLevel(build);
  const dropped = Object.keys(old ? resourcesOf(old, before) : {}).map((name) => [name, ""]);
  return {
    system: { set: { build }, note: titleOf(build) },
    level,
    xp: Math.max(sheet.xp ?? 0, XP_FOR_LEVEL[level] ?? 0),
    max_hp: maxHp,
    hp: sheet.hp && Math.max(1, Math.min(maxHp, sheet.hp + Math.max(0, gained))),
    stats: scores,
    resources: { ...Object.fromEntries(dropped), ...resourcesOf(build, scores) },
  };
}

/** Reads a race, classes and choices from the keys that the core does not know, and derives the rest. */
export function shape(patch: Patch, sheet: Sheet, rules: Rules): Patch {
  if (sheet.kind === "monster" || patch.system) return {};
  const given = new Map<string, string[]>();
  const extra: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(patch.extra ?? {})) {
    const meaning = KEYS.get(fieldKey(key));
    if (meaning) given.set(meaning, [...(given.get(meaning) ?? []), ...listOf(key, value)]);
    else extra[key] = value;
  }
  const stats = Object.fromEntries(
    Object.entries(patch.stats ?? {}).map(([name, value]) => [abilityNamed(name) ?? name, value]),
  );
  const scores: Partial<Scores> = {};
  for (const ability of ABILITIES) {
    const score = stats[ability] ?? undefined;
    if (score !== undefined && (score < 1 || score > MAX_SCORE)) refuse(fifthText.notAScore(ability, score));
    if (score) scores[ability] = score;
  }
  // The form gives the level among the stats.
  const level = patch.level ?? stats.level ?? undefined;
  const isTouched = given.size > 0 || Object.keys(scores).length > 0 || level !== undefined;
  const build = isTouched ? buildFrom(given, { ...patch, level }, sheet, rules) : undefined;
  if (!build) return { stats: patch.stats && stats };
  const derived = derivedFrom(sheet, build, scores);
  const stated = Object.entries(patch.resources ?? {}).filter(([name, size]) => size || !derived.resources?.[name]);
  // A maximum that only repeats the old one, as the form's does, overrules nothing.
  const { max_hp: inStats, ...otherStats } = stats;
  const maximum =
    [patch.max_hp, inStats].find((one) => one && (one !== sheet.maxHp || !recordOf(sheet).build)) ??
    derived.max_hp ??
    1;
  return {
    ...derived,
    xp: patch.xp ?? derived.xp,
    max_hp: maximum,
    hp: patch.hp ?? (sheet.hp === sheet.maxHp ? maximum : Math.min(maximum, derived.hp ?? 0)),
    stats: { ...otherStats, ...derived.stats },
    resources: { ...derived.resources, ...Object.fromEntries(stated) },
    extra: patch.extra && extra,
  };
}

export function exportKeys(sheet: OpenSheet): Record<string, unknown> {
  const { build } = recordOf(sheet);
  if (!build) return {};
  const { race, classes, skills, expertise, spells, choices } = build;
  return {
    race,
    class: classes.map(({ name, level }) => `${name} ${level}`).join(" / "),
    skills,
    expertise,
    spells,
    choices,
  };
}
