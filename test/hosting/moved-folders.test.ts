import { cpSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect } from "vitest";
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

describe("when an idle folder is moved away", () => {
  async function movedAway(world) {
    const [folder, aside] = [await world.seat(), join(world.root, "aside")];
    await world.say(world.ann, "before-swap");
    await eventually(() => world.table().idleSince);
    world.passTime(120_000);
    world.server().tick();
    renameSync(folder, aside);
    return { folder, aside };
  }

  const heard = async (world) => (await eventually(() => world.claude.calls[1])).text.match(/\w+-swap/g);

  it.for(["goes on", "restarts"])("a line is played on its return, if the bot %s", async (how, { world }) => {
    const { folder, aside } = await movedAway(world);
    await world.say(world.ann, "during-swap");
    if (how === "restarts") await world.restart();
    await world.settle();
    renameSync(aside, folder);
    expect(await heard(world)).toEqual(["before-swap", "during-swap"]);
  });

  it("a line is played on the return of its whole server", async ({ world }) => {
    const { folder, aside } = await movedAway(world);
    renameSync(aside, folder);
    renameSync(dirname(folder), aside);
    await world.say(world.ann, "during-swap");
    renameSync(aside, dirname(folder));
    expect(await heard(world)).toEqual(["before-swap", "during-swap"]);
  });

  it("nothing begins a new story while it is being copied back", async ({ world }) => {
    const { folder, aside } = await movedAway(world);
    mkdirSync(folder);
    copy(join(aside, "CLAUDE.md"), join(folder, "CLAUDE.md"));
    await world.finished(world.discord.command(world.channel, world.ann, "sheet", { name: "" }, "name"));
    expect((await world.run(world.ann, "sheet")).text).toContain("still being changed");
    await world.say(world.ann, "during-swap");
    expect(readdirSync(folder)).toEqual(["CLAUDE.md"]);
    copy(aside, folder);
    expect(await heard(world)).toEqual(["before-swap", "during-swap"]);
  });

  it("a new folder in its place is played, without what was said before it came", async ({ world }) => {
    await movedAway(world);
    await world.say(world.ann, "during-swap");
    world.place();
    await world.say(world.ann, "after-swap");
    expect(await heard(world)).toEqual(["after-swap"]);
  });

  it("/campaign start begins another at once", async ({ world }) => {
    await movedAway(world);
    await world.run(world.gm, "campaign start");
    expect(await world.say(world.ann, "after-swap")).toHaveLength(1);
  });
});

it("begins afresh when the host has deleted the database", async ({ world }) => {
  const folder = await world.seat();
  await world.say(world.ann, "old-words");
  await world.bot.stop();
  rmSync(join(folder, "state.db"));
  await world.start();
  await world.say(world.ann, "new-words");
  expect((await eventually(() => world.claude.calls[1])).text.match(/\w+-words/g)).toEqual(["new-words"]);
});
