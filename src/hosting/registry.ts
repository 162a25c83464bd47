import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { log } from "../base/log.js";
import { clearStagings } from "../store/staging.js";
import type { Table } from "../table/table.js";
import { ChannelFolders } from "./folders.js";
import type { Host } from "./host.js";
import { Server } from "./server.js";

export interface ServerDirectory {
  /** Returns the server, if it may play. */
  server(id: string): Server | undefined;
  /** Works like `server`, and also lets a host admit a new one. It creates nothing on disk. */
  admit(id: string, isHost: boolean): Server | undefined;
}

export class ServerRegistry implements ServerDirectory {
  readonly #servers = new Map<string, Server>();

  constructor(
    readonly host: Host,
    /** Only these servers may play. Without a list, those that have a folder may. */
    readonly allowed?: string[],
  ) {}

  server(id: string): Server | undefined {
    const mayPlay = this.allowed ? this.allowed.includes(id) : existsSync(this.#folder(id));
    return mayPlay ? this.#server(id) : undefined;
  }

  admit(id: string, isHost: boolean): Server | undefined {
    return !this.allowed && isHost ? this.#server(id) : this.server(id);
  }

  get servers(): Server[] {
    return [...this.#servers.values()];
  }

  get openTables(): Table[] {
    return this.servers.flatMap((server) => [...server.tables.values()]);
  }

  /** Clears what a crash left of a new campaign, a branch or a restore. */
  clearLeftovers(): void {
    const campaigns = join(this.host.home, "campaigns");
    const servers = existsSync(campaigns) ? readdirSync(campaigns).filter((name) => /^\d+$/.test(name)) : [];
    for (const folder of [this.host.home, campaigns, ...servers.map((id) => this.#folder(id))]) {
      try {
        clearStagings(folder);
      } catch (err) {
        log.error({ err, folder }, "what a crash left could not be cleared");
      }
    }
  }

  tick(wake: (server: string, channel: string) => Promise<void>): void {
    for (const server of this.#servers.values()) server.tick((channel) => wake(server.id, channel));
  }

  close(): void {
    for (const server of this.#servers.values()) server.close();
  }

  #folder(id: string): string {
    return join(this.host.home, "campaigns", id);
  }

  #server(id: string): Server {
    const server =
      this.#servers.get(id) ?? new Server(this.host, id, this.#folder(id), new ChannelFolders(this.#folder(id)));
    this.#servers.set(id, server);
    return server;
  }
}
