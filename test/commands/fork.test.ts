import { readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect } from "vitest";
import { it } from "../support/fixtures.js";
import { killedAtRename } from "../support/renames.js";
import { eventually } from "../support/world.js";

const threads = (world) => [...world.discord.channels.values()].filter(({ thread_metadata }) => thread_metadata);
const hidden = (folder) => readdirSync(dirname(folder)).filter((name) => name.startsWith("."));
const isThreadRequest = ({ path }) => path.endsWith("/threads");

describe("a branch that a crash cuts short", () => {
  async function crash(world, env, arm = () => undefined) {
    const folder = await world.seat();
    await world.say(world.ann, "I hide the opal.");
    await world.bot.stop();
    const { identifies } = world.discord.gateway;
    const bot = world.spawn(["start"], env);
    await eventually(() => world.discord.gateway.identifies > identifies);
    arm(() => void bot.kill("SIGKILL"));
    world.discord.command(world.channel, world.gm, "branch", { name: "what if" });
    await bot.ended;
    world.discord.sabotage = () => undefined;
    await world.start();
    await world.settle();
    expect(hidden(folder)).toEqual([]);
  }

  const killAt = (world, isMoment, failure) => (kill) => {
    world.discord.sabotage = (request) => (isMoment(request) ? (kill() ?? failure) : undefined);
  };

  async function expectWhole(world) {
    const [thread, ...others] = threads(world);
    expect([others, world.shown().match(/<#\d+>/g), world.shown(thread).match(/<#\d+>/g)]).toEqual([
      [],
      [`<#${thread.id}>`],
      [`<#${world.channel.id}>`],
    ]);
    expect((await world.run(world.ann, "branches")).text.match(/<#\d+>/g)).toHaveLength(2);
    expect((await world.say(world.ann, "On.", [], thread))[0].text).toContain("opal");
  }

  it("before its thread exists leaves nothing", async ({ world }) => {
    await crash(world, {}, killAt(world, isThreadRequest, { status: 500 }));
    expect([threads(world), world.shown().includes("branched")]).toEqual([[], false]);
  });

  it("before Discord names its thread is finished at the next start", async ({ world }) => {
    await crash(world, {}, killAt(world, isThreadRequest));
    await expectWhole(world);
  });

  it("before its folder is in place is finished at the next start", async ({ world }) => {
    await crash(world, killedAtRename(1));
    await expectWhole(world);
  });

  it("while it is announced is announced once", async ({ world }) => {
    await crash(
      world,
      {},
      killAt(world, ({ body }) => JSON.stringify(body ?? "").includes("branched")),
    );
    await expectWhole(world);
  });
});

describe("a branch whose folder cannot be put in place", () => {
  async function fail(world) {
    await world.seat();
    const obstacle = join(world.root, "a-file");
    writeFileSync(obstacle, "");
    world.server().folders.pathFor = () => join(obstacle, "fork");
    return world.branch({ name: "doomed" });
  }

  it("archives its thread, since deleting takes Manage Threads", async ({ world }) => {
    expect((await fail(world)).thread_metadata.archived).toBe(true);
  });

  it("deletes its thread where it may", async ({ world }) => {
    world.discord.overwrite(world.channel, { allow: ["ManageThreads"] });
    expect((await fail(world)).deleted).toBe(true);
  });
});

describe("a branch in a forum", () => {
  async function inForum(world, deny) {
    const forum = world.newChannel({ type: 15 });
    world.discord.overwrite(forum, { deny });
    world.channel = world.newChannel({ type: 11, parent_id: forum.id });
    await world.seat();
    return world.run(world.gm, "branch", { name: "what if" });
  }

  it("needs no Create Public Threads", async ({ world }) => {
    await inForum(world, ["CreatePublicThreads"]);
    expect(world.sheet("Mira", world.folder(threads(world)[1])).hp).toBe(8);
  });

  it("names Send Messages when that is missing", async ({ world }) => {
    expect((await inForum(world, ["SendMessages"])).text).toMatch(/: Send Messages\.$/);
  });
});
