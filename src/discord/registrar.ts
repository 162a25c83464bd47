import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RateLimitError, REST, type RouteLike, Routes } from "discord.js";
import { inBackground, log } from "../base/log.js";
import type { Campaign } from "../campaign/campaign.js";
import { channelsToIndex, indexSkills, serverCommands, sharedLayers } from "../commands/skill-catalogue.js";
import type { ServerRegistry } from "../hosting/registry.js";
import type { Server } from "../hosting/server.js";
import { type Api, idAt, isRefused, withRetries } from "./api.js";
import { builtInDefinitions, skillDefinitions } from "./definitions.js";

/** Each of a sweep's two passes may take this long, however many campaigns there are. */
const SWEEP_SLICE_MS = 8;
const RETRY_AFTER_REFUSAL_MS = 10 * 60_000;

type SweepTarget = { server: Server; channel?: string };

/** One server's damaged folder must not stop the sweep. */
function ignoringErrors<T>(server: Server, work: () => T): T | undefined {
  try {
    return work();
  } catch (err) {
    log.debug({ err, server: server.id }, "a folder could not be looked at");
    return undefined;
  }
}

/** Keeps Discord's commands equal to the built-ins and the skills on disk, and calls it only when they differ. */
export class Registrar {
  /** A server whose registration is under way or was refused is skipped until this time. */
  readonly #notBefore = new Map<string, number>();
  /** Remembers what each server's commands last matched, because a full comparison grows with its campaigns. */
  readonly #lastMatched = new Map<string, { shared: WeakRef<Campaign>; joined?: number }>();
  #openPass: Iterator<SweepTarget> = [].values();
  #fullPass: Iterator<SweepTarget> = [].values();

  constructor(
    readonly api: Api,
    readonly registry: ServerRegistry,
    readonly application: string,
  ) {}

  async registerBuiltIns(): Promise<void> {
    const file = join(this.registry.host.home, "registered-commands.txt");
    const body = builtInDefinitions();
    if (existsSync(file) && readFileSync(file, "utf8") === this.#digest(body)) return;
    await withRetries(
      () => this.#put("", Routes.applicationCommands(this.application), body),
      Number.POSITIVE_INFINITY,
    );
    writeFileSync(file, this.#digest(body));
  }

  /** Polls the open campaigns and the next few of the rest, since there are no file watchers. */
  sweep(): void {
    this.#openPass = this.#advance(this.#openPass, () => this.#openTargets());
    this.#fullPass = this.#advance(this.#fullPass, () => this.#allTargets());
  }

  #refresh(server: Server): void {
    if (Date.now() < (this.#notBefore.get(server.id) ?? 0) || !existsSync(server.folder)) return;
    // Discord forgets a server's commands when the bot leaves it.
    const joined = this.api.client.guilds.cache.get(server.id)?.joinedTimestamp;
    const [shared, matched] = [sharedLayers(server), this.#lastMatched.get(server.id)];
    if (matched?.shared.deref() === shared && matched.joined === joined) return;
    const body = skillDefinitions(serverCommands(server));
    const digest = this.#digest([body, joined]);
    if (server.store.mark("commands") === digest) {
      this.#lastMatched.set(server.id, { shared: new WeakRef(shared), joined });
      return;
    }
    this.#notBefore.set(server.id, Number.POSITIVE_INFINITY);
    const registering = withRetries(() =>
      this.#put(server.id, Routes.applicationGuildCommands(this.application, server.id), body),
    ).then(
      () => {
        this.#notBefore.delete(server.id);
        server.store.setMark("commands", digest);
      },
      (err: unknown) => {
        const wait = err instanceof RateLimitError ? err.retryAfter : isRefused(err) ? RETRY_AFTER_REFUSAL_MS : 0;
        this.#notBefore.set(server.id, Date.now() + wait);
        throw err;
      },
    );
    inBackground("registering a server's skills", registering);
  }

  #advance(targets: Iterator<SweepTarget>, restart: () => Iterator<SweepTarget>): Iterator<SweepTarget> {
    for (const end = performance.now() + SWEEP_SLICE_MS; performance.now() < end; ) {
      const { done, value } = targets.next();
      if (done) return restart();
      ignoringErrors(value.server, () => this.#visit(value));
    }
    return targets;
  }

  #visit({ server, channel }: SweepTarget): void {
    // A folder that is added while the bot runs gets every message from now on, even across a restart.
    if (channel && server.folders.of(channel) && !server.store.indexed(channel)?.last_read)
      server.store.updateIndex(channel, "last_read", idAt(Date.now()));
    if (channel) {
      if (!indexSkills(server, channel)) return;
      this.#lastMatched.delete(server.id);
    }
    this.#refresh(server);
  }

  *#openTargets(): Generator<SweepTarget> {
    for (const server of this.registry.servers.filter(({ tables }) => tables.size)) {
      yield { server };
      for (const channel of [...server.tables.keys()]) yield { server, channel };
    }
  }

  *#allTargets(): Generator<SweepTarget> {
    const servers = [...this.api.client.guilds.cache.keys()].flatMap((id) => this.registry.server(id) ?? []);
    for (const server of servers) yield { server };
    for (const server of servers)
      for (const channel of ignoringErrors(server, () => channelsToIndex(server)) ?? []) yield { server, channel };
  }

  start(): void {
    this.#fullPass = this.#allTargets();
    this.sweep();
  }

  #put(server: string, route: RouteLike, body: object[]): Promise<unknown> {
    const { rest: shared, token } = this.api.client;
    // A client has one queue for every server's commands, where one server's limit would hold up all the others.
    const own = { rejectOnRateLimit: () => true, hashSweepInterval: 0, handlerSweepInterval: 0 };
    const rest = server ? new REST({ ...shared.options, ...own }).setToken(token ?? "") : shared;
    return this.api.call(server, () => rest.put(route, { body }));
  }

  #digest(value: unknown): string {
    return createHash("sha256")
      .update(JSON.stringify([this.application, value]))
      .digest("hex");
  }
}
