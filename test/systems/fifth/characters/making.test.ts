import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toolDefinitions } from "../../../../src/dm/tools/index.js";
import { PICKS, placed } from "../../../../src/systems/fifth/characters/pools.js";
import { areLegal } from "../../../../src/systems/fifth/characters/scores.js";
import { SPELL_CLASSES } from "../../../../src/systems/fifth/content/errata.js";
import { libraryOf } from "../../../../src/systems/fifth/content/library.js";
import { fifth } from "../../../../src/systems/fifth/index.js";
import { CLASS_NAMES, raceNames } from "../../../../src/systems/fifth/origins.js";
import { FAVOURITE_SPELLS, FIEND_SPELLS } from "../../../../src/systems/fifth/rows/defaults.js";
import { spellsOf } from "../../../../src/systems/fifth/spellbook.js";
import { weaponsOf } from "../../../../src/systems/fifth/weapons.js";
import { agree, asPlayer, coins } from "../../../game/books.js";
import { hero, rules } from "../party.js";
import { made, Workshop } from "./support.js";

const library = libraryOf(rules);
const levelsOf = (table) => table.build().spells.map((name) => library.spell(name).level);
const counts = (table) => [levelsOf(table).filter((one) => !one).length, levelsOf(table).filter(Boolean).length];

describe("a new character", () => {
  it("is playable after one step, with a card of a few lines", () => {
    const table = new Workshop({ starting_level: 3 });
    const card = table.make({ name: "Syl", race: "elf", class: "wizard", level: 3 });
    expect(table.waits).toBe(false);
    expect(table.sheet("Syl")).toMatchObject({ name: "Syl", level: 3, hp: 20, maxHp: 20, xp: 900 });
    expect(table.scores()).toEqual({ str: 8, dex: 15, con: 14, int: 16, wis: 12, cha: 10 });
    expect(table.build()).toMatchObject({ race: "high elf", choices: ["evocation"] });
    expect(table.build().spells).toEqual(expect.arrayContaining(["Fire Bolt", "Magic Missile", "Mage Armor"]));
    expect([table.left("Syl", "slots 1"), table.left("Syl", "slots 2"), coins(table, "Syl")]).toEqual([4, 2, 1020]);
    expect(card.split("\n").length).toBeLessThanOrEqual(8);
    expect(card).toContain("High Elf Wizard 3 · HP 20 · AC 12");
  });

  it.each([
    ["wizard", 3, 3, 6],
    ["cleric", 1, 3, 4],
    ["druid", 2, 3, 5],
    ["bard", 6, 3, 11],
    ["bard", 20, 4, 24],
    ["sorcerer", 5, 5, 6],
    ["warlock", 11, 7, 12],
    ["paladin", 1, 0, 0],
    ["paladin", 5, 0, 4],
    ["ranger", 5, 0, 4],
    ["fighter", 20, 0, 0],
  ])("as a human %s %i has %i cantrips and %i spells", (taken, level, cantrips, spells) => {
    expect(counts(made(taken, level))).toEqual([cantrips, spells]);
  });

  it("is legal for every class, race and level, and can attack and cast what it lists", () => {
    const check = (taken, race, level) => {
      const table = made(taken, level, { race });
      expect(table.waits).toBe(false);
      const [build, scores] = [table.build(), table.scores()];
      expect(areLegal(scores, build)).toBe(true);
      for (const pick of PICKS) {
        const { placing, extras } = placed(pick, build, scores, rules);
        expect([extras, placing.picks.length]).toEqual([[], placing.pools.reduce((sum, { count }) => sum + count, 0)]);
      }
      expect(table.page("Ash")).not.toContain("Not chosen yet");
      table.dummy();
      const { context } = table;
      const ash = table.creature("Ash");
      expect(ash.speed).toBeGreaterThanOrEqual(25);
      for (const { power, toHit } of weaponsOf(ash)) {
        expect(toHit.map(({ name }) => name)).toContain("proficiency");
        expect(table.with(context).play("attack", { who: "Ash", target: "Dummy", weapon: power.name })).toContain("🎲");
      }
      for (const { name } of spellsOf(ash)) {
        const { self, revives, stabilises, options } = library.spell(name);
        if (revives || stabilises) continue;
        const card = table
          .with(context)
          .play("cast", { who: "Ash", spell: name, targets: self ? [] : ["Dummy"], choice: options?.[0] });
        expect(card).toContain(`casts ${name}`);
      }
    };
    const examples = CLASS_NAMES.flatMap((taken) => [1, 20].map((level) => [taken, "human", level]));
    const any = [fc.constantFrom(...CLASS_NAMES), fc.constantFrom(...raceNames()), fc.integer({ min: 1, max: 20 })];
    fc.assert(fc.property(...any, check), { seed: 14, numRuns: 60, examples });
  }, 120_000);

  it("gets only defaults that the rules have", () => {
    const names = library.names("spell");
    expect(
      [...FAVOURITE_SPELLS, ...FIEND_SPELLS, ...Object.keys(SPELL_CLASSES)].filter((one) => !names.includes(one)),
    ).toEqual([]);
  });

  it("may be asked for in Chinese", () => {
    const table = made("法師", 1, { race: "精靈", abilities: "敏捷 16", spells: "睡眠術" });
    expect([table.build().race, table.scores().dex, table.build().spells[0]]).toEqual(["high elf", 16, "Sleep"]);
    expect(table.card("zh-TW")).toContain("高等精靈 法師 1");
  });

  it("may combine classes whose requirements it meets", () => {
    const table = made("fighter 2 / wizard 3", 5);
    expect([table.waits, table.left("Ash", "slots 2"), table.left("Ash", "Action Surge")]).toEqual([false, 2, 1]);
    expect(() => table.make({ abilities: "int 10" })).toThrow("wizard with another class takes INT 13");
  });

  it("wears heavy armour only by its first class", () => {
    const wears = (taken) => made(taken, 2).creature("Ash").isTrained("heavy");
    expect([wears("fighter / rogue"), wears("rogue / fighter")]).toEqual([true, false]);
  });

  it("costs the DM under 900 bytes of tools", () => {
    const own = toolDefinitions(fifth).filter(({ name }) => ["character", "level_up"].includes(name));
    expect(own).toHaveLength(2);
    expect(JSON.stringify(own).length).toBeLessThan(900);
  });
});

