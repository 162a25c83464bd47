import { type APIAttachment, type Client, MessageReferenceType, MessageType, SnowflakeUtil } from "discord.js";
import type { Upload } from "../base/upload.js";
import { messageByRef } from "../store/erasure.js";
import { memberOf } from "../store/seats.js";
import { isHumanDm } from "../table/gms.js";
import { openAttachments } from "../table/messages/pictures.js";
import { type IncomingMessage, receiveEdit } from "../table/messages/receive.js";
import type { OpenCampaign } from "../table/open-campaign.js";
import type { Table } from "../table/table.js";
import { discordText } from "../text/discord.js";
import type { Locale } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { type Message, withRetries } from "./api.js";
import { displayName, isOurs, withNames } from "./names.js";
import { standingOf } from "./standing.js";

/** The model sees nothing more in a larger picture. */
const MAX_EDGE_LENGTH = 1568;
const SMALL_ENOUGH_BYTES = 1_000_000;
const DOWNLOAD_TIMEOUT_MS = 30_000;

/** A mention addresses someone if it opens a message or ends it after a comma, but not in the middle. */
const ADDRESSED =
  /^\s*(?:(?:hey|hi|yo|ok|psst|欸|喂|嘿)[\s,，!！]*)?(?:<@[!&]?(\d+)>|@(?![dg]m\b)\S)|[,，?？]\s*<@!?(\d+)>[\s?？!！.。]*$/i;

export function isFromPerson({ author, webhook_id, type }: Message): boolean {
  return Boolean(author) && !author.bot && !webhook_id && (type === MessageType.Default || type === MessageType.Reply);
}

/** A command's answer has a webhook's id too. */
export function isFromWebhook({ webhook_id, interaction_metadata, application_id }: Message): boolean {
  return Boolean(webhook_id) && !interaction_metadata && webhook_id !== application_id;
}

/** Drops the quotation that stands for a reply, which a webhook cannot make. */
export function withoutReplyQuote(message: Message): Message {
  return { ...message, content: message.content.replace(/^(> .*\n)+(?=\s*\S)/, "") };
}

/** An update with no edit time is only a link's preview arriving. */
export function isEdit(message: Message): boolean {
  return Boolean(message.edited_timestamp) && (isFromPerson(message) || isFromWebhook(message));
}

export function revisionOf({ edited_timestamp }: Message): number | undefined {
  return edited_timestamp ? Date.parse(edited_timestamp) : undefined;
}

/** Puts into words what a message holds besides its own text. */
function extrasOf({ poll, sticker_items = [], message_snapshots = [] }: Partial<Message>, locale: Locale): string[] {
  const forwarded = message_snapshots.flatMap(({ message }) => [
    message.content,
    ...(message.embeds ?? []).flatMap(({ title, description }) => [title ?? "", description ?? ""]),
    ...extrasOf(message, locale),
  ]);
  return [
    ...forwarded.filter(Boolean).map((text) => text.replace(/^/gm, "> ")),
    ...(poll ? [`📊 ${poll.question.text}`, ...poll.answers.map(({ poll_media }) => `- ${poll_media.text}`)] : []),
    ...sticker_items.map(({ name }) => discordText.sticker(name)[locale]),
  ];
}

/** Discord turns a message that is too long into this attachment. */
export const isPaste = ({ filename, size }: APIAttachment): boolean =>
  filename === "message.txt" && size <= SMALL_ENOUGH_BYTES;

/** A new message goes on without a paste that cannot be fetched, but an edit must not drop the one that is stored. */
async function readPaste(paste: APIAttachment, isNew: boolean): Promise<string | undefined> {
  const bytes = await uploadOf(paste)
    .read()
    .catch((error: unknown) => (isNew ? undefined : Promise.reject(error)));
  return bytes && new TextDecoder().decode(bytes);
}

/**
 * Converts a message for the table, with names in place of Discord's mention markup. Only a player's files are fetched,
 * and an edit's pictures are not fetched again.
 */
