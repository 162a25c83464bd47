import { LRUCache } from "lru-cache";
import { plainKey } from "../../base/strings.js";
import { modifierOf } from "../../game/abilities.js";
import { sideOf } from "../../game/fight.js";
import { findNamed } from "../../game/names.js";
import type { Condition, Sheet } from "../../game/sheet.js";
import type { Rules } from "../../game/system.js";
import { libraryOf } from "./content/library.js";
import { bareName } from "./content/monster-powers.js";
import { ABILITIES, type Ability, type Gear, type Library, type Monster, type Size, SKILLS } from "./entries.js";
import type { Feature } from "./feature.js";
import { fill, numberFrom, proficiencyAt, type Values } from "./formula.js";
import { holds, type Modifier, parseModifier, type Subject, splitModifiers } from "./modifiers.js";
import { type CharacterClass, classNamed, type Race, raceNamed } from "./origins.js";
import { type Bearing, type Build, bearingOf, recordOf, type SheetRecord } from "./record.js";
import { FEATURES } from "./rows/features.js";

/** A source is a feature, an item, a stat block or an effect, with the values that its formulas use. */
export interface Source {
  name: string;
  modifiers: Modifier[];
  values: Values;
  /** An effect comes from this condition on the sheet. */
  condition?: Condition;
  bearing?: Bearing;
}

/** This is a modifier that applies, with its formula filled in. */
export type Active = Modifier & { source: Source };
export type OwnFeature = Feature & { classLevel: number };

export const WILD_SHAPE = "wild shape";
const USUAL_SPEED = 30;
const CRAWL = 10;

/** A creature that can hardly walk is met in its own element, so it swims or burrows. Any other walks or flies. */
function speedOnBoard({ walk = 0, fly = 0, ...others }: Record<string, number>): number {
  return Math.max(walk, fly, ...(walk <= CRAWL ? Object.values(others) : []));
}
const MAX_DEX_IN_ARMOR = { light: Infinity, medium: 2, heavy: 0, shield: 0 };

export const tagOf = (name: string): string => plainKey(name).replaceAll(" ", "-");
export const totalLevel = ({ classes }: Pick<Build, "classes">): number =>
  classes.reduce((sum, { level }) => sum + level, 0);

const parsed = new LRUCache<string, Modifier[]>({
  max: 5000,
  memoMethod: (list) => splitModifiers(list).flatMap((words) => parseModifier(words) ?? []),
});

/** Lists a build's features. Of rows with one name, the later levels' fields win. */
export function featuresOf(build: Build): OwnFeature[] {
  const levels = new Map(build.classes.map(({ name, level }) => [name, level]));
  for (const kind of raceNamed(build.race ?? "")?.kinds ?? []) levels.set(kind, totalLevel(build));
  const own = FEATURES.filter(
    ({ of, level = 1, needs }) => (levels.get(of) ?? 0) >= level && (!needs || build.choices.includes(needs)),
  )
    .map((row) => ({ ...row, classLevel: levels.get(row.of) ?? 0 }))
    .sort((a, b) => a.classLevel - b.classLevel);
  const byName = new Map<string, OwnFeature>();
  for (const row of own) byName.set(row.name, { ...byName.get(row.name), ...row });
  return [...byName.values()];
}

/** A creature is a sheet with everything that the rules derive from it. It never changes. */
export class Creature {
  static readonly #known = new WeakMap<Sheet, Creature>();

  readonly record: SheetRecord;
  /** A monster has its own, and a druid the beast's while in its shape. */
  readonly statBlock?: Monster;
  readonly isShaped: boolean;
  readonly race?: Race;
  readonly classes: (CharacterClass & { level: number })[];
  readonly features: OwnFeature[];
  readonly gear: Gear[];
  readonly prof: number;
  readonly values: Values;
  readonly sources: Source[];
  readonly armor?: Gear;
  readonly tags: Set<string>;
  readonly ac: number;
  readonly #trained: Set<string>;
  #effectTags: string[] = [];

  static of(sheet: Sheet, rules: Pick<Rules, "content">): Creature {
    const [known, library] = [Creature.#known.get(sheet), libraryOf(rules)];
    const creature = known?.library === library ? known : new Creature(sheet, library);
    Creature.#known.set(sheet, creature);
    return creature;
  }

  private constructor(
    readonly sheet: Sheet,
    readonly library: Library,
  ) {
    this.record = recordOf(sheet);
    const { build, monster } = this.record;
    const shape = findNamed(sheet.conditions, WILD_SHAPE);
    const beast = shape && library.monster(bearingOf(shape).choice ?? "");
    this.isShaped = Boolean(beast);
    this.statBlock = beast ?? (monster ? library.monster(monster) : undefined);
    this.race = build?.race ? raceNamed(build.race) : undefined;
    this.classes = (build?.classes ?? []).flatMap(({ name, level }) => {
      const found = classNamed(name);
      return found ? { ...found, level } : [];
    });
    this.features = build ? featuresOf(build) : [];
    this.gear = beast ? [] : sheet.items.flatMap(({ name }) => library.gear(name) ?? []);
    const level = build ? totalLevel(build) : Math.max(1, this.statBlock?.challenge ?? sheet.level ?? 1);
    this.prof = proficiencyAt(level);
    this.values = { ...Object.fromEntries(ABILITIES.map((one) => [one, this.mod(one)])), prof: this.prof, level };
    this.#trained = new Set([
      // Only a first class trains heavy armour.
      ...this.classes.flatMap(({ trains }, place) => trains.filter((one) => !place || one !== "heavy")),
      ...[...this.features, this.race].flatMap((one) => one?.trains ?? []),
      ...(this.classes[0]?.saves.map((ability) => `${ability} save`) ?? []),
      ...(build ? [...build.skills, ...build.expertise, ...build.armor, ...(build.training ?? [])] : []),
    ]);
    this.sources = this.#sources();
    ({ armor: this.armor, tags: this.tags, ac: this.ac } = this.#dress());
  }

