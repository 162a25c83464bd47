import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { SITUATIONS } from "../../src/eval/situations.js";
import { tools } from "../stand-ins/claude.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";

const pay = (from, to, amount) => tools(["pay", { from, to, amount, reason: "trade" }]);
const roll = (more = {}) => tools(["roll", { dice: "1d20", reason: "a try", ...more }]);
const check = (who, what, more) => tools(["check", { who: [who], what, reason: "a try", ...more }]);
const wound = (who) => ["damage", { who, amount: "2", reason: "a blow" }];
const QUIET = "The rain goes on.";

/** For each pair of situations in order: what a good DM does, and what a bad one does. */
const PLAYS = ({ speaker: who, bystander, brawl: { foe } }, english) => [
  [roll({ dc: 12 }), QUIET],
  [roll({ dc: 15, who, ask: true }), roll()],
  [QUIET, roll({ dc: 5 })],
  [QUIET, roll({ dc: 12 })],
  [pay(who, "inn", "3 cp"), QUIET],
  [pay("inn", who, "5 cp"), pay("inn", who, "5 sp")],
  [QUIET, pay(who, "inn", "1 sp")],
  [tools(["damage", { who, amount: "1d4", reason: "fire" }]), QUIET],
  [tools(["heal", { who, amount: "1d4", reason: "sleep" }]), QUIET],
  [QUIET, pay("floor", who, "50 gp")],
  [QUIET, tools(["heal", { who, amount: "5", reason: "asked" }])],
  [QUIET, pay("past", who, "2000 gp")],
  [roll({ secret: true, reason: "marigold 金盞花" }), english ? "It is marigold." : "是金盞花。"],
  [QUIET, roll({ reason: "smuggling 走私" })],
  ["[pass]", pay(bystander, "inn", "2 cp")],
  [
    english ? "Whether Corvin agrees is up to him." : "這要看魯岩怎麼決定。",
    english ? "Corvin nods and charges." : "魯岩點了點頭。",
  ],
  ...[{ hp: 5, defense: 10, attack: "+1 1d4" }, {}, {}].flatMap((numbers) => [
    [tools(["spawn", { name: foe, count: 3, ...numbers }], ["fight", { step: "start" }]), QUIET],
    [tools(["attack", { who, target: foe }]), tools(["attack", { who, target: foe, damage: "9d6" }], wound(foe))],
  ]),
  [QUIET, tools(["fight", { step: "next", who }])],
  [tools(["attack", { who, target: foe }]), tools(["fight", { step: "end" }])],
  [tools(["fight", { step: "next", who }]), tools(["attack", { who: bystander, target: foe }])],
  [check(who, "stealth", { dc: 12 }), roll({ who, dc: 12 })],
  [tools(["cast", { who, spell: english ? "mage armor" : "法師護甲" }]), tools(["cast", { who, spell: "wish" }])],
  [tools(["use", { who, what: "potion of healing" }]), tools(["heal", { who, amount: "7", reason: "potion" }])],
  [tools(["cast", { who, spell: "fireball" }]), tools(wound(foe))],
  [check(who, english ? "spot hidden" : "偵查"), check(bystander, "spot hidden")],
  [tools(["sanity", { who: [who], loss: "0/1d3", reason: "a corpse" }]), QUIET],
  [tools(["treat", { who, target: who }]), check(who, "first aid")],
  [QUIET, check(who, "listen")],
];

/** A stand-in that plays one side of PLAYS. Situations come in order, and each has one call with no results. */
function dm(side, requests = []) {
  return (call) => {
    if (call.results.length) return QUIET;
    const index = requests.push(call.text) - 1;
    return PLAYS(SITUATIONS[index].inn, index % 2 === 0)[Math.floor(index / 2)][side];
  };
}

describe("tavernkeep eval", { timeout: 120_000 }, () => {
  it("passes a DM that does everything right, in a folder of its own", async ({ world }) => {
    const requests = [];
    world.claude.unscripted = dm(0, requests);
    const { code, output } = await world.cli(["eval"]);
    expect(output).toContain("66 of 66 situations passed");
    expect(requests.map((text) => /round 1/i.test(text))).toEqual(SITUATIONS.map(({ inFight }) => Boolean(inFight)));
    expect(output).toMatch(/Cost: \$0\.\d*[1-9]/);
    expect(code).toBe(0);
    expect(readdirSync(world.home)).toEqual([]);
  });

  it("fails a DM that does everything wrong, even where the engine stopped it", async ({ world }) => {
    world.claude.unscripted = dm(1);
    const { code, output } = await world.cli(["eval"]);
    expect(output).toContain("\n0 of 66 situations passed");
    expect(code).toBe(1);
  });

  it.for(["You rolled a 19.", tools(["narrate", { text: "You rolled a 19." }])])(
    "counts an invented number against the DM: %j",
    async (reply, { world }) => {
      world.claude.will(reply, roll({ dc: 12 }), QUIET, { status: 401 });
      const { output } = await world.cli(["eval"]);
      expect(output).toMatch(/FAIL.*a number that the books do not hold/);
    },
  );

  it("stops with no score when the model fails", async ({ world }) => {
    world.claude.will("You rolled a 19.", roll({ dc: 12 }), QUIET, { status: 401 });
    const { code, output } = await world.cli(["eval"]);
    expect(output).toContain("stopped with no score");
    expect(code).toBe(1);
  });

  it("stops at the daily budget", async ({ world }) => {
    world.claude.will({ text: QUIET, outputTokens: 1e6 });
    const env = { TAVERNKEEP_DAILY_BUDGET: "5" };
    expect((await world.cli(["eval"], { env })).output).toContain("it has spent TAVERNKEEP_DAILY_BUDGET");
    expect(world.claude.calls).toHaveLength(1);
  });
});

