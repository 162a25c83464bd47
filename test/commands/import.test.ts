import { join } from "node:path";
import { describe, expect } from "vitest";
import { startFrom, zipOf } from "../archive/support.js";
import { beyond, feat, fillable, foundry, PNG, ST } from "../campaign/sheets/samples.js";
import { bytesOf } from "../campaign/sheets/support.js";
import { tools } from "../stand-ins/claude.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { pdfOf } from "../support/pdfs.js";
import { strayLines } from "../text/chinese-session.js";

async function opened(world, header = "system: basic", party = []) {
  world.place({ "CLAUDE.md": `---\n${header}\n---\nA road.`, "state.json": JSON.stringify(party) });
  await world.start();
}

async function seated(world, header?) {
  await opened(world, header);
  await world.run(world.ann, "join", { name: "Ash" });
}
const fileOf = (world, name, content) => world.discord.attachment(name, bytesOf(content));
const offer = (world, content, name = "me.json") =>
  world.run(world.ann, "character import", { file: fileOf(world, name, content) });
const sheetOf = (world) => world.table().ledger.state.sheets[0];

async function drop(world, words, name, content) {
  world.discord.say(world.channel, world.ann, words, { attachments: [fileOf(world, name, content)] });
  await world.settle();
}

describe("/character import", () => {
  it("shows what it read, changes nothing until asked, and leaves a high level to a GM", async ({ world }) => {
    await seated(world, "system: 5e\nstarting_level: 1");
    const before = sheetOf(world);
    const { text } = await offer(world, beyond());
    expect(text).toMatch(/HP 41\/48.*Moth Light.*Left out.*A GM must then agree/s);
    await world.press(world.ann, "Import");
    expect(sheetOf(world)).toEqual(before);
    await world.press(world.gm, "Allow");
    expect(world.sheet("Orla")).toEqual({ hp: 41, max_hp: 48, coins: 2284 });
    expect([world.claude.calls, world.claude.backgroundCalls]).toEqual([[], []]);
  });

  it("takes an unknown name for a draft's new one, and refuses it for a finished character", async ({ world }) => {
    await seated(world, "system: 5e\nstarting_level: 3");
    const importAs = (name) =>
      world.run(world.ann, "character import", { name, file: fileOf(world, "a.json", foundry()) });
    await importAs("Vex");
    await world.press(world.ann, "Import");
    expect(sheetOf(world)).toMatchObject({ name: "Vex", maxHp: 26 });
    await world.run(world.ann, "character done");
    expect((await importAs("Nix")).text).toContain("no sheet named");
  });

  it("can be cancelled", async ({ world }) => {
    await seated(world);
    const before = sheetOf(world);
    await offer(world, { hp: 9 });
    await world.press(world.ann, "Cancel");
    expect(sheetOf(world)).toEqual(before);
  });

  it.for([
    ["Import scores", 2],
    ["as written", 14],
  ])("asks about a score, and takes %s", async ([label, value], { world }) => {
    await seated(world);
    await world.run(world.gm, "character import", { name: "Ash", file: fileOf(world, "a.json", { hp: 9, dex: 14 }) });
    await world.press(world.gm, label);
    expect(sheetOf(world).stats).toEqual([{ name: "dex", value }]);
  });

  it("refuses another player's sheet", async ({ world }) => {
    await seated(world);
    await world.run(world.ben, "join", { name: "Birch" });
    const file = fileOf(world, "a.json", { hp: 1 });
    const { answers } = await world.run(world.ben, "character import", { name: "Ash", file });
    expect([answers[0].buttons, answers[0].text]).toEqual([[], expect.stringContaining("Ash")]);
  });

  it("offers the model for JSON that it read only in part", async ({ world }) => {
    await seated(world);
    world.claude.background = () => '{"hp": 9, "defense": 15}';
    await offer(world, { hp: 9, misc: { guard: 15 }, theme: "dark", page: 1, font: "serif" });
    expect(world.claude.backgroundCalls).toEqual([]);
    const { answers } = await world.press(world.ann, "Have the model read it");
    expect(answers[0].text).toContain("Check the numbers");
    await world.press(world.ann, "Import");
    expect(sheetOf(world).defense).toBe(15);
  });

  it("says that a basic campaign takes only the numbers, and what would take more", async ({ world }) => {
    await seated(world);
    expect((await offer(world, beyond())).text).toMatch(/plays the basic rules.*system: 5e/);
    expect((await offer(world, { hp: 9 })).text).not.toContain("basic rules");
  });

  it("asks which of the characters that the model finds is meant", async ({ world }) => {
    await seated(world);
    world.claude.background = ({ text }) =>
      /<wanted>\s*Moss/.test(text) ? '{"name": "Moss", "hp": 7}' : '{"several": ["Fern", "Moss"]}';
    const { text } = await offer(world, pdfOf([{ lines: ["Fern HP 9 AC 12", "Moss HP 7 AC 14"] }]), "party.pdf");
    expect(text).toContain("holds 2: Fern, Moss");
    await world.press(world.ann, "Moss");
    await world.press(world.ann, "Import");
    expect(world.sheet("Moss").hp).toBe(7);
  });

  it("leaves the DM no notes on a character who was imported by mistake", async ({ world }) => {
    await seated(world, "system: 5e\nstarting_level: 5");
    for (const json of [beyond({ notes: { backstory: "Raised by moths." } }), foundry(feat("Gift"))]) {
      await world.run(world.gm, "character import", { name: sheetOf(world).name, file: fileOf(world, "a.json", json) });
      await world.press(world.gm, "Import");
    }
    expect(sheetOf(world).extra).toEqual({ features: ["Gift"] });
  });

  it("keeps the scores, skills and wounds that a file does not give", async ({ world }) => {
    await seated(world, "system: 5e\nstarting_level: 4");
    await offer(world, foundry());
    await world.press(world.ann, "Import");
    const { text } = await offer(world, { class: "ranger 4" });
    expect(text).toMatch(/Ranger 4.*HP 27\/34.*DEX 16.*INT 8.*stealth \+5.*survival \+6/s);
  });

  it("gives a basic check the character's saves and skills", async ({ world }) => {
    await seated(world);
    await world.run(world.gm, "character import", { name: "Ash", file: fileOf(world, "a.json", beyond()) });
    await world.press(world.gm, "Import");
    await world.say(world.ann, "I resist.", [
      tools(["check", { who: ["Orla"], what: "wis save", reason: "fear" }]),
      "So.",
    ]);
    world.discord.say(world.channel, world.ann, "!check animal handling calm the mule");
    await world.settle();
    expect(world.shown()).toMatch(/1d20\+6 .*fear.*1d20\+3 .*mule/s);
  });

  it("speaks Chinese", async ({ world }) => {
    await seated(world, "system: percentile\nlanguage: 繁體中文");
    await world.run(world.ann, "character set", { part: "name", value: "艾玲" });
    const shown = [(await offer(world, ST, "卡.md")).text, (await offer(world, "{生命值：9}", "卡.json")).text];
    expect(shown.join()).toMatch(/林秋月.*偵查 65.*第 1 行/s);
    expect(strayLines(shown.join("\n").replace(/卡\.\w+/g, ""), "zh-TW")).toBe("");
  });
});

