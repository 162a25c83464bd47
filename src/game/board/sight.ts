import type { Board, Square } from "./board.js";
import { TERRAIN } from "./board.js";
import type { Place } from "./grid.js";
import { overlaps, placeOf, squaresApart, squaresOf, terrainAt } from "./grid.js";

export const COVER = { none: 0, half: 1, total: 2 } as const;
export type Cover = (typeof COVER)[keyof typeof COVER];

/** A line that runs between two squares is tried on both sides. */
const LEANS = [0.01, -0.01];

function squaresBetween(from: Square, to: Square, lean: number): Square[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length: Math.max(0, steps - 1) }, (_, i) => ({
    x: Math.round(from.x + ((to.x - from.x) * (i + 1)) / steps + lean),
    y: Math.round(from.y + ((to.y - from.y) * (i + 1)) / steps - lean),
  }));
}

const isWall = (board: Board, square: Square): boolean => terrainAt(board, square) === TERRAIN.wall;

export const isInSight = (board: Board, from: Square, to: Square): boolean =>
  LEANS.some((lean) => !squaresBetween(from, to, lean).some((square) => isWall(board, square)));

function coverAlong(board: Board, from: Square, to: Square, bodies: Place[]): Cover {
  const lines = LEANS.map((lean) => squaresBetween(from, to, lean));
  const walled = lines.filter((line) => line.some((square) => isWall(board, square))).length;
  if (walled) return walled === lines.length ? COVER.total : COVER.half;
  // One shoots over the table that one stands behind.
  const screens = (square: Square): boolean =>
    (terrainAt(board, square) === TERRAIN.low && squaresApart(placeOf(square), placeOf(to)) === 1) ||
    bodies.some((body) => overlaps(body, [square]));
  return lines.every((line) => line.some(screens)) ? COVER.half : COVER.none;
}

/** Gives a target's cover along the clearest line to it. A wall's corner, something low beside it or a body gives half. */
export function coverOf(board: Board, from: Place, target: Place, bodies: Place[] = []): Cover {
  let least: Cover = COVER.total;
  for (const own of squaresOf(from))
    for (const theirs of squaresOf(target)) {
      least = Math.min(least, coverAlong(board, own, theirs, bodies)) as Cover;
      if (least === COVER.none) return least;
    }
  return least;
}
