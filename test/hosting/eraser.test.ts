import { cpSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { CampaignStore } from "../../src/store/campaign-store.js";
import { HISTORY_FILE } from "../../src/store/history-file.js";
import { PeopleStore } from "../../src/store/people-store.js";
import { Sqlite } from "../../src/store/sqlite.js";
import { attached, contents, startFrom } from "../archive/support.js";
import { skipAhead } from "../dm/memory/support.js";
import { tools } from "../stand-ins/claude.js";
import { user } from "../stand-ins/discord.js";
import { bite, remember } from "../support/calls.js";
import { holding, JOURNAL } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

async function forget(world, who = world.ann, channel = world.channel) {
  const { answers } = await world.run(who, "forget", {}, channel);
  return (await world.press(who, "Erase", answers[0])).text;
}

/** Works like `forget`, but does not wait for running turns. */
async function forgetMeanwhile(world, who) {
  const asked = world.discord.command(world.channel, who, "forget");
  const question = await eventually(() => asked.answers[0]);
  const pressed = world.discord.press(question, question.buttons[0], who);
  await eventually(() => pressed.text.includes("Done"));
}

async function say(world, who, text) {
  const message = world.discord.say(world.channel, who, text);
  await world.settle();
  return message;
}

const succeeds = async (world, ...args) => expect(await world.cli(args)).toMatchObject({ code: 0 });
const exported = async (world) => attached(await world.run(world.gm, "campaign export"))[0].data;
const chronicle = async (world, channel) =>
  String(attached(await world.run(world.ben, "chronicle", { format: "jsonl" }, channel))[0].data);

/** Ann's words, each beginning with "zq", reach every kind of entry and four campaigns. Then she is forgotten. */
async function playAndForget(world) {
  const folder = await world.seat(JOURNAL);
  world.claude.background = ({ text }) => (text.includes("zqline") ? "zqsummary" : "Clean.");
  await world.say(world.ann, "zqline 龘靐", [tools(bite, remember("Mira", "zqnote")), "Ouch."]);
  await world.run(world.ann, "roll", { arguments: "1d6 zqcomment" });
  await world.say(world.ben, "ben-stays", [tools(["search", { query: "zqline" }]), "Hm."]);
  const file = ["write", { path: "skills/journal/memory/a/b.md", text: "zqfile" }];
  await world.whisper(world.ann, "zqwhisper", [tools(file, remember("Odo", "zqprivate")), "zqanswer"]);
  skipAhead(world.table(), 6);
  await world.say(world.ann, "zqrewound");
  await world.run(world.gm, "branch", { name: "early", turn: 8 });
  await world.bot.stop(0);
  const server = join(folder, "..");
  cpSync(folder, join(server, "ended", "old"), { recursive: true });
  cpSync(folder, join(server, "replaced", "old"), { recursive: true });
  writeFileSync(join(folder, "state.db.format-1"), "zqline");
  await world.start();
  await world.run(world.ann, "forget");
  return { server, answer: await world.press(world.ann, "Erase") };
}

describe("/forget", () => {
  it("leaves no byte of a player's words in any campaign", async ({ world }) => {
    const { server, answer } = await playAndForget(world);
    expect(answer.text).toContain("erased from: 4");
    expect(holding(server, /zq(line|summ|note|comm|file|whis|priv|answ|rewo)|龘靐/)).toEqual([]);
    expect(holding(server, /ben-stays/).length).toBeGreaterThan(3);
  });

  it("keeps the books and other people's words", async ({ world }) => {
    await playAndForget(world);
    expect(world.sheet().hp).toBe(5);
    expect((await world.say(world.ann, "Who stays?"))[0].text).toContain("ben-stays");
  });

  it("does not say that it is done while a reader keeps the old pages", async ({ world }) => {
    const folder = await world.seat();
    await world.say(world.ann, "zqline");
    const reader = new Sqlite(join(folder, "state.db"));
    reader.exec("BEGIN; SELECT count(*) FROM entry");
    expect(await forget(world).finally(() => reader.close())).toContain("keeps trying");
    expect(await forget(world)).toContain("Done");
    expect(readFileSync(join(folder, "state.db-wal"), "utf8")).not.toContain("zqline");
  });

  it("stops a running turn from writing the words back", async ({ world }) => {
    await world.seat();
    const { wait, release } = latch();
    world.claude.will({ wait, uses: [remember("Odo", "heard zqline")] });
    world.discord.say(world.channel, world.ann, "zqline");
    await eventually(() => world.claude.calls.length);
    await forgetMeanwhile(world, world.ann);
    release();
    await world.settle();
    expect(JSON.stringify(world.table().ledger.select("TRUE"))).not.toContain("zqline");
  });

  it("interrupts no turn for someone who has no words there, or none left", async ({ world }) => {
    await world.seat();
    await world.say(world.ben, "Hello.");
    await forget(world, world.ben);
    const release = await world.midTurn(world.ann, "Tell me.");
    for (const who of [user("eve"), world.ben]) await forgetMeanwhile(world, who);
    await release();
    expect(world.claude.calls).toHaveLength(2);
  });

  it("interrupts no turn for a watcher's rolls, and still erases their comments", async ({ world }) => {
    await world.seat();
    const eve = user("eve");
    await world.run(eve, "roll", { arguments: "1d20 zqcomment" });
    const release = await world.midTurn(world.ann, "Tell me.");
    await forgetMeanwhile(world, eve);
    await release();
    expect([world.claude.calls.length, holding(world.home, /zqcomment/)]).toEqual([1, []]);
  });

  it("takes a newcomer's line that was waiting for them to join", async ({ world }) => {
    await world.seat();
    const cat = user("cat");
    await world.say(cat, "zqline");
    await forget(world, cat);
    await world.run(cat, "join", { name: "Kit" });
    expect((await world.say(world.ann, "On."))[0].text).not.toContain("zqline");
  });

  it("costs the others no summary and no call", async ({ world }) => {
    await world.seat();
    world.claude.background = () => "They set out.";
    for (let turn = 1; turn <= 12; turn++) await world.say(world.ann, `They set out ${turn}.`);
    const before = world.claude.backgroundCalls.length;
    await forget(world);
    await world.say(world.ben, "On.");
    expect(world.claude.backgroundCalls).toHaveLength(before);
    expect((await world.run(world.ben, "recap")).text).toContain("**turns 1–8** They set out.");
  });

  it("reaches an unzipped export's history, whether or not it has been opened", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "zqline");
    await world.say(world.ben, "ben-stays");
    const history = (await contents(await exported(world)))[HISTORY_FILE];
    const [opened, unopened] = [world.newChannel(), world.newChannel()];
    for (const channel of [opened, unopened]) world.place({ [HISTORY_FILE]: history }, channel);
    expect(await chronicle(world, opened)).toContain("zqline");
    await forget(world);
    expect(await chronicle(world, unopened)).toContain("ben-stays");
    expect(holding(world.home, /zqline/)).toEqual([]);
  });

  it("reaches what a restore replaced on another disk", async ({ world }) => {
    const folder = world.place();
    renameSync(folder, join(world.root, "disk"));
    symlinkSync(join(world.root, "disk"), folder, "junction");
    await world.start();
    await world.say(world.ann, "zqline");
    await succeeds(world, "backup", "saved");
    await succeeds(world, "restore", "saved");
    expect(await forget(world)).toContain("erased from: 2");
    expect(holding(join(world.root, "replaced"), /zqline/)).toEqual([]);
  });

  it("is had by a campaign that was in use elsewhere before it opens again", async ({ world }) => {
    const folder = await world.seat();
    await world.say(world.ann, "zqline");
    await world.restart();
    const elsewhere = CampaignStore.open(folder);
    expect(await forget(world, world.ann, world.newChannel())).toContain("keeps trying");
    elsewhere.close();
    expect((await world.say(world.ben, "Hello."))[0].text).not.toContain("zqline");
  });
});

