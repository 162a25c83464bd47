import type { Ability, Power, Spell } from "./entries.js";

/** These are the things that only a feature or a standard action does. */
export interface FeaturePower extends Power {
  /** It spends this resource, or a spell slot if this is "slot". By default it spends one of its own uses. */
  spends?: string;
  /** It spends this many, which is 1 by default. */
  price?: string;
  /** Its DC and `mod` come from this ability, and otherwise from its class's spellcasting. */
  ability?: Ability;
  /** It is named with an attack or a spell, and joins the first hit or the casting. */
  joins?: "hit" | "attack" | "spell";
  /** It needs these tags of the attack, or of the turn so far. */
  needs?: string[];
  /** It changes the spell that it joins. */
  alters?: { cost?: "bonus"; moreTargets?: number; saveEdge?: "dis"; durationFactor?: number };
  /** It adds attacks to this turn, and can do so once. */
  grants?: { attacks?: number; flurry?: number };
  /** Its user cannot be its target. */
  forOthers?: boolean;
  /** The healing is one pool, and raises nobody above half their maximum. */
  sharesHealing?: boolean;
  /** A creature of at most this challenge is destroyed if it fails the save. */
  destroys?: string;
  /** It brings back spent slots whose levels add up to this. */
  recoversSlots?: string;
  /** It gives this resource, where "slot" is one slot of the level `amount`. */
  restores?: { name: string; count: string };
  /** The user takes the shape of a beast of at most this challenge, with none of these speeds. */
  shape?: { challenge: number; barred: string[] };
  /** The effects follow if the user's first skill beats the target's better one, or its passive score. */
  contest?: { skill: string; against: string[]; passive?: boolean };
  /** It is a kind of movement, or the attempt to end an effect that holds the user. */
  movement?: "move" | "dash" | "stand" | "escape";
}

/** This is a spell or any other power. */
export type AnyPower = FeaturePower & Partial<Spell>;

/** A later row of the same name replaces the fields that it has. `level` in a formula is the level in the class. */
export interface Feature {
  name: string;
  /** Names a class, a race or a subrace. */
  of: string;
  level?: number;
  /** The character must have made this choice. */
  needs?: string;
  modifiers?: string;
  /** Gives a resource of the feature's name, as in "2 long". */
  uses?: string;
  /** Gives proficiency in skills, weapons, kinds of armour or saves ("wis save"). */
  trains?: string[];
  /** These are always prepared. */
  spells?: string[];
  /** These are cast with no slot, for one of the feature's uses if it has any. */
  freeSpells?: string[];
  /** The free spells are cast with this ability, and at this level if that is not their own. */
  freeCasting?: { ability: Ability; level?: number };
  /** Each level adds this much to the maximum. */
  hpPerLevel?: number;
  /** With no power and no modifiers, a feature is text for the DM. */
  power?: Partial<FeaturePower>;
}
