import { FEET_PER_SQUARE } from "../../../game/board/board.js";
import { subjectOf } from "../../../game/sheet.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import { joinTexts } from "../../../text/language.js";
import type { Active } from "../creature.js";
import { type Creature, tagOf } from "../creature.js";
import { numberFrom } from "../formula.js";
import type { Part } from "../weapons.js";
import { shown } from "../words.js";
import { hindrance, isAmount, partOf, rollD20 } from "./d20.js";
import { assertAble, involve } from "./economy.js";
import { breakCover } from "./effects.js";
import { halved, harm, restore, rollDamage, rollParts, suffer, type Wound } from "./harm.js";
import { boardOf, feetBetween, HALF_COVER, hasCover, isPressed, sees } from "./position.js";
import { raisesShield, reacts, SHIELD } from "./reactions.js";
import type { Resolution } from "./resolution.js";
import { applyAll, forceSaves, partsOf, spendFor, type Use } from "./use.js";

/** With no map, two creatures are next to each other if one's last blow in melee was at the other. */
export function areEngaged(resolution: Resolution, a: Creature, b: Creature): boolean {
  const fight = resolution.state.fight?.id ?? resolution.turnStamp;
  const isAt = ({ record: { engaged } }: Creature, other: Creature): boolean =>
    engaged?.fight === fight && engaged.with === other.id;
  const feet = feetBetween(resolution, a, b);
  return feet === undefined ? isAt(a, b) || isAt(b, a) : feet <= FEET_PER_SQUARE;
}

const hasAllyNear = (resolution: Resolution, attacker: Creature, target: Creature): boolean =>
  resolution.alliesOf(attacker).some((ally) => !ally.has("cannot", "act") && areEngaged(resolution, ally, target));

function hindrancesOf(resolution: Resolution, { power, tags }: Use, user: Creature, target: Creature): Active[] {
  if (!tags.includes("ranged")) return [];
  const isFar = (feetBetween(resolution, user, target) ?? 0) > (power.attack?.range?.[0] ?? Infinity);
  return [...(isFar ? ["long range"] : []), ...(isPressed(resolution, user) ? ["foe adjacent"] : [])].map(hindrance);
}

/** Offers a target the reaction that lessens a hit, before its damage is rolled. */
function parryOf(resolution: Resolution, { user, power, tags }: Use, target: Creature): Active | undefined {
  const prompt = fifthCombatText.isHit(user.name, shown(power.name), target.name);
  const parries = power.damage?.length && sees(target, user) ? target.modifiers("parry", tags) : [];
  const parry = parries.find(({ source }) => reacts(resolution, target, source.name, prompt));
  if (parry) resolution.note(fifthText.uses(target.name, shown(parry.source.name)));
  return parry;
}

function parried(resolution: Resolution, target: Creature, wounds: Wound[], parry?: Active): Wound[] {
  if (!parry) return wounds;
  if (parry.value === "half") return halved(wounds);
  const reduction = rollParts(resolution, target, [{ name: "", dice: parry.value }], parry.source.name);
  return wounds.map((wound, place) => (place ? wound : { ...wound, amount: Math.max(0, wound.amount - reduction) }));
}

function damageOfHit(resolution: Resolution, use: Use, target: Creature, tags: string[], critical: boolean): Wound[] {
  const { user, power, toDamage = [], riders = [] } = use;
  const own = partsOf(power.damage, use);
  if (!own.length) return [];
  const all = [...tags, ...own.flatMap(({ type }) => type ?? []), ...riders.map((rider) => tagOf(rider.power.name))];
  const modifiers = resolution.modifiers(user, "damage", all, target);
  const has = (wanted: string): boolean => modifiers.some(({ value }) => value === wanted);
  const added = [
    ...toDamage,
    ...riders.flatMap((rider) => partsOf(rider.power.damage, rider, rider.power.name)),
    ...modifiers.filter(isAmount).map(partOf),
  ];
  const die = /d\d+/.exec(own[0]?.dice ?? "")?.[0];
  const brutal = critical && die ? resolution.modifiers(user, "critical-dice", tags) : [];
  const doubled = ({ dice, ...part }: Part): Part => ({
    ...part,
    dice: critical ? dice.replace(/(\d*)d(?=\d)/g, (_, count) => `${2 * Number(count || 1)}d`) : dice,
  });
  const rerolled = ({ dice, ...part }: Part): Part => ({
    ...part,
    dice: has("reroll") ? dice.replace(/d\d+/, "$&ro<=2") : dice,
  });
  const parts = [
    ...own.map(doubled).map(rerolled),
    ...added.map(doubled),
    ...brutal.map(({ value, source }) => ({ name: source.name, dice: `${numberFrom(value, {})}${die}` })),
  ];
  const wounds = rollDamage(resolution, user, parts, power.name);
  resolution.useUp(user, modifiers);
  return has("half") ? halved(wounds) : wounds;
}

