import { setTimeout as sleep } from "node:timers/promises";
import type { APIChannel, GatewayGuildCreateDispatchData } from "discord.js";
import { LRUCache } from "lru-cache";
import { log } from "../base/log.js";
import { sendWarning } from "../delivery/sender.js";
import type { ServerDirectory } from "../hosting/registry.js";
import type { Server } from "../hosting/server.js";
import { sqliteCode } from "../store/sqlite.js";
import { explainError } from "../table/explain.js";
import { decidedMessages } from "../table/messages/held.js";
import type { Table } from "../table/table.js";
import { discordText } from "../text/discord.js";
import { localeOf, type Text } from "../text/language.js";
import { type Api, isAfter, type Message } from "./api.js";
import { CatchUp, markRead, type Newest } from "./catch-up.js";
import { applyEdit, isEdit, isFromPerson, isFromWebhook } from "./reading.js";
import { RecentMessages } from "./recent.js";
import { receiveLine } from "./typed.js";

export type Place = { guild_id?: string; channel_id: string };

/** A command waits this long for its channel to be caught up, and then goes ahead. */
const MAX_COMMAND_WAIT_MS = 10_000;

const newestIn = (channel: APIChannel): Newest => ("last_message_id" in channel && channel.last_message_id) || null;

/** Brings a channel's messages to its table in order, whether they arrive live or were typed while we were away. */
export class Inbox {
  readonly #queues = new Map<string, Promise<void>>();
  /** Holds each channel's latest edit or deletion until it has been applied. */
  readonly #changes = new Map<string, Promise<void>>();
  /** These channels were recently warned that their campaign cannot be played. */
  readonly #warned = new LRUCache<string, true>({ max: 1000, ttl: 60_000 });
  readonly #catchUp: CatchUp;
  readonly #recent: RecentMessages;

  constructor(
    readonly api: Api,
    readonly servers: ServerDirectory,
    now: () => number,
  ) {
    this.#recent = new RecentMessages(api.client, now);
    this.#catchUp = new CatchUp(api, this.#recent, (table, message) => this.#deliver(table, message));
  }

  async receive(message: Message & Place): Promise<void> {
    const { id, channel_id: channel } = message;
    if (!this.#serverOf(message)) return this.#catchUp.missed(channel, id);
    this.#recent.remember(message);
    const job = async (server: Server): Promise<void> => {
      const hasBacklog = this.#catchUp.hasBacklog(channel);
      const matters = isFromPerson(message) || (isFromWebhook(message) && this.#recent.awaitsRepost(channel));
      const table = matters ? await this.#open(server, channel) : undefined;
      if (matters && !table) return this.#catchUp.missed(channel, id);
      if (table) {
        server.typing.delete(`${channel} ${message.author.id}`);
        await (isFromPerson(message) ? this.#deliver(table, message) : this.#recent.applyLateRepost(table, id));
        table.sender.flush();
      }
      if (table || !hasBacklog) markRead(server, channel, id);
    };
    return this.#inOrder(message, job, isFromPerson(message) ? id : undefined);
  }

  async edited(message: Message & Place): Promise<void> {
    if (!isEdit(message)) return;
    if (isFromPerson(message) && this.#serverOf(message)) this.#recent.remember(message);
    await this.#change(message, async (server) => {
      const table = await this.#open(server, message.channel_id);
      if (table) await applyEdit(this.api.client, table, message);
      else this.#catchUp.doubt(message.channel_id);
    });
  }

  deleted(event: Place & ({ id: string } | { ids: string[] })): Promise<void> {
    const ids = "ids" in event ? event.ids : [event.id];
    for (const id of ids) this.#recent.noteDeletion(id);
    return this.#change(event, async (server) => {
      const table = await server.open(event.channel_id);
      if (!table) return this.#catchUp.doubt(event.channel_id);
      for (const id of ids) await this.#recent.applyDeletion(table, id);
    });
  }

  async typing({ guild_id, channel_id, user_id }: Place & { user_id: string }): Promise<void> {
    await this.#inOrder({ guild_id, channel_id }, (server) => void server.typing.set(`${channel_id} ${user_id}`, true));
  }

