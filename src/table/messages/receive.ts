import { clip, oneLine } from "../../base/strings.js";
import { notice } from "../../delivery/post.js";
import { type Body, type BodyOf, type Entry, quoteOf, type TypedBody } from "../../store/entries.js";
import { messageByRef } from "../../store/erasure.js";
import type { Erasure } from "../../store/erasure-log.js";
import { changeRef, setRevision } from "../../store/messages.js";
import { entryByRef } from "../../store/queries.js";
import { type Member, speakerOf } from "../../store/seats.js";
import type { Text } from "../../text/language.js";
import { paceText } from "../../text/pace.js";
import { withdrawWords } from "../erasure.js";
import type { OpenCampaign } from "../open-campaign.js";
import { askNewcomer, clearAway, seatAtEmptyTable } from "../seating.js";
import type { Table } from "../table.js";
import { currentNarration } from "../turn/narration.js";
import type { Writer } from "../writer.js";
import { callsTheDm, isChatter, isOutOfCharacter } from "./chatter.js";
import { holdMessage, releaseMessage } from "./held.js";
import { callOnModel, writeNarration } from "./human-dm.js";
import type { Attached } from "./pictures.js";
import { verbIn } from "./verbs.js";

export const MAX_MESSAGE_LENGTH = 8000;
const MAX_QUOTE_LENGTH = 400;
/** This many turns of messages may wait while the DM cannot answer. */
const MAX_WAITING_TURNS = 200;
/** For this long, an ignored message can still be edited into play. */
const EDIT_WINDOW_MS = 600_000;
/** A human DM who calls on the model speaks under this name, and for no sheet. */
const GM_SPEAKER = { sheetId: "gm", who: "GM" };

export interface IncomingMessage {
  /** The ref is unique, so a message that arrives twice counts once. */
  ref: string;
  person: Member;
  text: string;
  /** An edit does not change this time. */
  at: number;
  /** This is the time of its last edit, by the front end's clock. */
  revision?: number;
  /** A front end sets the addressee when it can tell. */
  to?: "dm" | "player";
  /** Its author is the table's human DM. */
  narrates?: boolean;
  /** It mentions the bot itself, which is how the model is called on at a table whose DM is human. */
  callsModel?: boolean;
  /** The quoted text is given only when it is the DM's. */
  replyTo?: { ref: string; dmText?: string };
  fileCount?: number;
  attached?: Attached;
}

function asksForAnswer({ campaign, env }: OpenCampaign, { text, to }: IncomingMessage, hasPictures: boolean): boolean {
  if (to === "dm" && !isChatter(text)) return true;
  if (to === "player") return false;
  if (campaign.settings.pace === "mention" && !env.immediate) return callsTheDm(text);
  return text.trim() ? !isChatter(text) : hasPictures;
}

/** A player's words are quoted from the ledger, so that a reply cannot carry a watcher's or an erased message. */
function quoteFor(table: OpenCampaign, { replyTo }: IncomingMessage): BodyOf<"message">["replyTo"] {
  const quoted = replyTo && entryByRef(table.ledger, replyTo.ref)?.body;
  const text =
    (quoted?.type === "message" || quoted?.type === "narration") && quoted.text ? quoteOf(quoted) : replyTo?.dmText;
  return replyTo && text ? { ref: replyTo.ref, text: clip(oneLine(text), MAX_QUOTE_LENGTH) } : undefined;
}

function whyRefused({ ledger, env }: OpenCampaign, message: IncomingMessage, turn: number): Text | undefined {
  const { person, text, at } = message;
  if (text.length > MAX_MESSAGE_LENGTH) return paceText.tooLong(person.name, MAX_MESSAGE_LENGTH);
  if (turn > ledger.lastTurn + MAX_WAITING_TURNS) return paceText.tooMuchWaiting(person.name);
  const costsNothing = message.narrates && !message.callsModel;
  return costsNothing || env.rateLimit.allows(person.id, at) ? undefined : paceText.tooFast(person.name);
}

