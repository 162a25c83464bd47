import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect } from "vitest";
import { loadCampaign } from "../../../src/campaign/campaign.js";
import { joinFields, splitIntoFields } from "../../../src/commands/folder/form-parts.js";
import { attached, contents, NOT_TEXT, read, skill, startFrom, tree, upload, zipOf } from "../../archive/support.js";
import { load, ownSkills, withLinks } from "../../campaign/support.js";
import { user } from "../../stand-ins/discord.js";
import { writeTree } from "../../support/files.js";
import { it } from "../../support/fixtures.js";
import { suggestions } from "../support.js";

const PRIVATE = {
  ".claude/skills/talk/SKILL.md": skill("talk"),
  ".claude/skills/talk/memory/ann/notes.md": "her notes",
  ".claude/settings.local.json": "a key",
};

describe("/campaign start", () => {
  it.for([
    ["a player", (world) => world.ann, {}, "Only a GM"],
    ["a manager of a server that may not play", () => user("admin", { manager: true }), {}, "may not play"],
    ["a template that is a path", (world) => world.gm, { template: "../skills" }, "no template"],
  ])("refuses %s before it creates anything", async ([, who, values, why], { world }) => {
    await world.start();
    expect((await world.run(who(world), "campaign start", values)).text).toContain(why);
    expect(existsSync(join(world.home, "campaigns"))).toBe(false);
  });

  it("by the application's owner opens the starter campaign on a new server", async ({ world }) => {
    await world.start();
    await world.run(world.gm, "campaign start");
    const [call] = await world.say(world.ann, "I come in.");
    expect(call.text).toContain("Eel and Lantern");
    expect(call.text).toContain('character=\\"Wren\\"');
  });

  it("gives a channel one folder when two start at once, even as it is renamed", async ({ world }) => {
    await world.start();
    const both = ["one", "two"].map((name) => startFrom(world, "CLAUDE.md", name, { ...world.channel, name }));
    expect((await Promise.all(both)).filter(({ text }) => text.includes("already a campaign"))).toHaveLength(1);
    expect(readdirSync(dirname(world.folder())).filter((name) => !name.startsWith("server.db"))).toHaveLength(1);
  });
});

describe("/campaign start from an upload", () => {
  async function startFromZip(world) {
    await world.start();
    const zip = await zipOf({
      "inn/CLAUDE.md": "A lighthouse.",
      "inn/state.json": '{"name": "Mira", "hp": 3, "max_hp": 9}',
      "inn/state.db": "not a database",
      "inn/.claude/skills/bad/SKILL.md": NOT_TEXT,
    });
    return startFrom(world, "inn.zip", zip);
  }

  it("plays the zipped folder", async ({ world }) => {
    await startFromZip(world);
    expect((await world.say(world.ann, "Hello."))[0].text).toContain("A lighthouse.");
    expect(world.sheet()).toMatchObject({ hp: 3, max_hp: 9 });
  });

  it("names the database that it left out and the skill that is broken", async ({ world }) => {
    const { text } = await startFromZip(world);
    expect(text).toMatch(/Left out.*state\.db.*bad\/SKILL\.md/s);
  });

  it("shows the table its free characters and none of its problems", async ({ world }) => {
    await startFromZip(world);
    expect(world.shown()).toMatch(/^[^❌]*Free: Mira[^❌]*$/);
  });

  it("creates nothing when it refuses", async ({ world }) => {
    await world.start();
    const before = tree(world.home);
    for (const [name, content, why] of [
      ["a.zip", "no zip", "cannot be read"],
      ["a.rar", "x", "Only zip"],
      ["a.zip", await zipOf({ "map.png": "x" }), "starts from a CLAUDE.md"],
      ["a.zip", await zipOf({ "CLAUDE.md": "x", "state.json": "{" }), "state.json"],
      ["CLAUDE.md", NOT_TEXT, "UTF-8"],
    ])
      expect((await startFrom(world, name, content)).text).toContain(why);
    expect(tree(world.home)).toEqual(before);
  });
});

