import { existsSync } from "node:fs";
import { join } from "node:path";
import { log } from "../base/log.js";
import { fileIdOf } from "../base/moves.js";
import type { Server } from "../hosting/server.js";
import { STATE_FILE } from "../store/campaign-store.js";
import { newestEntry } from "../store/queries.js";
import { decidedMessages, releaseMessage } from "../table/messages/held.js";
import type { Table } from "../table/table.js";
import { type Api, idAt, isAfter, isRefused, type Message } from "./api.js";
import { compareWithChannel } from "./compare.js";
import { lackedIn } from "./failures.js";
import type { RecentMessages } from "./recent.js";
import { linesAmong } from "./reposts.js";

/** The id of a channel's last message is null if it has none, and undefined if it is not known. */
export type Newest = string | null | undefined;

const MIN_RETRY_MS = 1000;
const MAX_RETRY_MS = 600_000;

interface Backlog {
  /** Reading starts after this id, whatever the index says. */
  after?: string;
  /** The index did not know the channel, so its ledger says where we left off. */
  unindexed?: boolean;
  /** The channel had no folder up to this id, so a campaign that is new to it reads only what came later. */
  awayUntil?: string;
  failingSince?: number;
}

export function markRead(server: Server, channel: string, id: string): void {
  if (isAfter(id, server.store.indexed(channel)?.last_read ?? "0")) server.store.updateIndex(channel, "last_read", id);
}

/** Knows what each channel may have said or changed that its table has not heard, and fetches it. */
export class CatchUp {
  readonly #backlogs = new Map<string, Backlog>();
  /** Maps a channel to the database whose recent messages are known to match it. */
  readonly #compared = new Map<string, string>();
  /** These channels have had a campaign. Its folder, or its whole server's, may be away for a while. */
  readonly #servers = new Map<string, Server>();

  constructor(
    readonly api: Api,
    readonly recent: RecentMessages,
    readonly deliver: (table: Table, message: Message) => Promise<void>,
  ) {}

  hasBacklog(channel: string): boolean {
    return this.#backlogs.has(channel);
  }

  isBehind(server: Server, channel: string): boolean {
    const [folder, table] = [server.folders.of(channel), server.tables.get(channel)];
    if (!folder) return false;
    const hasNewcomers = table !== undefined && decidedMessages(table).length > 0;
    return (
      this.hasBacklog(channel) || this.#compared.get(channel) !== fileIdOf(join(folder, STATE_FILE)) || hasNewcomers
    );
  }

  /** Notes that an edit or a deletion may have gone unheard. */
  doubt(channel: string): void {
    this.#compared.delete(channel);
  }

  /** Notes a message in a channel that has no folder. If its campaign comes back, it is woken and reads the message. */
  missed(channel: string, id: string): void {
    const server = this.#servers.get(channel);
    if (!server?.store.indexed(channel)?.last_read) return;
    this.#backlogs.set(channel, { ...this.#backlogs.get(channel), awayUntil: id });
    server.alarms.set(channel, server.host.now());
  }

  /** Notes that we have not been listening. Says whether the campaign has unread messages or unfinished work. */
  reconnected(server: Server, channel: string, newest: Newest): boolean {
    this.doubt(channel);
    this.#servers.set(channel, server);
    const { last_read, wake_at, file_stamp } = server.store.indexed(channel) ?? {};
    if (wake_at) server.alarms.set(channel, wake_at);
    if (!file_stamp) server.noteDatabase(channel);
    if (!last_read && !existsSync(join(server.folders.of(channel) ?? "", STATE_FILE))) {
      markRead(server, channel, newest ?? idAt(Date.now()));
      return false;
    }
    const unread = !last_read || Boolean(newest && isAfter(newest, last_read));
    if (unread || newest === undefined)
      this.#backlogs.set(channel, { unindexed: !last_read, ...this.#backlogs.get(channel) });
    if (newest && unread && !server.folders.of(channel)) this.missed(channel, newest);
    return unread || wake_at === 0;
  }