function writeMessage(writer: Writer, message: IncomingMessage): void {
  const { table } = writer;
  const { ref, person, at, revision, narrates, attached = { pictures: [], unseen: [] } } = message;
  const { locale, ledger, sender } = table;
  const text = message.text.trim();
  const files = [
    ...attached.pictures.map(() => "a picture"),
    ...attached.unseen.map(() => "a file that you cannot see"),
  ];
  if ((!text && !message.fileCount) || isOutOfCharacter(text) || ledger.hasRef(ref)) return;
  // A typed command comes here only by an edit, which must neither roll nor reach the DM.
  if (verbIn(table.campaign, text)) return;
  const startsTurn = asksForAnswer(table, message, attached.pictures.length > 0);
  if (table.paused) {
    if (startsTurn && (narrates || table.seats.player(person.id)))
      sender.putOnce(`paused:${ledger.lastTurn}`, notice(paceText.unheardInPause[locale]), ledger.lastTurn);
    return;
  }
  const player = narrates ? undefined : seatAtEmptyTable(writer, person, startsTurn);
  if (!player && !narrates) {
    holdMessage(table, { user: person.id, ref, at });
    askNewcomer(writer, person);
    return;
  }
  const turn = writer.openTurn();
  const why = whyRefused(table, message, turn);
  if (why) {
    // The key includes the minute, so that a flood gets one answer.
    const key = `unheard:${person.id}:${Math.floor(table.env.now() / 60_000)}`;
    sender.putOnce(key, notice(why[locale]), ledger.lastTurn);
    return;
  }
  const callsModel = table.hasHumanDm && message.callsModel && startsTurn;
  if (narrates && !callsModel) {
    if (text && !isChatter(text)) writeNarration(writer, { user: person.id, text, revision }, { ref, at });
    return;
  }
  if (!text && !files.length) return;
  if (player && startsTurn) clearAway(writer, player);
  const speaker = player ? speakerOf(player) : { ...GM_SPEAKER, user: person.id };
  const replyTo = quoteFor(table, message);
  writer.append([{ type: "message", ...speaker, text, startsTurn, replyTo, revision }], { turn, ref, at });
  if (callsModel) writer.append([callOnModel(narrates ? "gm" : "player")], { turn });
  const sent = `${speaker.who} sent ${files.join(" and ")}.`;
  const note: Body = { type: "engineNote", user: person.id, text: sent, startsTurn: false };
  if (files.length) writer.append([note], { turn, ref: `${ref}@files`, at });
  if (attached.unseen.length && (callsModel || !table.hasHumanDm))
    writer.post(notice(paceText.unseen(clip(attached.unseen.join(", "), 200))[locale]));
  table.pictures.add(ref, turn, attached);
}

/** Commits a message, if it is a player's or a human DM's. */
export function receiveMessage(table: Table, message: IncomingMessage): Promise<void> {
  return commitInOrder(table, message, (writer) => writeMessage(writer, message));
}

/** Turns end in order, so a human DM's narration waits for one that the model is playing. */
function commitInOrder(table: Table, { narrates }: IncomingMessage, write: (writer: Writer) => void): Promise<void> {
  const commit = (): Promise<void> => table.commit({ write });
  return narrates ? table.scheduler.holdWhile(() => table.scheduler.settled().then(commit)) : commit();
}

/** A rewind shows the last narration again, in a post of ours that must change with the original. */
function editNarration(table: Table, writer: Writer, entry: Entry<TypedBody>, text: string): void {
  const shown = currentNarration(table);
  withdrawWords(table, writer, entry, text ? { ...entry.body, text } : undefined);
  if (shown?.id !== entry.id) return;
  table.properties.set("narration", undefined);
  table.post(text ? { prose: text } : null, shown.key);
}