describe("/campaign upload", () => {
  async function replaceInstructions(world) {
    const folder = await world.seat();
    const [undo] = attached(await upload(world, "CLAUDE.md", "A lighthouse."));
    return { folder, undo };
  }

  it("replaces a file from the next turn on", async ({ world }) => {
    await replaceInstructions(world);
    expect((await world.say(world.ann, "Hello."))[0].text).toContain("A lighthouse.");
  });

  it("keeps a copy of the file that it replaces", async ({ world }) => {
    const { folder } = await replaceInstructions(world);
    const kept = join(folder, ".replaced");
    expect(readdirSync(kept).map((name) => read(kept, name, "CLAUDE.md"))).toEqual(["A ferry inn, kept by Odo."]);
  });

  it("is undone by uploading its answer", async ({ world }) => {
    const { folder, undo } = await replaceInstructions(world);
    await upload(world, undo.filename, undo.data);
    expect(read(folder, "CLAUDE.md")).toBe("A ferry inn, kept by Odo.");
  });

  it("adds a skill that can be used at once, whatever was broken before", async ({ world }) => {
    await world.seat({ ".claude/skills/bad/SKILL.md": NOT_TEXT });
    await upload(world, "nap.zip", await zipOf({ "nap/SKILL.md": skill("nap", "!`heal me 2`") }));
    await world.run(world.ann, "skill", { name: "nap" });
    expect(world.sheet().hp).toBe(10);
  });

  it("changes nothing if any file is unusable", async ({ world }) => {
    const folder = await world.seat();
    const before = tree(folder);
    const zip = await zipOf({ "CLAUDE.md": "New.", ".claude/skills/bad/SKILL.md": NOT_TEXT });
    const { text } = await upload(world, "a.zip", zip);
    expect(text).toMatch(/Nothing was changed.* \.claude\/skills\/bad\/SKILL\.md/s);
    expect([tree(folder), read(folder, "CLAUDE.md")]).toEqual([before, "A ferry inn, kept by Odo."]);
  });

  it("writes only the campaign's own files, through whatever path or link", async ({ world }) => {
    const folder = await world.seat({ ".env": "KEY=1", "lore/a.md": "a" });
    const outside = writeTree(join(world.root, "outside"), { "a.md": "theirs" });
    symlinkSync(outside, join(folder, "out"), "junction");
    symlinkSync(join(outside, "new.md"), join(folder, "dangling.md"));
    symlinkSync(".env", join(folder, "key.md"));
    for (const path of ["out/a.md", "dangling.md", "../a.md", "key.md", "state.db", ".env/", "lore/a.md/b.md"])
      expect((await upload(world, "a.md", "mine", { path })).text).toMatch(
        /outside|engine's own|clashes|never read|no such file/i,
      );
    expect([tree(outside), read(outside, "a.md"), read(folder, ".env")]).toEqual([["a.md"], "theirs", "KEY=1"]);
  });

  it("says that a new state.json changes no sheet", async ({ world }) => {
    await world.seat();
    expect((await upload(world, "state.json", '{"name": "Mira", "hp": 1}')).text).toContain("Only /campaign start");
    expect(world.sheet().hp).toBe(8);
  });

  it("neither replaces nor hands over a private file", async ({ world }) => {
    const folder = await world.seat(PRIVATE);
    for (const path of Object.keys(PRIVATE).slice(1)) {
      expect(attached(await upload(world, "a.md", "mine", { path }))).toEqual([]);
      expect(read(folder, path)).toBe(PRIVATE[path]);
    }
  });

  it("names the private files that it left out of a zip", async ({ world }) => {
    await world.seat(PRIVATE);
    const again = await upload(world, "a.zip", await zipOf({ ...PRIVATE, "CLAUDE.md": "New." }));
    expect(again.text).toMatch(/Saved.*: CLAUDE\.md\n.*Left out.*memory.*settings/s);
  });
});

describe("/campaign edit", () => {
  const long = Array.from({ length: 90 }, (_, i) => `  - Room ${i}: ${"dust 灰 ".repeat(14)}`).join("\r\n\r\n");

  it("changes only what was edited in a long file, even across a restart", async ({ world }) => {
    const folder = await world.seat({ "CLAUDE.md": long });
    const opened = await world.run(world.gm, "campaign edit");
    const part2 = opened.form.components[1].component.value.replace("Room 40:", "Crypt:");
    await world.restart();
    await world.finished(world.discord.submit(opened, { part2 }));
    expect(read(folder, "CLAUDE.md")).toBe(long.replace("Room 40:", "Crypt:"));
  });

  async function editChangedFile(world) {
    const folder = await world.seat();
    const opened = await world.run(world.gm, "campaign edit");
    writeFileSync(join(folder, "CLAUDE.md"), "The host's.");
    const answer = await world.finished(world.discord.submit(opened, { part1: "Mine." }));
    return { folder, answer };
  }

  it("never overwrites a file that changed meanwhile", async ({ world }) => {
    const { folder, answer } = await editChangedFile(world);
    expect(answer.text).toContain("changed meanwhile");
    expect(read(folder, "CLAUDE.md")).toBe("The host's.");
  });

  it("hands back what was typed when it cannot save", async ({ world }) => {
    const { answer } = await editChangedFile(world);
    expect(String(attached(answer)[0].data)).toBe("Mine.\n");
  });

  it("hands over a file that no form can hold", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "x".repeat(20_001) });
    const answer = await world.run(world.gm, "campaign edit");
    expect([answer.form, attached(answer)[0].size]).toEqual([undefined, 20_001]);
  });
  const WITH_AGENTS_MD = { "CLAUDE.md": undefined, "AGENTS.md": "Old.", "世界.md": "w", ".env": "k" };

  it("offers only the campaign's own files", async ({ world }) => {
    await world.seat(WITH_AGENTS_MD);
    expect(await suggestions(world, "campaign edit", "file")).toEqual(["AGENTS.md", "state.json", "世界.md"]);
    expect((await world.run(world.gm, "campaign edit", { file: ".env" })).text).toContain("no file");
  });

  it("opens the instructions, whatever their file is called", async ({ world }) => {
    const folder = await world.seat(WITH_AGENTS_MD);
    await world.finished(world.discord.submit(await world.run(world.gm, "campaign edit"), { part2: "More." }));
    expect(read(folder, "AGENTS.md")).toBe("Old.\n\nMore.\n");
  });

  it("cuts any text into fields that join back to it", () => {
    const piece = fc.tuple(fc.constantFrom("word ", "\n", "\n\n", "  ", "🎲", "字"), fc.nat(1500));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
        const text = pieces.map(([unit, times]) => unit.repeat(times)).join("");
        const parted = splitIntoFields(text);
        if (!parted) return void expect(text.length).toBeGreaterThan(19_990);
        const fields = parted.parts.map((part) => part.text);
        expect(fields.every((field) => field.length <= 4000 && field.isWellFormed())).toBe(true);
        expect(joinFields(parted, fields)).toBe(text);
      }),
    );
  });
});

