import { expect } from "vitest";
import { tools } from "../../stand-ins/claude.js";
import { it } from "../../support/fixtures.js";
import { KORG, SYL, seatFifth } from "./table.js";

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