/** Replaces a message's words. If the DM has read the old ones, it learns of a player's edit, and the books stay. */
export function receiveEdit(table: Table, message: IncomingMessage): Promise<void> {
  const { ref, person, revision } = message;
  const text = clip(message.text.trim(), MAX_MESSAGE_LENGTH);
  const write = (writer: Writer): void => {
    const hasPictures = table.pictures.revise(ref, message.fileCount ?? 0);
    const entry = messageByRef(table.ledger, ref);
    if (!entry) {
      if (table.env.now() - message.at < EDIT_WINDOW_MS) writeMessage(writer, message);
      return;
    }
    const { body, turn } = entry;
    const isRewound = !entryByRef(table.ledger, ref);
    const isRead = isRewound || table.scheduler.hasRead(entry);
    const isPlayer = Boolean(table.seats.player(person.id));
    // Someone whom a GM has removed may take words back, but not add any.
    const isBarred = table.seats.get(person.id)?.standing === "removed" && !body.text.includes(text);
    if (isBarred || isOutOfCharacter(text) || (!text && !hasPictures)) writeDeletion(table, writer, ref);
    // The DM reads a whisper's new words in its history. A notice of the edit would be the table's.
    else if (entry.whisper) {
      if (body.text !== text) withdrawWords(table, writer, entry, { ...body, text });
    } else if (body.type === "narration") {
      // Someone who is no longer a GM may likewise only take words back.
      const mayStand = message.narrates || !table.hasHumanDm || body.text.includes(text);
      if (body.text && body.text !== text) editNarration(table, writer, entry, mayStand ? text : "");
    }
    // Pinning a message looks like an edit, and must not bring erased words back.
    else if (body.text !== text && (body.text || (isPlayer && !isRead))) {
      const startsTurn = isRead || !isPlayer ? body.startsTurn : asksForAnswer(table, message, hasPictures);
      withdrawWords(table, writer, entry, { ...body, text, startsTurn });
      const tellsDm = isPlayer && !isRewound && table.env.rateLimit.allows(person.id, table.env.now());
      writer.wakesDm = tellsDm && !isRead;
      const edit: Body = { type: "edit", user: body.user, sheetId: body.sheetId, who: body.who, ofTurn: turn, text };
      if (tellsDm && isRead) writer.append([edit], { ref: `${ref}@${table.ledger.head}` });
    }
    if (revision) setRevision(writer.ledger, ref, revision);
  };
  return commitInOrder(table, message, write);
}

function writeDeletion(table: Table, writer: Writer, ref: string): void {
  table.pictures.revise(ref, 0);
  const message = messageByRef(table.ledger, ref);
  if (message?.body.type === "narration") editNarration(table, writer, message, "");
  else if (message) withdrawWords(table, writer, message);
}

export function receiveDeletion(table: Table, ref: string): Promise<void> {
  return table.commit({ write: (writer) => writeDeletion(table, writer, ref) });
}

/** Judges a line again by its repost's words, which have no tag. A line that was taken for deleted comes back. */
function writeRepostedWords(table: Table, writer: Writer, ref: string, repost: IncomingMessage): void {
  const entry = messageByRef(table.ledger, ref);
  const text = clip(repost.text.trim(), MAX_MESSAGE_LENGTH);
  if (!entry || !text || entry.body.text === text) return;
  const { body } = entry;
  const forgets = ({ user, at, message }: Erasure): boolean => !message && user === body.user && at >= entry.at;
  if (!body.text && table.env.people.erasuresAfter().some(forgets)) return;
  if (isOutOfCharacter(text)) {
    writeDeletion(table, writer, ref);
    return;
  }
  if (body.type === "narration") {
    writer.ledger.overwrite(entry, { ...body, text, outcome: "narrated" });
    return;
  }
  // A webhook cannot reply, so only the original showed whom a reply was for.
  const startsTurn =
    body.replyTo || table.scheduler.hasRead(entry) ? body.startsTurn : asksForAnswer(table, repost, false);
  writer.ledger.overwrite(entry, { ...body, text, startsTurn });
  writer.wakesDm = startsTurn && !body.startsTurn;
}

/** A proxy bot has posted a line again. It stays where it is in the story, under the repost's ref. */
export function receiveRepost(table: Table, ref: string, repostRef: string, repost?: IncomingMessage): Promise<void> {
  const write = (writer: Writer): void => {
    if (repost) writeRepostedWords(table, writer, ref, repost);
    releaseMessage(table, ref, repostRef);
    table.pictures.changeRef(ref, repostRef);
    changeRef(writer.ledger, ref, repostRef);
  };
  return table.commit({ write });
}
