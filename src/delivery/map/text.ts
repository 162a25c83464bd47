import { oneLine } from "../../base/strings.js";
import { type MapView, type Square, squareName, TERRAIN } from "../../game/board/board.js";
import { rectangle } from "../../game/board/layout/grid.js";
import { listOf, type Text } from "../../text/language.js";
import { mapText } from "../../text/map.js";
import { marksOf } from "./marks.js";

export interface Cell {
  text: string;
  side?: MapView["tokens"][number]["side"];
}

const FALLEN = "x";
const AREA_SIGNS = "*%&+=";

/** Says whom the marks on a map stand for, in a line for each side. */
export function namesOn({ tokens }: MapView, t: (text: Text) => string): string[] {
  const marks = marksOf(tokens);
  return (["party", "foes"] as const).flatMap((side) => {
    const named = tokens.flatMap((token, at) =>
      token.side === side ? `${marks[at]} ${oneLine(token.name)}${token.health ? "" : ` (${t(mapText.down)})`}` : [],
    );
    return named.length ? t(mapText[side]) + t(listOf(named)) : [];
  });
}

/** Draws a board in ASCII, with a legend. It leaves out wounds and whose turn it is, so it changes only when things move. */
export function mapInText(map: MapView, t: (text: Text) => string): { grid: Cell[][]; legend: string[] } {
  const marks = marksOf(map.tokens);
  const cells = new Map<string, Cell>();
  const draw = (squares: Square[], cell: Cell): void => {
    for (const square of squares) cells.set(squareName(square), cell);
  };
  const signs = [
    ...map.areas.map((area, at) => ({ ...area, sign: AREA_SIGNS.charAt(at % AREA_SIGNS.length) })),
    ...map.features.map((feature, at) => ({ ...feature, sign: String.fromCharCode(97 + at) })),
  ];
  for (const { squares, sign } of signs) draw(squares, { text: sign });
  for (const token of map.tokens.filter(({ health }) => !health)) draw([token], { text: FALLEN, side: token.side });
  for (const [at, token] of map.tokens.entries())
    if (token.health) draw(rectangle(token, token.size), { text: marks[at] ?? "", side: token.side });

  const letters = [...(map.rows[0] ?? "")].map((_, x) => ({ text: squareName({ x, y: 0 }).charAt(0) }));
  const rows = map.rows.map((row, y) => [...row].map((text, x) => cells.get(squareName({ x, y })) ?? { text }));
  const shown = new Set(rows.flat().map(({ text }) => text));
  const width = Math.max(2, ...marks.map((mark) => mark.length)) + 1;
  const grid = [letters, ...rows].map((row, y) => [
    { text: `${y || ""}  `.padStart(4) },
    ...row.map((cell) => ({ ...cell, text: cell.text.padEnd(width) })),
  ]);
  const key = [
    ...signs.map(({ sign, name }) => `${sign} ${oneLine(name)}`),
    ...(["wall", "low", "rough", "water", "gap"] as const)
      .filter((terrain) => shown.has(TERRAIN[terrain]))
      .map((terrain) => `${TERRAIN[terrain]} ${t(mapText[terrain])}`),
    ...(shown.has(FALLEN) ? [`${FALLEN} ${t(mapText.down)}`] : []),
  ];
  return { grid, legend: [...namesOn(map, t), [...key, t(mapText.scale)].join(" · ")] };
}
