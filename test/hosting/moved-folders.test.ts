import { cpSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

const copy = (from, to) => cpSync(from, to, { recursive: true });

const SWAPS = {
  "moved away and copied back"(folder, aside) {
    renameSync(folder, aside);
    copy(aside, folder);
  },
  "copied, deleted and moved back"(folder, aside) {
    copy(folder, aside);
    rmSync(folder, { recursive: true });
    renameSync(aside, folder);
  },
  async "moved away for a while"(folder, aside) {
    renameSync(folder, aside);
    await sleep(700);
    renameSync(aside, folder);
  },
  "given another name": (folder) => renameSync(folder, `${folder}-two`),
  "swapped with its whole server"(folder, aside) {
    renameSync(dirname(folder), aside);
    copy(aside, dirname(folder));
  },
};

it.for(Object.keys(SWAPS))("loses no turn when a live folder is %s", async (how, { world }) => {
  const folder = await world.seat();
  await world.say(world.ann, "before-swap");
  await SWAPS[how](folder, join(world.root, "aside"));
  await world.say(world.ann, "after-swap");
  const { spent } = world.server().budget;
  await world.restart();
  expect(world.server().budget.spent).toBe(spent);
  expect((await world.say(world.ann, "On."))[0].text.match(/\w+-swap/g)).toEqual(["before-swap", "after-swap"]);
});

it("finishes in the copy, once, a turn that was under way", async ({ world }) => {
  const folder = await world.seat();
  const release = await world.midTurn(world.ann, "Hello.", [], "Told to the old folder.");
  SWAPS["moved away and copied back"](folder, join(world.root, "aside"));
  world.claude.will("Told to the copy.");
  await release();
  await eventually(() => world.shown().includes("Told to the copy."));
  expect(world.shown()).not.toContain("old folder");
});
