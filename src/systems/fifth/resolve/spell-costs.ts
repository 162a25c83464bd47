import { nameKey } from "../../../base/strings.js";
import { fifthText } from "../../../text/fifth.js";
import type { Text } from "../../../text/language.js";
import { refuse } from "../../../text/refusal.js";
import type { Creature } from "../creature.js";
import { SLOTS } from "../derived.js";
import type { Spell } from "../entries.js";
import type { Spent } from "../record.js";
import { spellsOf } from "../spellbook.js";
import { shown } from "../words.js";
import { actionsOf, markSpent, spentBy } from "./economy.js";
import type { Resolution } from "./resolution.js";

export interface Slot {
  name: string;
  level: number;
}

/** Lists the slots that are left, lowest first. A pact slot comes before another of its level, since it returns sooner. */
export function slotsLeft({ sheet }: Creature): Slot[] {
  const slots = sheet.resources.flatMap(({ name, left }) => {
    const level = SLOTS.exec(name)?.[1];
    return level && left ? { name, level: Number(level) } : [];
  });
  return slots.sort((a, b) => a.level - b.level || a.name.localeCompare(b.name));
}

/** Spends a slot of the wanted level. With none wanted, it is the lowest that would do, or a pact slot, and no other. */
export function spendSlot(resolution: Resolution, user: Creature, lowest: number, wanted?: number): number {
  const slots = slotsLeft(resolution.now(user));
  const pact = slots.find(({ name, level }) => name.startsWith("pact") && level >= (wanted ?? lowest));
  const slot = slots.find(({ level }) => level === (wanted ?? lowest)) ?? pact;
  const levels = [...new Set(slots.map(({ level }) => level))].filter((level) => level >= lowest);
  if (!slot) refuse(fifthText.noSlot(user.name, wanted ?? lowest, levels.join(", ") || "–"));
  resolution.adjust(user, slot.name, -1);
  return slot.level;
}

/** Gives the level at which the spell is cast. */
export function payForSpell(
  resolution: Resolution,
  caster: Creature,
  spell: Spell,
  { level, ritual }: { level?: number; ritual?: boolean },
): number {
  const name = shown(spell.name);
  if (ritual && !(spell.ritual && caster.classes.some(({ casting }) => casting?.rituals)))
    refuse(fifthText.noRitual(caster.name, name));
  if (!spell.level || ritual) return spell.level;
  if (level && level < spell.level) refuse(fifthText.slotTooLow(name, spell.level));
  const ways = spellsOf(caster).filter((one) => one.name === spell.name);
  const usesOf = (resource: string): number =>
    caster.sheet.resources.find((one) => nameKey(one.name) === nameKey(resource))?.left ?? Infinity;
  const free = ways.find(({ freeWith }) => freeWith && (usesOf(freeWith) || ways.length === 1))?.freeWith;
  if (!free || ((level ?? 0) > spell.level && ways.length > 1))
    return spendSlot(resolution, caster, spell.level, level || undefined);
  if (usesOf(free) < Infinity) resolution.adjust(caster, free, -1);
  return ways.find(({ freeWith }) => freeWith === free)?.level ?? spell.level;
}

/** A spell cast as a bonus action leaves room for no other in that turn, except a cantrip. */
export function whyNoSpell(caster: Creature, { spells, casts }: Spent, { cost, level }: Spell): Text | undefined {
  if (cost === "action" && casts >= actionsOf(caster, true)) return fifthText.spent(caster.name, shown(cost));
  const isCounted = cost === "bonus" || (cost !== "reaction" && level > 0);
  return isCounted && (spells.includes("bonus") || (cost === "bonus" && spells.length))
    ? fifthText.oneSpell
    : undefined;
}

export function countSpell(resolution: Resolution, caster: Creature, spell: Spell): void {
  const { cost, level } = spell;
  const spent = spentBy(resolution, resolution.now(caster));
  const why = whyNoSpell(resolution.now(caster), spent, spell);
  if (why) refuse(why);
  const kinds = cost === "bonus" ? (["bonus"] as const) : level && cost !== "reaction" ? (["levelled"] as const) : [];
  markSpent(resolution, caster, {
    casts: spent.casts + Number(cost === "action"),
    spells: [...spent.spells, ...kinds],
  });
}
