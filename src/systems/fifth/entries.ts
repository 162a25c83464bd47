// These are the shapes of the rules' entries, whether they come from the SRD, from our own rows or from a GM's Markdown.
// Names of abilities, skills, damage types, creature types and conditions are in English and in lower case.

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type Ability = (typeof ABILITIES)[number];

/** These are in the order of `ABILITIES`. */
export const FULL_ABILITY_NAMES = [
  "strength",
  "dexterity",
  "constitution",
  "intelligence",
  "wisdom",
  "charisma",
] as const;

export const SKILLS: Record<string, Ability> = {
  athletics: "str",
  acrobatics: "dex",
  "sleight of hand": "dex",
  stealth: "dex",
  arcana: "int",
  history: "int",
  investigation: "int",
  nature: "int",
  religion: "int",
  "animal handling": "wis",
  insight: "wis",
  medicine: "wis",
  perception: "wis",
  survival: "wis",
  deception: "cha",
  intimidation: "cha",
  performance: "cha",
  persuasion: "cha",
};

export const DAMAGE_TYPES = [
  ...["acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"],
  ...["piercing", "poison", "psychic", "radiant", "slashing", "thunder"],
];

export const SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"] as const;
export type Size = (typeof SIZES)[number];

/** Dice may name `mod` (the spellcasting modifier), `slot`, `level`, `prof` or an ability, and hold sums in braces. */
export interface Damage {
  dice: string;
  /** Several types, joined by a slash, leave the choice to the user. The first is the default. */
  type: string;
  /** These dice are rolled instead while the user has half of its HP or fewer. */
  bloodied?: string;
}

/** With none of these, an effect lasts as long as the spell that gave it, or else until something ends it. */
export interface Duration {
  rounds?: number;
  minutes?: number;
  /** It lasts until the start or the end of the next turn of its user or its bearer. */
  until?: "user-start" | "user-end" | "bearer-start" | "bearer-end";
}

/** This puts a condition, or any other row of the effects' table, on each target. */
export interface Applied extends Duration {
  /** Several names, joined by a slash, leave the choice to the user. The first is the default. */
  name: string;
  onUser?: boolean;
  /** The bearer repeats the save at the end of each of its turns. */
  repeat?: boolean;
  /** The repeated save uses this ability, where the effect came with no save. */
  ability?: Ability;
  onDamage?: "ends" | "repeat";
  /** It ends when its bearer attacks or casts a spell. */
  breaks?: boolean;
  /** An action and a check end it, against this DC or else against the user's. */
  escape?: number | true;
  /** A larger target is spared. */
  largest?: Size;
  /** It comes only with this earlier effect of the same power, and ends with it: restrained while grappled. */
  during?: string;
  /** The bearer takes this each time that it fails the repeated save. */
  repeatDamage?: Damage;
}

export interface Save {
  ability: Ability;
  /** A spell or a class's feature has its user's DC. */
  dc?: number;
  /** The damage and the effects follow a failure. */
  damage?: Damage[];
  half?: boolean;
  effects?: Applied[];
  /** Creatures of these types or races are spared. */
  except?: string[];
}

/** The DM names the targets of a power that takes "any number", and no fight has more than this. */
export const ANY_NUMBER_OF_TARGETS = 99;

/** "attack" is one of the Attack action's attacks, and "long" is more than a turn. */
export type Cost = "action" | "bonus" | "reaction" | "free" | "attack" | "legendary" | "long";

/** A power is anything that a creature does by the rules: an attack, a spell, a feature or the use of an item. */
export interface Power {
  name: string;
  /** The DM is given this when the engine leaves some of it to them. */
  text?: string;
  cost: Cost;
  /** A legendary action costs this many, and is 1 by default. */
  legendaryCost?: number;
  /** With no bonus it is a spell attack. `range` is the normal and the long range, in feet. */
  attack?: { bonus?: number; melee?: boolean; ranged?: boolean; spell?: boolean; reach?: number; range?: number[] };
  /** The damage, the effects and the save follow a hit, or come by themselves if there is no attack. */
  damage?: Damage[];
  effects?: Applied[];
  save?: Save;
  halfOnMiss?: boolean;
  /** The user regains this share of the damage. */
  drain?: number;
  heal?: string;
  tempHp?: string;
  /** It ends these conditions. Of several that are joined by a slash, it ends one. */
  cures?: string[];
  stabilises?: boolean;
  /** It works on the dead, who come back with 1 HP, or with `heal` if it has that. */
  revives?: boolean;
  /** It takes the targets with the fewest HP first, until this many HP are used up. */
  pool?: string;
  /** It kills a target that has at most this many HP. */
  slays?: number;
  /** The user is its only target. */
  self?: boolean;
  /** It takes at most this many targets. With an area and no number, it takes any number. The default is 1. */
  targets?: number;
  area?: { shape: string; feet: number };
  /** Rays, beams or darts are shared among the targets in turn, and each does all that the power does. */
  strikes?: number;
  /** It works only on, or never on, these types of creature. `except` may also name what a target is immune to. */
  only?: string[];
  except?: string[];
  /** It comes back at the start of a turn, on a d6 of this or more. */
  recharge?: number;
  uses?: { count: number; restoredBy: "short" | "long" };
  /** Powers with the same name here share one recharge or one count of uses, as a dragon's two breaths do. */
  shares?: string;
  /** The text does more than these fields say, and that part is the DM's to rule on. */
  leftToDm?: boolean;
}

