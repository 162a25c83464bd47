import { join } from "node:path";
import { expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { bite, stew } from "../support/calls.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { PARTY } from "../support/world.js";

const roll = (reason) => ["roll", { who: "Mira", dice: "1d20", dc: 12, reason }];
const sneak = (what) => tools(["check", { who: ["Mira", "石頭"], what, ask: true, dc: 12, reason: "sneaking" }]);
const withButtons = (world) => world.discord.posts(world.channel).filter(({ card, buttons }) => card && buttons.length);

it("a card that grows after an erasure does not show the erased words again", async ({ world }) => {
  await world.seat();
  await world.run(world.ann, "roll", { arguments: "1d4 marked-words" });
  await world.run(world.ann, "forget");
  const { cards, properties } = world.table();
  const forget = [...world.discord.messages.values()].findLast(({ buttons }) => buttons.length);
  await world.press(world.ann, forget.buttons[0].label, forget);
  const [{ key }] = properties.get("cards");
  expect(cards.get(key).parts.flat()).toMatchObject([{ type: "rolled" }]);
  expect(JSON.stringify([cards.get(key), properties.get("cards")])).not.toContain("marked-words");
});

it("a group's card loses a roll that is rewound, and offers it again", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "We sneak.", [sneak("dex")]);
  await world.press(world.ann, "Roll");
  await world.say(world.ben, "Wait for me.");
  await world.rewind();
  const card = withButtons(world).find(({ text }) => text.includes("sneaking"));
  expect(card.card).toMatch(/^🎯 Mira, 石頭.*$/);
  for (const player of [world.ann, world.ben]) await world.press(player, "Roll", card);
  expect(card.card).toMatch(/^🎲 Mira.*\n🎲 石頭.*$/);
});

it("a card that outgrows a message goes on in another, and shows each line once", async ({ world }) => {
  await world.seat();
  const reasons = Array.from({ length: 120 }, (_, i) => `a long look round the cellar, number n${i}x`);
  const steps = [0, 40, 80].map((from) => tools(...reasons.slice(from, from + 40).map(roll)));
  await world.say(world.ann, "I search.", [...steps, "Nothing."]);
  expect(world.shown().match(/n\d+x|Nothing/g)).toEqual([...reasons.map((one) => one.split(" ").at(-1)), "Nothing"]);
});

it("a group check is one card and one narration in the percentile system too", async ({ world }) => {
  await world.seat({ "CLAUDE.md": "---\nsystem: percentile\n---\nA lighthouse." });
  await world.say(world.ann, "We sneak.", [
    tools(["check", { who: ["Mira", "石頭"], what: "stealth", ask: true, reason: "sneaking" }]),
  ]);
  const [before, [card, ...others]] = [world.claude.calls.length, withButtons(world)];
  for (const player of [world.ann, world.ben]) await world.press(player, "Roll", card);
  expect([world.claude.calls.length - before, others]).toEqual([1, []]);
  expect(card.card).toMatch(/^🎲 Mira.*🎲 石頭/s);
});

it("the terminal prints each line of a growing card once, and numbers the choices", async ({ world }) => {
  const folder = writeTree(join(world.root, "inn"), { "CLAUDE.md": "An inn.", "state.json": PARTY });
  world.claude.will(tools(roll("dodging")), tools(bite), tools(stew), "Ouch.\n1. Eat\n2. Leave");
  const { output } = await world.cli(["play", folder], { input: "I go down." });
  expect(output.match(/dodging|a bite|stew|\[\d\] [EL]\w+/g)).toEqual([
    "dodging",
    "a bite",
    "stew",
    "[1] Eat",
    "[2] Leave",
  ]);
});
