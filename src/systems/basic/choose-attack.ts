import { nameKey } from "../../base/strings.js";
import { diceTermsOf } from "../../dice/index.js";
import { rollValues, typicalRoll } from "../../game/action.js";
import { findNamed, thingKey } from "../../game/names.js";
import { NAMELESS_ATTACK, showAttack, signed } from "../../game/notation.js";
import type { Attack, Sheet } from "../../game/sheet.js";
import type { ActionContext } from "../../game/system.js";
import { fightText } from "../../text/fights.js";
import { refuse } from "../../text/refusal.js";

interface Asked {
  weapon?: string;
  bonus?: number;
  damage?: string;
  extra?: string;
}

/** Splits a weapon's name into words, of which its size is one, and pads each with spaces. */
function wordsOf(weapon: string): string {
  const words = nameKey(weapon)
    .replace(/^(?:an?|the) /, "")
    .replace(/short|long|great|[短长大巨]/g, " $& ");
  return ` ${(words.match(/[\p{L}\p{N}]+/gu) ?? []).map(thingKey).join(" ")} `;
}

/** Lists the saved attacks that a weapon's name may mean. "Bow" may be the longbow, but is not the crossbow. */
function candidatesFor(attacks: Attack[], weapon: string): Attack[] {
  const named = findNamed(attacks, weapon);
  if (named) return [named];
  return attacks.filter(({ name }) => !weapon || name === NAMELESS_ATTACK || wordsOf(name).includes(wordsOf(weapon)));
}

/** Returns the terms that are left once each of `saved` is taken out, or undefined if one of them is not there. */
function termsBeyond(asked: string[], saved: string[]): string[] | undefined {
  const left = [...asked];
  for (const term of saved) {
    if (!left.includes(term)) return undefined;
    left.splice(left.indexOf(term), 1);
  }
  return left.length && !saved.length ? undefined : left;
}

/**
 * Decides an attack's numbers. The sheet fills in those that were left out. Those that were given are rolled as they
 * are, or else refused for being better than a saved attack with its added dice.
 */
export function chooseAttack(context: ActionContext, sheet: Sheet, asked: Asked): Attack {
  const { attacks } = sheet;
  const { weapon = "", damage, extra } = asked;
  const bonus = asked.bonus === undefined ? undefined : signed(asked.bonus);
  const values = rollValues(context, sheet);
  const typical = (dice: string): number => typicalRoll(dice, values).total;
  const plus = (...terms: string[]): string =>
    terms.reduce((sum, term) => typicalRoll(sum, values).notation + signed(typicalRoll(term, values).notation));
  const using = (attack: Attack): Attack => ({
    name: attack.name === NAMELESS_ATTACK ? weapon : attack.name,
    bonus: attack.bonus,
    damage: extra ? plus(attack.damage, extra) : attack.damage,
  });
  const refuseAttack = (): never => {
    const saved = attacks.map((one) => `${one.name} (${showAttack(one)})`).join(", ");
    return refuse(saved ? fightText.notTheirAttack(sheet.name, saved) : fightText.noAttack(sheet.name));
  };

  const candidates = candidatesFor(attacks, weapon);
  const [first, another] = candidates;
  // These saved attacks have the dice that were asked for. Each takes on any further dice, and the nearest comes first.
  const alike = candidates
    .flatMap((attack) => {
      if (!damage) return { attack, added: 0, gap: 0 };
      const more = termsBeyond(diceTermsOf(damage, values), diceTermsOf(attack.damage, values));
      if (!more) return [];
      const total = plus(attack.damage, ...more);
      return {
        attack: { ...attack, damage: total },
        added: more.length,
        gap: Math.abs(typical(damage) - typical(total)),
      };
    })
    .sort((a, b) => a.added - b.added || a.gap - b.gap)
    .map(({ attack }) => attack);
  // A skill has to give numbers by position, and relies on the sheet to replace them.
  if (first && context.actor.inSkill) return using(alike[0] ?? first);
  if (!damage && (!first || another)) refuseAttack();

  const allows = (saved: Attack, own: Attack): boolean =>
    typical(`0${own.bonus}`) <= typical(`0${saved.bonus}`) && typical(own.damage) <= typical(saved.damage);
  const filledFrom = (saved: Attack): Attack => ({
    ...saved,
    bonus: bonus ?? saved.bonus,
    damage: damage || saved.damage,
  });
  const match = alike.find((saved) => allows(saved, filledFrom(saved)));
  if (match) return using(filledFrom(match));
  const own = filledFrom({ ...(first ?? { bonus: "+0", damage: "" }), name: weapon });
  const isAllowed = !attacks.length || (first ? candidates : attacks).some((saved) => allows(saved, own));
  return isAllowed ? using(own) : refuseAttack();
}
