import fc from "fast-check";
import { describe, expect } from "vitest";
import { worth } from "../../../src/game/coins.js";
import { it } from "../../support/fixtures.js";
import { load, skillAt, use } from "../support.js";

const play = (folder, text, ...rest) => use(load(folder, skillAt("x", text)), "x", ...rest);
const scripted = (source) => ({ ...skillAt("x", "!`run scripts/x.js`"), ".claude/skills/x/scripts/x.js": source });
const run = (folder, source, ...rest) => use(load(folder, scripted(source)), "x", ...rest);

describe("arguments", () => {
  it.for([
    ["$1 then $ARGUMENTS[0], \\$1, $5", `Odo's "hot stew"`, "hot stew then Odo's, $1, $5"],
    ["[$ARGUMENTS] $0", "$0 $& $ARGUMENTS", "[$0 $& $ARGUMENTS] $0"],
    ["---\narguments: 物品 price\n---\n買$物品吧 $price. $priceless", "「熱 湯」", "買熱 湯吧 . $priceless"],
    ["---\narguments: [foe]\n---\nHit $foe.", "rat by axe", "Hit rat.\n\nARGUMENTS: rat by axe"],
    ["---\narguments: [foe]\n---\nHit $foe: $ARGUMENTS", "rat by axe", "Hit rat: rat by axe"],
    ["Go! `roll 1d6`\n! `ls`", "", "Go! `roll 1d6`\n! `ls`"],
    ["Pray.", "to Odo", "Pray.\n\nARGUMENTS: to Odo"],
    [`See $\{CLAUDE_SKILL_DIR}/a.md`, "", "See skills/x/a.md"],
  ])("fill %j", async ([body, raw, expected], { folder }) => {
    expect((await play(folder, body, raw)).text).toBe(expected);
  });

  it("keep their places when given by name", async ({ folder }) => {
    const { text } = await play(folder, "---\narguments: [A, B]\n---\n[$A] [$B] [$1]", "hot stew", {
      named: { b: "hot stew" },
    });
    expect(text).toBe("[] [hot stew] [hot stew]");
  });

  it("stand in the skill's order, whichever was typed first", async ({ folder }) => {
    const named = { b: "two", a: "one" };
    const { text } = await play(folder, "---\narguments: a b\n---\n$ARGUMENTS", "two one", { named });
    expect(text).toBe("one two");
  });

  it("reach an action whose line has a stray space after its mark", async ({ folder }) => {
    const { events } = await play(folder, "Rest.\n1. ! `heal me $0`", "2");
    expect(events).toMatchObject([{ type: "hp", change: 2 }]);
  });

  it("never become an action or another input", async ({ folder }) => {
    const campaign = load(folder, skillAt("x", "!`heal me 1 $ARGUMENTS` $0"));
    const piece = fc.constantFrom("`", " !`heal me 3`", " amount=3", '"', "\n```!\nheal me 3\n```\n", "$0", " ");
    await fc.assert(
      fc.asyncProperty(fc.array(piece), async (pieces) => {
        expect((await use(campaign, "x", pieces.join(""))).events).toMatchObject([{ type: "hp", change: 1 }]);
      }),
      { seed: 1 },
    );
  });
});

describe("action lines", () => {
  it.for([
    ["!`heal me 2`", { who: "Mira", after: 10, reason: "x" }],
    ["回復！`Heal me 1d4 + 1 hot stew`", { after: 10, reason: "hot stew" }],
    ['!`pay me "Old Odo" 2 cp a bed`', { other: "Old Odo", reason: "a bed" }],
    ["!`pay me Odo 1 sp 2 cp`", { after: { 1: 15 }, reason: "x" }],
    ["!`roll 1d20 dc=12 secret=yes`", { dc: 12, secret: true, reason: "x" }],
    ["```!\n# two\nheal me 1\ndamage me 4\n```", { before: 9, after: 5 }],
  ])("run %j", async ([body, last], { folder }) => {
    expect((await play(folder, body)).events.at(-1)).toMatchObject(last);
  });

  it("do not run from examples or comments", async ({ folder }) => {
    const { events } = await play(folder, "Write `` !`heal me 1` ``.\n\n```\n!`heal me 1`\n```\n<!-- !`heal me 1` -->");
    expect(events).toEqual([]);
  });

  it("say what a caller left out", async ({ folder }) => {
    await expect(play(folder, "---\nargument-hint: how much\n---\n!`heal me $0`")).rejects.toThrow(
      "/x needs: how much",
    );
  });
  const SHELL = { "CLAUDE.md": "x", ...skillAt("x", "!`python dice.py $0`") };

  it("report a shell command", ({ folder }) => {
    const campaign = load(folder, SHELL);
    expect(campaign.problems).toMatchObject([
      { severity: "warning", cause: expect.objectContaining({ en: expect.stringContaining("python dice.py") }) },
    ]);
  });

  it("turn a shell command into a note that it was not run", async ({ folder }) => {
    const campaign = load(folder, SHELL);
    expect((await use(campaign, "x")).text).toMatch(/^\[Not run/);
  });
});

describe("scripts", () => {
  it("see the sheets change as they act", async ({ folder }) => {
    const source = `const { total } = game.roll({ dice: "1d4" });
      game.heal({ who: "me", amount: total });
      console.log(game.sheet().hp, game.sheets[1].coins, game.args);`;
    const { printed, text } = await run(folder, source, "a b", { dice: [3] });
    expect(printed).toBe('11 50 ["a","b"]');
    expect(text).toContain("HP 8 → 11");
  });

  it("reach nothing outside the sandbox", async ({ folder }) => {
    const source = `console.log(typeof process, typeof require, typeof fetch, typeof std,
      game.heal.constructor("return typeof process")())`;
    expect((await run(folder, source)).printed).toBe(Array(5).fill("undefined").join(" "));
  });

  it("leave nothing behind for the next run", async ({ folder }) => {
    const source = "console.log(typeof left); globalThis.left = 1;";
    await run(folder, source);
    expect((await run(folder, source)).printed).toBe("undefined");
  });
  const pay = (amount) => `game.pay({ from: "me", to: "Odo", amount: "${amount}" })`;

  it("pass on an action's refusal in every language", async ({ folder }) => {
    expect((await run(folder, pay("9 gp")).catch(({ text }) => text))["zh-TW"]).toMatch(/\p{sc=Han}/u);
  });

  it("can catch an action's refusal", async ({ folder }) => {
    expect(worth((await run(folder, `try { ${pay("9 gp")} } catch { ${pay("1 cp")} }`)).mira.purse)).toBe(26);
  });

  it("can refuse in their own words", async ({ folder }) => {
    await expect(run(folder, 'game.refuse("No.", "不行。")')).rejects.toMatchObject({
      text: { en: "No.", "zh-CN": "不行。" },
    });
  });

  it.for([
    ["for (;;) try { for (;;); } catch {}", "more than 1 second"],
    ["/(a+)+b/.test('a'.repeat(99))", "more than 1 second"],
    ["const all = []; for (;;) all.push(new ArrayBuffer(8e6))", "64 MB"],
    ["const f = () => f(); f()", "stack"],
    ["for (;;) game.roll({ dice: '1d6' })", "200 actions"],
    ["\nnull.x", "scripts/x.js: line 2"],
    ["(async () => { throw 1 })()", "async"],
  ])("are stopped at %j without harm to the next", async ([source, cause], { folder }) => {
    await expect(run(folder, source)).rejects.toThrow(cause);
    expect((await run(folder, "console.log(1)")).printed).toBe("1");
  });
});
