import type { Board, Square } from "./board.js";
import { FEET_PER_SQUARE, TERRAIN } from "./board.js";
import type { Place } from "./grid.js";
import { feetApart, placeOf, squaresApart, squaresOf, terrainAt } from "./grid.js";
import { isInSight } from "./sight.js";

export interface Shape {
  shape: string;
  feet: number;
}

/** A template is one way to lay an area on the board. If it spreads from an origin, walls stop it. */
export interface Template {
  origin?: Square;
  /** It is aimed at this point, which may be a corner between squares. */
  centre: Square;
  holds(square: Square): boolean;
}

const DIRECTION_COUNT = 48;

const centreOf = ({ x, y, size }: Place): Square => ({ x: x + (size - 1) / 2, y: y + (size - 1) / 2 });
export const isDirected = ({ shape }: Shape): boolean => shape === "cone" || shape === "line";
export const isBoxy = ({ shape }: Shape): boolean => shape === "cube" || shape === "square";

const everySquare = ({ rows }: Board): Square[] => rows.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));

function directed(user: Place, { shape, feet }: Shape, angle: number): Template {
  const [from, dx, dy, length] = [centreOf(user), Math.cos(angle), Math.sin(angle), feet / FEET_PER_SQUARE];
  return {
    origin: { x: Math.round(from.x), y: Math.round(from.y) },
    centre: { x: from.x + (dx * length) / 2, y: from.y + (dy * length) / 2 },
    holds(square) {
      const [x, y] = [square.x - from.x, square.y - from.y];
      const along = x * dx + y * dy - user.size / 2;
      const halfWidth = shape === "cone" ? along / 2 + 0.3 : 0.5;
      return (
        along > 0 &&
        along <= length &&
        Math.abs(x * dy - y * dx) <= halfWidth &&
        squaresApart(user, placeOf(square)) > 0
      );
    },
  };
}

function box(place: Place, origin: Square): Template {
  return { origin, centre: centreOf(place), holds: (square) => !squaresApart(place, placeOf(square)) };
}

function sphere(origin: Square, feet: number): Template {
  const centre = { x: origin.x + 0.5, y: origin.y + 0.5 };
  return { origin, centre, holds: ({ x, y }) => Math.hypot(x - centre.x, y - centre.y) * FEET_PER_SQUARE <= feet };
}

/** Lists the ways in which an area can be laid. With a range of 0 it starts at its user. */
export function templatesOf(board: Board, user: Place, area: Shape, range: number): Template[] {
  const size = Math.ceil(area.feet / FEET_PER_SQUARE);
  const boxAround = ({ x, y }: Square): Place => ({ x: x - (size >> 1), y: y - (size >> 1), size });
  if (isDirected(area))
    return Array.from({ length: DIRECTION_COUNT }, (_, i) => directed(user, area, (2 * Math.PI * i) / DIRECTION_COUNT));
  if (!range && !isBoxy(area))
    return [{ centre: centreOf(user), holds: (square) => feetApart(user, placeOf(square)) <= area.feet }];
  if (!range)
    return everySquare(board)
      .map(boxAround)
      .flatMap((place) => (squaresApart(place, user) === 1 ? box(place, user) : []));
  return everySquare(board)
    .filter(
      (one) =>
        terrainAt(board, one) !== TERRAIN.wall && feetApart(user, placeOf(one)) <= range && isInSight(board, user, one),
    )
    .map((origin) => (isBoxy(area) ? box(boxAround(origin), origin) : sphere(origin, area.feet)));
}

const covers = (board: Board, { holds, origin }: Template, square: Square): boolean =>
  holds(square) && terrainAt(board, square) !== TERRAIN.wall && (!origin || isInSight(board, origin, square));

export const squaresUnder = (board: Board, template: Template): Square[] =>
  everySquare(board).filter((square) => covers(board, template, square));

export const catches = (board: Board, template: Template, place: Place): boolean =>
  place.size === 1
    ? covers(board, template, place)
    : squaresOf(place).some((square) => covers(board, template, square));
