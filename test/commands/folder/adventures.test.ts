import { readdirSync } from "node:fs";
import { expect } from "vitest";
import { NOT_TEXT, read, startFrom, upload, zipOf } from "../../archive/support.js";
import { tools } from "../../stand-ins/claude.js";
import { bookOf, paragraph, run, wordOf } from "../../support/books.js";
import { resultsOf } from "../../support/calls.js";
import { writeTree } from "../../support/files.js";
import { it } from "../../support/fixtures.js";
import { pdfOf } from "../../support/pdfs.js";

const book = bookOf(
  40,
  (page, line) => (line ? "Water drips from the roof, and the air is cold." : `Clue${page}x lies here.`),
  12,
);
const asking = async (world, ...calls) => resultsOf(await world.say(world.ann, "I look.", [tools(...calls)]));
const nextSystem = async (world) => JSON.stringify((await world.say(world.ann, "I wait."))[0].body.system);

it("plays a PDF by its outline and the part where the party is, which rewinds", async ({ world }) => {
  await world.start();
  const { answers, text } = await startFrom(world, "mill.pdf", book);
  expect(answers[0].history.join()).toMatch(/page \d+ of 40/);
  expect(text).toContain("system: 5e");
  expect(readdirSync(world.folder()).filter((name) => name.startsWith("mill"))).toEqual(["mill.pdf.md"]);
  await world.run(world.ann, "join", { name: "Wren" });

  const opening = await nextSystem(world);
  expect(opening).toMatch(/Chapter 4: The Deep Stair.*Clue1x/);
  expect(opening).not.toContain("Clue25x");
  const [found] = await asking(
    world,
    ["search", { query: "Clue25x" }],
    ["read", { path: "mill.pdf#Room 25", here: true }],
    ["spawn", { name: "Mill Eel" }],
  );
  expect(found).toContain('heading="Chapter 3: The Deep Stair#Room 25"');
  expect(world.sheet("Mill Eel").max_hp).toBe(37);
  await asking(world, ["read", { path: "mill#Room 33" }]);
  await world.restart();
  expect(await nextSystem(world)).toMatch(/next=\\"Room 26.*Clue25x/);
  await world.rewind({ turn: 1 });
  expect(await nextSystem(world)).toBe(opening);

  for (const query of ["Clue25x", "Mill Eel"])
    expect((await world.run(world.ann, "lookup", { query })).text).not.toMatch(/lies here|5d10/);
  expect(world.everShown()).not.toMatch(/Clue|Deep Stair|mill\.pdf/);
});

it("names the system at the start and in /campaign show, and how to change one that was guessed", async ({ world }) => {
  await world.start();
  await startFrom(world, "mill.docx", await wordOf(paragraph(run("Two goblins hide here (Perception DC 13)."))));
  const guessed = /System: 5e \(fifth edition\)\n.*\/campaign edit.*system: basic, system: percentile/;
  const shown = async () => (await world.run(world.gm, "campaign show")).text;
  expect(world.everShown()).toMatch(/System: 5e.*\/campaign edit/s);
  expect(await shown()).toMatch(guessed);

  await upload(world, "CLAUDE.md", "---\nsystem: percentile\n---\nA mill.");
  expect(await shown()).toContain("System: percentile");
  expect(await shown()).not.toContain("/campaign edit");
});

it("gives the DM all of a short adventure, wherever the party is", async ({ world }) => {
  await world.start();
  await startFrom(
    world,
    "mill.pdf",
    bookOf(8, (page, line) => (line ? "Water drips." : `Clue${page}x lies here.`), 12),
  );
  await world.run(world.ann, "join", { name: "Wren" });
  const opening = await nextSystem(world);
  expect(opening).toMatch(/Clue1x.*Clue8x.*read none of it/);
  await asking(world, ["read", { path: "mill#Room 5", here: true }]);
  expect(await nextSystem(world)).toBe(opening);
});

it("ends a long part at a whole line, and names the call that reads the rest", async ({ world }) => {
  const lines = Array.from({ length: 99 }, (_, i) => `Step ${i} of the stair is wet, and worn hollow.`);
  await world.seat({
    "CLAUDE.md": "---\nopening: mill.md#Stair\n---\nA mill.",
    "mill.md": `# Stair\n${lines.join("\n")}`,
  });
  const [, path] = /hollow\.\\n\[This is only its start.*? path \\"(.*?)\\"/.exec(await nextSystem(world));
  expect((await asking(world, ["read", { path }]))[0]).toContain("Step 98");
});

it("reads a book that the host put in the folder before the first turn, and tells a GM of one that it cannot", async ({
  world,
}) => {
  const folder = await world.seat({
    "books/mill.docx": await wordOf(paragraph(run("A garnet key."))),
    "scan.pdf": pdfOf([{}]),
  });
  expect(await nextSystem(world)).toContain("mill.docx.md");
  expect(read(folder, "books/mill.docx.md")).toBe("A garnet key.\n");
  expect(await asking(world, ["read", { path: "books/mill.docx" }])).toEqual(["A garnet key."]);
  expect((await world.run(world.gm, "context")).text).toMatch(/scan\.pdf.*may be a scan/);
});

it("has check and play take a folder that holds only a book", async ({ world }) => {
  const folder = writeTree(`${world.root}/mill`, { "mill.pdf": book });
  expect((await world.cli(["check", "mill"])).output).toMatch(
    /mill\.pdf can be read.*will be made.*system: 5e.*Problems\s+none/s,
  );
  expect(readdirSync(folder)).toEqual(["mill.pdf"]);
  await world.cli(["play", "mill"], { input: "/join Wren\nI look.\n" });
  expect(read(folder, "CLAUDE.md")).toContain("system: 5e");
  expect(world.claude.calls[0].text).toContain("Clue1x");
});

it("refuses a lone file that cannot be read, and leaves one out of a zip with the cause", async ({ world }) => {
  const folder = await world.seat();
  expect((await upload(world, "scan.pdf", pdfOf([{}]))).text).toContain("may be a scan");
  expect((await upload(world, "a.zip", await zipOf({ "a.md": "Rain.", "b.txt": NOT_TEXT }))).text).toMatch(
    /b\.txt.*UTF-8/,
  );
  expect(readdirSync(folder).filter((name) => /^(scan|a\.|b\.)/.test(name))).toEqual(["a.md"]);
});

const VAULT = {
  "Home.md": "A river town.",
  "town/Square.md": "Go to [[Inn|the inn]].\n\n![[Odo#Debts]]",
  "town/Inn.md": "Warm.",
  "marsh/Inn.md": "Sunk.",
  "people/Odo.md": "---\naliases: [Ferryman]\n---\n# Looks\nBald.\n# Debts\nOwes the eel-guild.",
  "traitor/Notice.md": "---\npublic: true\nby: hush\n---\nThe toll is paid to [[Hush|the baker]]. %%hush%% ![[Odo]]",
};

it("follows a vault's links, and shows players only what is marked public", async ({ world }) => {
  await world.start();
  await startFrom(world, "v.zip", await zipOf(VAULT));
  await world.run(world.ann, "join", { name: "Wren" });
  const paths = ["[[odo#Looks|him]]", "Ferryman", "Square", "Inn", "Odo#Wife"];
  expect(await asking(world, ...paths.map((path) => ["read", { path }]))).toEqual([
    "# Looks\nBald.",
    expect.stringContaining("eel-guild"),
    expect.stringMatching(/\[\[town\/Inn\.md\|the inn\]\].*Owes the eel-guild\.$/s),
    expect.stringMatching(/marsh\/Inn\.md\ntown\/Inn\.md/),
    expect.stringContaining("Looks | Debts"),
  ]);
  expect((await world.run(world.ann, "lookup", { query: "toll eel-guild hush" })).text).toBe(
    "Notice.md\nThe toll is paid to the baker.",
  );
});

it("starts from Homebrewery's Markdown in its own language, without making instructions of it", async ({ world }) => {
  await world.start();
  await startFrom(
    world,
    "brew.md",
    "# 磨坊\n磨坊主把鑰匙藏在後院的井裡，誰也不肯告訴。\n\\page\n# 地窖\n這裡又冷又濕，什麼也看不見。",
  );
  expect(read(world.folder(), "CLAUDE.md")).toContain("請主持 `brew.md` 裡的冒險");
});

it("finds a stat block after a long rule of underscores or asterisks", async ({ world }) => {
  const block = "## Mill Eel\n*Large beast, unaligned*\n\n**Armor Class** 12\n\n**Hit Points** 37";
  await world.start();
  await startFrom(world, "v.zip", await zipOf({ "eel.md": `${"_".repeat(80)}\n\n${"*".repeat(80)}\n\n${block}` }));
  await world.run(world.ann, "join", { name: "Wren" });
  await asking(world, ["spawn", { name: "Mill Eel" }]);
  expect(world.sheet("Mill Eel").max_hp).toBe(37);
});

it("offers a kit's sheets, and books each as a free character once its preview is agreed", async ({ world }) => {
  const sheet = (name, hp) => JSON.stringify({ name, hp, max_hp: hp, items: ["rope"] });
  const kit = { "CLAUDE.md": "A mill.", "party/a.json": sheet("Wren", 17), "party/b.json": sheet("Odo", 6) };
  await world.start();
  await startFrom(world, "kit.zip", await zipOf(kit));
  for (const file of ["a.json", "b.json"]) {
    const { text } = await world.press(world.gm, `Import ${file}`);
    expect(text).toContain("Nothing has changed yet");
    await world.press(world.gm, file === "a.json" ? "Import" : "Cancel");
  }
  expect(world.table().ledger.state.sheets.map(({ name }) => name)).toEqual(["Wren"]);
  await world.run(world.ann, "join", { name: "Wren" });

  await upload(world, "more.zip", await zipOf({ "party/c.json": sheet("Wren", 21) }));
  await world.press(world.gm, "Import c.json");
  expect(world.sheet("Wren").max_hp).toBe(17);
  await world.press(world.gm, "Import");
  expect(world.sheet("Wren").max_hp).toBe(21);
  expect(world.claude.calls).toEqual([]);
});
