import { z } from "zod";
import type { Converted } from "../../../game/importer.js";
import { importText } from "../../../text/importing.js";
import { refuse } from "../../../text/refusal.js";
import { ABILITIES, type Ability, SKILLS } from "../entries.js";
import { modifierOf } from "../formula.js";
import { pactSlotsOf } from "../origins.js";
import { hitDieOf, slotName } from "../shape.js";
import { BASE_DC } from "../spellbook.js";
import {
  attacksWith,
  casterLevelOf,
  flag,
  given,
  listOf,
  maybe,
  name,
  note,
  number,
  part,
  proficiencyAt,
  slotsAt,
  sum,
  usesLeft,
  words,
} from "./common.js";

// A Foundry actor stores what was chosen and spent. Its totals are worked out when a world loads it, and not exported.

/** These are in the order of our table of skills. */
const SKILL_KEYS = "ath acr slt ste arc his inv nat rel ani ins med prc sur dec itm prf per".split(" ");
const TRAINING: Record<string, string> = {
  sim: "simple",
  mar: "martial",
  lgt: "light",
  med: "medium",
  hvy: "heavy",
  shl: "shield",
};
const SHARES: Record<string, number> = { full: 1, half: 1 / 2, artificer: 1 / 2, third: 1 / 3 };
const GEAR = ["weapon", "equipment", "consumable", "tool", "loot", "container", "backpack"];
const MODES = { add: 2, upgrade: 4, override: 5 };
/** In older versions this number marks an item that needs attunement and lacks it. */
const UNATTUNED = 1;

const formula = z.coerce.string().catch("");
const changes = listOf(z.object({ key: words, value: formula, mode: number, type: words }));
const effects = listOf(
  z.object({
    disabled: flag,
    transfer: flag,
    origin: words,
    statuses: listOf(name),
    duration: part({ seconds: number, rounds: number, value: number }),
    changes,
    system: part({ changes }),
  }),
);
const recordOf = <Schema extends z.ZodType>(schema: Schema) => z.record(z.string(), maybe(schema)).catch({});
/** A collection is a list in some versions, and a map by id in others. */
const valuesOf = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => Object.values(value ?? {}), listOf(schema));
/** Before version 10, `system` was called `data`. */
const document = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => ({ ...Object(value), system: Object(value).system ?? Object(value).data }), z.object(shape));

const itemSchema = document({
  _id: words,
  name,
  type: words,
  effects,
  system: part({
    quantity: given,
    equipped: flag,
    attuned: flag,
    attunement: z.unknown().optional(),
    levels: number,
    level: number,
    hitDice: words,
    hitDiceUsed: number,
    hd: part({ denomination: words, spent: number }),
    advancement: valuesOf(z.object({ type: words, value: recordOf(z.union([z.string(), z.number()])) })),
    spellcasting: part({ progression: words, ability: words }),
    classIdentifier: words,
    identifier: words,
    movement: part({ walk: number }),
    type: part({ value: words }),
    armor: part({ value: number, dex: given, type: words, magicalBonus: number }),
    magicalBonus: number,
    properties: listOf(words),
    damage: part({ base: part({ number, denomination: number }), parts: listOf(listOf(words)) }),
    prepared: given,
    preparation: part({ mode: words, prepared: flag }),
    uses: part({ max: number, value: given, spent: number, per: words, recovery: listOf(z.object({ period: words })) }),
  }),
});
type Item = z.output<typeof itemSchema>;

const trait = part({ value: listOf(name) });
const actorSchema = document({
  name,
  effects,
  items: listOf(itemSchema),
  system: part({
    abilities: recordOf(z.object({ value: number, proficient: number })),
    skills: recordOf(z.object({ value: number })),
    spells: recordOf(z.object({ value: number })),
    currency: part({ pp: number, gp: number, ep: number, sp: number, cp: number }),
    attributes: part({
      ac: part({ calc: words, flat: given, value: given }),
      hp: part({
        value: given,
        max: given,
        temp: number,
        tempmax: number,
        bonuses: part({ level: formula, overall: formula }),
      }),
      init: part({ bonus: formula }),
      movement: part({ walk: number }),
      exhaustion: number,
    }),
    details: part({
      race: name,
      background: name,
      originalClass: words,
      xp: part({ value: number }),
      biography: part({ value: words }),
      trait: words,
      ideal: words,
      bond: words,
      flaw: words,
    }),
    traits: part({ languages: trait, weaponProf: trait, armorProf: trait }),
  }),
});
type Actor = z.output<typeof actorSchema>;

