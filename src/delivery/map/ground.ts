import { type MapView, type Square, TERRAIN } from "../../game/board/board.js";
import { allSquares, noise, rectangle } from "../../game/board/layout/grid.js";
import {
  FEATURES,
  type FeatureName,
  featureNamed,
  PLACES,
  type PlaceName,
  placeNamed,
} from "../../game/board/layout/kinds.js";
import { sceneryOf } from "../../game/board/layout/scenery.js";
import { FEATURE_ICONS, icon } from "./icons.js";
import { box, centreOf, pen, region, tag, UNIT } from "./shapes.js";

export const FRAME = "#2b2723";
const ROOFS = "#6e4234";
const SHADOW = "#00000030";

/** Floors are pale and quiet, so that tokens stand out from all of them. */
const FLOORS: Record<PlaceName, [colour: string, grain: keyof typeof GRAINS]> = {
  room: ["#d9cfba", "cracks"],
  hall: ["#ded6c6", "cracks"],
  corridor: ["#cdc6b6", "cracks"],
  crypt: ["#c2c5c0", "cracks"],
  temple: ["#e6dcc3", "cracks"],
  tavern: ["#d8b788", "planks"],
  cave: ["#c4b59f", "pebbles"],
  forest: ["#aec487", "tufts"],
  road: ["#b7c98e", "tufts"],
  field: ["#c0d093", "tufts"],
  graveyard: ["#aab89c", "tufts"],
  ruins: ["#c6c8a6", "cracks"],
  swamp: ["#a6b083", "tufts"],
  desert: ["#e6d1a1", "pebbles"],
  snow: ["#e6edf1", "pebbles"],
  bridge: ["#b7c98e", "tufts"],
  ship: ["#d6b583", "planks"],
  street: ["#cbc5ba", "pebbles"],
  ground: ["#d5c8a8", "pebbles"],
};

/** A grain is a small pen stroke, which is repeated at random over the floor. */
const GRAINS = {
  cracks: "l9 7-3 9 10 8m-7-17 9-3",
  planks: "h34m-22 9h26",
  pebbles: "a5 4 0 1 0 .1 0m17 13a3 2.5 0 1 0 .1 0",
  tufts: "l4 12m5 0v-17m5 17 5-11",
};

const WATERS = { shallow: "#8fc1d4", deep: "#3f7fa6" };

function floor({ seed, rows }: MapView, place: PlaceName): string {
  const [colour, grain] = FLOORS[place];
  const squares = allSquares(rows);
  const some = (share: number, salt: number): Square[] => squares.filter(({ x, y }) => noise(seed, x, y, salt) < share);
  const isPaved = grain === "cracks" || grain === "planks";
  const strokes = some(0.3, 1).map(
    ({ x, y }) =>
      `M${[x, y].map((along, axis) => Math.round((along + 0.15 + 0.45 * noise(x, y, axis)) * UNIT))}${GRAINS[grain]}`,
  );
  const boards = grain === "planks" ? rows.map((row, y) => `M0 ${y * UNIT + 33}h${row.length * UNIT}m0 34H0`) : [];
  return [
    region(squares, { fill: colour }),
    region(some(0.35, 2), { fill: "#0000000b" }, isPaved ? undefined : seed),
    tag("path", { d: [...strokes, ...boards].join(""), fill: "none", ...pen("#00000020", 3) }),
  ].join("");
}

/** Trees and rocks are seen from above, as heaps of three shades. Leaves bulge, and stone has flat faces. */
const ROCK = { shades: ["#5f5b55", "#7b766e", "#99938a"], corners: 6, bulge: 0 };
const HEAPS: Partial<Record<FeatureName, typeof ROCK>> = {
  tree: { shades: ["#3f6f3c", "#52864a", "#689b58"], corners: 8, bulge: 0.42 },
  boulder: ROCK,
  stalagmite: ROCK,
};

function heap({ shades, corners, bulge }: typeof ROCK, square: Square, seed: number): string {
  const [x, y] = centreOf(square);
  const outline = (radius: number, shift: number): string => {
    const points = Array.from({ length: corners + 1 }, (_, step) => {
      const angle = 7 * noise(seed, x, y) + ((step + 0.4 * noise(x, y, step % corners)) * 2 * Math.PI) / corners;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)].map((along) => Math.round(along + shift));
    });
    return `M${points.join(`A${radius * bulge} ${radius * bulge} 0 0 1 `)}Z`;
  };
  const radius = bulge ? 42 : 48;
  return [
    tag("path", { d: outline(radius, 7), fill: SHADOW }),
    ...shades.map((fill, up) =>
      tag("path", { d: outline(radius - 15 * up, -5 * up), fill, ...pen("#00000070", up ? 0 : 3) }),
    ),
  ].join("");
}

