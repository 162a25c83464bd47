import { findNamed } from "../../../game/names.js";
import type { Sheet } from "../../../game/sheet.js";
import { ABILITIES, type Ability } from "../entries.js";
import { classNamed, raceNamed } from "../origins.js";
import type { Build } from "../record.js";

export type Scores = Record<Ability, number>;
type Origin = Pick<Build, "race" | "classes">;

const STANDARD_ARRAY = [15, 14, 13, 12, 10, 8];
/** Point buy asks this much for each score from the lowest up. The standard array uses all of the points. */
const COSTS = [0, 1, 2, 3, 4, 5, 7, 9];
const LOWEST_BOUGHT = 8;
export const POINTS = 27;
export const HIGHEST_SCORE = 20;
export const NEEDED_TO_MULTICLASS = 13;
const INCREASE_LEVELS = [4, 8, 12, 16, 19];
const FURTHER_INCREASES = new Map(Object.entries({ fighter: [6, 14], rogue: [10] }));

const scoresBy = (score: (ability: Ability) => number): Scores =>
  Object.fromEntries(ABILITIES.map((ability) => [ability, score(ability)])) as Scores;
const sumOf = (scores: Scores): number => Object.values(scores).reduce((sum, score) => sum + score);
const costOf = (scores: Scores): number =>
  sumOf(scoresBy((one) => COSTS[Math.max(0, scores[one] - LOWEST_BOUGHT)] ?? Infinity));

export function scoresOf({ stats }: Pick<Sheet, "stats">): Scores | undefined {
  const scores = scoresBy((ability) => findNamed(stats, ability)?.value ?? 0);
  return Object.values(scores).every((score) => score > 0) ? scores : undefined;
}

/** Counts the points that Ability Score Improvements have given. */
export function increasesOf({ classes }: Origin): number {
  const reached = classes.flatMap(({ name, level }) =>
    [...INCREASE_LEVELS, ...(FURTHER_INCREASES.get(name) ?? [])].filter((from) => level >= from),
  );
  return 2 * reached.length;
}

/** A barbarian's last level adds to two scores and to their maximum. */
const primalOf = ({ classes }: Origin, ability: Ability): number =>
  classes.some(({ name, level }) => name === "barbarian" && level === 20) && ["str", "con"].includes(ability) ? 4 : 0;

function bonusesOf(origin: Origin): Scores {
  const racial = raceNamed(origin.race ?? "")?.bonuses ?? [];
  return scoresBy((one) =>
    racial.reduce((sum, { name, bonus }) => sum + (name === one ? bonus : 0), primalOf(origin, one)),
  );
}

/** A half-elf adds 1 to two scores other than Charisma, which are the first of these. */
const chosenBonuses = ({ race = "" }: Origin, order: Ability[]): Ability[] =>
  raceNamed(race)?.kinds.includes("half-elf") ? order.filter((one) => one !== "cha").slice(0, 2) : [];

/** Lists the abilities from the most useful. With several classes, those that they require come first. */
function priorityOf({ classes }: Origin): Ability[] {
  const rows = classes.flatMap(({ name }) => classNamed(name) ?? []);
  const required = rows.length > 1 ? rows.flatMap(({ requires }) => requires) : [];
  const needed = required.flatMap((any) => any.find((one) => required.some((all) => `${all}` === one)) ?? any[0] ?? []);
  return [...new Set([...needed, ...(rows[0]?.abilities ?? ABILITIES)])];
}

/** Returns true if point buy, the race's bonuses and the earned increases can make these scores. */
export function areLegal(scores: Scores, origin: Origin): boolean {
  if (ABILITIES.some((one) => scores[one] > HIGHEST_SCORE + primalOf(origin, one))) return false;
  const bonuses = bonusesOf(origin);
  const bought = scoresBy((one) => scores[one] - bonuses[one]);
  // A point costs most on the highest score, so that is where a free one does the most.
  const highestFirst = (): Ability[] => ABILITIES.toSorted((a, b) => bought[b] - bought[a]);
  for (const ability of chosenBonuses(origin, highestFirst())) bought[ability]--;
  for (let left = increasesOf(origin); left > 0; left--) bought[highestFirst()[0] ?? "str"]--;
  return costOf(bought) <= POINTS;
}

