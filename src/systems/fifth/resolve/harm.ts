import { rollDice } from "../../../dice/index.js";
import { isPlayerHere, rollValues } from "../../../game/action.js";
import { damageEvent, hpChange } from "../../../game/actions/hit-points.js";
import { adjustment } from "../../../game/actions/numbers.js";
import { isFighting } from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import { subjectOf } from "../../../game/sheet.js";
import { clamp } from "../../../game/sheet-changes.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import { joinTexts } from "../../../text/language.js";
import { levelsByMilestone } from "../characters/settings.js";
import { type Creature, WILD_SHAPE } from "../creature.js";
import { highestOf, numberFrom, sumOf } from "../formula.js";
import type { Subject } from "../modifiers.js";
import { bearingOf } from "../record.js";
import { saveOf } from "../test-names.js";
import type { Part } from "../weapons.js";
import { shown } from "../words.js";
import { rollTest, sourcesOf } from "./d20.js";
import { countDeathSaves, kill } from "./dying.js";
import { applyEffect, CONCENTRATING, endUnsupported, repeatSave } from "./effects.js";
import type { Resolution } from "./resolution.js";

export interface Wound {
  amount: number;
  type: string;
}

export interface Blow {
  reason: string;
  by?: Creature;
  /** These say what it is made of, such as "magical". */
  tags?: string[];
  critical?: boolean;
}

const MIN_CONCENTRATION_DC = 10;
const FORTITUDE_DC = 5;

/** Rolls a sum and shows it with its sources. A sum with no dice needs no line of its own. */
export function rollParts(
  resolution: Resolution,
  roller: Creature | undefined,
  parts: Part[],
  reason: string,
  kind = "",
): number {
  const dice = sumOf(parts.map((part) => part.dice));
  const roll = rollDice(dice, resolution.chance, rollValues(resolution.context, roller?.sheet));
  const sources = joinTexts([shown(kind), sourcesOf(parts)], ": ");
  if (roll.dice.length)
    resolution.emit({ type: "rolled", ...(roller && subjectOf(roller.sheet)), roll, sources, reason });
  return Math.max(0, roll.total);
}

/** Rolls each type of damage by itself. A part with no type is of the first part's. */
export function rollDamage(
  resolution: Resolution,
  roller: Creature | undefined,
  parts: Part[],
  reason: string,
): Wound[] {
  const typeOf = ({ type }: Part): string => type || parts[0]?.type || "";
  return [...new Set(parts.map(typeOf))].map((type) => {
    const ofType = parts.filter((part) => typeOf(part) === type);
    return { type, amount: rollParts(resolution, roller, ofType, reason, type) };
  });
}

export const halved = (wounds: Wound[]): Wound[] => wounds.map(({ type, amount }) => ({ type, amount: amount >> 1 }));

function afterDefences(resolution: Resolution, target: Creature, { amount, type }: Wound, tags: string[]): number {
  const has = (subject: Subject): boolean =>
    resolution.modifiers(target, subject, tags).some(({ value }) => value === "all" || value.split("/").includes(type));
  const steps = [
    ["immune", fifthText.immune, 0],
    ["resist", fifthText.resists, 0.5],
    ["vulnerable", fifthText.vulnerable, 2],
  ] as const;
  return steps.reduce((left, [subject, line, factor]) => {
    if (!left || !has(subject)) return left;
    resolution.note(line(target.name, shown(type)));
    return Math.floor(left * factor);
  }, amount);
}

/** A beast's shape takes damage first. Gives what is left for the druid. */
function afterShape(resolution: Resolution, target: Creature, amount: number): number {
  const { shapeHp = 0 } = target.record;
  setShapeHp(resolution, target, shapeHp - amount);
  if (amount >= shapeHp) resolution.end(target, WILD_SHAPE);
  return Math.max(0, amount - shapeHp);
}

/** Says whether a feature keeps a creature at 1 HP where it would fall. */
function survives(
  resolution: Resolution,
  target: Creature,
  amount: number,
  wounds: Wound[],
  { critical }: Blow,
): boolean {
  return target.modifiers("survive").some(({ value, source }) => {
    if (value === "save") {
      const isBarred = critical || wounds.some(({ type }) => type === "radiant");
      const options = { dc: FORTITUDE_DC + amount, reason: source.name };
      return !isBarred && rollTest(resolution, target, saveOf("con"), options).success;
    }
    if (!source.condition && !resolution.left(target, source.name)) return false;
    resolution.note(fifthText.uses(target.name, shown(source.name)));
    if (source.condition) resolution.end(target, source.condition.name);
    else resolution.adjust(target, source.name, -1);
    return true;
  });
}

function isCapturing(by: Creature | undefined, { id }: Creature): boolean {
  const { stance, target = id } = by?.sheet.orders ?? {};
  return stance === "capture" && target === id;
}

function knockOut(resolution: Resolution, creature: Creature): void {
  if (creature.sheet.kind === "character")
    resolution.record(creature, { dying: { successes: 0, failures: 0, stable: true } });
  resolution.note(fifthCombatText.knockedOut(creature.name));
}

