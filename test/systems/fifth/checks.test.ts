import { describe, expect, it } from "vitest";
import { rollCheck } from "../../../src/game/answers.js";
import { testNamed } from "../../../src/systems/fifth/test-names.js";
import { hero, Party } from "./party.js";

const PIP = hero("Pip", "rogue", 3, {
  abilities: { dex: 16, wis: 12 },
  skills: ["perception"],
  expertise: ["stealth"],
});
const KORG = hero("Korg", "fighter", 5, { abilities: { str: 18 }, skills: ["athletics"], items: ["chain mail"] });
const check = (what, more, ...faces) => new Party(PIP, KORG).play("check", { who: ["Pip"], what, ...more }, ...faces);

describe("a check", () => {
  it.for([
    ["stealth", 17],
    ["Dexterity (Stealth) check", 17],
    ["隱匿", 17],
    ["perception", 13],
    ["acrobatics", 13],
    ["dex", 13],
    ["dex save", 15],
    ["敏捷豁免", 15],
    ["wisdom saving throw", 11],
    ["intimidation (dex)", 13],
  ])("of %s adds what the sheet has", ([what, total]) => {
    expect(check(what, {}, 10)).toContain(`= ${total} `);
  });

  it("says where each part came from", () => {
    expect(check("stealth")).toContain("+3 DEX, +4 expertise");
  });

  it("succeeds when it meets its DC, and a natural 20 is no more than its total", () => {
    expect([check("str", { dc: 10 }, 10), check("str", { dc: 21 }, 20)].join()).toMatch(/success.*failure/);
  });

  it("of something that the rules do not have is refused, with what would work", () => {
    expect(() => check("cooking")).toThrow(/cooking.*athletics/);
  });

  it("by a group passes if half of them do", () => {
    const party = new Party(PIP, KORG);
    party.play("check", { who: ["Pip", "Korg"], what: "athletics", dc: 15 }, 10, 10);
    expect(party.toldDm).toMatch(/1 of 2 succeed\nThe group succeeds/);
  });

  it("has the numbers that its maker's sheet shows", () => {
    const party = new Party(hero("Lark", "bard", 2, { items: ["cloak of protection"] }));
    party.play("check", { who: ["Lark"], what: "perception", passive: true });
    expect(party.toldDm).toBe("Lark has a passive perception of 11");
    expect(party.page("Lark", "en", "dm")).toContain("passive Perception 11");
    expect(party.play("check", { who: ["Lark"], what: "dex save" }, 10)).toContain("= 13 ");
    expect(party.page("Lark")).toMatch(/Perception 11.*DEX \+3 · CHA \+3/s);
  });

  it("that is passive is told to the DM alone", () => {
    const party = new Party(PIP);
    expect(party.play("check", { who: ["Pip"], what: "perception", passive: true, edge: "adv" })).toBe("");
    expect(party.toldDm).toBe("Pip has a passive perception of 18");
  });

  it.for([
    [11, "Pip wins"],
    [10, "A tie"],
    [9, "Korg wins"],
  ])("in a contest goes to the higher total, and a tie changes nothing", ([face, verdict]) => {
    expect(check("stealth", { against: "Korg", with: "athletics" }, 10, face)).toContain(verdict);
  });

  it("that is asked for is rolled with the effects that its character has by then", () => {
    const party = new Party(PIP);
    party.play("check", { who: ["Pip"], what: "stealth", dc: 19, ask: true });
    party.play("condition", { who: "Pip", name: "guidance" });
    rollCheck(party, party.state.checks[0], party.sheet("Pip"));
    expect(party.events.findLast(({ type }) => type === "rolled").verdict).toEqual({ success: true });
    expect([party.state.checks, party.conditions("Pip")]).toEqual([[], []]);
  });
});

describe("advantage", () => {
  const sneak = (party, edge) => party.play("check", { who: ["Korg"], what: "stealth", edge });

  it("is lost in noisy armour", () => {
    expect(sneak(new Party(KORG))).toMatch(/2d20kl1.*disadvantage \(Chain mail\)/);
  });

  it("cancels any number of disadvantages", () => {
    const party = new Party(KORG);
    party.play("condition", { who: "Korg", name: "poisoned" });
    expect(sneak(party, "adv")).toMatch(/ 1d20 .*advantage \(situation\), disadvantage \(poisoned, Chain mail\)/);
  });
});

describe("a condition", () => {
  /** Gives Korg the condition, and then the dice of his attack, of attacks on him, and of his check and his save. */
  function diceWith(name) {
    const party = new Party(
      { ...KORG, hp: 900, items: ["mace"] },
      hero("Ash", "fighter", 1, { items: ["mace", "sling"] }),
    ).dummy();
    party.play("condition", { who: "Korg", name });
    const die = (action, input) => {
      try {
        const card = party.play(action, input);
        return /outright/.test(card)
          ? "fails"
          : (/2d20k(.)/.exec(card)?.[1] ?? "-") + (/critical/.test(card) ? "!" : "");
      } catch {
        return "cannot";
      }
    };
    return [
      die("attack", { who: "Korg", target: "Dummy" }),
      ...["mace", "sling"].map((weapon) => die("attack", { who: "Ash", target: "Korg", weapon })),
      ...["int", "dex save"].map((what) => die("check", { who: ["Korg"], what })),
      party.creature("Korg").speed,
    ].join(" ");
  }

  it.for([
    ["blinded", "l h h - - 30"],
    ["charmed", "- - - - - 30"],
    ["deafened", "- - - - - 30"],
    ["exhaustion", "- - - l - 30"],
    ["frightened", "l - - l - 30"],
    ["grappled", "- - - - - 0"],
    ["incapacitated", "cannot - - - - 30"],
    ["invisible", "h l l - - 30"],
    ["paralyzed", "cannot h! h - fails 0"],
    ["petrified", "cannot h h - fails 0"],
    ["poisoned", "l - - l - 30"],
    ["prone", "l h l - - 30"],
    ["restrained", "l h h - l 0"],
    ["stunned", "cannot h h - fails 0"],
    ["unconscious", "cannot h! - - fails 0"],
    ["中毒", "l - - l - 30"],
  ])("such as %s has its effects", ([name, dice]) => {
    expect(diceWith(name)).toBe(dice);
  });

  it("of exhaustion deepens, halves the maximum at 4, and kills at 6", () => {
    const party = new Party(KORG);
    const tire = (times, end) =>
      Array.from({ length: times }, () => party.play("condition", { who: "Korg", name: "exhaustion", end }));
    tire(4);
    expect([party.sheet("Korg").maxHp, party.creature("Korg").speed]).toEqual([17, 15]);
    tire(1, true);
    expect([party.sheet("Korg").maxHp, party.conditions("Korg")]).toEqual([34, ["exhaustion 3"]]);
    tire(3);
    expect(party.sheet("Korg").dead).toBe(true);
  });

  it("does not take hold of a creature that is immune", () => {
    const party = new Party(PIP);
    party.play("spawn", { name: "Skeleton" });
    expect(party.play("condition", { who: "Skeleton", name: "poisoned" })).toContain("immune to poisoned");
    expect(party.conditions("Skeleton")).toEqual([]);
  });
});

it.for([
  ["dex stealth", "stealth", "dex"],
  ["Strength intimidation", "intimidation", "str"],
  ["con save", "con save", "con"],
])("reads %s as a test", ([written, name, ability]) => {
  expect(testNamed(written)).toMatchObject({ name, ability });
});
