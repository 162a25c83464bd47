import { describe, expect, it } from "vitest";
import { reportPlay, reportState } from "../../../src/game/report.js";
import { asPlayer } from "../../game/books.js";
import { ADA, BEN, Investigators, rules } from "./investigators.js";

/** Ada has 12 HP, DEX 60, Dodge 30 and a revolver at 60. Ben has DEX 40, Brawl 60 and a damage bonus of 1d4. */
function against(stats = {}, ...characters) {
  const table = new Investigators(...characters);
  table.play("spawn", { name: "Thing", hp: 60, stats, attacks: { claws: "50% 1d6" } });
  return table;
}
const lost = (table, name) => table.sheet(name).maxHp - table.sheet(name).hp;
const blow = (table, amount, ...faces) => table.play("damage", { who: "Ada", amount: String(amount) }, ...faces);

describe("a blow", () => {
  it.for([
    ["dodge", [40, 30], 0, 0],
    ["dodge", [20, 30, 2], 2, 0],
    ["dodge", [40, 31, 2], 2, 0],
    ["fight back", [40, 25, 2], 2, 0],
    ["fight back", [40, 2, 2], 0, 2],
    ["fight back", [51, 26], 0, 0],
    ["fight back", [100, 26], 0, 0],
    ["none", [50, 2], 2, 0],
    ["none", [10, 1], 6, 0],
  ])("met with %s on %j is settled by the levels", ([defence, faces, ada, thing]) => {
    const table = against();
    table.play("attack", { who: "Thing", target: "Ada", defence }, ...faces);
    expect([lost(table, "Ada"), lost(table, "Thing")]).toEqual([ada, thing]);
  });

  it.for([
    ["Ada", "手槍", [60, 4], 4],
    ["Ada", "revolver", [12, 4], 14],
    ["Ada", "shotgun", [5], 24],
    ["Ben", "徒手", [60, 2, 3], 5],
    ["Ben", "木棍", [12], 10],
    ["Ben", "kitchen knife", [12, 3], 11],
  ])("by %s with %s on %j does its damage", ([who, weapon, faces, damage]) => {
    const table = against();
    table.play("attack", { who, target: "Thing", weapon, defence: "none" }, ...faces);
    expect(lost(table, "Thing")).toBe(damage);
  });

  it("that is one of several shots has a penalty die, and cannot be dodged", () => {
    const table = against({ dodge: 99 });
    table.play("attack", { who: "Ada", target: "Thing", shots: 2 }, 20, 7, 20, 5, 4);
    expect(lost(table, "Thing")).toBe(4);
  });

  it("loses what armour stops, and the table does not learn how much", () => {
    const table = against({ 護甲: 3 });
    expect(table.play("attack", { who: "Ada", target: "Thing" }, 50, 8)).toContain("stops some");
    table.play("damage", { who: "Thing", amount: "2", pierce: true });
    expect(lost(table, "Thing")).toBe(7);
  });

  it("needs a weapon that is known, and a foe a chance rather than a bonus", () => {
    expect(() => against().play("attack", { who: "Ada", target: "Thing", weapon: "teapot" })).toThrow("revolver");
    expect(() => against().play("spawn", { name: "Rat", attack: "+2 1d4" })).toThrow("45% 1d6");
  });
});

describe("a blow's card", () => {
  it("has the attack with its damage, and then the defence", () => {
    const card = against().play("attack", { who: "Thing", target: "Ada", defence: "dodge" }, 40, 90, 2);
    expect(card.split("\n")).toEqual([
      expect.stringMatching(/hits Ada.*HP 12 → 10/),
      expect.stringMatching(/Ada.*= 90.*Dodge 30/),
    ]);
  });

  it("gives the number of full damage, and says that dice cancelled out", () => {
    expect(against().play("attack", { who: "Ben", target: "Thing", weapon: "brick", defence: "none" }, 2)).toContain(
      "full damage, 8",
    );
    expect(against().play("attack", { who: "Ada", target: "Thing", shots: 2, bonus: 1 }, 90, 90)).toContain(
      "cancel out",
    );
  });

  it("names the skill of a weapon that was written with its chance, and ticks it for fighting back", () => {
    const table = against({}, ADA, { ...BEN, attacks: { 警棍: "60% 1d6+db" } });
    expect(table.play("attack", { who: "Thing", target: "Ben", defence: "fight back" }, 90, 40)).toContain("Brawl 60");
    expect(table.ticks("Ben")).toEqual(["Brawl"]);
  });
});

