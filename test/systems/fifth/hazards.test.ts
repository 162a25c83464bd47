import { expect, it } from "vitest";
import { hero, Party } from "./party.js";

const alone = () => new Party(hero("Ash", "fighter", 5, { items: ["greatsword", "net"] }));

it.each(["2d6 fire", "2d6 fire damage", "2d6[fire]", "2d6 (Fire)", "2d6火焰傷害"])("%s is fire", (amount) => {
  const party = alone();
  party.play("spawn", { name: "Fire Elemental" });
  expect(party.play("damage", { who: "Fire Elemental", amount })).toContain("immune");
  expect(party.lost("Fire Elemental")).toBe(0);
});

it.each([
  ["paralysed", "paralyzed"],
  ["blind", "blinded"],
  ["asleep", "unconscious"],
  ["knocked prone", "prone"],
])("%s is the condition %s", (name, condition) => {
  const party = alone();
  party.play("condition", { who: "Ash", name });
  expect(party.conditions("Ash")).toEqual([condition]);
});

it("the DM is told when a condition is only a label", () => {
  const party = alone();
  party.play("condition", { who: "Ash", name: "soaked" });
  expect(party.toldDm).toContain("only a label");
});

it("a level of exhaustion replaces the last, and the sixth kills", () => {
  const party = alone();
  for (const level of [2, 3]) party.play("condition", { who: "Ash", name: `exhaustion ${level}` });
  expect(party.conditions("Ash")).toEqual(["exhaustion 3"]);
  party.play("condition", { who: "Ash", name: "exhaustion 6" });
  expect(party.sheet("Ash").dead).toBe(true);
});

it("a net restrains, and does no harm", () => {
  const party = alone().dummy();
  party.play("attack", { who: "Ash", target: "Dummy", weapon: "net" }, 15);
  expect([party.lost("Dummy"), party.conditions("Dummy")]).toEqual([0, ["restrained"]]);
});

it("a foe's XP is given once", () => {
  const party = alone();
  party.play("spawn", { name: "Goblin" });
  for (const _ of [1, 2]) {
    party.play("attack", { who: "Ash", target: "Goblin" }, 19, 6, 6);
    party.play("heal", { who: "Goblin", amount: "1" });
  }
  expect(party.sheet("Ash").xp).toBe(6550);
});

it("someone at 0 HP fails a check of strength, and gains nothing from a long rest but waking", () => {
  const party = alone();
  party.play("damage", { who: "Ash", amount: String(party.sheet("Ash").hp) });
  expect(party.play("check", { who: "Ash", what: "athletics", dc: 5 }, 20)).toContain("outright");
  party.play("rest", { who: "Ash" });
  expect(party.sheet("Ash").hp).toBe(1);
});

it("the DM's healing of a wild shape goes to the beast", () => {
  const party = new Party(hero("Ash", "druid", 2, { hp: 5 }));
  party.play("use", { who: "Ash", what: "wild shape", choice: "wolf" });
  party.play("damage", { who: "Ash", amount: "5" });
  party.play("heal", { who: "Ash", amount: "4" });
  expect([party.creature("Ash").record.shapeHp, party.sheet("Ash").hp]).toEqual([10, 5]);
});

it("someone who is healed from 0 in a fight is prone until their turn", () => {
  const party = new Party(hero("Bea", "fighter", 1), hero("Ash", "fighter", 5)).dummy().fight();
  party.play("damage", { who: "Ash", amount: String(party.sheet("Ash").hp) });
  party.play("heal", { who: "Ash", amount: "1" });
  expect(party.conditions("Ash")).toEqual(["prone"]);
  expect(party.until("Ash").conditions("Ash")).toEqual([]);
});

it("the table is not told what wears off a fallen monster", () => {
  const party = alone().dummy();
  party.play("condition", { who: "Dummy", name: "poisoned", minutes: 5 });
  party.play("damage", { who: "Dummy", amount: "500" });
  expect(party.play("time", { minutes: 10 })).not.toContain("poisoned");
  expect(party.conditions("Dummy")).toEqual([]);
});

it("a spawn's difficulty names the foes that it could not rate", () => {
  const party = alone();
  party.play("spawn", { name: "Rat" });
  expect(party.dummy().toldDm).toContain("apart from Dummy (not rated)");
});

it.each([
  ["sling bullets", 20, "4 gp 9 sp 6 cp"],
  ["ball bearings", 1000, "4 gp"],
])("%s are sold by the lot", (item, count, left) => {
  const party = new Party(hero("Ash", "fighter", 1, { coins: "5 gp" }));
  expect(party.play("give", { from: "world", to: "Ash", item, count, price: "list" })).toContain(`→ ${left}\n`);
});