/** What blocks sight is a dark block, what gives cover is a pale one, and what can be walked over lies flat. */
function things(kind: FeatureName, squares: Square[], seed: number): string {
  const { terrain, extent } = FEATURES[kind];
  const [name, colour] = FEATURE_ICONS[kind];
  const piled = HEAPS[kind];
  if (piled) return squares.map((square) => heap(piled, square, seed)).join("");
  if (terrain === "water" || (terrain === "gap" && kind !== "lava")) return "";
  if (terrain === "rough" || terrain === "gap") {
    const [fill, ink] = terrain === "gap" ? ["#e8641b", "#ffd166"] : [`${colour}38`, `${colour}d0`];
    return region(squares, { fill }, seed) + squares.map((square) => icon(name, ...centreOf(square), 60, ink)).join("");
  }
  const left = new Map(squares.map((square) => [`${square.x} ${square.y}`, square]));
  const drawn: string[] = [];
  for (const corner of left.values()) {
    const isWhole = Array.isArray(extent) && rectangle(corner, ...extent).every(({ x, y }) => left.has(`${x} ${y}`));
    const [across, down] = isWhole ? extent : [1, 1];
    for (const { x, y } of rectangle(corner, across, down)) left.delete(`${x} ${y}`);
    const [x, y] = [(corner.x + across / 2) * UNIT, (corner.y + down / 2) * UNIT];
    const [width, height] = [across * UNIT - 12, down * UNIT - 12];
    const [fill, ink] = terrain === "wall" ? [colour, "#cfc9bc"] : [`${colour}48`, colour];
    if (terrain !== "open")
      drawn.push(
        box(x + 4, y + 5, width, height, { rx: 8, fill: SHADOW }),
        box(x, y, width, height, { rx: 8, fill: "#f3e3c3" }),
        box(x, y, width, height, { rx: 8, fill, ...pen(terrain === "wall" ? FRAME : colour, 3) }),
      );
    drawn.push(icon(name, x, y, Math.min(width, height) * 0.8, ink));
  }
  return drawn.join("");
}

/** Draws everything that never moves. */
export function ground(view: MapView): string {
  const { seed, rows } = view;
  const place = placeNamed(view.place);
  const { outline } = PLACES[place];
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const features = [...sceneryOf(view), ...view.features];
  const standing = new Set(features.flatMap(({ squares }) => squares.map(({ x, y }) => `${x} ${y}`)));
  // Shapes run on under the frame, so that a river does not end where the board does.
  const beyond = rectangle({ x: -1, y: -1 }, width + 2, height + 2);
  const within = (along: number, length: number): number => Math.max(0, Math.min(along, length - 1));
  const where = (test: (terrain: string | undefined, key: string) => boolean): Square[] =>
    beyond.filter((square) => {
      const [x, y] = [within(square.x, width), within(square.y, height)];
      return test(rows[y]?.[x], `${x} ${y}`);
    });
  const of = (terrain: string): Square[] => where((one) => one === terrain);
  const isOutside = ({ x, y }: Square): boolean => rows[y]?.[x] === undefined;
  const built = where((terrain, key) => terrain === TERRAIN.wall && !standing.has(key));
  const isEnclosed = outline === "cavern" || outline === "chamber" || place === "tavern";
  const walls = isEnclosed ? [...built.filter((one) => !isOutside(one)), ...beyond.filter(isOutside)] : built;
  const uneven = outline === "cavern" ? seed : undefined;
  const isAfloat = outline === "hull" || outline === "banks";
  const isMiddle = ({ y }: Square): boolean => Math.abs(y - (height - 1) / 2) < 1.6;
  // Where the clear lane crosses a river or a chasm, it is a bridge.
  const bands = view.features.filter(({ kind }) => FEATURES[featureNamed(kind)].extent === "band");
  const banks = [...bands.flatMap(({ squares }) => squares), ...(outline === "banks" ? of(TERRAIN.gap) : [])];
  const crossed = new Map(
    banks.map(({ x, y }) => [x, rows[y]?.[x]]).filter(([, terrain]) => terrain) as [number, string][],
  );
  const span = allSquares(rows).filter(
    (one) => isMiddle(one) && crossed.has(one.x) && rows[one.y]?.[one.x] === TERRAIN.open,
  );
  const under = (terrain: string): Square[] => [...of(terrain), ...span.filter(({ x }) => crossed.get(x) === terrain)];
  const lines = [
    ...rows.map((_, y) => `M0 ${y * UNIT}h${width * UNIT}`),
    ...Array.from({ length: width }, (_, x) => `M${x * UNIT} 0v${height * UNIT}`),
  ];
  return [
    floor(view, place),
    place === "road" || place === "bridge" ? region(beyond.filter(isMiddle), { fill: "#dcc79c" }, seed) : "",
    region(under(TERRAIN.water), { fill: WATERS.shallow, ...pen("#d9ecef", 5) }, seed),
    region(
      under(TERRAIN.gap),
      { fill: isAfloat ? WATERS.deep : "#17151a", ...pen(isAfloat ? "#6b4f30" : "#6f6558", 9) },
      seed,
    ),
    region(span, { fill: "#cfaa74", ...pen("#6b4423", 8) }),
    tag("path", {
      d: span.map(({ x, y }) => `M${x * UNIT + 33} ${y * UNIT}v${UNIT}m34 0v${-UNIT}`).join(""),
      ...pen("#6b442324", 3),
    }),
    tag("path", { d: lines.join(""), ...pen("#00000030", 2.5) }),
    ...[...of(TERRAIN.water), ...(isAfloat ? of(TERRAIN.gap) : [])].map((square) =>
      tag("path", { d: `M${centreOf(square)}m-24 0q8-9 16 0t16 0 16 0`, fill: "none", ...pen("#ffffff70", 4) }),
    ),
    region(walls, { fill: "none", ...pen("#00000022", 26) }, uneven),
    region(walls, { fill: place === "street" ? ROOFS : FRAME, ...pen("#5d554b", 7) }, uneven),
    ...features.map(({ kind, squares }) => things(featureNamed(kind), squares, seed)),
  ].join("");
}
