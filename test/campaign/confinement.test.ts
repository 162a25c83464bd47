import { join } from "node:path";
import fc from "fast-check";
import { describe, expect } from "vitest";
import { loadCampaign } from "../../src/campaign/campaign.js";
import { listCampaignFiles, readCampaignFile, readFolderFile, resolveSkillPath } from "../../src/campaign/files.js";
import { Refusal } from "../../src/text/refusal.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { CAMPAIGN, layersIn, link, SERVER, skillAt, skillsUnder, textOf } from "./support.js";

const OTHER = "200000000000000002-keep";
const OWN_SECRETS = [
  ".env",
  ".ENV.local",
  "prod.env",
  "state.db",
  "State.DB-wal",
  ".git/config",
  ".claude/settings.local.json",
];

function home(folder) {
  const other = { "CLAUDE.md": "SECRET", "skills/plot/SKILL.md": "SECRET" };
  writeTree(folder, { ".env": "SECRET", "terminal/inn/CLAUDE.md": "SECRET", "skills/fish/SKILL.md": "Fish." });
  writeTree(join(folder, SERVER), { "server.db": "SECRET", "old/state.db": "SECRET", "old/CLAUDE.md": "SECRET" });
  writeTree(join(folder, SERVER, OTHER), other);
  writeTree(join(folder, CAMPAIGN), {
    "map.md": "Map",
    ...Object.fromEntries(OWN_SECRETS.map((path) => [path, "SECRET"])),
  });
  return layersIn(folder);
}

const everythingIn = (campaign) => JSON.stringify([campaign, campaign.skills.map(({ scripts }) => [...scripts])]);

describe("nothing leaves its layer", () => {
  it("by an import", ({ folder }) => {
    const layers = home(folder);
    const imports = (...paths) => ({ "CLAUDE.md": paths.map((path) => `@${path}`).join(" ") });
    writeTree(layers.host, imports(".env", `${SERVER}/${OTHER}/CLAUDE.md`, "Terminal/inn/CLAUDE.md"));
    writeTree(layers.server, imports("server.db", `${OTHER}/CLAUDE.md`, "old/CLAUDE.md", "../../.env"));
    writeTree(layers.campaign, imports(...OWN_SECRETS, `../${OTHER}/CLAUDE.md`, join(folder, ".env"), "~/.env"));
    const campaign = loadCampaign(layers);
    expect(everythingIn(campaign)).not.toContain("SECRET");
    expect(campaign.problems.filter(({ cause }) => cause.en.includes("not imported"))).toHaveLength(17);
  });

  it("by a link, whatever it stands for", ({ folder }) => {
    const layers = home(folder);
    const other = join(layers.server, OTHER);
    for (const root of Object.values(layers)) {
      for (const path of ["CLAUDE.md", ".claude/commands/a.md", ".claude/skills/b/SKILL.md", ".claude/skills/c/x.js"])
        link(root, path, join(other, "CLAUDE.md"));
      for (const path of [".claude/rules", ".agents/skills", ".claude/skills/d"])
        link(root, path, join(other, "skills"), "dir");
      writeTree(root, skillAt("c", "!`run x.js`"));
    }
    link(layers.campaign, "CLAUDE.local.md", ".env");
    link(layers.campaign, "state.json", join(other, "CLAUDE.md"));
    const campaign = loadCampaign(layers);
    expect(everythingIn(campaign)).not.toContain("SECRET");
    expect(campaign.problems.filter(({ file }) => /CLAUDE/.test(file))).toHaveLength(4);
    expect(() => readFolderFile(layers.campaign, "state.json")).toThrow("outside");
    expect(listCampaignFiles(campaign, ".")).toEqual([".claude/skills/c/SKILL.md", "map.md"]);
  });

  it("by a read, however the path is spelled", ({ folder }) => {
    const layers = home(folder);
    link(layers.host, "skills/fish/up", layers.host, "dir");
    link(layers.campaign, "up", layers.server, "dir");
    const campaign = loadCampaign(layers);
    const step = fc.constantFrom("..", ".", "", "skills/fish", "up", "old", OTHER, SERVER, folder, "\0", "C:");
    const last = fc.constantFrom(...OWN_SECRETS, "CLAUDE.md", "server.db", "state.db.", ".env ", "state.db::$DATA");
    fc.assert(
      fc.property(fc.array(step, { maxLength: 4 }), last, fc.constantFrom("/", "\\"), (steps, name, slash) => {
        expect(() => readCampaignFile(campaign, [...steps, name].join(slash))).toThrow(Refusal);
      }),
      { seed: 1, numRuns: 1500 },
    );
    expect(readCampaignFile(campaign, ".\\MAP.md")).toBe("Map");
    expect(readCampaignFile(campaign, "skills/fish/skill.md")).toBe("Fish.");
  });
});

it("stops following a folder's links to itself", ({ folder }) => {
  writeTree(folder, { ".claude/rules/a.md": "Rule" });
  for (const name of ["x", "y"]) link(folder, `.claude/rules/${name}`, ".", "dir");
  expect(textOf(loadCampaign({ campaign: folder }))).toBe("Rule");
});

it("lets no path that a skill names lead out of a host's skill or a campaign", ({ folder }) => {
  writeTree(folder, { ...skillsUnder("skills", "h"), "skills/h/a.md": "Prices", "own.md": "The host's" });
  writeTree(join(folder, CAMPAIGN), skillsUnder("skills", "c"));
  const campaign = loadCampaign(layersIn(folder));
  const read = (path) => readCampaignFile(campaign, resolveSkillPath(campaign, path, ["h", "c"]));
  expect(["a.md", "~/.claude/skills/h/a.md"].map(read)).toEqual(["Prices", "Prices"]);
  for (let up = 1; up < 8; up++) expect(() => read(`${"../".repeat(up)}own.md`)).toThrow("outside");
});
