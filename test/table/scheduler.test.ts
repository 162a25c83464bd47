import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { user } from "../stand-ins/discord.js";
import { lastAsked } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

it("answers together the messages that arrive while the DM talks", async ({ world }) => {
  await world.seat();
  const { wait, release } = latch();
  world.claude.will({ text: "First.", wait });
  world.discord.say(world.channel, world.ann, "one");
  await eventually(() => world.claude.calls.length);
  for (const text of ["line two", "line three"]) world.discord.say(world.channel, world.ben, text);
  await world.discord.gateway.drained();
  release();
  await world.settle();
  expect(world.claude.calls).toHaveLength(2);
  expect(world.claude.calls[1].text).toMatch(/First.*line two.*line three/);
});

it("waits for another player who is typing", async ({ world }) => {
  await world.seat();
  world.discord.type(world.channel, user("watcher"));
  world.discord.type(world.channel, world.ann);
  expect(await world.say(world.ann, "alone")).toHaveLength(1);
  world.discord.type(world.channel, world.ben);
  expect(await world.say(world.ann, "fast")).toEqual([]);
  expect(lastAsked((await world.say(world.ben, "slow"))[0])).toMatch(/fast.*slow/);
});

it("tries a failed turn again for a message that came while it was failing", async ({ world }) => {
  await world.seat();
  const { wait, release } = latch();
  world.claude.will({ status: 401, wait }, "First.", "Second.");
  world.discord.say(world.channel, world.ann, "One.");
  await eventually(() => world.claude.calls[0]);
  world.discord.say(world.channel, world.ben, "Two.");
  await eventually(() => world.table().ledger.turns(2).length);
  release();
  await world.settle();
  expect(world.shown()).toMatch(/First.*Second/s);
  expect(world.shown()).not.toContain("ANTHROPIC_API_KEY");
});

describe("pace: mention", () => {
  it("keeps messages for when the DM is mentioned", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\npace: mention\n---\nAn inn." });
    expect(await world.say(world.ann, "I lurk.")).toEqual([]);
    expect(lastAsked((await world.say(world.ben, `<@${world.discord.bot.id}>`))[0])).toContain("I lurk.");
  });
});

describe("pace: rounds", () => {
  const ROUNDS = { "CLAUDE.md": "---\npace: rounds\ndeadline: 1h\n---\nAn inn." };

  it("waits for every player", async ({ world }) => {
    await world.seat(ROUNDS);
    expect(await world.say(world.ann, "I go left.")).toEqual([]);
    expect(await world.say(world.ben, "I go right.")).toHaveLength(1);
  });

  it("goes on without a player who steps away", async ({ world }) => {
    await world.seat(ROUNDS);
    await world.say(world.ann, "I wait.");
    await world.run(world.ben, "away");
    expect(lastAsked(world.claude.calls[0])).toMatch(/Away[^:]*: 石頭/);
  });

  it("reminds a late player once, even if the bot restarts before the deadline", async ({ world }) => {
    await world.seat(ROUNDS);
    await world.say(world.ann, "I go left.");
    world.passTime(50 * 60_000);
    await world.say(world.ann, "And wait.");
    world.passTime(9.95 * 60_000);
    await world.say(world.ann, "Still waiting.");

    await world.restart();
    await eventually(() => world.claude.calls.length);
    expect(world.discord.posts(world.channel).flatMap(({ pinged }) => pinged)).toEqual([world.ben.id]);
  });

  it("keeps a player who misses the deadline from harm, and waits for them again in the next turn", async ({
    world,
  }) => {
    await world.seat(ROUNDS);
    await world.say(world.ann, "I pull the lever.");
    world.passTime(3_600_000);
    const [, { results }] = await world.say(world.ann, "Hard.", [
      tools(["damage", { who: "石頭", amount: "1", reason: "" }]),
    ]);
    expect(results[0].is_error).toBe(true);
    expect(await world.say(world.ann, "Again.")).toEqual([]);
  });

  it("waits in a fight only for the player whose turn it is", async ({ world }) => {
    await world.seat(ROUNDS);
    await world.say(world.ann, "I go down.");
    world.dice.push(10, 20, 1);
    await world.say(world.ben, "I follow.", [
      tools(["spawn", { name: "Rat", hp: 99, defense: 12 }], ["fight", { step: "start" }]),
    ]);
    expect(await world.say(world.ann, "I strike.")).toEqual([]);
    expect(await world.say(world.ben, "I shout.")).toHaveLength(1);
  });
});
