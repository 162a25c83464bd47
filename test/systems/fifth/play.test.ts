import { expect } from "vitest";
import { tools } from "../../stand-ins/claude.js";
import { it } from "../../support/fixtures.js";
import { KORG, SYL, seatFifth, sheetOf } from "./table.js";

const clockOf = (world) => world.table().ledger.state.clock;

it("players who ask the DM for sleep one after another share one night", async ({ world }) => {
  await seatFifth(world);
  await world.say(world.ann, "I sleep.", [tools(["rest", { who: "Korg" }])]);
  await world.say(world.ben, "So do I.", [tools(["rest", { who: "Syl" }])]);
  expect(world.table().ledger.state.rest.sleepers).toHaveLength(2);
  expect(clockOf(world)).toBe(480);
});

it("a short rest can run on into a long one, but not the other way", async ({ world }) => {
  await seatFifth(world);
  const rest = (kind) => world.say(world.ann, "I rest.", [tools(["rest", { who: "Korg", kind }])]);
  await rest("short");
  await rest("long");
  expect(clockOf(world)).toBe(480);
  for (const kind of ["short", "long"]) expect((await rest(kind)).at(-1).text).toContain("only just rested");
});

it("a Chinese table's cards and chronicle have the Chinese names of gear, classes and rests", async ({ world }) => {
  await seatFifth(world, { "CLAUDE.md": "---\nsystem: 5e\nlanguage: zh-TW\n---\n路。", "state.json": [KORG, SYL] });
  await world.say(world.ben, "我施法。", [tools(["cast", { who: "Syl", spell: "mage armor" }])]);
  const { answers } = await world.run(world.ben, "chronicle");
  const page = answers.find(({ attachments }) => attachments.length).attachments[0].data.toString();
  for (const name of ["物品</b> 巨劍", "法師 3", "4 長休"]) expect(page).toContain(name);
});

it("the party's short rest is a line each, and leaves the others' hit dice to their buttons", async ({ world }) => {
  await seatFifth(world);
  const wounds = ["Korg", "Syl", "Pell"].map((who) => ["damage", { who, amount: "6", reason: "rocks" }]);
  await world.say(world.ann, "Ouch.", [tools(["spawn", { name: "Guard", as: "Pell", ally: true }]), tools(...wounds)]);
  const lost = () => ["Korg", "Syl", "Pell"].map((name) => sheetOf(world, name)).map(({ hp, maxHp }) => maxHp - hp);
  const cards = () => world.discord.posts(world.channel).filter(({ text }) => text.includes("short rest"));
  world.dice.push(8, 8);
  await world.say(world.ann, "Let us rest.", [tools(["rest", { who: "party", kind: "short" }])]);
  expect(lost()).toEqual([0, 6, 0]);
  expect((await world.press(world.ann, "Spend a hit die")).text).toContain("Syl's");
  world.dice.push(4);
  await world.press(world.ben, "Spend a hit die");
  expect([lost(), clockOf(world)]).toEqual([[0, 2, 0], 60]);
  expect(cards().map(({ card }) => card.replaceAll("*", "").split("\n"))).toEqual([
    [/Korg.*HP/, /Syl.*HP.*hit dice/, /Pell.*HP/, /\+1 h/].map((line) => expect.stringMatching(line)),
  ]);
  await world.say(world.ann, "On.", [tools(["time", { minutes: 10, reason: "" }])]);
  await world.say(world.ben, "!g hd");
  expect(world.shown()).toContain("Hit dice are spent in a short rest");
});
