import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PermissionsBitField } from "discord.js";
import { describe, expect } from "vitest";
import { skillAt } from "../campaign/support.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";

describe("tavernkeep doctor", () => {
  it("passes a good setup", async ({ world }) => {
    const { code, output } = await world.cli(["doctor"]);
    expect([code, output.includes("FIX")]).toEqual([0, false]);
  });

  it("invites the bot with no power to manage", async ({ world }) => {
    const { output } = await world.cli(["doctor"]);
    const permissions = new PermissionsBitField(BigInt(/permissions=(\d+)/.exec(output)[1])).toArray();
    expect(permissions).toEqual(expect.arrayContaining(["AddReactions", "CreatePrivateThreads", "EmbedLinks"]));
    expect(permissions.join()).not.toMatch(/Manage|Administrator|Mention/);
  });

  it("names the permissions that a server withholds, and does not fail for them", async ({ world }) => {
    world.discord.guild({ name: "Strict", withheld: ["CreatePrivateThreads"] });
    const { code, output } = await world.cli(["doctor"]);
    expect([code, output.match(/In \w+ the bot's roles lack [^.]*/g)]).toEqual([
      0,
      ["In Strict the bot's roles lack Create Private Threads"],
    ]);
  });

  it("names each fix without printing a key", async ({ world }) => {
    world.discord.application = { flags: 0 };
    writeTree(world.root, { taken: "a file" });
    const env = { ANTHROPIC_API_KEY: "sk-wrong", TAVERNKEEP_HOME: join(world.root, "taken", "home") };
    const { code, output } = await world.cli(["doctor"], { env });
    expect(code).toBe(1);
    expect(output).toMatch(/Set TAVERNKEEP_HOME.*Message Content Intent.*ANTHROPIC_API_KEY in the environment/s);
    expect(output).not.toContain("sk-wrong");
    expect((await world.cli(["doctor"], { env: { DISCORD_TOKEN: "wrong" } })).output).toContain("Reset Token");
  });
});

describe("tavernkeep check", () => {
  it("lists what it finds in a folder that has only warnings", async ({ world }) => {
    const folder = world.place({ "CLAUDE.md": "@gone.md", ...skillAt("branch", "Climb.") });
    const { code, output } = await world.cli(["check", folder]);
    expect(code).toBe(0);
    for (const part of ["Mira", "@gone.md", "/skill branch"]) expect(output).toContain(part);
  });

  it("fails when a file cannot be used", async ({ world }) => {
    const folder = world.place({ "state.json": "{" });
    expect(await world.cli(["check", folder])).toEqual({
      code: 1,
      output: expect.stringContaining("error: state.json"),
    });
  });

  it("fails when there is no such folder", async ({ world }) => {
    expect((await world.cli(["check", "nowhere"])).code).toBe(1);
  });
});

describe("tavernkeep roll", () => {
  it("shows a roll with its working", async ({ world }) => {
    expect(await world.cli(["roll", "2d1", "+", "1", "axe"])).toEqual({
      code: 0,
      output: "2d1+1 → [1, 1] + 1 = 3 · axe\n",
    });
  });

  it("shows only totals with --times", async ({ world }) => {
    expect(await world.cli(["roll", "2x 3d1", "--times", "2"])).toEqual({ code: 0, output: "3\n3\n3\n3\n" });
  });

  it("fails with the reason", async ({ world }) => {
    const [bad, badTimes] = await Promise.all([
      world.cli(["roll", "1d20+"]),
      world.cli(["roll", "1d20", "--times", "lots"]),
    ]);
    expect(bad).toEqual({ code: 1, output: expect.stringContaining('"1d20+"') });
    expect(badTimes).toEqual({ code: 1, output: expect.stringContaining("--times takes") });
  });
});

describe("tavernkeep chronicle", () => {
  async function played(world) {
    const folder = await world.seat({ "CLAUDE.md": "---\nlanguage: 繁體中文\n---\n酒館。" });
    await world.say(world.ann, "我敲門。");
    return folder;
  }

  it("reads a campaign that the bot has open without changing it", async ({ world }) => {
    const folder = await played(world);
    const stored = () => ["state.db", "state.db-wal"].map((file) => readFileSync(join(folder, file), "hex"));
    const before = stored();
    expect((await world.cli(["chronicle", folder])).code).toBe(0);
    expect(stored()).toEqual(before);
    expect(readFileSync(join(world.root, "inn-chronicle.html"), "utf8")).toMatch(/lang="zh-TW".*第 1 章.*我敲門/s);
  });

  it("takes the format from the output's name", async ({ world }) => {
    const folder = await played(world);
    await world.cli(["chronicle", folder, "-o", "out/story.md"]);
    expect(readFileSync(join(world.root, "out/story.md"), "utf8")).toMatch(/^# Inn/);
  });

  it("never writes over a campaign's own files", async ({ world }) => {
    const folder = await played(world);
    expect((await world.cli(["chronicle", folder, "-o", join(folder, "CLAUDE.md")])).output).toContain("own files");
  });

  it("names what is wrong before it creates anything", async ({ world }) => {
    writeTree(world.root, { "new/CLAUDE.md": "An inn.", "broken/state.db": "not a database ".repeat(50) });
    for (const [args, reason] of [
      [["missing"], "no folder"],
      [["new"], "no state.db"],
      [["broken"], "damaged"],
      [["new", "--format", "pdf"], "not a format"],
    ])
      expect(await world.cli(["chronicle", ...args])).toEqual({ code: 1, output: expect.stringContaining(reason) });
    expect(readdirSync(join(world.root, "new"))).toEqual(["CLAUDE.md"]);
  });
});
