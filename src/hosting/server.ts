import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { undoUnfinishedChanges } from "../archive/file-changes.js";
import { inBackground, log } from "../base/log.js";
import { fileIdOf } from "../base/moves.js";
import { CampaignFolder, loadInSlices } from "../campaign/campaign.js";
import type { Layers } from "../campaign/files.js";
import { ensureInstructions } from "../campaign/instructions.js";
import type { Model } from "../dm/model.js";
import { isReleased } from "../store/backup-swap.js";
import { SERVER_FILE, ServerStore } from "../store/server-store.js";
import type { TableEnvironment } from "../table/environment.js";
import { RateLimit } from "../table/messages/rate-limit.js";
import type { Table } from "../table/table.js";
import { warnOfBudget } from "../table/turn/notices.js";
import type { Locale } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { storeText } from "../text/store.js";
import { Budget } from "./budget.js";
import { copyFinished, databaseStamp } from "./copies.js";
import type { Folders } from "./folders.js";
import type { Host } from "./host.js";
import { openKeptUp, openTable, turnToOpen } from "./open-table.js";
import { People } from "./people.js";
import type { Upkeep } from "./upkeep.js";

const IDLE_MS = 60_000;
/** A folder that has only just appeared may be a copy that is still being made. */
const SETTLE_MS = 2000;
/** Discord repeats its typing event about every ten seconds. */
const TYPING_TTL_MS = 10_000;

/** Holds a server's campaigns, and keeps open only those in use. */
export class Server {
  readonly tables = new Map<string, Table>();
  readonly budget: Budget = new Budget(this);
  readonly people: People = new People(this);
  readonly rateLimit: RateLimit;
  /** The keys are `channel user`. They are kept here so that typing opens no campaign. */
  readonly typing = new LRUCache<string, true>({ maxSize: 1000, sizeCalculation: () => 1, ttl: TYPING_TTL_MS });
  /** Maps a closed campaign's channel to the time when it next has work. */
  readonly alarms = new Map<string, number>();
  #store?: ServerStore;
  #storeId = "";

  constructor(
    readonly host: Host,
    readonly id: string,
    readonly folder: string,
    readonly folders: Folders,
  ) {
    this.rateLimit = new RateLimit(host.messagesPerMinute);
  }

  get layers(): Layers {
    return { host: this.host.home, server: this.folder };
  }

  /** People's files and erasures are kept here, and reach the campaigns that are inside. */
  get peopleFolder(): string {
    return this.folder;
  }

  upkeepOf(campaign: string): Upkeep {
    return { layers: { ...this.layers, campaign }, peopleFolder: this.peopleFolder };
  }

  /** Makes the server's folder if it has none yet. */
  get store(): ServerStore {
    if (!this.#store) {
      mkdirSync(this.folder, { recursive: true });
      this.#store = ServerStore.openOrRenew(this.folder);
      this.#storeId = fileIdOf(join(this.folder, SERVER_FILE));
    }
    return this.#store;
  }

  /** Lists the channels that have a campaign, including any whose folder is away. */
  channels(): string[] {
    const indexed = existsSync(join(this.folder, SERVER_FILE)) ? this.store.index() : [];
    return [...new Set([...this.folders.channels(), ...indexed.flatMap((row) => (row.last_read ? row.channel : []))])];
  }

  /** Returns the host's model, charged to a channel and held to the budget. */
  modelFor(channel: string): Model | undefined {
    return this.host.model && this.budget.meter(this.host.model, channel, () => warnOfBudget(this.tables.get(channel)));
  }

  /** Opens the channel's campaign, if it has one. Any upkeep that it needs is done first, off the event loop. */
  async open(channel: string): Promise<Table | undefined> {
    const folder = this.folders.of(channel);
    const isOpen = (): boolean => this.tables.get(channel)?.displaced === false;
    const stamp = folder && !isOpen() && this.store.indexed(channel)?.file_stamp;
    if (stamp && stamp !== databaseStamp(folder)) await copyFinished(folder, isOpen);
    if (folder && !isOpen() && !databaseStamp(folder)) await ensureInstructions(folder);
    if (folder && !this.tables.has(channel)) await loadInSlices({ ...this.layers, campaign: folder });
    if (folder && !isOpen()) await turnToOpen();
    return folder ? openKeptUp(this.upkeepOf(folder), () => this.table(channel)) : this.table(channel);
  }

