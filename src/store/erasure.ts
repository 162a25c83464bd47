import type { GameEvent } from "../game/event-schema.js";
import { redactEvent } from "../game/redact.js";
import { type ErasedWords, withoutEchoes } from "./echoes.js";
import {
  type Body,
  type Entry,
  type EntryOf,
  isByPerson,
  LAST_POSSIBLE_TURN,
  quoteOf,
  type ToolCall,
  type TypedBody,
} from "./entries.js";
import type { Erasure } from "./erasure-log.js";
import { type LabelKind, quoteLabel } from "./indexing.js";
import type { Ledger, WritableLedger } from "./ledger.js";
import { Outbox } from "./outbox.js";
import { Properties } from "./properties.js";
import type { Database } from "./sqlite.js";

/** A chunk is small enough that other tables do not notice the pause. */
const ENTRIES_PER_CHUNK = 100;
/** Erased whispers go to this owner, so that they are no longer part of anyone's conversation. */
const ERASED_OWNER = "erased";
const ERASED_TEXT = "(erased)";

type Message = Entry<TypedBody>;

/** This SQL condition holds in every format. */
const IS_MESSAGE = `turn = ? AND at = ? AND body ->> 'user' = ?
  AND coalesce(+ref, ?) = ? AND +type IN ('message', 'said', 'narration')`;

const messageValues = (user: string, { turn, at, ref }: NonNullable<Erasure["message"]>) => [turn, at, user, ref, ref];

/** Says quickly whether a campaign of any format could hold what an erasure takes. */
export function mayHold(db: Database, { user, message }: Erasure): boolean {
  if (!message) return db.get("SELECT 1 FROM entry") !== undefined;
  return db.get(`SELECT 1 FROM entry WHERE ${IS_MESSAGE}`, ...messageValues(user, message)) !== undefined;
}

/** Finds the message that an erasure names, even in a rewound turn. */
export function messagesNamed(ledger: Ledger, { user, message }: Erasure): Message[] {
  return message ? ledger.selectIncludingRewound(IS_MESSAGE, ...messageValues(user, message)) : [];
}

export function messageByRef(ledger: Ledger, ref: string): Message | undefined {
  return ledger.selectIncludingRewound<TypedBody>("ref = ? AND +type IN ('message', 'narration')", ref)[0];
}

/** Finds the notices of a message's edits. Each has a ref that starts with the message's, unless it was imported. */
function editsOf(ledger: WritableLedger, { turn, ref, body }: Message): Entry[] {
  const edits = "type = 'edit' AND turn >= ? AND body ->> 'ofTurn' = ? AND body ->> 'user' = ?";
  const found = ledger.selectIncludingRewound(edits, turn, turn, body.user);
  return found.filter((edit) => !edit.ref || edit.ref.startsWith(`${ref}@`));
}

function labelled<Type extends Body["type"]>(
  ledger: WritableLedger,
  kind: LabelKind,
  name: string,
  fromTurn: number,
): EntryOf<Type>[] {
  const ids = "SELECT entry_id FROM label WHERE kind = ? AND name = ? AND of_turn >= ?";
  return ledger.selectIncludingRewound(`id IN (${ids})`, kind, name, fromTurn);
}

/** Blanks the input and the result of some of the calls in these entries. */
function eraseCalls(
  ledger: WritableLedger,
  entries: EntryOf<"toolCalls">[],
  holdsWords: (call: ToolCall) => boolean,
): void {
  const needsErasing = (call: ToolCall): boolean => holdsWords(call) && call.result !== ERASED_TEXT;
  const blank = ({ input, skill, ...call }: ToolCall): ToolCall => ({
    ...call,
    input: Object.fromEntries(
      Object.entries(input).map(([key, value]) => [key, value === skill?.name ? value : ERASED_TEXT]),
    ),
    skill: skill && { ...skill, arguments: "" },
    result: ERASED_TEXT,
  });
  for (const entry of entries.filter(({ body }) => body.calls.some(needsErasing)))
    ledger.overwrite(entry, {
      ...entry.body,
      calls: entry.body.calls.map((call) => (needsErasing(call) ? blank(call) : call)),
    });
}

