import { describe, expect, it } from "vitest";
import { rollCheck } from "../../../src/game/answers.js";
import { levelOf, rollD100 } from "../../../src/systems/percentile/d100.js";
import { asPlayer } from "../../game/books.js";
import { Investigators, rules, verbFor } from "./investigators.js";

describe("a d100", () => {
  it.for([
    [65, "regular", false, { 1: "critical", 2: "extreme", 13: "extreme", 14: "hard", 32: "hard", 33: "regular" }],
    [65, "regular", false, { 65: "regular", 66: "failure", 99: "failure", 100: "fumble" }],
    [49, "regular", false, { 95: "failure", 96: "fumble" }],
    [65, "hard", false, { 32: "hard", 33: "failure", 96: "fumble" }],
    [65, "extreme", false, { 13: "extreme", 14: "failure" }],
    [120, "regular", false, { 99: "regular", 100: "fumble" }],
    [65, "regular", true, { 5: "critical", 6: "extreme", 95: "failure", 96: "fumble" }],
    [3, "regular", true, { 3: "critical", 4: "failure" }],
    [98, "regular", true, { 98: "regular", 99: "fumble" }],
  ])("against %i, %s, by house rule %s, has its level", ([value, difficulty, house, levels]) => {
    const judged = Object.keys(levels).map((result) => [result, levelOf(Number(result), value, difficulty, house)]);
    expect(Object.fromEntries(judged)).toEqual(levels);
  });

  it.for([
    [1, [74, 3], 34],
    [-1, [34, 7], 74],
    [1, [30, 10], 30],
    [-1, [30, 10], 100],
    [2, [55, 9, 10], 5],
  ])("with %i extra dice shares its units die", ([dice, faces, total]) =>
    expect(rollD100(() => faces.shift(), dice).total).toBe(total),
  );
});

