import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rollDice } from "../../../../src/dice/index.js";
import { DAMAGE_TYPES } from "../../../../src/systems/fifth/entries.js";
import { fill } from "../../../../src/systems/fifth/formula.js";
import { ROOT, read, spellBlock, statBlock, warden } from "./samples.js";

const RUNS = { numRuns: 300 };
const PIECES =
  `${ROOT}|the target |it |must succeed on a DC 13 Wisdom saving throw| or |takes |7 (2d6) fire damage|0d0|99999|d|
  on a failed save|half as much damage|is grappled| (escape DC 12)|be poisoned| for 1 minute|regains 2d4 hit points|if |, |. | and |
  plus |Make a ranged spell attack. On a hit, |Failure: |\n|\n\n|\r|> |## |### Actions|***|**AC** |{{|}}|<!--|(|)|−|火|At will: |__proto__`
    .split("|")
    .map((piece) => piece.replace("\n  ", ""));
const soup = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "binary", maxLength: 2 })), { maxLength: 14 })
  .map((pieces) => pieces.join(""));
const SAMPLES = [
  statBlock({ traits: "***Spellcasting.*** Its spellcasting ability is Wisdom." }),
  spellBlock("Make a melee spell attack. On a hit, it takes 1d8 fire damage."),
  "|Effect|Modifiers|\n|-|-|\n|Wet|ac +1|",
];
const spliced = fc
  .tuple(fc.constantFrom(...SAMPLES), fc.nat(500), fc.nat(8), soup)
  .map(([sample, at, cut, words]) => sample.slice(0, at) + words + sample.slice(at + cut));
const worded = soup.chain((words) =>
  fc.constantFrom(statBlock({ actions: `***Lash.*** ${words}` }), spellBlock(words)),
);

describe("any text", () => {
  it("gives plain data whose dice can be rolled, and problems that each have a fix", () => {
    const property = fc.property(fc.oneof(spliced, worded, soup), (text) => {
      const { content, problems } = read(text);
      expect(JSON.parse(JSON.stringify(content))).toEqual(content);
      for (const { message, fix } of problems) expect(message && fix).toBeTruthy();
      for (const { damage = [], save, heal, tempHp } of [
        ...content.spells,
        ...content.monsters.flatMap(({ powers }) => powers),
      ])
        for (const dice of [
          ...[...damage, ...(save?.damage ?? [])].map((part) => part.dice),
          heal ?? "1",
          tempHp ?? "1",
        ])
          expect(rollDice(fill(dice, { mod: 1 }), () => 1).total).toBeTypeOf("number");
    });
    fc.assert(property, RUNS);
  });

  // Quadratic work on a text of this size would take minutes, and so outlast the test's time limit.
  it.each([
    " ",
    "1",
    "(",
    "[[",
    "<a",
    "*",
    "| ",
    "-",
    "each creature ",
    "fire, ",
    "the target is blinded and ",
    "<!--",
  ])("is read without delay when it repeats %j", (unit) => {
    const run = `${unit.repeat(300_000 / unit.length)}!`;
    const texts = [
      statBlock({ fields: `**Skills** ${run}` }),
      statBlock({ actions: `***Lash.*** ${run}` }),
      `${spellBlock("")}# ${run}`,
    ];
    expect(texts.flatMap((text) => read(text).content.monsters.map(({ hp }) => hp)).every((hp) => hp === 45)).toBe(
      true,
    );
  });
});

describe("an attack in the usual wording", () => {
  const part = fc.record({
    count: fc.integer({ min: 1, max: 30 }),
    sides: fc.constantFrom(4, 6, 8, 10, 12),
    add: fc.integer({ min: -3, max: 12 }),
    type: fc.constantFrom(...DAMAGE_TYPES),
  });
  const style = fc.record({
    minus: fc.constantFrom("-", "−", "–"),
    space: fc.constantFrom("", " ", "\u00a0"),
    isNew: fc.boolean(),
  });

  it("is read back exactly, however it is typeset", () => {
    const property = fc.property(
      fc.integer({ min: -2, max: 19 }),
      fc.array(part, { minLength: 1, maxLength: 3 }),
      style,
      (bonus, parts, { minus, space, isNew }) => {
        const signed = (number, gap = "") => `${gap}${number < 0 ? minus : "+"}${gap}${Math.abs(number)}`;
        const hit = parts.map(
          ({ count, sides, add, type }) => `9 (${count}d${sides}${add ? signed(add, space) : ""}) ${type} damage`,
        );
        const head = isNew
          ? `_Ranged Attack Roll:_ ${signed(bonus)}, range 30/90 ft.`
          : `Ranged Weapon Attack: ${signed(bonus)} to hit, range 30/90 ft., one target.`;
        const { attack, damage, leftToDm } = warden({ actions: `**Spit.** ${head} Hit: ${hit.join(" plus ")}.` })
          .powers[0];
        expect([attack, leftToDm]).toEqual([{ bonus, ranged: true, range: [30, 90] }, undefined]);
        expect(damage).toEqual(
          parts.map(({ count, sides, add, type }) => ({
            dice: `${count}d${sides}${add > 0 ? "+" : ""}${add || ""}`,
            type,
          })),
        );
      },
    );
    fc.assert(property, { numRuns: 100 });
  });

  it("is marked for the DM whenever dice in its text were not read", () => {
    const property = fc.property(soup, (words) => {
      const power = warden({ actions: `***Lash.*** ${ROOT}${words.replace(/[\n\r]|<!--/g, " ")} 5d12 acid damage.` })
        .powers[0];
      expect(power.leftToDm || JSON.stringify([power.damage, power.save]).includes("5d12")).toBe(true);
    });
    fc.assert(property, RUNS);
  });
});
