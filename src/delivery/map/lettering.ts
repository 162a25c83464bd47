/** Each glyph is a pen's path in a box 6 wide and 10 high, so the map needs no font. */
const GLYPHS: Record<string, string> = {
  A: "M0 10 3 0 6 10M1 7H5",
  B: "M.5 5H3.3C6.8 5 6.8 10 3.3 10H.5V0H3C6.2 0 6.2 5 3 5",
  C: "M5.8 1.5C4-1.2 0-.3 0 5S4 11.2 5.8 8.5",
  D: "M.5 0V10H2C7.3 10 7.3 0 2 0Z",
  E: "M5.5 0H.5V10H5.5M.5 5H4.7",
  F: "M5.7 0H.7V10M.7 5H4.8",
  G: "M5.7 1.4C4-1.1 0-.3 0 5C0 11.7 6.3 11.3 6 5.5H3.6",
  H: "M.3 0V10M5.7 0V10M.3 5H5.7",
  I: "M1.2 0H4.8M3 0V10M1.2 10H4.8",
  J: "M5.2 0V7C5.2 10.8 1 10.9.4 8",
  K: "M.5 0V10M5.6 0 .7 6M2.5 4.3 6 10",
  L: "M.8 0V10H5.7",
  M: "M-.4 10V0L3 6.5 6.4 0V10",
  N: "M.2 10V0L5.8 10V0",
  O: "M3 0C-1.3 0-1.3 10 3 10S7.3 0 3 0Z",
  P: "M.6 10V0H3C6.9 0 6.9 5.7 3 5.7H.6",
  Q: "M3 0C-1.3 0-1.3 10 3 10S7.3 0 3 0ZM3.5 7.2 6.3 10.7",
  R: "M.5 10V0H3C6.7 0 6.7 5.4 3 5.4H.5M3.2 5.4 5.8 10",
  S: "M5.5 1.3C3.5-1.7-3.2 2 3 4.9S2.5 12 .3 8.5",
  T: "M0 0H6M3 0V10",
  U: "M.2 0V6.8C.2 11.1 5.8 11.1 5.8 6.8V0",
  V: "M0 0 3 10 6 0",
  W: "M-.7 0 1 10 3 3 5 10 6.7 0",
  X: "M.2 0 5.8 10M5.8 0 .2 10",
  Y: "M0 0 3 5.5 6 0M3 5.5V10",
  Z: "M.4 0H5.6L.4 10H5.6",
  0: "M3 0C-.5 0-.5 10 3 10S6.5 0 3 0Z",
  1: "M1.2 2 3.7 0V10",
  2: "M.5 2.2C1-1 7-.7 5.2 4L.5 10H5.7",
  3: "M.6 1.3C3-1.9 8.8 2.6 2.6 4.8C9.2 6 3.5 12.8.4 8.6",
  4: "M4.5 10V0L0 7.2H6",
  5: "M5.3 0H1.2L.8 4.5C7.7 1.5 7 13.4.4 9",
  6: "M4.5 0Q.3 1.8.3 7C.3 11 5.7 11 5.7 7C5.7 3.3 1.2 3.2.3 6.5",
  7: "M.3 0H5.7L2 10",
  8: "M3 4.7C-.2 4.7-.2 0 3 0S6.2 4.7 3 4.7S-.6 10 3 10S6.6 4.7 3 4.7",
  9: "M1.5 10Q5.7 8.2 5.7 3C5.7-1 .3-1 .3 3C.3 6.7 4.8 6.8 5.7 3.5",
};
const ADVANCE = 9;

export const widthOf = (text: string, height: number): number => (text.length * ADVANCE * height) / 10;

/** Draws capitals and digits, centred on a point. */
export function lettering(text: string, x: number, y: number, height: number, colour: string): string {
  const glyphs = [...text].map(
    (one, at) =>
      `<path transform="translate(${(at + 0.5 - text.length / 2) * ADVANCE - 3} -5)" d="${GLYPHS[one] ?? ""}"/>`,
  );
  const pen = `fill="none" stroke="${colour}" stroke-width="2" stroke-linecap="round"`;
  return `<g transform="translate(${x} ${y}) scale(${height / 10})" ${pen}>${glyphs.join("")}</g>`;
}
