import type { Applied, Power } from "../entries.js";

// The package was scanned from print and then reshaped by a program, and both steps left errors.

/** It has letters for digits, and stray spaces. */
export const MISPRINTS: [RegExp, string][] = [
  [/(?<=\(|DC |\dd)l(?=[\dO])/g, "1"],
  [/(?<=d1)O/g, "0"],
  [/\(Sd/g, "(5d"],
  [/\b1 5-foot/g, "15-foot"],
  [/hit\. point/g, "hit point"],
];

interface Erratum {
  /** These replace the fields of the stat block. */
  fields?: Record<string, string>;
  /** The first words become the second, in each feature's name and text. */
  words?: [string, string];
  /** It lacks its legendary actions or resistance, which are the same as this monster's. */
  legendaryLike?: string;
  multiattack?: number;
}

const UNDEAD = "poison; exhaustion, poisoned";
const GHOULISH = `${UNDEAD}, charmed`;

/** These put back the SRD's own figures. */
export const ERRATA: Record<string, Erratum> = {
  "Adult Brass Dragon": { fields: { speed: "40, burrow 30, fly 80" }, legendaryLike: "Adult Copper Dragon" },
  "Ancient Blue Dragon": { legendaryLike: "Ancient Bronze Dragon" },
  Basilisk: { fields: { "armor class": "15" } },
  "Black Bear": { fields: { skills: "Perception +3" } },
  "Bone Devil": { fields: { challenge: "9" } },
  "Cult Fanatic": { fields: { "hit points": "33" } },
  Ghast: { fields: { resistances: "necrotic", immunities: GHOULISH } },
  Ghoul: { fields: { immunities: GHOULISH } },
  "Giant Elk": { fields: { "armor class": "14" } },
  "Giant Wasp": { fields: { speed: "10, fly 50" } },
  Gynosphinx: { words: ["+9 to hit", "+8 to hit"] },
  Hydra: { multiattack: 5 },
  "Ice Devil": {
    fields: { immunities: "cold, fire, poison; poisoned" },
    words: ["Wall of Ice", "Wall of Ice (Recharge 6)"],
  },
  "Iron Golem": { words: ["Recharge 5-6", "Recharge 6"] },
  Kraken: { words: ["+7 to hit", "+17 to hit"] },
  "Mummy Lord": { fields: { vulnerabilities: "fire" } },
  "Purple Worm": { words: ["+9 to hit", "+14 to hit"] },
  Skeleton: { fields: { immunities: UNDEAD } },
  Solar: { words: ["190 hit points", "100 hit points"] },
  Spy: {
    fields: {
      skills:
        "Deception +5, Insight +4, Investigation +5, Perception +6, Persuasion +5, Sleight of Hand +4, Stealth +4",
    },
  },
  // The engine allows the most that its die can give, and the DM rolls for how many it makes.
  "Violet Fungus": { multiattack: 4 },
  Wight: {
    fields: {
      resistances: "necrotic; bludgeoning, piercing, slashing from nonmagical attacks not silvered",
      immunities: UNDEAD,
    },
  },
  Zombie: { fields: { immunities: "poison; poisoned" } },
};

/** The SRD has these spells on the lists of these classes. */
export const SPELL_CLASSES: Record<string, string> = {
  "Animal Friendship": "Bard, Druid, Ranger",
  "Arcane Eye": "Wizard",
  "Create Food and Water": "Cleric, Paladin",
  Divination: "Cleric",
  "Faerie Fire": "Bard, Druid",
  "Find the Path": "Bard, Cleric, Druid",
  "Guardian of Faith": "Cleric",
  "Hunter's Mark": "Ranger",
  "Meld into Stone": "Cleric, Druid",
  "Poison Spray": "Druid, Sorcerer, Warlock, Wizard",
};

const failing =
  (...effects: Applied[]) =>
  (power: Power): Partial<Power> => ({ save: power.save && { ...power.save, effects } });
const forAMinute = (name: string) => failing({ name, minutes: 1, repeat: true });
const vanishing = (): Partial<Power> => ({ self: true, effects: [{ name: "invisible", breaks: true }] });
const alsoRestrained = ({ effects = [] }: Power): Partial<Power> => ({
  effects: [...effects, { name: "restrained", during: "grappled" }],
});
const bludgeoning = { dice: "3d6+4", type: "bludgeoning" };

/** These complete the powers whose wording the reader does not follow. A key is a power's name, or its monster's too. */
export const POWER_ROWS: Record<string, (power: Power) => Partial<Power>> = {
  "Air Elemental: Whirlwind": ({ save }) => ({ save: save && { ...save, half: true } }),
  "Bulette: Deadly Leap": () => ({
    save: {
      ability: "dex",
      dc: 16,
      damage: [bludgeoning, { ...bludgeoning, type: "slashing" }],
      half: true,
      effects: [{ name: "prone" }],
    },
  }),
  "Cockatrice: Bite": failing({ name: "restrained", until: "bearer-end" }),
  "Gelatinous Cube: Engulf": () => ({
    targets: 4,
    save: {
      ability: "dex",
      dc: 12,
      damage: [{ dice: "3d6", type: "acid" }],
      effects: [{ name: "restrained", escape: 12 }],
    },
  }),
  "Heal Self": () => ({ self: true, heal: "2d8+2", leftToDm: false }),
  Invisibility: vanishing,
  "Invisible Passage": vanishing,
  "Lightning Storm": () => ({ targets: 3 }),
  "Lightning Storm (Legendary)": () => ({ targets: 3 }),
  "Marilith: Tail": alsoRestrained,
  "Petrifying Breath": failing({ name: "restrained", until: "bearer-end" }),
  "Salamander: Tail": alsoRestrained,
  "Slowing Breath": forAMinute("slowed"),
  "Stone Golem: Slow": forAMinute("slowed"),
  "Weakening Breath": forAMinute("weakened"),
};
