import { z } from "zod";
import { textSchema } from "../../text/language.js";
import { areaSchema, squareSchema } from "../board/board.js";
import { ordersSchema, sheetIdSchema } from "../sheet.js";

/** A call that has to wait is decided later, on behalf of whoever made it. */
const waitingCallSchema = z.object({
  action: z.string(),
  input: z.record(z.string(), z.unknown()),
  actor: z.object({
    role: z.enum(["dm", "player", "gm"]),
    me: sheetIdSchema.optional(),
    speakers: z.array(sheetIdSchema),
  }),
});
export type WaitingCall = z.infer<typeof waitingCallSchema>;

/** The whole table sees an offer, so its words hold no secret number. */
const offerSchema = z.object({
  /** "Always" and "never" are kept under this name. */
  name: z.string(),
  prompt: textSchema,
  /** Whoever has no player takes the first. */
  options: z.array(z.object({ name: z.string(), label: textSchema })),
  /** This option is taken when no answer comes in time. */
  unanswered: z.string().optional(),
  /** These words are for taking no option, where a plain "no" would be unclear. */
  refusal: textSchema.optional(),
});
export type ReactionOffer = z.infer<typeof offerSchema>;

const questionSchema = offerSchema.extend({ id: z.string(), sheetId: sheetIdSchema });
export type Question = z.infer<typeof questionSchema>;

/** An action that stopped for a reaction is decided again from its start, with the same faces and the answers so far. */
export const pauseSchema = z.object({
  call: waitingCallSchema,
  faces: z.array(z.int()),
  answers: z.array(z.object({ to: z.string(), option: z.string().optional() })),
  question: questionSchema.optional(),
});
export type Pause = z.infer<typeof pauseSchema>;

export const declarationSchema = z.object({ sheetId: sheetIdSchema, calls: z.array(waitingCallSchema) });

export const roundsSchema = z.object({
  /** The DM has been asked to tell the rounds up to this one. */
  told: z.int().optional(),
  /** No player has been able to act since this round. It is 0 while one can. */
  unplayedSince: z.int().optional(),
});

/** These events keep a fight's own books, and no audience is shown them. A `noted` event tells what the table may know. */
export const combatEventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("paused"), pause: pauseSchema.optional() }),
  declarationSchema.extend({ type: z.literal("declared") }),
  z.object({ type: z.literal("ordered"), sheetId: sheetIdSchema, orders: ordersSchema }),
  z.object({ type: z.literal("counted"), rounds: roundsSchema }),
  z.object({ type: z.literal("moved"), sheetId: sheetIdSchema, to: squareSchema }),
  z.object({ type: z.literal("areaLaid"), area: areaSchema }),
]);
export type CombatEvent = z.infer<typeof combatEventSchema>;

const TYPES: readonly string[] = combatEventSchema.options.map((option) => option.shape.type.value);

export const isCombatEvent = (event: { type: string }): event is CombatEvent => TYPES.includes(event.type);
