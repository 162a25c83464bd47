import { type APIMessage, RESTJSONErrorCodes, Routes, SnowflakeUtil } from "discord.js";
import { postsPlaceHere, recentMessages } from "../store/messages.js";
import { receiveDeletion } from "../table/messages/receive.js";
import type { Table } from "../table/table.js";
import { type Api, idAt, isAfter, isRefused, PAGE } from "./api.js";
import { applyEdit, revisionOf } from "./reading.js";
import { pairReposts } from "./repost-pairs.js";
import { applyRepost, candidatesIn, REPOST_WINDOW_MS, storedLine } from "./reposts.js";

const MAX_COMPARED = 100;
const MAX_PAGES = 5;
/** A line that the DM answers at once has its first post within this time. */
const MAX_ANSWER_MS = 60_000;

interface Fetched {
  messages: APIMessage[];
  /** The stored messages that the fetch would have shown if they were still there. */
  covered: string[];
}

const idAfter = (ref: string, ms: number): string => idAt(SnowflakeUtil.timestampFrom(ref) + ms);
const lastRepostId = (ref: string): string => idAfter(ref, REPOST_WINDOW_MS);

/** Fetches pages back from the newest of these refs, and skips the stretches of the channel that lie between them. */
async function fetchAround(api: Api, table: Table, refs: string[]): Promise<Fetched> {
  const fetched: Fetched = { messages: [], covered: [] };
  const { channel, env } = table;
  let floor: string | undefined;
  for (let pages = 0, [next] = refs; next && pages < MAX_PAGES; pages++, next = refs[fetched.covered.length]) {
    const before: string = floor && isAfter(lastRepostId(next), floor) ? floor : lastRepostId(next);
    const query = new URLSearchParams({ before, limit: String(PAGE) });
    const page = await api.read<APIMessage[]>(env.server, Routes.channelMessages(channel), query);
    // Without Read Message History a page is empty too, but asking for one message is refused.
    for (const ref of page.length ? [] : new Set([next, ...refs.slice(-1)]))
      if (await api.message(env.server, channel, ref)) throw new Error("the channel's history is hidden");
    const oldest = page.reduce((id, one) => (isAfter(id, one.id) ? one.id : id), before);
    fetched.messages.push(...page);
    fetched.covered = page.length < PAGE ? refs : refs.filter((ref) => !isAfter(oldest, ref));
    floor = oldest;
  }
  return fetched;
}

/**
 * Applies the edits and deletions of a table's recent messages that were made while we were not listening. If Discord
 * does not show the history, it throws and changes nothing. `known` holds the messages that have only just been fetched.
 */
export async function compareWithChannel(api: Api, table: Table, known: Set<string>): Promise<void> {
  const { ledger, properties } = table;
  // A branch or a moved folder has messages from another channel.
  const movedInAt = properties.get("movedInAt");
  const stored = recentMessages(ledger, MAX_COMPARED + known.size)
    .filter(({ id, ref }) => id > (movedInAt ?? 0) && !known.has(ref))
    .sort((a, b) => (isAfter(a.ref, b.ref) ? -1 : 1));
  const refs = stored.map(({ ref }) => ref);
  const { messages, covered } = await fetchAround(api, table, refs).catch((error: unknown): Fetched => {
    // A channel that is gone has nothing more to say about the story.
    if (isRefused(error) && error.code === RESTJSONErrorCodes.UnknownChannel) return { messages: [], covered: [] };
    throw error;
  });
  const shown = new Map(messages.map((message) => [message.id, message]));
  const compared = stored.slice(0, covered.length).reverse();
  // Format 1 did not record when a folder moved in.
  const isFromHere = (entry: (typeof stored)[number]): boolean =>
    movedInAt !== undefined ||
    (!isAfter(table.channel, entry.ref) && postsPlaceHere(ledger, entry, idAfter(entry.ref, MAX_ANSWER_MS)));
  const gone = compared.filter((entry) => !shown.has(entry.ref) && isFromHere(entry));
  const candidates = gone.length ? messages.flatMap((message) => candidatesIn(api.client, table, message)) : [];
  const pairs = pairReposts(
    gone.map((entry) => storedLine(table, entry)),
    candidates,
    REPOST_WINDOW_MS,
  );
  for (const { ref } of gone) {
    const pair = pairs.find(({ original }) => original.ref === ref);
    await (pair ? applyRepost(api.client, table, pair) : receiveDeletion(table, ref));
  }
  // One edit that cannot be read holds up no other, and is tried again.
  const errors: unknown[] = [];
  for (const { ref, body } of compared) {
    const message = shown.get(ref);
    if (message && revisionOf(message) !== body.revision)
      await applyEdit(api.client, table, message).catch((error: unknown) => errors.push(error));
  }
  if (errors.length) throw errors[0];
}
