import { expect, it } from "vitest";
import { readWordBook } from "../../../src/campaign/books/word.js";
import { paragraph, run, wordOf } from "../../support/books.js";

const textOf = async (...blocks) => (await readWordBook(await wordOf(blocks.join("")))).text;
const PROSE = paragraph(run("The river runs brown past the mill, as it always has."));

it("takes headings from styles, from large type and from bold", async () => {
  const [large, bold] = [run("The Yard", '<w:sz w:val="32"/>'), run("The Well", "<w:b/>")];
  const text = await textOf(
    paragraph(run("The Mill"), "Heading2"),
    PROSE,
    paragraph(large),
    PROSE,
    paragraph(bold),
    PROSE,
  );
  expect(text.match(/^#.*/gm)).toEqual(["## The Mill", "# The Yard", "### The Well"]);
});

it("keeps a table, and the bold words that name a field", async () => {
  const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(run(cell))}</w:tc>`).join("")}</w:tr>`;
  const field = paragraph(run("Armor Class ", "<w:b/>") + run("13"));
  expect(await textOf(field, `<w:tbl>${row("STR", "DEX")}${row("16", "14")}</w:tbl>`)).toBe(
    "**Armor Class** 13\n\n| STR | DEX |\n|---|---|\n| 16 | 14 |\n",
  );
});

const cell = (lines, properties = "") =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${lines.map((line) => paragraph(line.startsWith("<") ? line : run(line))).join("")}</w:tc>`;
const table = (...rows) => `<w:tbl>${rows.map((cells) => `<w:tr>${cells.join("")}</w:tr>`).join("")}</w:tbl>`;
const rowsOf = async (...rows) => (await textOf(table(...rows))).trim().split("\n").toSpliced(1, 1);

it("keeps a cell of several paragraphs in its row and column", async () => {
  expect(
    await rowsOf(
      [cell(["Room"]), cell(["Holds"])],
      [cell(["Cellar"]), cell(["Rats", "", "A key", "Ale | wine", "Rope", "A lamp"])],
      [cell(["Loft", "Yard"]), cell(["Owls", "A well"])],
    ),
  ).toEqual([
    "| Room | Holds |",
    "| Cellar | Rats<br>A key<br>Ale \\| wine<br>Rope<br>A lamp |",
    "| Loft | Owls |",
    "| Yard | A well |",
  ]);
});

it("keeps the columns beside merged cells", async () => {
  expect(
    await rowsOf(
      [cell(["Place"], '<w:gridSpan w:val="2"/>'), cell(["DC"])],
      [cell(["Mill"], '<w:vMerge w:val="restart"/>'), cell(["Door"]), cell(["12"])],
      [cell([""], "<w:vMerge/>"), cell(["Chest"]), cell(["15"])],
    ),
  ).toEqual(["| Place |  | DC |", "| Mill | Door | 12 |", "| Mill | Chest | 15 |"]);
});

it("takes a stat block out of the table that lays out its page", async () => {
  const fields = ["Armor Class", "Hit Points", "Speed"].map((name) => run(`${name} `, "<w:b/>") + run("13"));
  const block = cell(["Mill Eel", "Large beast", ...fields]);
  expect(await textOf(table([block, cell(["Wet."])], [cell(["Cold."]), cell(["Dark."])]))).toContain(
    "\n\n**Hit Points** 13\n\n",
  );
});

it("refuses a file that is locked, damaged, empty or vast, with the cause", async () => {
  await expect(readWordBook(Buffer.from("d0cf11e0a1b11ae1", "hex"))).rejects.toThrow("password");
  await expect(readWordBook(Buffer.from("A letter."))).rejects.toThrow("damaged");
  await expect(textOf(paragraph(""))).rejects.toThrow("no text");
  await expect(textOf(" ".repeat(41 * 2 ** 20))).rejects.toThrow("more than 40 MB");
});
