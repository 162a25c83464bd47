import { zipOf } from "../archive/support.js";
import { pdfOf } from "./pdfs.js";

/** Sets lines one under another. */
export const column = (lines, x = 50, top = 700, size = 10) =>
  lines.map((line, i) => [line, x, top - i * size * 1.2, size]);

const EEL = [
  "Large beast, unaligned",
  "Armor Class 13 (natural armor)",
  "Hit Points 37 (5d10 + 10)",
  "Speed 10 ft., swim 40 ft.",
  "STR DEX CON INT WIS CHA",
  "16 (+3) 14 (+2) 14 (+2) 2 (-4) 10 (+0) 4 (-3)",
  "Challenge 2 (450 XP)",
  "Actions",
  "Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one",
  "target. Hit: 12 (2d8 + 3) piercing damage.",
];

/** A book in two columns, with a running head, a chapter every ten pages and a room on each. `line` writes its prose. */
export function bookOf(pages, line, linesToAColumn = 50) {
  const prose = (page, x) =>
    column(
      Array.from({ length: linesToAColumn }, (_, i) => line(page, i)),
      x,
      670,
    );
  return pdfOf(
    Array.from({ length: pages }, (_, i) => {
      const chapter = i % 10 ? [] : [`Chapter ${i / 10 + 1}: The Deep Stair`];
      const right = i === pages - 1 ? [["Mill Eel", 320, 690, 14], ...column(EEL, 320, 670)] : prose(i + 1, 320);
      return {
        bookmarks: chapter,
        runs: [
          [`The Sunken Mill | ${i + 1}`, 50, 765, 8],
          ...chapter.map((title) => [title, 50, 715, 20]),
          [`Room ${i + 1}`, 50, 690, 14],
          ...prose(i + 1, 50),
          ...right,
        ],
      };
    }),
  );
}

export const run = (text, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (runs, style = "") =>
  `<w:p>${style && `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`}${runs}</w:p>`;

export function wordOf(body) {
  const namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  return zipOf({ "word/document.xml": `<w:document ${namespace}><w:body>${body}</w:body></w:document>` });
}