describe("/campaign remove", () => {
  async function askToRemove(world) {
    const folder = withLinks(await world.seat());
    await world.run(world.gm, "campaign remove", { path: ".agents\\skills\\A\\" });
    return () => loadCampaign({ campaign: folder });
  }

  it("removes nothing until a GM agrees", async ({ world }) => {
    const now = await askToRemove(world);
    expect(ownSkills(now())).toContain("a");
  });

  it("takes out a skill with its link", async ({ world }) => {
    const now = await askToRemove(world);
    await world.press(world.gm, "Remove");
    expect([ownSkills(now()), now().problems]).toEqual([["b", "c", "d"], []]);
  });

  it("is undone by uploading its answer", async ({ world }) => {
    const now = await askToRemove(world);
    const [undo] = attached(await world.press(world.gm, "Remove"));
    await upload(world, undo.filename, undo.data);
    expect(ownSkills(now())).toContain("a");
  });

  it("knows nothing of the engine's or the host's files", async ({ world }) => {
    await world.seat({ ".env": "k" });
    for (const path of ["state.db", ".env", "..", "."])
      expect((await world.run(world.gm, "campaign remove", { path })).text).toContain("no file or folder");
  });

  it("is for GMs", async ({ world }) => {
    await world.seat();
    expect((await world.run(world.ann, "campaign remove", { path: "CLAUDE.md" })).text).toContain("Only a GM");
  });
});

describe("/campaign export", () => {
  async function exportFiles(world) {
    const folder = await world.seat({ ".env": "k", "lore/世界.md": "w", ...PRIVATE });
    symlinkSync(writeTree(join(world.root, "outside"), { "a.md": "theirs" }), join(folder, "out"), "junction");
    await upload(world, "CLAUDE.md", "New.");
    return world.run(world.gm, "campaign export", { history: false });
  }

  it("holds only the campaign's own files", async ({ world }) => {
    const answer = await exportFiles(world);
    const zip = attached(answer)[0].data;
    expect(Object.keys(await contents(zip))).toEqual([
      ".claude/skills/talk/SKILL.md",
      "CLAUDE.md",
      "lore/世界.md",
      "state.json",
    ]);
    expect(zip.toString("latin1")).not.toMatch(/\.env|state\.db|\.replaced/);
  });

  it("names what it left out", async ({ world }) => {
    const answer = await exportFiles(world);
    expect(answer.text).toMatch(/Left out.*settings.*memory, out$/);
  });

  it("carries every linked skill", async ({ world }) => {
    withLinks(await world.seat());
    const answer = await world.run(world.gm, "campaign export", { history: false });
    const arrived = load(join(world.root, "elsewhere"), await contents(attached(answer)[0].data));
    expect([ownSkills(arrived), arrived.problems]).toEqual([["a", "b", "c", "d"], []]);
    expect(answer.text).not.toContain("Left out");
  });

  it("is answered privately", async ({ world }) => {
    await world.seat();
    const answer = await world.run(world.gm, "campaign export");
    expect(answer.answers.every(({ privateTo }) => privateTo)).toBe(true);
  });

  it("is refused with its size when Discord could not carry it", async ({ world }) => {
    await world.seat({ "map.png": randomBytes(10.5 * 2 ** 20) });
    expect((await world.run(world.gm, "campaign export")).text).toContain("10.5 MB, and at most 10.0 MB");
  });
});
