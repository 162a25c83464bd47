import { foesOf, sideOf } from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import type { ActionCall } from "../../../game/verb.js";
import { powersOf } from "../choices.js";
import type { Creature } from "../creature.js";
import type { Power, Spell } from "../entries.js";
import type { AnyPower, FeaturePower } from "../feature.js";
import type { Values } from "../formula.js";
import { fill, meanOf } from "../formula.js";
import { byMight, mostUsesOf } from "../multiattack.js";
import { isHostile } from "../resolve/aim.js";
import { isDying } from "../resolve/dying.js";
import { actionsOf, chargeFor, LEGENDARY_ACTIONS, spentBy } from "../resolve/economy.js";
import { runningOf } from "../resolve/lasting.js";
import { BROKE_FREE, isTooLarge } from "../resolve/manoeuvres.js";
import { canReach, feetLeft, feetToStand, isAway, rangeOf } from "../resolve/position.js";
import { NEEDS_RULING, roomToHeal } from "../resolve/power.js";
import type { Resolution } from "../resolve/resolution.js";
import { slotsLeft, whyNoSpell } from "../resolve/spell-costs.js";
import { resourceFor } from "../resolve/use.js";
import { STANDARD_ACTIONS } from "../rows/actions.js";
import { castingOf, scaled, spellsOf } from "../spellbook.js";
import type { Weapon } from "../weapons.js";
import { weaponsOf } from "../weapons.js";

/** A ploy is a spell, a feature, an item or a standard action that a creature could pay for now. */
export interface Ploy {
  power: AnyPower;
  /** A spell can be cast with slots of these levels, the lowest first. */
  levels: number[];
  call(input?: object): ActionCall;
}

export const isSpell = (power: AnyPower): power is Spell => "school" in power;

function canPay(resolution: Resolution, creature: Creature, power: FeaturePower): boolean {
  const { name, cost, legendaryCost = 1, needs = [] } = power;
  const spent = spentBy(resolution, creature);
  if (cost === "legendary") return resolution.left(creature, LEGENDARY_ACTIONS) >= legendaryCost;
  if (cost === "long" || cost === "reaction" || resolution.usedThisTurn(creature).includes(name)) return false;
  const isMet = (tag: string): boolean =>
    Boolean(power.joins) || creature.tags.has(tag) || (tag === "after-attack" && spent.hasAttacked);
  return needs.every(isMet) && chargeFor(creature, spent, cost, name, []) !== undefined;
}

function hasUses(resolution: Resolution, creature: Creature, power: FeaturePower): boolean {
  const spends = resourceFor(creature, power);
  if (spends === "slot") return slotsLeft(creature).length > 0;
  return !spends || resolution.left(creature, spends) >= (Number(power.price) || 1);
}

function spellPloys(resolution: Resolution, creature: Creature): Ploy[] {
  const spent = spentBy(resolution, creature);
  const slots = [...new Set(slotsLeft(creature).map(({ level }) => level))];
  const ploys = (creature.has("cannot", "cast") ? [] : spellsOf(creature)).flatMap(({ name, freeWith }): Ploy[] => {
    const spell = creature.library.spell(name);
    if (!spell) return [];
    const call: Ploy["call"] = (input) => ({ action: "cast", input: { who: creature.name, spell: name, ...input } });
    // A player's area that strikes by itself is cast anew.
    if (spell.again && runningOf(creature, name) && (spell.again !== "free" || creature.statBlock)) {
      const again = { ...spell, cost: spell.again, self: false, delayed: false, concentration: false };
      return again.cost !== "free" && canPay(resolution, creature, again) ? [{ power: again, levels: [], call }] : [];
    }
    const isFree = !spell.level || (freeWith && findNamed(creature.sheet.resources, freeWith)?.left !== 0);
    const levels = isFree ? [spell.level] : freeWith ? [] : slots.filter((level) => level >= spell.level);
    return levels.length && canPay(resolution, creature, spell) && !whyNoSpell(creature, spent, spell)
      ? [{ power: spell, levels, call }]
      : [];
  });
  return [...new Map(ploys.map((one) => [one.power.name, one])).values()];
}

/** Lists what a creature could do now, apart from its weapons. Features that join an attack are among them. */
export function ploysOf(resolution: Resolution, creature: Creature): Ploy[] {
  const items = creature.gear.flatMap(({ name, power }) => (power ? { ...power, name } : []));
  const powers = [
    ...powersOf(creature).filter((one) => hasUses(resolution, creature, one)),
    ...items,
    ...STANDARD_ACTIONS,
  ];
  return [
    ...spellPloys(resolution, creature),
    ...powers
      .filter((power) => canPay(resolution, creature, power))
      .map(
        (power): Ploy => ({
          power,
          levels: [],
          call: (input) => ({ action: "use", input: { who: creature.name, what: power.name, ...input } }),
        }),
      ),
  ];
}

/** Lists the weapons that a creature could attack with now, the strongest first. One that can be thrown is listed twice. */
export function armsOf(resolution: Resolution, creature: Creature): Weapon[] {
  const spent = spentBy(resolution, creature);
  const held = weaponsOf(creature);
  const thrown = weaponsOf(creature, { thrown: true }).filter(
    ({ tags }, place) => tags.includes("ranged") && held[place]?.tags.includes("melee"),
  );
  const isUsable = ({ power: { name }, tags }: Weapon): boolean =>
    chargeFor(creature, spent, "attack", name, tags) !== undefined &&
    (!spent.attacks || spent.used.filter((one) => one === name).length < mostUsesOf(creature, held, name, tags)) &&
    hasUses(resolution, creature, { name, cost: "attack" });
  return byMight([...held, ...thrown].filter(isUsable));
}

