import { z } from "zod";
import { clip, nameKey, oneLine, plainKey } from "../../base/strings.js";
import { MAX_SCORE, modifierOf } from "../../game/abilities.js";
import { findNamed } from "../../game/names.js";
import type { Patch } from "../../game/patch.js";
import { fieldKey, MAX_NAME_LENGTH, meaningsOf, type Sheet } from "../../game/sheet.js";
import type { OpenSheet, Rules } from "../../game/system.js";
import { fifthText } from "../../text/fifth.js";
import { buildText } from "../../text/fifth-characters.js";
import { refuse } from "../../text/refusal.js";
import { term } from "../../text/terms.js";
import type { Scores } from "./characters/scores.js";
import { libraryOf } from "./content/library.js";
import { englishName } from "./content/names.js";
import { totalLevel } from "./creature.js";
import { derivedFrom } from "./derived.js";
import { ABILITIES, SKILLS } from "./entries.js";
import { proficiencyAt } from "./formula.js";
import { CLASS_NAMES, classNamed, raceNamed } from "./origins.js";
import { type Build, bearingOf, buildSchema, MAX_LEVEL, recordOf } from "./record.js";
import { CHOICES } from "./rows/choices.js";
import { THIEVES_TOOLS } from "./test-names.js";
import { abilityNamed, alternatives, shown } from "./words.js";

export const MAX_LISTED = 150;

