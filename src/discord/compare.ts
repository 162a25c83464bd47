import { type APIMessage, RESTJSONErrorCodes, Routes, SnowflakeUtil } from "discord.js";
import { recentMessages } from "../store/messages.js";
import { receiveDeletion } from "../table/messages/receive.js";
import type { Table } from "../table/table.js";
import { type Api, idAt, isAfter, isRefused, PAGE } from "./api.js";
import { applyEdit, toRepost } from "./reading.js";
import { REPOST_WINDOW_MS, repostAmong } from "./reposts.js";

const MAX_COMPARED = 100;
const MAX_PAGES = 5;

interface Fetched {
  messages: APIMessage[];
  /** The stored messages that the fetch would have shown if they were still there. */
  covered: string[];
}

const lastRepostId = (ref: string): string => idAt(SnowflakeUtil.timestampFrom(ref) + REPOST_WINDOW_MS);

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
 * fails or refuses, it throws and changes nothing. `known` holds the messages that have only just been fetched.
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
  let isFromHere = movedInAt !== undefined;
  for (const { ref, body } of stored.slice(0, covered.length).reverse()) {
    const message = shown.get(ref);
    // Format 1 did not record when a folder moved in, so its own messages are known from the first that is still here.
    isFromHere ||= message !== undefined;
    if (message) await applyEdit(api.client, table, message);
    else if (isFromHere) {
      const asRepost = (one: APIMessage) => toRepost(api.client, table, one);
      const unclaimed = messages.filter(({ id }) => isAfter(lastRepostId(ref), id) && !ledger.hasRef(id));
      const original = { ref, text: body.text, hasFiles: ledger.hasRef(`${ref}@files`) };
      const repost = repostAmong(unclaimed, original, (one) => asRepost(one).text);
      await receiveDeletion(table, ref, async () => repost && asRepost(repost));
    }
  }
}
