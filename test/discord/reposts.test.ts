import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { user } from "../stand-ins/discord.js";
import { bite, lastAsked } from "../support/calls.js";
import { PNG } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

const repost = (world, text = "I bow-words.", fields = {}) =>
  world.discord.webhook(world.channel, "Wren", text, fields);
/** Posts again through the webhook and under the name of an earlier repost. */
const repostAs = (world, { author, webhook_id }, text) => repost(world, text, { author, webhook_id });
const story = async (world) => (await world.say(world.ben, "On."))[0].text;
const spoken = (text) => text.match(/(?<=Mira\\">)[^<]*/g);

/** Each gives the repost. */
const ORDERS = {
  async "reposts and then deletes"(world, line, ...rest) {
    const copy = repost(world, ...rest);
    await sleep(300);
    world.discord.delete(line);
    return copy;
  },
  async "deletes and then reposts"(world, line, ...rest) {
    world.discord.delete(line);
    await sleep(300);
    return repost(world, ...rest);
  },
};

describe.for(Object.keys(ORDERS))("when a proxy bot %s", (order) => {
  async function proxied(world) {
    await world.seat();
    const copy = await ORDERS[order](world, world.discord.say(world.channel, world.ann, "w: I bow-words."));
    await world.settle();
    return copy;
  }

  it("the line stays once, under its player, for one call", async ({ world }) => {
    await proxied(world);
    expect([spoken(await story(world)), world.claude.calls.length]).toEqual([["I bow-words."], 2]);
  });

  it("a turn under way keeps the line in each of its requests", async ({ world }) => {
    await world.seat();
    const { wait, release } = latch();
    world.claude.will({ ...tools(bite), wait }, "Ouch.");
    const line = world.discord.say(world.channel, world.ann, "w: I bow-words.");
    await eventually(() => world.claude.calls.length);
    const reposting = ORDERS[order](world, line);
    await sleep(100);
    release();
    await reposting;
    await world.settle();
    expect(world.claude.calls.map(({ text }) => text.match(/bow-words/g).length)).toEqual([1, 1]);
  });

  it("the line stays when it is reposted under another name", async ({ world }) => {
    const first = await proxied(world);
    world.passTime(40_000);
    const second = await ORDERS[order](world, first);
    await world.settle();
    expect(spoken(await story(world))).toEqual(["I bow-words."]);
    world.discord.delete(second);
    expect(await story(world)).not.toContain("bow-words");
  });

  it("a call to the DM behind the tag starts a turn", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\npace: mention\n---\nAn inn." });
    await ORDERS[order](world, world.discord.say(world.channel, world.ann, "w: DM, I bow."), "DM, I bow.");
    await world.settle();
    expect(world.claude.calls).toHaveLength(1);
  });

  it("a line that is out of character behind the tag is dropped", async ({ world }) => {
    await world.seat();
    await ORDERS[order](world, world.discord.say(world.channel, world.ann, "w: ((brb-words))"), "((brb-words))");
    await world.settle();
    expect(await story(world)).not.toContain("brb-words");
  });

  it("a line that was read from the backlog stays", async ({ world }) => {
    await world.seat();
    await world.bot.stop();
    const line = world.discord.say(world.channel, world.ann, "w: I bow-words.");
    await world.start();
    await world.settle();
    await ORDERS[order](world, line);
    await world.settle();
    expect(spoken(await story(world))).toEqual(["I bow-words."]);
  });

  it("an edit of the repost counts", async ({ world }) => {
    world.discord.edit(await proxied(world), "I kneel.");
    const text = await story(world);
    expect([spoken(text)[0], text.includes("bow-words")]).toEqual(["I kneel.", false]);
  });

  it("a restart keeps the line, and the repost's deletion then erases it", async ({ world }) => {
    const copy = await proxied(world);
    await world.restart();
    expect(await story(world)).toContain("bow-words");
    world.discord.delete(copy);
    expect(await story(world)).not.toContain("bow-words");
  });

  it("a waiting picture stays with its line", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\npace: rounds\n---\nAn inn." });
    const files = () => ({ attachments: [world.discord.attachment("map.png", PNG)] });
    await ORDERS[order](world, world.discord.say(world.channel, world.ann, "w:", files()), "", files());
    expect(await story(world)).toMatch(/Mira sent a picture.*media_type/);
  });

  it("a newcomer's line is played when they join", async ({ world }) => {
    await world.seat();
    const cat = user("cat");
    await ORDERS[order](world, world.discord.say(world.channel, cat, "w: I bow-words."));
    await world.settle();
    await world.press(cat, "Join");
    expect(lastAsked(world.claude.calls[0])).toMatch(/cat.{2}>I bow-words/);
  });
});

