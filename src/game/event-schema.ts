import { z } from "zod";
import { rollSchema } from "../dice/index.js";
import { textSchema } from "../text/language.js";
import { boardSchema, mapViewSchema, tokenSchema } from "./board/board.js";
import { purseSchema } from "./coins.js";
import { combatEventSchema } from "./combat/schema.js";
import {
  attackSchema,
  conditionSchema,
  NUMBER_FIELDS,
  resourceSchema,
  sheetIdSchema,
  sheetSchema,
  systemPartSchema,
} from "./sheet.js";

const id = z.string();
const reason = z.string();
/** `who` is the name that the sheet had at the time. It is only ever shown, and never looked up. */
const subject = { sheetId: sheetIdSchema, who: z.string() };
const changeSubject = {
  ...subject,
  monster: z.boolean().optional(),
  /** A change to a monster in a whisper, or to the unseen side of a secret trade, is booked but never shown. */
  hidden: z.boolean().optional(),
};
const change = { ...changeSubject, reason };
const namedChange = { ...change, name: z.string() };
/** The table is not told which item or condition a whisper changed. */
const whispered = z.boolean().optional();
/** `other` names the other side of a trade, which without an `otherId` is the world. `traded` outlasts its erasure. */
const trade = { other: z.string(), otherId: sheetIdSchema.optional(), traded: z.boolean().optional() };

/** The value before was only a new character's placeholder, and is not worth showing. */
const first = z.boolean().optional();

/** Format 1 took a name in the other Chinese script for another name. */
const byScript = z.boolean().optional();

/** A change is an event that happens to one sheet. */
const changeSchema = z.discriminatedUnion("type", [
  /** `change` is the full damage or healing. Damage always has `absorbed`, the part that temporary HP took. */
  z.object({
    type: z.literal("hp"),
    ...change,
    change: z.int(),
    absorbed: z.int().optional(),
    before: z.int(),
    after: z.int(),
    maxHp: z.int(),
  }),
  /** `gainedIn` is the turn whose limit on gains these coins count towards. */
  z.object({
    type: z.literal("coins"),
    ...change,
    ...trade,
    before: purseSchema,
    after: purseSchema,
    first,
    gainedIn: z.int().optional(),
    /** The table does not know of this much of a companion's purse. */
    unseen: z.int().optional(),
  }),
  z.object({ type: z.literal("item"), ...namedChange, ...trade, before: z.int(), after: z.int(), whispered }),
  /** When the field is `stat`, `name` says which one. */
  z.object({
    type: z.literal("adjusted"),
    ...namedChange,
    field: z.enum([...NUMBER_FIELDS, "stat"]),
    before: z.int().optional(),
    after: z.int().optional(),
    first,
  }),
  z.object({
    type: z.literal("resource"),
    ...namedChange,
    before: resourceSchema.optional(),
    after: resourceSchema.optional(),
  }),
  z.object({ type: z.literal("armed"), ...namedChange, attack: attackSchema.optional() }),
  z.object({ type: z.literal("condition"), ...namedChange, condition: conditionSchema.optional(), whispered }),
  /** Replaces these keys of the system's part of the sheet, and removes those that are null. `note` says what it means. */
  z.object({ type: z.literal("system"), ...change, set: systemPartSchema, note: textSchema.optional() }),
  z.object({ type: z.literal("life"), ...change, dead: z.boolean() }),
  /** The old name stays as an alias, unless it was `unused`. */
  z.object({
    type: z.literal("renamed"),
    ...change,
    name: sheetSchema.shape.name,
    unused: z.boolean().optional(),
    byScript,
  }),
  z.object({
    type: z.literal("described"),
    ...change,
    about: z.string().optional(),
    extra: z.record(z.string(), z.unknown()).optional(),
  }),
]);
export type Change = z.infer<typeof changeSchema>;

/** An action that waits for consent is stored like this, and is decided again later with the same faces. */
const pendingActionSchema = z.object({
  action: z.string(),
  input: z.record(z.string(), z.unknown()),
  /** Maps each input that named a sheet to its id, so that a rename cannot redirect the action. */
  sheetIds: z.record(z.string(), sheetIdSchema),
  faces: z.array(z.int()),
  me: sheetIdSchema.optional(),
});
export type PendingAction = z.infer<typeof pendingActionSchema>;

/** `at` is a reading of the clock. The table learns nothing of a secret deadline, not even that it has come. */
export const deadlineSchema = z.object({ id, name: z.string(), at: z.int(), secret: z.boolean().optional() });

/** What was asked together in a turn shares a card. The group's id is that of its first member. */
const group = z.object({ id, turn: z.int() }).optional();

export const consentRequestSchema = z.object({
  id,
  group,
  /** This character's player may agree. A GM always may. */
  owner: z.object(subject).optional(),
  why: z.enum(["spending", "windfall", "raise", "death", "deadline"]),
  /** A rest would run past these open deadlines. */
  passes: z.array(deadlineSchema).optional(),
  steps: z.array(pendingActionSchema),
  /** It was asked in this turn. A request that builds a character has none, because it is for no moment of the story. */
  turn: z.int().optional(),
  /** It was asked in a whisper, so what comes of it is as private as the rest of that whisper. */
  whispered,
  /** Shows what the actions would have changed at the time when consent was asked. */
  changes: z.array(changeSchema),
});
export type ConsentRequest = z.infer<typeof consentRequestSchema>;

