import { type Square, TERRAIN } from "../board.js";

export type Rows = ArrayLike<ArrayLike<string>>;

const WALKABLE: (string | undefined)[] = [TERRAIN.open, TERRAIN.rough, TERRAIN.water];

export const isWalkable = (terrain: string | undefined): boolean => WALKABLE.includes(terrain);

export const sidesOf = ({ x, y }: Square): Square[] => [
  { x: x + 1, y },
  { x, y: y + 1 },
  { x: x - 1, y },
  { x, y: y - 1 },
];

export function rectangle({ x, y }: Square, width: number, height = width): Square[] {
  const squares: Square[] = [];
  for (let down = 0; down < height; down++)
    for (let across = 0; across < width; across++) squares.push({ x: x + across, y: y + down });
  return squares;
}

export const allSquares = (rows: Rows): Square[] => rectangle({ x: 0, y: 0 }, rows[0]?.length ?? 0, rows.length);

/** Returns every square to which a creature of this size can walk from the middle of the board, without squeezing. */
export function standingRoom(rows: Rows, size: number): Square[] {
  const width = rows[0]?.length ?? 0;
  const seen = new Set<number>();
  const admits = (square: Square): boolean => {
    const key = square.y * (width + 2) + square.x;
    if (seen.has(key)) return false;
    seen.add(key);
    return rectangle(square, size).every(({ x, y }) => isWalkable(rows[y]?.[x]));
  };
  const room = [{ x: (width - size) >> 1, y: (rows.length - size) >> 1 }].filter(admits);
  for (const square of room) room.push(...sidesOf(square).filter(admits));
  return room;
}

/** Returns a number from 0 up to 1 that depends only on the whole numbers given. */
export function noise(...keys: number[]): number {
  let hash = 0;
  for (const key of keys) {
    hash = Math.imul(hash ^ key ^ 0x9e3779b9, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    hash ^= hash >>> 16;
  }
  return (hash >>> 0) / 2 ** 32;
}

/** Sorts by a cost that is worked out once for each item. */
export const cheapestFirst = <T>(items: T[], cost: (item: T) => number): T[] =>
  items
    .map((item) => ({ item, cost: cost(item) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ item }) => item);
