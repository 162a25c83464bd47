import { describe, expect, it } from "vitest";
import { asPlayer } from "../../game/books.js";
import { hero, Party } from "./party.js";

const weaponsUsed = (party) => party.last.filter(({ attack }) => attack).map(({ reason }) => reason);
const inFight = (taken, level, more) => new Party(hero("Ash", taken, level, more)).dummy().fight();
const attack = (party, input) => party.play("attack", { who: "Ash", target: "Dummy", ...input });
const use = (party, what, input) => party.play("use", { who: "Ash", what, ...input });

describe("a Multiattack", () => {
  const facing = (name) => {
    const party = new Party(hero("Ash", "fighter", 5, { max_hp: 900 }));
    party.play("spawn", { name, as: "Foe" });
    return party.fight().until("Foe");
  };

  it.each([
    ["Purple Worm", "Bite, Tail Stinger"],
    ["Tarrasque", "Bite, Claw, Claw, Horns, Tail"],
    ["Dragon Turtle", "Bite, Claw, Claw"],
    ["Behir", "Bite, Constrict"],
    ["Veteran", "Longsword, Longsword, Shortsword"],
    ["Werebear", "Claw, Claw"],
    ["Thug", "Mace, Mace"],
    ["Vampire Spawn", "Claws, Bite"],
    ["Lizardfolk", "Bite, Heavy Club"],
  ])("of a %s is %s", (name, routine) => {
    const party = facing(name);
    party.play("attack", { who: "Foe", target: "Ash" });
    expect(weaponsUsed(party).join(", ")).toBe(routine);
  });

  it("uses a weapon no more often than it says", () => {
    const bite = { who: "Foe", target: "Ash", weapon: "bite", times: 2 };
    expect(() => facing("Young Red Dragon").play("attack", bite)).toThrow("cannot use Bite again");
  });
});

describe("a turn", () => {
  it.each(["dash", "disengage"])("waits for the movement that follows %s", (what) => {
    const party = inFight("wizard", 1);
    use(party, what);
    expect(party.current).toBe("Ash");
    use(party, "move", { amount: 30 });
    expect(party.current).toBe("Dummy");
  });

  it("has one Horde Breaker attack", () => {
    const party = inFight("ranger", 3, { choices: ["hunter", "horde breaker"], items: ["longbow"] });
    attack(party);
    use(party, "horde breaker");
    expect(() => use(party, "horde breaker")).toThrow("again this turn");
    attack(party);
    expect(party.current).toBe("Dummy");
  });

  it("has a flurry of unarmed strikes only", () => {
    const party = inFight("monk", 3, { items: ["quarterstaff"] });
    attack(party);
    use(party, "flurry of blows");
    expect(() => attack(party, { weapon: "quarterstaff" })).toThrow("no action left");
    attack(party, { times: 2 });
    expect(weaponsUsed(party)).toEqual(["Unarmed strike", "Unarmed strike"]);
  });

  it("has one shot of a loading weapon for each action", () => {
    expect(() => attack(inFight("fighter", 5, { items: ["heavy crossbow"] }), { times: 2 })).toThrow("again");
  });

  it("has an off-hand attack only after a light weapon", () => {
    const after = (weapon) => {
      const party = inFight("fighter", 1, { items: ["greatsword", "shortsword", "dagger"] });
      attack(party, { weapon });
      attack(party, { with: ["off hand"] });
      return weaponsUsed(party);
    };
    expect(after("shortsword")).toEqual(["Dagger"]);
    expect(() => after("greatsword")).toThrow("after light attack");
  });

  it("with a two-handed weapon goes without the shield until the next", () => {
    const party = inFight("fighter", 5, { items: ["greatsword", "mace", "shield", "chain mail"] });
    attack(party);
    expect([weaponsUsed(party), party.creature("Ash").ac]).toEqual([["Mace"], 18]);
    attack(party, { weapon: "greatsword" });
    expect([party.creature("Ash").ac, party.until("Ash").creature("Ash").ac]).toEqual([16, 18]);
  });

  it("gives its player no reaction attack", () => {
    expect(() => attack(inFight("fighter", 1).with({ actor: asPlayer("Ash") }), { reaction: true })).toThrow(
      "someone else's",
    );
  });

  it("has no second spell from Haste", () => {
    const party = new Party(hero("Ash", "wizard", 9, { spells: ["haste", "fire bolt"] })).dummy();
    party.play("cast", { who: "Ash", spell: "haste" });
    const bolt = () => party.play("cast", { who: "Ash", spell: "fire bolt", targets: "Dummy" });
    party.fight();
    bolt();
    expect(bolt).toThrow("no action left");
    expect(attack(party)).toContain("Unarmed strike");
  });
});

describe("an action", () => {
  it.each(["help", "bardic inspiration"])("such as %s is for someone else", (what) => {
    for (const targets of [[], ["Ash"]])
      expect(() => use(new Party(hero("Ash", "bard", 3)), what, { targets })).toThrow("someone else");
  });

  it("of hiding is against whoever is there, or else is the DM's to judge", () => {
    const party = new Party(hero("Ash", "rogue", 3));
    expect(use(new Party(hero("Ash", "rogue", 3)), "hide")).toContain("📖");
    party.play("spawn", { name: "Owl" });
    expect(party.play("use", { who: "Ash", what: "hide" }, 1)).toContain("Ash is noticed");
    expect(party.conditions("Ash")).toEqual([]);
  });

  it("may be named by what it spends and a choice", () => {
    const party = new Party(hero("Ash", "paladin 3 / cleric 2", 5));
    party.play("spawn", { name: "Zombie" });
    party.play("condition", { who: "Ash", name: "poisoned" });
    party.play("use", { who: "Ash", what: "Channel Divinity", choice: "turn undead", targets: "Zombie" }, 1);
    use(party, "lay on hands", { choice: "poisoned" });
    expect([party.conditions("Zombie"), party.conditions("Ash")]).toEqual([["turned"], []]);
  });

  it("with an item that has no rule keeps it, and is the DM's", () => {
    const party = new Party(hero("Ash", "fighter", 1, { items: ["torch"] }));
    expect(use(party, "torch")).toContain("📖 The DM rules on torch");
    expect(party.sheet("Ash").items).toHaveLength(1);
  });
});
