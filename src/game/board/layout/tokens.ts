import { plainKey } from "../../../base/strings.js";
import type { SheetId } from "../../sheet.js";
import { type Arrival, type Board, type Square, squareNamed, TERRAIN, type Token } from "../board.js";
import { cheapestFirst, noise, rectangle, standingRoom } from "./grid.js";
import { squaresCalled } from "./scenery.js";

type Block = Square & { size: number };

/** These are the least and most squares between a creature and its nearest opponent. From six, 25 feet reach melee. */
export const DISTANCES = new Map<string | undefined, [number, number]>([
  ["melee", [1, 1]],
  ["near", [3, 4]],
  ["far", [12, 14]],
]);
const USUAL_DISTANCE: [number, number] = [4, 6];

const gapAlong = (a: Block, b: Block, axis: "x" | "y"): number =>
  Math.max(a[axis] - b[axis] - b.size, b[axis] - a[axis] - a.size) + 1;
const gapBetween = (a: Block, b: Block): number => Math.max(gapAlong(a, b, "x"), gapAlong(a, b, "y"), 0);
const gapToNearest = (block: Block, others: Block[]): number =>
  others.reduce((least, other) => Math.min(least, gapBetween(block, other)), Infinity);

/** With only open ground in the box around them, two creatures see each other and can walk straight to each other. */
function isClearBetween({ rows }: Board, a: Block, b: Block): boolean {
  const [left, right] = [Math.min(a.x, b.x), Math.max(a.x + a.size, b.x + b.size)];
  const box = rows.slice(Math.min(a.y, b.y), Math.max(a.y + a.size, b.y + b.size));
  return box.every((row) => row.slice(left, right) === TERRAIN.open.repeat(right - left));
}

/** Returns the best of these squares that nobody stands on. */
export function bestToken(board: Board, arrival: Arrival, opponents: SheetId[], room: Square[]): Token | undefined {
  const { sheetId, side, size, at = "" } = arrival;
  const [width, height] = [board.rows[0]?.length ?? 0, board.rows.length];
  const others = board.tokens.filter((token) => token.sheetId !== sheetId);
  const taken = new Set(others.flatMap((token) => rectangle(token, token.size).map(({ x, y }) => y * width + x)));
  const isTaken = ({ x, y }: Square): boolean => taken.has(y * width + x);
  const enemies = others.filter((token) => opponents.includes(token.sheetId));
  const square = squareNamed(at);
  const landmark = (square ? [square] : at ? squaresCalled(board, at) : []).map((one) => ({ ...one, size: 1 }));
  const [least, most] = DISTANCES.get(plainKey(at)) ?? USUAL_DISTANCE;
  const home = width * (side === "party" ? 0.27 : 0.73);

  function misplacement(block: Block): number {
    if (landmark.length) return gapToNearest(block, landmark);
    if (!enemies.length) return 0;
    const gap = gapToNearest(block, enemies);
    const isFacing = enemies.some((enemy) => gapBetween(block, enemy) <= most && isClearBetween(board, block, enemy));
    // One who cannot start at the right distance starts too far away, and not among the enemy.
    return Math.max(4 * (least - gap), gap - most, 0) + (isFacing ? 0 : 0.5) + (gap === 6 ? 0.01 : 0);
  }

  const free = room.filter((corner) => !rectangle(corner, size).some(isTaken));
  const [best] = cheapestFirst(free, ({ x, y }) => {
    const fromHome = Math.hypot(x + size / 2 - home, 0.7 * (y + size / 2 - height / 2));
    // A side that stands loosely is easier to read, and is not all caught by the first spell.
    const neighbours = rectangle({ x: x - 1, y: y - 1 }, size + 2).filter(isTaken).length;
    const hindrance = board.rows[y]?.[x] === TERRAIN.open ? 0 : 3;
    return 100 * misplacement({ x, y, size }) + hindrance + fromHome + 0.6 * neighbours + noise(board.seed, x, y);
  });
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
