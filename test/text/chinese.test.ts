import { join } from "node:path";
import { describe, expect } from "vitest";
import { skillAt } from "../campaign/support.js";
import { tools } from "../stand-ins/claude.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { ChineseSession, strayLines } from "./chinese-session.js";

const BASIC_PARTY = [
  {
    name: "艾玲",
    hp: 8,
    max_hp: 12,
    coins: 27,
    dex: 3,
    strength: 1,
    resources: { 運氣: "2/3 long" },
    attacks: { 短劍: "+dex, 1d6+力量" },
  },
  { name: "石頭", hp: 20, coins: { sp: 5 }, 體質: 2 },
];
const abilities = { str: 16, dex: 14, con: 14, int: 15, wis: 10, cha: 8 };
const FIFTH_PARTY = [
  {
    name: "艾玲",
    race: "hill dwarf",
    class: "fighter",
    level: 3,
    abilities,
    skills: ["athletics"],
    coins: "20 gp",
    items: ["greatsword", "shortbow", "chain mail", "potion of healing"],
  },
  {
    name: "石頭",
    race: "high elf",
    class: "wizard",
    level: 3,
    abilities,
    spells: ["fire bolt", "magic missile", "mage armor", "sleep"],
  },
];
const BROKEN_FILES = { ...skillAt("空的", ""), ...skillAt("!", "甲"), ".claude/rules/規則.md": "見 @不存在.md" };

/** These need nothing of a game's own rules. */
async function playAnySystem(table) {
  const { ann, ben, gm } = table;
  await table.say(
    ann,
    "我喝湯。",
    ["pay", { from: "艾玲", to: "world", amount: "2 cp", reason: "熱湯" }],
    ["give", { from: "the world", to: "艾玲", item: "火把", reason: "撿到" }],
    ["roll", { who: "艾玲", dice: "1d20+dex", dc: 12, reason: "翻窗" }],
    ["time", { minutes: 90, reason: "閒聊" }],
    ["skill", { name: "loot", arguments: "fair", who: "艾玲" }],
  );
  await table.say(ann, "我拿他的錢。", ["pay", { from: "石頭", to: "艾玲", amount: "1 cp", reason: "借錢" }]);
  for (const [who, path, values] of [
    [ann, "roll", { arguments: "2d6+敏捷" }],
    [ann, "roll", { arguments: "1d20 優勢 暗骰" }],
    [ann, "roll"],
    [ann, "roll", { arguments: "2d6+帥氣" }],
    [ann, "pay"],
    [ann, "pay", { to: "巴圖", amount: "2" }],
    [ann, "pay", { to: "巴圖", amount: "很多" }],
    [ann, "pay", { to: "巴圖", amount: "900 金幣" }],
    [ann, "pay", { to: "石偷", amount: "2 銅幣" }],
    [ann, "pay", { to: "大家", amount: "2 銅幣" }],
    [ann, "pay", { to: "巴圖", amount: "2 銅幣" }],
    [ann, "shop"],
    [ann, "rest"],
    [ann, "rest"],
    [ann, "sheet"],
    [ann, "sheet", { name: "無名" }],
    [ann, "ledger"],
    ...["hp", "coins", "stats", "attacks", "resources", "items", "conditions", "dead"].map((part) => [
      gm,
      "character set",
      { name: "艾玲", part, value: "甲: 乙 丙" },
    ]),
    [gm, "character set", { name: "艾玲", part: "attacks", value: "甲" }],
    [gm, "character set", { name: "艾玲", part: "name", value: "長".repeat(99) }],
    [gm, "character set", { name: "艾玲", part: "level", value: "-3" }],
    [gm, "character set", { name: "石頭", part: "resources", value: "靈感: 2 短休" }],
    [ann, "clock"],
    [ann, "odds", { dice: "2d6", target: 7 }],
    [ann, "help"],
    [gm, "help"],
    [ann, "recap"],
    [ann, "memory"],
    [ann, "boundaries"],
    [ann, "journal"],
    [ann, "lookup", { query: "不存在的東西" }],
    [ann, "skill", { name: "飛天" }],
    [ann, "whisper", { message: "我偷看。" }],
    [ann, "fight"],
    [ann, "rewind"],
    [gm, "rewind"],
    [gm, "branches"],
    [gm, "usage"],
    [gm, "model"],
    [gm, "context"],
    [gm, "campaign show"],
    [gm, "campaign end"],
    [ben, "away"],
    [ben, "away"],
    [ann, "party"],
    [ann, "reactions"],
    [ann, "order", { who: "石頭", orders: "跳舞" }],
    [ann, "purse", { put: "2 銅幣" }],
    [ann, "purse", { take: "90 金幣" }],
    [ann, "split", { amount: "1 銅幣" }],
    [ann, "split", { amount: "4 銅幣" }],
    [gm, "gm deadline", { name: "漲潮", minutes: 60 }],
    [gm, "gm deadline", { name: "天亮" }],
    [gm, "gm time"],
    [gm, "gm pay", { to: "艾玲", amount: "1 銀幣" }],
    [gm, "gm condition", { who: "艾玲", name: "中毒", save: "體質" }],
    [gm, "gm condition", { who: "艾玲", name: "中毒" }],
    [gm, "gm condition", { who: "艾玲", name: "中毒", end: true }],
    [gm, "gm track", { who: "艾玲", name: "法力", change: -1 }],
    [gm, "gm give", { from: "石頭", item: "長劍" }],
    [gm, "gm do", { action: "飛天" }],
    [gm, "gm do", { action: "adjust" }],
    [gm, "gm do", { action: "調整", arguments: "艾玲 敏捷 1 原因=苦練" }],
    [gm, "gm roll", { dice: "1d6", secret: true }],
    [gm, "gm check", { who: "艾玲", what: "敏捷", dc: 10, ask: true }],
    [gm, "gm screen"],
    [gm, "gm steer", { text: "下雨" }],
    [gm, "gm give", { to: "艾玲", item: "繩子" }],
    [gm, "gm damage", { who: "艾玲", amount: "1" }],
    [gm, "gm spawn", { name: "不明物" }],
  ])
    await table.run(who, path, values);
  // The form shows translated names, which must lead back to the same entries.
  const form = await table.run(ann, "character edit");
  const { text } = await table.world.finished(table.world.discord.submit(form, {}));
  expect(text).toBe(table.written("沒有任何變動。"));
  await table.suggest(ann, "skill", "name");
  await table.suggest(gm, "campaign start", "template");
  await table.suggest(gm, "gm do", "action");
  await table.suggest(gm, "gm check", "what");
  await table.suggest(gm, "gm fight", "step");
  await table.say(ann, "。r 1d20+力量");
}

