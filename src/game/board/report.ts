import { isStanding } from "../sheet.js";
import type { GameState } from "../state.js";
import { sheetById } from "../state.js";
import { FEET_PER_SQUARE } from "./board.js";
import { squaresFrom } from "./destination.js";
import { overlaps, type Place, placeOf, tokenOf } from "./grid.js";

const MAX_FOES = 10;
const MAX_FEATURES = 3;

const inWords = (squares: number): string => (squares <= 1 ? "next to" : `${squares * FEET_PER_SQUARE} ft. from`);

/** Writes "Orc 1" and "Orc 2" as "Orc 1/2". */
function together(names: string[]): string {
  const bands = new Map<string, string[]>();
  for (const name of names.toSorted()) {
    const [, band = name, number = ""] = /^(.+ )(\d+)$/.exec(name) ?? [];
    bands.set(band, [...(bands.get(band) ?? []), number]);
  }
  return [...bands].map(([band, numbers]) => band + numbers.join("/")).join(" and ");
}

/** Says how far off the nearest `count` things are, and any other that is next to the place. */
function distances(from: Place, things: { name: string; places: Place[] }[], count: number): string[] {
  const nearest = things
    .map(({ name, places }) => ({ name, squares: Math.max(1, squaresFrom(from, places)) }))
    .sort((a, b) => a.squares - b.squares)
    .filter(({ squares }, place) => place < count || squares === 1);
  return [...new Set(nearest.map(({ squares }) => squares))].map(
    (squares) => `${inWords(squares)} ${together(nearest.flatMap((one) => (one.squares === squares ? one.name : [])))}`,
  );
}

/** Tells the DM where everyone stands, in words: the foes, the features, and any area that they are in. */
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
  const foes = standing.filter(({ side }) => side !== "party");
  const lines = standing.flatMap(({ name, side, token }) => {
    const others = standing.filter((other) => other.side !== side);
    // The party's lines say where each foe is, unless there are too many.
    const parts = [
      ...(side === "party" || foes.length > MAX_FOES ? distances(token, others, side === "party" ? MAX_FOES : 1) : []),
      ...distances(token, features, side === "party" ? MAX_FEATURES : 0),
      ...board.areas.flatMap((one) => (overlaps(token, one.squares) ? `in ${one.name}` : [])),
    ];
    return parts.length ? `${name} is ${parts.join(", ")}.` : [];
  });
  return [`The map (${[board.place, ...features.map(({ name }) => name)].join(", ")}). ${lines.join(" ")}`];
}