const markSchema = document({ name: z.string(), type: z.string(), system: z.object({}) });
const fifthSchema = document({
  system: z.object({
    abilities: z.object({ wis: z.object({ value: z.unknown() }) }),
    attributes: z.object({ hp: z.object({}) }),
  }),
});

const isLasting = ({ duration }: Actor["effects"][number]): boolean => !sum(Object.values(duration));

function isInUse({ type, system: { equipped, attuned, attunement } }: Item): boolean {
  return !GEAR.includes(type) || (equipped && (attuned || (attunement !== "required" && attunement !== UNATTUNED)));
}

class Totals {
  readonly classes: Item[];
  readonly level: number;
  readonly scores: Record<Ability, number>;
  readonly #changes: z.output<typeof changes>;

  constructor(readonly actor: Actor) {
    const { items, effects, system } = actor;
    const isFirst = ({ _id }: Item): number => Number(_id === system.details.originalClass);
    this.classes = this.all("class").sort((a, b) => isFirst(b) - isFirst(a));
    this.level = sum(this.classes.map((one) => one.system.levels));
    // Older versions copy an item's effects to the actor, and they must count only once.
    const own = effects.filter(
      ({ origin }) => !items.some(({ _id, effects }) => _id && effects.length && origin.endsWith(_id)),
    );
    const granted = items.filter(isInUse).flatMap((item) => item.effects.filter(({ transfer }) => transfer));
    this.#changes = [...own, ...granted]
      .filter((one) => !one.disabled && isLasting(one))
      .flatMap((one) => [...one.changes, ...one.system.changes]);
    const scores = ABILITIES.map((one) => [
      one,
      this.changed(`abilities.${one}.value`, system.abilities[one]?.value || 10),
    ]);
    this.scores = Object.fromEntries(scores);
  }

  all(type: string): Item[] {
    return this.actor.items.filter((item) => item.type === type);
  }

  mod(ability: Ability): number {
    return modifierOf(this.scores[ability]);
  }

