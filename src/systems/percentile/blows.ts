import type { ReactionOffer } from "../../game/combat/schema.js";
import { suffix } from "../../game/describe-change.js";
import { NAMELESS_ATTACK } from "../../game/notation.js";
import { isStanding, type Sheet, subjectOf } from "../../game/sheet.js";
import { percentileText } from "../../text/percentile.js";
import { show, type Terms, type Throw, throwFor, tick } from "./checks.js";
import { type Difficulty, isSuccess, rankOf } from "./d100.js";
import { has, valueFor } from "./investigator.js";
import type { Resolution } from "./resolution.js";
import { mostOf } from "./sanity.js";
import { bestOf, type Weapon, weaponsOf } from "./weapons.js";
import { hurt } from "./wounds.js";

export const DEFENCES = ["dodge", "fight back"] as const;
export type Defence = (typeof DEFENCES)[number];

export interface Blow {
  attacker: Sheet;
  target: Sheet;
  weapon: Weapon;
  dice: number;
  difficulty: Difficulty;
}

export const isAble = (sheet: Sheet): boolean => isStanding(sheet) && !has(sheet, "unconscious");

const handWeaponOf = (sheet: Sheet): Weapon | undefined => bestOf(weaponsOf(sheet).filter(({ isRanged }) => !isRanged));

/** Offers the ways in which someone can meet a blow, the likelier to work first. */
export function defenceOffer(sheet: Sheet): Pick<ReactionOffer, "name" | "options"> {
  const weapon = handWeaponOf(sheet);
  const isFighter = weapon && weapon.value > (valueFor(sheet, "Dodge") ?? 0);
  const ways = isFighter ? DEFENCES.toReversed() : DEFENCES.slice(0, weapon ? undefined : 1);
  return { name: "defence", options: ways.map((name) => ({ name, label: percentileText.defences[name] })) };
}

const termsOf = ({ skill = "", value }: Weapon, dice = 0, difficulty: Difficulty = "regular"): Terms => ({
  name: skill,
  value,
  dice,
  difficulty,
});

/** Shows a roll to hit, and deals its damage. An extreme blow does all that it can, and one that impales does more. */
function land(
  resolution: Resolution,
  { attacker, target, weapon }: Blow,
  thrown: Throw,
  hits: boolean,
  isCounter = false,
): void {
  const reason = weapon.name.replace(NAMELESS_ATTACK, "");
  const needed = thrown.difficulty === "extreme" ? "critical" : "extreme";
  const isExtreme = hits && !isCounter && rankOf(thrown.level) >= rankOf(needed);
  const extreme = weapon.impales ? percentileText.impales : percentileText.fullDamage;
  const remark = isCounter ? percentileText.defences["fight back"] : isExtreme ? extreme : undefined;
  const outcome = hits ? "hit" : "miss";
  const attack = { targetId: target.id, target: target.name, outcome, turn: resolution.context.turn } as const;
  show(resolution, attacker, thrown, { reason, remark, attack });
  if (!hits) return;
  tick(resolution, attacker, thrown);
  const most = `${mostOf(weapon.damage)}${weapon.impales ? `+${weapon.impales}` : ""}`;
  const amount = resolution.amount(isExtreme ? most : weapon.damage, { ...subjectOf(attacker), reason });
  hurt(resolution, target, amount, attacker.name + suffix(reason));
}

/** A dodge wins a tie, and fighting back loses it. If both fail, nothing happens. */
export function strike(resolution: Resolution, blow: Blow, defence?: Defence): void {
  const { attacker, target, weapon, dice, difficulty } = blow;
  const thrown = throwFor(resolution, termsOf(weapon, dice, difficulty));
  const counter = defence === "fight back" ? handWeaponOf(target) : undefined;
  if (!defence) {
    land(resolution, blow, thrown, isSuccess(thrown.level));
    return;
  }
  const dodge: Terms = { name: "Dodge", value: valueFor(target, "Dodge") ?? 0, dice: 0, difficulty: "regular" };
  const answer = throwFor(resolution, counter ? termsOf(counter) : dodge);
  const lead = rankOf(thrown.level) - rankOf(answer.level);
  const hits = isSuccess(thrown.level) && (counter ? lead >= 0 : lead > 0);
  const prevails = isSuccess(answer.level) && !hits;
  if (counter && prevails) {
    land(resolution, blow, thrown, false);
    land(resolution, { ...blow, attacker: target, target: attacker, weapon: counter }, answer, true, true);
    return;
  }
  show(resolution, target, answer, { remark: counter && percentileText.defences["fight back"] });
  if (prevails) tick(resolution, target, answer);
  land(resolution, blow, thrown, hits);
}
