import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { isAfter, type Message } from "./api.js";

// A proxy bot, such as PluralKit or Tupperbox, deletes a person's message and reposts it through a webhook, without the
// tag that marked it. Either may come first, and nothing but its words ties the repost to its author.

/** A repost and its original's deletion both come within this time of the original. */
export const REPOST_WINDOW_MS = 15_000;
/** When a message is deleted at this age or less, its repost may be yet to come. */
const MAX_AGE_TO_WAIT_MS = 5000;
const WAIT_MS = 2500;
const POLL_MS = 20;

export interface Original {
  ref: string;
  text: string;
  hasFiles: boolean;
}

/** A command's answer has a webhook's id too. */
export function isFromWebhook({ webhook_id, interaction_metadata, application_id }: Message): boolean {
  return Boolean(webhook_id) && !interaction_metadata && webhook_id !== application_id;
}

/** Drops the quotation that stands for a reply, which a webhook cannot make. */
export function withoutReplyQuote(message: Message): Message {
  return { ...message, content: message.content.replace(/^(> .*\n)+(?=\s*\S)/, "") };
}

/** Picks the later webhook message that repeats most of the original's words, or else its files. */
export function repostAmong(
  messages: Message[],
  original: Original,
  textOf = (message: Message): string => message.content,
): Message | undefined {
  const repeats = (message: Message): boolean =>
    message.content.trim()
      ? original.text.includes(textOf(message).trim())
      : original.hasFiles && message.attachments.length > 0;
  return messages
    .filter((message) => isFromWebhook(message) && isAfter(message.id, original.ref))
    .map(withoutReplyQuote)
    .filter(repeats)
    .sort((a, b) => b.content.length - a.content.length || (isAfter(a.id, b.id) ? 1 : -1))[0];
}

/** Remembers the last minute's messages, in memory only, to tell a proxy bot's deletion from a person's. */
export class RecentMessages {
  readonly #seen = new LRUCache<string, { message: Message; at: number }>({
    max: 2000,
    ttl: 60_000,
    ttlAutopurge: true,
  });

  constructor(readonly now: () => number) {}

  remember(message: Message): void {
    this.#seen.set(message.id, { message, at: this.now() });
  }

  /** Forgets a message that has just been deleted. Returns a function that waits for its repost, if it may have one. */
  deleted(id: string): (() => Promise<Message | undefined>) | undefined {
    const { message, at = 0 } = this.#seen.get(id) ?? {};
    this.#seen.delete(id);
    const age = this.now() - at;
    if (!message || message.webhook_id || age > REPOST_WINDOW_MS) return undefined;
    const original = { ref: id, text: message.content, hasFiles: message.attachments.length > 0 };
    const deadline = performance.now() + (age > MAX_AGE_TO_WAIT_MS ? 0 : WAIT_MS);
    return async () => {
      for (; ; await sleep(POLL_MS)) {
        const nearby = [...this.#seen.values()].flatMap((one) =>
          one.message.channel_id === message.channel_id ? one.message : [],
        );
        const repost = repostAmong(nearby, original);
        // Each repost stands for one message.
        if (repost) this.#seen.delete(repost.id);
        if (repost || performance.now() >= deadline) return repost;
      }
    };
  }
}
