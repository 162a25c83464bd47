import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { read, skill, tree } from "../../archive/support.js";
import { user } from "../../stand-ins/discord.js";
import { it } from "../../support/fixtures.js";

const TRIALS = [
  { query: "I doze off.", should_trigger: true },
  { query: "I keep watch.", should_trigger: false },
];
const skillReply = (text, trials = TRIALS) =>
  `<skill>\n${text}</skill>\n<trials>\n\`\`\`json\n${JSON.stringify(trials)}\n\`\`\`\n</trials>`;

describe("/init", () => {
  it("teaches the model a header that works", async ({ world }) => {
    await world.start();
    world.claude.background = ({ body }) => `<campaign>${/^---\n.*?---\n/ms.exec(body.system)[0]}A canal.</campaign>`;
    await world.run(world.gm, "init", { premise: "canal" });
    await world.press(world.gm, "Accept");
    expect(world.table().campaign).toMatchObject({ problems: [], settings: { language: "English" } });
  });

  it("offers the model each system's paragraph, and says which the campaign has", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\nsystem: 5e\n---\nA road." });
    world.claude.background = ({ body }) =>
      `<campaign>---\n${body.system.match(/(?<=`)(?:system: 5e|starting_level: \w+)/g).join("\n")}\n---\nA canal.</campaign>`;
    await world.run(world.gm, "init", { premise: "canal" });
    await world.press(world.gm, "Accept");
    expect(world.claude.backgroundCalls[0].text).toContain("<system>5e</system>");
    expect(world.table().campaign).toMatchObject({ problems: [], settings: { rules: { system: { name: "5e" } } } });
  });

  const proposal = `${"Ice creaks on the canal.\n".repeat(400)}The very end.`;

  async function init(world) {
    world.claude.background = () => `Here you are.\n<campaign>\n${proposal}\n</campaign>`;
    await world.start();
    return world.run(world.gm, "init", { premise: "smugglers" });
  }

  it("gives the model the premise", async ({ world }) => {
    await init(world);
    expect(world.claude.backgroundCalls[0].text).toContain("smugglers");
  });

  it("shows the whole proposal, however long", async ({ world }) => {
    const { text } = await init(world);
    expect(text.match(/Ice creaks/g)).toHaveLength(400);
    expect(text).toContain("The very end.");
  });

  it("is answered privately", async ({ world }) => {
    const { answers } = await init(world);
    expect(answers.every(({ privateTo }) => privateTo)).toBe(true);
  });

  it("starts a campaign from the proposal only once it is accepted", async ({ world }) => {
    await init(world);
    expect(tree(world.home).join()).not.toContain("CLAUDE.md");
    await world.press(world.gm, "Accept");
    expect(read(world.folder(), "CLAUDE.md")).toBe(`${proposal}\n`);
  });

  it("spends nothing on a server that may not play", async ({ world }) => {
    await world.start();
    const { text } = await world.run(user("admin", { manager: true }), "init", { premise: "my essay" });
    expect([text, world.claude.backgroundCalls]).toEqual([expect.stringContaining("may not play"), []]);
  });

  it("does not replace a file that changed while the GM read the proposal", async ({ world }) => {
    const folder = await world.seat();
    world.claude.background = () => "<campaign>A canal.</campaign>";
    expect((await world.run(world.gm, "init", { premise: "canal" })).text).toContain("replaces CLAUDE.md");
    writeFileSync(join(folder, "CLAUDE.md"), "The host's.");
    expect((await world.press(world.gm, "Accept")).text).toContain("changed meanwhile");
    expect(read(folder, "CLAUDE.md")).toBe("The host's.");
  });

  it("never offers a proposal that was cut off", async ({ world }) => {
    await world.seat();
    world.claude.background = () => ({ text: "<campaign>Half</campaign>", stop: "max_tokens" });
    const { answers } = await world.run(world.gm, "init", { premise: "canal" });
    expect([answers.flatMap(({ buttons }) => buttons), world.claude.backgroundCalls.length]).toEqual([[], 3]);
  });
});

describe("/create-skill", () => {
  it("teaches the model by an example that works", async ({ world }) => {
    await world.seat();
    world.claude.background = ({ body }) => skillReply(/^---\n.*?steam\.\n/ms.exec(body.system)[0]);
    expect((await world.run(world.gm, "create-skill", { idea: "a bath" })).text).not.toContain("Problems");
    await world.press(world.gm, "Accept");
    await world.run(world.ann, "skill", { name: "bathe" });
    expect(world.sheet()).toMatchObject({ hp: 9, coins: 24 });
  });

  async function proposeNap(world) {
    const home = join(await world.seat(), ".claude/skills/nap");
    world.claude.background = () => skillReply(skill("nap", "!`heal me 2`"));
    const { text } = await world.run(world.gm, "create-skill", { idea: "a nap heals 2" });
    return { home, text };
  }

  it("tells the model which actions there are", async ({ world }) => {
    await proposeNap(world);
    expect(world.claude.backgroundCalls[0].text).toContain("heal [who] [amount]");
  });

  it("lists the actions of the campaign's own system", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\nsystem: 5e\n---\nA road." });
    world.claude.background = () => skillReply(skill("jab", "!`attack me $0`"));
    expect((await world.run(world.gm, "create-skill", { idea: "a jab" })).text).toContain("attack me $0");
    expect(world.claude.backgroundCalls[0].text).toMatch(/attack \[who] \[target] weapon=.*cast \[who] \[spell]/s);
  });

  it("shows the skill with its trials", async ({ world }) => {
    const { text } = await proposeNap(world);
    expect(text).toMatch(/heal me 2.*I keep watch/s);
  });

  it("writes a working skill and its trials only once they are accepted", async ({ world }) => {
    const { home } = await proposeNap(world);
    expect(existsSync(home)).toBe(false);
    await world.press(world.gm, "Accept");
    expect(JSON.parse(read(home, "evals/triggers.json"))).toEqual(TRIALS);
    await world.run(world.ann, "skill", { name: "nap" });
    expect(world.sheet().hp).toBe(10);
  });

  it("gives the model its mistakes back until the skill loads", async ({ world }) => {
    await world.seat();
    const replies = [
      skillReply(skill("nap"), [TRIALS[0]]),
      skillReply(skill("nap", "!`heal me`")),
      skillReply(skill("doze")),
    ];
    world.claude.background = () => replies.shift();
    const { text } = await world.run(world.gm, "create-skill", { idea: "a nap" });
    expect(world.claude.backgroundCalls[2].text).toMatch(/both kinds.*nap\/SKILL\.md/);
    expect(text).toContain("doze/SKILL.md");
  });
});