describe("an import by someone with no seat", () => {
  const RULES = "system: 5e\nstarting_level: 3";
  const playing = (world) => world.table().seats.player(world.ann.id)?.character;

  it("seats them as that character, at the press and not before", async ({ world }) => {
    await opened(world, RULES, [{ name: "Pip", hp: 5 }]);
    expect((await offer(world, foundry())).text).toContain("You would join the table as Teasel");
    expect([playing(world), world.table().ledger.state.sheets.length]).toEqual([undefined, 1]);
    await world.press(world.ann, "Import");
    expect([playing(world), world.sheet("Teasel").max_hp, world.sheet("Pip").hp]).toEqual(["Teasel", 26, 5]);
  });

  it("leaves to a GM what it would leave after /join", async ({ world }) => {
    await opened(world, RULES);
    expect((await offer(world, beyond())).text).toContain("A GM must then agree");
    await world.press(world.ann, "Import");
    expect([playing(world), world.sheet("Orla").max_hp]).toEqual(["Orla", 10]);
    await world.press(world.gm, "Allow");
    expect(world.sheet("Orla").max_hp).toBe(48);
  });

  it("does not take over someone else's character, and may go by another name", async ({ world }) => {
    await opened(world, RULES);
    await world.run(world.ben, "join", { name: "Teasel" });
    const { answers } = await offer(world, foundry());
    expect([answers[0].buttons, answers[0].text]).toEqual([[], expect.stringContaining("Teasel is not free")]);
    await world.run(world.ann, "character import", { name: "Burr", file: fileOf(world, "a.json", foundry()) });
    await world.press(world.ann, "Import");
    expect([playing(world), world.sheet("Burr").max_hp]).toEqual(["Burr", 26]);
  });

  it("seats a GM under a name that no sheet has, and shows no placeholder", async ({ world }) => {
    await opened(world, RULES);
    await world.run(world.gm, "character import", { name: "Vex", file: fileOf(world, "a.json", foundry()) });
    await world.press(world.gm, "Import");
    expect(world.table().seats.player(world.gm.id).character).toBe("Vex");
    expect(world.shown()).toContain("Max HP 26 · ");
    expect(world.shown()).not.toMatch(/(?:10|sp|–) →/);
  });

  it("is refused to someone who was removed", async ({ world }) => {
    await opened(world, RULES);
    await world.run(world.gm, "unseat", { player: world.ann });
    expect((await offer(world, foundry())).answers[0].buttons).toEqual([]);
  });
});