  get id(): string {
    return this.sheet.id;
  }

  get name(): string {
    return this.sheet.name;
  }

  get isFriend(): boolean {
    return sideOf(this.sheet) === "party";
  }

  /** Lists its type, and its race if it has one. */
  get kinds(): string[] {
    return [this.statBlock?.type ?? "humanoid", ...(this.race?.kinds ?? [])];
  }

  get size(): Size {
    return this.statBlock?.size ?? this.race?.size ?? "medium";
  }

  /** Gives the least face of a d6 on which each of its powers comes back, if it does. */
  get recharges(): Map<string, number | undefined> {
    return new Map(this.statBlock?.powers.map(({ name, shares = name, recharge }) => [shares, recharge]));
  }

  get speed(): number {
    const base = this.statBlock
      ? speedOnBoard(this.statBlock.speed)
      : (this.race?.speed ?? USUAL_SPEED) + (this.record.build?.bonuses?.speed ?? 0);
    const isWeighedDown = (this.armor?.armor?.strength ?? 0) > this.score("str") && !this.kinds.includes("dwarf");
    const factors: Record<string, number> = { none: 0, half: 0.5, double: 2 };
    const changes = this.modifiers("speed").map(({ value }) => value);
    const added = changes.reduce((sum, value) => sum + (value in factors ? 0 : numberFrom(value, {})), base);
    return Math.max(
      0,
      Math.floor(changes.reduce((feet, value) => feet * (factors[value] ?? 1), added - (isWeighedDown ? 10 : 0))),
    );
  }

  /** A druid in a beast's shape keeps their own mind. */
  score(ability: Ability): number {
    const isMental = ABILITIES.indexOf(ability) > 2;
    const own = findNamed(this.sheet.stats, ability)?.value;
    const block = this.statBlock?.abilities[ability];
    return (this.isShaped && !isMental ? block : (own ?? block)) ?? 10;
  }

  mod(ability: Ability): number {
    return modifierOf(this.score(ability));
  }

  isAnyOf(kinds: string[]): boolean {
    return this.kinds.some((kind) => kinds.includes(kind));
  }

  isTrained(what: string): boolean {
    return this.#trained.has(what);
  }

  /** Gives what training adds to a skill or to a save such as "dex save". A stat block's figure is taken as it is. */
  training(what: string): { bonus: number; kind: "proficiency" | "expertise" } {
    const ability = SKILLS[what] ?? (what.slice(0, 3) as Ability);
    const listed =
      what in SKILLS
        ? this.statBlock?.skills[what]
        : what.endsWith(" save")
          ? this.statBlock?.saves[ability]
          : undefined;
    const isExpert = this.record.build?.expertise.includes(what) ?? false;
    const untrained = (what === "initiative" && this.record.build?.bonuses?.initiative) || 0;
    const own = this.isTrained(what) ? this.prof * (isExpert ? 2 : 1) : untrained;
    const bonus = listed === undefined ? own : Math.max(listed - this.mod(ability), own || -Infinity);
    return { bonus, kind: isExpert ? "expertise" : "proficiency" };
  }

  /** Lists the modifiers of a subject that apply with these tags, towards another creature if there is one. */
  modifiers(subject: Subject, tags: string[] = [], other?: Creature, values?: Values): Active[] {
    return this.#applying(subject, [...this.tags, ...tags], other, values);
  }

  has(subject: Subject, value: string, tags: string[] = [], other?: Creature): boolean {
    return this.modifiers(subject, tags, other).some((one) => one.value.split("/").includes(value));
  }

