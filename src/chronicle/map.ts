import { mapSvg } from "../delivery/map/svg.js";
import { mapInText, namesOn } from "../delivery/map/text.js";
import type { MapView } from "../game/board/board.js";
import type { Locale } from "../text/language.js";
import { mapText } from "../text/map.js";
import { html, Markup } from "./markup.js";

export function withNames(map: MapView, rename: (name: string) => string): MapView {
  const renamed = <Named extends { name: string }>(list: Named[]): Named[] =>
    list.map((one) => ({ ...one, name: rename(one.name) }));
  return { ...map, tokens: renamed(map.tokens), features: renamed(map.features), areas: renamed(map.areas) };
}

/** The drawing is trusted, because it holds only numbers and our own shapes. Names are written under it. */
export function mapFigure(map: MapView, locale: Locale): Markup {
  const names = namesOn(map, (text) => text[locale]);
  return html`<div class="map">
    <div role="img" aria-label="${mapText.last[locale]}">${new Markup(mapSvg(map).svg)}</div>
    ${names.map((line) => html`<p>${line}</p>`)}
  </div>`;
}

/** Returns the board and its legend, as lines with no line break in them. */
export function mapLines(map: MapView, locale: Locale): string[] {
  const { grid, legend } = mapInText(map, (text) => text[locale]);
  const rows = grid.map((row) => row.map(({ text }) => text).join(""));
  return [...rows, ...legend].map((line) => line.replace(/\s/g, " ").trimEnd());
}