/** Returns what is left of a person's entry. A new kind of entry does not compile until it is handled here. */
function erasedBody({ body, whisper }: Entry, erase: (words: string) => string = () => ""): Body {
  if (whisper) return { type: "erased" };
  switch (body.type) {
    case "message":
      return { ...body, text: erase(body.text), startsTurn: false, replyTo: undefined };
    case "skillUse":
      return { ...body, arguments: erase(body.arguments), text: "" };
    case "note":
      // `replaces` stays, or the note before this one would stand again.
      return { ...body, key: "", about: "", text: "" };
    case "narration":
      return body.user ? { ...body, text: erase(body.text), outcome: "passed" } : body;
    case "steer":
      return { ...body, text: "" };
    case "journal":
      // What the archivist wrote stands again. A removal holds no words, and stays.
      return { ...body, name: undefined, text: body.text ? undefined : body.text };
    case "event":
      return { ...body, event: redactEvent(body.event, erase) };
    case "edit":
    case "engineNote":
    case "file":
      return { type: "erased" };
    // These are never a person's own, except in a whisper.
    case "toolCalls":
    case "summary":
    case "notesTaken":
    case "erased":
      return body;
  }
}

const hasWords = (entry: Entry): boolean => JSON.stringify(erasedBody(entry)) !== JSON.stringify(entry.body);

/** A request or a check waits in the books, with its reason, until an event repeats and closes it. */
function eraseWaiting(ledger: WritableLedger, { id: after, turn }: Entry, opening: GameEvent): void {
  const event = redactEvent(opening, () => "");
  const waiting = event.type === "requested" ? event.request : event.type === "checkAsked" && event.check;
  if (!waiting) return;
  const closes = `type = 'event' AND turn >= ? AND +id > ? AND +whisper IS NULL
    AND coalesce(body ->> '$.event.request.id', body ->> '$.event.check.id') = ?`;
  for (const closing of ledger.selectIncludingRewound(closes, turn, after, waiting.id))
    ledger.overwrite(closing, erasedBody(closing));
  const swap = <T extends { id: string }>(list: T[] = []): T[] =>
    list.map((one) => (one.id === waiting.id ? { ...one, ...waiting } : one));
  ledger.overwriteStates(waiting.id, (state) => ({
    ...state,
    requests: swap(state.requests),
    checks: swap(state.checks),
  }));
}

/** Erases the entries and tool calls that copy one of the table's entries word for word. */
function eraseCopies(ledger: WritableLedger, entry: Entry): void {
  const { turn, ref, body } = entry;
  const calls = (): EntryOf<"toolCalls">[] =>
    ledger.selectIncludingRewound("type = 'toolCalls' AND turn = ? AND whisper IS NULL", turn);
  if (body.type === "note") eraseCalls(ledger, calls(), ({ noteKey }) => noteKey === body.key);
  if (body.type === "message" || body.type === "narration") {
    for (const name of [ref ?? "", quoteLabel(quoteOf(body))])
      for (const reply of labelled<"message">(ledger, "quotes", name, 0))
        ledger.overwrite(reply, { ...reply.body, replyTo: undefined });
    // The DM passes a player's words on to a skill, whose text then holds them.
    eraseCalls(ledger, calls(), ({ skill }) => Boolean(skill?.arguments));
  }
  if (body.type === "event") eraseWaiting(ledger, entry, body.event);
}

function eraseEchoes(ledger: WritableLedger, said: ErasedWords[], ids?: [number, number]): void {
  for (const [entry, body] of withoutEchoes(ledger, said, ids)) {
    ledger.overwrite(entry, body);
    eraseCopies(ledger, entry);
  }
}

/** The models are given a correction for as long as it stands, and one of a note can reach any summary. */
function correctionIn({ turn, body, whisper }: Entry): ErasedWords[] {
  const through = LAST_POSSIBLE_TURN;
  if (body.type === "journal") return [{ from: turn, through, text: [body.name, body.text].join("\n") }];
  return body.type === "note" && isByPerson(body) && !whisper ? [{ from: 0, through, text: body.text }] : [];
}