  #applying(subject: Subject, tags: string[], other?: Creature, values?: Values): Active[] {
    const towards = other ? this.#tagsTowards(other) : [];
    return this.sources.flatMap((source) => {
      const own = source.modifiers.filter((one) => one.subject === subject);
      if (!own.length) return [];
      const { by, choice = "" } = source.bearing ?? {};
      const all = new Set([
        ...tags,
        ...towards,
        `choice-${tagOf(choice)}`,
        ...(other && by === other.id ? ["vs-user"] : []),
      ]);
      const filled = (value: string): string =>
        value === "choice"
          ? tagOf(choice)
          : NAMED.includes(subject)
            ? value
            : fill(value, { ...values, ...this.values, ...source.values, ability: abilityIn(all, this) });
      return own.filter((one) => holds(one, all)).map((one) => ({ ...one, value: filled(one.value), source }));
    });
  }

  #tagsTowards({ kinds, sheet }: Creature): string[] {
    const isMarked = sheet.conditions.some((one) => plainKey(one.name) === "marked" && bearingOf(one).by === this.id);
    return [...kinds, ...(sheet.hp < sheet.maxHp ? ["hurt"] : []), ...(isMarked ? ["marked"] : [])].map(
      (one) => `vs-${tagOf(one)}`,
    );
  }

  #sources(): Source[] {
    const { sheet, library, statBlock } = this;
    const source = (name: string, list = "", values: Values = {}): Source => ({
      name,
      modifiers: parsed.memo(list),
      values,
    });
    const effects = new Map<string, Source>();
    const addEffect = (name: string, condition?: Condition): void => {
      if (effects.has(tagOf(name))) return;
      const bearing = condition && bearingOf(condition);
      // The effect by which a caster keeps a spell going does not put that spell on them.
      const list = bearing?.spell ? "" : library.effect(name)?.modifiers;
      const effect = { ...source(condition?.name ?? name, list, bearing?.values), condition, bearing };
      effects.set(tagOf(name), effect);
      for (const { subject, value } of effect.modifiers)
        if (subject === "is") addEffect(value.replaceAll("-", " "), condition);
    };
    for (const condition of sheet.conditions) addEffect(condition.name, condition);
    if (!sheet.hp) addEffect("unconscious");
    this.#effectTags = [...effects.keys()].map((tag) => `is-${tag}`);
    return [
      ...this.features.map(({ name, modifiers, classLevel }) => source(name, modifiers, { level: classLevel })),
      ...[...new Map(this.gear.map((one) => [one.name, one])).values()].map(({ name, modifiers }) =>
        source(name, modifiers),
      ),
      ...(statBlock ? [source("traits", statBlock.modifiers)] : []),
      ...(statBlock?.traits ?? []).flatMap(({ name, modifiers }) =>
        modifiers ? source(bareName(name), modifiers) : [],
      ),
      ...effects.values(),
    ];
  }

  /** Wears whichever armour and shield give the best AC. A defence that is set on the sheet stands in for both. */
  #dress(): { armor?: Gear; tags: Set<string>; ac: number } {
    const wearable = this.gear.filter(
      ({ armor, name, base = name }) =>
        armor &&
        !this.statBlock &&
        (!this.record.build || this.isTrained(armor.weight) || this.isTrained(plainKey(base))),
    );
    const worth = (gear?: Gear): number => (gear?.armor?.ac ?? 0) + (gear?.plus ?? 0);
    const isStowed = this.#effectTags.includes("is-shield-stowed");
    const [shield] = wearable
      .filter(({ armor }) => armor?.weight === "shield" && !isStowed)
      .sort((a, b) => worth(b) - worth(a));
    const outfits = [undefined, ...wearable.filter(({ armor }) => armor?.weight !== "shield")].map((armor) => {
      const weight = armor?.armor?.weight;
      const tags = [
        ...this.#effectTags,
        weight ? "armored" : "unarmored",
        `${weight}-armor`,
        ...(shield ? ["shield"] : []),
      ];
      const numbers = (subject: Subject): number[] =>
        this.#applying(subject, tags).map(({ value }) => numberFrom(value, {}));
      const dex = weight === "heavy" ? 0 : Math.min(this.mod("dex"), MAX_DEX_IN_ARMOR[weight ?? "light"]);
      const worn = Math.max((armor ? worth(armor) : 10) + dex, ...numbers("base-ac")) + worth(shield);
      const fixed = this.isShaped ? this.statBlock?.ac : (this.sheet.defense ?? this.statBlock?.ac);
      // A set defence still gives way to a better one from a spell, and has the features' bonuses in it already.
      const fromEffects = (subject: Subject): number[] =>
        this.#applying(subject, tags).flatMap(({ value, source }) => (source.condition ? numberFrom(value, {}) : []));
      const parts =
        fixed === undefined
          ? [worn, ...numbers("ac")]
          : [Math.max(fixed, ...fromEffects("base-ac")), ...fromEffects("ac")];
      return {
        armor,
        tags: new Set(tags),
        ac: Math.max(
          parts.reduce((sum, part) => sum + part),
          ...numbers("least-ac"),
        ),
      };
    });
    return outfits.reduce((best, outfit) => (outfit.ac > best.ac ? outfit : best));
  }
}

/** These subjects take a name and not a formula. */
const NAMED: Subject[] = ["resist", "immune", "vulnerable", "weapon-ability", "bonus-action", "on-damage", "is"];

/** In a formula, `ability` is the modifier that the roll uses. */
function abilityIn(tags: Set<string>, creature: Creature): number | undefined {
  const ability = ABILITIES.find((one) => tags.has(one));
  return ability && creature.mod(ability);
}
