import { describe, expect, it } from "vitest";
import { libraryOf } from "../../../src/systems/fifth/content/library.js";
import { parseModifier, splitModifiers } from "../../../src/systems/fifth/modifiers.js";
import { FEATURES } from "../../../src/systems/fifth/rows/features.js";
import { hero, Party, rules } from "./party.js";

const KORG = hero("Korg", "fighter", 1, { hp: 1, max_hp: 60, items: ["mace"] });
const as = (taken, level, more) => new Party(hero("Ash", taken, level, { items: ["rapier"], ...more }), KORG).dummy();
const hit = (party, more, ...faces) => party.play("attack", { who: "Ash", target: "Dummy", ...more }, ...faces);
const use = (party, what, more, ...faces) => party.play("use", { who: "Ash", what, ...more }, ...faces);
const wound = (party, amount, type) => party.play("damage", { who: "Ash", amount: String(amount), type });
const clubbed = (party, ...faces) => party.until("Dummy").play("attack", { who: "Dummy", target: "Ash" }, ...faces);

it("every row's modifiers can be read, and its spells and effects exist", () => {
  const library = libraryOf(rules);
  const lists = [
    ...FEATURES,
    ...library.names("effect").map(library.effect),
    ...library.names("monster").map(library.monster),
  ];
  const effects = FEATURES.flatMap(({ power }) => [...(power?.effects ?? []), ...(power?.save?.effects ?? [])]);
  expect([
    ...lists.flatMap(({ modifiers = "" }) => splitModifiers(modifiers)).filter((words) => !parseModifier(words)),
    ...FEATURES.flatMap(({ spells = [], freeSpells = [] }) => [...spells, ...freeSpells]).filter(
      (name) => !library.spell(name),
    ),
    ...effects.filter(({ name }) => !library.effect(name)),
  ]).toEqual([]);
});

describe("a barbarian", () => {
  it("in a rage deals more with Strength, resists weapons, and cannot cast", () => {
    const party = as("barbarian", 9, { items: ["maul"], spells: ["light"] });
    use(party, "rage");
    for (const type of ["slashing", "fire"]) wound(party, 10, type);
    expect([hit(party).includes("+3 rage"), party.lost("Ash"), party.left("Ash", "Rage")]).toEqual([true, 15, 3]);
    expect(() => party.play("cast", { who: "Ash", spell: "light" })).toThrow("rage");
  });

  it("who attacks recklessly has advantage, and gives it", () => {
    const party = as("barbarian", 2, { items: ["maul"] }).fight();
    expect([hit(party, { with: ["reckless attack"] }), clubbed(party)].map((card) => card.includes("2d20kh1"))).toEqual(
      [true, true],
    );
  });

  it("in a frenzy attacks again with the bonus action", () => {
    const party = as("barbarian", 3, { subclass: "Path of the Berserker" }).fight();
    for (const what of ["rage", "frenzy"]) use(party, what);
    expect(hit(party.until("Ash"), { times: 2 }).match(/hits/g)).toHaveLength(2);
  });
});

describe("a fighter", () => {
  it.for([
    ["archery", ["longbow"], "+2 Archery"],
    ["dueling", ["longsword"], "1d8+2"],
    ["great weapon fighting", ["maul"], "2d6ro<=2"],
  ])("has the fighting style %s", ([style, items, shown]) => {
    expect(hit(as("fighter", 1, { fighting_style: style, items }))).toContain(shown);
  });

  it("with Two-Weapon Fighting adds the modifier to the off-hand attack", () => {
    const party = as("fighter", 1, { style: "two-weapon fighting", items: ["dagger"], abilities: { dex: 16 } });
    expect(hit(party, { offhand: true })).toContain("1d4+3");
  });

  it("has one Second Wind between rests", () => {
    const party = as("fighter", 5, { hp: 1, max_hp: 50 });
    use(party, "second wind", {}, 7);
    expect(party.sheet("Ash").hp).toBe(13);
    expect(() => use(party, "second wind")).toThrow("Second Wind");
  });

  it("takes a second action with Action Surge", () => {
    const party = as("fighter", 5).fight();
    hit(party, { times: 2 });
    use(party, "action surge");
    expect(hit(party, { times: 2 }).match(/hits/g)).toHaveLength(2);
    expect(party.current).not.toBe("Ash");
  });

  it("who is a champion scores a critical hit on a 19", () => {
    expect(
      [as("fighter", 3, { subclass: "champion" }), as("fighter", 3)].map((party) =>
        hit(party, {}, 19).includes("critical"),
      ),
    ).toEqual([true, false]);
  });
});

