import type { Square } from "../../game/board/board.js";
import { noise } from "../../game/board/layout/grid.js";

/** A square is this many units wide in the drawing. */
export const UNIT = 100;

type Attributes = Record<string, string | number | undefined>;

/** Every value is a number or one of our own constants. No name from the game is ever drawn. */
export function tag(name: string, attributes: Attributes, children = ""): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) => (value === undefined ? [] : `${key}="${value}"`));
  return `<${name} ${pairs.join(" ")}>${children}</${name}>`;
}

export const pen = (stroke: string, width: number): Attributes => ({ stroke, "stroke-width": width });

export const box = (x: number, y: number, width: number, height: number, attributes: Attributes): string =>
  tag("rect", { x: x - width / 2, y: y - height / 2, width, height, ...attributes });

export const centreOf = ({ x, y }: Square): [number, number] => [(x + 0.5) * UNIT, (y + 0.5) * UNIT];

/** Follows the edges of some squares, and returns each loop's corners, one for every square's length. */
function loopsAround(squares: Square[]): Square[][] {
  const inside = new Set(squares.map(({ x, y }) => `${x} ${y}`));
  const edges = new Map<string, Square[]>();
  for (const { x, y } of squares)
    for (const [dx, dy, fromX, fromY] of [
      [0, -1, 0, 0],
      [1, 0, 1, 0],
      [0, 1, 1, 1],
      [-1, 0, 0, 1],
    ] as const) {
      if (inside.has(`${x + dx} ${y + dy}`)) continue;
      const from = `${x + fromX} ${y + fromY}`;
      edges.set(from, [...(edges.get(from) ?? []), { x: x + fromX - dy, y: y + fromY + dx }]);
    }
  return [...edges.values()].flatMap((first) => {
    const loop: Square[] = [];
    for (let next = first.pop(); next; next = edges.get(`${next.x} ${next.y}`)?.pop()) loop.push(next);
    return loop.length ? [loop] : [];
  });
}

/** Draws the shape that some squares make together. Given a seed, its edge is as uneven as a natural one. */
export function region(squares: Square[], attributes: Attributes, seed?: number): string {
  const loops = loopsAround(squares).map((loop) => {
    const points = loop.map(({ x, y }) =>
      [x, y].map((along, axis) =>
        Math.round(along * UNIT + (seed === undefined ? 0 : 26 * noise(seed, x, y, axis) - 13)),
      ),
    );
    if (seed === undefined) return `M${points.join(" ")}Z`;
    const halfway = (at: number): number[] =>
      [0, 1].map((axis) => ((points.at(at)?.[axis] ?? 0) + (points[(at + 1) % points.length]?.[axis] ?? 0)) / 2);
    return `M${halfway(-1)}${points.map((point, at) => `Q${point} ${halfway(at)}`).join("")}Z`;
  });
  return loops.length ? tag("path", { d: loops.join(""), ...attributes }) : "";
}
