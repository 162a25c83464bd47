import { join } from "node:path";
import { describe, expect } from "vitest";
import { attached } from "../archive/support.js";
import { user } from "../stand-ins/discord.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { PARTY } from "../support/world.js";

const human = (more = "") => ({ "CLAUDE.md": `---\ndm: human\n${more}---\nAn inn.` });

/** Lists what the chronicle holds, as its marked words. */
async function story(world, channel) {
  const file = attached(await world.run(world.ben, "chronicle", { format: "jsonl" }, channel))[0].data;
  return String(file).match(/xx\w+/g) ?? [];
}

async function says(world, who, text, channel = world.channel) {
  const message = world.discord.say(channel, who, text);
  await world.settle();
  return message;
}

describe("a table whose DM is human", () => {
  it("takes a GM's messages as the narration, and rewinds and branches, with no key", async ({ world }) => {
    delete world.env.ANTHROPIC_API_KEY;
    await world.seat(human());
    const { ann, gm } = world;
    const before = world.shown();
    await says(world, ann, "xxknock");
    for (const line of ["(( xxbrb", "lol", "xxdoor"]) await says(world, gm, line);
    expect(world.shown()).toBe(before);
    await says(world, gm, "!r 1d1+76");
    await says(world, ann, "xxenter");
    await says(world, gm, "xxhall");
    expect(world.shown()).toContain("77");
    expect(await story(world)).toEqual(["xxknock", "xxdoor", "xxenter", "xxhall"]);
    expect((await world.run(ann, "recap")).text).toMatch(/xxdoor.*xxhall/s);
    const branch = await world.branch({ name: "copy" });
    await world.rewind({});
    await says(world, gm, "xxcellar");
    await says(world, gm, "xxattic", branch);
    expect(await story(world)).toEqual(["xxknock", "xxdoor", "xxcellar"]);
    const found = (await world.run(ann, "memory", { about: "xxhall xxdoor xxknock" })).text;
    expect(found).toMatch(/turn 1\W+Mira: xxknock\W+turn 1\W+xxdoor$/);
    expect((await story(world, branch)).slice(-2)).toEqual(["xxhall", "xxattic"]);
    expect(world.everShown()).not.toMatch(/key/i);
  });

  it("follows a GM's edits and deletions, in branches and across a restart", async ({ world }) => {
    await world.seat(human());
    const { discord, gm } = world;
    const [first, second, third] = [
      await says(world, gm, "xxa"),
      await says(world, gm, "xxb"),
      await says(world, gm, "xxc"),
    ];
    const branch = await world.branch({ name: "copy" });
    discord.edit(first, "xxedited");
    discord.delete(second);
    await world.settle();
    await world.table().jobs.settled();
    expect(await story(world, branch)).toEqual(["xxedited", "xxc"]);
    await world.bot.stop(0);
    discord.edit(third, "xxlater");
    await world.start();
    expect(await story(world)).toEqual(["xxedited", "xxlater"]);
  });

  it("knows a GM by their role in messages that it missed, and lets a manager play", async ({ world }) => {
    const [dee, max] = [user("dee", { roles: ["900000000000000001"] }), world.gm];
    await world.seat(human('gm_role: "900000000000000001"\n'));
    await world.run(max, "join", { name: "Pip" });
    await world.bot.stop(0);
    world.discord.say(world.channel, max, "I wait.");
    world.discord.say(world.channel, dee, "Rain falls.");
    await world.start();
    await world.settle();
    const said = world
      .table()
      .ledger.turns(1)
      .flatMap(({ body }) => (body.text ? `${body.type}: ${body.text}` : []));
    expect(said).toEqual(["message: I wait.", "narration: Rain falls."]);
  });

  it("calls no model until someone calls on it, and then for one turn", async ({ world }) => {
    await world.seat(human());
    const { ann, gm, claude, discord } = world;
    for (let turn = 0; turn < 9; turn++) await says(world, gm, `Mira is stabbed and pays 5 cp, part ${turn}.`);
    await says(world, ann, "DM, what do I see?");
    for (const [name, values] of [
      ["stop"],
      ["retell"],
      ["recap"],
      ["journal"],
      ["chronicle"],
      ["whisper", { message: "Psst." }],
    ])
      await world.run(ann, name, values);
    expect([...claude.calls, ...claude.backgroundCalls]).toEqual([]);
    const [call] = await world.say(ann, `<@${discord.bot.id}> what is grappling?`, ["A contest."]);
    expect(call.text).toMatch(/part 8.*what is grappling/s);
    claude.will("Gulls cry.");
    await world.run(gm, "gm narrate", { text: "xxharbour" });
    await says(world, ann, "I listen.");
    expect(claude.calls.map(({ text }) => text.includes("xxharbour"))).toEqual([false, true]);
    expect(claude.backgroundCalls).toEqual([]);
    expect(world.shown()).toMatch(/A contest.*Gulls cry/s);
  });

  it("has the journal, the summaries and a recap written at the press of a button", async ({ world }) => {
    await world.seat(human());
    const { ann, gm, claude, discord } = world;
    for (let turn = 1; turn <= 43; turn++) discord.say(world.channel, gm, `The road goes on, part ${turn}.`);
    await world.settle();
    const item = { kind: "quest", name: "xxquest", text: "Walk.", turn: 1, done: false };
    claude.background = ({ body }) =>
      body.system.includes("archivist") ? JSON.stringify({ journal: [item], notes: [] }) : "# xxtitle\nxxtold";
    await world.run(ann, "journal");
    expect((await world.press(ann, "Ask the model")).text).toMatch(/xxquest.*turn 1$/s);
    await world.table().jobs.settled();
    expect((await world.run(ann, "recap")).text).toMatch(/33–40\W+xxtold.*part 43/s);
    expect((await world.press(ann, "Ask the model")).text).toMatch(/41–43\W+xxtold$/);
    expect(claude.calls).toEqual([]);
  });

  it("keeps a secret deadline that a rest ran past on the screen, after the GM has spoken again", async ({ world }) => {
    await world.seat(human());
    await world.run(world.gm, "gm deadline", { name: "xxraid", minutes: 60, secret: true });
    await world.run(world.ann, "rest");
    await says(world, world.gm, "You wake.");
    expect((await world.run(world.gm, "gm screen")).text).toMatch(/has come.*xxraid/);
    expect(world.everShown()).not.toContain("xxraid");
  });

  it("lets a GM run a fight by hand", async ({ world }) => {
    delete world.env.ANTHROPIC_API_KEY;
    await world.seat(human());
    const run = (path, values) => world.run(world.gm, `gm ${path}`, values);
    await run("spawn", { name: "Rat", hp: 3, defense: 1, attack: "+0 1" });
    await run("spawn", { name: "Bat", hp: 3, defense: 1, attack: "+0 1", hidden: true });
    await run("fight", { step: "start" });
    expect(world.everShown()).not.toContain("Bat");
    await run("reveal");
    expect(
      world
        .table()
        .ledger.state.fight.order.map(({ who }) => who)
        .sort(),
    ).toEqual(["Bat", "Mira", "Rat", "石頭"]);
    for (const who of ["Rat", "Bat"]) await run("damage", { who, amount: "3" });
    expect(world.table().ledger.state.fight).toBeUndefined();
    expect(world.everShown()).not.toMatch(/key/i);
  });

  it("closes each round of a fight in silence, so that rounds rewind and none waits for the model", async ({
    world,
  }) => {
    await world.seat(human());
    const { ann, ben, gm, claude } = world;
    world.dice.push(20, 19, 1);
    await world.run(gm, "gm spawn", { name: "Rat", hp: 30, defense: 1, attack: "+0 1", orders: "manual" });
    await world.run(gm, "gm fight", { step: "start" });
    for (let round = 1; round <= 2; round++) {
      for (const player of [ann, ben]) await world.run(player, "fight", { step: "next" });
      expect((await world.run(gm, "gm screen")).text).toContain(`Round ${round}: Rat's turn`);
      await world.run(gm, "gm attack", { who: "Rat", target: "石頭" });
    }
    expect(world.table().ledger.lastTurn).toBe(2);
    await world.rewind({});
    expect(world.table().ledger.state.fight.round).toBe(2);
    await says(world, gm, "xxsqueak");
    expect(await story(world)).toEqual(["xxsqueak"]);
    expect([...claude.calls, ...claude.backgroundCalls]).toEqual([]);
  });

  it("has the terminal's user narrate, and speak for characters by name", async ({ world }) => {
    const folder = writeTree(join(world.root, "inn"), { ...human(), "state.json": PARTY });
    const input = ["xxrain", "/as Mira", "I knock.", "GM> xxdoor", "/gm damage Mira 3", "/recap"].join("\n");
    const { output } = await world.cli(["play", folder], { input });
    expect(output).toMatch(/turn 1\W+xxrain.*turn 2\W+xxdoor/s);
    expect(world.sheet("Mira", folder).hp).toBe(5);
    expect(world.claude.calls).toEqual([]);
  });
});
