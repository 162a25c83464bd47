import { subjectOf } from "../../../game/sheet.js";
import { fifthText } from "../../../text/fifth.js";
import { type Creature, tagOf } from "../creature.js";
import { numberFrom } from "../formula.js";
import type { Part } from "../weapons.js";
import { shown } from "../words.js";
import { isAmount, nameOf, partOf, rollD20 } from "./d20.js";
import { assertAble, involve, markSpent, mayReact, slotToReactWith, spendSlot } from "./economy.js";
import { applyEffect, breakCover } from "./effects.js";
import { halved, harm, restore, rollDamage, rollParts, type Wound } from "./harm.js";
import type { Resolution } from "./resolution.js";
import { applyAll, forceSaves, partsOf, spendFor, type Use } from "./use.js";

export const SHIELD = { name: "Shield", level: 1, bonus: 5, stops: "Magic Missile" };

/** With no positions, two creatures are next to each other if one's last blow in melee was at the other. */
function hasAllyNear(resolution: Resolution, attacker: Creature, target: Creature): boolean {
  const fight = resolution.state.fight?.id ?? resolution.turnStamp;
  const isAt = ({ record: { engaged } }: Creature, other: Creature): boolean =>
    engaged?.fight === fight && engaged.with === other.id;
  return resolution
    .alliesOf(attacker)
    .some((ally) => !ally.has("cannot", "act") && (isAt(ally, target) || isAt(target, ally)));
}

/** Casts Shield for a target who has it, when that would save them. */
export function raiseShield(resolution: Resolution, target: Creature): boolean {
  const slot = slotToReactWith(resolution, target, SHIELD);
  if (!slot || target.tags.has("is-shield")) return false;
  resolution.note(fifthText.casts(target.name, shown(SHIELD.name)));
  spendSlot(resolution, target, 1, slot.level);
  markSpent(resolution, target, { reaction: true });
  applyEffect(resolution, target, { name: SHIELD.name, until: "bearer-start" }, { user: target });
  return true;
}

/** Lets a target lessen a hit with its reaction. */
function parried(resolution: Resolution, target: Creature, wounds: Wound[], tags: string[]): Wound[] {
  const parry = target.modifiers("parry", tags).find(({ source }) => mayReact(resolution, target, source.name));
  if (!parry || !wounds.some(({ amount }) => amount)) return wounds;
  resolution.note(fifthText.uses(target.name, shown(parry.source.name)));
  markSpent(resolution, target, { reaction: true });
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
  const { power, toHit = [], cover = 0, riders = [] } = use;
  assertAble(resolution.now(use.user), "harm", given);
  involve(resolution, given);
  const [user, target] = [resolution.now(use.user), resolution.now(given)];
  const before = [...use.tags, ...(hasAllyNear(resolution, user, target) ? ["ally-near"] : [])];
  const [own, theirs] = [
    resolution.modifiers(user, "attack", before, target),
    resolution.modifiers(target, "attacked", before, user),
  ];
  const dc = target.ac + cover;
  const { roll, sources, edge, used } = rollD20(resolution, user, {
    ...use,
    parts: toHit,
    modifiers: [...own, ...theirs],
    target: dc,
  });
  const range = Math.min(20, ...user.modifiers("critical-range", before).map(({ value }) => numberFrom(value, {})));
  const isNatural = (roll.natural ?? 0) >= range;
  const beats = isNatural || (roll.natural !== 1 && roll.total >= dc);
  const success = beats && (isNatural || roll.total >= dc + SHIELD.bonus || !raiseShield(resolution, target));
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
    sources,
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
  if (before.includes("melee") && (engaged?.with !== target.id || engaged.fight !== fight))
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
  const wounds = parried(
    resolution,
    resolution.now(target),
    damageOfHit(resolution, use, target, tags, critical),
    tags,
  );
  const taken = harm(resolution, target, wounds, blow);
  if (power.drain && taken) restore(resolution, user, Math.floor(taken * power.drain), power.name);
  for (const one of [use, ...riders]) {
    applyAll(resolution, one, target, one.power.effects);
    if (one.power.save && resolution.now(target).sheet.hp) forceSaves(resolution, one, one.power.save, [target]);
  }
  for (const one of tags.includes("melee") ? target.modifiers("retaliate") : []) {
    const reason = nameOf(one.source);
    harm(resolution, user, rollDamage(resolution, target, [{ ...partOf(one), name: "" }], reason), {
      reason,
      by: target,
    });
  }
  return true;
}
