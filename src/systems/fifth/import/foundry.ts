import { modifierOf } from "../../../game/abilities.js";
import type { Converted } from "../../../game/importer.js";
import { importText } from "../../../text/importing.js";
import { refuse } from "../../../text/refusal.js";
import { hitDieOf, slotName } from "../derived.js";
import { ABILITIES, type Ability, SKILLS } from "../entries.js";
import { proficiencyAt } from "../formula.js";
import { pactSlotsOf } from "../origins.js";
import { BASE_DC } from "../spellbook.js";
import { attacksWith, casterLevelOf, keywordOf, note, slotsAt, sum, usesLeft } from "./common.js";
import { type Actor, actorSchema, type Changes, fifthSchema, type Item, markSchema } from "./foundry-schema.js";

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
const UNATTUNED = "1";
/** The Alert feat adds this to initiative, until the 2024 rules make it the proficiency bonus. */
const ALERT_BONUS = 5;

const isLasting = ({ duration }: Actor["effects"][number]): boolean => !sum(Object.values(duration));

function isInUse({ type, system: { equipped, attuned, attunement } }: Item): boolean {
  return !GEAR.includes(type) || (equipped && (attuned || (attunement !== "required" && attunement !== UNATTUNED)));
}

class Totals {
  readonly classes: Item[];
  readonly level: number;
  readonly scores: Record<Ability, number>;
  /** Something was running that would end, and is not counted. */
  readonly hasPassingEffects: boolean;
  readonly #changes: Changes;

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
    const running = [...own, ...granted].filter(({ disabled }) => !disabled);
    this.hasPassingEffects =
      running.some((one) => !isLasting(one)) || own.some((one) => !one.disabled && one.statuses.length);
    this.#changes = running.filter(isLasting).flatMap((one) => [...one.changes, ...one.system.changes]);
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

  #changesTo(path: string): Changes {
    return this.#changes.filter(({ key }) => key.replace(/^(?:system|data)-/, "") === keywordOf(path));
  }

  /** Works out sums and products of numbers, levels and proficiency. Any other formula gives NaN. */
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
        .map((term) => term.split("*").reduce((product, one) => product * (known.get(one) ?? Number(one)), 1)),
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
    if (max) return this.changed("attributes.hp.max", max) + tempmax;
    const levels = this.classes.flatMap(({ name, system: { hd, hitDice, advancement, levels } }) => {
      const die = Number((hd.denomination || hitDice).slice(1)) || hitDieOf(name);
      const rolls = Object.entries(advancement.find(({ type }) => type === "hitpoints")?.value ?? {});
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

  /** Gives the whole speed if the file settles it, and otherwise a base to which the rules add. */
  get speeds(): { speed?: number; base_speed?: number } {
    const own = this.actor.system.attributes.movement.walk;
    const base = own || this.all("race")[0]?.system.movement.walk;
    const changes = this.#changesTo("attributes.movement.walk");
    const isSettled = (own || changes.length) && changes.every(({ value }) => Number.isInteger(this.#valueOf(value)));
    return base && isSettled
      ? { speed: this.changed("attributes.movement.walk", base) }
      : { base_speed: base || undefined };
  }

  get initiative(): number {
    const { flags, system } = this.actor;
    const isAlert = flags.dnd5e.initiativeAlert || this.#changesTo("flags.dnd5e.initiativeAlert").length > 0;
    const isRevised = this.classes.some((one) => one.system.source.rules === "2024");
    const alert = isRevised ? proficiencyAt(this.level) : ALERT_BONUS;
    return (
      this.mod("dex") + this.changed("attributes.init.bonus", system.attributes.init.bonus) + (isAlert ? alert : 0)
    );
  }

  /** Gives nothing for a formula of the player's own. */
  get ac(): number | undefined {
    const { calc, flat, value } = this.actor.system.attributes.ac;
    const way = keywordOf(this.#changesTo("attributes.ac.calc").at(-1)?.value ?? calc);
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
      unarmoredmonk: 10 + dex + this.mod("wis"),
      unarmoredbarb: 10 + dex + this.mod("con"),
      unarmoredbard: 10 + dex + this.mod("cha"),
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
    isRanged: type.value.endsWith("r"),
    isFinesse: properties.includes("fin"),
  }));
  const [race] = totals.all("race");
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
      ...totals.speeds,
      initiative: totals.initiative,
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
      importText.parts.notesAndLooks,
      ...(ac === undefined ? [importText.parts.defense] : []),
      ...(totals.hasPassingEffects ? [importText.parts.effects] : []),
    ],
  };
}

export function fromFoundry(json: unknown): Converted | undefined {
  const isExport =
    typeof json === "object" && json !== null && ["_stats", "flags", "_id", "img", "items"].some((key) => key in json);
  const type = isExport ? markSchema.safeParse(json).data?.type : undefined;
  if (type && !/^(?:character|pc|player|hero)$/.test(type)) refuse(importText.notAPlayerCharacter);
  return type && fifthSchema.safeParse(json).success ? convert(actorSchema.parse(json)) : undefined;
}
