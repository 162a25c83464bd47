import { describe, expect, it } from "vitest";
import { parseCharacter } from "../../src/campaign/sheets/reading.js";
import { parseMoney, worth } from "../../src/game/coins.js";
import { splitCount, thingKey } from "../../src/game/names.js";
import { agree, asPlayer, Books, coins, rules } from "./books.js";

function renamed(name, context) {
  const books = new Books();
  books.do("sheet", { who: "Bram", name });
  return books.with(context);
}
const pay = (books, to) => books.do("pay", { from: "Mira", to, amount: "3 cp" });

describe("a thing's name", () => {
  it.each([
    ["torch", "The Torches"],
    ["potion of healing", "some potions of healing"],
    ["knife", "knives"],
    ["cookie", "cookies"],
    ["key", "keys"],
    ["axe", "axes"],
    ["lens", "lenses"],
    ["compass", "compasses"],
    ["ox", "oxen"],
    ["torch", "another torch"],
    ["地圖", "一幅地圖"],
    ["石頭", "一些石頭"],
    ["thieves' tools", "Thieves’ Tools"],
    ["short sword", "short-swords"],
    ["治療藥水", "一瓶治疗药水"],
  ])("is the same as %s and as %s", (one, other) => {
    expect(thingKey(one)).toBe(thingKey(other));
  });

  it.each([
    ["sword +1", "sword -1"],
    ["WS", "W"],
    ["slots 1", "slots 2"],
    ["三叉戟", "戟"],
  ])("differs between %s and %s", (one, other) => {
    expect(thingKey(one)).not.toBe(thingKey(other));
  });

  it.each([
    ["3 torches", "torches", 3],
    ["two potions of healing", "potions of healing", 2],
    ["torch x3", "torch", 3],
    ["兩支火把", "火把", 2],
    ["3 個蘋果", "蘋果", 3],
    ["one torch", "torch", 1],
    ["2x torch", "torch", 2],
    ["2 healing potion", "healing potion", 2],
    ["Torch (2)", "Torch", 2],
    ["火把2支", "火把", 2],
    ["乾糧三份", "乾糧", 3],
    ["a torch", "torch", undefined],
    ["another torch", "torch", undefined],
    ...["2 handed sword", "45 revolver", "Nine Lives Stealer", "rations (5 days)", "七星劍"].map((one) => [one, one]),
    ...["10 foot pole", "50 feet of rope", "One Ring", "十字弓", "二十面骰", "4 leaf clover"].map((one) => [one, one]),
  ])("is counted rightly in %s", (words, name, count) => {
    expect(splitCount(words)).toEqual({ name, count });
  });
});

describe("an item", () => {
  it("is one stack, however it is written", () => {
    const books = new Books();
    for (const item of ["Torches", "a torch", "3 torches"]) books.do("give", { from: "Odo", to: "Mira", item });
    books.do("give", { from: "Mira", to: "Bram", item: "the torches", count: 2 });
    expect([books.sheet().items, books.sheet("Bram").items.at(-1)]).toEqual([
      [{ name: "torch", count: 5 }],
      { name: "torch", count: 2 },
    ]);
  });

  it("is one stack in a character's file", () => {
    const items = ["torch", "2 Torches", "乾糧x2", "三份干粮"];
    expect(parseCharacter({ items }, rules).items).toEqual([
      { name: "torch", count: 3 },
      { name: "乾糧", count: 5 },
    ]);
  });

  it("is refused with two counts", () => {
    expect(() => new Books().do("give", { from: "Odo", to: "Mira", item: "3 torches", count: 2 })).toThrow("How many");
  });
});

it("finds a stat, a resource and a condition in the other script", () => {
  const books = new Books({ turn: 1, actor: asPlayer("Mira") });
  books.do("edit", { who: "me", stats: { 偵查: 65 }, resources: { 幸運: "2" }, conditions: { 暈眩: true } });
  books.do("track", { who: "me", name: "幸运", change: -1 });
  books.do("condition", { who: "me", name: "晕眩", end: true });
  expect(books.do("roll", { dice: "1d4+侦查+幸运" }, 1)[0].roll.total).toBe(67);
  expect(books.sheet().conditions).toEqual([]);
});

it("finds a coin in the plural and in the other script", () => {
  const coin = (value, name) => ({ value, names: [name], shown: { en: name } });
  expect(worth(parseMoney("2 块灵石 3 pennies", [coin(10, "靈石"), coin(1, "penny")]))).toBe(23);
});