it("follows a repost that was made while the bot was down", async ({ world }) => {
  await world.seat();
  const line = world.discord.say(world.channel, world.ann, "w: I bow-words.");
  await world.settle();
  await world.bot.stop();
  repost(world);
  world.discord.delete(line);
  await world.start();
  expect(spoken(await story(world))).toEqual(["I bow-words."]);
});

it("stores nothing of the quotation that stands for a reply", async ({ world }) => {
  await world.seat();
  world.discord.delete(world.discord.say(world.channel, world.ann, "w: I bow-words."));
  const copy = repost(world, "> a watcher's heckle\nI bow-words.");
  world.discord.edit(copy, "> a watcher's heckle\nI kneel.");
  await world.settle();
  const text = await story(world);
  expect([spoken(text)[0], text.includes("heckle")]).toEqual(["I kneel.", false]);
});

it("keeps all of a line that is split among reposts", async ({ world }) => {
  await world.seat();
  world.discord.delete(world.discord.say(world.channel, world.ann, "w: I bow.\nk: Me too."));
  for (const text of ["I bow.", "Me too."]) repost(world, text);
  await world.settle();
  expect(await story(world)).toMatch(/I bow.*Me too/);
});

it("erases a deleted line though another webhook has just spoken", async ({ world }) => {
  await world.seat();
  world.discord.delete(world.discord.say(world.channel, world.ann, "regretted-words"));
  world.discord.edit(repost(world, "build-words passed"), "build-words failed");
  await world.settle();
  expect(await story(world)).not.toMatch(/-words/);
});

it("keeps a line when a webhook's echo of it is deleted", async ({ world }) => {
  await world.seat();
  world.discord.say(world.channel, world.ann, "I bow-words.");
  world.discord.delete(repost(world));
  await world.settle();
  expect(spoken(await story(world))).toEqual(["I bow-words."]);
});

it("starts no turn for a command to a proxy bot", async ({ world }) => {
  await world.seat();
  for (const text of ["pk;edit I kneel.", "tul!list"]) await world.say(world.ann, text);
  expect(world.claude.calls).toEqual([]);
});

describe("a repost that comes after its line was erased", () => {
  async function erased(world, text = "w: I bow-words.") {
    await world.seat();
    const line = world.discord.say(world.channel, world.ann, text);
    await world.settle();
    world.discord.delete(line);
    await world.run(world.ben, "sheet");
  }

  it("brings the line back, and it is not played twice", async ({ world }) => {
    await erased(world);
    repost(world);
    await world.settle();
    expect([world.claude.calls.length, spoken(await story(world))]).toEqual([1, ["I bow-words."]]);
  });

  it("goes to another player who has just said the same", async ({ world }) => {
    await erased(world, "yes");
    await ORDERS["reposts and then deletes"](world, world.discord.say(world.channel, world.ben, "k: yes"), "yes");
    await world.settle();
    expect((await story(world)).match(/[^"]+(?=\\">yes)/g)).toEqual(["石頭"]);
  });

  it("brings nothing back for someone who has been forgotten", async ({ world }) => {
    await erased(world);
    const [asking] = (await world.run(world.ann, "forget")).answers;
    await world.press(world.ann, asking.buttons[0].label, asking);
    repost(world);
    expect(await story(world)).not.toContain("bow-words");
  });
});

