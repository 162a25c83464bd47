import { join } from "node:path";
import { describe, expect } from "vitest";
import { loadCampaign } from "../../src/campaign/campaign.js";
import { languageOf } from "../../src/campaign/language.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { statBlock } from "../support/homebrew.js";
import { CAMPAIGN, layersIn } from "./support.js";

const [TRADITIONAL, SIMPLIFIED] = ["Traditional Chinese", "Simplified Chinese"];
const INN = "渡口的鐵壺旅店，店主叫巴圖。熱湯一碗兩枚銅幣，倉庫裡有巨鼠。";
const found = (setting, ...texts) =>
  languageOf(
    setting,
    texts.map((text) => ({ name: "CLAUDE.md", text })),
  );

describe("a campaign's language", () => {
  it.each([
    [INN, TRADITIONAL],
    ["一九二五年的港口，有人失蹤了。", TRADITIONAL],
    ["山谷里面出了事，只有皇后知道，她不肯說。", TRADITIONAL],
    ["一九二五年的港口小镇，陳錦源失踪了，请调查员来看看。", SIMPLIFIED],
    ["# 醉月酒馆", SIMPLIFIED],
    [`${INN}${statBlock("Root", 20)}`, TRADITIONAL],
    [`${INN}\n\`\`\`\n${"echo roll the dice\n".repeat(30)}\`\`\``, TRADITIONAL],
    ["An inn, kept by 梅拉. NPCs: 陳大勇、林秋月、石頭.", undefined],
    ["The sign over the door reads 天下第一樓，and nobody in the town knows who wrote it.", undefined],
    ["港町の酒場で、人が消えました。冒険者組合本部は調査を始めます。", undefined],
    ["", undefined],
  ])("is found from its writing: %s", (text, language) => expect(found(undefined, text)).toBe(language));

  it("is decided by the main file, unless that says too little", () => {
    const english = "The ferry has not run for six nights. ".repeat(10);
    expect(found(undefined, english, INN.repeat(50))).toBeUndefined();
    expect(found(undefined, INN.repeat(3), english.repeat(50))).toBe(TRADITIONAL);
    expect(found(undefined, "See @lore.md", INN)).toBe(TRADITIONAL);
  });

  it("keeps a setting, and only adds the script if that names none", () => {
    expect(["English", "zh-CN", "中文"].map((setting) => found(setting, INN))).toEqual([
      "English",
      "zh-CN",
      TRADITIONAL,
    ]);
    expect(found("Chinese", "An inn.")).toBe("Chinese");
  });

  it("ignores the host's instructions", ({ folder }) => {
    const languageWith = (host, own) =>
      loadCampaign(
        layersIn(writeTree(join(folder, `${own.length}`), { "CLAUDE.md": host, [`${CAMPAIGN}/CLAUDE.md`]: own })),
      ).settings.language;
    expect(languageWith("Be kind to all. ".repeat(50), INN)).toBe(TRADITIONAL);
    expect(languageWith(INN.repeat(9), "A ferry inn.")).toBeUndefined();
  });
});
