import { describe, expect, it } from "vitest";
import { pdfOf } from "../../support/pdfs.js";
import {
  beyond,
  beyondPdf,
  beyondScores,
  effect,
  feat,
  fillable,
  fillableFields,
  foundry,
  gear,
  modifier,
  ST,
} from "./samples.js";
import { imported, scoresOf } from "./support.js";

describe("D&D Beyond's JSON", () => {
  it.for([beyond(), { success: true, data: beyond() }, { party: [beyond()] }])("is totalled: %#", async (json) => {
    const read = await imported(json);
    expect(read).toMatchObject({ name: "Orla", class: "cleric 5", hp: 41, maxHp: 48, defense: 17, coins: 2284 });
    expect([read.stats, read.spells, read.items.Candle]).toEqual([
      scoresOf(13, 12, 16, 10, 16, 8),
      ["Bless", "Moth Light"],
      4,
    ]);
    expect(read.page).toMatch(/slots 1 1\/4.*slots 3 2\/2.*hit dice d8 3\/5/);
  });

  it("names what the rules do not know, and keeps nothing of people", async () => {
    const { unread, leftOut, sheet } = await imported(beyond());
    expect(unread).toMatch(/lantern domain.*Moth Light.*unprepared spells \(Command\)/);
    expect(leftOut).toContain("players and their campaign");
    expect(JSON.stringify(sheet)).not.toMatch(/quill|Tuesday|someone_else/);
  });

  const ring = (isAttuned) =>
    gear("Ring of Moss", { canAttune: true, grantedModifiers: [modifier("bonus", "armor-class", 1)] }, { isAttuned });
  const alert = { feat: [modifier("bonus", "initiative", null, { bonusTypes: [1] })] };

  it.for([
    [{ overrideHitPoints: 60, bonusHitPoints: 5 }, { maxHp: 65 }],
    [{ overrideStats: beyondScores(19) }, { stats: { str: 19 } }],
    [{ inventory: [ring(true)] }, { defense: 12 }],
    [{ inventory: [ring(false)] }, { defense: 11 }],
    [{ characterValues: [{ typeId: 1, value: 21 }] }, { defense: 21 }],
    [{ currentXp: 7000 }, { xp: 7000 }],
    [{ currentXp: 300, preferences: { progressionType: 1 } }, { xp: 6500 }],
    [{ modifiers: alert }, { own_bonuses: { initiative: 3 } }],
    [{ classes: [{ level: 5, definition: { name: "Artificer" } }] }, { class: "artificer 5", maxHp: 48 }],
  ])("keeps its own totals: %j", async ([more, wanted]) => {
    expect(await imported(beyond(more))).toMatchObject(wanted);
  });

  it("gives an attack to a weapon that the rules do not know", async () => {
    const magic = [modifier("bonus", "magic", 2)];
    const rod = gear("Rod of Moths", { attackType: 1, damage: { diceString: "1d6" }, grantedModifiers: magic });
    expect((await imported(beyond({ inventory: [rod] }))).page).toContain("Rod of Moths +6, 1d6+3");
  });

  it("names a magic item that no rule reads, and not one that a rule does", async () => {
    const { unread } = await imported(beyond({ inventory: [gear("Rod of the Pact Keeper, +1"), gear("Mace, +1")] }));
    expect(unread).toContain("items (Rod of the Pact Keeper, +1)");
  });

  it("becomes modifiers and finished attacks under basic", async () => {
    const read = await imported(beyond(), { system: "basic" });
    expect(read).toMatchObject({ maxHp: 48, defense: 17, stats: { dex: 1, wis: 3, insight: 6 }, question: undefined });
    expect(read.attacks).toContainEqual({ name: "Mace", bonus: "+4", damage: "1d6+1" });
    expect([read.stats["wis save"], read.extra.spell_save_dc, read.extra.speed]).toEqual([6, 14, 25]);
  });
});

