import { describe, expect, it } from "vitest";
import { asPlayer } from "../../game/books.js";
import { hero, Party } from "./party.js";

const KORG = hero("Korg", "fighter", 5, { items: ["greatsword"], hp: 20 });

function knowing(spell, taken = "wizard", more = {}) {
  const party = new Party(hero("Ash", taken, 5, { spells: [spell], ...more }), KORG).dummy();
  party.cast = (targets, input, ...faces) => party.play("cast", { who: "Ash", spell, targets, ...input }, ...faces);
  return party;
}

it("Sanctuary asks no save of the one that it wards", () => {
  const party = knowing("sanctuary", "cleric");
  expect(party.cast("Korg", {}, 20)).not.toContain("save");
  expect(party.conditions("Korg")).toEqual(["Sanctuary"]);
});

it("Goodberry is ten berries for one slot", () => {
  const party = knowing("goodberry", "druid").with({ actor: asPlayer("Ash") });
  for (let berry = 0; berry < 10; berry++) party.cast("Korg");
  expect([party.sheet("Korg").hp, party.left("Ash", "slots 1"), party.conditions("Ash")]).toEqual([30, 3, []]);
});

it("Spirit Guardians strikes a creature once in a turn", () => {
  const party = knowing("spirit guardians", "cleric").fight();
  party.cast([]);
  party.cast("Dummy");
  expect(() => party.cast("Dummy")).toThrow("already");
});

it("Hunter's Mark leaves one quarry for the next", () => {
  const party = knowing("hunter's mark", "ranger").dummy("Other");
  party.cast("Dummy");
  party.cast("Other");
  expect([party.conditions("Dummy"), party.conditions("Other")]).toEqual([[], ["marked"]]);
});

it("Reduce needs no further choice, and only a foe saves against it", () => {
  const party = knowing("enlarge/reduce");
  expect(party.cast("Dummy", { spell: "reduce" })).toContain("CON save");
  expect(party.cast("Korg", { spell: "reduce" })).not.toContain("save");
  expect(party.play("attack", { who: "Korg", target: "Dummy" }, 15)).toContain("-1d4");
});

it("Protection from Energy takes one of its five types", () => {
  const party = knowing("protection from energy");
  for (const choice of [undefined, "all"]) expect(() => party.cast("Korg", { choice })).toThrow("acid, cold");
  party.cast("Korg", { choice: "fire" });
  party.play("damage", { who: "Korg", amount: "10 fire damage" });
  expect(party.sheet("Korg").hp).toBe(15);
});

it("Fireball at nobody rolls its dice for the DM", () => {
  const party = knowing("fireball");
  expect(party.cast([])).toMatch(/8d6.*\n📖/);
  expect(party.toldDm).toContain("dex save against DC 11");
});

it("an evoker's Fireball spares allies", () => {
  const party = knowing("fireball", "wizard", { choices: ["evocation"] });
  expect(party.cast("Korg, Dummy")).toContain("Sculpt Spells spares Korg");
  expect([party.sheet("Korg").hp, party.lost("Dummy")]).toEqual([20, 24]);
});

it("Shield stops Magic Missile", () => {
  const party = knowing("shield");
  party.play("spawn", { name: "Mage" });
  party.play("cast", { who: "Mage", spell: "magic missile", targets: "Ash" });
  expect([party.lost("Ash"), party.left("Ash", "slots 1")]).toEqual([0, 3]);
});

it.each([
  ["stinking cloud", "Skeleton"],
  ["sleep", "Flying Sword"],
])("%s does nothing to a %s, which is immune to its kind", (spell, name) => {
  const party = knowing(spell);
  party.play("spawn", { name });
  party.cast(name, {}, 8, 8, 8);
  expect(party.conditions(name)).toEqual([]);
});

it("a tiefling's Hellish Rebuke is of level 2, on Charisma", () => {
  const party = knowing("sleep", "wizard", { race: "tiefling", abilities: { int: 18, cha: 12 } });
  expect(party.cast("Dummy", { spell: "hellish rebuke" })).toMatch(/3d10.*DC 12/s);
});

it("a wizard casts a ritual from the book without preparing it", () => {
  const party = knowing("sleep", "wizard", { spellbook: ["sleep", "detect magic"] });
  expect(party.cast([], { spell: "detect magic", ritual: true })).toContain("ritual");
  expect(() => party.cast([], { spell: "detect magic" })).toThrow("is not prepared");
});

it("a spell from another book spends its slot, and is the DM's", () => {
  const party = knowing("hex", "warlock");
  expect(party.cast("Dummy", { level: 1 })).toContain("📖 The DM rules on hex");
  expect(party.left("Ash", "pact slots 3")).toBe(1);
});

describe("Counterspell", () => {
  const foeCasts = (party, spell, ...faces) => party.play("cast", { who: "Mage", spell, targets: "Korg" }, ...faces);
  function facingMage(party = knowing("counterspell")) {
    party.play("spawn", { name: "Mage" });
    return party.fight().until("Mage");
  }

  it("holds a foe's spell back, and stops it at the cost of both slots", () => {
    const party = facingMage();
    expect([foeCasts(party, "fireball"), party.question]).toEqual(["", "Mage begins a spell."]);
    expect(party.answer("Counterspell")).toContain("Fireball is countered");
    expect([party.sheet("Korg").hp, party.left("Ash", "slots 3"), party.left("Mage", "slots 3")]).toEqual([20, 1, 2]);
    expect(party.current).toBe("Ash");
  });

  it("needs a check against a higher spell, which goes on after a failure", () => {
    const party = facingMage();
    foeCasts(party, "cone of cold");
    expect(party.answer("Counterspell", 2)).toMatch(/DC 15: failure.*8d8/s);
  });

  it("is not waited for twice, nor against a cantrip, nor when it is turned off", () => {
    const party = facingMage();
    foeCasts(party, "fireball");
    expect(party.answer(undefined)).toContain("8d6");
    expect(foeCasts(facingMage(), "fire bolt")).toContain("🎲");
    const quiet = knowing("counterspell");
    quiet.play("use", { who: "Ash", what: "counterspell", choice: "off" });
    expect(foeCasts(facingMage(quiet), "fireball")).toContain("8d6");
  });
});

it("Hold Person takes no concentration once its target has saved", () => {
  const party = knowing("hold person");
  party.cast("Dummy", { spell: "holdperson" }, 20);
  expect(party.conditions("Ash")).toEqual([]);
});