export function attackCall(
  creature: Creature,
  { power, tags }: Weapon,
  target: Creature,
  input: { with?: string[]; times?: number; offhand?: true } = {},
): ActionCall {
  const isThrown = tags.includes("ranged") && (tags.includes("thrown") || power.attack?.melee);
  const circumstances = [...(input.with ?? []), ...(isThrown ? ["thrown"] : [])];
  return {
    action: "attack",
    input: { who: creature.name, target: target.name, weapon: power.name, ...input, with: circumstances },
  };
}

/** Says whether a ploy would change anything for a target. Healing the unhurt does not, nor an effect that is on already. */
export function isOfUse(resolution: Resolution, user: Creature, { power }: Ploy, target: Creature): boolean {
  const { heal, cures, stabilises, revives, only, except = [], save, effects = save?.effects, movement } = power;
  const { dead, conditions } = target.sheet;

  if (dead !== Boolean(revives) || (only && !target.isAnyOf(only)) || target.isAnyOf(except)) return false;
  if (movement === "escape") return target.tags.has("is-grappled") || target.tags.has("is-restrained");
  if (movement === "stand") return feetToStand(target) > 0 && feetToStand(target) <= feetLeft(resolution, target);
  if (power.contest?.against.length && !power.self && isTooLarge(target, user)) return false;
  if (stabilises) return isDying(target);
  if (heal && !revives) return roomToHeal(power, target) > 0;
  if (cures && !effects && !revives)
    return cures.some((names) => names.split("/").some((name) => findNamed(conditions, name)));
  return (
    Boolean(power.damage?.length || save?.damage?.length) ||
    !effects?.length ||
    !effects.every(({ name }) => findNamed(conditions, name))
  );
}

/** Lists whom a ploy could fall on in this turn. `foes` are in the order of choice. */
export function candidatesFor(resolution: Resolution, user: Creature, ploy: Ploy, foes: Creature[]): Creature[] {
  const { power } = ploy;
  const friends = (resolution.state.fight?.order ?? [])
    .flatMap(({ sheetId }) => resolution.byId(sheetId) ?? [])
    .filter(
      (one) => one.isFriend === user.isFriend && !isAway(resolution, one) && !(power.forOthers && one.id === user.id),
    )
    .filter(({ sheet }) => sheet.hp || sideOf(sheet) === "party")
    .sort((a, b) => a.sheet.hp / a.sheet.maxHp - b.sheet.hp / b.sheet.maxHp);
  const isMark = power.effects?.some(({ name }) => name === "marked");
  const pool = isHostile(power) || isMark ? foes : power.self ? [user] : friends;
  const feet = rangeOf(power) || (power.area?.feet ?? 0);
  return pool.filter((one) => isOfUse(resolution, user, ploy, one) && canReach(resolution, user, [one], feet));
}

/** Says whether only movement is left of a creature's turn. */
export function isTurnOver(resolution: Resolution, creature: Creature): boolean {
  const spent = spentBy(resolution, creature);
  if (!creature.sheet.hp || spent.attacks || spent.flurry || spent.actions < actionsOf(creature)) return false;
  if (resolution.usedThisTurn(creature).includes(NEEDS_RULING)) return false;
  const meansToMove =
    spent.dashes || creature.tags.has("is-disengaged") || resolution.usedThisTurn(creature).includes(BROKE_FREE);
  if (!spent.feet && creature.speed && meansToMove) return false;
  if (mayStrikeOffhand(resolution, creature) || armsOf(resolution, creature).length) return false;
  const foes = foesOf(resolution.context, creature.sheet).map((sheet) => resolution.of(sheet));
  return !ploysOf(resolution, creature).some((ploy) => {
    const { joins, restores, movement, cost } = ploy.power;
    return (
      !joins &&
      !restores &&
      !(movement && cost === "free") &&
      candidatesFor(resolution, creature, ploy, foes).length > 0
    );
  });
}

export function mayStrikeOffhand(resolution: Resolution, creature: Creature): boolean {
  const { bonus, used } = spentBy(resolution, creature);
  const light = creature.sheet.items.filter(({ name }) =>
    creature.library.gear(name)?.weapon?.properties.includes("light"),
  );
  return (
    !bonus &&
    used.includes("light") &&
    !creature.tags.has("shield") &&
    light.reduce((sum, { count }) => sum + count, 0) > 1
  );
}

const averageOf = (dice: string, values: Values): number => meanOf(fill(dice, values));

/** Guesses the damage that a power does to one target. */
export function damageOf(user: Creature, { damage = [], save, strikes = 1, pool, slays = 0 }: Power): number {
  const values = { ...user.values, mod: 3, slot: 1 };
  const parts = [...damage, ...(save?.damage ?? []), ...(pool ? [{ dice: pool }] : [])];
  return strikes * parts.reduce((sum, { dice }) => sum + averageOf(dice, values) / (pool ? 3 : 1), slays / 2);
}

/** Gives a ploy's power as its lowest slot would cast it. */
export const powerOf = (user: Creature, { power, levels: [level] }: Ploy): AnyPower =>
  isSpell(power) ? scaled(power, level ?? power.level, castingOf(user, power).level) : power;
