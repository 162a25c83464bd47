import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { writeChronicle } from "../../src/chronicle/write.js";
import { CAMPAIGN_FORMATS, CampaignStore } from "../../src/store/campaign-store.js";
import { eventEntries } from "../../src/store/entries.js";
import { openDatabase } from "../../src/store/open.js";
import { parseSettings } from "../campaign/parse-settings.js";
import { mapOf } from "../support/maps.js";

const NAME = "<img src=x>\n```";

function written(format, locale = "en") {
  const store = new CampaignStore(openDatabase(":memory:", CAMPAIGN_FORMATS));
  const map = mapOf({ scene: { features: ["<@123456789012345678>'s altar"] }, foes: [[NAME, "ogre"]] });
  const ended = { type: "fightEnded", id: "f", order: [], outcome: "won" };
  store.ledger.append(eventEntries([ended, { ...ended, map }]), { turn: 1 });
  const { currency } = parseSettings({}).rules;
  return writeChronicle(store, { title: "Inn", currency, locale }, format).data.toString();
}

describe("a fight's last map", () => {
  it("is drawn in the page, with its names as text under it", () => {
    const page = written("html", "zh-TW");
    expect(page.match(/<div class="map">.*?<svg.*?<\/svg>/g)).toHaveLength(1);
    expect(page).toContain("隊伍：K Korg、M Mira");
    expect(page).toContain("&lt;img src=x&gt;");
    expect(page).not.toMatch(/<img|<image|href="http/);
  });

  it("is one block of text in Markdown, and one record in JSON lines, with no user's id", () => {
    const blocks = new MarkdownIt().parse(written("markdown"), {}).filter(({ type }) => /code_block|fence/.test(type));
    const records = written("jsonl").trim().split("\n").map(JSON.parse);
    expect(blocks.map(({ content }) => content.trimEnd())).toEqual(
      records.filter(({ type }) => type === "map").map(({ text }) => text),
    );
    expect(blocks[0].content).toMatch(/^ +A +B +C.*Party: K Korg.*<img src=x> ```.*altar/s);
    expect(blocks[0].content).not.toContain("123456789012345678");
  });
});
