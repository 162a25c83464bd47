import { signed } from "../../game/notation.js";
import type { Creature } from "./creature.js";
import type { Ability, Spell } from "./entries.js";
import type { Feature } from "./feature.js";
import { castingAbilityOf, type Part } from "./weapons.js";

export const BASE_DC = 8;
const ARCANUM = "Mystic Arcanum";

export interface KnownSpell {
  name: string;
  /** It is cast with no slot, for one use of this resource, or at will if the sheet has no such resource. */
  freeWith?: string;
  /** That way of casting it has this level. */
  level?: number;
}

/** Lists the spells that a creature knows or has prepared. One that is known in two ways is listed twice. */
export function spellsOf({ record, features, statBlock, library }: Creature): KnownSpell[] {
  const { spells = [], innate = [] } = statBlock?.casting ?? {};
  return [
    ...features.flatMap(({ name: freeWith, freeSpells = [], freeCasting }) =>
      freeSpells.map((name) => ({ name, freeWith, level: freeCasting?.level })),
    ),
    // A warlock has no slot for a Mystic Arcanum.
    ...(features.some(({ name }) => name.startsWith(ARCANUM)) ? (record.build?.spells ?? []) : [])
      .map((name) => ({ name, freeWith: `${ARCANUM} ${library.spell(name)?.level}` }))
      .filter(({ freeWith }) => features.some(({ name }) => name === freeWith)),
    ...innate.map(({ name, level }) => ({ name, freeWith: name, level })),
    ...[...(record.build?.spells ?? []), ...features.flatMap((feature) => feature.spells ?? []), ...spells].map(
      (name) => ({ name }),
    ),
  ].map((known) => ({ ...known, name: library.spell(known.name)?.name ?? known.name }));
}

const freeCastingOf = ({ features }: Creature, spell?: Spell): Feature["freeCasting"] =>
  features.find(({ freeSpells }) => freeSpells?.includes(spell?.name.toLowerCase() ?? ""))?.freeCasting;

/** Gives the numbers with which a creature casts a spell. Of several classes, the one whose spell it is decides. */
export function castingOf(
  creature: Creature,
  spell?: Spell,
): { mod: number; dc: number; toHit: Part[]; level: number } {
  const listed = creature.isShaped ? undefined : creature.statBlock?.casting;
  const owner = creature.classes.find(({ name, casting }) => casting && spell?.classes.includes(name));
  // A spell from a race is cast with Charisma, and a high elf's cantrip with Intelligence.
  const ability: Ability =
    freeCastingOf(creature, spell)?.ability ??
    castingAbilityOf(creature, owner?.name) ??
    (creature.kinds.includes("elf") ? "int" : "cha");
  const mod = creature.mod(ability);
  if (listed) return { mod, dc: listed.dc, toHit: [{ name: "", dice: signed(listed.bonus) }], level: listed.level };
  const bonus = creature.prof + (creature.record.build?.bonuses?.spell ?? 0);
  const toHit = [
    { name: ability, dice: signed(mod) },
    { name: "proficiency", dice: signed(bonus) },
  ];
  return { mod, dc: BASE_DC + bonus + mod, toHit, level: creature.values.level ?? 1 };
}

const CANTRIP_LEVELS = [5, 11, 17];

function moreDice(dice: string, more: string | undefined, times: number): string {
  if (!more || !times) return dice;
  const [, count, die] = /^(\d+)(d\d+)?$/.exec(more) ?? [];
  if (!count) return [dice, ...Array<string>(times).fill(more)].join("+");
  const same = die && new RegExp(`^(\\d+)${die}\\b`).exec(dice);
  return same
    ? dice.replace(same[0], `${Number(same[1]) + times * Number(count)}${die}`)
    : `${dice}+${times * Number(count)}${die ?? ""}`;
}

/** Gives a spell as it is when it is cast with this slot, by a caster of this level. */
export function scaled(spell: Spell, slot: number, casterLevel: number): Spell {
  const { upcast = {}, scales, damage, save, heal, tempHp, pool } = spell;
  const tier = CANTRIP_LEVELS.filter((level) => casterLevel >= level).length;
  const steps = Math.floor((slot - spell.level) / (upcast.every ?? 1));
  const grown = (list?: Spell["damage"]): Spell["damage"] =>
    list?.map((one, place) => {
      const added = scales === "dice" ? /^\d+d\d+/.exec(one.dice)?.[0] : upcast.damage;
      return place ? one : { ...one, dice: moreDice(one.dice, added, scales === "dice" ? tier : steps) };
    });
  const strikes = scales === "strikes" ? 1 + tier : spell.strikes && spell.strikes + steps * (upcast.strikes ?? 0);
  return {
    ...spell,
    damage: grown(damage),
    save: save && { ...save, damage: damage?.length ? save.damage : grown(save.damage) },
    heal: heal && moreDice(heal, upcast.heal, steps),
    tempHp: tempHp && moreDice(tempHp, upcast.tempHp, steps),
    pool: pool && moreDice(pool, upcast.pool, steps),
    targets: upcast.targets ? (spell.targets ?? 1) + steps * upcast.targets : spell.targets,
    strikes,
  };
}
