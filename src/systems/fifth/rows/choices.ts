/** A character picks `count` of these options, and one more at each of the levels in `more`. */
export interface ChoiceGroup {
  name: string;
  of: string;
  level: number;
  /** The first is a sensible one. */
  options: string[];
  count?: number;
  more?: number[];
  needs?: string;
}

export const DRAGONS: Record<string, { type: string; save: "dex" | "con"; area: { shape: string; feet: number } }> =
  Object.fromEntries(
    [
      ...["red fire dex cone", "gold fire dex cone", "brass fire dex line", "black acid dex line"],
      ...["copper acid dex line", "blue lightning dex line", "bronze lightning dex line"],
      ...["green poison con cone", "silver cold con cone", "white cold con cone"],
    ].map((row) => {
      const [colour, type = "", save, shape = ""] = row.split(" ");
      const area = { shape, feet: shape === "cone" ? 15 : 30 };
      return [`${colour} dragon`, { type, save: save === "dex" ? "dex" : "con", area }];
    }),
  );

const STYLES = ["defense", "dueling", "great weapon fighting", "protection", "archery", "two-weapon fighting"];
const subclass = (of: string, level: number, name: string): ChoiceGroup => ({
  name: "subclass",
  of,
  level,
  options: [name],
});

/** These options come later than their group does. */
export const LATER_OPTIONS: Record<string, { level: number; needs: string }> = {
  "thirsting blade": { level: 5, needs: "pact of the blade" },
};

export const CHOICES: ChoiceGroup[] = [
  subclass("barbarian", 3, "berserker"),
  subclass("bard", 3, "lore"),
  subclass("cleric", 1, "life"),
  subclass("druid", 2, "land"),
  subclass("fighter", 3, "champion"),
  subclass("monk", 3, "open hand"),
  subclass("paladin", 3, "devotion"),
  subclass("ranger", 3, "hunter"),
  subclass("rogue", 3, "thief"),
  subclass("sorcerer", 1, "draconic"),
  subclass("warlock", 1, "fiend"),
  subclass("wizard", 2, "evocation"),
  { name: "fighting style", of: "fighter", level: 1, options: STYLES },
  { name: "fighting style", of: "fighter", level: 10, needs: "champion", options: STYLES },
  { name: "fighting style", of: "paladin", level: 2, options: STYLES.slice(0, 4) },
  { name: "fighting style", of: "ranger", level: 2, options: ["archery", "defense", "dueling", "two-weapon fighting"] },
  { name: "ancestry", of: "dragonborn", level: 1, options: Object.keys(DRAGONS) },
  { name: "ancestry", of: "sorcerer", level: 1, needs: "draconic", options: Object.keys(DRAGONS) },
  {
    name: "prey",
    of: "ranger",
    level: 3,
    needs: "hunter",
    options: ["colossus slayer", "horde breaker", "giant killer"],
  },
  {
    name: "metamagic",
    of: "sorcerer",
    level: 3,
    count: 2,
    more: [10, 17],
    options: ["quickened", "twinned", "heightened", "extended", "careful", "distant", "empowered", "subtle"].map(
      (kind) => `${kind} spell`,
    ),
  },
  {
    name: "invocation",
    of: "warlock",
    level: 2,
    count: 2,
    more: [5, 7, 9, 12, 15, 18],
    options: [
      ...["agonizing blast", "armor of shadows", "fiendish vigor", "beguiling influence", "devil's sight"],
      ...["eldritch sight", "mask of many faces", "misty visions", "repelling blast", "beast speech"],
      ...["eldritch spear", "thirsting blade"],
    ],
  },
  { name: "pact", of: "warlock", level: 3, options: ["pact of the tome", "pact of the blade", "pact of the chain"] },
];