  #changesTo(path: string): z.output<typeof changes> {
    return this.#changes.filter(({ key }) => key === `system.${path}` || key === `data.${path}`);
  }

  /** Works out a sum of numbers, levels and proficiency. Any other formula gives NaN. */
  #valueOf(written: string): number {
    const levels = this.classes.map(({ name, system }) => [
      `@classes.${system.identifier || name.toLowerCase()}.levels`,
      system.levels,
    ]);
    const known = new Map<unknown, number>([
      ["@details.level", this.level],
      ["@prof", proficiencyAt(this.level)],
      ...(levels as [string, number][]),
    ]);
    return sum(
      written
        .replaceAll(" ", "")
        .split("+")
        .map((term) => known.get(term) ?? Number(term)),
    );
  }

  /** Applies the effects that change a number by a number. */
  changed(path: string, start: number | string = 0): number {
    return this.#changesTo(path).reduce(
      (now, change) => {
        const [value, mode] = [this.#valueOf(change.value), change.mode || Object(MODES)[change.type]];
        const results = { [MODES.add]: now + value, [MODES.upgrade]: Math.max(now, value), [MODES.override]: value };
        return Number.isInteger(results[mode]) ? Number(results[mode]) : now;
      },
      this.#valueOf(String(start)) || 0,
    );
  }

  get maxHp(): number | undefined {
    const { max, tempmax, bonuses } = this.actor.system.attributes.hp;
    if (max) return max + tempmax;
    const levels = this.classes.flatMap(({ name, system: { hd, hitDice, advancement, levels } }) => {
      const die = Number((hd.denomination || hitDice).slice(1)) || hitDieOf(name);
      const rolls = Object.entries(advancement.find(({ type }) => type === "HitPoints")?.value ?? {});
      const gained = rolls
        .filter(([level]) => Number(level) <= levels)
        .map(([, roll]) => (roll === "max" ? die : Number(roll) || die / 2 + 1));
      return gained.map((hp) => Math.max(1, hp + this.mod("con")));
    });
    const [each, once] = [
      this.changed("attributes.hp.bonuses.level", bonuses.level),
      this.changed("attributes.hp.bonuses.overall", bonuses.overall),
    ];
    return levels.length ? sum(levels) + each * this.level + once + tempmax : undefined;
  }

  /** Gives nothing for a formula of the player's own. */
  get ac(): number | undefined {
    const { calc, flat, value } = this.actor.system.attributes.ac;
    const way = this.#changesTo("attributes.ac.calc").at(-1)?.value ?? calc;
    if (!way || way === "flat") return flat ?? value;
    const worn = (...kinds: string[]): { ac: number; dex?: number; kind: string }[] =>
      this.all("equipment").flatMap((item) => {
        const { armor, type, equipped } = item.system;
        const kind = type.value || armor.type;
        return equipped && kinds.includes(kind)
          ? { ac: armor.value + (isInUse(item) ? armor.magicalBonus : 0), dex: armor.dex, kind }
          : [];
      });
    const [[suit], [shield], dex] = [worn("light", "medium", "heavy"), worn("shield"), this.mod("dex")];
    const bases: Record<string, number | undefined> = {
      default: suit ? suit.ac + (suit.kind === "heavy" ? 0 : Math.min(dex, suit.dex ?? dex)) : 10 + dex,
      natural: flat,
      mage: 13 + dex,
      draconic: 13 + dex,
      unarmoredMonk: 10 + dex + this.mod("wis"),
      unarmoredBarb: 10 + dex + this.mod("con"),
      unarmoredBard: 10 + dex + this.mod("cha"),
    };
    const base = Object.hasOwn(bases, way) ? bases[way] : undefined;
    return base && base + (shield?.ac ?? 0) + this.changed("attributes.ac.bonus");
  }
}