describe("a choice", () => {
  it("that is named takes the place of the last default, or of one that is dropped", () => {
    const table = made("wizard");
    const before = table.build().spells;
    expect(table.make({ spells: ["grease"] })).toContain(`Grease, −${before.at(-1)}`);
    table.make({ spells: "alarm, -mage armor" });
    expect(table.build().spells).toEqual(expect.arrayContaining(["Grease", "Alarm"]));
    expect(table.build().spells).not.toContain("Mage Armor");
    expect(table.build().spells).toHaveLength(before.length);
  });

  it.each([
    ["wizard", { spells: "fireball" }, /Fireball.*not open.*4 of Magic Missile/],
    ["paladin", { level: 2, spells: "hunter's mark" }, /not open.*up to level 1/],
    ["wizard", { spells: "cure wounds" }, /Cure Wounds.*not open/],
    ["wizard", { spells: "firebal blast" }, /Try: .*Fireball/],
    ["sorcerer", { spells: "sleep, shield, jump" }, /Jump.*one too many.*2 of/],
    ["fighter", { skills: "arcana, religion, nature" }, /nature.*too many.*\(fighter\): 2 of athletics/],
    ["fighter", { expertise: "athletics" }, /not open/],
    ["fighter", { choices: "champion" }, /not open.*1 of defense/],
    ["fighter", { abilities: "str 18" }, /too high.*STR 16/],
    ["fighter", { abilities: { str: 16, dex: 16, con: 16, int: 16, wis: 9, cha: 9 } }, /27-point/],
    ["fighter", { abilities: "15 14 13" }, /Try: str 15/],
    ["fighter", { race: "warforged" }, /Try: dwarf/],
    ["fighter", { class: "artificer" }, /Try: barbarian/],
    ["fighter", { class: "fighter 1 / fighter 1" }, /once/],
    ["fighter", { level: 21 }, /20/],
    ["fighter", { equipment: "plate" }, /at most \d+ gp/],
    ["fighter", { equipment: "longsword +1" }, /cannot be starting equipment/],
  ])("that is illegal for a %s, as %j is, is refused with what would work", (taken, wishes, refusal) => {
    expect(() => made(taken).make(wishes)).toThrow(refusal);
  });

  it("of the standard array gets the race's bonuses", () => {
    const table = made("fighter", 1, { race: "half-orc", abilities: "str 15 dex 14 con 13 int 12 wis 10 cha 8" });
    expect(table.scores()).toEqual({ str: 17, dex: 14, con: 14, int: 12, wis: 10, cha: 8 });
    table.make({ race: "tiefling" });
    expect(table.scores()).toEqual({ str: 15, dex: 14, con: 13, int: 13, wis: 10, cha: 10 });
  });

  it("of one higher score is paid for with the least useful ones", () => {
    expect(made("wizard", 1, { abilities: "cha 14" }).scores()).toMatchObject({ int: 16, con: 15, cha: 14, wis: 10 });
  });

  it("of expertise brings its skill", () => {
    const table = made("rogue", 1, { expertise: "persuasion, thieves' tools" });
    expect(table.build().expertise).toEqual(["persuasion", "thieves' tool"]);
    expect(table.build().skills).toContain("persuasion");
  });

  it("that is settled waits for a GM, and a gap is filled freely", () => {
    const table = new Workshop({}, hero("Korg", "fighter", 3));
    table.make({ choices: "archery" }, "Korg");
    expect([table.waits, table.build("Korg").choices, table.items("Korg")]).toEqual([
      false,
      ["archery", "champion"],
      {},
    ]);
    table.later().make({ choices: "dueling" }, "Korg");
    expect([table.waits, table.build("Korg").choices[0]]).toEqual([true, "archery"]);
    agree(table);
    expect(table.build("Korg").choices[0]).toBe("dueling");
  });

  it("is made only by the character's own player", () => {
    const table = new Workshop({}, hero("Korg", "fighter", 3)).with({ actor: asPlayer("Korg") });
    expect(() => table.make({ class: "bard" })).toThrow("Ash");
  });
});

