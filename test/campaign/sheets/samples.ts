import { pdfOf } from "../../support/pdfs.js";

// Each sample is an invented character, with only the parts of its format that are read.

export const modifier = (type, subType, value = null, more = {}) => ({ type, subType, value, ...more });
export const gear = (name, definition = {}, more = {}) => ({
  quantity: 1,
  equipped: true,
  definition: { name, ...definition },
  ...more,
});
export const beyondScores = (...values) => values.map((value, i) => ({ id: i + 1, value }));

/** A hill dwarf cleric 5 with CON 16: 28 + 15 + 5 = 48 HP, and AC 14 + 1 + 2 = 17. */
export const beyond = (more = {}) => ({
  name: "Orla",
  username: "quill_the_player",
  campaign: { name: "Tuesday group", characters: [{ username: "someone_else" }] },
  baseHitPoints: 28,
  removedHitPoints: 7,
  stats: beyondScores(13, 12, 14, 10, 15, 8),
  race: { fullName: "Hill Dwarf", weightSpeeds: { normal: { walk: 25 } } },
  classes: [
    {
      level: 5,
      isStartingClass: true,
      hitDiceUsed: 2,
      definition: { name: "Cleric", canCastSpells: true, spellCastingAbilityId: 5 },
      subclassDefinition: { name: "Lantern Domain" },
      classFeatures: [{ definition: { id: 8, name: "Ability Score Improvement", requiredLevel: 8 } }],
    },
  ],
  modifiers: {
    race: [
      modifier("bonus", "constitution-score", 2),
      modifier("bonus", "wisdom-score", 1),
      modifier("bonus", "hit-points-per-level", 1),
    ],
    class: [modifier("proficiency", "insight"), modifier("bonus", "wisdom-score", 2, { componentId: 8 })],
  },
  classSpells: [
    {
      spells: [
        { definition: { name: "Bless", level: 1 }, prepared: true },
        { definition: { name: "Moth Light", level: 1 }, prepared: true },
        { definition: { name: "Command", level: 1 } },
      ],
    },
  ],
  spellSlots: [{ level: 1, used: 3, available: 0 }],
  inventory: [
    gear("Scale Mail", { armorClass: 14, armorTypeId: 2 }),
    gear("Shield", { armorClass: 2, armorTypeId: 4 }),
    gear("Mace"),
    gear("Candle", {}, { quantity: 4 }),
  ],
  currencies: { pp: 1, gp: 12, ep: 1, sp: 3, cp: 4 },
  ...more,
});

export const effect = (key, value, more = {}) => ({ transfer: true, changes: [{ key, value, mode: 2 }], ...more });
export const feat = (name, ...effects) => ({ name, type: "feat", effects });

/** A ranger 3 with CON 14: 10 + 6 + 4 + 6 = 26 HP, and AC 12 + 3 = 15. */
export const foundry = (...items) => ({
  name: "Teasel",
  type: "character",
  ownership: { someUserId: 3 },
  system: {
    abilities: Object.fromEntries(
      Object.entries({ str: 10, dex: 16, con: 14, int: 8, wis: 14, cha: 11 }).map(([key, value]) => [key, { value }]),
    ),
    attributes: { ac: { calc: "default" }, hp: { value: 19, max: null } },
    skills: { ste: { value: 1 }, sur: { value: 2 } },
    spells: { spell1: { value: 1 } },
    currency: { gp: 8, sp: 5 },
  },
  items: [
    { name: "Human", type: "race", system: { movement: { walk: 30 } } },
    {
      name: "Ranger",
      type: "class",
      system: {
        levels: 3,
        hd: { denomination: "d10" },
        spellcasting: { progression: "half", ability: "wis" },
        advancement: [{ type: "HitPoints", value: { 1: "max", 2: "avg", 3: 4 } }],
      },
    },
    {
      name: "Studded Leather Armor",
      type: "equipment",
      system: { equipped: true, type: { value: "light" }, armor: { value: 12 } },
    },
    { name: "Longbow", type: "weapon", system: { quantity: 1 } },
    ...items,
  ],
});

export const fillableFields = (more = {}) => {
  const fields = {
    CharacterName: "Bram",
    PlayerName: "Quill Person",
    ClassLevel: "Wizard 3",
    "Race ": "High Elf",
    ...{ STR: "8", DEX: "14", CON: "12", INT: "16", WIS: "13", CHA: "10" },
    ...{ STRmod: "-1", "DEXmod ": "+2", CONmod: "+1", INTmod: "+3", WISmod: "+1", CHamod: "+0" },
    AC: "12 (15 with mage armor)",
    HPMax: "19",
    HPCurrent: "11",
    "Check Box 25": true,
    "Check Box 26": false,
    Equipment: "Dagger, 2x candle\r- Clothes, common",
    GP: "1,200",
    "SlotsTotal 19": "4",
    "SlotsRemaining 19": "1",
    "Spells 1015": "Magic Missile (3 darts)",
    ...more,
  };
  return Object.entries(fields);
};

export const fillable = (more = {}) => pdfOf([{ fields: fillableFields(more) }]);

export const beyondPdf = () =>
  pdfOf(
    [
      {
        CharacterName: "Isk",
        "PLAYER NAME": "Quill Person",
        "CLASS  LEVEL": "Fighter 3 / Wizard 2",
        RACE: "Human",
        ...{ STR: "16", DEX: "12", CON: "14", INT: "14", WIS: "10", CHA: "8" },
        AC: "18",
        MaxHP: "41",
        CurrentHP: "",
        StealthProf: "E",
        ArcanaProf: "P",
        HistoryProf: "H",
      },
      { "Eq Name0": "Chain Mail", "Eq Qty0": "1", "Eq Name1": "Torch", "Eq Qty1": "6", SP: "7" },
      { spellHeader1: "=== 1st LEVEL ===", spellSlotHeader1: "3 Slots OOO", spellName0: "Shield" },
    ].map((fields) => ({ fields: Object.entries(fields) })),
  );

export const ST = ".st 林秋月-力量40str40敏捷60意志55体质50外貌65教育80体型45智力75san48幸运55hp7侦查65会计5";

export const PNG = Buffer.from("89504e470d0a1a0a0000", "hex");
