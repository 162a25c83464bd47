import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect } from "vitest";
import { readParty } from "../../src/campaign/party.js";
import { parseCharacter } from "../../src/campaign/sheets/reading.js";
import { characterJson } from "../../src/commands/rules/typed-patch.js";
import { worth } from "../../src/game/coins.js";
import { sheetSchema } from "../../src/game/sheet.js";
import { Refusal } from "../../src/text/refusal.js";
import { Books, rules } from "../game/books.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";

const read = (folder, json) => readParty(writeTree(folder, { "state.json": json }), rules);
const MIRA = { name: "Mira", hp: 8, max_hp: 12, coins: 27 };

describe("state.json", () => {
  it.for([
    MIRA,
    `\uFEFF${JSON.stringify(MIRA)}\r\n`,
    { Name: " Mira ", HP: "8", MaxHP: "12", Copper: "27" },
    { name: "Mira", hp: "8 / 12", money: "2 sp 7 cp" },
    { name: "Mira", hp: { current: 8, max: 12 }, silver: 2, cp: 7, gold: null },
    { name: "Mira", stats: { hp: 8, "Max HP": 12 }, purse: { sp: 2, 銅幣: 7 } },
    { 名字: "Mira", 生命值: "８／１２", 銅幣: 27 },
    { party: [MIRA] },
    { player: { ...MIRA, coins: undefined }, copper: 27 },
    { characters: { Mira: { ...MIRA, name: undefined } } },
    { Mira: { ...MIRA, name: undefined } },
  ])("reads %j", (json, { folder }) => {
    const party = read(folder, json).map(({ name, hp, maxHp, purse, extra }) => [name, hp, maxHp, worth(purse), extra]);
    expect(party).toEqual([["Mira", 8, 12, 27, {}]]);
  });

  it.for([
    ['{"hp": 8,}', "not valid JSON"],
    [{ hp: "lots" }, '"hp" must be a whole number'],
    [{ hp: "n/a" }, 'not "n/a"'],
    [{ name: "Mira\0" }, "control character"],
    [{ hp: true }, '"hp" must be a whole number'],
    [{ hp: 14, max_hp: 12 }, "above the maximum"],
    [{ hp: 8, HP: 9 }, '"hp" and "HP"'],
    [{ coins: 27, copper: 27 }, "twice"],
    [[MIRA, { name: "Bo", coins: -1 }], 'Character 2: "coins"'],
    [[MIRA, { name: "MIRA" }], "Two characters"],
    [["Mira"], "A character is an object"],
    [{ crew: [MIRA] }, 'under "crew"'],
  ])("refuses %j with the cause", ([json, cause], { folder }) => {
    expect(() => read(folder, json)).toThrow(cause);
  });
  const LISTS = {
    AC: 14,
    DEX: "+3",
    inventory: ["torch x3", "rope", "Torch", { name: "key", opens: "the crypt" }],
    attacks: [{ name: "axe", to_hit: 4, damage: "1d8 + 2" }, "bow: +1 to hit, 1d6 piercing", "glare"],
    vow: "no cheese",
  };

  it("fills the sheet's lists", ({ folder }) => {
    const [sheet] = read(folder, LISTS);
    expect(sheet).toMatchObject({
      name: "Adventurer",
      draft: { joinedAfter: 0 },
      defense: 14,
      stats: [{ name: "DEX", value: 3 }],
      items: [
        { name: "torch", count: 4 },
        { name: "rope", count: 1 },
        { name: "key", count: 1 },
      ],
      attacks: [
        { name: "axe", bonus: "+4", damage: "1d8+2" },
        { name: "bow", bonus: "+1", damage: "1d6" },
      ],
    });
  });

  it("keeps what fits no field for the DM", ({ folder }) => {
    const [sheet] = read(folder, LISTS);
    expect(JSON.stringify(sheet.extra)).toMatch(/the crypt.*glare.*no cheese/);
  });

  it.skipIf(process.platform === "win32")("is not read through a link that leaves the folder", ({ folder }) => {
    writeTree(folder, { "outside.json": MIRA, "inn/CLAUDE.md": "An inn." });
    symlinkSync(join(folder, "outside.json"), join(folder, "inn", "state.json"));
    expect(() => readParty(join(folder, "inn"), rules)).toThrow(Refusal);
  });

  it("gives a sound sheet or a refusal, whatever its values", () => {
    const key = fc.constantFrom(
      ..."name hp max_hp coins gold stats items attacks resources conditions level dead x".split(" "),
    );
    fc.assert(
      fc.property(fc.dictionary(key, fc.oneof(fc.nat(20), fc.jsonValue({ maxDepth: 2 })), { maxKeys: 3 }), (json) => {
        try {
          sheetSchema.parse(parseCharacter(json, rules));
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
      }),
      { seed: 2, numRuns: 1000 },
    );
  });

  it("reads back what /character export writes", () => {
    const sheet = new Books().sheet();
    const file = JSON.stringify(characterJson(sheet, rules.currency));
    expect({ ...parseCharacter(JSON.parse(file), rules), id: sheet.id }).toEqual(sheet);
  });
});

describe("a character past the limits", () => {
  const many = (count, entry) => Array.from({ length: count }, (_, i) => entry(i));
  const keyed = (count, value) => Object.fromEntries(many(count, (i) => [`thing ${i}a`, value]));

  it.for([
    [{ items: many(2000, (i) => `arrow no. ${i}a`) }, "at most 200 items"],
    [{ items: keyed(201, 1) }, "at most 200 items"],
    [{ stats: keyed(61, 1) }, "at most 60 stats"],
    [{ attacks: keyed(21, "+1 1d6") }, "at most 20 attacks"],
    [keyed(5000, 1), "at most 1000 keys"],
  ])("is refused with the limit: %#", ([more, limit]) => {
    expect(() => parseCharacter({ name: "Mira", ...more }, rules)).toThrow(limit);
  });

  it("is refused by a skill's edit too, though a full list may be replaced", () => {
    const books = new Books();
    expect(() => books.do("edit", { who: "Mira", items: keyed(2000, 1) })).toThrow("at most 200 items");
    expect(
      books.performAgreed("edit", { who: "Mira", reason: "", items: { ...keyed(200, 1), torch: 0 } }),
    ).toHaveLength(201);
  });
});
