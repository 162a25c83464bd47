import { setTimeout as sleep } from "node:timers/promises";
import { type Client, SnowflakeUtil } from "discord.js";
import { LRUCache } from "lru-cache";
import { messageByRef } from "../store/erasure.js";
import { receiveDeletion } from "../table/messages/receive.js";
import type { Table } from "../table/table.js";
import { MAX_CLOCK_SKEW_MS, type Message } from "./api.js";
import { isFromPerson, isFromWebhook } from "./reading.js";
import { type Original, type Pair, pairReposts } from "./repost-pairs.js";
import { applyRepost, candidatesIn, lineOf, REPOST_WINDOW_MS, storedLine } from "./reposts.js";

/** A repost and its original's deletion come within this time of each other, in either order. */
const MAX_GAP_MS = 15_000;
/** When a message is deleted at this age or less, the DM waits a moment for its repost. */
const MAX_AGE_TO_WAIT_MS = 5000;
const WAIT_MS = 2500;
const POLL_MS = 20;

interface Seen {
  channel: string;
  /** An older line is known only from the ledger. */
  message?: Message;
  /** This is when it arrived, or else when it was deleted. */
  at: number;
  isDeleted?: boolean;
  waitUntil?: number;
  /** A deleted line has this until its repost is found. */
  original?: Original;
  /** The message is the repost of this person's line. */
  repostFor?: string;
}

/** Remembers the last minute's messages, in memory only, to tell a proxy bot's deletion from a person's. */
export class RecentMessages {
  readonly #seen = new LRUCache<string, Seen>({ max: 2000, ttl: REPOST_WINDOW_MS, ttlAutopurge: true });

  constructor(
    readonly client: Client,
    readonly now: () => number,
  ) {}

  /** A message that is given a tag afterwards is reposted too, so a person's edit counts as an arrival. */
  remember(message: Message): void {
    if (isFromPerson(message) || (isFromWebhook(message) && !this.#seen.has(message.id)))
      this.#seen.set(message.id, { channel: message.channel_id, message, at: this.now() });
  }

  /** Remembers those missed messages that a proxy bot may not have finished with. */
  rememberMissed(page: Message[]): void {
    const since = this.now() - MAX_GAP_MS - MAX_CLOCK_SKEW_MS;
    for (const message of page)
      if (SnowflakeUtil.timestampFrom(message.id) > since && !this.#seen.has(message.id)) this.remember(message);
  }

  messagesIn(channel: string): Message[] {
    return this.#in(channel).flatMap(({ message }) => message ?? []);
  }

  /** Call it as soon as a deletion is heard of, and `applyDeletion` when its turn comes. */
  noteDeletion(id: string): void {
    const seen = this.#seen.get(id);
    if (!seen?.message || seen.isDeleted) return;
    const isFresh = isFromPerson(seen.message) && this.now() - seen.at <= MAX_AGE_TO_WAIT_MS;
    const waitUntil = isFresh ? performance.now() + WAIT_MS : 0;
    this.#seen.set(id, Object.assign(seen, { isDeleted: true, at: this.now(), waitUntil }));
  }

  /** Lets a channel's deletions count at once. A repost that comes later brings its line back. */
  stopWaiting(channel: string): void {
    for (const seen of this.#in(channel)) seen.waitUntil = 0;
  }

  /** Erases a line, unless it turns out to have been reposted. */
  async applyDeletion(table: Table, id: string): Promise<void> {
    const seen = this.#seen.get(id) ?? { channel: table.channel, at: this.now(), isDeleted: true };
    const original = this.#originalOf(table, id, seen);
    if (!original) return receiveDeletion(table, id);
    this.#seen.set(id, Object.assign(seen, { original }));
    const isWaiting = (): boolean => performance.now() < (seen.waitUntil ?? 0);
    const settle = async (): Promise<void> => {
      for (let waits = true; waits; ) {
        waits = isWaiting();
        const pair = this.#pairs(table, waits).find((one) => one.original.ref === id);
        if (pair) return this.#apply(table, pair);
        if (waits) await sleep(POLL_MS);
      }
      original.isUnlikely = true;
      await receiveDeletion(table, id);
    };
    await (seen.waitUntil && table.ledger.hasRef(id) ? table.scheduler.holdWhile(settle) : settle());
  }

  awaitsRepost(channel: string): boolean {
    return this.#in(channel).some(({ original }) => original);
  }

  /** Brings back the erased line that this message is the repost of, if there is one. */
  async applyLateRepost(table: Table, id: string): Promise<void> {
    const pair = this.#pairs(table, true).find(({ reposts }) => reposts.some(({ ref }) => ref === id));
    if (pair && this.#seen.get(pair.original.ref)?.original) await this.#apply(table, pair);
  }

  #in(channel: string): Seen[] {
    return [...this.#seen.values()].filter((seen) => seen.channel === channel);
  }

  #originalOf(table: Table, ref: string, { message, at, repostFor }: Seen): Original | undefined {
    if (message && isFromPerson(message))
      return { ...lineOf(this.client, table, message), user: message.author.id, at };
    const entry = messageByRef(table.ledger, ref);
    if (entry?.body.text) return { ...storedLine(table, { ...entry, ref }), at, isUnlikely: true };
    return message && repostFor
      ? { ...lineOf(this.client, table, message), user: repostFor, at, isUnlikely: true }
      : undefined;
  }

  /** With `orStanding`, lines that have not been deleted compete too, since their deletion may be on its way. */
  #pairs(table: Table, orStanding: boolean): Pair[] {
    const all = this.#in(table.channel);
    const candidates = all.flatMap(({ message, at, isDeleted, repostFor }) =>
      message && !isDeleted && !repostFor
        ? candidatesIn(this.client, table, message).map((one) => ({ ...one, at }))
        : [],
    );
    const originals = (candidates.length ? all : []).flatMap((seen) => {
      const { message, original, isDeleted } = seen;
      const competes = message && isFromPerson(message) && (isDeleted || orStanding);
      return original ?? ((competes && this.#originalOf(table, message.id, seen)) || []);
    });
    return pairReposts(originals, candidates, MAX_GAP_MS);
  }

  async #apply(table: Table, pair: Pair): Promise<void> {
    await applyRepost(this.client, table, pair);
    this.#seen.delete(pair.original.ref);
    for (const { ref } of pair.reposts) Object.assign(this.#seen.get(ref) ?? {}, { repostFor: pair.original.user });
  }
}
