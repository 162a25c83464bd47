import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { charactersIn } from "../../../src/campaign/sheets/find.js";
import { parseCharacter } from "../../../src/campaign/sheets/reading.js";
import { characterJson } from "../../../src/commands/rules/typed-patch.js";
import { viewSheet } from "../../../src/game/view.js";
import { stLineOf } from "../../../src/systems/percentile/describe.js";
import { physiqueOf, valueFor } from "../../../src/systems/percentile/investigator.js";
import { patchOf, readSt } from "../../../src/systems/percentile/st.js";
import { TRAITS, traitNamed } from "../../../src/systems/percentile/traits.js";
import { Refusal } from "../../../src/text/refusal.js";
import { ADA, Investigators, rules } from "./investigators.js";

const blank = () => new Investigators({ name: "Ada" });
const GENERATED = `.st 力量40str40敏捷65dex65意志70pow70体质55con55外貌60app60教育75edu75体型50siz50智力80灵感80int80san62san值62理智62
理智值62幸运45运气45mp14魔法14hp10体力10会计5人类学1估价5取悦15魅惑15攀爬20计算机5计算机使用Ω5电脑5信用35信誉35信用评级35克苏鲁3克苏鲁神话3cm3
闪避32汽车20驾驶20汽车驾驶20斗殴25手枪20步枪/霰弹枪25急救30母语75图书馆70图书馆使用70聆听55开锁1撬锁1锁匠1重型操作1重型机械1操作重型机械1重型1侦查60外语(日语)41`;

