import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { VERBS } from "../../../src/systems/fifth/typed/verbs.js";
import { Refusal } from "../../../src/text/refusal.js";
import { Party } from "./party.js";
import { KORG, SYL } from "./table.js";

const party = new Party(KORG, SYL);
party.play("spawn", { name: "Ogre", count: 2 });
party.play("spawn", { name: "Hill Giant" });

function orderOf(line, me = "Korg") {
  const verb = VERBS.find(({ form }) => form.test(line));
  return verb?.read(line.replace(verb.form, "").trim(), {
    ...party.context,
    actor: { role: "player", me, speakers: [] },
  });
}

describe("a typed command of fifth edition", () => {
  it.for([
    ["!c stealth adv -b 1d4 -b -1 -dc 15", "check", { what: "stealth", edge: "adv", bonus: "1d4-1", dc: 15 }],
    ["!check sleight of hand lift the key", "check", { what: "sleight of hand", reason: "lift the key" }],
    ["!check intimidation str", "check", { what: "intimidation (str)" }],
    ["!CHECK隱匿 優勢 dis", "check", { what: "隱匿", edge: undefined }],
    ["!s dex dis", "check", { what: "dex save", edge: "dis" }],
    ["!s death", "check", { what: "death save" }],
    ["!g ds", "check", { what: "death save" }],
    ["!a greatsword -t OG2 -rr 2 -d 1d6[fire]", "attack", { target: "Ogre 2", times: 2, extra: "1d6[fire]" }],
    ["!attack -t Ogre 1 dagger thrown", "attack", { target: "Ogre 1", weapon: "dagger", with: ["thrown"] }],
    ['!a -t “Hill Giant” -with "divine smite 2"', "attack", { target: "Hill Giant", with: ["divine smite 2"] }],
    ["!a dagger smite -t giant -l 2 sneak", "attack", { weapon: "dagger", with: ["divine smite 2", "ally near"] }],
    ["!hp -3", "damage", { amount: "3" }],
    ["!a dagger -t giant", "attack", { target: "Hill Giant" }],
    ["!a dagger -t HI1", "attack", { target: "Hill Giant" }],
    ["!action second wind", "use", { what: "second wind" }],
    [
      '!cast "magic missile" -t og1 -t @Syl -l 2',
      "cast",
      { spell: "magic missile", targets: ["Ogre 1", "Syl"], level: 2 },
    ],
    ["!g sr 2", "rest", { kind: "short", hit_dice: 2 }],
    ["!game longrest", "rest", { kind: "long" }],
    ["!g hp -5", "damage", { amount: "5" }],
    ["!g coins -2gp", "pay", { from: "me", to: "world" }],
  ])("reads %s", ([line, action, input]) => {
    expect(orderOf(line).calls).toMatchObject([{ action, input }]);
  });

  it("attacks each of its targets, and repeats a check", () => {
    expect(orderOf("!a dagger -t OG1 -t OG2").calls.map(({ input }) => input.target)).toEqual(["Ogre 1", "Ogre 2"]);
    expect(orderOf("!c athletics -rr 3").calls).toHaveLength(3);
  });

  it.for([
    ["!a dagger -t OG1 hit", "would set a result"],
    ["!a dagger crit -t OG1", "would set a result"],
    ["!a dagger -t OG1 max", "would set a result"],
    ["!cast fireball -i", "would set a result"],
    ["!a dagger -t og", "Ogre 1 or Ogre 2"],
    ["!a dagger -t Hill Giant 3", 'no sheet named "Hill Giant 3"'],
    ["!a dagger", "Name a target"],
    ["!a dagger -t", "Write it like this"],
    ["!a dagger -t OG1 -rr 99", "Write it like this"],
    ["!cast bless -dc 20", "does not go with that"],
    ["!g coins +5gp", "Only the DM"],
    ["!i madd goblin", "!i next"],
  ])("refuses %s", ([line, words]) => {
    expect(() => orderOf(line)).toThrow(words);
  });

  it.for(["!!! run", "!attacking seems unwise", "!i think so", "!i end up wet", "!game over", "!so close", ".a b"])(
    "is not what %s is",
    (line) => expect(orderOf(line)).toBeUndefined(),
  );

  it("tells a character's HP, slots and coins", () => {
    expect(["hp", "ss", "coins"].map((what) => orderOf(`!g ${what}`, "Syl").says.en)).toEqual([
      "Syl: HP 14/14",
      "Syl: slots 1: 4/4 · slots 2: 2/2",
      "Syl: 0",
    ]);
  });

  it("gives an order or a refusal, whatever its words", () => {
    const word = fc.oneof(fc.constantFrom("-t", "-b", "-rr", "-l", '"', "og1", "Ogre", "2", "adv", "dex"), fc.string());
    const verb = fc.constantFrom("!a", "!c", "!s", "!cast", "!g hp", "!g coins", "!g sr");
    const property = fc.property(verb, fc.array(word), (start, words) => {
      try {
        expect(orderOf([start, ...words].join(" "))).toBeTypeOf("object");
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    });
    fc.assert(property, { seed: 14, numRuns: 300 });
  });
});