export async function toIncomingMessage(
  client: Client,
  table: OpenCampaign,
  message: Message,
  isNew = true,
): Promise<IncomingMessage> {
  const { id, author, member, content, referenced_message: answered, message_reference, onBehalfOf } = message;
  const person = onBehalfOf ?? { id: author.id, name: displayName(author, member) };
  const narrates = table.hasHumanDm && isHumanDm(table, await standingOf(client, table.env.server, person.id, member));
  const parts = [message, ...(message.message_snapshots ?? []).map((snapshot) => snapshot.message)];
  const files = parts.flatMap(({ attachments = [] }) => attachments);
  // A line that is in the story is read whole, even if its author has since left.
  const isInStory = Boolean(onBehalfOf) || table.ledger.hasRef(id);
  const mayPlay = isInStory || narrates || Boolean(table.seats.player(person.id)) || !table.seats.players().length;
  const paste = mayPlay ? files.find(isPaste) : undefined;
  const pasted = paste && (await readPaste(paste, isNew));
  const others = files.filter((file) => file !== paste || pasted === undefined);
  const text = [content, pasted, ...extrasOf(message, table.locale)].filter(Boolean).join("\n");
  const answersUs = isOurs(client, table, answered?.author.id);
  const mentionsUs = [...content.matchAll(/<@[!&]?(\d+)>/g)].some(([, target]) => isOurs(client, table, target));
  const addressed = ADDRESSED.exec(content);
  const callsAnother = addressed
    ? !addressed.includes(person.id)
    : Boolean(answered && !answersUs && answered.author.id !== person.id);
  const dmText = answersUs ? answered?.content.replace(/\n-# .*$/, "") || answered?.embeds[0]?.description : undefined;
  const isForward = message_reference?.type === MessageReferenceType.Forward;
  const replyRef = isForward ? undefined : (answered?.id ?? message_reference?.message_id);
  const mentioned = parts.flatMap(({ mentions = [] }) => mentions);
  return {
    ref: id,
    person,
    text: withNames(client, table, text, mentioned),
    // A held message counts from now, so that it cannot open a round whose deadline has passed.
    at: message.wasHeld ? table.env.now() : SnowflakeUtil.timestampFrom(id),
    revision: revisionOf(message),
    fileCount: others.length,
    to: mentionsUs || (answersUs && !callsAnother) ? "dm" : callsAnother ? "player" : undefined,
    narrates,
    callsModel: mentionsUs,
    replyTo: replyRef ? { ref: replyRef, dmText } : undefined,
    attached: isNew && mayPlay && others.length ? await openAttachments(others.map(uploadOf)) : undefined,
  };
}

/** Applies a message's edit, if it has one. A webhook's counts only if it is the repost of a player's message. */
export async function applyEdit(client: Client, table: Table, message: Message): Promise<void> {
  if (!isEdit(message)) return;
  const seat = table.seats.get(messageByRef(table.ledger, message.id)?.body.user ?? "");
  const edited = isFromPerson(message)
    ? message
    : seat && { ...withoutReplyQuote(message), onBehalfOf: memberOf(seat) };
  if (edited) await receiveEdit(table, await toIncomingMessage(client, table, edited, false));
}

/** A large picture can be fetched scaled down, through Discord's media proxy. */
export function uploadOf(attachment: APIAttachment): Upload {
  const { width, height, proxy_url, size } = attachment;
  if (!width || !height || Math.max(width, height) <= MAX_EDGE_LENGTH) return downloadOf(attachment);
  const scale = MAX_EDGE_LENGTH / Math.max(width, height);
  const url = new URL(proxy_url);
  url.searchParams.set("width", String(Math.ceil(width * scale)));
  url.searchParams.set("height", String(Math.ceil(height * scale)));
  const scaled = downloadOf({
    ...attachment,
    url: url.href,
    size: size <= SMALL_ENOUGH_BYTES ? size : size * scale * scale,
  });
  return { ...downloadOf(attachment), scaled };
}

function downloadOf({ filename, size, url }: APIAttachment): Upload {
  const download = async (): Promise<Buffer | undefined> => {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (response.status >= 500) throw new Error(`the CDN answered ${response.status}`);
    return response.ok ? Buffer.from(await response.arrayBuffer()) : undefined;
  };
  return {
    name: filename,
    size,
    read: async () => (await withRetries(download, 2).catch(() => undefined)) ?? refuse(discordText.uploadFailed),
  };
}
