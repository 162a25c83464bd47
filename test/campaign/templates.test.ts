import { cpSync } from "node:fs";
import { describe, expect } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { loadCampaign } from "../../src/campaign/campaign.js";
import { readParty } from "../../src/campaign/party.js";
import { templateFolder, templateNames, templateTitle } from "../../src/campaign/templates.js";
import { sheetByName } from "../../src/game/state.js";
import { basic } from "../../src/systems/basic/index.js";
import { tools } from "../stand-ins/claude.js";
import { it } from "../support/fixtures.js";

it.for(templateNames())("the template %s loads with every key on its sheets", (name) => {
  const campaign = templateFolder(name);
  const { problems, settings } = loadCampaign({ campaign });
  const { rules } = settings;
  expect(problems).toEqual([]);
  expect(templateFolder(templateTitle(name)["zh-CN"].replace(name, "untranslated"))).toBe(campaign);
  for (const sheet of readParty(campaign, rules)) {
    const attacks = rules.system.choices?.(sheet, rules, "attack") ?? sheet.attacks;
    expect([sheet.extra, attacks.length > 0]).toEqual([{}, true]);
  }
});

describe("the fifth-edition template", () => {
  it("has characters with derived numbers, and monsters that need only their names", async ({ world }) => {
    cpSync(templateFolder("salt-stair"), world.place(), { recursive: true });
    await world.start();
    const foes = ["Salt Crawler", "Brine Foreman"];
    await world.say(world.ann, "We go down.", [tools(...foes.map((name) => ["spawn", { name }]))]);
    const names = ["Brannoch", "Ilse", "Orsa", "Tam", ...foes];
    expect(names.map((name) => world.sheet(name).max_hp)).toEqual([12, 8, 12, 10, 7, 27]);
  });
});

describe("a campaign that scripts its own rules, as the template once did", () => {
  async function saltStair(world) {
    cpSync(packagePath("test/fixtures/scripted-campaign"), world.place(), { recursive: true });
    await world.start();
    await world.run(world.ann, "join", { name: "Ilse" });
    await world.run(world.ben, "join", { name: "Brannoch" });
    return (name, words, ...faces) => {
      world.dice.push(...faces);
      return world.run(world.ann, "skill", words ? { name, arguments: words } : { name });
    };
  }
  const hurt = (world, amount) =>
    world.say(world.ann, "I fall.", [tools(["damage", { who: "Ilse", amount, reason: "a fall" }])]);
  const numbers = (world, ...names) => names.map((name) => basic.numberOf(sheetOf(world, "Ilse"), name));
  const sheetOf = (world, name) => sheetByName(world.table().ledger.state, name);

  it("adds ability and proficiency to a check", async ({ world }) => {
    const use = await saltStair(world);
    expect((await use("check", "int lore adv", 4, 11)).text).toContain("= 16");
  });

  it("adds the ability to a save", async ({ world }) => {
    const use = await saltStair(world);
    expect((await use("save", "str", 10)).text).toContain("= 9");
  });

  it("spends a slot on each spell", async ({ world }) => {
    const use = await saltStair(world);
    for (let i = 0; i < 2; i++) await use("cast", "darts");
    expect((await use("cast", "darts")).text).toContain("too few");
  });

  /** Ilse casts both her spells, loses 6 HP and takes a short rest. */
  async function restShort(world) {
    const use = await saltStair(world);
    for (let i = 0; i < 2; i++) await use("cast", "darts");
    await hurt(world, "6");
    await use("short-rest", "", 2);
    return use;
  }

  it("heals by a hit die in a short rest", async ({ world }) => {
    await restShort(world);
    expect(numbers(world, "hp", "slots 1", "hit dice")).toEqual([4, 0, 0]);
  });

  it("restores everything in a long rest", async ({ world }) => {
    const use = await restShort(world);
    await hurt(world, "1");
    await use("rest");
    expect(numbers(world, "hp", "slots 1", "hit dice")).toEqual([7, 2, 1]);
  });

  it("has death saves that start afresh with each fall", async ({ world }) => {
    const use = await saltStair(world);
    await hurt(world, "7");
    for (const face of [1, 20]) await use("death-save", "", face);
    expect(sheetOf(world, "Ilse")).toMatchObject({ hp: 1, conditions: [] });
    await hurt(world, "1");
    for (const face of [9, 10, 2]) await use("death-save", "", face);
    expect(sheetOf(world, "Ilse").dead).toBe(false);
    await use("death-save", "", 3);
    expect(sheetOf(world, "Ilse").dead).toBe(true);
  });

  it("has levels that take XP", async ({ world }) => {
    const use = await saltStair(world);
    expect((await use("level-up")).text).toContain("takes 300 XP");
    await world.say(world.ann, "We win.", [
      tools(["track", { who: "Ilse", name: "xp", change: 300, reason: "peace" }]),
    ]);
    await use("level-up");
    expect(numbers(world, "level", "max_hp", "slots 1")).toEqual([2, 12, 3]);
  });
});
