import { layOut } from "../../src/game/board/layout.js";

const PARTY = [
  ["Korg", "fighter"],
  ["Mira", "wizard"],
  ["Pip", "rogue"],
  ["Sela", "cleric"],
];

export const several = (count, name, size = 1) =>
  Array.from({ length: count }, (_, at) => [count > 1 ? `${name} ${at + 1}` : name, name, size]);

/** Lays out a fight and gives the table's view of it. A creature is `[name, looks, size]`. */
export function mapOf({ scene = {}, party = PARTY, foes = several(4, "Goblin"), seed = 1 } = {}) {
  const arrivals = [...party, ...foes].map(([name, look, size = 1], at) => ({
    sheetId: name,
    looks: [look],
    side: at < party.length ? "party" : "foes",
    size,
  }));
  const board = layOut(scene, arrivals, seed);
  const tokens = arrivals.map(({ sheetId, looks, side }) => {
    const { x, y, size } = board.tokens.find((token) => token.sheetId === sheetId);
    return { x, y, size, name: sheetId, looks, side, health: 4, current: false };
  });
  return { ...board, tokens };
}

export const withToken = (map, at, change) => ({
  ...map,
  tokens: map.tokens.with(at, { ...map.tokens[at], ...change }),
});
