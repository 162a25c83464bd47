import { describe, expect } from "vitest";
import { loadCampaign } from "../../../src/campaign/campaign.js";
import { placeWords } from "../../../src/campaign/skills/choices.js";
import { tools } from "../../stand-ins/claude.js";
import { makeTempFolder, writeTree } from "../../support/files.js";
import { it } from "../../support/fixtures.js";
import { eventually } from "../../support/world.js";
import { Party } from "./party.js";
import { KORG, SYL, seatFifth, sheetOf } from "./table.js";

const campaignOf = (system, files = {}) =>
  loadCampaign({ campaign: writeTree(makeTempFolder(), { "CLAUDE.md": `---\nsystem: ${system}\n---\n`, ...files }) });

describe("the skills of a fifth-edition campaign", () => {
  it("load without a problem, and leave the DM's listing to what it has no tool for", () => {
    const { problems, listing } = campaignOf("5e");
    expect(problems).toEqual([]);
    expect(listing).toMatch(/^loot/m);
    expect(listing).not.toMatch(/^(check|save|attack|cast|use|rest|shop)\b/m);
  });

  it("have their action lines judged by the campaign's own system", () => {
    const files = { ".claude/skills/jab/SKILL.md": "Jab.\n\n!`attack me Rat`\n!`cast me light`" };
    const messages = (system) => campaignOf(system, files).problems.map(({ cause }) => cause.en);
    expect(messages("5e")).toEqual([]);
    expect(messages("basic")).toEqual([expect.stringContaining("lacks"), expect.stringContaining("no game action")]);
  });

  it.for([
    ["cast", "fire bolt Ogre 1", { spell: "Fire Bolt", targets: "Ogre 1" }],
    ["cast", "magic missile Ogre 1, Ogre 2 2", { spell: "Magic Missile", targets: "Ogre 1, Ogre 2", level: "2" }],
    ["cast", "火焰箭 Ogre 2 adv", { spell: "Fire Bolt", targets: "Ogre 2", edge: "adv" }],
    ["check", "sleight of hand lift the key", { what: "sleight of hand", attempt: "lift the key" }],
    ["check", "perc look around", { what: "perc", attempt: "look around" }],
  ])("read /%s %s with no quotes", ([name, raw, named]) => {
    const party = new Party(SYL);
    party.play("spawn", { name: "Ogre", count: 2 });
    const context = { ...party.context, actor: { role: "player", me: "Syl", speakers: [] } };
    const skill = campaignOf("5e").skills.find((one) => one.name === name);
    expect(placeWords(skill, { raw, named: {} }, context).named).toEqual(named);
  });

  it("settle an attack, a spell and a rest, and suggest what the caller can name", async ({ world }) => {
    await seatFifth(world);
    await world.whisper(world.ben, "I look.", [tools(["spawn", { name: "Ghoul" }])]);
    const suggested = async (who, name, option, typed = "") => {
      await eventually(() => world.discord.registered(world.guild.id, name));
      const asked = world.discord.command(world.channel, who, name, { [option]: typed }, option);
      return (await world.finished(asked)).suggestions.map(({ value }) => value);
    };
    expect(await suggested(world.ann, "attack", "weapon", "gr")).toEqual(["Greatsword"]);
    expect(await suggested(world.ann, "attack", "target")).toEqual(["Ogre 1", "Ogre 2", "Korg", "Syl"]);
    expect(await suggested(world.ben, "cast", "targets", "Korg, og")).toEqual(["Korg, Ogre 1", "Korg, Ogre 2"]);

    await world.run(world.ben, "cast", { spell: "Mage Armor" });
    expect(sheetOf(world, "Syl").conditions).toHaveLength(1);
    await world.run(world.ben, "rest", { arguments: "short rest" });
    await world.press(world.ann, "Join in");
    expect(world.table().ledger.state.rest.sleepers).toHaveLength(2);
    world.dice.push(15, 3, 4);
    await world.run(world.ann, "attack", { target: "Ogre 2", weapon: "Greatsword" });
    expect(sheetOf(world, "Ogre 2").hp).toBe(59 - 11);
  });

  it("share /check with a basic campaign on the same server", async ({ world }) => {
    const basic = world.newChannel();
    world.place({}, basic);
    await seatFifth(world);
    await eventually(() => world.discord.registered(world.guild.id, "cast"));
    world.dice.push(10, 10, 10);
    expect((await world.run(world.ann, "check", { arguments: "athletics" })).text).toContain("= 17");
    expect((await world.run(world.ann, "check", { what: "athletics", arguments: "climb" })).text).toMatch(/17.*climb/);
    expect((await world.run(world.ann, "check", { what: "luck", attempt: "dice" }, basic)).text).toMatch(/luck dice/);
  });
});

describe("the list price of gear", () => {
  const coinsAfter = (deal) => {
    const party = new Party(KORG);
    party.play("give", { ...deal, price: "list" });
    return Object.entries(party.sheet("Korg").purse).reduce((sum, [value, count]) => sum + value * count, 0);
  };

  it("is paid for each one bought", () => {
    expect(coinsAfter({ from: "smith", to: "Korg", item: "handaxe", count: 2 })).toBe(1000);
    expect(coinsAfter({ from: "smith", to: "Korg", item: "20 arrows" })).toBe(1900);
  });

  it("is halved when a character sells", () => {
    expect(coinsAfter({ from: "Korg", to: "smith", item: "greatsword" })).toBe(4500);
  });

  it("is refused for what the rules do not price", () => {
    expect(() => coinsAfter({ from: "smith", to: "Korg", item: "lucky spoon" })).toThrow("no price");
  });
});

it("/cast of a spell that one lacks says so, and lists only what there is", async ({ world }) => {
  await seatFifth(world);
  const refusal = async (who, values) => JSON.stringify(await world.run(who, "cast", values));
  expect(await refusal(world.ben, { spell: "fireball", level: 3 })).toContain("“Fireball”. They have: Fire Bolt");
  expect(await refusal(world.ann, { spell: "wish" })).toContain('Korg does not have “Wish”."');
});
