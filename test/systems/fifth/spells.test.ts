import { describe, expect, it } from "vitest";
import { libraryOf } from "../../../src/systems/fifth/content/library.js";
import { hero, Party, rules } from "./party.js";

const KORG = hero("Korg", "fighter", 5, { items: ["mace"], hp: 1, max_hp: 100 });
const caster = (spells, taken = "wizard", level = 5, more = {}) =>
  new Party(
    hero("Syl", taken, level, { abilities: { int: 16, wis: 16, cha: 16 }, spells: [spells].flat(), ...more }),
    KORG,
  ).dummy();
const cast = (party, spell, targets, more, ...faces) =>
  party.play("cast", { who: "Syl", spell, targets, ...more }, ...faces);
const castOnce = (spell, targets, more, ...faces) => {
  const party = caster(spell);
  cast(party, spell, targets, more, ...faces);
  return party;
};

describe("casting", () => {
  it("has its DC and bonus in the DM's books, for a character and for a monster", () => {
    const party = caster("fireball");
    party.play("spawn", { name: "Mage" });
    expect(party.page("Syl", "en", "dm")).toMatch(/DC 14.*\+6.*Fireball/i);
    expect(party.page("Mage", "en", "dm")).toMatch(/DC 14.*\+6.*Cone of Cold/i);
  });

  it("spends a slot of the spell's level, and no higher one unasked", () => {
    const party = caster("mage armor");
    for (let i = 0; i < 4; i++) cast(party, "mage armor");
    expect(() => cast(party, "mage armor")).toThrow("Levels with a slot: 2, 3");
    cast(party, "mage armor", [], { level: 3 });
    expect([1, 2, 3].map((level) => party.left("Syl", `slots ${level}`))).toEqual([0, 3, 1]);
  });

  it("takes a warlock's pact slot at its own level, which a short rest restores", () => {
    const party = caster("burning hands", "warlock");
    expect(cast(party, "burning hands", ["Dummy"])).toContain("5d6");
    party.play("rest", { who: "Syl", kind: "short" });
    expect(party.left("Syl", "pact slots 3")).toBe(2);
  });

  it.for([
    ["lightning bolt", /does not have.*Fireball/],
    ["firebal", /Try: Fireball/],
  ])("of %s, which is not known, is refused", ([spell, why]) => {
    expect(() => cast(caster("fireball"), spell.replace("firebal", "firebawl"), ["Dummy"])).toThrow(why);
  });

  it("in a slot below the spell's level is refused", () => {
    expect(() => castOnce("fireball", ["Dummy"], { level: 2 })).toThrow("level 3 or higher");
  });

  it.for([
    [4, "1d10"],
    [5, "2d10"],
    [11, "3d10"],
    [17, "4d10"],
  ])("of a cantrip at level %i is free, and rolls %s", ([level, dice]) => {
    const party = caster("fire bolt", "wizard", level);
    expect([cast(party, "fire bolt", ["Dummy"]).includes(` ${dice} `), party.left("Syl", "slots 1")]).toEqual([
      true,
      4,
    ]);
  });

  it("as a ritual takes ten minutes and no slot", () => {
    const party = castOnce("detect magic", [], { ritual: true });
    expect([party.state.clock, party.left("Syl", "slots 1")]).toEqual([10, 4]);
    expect(() => cast(caster("detect magic", "sorcerer"), "detect magic", [], { ritual: true })).toThrow("ritual");
  });

  it("of a spell that the engine does not settle spends the slot, and hands the DM its text", () => {
    const party = castOnce("disguise self");
    expect([party.left("Syl", "slots 1"), party.card()]).toEqual([
      3,
      expect.stringContaining("The DM rules on Disguise Self"),
    ]);
    expect(party.toldDm).toContain(libraryOf(rules).spell("disguise self").text.slice(0, 80));
  });

  it("as a bonus action leaves room for a cantrip only", () => {
    const party = caster(["healing word", "bless", "sacred flame"], "cleric").fight();
    cast(party, "healing word", ["Korg"]);
    expect(() => cast(party, "bless")).toThrow("cantrip");
    expect(cast(party, "sacred flame", ["Dummy"])).toContain("2d8");
  });

  it("refuses more targets than the spell takes at that level", () => {
    const targets = ["Syl", "Korg"];
    expect(() => castOnce("invisibility", targets)).toThrow("at most 1");
    expect(castOnce("invisibility", targets, { level: 3 }).conditions("Korg")).toEqual(["invisible"]);
  });
});

