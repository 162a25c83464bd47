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

/** Lists the saved attacks that a weapon's name may mean. "Sword" may be the short sword, but a greatsword is no sword. */
function candidatesFor(attacks: Attack[], weapon = ""): Attack[] {
  const key = thingKey(weapon);
  const named = findNamed(attacks, weapon);
  return named ? [named] : attacks.filter(({ name }) => name === NAMELESS_ATTACK || thingKey(name).includes(key));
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
 * Decides an attack's numbers. The dice that were asked for are rolled, or else the attack is refused: with a saved
 * attack's dice they take its bonuses too, and other dice must be no better than a saved attack.
 */
export function chooseAttack(context: ActionContext, sheet: Sheet, asked: Asked): Attack & { overruled?: boolean } {
  const { attacks } = sheet;
  const { weapon = "", bonus, damage, extra } = asked;
  const values = rollValues(context, sheet);
  const typical = (dice: string): number => typicalRoll(dice, values).total;
  const plus = (...terms: string[]): string =>
    terms.reduce((sum, term) => typicalRoll(sum, values).notation + signed(typicalRoll(term, values).notation));
  const using = (attack: Attack, more: string[] = []): Attack & { overruled?: boolean } => {
    const overruled =
      (bonus !== undefined && bonus !== typical(`0${attack.bonus}`)) ||
      (damage !== undefined && typical(damage) !== typical(plus(attack.damage, ...more)));
    const name = attack.name === NAMELESS_ATTACK ? weapon : attack.name;
    const total = plus(attack.damage, ...more, ...(extra ? [extra] : []));
    return { name, bonus: attack.bonus, damage: total, overruled: overruled || undefined };
  };
  const refuseAttack = (): never => {
    const saved = attacks.map((one) => `${one.name} (${showAttack(one)})`).join(", ");
    return refuse(saved ? fightText.notTheirAttack(sheet.name, saved) : fightText.noAttack(sheet.name));
  };

  const candidates = candidatesFor(attacks, weapon);
  const [first, another] = candidates;
  // Only the DM can be asked again. A skill has to give numbers by position, and relies on the sheet to replace them.
  const leavesItToSheet = context.actor.inSkill;
  if (!damage) return first && (!another || leavesItToSheet) ? using(first) : refuseAttack();

  const terms = diceTermsOf(damage, values);
  const [closest] = candidates
    .flatMap((attack) => {
      const more = termsBeyond(terms, diceTermsOf(attack.damage, values));
      return more ? [{ more, attack, gap: Math.abs(typical(damage) - typical(attack.damage)) }] : [];
    })
    .sort((a, b) => a.more.length - b.more.length || a.gap - b.gap);
  if (closest) return using(closest.attack, closest.more);
  if (first && leavesItToSheet) return using(first);

  const own = { name: weapon, bonus: bonus === undefined ? (first?.bonus ?? "+0") : signed(bonus), damage };
  const outdoes = (saved: Attack): boolean =>
    typical(`0${own.bonus}`) > typical(`0${saved.bonus}`) || typical(damage) > typical(saved.damage);
  return attacks.length && (first ? candidates : attacks).every(outdoes) ? refuseAttack() : using(own);
}