  /** Gives the language of a channel's campaign from its files alone, so it works when the campaign will not open. */
  localeOf(channel: string): Locale | undefined {
    const campaign = this.folders.of(channel);
    return campaign
      ? new CampaignFolder({ ...this.layers, campaign }).withoutContent().settings.rules.locale
      : undefined;
  }

  /** Works like `open` without waiting, and may throw NeedsUpkeep. */
  table(channel: string): Table | undefined {
    const folder = this.folders.of(channel);
    const open = this.tables.get(channel);
    if (open?.folder === folder && !open?.displaced) return open;
    this.#closeStoreIfSwapped();
    if (open) this.closeTable(open);
    if (!folder) return undefined;
    if (isReleased(folder, this.host.home)) refuse(storeText.inUse);
    undoUnfinishedChanges(folder);
    // An open campaign counts as having work, so that the next start picks it up after a crash.
    this.store.updateIndex(channel, "wake_at", 0);
    const env: TableEnvironment = {
      ...this.host,
      server: this.id,
      channel,
      folder,
      layers: { ...this.layers, campaign: folder },
      model: this.modelFor(channel),
      adapter: this.host.adapter(this.id, channel),
      rateLimit: this.rateLimit,
      budget: this.budget,
      people: this.people,
      isTyping: (user) => this.typing.has(`${channel} ${user}`),
    };
    const table = openTable(env);
    this.tables.set(channel, table);
    this.noteDatabase(channel);
    table.sender.flush();
    return table;
  }

  /** Records the database that a channel's folder has now, if it has one. */
  noteDatabase(channel: string): void {
    const folder = this.folders.of(channel);
    const stamp = folder && databaseStamp(folder);
    if (stamp) this.store.updateIndex(channel, "file_stamp", stamp);
  }

  closeTable(table: Table): void {
    this.tables.delete(table.channel);
    try {
      const { hasWork } = table.scheduler;
      const [waitsUntil] = [table.scheduler.waitsUntil ?? [], table.fightClock.dueAt ?? []]
        .flat()
        .sort((a, b) => a - b);
      const unsent = table.sender.outbox.pending(1).length > 0;
      const wakeAt = waitsUntil ?? (table.displaced && (unsent || hasWork) ? this.host.now() + SETTLE_MS : undefined);
      if (wakeAt) this.alarms.set(table.channel, wakeAt);
      this.store.updateIndex(
        table.channel,
        "wake_at",
        unsent || (hasWork && !table.scheduler.waitsUntil) ? 0 : (waitsUntil ?? null),
      );
    } catch (err) {
      log.error({ err, folder: table.folder }, "a campaign could not be put away tidily");
    } finally {
      table.close();
    }
    // Closing writes to the database. A stamp that is out of date costs only a short wait.
    try {
      if (!table.displaced) this.noteDatabase(table.channel);
    } catch (err) {
      log.warn({ err, folder: table.folder }, "a closed campaign could not be indexed");
    }
  }

  /** Closes the campaigns that are idle, moved or wanted by a restore, and wakes those whose time has come. */
  tick(wake = async (channel: string): Promise<void> => (await this.open(channel))?.scheduler.wake()): void {
    const now = this.host.now();
    this.#closeStoreIfSwapped();
    for (const table of this.tables.values()) {
      const isIdle = now - (table.idleSince ?? now) > IDLE_MS;
      if (isIdle || table.displaced || isReleased(table.folder, this.host.home)) this.closeTable(table);
    }
    for (const [channel, at] of this.alarms) {
      const isAway = at <= now + SETTLE_MS && !this.folders.of(channel);
      if (isAway) this.alarms.set(channel, now + SETTLE_MS);
      if (at > now || isAway) continue;
      this.alarms.delete(channel);
      inBackground("waking a campaign", wake(channel));
    }
  }

  /** While the server's folder is only away, the store stays open, because opening another would make a new folder. */
  #closeStoreIfSwapped(): void {
    if (this.#store && ![this.#storeId, ""].includes(fileIdOf(join(this.folder, SERVER_FILE)))) this.#closeStore();
  }

  #closeStore(): void {
    this.#store?.close();
    this.#store = undefined;
  }

  close(): void {
    for (const table of this.tables.values()) this.closeTable(table);
    this.people.close();
    this.#closeStore();
  }
}
