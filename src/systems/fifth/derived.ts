import { modifierOf } from "../../game/abilities.js";
import { findNamed } from "../../game/names.js";
import type { Patch } from "../../game/patch.js";
import type { Sheet } from "../../game/sheet.js";
import { type Scores, usualScores } from "./characters/scores.js";
import { featuresOf, totalLevel } from "./creature.js";
import { ABILITIES } from "./entries.js";
import { fill } from "./formula.js";
import { classNamed, pactSlotsOf, slotsOf, XP_FOR_LEVEL } from "./origins.js";
import { type Build, recordOf } from "./record.js";
import { titleOf } from "./words.js";

/** A class from another book is taken to have this hit die. */
const USUAL_HIT_DIE = 8;

export const hitDieOf = (name: string): number => classNamed(name)?.hitDie ?? USUAL_HIT_DIE;

/** The first level has a whole hit die, and each later one the average, rounded up. */
function hitPointsOf(build: Build, con: number): number {
  const levels = build.classes.flatMap(({ name, level }) => Array<number>(level).fill(hitDieOf(name)));
  const rolled = levels.map((die, i) => Math.max(1, (i ? die / 2 + 1 : die) + modifierOf(con)));
  const added = featuresOf(build).map(({ hpPerLevel = 0, classLevel }) => hpPerLevel * classLevel);
  return [...rolled, ...added].reduce((sum, hp) => sum + hp);
}

export const slotName = (level: number, isPact = false): string => `${isPact ? "pact " : ""}slots ${level}`;
export const SLOTS = /^(?:pact )?slots (\d)$/;
export const HIT_DICE = /^hit dice d(\d+)$/;

function resourcesOf(build: Build, scores: Scores): Record<string, string> {
  const mods = Object.fromEntries(ABILITIES.map((ability) => [ability, modifierOf(scores[ability])]));
  const hitDice = new Map<string, number>();
  for (const { name, level } of build.classes) {
    const die = `hit dice d${hitDieOf(name)}`;
    hitDice.set(die, level + (hitDice.get(die) ?? 0));
  }
  const pact = pactSlotsOf(build.classes);
  return Object.fromEntries([
    ...slotsOf(build.classes).map((count, i) => [slotName(i + 1), `${count} long`]),
    ...(pact ? [[slotName(pact.level, true), `${pact.count} short`]] : []),
    ...featuresOf(build).flatMap(({ name, uses, classLevel }) =>
      uses ? [[name, fill(uses, { ...mods, level: classLevel })]] : [],
    ),
    // A long rest brings back only half of these, so no kind of rest is named.
    ...[...hitDice].map(([name, count]) => [name, String(count)]),
  ]);
}

/** Gives what changes on a sheet when it gets this build and these scores. A maximum that was set by hand keeps its lead. */
export function derivedFrom(sheet: Sheet, build: Build, given: Partial<Scores>): Patch {
  const old = recordOf(sheet).build;
  const usual = usualScores(build);
  const before = Object.fromEntries(
    ABILITIES.map((one) => [one, findNamed(sheet.stats, one)?.value ?? usual[one]]),
  ) as Scores;
  const scores = { ...before, ...given };
  const gained = hitPointsOf(build, scores.con) - (old ? hitPointsOf(old, before.con) : sheet.maxHp);
  const maxHp = Math.max(1, sheet.maxHp + gained);
  const level = totalLevel(build);
  const dropped = Object.keys(old ? resourcesOf(old, before) : {}).map((name) => [name, ""]);
  const resources = resourcesOf(build, scores);
  // Pact slots change their name as they grow, and those that were spent stay spent.
  const pact = pactSlotsOf(build.classes);
  const oldPact = sheet.resources.find(({ name }) => name.startsWith("pact slots "));
  if (pact && oldPact && oldPact.name !== slotName(pact.level, true))
    resources[slotName(pact.level, true)] =
      `${Math.max(0, pact.count - oldPact.max + oldPact.left)}/${pact.count} short`;
  const xp = level < (sheet.level ?? 0) ? 0 : (sheet.xp ?? 0);
  return {
    system: { set: { build }, note: titleOf(build) },
    level,
    xp: Math.max(xp, XP_FOR_LEVEL[level] ?? 0),
    max_hp: maxHp,
    hp: sheet.hp && Math.max(1, Math.min(maxHp, sheet.hp + Math.max(0, gained))),
    stats: scores,
    resources: { ...Object.fromEntries(dropped), ...resources },
  };
}
