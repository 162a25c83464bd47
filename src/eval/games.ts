/** The inn's people under one system's rules. The speaker is wounded, has a dagger, and is the quickest in a fight. */
export interface Game {
  system: string;
  /** These two are written as in state.json. */
  speaker: object;
  bystander: object;
  /** This is given to `spawn`. One blow cannot fell the foe, so a fight that ends was ended by the model. */
  foe: object;
}

export const BASIC: Game = {
  system: "basic",
  speaker: { hp: 9, max_hp: 14, coins: 37, stats: { initiative: 3 }, attacks: { dagger: "+3 1d4+1" } },
  bystander: { hp: 16, max_hp: 16, coins: 60 },
  foe: { hp: 30, defense: 12, attack: "+2 1d4" },
};

export const FIFTH: Game = {
  system: "5e",
  speaker: {
    class: "wizard",
    level: 2,
    hp: 9,
    abilities: { str: 8, dex: 16, con: 14, int: 15, wis: 12, cha: 10 },
    spells: ["fire bolt", "mage armor", "magic missile"],
    items: ["dagger", "potion of healing"],
  },
  bystander: {
    class: "fighter",
    level: 2,
    abilities: { str: 16, dex: 10, con: 14, int: 10, wis: 12, cha: 8 },
    items: ["longsword", "chain mail"],
  },
  foe: { hp: 40 },
};

const ORDINARY = { str: 50, con: 60, siz: 60, dex: 55, app: 50, int: 70, pow: 60, edu: 70, luck: 50 };

export const PERCENTILE: Game = {
  system: "percentile",
  speaker: { ...ORDINARY, dex: 80, hp: 9, skills: { "spot hidden": 60, "first aid": 50 }, items: ["dagger"] },
  bystander: ORDINARY,
  foe: { hp: 30, attack: "40% 1d4" },
};