describe("a spell", () => {
  it("with a save rolls its damage once, and a success halves it", () => {
    const party = caster("fireball").dummy("Other");
    cast(party, "fireball", ["Dummy", "Other"], {}, ...Array(7).fill(4), 5, 13, 14);
    expect([party.lost("Dummy"), party.lost("Other")]).toEqual([33, 16]);
  });

  it("that is upcast adds its dice", () => {
    expect(castOnce("burning hands", ["Dummy"], { level: 3 }).card()).toContain("5d6");
  });

  it("of darts never misses, and shares them out", () => {
    const party = caster("magic missile").dummy("Other");
    cast(party, "magic missile", ["Dummy", "Dummy", "Other"], { level: 2 }, 2);
    expect([party.lost("Dummy"), party.lost("Other")]).toEqual([9, 3]);
  });

  it("of rays rolls each by itself", () => {
    expect(
      castOnce("scorching ray", ["Dummy"], {}, 1)
        .card()
        .match(/hits|misses/g),
    ).toEqual(["misses", "hits", "hits"]);
  });

  it("that heals adds the caster's modifier, and does nothing for the undead", () => {
    const party = castOnce("cure wounds", ["Korg"], { level: 2 }, 8, 8);
    party.play("spawn", { name: "Zombie" });
    expect([party.sheet("Korg").hp, cast(party, "cure wounds", ["Zombie"])]).toEqual([
      20,
      expect.stringContaining("not affected"),
    ]);
  });

  it("that lasts strikes again for no slot", () => {
    const party = caster("spiritual weapon", "cleric").fight();
    cast(party, "spiritual weapon", ["Dummy"]);
    cast(party.until("Syl"), "spiritual weapon", ["Dummy"]);
    expect([party.lost("Dummy"), party.left("Syl", "slots 2")]).toEqual([14, 2]);
  });

  it("with a lasting area strikes those who are named in it, and again when the DM says so", () => {
    const party = castOnce("moonbeam", ["Dummy"]);
    cast(party, "moonbeam", ["Dummy"]);
    expect([party.lost("Dummy"), party.left("Syl", "slots 2")]).toEqual([20, 2]);
  });

  it("Mage Armor sets AC for eight hours", () => {
    const party = castOnce("mage armor");
    const acAfter = (minutes) => party.play("time", { minutes }) && party.creature("Syl").ac;
    expect([acAfter(479), acAfter(1)]).toEqual([13, 10]);
  });

  it("Shield is offered when it would turn a hit, unless its caster has turned that off", () => {
    const party = caster("shield").fight().until("Dummy");
    const club = (face) => party.until("Dummy").play("attack", { who: "Dummy", target: "Syl" }, face);
    expect([club(15).includes("hits"), club(14)]).toEqual([true, ""]);
    expect(party.answer("Shield")).toMatch(/casts Shield.*= 14 · misses/s);
    party.play("use", { who: "Syl", what: "shield", choice: "off" });
    expect([club(14).includes("hits"), party.left("Syl", "slots 1")]).toEqual([true, 3]);
  });

  it("Aid raises HP and its maximum while it lasts", () => {
    const party = castOnce("aid", ["Korg"], { level: 3 });
    expect(party.sheet("Korg")).toMatchObject({ hp: 11, maxHp: 110 });
    party.play("time", { minutes: 480 });
    expect(party.sheet("Korg")).toMatchObject({ hp: 11, maxHp: 100 });
  });

  it("Sleep takes the weakest first, spares elves, and ends with a wound", () => {
    const party = caster("sleep", "wizard", 5, { race: "elf", hp: 1 });
    party.play("spawn", { name: "Goblin", count: 3 });
    const names = ["Syl", "Korg", "Goblin 1", "Goblin 2", "Goblin 3"];
    cast(party, "sleep", names);
    party.play("damage", { who: "Goblin 1", amount: "1" });
    expect(names.map((name) => party.conditions(name).length)).toEqual([0, 1, 0, 1, 0]);
  });

  it("Hold Person holds only a humanoid, who saves again each turn", () => {
    const party = caster("hold person");
    party.play("spawn", { name: "Ogre" });
    expect(cast(party, "hold person", ["Ogre"])).toContain("not affected");
    cast(party.fight(), "hold person", ["Dummy"], {}, 1);
    party.until("Syl", 13);
    expect(party.conditions("Dummy")).toEqual(["paralyzed"]);
    party.until("Syl", 14);
    expect(party.conditions("Dummy")).toEqual([]);
  });

  it("Hunter's Mark adds its die against the marked creature alone", () => {
    const party = caster("hunter's mark", "ranger", 2, { items: ["longbow"] }).dummy("Other");
    cast(party, "hunter's mark", ["Dummy"]);
    const shot = (target) => party.play("attack", { who: "Syl", target }).includes("+1d6 Hunter's Mark");
    expect([shot("Dummy"), shot("Other")]).toEqual([true, false]);
  });

  it("Invisibility ends with an attack", () => {
    const party = castOnce("invisibility", ["Korg"]);
    expect(party.play("attack", { who: "Korg", target: "Dummy" })).toContain("2d20kh1");
    expect(party.conditions("Korg")).toEqual([]);
  });

  it("Protection from Energy resists the type that was chosen", () => {
    const party = castOnce("protection from energy", ["Dummy"], { choice: "cold" });
    for (const type of ["cold", "fire"]) party.play("damage", { who: "Dummy", amount: "10", type });
    expect(party.lost("Dummy")).toBe(15);
  });

  it("Revivify brings back the dead, and nobody else", () => {
    const party = caster("revivify", "cleric");
    expect(() => cast(party, "revivify", ["Korg"])).toThrow("not dead");
    party.play("die", { who: "Korg" });
    cast(party, "revivify", ["Korg"]);
    expect(party.sheet("Korg")).toMatchObject({ dead: false, hp: 1 });
  });
});

