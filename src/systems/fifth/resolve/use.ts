import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { powersOf } from "../choices.js";
import { type Creature, tagOf } from "../creature.js";
import type { Applied, Damage, Save } from "../entries.js";
import type { FeaturePower } from "../feature.js";
import { fill, numberFrom } from "../formula.js";
import { BASE_DC } from "../spellbook.js";
import { saveOf } from "../test-names.js";
import type { Part } from "../weapons.js";
import { alternatives, listed, pick, shown } from "../words.js";
import { isAmount, partOf, rollTest, type Situation } from "./d20.js";
import { kill } from "./dying.js";
import { applyEffect, type Origin } from "./effects.js";
import { afterFall, halved, harm, rollDamage, type Wound } from "./harm.js";
import { HALF_COVER, hasCover, rangeOf } from "./position.js";
import type { Resolution } from "./resolution.js";
import { slotsLeft, spendSlot } from "./spell-costs.js";

/** A use is a power together with all that its user brings to it. */
export interface Use extends Situation, Origin {
  user: Creature;
  power: FeaturePower;
  /** These fill in the power's formulas. */
  values: Record<string, number>;
  tags: string[];
  dc?: number;
  toHit?: Part[];
  toDamage?: Part[];
  cover?: number;
  /** These join the first hit, and are paid for only then. */
  riders?: Use[];
}

/** Makes the use of a feature, a standard action, an item or a monster's power. */
export function useOf(
  user: Creature,
  power: FeaturePower,
  { amount, choice }: { amount?: number; choice?: string } = {},
): Use {
  const feature = user.features.find(({ name }) => name === power.name);
  const ability = power.ability ?? user.classes.find(({ name }) => name === feature?.of)?.casting?.ability ?? "con";
  const mod = user.mod(ability);
  const values = { level: feature?.classLevel ?? user.values.level ?? 1, mod, ...(amount && { amount }) };
  return { user, power, values, choice, tags: [tagOf(power.name)], dc: BASE_DC + user.prof + mod };
}

export const diceOf = (formula: string, { user, values }: Use): string => fill(formula, { ...user.values, ...values });

export function partsOf(damage: Damage[] = [], use: Use, name = ""): Part[] {
  const { hp, maxHp } = use.user.sheet;
  return damage.map(({ dice, bloodied = dice, type }) => {
    const types = type.split("/");
    return {
      name,
      dice: diceOf(hp * 2 > maxHp ? dice : bloodied, use),
      type: types.find((one) => one === use.choice) ?? types[0],
    };
  });
}

/** Names the resource that a power spends, which may be "slot". A power that is used at will has none. */
export function resourceFor({ sheet }: Creature, power: FeaturePower): string | undefined {
  const own = power.shares ?? power.name;
  return power.spends ?? sheet.resources.find(({ name }) => name === own)?.name;
}

/** Spends the uses, points or slot that a power costs. */
export function spendFor(resolution: Resolution, { user, power, values }: Use): void {
  const { name, price = "1" } = power;
  const spends = resourceFor(user, power);
  if (spends === "slot")
    values.slot = spendSlot(resolution, user, 1, values.amount ?? slotsLeft(resolution.now(user))[0]?.level);
  else if (spends) resolution.adjust(user, spends, -numberFrom(price, values), spends === name ? "" : name);
}

export function assertMet({ name, needs = [] }: FeaturePower, tags: Iterable<string>): void {
  const have = new Set(tags);
  const unmet = needs.filter((tag) => !have.has(tag));
  if (unmet.length)
    refuse(fifthText.needs(shown(name), alternatives(unmet.map((tag) => tag.replace("is-", "").replaceAll("-", " ")))));
}

export function applyAll(
  resolution: Resolution,
  use: Use,
  target: Creature,
  effects: Applied[] = [],
  save?: Save,
): void {
  const { user, values, link, choice, duration, dc = 0, tags } = use;
  const against = ({ ability = save?.ability }: Applied): Origin["save"] =>
    ability && { ability, dc: save?.dc ?? dc, magical: tags.includes("magical") };
  const isUp = (effect: Applied): boolean =>
    effect.onUser || resolution.now(target).sheet.hp > 0 || target.sheet.kind === "character";
  for (const effect of effects.filter(isUp))
    applyEffect(resolution, target, effect, { user, values, link, choice, duration, save: against(effect) });
}

