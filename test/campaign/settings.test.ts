import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { loadCampaign } from "../../src/campaign/campaign.js";
import { splitHeader } from "../../src/campaign/header.js";
import { mergeSettings, SETTING_KEYS, SETTINGS } from "../../src/campaign/settings.js";
import { parseMoney, worth } from "../../src/game/coins.js";
import { SYSTEMS } from "../../src/systems/index.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { CAMPAIGN, layersIn, load } from "./support.js";

const headed = (header) => ({ "CLAUDE.md": `---\n${header}\n---\nAn inn.` });

describe("settings", () => {
  it.for([
    ["GM-Role: 123456789012345678", { gmRole: "123456789012345678" }],
    ['gmRole: "@Game Master"', { gmRole: "Game Master" }],
    ["language：繁體中文", { language: "繁體中文" }],
    ["pace:Rounds  # slow\n deadline: 1h 30 min", { pace: "rounds", deadlineMs: 5_400_000 }],
    ["deadline: 2天", { deadlineMs: 172_800_000 }],
    ['default sheet:\n\thp: "7"\n\tcoins:3 sp', { defaultSheet: { hp: 7, maxHp: 7, purse: { 10: 3 } } }],
    ["limits:\n  Gain-Per-Turn: 1,000 gold", { rules: { gainLimit: 100_000 } }],
    ['limits: { gain_per_turn: "0" }', { rules: { gainLimit: 0 } }],
    ["language:", { language: undefined, pace: "live", rules: { gainLimit: 10_000 } }],
  ])("read %j", ([header, expected], { folder }) => {
    expect(load(folder, headed(header))).toMatchObject({ settings: expected, problems: [] });
  });

  it("take a campaign's own coins, with all their names", ({ folder }) => {
    const { settings, problems } = load(folder, headed('coins:\n  crown: "20"\n  penny: { value: 1, names: [pence] }'));
    expect(problems).toEqual([]);
    expect(worth(parseMoney("2 crowns 3 pence", settings.rules.currency))).toBe(43);
  });
  const MISTAKES = [
    "pace: fast",
    "deadline: 12",
    "coins: { gold: 5 }",
    "coins: [",
    "limits: { gian: 5 }",
    "default_sheet: { hp: lots }",
  ];

  it.for(MISTAKES)("report %j by file, key and fix", (line, { folder }) => {
    const { problems } = load(folder, headed(`${line}\nlanguage: English`));
    const key = line.split(":")[0];
    expect(problems).toEqual([
      {
        file: "CLAUDE.md",
        severity: "error",
        cause: expect.objectContaining({ en: expect.stringContaining(key) }),
        fix: expect.objectContaining({ en: expect.stringContaining(key) }),
      },
    ]);
  });

  it.for(MISTAKES)("keep the rest after %j", (line, { folder }) => {
    const { settings } = load(folder, headed(`${line}\nlanguage: English`));
    expect(settings.language).toBe("English");
  });

  it("report an unknown system, naming those that there are", ({ folder }) => {
    expect(load(folder, headed("system: nonsense")).problems).toMatchObject([
      {
        file: "CLAUDE.md",
        severity: "error",
        cause: expect.objectContaining({ en: expect.stringMatching(/^system: must be .*basic/) }),
      },
    ]);
  });

  it("are overridden by nearer files, key by key", ({ folder }) => {
    writeTree(folder, {
      ...headed("pace: mention\nlanguage: English"),
      [`${CAMPAIGN}/CLAUDE.local.md`]: "---\npace: rounds\n---",
    });
    expect(loadCampaign(layersIn(folder)).settings).toMatchObject({ pace: "rounds", language: "English" });
  });

  it("are all in the manual", () => {
    const rows = Object.entries(SETTINGS).map(
      ([key, { description, example }]) => `| \`${key}\` | ${description} | \`${example}\` |`,
    );
    const manual = readFileSync(packagePath("docs/writing.md"), "utf8");
    for (const row of rows) expect(manual).toContain(row);
  });

  it("have examples that load", ({ folder }) => {
    for (const key of SETTING_KEYS) {
      const owner = SYSTEMS.find(({ settings = {} }) => key in settings);
      const header = `${owner ? `system: ${owner.name}\n` : ""}${key}: ${SETTINGS[key].example}`;
      expect(load(folder, headed(header)).problems).toEqual([]);
    }
  });

  it("never throw, whatever the header holds", () => {
    const piece = fc.constantFrom(
      ...SETTING_KEYS,
      ..."\n\n:: {}[]'\"-#&*|",
      "\n  ",
      "hp",
      "1",
      "__proto__",
      "!!js/function",
      "---",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
        const report = () => undefined;
        const file = splitHeader(`---\ncoins${pieces.join("")}\n---\nBody`, { keys: SETTING_KEYS }, report);
        expect(file.body).toMatch(/Body$/);
        expect(mergeSettings([{ header: file.header, report }]).defaultSheet.maxHp).toBeGreaterThan(0);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
