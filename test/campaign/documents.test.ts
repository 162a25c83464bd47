import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { CampaignFolder, loadCampaign } from "../../src/campaign/campaign.js";
import { reloadFolders } from "../../src/campaign/layer.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";
import { CAMPAIGN, layersIn, link, load, namesOf, SERVER, skillAt, textOf } from "./support.js";

describe("instructions", () => {
  it("are joined from the host inwards, with the local file last", ({ folder }) => {
    const own = [".claude/CLAUDE.md", ".claude/rules/a.md", ".claude/rules/b/c.md", "CLAUDE.local.md"];
    writeTree(folder, { "CLAUDE.md": "x", [`${SERVER}/CLAUDE.md`]: "x", [`${CAMPAIGN}/CLAUDE.md`]: "x" });
    writeTree(join(folder, CAMPAIGN), { "AGENTS.md": "x", ...Object.fromEntries(own.map((path) => [path, "x"])) });
    expect(namesOf(loadCampaign(layersIn(folder)))).toEqual([
      "(host) CLAUDE.md",
      "(server) CLAUDE.md",
      "CLAUDE.md",
      ...own,
    ]);
  });

  it("fall back to AGENTS.md, in any letter case", ({ folder }) => {
    const campaign = load(folder, { "agents.MD": "One" });
    expect([textOf(campaign), campaign.problems]).toEqual(["One", []]);
  });

  it("may have a BOM and Windows line ends", ({ folder }) => {
    const campaign = load(folder, { "agents.MD": "\uFEFF---\r\nLanguage: 中文\r\n---\r\nOne\r\nTwo" });
    expect([textOf(campaign), campaign.settings.language, campaign.problems]).toEqual(["One\nTwo", "中文", []]);
  });

  it.for(["An inn.", "---\nAn inn.", "---\n# Inn\n---\nDark.", "---\nSetting: an inn\nIt rains.\n---\nDark."])(
    "keep all of %j as prose",
    (prose, { folder }) => {
      const campaign = load(folder, { "CLAUDE.md": prose });
      expect([textOf(campaign), campaign.problems]).toEqual([prose, []]);
    },
  );

  it("lose block comments, but not those in code", ({ folder }) => {
    const campaign = load(folder, {
      "CLAUDE.md": "A\n<!-- @x.md\n\nnote -->\nB\n```\n<!-- kept -->\n```",
      "x.md": "X",
    });
    expect(textOf(campaign)).toBe("A\nB\n```\n<!-- kept -->\n```");
  });

  it("that cannot be loaded are reported with the cause", ({ folder }) => {
    const { problems } = load(folder, {
      "CLAUDE.md": Buffer.from("\uFEFFAn inn.", "utf16le"),
      "CLAUDE.local.md": "x".repeat(500_000),
    });
    expect(problems).toMatchObject([
      { file: "CLAUDE.md", severity: "error", fix: expect.objectContaining({ en: expect.stringContaining("UTF-8") }) },
      {
        file: "CLAUDE.local.md",
        severity: "error",
        cause: expect.objectContaining({ en: expect.stringContaining("400 KB") }),
      },
    ]);
  });
});

describe("imports", () => {
  it.for([
    ["See @world.md.", "world.md"],
    ["(@./world.md), then", "world.md"],
    ["**@World.MD**", "world.md"],
    ["設定在@世界.md裡面，其餘隨意。", "世界.md"],
    ["見 ＠人物（主要）.md。", "人物（主要）.md"],
    ["@my\\ notes.md", "my notes.md"],
    ['@"my notes.md"', "my notes.md"],
    ["- @lore\\__old__\\a.md", "lore/__old__/a.md"],
    ["<lore>\n@README\n</lore>", "README"],
  ])("read %j", ([line, path], { folder }) => {
    const campaign = load(folder, { "CLAUDE.md": line, [path]: "x" });
    expect([namesOf(campaign), campaign.problems]).toEqual([["CLAUDE.md", path], []]);
  });

  it("ignore what only looks like one", ({ folder }) => {
    const text = "`@a.md` me@a.md @everyone @state.json\n\n~~~\n@a.md\n~~~\n\n    @a.md";
    const campaign = load(folder, { "CLAUDE.md": text, "a.md": "x", "state.json": [] });
    expect([namesOf(campaign), campaign.problems]).toEqual([["CLAUDE.md"], []]);
  });

  function chained(folder) {
    const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`${n}.md`, `@${n + 1}.md @CLAUDE.md`]));
    return load(folder, { "CLAUDE.md": "@1.md @2.md @gone.md", ...chain });
  }

  it("load each file within four hops once", ({ folder }) => {
    const campaign = chained(folder);
    expect(namesOf(campaign)).toEqual(["CLAUDE.md", "1.md", "2.md", "3.md", "4.md", "5.md"]);
  });

  it("that are missing or too far are reported", ({ folder }) => {
    const campaign = chained(folder);
    expect(campaign.problems).toMatchObject([
      { cause: expect.objectContaining({ en: expect.stringContaining("@gone.md") }) },
      { file: "6.md" },
    ]);
  });
});

describe("hot reload", () => {
  it("gives the same object until something that loads has changed", ({ folder }) => {
    const first = load(folder, { "CLAUDE.md": "One" });
    expect(load(folder, { "state.db": "x", "state.db-wal": "x" })).toBe(first);
    expect(textOf(load(folder, { "CLAUDE.md": "Two" }))).toBe("Two");
    expect(textOf(first)).toBe("One");
  });

  it("follows files and layers as they appear and go", async ({ folder }) => {
    const files = new CampaignFolder(layersIn(folder));
    writeTree(join(folder, CAMPAIGN), { "CLAUDE.md": "@lore/a.md" });
    expect(files.current().problems).toHaveLength(1);
    writeTree(join(folder, CAMPAIGN), { "lore/a.md": "Lore", ...skillAt("fish", "Fish.") });
    writeTree(folder, { "CLAUDE.md": "Host" });
    await eventually(() => textOf(files.current()) === "Host\n@lore/a.md\nLore");
    expect(files.current().listing).toContain("fish: Fish.");
    rmSync(join(folder, CAMPAIGN, ".claude"), { recursive: true });
    reloadFolders();
    expect(files.current().listing).not.toContain("fish");
  });

  it("stops loading a file that has become a link to the outside", ({ folder }) => {
    const inner = join(writeTree(folder, { "secret.md": "Same" }), "inner");
    expect(textOf(load(inner, { "CLAUDE.md": "Same" }))).toBe("Same");
    rmSync(join(inner, "CLAUDE.md"));
    link(inner, "CLAUDE.md", "../secret.md");
    expect(textOf(load(inner, {}))).toBe("");
  });
});
