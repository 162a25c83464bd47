import { plainKey } from "../../../base/strings.js";
import { abilitiesIn, areScores, isAbility } from "../../../game/abilities.js";
import type { FitContext, Fitted } from "../../../game/importer.js";
import { findNamed } from "../../../game/names.js";
import { parseAttack, parseInteger } from "../../../game/notation.js";
import type { Patch } from "../../../game/patch.js";
import { fieldKey, MAX_ON_SHEET, type Resource } from "../../../game/sheet.js";
import type { Rules } from "../../../game/system.js";
import { importText } from "../../../text/importing.js";
import { listOf, type Text, type Words } from "../../../text/language.js";
import { refuse } from "../../../text/refusal.js";
import { term } from "../../../text/terms.js";
import { libraryOf } from "../content/library.js";
import { Creature } from "../creature.js";
import { slotName } from "../derived.js";
import { totalsFor } from "../describe.js";
import { ABILITIES, type Library, SKILLS } from "../entries.js";
import { classNamed } from "../origins.js";
import type { Build } from "../record.js";
import { CHOICES } from "../rows/choices.js";
import { exportKeys, MAX_LISTED, optionNamed } from "../shape.js";
import { castingOf, spellsOf } from "../spellbook.js";
import { weaponsOf } from "../weapons.js";
import { abilityNamed } from "../words.js";
import { usesLeft } from "./common.js";
import { expertsIn, isSkill, meaningOf, namesIn, trainingNamed } from "./lists.js";

// Whatever the rules can derive is left to them, so that it follows later changes. A file's total stays where it differs.

/** Tools list these among the features, though they are only headings. */
const HEADINGS =
  /^(?:hit points|proficiencies|equipment|languages?|age|size|speed|alignment|creature type|spellcasting|pact magic|fighting style|expertise|metamagic|skills?|feats?|charisma|wisdom|intelligence|core .* traits|.* subclass|.*ability scores?\b.*|increase .* scores?.*)$/i;
/** The rules take a "Longsword (Flame Tongue)" for a plain one. */
const SPECIAL_KIND = /\((?!equipped|worn|silver|adamantine)[^\d()]+\)/i;
const MAX_FEATURES = 40;
const PICKS = ["subrace", "choices", "skills", "expertise", "spells", "features", "feats"];

type Given = (meaning: ReturnType<typeof meaningOf>) => unknown[];

const distinct = (names: string[]): string[] => [...new Set(names)].slice(0, MAX_LISTED);
const numberIn = ([value]: unknown[]): number | undefined =>
  parseInteger(/^[+-]?\d+/.exec(String(Object(value).walk ?? value))?.[0]);

/** Finds the option that a feature is, as in "Fighting Style: Archery". "Unarmored Defense" is none. */
function optionFor(feature: string): string | undefined {
  const name = plainKey(feature).replace(
    /^(?:fighting style|(?:eldritch )?invocations?|metamagic|pact boon)\W+|\)$|(?: [-–—]|:) .*/g,
    "",
  );
  const option = optionNamed(name);
  const isSubclass = / domain$|^(?:college|circle|oath|way|path|school) of /.test(name);
  return CHOICES.some(({ options }) => options.includes(option)) && (option === name || isSubclass)
    ? option
    : undefined;
}

/** Of tools, the rules roll only for thieves'. */
const isRolled = (name: string): boolean => Object.hasOwn(SKILLS, plainKey(name)) || /^thie\w+.? tools$/i.test(name);

const skillsIn = (given: Given): string[] =>
  namesIn(given("skills"), true).map((one) => one.replace(/ \+(?=\d+$)/, " "));

/** Gives the keys that `shape` reads, as plain lists of what it can take. */
function picksIn(given: Given, library: Library): Record<string, string[]> {
  const trained = namesIn(given("proficiencies"));
  const skills = [...skillsIn(given).filter(isSkill), ...trained.filter(isRolled)];
  // People write "Firebolt" as often as "Fire Bolt".
  const spelt = new Map(library.names("spell").map((name) => [fieldKey(name), name]));
  const spellsIn = (value: unknown): string[] => namesIn(value).map((name) => spelt.get(fieldKey(name)) ?? name);
  const picks = {
    class: namesIn(given("classes"), true).flatMap((one) => one.split(/\/(?![^(]*\))/)),
    subrace: namesIn(given("subrace")),
    race: namesIn(given("race")).map((race) => race.replace(/^variant (\w+)$|^(\w+) \(?variant\)?$/i, "variant $1$2")),
    skills,
    expertise: [...namesIn(given("expertise")), ...given("skills").flatMap(expertsIn)].filter(isSkill),
    spells: spellsIn(given("spells")).filter((one) => !/^\d/.test(one)),
    spellbook: spellsIn(given("spellbook")),
    choices: [
      ...namesIn(given("choices")).map((one) => one.replace(/^evoker$/i, "evocation")),
      ...namesIn([given("features"), given("feats")]).flatMap((one) => optionFor(one) ?? []),
    ],
  };
  return {
    ...Object.fromEntries(Object.entries(picks).flatMap(([key, list]) => (list.length ? [[key, distinct(list)]] : []))),
    // Without this key a character is trained in the armour that they carry, so an empty list counts.
    ...(given("armor").length > 0 && { armor_training: namesIn(given("armor")) }),
  };
}

