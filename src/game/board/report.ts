import { isStanding } from "../sheet.js";
import type { GameState } from "../state.js";
import { sheetById } from "../state.js";
import { FEET_PER_SQUARE } from "./board.js";
import { squaresFrom } from "./destination.js";
import { feetApart, overlaps, placeOf, tokenOf } from "./grid.js";

const MAX_NEIGHBOURS = 3;

const inWords = (feet: number): string => (feet <= FEET_PER_SQUARE ? "next to" : `${feet} ft. from`);

/** Tells the DM where everyone stands, in words: the nearest foes, and any feature or area that they are at. */
export function reportBoard(state: GameState): string[] {
  const { board, order = [] } = state.fight ?? {};
  if (!board) return [];
  const standing = order.flatMap(({ sheetId, side }) => {
    const [sheet, token] = [sheetById(state, sheetId), tokenOf(board, sheetId)];
    return sheet && token && (sheet.kind === "character" || isStanding(sheet)) ? { name: sheet.name, side, token } : [];
  });
  const places = standing.map(({ name, side, token }) => {
    const foes = standing
      .filter((other) => other.side !== side)
      .map((other) => ({ name: other.name, feet: feetApart(token, other.token) }))
      .sort((a, b) => a.feet - b.feet)
      .slice(0, side === "party" ? MAX_NEIGHBOURS : 1);
    const parts = [
      ...foes.map((foe) => `${inWords(foe.feet)} ${foe.name}`),
      ...board.features.flatMap((one) => (squaresFrom(token, one.squares.map(placeOf)) <= 1 ? `at ${one.name}` : [])),
      ...board.areas.flatMap((one) => (overlaps(token, one.squares) ? `in ${one.name}` : [])),
    ];
    return `${name} is ${parts.join(", ")}`;
  });
  const features = board.features.map(({ name }) => name).join(", ");
  return [`The map (${board.place}${features && `: ${features}`}). ${places.join(". ")}.`];
}
