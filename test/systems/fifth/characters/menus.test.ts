import { describe, expect } from "vitest";
import { atOnce } from "../../../../src/base/steps.js";
import { fifth } from "../../../../src/systems/fifth/index.js";
import { CLASS_NAMES } from "../../../../src/systems/fifth/origins.js";
import { recordOf } from "../../../../src/systems/fifth/record.js";
import { asPlayer } from "../../../game/books.js";
import { it } from "../../../support/fixtures.js";
import { spellBlock } from "../content/samples.js";
import { made } from "./support.js";

const CAMPAIGN = { "CLAUDE.md": "---\nsystem: 5e\nstarting_level: 3\n---\nA road.", "state.json": "[]" };

describe("the menus", () => {
  it("make, change and level a character with no model", async ({ world }) => {
    world.place(CAMPAIGN);
    await world.start();
    const ash = () => world.table().ledger.state.sheets.find(({ name }) => name === "Ash");
    const press = async (...labels) => {
      for (const label of labels) await world.press(world.ann, label);
    };
    await world.run(world.ann, "join", { name: "Ash" });
    await press("High elf", "Wizard", "Begin at level 3");
    expect(world.shown()).toContain("High Elf Wizard 3");
    await press("Spells (wizard)", "Mage Armor", "Grease");
    expect(recordOf(ash()).build.spells).toContain("Grease");
    expect(recordOf(ash()).build.spells).not.toContain("Mage Armor");

    expect((await world.run(world.ann, "character level")).text).toContain("needs 2700 XP");
    await world.run(world.gm, "character set", { name: "Ash", part: "xp", value: "2700" });
    await world.run(world.ann, "sheet");
    await press("Level up", "Wizard", "Ability scores", "DEX +1");
    expect(ash().level).toBe(4);
    expect(ash().stats).toContainEqual({ name: "dex", value: 16 });
    expect([world.claude.calls, world.table().ledger.state.requests]).toEqual([[], []]);
  });

  it("give a player's next character no second kit without a GM", async ({ world }) => {
    world.place(CAMPAIGN);
    await world.start();
    const itemsOf = (who) => world.table().ledger.state.sheets.find(({ name }) => name === who).items.length;
    for (const name of ["Ash", "Birch"]) {
      await world.run(world.ann, "join", { name });
      for (const label of ["Human", "Monk", "Begin at level 3"]) await world.press(world.ann, label);
    }
    await world.press(world.ann, "Starting equipment");
    expect([itemsOf("Ash"), itemsOf("Birch")]).toEqual([3, 0]);
    await world.press(world.gm, "Allow");
    expect(itemsOf("Birch")).toBe(3);
  });

  it("are refused where the rules have none", async ({ world }) => {
    await world.seat();
    expect((await world.run(world.ann, "character new")).text).toContain("/character edit");
  });

  it.for(CLASS_NAMES)("offer a %s with a new level only what fits Discord and needs no GM", (taken) => {
    const table = made(taken, taken === "bard" ? 9 : 3, { race: "half-elf" }).later();
    table.play("level_up", { who: "Ash", milestone: true });
    table.with({ actor: asPlayer("Ash") }).play("level_up", {});
    const { context } = table;
    const seen = new Set();
    let actions = 0;
    const visit = (path) => {
      if (seen.has(path)) return;
      seen.add(path);
      const step = fifth.menus.open(context, table.with(context).sheet("Ash"), path);
      if (step.action) {
        table.play(step.action, { ...step.input, who: "me" });
        expect([path, table.waits]).toEqual([path, false]);
        actions++;
        return;
      }
      const paths = step.options.map((option) => option.path);
      expect(new Set(paths).size).toBe(paths.length);
      expect(paths.length).toBeLessThanOrEqual(25);
      expect(Math.max(...paths.map(({ length }) => length))).toBeLessThanOrEqual(80);
      for (const next of paths.length > 8 ? [paths[0], ...paths.slice(-3)] : paths) visit(next);
    };
    visit("choices");
    expect(actions).toBeGreaterThan(0);
  });
});

it("a spell from a secret file is on no menu and in no suggestion, but can be named", () => {
  const pieces = [true, false].flatMap((isPublic) => {
    const text = spellBlock("The target takes 3d6 cold damage.").replace(
      /^#+ .*/,
      `## ${isPublic ? "Open" : "Hidden"} Curse`,
    );
    return atOnce(fifth.rulebook.extract({ name: "spells.md", text, isPublic }));
  });
  const table = made("wizard", 3);
  table.with({ rules: { ...table.context.rules, content: atOnce(fifth.rulebook.read(pieces, () => {})) } });
  const pages = [0, 1, 2, 3, 4].map((page) =>
    fifth.menus.open(table.context, table.sheet("Ash"), `pick:spells wizard:0:${page}`),
  );
  const offered = pages.flatMap(({ options }) => options.map(({ label }) => label.en)).join();
  expect([offered.includes("Open Curse"), offered.includes("Hidden")]).toEqual([true, false]);
  expect(() => table.make({ spells: "curse" })).toThrow(/^(?!.*Hidden).*Open Curse/);
  expect(() => table.play("cast", { who: "Ash", spell: "curse" })).toThrow(/^(?!.*Hidden).*Bestow Curse/);
  expect(table.make({ spells: "hidden curse" })).toContain("Hidden Curse");
});