describe("a typed check", () => {
  it.for([
    [".ra 侦查", "= 40 · success · Spot Hidden 65"],
    ["。ra偵查", "= 40 · success · Spot Hidden 65"],
    [".raspot hidden the desk", "= 40 · success · “the desk” · Spot Hidden 65"],
    [".ra 困难侦查", "= 40 · failure · hard Spot Hidden 32"],
    [".ra 侦查 極難", "= 40 · failure · extreme Spot Hidden 13"],
    [".ra 侦查80", "= 40 · hard success · Spot Hidden 80 · not the sheet's value"],
    ["．ｒａ 侦查＋１５", "hard success · Spot Hidden 80"],
    [".ra 侦查 2楼", "“2楼” · Spot Hidden 65"],
    [".ra 力量/2", "failure · STR 25"],
    [".ra 急救", "failure · First Aid 30"],
    [".ra50", "= 40 · success · chance 50"],
    [".ra 煮飯70", "success · “煮飯” · chance 70"],
    [".rab 侦查", "[~40~, 20] = 20 · hard success · Spot Hidden 65 · bonus die ×1"],
    [".rap2侦查", "= 90 · failure · Spot Hidden 65 · penalty die ×2"],
    [".ra b2 侦查", "bonus die ×2"],
    [".ra 侦查 獎勵骰", "bonus die ×1"],
    [".rabrawl", "failure · Brawl 25"],
    [".rapow", "success · POW 60"],
    [".rabstr", "STR 50 · bonus die ×1"],
    [".rahandgun", "success · Handgun 60"],
    [".ra 3#p 手枪", "Handgun 60 · penalty die ×1\n🎲"],
    [".ra 潜行 @Ben", "Ben 1d100 → [40] = 40 · success · Stealth 50"],
    [".rav 侦查 潜行 @Ben", "Ben wins"],
    [".rav 侦查,b 潜行 @Ben", "Spot Hidden 65 · bonus die ×1"],
    ["cc 80 偵查", "hard success · Spot Hidden 80"],
    ["cc1 65 偵查", "= 20 · hard success · Spot Hidden 65 · bonus die ×1"],
    ["ccn2 65", "= 90 · failure · chance 65 · penalty die ×2"],
    ["cc 30,5 聆聽,偵查", "hard success · Spot Hidden 5"],
    ["CC<=45", "success · chance 45"],
    [".rb 找門", "= 20 · “找門” · bonus die ×1"],
  ])("%s is understood", ([line, card]) => expect(new Investigators().type(line, 40, 2, 9)).toContain(card));

  it.for([
    [".r", "1d100"],
    [".rd20", "d20"],
    [".rd 找門", "d100 找門"],
    [".r 2#d", "2#d100"],
    [".r 侦查", "1d100 #侦查"],
    [".r1d3+db", "1d3"],
    ["。rh", "secret 1d100"],
  ])("%s is a plain roll", ([line, dice]) => expect(new Investigators().type(line)).toBe(dice));

  it.for([
    [".ra(1)50", "set the die's result.*\\.ra 50"],
    [".ra (1) 侦查", "\\.ra 侦查$"],
    [".ra d20 侦查", "\\.ra 侦查$"],
    [".ra 50 侦查", "disagree.*\\.ra 侦查50"],
    [".sc 50 1/1d6", "disagree.*\\.sc 1/1d6"],
    [".sc 50", "disagree.*\\.sc 0/1d6"],
    [".sc (1) 1/1d6", "\\.sc 1/1d6"],
    [".sc", "\\.sc 1/1d6"],
    [".rab3 侦查", "at most 2"],
    [".ra 13#侦查", "1 to 12"],
    [".ra 侦查+1d10", "Write it like this"],
    [".ra 煮飯", "no skill"],
    [".ra hp", "not something to roll"],
    [".ra", "Write it like this"],
    [".rav 侦查", "@name"],
    ["ccb 50", "cc 60"],
    [".dp 50 侦查", "\\.en"],
  ])("%s is refused with the right form", ([line, words]) =>
    expect(() => new Investigators().type(line)).toThrow(new RegExp(words)),
  );

  it.for([".rain", ".stop", ".end of story", ".scary", ".time", "...ra", "cc", "cc 好喔", "ccc", ".lucky", ".push it"])(
    "is not what %s is",
    (line) => expect(verbFor(line)).toBeUndefined(),
  );

  it("follows the house rule with .ra, and the book with .rc", () => {
    const table = new Investigators().with({ rules: { ...rules, settings: { criticals: "house" } } });
    expect([".ra 侦查", ".rc 侦查"].map((line) => table.type(line, 4))).toEqual([
      expect.stringContaining("critical success"),
      expect.stringContaining("extreme success"),
    ]);
  });

  it("that is hidden leaves no trace for the table", () => {
    const table = new Investigators();
    for (const face of [5, 90]) expect(table.type(".rah 侦查", face)).toBe("🎲 A secret roll was made.");
    expect([table.offers, table.sheet("Ada").system]).toEqual([[], undefined]);
  });

  it.for([
    ["cc<=60 偵查", /= 30 · hard success · Spot Hidden 60/],
    ["cc(1)<=60 偵查", /Spot Hidden 60.*bonus die ×1/],
    ["CC2<=60", /bonus die ×2/],
    ["cc(-2)<=60 偵查", /penalty die ×2/],
    [".rav 力量 Ben", /Ada.*STR 50.*Ben.*STR 70/s],
    [".rav 潛行 聆聽 ben", /Ada.*Stealth.*Ben.*Listen/s],
  ])("reads %s", ([line, card]) => expect(new Investigators().type(line, 30)).toMatch(card));

  it("refuses more dice in brackets than there are, and takes a hidden roll of a skill for its check", () => {
    const table = new Investigators();
    expect(() => table.type("cc(3)<=60")).toThrow("cc1 60");
    table.type(".rh 聆聽", 37);
    expect(table.card("en", "player")).toMatch(/= 37 · success · Listen 40 · secret/);
  });

  it("breaks a tie of levels by the higher skill", () => {
    expect(new Investigators().type(".rav 潜行 @Ben", 15, 45)).toContain("Ben wins");
    expect(new Investigators().type(".rav 潜行 @Ben", 100, 60)).toContain("Both fail, and neither wins");
    expect(new Investigators().type(".rav 意志 @Ben", 50, 45)).toContain("Neither");
  });
});