describe("a .st line", () => {
  it("knows every trait by each of its names", () => {
    const strays = TRAITS.flatMap((trait) =>
      [...Object.values(trait.shown), ...trait.aliases].filter((name) => traitNamed(name) !== trait),
    );
    expect(strays).toEqual([]);
  });

  it.for([
    ["力量50敏捷60", { STR: 50, DEX: 60 }],
    ["。ST　力量：５０，體質＝５５", { STR: 50, CON: 55 }],
    [
      "str50dex60sword40first aid45 Spot Hidden: 65%",
      { STR: 50, DEX: 60, Sword: 40, "First Aid": 45, "Spot Hidden": 65 },
    ],
    ["格斗:斗殴50 射击（手枪）40 格斗-斧30 Science (Biology) 20", { Brawl: 50, Handgun: 40, Axe: 30, Biology: 20 }],
    ["母語(閩南語)80 外語：日語40", { "Own Language": 80, 日語: 40 }],
    ["汽车驾驶50驾驶1", { "Drive Auto": 50 }],
    ["HP:9/12 san 45/99 幸运:45 [530/575]", { HP: 9, "max HP": 12, SAN: 45, Luck: 45 }],
    ["力量 50 (25/10) db+1d4 体格-1", { STR: 50, Build: -1 }],
  ])("reads %s", ([line, stats]) => expect(patchOf(readSt(line)).stats).toEqual(stats));

  it.for([
    ["阿青-力量50", "阿青"],
    ["Mary-Ann Lee--str50", "Mary-Ann Lee"],
    ["K9-侦查50", "K9"],
    ["hp-1", undefined],
  ])("takes the name in %s", ([line, name]) => expect(readSt(line).character).toBe(name));

  it.for(["侦查", "侦查 聆听50", "力量50 敏捷", "&伤害=1d6", "50"])("refuses all of %s", (line) =>
    expect(() => readSt(line)).toThrow(".st str50"),
  );

  it("is read or refused, whatever it holds", () => {
    const parts = fc.constantFrom(
      "力量",
      "hp",
      "d",
      "6",
      "50",
      "-",
      "+",
      ":",
      "(",
      ")",
      "/",
      " ",
      "x",
      "格斗",
      "__proto__",
    );
    fc.assert(
      fc.property(fc.array(parts, { maxLength: 9 }), (words) => {
        try {
          blank().type(`.st ${words.join("")}`);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
      }),
      { seed: 16, numRuns: 400 },
    );
  });

  it("keeps of a generator's line only what differs from the base", () => {
    const table = blank();
    table.type(GENERATED);
    expect(table.page("Ada", "zh-TW").split("\n")).toEqual([
      "HP 10/10",
      "屬性 力量 40 · 體質 55 · 體型 50 · 敏捷 65 · 外貌 60 · 智力 80 · 意志 70 · 教育 75 · 傷害加值 0 · 體格 0 · 移動力 8",
      "技能 圖書館使用 70 · 偵查 60 · 聆聽 55 · 日语 41 · 信用評級 35 · 閃避 32 · 神話知識 3",
      "攻擊 徒手 25% 1d3",
      "錢幣 0",
      "資源 理智 62/96 · 魔法值 14/14 · 幸運 45/99",
    ]);
  });

  it.for(["en", "zh-TW", "zh-CN"])("exported in %s makes the same investigator", (locale) => {
    const [first, second] = [blank(), blank()];
    first.type(GENERATED);
    first.type(".st hpmax14 hp9 mp-3");
    second.type(stLineOf(first.sheet("Ada"), locale));
    expect(second.page()).toBe(first.page());
  });

  it("rolls dice, and changes what has a sign", () => {
    const table = blank();
    table.type(".st 意志3d6*5 聆听+10", 4, 5, 6);
    table.type(".st san-1d4 hp-=2", 3);
    expect(["pow", "listen", "san", "hp"].map((name) => table.value(name))).toEqual([75, 30, 72, 8]);
  });

  it("shows, deletes and clears", () => {
    const table = new Investigators();
    expect(table.type(".st show 侦查 dodge db")).toBe("Ada · Spot Hidden 65 · Dodge 30 · DB 0");
    table.type(".st del 侦查");
    expect(table.value("侦查")).toBe(25);
    table.type(".stclr");
    expect([table.sheet("Ada").stats, table.sheet("Ada").resources]).toEqual([[], []]);
  });

  it.for([".st 侦查90", ".st 侦查+1", ".st san+1d6", ".st 幸运99", ".st 急救31", ".st 护甲5"])(
    "waits for a GM with %s on a finished investigator",
    (line) => {
      const table = new Investigators();
      const before = table.page();
      table.type(line);
      expect([table.state.requests.length, table.page()]).toEqual([1, before]);
    },
  );

  it("lowers a finished investigator's numbers at once, and nobody else's", () => {
    const table = new Investigators();
    table.type(".st san-3 mp-2");
    table.type(".st 侦查60");
    expect(["san", "mp", "侦查"].map((name) => table.value(name))).toEqual([57, 10, 60]);
    for (const line of [".st hp-1 @Ben", ".st hp1 @Ben", ".sc 1/1 @Ben"]) expect(() => table.type(line)).toThrow("Ben");
  });

  it("needs a GM for a latecomer only beyond what a new investigator could have", () => {
    const table = blank();
    table.sheet("Ada").draft.joinedAfter = 3;
    table.type(GENERATED);
    expect(table.state.requests).toEqual([]);
    table.type(".st 侦查99");
    expect(table.state.requests).toHaveLength(1);
  });
});

describe("an investigator", () => {
  it.for([
    [64, "-2", -2],
    [65, "-1", -1],
    [124, "0", 0],
    [125, "1d4", 1],
    [204, "1d6", 2],
    [284, "2d6", 3],
    [285, "3d6", 4],
  ])("with STR + SIZ of %i has its damage bonus and build", ([sum, damageBonus, build]) =>
    expect(physiqueOf(parseCharacter({ str: sum - 40, siz: 40 }, rules))).toEqual({ damageBonus, build }),
  );

  it.for([
    [70, 70, 9],
    [50, 50, 7],
    [60, 70, 8],
    [60, 60, 8],
  ])("with STR %i and DEX %i against SIZ 60 has its movement", ([str, dex, mov]) =>
    expect(valueFor(parseCharacter({ str, dex, siz: 60 }, rules), "mov")).toBe(mov),
  );

  it.for([
    { characteristics: { CON: 50, SIZ: 60, POW: 55 }, skills: { "Spot Hidden": "65%" }, sanity: { current: 40 } },
    { 屬性: { 體質: 50, 體型: 60, 意志: 55 }, 技能: { 偵查: 65 }, 理智: "40/99" },
    { con: 50, siz: 60, pow: 55, skills: [{ name: "侦查", value: 65 }], resources: { SAN: "40/99" } },
    { characteristics: { con: 50, siz: 60, pow: 55 }, derived: { hp: 11, san: 40 }, skills: { 偵查: 65 } },
    { st: ".st 体质50体型60意志55侦查65san40" },
  ])("loads from JSON as people write it", (json) => {
    const [one] = charactersIn(JSON.stringify({ name: "Ada", ...json }));
    const sheet = parseCharacter(one.character, rules);
    const values = ["hp", "max hp", "mp", "san", "spot hidden"].map((name) => valueFor(sheet, name));
    expect([values, sheet.extra]).toEqual([[11, 11, 11, 40, 65], {}]);
  });

  it("has the weapons that a file lists", () => {
    const guns = [
      { name: ".38", skill: "Firearms (Handgun)", damage: "1d8" },
      { name: "old gun", skill: "rifle", damage: "2d6" },
    ];
    const weapons = [...guns, { name: "umbrella", skill: 45, damage: "1d4+db" }, "小刀"];
    expect(new Investigators({ ...ADA, str: 70, items: [], weapons }).page()).toContain(
      ".38 60% 1d8 · old gun 25% 2d6 · umbrella 45% 1d4+1d4 · 小刀 25% 1d4+1d4",
    );
  });

  it("is found under a name, though it gives no HP", () => {
    const file = JSON.stringify({ investigators: { Ada: { str: 50 }, Ben: { 屬性: { 力量: 60 } } } });
    expect(charactersIn(file).map((one) => parseCharacter(one.character, rules).name)).toEqual(["Ada", "Ben"]);
  });

  it("comes back from an export as it was", () => {
    const table = new Investigators({ ...ADA, attacks: { cane: "45% 1d6" }, occupation: "nurse" });
    table.type(".st hp-7 san-2", 1);
    const view = viewSheet(table.sheet("Ada"), "player");
    const json = JSON.parse(JSON.stringify(characterJson({ ...view, ...view.details }, rules.currency)));
    expect(new Investigators(json).page()).toBe(table.page());
  });

  it("is rolled up once, with the best skill first", () => {
    const table = blank();
    table.play("investigator", { who: "Ada", skills: ["聆聽", "law"] }, 6, 6, 6);
    table.play("investigator", { who: "Ada", skills: ["law"] }, 1, 1, 1);
    const values = ["str", "con", "siz", "luck", "hp", "san", "law", "listen"].map((name) => table.value(name));
    expect(values).toEqual([90, 45, 60, 45, 10, 45, 70, 20]);
    expect(() => new Investigators().play("investigator", { who: "Ada", skills: [] })).toThrow("finished");
  });

  it("takes one of the sets that .coc rolls by its button", () => {
    const table = blank();
    expect(table.type(".coc2", 6, 6, 6).split("\n")[0]).toMatch(/STR90 CON45 SIZ60 .* Luck45 \[450\/495\]/);
    table.type(table.offers[0].line);
    expect([table.value("str"), table.value("luck")]).toEqual([90, 45]);
  });
});
