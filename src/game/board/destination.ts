import { nameKey } from "../../base/strings.js";
import type { Board, Square } from "./board.js";
import { squareNamed } from "./board.js";
import type { Place } from "./grid.js";
import { placeOf, squaresApart } from "./grid.js";
import { squaresCalled } from "./layout/scenery.js";
import type { Route } from "./routes.js";
import { bestRoute, stepsOf } from "./routes.js";
import { COVER, coverOf } from "./sight.js";

/** The patterns are in Simplified Chinese, as keys are. */
const AWAY = /^(?:(?:run |back |get |step )?(?:away|off|back)|retreat|withdraw|远离|后退|退后|退开)(?: from)? ?(.*)/;
const BEHIND = /^(?:behind|in cover behind) (.+)|^躲?到?(.+?)的?(?:后面|后方|背后|后)$/;
const COVER_WORDS = /^(?:(?:take |into |in )?cover|找?(?:掩护|掩蔽|掩体))$/;
const EDGE = /^(?:(?:the )?edge|out|边缘)$/;
const GOING = /^(?:(?:go|move|run|walk|get|step|head|duck|hide) )+(?=.)/;
const TOWARDS =
  /^(?:(?:charge|flank|to|towards?|next to|up to|beside|by|near|at|into) |冲向|靠近|走向|到)|的?(?:旁边|身边|旁)$/g;
const DISTANCE = / ?(\d+) ?(?:feet|foot|ft\.?|英?[尺呎]) ?/;
/** North is the top of the map. */
const HEADINGS: [RegExp, Square][] = [
  [/north|\bup\b|[北上]/, { x: 0, y: -1 }],
  [/south|\bdown\b|[南下]/, { x: 0, y: 1 }],
  [/east|right|[东右]/, { x: 1, y: 0 }],
  [/west|left|[西左]/, { x: -1, y: 0 }],
];
const HEADING = /^(?:(?:north|south|east|west|up|down|left|right)[ -]?)+$|^[往向]?[东南西北上下左右]+[边方]?$/;

/** Someone is going somewhere. `find` finds a creature by name. */
export interface Going {
  board: Board;
  /** These lead everywhere, and `feet` says how far they can be followed now. */
  routes: Route[];
  feet: number;
  foes: Place[];
  find(name: string): Place | undefined;
}

export const isAtEdge = ({ rows }: Board, { x, y, size }: Place): boolean =>
  !x || !y || y + size === rows.length || x + size === rows[0]?.length;

export const squaresFrom = (place: Place, others: Place[]): number =>
  Math.min(...others.map((other) => squaresApart(place, other)));

/** Gives the places that words name: a square, a creature or a feature. */
export function placesCalled({ board, find }: Pick<Going, "board" | "find">, words: string): Place[] {
  const [square, creature] = [squareNamed(words), find(words)];
  if (square && !creature && board.rows[square.y]?.[square.x] === undefined) return [];
  return creature ? [creature] : (square ? [square] : squaresCalled(board, words)).map(placeOf);
}

/** Follows a route as far as the feet allow, to a square where one can stop. */
export function cutShort({ routes, feet }: Pick<Going, "routes" | "feet">, route: Route): Route {
  return stepsOf(route).findLast((step) => step.feet <= feet && routes.includes(step)) ?? (routes[0] as Route);
}

/** Gives the best route to where words say, which may stop short of it. It gives nothing if they name no place. */
export function routeTo(given: Going, written: string): Route | undefined {
  const [distance = "", most = Infinity] = DISTANCE.exec(nameKey(written)) ?? [];
  const words = nameKey(written).replace(distance, " ").trim().replace(GOING, "");
  const going = { ...given, feet: Math.min(given.feet, Number(most)) };
  const { board, routes, feet, foes } = going;
  const inRange = routes.filter((route) => route.feet <= feet);
  const exposure = (route: Route): number => foes.filter((foe) => coverOf(board, foe, route) === COVER.none).length;
  const towards = (scoreOf: (route: Route) => number): Route | undefined => {
    const best = bestRoute(routes, scoreOf);
    const now = bestRoute(inRange, scoreOf);
    return best && now && scoreOf(now) === scoreOf(best) ? now : best && cutShort(going, best);
  };
  const [isAway, from = ""] = AWAY.exec(words) ?? [];
  if (isAway) {
    const feared = from ? placesCalled(going, from) : foes;
    // Nobody runs past a foe to get farther off, unless there is no other way to gain ground.
    const here = inRange.find((route) => !route.feet);
    const safe = inRange.filter(
      (route) => !route.isRisky && here && squaresFrom(route, feared) > squaresFrom(here, feared),
    );
    return feared.length ? bestRoute(safe.length ? safe : inRange, (route) => -squaresFrom(route, feared)) : undefined;
  }
  if (HEADING.test(words)) {
    const ways = HEADINGS.filter(([pattern]) => pattern.test(words)).map(([, way]) => way);
    return bestRoute(inRange, (route) => -ways.reduce((sum, { x, y }) => sum + x * route.x + y * route.y, 0));
  }
  if (COVER_WORDS.test(words))
    return bestRoute(inRange, (route) => exposure(route) + (route.isRisky ? foes.length : 0));
  if (EDGE.test(words))
    return towards((route) => (isAtEdge(board, route) ? (squaresFrom(route, foes) > 2 ? 0 : 1) : Infinity));
  const [isBehind, english, chinese] = BEHIND.exec(words) ?? [];
  const named = english ?? chinese ?? words.replace(TOWARDS, "");
  const places = placesCalled(going, named);
  if (!places.length) return undefined;
  if (squareNamed(named) && !isBehind)
    return towards((route) => Math.hypot(route.x - (places[0]?.x ?? 0), route.y - (places[0]?.y ?? 0)));
  const others = foes.filter((foe) => !places.includes(foe));
  return towards((route) => {
    const gap = Math.max(1, squaresFrom(route, places));
    return isBehind && gap === 1 ? exposure(route) / 100 - Math.min(50, squaresFrom(route, others)) / 10_000 : gap;
  });
}
