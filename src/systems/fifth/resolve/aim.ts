import { FEET_PER_SQUARE } from "../../../game/board/board.js";
import type { Going } from "../../../game/board/destination.js";
import { placesCalled } from "../../../game/board/destination.js";
import type { Place } from "../../../game/board/grid.js";
import type { Template } from "../../../game/board/templates.js";
import { catches, isDirected, templatesOf } from "../../../game/board/templates.js";
import { rankTargets } from "../../../game/combat/wits.js";
import { foesOf } from "../../../game/fight.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import { Refusal, refuse } from "../../../text/refusal.js";
import { type Creature, tagOf } from "../creature.js";
import type { AnyPower, FeaturePower } from "../feature.js";
import { numberFrom } from "../formula.js";
import { shown } from "../words.js";
import { claimTurn, involve } from "./economy.js";
import { closeIn, requireRoute, standUp } from "./movement.js";
import { boardOf, goingOf, isAway, isChoosy, isKnownTo, othersOnBoard, placeIn, rangeOf } from "./position.js";
import { isEnforced, isHarmful } from "./power.js";
import { Resolution } from "./resolution.js";
import { targetOf } from "./targets.js";

export interface Aim {
  template: Template;
  caught: Creature[];
}

/** A wall's line, or a glyph's blast, is laid out by the DM. */
export function hasTemplate(power: AnyPower): boolean {
  const { area } = power;
  return (
    area !== undefined &&
    isEnforced(power) &&
    !(rangeOf(power) && (isDirected(area) || rangeOf(power) === FEET_PER_SQUARE))
  );
}

/** Silence calls for no save, and is still no favour. */
export const isHostile = (power: FeaturePower): boolean =>
  isHarmful(power) ||
  Boolean(power.contest?.against.length && !power.self) ||
  (power.area !== undefined && power.targets === undefined);

/**
 * Lays an area so that it catches all who are named, no other friend, and then the most foes. With `at` it is laid
 * there, whoever it catches.
 */
export function bestAim(
  resolution: Resolution,
  user: Creature,
  power: AnyPower,
  named: Creature[] = [],
  at?: Place[],
): Aim | undefined {
  const [board, own] = [boardOf(resolution), placeIn(resolution, user)];
  if (!board || !own || !power.area) return undefined;
  const isWanted = (one: Creature): boolean => (one.isFriend === user.isFriend) !== isHostile(power);
  const isOwnArea = !rangeOf(power) && isHostile(power);
  const bodies = [...othersOnBoard(resolution, user), ...(isOwnArea ? [] : [{ creature: user, token: own }])].filter(
    ({ creature }) =>
      !isAway(resolution, creature) &&
      !(power.pool && creature.tags.has("is-unconscious")) &&
      (!power.only || creature.isAnyOf(power.only)) &&
      (!isChoosy(power) || (named.length ? named.some(({ id }) => id === creature.id) : isWanted(creature))),
  );
  const spares = power.school !== undefined && user.modifiers("spares", [tagOf(power.school)]).length > 0;
  const worthOf = (one: Creature): number => {
    if (named.some(({ id }) => id === one.id)) return 10_000;
    if (!isKnownTo(user, one)) return 0;
    if (isWanted(one)) return one.sheet.hp || !isHostile(power) ? 1 : 0;
    return spares && one.id !== user.id ? -0.1 : -100;
  };
  let best: (Aim & { score: number }) | undefined;
  for (const template of templatesOf(board, own, power.area, rangeOf(power))) {
    const caught = bodies.filter(({ token }) => catches(board, template, token));
    const middle = at ?? caught.filter(({ creature }) => isKnownTo(user, creature)).map(({ token }) => token);
    const offCentre =
      middle.reduce((sum, { x, y }) => sum + Math.hypot(x - template.centre.x, y - template.centre.y), 0) /
      (middle.length || 1);
    const worth = caught.reduce((sum, { creature }) => sum + worthOf(creature), 0);
    const score = at ? worth / 1000 - offCentre : worth - offCentre / 1000;
    if (!best || score > best.score)
      best = { template, caught: caught.map(({ creature }) => creature).slice(0, power.targets), score };
  }
  return best;
}

