import { plainKey } from "../../../base/strings.js";
import type { SheetId } from "../../sheet.js";
import { type Arrival, type Board, type Square, squareNamed, TERRAIN, type Token } from "../board.js";
import { type Place, squaresApart } from "../grid.js";
import { cheapestFirst, noise, standingRoom } from "./grid.js";
import { squaresCalled } from "./scenery.js";

/** These are the least and most squares between a creature and its nearest opponent. From six, 25 feet reach melee. */
export const DISTANCES = new Map<string | undefined, [number, number]>([
  ["melee", [1, 1]],
  ["near", [3, 4]],
  ["far", [12, 14]],
]);
const USUAL_DISTANCE: [number, number] = [4, 6];

const gapToNearest = (place: Place, others: Place[]): number =>
  others.reduce((least, other) => Math.min(least, squaresApart(place, other)), Infinity);

/** With only open ground in the box around them, two creatures see each other and can walk straight to each other. */
function isClearBetween({ rows }: Board, a: Place, b: Place): boolean {
  const [left, right] = [Math.min(a.x, b.x), Math.max(a.x + a.size, b.x + b.size)];
  const box = rows.slice(Math.min(a.y, b.y), Math.max(a.y + a.size, b.y + b.size));
  return box.every((row) => row.slice(left, right) === TERRAIN.open.repeat(right - left));
}

/** Returns 0 for a creature that is at the wanted distance from its enemies with a clear way to one, and more for a worse start. */
export function strayFrom(board: Board, place: Place, enemies: Place[], [least, most] = USUAL_DISTANCE): number {
  const gap = gapToNearest(place, enemies);
  const isFacing = enemies.some((enemy) => squaresApart(place, enemy) <= most && isClearBetween(board, place, enemy));
  // One who cannot start at the right distance starts too far away, and not among the enemy.
  return Math.max(4 * (least - gap), gap - most, 0) + (isFacing ? 0 : 0.5);
}

/** Returns the best of these squares that nobody stands on. */
export function bestToken(board: Board, arrival: Arrival, opponents: SheetId[], room: Square[]): Token | undefined {
  const { sheetId, side, size, at = "" } = arrival;
  const [width, height] = [board.rows[0]?.length ?? 0, board.rows.length];
  const others = board.tokens.filter((token) => token.sheetId !== sheetId);
  const taken = new Uint8Array(width * height);
  for (const { x, y, size } of others)
    for (let row = y; row < y + size; row++) taken.fill(1, row * width + x, row * width + x + size);
  const countTaken = (left: number, top: number, span: number): number => {
    let count = 0;
    for (let y = top; y < top + span; y++) for (let x = left; x < left + span; x++) count += taken[y * width + x] ?? 0;
    return count;
  };
  const enemies = others.filter((token) => opponents.includes(token.sheetId));
  const square = squareNamed(at);
  const landmark = (square ? [square] : at ? squaresCalled(board, at) : []).map((one) => ({ ...one, size: 1 }));
  const distance = DISTANCES.get(plainKey(at));
  const home = width * (side === "party" ? 0.33 : 0.7);

  function misplacement(place: Place): number {
    // Of the squares beside a landmark, those that are well away from the other side come first.
    if (landmark.length)
      return gapToNearest(place, landmark) + Math.max(0, USUAL_DISTANCE[0] - gapToNearest(place, enemies)) / 10;
    if (enemies.length) return strayFrom(board, place, enemies, distance);
    // The first side to be placed leaves the other its half.
    return side === "foes" ? Math.max(0, width / 2 + 0.5 - place.x) : 0;
  }

  function costOf({ x, y }: Square): number {
    const place = { x, y, size };
    const fromHome = Math.hypot(x + size / 2 - home, 0.7 * (y + size / 2 - height / 2));
    const hindrance = board.rows[y]?.[x] === TERRAIN.open ? 0 : 3;
    // A side that stands loosely is easier to read, and is not all caught by the first spell.
    const neighbours = countTaken(x - 1, y - 1, size + 2);
    const atLimit = gapToNearest(place, enemies) === USUAL_DISTANCE[1] ? 1 : 0;
    return 100 * misplacement(place) + fromHome + hindrance + atLimit + 0.6 * neighbours + noise(board.seed, x, y);
  }

  const [best] = cheapestFirst(
    room.filter(({ x, y }) => !countTaken(x, y, size)),
    costOf,
  );
  return best && { sheetId, x: best.x, y: best.y, size };
}

/** Places someone who joins a running fight. On a crowded board they squeeze, and on a full one they share a square. */
export function placeArrival(board: Board, arrival: Arrival, opponents: SheetId[]): Token {
  for (let size = arrival.size; size > 0; size--) {
    const token = bestToken(board, { ...arrival, size }, opponents, standingRoom(board.rows, size));
    if (token) return token;
  }
  return placeArrival({ ...board, tokens: board.tokens.slice(0, -1) }, { ...arrival, size: 1 }, opponents);
}