  /** Opens only the campaigns that have unfinished work or unread messages. The rest catch up when they are used. */
  async connected({ id, channels = [], threads = [] }: GatewayGuildCreateDispatchData): Promise<void> {
    const server = this.servers.server(id);
    const bound = server?.channels() ?? [];
    if (!server || !bound.length) return;
    // Archived threads are not listed.
    const newest = new Map([...channels, ...threads].map((channel) => [channel.id, newestIn(channel)]));
    await Promise.all(
      server.store.db.transaction(() =>
        bound.map((channel) => this.#reconnected(server, channel, newest.get(channel))),
      ),
    );
  }

  /** Looks at a channel again, since a permission may have been granted or a thread unlocked. */
  async changed(channel: APIChannel & { guild_id?: string }): Promise<void> {
    const server = this.#serverOf({ guild_id: channel.guild_id, channel_id: channel.id });
    const archived = "thread_metadata" in channel && channel.thread_metadata?.archived;
    if (server && !archived) await this.#reconnected(server, channel.id, newestIn(channel));
  }

  /** Resolves once a campaign's history may be read, because what its channel has changed is in it. */
  async caughtUp(place: Place): Promise<void> {
    const { channel_id: channel } = place;
    const server = this.#serverOf(place);
    if (!server) return;
    this.#recent.stopWaiting(channel);
    const catchingUp = async (): Promise<void> => {
      await this.#ownCaughtUp(server, channel);
      await this.#ancestorsCaughtUp(server, server.tables.get(channel) ?? (await server.open(channel)));
    };
    const timer = new AbortController();
    const overdue = sleep(MAX_COMMAND_WAIT_MS, undefined, { signal: timer.signal });
    // If the campaign cannot be opened, whatever uses it next says why.
    await Promise.race([catchingUp(), overdue]).catch(() => undefined);
    timer.abort();
  }

  /** Plays the first messages of anyone who has just taken a seat. */
  async admitNewcomers(place: Place): Promise<void> {
    const table = this.#serverOf(place)?.tables.get(place.channel_id);
    if (table && decidedMessages(table).length) await this.wake(place);
  }

  /** Catches a campaign up and lets its DM go on. */
  wake(place: Place): Promise<void> {
    return this.#inOrder(place, async (server) => (await this.#open(server, place.channel_id))?.scheduler.wake());
  }

  #reconnected(server: Server, channel: string, newest: Newest): Promise<void> | undefined {
    if (!this.#catchUp.reconnected(server, channel, newest)) return undefined;
    const place = { guild_id: server.id, channel_id: channel };
    // A comparison that is under way began before the gap, and so does not count.
    void this.#inOrder(place, () => this.#catchUp.doubt(channel));
    return this.wake(place);
  }

  /** Call it only in the channel's queue. */
  async #open(server: Server, channel: string): Promise<Table | undefined> {
    await this.#ancestorsCaughtUp(server, await server.open(channel));
    return this.#catchUp.run(server, channel);
  }

  async #ownCaughtUp(server: Server, channel: string): Promise<void> {
    await this.#changes.get(channel);
    if (this.#catchUp.isBehind(server, channel))
      await this.#inOrder({ guild_id: server.id, channel_id: channel }, () => this.#catchUp.run(server, channel));
  }

  /** A branch holds its ancestors' messages too. Only older channels count, so no two can wait for each other. */
  async #ancestorsCaughtUp(server: Server, table: Table | undefined): Promise<void> {
    const ancestors = table?.properties.get("lineage")?.ancestors ?? [];
    if (!table || !ancestors.length) return;
    for (const { channel } of ancestors)
      if (server.folders.of(channel) && isAfter(table.channel, channel)) await this.#ownCaughtUp(server, channel);
    if (server.people.erasuresAfter(table.properties.get("lastErasure")).length) await server.people.finishErasures();
  }

  async #deliver(table: Table, message: Message): Promise<void> {
    const release = table.keepOpen();
    try {
      await receiveLine(this.api.client, this.servers, table, message);
      // The ledger cannot tell that this one was read, should the index be lost.
      if (!table.ledger.hasRef(message.id) && isAfter(message.id, table.properties.get("lastDropped") ?? "0"))
        table.properties.set("lastDropped", message.id);
    } catch (error) {
      // A message that the disk refused is read again. One that is itself at fault must not hold up the rest.
      if (table.closed || sqliteCode(error)) throw error;
      this.#warn(table.env.server, table.channel, explainError(error));
    } finally {
      release();
    }
  }

  #serverOf({ guild_id, channel_id }: Place): Server | undefined {
    const server = guild_id === undefined ? undefined : this.servers.server(guild_id);
    return server?.folders.of(channel_id) ? server : undefined;
  }

  async #change(place: Place, job: (server: Server) => Promise<void>): Promise<void> {
    const { channel_id: channel } = place;
    // The channel's folder may have been moved away, and may come back.
    if (!this.#serverOf(place)) return this.#catchUp.doubt(channel);
    const applied = this.#inOrder(place, job);
    this.#changes.set(channel, applied);
    await applied;
    if (this.#changes.get(channel) === applied) this.#changes.delete(channel);
  }

  /** Queues a job behind the channel's others. If it fails, the channel is read again, from `messageId` if given. */
  async #inOrder(place: Place, job: (server: Server) => unknown, messageId?: string): Promise<void> {
    const { channel_id: channel } = place;
    const server = this.#serverOf(place);
    if (!server) return;
    const queued: Promise<void> = (this.#queues.get(channel) ?? Promise.resolve())
      .then(async () => void (await job(server)))
      .catch((error: unknown) => {
        this.#catchUp.failed(server, channel, messageId);
        const why = explainError(error);
        log.warn({ folder: server.folders.of(channel) }, why.en);
        if (messageId) this.#warn(server.id, channel, why, discordText.willReadAgain);
      })
      .finally(() => this.#queues.get(channel) === queued && this.#queues.delete(channel));
    this.#queues.set(channel, queued);
    await queued;
  }

  #warn(server: string, channel: string, ...sentences: Text[]): void {
    const own = this.servers.server(server);
    if (!own || this.#warned.has(channel)) return;
    this.#warned.set(channel, true);
    const locale = own.localeOf(channel) ?? localeOf(this.api.client.guilds.cache.get(server)?.preferredLocale ?? "en");
    sendWarning(own.host.adapter(server, channel), sentences.map((sentence) => sentence[locale]).join(" "));
  }
}