describe("a payment", () => {
  it.each([
    ["阿强", "阿強"],
    ["Cook", "the Cook"],
    ["The Stranger", "stranger"],
  ])("reaches %s as %s", (name, to) => {
    const books = renamed(name);
    pay(books, to);
    expect(coins(books, name)).toBe(53);
  });

  it.each([
    ["艾玲", ["艾琳", "愛玲", "爱琳", "玲艾", "艾玲小姐", "小玲", "艾莉", "艾冷", "玲", "艾玲的腰包"]],
    ["阿强", ["强哥", "強仔"]],
    ["Al", ["Ali", "Al's wallet", "Al's backpack", "Al's inventory", "Al of the North"]],
    ["Cook", ["the cook", "Cooks"]],
    ["Sam Smith", ["Smith", "sam"]],
    ["陈大勇", ["陳大永", "大勇", "陈勇"]],
    ["Brannoch", ["Branoch", "Brannock", "Barnnoch", "Bran", "Sir Brannoch"]],
    ["Zoë Vale", ["Zoe", "Vale", "Zoe Vael"]],
    ["Pip", ["Pipp", "Pips"]],
  ])("is refused for a near miss of %s, with a suggestion", (name, slips) => {
    for (const to of slips) expect(() => pay(renamed(name), to), to).toThrow(`If you mean ${name}`);
  });

  it.each([
    ["Ann", ["Odo", "the innkeeper", "inn", "world", "Ann's mother", "a friend of Ann", "Batu"]],
    ["Banks", ["the bank", "bank"]],
    ["Innes", ["inn", "the inn"]],
    ["Walter", ["waiter"]],
    ["Sam Smith", ["smith", "the smith"]],
    ["阿强", ["阿福", "老闆", "巴圖", "阿强的母親"]],
    ["艾玲", ["梅拉", "艾德", "酒館老闆"]],
  ])("goes to the world for a stranger to %s", (name, strangers) => {
    for (const to of strangers) expect(pay(renamed(name), to), to).toMatchObject([{ other: to }]);
  });

  it.each(["you", "me", "the party", "everyone", "你們"])("is refused for %s, who is no stranger", (to) => {
    expect(() => pay(new Books(), to)).toThrow("Name one character");
  });

  it("reaches the stranger by the word that its refusal gives", () => {
    expect(() => pay(renamed("Cook"), "the cook")).toThrow('write "world"');
    expect(pay(renamed("Cook"), "world")).toMatchObject([{ who: "Mira" }]);
  });

  it("reaches a monster in the plural", () => {
    const books = new Books();
    books.do("spawn", { name: "Goblin", hp: 5, defense: 5 });
    pay(books, "the goblins");
    expect(coins(books, "Goblin")).toBe(3);
  });

  it("is refused for the name of a character's player", () => {
    const party = [{ sheetId: "Bram", player: "Bob", away: false }];
    expect(() => pay(new Books({ party, actor: asPlayer("Mira") }), "bob")).toThrow("If you mean Bram");
  });

  it("goes to a name that a skill's author wrote, however near it is, but not to one that was typed", () => {
    const using = (typed) => renamed("Oda", { actor: { ...asPlayer("Mira"), inSkill: { arguments: typed } } });
    expect(pay(using("the ferry"), "Odo")).toMatchObject([{ other: "Odo" }]);
    expect(() => pay(using("Odo 3 cp"), "Odo")).toThrow("If you mean Oda");
  });

  it("tells apart two stored sheets whose names differ only in script", () => {
    const books = new Books();
    for (const name of ["阿强", "阿強"])
      books.add([{ type: "created", byScript: true, sheet: { ...parseCharacter({ name }, rules), id: name } }]);
    pay(books, "阿強");
    expect(["阿强", "阿強"].map((name) => coins(books, name))).toEqual([0, 3]);
  });
});

it("numbers a name that comes back when another sheet has it in the other script", () => {
  const books = renamed("阿強");
  books.add([{ type: "renamed", sheetId: "Mira", who: "Mira", name: "阿强", reason: "" }]);
  expect(books.state.sheets.map(({ name }) => name)).toEqual(["阿强 2", "阿強"]);
});

describe("a monster that the table has not met", () => {
  function lurking(context) {
    const books = new Books();
    const [{ sheet }] = new Books().do("spawn", { name: "Assassin", hp: 9, defense: 9 });
    books.add([{ type: "created", sheet: { ...sheet, hidden: true } }]);
    return books.with(context);
  }

  it("is a stranger to a player's actions", () => {
    const books = lurking({ actor: asPlayer("Mira") });
    expect(pay(books, "assassin")).toMatchObject([{ other: "assassin", otherId: undefined }]);
    expect(() => books.do("damage", { who: "Assassin", amount: "1" })).toThrow("no sheet");
    expect(() => books.do("fight", { step: "start", who: "Assassin" })).toThrow("no sheet");
  });

  it.each([
    ["the DM", {}, 3],
    ["a player", { actor: asPlayer("Mira") }, 0],
  ])("is paid on consent only if the DM named it: asked by %s", (_, context, paid) => {
    const books = lurking(context);
    books.do("pay", { from: "Bram", to: "Assassin", amount: "3 cp" });
    agree(books);
    expect([coins(books, "Bram"), coins(books, "Assassin")]).toEqual([47, paid]);
  });
});

it("shows the DM's healing dice under no name, and a skill's under its user's", () => {
  const roller = (context) => new Books(context).do("heal", { who: "Bram", amount: "1d8" })[0].who;
  expect([roller({}), roller({ actor: asPlayer("Mira") })]).toEqual([undefined, "Mira"]);
});

it("makes no roll for a near miss of a character", () => {
  expect(() => new Books().do("roll", { who: "Mria", dice: "1d20" })).toThrow("If you mean Mira");
});
