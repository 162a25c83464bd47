import type { Damage, Monster, Power, Spell } from "../entries.js";
import { ABILITY, abilityOf, DAMAGE_TYPE, DIE, pattern, plain } from "./wording.js";

const NAMED_SAVE = pattern`\b(?:makes?|succeeds? on|fails) (?:an? )?(?:dc \d+ )?(${ABILITY}) saving throw`;
const NAMED_DAMAGE = pattern`\b(${DIE}(?: \+ \d+)?) (?:points of )?(?:${DAMAGE_TYPE} )?(?:or \w+ )?damage`;

export const showDamage = (damage: Damage[] = []): string =>
  damage.map(({ dice, type }) => `${dice} ${type}`).join(" + ");

const damageOf = ({ damage = [], save }: Power): string => showDamage([...damage, ...(save?.damage ?? [])]);

/**
 * Gives an entry's main figures, as `tavernkeep rules --json` prints them. A spell's save and damage include those that
 * come later or only by chance, as when a teleport goes wrong, and that casting it therefore does not roll.
 */
export function figuresOf(entry: Monster | Spell): object {
  const { kind, name } = entry;
  if (kind === "monster") {
    const attacks = entry.powers
      .filter(({ attack, cost }) => attack && cost !== "legendary")
      .map((power) => ({ name: power.name, bonus: power.attack?.bonus, damage: damageOf(power) }));
    return { kind, name, hp: entry.hp, multiattack: entry.multiattack, attacks };
  }
  const text = plain(entry.text ?? "");
  const named = NAMED_SAVE.exec(text)?.[1];
  const save = entry.save?.ability ?? (named ? abilityOf(named) : null);
  const damage = damageOf(entry) || (NAMED_DAMAGE.exec(text)?.[1]?.replaceAll(" ", "") ?? null);
  return { kind, name, level: entry.level, save, damage };
}