describe("a file dropped in the channel", () => {
  it("has a button for each of several characters", async ({ world }) => {
    await seated(world, "system: 5e\nstarting_level: 3");
    await drop(world, "", "party.json", [beyond(), foundry()]);
    await world.press(world.ann, "Teasel");
    await world.press(world.ann, "Import");
    expect(world.sheet("Teasel").max_hp).toBe(26);
  });

  it("is offered to its sender alone, and the offer is taken down", async ({ world }) => {
    await seated(world, "system: 5e\nstarting_level: 3");
    await drop(world, "", "bram.pdf", fillable({ GP: "5" }));
    expect(world.shown()).toContain("Bram, as read from bram.pdf");
    const before = sheetOf(world);
    await world.press(world.ben, "Import");
    expect([sheetOf(world), world.table().ledger.state.requests]).toEqual([before, []]);
    await world.press(world.ann, "Import");
    expect(world.sheet("Bram")).toEqual({ hp: 11, max_hp: 19, coins: 500 });
    expect(world.shown()).not.toContain("as read from");
  });

  it("is given to the model only at a press", async ({ world }) => {
    await seated(world);
    world.claude.background = () => '{"name": "Wren", "hp": 9}';
    const readings = () => world.claude.backgroundCalls.filter(({ text }) => text.includes("You copy"));
    await drop(world, "Here is my character sheet.", "photo.png", PNG);
    expect(readings()).toEqual([]);
    await world.press(world.ann, "Read as my character");
    await world.press(world.ann, "Import");
    expect([readings().length, world.sheet("Wren").hp]).toEqual([1, 9]);
  });

  it.for([
    ["map.png", PNG],
    ["poem.md", "The road is long."],
    ["lore.json", { forest: "old" }],
  ])("is left alone if it is no sheet: %s", async ([name, content], { world }) => {
    await seated(world);
    await drop(world, "Look.", name, content);
    expect(world.shown()).not.toMatch(/as read from|the sheet for|not a character/);
    expect(world.claude.calls).toHaveLength(1);
  });
});

describe("a folder's characters", () => {
  it("may be other tools' files", async ({ world }) => {
    world.place({ "CLAUDE.md": "---\nsystem: 5e\n---\nA road.", "state.json": [beyond(), foundry()] });
    await world.start();
    await world.run(world.ann, "party");
    expect([world.sheet("Orla").max_hp, world.sheet("Teasel").max_hp]).toEqual([48, 26]);
  });

  it("are pointed out to the GM if their scores could not be read", async ({ world }) => {
    await opened(world, "system: 5e", [{ name: "Pip", class: "rogue", abilities: [8, 16, 12, 10, 12, 14] }]);
    expect((await world.cli(["check", world.folder()])).output).toMatch(/Pip.*No score could be read/);
  });

  it("have their scores read as modifiers under basic, and the GM is told", async ({ world }) => {
    const files = {
      "CLAUDE.md": "---\ndefault_sheet: { hp: 8, str: 16 }\n---\nA road.",
      "state.json": '{"name": "Wren", "hp": 9, "dex": 14}',
    };
    await world.start();
    const { text } = await startFrom(world, "road.zip", await zipOf(files));
    const { output } = await world.cli(["check", world.folder()]);
    for (const told of [text, output]) expect(told).toMatch(/Wren.*14 a score.*write "\+14"/);
    expect(sheetOf(world).stats).toEqual([{ name: "dex", value: 2 }]);
    expect(world.table().campaign.settings.defaultSheet.stats).toEqual([{ name: "str", value: 3 }]);
  });
});

it("tavernkeep sheet prints a character, and fails for anything else", async ({ world }) => {
  writeTree(world.root, { "orla.json": beyond(), "lore.json": { forest: "old" } });
  const sheet = (name) => world.cli(["sheet", join(world.root, name), "--json"]);
  const [orla, lore] = [await sheet("orla.json"), await sheet("lore.json")];
  expect(JSON.parse(orla.output)).toMatchObject({
    name: "Orla",
    level: 5,
    hp: 41,
    max_hp: 48,
    defense: 17,
    coins: 2284,
  });
  expect(JSON.parse(orla.output).unread).toContain("spells (Moth Light)");
  expect([lore.code, lore.output]).toEqual([1, expect.stringContaining("not a character")]);
});
