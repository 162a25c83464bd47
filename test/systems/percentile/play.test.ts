import { cpSync } from "node:fs";
import { expect } from "vitest";
import { templateFolder } from "../../../src/campaign/templates.js";
import { skipAhead } from "../../dm/memory/support.js";
import { tools } from "../../stand-ins/claude.js";
import { lastAsked } from "../../support/calls.js";
import { it } from "../../support/fixtures.js";
import { eventually } from "../../support/world.js";

const offered = (world) =>
  world.discord.posts(world.channel).flatMap(({ buttons }) => buttons.filter(({ label }) => /孤注|幸運/.test(label)));

async function open(world) {
  cpSync(templateFolder("ninth-lamp"), world.place({ "state.json": [] }), { recursive: true });
  await world.start();
  // A line as long as a generator's, from someone who has no seat yet.
  await world.say(world.ann, `。st 阿青-体质50体型60意志55幸运50侦查65聆听40\n${"会计5".repeat(200)}`);
  await world.run(world.ben, "join", { name: "大勇" });
}

it("plays a table's own rolls with no model, and tells the DM with the next line", async ({ world }) => {
  await open(world);
  world.dice.push(74, 30, 77, 31);
  await world.say(world.ann, ".ra侦查");
  expect((await world.press(world.ben, "孤注一擲")).text).toContain("由阿青的玩家決定");
  await world.press(world.ann, "孤注一擲");
  await eventually(() => !offered(world).length);
  await world.say(world.ann, ".rah 心理学");
  expect((await world.press(world.ann, "只給我看")).text).toContain("= 77 · 失敗");
  await world.say(world.ann, ".sc 3/3");
  expect(world.shown()).toMatch(/= 74 · 失敗 · 偵查 65.*= 30 · 困難成功.*理智：55 → 52\/99/s);
  expect(world.everShown()).not.toContain("77");
  expect((await world.run(world.ann, "odds", { dice: "1d100", target: 65 })).text).toContain("65.0%");
  expect([world.sheet("阿青").max_hp, world.claude.calls]).toEqual([11, []]);
  expect(lastAsked((await world.say(world.ann, "然後呢？"))[0])).toMatch(/hard success.*= 77/s);
});

it("wakes the DM for a roll that it asked for, and again when Luck changes it", async ({ world }) => {
  await open(world);
  await world.say(world.ann, "我聽。", [tools(["check", { who: ["阿青"], what: "聆聽", reason: "門後", ask: true }])]);
  world.dice.push(45);
  expect(lastAsked((await world.say(world.ann, ".ra 聆听"))[0])).toContain("阿青 failed");
  await world.press(world.ann, "花費幸運 5 點");
  expect(lastAsked(world.claude.calls.at(-1))).toMatch(/from 45 to 40.*Tell what happens now/s);
  await world.run(world.gm, "rewind", { turn: 1 });
  await world.press(world.gm, "倒帶");
  expect((await world.run(world.ann, "sheet")).text).toMatch(/幸運 50/);
});

it("offers no second chance that a later roll of the same turn has ended", async ({ world }) => {
  await open(world);
  world.dice.push(45, 1);
  const climb = ["check", { who: ["阿青"], what: "聆聽", reason: "門後" }];
  await world.say(world.ann, "我聽。", [
    tools(climb),
    tools(["sanity", { who: ["阿青"], loss: "0/1", reason: "哭聲" }]),
  ]);
  expect([world.shown(), offered(world)]).toEqual([expect.stringContaining("= 45 · 失敗"), []]);
});

it("takes back the offers of a failure that is rewound", async ({ world }) => {
  await open(world);
  await world.say(world.ann, "走。");
  world.dice.push(45);
  await world.say(world.ann, ".ra 聆聽");
  expect(offered(world)).toHaveLength(2);
  await world.run(world.gm, "rewind", { turn: 1 });
  await world.press(world.gm, "倒帶");
  await eventually(() => !offered(world).length);
});