describe("a check that is typed in a fight", () => {
  function fighting(count) {
    const table = new Investigators();
    table.play("spawn", { name: "會社打手", hp: 30, count, stats: { dex: 10 }, attacks: { 木棍: "50% 1d6" } });
    table.play("fight", { step: "start" });
    return table;
  }

  it.for([
    ".ra手枪 會社打手 2",
    "。ra手槍 打手2",
    ".ra手枪打手2",
    ".rc handgun @會社打手 2",
    ".ra revolver 打手 2",
    "cc 60 手槍 打手2",
  ])("as %s is the attack, and ends the turn", (line) => {
    const table = fighting(2);
    table.type(line, 50, 7);
    expect([lost(table, "會社打手 2"), table.current]).toEqual([7, "Ben"]);
  });

  it("is the attack when it is opposed to a foe", () => {
    const table = fighting(2);
    table.type(".rav 斗殴 闪避 @會社打手 1", 20, 90, 3);
    expect([lost(table, "會社打手 1"), table.current]).toEqual([3, "Ben"]);
  });

  it("needs no name for the only foe, and counts the penalty of several shots once", () => {
    expect(
      fighting(1)
        .type(".ra 2#p 手槍", 90, 9, 90, 9)
        .match(/misses 會社打手.*penalty die ×1/g),
    ).toHaveLength(2);
  });

  it.for([
    [".ra手枪", ".ra 手枪 會社打手 1. It can be: 會社打手 1, 會社打手 2"],
    [".ra手枪 黑田", "Name the target"],
    [".ra斗殴 @Ben", "Name the target"],
    [".ra手枪90 打手1", "own value"],
    [".rah手枪 打手1", "in the open"],
    [".ra步枪 打手1", "no such weapon"],
    [".ra 4#手枪 打手1", "at most 3"],
  ])("as %s is refused before any die", ([line, why]) => {
    const table = fighting(2);
    expect(() => table.type(line, 50)).toThrow(why);
    expect([table.dice, table.current]).toEqual([[50], "Ada"]);
  });

  it.for([".ra急救", ".ra 急救 Ben", ".ra急救 @Ben"])("as %s is the aid", (line) => {
    const table = fighting(1);
    table.play("damage", { who: "Ben", amount: "3" });
    table.type(line, 20);
    expect([lost(table, "Ben"), table.current]).toEqual([2, "Ben"]);
  });

  it("stays a roll if it is of another skill, or was asked for", () => {
    const table = fighting(1);
    table.type(".ra 聆聽");
    table.play("check", { who: ["Ada"], what: "handgun", ask: true });
    table.type(".ra 手槍", 50);
    expect([lost(table, "會社打手"), table.current, table.state.checks]).toEqual([0, "Ada", []]);
  });
});

describe("a wound", () => {
  it.for([
    [[[5]], []],
    [[[6, 60]], ["major wound"]],
    [[[6, 61]], ["major wound", "unconscious"]],
    [[[5], [5], [5]], ["unconscious"]],
    [
      [[6, 1], [5], [1]],
      ["major wound", "dying"],
    ],
  ])("of %j has its effect", ([blows, conditions]) => {
    const table = new Investigators();
    for (const one of blows) blow(table, ...one);
    expect([table.conditions(), table.sheet("Ada").dead]).toEqual([conditions, false]);
  });

  it("of all one's HP kills", () => {
    const table = new Investigators();
    blow(table, 12);
    expect(table.sheet("Ada").dead).toBe(true);
  });

  it("is treated once, but the dying until they are saved", () => {
    const table = new Investigators();
    for (const amount of [5, 7]) blow(table, amount);
    for (const face of [31, 30]) table.play("treat", { who: "Ben", target: "Ada" }, face);
    expect([table.sheet("Ada").hp, table.conditions()]).toEqual([1, ["major wound"]]);
    expect(() => table.play("treat", { who: "Ben", target: "Ada" })).toThrow("no more");
    table.play("heal", { who: "Ada", amount: "5" });
    expect(table.conditions()).toEqual([]);
  });

  it("kills the dying if time passes", () => {
    const table = new Investigators();
    for (const amount of [5, 7]) blow(table, amount);
    table.play("time", { minutes: 2 }, 60, 61);
    expect(table.sheet("Ada").dead).toBe(true);
  });

  it("heals by a point in a night, which also restores MP", () => {
    const table = new Investigators();
    table.type(".st hp-3 mp-5");
    table.play("rest", { who: "Ada" });
    expect([table.value("hp"), table.value("mp")]).toEqual([10, 12]);
  });
});