describe("a failed check", () => {
  const labelsAfter = (line, ...faces) => {
    const table = new Investigators();
    table.type(line, ...faces);
    return table.offers.map(({ label }) => label.en);
  };

  it.for([
    [".ra 侦查", 74, ["Push", "Spend Luck (9)"]],
    [".ra 困难侦查", 74, ["Push", "Spend Luck (42)"]],
    [".ra 聆听", 95, ["Push"]],
    [".ra 手枪", 70, ["Spend Luck (10)"]],
    [".ra 侦查", 100, []],
    [".ra 幸运", 51, []],
    [".sc 0/1", 61, []],
    [".rav 侦查 @Ben", 70, []],
    [".ra 侦查 @Ben", 30, []],
  ])("%s on %i offers what the rules allow", ([line, face, labels]) => expect(labelsAfter(line, face)).toEqual(labels));

  it("is pushed once, on the same terms", () => {
    const table = new Investigators();
    table.type(".ra 困难侦查", 74);
    const [push, luck] = table.offers;
    expect(table.type(push.line, 40)).toMatch(/failure · hard Spot Hidden 32 · out of 65 · pushed\n.*price is high/);
    for (const { line } of [push, luck]) expect(() => table.type(line)).toThrow("one second chance");
  });

  it("is bought with Luck, which earns no tick", () => {
    const table = new Investigators();
    table.type(".ra 侦查", 74);
    expect(table.type(".luck")).toContain("from 74 to 65");
    expect([table.value("luck"), table.ticks()]).toEqual([41, []]);
    expect(() => table.type(".en 侦查")).toThrow("unless it took Luck");
  });

  it.for([
    ["that is another", (table) => table.type(".ra 聆听", 90)],
    ["too late", (table) => table.with({ turn: 6 }).play("time", { minutes: 5 })],
    ["too late", (table) => table.play("rest", { who: "party" })],
    ["too late", (table) => table.with({ turn: 9 })],
    ["no failed check", (table) => table.type(".ra 聆听", 10)],
    ["fumbled", (table) => table.type(".ra 聆听", 100)],
    ["sanity or Luck", (table) => table.type(".sc 0/1", 90)],
  ])("is past once the story moves on: %s", ([why, moveOn]) => {
    const table = new Investigators();
    table.type(".ra 侦查", 74);
    const [push] = table.offers;
    moveOn(table);
    expect(() => table.type(push.line)).toThrow(why);
  });

  it("outlasts the time that is booked in its own turn", () => {
    const table = new Investigators();
    table.type(".ra 侦查", 74);
    for (const minutes of [60, 5]) table.play("time", { minutes });
    expect(table.with({ turn: 6 }).type(".luck")).toContain("from 74 to 65");
  });

  it.for([
    [".ra 聆听", 95, "That takes 55 Luck, and Ada has 50."],
    [".ra 霰弹枪", 90, "That takes 65 Luck, and Ada has 50."],
    [".ra 大成功侦查", 20, "No amount of Luck"],
  ])("%s on %i says why Luck will not do", ([line, face, why]) => {
    const table = new Investigators();
    table.type(line, face);
    expect(() => table.type(".luck")).toThrow(why);
  });

  it("tells the DM which second chances are open", () => {
    const table = new Investigators();
    table.play("check", { who: ["Ada"], what: "listen" }, 45);
    expect(table.toldDm).toContain("may still push or spend Luck");
    expect(table.card()).not.toContain("may still");
    table.play("check", { who: ["Ada"], what: "listen" }, 100);
    expect(table.toldDm).not.toContain("may still");
  });

  it("is retried by the DM only for a player who has spoken", () => {
    const table = new Investigators();
    table.play("check", { who: ["Ada", "Ben"], what: "listen" }, 45, 45);
    expect(() => table.play("check", { who: ["Ben"], what: "listen", retry: "luck" })).toThrow("Ben's player");
    table.play("check", { who: ["Ada"], what: "listen", retry: "luck" });
    expect(table.value("luck")).toBe(45);
  });
});

