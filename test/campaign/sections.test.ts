import fc from "fast-check";
import { expect, it } from "vitest";
import { nodeOf, outlineOf } from "../../src/campaign/outline.js";
import { findSections, sectionsOf, trailOf, withoutLayout } from "../../src/campaign/sections.js";

const documents = fc
  .array(
    fc.tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom("Cellar", "Room 1", "Room 12", "地窖", "**Loft** | 2")),
  )
  .map((headings) => headings.map(([level, title]) => `${"#".repeat(level)} ${title}\nRain.\n`).join(""));
const found = (text, ...trail) => findSections(sectionsOf(text), trail).map((one) => trailOf(one).join("#"));

it("finds every section again by its trail", () => {
  fc.assert(
    fc.property(documents, (text) => {
      for (const trail of sectionsOf(text).map(trailOf)) expect(found(text, ...trail)).toEqual([trail.join("#")]);
    }),
  );
});

it("finds a heading by a part of it, but no room by the start of its number", () => {
  const text = "# Chapter 1: Mill\n## Room 12\n## Room 1: Loft\n# Chapter 2\n## Room 12";
  expect([found(text, "room 1"), found(text, "Chapter 2", "Room 12")]).toEqual([
    ["Chapter 1: Mill#Room 1: Loft"],
    ["Chapter 2#Room 12"],
  ]);
});

it("takes no heading from code, and divides plain text at its chapters", () => {
  expect(sectionsOf("```sh\n# a comment\n```\n第一章 磨坊\n雨。\nChapter 2: Ford\n").map(({ title }) => title)).toEqual(
    ["", "第一章 磨坊", "Chapter 2: Ford"],
  );
});

it("keeps an outline near its room, however many headings there are", () => {
  fc.assert(
    fc.property(documents, fc.integer({ min: 40, max: 400 }), (text, room) => {
      expect(Buffer.byteLength(outlineOf(nodeOf(sectionsOf(text.repeat(9))[0]), room))).toBeLessThan(room + 40);
    }),
  );
});

it("takes Homebrewery's layout out of its text", () => {
  const brew =
    "```metadata \ntitle: x\n```\n<style>.a{}</style>\nRain.\n:\n{{pageNumber,auto}}\n{{footnote PART 1}}\n\\page\n![map](a.png){top:0}\nSnow.";
  expect(withoutLayout(brew).trim()).toBe("Rain.\n\nSnow.");
});
