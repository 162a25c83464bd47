import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect } from "vitest";
import { HISTORY_FILE } from "../../src/store/history-file.js";
import { Sqlite } from "../../src/store/sqlite.js";
import { attached, read, startFrom, zipOf } from "../archive/support.js";
import { tools } from "../stand-ins/claude.js";
import { user } from "../stand-ins/discord.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

// The fixtures were written by the release that had format 1. Never regenerate them: they stand for what hosts have.
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const IN_PLAY = gunzipSync(fixture("format-1-in-play.db.gz"));
const [ann, ben] = ["ann", "ben"].map((name, i) => user(name, { id: `10000000000000000${i + 1}` }));
const place = (world, db, channel) => world.place({ "state.json": undefined, "state.db": db }, channel);
const formatOf = (folder) => {
  const db = new Sqlite(join(folder, "state.db"));
  const format = db.pragma("user_version", { simple: true });
  db.close();
  return format;
};

/** Presses a button whose id the old release gave out. */
async function pressOld(world, who, id) {
  await world.run(who, "odds", { dice: "1d6" });
  const [message] = [...world.discord.messages.values()].slice(-1);
  return world.finished(world.discord.press({ ...message, flags: 0 }, { custom_id: id }, who));
}

const OPENINGS = {
  campaign: async (world) => {
    place(world, IN_PLAY);
    await world.start();
  },
  export: async (world) => {
    await world.start();
    await startFrom(
      world,
      "a.zip",
      await zipOf({ "CLAUDE.md": "An inn.", [HISTORY_FILE]: fixture("format-1-history.jsonl") }),
    );
  },
  backup: async (world) => {
    const path = `campaigns/${world.guild.id}/${world.channel.id}-inn/state.db`;
    const files = { [path]: createHash("sha256").update(IN_PLAY).digest("hex") };
    const manifest = { format: 1, madeAt: "2026-12-01T00:00:00Z", files, links: {}, failed: {} };
    writeTree(join(world.root, "saved"), { [path]: IN_PLAY, "tavernkeep-backup.json": manifest });
    expect(await world.cli(["restore", "saved"])).toMatchObject({ code: 0 });
    await world.start();
  },
};

describe.each(Object.entries(OPENINGS))("a format 1 %s", (_, open) => {
  it("gives the DM its story and all that it knew", async ({ world }) => {
    await open(world);
    const [{ text }] = await world.say(ann, "What of Odo?");
    for (const kept of ["The rat falls.", "Odo fears rats.", "characters: Zed; 石頭", "Retired: Tam", "spiders"])
      expect(text).toContain(kept);
    expect(text).toContain("Fight order: Zed, 石頭, Rat. Round 1: Zed's turn");
  });

  it("keeps from the DM what was whispered, rewound or erased", async ({ world }) => {
    await open(world);
    const [{ text }] = await world.say(ann, "What of Odo?");
    expect(text).not.toMatch(/opal|burn the inn|555-0199/);
  });

  it("keeps its sheets", async ({ world }) => {
    await open(world);
    await world.run(ann, "sheet");
    expect([world.sheet("Zed"), world.sheet("Rat").hp]).toEqual([{ hp: 8, max_hp: 12, coins: 25 }, 9]);
  });

  it("keeps the verdict of each roll", async ({ world }) => {
    await open(world);
    const [file] = attached(await world.run(ann, "chronicle", { format: "jsonl" }));
    expect(String(file.data)).toMatch(/= 17 · hits Rat.*= 3 · DC 12: failure/s);
  });

  it("answers the button of a consent request that was waiting", async ({ world }) => {
    await open(world);
    await pressOld(world, ben, "request-agree:318b408f-03f4-4caa-a6b7-17d638466466");
    expect([world.sheet("Zed").coins, world.sheet("石頭").coins]).toEqual([35, 40]);
  });

  it("answers the button of a check that was waiting", async ({ world }) => {
    await open(world);
    world.dice.push(11);
    await pressOld(world, ann, "check-roll:a07c3bb7-16ad-40cd-ac15-1b87098119fe");
    expect(world.claude.calls[0].text).toContain("Zed succeeded");
  });

  it("keeps a seat through a rewind to before its rename", async ({ world }) => {
    await open(world);
    await world.rewind({ turn: 1 });
    expect((await world.run(ann, "sheet")).text).toMatch(/Mira.*27 cp/s);
    expect(world.sheet("Rat").hp).toBe(0);
  });
});