describe("a /forget that a crash cut short", () => {
  async function crashAfterRecording(world, canAnswer) {
    const folder = await world.seat();
    await world.say(world.ann, "zqline");
    await world.run(world.ann, "forget");
    const token = [...world.discord.interactions.keys()].at(-1);
    await world.bot.stop(0);
    const people = PeopleStore.open(join(folder, ".."));
    people.erasures.add({ user: world.ann.id, at: Date.now() }, { locale: "en", token: canAnswer ? token : undefined });
    people.db.close();
    await world.start();
    await world.settle();
  }
  const privately = (world) => [...world.discord.messages.values()].filter(({ text }) => text.includes("now finished"));

  it("is finished at the next start, which answers the person", async ({ world }) => {
    await crashAfterRecording(world, true);
    expect(privately(world).map(({ privateTo }) => privateTo)).toEqual([world.ann]);
    expect(holding(world.home, /zqline/)).toEqual([]);
  });

  it("is reported once, with their next command, if it is too late to answer", async ({ world }) => {
    await crashAfterRecording(world, false);
    for (const who of [world.ben, world.ann, world.ann]) await world.run(who, "sheet");
    expect(privately(world).map(({ privateTo }) => privateTo)).toEqual([world.ann]);
  });

  it("leaves idle campaigns closed once it is finished", async ({ world }) => {
    await crashAfterRecording(world, true);
    await world.restart();
    await world.settle();
    expect([world.server().tables.size, existsSync(join(world.folder(), "state.db-wal"))]).toEqual([0, false]);
  });

  it("survives a real kill in the middle", async ({ world }) => {
    const folder = await world.seat();
    const { ledger } = world.table();
    const line = { type: "message", user: world.ann.id, sheetId: "m", who: "Mira", text: "zqline", startsTurn: false };
    ledger.append(Array(6000).fill(line), { turn: 1 });
    await world.bot.stop(0);
    const child = world.spawn(["start"]);
    await eventually(() => child.output.includes("is open"));
    const asked = world.discord.command(world.channel, world.ann, "forget");
    const question = await eventually(() => asked.answers[0]);
    const pressed = world.discord.press(question, question.buttons[0], world.ann);
    await eventually(() => pressed.acknowledged);
    child.kill("SIGKILL");
    await child.ended;
    expect(holding(folder, /zqline/)).not.toEqual([]);
    await world.start();
    await eventually(() => privately(world).length);
    expect(holding(world.home, /zqline/)).toEqual([]);
  });
});

