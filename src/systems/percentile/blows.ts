import type { ReactionOffer } from "../../game/combat/schema.js";
import { suffix } from "../../game/describe-change.js";
import { NAMELESS_ATTACK } from "../../game/notation.js";
import { isStanding, type Sheet, subjectOf } from "../../game/sheet.js";
import type { Text } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { show, type Terms, type Throw, throwFor, tick } from "./checks.js";
import { type Difficulty, isSuccess, rankOf } from "./d100.js";
import { has, valueFor } from "./investigator.js";
import type { Resolution } from "./resolution.js";
import { mostOf } from "./sanity.js";
import { inHand, type Weapon, weaponsOf } from "./weapons.js";
import { hurt } from "./wounds.js";

export const DEFENCES = ["dodge", "fight back"] as const;
export type Defence = (typeof DEFENCES)[number];

export interface Blow {
  attacker: Sheet;
  target: Sheet;
  weapon: Weapon;
  dice: number;
  cancels?: boolean;
  difficulty: Difficulty;
  /** It is the only blow of its attack, so a roll that its player has just typed can be for it. */
  isSingle?: boolean;
}

export const isAble = (sheet: Sheet): boolean => isStanding(sheet) && !has(sheet, "unconscious");

const handWeaponOf = (sheet: Sheet, fight?: string): Weapon | undefined =>
  inHand(
    sheet,
    weaponsOf(sheet).filter(({ isRanged }) => !isRanged),
    fight,
  );

/** Offers the ways in which someone can meet a blow, the likelier to work first. */
export function defenceOffer(sheet: Sheet): Pick<ReactionOffer, "name" | "options" | "refusal"> {
  const weapon = handWeaponOf(sheet);
  const isFighter = weapon && weapon.value > (valueFor(sheet, "Dodge") ?? 0);
  const ways = isFighter ? DEFENCES.toReversed() : DEFENCES.slice(0, weapon ? undefined : 1);
  const options = ways.map((name) => ({ name, label: percentileText.defences[name] }));
  return { name: "defence", options, refusal: percentileText.noDefence };
}

const termsOf = ({ skill = "", value }: Weapon): Terms => ({ name: skill, value, dice: 0, difficulty: "regular" });

const reasonOf = ({ name }: Weapon): string => name.replace(NAMELESS_ATTACK, "");

function showBlow(
  resolution: Resolution,
  { attacker, target, weapon }: Blow,
  thrown: Throw,
  hits: boolean,
  remark?: Text,
): void {
  const outcome = hits ? "hit" : "miss";
  const attack = { targetId: target.id, target: target.name, outcome, turn: resolution.context.turn } as const;
  show(resolution, attacker, thrown, { reason: reasonOf(weapon), remark, attack });
}

function land(resolution: Resolution, { attacker, target, weapon }: Blow, thrown: Throw, dice = weapon.damage): void {
  const reason = reasonOf(weapon);
  tick(resolution, attacker, thrown);
  hurt(resolution, target, resolution.amount(dice, { ...subjectOf(attacker), reason }), attacker.name + suffix(reason));
}

/** An extreme blow does all that it can, and one that impales does more. */
function extremeOf(
  { damage, impales }: Weapon,
  { level, difficulty }: Throw,
): { dice: string; remark: Text } | undefined {
  if (rankOf(level) < rankOf(difficulty === "extreme" ? "critical" : "extreme")) return undefined;
  const most = Math.max(0, mostOf(damage));
  return impales
    ? { dice: `${most}+${impales}`, remark: percentileText.impales }
    : { dice: `${most}`, remark: percentileText.fullDamage(most) };
}

/** A dodge wins a tie, and fighting back loses it. If both fail, nothing happens. */
export function strike(resolution: Resolution, blow: Blow, defence?: Defence): void {
  const { attacker, target, weapon, dice, cancels, difficulty } = blow;
  const thrown = throwFor(
    resolution,
    { ...termsOf(weapon), dice, cancels, difficulty },
    blow.isSingle ? attacker : undefined,
  );
  const counter = defence === "fight back" ? handWeaponOf(target, resolution.context.state.fight?.id) : undefined;
  const dodge: Terms = { name: "Dodge", value: valueFor(target, "Dodge") ?? 0, dice: 0, difficulty: "regular" };
  const answer = defence && throwFor(resolution, counter ? termsOf(counter) : dodge);
  const lead = answer ? rankOf(thrown.level) - rankOf(answer.level) : 1;
  const hits = isSuccess(thrown.level) && (counter ? lead >= 0 : lead > 0);
  const extreme = hits ? extremeOf(weapon, thrown) : undefined;
  showBlow(resolution, blow, thrown, hits, extreme?.remark);
  const prevails = answer && isSuccess(answer.level) && !hits;
  const remark = counter && percentileText.defences["fight back"];
  if (counter && prevails) {
    const back = { ...blow, attacker: target, target: attacker, weapon: counter };
    showBlow(resolution, back, answer, true, remark);
    land(resolution, back, answer);
    return;
  }
  if (answer) show(resolution, target, answer, { remark });
  if (prevails) tick(resolution, target, answer);
  if (hits) land(resolution, blow, thrown, extreme?.dice);
}
