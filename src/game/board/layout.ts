import { oneLine, plainKey } from "../../base/strings.js";
import type { Arrival, Board, Scene } from "./board.js";
import { cheapestFirst, standingRoom } from "./layout/grid.js";
import { featureNamed, PLACES, placeNamed } from "./layout/kinds.js";
import { featureCalled } from "./layout/scenery.js";
import { layTerrain, type Plan } from "./layout/terrain.js";
import { bestToken, DISTANCES, placeArrival, strayFrom } from "./layout/tokens.js";

export { squaresCalled } from "./layout/scenery.js";
export { placeArrival } from "./layout/tokens.js";

/** Columns are lettered from A to Z. */
const MAX_WIDTH = 26;
const MAX_HEIGHT = 63;
const MAX_FEATURES = 10;
const SIZES = { small: [10, 7], medium: [12, 9], large: [16, 11] } as const;
/** A far side needs this much room to start 60 feet away. */
const FAR_WIDTH = 18;
/** For a fight of up to this many, a few larger boards are tried until every character can reach a foe in one move. */
const MAX_FACING = 24;
const MAX_TRIES = 4;

/** Those at a landmark go first, then the foes, and last whoever is measured from the other side. Big goes before small. */
function turnToPlace({ at, side, size }: Arrival): number {
  const group = DISTANCES.has(plainKey(at ?? "")) ? 3 : at ? 0 : side === "foes" ? 1 : 2;
  return group - size / 10;
}

/** Returns false if someone finds no room. On the largest board, they squeeze in. */
function placeAll(board: Board, arrivals: Arrival[]): boolean {
  const sizes = new Set(arrivals.map(({ size }) => size));
  const rooms = new Map([...sizes].map((size) => [size, standingRoom(board.rows, size)]));
  return cheapestFirst(arrivals, turnToPlace).every((arrival) => {
    const opponents = arrivals.filter(({ side }) => side !== arrival.side).map(({ sheetId }) => sheetId);
    const token =
      bestToken(board, arrival, opponents, rooms.get(arrival.size) ?? []) ??
      (board.rows.length + 2 > MAX_HEIGHT && placeArrival(board, arrival, opponents));
    return token && board.tokens.push(token);
  });
}

/** Says which side starts at each feature, if both sides start at features. One that they share is neither's. */
function homesOf(names: string[], arrivals: Arrival[]): Plan["homes"] {
  const features = names.map((name) => ({ name, kind: featureNamed(name) }));
  const starts = arrivals.flatMap(({ side, at }) => {
    const name = at && featureCalled(features, at)?.name;
    return name ? { name, side } : [];
  });
  const own = starts.filter((one) => starts.every(({ name, side }) => name !== one.name || side === one.side));
  return new Map(new Set(starts.map(({ side }) => side)).size > 1 ? own.map(({ name, side }) => [name, side]) : []);
}

/** Lays out a board from the DM's words, and grows it until everyone has room. The party is on the left. */
export function layOut(scene: Scene, arrivals: Arrival[], seed: number): Board {
  const place = placeNamed(scene.place ?? "");
  const features = [...new Set(scene.features?.map(oneLine).filter(Boolean))].slice(0, MAX_FEATURES);
  const [[usualWidth, usualHeight], [longer, deeper]] = [
    SIZES[scene.size ?? "medium"],
    PLACES[place].stretch ?? [0, 0],
  ];
  const lane = Math.max(3, ...arrivals.map(({ size }) => size));
  const isFar = arrivals.some(({ at }) => plainKey(at ?? "") === "far");
  const crowd = arrivals.reduce((squares, { size }) => squares + size * size, features.length);
  let width = Math.max(usualWidth + longer, lane + 7, isFar ? FAR_WIDTH : 0);
  let height = Math.max(usualHeight + deeper, lane + 4);
  const sides = new Map(arrivals.map(({ sheetId, side }) => [sheetId, side]));
  const homes = homesOf(features, arrivals);
  const mustFace = arrivals.length <= MAX_FACING && arrivals.every(({ at }) => !at);
  for (let tries = 1, area = Math.min(crowd * 3 + 24, crowd * 1.5 + 300); ; tries++, area = width * height * 1.1) {
    while (width * height < area && height + 2 <= MAX_HEIGHT)
      [width, height] = [Math.min(width + 3, MAX_WIDTH), height + 2];
    const terrain = layTerrain({ seed, place, width, height, lane, features, homes });
    const board: Board = { seed, place, ...terrain, tokens: [], areas: [] };
    if (!placeAll(board, arrivals)) continue;
    const foes = board.tokens.filter(({ sheetId }) => sides.get(sheetId) === "foes");
    const isFair = board.tokens.every(
      (token) => foes.includes(token) || !foes.length || !strayFrom(board, token, foes),
    );
    if (isFair || !mustFace || tries >= MAX_TRIES) return board;
  }
}