/** Rolls one attack, and settles it. Says whether it hit. */
export function strike(resolution: Resolution, use: Use, given: Creature): boolean {
  const { power, toHit = [], riders = [] } = use;
  assertAble(resolution.now(use.user), "harm", given);
  involve(resolution, given);
  const [user, target] = [resolution.now(use.user), resolution.now(given)];
  const feet = feetBetween(resolution, user, target);
  const isClose = feet === undefined ? use.tags.includes("melee") : feet <= FEET_PER_SQUARE;
  const before = [
    ...use.tags,
    ...(isClose ? ["close"] : []),
    ...(hasAllyNear(resolution, user, target) ? ["ally-near"] : []),
  ];
  const [own, theirs] = [
    resolution.modifiers(user, "attack", before, target),
    resolution.modifiers(target, "attacked", before, user),
  ];
  // A conjured weapon strikes from beside its target, wherever its caster stands.
  const isConjured = use.tags.includes("spell") && power.attack?.melee;
  const passesCover = isConjured || own.some(({ value }) => value === "past-cover");
  const cover = use.cover ?? (!passesCover && hasCover(resolution, user, target) ? HALF_COVER : 0);
  const dc = target.ac + cover;
  const { roll, sources, edge, used } = rollD20(resolution, user, {
    ...use,
    parts: toHit,
    modifiers: [...own, ...theirs, ...hindrancesOf(resolution, use, user, target)],
    target: dc,
  });
  const range = Math.min(20, ...user.modifiers("critical-range", before).map(({ value }) => numberFrom(value, {})));
  const isNatural = (roll.natural ?? 0) >= range;
  const beats = isNatural || (roll.natural !== 1 && roll.total >= dc);
  const success =
    beats && (isNatural || roll.total >= dc + SHIELD.bonus || !raisesShield(resolution, target, user, power.name));
  const parry = success ? parryOf(resolution, use, target) : undefined;
  const critical = success && (isNatural || theirs.some(({ value }) => value === "critical"));
  const outcome = critical ? "critical" : success ? "hit" : "miss";
  const attack = { targetId: target.id, target: target.name, outcome, turn: resolution.context.turn } as const;
  resolution.emit({
    type: "rolled",
    ...subjectOf(user.sheet),
    roll,
    dc,
    verdict: { success },
    attack,
    sources: cover ? joinTexts([sources, shown("cover")], ", ") : sources,
    reason: power.name,
  });
  resolution.useUp(
    user,
    own.filter((one) => used.includes(one)),
  );
  resolution.useUp(target, theirs);
  breakCover(resolution, user);
  const fight = resolution.state.fight?.id ?? resolution.turnStamp;
  const { engaged } = user.record;
  if (before.includes("melee") && !boardOf(resolution) && (engaged?.with !== target.id || engaged.fight !== fight))
    resolution.record(user, { engaged: { fight, with: target.id } });

  const isMagical = user.has("damage", "magical", before);
  const tags = [
    ...before,
    ...(edge ? [edge === "adv" ? "advantage" : "disadvantage"] : []),
    ...(isMagical ? ["magical"] : []),
  ];
  const blow = { reason: power.name, by: user, tags, critical };
  if (!success) {
    if (power.halfOnMiss)
      harm(resolution, target, halved(rollDamage(resolution, user, partsOf(power.damage, use), power.name)), blow);
    return false;
  }
  for (const rider of riders) {
    resolution.note(fifthText.uses(user.name, shown(rider.power.name)));
    spendFor(resolution, rider);
  }

  const wounds = parried(resolution, target, damageOfHit(resolution, use, target, tags, critical), parry);
  const taken = harm(resolution, target, wounds, blow);
  if (power.drain && taken) restore(resolution, user, Math.floor(taken * power.drain), power.name);
  for (const one of [use, ...riders]) {
    applyAll(resolution, one, target, one.power.effects);
    if (one.power.save && resolution.now(target).sheet.hp) forceSaves(resolution, one, one.power.save, [target]);
  }
  for (const one of tags.includes("melee") ? target.modifiers("retaliate") : [])
    suffer(resolution, user, partOf(one), target);
  return true;
}
