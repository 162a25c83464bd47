import { parseNumber } from "../../text/numbers.js";
import type { Creature } from "./creature.js";
import { meanOf, sumOf } from "./formula.js";
import type { Weapon } from "./weapons.js";
import { needsShieldHand, weaponsOf } from "./weapons.js";
import { pick } from "./words.js";

const COUNTED =
  /\b(one|two|three|four|five|six|(?<=also make )a) (?:attacks? )?(?:with (?:its|his|her|their) |to )?(\w+)(?: (\w+))?/g;
const HAS_ALTERNATIVE = /\b(?:or|alternatively|instead|replace|in place|form)\b/;

/** Gives a weapon's average damage. */
export const mightOf = ({ power, toDamage }: Weapon): number =>
  meanOf(sumOf([...(power.damage ?? []), ...toDamage].map(({ dice }) => dice)));

const meleeWeapons = new WeakMap<Creature, Weapon | undefined>();

/** Gives the weapon with which a creature strikes someone who leaves its reach. */
export function meleeWeaponOf(creature: Creature): Weapon | undefined {
  const isToHand = ({ tags }: Weapon): boolean => tags.includes("melee") && !needsShieldHand(creature, tags);
  if (!meleeWeapons.has(creature)) meleeWeapons.set(creature, byMight(weaponsOf(creature)).find(isToHand));
  return meleeWeapons.get(creature);
}

export const byMight = (weapons: Weapon[]): Weapon[] => weapons.toSorted((a, b) => mightOf(b) - mightOf(a));

const textOf = ({ statBlock }: Creature): string =>
  statBlock?.traits.find(({ name }) => /^multi/i.test(name))?.text.toLowerCase() ?? "";

/** Reads the attacks that a Multiattack counts out by name. Gives none unless they add up. */
function countedOut(monster: Creature, weapons: Weapon[]): Weapon[] {
  const [first = ""] = textOf(monster).split(/alternatively|, or | or (?:it|two|three)\b/);
  const options = weapons.map((weapon) => ({ name: weapon.power.name.replace(/ \(.*/, ""), weapon }));
  const routine: Weapon[] = [];
  for (const sentence of first.split(". ")) {
    for (const [, count = "", word = "", next = ""] of sentence.matchAll(COUNTED)) {
      const found = pick(options, `${word} ${next}`) ?? pick(options, word);
      if (found) routine.push(...Array<Weapon>(parseNumber(count) ?? 1).fill(found.weapon));
    }
    if (routine.length === monster.statBlock?.multiattack) return routine;
  }
  return [];
}

/** Lists a Multiattack's attacks. Where it leaves a choice, they are the strongest that it allows. */
export function multiattackOf(monster: Creature, weapons: Weapon[]): Weapon[] {
  const [text, count] = [textOf(monster), monster.statBlock?.multiattack ?? 0];
  const counted = countedOut(monster, weapons);
  if (counted.length) return counted;
  const [, limit = ""] = text.split(/only one of which|replace one/);
  const isLimited = ({ power }: Weapon): boolean => limit.includes(power.name.toLowerCase());
  const isRuledOut = ({ tags }: Weapon): boolean => /melee/.test(text) && !tags.includes("melee");
  const allowed = byMight(weapons).filter((one) => !isRuledOut(one));
  if (text.includes("different weapon")) return allowed.slice(0, count);
  const usual = allowed.find((one) => !isLimited(one));
  return Array.from({ length: count }, (_, place) => (place === count - 1 ? allowed[0] : usual) ?? []).flat();
}

/** Says whether a Multiattack, whose usual attacks are given, may use a weapon. */
export function isInMultiattack(monster: Creature, { power: { name }, tags }: Weapon, usual: string[]): boolean {
  const text = textOf(monster);
  return (
    usual.includes(name) ||
    text.includes(name.toLowerCase()) ||
    text.includes(tags.includes("ranged") ? "ranged" : "melee")
  );
}

/** Says how often a weapon may be used in one Attack action. */
export function mostUsesOf(monster: Creature, weapons: Weapon[], name: string, tags: string[]): number {
  if (tags.includes("loading")) return 1;
  const counted = HAS_ALTERNATIVE.test(textOf(monster)) ? [] : countedOut(monster, weapons);
  return counted.length ? Math.max(1, counted.filter(({ power }) => power.name === name).length) : Infinity;
}
