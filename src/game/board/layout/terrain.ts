import pluralize from "pluralize";
import { splitCount } from "../../names.js";
import { type Arrival, type Board, type Square, TERRAIN } from "../board.js";
import { allSquares, cheapestFirst, isWalkable, noise, rectangle, standingRoom } from "./grid.js";
import { FEATURES, type FeatureKind, type FeatureName, featureNamed, PLACES, type PlaceName } from "./kinds.js";

export interface Plan {
  seed: number;
  place: PlaceName;
  width: number;
  height: number;
  /** This many rows across the middle are kept clear, so that the sides can see and reach each other. */
  lane: number;
  features: string[];
  /** A side starts at each of these features, which therefore stands at its end. */
  homes: Map<string, Arrival["side"]>;
}

const MAX_OF_A_FEATURE = 8;
/** A side's own feature stands this share of the way across. */
const HOMES = { party: 0.1, foes: 0.85 };
const MAX_SCENERY_SQUARES = 300;

/** Returns the terrain of a square before anything is put on it. */
function outlineAt({ seed, place, width, height }: Plan, { x, y }: Square): string {
  const [across, down] = [(2 * x + 1) / width - 1, (2 * y + 1) / height - 1];
  const [fromEnd, fromSide] = [Math.min(x, width - 1 - x), Math.min(y, height - 1 - y)];
  const wave = (angle: number, times: number): number => Math.sin(angle * times + noise(seed, times) * 7);
  const angle = Math.atan2(down, across);
  const outside = {
    chamber: fromEnd + fromSide < Math.floor(noise(seed) * (height > 7 ? 3 : 2)),
    cavern: Math.hypot(across, down) > 1.02 + 0.12 * wave(angle, 3) + 0.12 * wave(angle, 5),
    passage: fromSide < 2 && noise(seed, Math.floor(x / 3), Math.sign(down)) < (fromSide ? 0.35 : 0.85),
    banks: Math.abs(across + 0.1 * wave(down, 2)) < 0.4,
    hull: Math.min(fromEnd, fromSide) < 1 || Math.abs(down) > 1.35 * (1 - across) || fromSide + x < 3,
  };
  const { outline } = PLACES[place];
  if (!outline || !outside[outline]) return TERRAIN.open;
  return outline === "banks" || outline === "hull" ? TERRAIN.gap : TERRAIN.wall;
}

function countIn(name: string): number {
  if (/\b(?:stairs|steps)$/i.test(name)) return 1;
  const isPlural = /[a-z]$/i.test(name)
    ? pluralize.isPlural(name.split(" of ").at(-1) ?? "")
    : /[些几幾排群们們]/.test(name);
  return Math.min(splitCount(name).count ?? (isPlural ? 4 : 1), MAX_OF_A_FEATURE);
}

