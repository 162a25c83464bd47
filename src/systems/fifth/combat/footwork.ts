import { FEET_PER_SQUARE, squareName } from "../../../game/board/board.js";
import { squaresFrom } from "../../../game/board/destination.js";
import type { Place } from "../../../game/board/grid.js";
import { overlaps } from "../../../game/board/grid.js";
import type { Route } from "../../../game/board/routes.js";
import { bestRoute } from "../../../game/board/routes.js";
import type { ActionCall } from "../../../game/verb.js";
import type { Creature } from "../creature.js";
import { goingOf, hazardsFor, isWithin, placeIn, routeInto } from "../resolve/position.js";
import type { Resolution } from "../resolve/resolution.js";

/** A wary creature backs off from a foe who is this near, in feet. */
const TOO_NEAR = 15;
/** Each of these outweighs any distance, and the first outweighs the others. */
const FLAWS = { besideFoe: 300, noShot: 200, longShot: 100 };

/** A shot has no hindrance up to `normal` feet, and carries `feet` at the most. */
export interface Range {
  normal: number;
  feet: number;
}

export const moving = ({ name }: Creature, to: string, dash?: true): ActionCall => ({
  action: "move",
  input: { who: name, to, dash },
});

const following = (user: Creature, route?: Route): ActionCall[] =>
  route?.feet ? [moving(user, squareName(route))] : [];

/** Goes as far from its foes as it can while it keeps a shot at one of them, and never by a way that is risky. */
export function keepAway(resolution: Resolution, user: Creature, targets: Creature[], range?: Range): ActionCall[] {
  const going = goingOf(resolution, user);
  const here = going?.routes[0];
  if (!going || !here) return [];
  const places = targets.flatMap((one) => placeIn(resolution, one) ?? []);
  const hasShot = (from: Place, feet: number): boolean => places.some((one) => isWithin(going.board, from, one, feet));
  const flawOf = (route: Route): number => {
    if (squaresFrom(route, going.foes) <= 1) return FLAWS.besideFoe;
    if (!range || hasShot(route, range.normal)) return 0;
    return hasShot(route, range.feet) ? FLAWS.longShot : FLAWS.noShot;
  };
  const isClear = squaresFrom(here, going.foes) * FEET_PER_SQUARE > TOO_NEAR;
  const safe = going.routes.filter(({ feet, isRisky }) => feet <= going.feet && !isRisky);
  const best = bestRoute(safe, (route) => flawOf(route) - squaresFrom(route, going.foes));
  return best && (!isClear || flawOf(best) < flawOf(here)) ? following(user, best) : [];
}

/** Comes nearer to a target that is at long range. */
export function shortenShot(resolution: Resolution, user: Creature, target: Creature, range: Range): ActionCall[] {
  if (range.normal === range.feet) return [];
  const { route } = routeInto(resolution, user, [target], range.normal);
  return route?.isRisky ? [] : following(user, route);
}

/** Takes the shortest way out of the harmful areas that it stands in. */
export function leaveHazard(resolution: Resolution, user: Creature): ActionCall[] {
  const going = goingOf(resolution, user);
  const hazards = hazardsFor(resolution, user);
  return following(
    user,
    going?.routes.find((route) => route.feet <= going.feet && !overlaps(route, hazards)),
  );
}
