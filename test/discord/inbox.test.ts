import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { lockCampaign } from "../../src/store/campaign-store.js";
import { user } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

it("ignores other bots", async ({ world }) => {
  await world.seat();
  await world.say(user("beeper", { bot: true }), "beep");
  expect(world.claude.calls).toEqual([]);
});

it("ignores a channel that has no campaign", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "hello", [], world.newChannel());
  expect(world.claude.calls).toEqual([]);
});

it("fetches what was said while the gateway was lost", async ({ world }) => {
  await world.seat();
  world.discord.gateway.drop();
  world.discord.say(world.channel, world.ann, "into-the-void");
  expect((await eventually(() => world.claude.calls[0], 30_000)).text).toContain("into-the-void");
});

describe("after downtime", () => {
  async function archiveWithMissedMessage(world) {
    const thread = world.newChannel({ type: 11, parent_id: world.channel.id });
    world.place({}, thread);
    await world.start();
    await world.say(world.ann, "Hello.", [], thread);
    await world.bot.stop();
    world.discord.say(thread, world.ann, "missed-line");
    thread.thread_metadata.archived = true;
    const requests = world.discord.requests.length;
    await world.start();
    await world.settle();
    return { thread, requests: world.discord.requests.slice(requests) };
  }

  it("asks Discord nothing about an archived thread", async ({ world }) => {
    const { thread, requests } = await archiveWithMissedMessage(world);
    expect(requests.filter(({ path }) => path.includes(thread.id))).toEqual([]);
  });

  it("reads what an archived thread missed before its next message", async ({ world }) => {
    const { thread } = await archiveWithMissedMessage(world);
    thread.thread_metadata.archived = false;
    const [call] = await world.say(world.ann, "new-line", [], thread);
    expect(call.text.match(/missed-line|new-line/g)).toEqual(["missed-line", "new-line"]);
  });

  it("answers each message of a long backlog once, a turn's worth at a time", async ({ world }) => {
    await world.seat();
    await world.bot.stop();
    const texts = Array.from({ length: 230 }, (_, i) => `line${i}x ${"and so on ".repeat(15)}`);
    for (const text of texts) world.discord.say(world.channel, world.ann, text);
    await world.start();
    await world.settle();
    const turns = world.claude.calls.map(({ body }) => body.messages.at(-1).content[0].text.match(/line\d+x/g));
    expect(turns).toHaveLength(3);
    expect(turns.flat()).toEqual(texts.map((text) => text.split(" ")[0]));
  });

  it("asks Discord for nothing that has not changed", async ({ world }) => {
    const idle = world.newChannel();
    world.place({}, idle);
    world.discord.say(idle, world.ann, "from before the campaign");
    await world.seat();
    await world.say(world.ann, "Hello.", [], idle);
    await world.bot.stop();
    world.discord.say(world.channel, world.ann, "Anyone?");
    const requests = world.discord.requests.length;
    await world.start();
    await world.settle();
    expect(
      world.discord.requests
        .slice(requests)
        .filter(({ path, method }) => (path.includes(idle.id) && method !== "PATCH") || method === "PUT"),
    ).toEqual([]);
  });
});

describe("a live message that cannot be stored", () => {
  async function refusedByDisk(world) {
    await world.seat();
    const { connection } = world.table().ledger.db;
    connection.pragma("query_only = ON");
    await world.say(world.ann, "refused-line");
    await eventually(() => world.shown().includes("no need to send it again"));
    await world.settle();
    connection.pragma("query_only = OFF");
  }

  it("is read again without another message", async ({ world }) => {
    await refusedByDisk(world);
    expect((await eventually(() => world.claude.calls[0])).text).toContain("refused-line");
  });

  it("is read before the next one", async ({ world }) => {
    await refusedByDisk(world);
    await world.say(world.ben, "next-line");
    expect(world.claude.calls.at(-1).text.match(/\w+-line/g)).toEqual(["refused-line", "next-line"]);
  });

  it("is read at the next start", async ({ world }) => {
    await refusedByDisk(world);
    await world.restart();
    expect((await eventually(() => world.claude.calls[0])).text).toContain("refused-line");
  });

  it("is read once another process lets go of the campaign", async ({ world }) => {
    const lock = lockCampaign(world.place());
    await world.start();
    await world.say(world.ann, "refused-line");
    lock.release();
    expect((await eventually(() => world.claude.calls[0])).text).toContain("refused-line");
  });
});

it("does not play the lines of a pause when server.db is lost", async ({ world }) => {
  const folder = await world.seat();
  await world.say(world.ann, "old-line");
  await world.run(world.gm, "campaign pause");
  await world.say(world.ann, "paused-line");
  await world.run(world.gm, "campaign resume");
  await world.bot.stop();
  rmSync(join(folder, "..", "server.db"));
  world.discord.say(world.channel, world.ann, "missed-line");
  await world.start();
  await world.settle();
  expect(world.claude.calls.at(-1).text.match(/\w+-line/g)).toEqual(["old-line", "missed-line"]);
});

it("buys no call past the rate limit for edits of a line whose turn failed", async ({ world }) => {
  world.env.TAVERNKEEP_MESSAGES_PER_MINUTE = "2";
  await world.seat();
  world.claude.unscripted = () => ({ status: 401 });
  const line = world.discord.say(world.channel, world.ann, "Hello.");
  for (let i = 0; i < 6; i++) {
    await world.settle();
    world.discord.edit(line, `Hello ${i}.`);
  }
  await world.settle();
  expect(world.claude.calls).toHaveLength(2);
});