describe("first aid outside a fight", () => {
  function wounded() {
    const table = new Investigators(ADA, BEN, { ...BEN, name: "林美雲" });
    for (const who of ["Ben", "林美雲"]) table.play("damage", { who, amount: "3" });
    return table;
  }

  it.for([".ra 急救 林美雲", ".ra急救林美雲", ".ra 急救 美雲"])(
    "as %s heals, after another healer has failed",
    (line) => {
      const table = wounded();
      expect(table.play("treat", { who: "Ben", target: "林美雲" }, 90)).toContain("on 林美雲");
      table.type(line, 10);
      expect(lost(table, "林美雲")).toBe(2);
    },
  );

  it.for([10, 90])("is refused, and is no loose roll, after the healer's own try of %i", (face) => {
    const table = wounded();
    table.type(".ra 急救 Ben", face);
    expect(() => table.type(".ra 急救 Ben")).toThrow("Nothing was rolled");
  });

  it.for([".push", ".luck"])("heals by %s, though another patient was treated since", (line) => {
    const table = wounded();
    table.play("treat", { who: "Ada", target: "Ben" }, 40);
    table.play("treat", { who: "Ada", target: "林美雲" }, 10);
    table.type(line, 10);
    expect(lost(table, "Ben")).toBe(2);
  });

  it("says that a stranger is better", () => {
    const table = against();
    table.play("damage", { who: "Thing", amount: "5" });
    expect(table.play("treat", { who: "Ada", target: "Thing" }, 10)).toContain("Thing better, now hurt");
  });
});

describe("a fight", () => {
  it("has someone fight back with what they last struck with", () => {
    const table = against({ dex: 55 }, { ...ADA, items: ["pickaxe"] });
    table.play("fight", { step: "start" });
    table.play("attack", { who: "Ada", target: "Thing", weapon: "fists" }, 90, 90);
    const card = table.play("attack", { who: "Thing", target: "Ada", defence: "fight back" }, 90, 10);
    expect(card).toMatch(/unarmed.*Fight back/);
  });

  it("tells the DM what is declared and who passed, and the table when its end drops an action", () => {
    const table = against({ dex: 50 });
    table.play("fight", { step: "start" });
    table.typeAs(asPlayer("Ben"), ".ra 鬥毆 Thing");
    expect(reportState(table.state, rules)).toContain("Ben has declared for their next turn: attack unarmed Thing");
    table.with({ actor: asPlayer("Ada") }).play("fight", { step: "next", who: "me" });
    expect(table.toldDm).toContain("Ada ends their turn");
    table.with({ actor: { role: "dm", speakers: [] } });
    expect(table.play("fight", { step: "end" })).toContain("What Ben had declared is dropped");
  });

  it("leaves out of its report a question that has been answered", () => {
    const table = against({ dex: 90 });
    table.play("fight", { step: "start" });
    table.play("attack", { who: "Thing", target: "Ada" });
    const asking = table.last;
    expect(reportPlay(asking, rules)).toContain("asked for a reaction");
    table.type(".ra 閃避");
    expect(reportPlay([...asking, ...table.last], rules)).not.toContain("asked for a reaction");
  });

  const orderOf = (table) => table.state.fight.order.map(({ who }) => who);

  it("goes by DEX, and a gun that is ready goes sooner", () => {
    const [plain, armed] = [against(), against({}, ADA, { ...BEN, conditions: ["舉槍待發"] })];
    for (const table of [plain, armed]) table.play("fight", { step: "start" });
    expect([plain, armed].map(orderOf)).toEqual([
      ["Ada", "Thing", "Ben"],
      ["Ben", "Ada", "Thing"],
    ]);
  });

  it("gives a bonus die against someone who has already met a blow in the round", () => {
    const table = against({ dex: 10 });
    table.play("fight", { step: "start" });
    const cards = ["Ada", "Ben"].map((who) =>
      table.play("attack", { who, target: "Thing", weapon: "fists" }, 90, 9, 90),
    );
    expect(cards.map((card) => card.includes("bonus die"))).toEqual([false, true]);
  });

  it("is over when the last foe is knocked out", () => {
    const table = against();
    table.play("fight", { step: "start" });
    table.play("damage", { who: "Thing", amount: "30" }, 51);
    expect([table.state.fight, table.sheet("Thing").hp]).toEqual([undefined, 30]);
  });

  it("has the dying roll for each turn that they miss", () => {
    const table = against();
    table.play("fight", { step: "start" });
    for (const amount of [5, 7]) blow(table, amount, 100);
    const round = (face) => ["Thing", "Ben"].map((who) => table.play("fight", { step: "next", who }, face));
    round(60);
    expect(table.sheet("Ada").dead).toBe(false);
    round(61);
    expect(table.sheet("Ada").dead).toBe(true);
  });
});

