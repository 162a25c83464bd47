import { describe, expect, it } from "vitest";
import { fifth } from "../../../src/systems/fifth/index.js";
import { asPlayer } from "../../game/books.js";
import { hero, Party } from "./party.js";

const KORG = hero("Korg", "fighter", 5, { items: ["greatsword"], max_hp: 200 });
const cleric = (name = "Ash") => hero(name, "cleric", 3, { spells: ["bless", "guiding bolt", "guidance", "aid"] });
const cast = (party, who, spell, ...targets) => party.play("cast", { who, spell, targets }, 15);

describe("a spell of a minute", () => {
  const blessed = () => {
    const party = new Party(cleric(), KORG).dummy().fight();
    cast(party, "Ash", "bless", "Korg");
    return party;
  };

  it("lasts ten rounds", () => {
    const party = blessed();
    for (let round = 0; round < 10; round++) party.until("Ash");
    expect(party.conditions("Korg")).toEqual(["Bless"]);
    expect(party.until("Korg").conditions("Korg")).toEqual([]);
  });

  it("ends with the fight", () => {
    const party = blessed();
    party.play("fight", { step: "end" });
    expect([party.conditions("Ash"), party.conditions("Korg")]).toEqual([[], []]);
  });
});

describe("outside a fight", () => {
  it("Help lasts through the DM's next turn, and no longer", () => {
    const isHelped = (turnsLater) => {
      const party = new Party(cleric(), KORG).with({ turn: 5 });
      party.play("use", { who: "Ash", what: "help", targets: ["Korg"] });
      return party
        .with({ turn: 5 + turnsLater })
        .play("check", { who: "Korg", what: "athletics" })
        .includes("2d20");
    };
    expect([0, 1, 2].map(isHelped)).toEqual([true, true, false]);
  });

  it("Dodge lasts until its user next acts", () => {
    const party = new Party(KORG).dummy().with({ turn: 5 });
    party.play("use", { who: "Korg", what: "dodge" });
    expect(party.with({ turn: 6 }).play("attack", { who: "Dummy", target: "Korg" })).toContain("2d20kl1");
    party.play("attack", { who: "Korg", target: "Dummy" });
    expect(party.conditions("Korg")).toEqual([]);
  });

  it("acid burns once more as it wears off", () => {
    const party = new Party(hero("Syl", "wizard", 3, { spells: ["acid arrow"] })).dummy();
    cast(party, "Syl", "acid arrow", "Dummy");
    party.play("time", { minutes: 1 });
    expect([party.lost("Dummy"), party.conditions("Dummy")]).toEqual([6 * 2, []]);
  });

  it("time ends what a repeated save would", () => {
    const party = new Party(KORG);
    party.play("condition", { who: "Korg", name: "paralyzed", save: "con", dc: 12, repeat: true }, 1);
    party.play("condition", { who: "Korg", name: "blinded" });
    party.play("time", { minutes: 10 });
    expect(party.conditions("Korg")).toEqual(["blinded"]);
  });

  it("each of a player's own attacks can be a Sneak Attack", () => {
    const party = new Party(hero("Pip", "rogue", 3, { items: ["shortbow"] })).dummy().with({ actor: asPlayer("Pip") });
    for (const _ of [1, 2])
      expect(party.play("attack", { who: "Pip", target: "Dummy", edge: "adv" }, 15)).toContain("Sneak Attack");
  });
});

describe("an effect", () => {
  it("does not cut short a longer one of its name", () => {
    const party = new Party(KORG);
    party.play("spawn", { name: "Dretch" });
    party.play("condition", { who: "Korg", name: "poisoned", minutes: 480 });
    party
      .fight()
      .until("Dretch")
      .play("use", { who: "Dretch", what: "Fetid Cloud", targets: ["Korg"] }, 1);
    expect(party.until("Dretch").until("Dretch").conditions("Korg")).toEqual(["poisoned"]);
  });

  it("can be ended at will only by whoever made it", () => {
    const party = new Party(cleric());
    cast(party, "Ash", "bless", "Ash");
    party.play("condition", { who: "Ash", name: "poisoned" });
    const end = (what) => party.with({ actor: asPlayer("Ash") }).play("use", { who: "Ash", what, choice: "end" });
    expect(() => end("poisoned")).toThrow("cannot do that");
    end("bless");
    expect(party.conditions("Ash")).toEqual(["poisoned"]);
  });

  it("goes into a character's file only if nothing would end it", () => {
    const party = new Party(cleric(), KORG);
    for (const spell of ["bless", "aid"]) cast(party, "Ash", spell, "Korg");
    party.play("condition", { who: "Korg", name: "exhaustion" });
    expect(fifth.exportKeys(party.sheet("Korg"))).toMatchObject({ max_hp: 200 });
    expect(fifth.exportKeys(party.sheet("Korg")).conditions).toEqual({ "exhaustion 1": true });
    expect(fifth.exportKeys(party.sheet("Ash")).conditions).toEqual({});
  });

  it("of concentration ends in a rage", () => {
    const party = new Party(hero("Ulf", "barbarian 1 / cleric 1", 2, { spells: ["bless"] }));
    cast(party, "Ulf", "bless", "Ulf");
    party.play("use", { who: "Ulf", what: "rage" });
    expect(party.conditions("Ulf")).toEqual(["rage"]);
  });
});

describe("concentration", () => {
  it("ends when its spell is used up", () => {
    const party = new Party(cleric(), KORG);
    cast(party, "Ash", "guidance", "Korg");
    expect(party.conditions("Ash")).toEqual(["concentrating"]);
    party.play("check", { who: ["Korg"], what: "athletics", dc: 10 });
    expect([party.conditions("Ash"), party.conditions("Korg")]).toEqual([[], []]);
  });

  it("lasts until the last bearer is rid of its spell", () => {
    const party = new Party(cleric(), KORG).dummy("Orc", { count: 2 });
    cast(party, "Ash", "bless", "Orc 1", "Orc 2");
    const after = ["Orc 1", "Orc 2"].map((who) => {
      party.play("condition", { who, name: "Bless", end: true });
      return party.conditions("Ash");
    });
    expect(after).toEqual([["concentrating"], []]);
  });
});