it("books the DM's readying of a gun, a pickaxe and a dropped bundle with no GM", async ({ world }) => {
  await open(world);
  await world.say(world.ann, "走。", [tools(["give", { from: "牆後", to: "阿青", item: "骸骨", reason: "背起" }])]);
  for (const player of [world.ann, world.ben]) await world.run(player, "character done");
  const ready = (attacks) =>
    tools(
      ["give", { from: "阿青", to: "坑口", item: "骸骨", reason: "放下骸骨" }],
      ["condition", { who: "阿青", name: "gun ready" }],
      ["sheet", { who: "大勇", attacks, reason: "當武器" }],
    );
  await world.say(world.ann, "我放下骸骨。", [ready({ 十字鎬: "25% 1d6" })]);
  expect(world.shown()).toContain("十字鎬 鬥毆 1d6");
  expect(world.shown()).not.toContain("正在等");
  await world.say(world.ann, "再來。", [tools(["give", { from: "坑口", to: "阿青", item: "骸骨", reason: "背起" }])]);
  await world.say(world.ann, "我放下骸骨。", [ready({ 神劍: "90% 3d6" })]);
  expect(world.shown().split("正在等 GM")[1]).toMatch(/^[^骸]*神劍 90% 3d6[^骸]*$/);
});

it("keeps a check that is typed early for its player's turn", async ({ world }) => {
  await open(world);
  await world.say(world.ben, ".st 敏捷90");
  const foe = { name: "黑影", hp: 40, stats: { DEX: 10, INT: 0 }, attacks: { 爪: "5% 1d4" } };
  await world.say(world.ann, "誰？", [tools(["spawn", foe], ["fight", { step: "start" }])]);
  await world.say(world.ann, ".ra斗殴");
  expect(world.shown()).toContain("輪到時就會行動");
  world.dice.push(20, 90, 3);
  await world.press(world.ben, "結束回合");
  expect(world.sheet("黑影").hp).toBe(37);
});

it("answers a dice bot's other commands with no model", async ({ world }) => {
  await open(world);
  for (const line of [".help", "。jrrp", ".ri +2", ".log on", ".draw 塔羅", ".nn 林秋月", ".find 孤注一掷"])
    await world.say(world.ann, line);
  expect(world.shown()).toMatch(/\.sc 1\/1d6.*今日人品.*不必擲先攻.*chronicle.*沒有這個指令.*阿青 → 林秋月.*補足差額/s);
  expect((await world.run(world.ann, "help")).text).toContain(".nn 改名");
  expect((await world.run(world.ann, "lookup", { query: "大失敗怎麼算" })).text).toContain("96 到 99");
  expect(world.claude.calls).toEqual([]);
});

it.for([
  [".st 体质50体型60", true],
  ["。coc3", true],
  [".st show", false],
  [".ra 50", false],
])("seats a newcomer who types %s: %s", async ([line, isSeated], { world }) => {
  await open(world);
  await world.say(world.gm, line);
  expect(world.shown().match(/入座了|扮演/g)).toHaveLength(isSeated ? 3 : 2);
  expect(world.shown().includes("還沒有角色")).toBe(line === ".st show");
});

it("says what an asked roll has at stake, and gives the DM a bout in the table's words", async ({ world }) => {
  await open(world);
  const asks = tools(
    ["sanity", { who: ["阿青"], loss: "1/2d6", reason: "喉嚨", ask: true }],
    ["check", { who: ["大勇"], what: "說服", bonus: 1, reason: "名冊", ask: true }],
  );
  await world.say(world.ann, "我看。", [asks]);
  expect(world.shown()).toMatch(/請做理智檢定 · 損失 1\/2d6.*請做說服檢定 · 獎勵骰 ×1/s);
  world.dice.push(90, 6, 6, 7, 2);
  await world.say(world.ann, ".sc 0/1");
  expect(world.shown()).toMatch(/改用 1\/2d6.*五分之一.*阿青：你堅稱/s);
  expect(world.shown()).not.toContain("已定案");
  await world.say(world.ben, ".ra 說服");
  expect(JSON.stringify(world.claude.calls.map(lastAsked))).toContain("阿青: 你堅稱");
});