function convert(actor: Actor): Converted {
  const totals = new Totals(actor);
  const { classes, maxHp, ac } = totals;
  const { attributes, details, skills, spells, abilities, traits, currency } = actor.system;
  const names = (items: Item[]): string[] => items.map((item) => item.name);
  const castings = classes.map(({ system }) => {
    const subclass = totals.all("subclass").find((one) => one.system.classIdentifier === system.identifier);
    const casts = [subclass?.system.spellcasting, system.spellcasting].find(
      (one) => one?.progression && one.progression !== "none",
    );
    return {
      ability: ABILITIES.find((one) => one === casts?.ability),
      share: system.levels * (SHARES[casts?.progression ?? ""] ?? 0),
    };
  });
  const ability = castings.find((one) => one.ability)?.ability;
  const pact = pactSlotsOf(classes.map(({ name, system }) => ({ name: name.toLowerCase(), level: system.levels })));
  const spentOf = (key: string, max: number): number => Math.max(0, max - (spells[key]?.value ?? max));
  const limited = totals.all("feat").map(({ name, system: { uses } }) => ({
    name,
    max: uses.max,
    spent: uses.value === undefined ? uses.spent : Math.max(0, uses.max - uses.value),
    rest: uses.recovery.map(({ period }) => period).includes("sr") || uses.per === "sr" ? "short" : "long",
  }));
  const spent = Object.fromEntries(limited.filter(({ max }) => !max).map((one) => [one.name, one.spent]));
  for (const { name, system } of classes) {
    const die = `hit dice d${hitDieOf(name)}`;
    spent[die] = (spent[die] ?? 0) + system.hd.spent + system.hitDiceUsed;
  }
  const levelled = totals.all("spell").filter(({ system }) => system.level);
  const isMarked = ({ system }: Item): boolean => Boolean(system.prepared || system.preparation.prepared);
  const isReady = (spell: Item): boolean =>
    isMarked(spell) || !spell.system.level || !["", "prepared"].includes(spell.system.preparation.mode);
  const trained = (rank: number): string[] =>
    Object.keys(SKILLS).filter((_, i) => (skills[SKILL_KEYS[i] ?? ""]?.value ?? 0) >= rank);
  const arms = totals.all("weapon").map(({ name, system: { damage, magicalBonus, type, properties } }) => ({
    name,
    dice:
      /^\d+d\d+/.exec(damage.parts[0]?.[0] ?? "")?.[0] ??
      (damage.base.number ? `${damage.base.number}d${damage.base.denomination}` : ""),
    plus: magicalBonus,
    isRanged: type.value.endsWith("R"),
    isFinesse: properties.includes("fin"),
  }));
  const [race] = totals.all("race");
  const running = actor.effects.filter(({ disabled }) => !disabled);
  const hp = attributes.hp.value;
  return {
    character: {
      name: actor.name,
      race: race?.name ?? details.race,
      class: classes.map(({ name, system }) => `${name} ${system.levels}`),
      subclass: names(totals.all("subclass")),
      xp: details.xp.value || undefined,
      abilities: totals.scores,
      hp: hp === undefined ? undefined : Math.max(0, hp),
      // HP above our total shows a formula that was not read.
      max_hp: maxHp && Math.max(maxHp, hp ?? 0),
      temp_hp: attributes.hp.temp,
      defense: ac,
      base_speed: race?.system.movement.walk || undefined,
      speed: attributes.movement.walk || undefined,
      initiative: totals.mod("dex") + totals.changed("attributes.init.bonus", attributes.init.bonus),
      spell_save_dc: ability && BASE_DC + proficiencyAt(totals.level) + totals.mod(ability),
      proficiencies: [
        ...trained(1),
        ...ABILITIES.filter((one) => abilities[one]?.proficient).map((one) => `${one} save`),
        ...[...traits.weaponProf.value, ...traits.armorProf.value].map((one) => Object(TRAINING)[one] ?? one),
      ],
      expertise: trained(2),
      spells: names(totals.all("spell").filter((one) => isReady(one) || !levelled.some(isMarked))),
      spellbook: names(levelled),
      resources: {
        ...slotsAt(casterLevelOf(castings.map(({ share }) => share)), (level, max) => spentOf(`spell${level}`, max)),
        ...(pact && { [slotName(pact.level, true)]: usesLeft(pact.count, spentOf("pact", pact.count), "short") }),
        ...Object.fromEntries(
          limited.filter(({ max }) => max > 0).map((one) => [one.name, usesLeft(one.max, one.spent, one.rest)]),
        ),
      },
      spent,
      attacks: attacksWith(arms, totals.scores.dex > totals.scores.str),
      items: actor.items
        .filter(({ type }) => GEAR.includes(type))
        .map(({ name, system }) => ({ name, count: system.quantity })),
      coins: currency,
      conditions: attributes.exhaustion ? [`exhaustion ${attributes.exhaustion}`] : [],
      features: names(totals.all("feat")),
      background: totals.all("background")[0]?.name ?? details.background,
      languages: traits.languages.value,
      personality: note(details.trait, details.ideal, details.bond, details.flaw),
      backstory: note(details.biography.value),
    },
    leftOut: [
      importText.parts.notes,
      ...(ac === undefined ? [importText.parts.defense] : []),
      ...(running.some((one) => !isLasting(one) || one.statuses.length) ? [importText.parts.effects] : []),
    ],
  };
}

export function fromFoundry(json: unknown): Converted | undefined {
  const isExport =
    typeof json === "object" && json !== null && ["_stats", "flags", "_id", "img", "items"].some((key) => key in json);
  const type = isExport ? markSchema.safeParse(json).data?.type : undefined;
  if (type && !/^(?:character|pc|player|hero)$/i.test(type)) refuse(importText.notAPlayerCharacter);
  return type && fifthSchema.safeParse(json).success ? convert(actorSchema.parse(json)) : undefined;
}