describe("the DM's check", () => {
  it.for([
    [{ what: "困難偵查" }, "failure · hard Spot Hidden 32"],
    [{ what: "偵查", dc: 32 }, "failure · hard Spot Hidden 32"],
    [{ what: "偵查", dc: 15 }, "success · Spot Hidden 65"],
    [{ what: "listen", who: ["the porter"], dc: 45 }, "the porter 1d100 → [40] = 40 · success · Listen 45"],
  ])("rolls under the right value", ([input, card]) =>
    expect(new Investigators().play("check", { who: ["Ada"], ...input }, 40)).toContain(card),
  );

  it("judges a plain d100 as a roll under", () =>
    expect(new Investigators().play("roll", { dice: "1d100", dc: 32 }, 74)).toContain("failure"));

  it("keeps a monster's value from the table", () => {
    const table = new Investigators();
    table.play("spawn", { name: "Thing", stats: { listen: 77 } });
    expect(table.play("check", { who: ["Ada"], what: "stealth", against: "Thing", with: "listen" })).not.toContain(
      "77",
    );
    for (const line of [".ra 聆听 @Thing", ".st show @Thing", ".rav 潜行 聆听77 @Thing"])
      expect(() => table.type(line)).toThrow();
    expect(table.type(".rav 潜行 聆听 @Thing")).not.toContain("77");
  });

  it.for([
    ["Ben", 30, 1],
    ["Ben", 60, 0],
    ["Ada", 30, 0],
  ])("that waits for Ada, when %s spends %i minutes, leaves %i waiting", ([speaker, minutes, left]) => {
    const table = new Investigators();
    table.play("check", { who: ["Ada"], what: "listen", ask: true });
    table.with({ turn: 6, actor: { role: "dm", speakers: [speaker] } }).play("time", { minutes });
    expect(table.state.checks).toHaveLength(left);
  });

  it("is answered, on its own terms, by its button or by the same check", () => {
    const table = new Investigators();
    table.play("check", { who: ["Ada", "Ben"], what: "listen", difficulty: "hard", ask: true });
    for (const line of [".ra 侦查", ".ra 聆听99", ".rab 聆听"]) expect(table.type(line)).toContain("does not settle");
    expect(table.type(".ra 聆听", 30)).toContain("failure · hard Listen 20");
    table.with({ actor: asPlayer("Ben") }).dice.push(10);
    rollCheck(table, table.state.checks[0], table.sheet("Ben"));
    expect([table.state.checks, table.ticks("Ben")]).toEqual([[], ["Listen"]]);
  });
});

describe("a skill", () => {
  it("is ticked only by a success on its own merits", () => {
    const table = new Investigators();
    for (const line of [".rab 聆听", ".ra 急救90", ".ra 力量", ".ra 克苏鲁", ".ra 潜行 @Ben", ".ra 侦查"])
      table.type(line, 1);
    expect([table.ticks(), table.ticks("Ben")]).toEqual([["Spot Hidden"], []]);
  });

  it("improves on a roll above it, once for a tick and once in a day", () => {
    const table = new Investigators();
    for (const line of [".ra 侦查", ".ra 急救"]) table.type(line, 10);
    table.type(".en", 65, 31, 7);
    expect([table.value("侦查"), table.value("急救")]).toEqual([65, 37]);
    table.type(".ra 急救", 10);
    expect(() => table.type(".en 急救")).toThrow("no tick");
  });

  it("brings sanity when it reaches 90", () => {
    const table = new Investigators({ name: "Ada", pow: 50, skills: { law: 88 } });
    table.type(".ra law", 50);
    table.type(".en law", 89, 2, 3, 4);
    expect([table.value("law"), table.value("san")]).toEqual([90, 57]);
  });
});