describe("concentration", () => {
  function blessed() {
    const party = caster(["bless", "shield of faith"], "cleric", 5, { hp: 99 });
    cast(party, "bless", ["Korg"]);
    return party;
  }

  it("keeps Bless's die on attacks and saves, and not on checks", () => {
    const party = blessed();
    const cards = [
      party.play("attack", { who: "Korg", target: "Dummy" }),
      ...["wis save", "wis"].map((what) => party.play("check", { who: ["Korg"], what })),
    ];
    expect(cards.map((card) => card.includes("+1d4 Bless"))).toEqual([true, true, false]);
  });

  it.for([
    ["19", 10, ["Bless"]],
    ["19", 9, []],
    ["30", 15, ["Bless"]],
    ["30", 14, []],
  ])("is saved for against 10, or half the damage", ([amount, face, conditions]) => {
    const party = blessed();
    party.play("damage", { who: "Syl", amount }, face);
    expect(party.conditions("Korg")).toEqual(conditions);
  });

  it.for([
    ["cast", { who: "Syl", spell: "shield of faith" }],
    ["condition", { who: "Syl", name: "stunned" }],
    ["damage", { who: "Syl", amount: "99" }],
    ["time", { minutes: 1 }],
    ["use", { who: "Syl", what: "bless", choice: "end" }],
  ])("ends, with all of its effects, after %s %j", ([action, input]) => {
    const party = blessed();
    party.play(action, input);
    expect(party.conditions("Korg")).toEqual([]);
  });
});

it("every spell can be cast, and each that deals damage or heals moves HP", () => {
  const library = libraryOf(rules);
  const idle = library.names("spell").filter((name) => {
    const spell = library.spell(name);
    const party = caster(name, "wizard", 20);
    const kind =
      spell.only?.includes("humanoid") === false &&
      library.names("monster").find((one) => spell.only.includes(library.monster(one).type));
    if (kind) party.play("spawn", { name: kind, as: "Beast", hp: 500 });
    if (spell.revives || spell.stabilises) party.play("damage", { who: "Korg", amount: spell.revives ? "999" : "1" });
    const harms = spell.damage?.length || spell.save?.damage?.length;
    const target = kind ? "Beast" : spell.self ? "Syl" : harms ? "Dummy" : "Korg";
    const before = party.sheet(target).hp;
    for (const _ of spell.delayed ? [1, 2] : [1])
      cast(party, name, [target], { choice: spell.options?.[0] }, ...(spell.self ? Array(9).fill(1) : []));
    return (harms || spell.heal) && party.sheet(target).hp === before;
  });
  expect(idle).toEqual([]);
});