/** Keeps the saved attacks that the rules would not give. A weapon that is named only there becomes an item. */
function attacksBeyond(creature: Creature, attacks: Record<string, string>): Record<string, string> {
  const isDerived = ([name, numbers]: [string, string]): boolean => {
    const known = creature.library.gear(name)?.name ?? name;
    const weapon = weaponsOf(creature).find(({ power }) => findNamed([power], known));
    if (!weapon) return Boolean(creature.library.spell(name) && findNamed(spellsOf(creature), name));
    const [saved, derived] = [parseAttack(name, numbers), totalsFor(creature, weapon)];
    const added = (dice = ""): number => Number(/[+-]\d+$/.exec(dice)?.[0] ?? 0);
    const hasMoreDice = saved.damage.split("d").length > 2;
    return saved.bonus === derived.toHit && added(saved.damage) <= added(derived.damage[0]) && !hasMoreDice;
  };
  return Object.fromEntries(Object.entries(attacks).filter((attack) => !isDerived(attack)));
}

/** Reads `{ "1": 4 }` or `{ "1st": { "max": 4, "used": 1 } }`. */
function slotsIn([slots]: unknown[]): [string, string][] {
  return Object.entries(Object(slots)).flatMap(([key, size]): [string, string][] => {
    const { max, total, used, expended, current, remaining, level } = Object(size);
    const most = parseInteger(max ?? total ?? size);
    const left = parseInteger(current ?? remaining);
    const place = Number(level ?? (Array.isArray(slots) ? Number(key) + 1 : /[1-9]/.exec(key)?.[0]));
    const spent = left === undefined ? (parseInteger(used ?? expended) ?? 0) : Math.max(0, (most ?? 0) - left);
    return most && most > 0 && place ? [[slotName(place), usesLeft(most, spent)]] : [];
  });
}

/** Gives a file's resources under the rules' names, so that "Ki Points" are the ki that features spend. */
function resourcesFor(derived: Resource[], stated: [string, string][], spent: unknown): Record<string, string> {
  const ownFor = (name: string): Resource | undefined =>
    findNamed(derived, name) ??
    findNamed(derived, `pact ${name}`) ??
    derived.find((one) => ` ${plainKey(name).replace(/[:()]/g, " ")} `.includes(` ${plainKey(one.name)} `));
  const resources = new Map<string, string>();
  for (const [name, count] of Object.entries(Object(spent))) {
    const own = ownFor(name);
    if (own && Number(count) > 0)
      resources.set(own.name, usesLeft(own.max, Math.floor(Number(count)), own.restoredBy ?? ""));
  }
  for (const [name, size] of stated) {
    const own = ownFor(name);
    const isPact = own?.name === `pact ${name}`;
    if (!own || own.name === name || !resources.has(own.name))
      resources.set(own?.name ?? name, isPact ? size.replace("long", "short") : size);
  }
  const [known, others] = [true, false].map((is) =>
    [...resources].filter(([name]) => Boolean(findNamed(derived, name)) === is),
  );
  return Object.fromEntries([...(known ?? []), ...(others ?? []).slice(0, MAX_ON_SHEET.resources - derived.length)]);
}