describe("the damage bonus", () => {
  it.for([
    ["Ben", "1d4+db", 5],
    ["Ben", "1d4 + DB", 5],
    ["Ben", "1d4＋傷害加值", 5],
    ["Ben", "1d4+db/2", 3],
    ["Ada", "1d4+db", 2],
  ])("of %s is in an attack's %s", ([who, damage, amount]) => {
    const table = against();
    table.play("attack", { who, target: "Thing", weapon: "酒瓶", damage, defence: "none" }, 20, 2, 3);
    expect(lost(table, "Thing")).toBe(amount);
  });

  it("is the roller's or a skill's user's, and never the victim's", () => {
    const table = against();
    expect(table.play("roll", { who: "Ben", dice: "1d6+db" }, 2, 3)).toContain("= 5");
    expect(() => table.play("damage", { who: "Ben", amount: "1d6+db" })).toThrow("whose damage bonus");
    table.with({ actor: asPlayer("Ben") }).play("damage", { who: "Thing", amount: "1d6+db" }, 2, 3);
    expect(lost(table, "Thing")).toBe(5);
  });
});

it("a foe dies of one blow of all its HP, and can then be examined but not treated", () => {
  const table = new Investigators();
  table.play("spawn", { name: "黑田所長", hp: 10 });
  table.play("attack", { who: "Ada", target: "黑田所長" }, 7, 4);
  expect([table.sheet("黑田所長").dead, table.toldDm]).toEqual([true, expect.stringMatching(/dies|dead/)]);
  expect(() => table.type(".ra 急救 黑田")).toThrow("dead");
  expect(table.type(".ra 醫學 黑田所長", 50)).toContain("Medicine");
});

describe("the end of a fight", () => {
  it("leaves a bout of madness to run, and lowers a gun that was ready throughout", () => {
    const table = against();
    const conditions = () => table.sheet("Ada").conditions.map(({ name }) => name);
    table.play("condition", { who: "Ada", name: "gun ready" });
    table.play("fight", { step: "start" });
    table.play("condition", { who: "Ada", name: "bout of madness", rounds: 9 });
    table.play("fight", { step: "next", who: "Ada" });
    expect(conditions()).toEqual(["gun ready", "bout of madness"]);
    table.play("fight", { step: "end" });
    expect(conditions()).toEqual(["bout of madness"]);
    table.play("time", { minutes: 1 });
    expect(conditions()).toEqual([]);
  });
});

describe("what someone last struck with", () => {
  const strike = (table, weapon) => table.play("attack", { who: "Ada", target: "Thing", weapon, more: true }, 99, 99);

  it("comes first on their card", () => {
    const table = against();
    const usual = () => rules.system.combat.options(table.context, table.sheet("Ada"))[0].calls[0].input.weapon;
    table.play("fight", { step: "start" });
    const best = usual();
    strike(table, "unarmed");
    expect(usual()).toBe("unarmed");
    strike(table, best);
    expect([usual(), best === "unarmed"]).toEqual([best, false]);
  });

  it("stays in their hand for the fight, though it was only picked up", () => {
    const table = against();
    table.play("fight", { step: "start" });
    strike(table, "chair");
    table.with({ actor: asPlayer("Ada") });
    expect(strike(table, "chair")).toContain("chair");
    expect(() => strike(table, "bottle")).toThrow("no such weapon");
  });
});

it("offers no push to a healer whom nobody plays", () => {
  const table = against();
  blow(table, 2);
  table.play("treat", { who: "Thing", target: "Ada" }, 90);
  expect(table.toldDm).not.toContain("may still");
});