describe("a rogue", () => {
  const sneaks = (party, more) => hit(party, more).includes("+3d6 Sneak Attack");

  it("has Sneak Attack with advantage, once in a turn, with a finesse weapon", () => {
    const party = as("rogue", 5, { items: ["rapier", "mace"] });
    const attacks = [
      {},
      { edge: "adv", weapon: "mace" },
      { edge: "adv", weapon: "rapier" },
      { edge: "adv", weapon: "rapier" },
    ];
    expect(attacks.map((more) => sneaks(party, more))).toEqual([false, false, true, false]);
  });

  it("has Sneak Attack beside an ally, unless at a disadvantage", () => {
    const party = as("rogue", 5);
    party.play("attack", { who: "Korg", target: "Dummy" });
    expect([sneaks(party, { edge: "dis", bonus: "5" }), sneaks(party)]).toEqual([false, true]);
  });

  it("hides with the bonus action", () => {
    const party = as("rogue", 2).fight();
    use(party, "hide", {}, 20);
    expect(hit(party)).toContain("advantage (hidden)");
  });

  it("halves one hit a round with Uncanny Dodge", () => {
    const party = as("rogue", 5).fight();
    party.play("attack", { who: "Dummy", target: "Ash", reaction: true }, 19);
    expect([party.question, party.lost("Ash")]).toEqual(["Dummy's club hits Ash.", 0]);
    party.answer("Uncanny Dodge", 6);
    party.until("Dummy").play("attack", { who: "Dummy", target: "Ash" }, 19, 6);
    expect(party.lost("Ash")).toBe(9);
  });

  it.for([
    [20, 0],
    [1, 10],
  ])("with Evasion takes nothing, or half", ([face, lost]) => {
    const party = as("rogue", 7);
    party.play("damage", { who: "Ash", amount: "20", save: "dex", dc: 15, half: true }, face);
    expect(party.lost("Ash")).toBe(lost);
  });
});

describe("a monk", () => {
  const monk = (level) => as("monk", level, { items: [], abilities: { dex: 16, wis: 14 } }).fight();

  it("strikes with Dexterity and the martial arts die, and again with the bonus action", () => {
    expect(hit(monk(5), { times: 3 }).match(/1d6\+3/g)).toHaveLength(3);
  });

  it("spends ki on a Flurry of Blows, after attacking", () => {
    const party = monk(2);
    expect(() => use(party, "flurry of blows")).toThrow("after attack");
    hit(party);
    use(party, "flurry");
    expect([hit(party, { times: 2 }).match(/hits/g).length, party.left("Ash", "Ki")]).toEqual([2, 1]);
  });

  it("stuns until the end of their own next turn, and spends ki only on a hit", () => {
    const party = monk(5);
    hit(party, { with: ["stunning strike"], times: 2 }, 1, 15, 3, 1);
    party.until("Ash");
    expect([party.conditions("Dummy"), party.left("Ash", "Ki")]).toEqual([["stunned"], 4]);
    expect(party.until("Korg").conditions("Dummy")).toEqual([]);
  });
});

describe("a paladin", () => {
  it("smites on a hit, harder with a higher slot and against the undead", () => {
    const party = as("paladin", 5);
    party.play("spawn", { name: "Zombie", hp: 99 });
    hit(party, { with: ["divine smite"] }, 1);
    expect(party.left("Ash", "slots 1")).toBe(4);
    expect(hit(party, { target: "Zombie", with: ["divine smite 2"] }, 20)).toContain("6d8+2d8");
    expect(party.left("Ash", "slots 2")).toBe(1);
  });

  it("lays on hands from a pool", () => {
    const party = as("paladin", 2);
    use(party, "lay on hands", { targets: ["Korg"], amount: 7 });
    expect([party.sheet("Korg").hp, party.left("Ash", "Lay on Hands")]).toEqual([8, 3]);
    expect(() => use(party, "lay on hands", { amount: 4 })).toThrow("3");
  });

  it("adds Charisma to every ally's saves while conscious", () => {
    const party = as("paladin", 6, { abilities: { cha: 16 } });
    const save = () => party.play("check", { who: ["Korg"], what: "wis save" }).includes("+3 Aura of Protection");
    expect([save(), wound(party, party.sheet("Ash").hp) && save()]).toEqual([true, false]);
  });
});

describe("a bard", () => {
  it("inspires with a die that is spent only when it could turn a failure", () => {
    const party = as("bard", 5, { abilities: { cha: 16 } });
    use(party, "bardic inspiration", { targets: ["Korg"] });
    const check = (face) => party.play("check", { who: ["Korg"], what: "int", dc: 15 }, face, 5);
    expect(
      [check(15), check(6), check(10), check(10)].map((card) => /Inspiration.*|success|failure/i.exec(card)[0]),
    ).toEqual(["success", "failure", "success", "failure"]);
  });

  it("adds half their proficiency to an untrained check", () => {
    expect(as("bard", 2).play("check", { who: ["Ash"], what: "initiative" })).toContain("+1 Jack of All Trades");
  });
});