describe("a format 1 campaign", () => {
  it("keeps the choices under its last narration", async ({ world }) => {
    await OPENINGS.campaign(world);
    await pressOld(world, ann, "choice:e91bef20-26b2-480d-9990-a1ad156d7d37:1");
    expect(world.shown()).toContain("Zed ▸ Flee");
  });

  it("can undo a rewind that was made before the upgrade, with its whisper", async ({ world }) => {
    await OPENINGS.campaign(world);
    await world.rewind({ undo: true });
    expect(world.sheet("Zed")).toEqual({ hp: 3, max_hp: 12, coins: 20 });
    await world.run(ann, "whisper", { message: "And my gem?" });
    expect(world.claude.calls[0].text).toContain("The opal is yours.");
  });

  it("is indexed again, so that a search finds its Chinese in either script", async ({ world }) => {
    place(world, fixture("format-1.db"));
    await world.start();
    const calls = await world.say(ann, "Hm.", [tools(["search", { query: "钥匙" }]), "So."]);
    expect(calls.at(-1).results[0].content).toContain("一把鑰匙");
  });

  it("keeps all that a whisper is answered from", async ({ world }) => {
    place(world, fixture("format-1.db"));
    await world.start();
    await world.run(ann, "whisper", { message: "白鷺呢？ And the birch?" });
    for (const kept of ["opal", "欠 Odo 一把鑰匙", "I distrust Odo", "rope", "spiders", "Mira's turn"])
      expect(world.claude.calls[0].text).toContain(kept);
    expect([world.table().ledger.lastTurn, world.sheet(), world.sheet("Rat").hp]).toEqual([
      10,
      { hp: 5, max_hp: 12, coins: 25 },
      4,
    ]);
  });

  it("is chronicled from the command line without being changed", async ({ world }) => {
    const folder = place(world, IN_PLAY);
    expect(await world.cli(["chronicle", folder, "-o", "story.md"])).toMatchObject({ code: 0 });
    expect([read(world.root, "story.md").includes("The rat falls."), formatOf(folder)]).toEqual([true, 1]);
  });
});

describe("upgrading 10,000 turns", () => {
  function placeLong(world) {
    const folder = place(world, IN_PLAY);
    const db = new Sqlite(join(folder, "state.db"));
    const insert = db.prepare("INSERT INTO entry (turn, type, body, at) VALUES (?, ?, ?, 1)");
    db.transaction(() => {
      for (let turn = 5; turn <= 10_000; turn++) {
        insert.run(turn, "said", JSON.stringify({ type: "said", user: ann.id, who: "Zed", text: "On.", wakes: true }));
        insert.run(
          turn,
          "told",
          JSON.stringify({ type: "told", text: "The road.\n1. Left\n2. Right", outcome: "narrated" }),
        );
      }
      db.exec("UPDATE books SET last_turn = 10000");
    })();
    db.close();
    return folder;
  }

  it("holds up no other table", async ({ world }) => {
    const other = world.newChannel();
    world.place({}, other);
    await world.start();
    await world.run(ben, "roll", { arguments: "1d6" }, other);
    const folder = placeLong(world);
    const asked = world.discord.command(world.channel, ann, "sheet");
    await eventually(() => existsSync(join(folder, "state.db.format-1")));
    const rolled = world.discord.command(other, ben, "roll", { arguments: "1d6" });
    await eventually(() => rolled.acknowledged);
    expect(formatOf(folder)).toBe(1);
    await eventually(() => asked.text.includes("Zed"));
  });

  it("loses nothing to a kill in the middle", async ({ world }) => {
    const folder = placeLong(world);
    const child = world.spawn(["start"]);
    await eventually(() => statSync(join(folder, "state.db-wal"), { throwIfNoEntry: false })?.size > 200_000);
    child.kill("SIGKILL");
    await child.ended;
    expect(formatOf(folder)).toBe(1);
    await world.start();
    expect((await world.run(ann, "campaign show")).text).toMatch(/10,?000/);
    expect(world.sheet("Zed")).toEqual({ hp: 8, max_hp: 12, coins: 25 });
  });
});
