import type { Square, Token } from "../../../game/board/board.js";
import { FEET_PER_SQUARE, squareName } from "../../../game/board/board.js";
import type { Going } from "../../../game/board/destination.js";
import { routeTo } from "../../../game/board/destination.js";
import { feetApart } from "../../../game/board/grid.js";
import { cheapestFirst } from "../../../game/board/layout/grid.js";
import type { Route } from "../../../game/board/routes.js";
import { stepsOf } from "../../../game/board/routes.js";
import { foesOf } from "../../../game/fight.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import type { Text } from "../../../text/language.js";
import { refuse } from "../../../text/refusal.js";
import type { Creature } from "../creature.js";
import { meleeWeaponOf } from "../multiattack.js";
import { markSpent, spentBy } from "./economy.js";
import { layAuras, strikeByAreas } from "./lasting.js";
import {
  feetBetween,
  feetLeft,
  feetToStand,
  goingOf,
  hasInRange,
  isKnownTo,
  isUnseen,
  othersOnBoard,
  placeIn,
  provokes,
  reachOf,
  routeInto,
  sees,
  threatsTo,
} from "./position.js";
import { OPPORTUNITY_ATTACK, reacts } from "./reactions.js";
import type { Resolution } from "./resolution.js";
import { areEngaged, strike } from "./strike.js";
import { useOf } from "./use.js";

/** Offers a foe its attack on someone who is leaving its reach. */
function offerAttack(resolution: Resolution, foe: Creature, mover: Creature): void {
  const weapon = meleeWeaponOf(foe);
  const prompt = fifthCombatText.leavesReach(mover.name, foe.name);
  if (!weapon || !sees(foe, mover) || !resolution.now(mover).sheet.hp || foe.has("cannot", "harm", [], mover)) return;
  if (!reacts(resolution, foe, OPPORTUNITY_ATTACK, prompt)) return;
  const { power, tags, toHit, toDamage } = weapon;
  resolution.note(fifthCombatText.opportunity(foe.name, mover.name));
  strike(resolution, { ...useOf(resolution.now(foe), power), tags, toHit, toDamage }, mover);
}

/** Lets those who are at close quarters strike someone who runs from the fight. */
export function provokeByLeaving(resolution: Resolution, mover: Creature): void {
  if (!provokes(mover)) return;
  for (const sheet of foesOf(resolution.context, mover.sheet)) {
    const foe = resolution.of(sheet);
    const feet = feetBetween(resolution, foe, mover);
    if (feet === undefined ? areEngaged(resolution, foe, mover) : feet <= reachOf(meleeWeaponOf(foe)?.power))
      offerAttack(resolution, foe, mover);
  }
}

function put(resolution: Resolution, mover: Creature, { x, y }: Square): void {
  resolution.emit({ type: "moved", sheetId: mover.id, to: { x, y } });
  layAuras(resolution, resolution.now(mover));
}

/** A square's name tells the DM nothing, so the nearest foe whom the table can see is named with it. */
function whereabouts(resolution: Resolution, mover: Creature, route: Route): Text | string {
  const foes = othersOnBoard(resolution, mover).filter(
    ({ creature }) =>
      creature.isFriend !== mover.isFriend && creature.sheet.hp && (creature.isFriend || !isUnseen(creature)),
  );
  const [nearest] = cheapestFirst(foes, ({ token }) => feetApart(route, token));
  const square = squareName(route);
  return nearest ? fifthCombatText.squareFrom(square, feetApart(route, nearest.token), nearest.creature.name) : square;
}

function announce(resolution: Resolution, mover: Creature, route: Route, goal?: string, isForced = false): void {
  const feet = stepsOf(route).length * FEET_PER_SQUARE;
  const line = fifthCombatText[isForced ? "isMoved" : "moves"](
    mover.name,
    feet,
    goal ?? whereabouts(resolution, mover, route),
  );
  if (isUnseen(mover) && !mover.isFriend) resolution.note(undefined, line.en);
  else resolution.note(line);
}

export function standUp(resolution: Resolution, given: Creature): void {
  const creature = resolution.now(given);
  const feet = feetToStand(creature);
  if (!feet || feet > feetLeft(resolution, creature)) return;
  markSpent(resolution, creature, { feet: spentBy(resolution, creature).feet + feet });
  resolution.end(creature, "prone");
}

/** Walks a route, past foes who may strike and through areas that may. Says whether the walker got to its end. */
export function walk(resolution: Resolution, mover: Creature, route: Route, goal?: string): boolean {
  const steps = stepsOf(route);
  if (!steps.length) return true;
  standUp(resolution, mover);
  announce(resolution, mover, route, goal);
  markSpent(resolution, mover, { feet: spentBy(resolution, resolution.now(mover)).feet + route.feet });
  const threats = route.isRisky && provokes(mover) ? threatsTo(resolution, mover) : [];
  const isStopped = (): boolean => {
    const now = resolution.now(mover);
    return !now.speed || !now.sheet.hp || now.tags.has("is-prone");
  };
  for (const step of route.isRisky ? steps : [route]) {
    const here = placeIn(resolution, mover) as Token;
    for (const { foe, token, reach } of threats)
      if (feetApart(here, token) <= reach && feetApart(step, token) > reach) offerAttack(resolution, foe, mover);
    if (isStopped()) return false;
    put(resolution, mover, step);
    strikeByAreas(resolution, mover, true);
  }
  return !isStopped();
}

/** Moves someone who is pushed or who teleports. That costs nothing, and nobody gets to strike. */
export function displace(resolution: Resolution, mover: Creature, to: string, feet: number, flies?: boolean): void {
  const going = goingOf(resolution, mover, flies) ?? refuse(fifthCombatText.noMap);
  const route = requireRoute({ ...going, feet }, to);
  announce(resolution, mover, route, undefined, !flies);
  put(resolution, mover, route);
  strikeByAreas(resolution, mover, true);
}

export function requireRoute(going: Going, to: string): Route {
  const features = going.board.features.map(({ name }) => name);
  return routeTo(going, to) ?? refuse(fifthCombatText.noSuchPlace(to, [...features, "C4"].join(", ")));
}

/** Moves a creature until its targets are in range, or refuses. Says whether it can still act when it gets there. */
export function closeIn(resolution: Resolution, user: Creature, targets: Creature[], feet: number): boolean {
  const { route, arrives } = routeInto(resolution, user, targets, feet);
  const far = targets.find((one) => !hasInRange(resolution, user, [one], feet));
  if (far && !arrives) refuse(outOfRange(resolution, user, far, feet));
  return !route || walk(resolution, user, route, feet <= 2 * FEET_PER_SQUARE ? far?.name : undefined);
}

export function outOfRange(resolution: Resolution, user: Creature, target: Creature, feet: number): Text {
  const apart = feetBetween(resolution, user, target) ?? 0;
  if (apart <= feet || !isKnownTo(user, target)) return fifthCombatText.outOfSight(user.name, target.name);
  return fifthCombatText.outOfRange(user.name, target.name, apart, feetLeft(resolution, resolution.now(user)));
}
