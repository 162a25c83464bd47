import { describe, expect, it } from "vitest";
import { areLegal } from "../../../../src/systems/fifth/characters/scores.js";
import { CLASS_NAMES } from "../../../../src/systems/fifth/origins.js";
import { parseSettings } from "../../../campaign/parse-settings.js";
import { asPlayer } from "../../../game/books.js";
import { hero } from "../party.js";
import { made, Workshop } from "./support.js";

function levelled(taken, level, input = {}, wishes = {}) {
  const table = made(taken, level, wishes).later();
  table.play("level_up", { who: "Ash", milestone: true });
  table.play("level_up", { who: "Ash", ...input });
  return table;
}

describe("a level", () => {
  it("is refused until its XP is earned, and then needs no approval", () => {
    const table = made("fighter").later();
    expect(() => table.play("level_up", { who: "Ash" })).toThrow("needs 300 XP for level 2, and has 0");
    expect(table.earn(300)).toContain("has earned level 2");
    const card = table.play("level_up", { who: "Ash" });
    expect([table.waits, table.sheet("Ash").level, table.sheet("Ash").hp]).toEqual([false, 2, 20]);
    expect(card).toMatch(/HP 12 → 20.*Gained: Action Surge/s);
  });

  it("takes a named increase in place of its default one", () => {
    const before = made("wizard", 3).scores();
    const table = levelled("wizard", 3);
    table.make({ abilities: "int +2" });
    expect(table.scores()).toEqual({ ...before, int: before.int + 2 });
  });

  it("names the spells that a subclass brings, and says that feats are not offered", () => {
    const table = levelled("cleric", 2);
    expect(table.card()).toContain("Spiritual Weapon");
    expect(() => table.make({ choices: "sharpshooter feat" })).toThrow("Feats are not offered");
  });

  it("adds its own HP and slots, and brings back nothing that was spent", () => {
    const table = made("warlock", 2).later();
    table.play("damage", { who: "Ash", amount: "5" });
    table.play("track", { who: "Ash", name: "pact slots 1", change: -2 });
    table.earn(600);
    table.play("level_up", { who: "Ash" });
    expect([table.lost("Ash"), table.left("Ash", "pact slots 2")]).toEqual([5, 0]);
  });

  it("says which choices are open, and lets only those change", () => {
    const table = levelled("sorcerer", 3);
    expect(table.card()).toMatch(/CHA 18.*changed.*ability scores, cantrips, spells/s);
    table.make({ abilities: "dex +2" });
    expect([table.waits, table.scores().dex, table.scores().cha]).toEqual([false, 16, 16]);
    expect(() => table.make({ abilities: "dex 18, cha 18, con 18" })).toThrow("too high");
    table.make({ spells: "blur, jump" });
    expect(table.waits).toBe(false);
    for (const wishes of [{ spells: "knock, levitate, darkness" }, { race: "elf" }, { skills: "nature" }]) {
      table.make(wishes);
      expect(table.waits).toBe(true);
    }
  });

  it("closes its choices after a while", () => {
    const table = levelled("paladin", 1);
    table.make({ choices: "dueling" });
    expect(table.waits).toBe(false);
    table.later().make({ choices: "protection" });
    expect(table.waits).toBe(true);
  });

  it("may be in a new class whose requirements are met, also on second thoughts", () => {
    expect(() => levelled("fighter", 2, { class: "wizard" })).toThrow("INT 13");
    const table = levelled("fighter", 2);
    table.make({ class: "fighter 2 / rogue 1" });
    expect([table.waits, table.build().choices, table.build().expertise.length]).toEqual([false, ["defense"], 2]);
    expect(table.items()).toEqual(made("fighter").items());
  });

  it("keeps what a file gave beyond the rules", () => {
    const korg = hero("Korg", "fighter", 3, {
      abilities: { str: 18, con: 18, dex: 18 },
      subclass: "battle master",
      xp: 2700,
    });
    const table = new Workshop({}, { ...korg, max_hp: 50 });
    table.play("level_up", { who: "Korg" });
    table.make({ abilities: "wis +2" }, "Korg");
    expect([table.waits, table.build("Korg").choices]).toEqual([false, ["defense", "battle master"]]);
    expect([table.scores("Korg"), table.sheet("Korg").maxHp]).toMatchObject([{ str: 18, wis: 12 }, 60]);
  });

  it("waits for the end of a fight", () => {
    const table = made("monk").later();
    table.earn(300);
    expect(() => table.dummy().fight().play("level_up", { who: "Ash" })).toThrow("after the fight");
  });

  it.each(CLASS_NAMES)("can be taken by a %s all the way to 20", (taken) => {
    const table = made(taken, 1, { race: "half-elf" }).later();
    table.earn(355_000);
    for (let level = 2; level <= 20; level++) {
      table.later().play("level_up", { who: "Ash" });
      expect([table.waits, table.sheet("Ash").level, areLegal(table.scores(), table.build())]).toEqual([
        false,
        level,
        true,
      ]);
    }
    expect(() => table.play("level_up", { who: "Ash" })).toThrow("20");
  });
});

describe("a milestone", () => {
  const party = () => new Workshop({ levelling: "milestone" }, hero("Korg", "fighter", 3), hero("Pip", "rogue", 2));

  it("earns each of the party one level, once in a turn", () => {
    const table = party();
    expect(() => table.play("level_up", { who: "Korg" })).toThrow("milestone");
    expect(table.play("level_up", { milestone: true })).toMatch(/Korg has earned level 4.*Pip has earned level 3/s);
    expect(() => table.play("level_up", { milestone: true })).toThrow("this turn's milestone");
    table.play("level_up", { who: "Korg" });
    expect(table.sheet("Korg").level).toBe(4);
  });

  it("is not a player's to grant", () => {
    expect(() =>
      party()
        .with({ actor: asPlayer("Pip") })
        .play("level_up", { milestone: true }),
    ).toThrow("Only the DM");
  });

  it("takes the place of XP from fights", () => {
    const xpAfterFight = (table) => {
      table.play("spawn", { name: "goblin" });
      table.fight().play("damage", { who: "goblin", amount: "50" });
      return table.sheet("Korg").xp;
    };
    expect(xpAfterFight(party())).toBe(900);
    expect(xpAfterFight(new Workshop({}, hero("Korg", "fighter", 3)))).toBeGreaterThan(900);
  });
});

it("reads the system's own settings, and reports those that are wrong or belong to another system", () => {
  const read = (header) => {
    const problems = [];
    return [parseSettings(header, (_, { cause }) => problems.push(cause.en)).rules.settings, problems];
  };
  expect(read({ system: "5e", starting_level: 3, levelling: "Milestones" })).toEqual([
    { starting_level: 3, levelling: "milestone" },
    [],
  ]);
  expect(read({ system: "5e", starting_level: 30 })).toEqual([{}, [expect.stringContaining("from 1 to 20")]]);
  expect(read({ starting_level: 3 })).toEqual([{}, [expect.stringContaining("system: 5e")]]);
});
