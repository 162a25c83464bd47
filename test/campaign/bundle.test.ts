import { describe, expect } from "vitest";
import { loadCampaign } from "../../src/campaign/campaign.js";
import { readCampaignFile } from "../../src/campaign/files.js";
import { isLasting } from "../../src/dm/memory/skills-in-use.js";
import { toolDefinitions } from "../../src/dm/tools/index.js";
import { worth } from "../../src/game/coins.js";
import { basic } from "../../src/systems/basic/index.js";
import { tools } from "../stand-ins/claude.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { use } from "./support.js";

const bundle = loadCampaign({});

describe("the bundled skills", () => {
  it("load without a problem", () => {
    expect(bundle.problems).toEqual([]);
  });

  it("cost little in each request", () => {
    expect(Buffer.byteLength(bundle.listing)).toBeLessThan(900);
    const tools = toolDefinitions(basic).filter(({ name }) => ["skill", "read"].includes(name));
    expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(650);
  });

  it("name only references that exist", () => {
    const paths = bundle.skills.flatMap(({ body }) => body.match(/skills\/\S+\.md/g) ?? []);
    expect(paths).toContain("skills/shop/references/prices.md");
    for (const path of paths) expect(readCampaignFile(bundle, path)).not.toBe("");
  });

  it("/pay takes the amount with or without quotes", async () => {
    for (const raw of ["Odo 2 cp", '"Old Odo" "2 cp"', "梅拉 2銅幣"])
      expect(worth((await use(bundle, "pay", raw)).mira.purse)).toBe(25);
  });

  it("/check rolls a d20 for the attempt", async () => {
    const { events } = await use(bundle, "check", "climb the wall", { dice: [14] });
    expect(events).toMatchObject([{ who: "Mira", roll: { total: 14 }, reason: "climb the wall" }]);
  });

  it("loot pays what it rolled", async () => {
    const { mira, printed } = await use(bundle, "loot", "Fair", { dice: [6, 2] });
    expect([worth(mira.purse), printed]).toEqual([107, expect.stringContaining("a key")]);
  });

  it("loot rolls once, and says plainly that there is no find", async () => {
    const { events, printed } = await use(bundle, "loot", "poor", { dice: [3, 4] });
    expect(events.map(({ type }) => type)).toEqual(["rolled", "coins"]);
    expect(printed).toBe("They find coins, and nothing else of value.");
  });

  it("are not sent again once told, but for care", () => {
    expect(bundle.skills.filter(isLasting).map(({ name }) => name)).toEqual(["care"]);
  });

  it("loot is the DM's alone", () => {
    expect(bundle.skills.find(({ name }) => name === "loot").userInvocable).toBe(false);
  });
});

describe("the care skill", () => {
  const care = bundle.skills.find(({ name }) => name === "care");

  it("is the DM's alone", () => {
    expect(care).toMatchObject({ modelInvocable: true, userInvocable: false });
  });

  it("is listed for every DM in a short line", () => {
    expect(Buffer.byteLength(care.description)).toBeLessThan(170);
    expect(bundle.listing).toContain(care.description);
  });

  it("names helplines that the DM can read", async ({ world }) => {
    await world.seat();
    const [, , last] = await world.say(world.ann, "Out of character, I am not all right.", [
      tools(["skill", { name: "care" }]),
      tools(["read", { path: "skills/care/references/helplines.md" }]),
      "Let us pause the story.",
    ]);
    expect(last.text).toMatch(/skills\/care\/references\/helplines\.md.*116 123.*1925/s);
  });

  it("gives way to a host's own", ({ folder }) => {
    writeTree(folder, { "skills/care/SKILL.md": "---\ndescription: Our club's helplines.\n---\nCall the warden." });
    const found = loadCampaign({ host: folder }).skills.filter(({ name }) => name === "care");
    expect(found).toMatchObject([{ description: "Our club's helplines." }]);
  });
});
