import { describe, expect } from "vitest";
import { parseCharacter } from "../../../../src/campaign/sheets/reading.js";
import { characterJson, formValues, replacingLists, typedPatch } from "../../../../src/commands/rules/typed-patch.js";
import { newCharacter } from "../../../../src/game/sheet.js";
import { fifth } from "../../../../src/systems/fifth/index.js";
import { attached } from "../../../archive/support.js";
import { tools } from "../../../stand-ins/claude.js";
import { it } from "../../../support/fixtures.js";
import { hero, Party, rules } from "../party.js";
import { made, Workshop } from "./support.js";

const exported = (sheet) =>
  JSON.parse(JSON.stringify({ ...characterJson(sheet, rules.currency), ...fifth.exportKeys(sheet) }));
const edit = (table, patch) => table.performAgreed("edit", { who: "Ash", reason: "", ...patch });

describe("a character's file", () => {
  it.each(["wizard 5", "paladin 3 / warlock 4", "rogue 6 / bard 3"])("brings back a %s as it was", (taken) => {
    const table = made(taken, 9, { race: "dragonborn" });
    table.play("damage", { who: "Ash", amount: "3" });
    table.play("track", { who: "Ash", name: table.sheet("Ash").resources[0].name, change: -1 });
    table.play("give", { from: "world", to: "Ash", item: "plate" });
    const copy = new Party(exported(table.sheet("Ash")));
    expect(exported(copy.sheet("Ash"))).toEqual(exported(table.sheet("Ash")));
    expect(copy.page("Ash")).toBe(table.page("Ash"));
  });

  it("that the DM made can be exported, and imported by a newcomer with no approval", async ({ world }) => {
    world.place({ "CLAUDE.md": "---\nsystem: 5e\nstarting_level: 3\n---\nA road.", "state.json": "[]" });
    await world.start();
    await world.run(world.ann, "join", { name: "Ash" });
    const wishes = { who: "Ash", race: "elf", class: "fighter 1 / wizard 2" };
    await world.say(world.ann, "I am an elf who fights and casts.", [tools(["character", wishes])]);
    const [{ data }] = attached(await world.run(world.ann, "character export"));
    const file = JSON.stringify({ ...JSON.parse(data), name: "Birch" });
    await world.run(world.ben, "join", { name: "Birch" });
    await world.run(world.ben, "character import", { file: world.discord.attachment("character.json", file) });
    await world.press(world.ben, "Import");
    const { sheets, requests } = world.table().ledger.state;
    const [ash, birch] = sheets.map((sheet) => ({ ...exported(sheet), name: "" }));
    expect([requests, birch.class]).toEqual([[], "fighter 1 / wizard 2"]);
    expect(birch).toEqual(ash);
  });

  it("of another class leaves none of the old one's spells", () => {
    const table = made("wizard");
    edit(table, { extra: { class: "fighter" } });
    expect([table.build().spells, table.left("Ash", "slots 1")]).toEqual([[], undefined]);
  });
});

describe("an edit", () => {
  it("of the level or a score moves what is derived from it", () => {
    const table = made("wizard", 2);
    edit(table, typedPatch("level", "3"));
    edit(table, typedPatch("stats", "con: 18"));
    expect([table.sheet("Ash").maxHp, table.left("Ash", "slots 2"), table.sheet("Ash").xp]).toEqual([26, 2, 900]);
    edit(table, typedPatch("level", "1"));
    expect([table.sheet("Ash").maxHp, table.left("Ash", "slots 2"), table.sheet("Ash").xp]).toEqual([10, undefined, 0]);
  });

  it("in the form is not overruled by the numbers that the form only repeats", () => {
    const table = made("wizard", 2);
    const sheet = table.sheet("Ash");
    const form = formValues(sheet, { currency: rules.currency, locale: "en", rules });
    const typed = Object.entries({ ...form, stats: form.stats.replace("level: 2", "level: 3") });
    edit(table, replacingLists(Object.assign({}, ...typed.map(([part, value]) => typedPatch(part, value))), sheet));
    expect([table.sheet("Ash").maxHp, table.left("Ash", "slots 1"), table.left("Ash", "hit dice d6")]).toEqual([
      20, 4, 3,
    ]);
  });
});

it("lets a default sheet with a class be played as it is, or made into another of its level", () => {
  const table = new Workshop();
  const usual = parseCharacter({ class: "fighter", level: 4, coins: "50 gp", items: ["club"] }, rules);
  table.with({ state: { ...table.state, sheets: [newCharacter(usual, "Ash", "Ash", 4)] } });
  expect([table.sheet("Ash").maxHp, table.scores().str]).toEqual([36, 16]);
  table.make({ class: "cleric" });
  expect([table.waits, table.sheet("Ash").level, table.sheet("Ash").purse]).toEqual([false, 4, usual.purse]);
  expect(table.items()).toMatchObject({ club: 1, Mace: 1 });
});

describe("a class", () => {
  it.each(["Fighter 2 Wizard 3", "fighter 2 + wizard 3", "2 fighter 3 wizard", "戰士2法師3"])(
    "is two in %s",
    (written) => {
      expect(new Party({ name: "Ash", class: written }).page("Ash")).toContain("Fighter 2 / Wizard 3");
    },
  );

  it.each(["3rd level cleric", "lvl 3 cleric", "3级生命领域牧师"])("has its level in %s", (written) => {
    expect(new Party({ name: "Ash", class: written }).page("Ash")).toContain("Cleric 3");
  });

  it("among several needs its own level", () => {
    expect(() => new Party({ name: "Ash", class: "Fighter/Wizard", level: 5 })).toThrow("each class its level");
  });

  it("shows its subclass, from whatever book", () => {
    const page = new Party({ name: "Ash", class: "cleric", subclass: "War Domain", level: 3 }).page("Ash");
    expect([page.includes("war domain"), page.includes("Not chosen")]).toEqual([true, false]);
  });
});

it.each([
  [{ stealth: 7, acrobatics: 5, "sleight of hand": 3, arcana: -1 }],
  [{ stealth: 2, acrobatics: 1, "sleight of hand": 0, arcana: 0 }],
])("skills given as %j are trained as their numbers say", (skills) => {
  const page = new Party(hero("Ash", "rogue", 3, { abilities: { dex: 16, int: 8 }, skills })).page("Ash");
  expect(page).toContain("Skills acrobatics +5 · stealth +7 · thieves' tools +5\n");
});
