import { describe, expect, it } from "vitest";
import { findGear, GEAR_EFFECTS, gearNames } from "../../../../src/systems/fifth/content/gear.js";
import { parseModifier, splitModifiers } from "../../../../src/systems/fifth/modifiers.js";

describe("gear", () => {
  it.each([
    ["leather armor", "Leather armor"],
    ["Leather", "Leather armor"],
    ["plate armour", "Plate armor"],
    ["chainmail", "Chain mail"],
    ["light crossbow", "Light crossbow"],
    ["Crossbow, light", "Light crossbow"],
    ["short sword", "Shortsword"],
    ["handaxes", "Handaxe"],
    ["torches", "Torch"],
    ["thieves’ tools", "Thieves' tools"],
    ["explorers pack", "Explorer's pack"],
    ["Rope, hempen (50 feet)", "Hempen rope"],
    ["50ft rope", "Hempen rope"],
    ["50 feet of silk rope", "Silk rope"],
    ["rope, 50 ft.", "Hempen rope"],
    ["50' hemp rope", "Hempen rope"],
    ["a coil of rope", "Hempen rope"],
    ["ten-foot pole", "Pole"],
    ["50尺麻繩", "Hempen rope"],
    ["vial of acid", "Acid"],
    ["healing potion", "Potion of healing"],
    ["potions of healing", "Potion of healing"],
    ["greater healing potion", "Potion of greater healing"],
    ["Potion of Healing (Superior)", "Potion of superior healing"],
    ["longsword +1", "Longsword +1"],
    ["Longsword, +1", "Longsword +1"],
    ["longsword (+3)", "Longsword +3"],
    ["+2 shield", "Shield +2"],
    ["silvered dagger", "Silvered dagger"],
  ])("knows %s as %s", (written, name) => {
    expect(findGear(written)?.name).toBe(name);
  });

  it.each(["sword", "longsword +4", "torch +1", "silver mirror", "wolf hide", "constructor", ""])(
    "takes '%s' for nothing else",
    (written) => expect(findGear(written)).toBeUndefined(),
  );

  it("finds every item by its own name, and loses none of the package's to another", () => {
    expect(gearNames().map((name) => findGear(name)?.name)).toEqual(gearNames());
    expect(gearNames()).toHaveLength(231 + 8);
  });

  it("prices in copper, adds 100 gp for silvering, and gives no price for magic arms", () => {
    const prices = ["club", "potion of healing", "silvered dagger", "dagger +1"].map((name) => findGear(name)?.price);
    expect(prices).toEqual([10, 5000, 10_200, undefined]);
  });

  it("keeps the plain item's figures under a bonus", () => {
    expect(findGear("+1 plate")).toMatchObject({
      plus: 1,
      base: "Plate armor",
      armor: { weight: "heavy", ac: 18, strength: 15, noisy: true },
    });
  });

  it("corrects the package where it differs from the SRD", () => {
    expect(findGear("trident")?.weapon).toMatchObject({ damage: { type: "piercing" }, range: [20, 60] });
    expect(findGear("heavy crossbow")?.weapon?.properties).toContain("heavy");
  });

  it("has a row that the engine can read for every effect of an item", () => {
    const items = gearNames().map(findGear);
    const applied = items.flatMap((item) => item?.power?.effects ?? []).map(({ name }) => name);
    expect(applied).toEqual(GEAR_EFFECTS.map(({ name }) => name));
    const rows = [...items, ...GEAR_EFFECTS].flatMap((entry) => splitModifiers(entry?.modifiers ?? ""));
    expect(rows.filter((row) => !parseModifier(row))).toEqual([]);
  });
});

it("does not take another length of rope for the one that is sold", () => {
  expect(["150ft rope", "10 feet of rope"].map(findGear)).toEqual([undefined, undefined]);
});
