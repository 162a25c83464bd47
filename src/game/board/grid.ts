import type { Board, Square, Token } from "./board.js";
import { FEET_PER_SQUARE, TERRAIN } from "./board.js";

export type Place = Square & { size: number };

export const tokenOf = (board: Board | undefined, sheetId: string): Token | undefined =>
  board?.tokens.find((one) => one.sheetId === sheetId);

/** Beyond the edge is wall. */
export const terrainAt = ({ rows }: Pick<Board, "rows">, { x, y }: Square): string => rows[y]?.[x] ?? TERRAIN.wall;

export function squaresOf({ x, y, size }: Place): Square[] {
  return Array.from({ length: size * size }, (_, i) => ({ x: x + (i % size), y: y + Math.floor(i / size) }));
}

/** A diagonal counts as one square, so neighbours are 1 apart. */
export function squaresApart(a: Place, b: Place): number {
  return Math.max(a.x - b.x - b.size, b.x - a.x - a.size, a.y - b.y - b.size, b.y - a.y - a.size, -1) + 1;
}

export const feetApart = (a: Place, b: Place): number => squaresApart(a, b) * FEET_PER_SQUARE;

export const placeOf = (square: Square): Place => ({ ...square, size: 1 });

export const overlaps = (place: Place, squares: Square[]): boolean =>
  squares.some((square) => !squaresApart(place, placeOf(square)));
