import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { bite, stew } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

const branchFrom = (world, { id }) =>
  world.finished(
    world.discord.interact(world.channel, world.gm, 2, {
      type: 3,
      name: "Branch from here",
      target_id: id,
      resolved: { messages: {} },
    }),
  );
const newestChannel = (world) => [...world.discord.channels.values()].at(-1);

describe("/branch", () => {
  it("is for GMs", async ({ world }) => {
    await world.seat();
    expect((await world.run(world.ann, "branch", { name: "mine" })).text).toContain("Only a GM");
  });

  async function branched(world) {
    await world.seat();
    await world.say(world.ann, "I hide the opal.", [tools(stew)]);
    return world.branch({ name: "../what if" });
  }

  it("makes a copy that goes on by itself", async ({ world }) => {
    const thread = await branched(world);
    expect((await world.say(world.ann, "I kick.", [tools(bite)], thread))[0].text).toContain("opal");
    expect([world.sheet("Mira", world.folder(thread)).hp, world.sheet().hp]).toEqual([5, 8]);
  });

  it("links the two channels to each other", async ({ world }) => {
    const thread = await branched(world);
    expect(world.shown()).toContain(`<#${thread.id}>`);
    expect(world.shown(thread)).toContain(`<#${world.channel.id}>`);
  });

  it("in a thread makes the new thread beside it", async ({ world }) => {
    const thread = await branched(world);
    expect((await world.branch({ name: "again" }, thread)).parent_id).toBe(world.channel.id);
  });

  it("leaves no temporary folder behind", async ({ world }) => {
    await world.branch({ name: "again" }, await branched(world));
    expect(readdirSync(join(world.folder(), "..")).filter((name) => name.startsWith("."))).toEqual([]);
  });

  it("leaves out a turn that is being played", async ({ world }) => {
    await world.seat();
    const { wait, release } = latch();
    world.claude.will(tools(stew), { text: "Served.", wait });
    world.discord.say(world.channel, world.ann, "half-played");
    await eventually(() => world.claude.calls[1]);
    const asked = world.discord.command(world.channel, world.gm, "branch", { name: "now" });
    await eventually(() => world.shown().includes("branched") && asked.acknowledged);
    release();
    const thread = newestChannel(world);
    expect((await world.say(world.ann, "Hello.", [], thread))[0].text).not.toContain("half-played");
    expect([world.sheet("Mira", world.folder(thread)).coins, world.sheet().coins]).toEqual([27, 25]);
  });

  it("lets a check wait again if its roll has not been narrated", async ({ world }) => {
    await world.seat();
    const ask = ["roll", { dice: "1d20", reason: "Climb", who: "Mira", dc: 10, ask: true }];
    await world.say(world.ann, "I climb.", [tools(ask)]);
    world.claude.will({ status: 401 });
    await world.press(world.ann, "Roll");
    expect(world.table().ledger.state.checks).toEqual([]);
    expect(world.table(await world.branch({ name: "again" })).ledger.state.checks).toHaveLength(1);
  });

  it("in a private thread makes a private one, with the party let in", async ({ world }) => {
    world.channel = world.newChannel({ type: 12, parent_id: world.channel.id });
    await world.seat();
    expect(await world.branch({ name: "quiet" })).toMatchObject({
      type: 12,
      invited: [world.gm.id, world.ann.id, world.ben.id],
    });
  });

  it("makes one thread even when Discord fails after making it", async ({ world }) => {
    await world.seat();
    const failures = [{ status: 500, after: true }];
    world.discord.sabotage = ({ path }) => (path.endsWith("/threads") ? failures.shift() : undefined);
    expect(world.sheet("Mira", world.folder(await world.branch({ name: "once" }))).hp).toBe(8);
    expect(world.discord.channels.size).toBe(2);
  });

  it("suggests turns by their words", async ({ world }) => {
    await world.seat();
    for (const text of ["I knock.", "I burn it."]) await world.say(world.ann, text);
    const { suggestions } = await world.finished(
      world.discord.command(world.channel, world.gm, "branch", { turn: "burn" }, "turn"),
    );
    expect(suggestions).toEqual([{ name: "#2 Mira: I burn it.", value: 2 }]);
  });
});

describe("Branch from here", () => {
  it("starts from the turn of a narration", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I knock.", [tools(bite), "Opened."]);
    const narrated = world.discord.posts(world.channel).at(-1);
    await world.say(world.ann, "I burn it.", [tools(bite)]);
    await branchFrom(world, narrated);
    const first = newestChannel(world);
    expect(world.sheet("Mira", world.folder(first)).hp).toBe(5);
    expect(world.shown(first)).toContain("Opened.");
  });

  it("starts from a roll made since the last turn", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I knock.");
    const [card] = (await world.run(world.ann, "roll", { arguments: "1d1+4000" })).answers;
    await branchFrom(world, card);
    const fork = newestChannel(world);
    expect(fork).not.toBe(world.channel);
    expect((await world.say(world.ann, "Well?", [], fork))[0].text).toContain("4001");
  });
});

it("/branches draws the family as a tree", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "I knock.");
  const first = await world.branch({ name: "fork" });
  const second = await world.branch({ name: "deeper" }, first);
  const tree = (await world.run(world.ann, "branches", {}, second)).text;
  expect(tree).toMatch(new RegExp(`<#${world.channel.id}>\n└ <#${first.id}> · Turn 1\n.*└ <#${second.id}>.*◀`));
});