describe("a Foundry actor", () => {
  it("is totalled", async () => {
    const read = await imported(foundry());
    expect(read).toMatchObject({ class: "ranger 3", hp: 19, maxHp: 26, defense: 15, coins: 850 });
    expect([read.expertise, read.page]).toEqual([["survival"], expect.stringContaining("slots 1 1/3")]);
  });

  const AC = "system.attributes.ac.bonus";

  it.for([
    [effect(AC, "+1"), { defense: 16 }],
    [effect(AC, "+1", { disabled: true }), { defense: 15 }],
    [
      effect(AC, "+5", { duration: { rounds: 1 } }),
      { defense: 15, leftOut: expect.stringContaining("running effects") },
    ],
    [effect("system.attributes.hp.bonuses.overall", "2 * @details.level"), { maxHp: 32 }],
    [effect("system.attributes.movement.walk", "10"), { own_bonuses: { speed: 10 } }],
    [effect("flags.dnd5e.initiativeAlert", "true"), { own_bonuses: { initiative: 5 } }],
  ])("counts an effect only if it lasts: %j", async ([one, wanted]) => {
    expect(await imported(foundry(feat("Gift", one)))).toMatchObject(wanted);
  });

  it.for([
    ["Teasel (Human Ranger)", "Teasel"],
    ["Teasel [Level 3]", "Teasel"],
    ["Teasel (the Younger)", "Teasel (the Younger)"],
    ["(Ranger)", "(Ranger)"],
  ])("named %s is called %s", async ([name, spoken]) => {
    expect((await imported({ ...foundry(), name })).name).toBe(spoken);
  });

  it("is read from before version 10", async () => {
    const old = JSON.stringify(foundry()).replaceAll('"system":', '"data":');
    expect(await imported(old)).toMatchObject({ maxHp: 26, defense: 15 });
  });
});

it.for([
  [beyond(), 41],
  [foundry(), 19],
])("reads an export whose numbers are in quotes: %#", async ([json, hp]) => {
  const quoted = JSON.stringify(json, (_, value) => (typeof value === "number" ? String(value) : value));
  expect(await imported(quoted)).toMatchObject({ hp, page: (await imported(json)).page });
});

it.for([
  (word) => word.toUpperCase(),
  (word) => ` ${word.replaceAll("-", " ")} `,
  (word) => `${word}.`,
  (word) => word.replace(/[a-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0)),
])("reads an export whose keywords are written another way: %s", async (rewrite) => {
  const KEYWORDS = ["type", "subType", "calc", "key", "progression", "denomination"];
  for (const json of [beyond(), foundry(feat("Gift", effect("system.attributes.ac.bonus", "+1")))]) {
    const altered = JSON.stringify(json, (key, value) =>
      KEYWORDS.includes(key) && typeof value === "string" ? rewrite(value) : value,
    );
    expect((await imported(altered)).page).toBe((await imported(json)).page);
  }
});

describe("a file of several characters", () => {
  const second = fillableFields({ CharacterName: "Cass", HPMax: "25", GP: "" });
  const joined = (fields) => pdfOf([{ fields: fillableFields() }, { fields }, { fields: [["Spells 1016", "Sleep"]] }]);

  it.for([
    [[beyond(), foundry()], "holds 2: Orla, Teasel"],
    [[beyond(), beyond(), { hp: 3 }], "holds 3: Orla #1, Orla #2, #3"],
    [joined(second), "holds 2: Bram, Cass"],
    [joined(second.map(([name, value]) => [`${name}+1`, value])), "holds 2: Bram, Cass"],
  ])("is refused with their names: %#", async ([content, cause]) => {
    await expect(imported(content)).rejects.toThrow(cause);
  });

  it("gives the one that is wanted, with only their own pages", async () => {
    const [bram, cass] = [
      await imported(joined(second), { wanted: "bram" }),
      await imported(joined(second), { wanted: "Cass" }),
    ];
    expect(bram).toMatchObject({ maxHp: 19, coins: 120_000, spells: ["Magic Missile"] });
    expect(cass).toMatchObject({ maxHp: 25, coins: 0, spells: ["Magic Missile", "Sleep"] });
  });
});

