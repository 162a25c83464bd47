import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { user } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";

async function newcomerSays(world, ...texts) {
  await world.seat();
  const cat = user("cat");
  const messages = texts.map((text) => world.discord.say(world.channel, cat, text));
  await world.settle();
  return { cat, messages };
}

const heard = (world) => world.claude.calls.map(({ text }) => text.match(/\w+-words/g));
const isStored = (folder) => readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes("-words"));

it("plays a newcomer's first messages as one turn once they press Join", async ({ world }) => {
  const { cat } = await newcomerSays(world, "first-words", "second-words");
  await world.press(cat, "Join");
  expect(heard(world)).toEqual([["first-words", "second-words"]]);
});

it("plays them after a restart, and after /join too", async ({ world }) => {
  const { cat } = await newcomerSays(world, "first-words");
  await world.restart();
  await world.run(cat, "join", { name: "Tamsin" });
  expect(world.claude.calls[0].text).toMatch(/Tamsin.{2}>first-words/);
});

it("plays them as they are by then", async ({ world }) => {
  const { cat, messages } = await newcomerSays(world, "old-words", "deleted-words");
  world.discord.edit(messages[0], "new-words");
  world.discord.delete(messages[1]);
  await world.press(cat, "Join");
  expect(heard(world)).toEqual([["new-words"]]);
});

it("plays nobody else's when someone presses Join", async ({ world }) => {
  await newcomerSays(world, "first-words");
  await world.press(user("dan"), "Join");
  expect(heard(world)).toEqual([]);
});

it("never stores or plays the words of someone who chose to watch", async ({ world }) => {
  const { cat } = await newcomerSays(world, "first-words");
  await world.press(cat, "atch");
  await world.say(cat, "later-words");
  await world.run(cat, "join");
  await world.bot.stop();
  expect([heard(world), isStored(world.folder())]).toEqual([[], false]);
});

it("does not play what someone chatted long after they were asked", async ({ world }) => {
  const { cat } = await newcomerSays(world, "first-words");
  world.passTime(3_600_000);
  await world.say(cat, "idle-words");
  await world.press(cat, "Join");
  expect(heard(world)).toEqual([["first-words"]]);
});
