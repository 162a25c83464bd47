import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Clock } from "../base/clock.js";
import { inBackground, log } from "../base/log.js";
import type { Outbox, Pending } from "../store/outbox.js";
import type { Properties } from "../store/properties.js";
import type { Locale, Text } from "../text/language.js";
import { type ChannelAdapter, DeliveryFailure } from "./channel.js";
import { type Post, trouble } from "./post.js";
import { type DesiredPost, Reconciler } from "./reconciler.js";

const FIRST_RETRY_MS = 100;
/** Later posts wait this long for a command's answer, and then go ahead of it. */
const MAX_WAIT_FOR_ANSWER_MS = 1500;
const MAX_RETRY_MS = 30_000;
/** The wait also spares a preview for a quick reply, or for a remark before a tool call. */
const OPTIONAL_INTERVAL_MS = 150;
/** A channel that is always busy would otherwise collect one for every turn. */
const MAX_OPTIONAL_UPDATES = 50;
const BLOCKED_KEY_PREFIX = "blocked:";
const WARNING_TRIES = 5;

/** Shows a post's first page as a command's answer. Returns the message's id, or nothing if it is too late. */
export type Publish = (post: Post) => Promise<string | undefined>;

/**
 * Delivers the outbox to a channel, in order and each message once. Putting a key again edits its messages, and putting
 * null deletes them.
 */
export class OutboxSender {
  /** While nothing can be posted, this holds the reason. */
  blockedBy?: Text;
  onUnblocked?: () => void;
  #warned = false;
  readonly #reconciler: Reconciler;
  /** Previews and cosmetic edits are sent only when there is room, and are lost in a restart. */
  readonly #optional = new Map<string, DesiredPost>();
  /** The queue skips these keys, whose previews are still streaming or whose answers are overdue. */
  readonly #skipped = new Set<string>();
  /** These keys are going out as a command's answer. The queue waits for them, so that nothing overtakes one. */
  readonly #answering = new Set<string>();
  readonly #closing = new AbortController();
  #running?: Promise<void>;
  #optionalTimer?: NodeJS.Timeout;
  #optionalDue = false;
  #wake?: () => void;

  constructor(
    readonly outbox: Outbox<Post>,
    readonly adapter: ChannelAdapter,
    readonly properties: Properties,
    readonly locale: () => Locale,
    now: Clock,
  ) {
    this.#reconciler = new Reconciler(outbox, adapter, now);
    this.blockedBy = properties.get("obstacle");
  }

  /** Call it in the transaction that commits what the post shows. */
  put(post: Post | null, turn: number, key: string = randomUUID()): string {
    this.outbox.put(key, turn, post);
    if (post?.map) void this.adapter.prepare?.(post);
    this.#optional.delete(key);
    this.#skipped.delete(key);
    this.flush();
    return key;
  }

  /** Says whether a post with this key is shown or queued. */
  has(key: string): boolean {
    return this.outbox.messages(key).length > 0 || Boolean(this.outbox.pendingFor(key)?.post);
  }

  putOnce(key: string, post: Post, turn: number): void {
    if (!this.has(key)) this.put(post, turn, key);
  }

  /**
   * Detaches a post's messages from its key, so that the key's next post appears at the end of the channel. They stay as
   * they are, unless a last post is given for them. Null deletes them.
   */
  detach(key: string, turn: number, lastPost?: Post | null): void {
    const [messages, newKey] = [this.outbox.messages(key), randomUUID()];
    for (const message of messages) {
      this.outbox.forget(message);
      this.outbox.record({ ...message, key: newKey });
    }
    this.put(null, turn, key);
    if (lastPost !== undefined && messages.length) this.put(lastPost, turn, newKey);
  }

