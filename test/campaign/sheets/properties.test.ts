import fc from "fast-check";
import { expect, it } from "vitest";
import { charactersIn, convert } from "../../../src/campaign/sheets/find.js";
import { parseJson } from "../../../src/campaign/sheets/json-syntax.js";
import { readFound } from "../../../src/campaign/sheets/reading.js";
import { worth } from "../../../src/game/coins.js";
import { sheetSchema } from "../../../src/game/sheet.js";
import { Refusal } from "../../../src/text/refusal.js";
import { beyond, effect, feat, foundry, ST } from "./samples.js";
import { rulesOf, systemNamed } from "./support.js";

/** Any other error would reach the player as a crash. */
function expectSheetOrRefusal(find, system) {
  try {
    for (const found of find()) {
      const { sheet } = readFound(found, rulesOf(systemNamed(system)));
      expect(sheetSchema.parse(sheet).hp).toBeLessThanOrEqual(sheet.maxHp);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

const pathsIn = (value, path = []) =>
  typeof value === "object" && value
    ? Object.entries(value).flatMap(([key, part]) => [[...path, key], ...pathsIn(part, [...path, key])])
    : [];
const odd = fc.oneof(
  fc.constantFrom(null, "", -1, 0, 1.5, 21, 1e9, "constructor", [], {}),
  fc.jsonValue({ maxDepth: 1 }),
);
const system = fc.constantFrom("5e", "basic");
const RUNS = { seed: 7, numRuns: 100 };

it.for([
  ["D&D Beyond's JSON", beyond()],
  ["a Foundry actor", foundry(feat("Gift", effect("system.attributes.ac.bonus", "1")))],
])("gives a sound sheet or a refusal for %s with any value changed", ([, sample]) => {
  fc.assert(
    fc.property(fc.constantFrom(...pathsIn(sample)), odd, system, (path, value, system) => {
      const json = structuredClone(sample);
      path.slice(0, -1).reduce((part, key) => part[key], json)[path.at(-1)] = value;
      expectSheetOrRefusal(() => charactersIn(JSON.stringify(json)), system);
    }),
    RUNS,
  );
});

it("gives a sound sheet or a refusal for anything typed into a form", () => {
  const names =
    "ClassLevel Race STR DEXmod AC HPMax HPCurrent HDTotal Speed Initiative Equipment GP Stealth SlotsTotal_19 spellSlotHeader1 Wpn_Name Wpn1_Damage";
  const typed = fc.oneof(fc.string(), fc.constantFrom("0", "-3", "99999", "Bard 0", "Monk 30", "2 Pact", "1d6", "/"));
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...names.split(" ")), typed, { maxKeys: 4 }), system, (more, system) => {
      const fields = Object.entries({ ClassLevel: "Bard 2", STR: "10", AC: "12", ...more });
      expectSheetOrRefusal(() => [convert({ fields })], system);
    }),
    RUNS,
  );
});

it("gives a sound sheet or a refusal for a .st line with anything in it", () => {
  fc.assert(
    fc.property(fc.nat(ST.length), fc.string({ maxLength: 4 }), (at, words) => {
      expectSheetOrRefusal(() => charactersIn(ST.slice(0, at) + words + ST.slice(at)), "percentile");
    }),
    RUNS,
  );
});

it("loses no coin and no item, however they are written", () => {
  const count = fc.integer({ min: 1, max: 999 });
  fc.assert(
    fc.property(count, count, count, fc.nat(3), fc.nat(3), (pp, gp, torches, purseForm, itemForm) => {
      const item = [`${torches}x torch`, `torch (${torches})`, `torch x${torches}`, { name: "torch", qty: torches }][
        itemForm
      ];
      const belongings = [
        { pp, gold: `${gp}`, items: [item] },
        { inventory: { platinum: pp, gp, gear: [item] } },
        { equipment: [`${pp} pp`, item, `${gp} gp`] },
        { money: `${pp} pp ${gp} gp`, items: [item] },
      ][purseForm];
      const { sheet } = readFound({ character: { hp: 1, ...belongings } }, rulesOf());
      expect([worth(sheet.purse), sheet.items.map((one) => one.count)]).toEqual([1000 * pp + 100 * gp, [torches]]);
    }),
    RUNS,
  );
});

it("names a line for JSON that was cut off anywhere", () => {
  const text = JSON.stringify(foundry(), null, 2);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: text.length - 1 }), (length) => {
      expect(() => parseJson(text.slice(0, length))).toThrow(/line \d+: /);
    }),
    RUNS,
  );
});
