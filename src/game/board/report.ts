import { isStanding } from "../sheet.js";
import type { GameState } from "../state.js";
import { sheetById } from "../state.js";
import { FEET_PER_SQUARE } from "./board.js";
import { squaresFrom } from "./destination.js";
import { overlaps, placeOf, tokenOf } from "./grid.js";

const MAX_NEIGHBOURS = 3;

const inWords = (squares: number): string => (squares <= 1 ? "next to" : `${squares * FEET_PER_SQUARE} ft. from`);

/** Tells the DM where everyone stands, in words: the nearest foes, the features, and any area that they are in. */
export function reportBoard(state: GameState): string[] {
  const { board, order = [] } = state.fight ?? {};
  if (!board) return [];
  const standing = order.flatMap(({ sheetId, side }) => {
    const [sheet, token] = [sheetById(state, sheetId), tokenOf(board, sheetId)];
    return sheet && token && (side === "party" || isStanding(sheet))
      ? { name: sheet.name, side, token, places: [token] }
      : [];
  });
  const features = board.features.map(({ name, squares }) => ({ name, places: squares.map(placeOf) }));
  const lines = standing.map(({ name, side, token }) => {
    const nearest = (things: typeof features, count: number): string[] =>
      things
        .map((one) => ({ name: one.name, squares: squaresFrom(token, one.places) }))
        .sort((a, b) => a.squares - b.squares)
        .filter(({ squares }, place) => place < count || squares <= 1)
        .map((one) => `${inWords(one.squares)} ${one.name}`);
    const parts = [
      ...nearest(
        standing.filter((other) => other.side !== side),
        side === "party" ? MAX_NEIGHBOURS : 1,
      ),
      ...nearest(features, side === "party" ? MAX_NEIGHBOURS : 0),
      ...board.areas.flatMap((one) => (overlaps(token, one.squares) ? `in ${one.name}` : [])),
    ];
    return `${name} is ${parts.join(", ")}`;
  });
  return [`The map (${[board.place, ...features.map(({ name }) => name)].join(", ")}). ${lines.join(". ")}.`];
}