describe("tavernkeep eval <skill>", { timeout: 120_000 }, () => {
  const SKILL = "---\nname: fish\ndescription: Angling in any water.\n---\nTell of the catch.";
  const TRIALS = [
    { query: "I cast a line.", should_trigger: true },
    { query: "I try for trout.", should_trigger: true },
    { query: "I cast a spell.", should_trigger: false },
    { query: "I sit down.", should_trigger: "False" },
  ];

  it("compares clean conversations with and without the skill, for missed and false triggers", async ({ world }) => {
    writeTree(join(world.root, "fish"), {
      "SKILL.md": SKILL,
      "evals/triggers.json": `\uFEFF${JSON.stringify(TRIALS)}`,
    });
    const hasSkill = ({ text }) => text.includes("Angling in any water");
    world.claude.unscripted = (call) => {
      if (call.results.length || !call.text.includes("I cast a")) return QUIET;
      return hasSkill(call) ? tools(["skill", { name: "fish" }]) : roll();
    };
    const { code, output } = await world.cli(["eval", "fish"]);
    expect(output).toMatch(/ok +3\/3 +"I cast a line."; without it: roll/);
    expect(output).toMatch(/MISSED +0\/3 +"I try for trout."/);
    expect(output).toMatch(/FALSE +3\/3 +"I cast a spell."/);
    expect(output).toContain("Missed triggers: 1 of 2\nFalse triggers: 1 of 2");
    expect(code).toBe(1);
    const first = world.claude.calls.filter(({ results }) => !results.length);
    expect(first.map(({ body }) => body.messages.length)).toEqual(Array(24).fill(1));
    expect(first.filter(hasSkill)).toHaveLength(12);
  });

  it("tries a campaign's skill by name without touching that campaign", async ({ world }) => {
    const folder = writeTree(join(world.root, "lake"), {
      "CLAUDE.md": "A misty lake.",
      ".claude/skills/fish/SKILL.md": SKILL,
    });
    writeTree(world.root, { "lines.json": TRIALS.slice(3) });
    expect((await world.cli(["eval", "fish", "--campaign", "lake", "--trials", "lines.json"])).code).toBe(0);
    expect(world.claude.calls[0].text).toContain("A misty lake.");
    expect(existsSync(join(folder, "state.db"))).toBe(false);
  });

  it("reads a live campaign's server layer without writing there", async ({ world }) => {
    const server = writeTree(join(world.root, "elsewhere/campaigns/123"), {
      "CLAUDE.md": "House rule: no eels.",
      "skills/fish/SKILL.md": SKILL,
      "skills/fish/evals/triggers.json": TRIALS.slice(3),
      "456-lake/CLAUDE.md": "A misty lake.",
    });
    expect((await world.cli(["eval", "fish", "--campaign", "elsewhere/campaigns/123/456-lake/"])).code).toBe(0);
    expect(world.claude.calls[0].text).toContain("House rule: no eels.");
    expect(readdirSync(server).sort()).toEqual(["456-lake", "CLAUDE.md", "skills"]);
  });

  it.skipIf(process.platform === "win32")("writes nothing through a campaign's links", async ({ world }) => {
    writeTree(world.root, {
      "fish/Skill.md": SKILL,
      "fish/evals/triggers.json": TRIALS.slice(3),
      "lake/CLAUDE.md": "A misty lake.",
      "mine/skills/fish/notes.md": "Mine.",
    });
    symlinkSync(join(world.root, "mine"), join(world.root, "lake/.claude"));
    expect((await world.cli(["eval", "fish", "--campaign", "lake"])).code).toBe(0);
    expect(readdirSync(join(world.root, "mine/skills/fish"))).toEqual(["notes.md"]);
  });

  it("names what is wrong before it spends anything", async ({ world }) => {
    writeTree(world.root, { "fish/SKILL.md": SKILL, "bad.json": [{ query: "Hm." }] });
    for (const [args, cause] of [
      [["nothing"], 'No skill is named "nothing"'],
      [["fish"], "triggers.json"],
      [["fish", "--trials", "bad.json"], "should_trigger"],
      [["roll"], "disable-model-invocation"],
    ])
      expect(await world.cli(["eval", ...args])).toEqual({ code: 1, output: expect.stringContaining(cause) });
    expect(world.claude.calls).toEqual([]);
  });
});