function bonusesFor(creature: Creature, given: Given, initiative?: number | null): Build["bonuses"] {
  const [speed, baseSpeed, dc] = [numberIn(given("speed")), numberIn(given("baseSpeed")), numberIn(given("spellDc"))];
  const { speed: derivedSpeed, sheet } = creature;
  // The rules add half of a bard's proficiency themselves, and a tired character's speed says nothing of their own.
  const addsItself = creature
    .modifiers("check", ["initiative", "dex"])
    .some(({ value }) => value === "half-proficiency");
  const leads = {
    speed: baseSpeed
      ? baseSpeed - (creature.race?.speed ?? 30)
      : speed && !sheet.conditions.length
        ? speed - derivedSpeed
        : 0,
    initiative: typeof initiative === "number" && !addsItself ? initiative - creature.mod("dex") : 0,
    spell: dc && spellsOf(creature).length ? dc - castingOf(creature).dc : 0,
  };
  const stated = Object.assign({}, ...given("bonuses"));
  return { ...stated, ...Object.fromEntries(Object.entries(leads).filter(([, lead]) => lead && Math.abs(lead) <= 60)) };
}

/** Names what stays on the sheet though the rules have nothing for it. */
function unknownIn({ record: { build }, race, library, sheet }: Creature): Words[] {
  if (!build) return [];
  const hasNoRule = (item: string): boolean => {
    const gear = library.gear(item);
    return !gear || Boolean((gear.weapon ?? gear.armor) && SPECIAL_KIND.test(item));
  };
  const lists: [Text, string[]][] = [
    [importText.parts.class, build.classes.map(({ name }) => name).filter((name) => !classNamed(name))],
    [importText.parts.race, build.race && !race?.kinds.includes(build.race) ? [build.race] : []],
    [importText.parts.subclass, build.choices.filter((one) => !CHOICES.some(({ options }) => options.includes(one)))],
    [importText.parts.items, sheet.items.map(({ name }) => name).filter(hasNoRule)],
    [importText.parts.spells, build.spells.filter((name) => !library.spell(name))],
  ];
  return lists.filter(([, names]) => names.length).map(([label, names]) => importText.labelled(label, listOf(names)));
}

export function fit(written: Patch, { rules, sheetFrom }: FitContext<Rules>): Fitted {
  const abilities = abilitiesIn(written.stats);
  if (abilities.length > 1 && abilities.every(([, value]) => value < 8)) refuse(importText.notScores);
  const extra = Object.entries(written.extra ?? {})
    .flatMap(withCastingOpened)
    .flatMap(withOriginOpened)
    .filter(([key, value]) => isFilled(value) || meaningOf(key) === "armor");
  const entries = [...extra, ...Object.entries(written.stats ?? {})].filter(([key]) => !isAbility(key));
  const given: Given = (meaning) => entries.filter(([key]) => meaningOf(key) === meaning).map(([, value]) => value);
  const library = libraryOf(rules);
  const picks = picksIn(given, library);
  const notes = extra.filter(([key]) => !meaningOf(key));
  if (!picks.class) return { patch: { ...written, extra: written.extra && Object.fromEntries(extra) } };

  const { attacks = {}, defense, ...rest } = written;
  const carried = Object.keys(written.items ?? {}).map((name) => library.gear(name)?.name);
  const wielded = Object.keys(attacks).filter(
    (name) => library.gear(name)?.weapon && !carried.includes(library.gear(name)?.name),
  );
  const items = wielded.length
    ? { ...written.items, ...Object.fromEntries(wielded.map((name) => [name, 1])) }
    : written.items;
  const isInitiative = (name: string): boolean => /^(?:init|initiative|initiativebonus|先攻)$/.test(fieldKey(name));
  const stats = Object.entries(written.stats ?? {});
  const own = Object.fromEntries(stats.filter(([name]) => !isInitiative(name) && !meaningOf(name)));
  // Without the file's maximum, its HP is the only total that a class from another book has.
  const isForeign = picks.class.some((one) => !one.split(/\P{L}+/u).some(classNamed) && !/\p{sc=Han}/u.test(one));
  const patch = { ...rest, items, stats: own, max_hp: written.max_hp ?? (isForeign ? written.hp : undefined) };
  const creatureOf = (extra: Patch["extra"]): Creature =>
    Creature.of(sheetFrom({ ...patch, resources: {}, extra }), rules);

  const bare = creatureOf(picks);
  const saves = namesIn(given("saves")).map((one) => `${one} save`);
  const trained = [...namesIn([given("proficiencies"), given("training")]), ...saves];
  const isCovered = (name: string): boolean =>
    bare.isTrained(name) ||
    bare.isTrained(
      library.gear(name)?.weapon?.martial === false ? "simple" : library.gear(name)?.weapon ? "martial" : "",
    );
  const training = distinct(trained.flatMap((one) => trainingNamed(one) ?? []).filter((one) => !isCovered(one)));
  const creature = training.length ? creatureOf({ ...picks, other_training: training }) : bare;

  const { hp: _hp, max_hp: _max, conditions: _conditions, ...build } = exportKeys(creature.sheet);
  const isNew = (name: string): boolean =>
    !HEADINGS.test(name) && !optionFor(name) && !findNamed(creature.features, name);
  const forDm = {
    feats: distinct(namesIn(given("feats")).filter(isNew)),
    features: distinct(namesIn(given("features")).filter(isNew)).slice(0, MAX_FEATURES),
    other_skills: skillsIn(given).filter((one) => !isSkill(one)),
    proficiencies: distinct(
      namesIn(given("proficiencies")).filter((one) => !trainingNamed(one) && !isRolled(one) && !HEADINGS.test(one)),
    ),
  };
  const missing = ABILITIES.filter((one) => !abilities.some(([name]) => abilityNamed(name) === one));
  const hasBook = creature.classes.some(({ name }) => name === "wizard");
  const chosen = {
    ...build,
    spellbook: hasBook ? creature.record.build?.spellbook.filter((name) => library.spell(name)?.level !== 0) : [],
    own_bonuses: bonusesFor(creature, given, stats.find(([name]) => isInitiative(name))?.[1]),
  };
  // An empty list would clear the sheet's, which only a file that speaks of that list may do.
  const mentioned = Object.keys(written.extra ?? {}).map(meaningOf);
  const isStated = ([key, list]: [string, unknown]): boolean =>
    Object.keys(list ?? {}).length > 0 || mentioned.some((one) => one === meaningOf(key) || one === "proficiencies");
  const stated = [...slotsIn(given("slots")), ...Object.entries(written.resources ?? {})];
  const unprepared = hasBook ? [] : (picks.spellbook ?? []).filter((name) => !picks.spells?.includes(name));
  return {
    patch: {
      ...patch,
      defense: defense === creature.ac ? undefined : defense,
      stats: { ...own, ...((defense === undefined || defense === creature.ac) && { defense: null }) },
      attacks: attacksBeyond(creature, attacks),
      resources: resourcesFor(creature.sheet.resources, stated, given("spent")[0]),
      extra: {
        ...Object.fromEntries(Object.entries(chosen).filter(isStated)),
        ...(!build.race && { race: [] }),
        ...Object.fromEntries(notes),
        ...Object.fromEntries(
          Object.entries({ ...forDm, unprepared }).flatMap(([key, list]) => (list.length ? [[key, list]] : [])),
        ),
      },
    },
    unread: unknownIn(creature),
    madeUp: missing.length ? importText.usualScores(listOf(missing.map((one) => term(one)))) : undefined,
  };
}

