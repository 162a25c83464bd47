import { type MapView, squareName } from "../../game/board/board.js";
import { FRAME, ground } from "./ground.js";
import { areaLook, creatureIcon, icon } from "./icons.js";
import { lettering, widthOf } from "./lettering.js";
import { marksOf } from "./marks.js";
import { box, centreOf, pen, region, tag, UNIT } from "./shapes.js";

type Shown = MapView["tokens"][number];

/** The sides differ in shape as well as colour: the party is round, and foes have corners. */
const SIDES = { party: "#1f63c6", foes: "#b8232a" };
const WOUNDS = ["", "#ff4d3d", "#ffa21f", "#b5e04a"];
const [INK, PAPER, GOLD] = ["#16130f", "#fffaf0", "#ffd21f"];
const [LABELLED_MARGIN, PLAIN_MARGIN] = [56, 18];

const middleOf = ({ x, y, size }: Shown): [number, number] => [(x + size / 2) * UNIT, (y + size / 2) * UNIT];

function outlineOf(token: Shown, radius: number): string {
  const [x, y] = middleOf(token);
  if (token.side === "party") return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 0-.1Z`;
  const corners = [90, 150, 210, 270, 330, 30].map((degrees) => (degrees * Math.PI) / 180);
  return `M${corners.map((angle) => [x + (radius + 6) * Math.cos(angle), y + (radius + 6) * Math.sin(angle)].map(Math.round)).join(" ")}Z`;
}

function body(token: Shown): string {
  const { size, side, health, looks, name } = token;
  const [x, y] = middleOf(token);
  const radius = (size * UNIT) / 2 - (health ? 6 : 12);
  const d = outlineOf(token, radius);
  const face = [...looks, name].map(creatureIcon).find(Boolean) ?? (side === "party" ? "person" : "bestial-fangs");
  const arm = radius * 0.5;
  const cross = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x + arm} ${y - arm}L${x - arm} ${y + arm}`;
  const halo = outlineOf(token, radius + 11);
  return [
    token.current ? tag("path", { d: halo, fill: GOLD, ...pen(`${GOLD}70`, 26) }) : "",
    token.current ? tag("path", { d: halo, fill: GOLD, ...pen(INK, 4) }) : "",
    health ? tag("path", { d, fill: "none", ...pen(`${INK}b0`, 10) }) : "",
    tag("path", { d, fill: health ? SIDES[side] : "#77736dd0", ...pen(health ? PAPER : SIDES[side], 4) }),
    icon(face, x, y - 2, radius * 1.42, health ? PAPER : "#c9c5bd"),
    health ? "" : tag("path", { d: cross, "stroke-linecap": "round", ...pen(`${INK}c0`, 7) }),
  ].join("");
}

/** The mark and the wounds go over every token, so that no neighbour hides them. */
function labels(token: Shown, mark: string): string {
  const { size, health, current } = token;
  const [x, y] = middleOf(token);
  const half = (size * UNIT) / 2;
  const height = size > 1 ? 30 : 24;
  const width = widthOf(mark, height) + 12;
  const [markX, markY] = [x + Math.max(0, half * (size > 1 ? 0.8 : 1) - width / 2), y + half - height / 2 - 7];
  const pips = [0, 1, 2, 3].map((at) =>
    box(x + (at - 1.5) * 17, y - half + 10, 14, 11, { rx: 2, fill: at < health ? WOUNDS[health] : "#59534b" }),
  );
  return [
    WOUNDS[health] ? box(x, y - half + 10, 74, 19, { rx: 6, fill: INK }) + pips.join("") : "",
    box(markX, markY, width, height + 13, {
      rx: 10,
      fill: current ? GOLD : health ? PAPER : "#bdb8ae",
      ...pen(INK, 3),
    }),
    lettering(mark, markX, markY, height, INK),
  ].join("");
}

function area({ name, squares }: MapView["areas"][number]): string {
  const [face = "", colour = ""] = areaLook(name).split(" ");
  return [
    region(squares, { fill: `${colour}58`, ...pen(`${INK}90`, 9) }),
    region(squares, { fill: "none", "stroke-dasharray": "18 12", ...pen(colour, 6) }),
    ...squares
      .filter(({ x, y }) => squares.length < 9 || ((x + y) % 2 === 0 && squares.length < 100))
      .map((one) => icon(face, ...centreOf(one), 50, colour)),
  ].join("");
}

/** Draws a map. The frame is dark and the floor is pale, so it reads the same on a light page and a dark one. */
export function mapSvg(view: MapView): { svg: string; width: number; height: number } {
  const [columns, rows] = [view.rows[0]?.length ?? 0, view.rows.length];
  // A bigger board is shown smaller, so its coordinates are drawn bigger.
  const margin = Math.round(LABELLED_MARGIN * Math.max(1, columns / 16));
  const [width, height] = [columns * UNIT + margin + PLAIN_MARGIN, rows * UNIT + margin + PLAIN_MARGIN];
  const marks = marksOf(view.tokens);
  const layer = ({ health, current }: Shown): number => (health ? 1 + Number(current) : 0);
  const layers = [[0], [1, 2]].map((wanted) =>
    view.tokens.filter((token) => wanted.includes(layer(token))).sort((a, b) => layer(a) - layer(b)),
  );
  const coordinate = (text: string, x: number, y: number): string => lettering(text, x, y, margin * 0.46, "#e9dfc9");
  const frame = `M${-margin} ${-margin}h${width}v${height}h${-width}ZM0 0v${rows * UNIT}h${columns * UNIT}V0Z`;
  const drawing = [
    ground(view),
    ...view.areas.map(area),
    tag("path", { d: frame, fill: FRAME }),
    box(width / 2 - margin, height / 2 - margin, width, height, { fill: "none", ...pen("#6b6153", 8) }),
    ...Array.from({ length: columns }, (_, x) =>
      coordinate(squareName({ x, y: 0 }).charAt(0), (x + 0.5) * UNIT, -margin / 2),
    ),
    ...view.rows.map((_, y) => coordinate(String(y + 1), -margin / 2, (y + 0.5) * UNIT)),
    ...layers.flatMap((tokens) => [
      ...tokens.map(body),
      ...tokens.map((token) => labels(token, marks[view.tokens.indexOf(token)] ?? "")),
    ]),
  ];
  const viewBox = `${-margin} ${-margin} ${width} ${height}`;
  const svg = tag(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", viewBox, "stroke-linejoin": "round" },
    drawing.join(""),
  );
  return { svg, width, height };
}
