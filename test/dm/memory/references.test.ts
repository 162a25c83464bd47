import { renameSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, expect, vi } from "vitest";
import { searchReferences } from "../../../src/dm/memory/references.js";
import { searchFolder as searchInThisThread } from "../../../src/dm/memory/references-worker.js";
import { ReferenceIndex } from "../../../src/store/reference-index.js";
import { writeTree } from "../../support/files.js";
import { it } from "../../support/fixtures.js";

afterEach(() => vi.restoreAllMocks());

const search = (root, query, isDm = true) => searchReferences({ layers: { campaign: root } }, query, { isDm });
const found = async (...args) => (await search(...args)).passages.map(({ text }) => text);

it("finds Traditional by Simplified and the reverse, and shows each as it is written", async ({ folder }) => {
  writeTree(folder, { "references/a.md": "龍騎士住在高塔裡。", "references/b.md": "铁匠卖长剑。" });
  expect([await found(folder, "龙骑士"), await found(folder, "長劍"), await found(folder, "剑")]).toEqual([
    ["龍騎士住在高塔裡。"],
    ["铁匠卖长剑。"],
    ["铁匠卖长剑。"],
  ]);
});

it("shows the part of a long paragraph that was asked for, in either script", async ({ folder }) => {
  writeTree(folder, { "references/a.md": `${"雨下不停。".repeat(2000)}龍騎士住在高塔裡。` });
  expect(await found(folder, "龙骑士")).toEqual([expect.stringContaining("龍騎士")]);
});

it("finds a word by its start, and never inside another", async ({ folder }) => {
  writeTree(folder, { "references/a.md": "Rats bite.", "references/b.md": "They operate at night." });
  expect(await found(folder, "rat")).toEqual(["Rats bite."]);
});

it("puts a heading before a mention, and a rare word before a common one", async ({ folder }) => {
  const filler = Array.from({ length: 20 }, (_, i) => `# Part ${i}\nA rule.`).join("\n");
  writeTree(folder, { "references/a.md": `${filler}\n# Travel\nSee grappling.\n# Grappling\nHold on.` });
  expect((await found(folder, "grapple rule")).slice(0, 2)).toEqual(["Hold on.", "See grappling."]);
});

it("shows an edit at once, even one that keeps the file's size and time", async ({ folder }) => {
  const file = join(writeTree(folder, { "references/a.md": "The toll is 3." }), "references/a.md");
  const { atime, mtime } = statSync(file);
  for (const toll of [4, 5, 6]) {
    if (toll === 5) await sleep(100);
    await found(folder, "toll");
    writeFileSync(file, `The toll is ${toll}.`);
    utimesSync(file, atime, mtime);
    expect(await found(folder, "toll")).toEqual([`The toll is ${toll}.`]);
  }
});

it("follows files that are added, removed or moved out of the public folder", async ({ folder }) => {
  writeTree(folder, { "references/public/a.md": "Toll one.", "references/public/b.md": "Toll two." });
  expect(await found(folder, "toll", false)).toHaveLength(2);
  rmSync(join(folder, "references/public/a.md"));
  renameSync(join(folder, "references/public/b.md"), join(folder, "references/b.md"));
  writeTree(folder, { "references/public/c.md": "Toll three." });
  expect(await found(folder, "toll", false)).toEqual(["Toll three."]);
  expect((await found(folder, "toll")).sort()).toEqual(["Toll three.", "Toll two."]);
});

it("names a file that is not text until it is mended", async ({ folder }) => {
  writeTree(folder, { "references/a.md": Buffer.from([0xff, 0xfe, 0]) });
  expect((await search(folder, "toll")).unread).toEqual([
    expect.objectContaining({ en: expect.stringContaining("a.md") }),
  ]);
  writeTree(folder, { "references/a.md": "A toll." });
  expect(await search(folder, "toll")).toMatchObject({ passages: [{ text: "A toll." }], unread: [] });
});

it.skipIf(process.platform === "win32")("does not follow a link out of the campaign", async ({ folder }) => {
  writeTree(folder, { "outside.md": "Toll.", "inn/references/a.md": "Rain." });
  symlinkSync(join(folder, "outside.md"), join(folder, "inn/references/link.md"));
  expect(await found(join(folder, "inn"), "toll")).toEqual([]);
});

it("takes any text as words, never as a query", async ({ folder }) => {
  writeTree(folder, { "references/a.md": "Rain." });
  const parts = fc.oneof(
    fc.constantFrom('"', "*", " OR ", "NEAR(", "title:", "-", "\u0e31"),
    fc.string({ unit: "grapheme" }),
  );
  const finds = async (query) => String(await found(folder, `rain ${query.join("")}`)) === "Rain.";
  await fc.assert(fc.asyncProperty(fc.array(parts, { maxLength: 5 }), finds));
});

it("indexes a file once, however many search at the same time", async ({ folder }) => {
  writeTree(folder, { "references/a.md": "Rain.", "references/b.md": "Snow." });
  await sleep(2100);
  const set = vi.spyOn(ReferenceIndex.prototype, "set");
  await Promise.all([1, 2, 3].map(() => searchInThisThread({ root: folder, isDm: true, query: "rain" })));
  expect(set).toHaveBeenCalledTimes(2);
});

it("keeps the indexes of 64 folders, and still answers from one that it let go", async ({ folder }) => {
  const close = vi.spyOn(ReferenceIndex.prototype, "close");
  const roots = Array.from({ length: 70 }, (_, i) =>
    writeTree(join(folder, `${i}`), { "references/a.md": `Toll ${i}` }),
  );
  const ask = async (root) => (await searchInThisThread({ root, isDm: true, query: "toll" })).passages;
  const results = await Promise.all([...roots, roots[0]].map(ask));
  expect(results.map(([{ text }]) => text)).toEqual([...roots.keys(), 0].map((i) => `Toll ${i}`));
  expect(close.mock.calls.length).toBeGreaterThanOrEqual(71 - 64);
});