/** Rolls damage that needs no attack, with whatever its user adds to such damage. */
export function rollWithBonuses(resolution: Resolution, use: Use, damage?: Damage[]): Wound[] {
  const parts = partsOf(damage, use);
  if (!parts.length) return [];
  const tags = [...use.tags, ...parts.flatMap(({ type }) => type ?? [])];
  // A bonus that names no kind of roll is for attacks.
  const added = resolution
    .modifiers(use.user, "damage", tags)
    .filter((one) => isAmount(one) && one.when.some((tag) => tags.includes(tag)) && !tags.includes("weapon"));
  resolution.useUp(use.user, added);
  return rollDamage(resolution, use.user, [...parts, ...added.map(partOf)], use.power.name);
}

function sparedBy(resolution: Resolution, { user, tags, values }: Use, targets: Creature[]): Creature[] {
  const [sparing] = user.modifiers("spares", tags, undefined, values);
  if (!sparing) return [];
  const allies = targets.filter(({ id, isFriend }) => id !== user.id && isFriend === user.isFriend);
  const spared = allies.slice(0, numberFrom(sparing.value, {}));
  for (const { name } of spared) resolution.note(fifthText.spares(shown(sparing.source.name), name));
  return spared;
}

/** Rolls each target's save. The damage is rolled once for all of them. */
export function forceSaves(resolution: Resolution, use: Use, save: Save, targets: Creature[]): void {
  const { user, power } = use;
  const { ability, dc = use.dc, half, effects = [], damage = [], except = [] } = save;
  const spared = sparedBy(resolution, use, targets);
  const affected = targets.filter((one) => !spared.includes(one) && !one.isAnyOf(except));
  const wounds = affected.length ? rollWithBonuses(resolution, use, damage) : [];
  const kinds = [...wounds.map(({ type }) => type), ...effects.map(({ name }) => tagOf(name))];
  const tags = [...use.tags.filter((tag) => ["magical", "spell", "cantrip"].includes(tag)), ...kinds];
  const isPotent = user.has("damage", "potent", use.tags);
  for (const [place, target] of affected.entries()) {
    const edge = place ? undefined : power.alters?.saveEdge;
    const { success, evades } = rollTest(resolution, target, saveOf(ability), {
      dc,
      tags,
      edge,
      // A burst at range comes from its own centre, and not from its user.
      bonus:
        ability === "dex" && power.area && !rangeOf(power) && hasCover(resolution, user, target)
          ? `+${HALF_COVER}`
          : undefined,
      other: user,
      reason: power.name,
    });
    const share =
      half && evades ? (success ? [] : halved(wounds)) : success ? (half || isPotent ? halved(wounds) : []) : wounds;
    harm(resolution, target, share, { reason: power.name, by: user, tags: use.tags });
    if (success) continue;
    const limit = power.destroys && Math.max(0.5, numberFrom(power.destroys, use.values));
    if (limit && (target.statBlock?.challenge ?? Infinity) <= limit) {
      kill(resolution, target, power.name);
      afterFall(resolution, target, user);
    } else applyAll(resolution, use, target, effects, save);
  }
}

/** Finds the features that join an attack or a spell, as in "divine smite 2". */
export function joiningUses(user: Creature, names: string[], kinds: string[], others: string[] = []): Use[] {
  const powers = powersOf(user).filter(({ joins }) => joins && kinds.includes(joins));
  return names.map((written) => {
    const amount = Number(/\d+/.exec(written)?.[0]) || undefined;
    const power = pick(powers, written.replace(/\d+(?:st|nd|rd|th)?|\b(?:at|level|slot)\b|[()環环-]/gi, "").trim());
    return useOf(
      user,
      power ?? refuse(fifthText.lacks(user.name, written, listed([...powers.map(({ name }) => name), ...others]))),
      {
        amount,
      },
    );
  });
}