/** Returns true if the increases earned since an earlier build explain these scores, however its own were made. */
export function haveGrown(scores: Scores, origin: Origin, earlier: Scores, then: Origin): boolean {
  const gains = scoresBy((one) => scores[one] - earlier[one] - primalOf(origin, one) + primalOf(then, one));
  return (
    sumOf(gains) <= increasesOf(origin) - increasesOf(then) &&
    ABILITIES.every((one) => !gains[one] || (gains[one] > 0 && scores[one] <= HIGHEST_SCORE + primalOf(origin, one)))
  );
}

/** Spends points on the most useful ability that has room. A point that would raise no modifier goes where it does. */
function increased(given: Scores, origin: Origin, points: number): Scores {
  const scores = { ...given };
  for (let left = points; left > 0; left--) {
    const open = priorityOf(origin).filter((one) => scores[one] < HIGHEST_SCORE + primalOf(origin, one));
    const ability = (left % 2 && open.slice(0, 3).find((one) => scores[one] % 2)) || open[0];
    if (ability) scores[ability]++;
  }
  return scores;
}

/** Carries scores over to another race or a higher level. */
export function carriedOver(scores: Scores, then: Origin, origin: Origin): Scores {
  const [old, bonuses] = [bonusesOf(then), bonusesOf(origin)];
  const moved = scoresBy((one) => Math.max(1, scores[one] - old[one] + bonuses[one]));
  return increased(moved, origin, increasesOf(origin) - increasesOf(then));
}

/** Adds all that an origin gives to scores that were bought. */
function completed(bought: Scores, origin: Origin): Scores {
  const [bonuses, chosen] = [bonusesOf(origin), chosenBonuses(origin, priorityOf(origin))];
  const scores = scoresBy((one) => bought[one] + bonuses[one] + Number(chosen.includes(one)));
  return increased(scores, origin, increasesOf(origin));
}

/** Gives the standard array in the classes' order, with all that is added to it. */
export function usualScores(origin: Origin): Scores {
  const order = priorityOf(origin);
  return completed(
    scoresBy((one) => STANDARD_ARRAY[order.indexOf(one)] ?? LOWEST_BOUGHT),
    origin,
  );
}

/**
 * Sets the named scores, and pays for them with the least useful of the others, down to a floor. Six scores that are
 * exactly a point buy, as the standard array is, have yet to get their bonuses.
 */
export function withScores(
  current: Scores,
  named: Partial<Scores>,
  origin: Origin,
  isAllowed: (scores: Scores) => boolean,
  floor?: Scores,
): Scores | undefined {
  const scores = { ...current, ...named };
  if (ABILITIES.every((one) => named[one]) && costOf(scores) === POINTS) return completed(scores, origin);
  const bonuses = bonusesOf(origin);
  for (const ability of priorityOf(origin).toReversed())
    while (
      !named[ability] &&
      scores[ability] > (floor?.[ability] ?? LOWEST_BOUGHT + bonuses[ability]) &&
      !isAllowed(scores)
    )
      scores[ability]--;
  return isAllowed(scores) ? scores : undefined;
}

/** Finds a class whose requirement these scores do not meet, if there are several classes. */
export function unmetRequirement(scores: Scores, { classes }: Origin): { name: string; any: Ability[] } | undefined {
  return (classes.length > 1 ? classes : [])
    .flatMap(({ name }) => classNamed(name)?.requires.map((any) => ({ name, any })) ?? [])
    .find(({ any }) => any.every((one) => scores[one] < NEEDED_TO_MULTICLASS));
}