describe("a PDF", () => {
  const read = (pdf, more) => imported(pdf, { name: "sheet.pdf", ...more });

  it("is read from the fillable sheet", async () => {
    const sheet = await read(fillable());
    expect(sheet).toMatchObject({ class: "wizard 3", hp: 11, maxHp: 19, defense: 12, coins: 120_000 });
    expect([sheet.skills, sheet.spells]).toEqual([["arcana"], ["Magic Missile"]]);
    expect(sheet.items).toEqual({ Dagger: 1, candle: 2, "Clothes, common": 1 });
    expect(sheet.page).toContain("slots 1 3/4");
    expect(JSON.stringify(sheet.sheet)).not.toContain("Quill");
  });

  it("has its scores found in either box", async () => {
    const { stats } = await read(fillable({ STR: "-1", STRmod: "9", INT: "3", INTmod: "17" }));
    expect(stats).toEqual(scoresOf(9, 14, 12, 17, 13, 10));
  });

  it("is read from D&D Beyond's, over its pages", async () => {
    const sheet = await read(beyondPdf());
    expect(sheet).toMatchObject({ class: "fighter 3 / wizard 2", hp: 41, defense: 18, coins: 70, items: { Torch: 6 } });
    expect([sheet.skills, sheet.expertise, sheet.spells]).toEqual([["arcana", "stealth"], ["stealth"], ["Shield"]]);
  });

  it.for([
    [pdfOf([{ fields: ["ClassLevel", "STR", "AC"].map((name) => [name, ""]) }]), "blank"],
    [pdfOf([{}]), "scan"],
    [pdfOf([{ lines: ["HP 9"] }], { locked: true }), "password"],
    [pdfOf(Array(31).fill({ lines: ["HP 9"] })), "30"],
  ])("is refused with the cause: %#", async ([pdf, cause]) => {
    await expect(read(pdf)).rejects.toThrow(cause);
  });
});

describe("a .st line", () => {
  const read = (text, more) => imported(text, { name: "card.txt", ...more });

  it.for([ST, `\uFEFF${ST}\r\n`, ST.slice(4), ST.replace("hp7", "mp魔法hp7"), `${ST} 护甲:无 &DB=0`])(
    "makes an investigator: %#",
    async (text) => {
      const sheet = await read(text);
      expect(sheet).toMatchObject({
        name: "林秋月",
        hp: 7,
        maxHp: 9,
        stats: { STR: 40, "Spot Hidden": 65 },
        leftOut: "",
      });
      expect(sheet.page).toContain("SAN 48/99");
    },
  );

  it("names the dice that it does not take", async () => {
    expect((await read(`${ST} &左轮=1D10`)).leftOut).toBe("左轮");
  });

  it("is refused by another game, as another game's sheet is by it", async () => {
    await expect(read(ST, { system: "5e" })).rejects.toThrow("for percentile");
    await expect(imported(beyond(), { system: "percentile" })).rejects.toThrow("for 5e");
  });
});

describe("what is no character", () => {
  it.for([
    ["lore.json", { entries: { 0: { key: ["forest"], content: "Old trees." } } }, "not a character"],
    ["spell.json", { name: "Moth Light", level: 1, school: "evocation" }, "not a character"],
    ["empty.json", "", "not a character"],
    ["list.txt", "eggs and milk", "not a character"],
    ["ogre.json", { ...foundry(), type: "npc" }, "a monster"],
    ["goblin.json", { name: "Goblin", hit_points: 7, challenge_rating: "1/4" }, "a monster"],
    ["card.xlsx", "PK\0", "Save the sheet as a PDF"],
    ["link.txt", "https://www.dndbeyond.com/characters/1", "fetch nothing"],
    ["private.json", { success: false, message: "Unauthorized" }, "fetch nothing"],
  ])("is refused as such: %s", async ([name, content, cause]) => {
    await expect(imported(content, { name })).rejects.toThrow(cause);
  });
});