  sendWarning(why: Text): void {
    if (!this.#closing.signal.aborted) sendWarning(this.adapter, why[this.locale()]);
  }

  /** Shows uncommitted text. The outbox marks it for deletion until its key is `put`. */
  preview(key: string, post: Post, turn: number): void {
    this.#skipped.add(key);
    this.#queueOptional({ key, post, turn });
  }

  editWhenIdle(key: string, post: Post): void {
    const [first] = this.outbox.messages(key);
    if (first) this.#queueOptional({ key, post, turn: first.turn, editOnly: true });
  }

  /** Posts something that may be delayed or lost. */
  postWhenIdle(post: Post, turn: number): void {
    this.#queueOptional({ key: randomUUID(), post, turn });
  }

  /** Sends a post that was just put as the answer to a command. If that fails, the queue delivers it. */
  async answer(key: string, publish: Publish): Promise<void> {
    const wanted = this.outbox.pendingFor(key);
    const [page] = wanted?.post ? this.adapter.pages(wanted.post) : [];
    if (!wanted?.post || !page || this.outbox.messages(key).length) return;
    this.#answering.add(key);
    const overdue = setTimeout(() => {
      this.#skipped.add(key);
      this.flush();
    }, MAX_WAIT_FOR_ANSWER_MS);
    try {
      const message = this.#reconciler.recordAttempt(wanted, 0, page);
      const id = await publish(wanted.post);
      if (id) this.outbox.record({ ...message, id });
      else this.outbox.forget(message);
    } catch (err) {
      log.warn({ err }, "an answer failed, and goes to the channel instead");
    } finally {
      clearTimeout(overdue);
      for (const keys of [this.#answering, this.#skipped]) keys.delete(key);
      this.flush();
    }
  }

  /** Starts delivering, once the caller's transaction has committed. */
  flush(): void {
    this.#wake?.();
    this.#running ??= new Promise<void>((resolve) => setImmediate(resolve)).then(() => this.#drain());
    inBackground("delivery", this.#running);
  }

  get busy(): boolean {
    return this.#running !== undefined;
  }

  async settled(): Promise<void> {
    while (this.#running) await this.#running;
  }

  /** Undelivered posts stay on disk. */
  close(): void {
    clearTimeout(this.#optionalTimer);
    this.#closing.abort();
  }

  #queueOptional(wanted: DesiredPost): void {
    this.#optional.set(wanted.key, wanted);
    if (wanted.post?.map) void this.adapter.prepare?.(wanted.post);
    for (const key of [...this.#optional.keys()].slice(0, -MAX_OPTIONAL_UPDATES)) this.#optional.delete(key);
    this.#scheduleOptional();
  }

  #scheduleOptional(): void {
    this.#optionalTimer ??= setTimeout(() => {
      this.#optionalTimer = undefined;
      this.#optionalDue = true;
      this.flush();
    }, OPTIONAL_INTERVAL_MS).unref();
  }

  async #drain(): Promise<void> {
    const { signal } = this.#closing;
    try {
      for (let delay = FIRST_RETRY_MS; !signal.aborted; ) {
        const row = this.#next();
        if (row?.post && this.#redrawsMap(row) && !(await this.#prepare(row.post))) continue;
        if (row && this.#answering.has(row.key)) return;
        const optional = this.#optionalDue && !row ? this.#takeOptional() : undefined;
        if (!row && this.blockedBy) this.#setBlockedBy(undefined);
        if (!row && !optional) return;
        try {
          if (row) await this.#deliver(row);
          if (optional) await this.#sendOptional(optional);
          delay = FIRST_RETRY_MS;
        } catch (err) {
          if (signal.aborted) return;
          log.warn({ err }, "a post could not be delivered");
          if (err instanceof DeliveryFailure) return this.#setBlockedBy(err.text);
          await sleep(delay, undefined, { signal }).catch(() => undefined);
          delay = Math.min(delay * 2, MAX_RETRY_MS);
        }
      }
    } finally {
      this.#running = undefined;
    }
  }

  /** Editing a map takes a drawing and an upload, and changes no message's place, so the post behind it goes first. */
  #next(): Pending<Post> | undefined {
    const waiting = (more: number): Pending<Post>[] =>
      this.outbox.pending(this.#skipped.size + more).filter(({ key }) => !this.#skipped.has(key));
    const [first] = waiting(1);
    return first && this.#redrawsMap(first) ? (waiting(2)[1] ?? first) : first;
  }

  #redrawsMap({ key, post }: Pending<Post>): boolean {
    return Boolean(post?.map && this.outbox.messages(key).length);
  }

  /** Returns false if something else was queued, or the sender closed, before the post was ready. */
  #prepare(post: Post): Promise<boolean> {
    return new Promise((resolve) => {
      this.#wake = () => resolve(false);
      void Promise.resolve(this.adapter.prepare?.(post)).then(() => resolve(!this.#closing.signal.aborted));
    });
  }

  async #deliver(row: Pending<Post>): Promise<void> {
    const blocked = await this.#reconciler.reconcile(row, false);
    if (blocked && !row.key.startsWith(BLOCKED_KEY_PREFIX))
      this.put(trouble(blocked[this.locale()]), row.turn, BLOCKED_KEY_PREFIX + row.key);
    this.outbox.done(row.id);
  }

  #setBlockedBy(blockedBy: Text | undefined): void {
    if (blockedBy && !this.#warned) this.sendWarning(blockedBy);
    this.#warned = Boolean(blockedBy);
    this.blockedBy = blockedBy;
    this.properties.set("obstacle", blockedBy);
    if (!blockedBy) this.onUnblocked?.();
  }

  #takeOptional(): DesiredPost | undefined {
    this.#optionalDue = false;
    const optional = this.adapter.hasRoom() ? [...this.#optional.values()].at(-1) : undefined;
    if (optional) this.#optional.delete(optional.key);
    if (this.#optional.size) this.#scheduleOptional();
    return optional;
  }

  async #sendOptional(optional: DesiredPost): Promise<void> {
    if (this.#skipped.has(optional.key) && !this.outbox.messages(optional.key).length)
      this.outbox.put(optional.key, optional.turn, null);
    // Nothing depends on an optional update, and the next real post reports any lasting failure.
    await this.#reconciler
      .reconcile(optional, true)
      .catch((err: unknown) => log.debug({ err }, "a preview was dropped"));
  }
}

/** Sends plain text past the outbox, so it works with a full disk or without the right to embed. */
export function sendWarning(adapter: ChannelAdapter, words: string): void {
  const [page] = adapter.pages({ prose: `⚠️ ${words}` });
  const nonce = randomUUID().slice(0, 23);
  const send = async (tried = 1): Promise<unknown> =>
    page?.send(nonce).catch((err: unknown) => {
      if (err instanceof DeliveryFailure || tried === WARNING_TRIES) log.warn({ err }, "the table could not be told");
      else setTimeout(send, FIRST_RETRY_MS * 2 ** tried, tried + 1).unref();
    });
  inBackground("telling the table", send());
}
