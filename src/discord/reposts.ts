import { createHash } from "node:crypto";
import { type Client, SnowflakeUtil } from "discord.js";
import type { Entry, TypedBody } from "../store/entries.js";
import { messageByRef } from "../store/erasure.js";
import { recentMessages } from "../store/messages.js";
import { memberOf } from "../store/seats.js";
import { receiveRepost } from "../table/messages/receive.js";
import type { Table } from "../table/table.js";
import { type Message, PAGE } from "./api.js";
import { withNames } from "./names.js";
import { isFromPerson, isFromWebhook, isPaste, toIncomingMessage, withoutReplyQuote } from "./reading.js";
import { type Candidate, type Line, type Original, type Pair, pairReposts } from "./repost-pairs.js";

/** A repost comes within this time of its original. PluralKit lets a line be reposted under another name for as long. */
export const REPOST_WINDOW_MS = 60_000;
const MAX_PERSONAS = 500;

const personaOf = ({ webhook_id, author }: Message): string =>
  createHash("sha256").update(`${webhook_id} ${author.username}`).digest("base64url").slice(0, 16);

/** Returns the one person whose lines have been reposted under a message's webhook and name. */
function ownerOf(table: Table, message: Message): string | undefined {
  const wanted = personaOf(message);
  const [owner, another] = (table.properties.get("personas") ?? []).filter(({ persona }) => persona === wanted);
  return another ? undefined : owner?.user;
}

function notePersona({ properties }: Table, persona: string, user: string): void {
  const known = properties.get("personas") ?? [];
  if (!known.some((one) => one.persona === persona && one.user === user))
    properties.set("personas", [...known, { persona, user }].slice(-MAX_PERSONAS));
}

export function lineOf(client: Client, table: Table, message: Message): Line {
  const { id: ref, content, mentions = [], attachments = [] } = message;
  const text = withNames(client, table, content, mentions).trim();
  const bytes = Buffer.byteLength(text) + (attachments.find(isPaste)?.size ?? 0);
  return { ref, text, bytes, hasFiles: attachments.length > 0, at: SnowflakeUtil.timestampFrom(ref) };
}

export function storedLine({ ledger }: Table, { ref, body }: Entry<TypedBody> & { ref: string }): Original {
  const { text, user } = body;
  const hasFiles = ledger.hasRef(`${ref}@files`);
  return { ref, text, user, hasFiles, bytes: Buffer.byteLength(text), at: SnowflakeUtil.timestampFrom(ref) };
}

/** Lists the ways to read a message as a repost. A quotation at its start may be the player's, or stand for a reply. */
export function candidatesIn(client: Client, table: Table, message: Message): Candidate[] {
  if (!isFromWebhook(message) || table.ledger.hasRef(message.id)) return [];
  const [unquoted, user] = [withoutReplyQuote(message), ownerOf(table, message)];
  const readings = unquoted.content === message.content ? [message] : [message, unquoted];
  return readings.map((one) => ({ ...lineOf(client, table, one), user, message: one }));
}

export async function applyRepost(
  client: Client,
  table: Table,
  { original, reposts, isContested }: Pair,
): Promise<void> {
  const [{ ref, message }] = reposts;
  for (const one of isContested ? [] : reposts) notePersona(table, personaOf(one.message), original.user);
  const seat = messageByRef(table.ledger, original.ref) && table.seats.get(original.user);
  const whole = seat && {
    ...message,
    content: reposts.map((one) => one.message.content).join("\n"),
    mentions: reposts.flatMap((one) => one.message.mentions ?? []),
    onBehalfOf: memberOf(seat),
  };
  // If its paste cannot be read, the line keeps the words that it has.
  const reading = whole && (await toIncomingMessage(client, table, whole, false).catch(() => undefined));
  await receiveRepost(table, original.ref, ref, reading);
}

/**
 * Picks out the players' lines from a page of missed messages. A repost whose original came and went unheard is one, if
 * its name is known to be one player's. `heard` holds recent messages, which may yet turn out to be originals.
 */
export function linesAmong(client: Client, table: Table, page: Message[], heard: Message[]): Message[] {
  const candidates = page.flatMap((message) => candidatesIn(client, table, message));
  const originals = [
    ...(candidates.length ? recentMessages(table.ledger, PAGE) : []).map((entry) => storedLine(table, entry)),
    ...heard.filter(isFromPerson).map((message) => ({ ...lineOf(client, table, message), user: message.author.id })),
  ];
  const expected = pairReposts(originals, candidates, REPOST_WINDOW_MS).flatMap(({ original, reposts }) =>
    reposts.flatMap(({ ref, user }) => (user === original.user ? ref : [])),
  );
  return page.flatMap((message) => {
    if (isFromPerson(message)) return message;
    const repost = candidates.findLast(({ ref }) => ref === message.id && !expected.includes(ref));
    const player = table.seats.player(repost?.user ?? "");
    return repost && player ? { ...repost.message, onBehalfOf: memberOf(player) } : [];
  });
}