describe("prepared spells", () => {
  it("change after a long rest, until one is cast", () => {
    const table = made("cleric").later();
    expect(() => table.make({ spells: "bane" })).toThrow("long rest");
    table.play("rest", { who: "Ash" });
    table.make({ spells: "bane, sanctuary" });
    expect([table.waits, table.build().spells.slice(0, 2)]).toEqual([false, ["Bane", "Sanctuary"]]);
    table.play("cast", { who: "Ash", spell: "sanctuary", targets: ["Ash"] });
    expect(() => table.make({ spells: "command" })).toThrow("long rest");
  });

  const NINE = "magic missile, shield, mage armor, burning hands, sleep, detect magic, shatter, web, misty step";
  const inBookOnly = (table) => table.build().spellbook.filter((name) => !table.build().spells.includes(name));

  it.for(["ancestry: red", "ancestry red"])("are not added to a sheet that has few, on choosing %s", (choices) => {
    const table = new Workshop({}, hero("Vex", "sorcerer", 3, { subclass: "draconic", spells: ["fire bolt"] }));
    table.make({ choices }, "Vex");
    expect(table.build("Vex")).toMatchObject({
      spells: ["Fire Bolt"],
      choices: expect.arrayContaining(["red dragon"]),
    });
  });

  it("that a wizard has no room for go into the book, and stay there", () => {
    const table = made("wizard", 3, { spells: NINE, abilities: "int 16" });
    expect(table.card()).toContain("In the book only: Shatter, Web, Misty Step");
    table.make({ skills: "religion" });
    expect([table.waits, inBookOnly(table)]).toEqual([false, ["Shatter", "Web", "Misty Step"]]);
    table.make({ spells: "-web" });
    expect(inBookOnly(table)).toEqual(["Shatter", "Misty Step"]);
  });

  it("are refused once the book is full", () => {
    expect(() => made("wizard", 3, { spells: `${NINE}, grease, jump` })).toThrow(/^“Jump” is one too many/);
  });

  it("are refused together with all else that is wrong", () => {
    const wishes = { abilities: "int 20, dex 20", skills: "juggling", spells: "fireball, wish, zzz" };
    expect(() => made("wizard", 3, wishes)).toThrow(/too high.*juggling.*zzz.*“Fireball”[^:]*“Wish”.*may pick/);
  });

  it("come from a wizard's book, which only a GM fills beyond its size", () => {
    const table = made("wizard").later();
    table.play("rest", { who: "Ash" });
    table.make({ spells: "grease, alarm" });
    expect([table.waits, table.build().spellbook.length]).toEqual([false, 6]);
    table.make({ spells: "sleep" });
    expect(table.waits).toBe(false);
    table.make({ spells: "jump" });
    expect(table.waits).toBe(true);
  });
});

