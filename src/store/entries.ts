import { z } from "zod";
import { eventSchema, type GameEvent } from "../game/event-schema.js";
import { sheetIdSchema } from "../game/sheet.js";

/** `who` is the name that the user's character had at the time. */
const speaker = { user: z.string(), sheetId: sheetIdSchema, who: z.string() };

/** Words that a person typed as a message can be edited later. */
const editable = {
  editedAt: z.int().optional(),
  /** This is the time of the last edit that was read, by the front end's clock. */
  revision: z.int().optional(),
};

/** Each tool says what kind of call it made, so that nothing else needs to know the tools by name. */
const toolCallSchema = z.object({
  name: z.string(),
  input: z.record(z.string(), z.unknown()),
  result: z.string(),
  failed: z.boolean(),
  /** The call loaded this skill, and its result is the skill's text. `sheetId` is the character that it is for. */
  skill: z.object({ name: z.string(), arguments: z.string(), sheetId: sheetIdSchema.optional() }).optional(),
  /** The call said that the party is in this part of the adventure. */
  place: z.string().optional(),
  /** The call wrote the note that has this key. */
  noteKey: z.string().optional(),
  /** The call's text can be fetched again. A `history` lookup may quote any earlier turn. */
  lookup: z.enum(["file", "history"]).optional(),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

export const LAST_POSSIBLE_TURN = 2 ** 30;

export const JOURNAL_KINDS = ["quest", "person", "place", "promise", "debt"] as const;

export const bodySchema = z.discriminatedUnion("type", [
  /** A player's message waits for the next turn if it starts none. An erased message has no text. */
  z.object({
    type: z.literal("message"),
    ...speaker,
    text: z.string(),
    startsTurn: z.boolean(),
    ...editable,
    replyTo: z.object({ ref: z.string(), text: z.string() }).optional(),
    /** The whisper carries on this private skill. */
    inSkill: z.string().optional(),
  }),
  /** An edit tells the DM that a message has changed since it was read. The message itself is overwritten. */
  z.object({ type: z.literal("edit"), ...speaker, ofTurn: z.int(), text: z.string() }),
  /** A player used a slash skill. `text` is the body that the DM narrates from. */
  z.object({ type: z.literal("skillUse"), ...speaker, skill: z.string(), arguments: z.string(), text: z.string() }),
  /** The engine tells the DM something. `user` is set if the text holds that person's words. */
  z.object({
    type: z.literal("engineNote"),
    text: z.string(),
    startsTurn: z.boolean(),
    user: z.string().optional(),
    /** The model plays this turn, even at a table whose DM is human. */
    callsModel: z.boolean().optional(),
    /** The note asks for this round of a fight to be told. It closes its turn, so that a rewind can come back to it. */
    round: z.int().optional(),
  }),
  /** A GM tells the DM something in secret, for some `turns` or until a steer with its key and no text withdraws it. */
  z.object({
    type: z.literal("steer"),
    key: z.string(),
    user: z.string(),
    text: z.string(),
    turns: z.int().optional(),
  }),
  /** A `reported` event has reached the DM already, in a tool result or a skill's body. */
  z.object({ type: z.literal("event"), event: eventSchema, reported: z.boolean(), user: z.string().optional() }),
  /** One entry holds the tool calls of one model reply, with their results. */
  z.object({ type: z.literal("toolCalls"), calls: z.array(toolCallSchema) }),
  /** A narration ends a turn. If a turn was retold, its last narration stands. */
  z.object({
    type: z.literal("narration"),
    text: z.string(),
    choices: z.array(z.string()).default([]),
    /** An `untold` turn is part of a fight, and a later telling covers it. */
    outcome: z.enum(["narrated", "passed", "refused", "unfinished", "untold"]),
    /** This human DM typed it. */
    user: z.string().optional(),
    ...editable,
  }),
  /** A note stands until a later one in the same conversation replaces it. A note with no text is a removal. */
  z.object({
    type: z.literal("note"),
    key: z.string(),
    about: z.string(),
    text: z.string(),
    by: z.enum(["dm", "archivist", "player", "gm"]),
    replaces: z.string().optional(),
    /** All of the note comes from what the players in its conversation said or saw. Any other note is the DM's. */
    known: z.boolean().optional(),
    /** The note is about this player, or about their character. */
    user: z.string().optional(),
  }),
  /** A summary covers the narration from turn `from` to the entry's own turn. */
  z.object({
    type: z.literal("summary"),
    from: z.int().min(1),
    text: z.string(),
    /** Only a summary of narration alone has one. The chronicle names its chapters with it. */
    title: z.string().optional(),
    /** No player's message or correction went into it, so no erasure touches it. */
    narrationOnly: z.boolean().optional(),
  }),
  /** The archivist has read from turn `from` to the entry's own turn. */
  z.object({
    type: z.literal("notesTaken"),
    from: z.int().min(1),
    /** If it brought the journal up to date, these are the keys of the threads that were then open. */
    open: z.array(z.string()).optional(),
  }),
  /** The archivist writes a whole version of an item. A `user` corrects some of its fields, or removes it with no text. */
  z.object({
    type: z.literal("journal"),
    key: z.string().max(40),
    kind: z.enum(JOURNAL_KINDS),
    name: z.string().optional(),
    text: z.string().optional(),
    done: z.boolean().optional(),
    since: z.int().optional(),
    user: z.string().optional(),
  }),
  /** Each entry is one version of a file that a skill keeps for the whispering user. A null text deletes the file. */
  z.object({
    type: z.literal("file"),
    skill: z.string(),
    nickname: z.string(),
    name: z.string(),
    text: z.string().nullable(),
    /** The highest version in any of a server's campaigns stands. It is never before the whisper's time. */
    version: z.int().optional(),
  }),
  /** An entry that was erased whole leaves this placeholder. */
  z.object({ type: z.literal("erased") }),
]);

export type Body = z.infer<typeof bodySchema>;
export type BodyOf<Type extends Body["type"]> = Extract<Body, { type: Type }>;
export type Speaker = Pick<BodyOf<"message">, keyof typeof speaker>;

export interface Entry<B extends Body = Body> {
  id: number;
  turn: number;
  /** The entry belongs to this user's private conversation, or to the table's if this is null. */
  whisper: string | null;
  /** Identifies the message or button press that the entry came from, so that it counts only once. */
  ref: string | null;
  at: number;
  body: B;
}
export type EntryOf<Type extends Body["type"]> = Entry<BodyOf<Type>>;

/** A person typed this as a message, and so can edit or delete it: a player's line, or a human DM's narration. */
export type TypedBody = BodyOf<"message"> | (BodyOf<"narration"> & { user: string });

/** Gives a line or a narration as a reply to it quotes it. */
export const quoteOf = (body: BodyOf<"message" | "narration">): string =>
  "who" in body ? `${body.who}: ${body.text}` : body.text;

export function startsTurn(body: Body): boolean {
  return body.type === "skillUse" || ("startsTurn" in body && body.startsTurn);
}

export const roundClosedBy = (entries: Entry[]): number | undefined =>
  bodiesOf(entries, "engineNote").find(({ round }) => round)?.round;

/** The DM must play any turn that has such an entry and no narration yet. */
export const needsAnswer = ({ body }: Entry): boolean => startsTurn(body) || body.type === "toolCalls";

/** At a table whose DM is human, the model plays only a turn that it was called on for, or has begun. */
export const needsModel = ({ body }: Entry): boolean =>
  body.type === "toolCalls" || (body.type === "engineNote" && body.callsModel === true);

/** A note by a person is a correction, which the models may not overrule. */
export const isByPerson = ({ by }: BodyOf<"note">): boolean => by === "player" || by === "gm";

export const isKnown = ({ known, by }: BodyOf<"note">): boolean => known === true || by === "player";

export const isBy = ({ body }: Entry, user: string): boolean => "user" in body && body.user === user;

export function bodiesOf<Type extends Body["type"]>(entries: Entry[], type: Type): BodyOf<Type>[] {
  return entries.map((entry) => entry.body).filter((body): body is BodyOf<Type> => body.type === type);
}

export const toolCallsIn = (entries: Entry[]): ToolCall[] =>
  bodiesOf(entries, "toolCalls").flatMap(({ calls }) => calls);

export const eventsOf = (bodies: Body[]): GameEvent[] =>
  bodies.flatMap((body) => (body.type === "event" ? body.event : []));

export const eventsIn = (entries: Entry[]): GameEvent[] => eventsOf(entries.map(({ body }) => body));

export function eventEntries(events: GameEvent[], source: { reported?: boolean; user?: string } = {}): Body[] {
  return events.map((event) => ({ type: "event", event, reported: source.reported ?? false, user: source.user }));
}

/** Lists the skills that an entry put before the DM, whether a player or the DM started them. */
export function skillsIn(body: Body): (NonNullable<ToolCall["skill"]> & { text: string })[] {
  if (body.type === "skillUse") return body.text ? [{ ...body, name: body.skill }] : [];
  const calls = body.type === "toolCalls" ? body.calls : [];
  return calls.flatMap(({ skill, result, failed }) => (skill && !failed ? [{ ...skill, text: result }] : []));
}

/** Splits entries by turn, and keeps their order within each. */
export function byTurn(entries: Entry[]): [turn: number, entries: Entry[]][] {
  const turns = new Map<number, Entry[]>();
  for (const entry of entries) if (!turns.get(entry.turn)?.push(entry)) turns.set(entry.turn, [entry]);
  return [...turns].sort(([a], [b]) => a - b);
}
