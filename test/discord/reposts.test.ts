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