const ERASURES = {
  "a /forget": (world) => forget(world),
  "a deletion": (world, message) => world.discord.delete(message),
  "an edit": (world, message) => world.discord.edit(message, "I wave."),
};

describe.each(Object.entries(ERASURES))("%s", (kind, erase) => {
  /** Ann gives her number, a copy is made, the number is erased, and she speaks again. */
  async function eraseAfter(world, copy) {
    await world.seat();
    const message = await say(world, world.ann, "I wave. Call zqphone.");
    await world.say(world.ben, "ben-stays");
    const made = await copy();
    await erase(world, message);
    await world.settle();
    await world.say(world.ann, "said-later");
    return made;
  }
  const staying = kind === "an edit" ? ["I wave.", "ben-stays"] : ["ben-stays"];
  const wordsIn = async (world, channel) =>
    (await chronicle(world, channel)).match(/I wave\.|zqphone|ben-stays|said-later/g);

  it("reaches a branch, open or closed, and leaves no byte", async ({ world }) => {
    const branches = await eraseAfter(world, async () => {
      const made = [await world.branch({ name: "closed" }), await world.branch({ name: "open" })];
      world.server().closeTable(world.table(made[0]));
      return made;
    });
    for (const branch of branches) expect(await wordsIn(world, branch)).toEqual(staying);
    expect(holding(world.home, /zqphon/)).toEqual([]);
  });

  it("is not undone by a restore, even after server.db is lost", async ({ world }) => {
    await eraseAfter(world, () => succeeds(world, "backup", "saved"));
    await world.bot.stop(0);
    rmSync(join(world.folder(), "..", "server.db"));
    await succeeds(world, "restore", "saved");
    expect(holding(world.home, /zqphon/)).toEqual([]);
    await world.start();
    expect(await wordsIn(world)).toEqual(staying);
  });

  it("is not undone by importing an older export", async ({ world }) => {
    const [zip, channel] = [await eraseAfter(world, () => exported(world)), world.newChannel()];
    await startFrom(world, "old.zip", zip, channel);
    expect(await wordsIn(world, channel)).toEqual(staying);
    expect(holding(world.home, /zqphon/)).toEqual([]);
  });

  it("spares what is said later, through an import and a restore", async ({ world }) => {
    await eraseAfter(world, () => undefined);
    const channel = world.newChannel();
    await startFrom(world, "new.zip", await exported(world), channel);
    await succeeds(world, "backup", "saved");
    await succeeds(world, "restore", "saved");
    for (const one of [world.channel, channel]) expect(await wordsIn(world, one)).toEqual([...staying, "said-later"]);
  });
});

it("keeps the copy from before an upgrade through an edit of a later message", async ({ world }) => {
  const folder = await world.seat({ "state.db.format-1": "old" });
  world.passTime(1000);
  world.discord.edit(await say(world, world.ann, "Helo."), "Hello.");
  await world.settle();
  expect(existsSync(join(folder, "state.db.format-1"))).toBe(true);
});

it("does not restore an ended campaign with words that were erased since", async ({ world }) => {
  const folder = await world.seat();
  await world.say(world.ann, "zqline");
  await world.bot.stop(0);
  const ended = join(folder, "..", "ended", "old");
  cpSync(folder, ended, { recursive: true });
  writeFileSync(join(ended, HISTORY_FILE), "zqline");
  await succeeds(world, "backup", "saved");
  await world.start();
  await forget(world);
  rmSync(ended, { recursive: true });
  await succeeds(world, "restore", "saved");
  expect([existsSync(join(ended, "state.db")), holding(world.home, /zqline/)]).toEqual([true, []]);
});