/** Lays out the ground, the DM's features and the place's own scenery. Nothing ever cuts one square off from another. */
export function layTerrain(plan: Plan): Pick<Board, "rows" | "features"> {
  const { seed, width, height, lane } = plan;
  const laneTop = (height - lane) >> 1;
  const inLane = ({ y }: Square): boolean => y >= laneTop && y < laneTop + lane;
  const squares = rectangle({ x: 0, y: 0 }, width, height);
  const grid = Array.from({ length: height }, () => Array<string>(width).fill(TERRAIN.wall));
  const at = ({ x, y }: Square): string | undefined => grid[y]?.[x];
  const paint = (some: Square[], terrain: string): void => {
    for (const { x, y } of some) grid[y]?.splice(x, 1, terrain);
  };
  const isMidLane = (square: Square): boolean => inLane(square) && square.x > 1 && square.x < width - 2;
  for (const square of squares) paint([square], isMidLane(square) ? TERRAIN.open : outlineAt(plan, square));
  const reachable = new Set(standingRoom(grid, 1).map(({ x, y }) => y * width + x));
  paint(
    squares.filter((square, index) => isWalkable(at(square)) && !reachable.has(index)),
    TERRAIN.wall,
  );

  const used: Square[] = [];
  const isUsed = new Set<number>();
  const isFree = (square: Square): boolean =>
    at(square) === TERRAIN.open &&
    !(inLane(square) && square.x < width - 2) &&
    !isUsed.has(square.y * width + square.x);

  function footprint({ extent = [1, 1] }: FeatureKind, corner: Square): Square[] {
    if (Array.isArray(extent)) return rectangle(corner, ...extent);
    if (extent === "band") return rectangle({ x: corner.x, y: 0 }, 2, height).filter(isFree);
    const [first, ...rest] = rectangle(corner, 3, 2) as [Square, ...Square[]];
    return [first, ...rest.filter((one, index) => isFree(one) && (index % 2 === 0 || noise(seed, one.x, one.y) < 0.6))];
  }

  /** Things keep their distance from each other, except that one in a row faces the one before it. A pull draws them to the middle. */
  function costOf({ spot, extent }: FeatureKind, corner: Square, pull: number, previous?: Square): number {
    const { x, y } = corner;
    if (extent === "band") return Math.abs(x - width / 2 + 1);
    if (spot === "rows" && x === previous?.x && y === height - 1 - previous.y) return -9;
    const nearest = used.reduce((least, one) => Math.min(least, Math.hypot(one.x - x, one.y - y)), 3);
    const isAtEdge = !isWalkable(at({ x, y: y - 1 })) || !isWalkable(at({ x, y: y + 1 }));
    const misplaced = {
      end: 2 * (Math.abs(width - 2 - x) + Math.abs(height / 2 - 1 - y)),
      rows: 2 * Math.abs(laneTop - 1 - y) + (x % 3 === 2 && x < width - 1 ? 0 : 3),
      edge: isAtEdge ? 0 : 3,
    };
    return (
      (spot ? misplaced[spot] : pull * Math.hypot(x - width / 2, y - height / 2)) -
      nearest +
      1.5 * noise(seed, x, y, used.length)
    );
  }

  function put(kind: FeatureKind, count: number, pull = 0.15, home?: Arrival["side"]): Square[] {
    const placed: Square[] = [];
    const strayOf = ({ x }: Square): number =>
      home && kind.extent !== "band" ? 4 * Math.abs(x - HOMES[home] * width) : 0;
    for (let previous: Square | undefined, left = count; left > 0; left--) {
      previous = cheapestFirst(
        squares.filter(isFree),
        (corner) => costOf(kind, corner, pull, previous) + strayOf(corner),
      ).find((corner) => {
        const wanted = footprint(kind, corner);
        if (!wanted.every(isFree)) return false;
        paint(wanted, TERRAIN[kind.terrain]);
        const isWhole = standingRoom(grid, 1).length === allSquares(grid).filter((one) => isWalkable(at(one))).length;
        if (!isWhole) paint(wanted, TERRAIN.open);
        else for (const list of [placed, used]) list.push(...wanted);
        for (const { x, y } of isWhole ? wanted : []) isUsed.add(y * width + x);
        return isWhole;
      });
    }
    return placed;
  }

  const bandsFirst = cheapestFirst(plan.features, (name) => Number(FEATURES[featureNamed(name)].extent !== "band"));
  const features = bandsFirst.map((name) => {
    const kind = featureNamed(name);
    const { terrain, extent } = FEATURES[kind];
    const whole = put(FEATURES[kind], typeof extent === "string" ? 1 : countIn(name), 0.5, plan.homes.get(name));
    return { name, kind, squares: whole.length ? whole : put({ words: "", terrain }, 1) };
  });
  const hundreds = Math.min(width * height, MAX_SCENERY_SQUARES) / 100;
  for (const [name, density] of Object.entries(PLACES[plan.place].scenery)) {
    const kind = FEATURES[name as FeatureName];
    // A named thing would be hard to find among its like, but a forest needs its trees.
    if (name !== "tree" && features.some((feature) => feature.kind === name)) continue;
    const step = kind.spot === "rows" ? 2 : 1;
    put(kind, step * Math.round((density * hundreds) / step));
  }
  return { rows: grid.map((row) => row.join("")), features: features.filter(({ squares }) => squares.length) };
}
