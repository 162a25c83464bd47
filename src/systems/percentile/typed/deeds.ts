import { nameKey } from "../../../base/strings.js";
import { findSheet, sheetsInSight } from "../../../game/action.js";
import { foesOf, isFighting } from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import { isInScene, type Sheet } from "../../../game/sheet.js";
import type { ActionContext } from "../../../game/system.js";
import type { ActionCall } from "../../../game/verb.js";
import { booksText } from "../../../text/books.js";
import { listOf } from "../../../text/language.js";
import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import { MAX_SHOTS } from "../actions/attack.js";
import { patientsOf } from "../actions/health.js";
import { nameOn, valueFor } from "../investigator.js";
import { traitNamed } from "../traits.js";
import { inHand, type Weapon, weaponsOf } from "../weapons.js";
import { shown } from "../words.js";
import type { CheckWords } from "./check-words.js";

// People who are used to dice bots attack, and give first aid, by typing the skill's check.

const keyOf = (name: string): string => nameKey(name).replaceAll(" ", "");
const isNamedIn = (words: string, { name }: Sheet): boolean =>
  keyOf(name).includes(keyOf(words)) || keyOf(words).includes(keyOf(name));

/** Finds the one sheet whose name has these words in it, such as 黑田 for 黑田所長. Whoever is in the scene comes first. */
export function partlyNamed(context: ActionContext, words: string): Sheet | undefined {
  const isChinese = /\p{sc=Han}{2}/u.test(words);
  const key = (name: string): string => (isChinese ? keyOf(name) : ` ${nameKey(name)} `);
  const all = /\p{L}/u.test(words) ? sheetsInSight(context).filter(({ name }) => key(name).includes(key(words))) : [];
  return [all.filter(isInScene), all].find(({ length }) => length === 1)?.[0];
}

/** Part of a name will do, and so will a name among other words, if it fits only one of those whom it can be. */
function requireTarget(context: ActionContext, { what, rest }: CheckWords, among: Sheet[]): Sheet {
  const named = rest && findSheet(context, rest);
  const [only, another] = among.filter((one) => (named ? one.id === named.id : isNamedIn(rest, one)));
  const names = among.map(({ name }) => name);
  return only && !another ? only : refuse(percentileText.nameATarget(`.ra ${what} ${names[0]}`, listOf(names)));
}

function assertOwnValue({ what, value, adjustment, rest }: CheckWords, own: number | undefined): void {
  if (adjustment || (value ?? own) !== own) refuse(percentileText.bySheetOnly(`.ra ${what} ${rest}`.trim()));
}

/** A fighting skill stands for a weapon that is used with it. Any other skill names none. */
function weaponFor(sheet: Sheet, what: string, fight?: string): Weapon | undefined {
  const [own, skill] = [weaponsOf(sheet), nameOn(sheet, what)];
  const weapon =
    inHand(
      sheet,
      own.filter(({ family }) => family === skill),
      fight,
    ) ?? (traitNamed(what) ? undefined : findNamed(own, what));
  if (weapon || skill === "Dodge" || !/melee|ranged/.test(traitNamed(what)?.kind ?? "")) return weapon;
  return refuse(percentileText.noWeapon(sheet.name, listOf(own.map(({ name }) => shown(name)))));
}

function attackIn(context: ActionContext, sheet: Sheet, weapon: Weapon, read: CheckWords): ActionCall {
  const { times: shots = 1, bonus = 0, difficulty } = read;
  assertOwnValue(read, weapon.value);
  if (difficulty === "critical" || shots > MAX_SHOTS) refuse(percentileText.tooManyShots(MAX_SHOTS));
  const target = requireTarget(context, read, foesOf(context, sheet)).name;
  // The "p" of ".ra 3#p 手槍" is the penalty die that several shots have anyway.
  const own = bonus + Number(shots > 1 && bonus < 0);
  return { action: "attack", input: { who: sheet.name, target, weapon: weapon.name, shots, bonus: own, difficulty } };
}

function aidIn(context: ActionContext, sheet: Sheet, skill: string, read: CheckWords): ActionCall | undefined {
  const hurt = sheetsInSight(context).filter((one) => one.hp < one.maxHp && !one.dead && isNamedIn(read.rest, one));
  const named = read.rest
    ? (findSheet(context, read.rest) ?? (hurt.length === 1 ? hurt[0] : partlyNamed(context, read.rest)))
    : undefined;
  // Medicine can still examine a body.
  if (named?.dead) return skill === "Medicine" ? undefined : refuse(booksText.isDead(named.name));
  const inFight = isFighting(context, sheet) && skill === "First Aid";
  // With nobody hurt in view, the roll may be to examine someone, or to help someone who has no sheet.
  if (inFight ? !named && !patientsOf(context, sheet).length : context.state.fight || !named || named.hp >= named.maxHp)
    return undefined;
  assertOwnValue(read, valueFor(sheet, skill));
  if ((read.times ?? 1) > 1) refuse(percentileText.bySheetOnly(`.ra ${read.what} ${read.rest}`.trim()));
  const target = (named ?? requireTarget(context, read, patientsOf(context, sheet))).name;
  const { bonus, difficulty } = read;
  return { action: "treat", input: { who: sheet.name, target, medicine: skill === "Medicine", bonus, difficulty } };
}

/** Parts "手槍打手2" into a skill and its target, which Chinese writes with no space between. */
export function withTargetApart(context: ActionContext, words: string, isKnown: (name: string) => boolean): string {
  const sheets = sheetsInSight(context);
  if (!/^\p{sc=Han}{2}\S{0,60}(?: \d+)?$/u.test(words) || isKnown(words)) return words;
  for (let cut = words.length - 1; cut > 0; cut--) {
    const [name, rest] = [words.slice(0, cut), words.slice(cut)];
    if (/^\D/.test(rest) && isKnown(name) && sheets.some((one) => keyOf(one.name).includes(keyOf(rest))))
      return `${name} ${rest}`;
  }
  return words;
}

/** Gives the defence, the attack or the aid that a player's own check is, if it is more than a roll. */
export function deedIn(context: ActionContext, sheet: Sheet, read: CheckWords): ActionCall | undefined {
  const { checks, fight } = context.state;
  const skill = nameOn(sheet, read.what);
  const isMelee = traitNamed(skill)?.kind === "melee" || findNamed(weaponsOf(sheet), read.what)?.isRanged === false;
  if (fight?.pause?.question?.sheetId === sheet.id && isMelee)
    return { action: "own_check", input: { who: [sheet.name], what: skill === "Dodge" ? "dodge" : "fight back" } };
  if (checks.some(({ sheetId, call }) => sheetId === sheet.id && call?.input.what === skill)) return undefined;
  if (skill === "First Aid" || skill === "Medicine") return aidIn(context, sheet, skill, read);
  const weapon = read.what && isFighting(context, sheet) ? weaponFor(sheet, read.what, fight?.id) : undefined;
  return weapon && attackIn(context, sheet, weapon, read);
}
