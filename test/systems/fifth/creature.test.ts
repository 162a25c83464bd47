import { describe, expect, it } from "vitest";
import { hero, Party } from "./party.js";

const one = (taken, level, more) => new Party(hero("Ash", taken, level, more));
const NIMBLE = { dex: 16, con: 14, wis: 14 };

it.for([
  ["wizard", 1, {}, 6],
  ["fighter", 5, { abilities: { con: 16 } }, 49],
  ["barbarian", 20, { abilities: { con: 20 } }, 245],
  ["cleric", 3, { race: "hill dwarf", abilities: { con: 14 } }, 27],
  ["sorcerer", 3, { subclass: "Draconic Bloodline" }, 17],
  ["fighter 3 / wizard 2", 5, {}, 30],
  ["wizard", 3, { abilities: { con: 1 } }, 3],
  ["wizard", 3, { max_hp: 40 }, 40],
])("the maximum HP of a %s %i with %j is %i", ([taken, level, more, maxHp]) => {
  expect(one(taken, level, more).sheet("Ash")).toMatchObject({ maxHp, hp: maxHp });
});

it.for([
  ["wizard", {}, 13],
  ["rogue", { items: ["leather armor"] }, 14],
  ["ranger", { items: ["leather armor", "half plate"] }, 17],
  ["fighter", { items: ["plate", "shield"], style: "defense" }, 21],
  ["fighter", { items: ["chain mail +1", "ring of protection"] }, 18],
  ["barbarian", { items: ["shield"] }, 17],
  ["monk", {}, 15],
  ["sorcerer", { subclass: "draconic" }, 16],
  ["wizard", { defense: 19 }, 19],
])("the AC of a nimble %s with %j is %i", ([taken, more, ac]) => {
  expect(one(taken, 1, { abilities: NIMBLE, ...more }).creature("Ash").ac).toBe(ac);
});

it("looted armour is worn only by someone who is trained in it", () => {
  const acWithPlate = (taken) => {
    const party = one(taken, 1);
    party.play("give", { from: "world", to: "Ash", item: "plate armor" });
    return party.creature("Ash").ac;
  };
  expect([acWithPlate("wizard"), acWithPlate("paladin")]).toEqual([10, 18]);
});

it("a potion joins and leaves its stack under any of its names", () => {
  const party = one("fighter", 1, { items: ["Potion of healing"] });
  for (const item of ["healing potion", "治療藥水", "potion of healing (tainted)", "greater healing potion"])
    party.play("give", { from: "world", to: "Ash", item });
  party.play("give", { from: "Ash", to: "world", item: "health potion" });
  expect(party.sheet("Ash").items.map(({ name, count }) => `${count} ${name}`)).toEqual([
    "2 Potion of healing",
    "1 potion of healing (tainted)",
    "1 greater healing potion",
  ]);
});

it.for([
  ["wizard 20", "4 3 3 3 3 2 2 1 1"],
  ["paladin 1", ""],
  ["paladin 5", "4 2"],
  ["ranger 17", "4 3 3 3 1"],
  ["paladin 3 / sorcerer 2", "4 2"],
  ["warlock 11", "3"],
  ["fighter 20", ""],
])("a %s has the slots %s", ([taken, slots]) => {
  const { resources } = one(taken).sheet("Ash");
  expect(resources.flatMap(({ name, max }) => (name.includes("slots") ? max : [])).join(" ")).toBe(slots);
});

describe("a sheet", () => {
  it("lists a rogue's tools among the skills", () => {
    const sheet = one("rogue", 1, { abilities: { dex: 16 }, expertise: ["thieves' tools"] }).page("Ash");
    expect(sheet).toMatch(/thieves' tools \+7/i);
  });

  const syl = () =>
    one("wizard", 5, {
      race: "high elf",
      abilities: { int: 18, dex: 14 },
      items: ["dagger"],
      spells: ["web"],
      skills: ["arcana"],
    });

  it("reads like a character sheet", () => {
    expect(syl().page("Ash")).toMatch(
      /^High Elf Wizard 5.*AC 12.*INT 18 \(\+4\).*arcana \+7.*Dagger \+5, 1d4\+2 piercing.*DC 15, \+7 to hit · Web/s,
    );
  });

  it("has the usual names in Chinese", () => {
    expect(syl().page("Ash", "zh-TW")).toMatch(/高等精靈 法師 5.*智力 18.*匕首.*蛛網術/s);
  });

  it("lets dice use a modifier or a skill by name", () => {
    expect(syl().play("roll", { who: "Ash", dice: "1d20+int+prof+arcana" })).toContain("= 24");
  });
});