  /** Notes that an event could not be dealt with, and sets a time to try again that doubles with each failure. */
  failed(server: Server, channel: string, messageId?: string): void {
    this.doubt(channel);
    const now = server.host.now();
    const backlog = this.#backlogs.get(channel) ?? { after: messageId && String(BigInt(messageId) - 1n) };
    backlog.failingSince ??= now;
    this.#backlogs.set(channel, backlog);
    server.alarms.set(channel, now + Math.min(Math.max(now - backlog.failingSince, MIN_RETRY_MS), MAX_RETRY_MS));
  }

  /** Opens the channel's campaign and brings it up to date. No turn starts meanwhile. */
  async run(server: Server, channel: string): Promise<Table | undefined> {
    const table = await server.open(channel);
    if (table) this.#servers.set(channel, server);
    if (!table || !this.isBehind(server, channel)) return table;
    const catchUp = async (): Promise<void> => {
      await this.#playHeldMessages(table);
      const read = await this.#readBacklog(server, table);
      if (this.#compared.get(channel) !== table.fileId) await this.#compare(table, read);
      table.sender.flush();
    };
    await table.scheduler.holdWhile(catchUp).finally(table.keepOpen());
    return table;
  }

  /** Fetches a new player's first messages as they are now, so that an edit or a deletion since counts. */
  async #playHeldMessages(table: Table): Promise<void> {
    for (const { user, ref } of decidedMessages(table)) {
      const player = table.seats.player(user);
      const message =
        player &&
        (await this.api
          .message(table.env.server, table.channel, ref)
          .catch((error: unknown) => (isRefused(error) ? undefined : Promise.reject(error))));
      if (message)
        await this.deliver(table, { ...message, onBehalfOf: { id: user, name: player.name }, wasHeld: true });
      releaseMessage(table, ref);
    }
  }

  /** Waits as long as it takes, because a later message must not be marked read before these are. */
  async #readBacklog(server: Server, table: Table): Promise<Set<string>> {
    const { channel } = table;
    const read = new Set<string>();
    const backlog = this.#backlogs.get(channel);
    if (!backlog) return read;
    const after =
      (table.movedIn ? backlog.awayUntil : undefined) ?? backlog.after ?? whereReadingStopped(server, table, backlog);
    server.store.updateIndex(channel, "last_read", after);
    const begun = { failingSince: backlog.failingSince };
    this.#backlogs.set(channel, begun);
    try {
      for await (const page of this.api.history(server.id, channel, after)) {
        this.recent.rememberMissed(page);
        for (const message of linesAmong(this.api.client, table, page, this.recent.messagesIn(channel))) {
          // Only a message that is new to the ledger needs no comparing.
          if (!table.ledger.hasRef(message.id)) read.add(message.id);
          await this.deliver(table, message);
        }
        markRead(server, channel, page.at(-1)?.id ?? after);
      }
    } catch (err) {
      if (!isRefused(err)) throw err;
      log.warn({ err, channel }, "missed messages could not be read");
    }
    // The gateway may have been lost again meanwhile.
    if (this.#backlogs.get(channel) === begun) this.#backlogs.delete(channel);
    return read;
  }

  /** If Discord will not show the history, play goes on, and the comparison is tried again at the next use. */
  async #compare(table: Table, known: Set<string>): Promise<void> {
    const { channel } = table;
    if (lackedIn(this.api.client, channel, ["ViewChannel", "ReadMessageHistory"]).length) return;
    try {
      await compareWithChannel(this.api, table, known);
      this.#compared.set(channel, table.fileId);
    } catch (err) {
      log.warn({ err, channel }, "recent messages could not be compared with the channel");
    }
  }
}

/** A folder that is new to its channel ignores the channel's earlier messages. */
function whereReadingStopped(server: Server, table: Table, { unindexed }: Backlog): string {
  const indexed = unindexed ? undefined : server.store.indexed(table.channel)?.last_read;
  const stopped = indexed ?? idAt((table.movedIn ? undefined : newestEntry(table.ledger)?.at) ?? Date.now());
  const dropped = table.properties.get("lastDropped") ?? "0";
  return isAfter(dropped, stopped) ? dropped : stopped;
}
