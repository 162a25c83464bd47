import { describe, expect, it } from "vitest";
import { rollAll, rollDice } from "../../src/dice/index.js";
import { LOCALES } from "../../src/text/language.js";
import { attempt, lookUp, seeded } from "./support.js";

const read = (input, options = {}) => rollDice(input, seeded(7), { lookUp, ...options });

describe("the same roll, as people type it", () => {
  it.each([
    ["1d12+4", ["d12+4", "1D12 + 4", "1 d 12+4", "１Ｄ１２＋４", "1d12　﹢　4", "\u200b1d12\u00a0+4\n"]],
    ["1d12+4", ["/r 1d12+4", "!r d12+4", "/roll 1d12+4", "。rd12+4", "roll 1d12+4", "+1d12+4"]],
    ["1d8-2", ["1d8−2", "1d8–2", "1d8——2", "1d8－2"]],
    ["(3d4+1)*5/2", ["（3d4+1）×5÷2", "(3d4+1)\\*5/2", "[[3d4+1]]*5/2"]],
    ["1d100", ["d%", "1d%", "d(10*10)"]],
    ["5d8kh2", ["5d8k2", "5d8 k2", "5d8 kh2", "(level+1)d8KH2"]],
    ["5d8kl1", ["5d8kl", "5d8 kl", "5d8q1"]],
    ["5d8dl2", ["5d8d2", "5d8 d2", "5d8pl2"]],
    ["5d8dh1", ["5d8dh", "5d8ph1"]],
    ["2d20kh1+6", ["d20+6 adv", "Advantage d20+6", "+d20+6", "d20+6優勢", "d20优势+6", "1d20+6adv", "2d20kh+6 adv"]],
    ["2d20kl1+6", ["d20+6 dis", "d20+6 disadvantage", "-d20+6", "劣勢 d20+6", "d20+6 劣势", "d20+6 hide with disadv"]],
    ["1d20", ["d20 dis adv", "+d20 劣勢", "+1d20", "d20 沒有優勢", "d20 no advantage", "d20 take advantage of it"]],
    ["-1d20", ["-1d20"]],
    ["-1d4", ["-d4"]],
    ["3d8ro1", ["3d8r", "3d8r1", "3d8 r1", "3d8ro=1"]],
    ["3d8rr<=2", ["3d8 ir2", "3d8rr≤2", "3d8rr《=2"]],
    ["2d8!", ["2d8x", "2d8e8", "2d8 ie8", "2d8 ie", "2d8！"]],
    ["2d8!>=7", ["2d8 ie7", "2d8 e7", "2d8x>=7"]],
    ["4d8min3max6", ["4d8mi3ma6"]],
    ["7d10cs>=7", ["7d10>=7", "7d10 >= 7", "7d10≥7", "7d10》=7", "7d10 t7", "7d10>=(dex+4)"]],
    ["7d10cs>6df1", ["7d10>6f1", "7d10cs>6cf1", "7d10cs>6df=1"]],
    ["7d10cs>=7df<=2", ["7d10 t7 f2"]],
    ["1d20+1d4>=12+2", ["1d20+1d4 >= 12+2"]],
    ["{1d4,1d10}kh1", ["(d4,d10)kh1", "{d4，d10}k", "｛d4、d10｝kh"]],
    ["1d6[Cold]+1", ["1d6 [Cold] + 1", "1d6【Cold】+1", "1d6「Cold」+1"]],
    ["1d20+dex", ["d20+DEX", "d20+@dex", "d20+@{dex}", "d20+@abilities.dex.mod"]],
  ])("reads %s", (notation, inputs) => {
    expect(inputs.map((input) => read(input).notation)).toEqual(inputs.map(() => notation));
  });
});

describe("comments", () => {
  it.each(["please", "kill it", "extra", "dex save", "disarm", "f2f", "to hit", "AC 15", "2nd try", "🔥", "《火球》"])(
    "takes %s for words, not notation",
    (comment) => {
      expect(read(`2d8 ${comment}`)).toMatchObject({ notation: "2d8", comment });
    },
  );

  it.each([
    ["1d20+2攻擊", "攻擊"],
    ["1d20+2，潛行，快！", "潛行，快！"],
    ["1d20+2 # 3d6 adv", "3d6 adv"],
    ["1d20+2 ! 3 goblins", "3 goblins"],
  ])("keeps the words of %s as typed", (input, comment) => {
    expect(read(input)).toMatchObject({ notation: "1d20+2", comment });
  });

  it("says that a sign in a comment is not added", () => {
    expect(read("1d20 攻擊+1長劍")).toMatchObject({ notation: "1d20", comment: "攻擊+1長劍", hint: "comment" });
  });

  it("takes the longest name that the sheet knows, and the rest for a comment", () => {
    expect(read("1d20+dex save vs fire")).toMatchObject({ notation: "1d20+dex save", comment: "vs fire" });
    expect(read("1d20+敏捷 潛行")).toMatchObject({ notation: "1d20+敏捷", comment: "潛行" });
  });
});