it("gives a draft its kit in one call, and keeps its values", async ({ world }) => {
  await open(world);
  await world.say(world.ann, "我帶著槍。", [
    tools(["investigator", { who: "阿青", items: ["左輪手槍", "相機", "蠟燭 x3"] }]),
  ]);
  expect((await world.run(world.ann, "sheet")).text).toMatch(/偵查 65.*左輪手槍 20% 1d10.*相機.*蠟燭 ×3/s);
});

it("lets a GM set anyone's values at once", async ({ world }) => {
  await open(world);
  await world.say(world.ann, "走吧。");
  await world.run(world.ben, "character done");
  for (const line of [".st 侦查80 @大勇", ".st 侦查+5 @大勇"]) await world.say(world.gm, line);
  expect((await world.run(world.ben, "sheet")).text).toContain("偵查 85");
});

it("runs a fight in which a player answers each blow, across a restart", async ({ world }) => {
  await open(world);
  await world.run(world.ben, "leave");
  const foe = { name: "黑影", hp: 40, stats: { DEX: 90, INT: 0 }, attacks: { 爪: "50% 1d4" } };
  await world.say(world.ann, "誰？", [tools(["spawn", foe], ["fight", { step: "start" }])]);
  expect(world.shown()).toContain("要閃避，還是反擊");
  await world.restart();
  world.dice.push(40, 3, 2);
  await world.say(world.ann, ".ra 斗殴");
  expect([world.sheet("黑影").hp, world.sheet("阿青").hp]).toEqual([38, 11]);
  world.dice.push(90, 90);
  await world.press(world.ann, "徒手 → 黑影");
  world.dice.push(40, 90, 3);
  await world.press(world.ann, "一律：閃避");
  expect(world.sheet("阿青").hp).toBe(8);
  world.dice.push(40, 90, 2);
  await world.press(world.ann, "結束回合");
  expect(world.sheet("阿青").hp).toBe(6);
});

it("keeps a failure open through the travel of its own turn, and tells the summariser what Luck bought", async ({
  world,
}) => {
  await open(world);
  world.dice.push(45);
  await world.say(world.ann, ".ra 聆聽");
  await world.say(world.ben, "走。", [tools(["time", { minutes: 60, reason: "趕路" }])]);
  await world.press(world.ann, "花費幸運 5 點");
  expect(world.shown()).toContain("從 45 降到 40");
  skipAhead(world.table(), 6);
  await world.say(world.ann, "走。");
  const { text } = world.claude.backgroundCalls.find(({ body }) => body.system.includes("You keep the record"));
  expect(text).toMatch(/failure.*from 45 to 40/s);
});

it("does not call a group's check settled while one may be pushed, and keeps its rolls once told", async ({
  world,
}) => {
  await open(world);
  const ask = ["check", { who: ["阿青", "大勇"], what: "聆聽", reason: "門後", ask: true }];
  await world.say(world.ann, "我聽。", [tools(ask)]);
  world.dice.push(45, 7);
  await world.press(world.ann, "擲骰");
  await world.press(world.ben, "擲骰");
  expect(lastAsked(world.claude.calls.at(-1))).toMatch(/may still push.*as far as it is settled/s);
  const later = JSON.stringify((await world.say(world.ann, "走。"))[0].body.messages);
  expect(later).toMatch(/= 45 · failure.*= 7 · /);
  expect(later).not.toMatch(/has rolled|is settled/);
});

it("never shows the DM a drawn bout without saying that it is only drawn", async ({ world }) => {
  await open(world);
  await world.say(world.ann, ".ti");
  await world.say(world.ann, "走。");
  expect((await world.say(world.ann, "再走。"))[0].text).toMatch(/rounds: \d+\)\W+n?A player's own draw/);
});