export const checkSchema = z.object({
  id,
  group,
  turn: z.int().optional(),
  ...subject,
  dice: z.string(),
  dc: z.int().optional(),
  reason,
  /** A system may word the request itself. */
  words: textSchema.optional(),
  /** The button performs this action, and `dice` only names it. */
  call: pendingActionSchema.pick({ action: true, input: true }).optional(),
  /** Checks that share this succeed together if half of them do. `made` has those who rolled without being asked. */
  joint: z.object({ id, made: z.array(z.object({ who: z.string(), success: z.boolean() })) }).optional(),
});
export type Check = z.infer<typeof checkSchema>;

export const combatantSchema = z.object({
  ...subject,
  initiative: z.int(),
  side: z.enum(["party", "foes"]),
  /** The combatant had a player when it entered the fight. */
  played: z.boolean(),
});
export type Combatant = z.infer<typeof combatantSchema>;

/** The game's system judges a roll once. Everything else reads this, and never compares the numbers again. */
const verdictSchema = z.object({
  success: z.boolean(),
  /** A game with degrees of success names the one that was reached. */
  level: textSchema.optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** An offer is a button on a card, which types a command for one character's player. One with an `id` lapses. */
const offerSchema = z.object({
  id: id.optional(),
  sheetId: sheetIdSchema,
  label: textSchema,
  line: z.string().max(75),
  /** What it leads to goes on the same card. */
  inPlace: z.boolean().optional(),
});
export type Offer = z.infer<typeof offerSchema>;

export const eventSchema = z.discriminatedUnion("type", [
  ...changeSchema.options,
  ...combatEventSchema.options,
  z.object({ type: z.literal("created"), sheet: sheetSchema, byScript }),
  z.object({ type: z.literal("draftEnded"), ...subject, silent: z.boolean().optional() }),
  z.object({ type: z.literal("cameBack"), ...subject }),
  /** A roll may be made for nobody, or for someone who has a name and no sheet. */
  z.object({
    type: z.literal("rolled"),
    sheetId: sheetIdSchema.optional(),
    who: z.string().optional(),
    roll: rollSchema,
    dc: z.int().optional(),
    verdict: verdictSchema.optional(),
    secret: z.boolean().optional(),
    /** Only a roll to hit has this, and its `dc` is the target's defence. */
    attack: z
      .object({
        targetId: sheetIdSchema,
        target: z.string(),
        outcome: z.enum(["hit", "miss", "critical"]),
        turn: z.int(),
      })
      .optional(),
    /** The player rolled on their own while a check waited for them. Such a roll does not settle the check. */
    unasked: z.boolean().optional(),
    /** A check names its skill, or else its dice, so that a player and the DM do not both roll it. */
    test: z.string().optional(),
    /** Says where each part of the number came from. */
    sources: textSchema.optional(),
    reason,
  }),
  /** A system says what happened where no number shows it. Only the DM is given `forDm`, which may ask for a `ruling`. */
  z.object({
    type: z.literal("noted"),
    text: textSchema.optional(),
    forDm: z.string().optional(),
    ruling: z.boolean().optional(),
    /** A player has done something that the DM must answer at once. */
    wakesDm: z.boolean().optional(),
    /** It is a detail of how this sheet was made, which a card keeps behind a button. */
    detailOf: z.object(subject).optional(),
    offers: z.array(offerSchema).optional(),
  }),
  z.object({ type: z.literal("timePassed"), minutes: z.int(), clock: z.int(), resting: z.boolean(), reason }),
  z.object({ type: z.literal("deadline"), step: z.enum(["set", "came", "cancelled"]), deadline: deadlineSchema }),
  /** `beganIn` is the turn in which the party's rest began. */
  z.object({ type: z.literal("rested"), ...subject, kind: z.string(), minutes: z.int(), beganIn: z.int() }),
  /** The subject is whoever goes first. */
  z.object({
    type: z.literal("fightBegan"),
    id,
    order: z.array(combatantSchema),
    ...subject,
    board: boardSchema.optional(),
  }),
  z.object({ type: z.literal("joinedFight"), combatant: combatantSchema, token: tokenSchema.optional() }),
  /** A monster that leaves is also taken off the books, unless it is `kept`. */
  z.object({
    type: z.literal("left"),
    ...changeSubject,
    kept: z.boolean().optional(),
    how: z.enum(["flee", "yield", "out"]).optional(),
  }),
  /** The subject goes next. `ended` lists those whose turns are over, including any who were skipped. */
  z.object({ type: z.literal("turnPassed"), ...subject, ended: z.array(sheetIdSchema), round: z.int() }),
  z.object({
    type: z.literal("fightEnded"),
    id,
    order: z.array(combatantSchema),
    outcome: z.enum(["won", "lost", "stopped"]),
    map: mapViewSchema.optional(),
  }),
  z.object({ type: z.literal("requested"), request: consentRequestSchema }),
  z.object({
    type: z.literal("answered"),
    request: consentRequestSchema,
    answer: z.enum(["agreed", "declined", "lapsed"]),
    by: z.string().optional(),
  }),
  z.object({ type: z.literal("checkAsked"), check: checkSchema }),
  z.object({ type: z.literal("checkClosed"), check: checkSchema, rolled: z.boolean() }),
]);
export type GameEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends GameEvent["type"]> = Extract<GameEvent, { type: Type }>;

const CHANGE_TYPES: readonly string[] = changeSchema.options.map((option) => option.shape.type.value);

export function isChange(event: GameEvent): event is Change {
  return CHANGE_TYPES.includes(event.type);
}

export function changesBooks(event: GameEvent): boolean {
  return event.type !== "rolled" && event.type !== "noted";
}

export const isSecretRoll = (event: GameEvent): boolean => event.type === "rolled" && event.secret === true;

export const wakesDm = (event: GameEvent): boolean => event.type === "noted" && event.wakesDm === true;