describe.each(["zh-TW", "zh-CN"])("a campaign written in %s", (script) => {
  it("shows no English under the basic rules", async ({ world }) => {
    const table = new ChineseSession(world, script);
    const { ann, ben, gm } = table;
    await table.open("未知: 甲", BASIC_PARTY, BROKEN_FILES);
    await playAnySystem(table);
    await table.run(ann, "check", { arguments: "敏捷 溜過守衛" });
    await table.say(
      ben,
      "我開門。",
      ["spawn", { name: "巨鼠", hp: 7, defense: 12, attack: "+2 1d4", initiative: 2 }],
      ["fight", { step: "start" }],
      ["condition", { who: "巨鼠", name: "prone" }],
    );
    await table.say(ann, "我砍牠。", ["attack", { who: "艾玲", target: "巨鼠", reaction: true }]);
    await table.fight(ann, ben);
    for (const path of ["fight", "rest", "chronicle"]) await table.run(ann, path);
    await table.run(gm, "sheet", { name: "巨鼠" });
    expect(strayLines(table.shown, script), "these lines are not all Chinese").toBe("");
    expect(table.shown).toContain(table.written("敏捷 3 → 4 · 苦練"));
    expect(table.shown).toMatch(/2d6\+敏捷 → .* \+ 3 = /);
    expect(JSON.stringify(world.claude.calls[0].body.system)).toContain(
      script === "zh-TW" ? "Traditional" : "Simplified",
    );
  });

  it("shows no English under fifth edition", async ({ world }) => {
    const table = new ChineseSession(world, script);
    const { ann, ben, gm } = table;
    await table.open("system: 5e", FIFTH_PARTY);
    await playAnySystem(table);
    for (const [who, path, values] of [
      [ann, "check", { what: "運動", attempt: "爬牆" }],
      [ann, "check", { what: "飛行" }],
      [ann, "save", { what: "敏捷", edge: "優勢" }],
      [ann, "save", { what: "帥氣" }],
      [ann, "save", { what: "敏捷", edge: "隨便" }],
      [ben, "cast", { spell: "法師護甲" }],
      [ben, "cast", { spell: "火球術" }],
      [ben, "cast", { spell: "火求" }],
      [ben, "cast"],
      [ben, "cast", { spell: "魔法飛彈", level: "高" }],
      [ben, "cast", { spell: "魔法飛彈" }],
      [ann, "use", { what: "回氣" }],
      [ann, "use", { what: "治療藥水" }],
      [ann, "use", { what: "神器" }],
      [ann, "rest", { arguments: "短休" }],
      [ann, "rest", { arguments: "小睡" }],
      [ann, "use", { what: "回氣" }],
      [ann, "use", { what: "治療藥水" }],
      [ann, "use", { what: "動作如潮" }],
      [ben, "sheet"],
      [ann, "character level"],
      [ann, "character new"],
      [gm, "join"],
      [gm, "leave"],
      ...["擒抱", "掩護"].map((query) => [ann, "lookup", { query }]),
    ])
      await table.run(who, path, values);
    for (const line of [
      "!check 隱匿",
      "!save 體質",
      "!a",
      "!a 巨劍",
      "!cast",
      "!g ss",
      "!g coins",
      "!g hp",
      "!g 亂來",
      "!i next",
      "!check",
    ])
      await table.say(ann, line);
    await table.say(ann, "我開門。", ["spawn", { name: "Goblin", count: 2 }], ["spawn", { name: "Ogre" }]);
    await table.suggest(ann, "attack", "target");
    await table.suggest(ann, "attack", "weapon");
    await table.suggest(ann, "attack", "edge");
    await table.suggest(gm, "gm spawn", "name");
    await table.suggest(gm, "gm damage", "type");
    await table.suggest(ben, "cast", "spell");
    await table.suggest(ben, "cast", "ritual");
    await table.suggest(ben, "rest", "arguments");
    await table.run(ann, "attack", { target: "食人魔", weapon: "長矛" });
    await table.run(ann, "attack", { target: "無名" });
    await table.run(ann, "attack", { target: "食人魔" });
    await table.run(gm, "fight", { step: "start" });
    await table.run(ben, "cast", { spell: "火焰箭", targets: "食人魔" });
    await table.fight(ann, ben);
    await table.run(gm, "sheet", { name: "Goblin 2" });
    await table.run(ann, "chronicle");
    expect(strayLines(table.shown, script), "these lines are not all Chinese").toBe("");
  });

  it("shows no English under the percentile rules", async ({ world }) => {
    const table = new ChineseSession(world, script);
    const { ann, ben, gm } = table;
    await table.open("system: percentile", [
      { name: "艾玲", hp: 11, coins: 90 },
      { name: "石頭", hp: 11, coins: 90 },
    ]);
    for (const who of [ann, ben]) await table.say(who, ".st 力量50敏捷60體質50體型60意志55智力70幸運60偵查65鬥毆50");
    await playAnySystem(table);
    const typed =
      ".ra 偵查|.rab 困難聆聽|.rap 飛天|.ra|.rh|.sc 1/1d6|.sc 6/6|.sc 亂|.en 偵查|.ti|.li|.coc|.st|.st show|.st hp-1|.st 亂|cc 60 聆聽";
    for (const line of typed.split("|")) await table.say(ann, line);
    await table.run(gm, "gm sanity", { who: "石頭", loss: "0/1d4" });
    await table.say(
      ben,
      "我開門。",
      ["spawn", { name: "溺行者", hp: 12, attacks: { 爪: "40% 1d4" } }],
      ["fight", { step: "start" }],
    );
    await table.fight(ann, ben);
    await table.run(ann, "chronicle");
    expect(strayLines(table.shown, script), "these lines are not all Chinese").toBe("");
  });

  it("answers to Chinese names in the terminal, where a campaign's own skill keeps its name", async ({ world }) => {
    const { written } = new ChineseSession(world, script);
    const folder = writeTree(
      join(world.root, written("酒館")),
      written({
        "CLAUDE.md": "渡口的鐵壺旅店，店主叫巴圖。見 @不存在.md",
        "state.json": { hp: 9, dex: 2, coins: 30 },
        ...skillAt("時間", "---\ndescription: 看鐘\nnarrate: 否\n---\n!`roll 1d12 看鐘`"),
      }),
    );
    const lines = [
      "/擲骰 2d6+敏捷",
      "/付錢 對象:巴圖 金額:2銅幣",
      "/角色 修改 生命值 5",
      "/時間",
      "/角色 修改",
      "/角色",
      "/帳本 甲",
      "/飛",
      "/commands",
    ];
    const { output } = await world.cli(["play", folder], { input: written(lines).join("\n") });
    expect(strayLines(output.replace(folder, ""), script)).toBe("");
    for (const words of ["+ 2 = ", "28 銅幣", "HP 9 → 5", "看鐘", "缺少"]) expect(output).toContain(written(words));
  });

  it("finds notes and lore that were written in the other script", async ({ world }) => {
    const [stored, asked] = script === "zh-TW" ? ["铁匠欠债", "鐵匠欠債"] : ["鐵匠欠債", "铁匠欠债"];
    const { ann } = world;
    await world.seat({ "CLAUDE.md": `${asked}。`, "references/public/lore.md": `${stored}三十兩。` });
    await world.say(ann, "好。", [tools(["remember", { about: "Mira", note: `${stored}未還。`, known: true }])]);
    expect((await world.run(ann, "lookup", { query: asked })).text).toContain(`${stored}三十兩`);
    expect((await world.run(ann, "memory", { about: asked })).text).toContain(`${stored}未還`);
    const calls = await world.say(ann, "好。", [tools(["search", { query: asked }])]);
    expect(JSON.stringify(calls.at(-1).results)).toContain(`${stored}三十兩`);
  });
});