describe("a sanity check", () => {
  it.for([
    [".sc 1/1d4", [60], 59],
    ["。sc1/1d4", [61, 3], 57],
    [".sc 1d4", [60], 60],
    [".sc 0/1d3+1", [100], 56],
    [".sc b 0/2", [90, 1], 60],
    [".sc 0/2 30", [40], 58],
    [".sc 8/8 --half --cap=3", [40], 57],
  ])("%s books its loss", ([line, faces, left]) => {
    const table = new Investigators();
    table.type(line, ...faces);
    expect([table.value("san"), table.conditions()]).toEqual([left, []]);
  });

  it.for([
    [70, ["temporary madness", "bout of madness"]],
    [71, []],
  ])("that takes 5 brings madness if INT succeeds, here on %i", ([face, conditions]) => {
    const table = new Investigators();
    table.type(".sc 5/5", 10, face);
    expect(table.conditions()).toEqual(conditions);
  });

  it.for([
    [60, ["indefinite madness", "bout of madness"]],
    [1440, []],
  ])("counts a fifth within a day, here after %i minutes", ([minutes, conditions]) => {
    const table = new Investigators();
    for (const line of [".sc 4/4", ".st san-4"]) table.type(line);
    table.play("time", { minutes });
    table.play("track", { who: "Ada", name: "理智", change: -4 });
    expect(table.conditions()).toEqual(conditions);
  });

  it("has no degrees of success, and says what came of the INT roll", () => {
    const table = new Investigators();
    expect(table.type(".sc 5/5", 2, 71)).toMatch(/= 2 · success · SAN.*does not go mad/s);
    expect(table.type(".sc 5/5", 2, 70)).toContain("and goes mad");
    expect(table.toldDm).toMatch(/its player plays it.*any loss brings another bout/);
    expect(table.type(".st show")).toMatch(/^Ada · temporary madness \(5 h\) · bout of madness/);
  });

  it("costs nothing during a bout, and brings another after it", () => {
    const table = new Investigators();
    table.type(".sc 5/5", 10, 10);
    expect(table.type(".sc 3/3")).toContain("loses no sanity");
    table.play("sanity", { who: ["Ada"], loss: "3/3", ask: true });
    table.play("track", { who: "Ada", name: "SAN", change: -3 });
    expect([table.value("san"), table.state.checks]).toEqual([55, []]);
    table.play("time", { minutes: 5 });
    table.type(".sc 1/1");
    expect([table.value("san"), table.conditions()]).toEqual([54, ["temporary madness", "bout of madness"]]);
  });

  it("is made good by dice, rolled for each of the party", () => {
    const table = new Investigators();
    table.play("track", { who: "party", name: "理智", change: "1d6" }, 2, 5);
    table.play("track", { who: "Ada", name: "MP", change: "-1d20" }, 20);
    expect([table.value("san"), table.value("san", "Ben"), table.value("mp")]).toEqual([62, 65, 0]);
  });

  it("that takes the last point is the end", () => {
    const table = new Investigators();
    table.play("sanity", { who: ["Ada"], loss: "99/99" });
    expect([table.value("san"), table.conditions()]).toEqual([0, ["permanent madness"]]);
  });

  it("that the DM asked for costs what the DM said", () => {
    const table = new Investigators();
    table.play("sanity", { who: ["Ada"], loss: "3/4", ask: true });
    table.type(".sc 0/0 99", 61);
    expect([table.value("san"), table.state.checks]).toEqual([56, []]);
  });

  it("has a bout for every face of both tables", () => {
    const table = new Investigators();
    const faces = Array.from({ length: 10 }, (_, place) => place + 1);
    const bouts = [".ti", "ccsu"].flatMap((line) => faces.map((face) => table.type(line, face).split("\n")[1]));
    expect(new Set(bouts.filter(Boolean)).size).toBe(20);
  });
});

describe("an opposed check's rival", () => {
  function withRivals() {
    const table = new Investigators();
    for (const name of ["黑田所長", "Old Tom Reed"]) table.play("spawn", { name });
    table.play("spawn", { name: "會社的打手", count: 2 });
    return table;
  }

  it.for([
    [".rav 恐嚇 意志 黑田", "黑田所長"],
    [".rav 恐嚇 意志 @黑田", "黑田所長"],
    [".rav 意志 所长", "黑田所長"],
    [".rav 恐嚇60 困難意志 打手2", "會社的打手 2"],
    [".rav stealth spot hidden tom", "Old Tom Reed"],
  ])("in %s is %s", ([line, name]) => expect(withRivals().type(line)).toContain(`🎲 ${name} `));

  it.for([
    [".rav 恐嚇 意志 阿滿", /no sheet.*阿滿/i],
    [".rav 意志 打手", /會社的打手 1, 會社的打手 2/],
    [".rav listen @om", /no sheet/i],
    [".rav stealth spot hidden", /@name/],
    [".rav 恐嚇 60", /@name/],
  ])("in %s is refused with the cause", ([line, cause]) => expect(() => withRivals().type(line)).toThrow(cause));
});