/** Lifts spells, slots and the DC out of a "spellcasting" section. Its other keys only repeat what the class says. */
function withCastingOpened([key, value]: [string, unknown]): [string, unknown][] {
  const inside = /^(?:spellcasting|magic|施法)$/.test(fieldKey(key)) ? Object.entries(Object(value)) : [];
  const lifted = inside.filter(([name]) => ["spells", "spellbook", "slots", "spellDc"].includes(meaningOf(name) ?? ""));
  return lifted.length ? lifted : [[key, value]];
}

/** Lifts a subclass, a subrace and the like out of the class or race that holds them. The rest is kept for the DM. */
function withOriginOpened(entry: [string, unknown]): [string, unknown][] {
  const [key, value] = entry;
  if (!["classes", "race"].includes(meaningOf(key) ?? "")) return [entry];
  const inside = [value].flat().flatMap((one) => (Object(one).name ? Object.entries(Object(one)) : []));
  const lifted = inside.flatMap(([name, part]): [string, unknown][] => {
    const meaning = meaningOf(name);
    if (!part || ["name", "level"].includes(name) || meaning === "derived") return [];
    return [[meaning && PICKS.includes(meaning) ? name : `${key}.${name}`, part]];
  });
  return [entry, ...lifted];
}

const isFilled = (value: unknown): boolean => !Array.isArray(value) || value.some(Boolean);

/** A class that the rules know makes a character one of theirs, if its abilities are scores. */
export function recognises({ extra = {}, stats }: Patch): boolean {
  const abilities = abilitiesIn(stats);
  const keys = Object.keys(extra).filter(
    (key) => meaningOf(key) === "classes" && (abilities.length || /^class/i.test(key)),
  );
  const words = namesIn(
    keys.map((key) => extra[key]),
    true,
  ).flatMap((one) => one.split(/\P{L}+/u));
  return words.some(classNamed) && (!abilities.length || areScores(abilities));
}
