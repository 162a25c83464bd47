import { isFighting } from "../../../game/fight.js";
import { fifthText } from "../../../text/fifth.js";
import type { Creature } from "../creature.js";
import type { Spell } from "../entries.js";
import { castingAbilityOf } from "../weapons.js";
import { checkOf, shown } from "../words.js";
import { rollTest } from "./d20.js";
import { markSpent, pay, slotToReactWith, spentBy } from "./economy.js";
import type { Resolution } from "./resolution.js";

export const COUNTERSPELL = { name: "Counterspell", level: 3 };
const BASE_DC = 10;

/** Holds a foe's spell back once, if a character could counter it. Says whether it did. */
export function offerCounter(resolution: Resolution, caster: Creature, spell: Spell, level = spell.level): boolean {
  const { fight } = resolution.state;
  if (!fight || caster.isFriend || !spell.level || spell.cost === "reaction" || resolution.context.actor.inWhisper)
    return false;
  if (spentBy(resolution, caster).begun?.spell === spell.name) return false;
  const ready = resolution.creatures.filter(
    (one) =>
      one.sheet.kind === "character" &&
      isFighting(resolution.context, one.sheet) &&
      slotToReactWith(resolution, one, COUNTERSPELL),
  );
  if (!ready.length) return false;
  // This lets the turn come round to the caster, and takes nothing from it.
  pay(resolution, caster, { name: spell.name, cost: "free" });
  markSpent(resolution, caster, { begun: { spell: spell.name, level } });
  resolution.note(
    fifthText.mayCounter(caster.name, ready.map(({ name }) => name).join(", ")),
    "Nothing is cast yet. Stop here and let them answer. Unless it is countered, then cast it again.",
  );
  return true;
}

/** Settles a Counterspell against the spell that is being held back. Gives that spell and its caster if it is stopped. */
export function counter(resolution: Resolution, caster: Creature, slot: number): Begun | undefined {
  const begun = begunSpell(resolution);
  if (!begun) return undefined;
  const test = checkOf(castingAbilityOf(caster) ?? "int");
  const options = { dc: BASE_DC + begun.level, reason: COUNTERSPELL.name };
  const stops = begun.level <= slot || rollTest(resolution, caster, test, options).success;
  if (stops) resolution.note(fifthText.countered(begun.caster.name, shown(begun.spell.name)));
  else resolution.note(undefined, `It goes through: cast ${begun.spell.name} for ${begun.caster.name} now.`);
  return stops ? begun : undefined;
}

export interface Begun {
  caster: Creature;
  spell: Spell;
  level: number;
}

export function begunSpell(resolution: Resolution): Begun | undefined {
  const caster = resolution.byId(resolution.state.fight?.current);
  const begun = caster && spentBy(resolution, caster).begun;
  const spell = begun && caster.library.spell(begun.spell);
  return spell ? { caster, spell, level: begun.level } : undefined;
}
