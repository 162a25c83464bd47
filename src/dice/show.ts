import { clip } from "../base/strings.js";
import { diceText } from "../text/dice.js";
import type { Locale } from "../text/language.js";
import { bold, type Line, type Span } from "../text/rich.js";
import type { Roll, RolledDice } from "./record.js";

/** All of a roll's terms share this limit. */
const MAX_FACES_SHOWN = 40;
const MAX_NOTATION_SHOWN = 200;
const FATE_FACES = ["−", "0", "+"];

const struck = (text: string): Span => ({ text, style: "strike" });

/** Shows the notation, the faces and the total on one line. The caller shows the comment. `brief` omits the sum. */
export function showRoll(roll: Roll, locale: Locale = "en", brief = false): Line[] {
  const { notation, total, natural, hint } = roll;
  if (notation === String(total)) return [[bold(total)]];
  const working = showWorking(brief ? { ...roll, working: undefined } : roll);
  const spans = [`${clip(notation, MAX_NOTATION_SHOWN)} ${brief ? "" : "→ "}`, ...working, " = ", bold(total)];
  if (natural === 20 || natural === 1) spans.push(` ${diceText.natural[natural][locale]}`);
  if (hint) spans.push(` (${diceText.hints[hint][locale]})`);
  return [spans];
}

function showWorking({ dice, working = dice.map(() => "#").join(" ") }: Roll): Span[] {
  if (working.length > MAX_NOTATION_SHOWN || dice.length > MAX_FACES_SHOWN) return ["…"];
  const isHuge = dice.reduce((sum, { faces }) => sum + faces.length, 0) > MAX_FACES_SHOWN;
  const maxFaces = isHuge ? Math.floor(MAX_FACES_SHOWN / dice.length) : MAX_FACES_SHOWN;
  const terms = dice.map((thrown) => showFaces(thrown, maxFaces));
  return working.split("~").flatMap((part, i) => {
    const spans = part.split(/(#)/).flatMap((piece) => (piece === "#" ? (terms.shift() ?? []) : piece || []));
    return i % 2 ? struck(spans.map(textOf).join("")) : spans;
  });
}

const textOf = (span: Span): string => (typeof span === "string" ? span : "text" in span ? span.text : "");

function showFaces({ sides, faces, dropped, marks, fate }: RolledDice, maxFaces: number): Span[] {
  const shown = faces.slice(0, maxFaces).flatMap((face, place): Span[] => {
    const text = `${fate ? FATE_FACES[face - 1] : face}${marks?.[place] ?? ""}`;
    // A compounding die is shown as one value, such as 6+6+2.
    const gap = place && marks?.[place - 1] !== "+" ? [", "] : [];
    if (dropped?.includes(place)) return [...gap, struck(text)];
    return [...gap, sides === 20 && (face === 20 || face === 1) ? bold(text) : text];
  });
  return ["[", ...shown, faces.length > maxFaces ? `, … ×${faces.length}]` : "]"];
}
