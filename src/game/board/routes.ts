import type { Board, Square } from "./board.js";
import { FEET_PER_SQUARE, TERRAIN } from "./board.js";
import type { Place } from "./grid.js";
import { overlaps, squaresApart, squaresOf, terrainAt } from "./grid.js";

export interface Walker extends Place {
  flies: boolean;
  /** Nobody passes through a foe. */
  foes: Place[];
  /** The walker goes no nearer to these than it is. */
  feared: Place[];
  /** A friend's square is slow to cross, and no place to stop. */
  friends: Place[];
  /** Leaving one of these reaches, which are in squares, lays the walker open. */
  threats: (Place & { reach: number })[];
  /** A careful walker keeps out of these squares. */
  hazards: Square[];
}

export interface Route extends Place {
  feet: number;
  /** It leaves a foe's reach or enters a hazard. */
  isRisky: boolean;
  previous?: Route;
}

const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
] as const;
const SLOW: string[] = [TERRAIN.rough, TERRAIN.water];

/** Lists a route's squares in order, without the one that it starts from. */
export const stepsOf = (route: Route): Route[] => (route.previous ? [...stepsOf(route.previous), route] : []);

interface Footing {
  /** It is 0 where the walker cannot go. */
  feet: number;
  isWall: boolean;
  isTaken: boolean;
  isHazard: boolean;
  threats: Place[];
}

function footingAt(board: Board, walker: Walker, place: Place, slowed: Square[]): Footing {
  const ground = squaresOf(place).map((square) => terrainAt(board, square));
  const touches = (other: Place): boolean => !squaresApart(place, other);
  const isWall = ground.includes(TERRAIN.wall);
  const isLow = ground.includes(TERRAIN.low);
  // A big creature steps over a table.
  const isBarred = !walker.flies && (ground.includes(TERRAIN.gap) || (isLow && place.size === 1));
  const isNearerFear = walker.feared.some((one) => squaresApart(place, one) < squaresApart(walker, one));
  const isTaken = walker.friends.some(touches);
  const isSlow =
    isTaken || overlaps(place, slowed) || (!walker.flies && (isLow || ground.some((one) => SLOW.includes(one))));
  return {
    feet: isWall || isBarred || isNearerFear || walker.foes.some(touches) ? 0 : FEET_PER_SQUARE * (isSlow ? 2 : 1),
    isWall,
    isTaken,
    isHazard: overlaps(place, walker.hazards),
    threats: walker.threats.filter((threat) => squaresApart(place, threat) <= threat.reach),
  };
}

/** Finds the shortest way to each square where the walker can stop, and also the shortest safe one. Near ones come first. */
export function routesOf(board: Board, walker: Walker): Route[] {
  const { x, y, size } = walker;
  const slowed = board.areas.flatMap(({ difficult, squares }) => (difficult ? squares : []));
  const keyOf = (square: Square): number => square.y * 256 + square.x;
  const known = new Map<number, Footing>();
  const footingOf = (square: Square): Footing => {
    const footing = known.get(keyOf(square)) ?? footingAt(board, walker, { x: square.x, y: square.y, size }, slowed);
    known.set(keyOf(square), footing);
    return footing;
  };
  // Every step costs one square or two, so a list for each distance serves as Dijkstra's queue.
  const queue: Route[][] = [[{ x, y, size, feet: 0, isRisky: false }]];
  const [reached, reachedSafely] = [new Set<number>(), new Set<number>()];
  const routes: Route[] = [];
  for (const sameDistance of queue)
    for (const route of sameDistance?.sort((a, b) => Number(a.isRisky) - Number(b.isRisky)) ?? []) {
      if ((route.isRisky ? reached : reachedSafely).has(keyOf(route))) continue;
      reached.add(keyOf(route));
      if (!route.isRisky) reachedSafely.add(keyOf(route));
      const here = footingOf(route);
      if (!here.isTaken || !route.previous) routes.push(route);
      for (const [dx, dy] of DIRECTIONS) {
        const next = { x: route.x + dx, y: route.y + dy };
        if (reachedSafely.has(keyOf(next))) continue;
        const there = footingOf(next);
        const cutsCorner =
          dx && dy && (footingOf({ x: next.x, y: route.y }).isWall || footingOf({ x: route.x, y: next.y }).isWall);
        if (!there.feet || cutsCorner) continue;
        const isRisky = route.isRisky || there.isHazard || here.threats.some((one) => !there.threats.includes(one));
        const feet = route.feet + there.feet;
        queue[feet / FEET_PER_SQUARE] ??= [];
        queue[feet / FEET_PER_SQUARE]?.push({ x: next.x, y: next.y, size, feet, isRisky, previous: route });
      }
    }
  return routes;
}

/** Picks the route with the lowest score. Of equal ones a safe one wins, and then the shortest. */
export function bestRoute(routes: Route[], scoreOf: (route: Route) => number): Route | undefined {
  let best: { route: Route; score: number } | undefined;
  for (const route of routes) {
    const score = scoreOf(route);
    if (score < (best?.score ?? Infinity) || (score === best?.score && best.route.isRisky && !route.isRisky))
      best = { route, score };
  }
  return best?.route;
}
