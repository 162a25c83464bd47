import { z } from "zod";
import type { Condition } from "../../game/sheet.js";
import type { OpenSheet } from "../../game/system.js";
import { ABILITIES } from "./entries.js";

// This is what fifth edition stores beside the core's fields. Scores are stats, and slots and uses are resources.

export const MAX_LEVEL = 20;

const names = z.array(z.string()).default([]);

/** A build holds a character's choices. Every number that follows from them is derived. */
export const buildSchema = z.object({
  race: z.string().optional(),
  /** The first class gives the saves and the first hit die. */
  classes: z.array(z.object({ name: z.string(), level: z.int().min(1).max(MAX_LEVEL) })).min(1),
  skills: names,
  expertise: names,
  spells: names,
  /** These are subclasses, fighting styles and the other options of rows/choices.ts. */
  choices: names,
  /** The character came with this armour, and so can wear it whatever their classes allow. */
  armor: names,
  /** A wizard has prepared each of these at some time, and may again. */
  spellbook: names,
  /** The character came trained in these saves and weapons, beyond their classes. */
  training: z.array(z.string()).optional(),
  /** Their own sheet's speed, initiative or spell DC was this far from what the rules derive. */
  bonuses: z.partialRecord(z.enum(["speed", "initiative", "spell"]), z.int().min(-100).max(100)).optional(),
});
export type Build = z.infer<typeof buildSchema>;

/** What a creature has used is valid only while its stamp is, so nothing has to be reset. */
const spentSchema = z.object({
  round: z.string(),
  actions: z.int().default(0),
  /** These attacks of an Attack action have yet to be made. */
  attacks: z.int().default(0),
  /** These unarmed strikes of a flurry have yet to be made. */
  flurry: z.int().default(0),
  /** Names the weapon of each attack in the latest Attack action, followed by "light" if it was. */
  used: names,
  /** Spells took this many of the actions. */
  casts: z.int().default(0),

  hasAttacked: z.boolean().default(false),
  bonus: z.boolean().default(false),
  reaction: z.boolean().default(false),
  feet: z.int().default(0),
  dashes: z.int().default(0),
  spells: z.array(z.enum(["bonus", "levelled"])).default([]),
});
export type Spent = z.infer<typeof spentSchema>;
export const nothingSpent = (round: string): Spent => spentSchema.parse({ round });

const recordSchema = z.object({
  build: buildSchema.optional(),
  /** Choices made since this turn can still be changed, and `settled` is the character without them. */
  open: z
    .object({
      turn: z.int(),
      /** This is the highest level that the character has had, so that taking it again adds nothing. */
      level: z.int(),
      /** The character was still a draft then. */
      isDraft: z.boolean(),
      settled: z.object({ build: buildSchema, scores: z.record(z.enum(ABILITIES), z.int()) }),
    })
    .optional(),
  /** The character was given these items to start with. */
  kit: z.record(z.string(), z.int()).optional(),
  /** The character was rebuilt with something spent, and has had no long rest since. */
  worn: z.boolean().optional(),
  milestoneIn: z.int().optional(),
  /** The clock stood so at the end of its last long rest. */
  restedAt: z.int().optional(),
  /** The clock stood so when it last spent a hit die, since a Song of Rest adds only to a rest's first. */
  hitDieAt: z.int().optional(),
  /** The clock stood so when its player was given a button for hit dice. */
  hitDiceOfferedAt: z.int().optional(),
  /** Names a monster's entry in the library. */
  monster: z.string().optional(),
  /** The party has had this monster's XP. */
  defeated: z.boolean().optional(),
  spent: spentSchema.optional(),
  oncePerTurn: z.object({ turn: z.string(), names }).optional(),
  /** With no positions, this says who is next to whom: the last creature that it attacked in melee. */
  engaged: z.object({ fight: z.string(), with: z.string() }).optional(),
  dying: z
    .object({ successes: z.int(), failures: z.int(), stable: z.boolean().optional(), turn: z.int().optional() })
    .optional(),
  /** A beast's shape has HP of its own. */
  shapeHp: z.int().optional(),
  /** Effects have moved the sheet's maximum by this much. */
  maxHpChange: z.int().optional(),
});
export type SheetRecord = z.infer<typeof recordSchema>;

/** A history can be uploaded, so a record that makes no sense counts as an empty one. */
export const recordOf = ({ system }: Pick<OpenSheet, "system">): SheetRecord =>
  recordSchema.catch({}).parse(system ?? {});

const bearingSchema = z.object({
  /** This sheet gave the effect. */
  by: z.string().optional(),
  /** The effect lasts while a creature is concentrating under this id. */
  link: z.string().optional(),
  /** The caster keeps this spell going, and has the effect for that purpose. */
  spell: z.string().optional(),
  values: z.record(z.string(), z.number()).default({}),
  choice: z.string().optional(),
  save: z.object({ ability: z.enum(ABILITIES), dc: z.int(), magical: z.boolean().optional() }).optional(),
  repeat: z.boolean().optional(),
  breaks: z.boolean().optional(),
  onDamage: z.enum(["ends", "repeat"]).optional(),
  repeatDamage: z.object({ dice: z.string(), type: z.string() }).optional(),
  /** It ends with this other effect. */
  during: z.string().optional(),
  escape: z.union([z.int(), z.literal("contest")]).optional(),
  /** It ends at that sheet's next turn. `since` is the stamp of the turn in which it began. */
  until: z.object({ of: z.string(), edge: z.enum(["start", "end"]), since: z.string() }).optional(),
});
/** A bearing says how a creature came by an effect, and what ends it. */
export type Bearing = z.infer<typeof bearingSchema>;

export const bearingOf = ({ system }: Condition): Bearing => bearingSchema.catch({ values: {} }).parse(system ?? {});
