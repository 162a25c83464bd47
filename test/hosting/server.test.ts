import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect } from "vitest";
import { attached, contents } from "../archive/support.js";
import { tools } from "../stand-ins/claude.js";
import { user } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

describe("a campaign with a deadline that lies idle", () => {
  async function leftIdle(world) {
    const folder = await world.seat({ "CLAUDE.md": "---\npace: rounds\ndeadline: 1h\n---\nAn inn." });
    await world.say(world.ann, "I wait.");
    const server = world.server();
    await eventually(() => world.table().idleSince);
    world.passTime(120_000);
    server.tick();
    return { folder, server };
  }

  it("is closed", async ({ world }) => {
    const { folder, server } = await leftIdle(world);
    expect([server.tables.size, existsSync(join(folder, "state.db-wal")), world.claude.calls]).toEqual([0, false, []]);
  });

  it("is opened again when the deadline comes", async ({ world }) => {
    const { server } = await leftIdle(world);
    world.passTime(3_600_000);
    server.tick();
    expect((await eventually(() => world.claude.calls[0])).text).toContain("I wait.");
  });
});

describe("a server", () => {
  it("lets the event loop run while a crowd of campaigns opens", async ({ world }) => {
    const channels = Array.from({ length: 12 }, () => world.newChannel());
    for (const channel of channels) world.place({}, channel);
    await world.start();
    const server = world.server();
    const opening = Promise.all(channels.map(({ id }) => server.open(id)));
    while (!server.tables.size) await setImmediate();
    expect(server.tables.size).toBeLessThan(12);
    await opening;
    expect(server.tables.size).toBe(12);
  });

  it("may play only if TAVERNKEEP_SERVERS lists it, whatever folders exist", async ({ world }) => {
    const listed = world.discord.channel({ guild_id: world.discord.guild().id });
    world.env.TAVERNKEEP_SERVERS = listed.guild_id;
    world.place();
    await world.start();
    expect(await world.say(world.ann, "Hello?")).toEqual([]);
    await world.run(user("admin", { manager: true, locale: "zh-TW" }), "campaign start", {}, listed);
    expect((await world.say(world.ann, "你好", [], listed))[0].text).toContain("醉月酒館");
  });
});

describe("damaged data", () => {
  it.for([
    ["lost", (file) => rmSync(file), 0],
    ["overwritten", (file) => writeFileSync(file, "not a database ".repeat(400)), 1],
    ["damaged inside", (file) => writeFileSync(file, readFileSync(file).fill(0xff, 4096)), 1],
  ])("in server.db neither loses nor repeats a message, when the file is %s", async ([, harm, copies], { world }) => {
    const server = join(await world.seat(), "..");
    await world.say(world.ann, "old-line");
    await world.bot.stop();
    harm(join(server, "server.db"));
    world.discord.say(world.channel, world.ann, "missed-line");
    await world.start();
    await world.settle();
    expect(world.claude.calls.map(({ text }) => text.match(/\w+-line/g))).toEqual([
      ["old-line"],
      ["old-line", "missed-line"],
    ]);
    expect(readdirSync(server).filter((name) => /^server\.db\.damaged-.*Z$/.test(name))).toHaveLength(copies);
  });
  const junk = "not a database ".repeat(400);

  async function withDamagedCampaign(world) {
    const broken = world.newChannel();
    const folder = world.place({ "state.db": junk }, broken);
    await world.seat();
    await world.say(world.ann, "Hello?", [], broken);
    await eventually(() => world.shown(broken).includes("damaged"));
    return folder;
  }

  it("in a campaign is reported, and left as it is", async ({ world }) => {
    const folder = await withDamagedCampaign(world);
    expect(readFileSync(join(folder, "state.db"), "utf8")).toBe(junk);
  });

  it("in one campaign stops no other", async ({ world }) => {
    await withDamagedCampaign(world);
    expect(await world.say(world.ann, "Hello.")).toHaveLength(1);
  });
});

it("goes on from the history of an export that was unzipped by hand", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "I trip.", [tools(["damage", { who: "Mira", amount: "3", reason: "a fall" }])]);
  const elsewhere = world.newChannel();
  const folder = world.place(await contents(attached(await world.run(world.gm, "campaign export"))[0].data), elsewhere);
  expect((await world.say(world.ann, "I get up.", [], elsewhere))[0].text).toContain("I trip.");
  expect(world.sheet("Mira", folder)).toEqual(world.sheet());
});
