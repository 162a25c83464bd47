import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/campaign/sheets/json-syntax.js";
import { paragraph, run, wordOf } from "../../support/books.js";
import { pdfOf } from "../../support/pdfs.js";
import { PNG } from "./samples.js";
import { imported, scoresOf } from "./support.js";

const wren = (more, options) => imported({ name: "Wren", hp: 9, ...more }, options);

describe("plain JSON", () => {
  it.for([
    [{ attack: "+5" }, { stats: { attack: 5 } }],
    [{ attack: "+5", damage: "1d8+3" }, { attacks: [{ bonus: "+5", damage: "1d8+3" }] }],
    [{ items: ["2x dagger", "Arrows (20)"] }, { items: { dagger: 2, Arrows: 20 } }],
    [{ inventory: { gold: 40, items: ["rope"] } }, { coins: 4000, items: { rope: 1 } }],
    [{ inventory: ["rope", "15 gp"] }, { coins: 1500, items: { rope: 1 } }],
    [{ gold: 15, inventory: ["15 gp"] }, { coins: 1500 }],
    [{ currency: { platinum: 3, gp: 5, ep: 1 } }, { coins: 3550 }],
    [{ xp: { current: 450, next_level: 900 } }, { xp: 450 }],
    [{ level: "3rd" }, { level: 3 }],
    [{ gold: 12.5 }, { coins: 1250 }],
    [{ current_hp: 4 }, { hp: 4, maxHp: 9 }],
    [{ conditions: "None" }, { conditions: [] }],
    [{ items: [{ item: "rope", qty: 2 }] }, { items: { rope: 2 } }],
    [{ stats: [{ name: "dex", value: 2 }] }, { stats: { dex: 2 } }],
    [{ POW: 60, EDU: 70, cash: "$1,200" }, { coins: 1200 }],
    [{ experience_points: 450 }, { xp: 450 }],
    [
      { hp: undefined, combat: { hit_points: { current: 4, maximum: 11, temp: 2 } } },
      { hp: 4, maxHp: 11, tempHp: 2 },
    ],
  ])("is read as people write it: %j", async ([more, wanted]) => {
    expect(await wren(more)).toMatchObject({ ...wanted, unread: "" });
  });

  it.for(["character", "data", "character_sheet", "角色卡"])("is found under %s", async (key) => {
    expect(await imported({ [key]: { name: "Wren", hp: 9 } })).toMatchObject({ name: "Wren", hp: 9 });
  });

  it("has its class known through a full stop", async () => {
    expect(await wren({ class: "Rogue.", level: 3 })).toMatchObject({ class: "rogue 3" });
  });

  const rogue = (more) => wren({ class: "rogue 3", abilities: scoresOf(8, 16, 12, 10, 12, 14), ...more });

  it.for([
    [{ class: { name: "Rogue", level: 3, subclass: "Thief" } }, { choices: ["thief"] }],
    [{ race: { name: "Halfling", subrace: "Lightfoot" } }, { race: "lightfoot halfling" }],
    [
      { skills: { stealth: "expertise", arcana: "proficient" } },
      { skills: ["stealth", "arcana"], expertise: ["stealth"] },
    ],
    [{ skills: [{ name: "Stealth", expertise: true }] }, { expertise: ["stealth"] }],
    [{ skills: "Stealth +7, Arcana +2" }, { skills: ["stealth", "arcana"], expertise: ["stealth"] }],
    [{ spells: ["Firebolt", "*Shield"] }, { spells: ["Fire Bolt", "Shield"] }],
    [{ class: "fighter 1", features: ["Fighting Style: Archery - +2 with bows"] }, { choices: ["archery"] }],
  ])("has fifth edition's picks found: %j", async ([more, wanted]) => {
    expect(await rogue(more)).toMatchObject({ ...wanted, unread: "", madeUp: undefined });
  });

  it("names what a class or a weapon has beyond what the rules read", async () => {
    const more = { class: { name: "Rogue", guild: "Moths" }, items: ["Rapier (Flame Tongue)", "Dagger (equipped)"] };
    expect((await rogue(more)).unread).toBe("items (Rapier (Flame Tongue)), class.guild");
  });

  it("says which scores were not in the file", async () => {
    expect((await rogue({ abilities: { dex: 16, con: 12, int: 10, wis: 12 } })).madeUp.en).toContain("for str, cha,");
  });

  it("names what it did not use, and drops what is about people", async () => {
    const read = await wren({ hair: "red", player_name: "Quill", notes: { email: "q@example.com" } });
    expect([read.unread, read.leftOut]).toEqual(["hair, notes", "details of players and their campaign"]);
    expect(JSON.stringify(read.sheet)).not.toMatch(/Quill|example/);
  });

  it("has a fifth-edition character's spells and slots found in a section", async () => {
    const spellcasting = {
      class: "Bard",
      cantrips_known: [{ name: "Light" }],
      spell_slots: { 1: { max: 2, used: 1 } },
    };
    const read = await wren({ class: "bard", abilities: scoresOf(8, 14, 12, 10, 10, 16), spellcasting });
    expect([read.spells, read.page]).toEqual([["Light"], expect.stringContaining("slots 1 1/2")]);
  });
});