export interface Spell extends Power {
  kind: "spell";
  level: number;
  school: string;
  classes: string[];
  range: string;
  /** It comes from a file that players cannot read, so it is offered to none of them. */
  secret?: boolean;
  ritual?: boolean;
  concentration?: boolean;
  minutesToCast?: number;
  /** An instantaneous spell has none. */
  duration?: Duration;
  /** Each `every` slot levels above its own add these. Added damage is of the first damage's type. */
  upcast?: {
    every?: number;
    damage?: string;
    heal?: string;
    tempHp?: string;
    pool?: string;
    targets?: number;
    strikes?: number;
  };
  /** At levels 5, 11 and 17 a cantrip gains a die or a beam. */
  scales?: "dice" | "strikes";
  /** While it lasts it can strike again for this cost and no slot, as when a creature enters its area. */
  again?: Cost;
  /** It ends when it has struck this many times. */
  charges?: number;
  /** The caster must choose one of these. */
  options?: string[];
  /** A foe can refuse it with this save. */
  unwilling?: Ability;
  /** Its area is difficult ground while it lasts. */
  difficult?: boolean;
  /** It carries its caster this many feet. */
  teleports?: number;
  /** The casting itself strikes nobody, and only `again` does. */
  delayed?: boolean;
}

export interface Innate {
  name: string;
  uses?: number;
  /** It is cast at this level, and not at its own. */
  level?: number;
}

export interface Monster {
  kind: "monster";
  name: string;
  size: Size;
  type: string;
  ac: number;
  hp: number;
  /** The keys are walk, fly, swim, climb and burrow. */
  speed: Record<string, number>;
  abilities: Record<Ability, number>;
  /** These are whole bonuses, and not proficiencies. */
  saves: Partial<Record<Ability, number>>;
  skills: Record<string, number>;
  /** Resistances, immunities and vulnerabilities, as modifiers: "resist fire; immune poisoned". */
  modifiers: string;
  challenge: number;
  xp: number;
  /** `enforced` says that the engine plays all of the trait. */
  traits: { name: string; text: string; enforced?: boolean; modifiers?: string }[];
  /** Its Multiattack makes this many attacks, or 0 if it has none. */
  multiattack: number;
  /** These are its actions, bonus actions, reactions and legendary actions. Each attack's cost is "attack". */
  powers: Power[];
  legendaryActions?: number;
  legendaryResistance?: number;
  /** `slots` begins with level 1. An innate spell with no `uses` is cast at will. */
  casting?: {
    ability: Ability;
    dc: number;
    bonus: number;
    level: number;
    slots: number[];
    spells: string[];
    innate: Innate[];
  };
}

export interface Gear {
  kind: "gear";
  name: string;
  /** The price is in copper, and buys a `lot` of this many if that is given. */
  price?: number;
  lot?: number;
  /** A magic weapon or armour adds this, and `base` names the plain one. */
  plus?: number;
  base?: string;
  /** It is a tag of the weapon's damage. */
  material?: "silvered" | "adamantine";
  /** Properties are finesse, light, heavy, reach, thrown, two-handed, ammunition and loading. */
  weapon?: {
    martial: boolean;
    ranged: boolean;
    damage: Damage;
    versatile?: string;
    properties: string[];
    range?: number[];
  };
  armor?: { weight: "light" | "medium" | "heavy" | "shield"; ac: number; strength?: number; noisy?: boolean };
  /** Using it spends it, and does this. Its attack is an improvised weapon's, made with Dexterity alone. */
  power?: Power;
  /** It is spent only after this many uses. */
  charges?: number;
  /** These apply while it is carried. */
  modifiers?: string;
}

/** An effect is a named list of modifiers. The conditions are effects too. */
export interface Effect {
  kind: "effect";
  name: string;
  modifiers: string;
  text?: string;
  /** Some of it is the DM's to rule on. */
  leftToDm?: boolean;
}

/** Each finder takes a name in any letter case, in the plural or in Chinese. A campaign's entry beats the SRD's. */
export interface Library {
  monster(name: string): Monster | undefined;
  spell(name: string): Spell | undefined;
  gear(name: string): Gear | undefined;
  effect(name: string): Effect | undefined;
  /** Lists the names of one kind of entry, without reading the entries. */
  names(kind: "monster" | "spell" | "gear" | "effect"): string[];
}

/** A campaign's own entries are plain data. */
export interface Content {
  monsters: Monster[];
  spells: Spell[];
  effects: Effect[];
}
