import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { atOnce } from "../../src/base/steps.js";
import { CampaignFolder, loadCampaign, loadInSlices } from "../../src/campaign/campaign.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { FIFTH, statBlock } from "../support/homebrew.js";
import { eventually } from "../support/world.js";
import { CAMPAIGN, layersIn, load, numbered, SERVER } from "./support.js";

const hpOf = ({ settings: { rules } }, name) => rules.system.rulebook.list(rules.content, name)[0]?.figures.hp;

function textOf({ settings: { rules } }, query, isDm) {
  return JSON.stringify(atOnce(rules.system.rulebook.lookUp(query, rules.content, { locale: "en", isDm })));
}

describe("a campaign's own entries", () => {
  it("come from Markdown anywhere in its folder", ({ folder }) => {
    const campaign = load(folder, {
      "CLAUDE.md": `${FIFTH["CLAUDE.md"]}\n${statBlock("Mud Hen", 4)}`,
      "act 2/怪物/Bog.MD": statBlock("Bog Warden", 45),
      "references/fen.md": statBlock("Fen Eel", 9),
    });
    expect(["Mud Hen", "Bog Warden", "Fen Eel"].map((name) => hpOf(campaign, name))).toEqual([4, 45, 9]);
    expect(campaign.problems).toEqual([]);
  });

  it("are not looked for by a system that has no rulebook", ({ folder }) => {
    const campaign = load(folder, { "CLAUDE.md": "An inn.", "bog.md": statBlock("Bog Warden", "lots") });
    expect([campaign.settings.rules.content, campaign.problems]).toEqual([undefined, []]);
    expect(new CampaignFolder({ campaign: folder }).contentFolders()).toEqual([]);
  });

  it("beat the server's, which beat the host's, which beat the SRD's", ({ folder }) => {
    writeTree(folder, {
      "CLAUDE.md": `${FIFTH["CLAUDE.md"]}\n${["Goblin", "Orc", "Ogre"].map((name) => statBlock(name, 1)).join("\n")}`,
      "notes.md": statBlock("Troll", 1),
      [`${SERVER}/CLAUDE.md`]: statBlock("Orc", 2) + statBlock("Ogre", 2),
      [`${CAMPAIGN}/CLAUDE.md`]: statBlock("Ogre", 3),
      [`${SERVER}/200000000000000002-other/CLAUDE.md`]: statBlock("Troll", 4),
    });
    const campaign = loadCampaign(layersIn(folder));
    expect(["Goblin", "Orc", "Ogre", "Troll"].map((name) => hpOf(campaign, name))).toEqual([1, 2, 3, 84]);
    expect(textOf(campaign, "ogre", true)).toContain('"Hit points","style":"bold"}," 3"');
  });

  it("follow a file that is added, edited and removed", async ({ folder }) => {
    const layers = { campaign: writeTree(folder, FIFTH) };
    await loadInSlices(layers);
    const files = new CampaignFolder(layers);
    for (const hp of [45, 46, undefined]) {
      if (hp) writeTree(folder, { "monsters/bog.md": statBlock("Bog Warden", hp) });
      else rmSync(join(folder, "monsters"), { recursive: true });
      await eventually(() => hpOf(files.current(), "Bog Warden") === hp);
      expect(hpOf(files.current(), "Bog Warden")).toBe(hp);
    }
  });

  it("that cannot be read are problems of their files", ({ folder }) => {
    const { problems } = load(folder, {
      ...FIFTH,
      "bog.md": statBlock("Bog Warden", "lots"),
      "old.md": Buffer.from([0xff, 0xfe, 0x41, 0]),
    });
    expect(problems).toEqual([
      expect.objectContaining({
        file: "old.md",
        cause: expect.objectContaining({ en: expect.stringContaining("not searched") }),
      }),
      expect.objectContaining({
        file: "bog.md",
        cause: expect.objectContaining({ en: expect.stringContaining("Bog Warden") }),
      }),
    ]);
  });

  it("are left out, with a warning, when too long or too many to read without holding up other tables", ({
    folder,
  }) => {
    const rows = numbered("|Mood", 5001).map((name) => `${name}|ac +1|`);
    const { problems } = load(folder, {
      ...FIFTH,
      "bog.md": statBlock("Bog Warden", 45) + "It is slow. ".repeat(5000),
      "moods.md": ["|Effect|Modifiers|", "|-|-|", ...rows].join("\n"),
    });
    expect(problems.map(({ cause }) => cause.en)).toEqual([
      expect.stringMatching(/too long/),
      expect.stringMatching(/first 5000/),
    ]);
  });

  it("are found beside more lore than a layer may load, and none of the lore is kept", ({ folder }) => {
    const lore = numbered("references/tome", 18).map((name) => [
      `${name}.md`,
      `${"Long ago. ".repeat(100)}\n`.repeat(1000),
    ]);
    const campaign = load(folder, { ...FIFTH, ...Object.fromEntries(lore), "zoo.md": statBlock("Bog Warden", 45) });
    expect([hpOf(campaign, "Bog Warden"), campaign.problems]).toEqual([45, []]);
    expect(new CampaignFolder({ campaign: folder }).contentFolders()[0].current().scan.characters).toBeLessThan(10_000);
  });

  it("are secret from players, even by name, unless they are under references/public", ({ folder }) => {
    const campaign = load(folder, {
      ...FIFTH,
      "references/publication.md": statBlock("Bog Warden", 451) + statBlock("Goblin", 452),
      "References/Public/eel.md": statBlock("Fen Eel", 453),
    });
    const seenBy = (isDm) =>
      ["bog warden", "bog", "bog wardn", "goblin", "fen eel"].map((query) => textOf(campaign, query, isDm)).join();
    expect(seenBy(false).match(/Warden|45[123]/g)).toEqual(["453"]);
    expect(seenBy(true).match(/45[123]/g)).toEqual(["451", "451", "451", "452", "453"]);
  });
});
