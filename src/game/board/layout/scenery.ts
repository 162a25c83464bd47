import { findNamed, sharesWords, stemsOf } from "../../names.js";
import { type Board, type Square, squareName, TERRAIN } from "../board.js";
import { allSquares, sidesOf } from "./grid.js";
import { FEATURES, type FeatureName, featureNamed, PLACES, placeNamed } from "./kinds.js";

/** Finds a feature by its name or its kind. */
export function featureCalled<T extends { name: string; kind: string }>(features: T[], words: string): T | undefined {
  const kind = featureNamed(words);
  const alike = features.filter((feature) => feature.kind === kind);
  const named = findNamed(features, words) ?? alike.find(({ name }) => sharesWords(stemsOf(name), stemsOf(words)));
  return named ?? (kind === "thing" ? undefined : alike[0]);
}

/** Finds what people mean by "the altar", "石棺" or "a tree": a feature, or else the scenery. */
export function squaresCalled(board: Pick<Board, "place" | "rows" | "features">, words: string): Square[] {
  const kind = featureNamed(words);
  return (
    featureCalled(board.features, words)?.squares ??
    sceneryOf(board).find((scenery) => scenery.kind === kind)?.squares ??
    []
  );
}

/** Scenery is not stored, since the place tells what each terrain is. Indoors, a wall that touches another, or the edge, is only a wall. */
export function sceneryOf(board: Pick<Board, "place" | "rows" | "features">): { kind: string; squares: Square[] }[] {
  const { scenery, outline } = PLACES[placeNamed(board.place)];
  const named = new Set(board.features.flatMap(({ squares }) => squares.map(squareName)));
  const isWall = ({ x, y }: Square): boolean =>
    (board.rows[y]?.[x] ?? TERRAIN.wall) === TERRAIN.wall && !named.has(squareName({ x, y }));
  const isBuilt = (square: Square): boolean =>
    outline !== undefined && outline !== "banks" && isWall(square) && sidesOf(square).some(isWall);
  return Object.keys(scenery).map((kind) => ({
    kind,
    squares: allSquares(board.rows).filter(
      (square) =>
        board.rows[square.y]?.[square.x] === TERRAIN[FEATURES[kind as FeatureName].terrain] &&
        !named.has(squareName(square)) &&
        !isBuilt(square),
    ),
  }));
}
