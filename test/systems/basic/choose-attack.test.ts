import { describe, expect, it } from "vitest";
import { parseAttack } from "../../../src/game/notation.js";
import { asPlayer, Books } from "../../game/books.js";

/** Mira has a sword of +2, 1d6+1. Every attack hits. */
function attacking(input, context = {}) {
  const books = new Books({}, (sides) => (sides === 20 ? 19 : 1));
  books.do("spawn", { name: "Rat", hp: 500, defense: 1, attack: "+4 2d8+5" });
  books.do("spawn", { name: "Owlbear", hp: 59, defense: 1, attacks: { beak: "+7 1d10+5", claws: "+6 2d8+5" } });
  return books.with(context).do("attack", { who: "Mira", target: input.who ? "Mira" : "Rat", ...input });
}
const diceOf = (events) => events.flatMap(({ roll }) => roll?.notation ?? []).join(" ");

describe("an attack", () => {
  it.each([
    [{}, "1d20+2 1d6+1"],
    [{ weapon: "Swords" }, "1d20+2 1d6+1"],
    [{ weapon: "sword", extra: "2d6 sneak attack" }, "1d20+2 1d6+1+2d6"],
    [{ weapon: "sword", bonus: 2, damage: "1d6+1+2d6" }, "1d20+2 1d6+1+2d6"],
    [{ bonus: 2, damage: "d6[steel]+1-1d4" }, "1d20+2 1d6[steel]+1-1d4"],
    [{ weapon: "sword", damage: "1d6-1" }, "1d20+2 1d6-1"],
    [{ weapon: "sword", bonus: -3 }, "1d20-3 1d6+1"],
    [{ who: "Rat", weapon: "bite", bonus: 3, damage: "2d8" }, "1d20+3 2d8"],
    [{ weapon: "fist", bonus: 0, damage: "1d2" }, "1d20 1d2"],
    [{ weapon: "sword", damage: "1d4" }, "1d20+2 1d4"],
    [{ who: "Owlbear", weapon: "beak" }, "1d20+7 1d10+5"],
    [{ who: "Owlbear", weapon: "claw" }, "1d20+6 2d8+5"],
    [{ who: "Owlbear", damage: "2d8+5" }, "1d20+6 2d8+5"],
    [{ who: "Rat", weapon: "beak", bonus: 4, damage: "1d10+5" }, "1d20+4 1d10+5"],
  ])("rolls the dice that %j asks for", (input, dice) => {
    expect(diceOf(attacking(input))).toBe(dice);
  });

  it.each([
    { weapon: "fire bolt", bonus: 5, damage: "2d10" },
    { weapon: "fire bolt" },
    { weapon: "greatsword" },
    { weapon: "sword", bonus: 2, damage: "9d9" },
    { bonus: 99, damage: "1d4" },
    { bonus: 3 },
    { damage: "1d6+3+2d6" },
    { weapon: "sword", damage: "1d6+1+5" },
  ])("refuses %j, and names the sheet's attacks", (input) => {
    expect(() => attacking(input)).toThrow("Mira's attacks are: sword (+2, 1d6+1)");
  });

  it("does not pick among several for the DM", () => {
    expect(() => attacking({ who: "Owlbear" })).toThrow("beak (+7, 1d10+5), claws (+6, 2d8+5)");
  });

  it.each([
    ["bow", "longbow", true],
    ["sword", "short sword +1", true],
    ["劍", "長劍", true],
    ["bow", "crossbow", false],
    ["弓", "十字弓", false],
  ])("takes %s for a saved %s: %s", (weapon, saved, isTaken) => {
    const books = new Books();
    books.do("spawn", { name: "Orc", hp: 9, defense: 9, attacks: { [saved]: "+2 1d6" } });
    const attack = () => books.do("attack", { who: "Orc", target: "Mira", weapon });
    if (isTaken) expect(attack()[0].reason).toBe(saved);
    else expect(attack).toThrow("attacks are");
  });

  it("doubles extra dice on a critical hit", () => {
    const books = new Books();
    expect(diceOf(books.do("attack", { who: "Mira", target: "Bram", extra: "2d6" }, 20))).toBe("1d20+2 2d6+1+4d6");
  });

  it("in a skill lets the sheet replace the numbers that its author had to give", () => {
    const actor = { ...asPlayer("Mira"), inSkill: { arguments: "" } };
    expect(diceOf(attacking({ bonus: 0, damage: "1d4" }, { actor }))).toBe("1d20+2 1d6+1");
    expect(() => attacking({ weapon: "fire bolt", bonus: 5, damage: "2d10" }, { actor })).toThrow("attacks are");
  });
});

describe("a written attack", () => {
  it.each([
    ["+4 to hit, 1d8+2 piercing plus 2d6 poison", "+4", "1d8+2+2d6"],
    ["1d6+1 slashing + 2d6 fire", "+0", "1d6+1+2d6"],
    ["命中 +2，傷害 1d6 穿刺，加 1d4 毒", "+2", "1d6+1d4"],
    ["+5, 1d8+3 (1d10+3 with two hands)", "+5", "1d8+3"],
    ["+5, 1d8+3, or 1d10+3 with two hands", "+5", "1d8+3"],
    ["1d6+1, +3 to hit", "+3", "1d6+1"],
  ])("keeps all the damage of %s", (words, bonus, damage) => {
    expect(parseAttack("x", words)).toMatchObject({ bonus, damage });
  });

  it.each([",", " /", " or"])("is refused if it holds a second attack after '%s'", (between) => {
    expect(() => parseAttack("x", `+7 1d10+5${between} +7 2d8+5`)).toThrow("cannot read");
  });
});