describe("refusals", () => {
  it.each([
    ["1d20+luck", '"luck"'],
    ["1d20+敏捷豁免", '"敏捷豁免"'],
    ["stealth 1d20+5", "1d20+5 stealth"],
    ["/gmroll 1d20", "Start with dice"],
    ["1d8 slashing + 2d6 fire", "1d8[slashing]"],
    ["4d6+2 k3", "4d6kh3+2"],
    ["4d6 drop lowest", "would not change"],
    ["1d20加5", "would not change"],
    ["4d6+2 d1", "more than one way"],
    ["2d6red", "2d6 # red"],
    ["4d6kj3", "not a modifier"],
    ["4cod", "would not change"],
    ["3個d6", "Nothing joins"],
    ["1d20 1d4", "Nothing joins"],
    ["1d8³", "Nothing joins"],
    ["1d20)", "does not fit"],
    ["2d6[fire", "Add ]"],
    ["3d6 x 10", "3d6*10"],
    ["3d6x10", "3d6*10"],
    ["3d6x5", "3d6!5"],
    ["2d8r3", "2d8ro<=3"],
    ["3d20kh2kl1", "dl1dh1"],
    ["1d20 d6", "drops every die"],
    ["2d6>=8", "(2d6)>=7"],
    ["3d6!>6", "No face"],
    ["1d4rr<5", "for ever"],
    ["1d2!1!2", "for ever"],
    ["1d6f1", "cannot be used"],
    ["2d6 adv", "single d20"],
    ["1d6+0.5", "whole number"],
    ["2**8", "no powers"],
    ["1d6%0", "by zero"],
    ["99999999999999999999", "too large"],
    ["1d1000001", "1,000,000"],
    ["600d6+600d6", "1,000 dice"],
    ["(1d1*2000)d6", "1,000 dice"],
    ["1000d1000rr<1000", "10,000 throws"],
    ["2x 1d6", "Only one roll"],
    [`${"(".repeat(21)}1${")".repeat(21)}`, "20 deep"],
    [`1d6 ${"a".repeat(500)}`, "500 characters"],
  ])("quotes %s with a way to mend it", (input, fix) => {
    const { text } = attempt(() => read(input));
    expect(text.en).toContain(fix);
    for (const locale of LOCALES) expect(text[locale]).toContain(input.slice(0, 60));
  });
});

describe("repeats", () => {
  const notations = (input) => rollAll(input, seeded(3)).map(({ notation }) => notation);

  it.each(["3x 4d6kh3", "3x4d6k3", "3#4d6kh3", "3 4d6 k3", "!rr 3 4d6kh3"])("rolls %s three times", (input) => {
    expect(notations(input)).toEqual(["4d6kh3", "4d6kh3", "4d6kh3"]);
  });

  it("rolls each part between semicolons", () => {
    expect(notations("d20 adv; 2x d8；d4 ouch; really")).toEqual(["2d20kh1", "1d8", "1d8", "1d4"]);
  });

  it.each(["0x 1d6", "51x 1d6", "30x d6; 30x d6", "2x 501d6"])("holds %s to the limits as a whole", (input) => {
    expect(() => notations(input)).toThrow(/at once/);
  });
});

describe("a critical", () => {
  it.each([
    ["1d8+2d6ro<3+dex+1", "2d8+4d6ro<3+dex+1"],
    ["2d6kh1+1", "(2d6kh1+2d6kh1)+1"],
    ["5", "5"],
  ])("doubles the dice of %s and nothing else", (input, notation) => {
    expect(read(input, { critical: true }).notation).toBe(notation);
  });
});

describe("another roller's percentile dice", () => {
  it.each([
    "1d100 獎勵骰",
    "1d100<=65 惩罚骰",
    "1d100p1",
    "d100 p",
    "+d%",
    "-d100",
    "1d100 bonus die",
    "d% spot with advantage",
  ])("are refused in %s, with a form that works", (input) => {
    expect(() => read(input)).toThrow("(2d10kl1-1)*10+1d10");
  });

  it.each(["1d100 penalty for lateness", "1d100 # 獎勵骰", "(2d10kl1-1)*10+1d10<=65 獎勵骰", "1d100 persuade"])(
    "are not seen in the comment of %s",
    (input) => {
      expect(read(input).comment).toBeDefined();
    },
  );
});

it.each(["2d10 t7ds10", "2d10 t7 ds10", "2d10 t7ds"])("does not read the modifiers of %s as a comment", (input) => {
  expect(() => read(input)).toThrow("would not change the roll");
});

it.each([
  "1d20加五",
  "1d20 plus five",
  "1d20 兩次取高",
  "1d20 roll twice and take the higher",
  "1d100 under 65",
  "1d100 spot hidden at most 65",
  "1d100 小於65",
  "1d100 偵查 65以下",
])("refuses %s, whose words would not change the roll", (input) => {
  expect(() => rollDice(input, () => 1)).toThrow("would not change the roll");
});

it.each(["加一把勁", "jump over 3 barrels", "under the bridge", "knock twice"])("keeps %s as a comment", (words) => {
  expect(rollDice(`1d20 ${words}`, () => 1).comment).toBe(words);
});