/** Deals damage, with all that follows at once. Gives how much was taken. */
export function harm(resolution: Resolution, given: Creature, wounds: Wound[], blow: Blow): number {
  const { reason, tags = [], critical } = blow;
  if (resolution.now(given).sheet.dead) return 0;
  const taken = wounds.reduce((sum, wound) => sum + afterDefences(resolution, given, wound, tags), 0);
  if (!taken) return 0;
  const types = wounds.flatMap(({ type, amount }) => (amount && type) || []);
  for (const { value } of resolution.now(given).modifiers("on-damage", types))
    applyEffect(resolution, given, { name: value.replaceAll("-", " "), until: "bearer-end" });
  const amount = resolution.now(given).isShaped ? afterShape(resolution, resolution.now(given), taken) : taken;
  const target = resolution.now(given);
  const { hp, maxHp, tempHp, kind } = target.sheet;
  const beyond = amount - tempHp - hp;
  const isMerciful = tags.includes("nonlethal") || isCapturing(blow.by, target);
  const isMassive = kind === "character" && beyond >= maxHp && !isMerciful;
  const holds = hp > 0 && beyond >= 0 && !isMassive && survives(resolution, target, amount, wounds, blow);
  if (amount) resolution.emit(damageEvent(resolution.now(target).sheet, holds ? hp + tempHp - 1 : amount, reason));
  if (isMassive) kill(resolution, target, "massive damage");
  else if (isMerciful && hp && !resolution.now(target).sheet.hp) knockOut(resolution, target);
  else if (kind === "character" && !hp && beyond > 0)
    countDeathSaves(resolution, target, { failures: critical ? 2 : 1 });
  if (resolution.now(target).sheet.hp) afterDamage(resolution, resolution.now(target), taken);
  else if (hp) afterFall(resolution, target, blow.by);
  while (endUnsupported(resolution));
  return taken;
}

/** Rolls and deals the damage of an effect, which no attack or save decides. */
export function suffer(resolution: Resolution, victim: Creature, damage: Part, by?: Creature): void {
  const reason = damage.name;
  harm(resolution, victim, rollDamage(resolution, by, [{ ...damage, name: "" }], reason), { reason, by });
}

function afterDamage(resolution: Resolution, target: Creature, amount: number): void {
  for (const condition of target.sheet.conditions) {
    const { onDamage } = bearingOf(condition);
    if (onDamage === "ends") resolution.end(target, condition.name);
    if (onDamage === "repeat") repeatSave(resolution, target, condition.name);
  }
  const held = findNamed(target.sheet.conditions, CONCENTRATING);
  if (!held) return;
  const dc = Math.max(MIN_CONCENTRATION_DC, amount >> 1);
  const { success } = rollTest(resolution, target, saveOf("con"), {
    dc,
    tags: ["concentration"],
    reason: "concentration",
    secret: held.whispered,
  });
  if (!success) resolution.end(target, CONCENTRATING);
}

export function afterFall(resolution: Resolution, fallen: Creature, by?: Creature): void {
  if (by && by.isFriend !== fallen.isFriend)
    for (const { value, source } of by.modifiers("kill-temp-hp"))
      grantTempHp(resolution, by, numberFrom(value, {}), source.name);
  // The foes of a tracked fight count when it ends.
  if (by?.isFriend && !isFighting(resolution.context, fallen.sheet)) shareXp(resolution, [fallen]);
}

/** Shares the XP of defeated foes equally among the characters who are in play. */
export function shareXp(resolution: Resolution, defeated: Creature[], among?: string[]): void {
  const foes = defeated.filter(({ isFriend, record, statBlock }) => !isFriend && !record.defeated && statBlock);
  const total = foes.reduce((sum, { statBlock }) => sum + (statBlock?.xp ?? 0), 0);
  for (const foe of foes) resolution.record(foe, { defeated: true });
  const party = resolution.state.sheets.filter(
    (sheet) =>
      sheet.kind === "character" &&
      !sheet.dead &&
      (among?.includes(sheet.id) ?? isPlayerHere(resolution.context, sheet)),
  );
  const share = levelsByMilestone(resolution.context.rules) ? 0 : Math.floor(total / party.length);
  for (const sheet of share ? party : [])
    resolution.emit(adjustment(sheet, "xp", (sheet.xp ?? 0) + share, "foes overcome"));
}

export function grantTempHp(resolution: Resolution, target: Creature, amount: number, reason: string): void {
  const { sheet } = resolution.now(target);
  if (amount > sheet.tempHp) resolution.emit(adjustment(sheet, "tempHp", amount, reason));
}

/** `parts` are the dice that were rolled for the amount, since some effects make them count in full. */
export function restore(
  resolution: Resolution,
  given: Creature,
  rolled: number,
  reason: string,
  parts: Part[] = [],
): void {
  const target = resolution.now(given);
  const amount = parts.length && target.has("healed", "max") ? highestOf(sumOf(parts.map(({ dice }) => dice))) : rolled;
  if (target.has("healed", "none")) resolution.note(fifthText.unaffected(target.name, shown(reason)));
  else if (target.isShaped) setShapeHp(resolution, target, (target.record.shapeHp ?? 0) + amount);
  else resolution.emit(hpChange(target.sheet, amount, reason));
}

function setShapeHp(resolution: Resolution, target: Creature, wanted: number): void {
  const shapeHp = clamp(wanted, 0, target.statBlock?.hp ?? 0);
  resolution.record(target, { shapeHp });
  resolution.note(fifthText.shaped(target.name, shown(target.statBlock?.name ?? ""), shapeHp));
}
