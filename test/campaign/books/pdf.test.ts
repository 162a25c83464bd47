import { expect, it } from "vitest";
import { readPdfBook } from "../../../src/campaign/books/pdf.js";
import { bookOf, column } from "../../support/books.js";
import { pdfOf } from "../../support/pdfs.js";

const read = (bytes) => readPdfBook(bytes, () => undefined);
const textOf = async (...pages) => (await read(pdfOf(pages.map((runs) => (runs.length ? { runs } : runs))))).text;
const PROSE = ["The river runs brown past the mill, and", "nobody has ground corn there for years."];

it("reads down each column, even if the file draws them row by row", async () => {
  const left = column(["The miller keeps a garnet key in the well", "behind the mill, under a loose flat stone."]);
  const right = column(["His daughter knows of it, and would tell", "anyone who brought her the ferry's bell."], 320);
  const title = ["A title that runs across both of the columns of the page", 50, 730, 18];
  expect(await textOf([title, left[0], right[0], left[1], right[1]])).toMatch(
    /^# A title .*page\n\nThe miller .* well behind .* stone\.\s+His daughter .* tell anyone .* bell\.\n$/,
  );
});

it("keeps a table's rows together", async () => {
  const rows = [
    ...column(["1", "2", "3"]),
    ...column(
      ["A drowned bell rings under the ice", "Two eels fight over a lost boot", "Nothing at all happens for a while"],
      90,
    ),
  ];
  expect(await textOf(rows)).toContain("2\tTwo eels");
});

it("joins a word that a line's end broke, and keeps the hyphen of one that has it elsewhere", async () => {
  const lines = ["The half-orc who keeps the gate is a cartog-", "rapher, and her brother is also a half-", "orc."];
  expect(await textOf(column(lines))).toContain("a cartographer, and her brother is also a half-orc.");
});

it("drops running heads and page numbers, and ranks headings by bookmarks and by size", async () => {
  const { text } = await read(bookOf(12, (page) => `Water drips in the dark of cellar ${page}.`, 6));
  expect(text).not.toContain("Sunken Mill");
  expect(text.match(/^#.*/gm).slice(10, 13)).toEqual(["## Room 10", "# Chapter 2: The Deep Stair", "## Room 11"]);
});

it("keeps a line at the top of each page that only follows the page's number by chance", async () => {
  const text = await textOf(...[1, 2, 3].map((n) => [[`Room ${n}`, 50, 760], ...column(PROSE)]));
  expect(text).toContain("Room 2");
});

it("takes a few words in bold between paragraphs for a heading, and a large initial for a letter", async () => {
  const initial = [
    ["T", 50, 688, 30],
    ["he river runs brown past the mill, and", 70, 700],
    [PROSE[1], 70, 688],
  ];
  expect(await textOf([...initial, ["The Well", 50, 660, 10, true], ...column(PROSE, 50, 645)])).toMatch(
    /^The river.*\n\n## The Well\n/,
  );
});

it("takes no heading from the bold head of a row of figures", async () => {
  const scores = column(["13 (+1) 14 (+2) 14 (+2) 2 (-4) 10 (+0) 3 (-4)"], 50, 645);
  expect(await textOf([...column(PROSE), ["STR DEX CON INT WIS CHA", 50, 660, 10, true], ...scores])).not.toContain(
    "# STR",
  );
});

it("makes a section of each page where there are no headings", async () => {
  expect(await textOf(...Array(5).fill(column(PROSE)))).toContain("###### p. 4\n");
});

it("reads Chinese in a font that is not embedded, and joins its lines with no space", async () => {
  const lines = column(["磨坊主把钥匙藏在后院的井里，谁也不肯告", "诉。他的女儿知道这件事。"]);
  expect(await textOf([["磨 坊", 50, 730, 20], ...lines])).toBe(
    "# 磨坊\n\n磨坊主把钥匙藏在后院的井里，谁也不肯告诉。他的女儿知道这件事。\n",
  );
});

it("reads a page that is shown on its side", async () => {
  const file = pdfOf([{ runs: column(PROSE) }])
    .toString("latin1")
    .replace("/Type /Page /", "/Rotate 90  /");
  expect((await read(Buffer.from(file, "latin1"))).text).toBe(`${PROSE.join(" ")}\n`);
});

it("counts the pages that have no text", async () => {
  expect((await read(pdfOf([{ lines: PROSE }, {}]))).pages).toEqual({ all: 2, blank: 1 });
});

function withoutLetters(glyphs) {
  const file = pdfOf([{ runs: [[String.fromCharCode(...glyphs, 256), 10, 700, 6]] }]).toString("latin1");
  return Buffer.from(file.replace("UniGB-UCS2-H", "Identity-H  ").replace("(GB1)", "(Own)"), "latin1");
}

it.each([
  ["scan", pdfOf([{}, {}, {}])],
  ["scan", pdfOf(Array(4).fill({ runs: [["Bought by a reader, order 1234", 50, 20]] }))],
  ["password", pdfOf([{ lines: PROSE }], { locked: true })],
  [
    "wrongly encoded",
    withoutLetters([..."The river runs brown past the mill"].map((letter) => letter.charCodeAt(0) - 29)),
  ],
  ["wrongly encoded", withoutLetters(Array.from({ length: 50 }, (_, i) => 1000 + ((i * 7919) % 9000)))],
  ["at most 1000", pdfOf(Array(1001).fill({}))],
  ["character sheet", pdfOf([{ lines: PROSE, fields: Array.from({ length: 30 }, (_, i) => [`f${i}`, "1"]) }])],
])("refuses with the cause: %s", async (cause, bytes) => {
  await expect(read(bytes)).rejects.toThrow(cause);
});