export const KEYS = meaningsOf({
  race: "race species 种族",
  subrace: "subrace 亚种",
  classes: "class classes classname classlevel characterclass 职业",
  skills: "skills skillproficiencies skillprofs 技能",
  expertise: "expertise skillexpertise 专精",
  spells: "spells cantrips cantripsknown spellsknown knownspells preparedspells spellsprepared 法术 戏法",
  spellbook: "spellbook 法术书",
  armor: "armortraining",
  training: "othertraining",
  bonuses: "ownbonuses",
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
  const words = ` ${plainKey(englishName(written.replace(/^[^:]*ancestry:? */i, ""))).replace("defence", "defense")} `;
  const options = CHOICES.flatMap((group) => group.options).sort((a, b) => b.length - a.length);
  const isMeant = (option: string): boolean =>
    words.includes(` ${option} `) || ` ${option.replace(/^pact of the | (?:spell|dragon)$/, "")} ` === words;
  return options.find(isMeant) ?? words.trim();
}

type Taken = { name: string; level?: number; subclass?: string };

const wordsOfClass = (written: string): string[] =>
  oneLine(written.replace(/\d+(?:st|nd|rd|th)?|\b(?:level|lvl|lv)\b\.?|[()級级]|-(?=level)/gi, " ")).split(" ");

/** Chinese has no space before the class, as in 生命领域牧师. */
function classIn(words: string[]): string | undefined {
  const endings = words.flatMap((word) => (/\p{sc=Han}/u.test(word) ? [word.slice(-3), word.slice(-2)] : []));
  return [...words, ...endings].find(classNamed);
}

/** Splits "fighter 2 wizard 3", "fighter 2 + wizard 3" and "2 fighter 3 wizard" into their classes. */
function eachClass(written: string): string[] {
  const gaps = [/ ?(?:[+&]|\band\b) ?/, /^\d/.test(written) ? /(?<=\D) (?=\d)/ : /(?<=\d) ?(?=\p{L})/u];
  const split = gaps.map((gap) => written.split(gap));
  return split.find((parts) => parts.length > 1 && parts.every((part) => classIn(wordsOfClass(part)))) ?? [written];
}

/** Reads "wizard", "Fighter 3" or "Champion Fighter 3". A class from another book needs a sheet that has its own totals. */
export function classesIn(list: string[], hasTotals = false): Taken[] {
  return list
    .flatMap((one) => eachClass(one.normalize("NFKC")))
    .map((written) => {
      const level = /\d+/.exec(written)?.[0];
      const words = wordsOfClass(written);
      const named = classIn(words) ?? "";
      const other = plainKey(words.join(" "));
      if (!named && other && hasTotals) return { name: other, level: level ? Number(level) : undefined };
      const name = classNamed(named)?.name ?? refuse(fifthText.noSuch(written, alternatives(CLASS_NAMES)));
      const rest = oneLine(words.join(" ").replace(named, ""));
      if (rest.split(" ").some(classNamed)) refuse(fifthText.noSuch(written, fifthText.examples.classes));
      return { name, level: level ? Number(level) : undefined, subclass: rest || undefined };
    });
}

/** A file may give every skill its bonus, or a 0, 1 or 2. Gives those that are trained at least this many times over. */
function trainedIn(skills: string[], times: number, scores: Partial<Scores>, level: number): string[] {
  const numberIn = (written: string): number => Number(/ (-?\d+)$/.exec(written)?.[1] ?? Number.NaN);
  const areRanks = skills.every((one) => [0, 1, 2].includes(numberIn(one)));
  return skills.filter((one) => {
    const own = modifierOf(scores[SKILLS[skillNamed(one)] ?? "dex"] ?? 10);
    const ranks = areRanks ? numberIn(one) : (numberIn(one) - own) / proficiencyAt(level);
    return Number.isNaN(ranks) ? times === 1 : ranks >= times;
  });
}

export function skillNamed(written: string): string {
  const name = nameKey(englishName(written.replace(/ -?\d+$/, ""))).replace(/[_-]/g, " ");
  if (/^thie\w+['’]? tools?$/.test(name)) return THIEVES_TOOLS.name;
  return Object.hasOwn(SKILLS, name) || /tools?$/.test(name)
    ? name
    : refuse(fifthText.noSuch(written, alternatives(Object.keys(SKILLS))));
}

/** Gives each class its level. The last takes up whatever the whole level leaves, unless its own was just stated. */
export function classesFor(
  taken: Taken[],
  whole: number | undefined,
  isGiven: boolean,
  usual?: number,
): Build["classes"] {
  const { name = "", level: stated } = taken.at(-1) ?? {};
  const others = taken.slice(0, -1).map(({ name, level = 1 }) => ({ name, level }));
  const before = totalLevel({ classes: others });
  const level = (isGiven ? stated : undefined) ?? (whole ?? Math.max(usual ?? 0, before + 1)) - before;
  if (level < 1 || before + level > MAX_LEVEL || others.some((one) => one.level < 1))
    refuse(fifthText.badLevel(MAX_LEVEL));
  if (whole !== undefined && whole !== before + level) refuse(fifthText.levelsDiffer(whole, before + level));
  const twice = taken.find((one, place) => taken.slice(0, place).some(({ name }) => name === one.name));
  return twice ? refuse(buildText.classTwice(shown(twice.name))) : [...others, { name, level }];
}

/** Lays what a patch says over the old build. A character of another class keeps none of the old one's picks. */
function buildFrom(
  given: Map<string, string[]>,
  patch: Patch,
  sheet: Sheet,
  scores: Partial<Scores>,
  rules: Rules,
): Build | undefined {
  const earlier = recordOf(sheet).build;
  const taken = given.has("classes")
    ? classesIn(given.get("classes") ?? [], Boolean(patch.max_hp))
    : (earlier?.classes ?? []);
  if (!taken.length) return undefined;
  if (taken.slice(0, -1).some(({ level }) => !level)) refuse(buildText.needsEachLevel);
  const classes = classesFor(taken, patch.level, given.has("classes"), sheet.level);
  const [skills, expert] = [1, 2].map((times) => {
    const written = given.get("skills");
    return written && trainedIn(written, times, scores, totalLevel({ classes }));
  });
  const expertise = expert?.length ? [...expert, ...(given.get("expertise") ?? [])] : given.get("expertise");
  const old = earlier?.classes[0]?.name === taken[0]?.name ? earlier : undefined;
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
  const training = given.get("training")?.map(plainKey) ?? old?.training;
  const pairs = given.get("bonuses")?.map((one) => [one.split(" ")[0], Number(one.split(" ")[1])]);
  const bonuses = pairs ? buildSchema.shape.bonuses.safeParse(Object.fromEntries(pairs)).data : old?.bonuses;
  const distinct = (list?: string[]): string[] | undefined => list && [...new Set(list)];
  return {
    race: written ? (raceNamed(written)?.name ?? written) : earlier?.race,
    classes,
    skills: distinct(skills?.map(skillNamed)) ?? old?.skills ?? [],
    expertise: distinct(expertise?.map(skillNamed)) ?? old?.expertise ?? [],
    spells: distinct(given.get("spells")?.map((name) => library.spell(name)?.name ?? name)) ?? old?.spells ?? [],
    choices: distinct(choices?.map(optionNamed)) ?? old?.choices ?? [],
    armor: given.get("armor")?.map(plainKey) ?? old?.armor ?? armor,
    spellbook: given.get("spellbook")?.map((name) => library.spell(name)?.name ?? name) ?? old?.spellbook ?? [],
    ...(training?.length && { training }),
    ...(bonuses && Object.keys(bonuses).length && { bonuses }),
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
    if (score !== undefined && (score < 1 || score > MAX_SCORE)) refuse(fifthText.notAScore(term(ability), score));
    if (score) scores[ability] = score;
  }
  // The form gives the level among the stats.
  const level = patch.level ?? stats.level ?? undefined;
  const isTouched = given.size > 0 || Object.keys(scores).length > 0 || level !== undefined;
  const build = isTouched ? buildFrom(given, { ...patch, level }, sheet, scores, rules) : undefined;
  if (!build) return { stats: patch.stats && stats };
  const derived = derivedFrom(sheet, build, scores);
  // A size or a maximum that only repeats the old one, as the form's do, overrules nothing.
  const isRepeated = (name: string, size: string): boolean => {
    const { max, restoredBy = "" } = findNamed(sheet.resources, name) ?? {};
    return size === `${max} ${restoredBy}`.trim() && derived.resources?.[name] !== undefined;
  };
  const stated = Object.entries(patch.resources ?? {}).filter(([name, size]) =>
    size ? !isRepeated(name, size) : !derived.resources?.[name],
  );
  const { max_hp: inStats, ...otherStats } = stats;
  const maximum =
    [patch.max_hp, inStats].find((one) => one && (one !== sheet.maxHp || given.has("classes"))) ?? derived.max_hp ?? 1;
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
  const { build, maxHpChange = 0 } = recordOf(sheet);
  if (!build) return {};
  const { race, classes, skills, expertise, spells, choices, spellbook, armor, training = [], bonuses = {} } = build;
  // A file has no clock and no caster, so what would end with either does not travel, nor its change to the maximum.
  const lasting = sheet.conditions.filter((one) => !one.rounds && !one.minutes && !bearingOf(one).by);
  const maximum = sheet.maxHp - maxHpChange;
  return {
    hp: Math.min(sheet.hp, maximum),
    max_hp: maximum,
    conditions: Object.fromEntries(lasting.map(({ name }) => [name, true])),
    race,
    class: classes.map(({ name, level }) => `${name} ${level}`).join(" / "),
    skills,
    expertise,
    spells,
    choices,
    spellbook,
    armor_training: armor,
    other_training: training,
    own_bonuses: bonuses,
  };
}