it("gives each of two players their own repost", async ({ world }) => {
  await world.seat();
  const anns = world.discord.say(world.channel, world.ann, "w: I attack it");
  const bens = world.discord.say(world.channel, world.ben, "k: I attack");
  world.discord.delete(anns);
  world.discord.webhook(world.channel, "Kit", "I attack");
  await sleep(200);
  world.discord.delete(bens);
  repost(world, "I attack it");
  await world.settle();
  expect((await story(world)).match(/(Mira|石頭)\\">I attack[^<]*/g)).toEqual([
    'Mira\\">I attack it',
    '石頭\\">I attack',
  ]);
});

it("erases a deleted line though a watcher's repost has the same words", async ({ world }) => {
  await world.seat();
  const cat = user("cat");
  await world.say(cat, "Hi.");
  await world.press(cat, "atch");
  world.discord.delete(world.discord.say(world.channel, world.ann, "oh no-words"));
  world.discord.delete(world.discord.say(world.channel, cat, "k:no-words"));
  repost(world, "no-words");
  await world.settle();
  expect(await story(world)).not.toContain("no-words");
});

describe("while the bot was down", () => {
  async function proxiedLive(world, who, earlier) {
    const line = world.discord.say(world.channel, who, `w: Hello from ${who.username}.`);
    const text = line.content.slice(3);
    const copy = earlier ? repostAs(world, earlier, text) : repost(world, text);
    world.discord.delete(line);
    await world.settle();
    return copy;
  }

  async function whileDown(world, change) {
    await world.bot.stop();
    change();
    await world.start();
    await world.settle();
  }

  it("a line under one player's known name is played as theirs, in its place", async ({ world }) => {
    await world.seat();
    const earlier = await proxiedLive(world, world.ann);
    await whileDown(world, () => {
      repostAs(world, earlier, "I bow-words.");
      world.discord.say(world.channel, world.ann, "I rise.");
    });
    expect(spoken(await story(world))).toEqual(["Hello from ann.", "I bow-words.", "I rise."]);
  });

  it("a forgotten player's name is no longer known", async ({ world }) => {
    await world.seat();
    await proxiedLive(world, world.ann);
    expect(world.table().properties.get("personas")).toHaveLength(1);
    const [asking] = (await world.run(world.ann, "forget")).answers;
    await world.press(world.ann, asking.buttons[0].label, asking);
    await world.run(world.ben, "sheet");
    expect(world.table().properties.get("personas")).toEqual([]);
  });

  it("a line under a name that is unknown, or that two people use, is not played", async ({ world }) => {
    await world.seat();
    const shared = await proxiedLive(world, world.ben, await proxiedLive(world, world.ann));
    await whileDown(world, () => [repostAs(world, shared, "shared-words"), repost(world, "unknown-words")]);
    expect(await story(world)).not.toMatch(/-words/);
  });

  it("the repost of a stored line is not a second line", async ({ world }) => {
    await world.seat();
    const earlier = await proxiedLive(world, world.ann);
    const line = world.discord.say(world.channel, world.ann, "w: I bow-words.");
    await world.settle();
    await whileDown(world, () => [repostAs(world, earlier, "I bow-words."), world.discord.delete(line)]);
    expect([world.claude.calls.length, spoken(await story(world))]).toEqual([2, ["Hello from ann.", "I bow-words."]]);
  });

  it("a reposted paste stays", async ({ world }) => {
    await world.seat();
    const paste = `paste-words ${"long ago ".repeat(300)}`;
    const line = world.discord.say(world.channel, world.ann, paste);
    await world.settle();
    const attachments = [world.discord.attachment("message.txt", paste)];
    await whileDown(world, () => [repost(world, "", { attachments }), world.discord.delete(line)]);
    expect(await story(world)).toContain("paste-words");
  });

  it("a deleted line is erased though a webhook said one of its words", async ({ world }) => {
    await world.seat();
    const line = world.discord.say(world.channel, world.ann, "My phone is 555-0199, do not share it");
    await world.settle();
    await whileDown(world, () => [repost(world, "no"), world.discord.delete(line)]);
    expect(spoken(await story(world))).toBeNull();
  });
});