/** Lists the friends whom an aim would harm, though nobody named them. */
export function bystandersOf(user: Creature, power: AnyPower, { caught }: Aim, named: Creature[] = []): Creature[] {
  const friends = caught.filter(
    (one) => isHostile(power) && one.isFriend === user.isFriend && !named.some(({ id }) => id === one.id),
  );
  const [sparing] = power.school
    ? user.modifiers("spares", [tagOf(power.school)], undefined, { slot: power.level })
    : [];
  const spared = friends.filter(({ id }) => id !== user.id).slice(0, sparing ? numberFrom(sparing.value, {}) : 0);
  return friends.filter((one) => !spared.includes(one));
}

/** Says whether an area can fall on these, and on no friend, once its user has walked up unhindered. */
export function mayAimAt({ context }: Resolution, user: Creature, power: AnyPower, named: Creature[]): boolean {
  const rehearsal = new Resolution({ ...context, newId: () => "" }, () => 1);
  try {
    aimArea(rehearsal, user, power, named);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function aimArea(
  resolution: Resolution,
  user: Creature,
  power: AnyPower,
  named: Creature[],
  words?: string,
): Aim | undefined {
  const going = goingOf(resolution, user) as Going;
  const at = words ? placesCalled(going, words) : undefined;
  if (words && !at?.length) requireRoute(going, words);
  const holdsAll = (aim?: Aim): boolean => named.every(({ id }) => aim?.caught.some((one) => one.id === id));
  let aim = bestAim(resolution, user, power, named, at);
  const isLasting = power.again === "free";
  if (!at && (!holdsAll(aim) || (!aim?.caught.length && !isLasting))) {
    const [nearest] = rankTargets(resolution.context, user.sheet).map((sheet) => resolution.of(sheet));
    const goal = named.length ? named : [nearest ?? []].flat();
    const reach = rangeOf(power) || Math.max(FEET_PER_SQUARE, (power.area?.feet ?? 0) - FEET_PER_SQUARE);
    if (!closeIn(resolution, user, goal, reach)) return undefined;
    aim = bestAim(resolution, resolution.now(user), power, named);
    // If only a friend is in the way, the refusal should name them.
    if (!aim?.caught.length) aim = bestAim(resolution, resolution.now(user), power, goal);
  }
  const name = shown(power.name);
  if (!aim || (!at && !aim.caught.length && !isLasting)) refuse(fifthCombatText.catchesNobody(name));
  if (!holdsAll(aim))
    refuse(
      fifthCombatText.cannotCatchAll(
        name,
        aim.caught.flatMap((one) => (isKnownTo(user, one) ? one.name : [])).join(", ") || "–",
      ),
    );
  const bystanders = at ? [] : bystandersOf(user, power, aim, named);
  return bystanders.length
    ? refuse(fifthCombatText.wouldCatch(name, bystanders.map((one) => one.name).join(", ")))
    : aim;
}

/**
 * Brings a power's user into range, and aims its area if the board can. Gives the names of those whom it falls on, or
 * nothing if its user was stopped on the way.
 */
export function takeAim(
  resolution: Resolution,
  user: Creature,
  power: AnyPower,
  { targets, at }: { targets?: string[]; at?: string },
): { names?: string[]; aim?: Aim } | undefined {
  const [foe, another] = foesOf(resolution.context, user.sheet);
  const meansOnlyFoe =
    foe && !another && !targets?.length && isHarmful(power) && !power.area && !power.self && !power.delayed;
  const names = meansOnlyFoe ? [foe.name] : targets?.map((words) => targetOf(resolution, user, words).name);
  if (power.self && !power.area && !names?.length) return { names };
  standUp(resolution, user);
  if (!boardOf(resolution)) return { names };
  claimTurn(resolution, user, power.cost);
  const named = (names ?? []).map((name) => resolution.named(name));
  for (const one of named) involve(resolution, one);
  if (!hasTemplate(power)) return closeIn(resolution, user, named, rangeOf(power)) ? { names } : undefined;
  const aim = aimArea(resolution, user, power, named, at);
  return aim && { names: aim.caught.map(({ name }) => name), aim };
}
