import { readFileSync } from "node:fs";
import { describe, expect } from "vitest";
import { attached } from "../archive/support.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

const typing = (world, path, option) => world.discord.command(world.channel, world.gm, path, { [option]: "" }, option);

describe("while a channel's history is being waited for", () => {
  /** Gives the function that lets Discord answer again. */
  async function stalled(world) {
    await world.bot.stop();
    world.discord.say(world.channel, world.ben, "missed-words");
    world.discord.sabotage = ({ method, path }) => method === "GET" && path.endsWith("/messages") && { status: 500 };
    await world.start();
    return () => Object.assign(world.discord, { sabotage: () => undefined });
  }

  it("a form opens", async ({ world }) => {
    await world.seat();
    const recover = await stalled(world);
    const asked = world.discord.command(world.channel, world.ann, "character edit");
    await eventually(() => asked.acknowledged);
    recover();
    expect(asked.form).toBeDefined();
  });

  it("autocomplete suggests", async ({ world }) => {
    await world.seat();
    const recover = await stalled(world);
    const asked = typing(world, "sheet", "name");
    await eventually(() => asked.acknowledged);
    recover();
    expect(asked.suggestions.map(({ name }) => name)).toEqual(["Mira", "石頭"]);
  });

  it("autocomplete quotes no line, and is not deferred", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "Hello.");
    const recover = await stalled(world);
    const asked = typing(world, "rewind", "turn");
    await eventually(() => asked.acknowledged);
    recover();
    expect([asked.suggestions, asked.answers]).toEqual([[], []]);
  });

  it("/stop is answered, and its turn waits for the history", async ({ world }) => {
    await world.seat();
    const recover = await stalled(world);
    const asked = world.discord.command(world.channel, world.ann, "stop");
    await eventually(() => asked.text, 5000);
    recover();
    await world.settle();
    expect(world.claude.calls.map(({ text }) => text.includes("missed-words"))).toEqual([true]);
  });
});

describe("just after a fresh line is deleted", () => {
  it("/stop ends the narration", async ({ world }) => {
    await world.seat();
    const { wait, release } = latch();
    world.claude.will({ text: "stopped-words", wait });
    const line = world.discord.say(world.channel, world.ann, "I do something awful.");
    await eventually(() => world.claude.calls[0]);
    world.discord.delete(line);
    const asked = world.discord.command(world.channel, world.ann, "stop");
    await eventually(() => asked.acknowledged);
    release();
    await world.settle();
    expect(world.everShown()).not.toContain("stopped-words");
  });

  it("a command that reads the story does not find it", async ({ world }) => {
    await world.seat();
    const line = world.discord.say(world.channel, world.ann, "deleted-words");
    await world.settle();
    world.discord.delete(line);
    const [file] = attached(await world.run(world.ben, "chronicle", { format: "jsonl" }));
    expect(String(file.data)).not.toContain("deleted-words");
  });
});

it("upgrades an older campaign for autocomplete", async ({ world }) => {
  world.place({ "state.db": readFileSync(new URL("../fixtures/format-1.db", import.meta.url)) });
  await world.start();
  await world.finished(typing(world, "sheet", "name"));
  await eventually(() => world.bot.registry.openTables.length);
  expect((await world.finished(typing(world, "sheet", "name"))).suggestions).not.toEqual([]);
});