describe("a cleric", () => {
  it("turns the undead, and from level 5 destroys the weakest", () => {
    const party = as("cleric", 5, { abilities: { wis: 20 } });
    for (const name of ["Skeleton", "Ghoul"]) party.play("spawn", { name });
    use(party, "turn undead", { targets: ["Skeleton", "Ghoul", "Dummy"] });
    expect([party.sheet("Skeleton").dead, party.conditions("Ghoul"), party.conditions("Dummy")]).toEqual([
      true,
      ["turned"],
      [],
    ]);
    expect(party.left("Ash", "Channel Divinity")).toBe(0);
  });

  it("of Life has the domain's spells, and heals more with them", () => {
    const party = as("cleric", 3, { subclass: "Life Domain" });
    expect(party.play("cast", { who: "Ash", spell: "cure wounds", targets: ["Korg"], level: 2 })).toContain(
      "+4 Disciple of Life",
    );
  });

  it("preserves life up to half of a maximum", () => {
    const party = as("cleric", 8, { subclass: "life" });
    use(party, "preserve life", { targets: ["Korg", "Ash"] });
    expect(party.sheet("Korg").hp).toBe(30);
  });

  it("does not spend Channel Divinity on those whom it cannot heal", () => {
    expect(() => use(as("cleric", 2, { subclass: "life" }), "preserve life", { targets: ["Ash"] })).toThrow(
      "less than half",
    );
  });
});

describe("a druid in Wild Shape", () => {
  it("has the beast's attacks and HP, and takes what is left over", () => {
    const party = as("druid", 2);
    use(party, "wild shape", { choice: "wolf" });
    expect([hit(party).includes("2d4+2"), party.creature("Ash").ac]).toEqual([true, 13]);
    wound(party, 14);
    expect([party.lost("Ash"), party.conditions("Ash")]).toEqual([3, []]);
  });

  it.for(["brown bear", "eagle", "goblin"])("cannot be a %s at level 2", (choice) => {
    expect(() => use(as("druid", 2), "wild shape", { choice })).toThrow("CR ≤ 0.25");
  });
});

describe("other casters", () => {
  const burn = (party, more) => party.play("cast", { who: "Ash", spell: "burning hands", targets: ["Dummy"], ...more });

  it("a wizard recovers slots worth half their level", () => {
    const party = as("wizard", 5, { spells: ["burning hands"] });
    for (const level of [1, 1, 2]) burn(party, { level });
    use(party, "arcane recovery");
    expect([party.left("Ash", "slots 1"), party.left("Ash", "slots 2")]).toEqual([3, 3]);
  });

  it("a sorcerer quickens a spell for two points, and buys a slot for two more", () => {
    const party = as("sorcerer", 4, { spells: ["burning hands"], metamagic: ["quickened"] }).fight();
    burn(party, { with: ["quickened spell"] });
    hit(party);
    use(party.until("Ash"), "create slot", { amount: 1 });
    expect([party.left("Ash", "Sorcery Points"), party.left("Ash", "slots 1")]).toEqual([0, 4]);
  });

  it("a warlock adds Charisma to each beam, and gains temporary HP from a kill", () => {
    const more = {
      abilities: { cha: 16 },
      subclass: "The Fiend",
      invocations: ["Agonizing Blast"],
      spells: ["eldritch blast"],
    };
    const party = as("warlock", 5, more);
    party.play("spawn", { name: "Orc" });
    expect(
      party.play("cast", { who: "Ash", spell: "eldritch blast", targets: ["Orc"] }).match(/1d10\+3/g),
    ).toHaveLength(2);
    expect(party.sheet("Ash").tempHp).toBe(8);
  });

  it("a hunter slays the hurt, once in a turn", () => {
    const party = as("ranger", 5, { choices: ["hunter", "colossus slayer"] });
    expect([1, 2, 3].map(() => hit(party).includes("Colossus"))).toEqual([false, true, false]);
  });
});

describe("a race", () => {
  it("a halfling rerolls a 1", () => {
    expect(hit(as("fighter", 1, { race: "halfling" }), {}, 1, 18)).toMatch(/= 20 · hits.*Lucky/);
  });

  it("a gnome is too small for a heavy weapon", () => {
    expect(hit(as("fighter", 1, { race: "gnome", items: ["maul"] }))).toContain("disadvantage (Small)");
  });

  it("a half-orc stays up once between long rests", () => {
    const party = as("fighter", 1, { race: "half-orc" });
    expect([1, 2].map(() => wound(party, 10) && party.sheet("Ash").hp)).toEqual([1, 0]);
  });

  it("a dwarf resists poison, and saves against it with advantage", () => {
    const party = as("fighter", 1, { race: "dwarf" });
    expect(party.play("damage", { who: "Ash", amount: "8", type: "poison", save: "con", dc: 30 })).toContain("2d20kh1");
    expect(party.lost("Ash")).toBe(4);
  });

  it("a dragonborn breathes what their ancestor did", () => {
    const party = as("fighter", 6, { race: "dragonborn", ancestry: "silver", abilities: { con: 14 } });
    expect(use(party, "breath weapon", { targets: ["Dummy"] })).toMatch(/3d6.*cold.*DC 13.*CON save/s);
  });
});

it("a feature that the engine does not play is counted, and its text goes to the DM", () => {
  const party = as("paladin", 1);
  expect(use(party, "divine sense")).toContain("The DM rules on Divine Sense");
  expect([party.left("Ash", "Divine Sense"), party.toldDm.length > 300]).toEqual([0, true]);
});