describe("abilities", () => {
  it.for([
    [{ dex: 14 }, { dex: 2 }],
    [scoresOf(27, 13, 28, 1, 12, 9), scoresOf(8, 1, 9, -5, 1, -1)],
    [
      { str: -1, dex: 14, prof: 2 },
      { str: -1, dex: 2, prof: 2 },
    ],
  ])("that look like scores are asked about under basic: %j", async ([stats, wanted]) => {
    const read = await wren({ stats });
    expect([read.stats, read.question.text.en]).toEqual([wanted, expect.stringContaining("a score")]);
  });

  it.for([
    [{ dex: 4 }, 4],
    [{ dex: "+14" }, 14],
    [{ modifiers: { dex: 14 } }, 14],
    [{ dex: 65 }, 65],
  ])("that cannot be scores stand: %j", async ([more, dex]) => {
    expect(await wren(more)).toMatchObject({ stats: { dex }, question: undefined });
  });

  it("that look like modifiers are refused by fifth edition", async () => {
    await expect(wren({ str: 1, dex: 3 }, { system: "5e" })).rejects.toThrow("needs the scores");
  });
});

it.for([
  ['"hp": 9,\n}', "line 3: remove the comma"],
  ['"hp": 9\n"ac": 12}', "line 3: a comma is missing"],
  ["hp: 9}", "line 3: keys and words need straight double quotes"],
  ["“hp”: 9}", "line 3: keys and words need straight double quotes"],
  ['"hp"：9}', "line 3: a full-width"],
  ['"dex": +2}', "line 3: a number such as +5"],
  ['"damage": 1d6}', "line 3: a number such as +5"],
  ['// wounded\n"hp": 9}', "line 3: JSON has no comments"],
  ['"about": "a\nscout"}', "line 3: a closing quote"],
  ['"hp": 9}```', "line 3: remove the lines of backticks"],
  ['"hp": NaN}', "line 3: a value is missing"],
  ['"items": ["rope"', "line 3: a bracket"],
])("names the line and the cause of a syntax error: %j", ([rest, cause]) => {
  expect(() => parseJson(`{\n"name": "Wren",\n${rest}`)).toThrow(cause);
});

describe("the model", () => {
  const WORDS = "# Wren\n**Player:** Quill\nHP 9, DEX 14, AC 12\nhttps://example.com/wren";
  const reply = { name: "Wren", hp: 9, abilities: { dex: 14 }, unread: ["a drawing"] };

  it.for([
    ["wren.md", WORDS],
    [
      "wren.docx",
      wordOf(
        WORDS.split("\n")
          .map((line) => paragraph(run(line)))
          .join(""),
      ),
    ],
    ["wren.pdf", pdfOf([{ lines: WORDS.split("\n") }])],
    ["wren.json", { owner: "Quill", attribs: [{ k: "hp", v: "HP 9" }, { k: "dex" }] }],
  ])("reads %s, and is sent nothing of people", async ([name, content]) => {
    const read = await imported(await content, { name, reply });
    expect(read).toMatchObject({ byModel: true, hp: 9, stats: { dex: 2 }, leftOut: "a drawing" });
    expect(read.requests[0].brief).toContain("HP 9");
    expect(read.requests[0].brief).not.toMatch(/Quill|example/);
  });

  it("reads a photo", async () => {
    const { hp, requests } = await imported(PNG, { name: "photo.png", reply });
    expect([hp, requests[0].pictures[0].source.media_type]).toEqual([9, "image/png"]);
  });

  it("reads a long file that cannot be read as it stands, and leaves a short one to be mended", async () => {
    const skills = Array(400).fill("climbing");
    expect(await wren({ hp: "2d8 rolled", skills }, { reply })).toMatchObject({ byModel: true, hp: 9 });
    await expect(wren({ hp: "2d8 rolled" }, { reply })).rejects.toThrow('"hp" must be a whole number');
  });

  it("is not asked about a format that is known", async () => {
    expect((await wren({ hair: "red" }, { reply })).requests).toEqual([]);
  });

  it.for([{ not_a_character: true }, { name: "Wren", about: "A scout." }])("makes no sheet of %j", async (reply) => {
    await expect(imported(WORDS, { name: "wren.md", reply })).rejects.toThrow("not a character");
  });

  it("is named as what is missing", async () => {
    await expect(imported(WORDS, { name: "wren.md" })).rejects.toThrow("Only the model can read wren.md");
  });
});