describe("approval", () => {
  it("is needed above the starting level", () => {
    const table = new Workshop({ starting_level: 2 });
    expect(table.make({ class: "rogue", level: 3 })).toContain("Human Rogue 3");
    expect([table.waits, table.build()]).toEqual([true, undefined]);
    table.make({ class: "monk", level: 4 });
    expect(table.state.requests).toHaveLength(1);
    agree(table);
    expect(table.build().classes).toEqual([{ name: "monk", level: 4 }]);
  });

  it("is not needed at the party's level, which is the default", () => {
    const table = new Workshop({}, hero("Korg", "fighter", 5));
    table.with({ rules: { ...table.context.rules, gainLimit: 0 } }).make({ class: "druid" });
    expect([table.waits, table.sheet("Ash").level]).toEqual([false, 5]);
  });

  it("is not needed for an imported newcomer that is by the book", () => {
    const imports = (more) => {
      const table = new Workshop({}, hero("Korg", "fighter", 3)).with({ actor: asPlayer("Ash") });
      table.play("edit", { who: "me", level: 3, extra: { class: "rogue" }, items: { rapier: 1 }, ...more });
      return table.waits;
    };
    expect(imports({})).toBe(false);
    const beyond = [
      { level: 4 },
      { xp: 2700 },
      { max_hp: 40 },
      { stats: { dex: 20 } },
      { coins: "50 gp" },
      { defense: 19 },
    ];
    for (const more of [...beyond, { items: { "rapier +1": 1 } }, { items: { plate: 1 } }])
      expect(imports(more)).toBe(true);
  });
});

describe("rebuilding", () => {
  it("swaps a new character's kit, and gives gold once", () => {
    const table = made("fighter");
    table.make({ equipment: "greatsword" });
    expect(Object.keys(table.items())).toEqual(expect.arrayContaining(["Greatsword", "Chain mail"]));
    expect([table.items().Longsword, table.items().Shield]).toEqual([undefined, undefined]);
    table.play("pay", { from: "Ash", to: "Odo", amount: "9 gp" });
    table.make({ class: "wizard" });
    expect([table.items(), coins(table, "Ash")]).toEqual([made("wizard").items(), 120]);
  });

  it("gives no kit in place of one that was handed over", () => {
    const table = made("fighter");
    table.play("give", { from: "Ash", to: "Odo", item: "chain mail" });
    const left = table.items();
    table.make({ class: "paladin" });
    expect(table.items()).toEqual(left);
    expect(() => table.make({ equipment: "chain mail" })).toThrow("has had their starting equipment");
  });

  it("keeps equipment that was chosen when the race changes", () => {
    const table = made("fighter", 1, { equipment: "greatsword" });
    table.make({ race: "blue dragonborn" });
    expect([table.items().Greatsword, table.build().race, table.build().choices[0]]).toEqual([
      1,
      "dragonborn",
      "blue dragon",
    ]);
  });

  it("into another class waits for a GM once the character has fought, and its defaults can still change", () => {
    const table = made("fighter").dummy();
    table.play("attack", { who: "Ash", target: "Dummy" });
    table.make({ choices: "dueling" });
    expect(table.waits).toBe(false);
    table.make({ class: "wizard" });
    expect(table.waits).toBe(true);
  });

  it("never brings back HP or slots", () => {
    const table = made("wizard", 3);
    table.play("cast", { who: "Ash", spell: "mage armor", targets: ["Ash"] });
    for (const taken of ["rogue", "cleric"]) table.make({ class: taken });
    table.performAgreed("edit", { who: "Ash", reason: "", hp: 15 });
    const { hp } = table.sheet("Ash");
    for (const wishes of [{ level: 1 }, { level: 3 }, { class: "barbarian" }, { class: "wizard" }]) {
      table.make(wishes);
      expect(table.waits).toBe(false);
      expect(table.sheet("Ash").hp).toBeLessThanOrEqual(hp);
      expect(table.left("Ash", "slots 1") ?? 0).toBeLessThanOrEqual(3);
    }
  });
});

it("a fighter's arms suit the style that was asked for", () => {
  const items = made("fighter", 1, { choices: "two-weapon fighting" }).items();
  expect([items.Shortsword, items.Shield]).toEqual([2, undefined]);
});
