import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect } from "vitest";
import { clearStagings, withStaging } from "../../src/store/staging.js";
import { read, tree, zipOf } from "../archive/support.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { killedAtRename } from "../support/renames.js";
import { eventually } from "../support/world.js";

const leftovers = (world) => tree(world.home).filter((path) => path.includes(".building-"));

it("takes back every move when one fails", async ({ folder }) => {
  writeTree(folder, { a: "1" });
  const moves = ["a", "missing"].map((name) => [join(folder, name), join(folder, `${name}2`)]);
  await expect(withStaging(folder, async ({ moveTogether }) => moveTogether(moves))).rejects.toThrow("ENOENT");
  expect(tree(folder)).toEqual(["a"]);
});

it("leaves alone a staging that is in use", async ({ folder }) => {
  await withStaging(folder, async (staging) => {
    expect([clearStagings(folder), existsSync(staging.folder)]).toEqual([true, true]);
  });
});

it.for(["../../../../../.env", "../../way-out/.env"])(
  "lets no journal in a stranger's folder fetch %s",
  async (path, { world }) => {
    writeTree(world.home, { ".env": "KEY=1" });
    const journal = `${JSON.stringify(["../../key.md", path])}\n`;
    const folder = world.place({
      ".replaced/.building-abcdef/lock": "",
      ".replaced/.building-abcdef/moves.jsonl": journal,
    });
    symlinkSync(world.home, join(folder, "way-out"));
    await world.start();
    await world.say(world.ann, "Hello.");
    expect([read(world.home, ".env"), existsSync(join(folder, "key.md"))]).toEqual(["KEY=1", false]);
  },
);

describe("a crash", () => {
  async function crashDuring(world, nth, ...command) {
    const bot = world.spawn(["start"], killedAtRename(nth));
    await eventually(() => world.discord.commands.has("global"));
    world.discord.command(world.channel, world.gm, ...command);
    await bot.ended;
    expect(leftovers(world)).not.toEqual([]);
    await world.start();
    await world.settle();
  }

  it.for([1, 2, 3, 4, 5])("at an upload's move %i leaves the files as they were", async (nth, { world }) => {
    const folder = world.place({ "lore/a.md": "old", "lore/c.md": "old" });
    const zip = await zipOf({ "lore/a.md": "new", "lore/b.md": "new", "lore/c.md": "new" });
    await crashDuring(world, nth, "campaign upload", { file: world.discord.attachment("lore.zip", zip) });
    const lore = readdirSync(join(folder, "lore")).map((name) => `${name} ${read(folder, "lore", name)}`);
    expect([lore, leftovers(world)]).toEqual([["a.md old", "c.md old"], []]);
  });

  it("in a server's first /campaign start leaves nothing", async ({ world }) => {
    await crashDuring(world, 1, "campaign start");
    expect(leftovers(world)).toEqual([]);
  });

  it.for([
    [2, "running"],
    [5, "stopped"],
  ])("at a restore's move %i leaves the campaign as it was, with the bot %s", async ([nth, bot], { world }) => {
    const folder = await world.seat();
    await world.say(world.ann, "before-backup");
    await world.cli(["backup", "saved"]);
    await world.say(world.ann, "after-backup");
    writeTree(folder, { "CLAUDE.md": "Newer rules." });
    if (bot === "stopped") await world.bot.stop();
    await world.cli(["restore", "saved"], { env: killedAtRename(nth) });
    expect(readdirSync(join(dirname(folder), "replaced"))).toHaveLength(1);
    if (bot === "stopped") await world.start();
    expect((await world.say(world.ann, "On."))[0].text).toMatch(/Newer rules.*before-backup.*after-backup/s);
    expect(leftovers(world)).toEqual([]);
  });
});
