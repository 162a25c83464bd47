import { describe, expect } from "vitest";
import { additionsFrom, campaignFrom } from "../../src/archive/upload.js";
import { contents, skill, zipOf, zipWithRawName } from "../archive/support.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { load, ownSkills, textOf } from "./support.js";

async function zipped(tree) {
  const data = await zipOf(tree);
  return { name: "kit.zip", size: data.length, read: async () => data };
}
const started = async (tree) => campaignFrom(await zipped(tree), "en");
const pathsOf = async (tree) => [...(await started(tree)).files.keys()].sort();

it("loads .agents/AGENTS.md, and commands/ only in a plugin", ({ folder }) => {
  const plain = load(folder, { ".agents/AGENTS.md": "An inn.", "commands/camp.md": "Make camp." });
  expect([textOf(plain), ownSkills(plain)]).toEqual(["An inn.", []]);
  expect(ownSkills(load(folder, { ".claude-plugin/plugin.json": "{}" }))).toEqual(["camp"]);
});

describe("a zip starts a campaign", () => {
  it("with its game a few folders down", async () => {
    const kit = { "repo/README.md": "Hi.", "repo/games/mill/CLAUDE.md": "A mill.", "repo/games/mill/lore.md": "Eels." };
    expect(await pathsOf(kit)).toEqual(["CLAUDE.md", "lore.md"]);
    expect((await started(kit)).leftOut).toEqual(["repo/README.md"]);
  });

  it("with only skills", async () => {
    expect(await pathsOf({ "pack/skills/dm/SKILL.md": skill("dm"), "pack/saves/state.json": "{}" })).toEqual([
      ".claude/skills/dm/SKILL.md",
      "CLAUDE.md",
      "saves/state.json",
    ]);
  });

  it("as a vault, whatever one of its folders holds", async () => {
    const vault = { "v/Home.md": "See [[Odo]].", "v/tools/CLAUDE.md": "Tidy up.", "v/.obsidian/app.json": "{}" };
    expect(await pathsOf(vault)).toEqual(["CLAUDE.md", "Home.md", "tools/CLAUDE.md"]);
  });

  it("unless its only text is empty", async () => {
    await expect(started({ "mill.md": "" })).rejects.toThrow("CLAUDE.md");
  });

  it("unless it holds several games, which are named", async () => {
    await expect(started({ "a/CLAUDE.md": "A.", "b/CLAUDE.md": "B." })).rejects.toThrow("a/, b/");
  });
});

const KIT = {
  "CLAUDE.md": "Run `python tools/roll.py`. Then update saves/party.md.",
  "tools/roll.py": "",
  "tools/tally": "#!/bin/sh",
  ".claude/agents/sage.md": "Know things.",
  ".claude/settings.json": '{"hooks": {}, "env": {"KEY": "hush"}}',
  ".mcp.json": "{}",
  "characters/wren.md": "**HP:** 9/9",
  "npcs/characters/odo.md": "HP: 4",
  ".claude/skills/loot/SKILL.md": "!`run loot.js`",
  ".claude/skills/loot/loot.js": "",
};

it("names each part of an upload that will not work, and nothing that will", async () => {
  const { problems } = await additionsFrom(await zipped(KIT), "en");
  expect(problems.map(({ file, cause }) => `${file}: ${cause.en.split(" ", 2).join(" ")}`)).toEqual([
    "tools/roll.py, tools/tally: Shell scripts",
    "CLAUDE.md: The shell",
    ".claude/agents/sage.md: Subagents are",
    ".claude/settings.json: Hooks are",
    ".mcp.json: MCP servers",
    "CLAUDE.md: Save files",
    "characters/wren.md: These character",
  ]);
});

it("has check say the same of a game a few folders down, and show no key", async ({ world }) => {
  writeTree(`${world.root}/kit/games/mill`, KIT);
  const { output } = await world.cli(["check", "kit"]);
  expect(output).toMatch(/roll\.py.*sage\.md.*Hooks.*MCP.*Save files.*wren\.md/s);
  expect(output).not.toContain("hush");
});

describe("a zip's names", () => {
  const named = (hex, tree) => zipWithRawName(Buffer.from(`${hex}2e6d64`, "hex"), tree);

  it("are refused if they are in the other Chinese code page, or were garbled before", async () => {
    await expect(contents(await named("cac0bde7"), "zh-TW")).rejects.toThrow("garbled");
    await expect(contents(await named("a540acc9"), "zh-CN")).rejects.toThrow(/garbled|UTF-8/);
    await expect(contents(await zipOf({ "╩└╜τ.md": "" }))).rejects.toThrow("garbled");
  });

  it("that read well in both are taken only if the files mention them", async () => {
    await expect(contents(await named("bec6b9dd"), "zh-CN")).rejects.toThrow("garbled");
    expect(await contents(await named("bec6b9dd", { "CLAUDE.md": "@酒馆.md" }), "zh-CN")).toHaveProperty(["酒馆.md"]);
  });
});