/** Overwrites entries, and takes their words out of all that was made from them. `edited` replaces a message. */
function eraseEntries(ledger: WritableLedger, entries: Entry[], edited?: TypedBody): void {
  const said: ErasedWords[] = [];
  for (const entry of entries) {
    const { turn, body, whisper } = entry;
    const words: string[] = [];
    const left = erasedBody(entry, (text) => {
      words.push(text);
      return "";
    });
    if (edited?.type === body.type) ledger.overwrite(entry, edited);
    else ledger.overwrite(entry, left, whisper && ERASED_OWNER);
    if (whisper) continue;
    eraseCopies(ledger, entry);
    // An echo is filed under the last finished turn, which may be two before its message's.
    new Outbox(ledger.db).truncateCardsAt(words, turn - 2, turn);
    said.push({
      from: turn,
      through: turn,
      text: words.join("\n"),
      kept: edited?.text,
      narrated: body.type === "narration",
    });
  }
  if (said.length) {
    const first = Math.min(...[...said, ...entries.flatMap(correctionIn)].map(({ from }) => from));
    eraseCalls(ledger, labelled(ledger, "lookup", "history", first), ({ lookup }) => lookup === "history");
    eraseEchoes(ledger, said);
  }
  markUnscrubbed(ledger.db, Math.min(...entries.map(({ at }) => at)));
}

/** Notes that the folder's files may still hold words that were said from this time on. */
export function markUnscrubbed(db: Database, since: number): void {
  const properties = new Properties(db);
  properties.set("unscrubbed", Math.min(since, properties.get("unscrubbed") ?? since));
}

/** Erases a deleted message, or gives an edited one its new body. It does nothing if that has been done. */
export function eraseMessage(ledger: WritableLedger, message: Message, edited?: TypedBody): void {
  if (!edited && !hasWords(message)) return;
  const files = message.ref && !edited ? ledger.selectIncludingRewound("ref = ?", `${message.ref}@files`) : [];
  ledger.db.transaction(() => eraseEntries(ledger, [message, ...editsOf(ledger, message), ...files], edited));
}

function isSpeech({ body }: Entry): boolean {
  return body.type === "note"
    ? isByPerson(body)
    : ["message", "skillUse", "event", "narration", "steer", "journal"].includes(body.type) && "user" in body;
}

/**
 * Yields, chunk by chunk, the entries that still hold what a user said until an erasure. What a model wrote just after
 * it may repeat those words, so their part ends only when they speak again.
 */
export function* wordsOfUser(ledger: Ledger, { user, at }: Erasure): Generator<Entry[]> {
  const theirs = "id > ? AND id <= ? AND coalesce(whisper, body ->> 'user') = ? ORDER BY id";
  let spokeAgain = false;
  for (let after = 0; after < ledger.head; after += ENTRIES_PER_CHUNK) {
    yield ledger.selectIncludingRewound(theirs, after, after + ENTRIES_PER_CHUNK, user).filter((entry) => {
      spokeAgain ||= entry.at > at && isSpeech(entry);
      return (entry.at <= at || !spokeAgain) && hasWords(entry);
    });
  }
}

/** Erases a user's words, and yields after each chunk whether it had any. Running it again finishes it after a crash. */
export function* eraseUser(ledger: WritableLedger, erasure: Erasure): Generator<boolean> {
  for (const entries of wordsOfUser(ledger, erasure)) {
    // A correction's echoes can be anywhere. They go first, so that a crash leaves the words to find the rest by.
    const corrections = entries.flatMap(correctionIn);
    for (let after = 0; corrections.length && after < ledger.head; after += ENTRIES_PER_CHUNK) {
      ledger.db.transaction(() => eraseEchoes(ledger, corrections, [after + 1, after + ENTRIES_PER_CHUNK]));
      yield true;
    }
    if (entries.length) ledger.db.transaction(() => eraseEntries(ledger, entries));
    yield entries.length > 0;
  }
}
