import type { ReactionOffer } from "../../../game/combat/schema.js";
import { offerReaction } from "../../../game/combat/waiting.js";
import { foesOf } from "../../../game/fight.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import type { Text } from "../../../text/language.js";
import type { Creature } from "../creature.js";
import type { Spell } from "../entries.js";
import { spellsOf } from "../spellbook.js";
import { checkOf } from "../test-names.js";
import { castingAbilityOf } from "../weapons.js";
import { shown } from "../words.js";
import { rollTest } from "./d20.js";
import { hasReaction, markSpent } from "./economy.js";
import { applyEffect } from "./effects.js";
import { hasInRange, sees } from "./position.js";
import type { Resolution } from "./resolution.js";
import { slotsLeft, spendSlot } from "./spell-costs.js";

export const SHIELD = { name: "Shield", level: 1, bonus: 5, stops: "Magic Missile" };
const COUNTERSPELL = { name: "Counterspell", level: 3, feet: 60, baseDc: 10 };
export const OPPORTUNITY_ATTACK = "opportunity attack";

const optionsFor = (name: string): ReactionOffer["options"] => [{ name, label: shown(name) }];

/** Offers a reaction, and spends it if it is taken. One that costs nothing else is taken when no answer comes. */
export function reacts(resolution: Resolution, given: Creature, name: string, prompt: Text, isFree = true): boolean {
  const creature = resolution.now(given);
  const offer = { name, prompt, options: optionsFor(name), unanswered: isFree ? name : undefined };
  if (!hasReaction(resolution, creature) || !offerReaction(resolution.context, creature.sheet, offer)) return false;
  markSpent(resolution, creature, { reaction: true });
  return true;
}

/** Gives the level of the slot that was spent, if the spell is cast. */
function castsInReaction(
  resolution: Resolution,
  caster: Creature,
  { name, level }: Pick<Spell, "name" | "level">,
  prompt: Text,
): number | undefined {
  const knows = !caster.has("cannot", "cast") && spellsOf(caster).some((one) => one.name === name);
  const slot = knows ? slotsLeft(caster).find((one) => one.level >= level) : undefined;
  if (!slot || !reacts(resolution, caster, name, prompt, false)) return undefined;
  resolution.note(fifthText.casts(caster.name, shown(name)));
  return spendSlot(resolution, caster, level, slot.level);
}

/** Offers Shield to a target whom it would save. Says whether they cast it. */
export function raisesShield(resolution: Resolution, target: Creature, by: Creature, power: string): boolean {
  const prompt = fifthCombatText.shieldWouldStop(by.name, shown(power), target.name);
  if (target.tags.has("is-shield") || !castsInReaction(resolution, target, SHIELD, prompt)) return false;
  applyEffect(resolution, target, { name: SHIELD.name, until: "bearer-start" }, { user: target });
  return true;
}

/** Offers Counterspell to each foe in turn, and says whether one stops the spell. Nobody is told which spell it is. */
export function isCountered(
  resolution: Resolution,
  caster: Creature,
  spell: Pick<Spell, "name" | "level">,
  level: number,
): boolean {
  if (!spell.level || resolution.context.actor.inWhisper) return false;
  return foesOf(resolution.context, caster.sheet).some((sheet) => {
    const foe = resolution.of(sheet);
    // A monster does not spend its third-level slots on a first-level spell, nor break off its own to answer a counter.
    if (
      (sheet.kind === "monster" && (level < 2 || spell === COUNTERSPELL)) ||
      !sees(foe, caster) ||
      !hasInRange(resolution, foe, [caster], COUNTERSPELL.feet)
    )
      return false;
    const slot = castsInReaction(resolution, foe, COUNTERSPELL, fifthCombatText.beginsSpell(caster.name));
    const options = { dc: COUNTERSPELL.baseDc + level, reason: COUNTERSPELL.name };
    const stops =
      slot &&
      !isCountered(resolution, foe, COUNTERSPELL, slot) &&
      (level <= slot || rollTest(resolution, foe, checkOf(castingAbilityOf(foe) ?? "int"), options).success);
    if (stops) resolution.note(fifthText.countered(caster.name, shown(spell.name)));
    return stops;
  });
}

/** Lists what the engine would ask a creature's player about, or use for them. */
export function reactionsOf(creature: Creature): Pick<ReactionOffer, "name" | "options">[] {
  const spells = [SHIELD.name, COUNTERSPELL.name].filter((name) => spellsOf(creature).some((one) => one.name === name));
  const features = [...creature.modifiers("parry", ["ranged", "weapon"]), ...creature.modifiers("retry-save")];
  return [...spells, ...features.map(({ source }) => source.name), OPPORTUNITY_ATTACK].map((name) => ({
    name,
    options: optionsFor(name),
  }));
}
