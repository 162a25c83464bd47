import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIApplication,
  Client,
  DefaultRestOptions,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  GatewayIntentBits,
  Options,
  RESTEvents,
  type RESTOptions,
  type ResponseLike,
  Routes,
  Status,
  TeamMemberMembershipState,
  TeamMemberRole,
} from "discord.js";
import { inBackground, log } from "../base/log.js";
import type { Host } from "../hosting/host.js";
import { ServerRegistry } from "../hosting/registry.js";
import { Api, isRefused, withRetries } from "./api.js";
import { DiscordChannel } from "./channel.js";
import { Inbox } from "./inbox.js";
import { Interactions } from "./interactions.js";
import { Pacer } from "./pacer.js";
import { Registrar } from "./registrar.js";
import { answerLate } from "./responder.js";
import { branchFinisher } from "./threads.js";
import { welcome } from "./welcome.js";
import { WhisperThreads } from "./whisper-threads.js";

const SWEEP_INTERVAL_MS = 500;
const SHUTDOWN_GRACE_MS = 6000;
const DISCONNECT_TIMEOUT_MS = 1500;

export interface BotOptions {
  token: string;
  apiUrl?: string;
  servers?: string[];
  shards: number[];
  shardCount: number;
}

/** Only the host can fix this error, so restarting would not help. */
export class SetupError extends Error {}

const BAD_TOKEN =
  "Discord refused DISCORD_TOKEN. In the Developer Portal, open Bot, press Reset Token, and put the new token in .env.";
const FATAL_CLOSES: Record<number, string> = {
  [GatewayCloseCodes.AuthenticationFailed]: BAD_TOKEN,
  [GatewayCloseCodes.DisallowedIntents]:
    "The bot may not read messages. In the Developer Portal, open Bot and turn on Message Content Intent.",
  [GatewayCloseCodes.ShardingRequired]: "The bot is in too many servers for its shards. Raise SHARD_COUNT.",
  [GatewayCloseCodes.InvalidShard]: "Discord refused SHARDS and SHARD_COUNT. Each shard must be below the count.",
};

/** discord.js asks for the gateway's address by itself, and gives up for good if that fails. */
const makeRequest: RESTOptions["makeRequest"] = (url, init) => {
  const request = () =>
    DefaultRestOptions.makeRequest(url, { ...init, signal: AbortSignal.timeout(DefaultRestOptions.timeout) });
  const unlessDown = (response: ResponseLike): ResponseLike | Promise<never> =>
    response.status < 500 ? response : Promise.reject(new Error(`Discord answered ${response.status}`));
  return url.endsWith(Routes.gatewayBot())
    ? withRetries(() => request().then(unlessDown), Number.POSITIVE_INFINITY)
    : DefaultRestOptions.makeRequest(url, init);
};

function createClient({ token, apiUrl, shards, shardCount }: BotOptions): Client {
  const onlyOurs = {
    maxSize: 0,
    keepOverLimit: (held: { id: string; client: Client }) => held.id === held.client.user?.id,
  };
  const client = new Client({
    intents: [
      GatewayIntentBits.Guilds,
      GatewayIntentBits.GuildMessages,
      GatewayIntentBits.MessageContent,
      GatewayIntentBits.GuildMessageTyping,
    ],
    shards,
    shardCount,
    rest: {
      ...(apiUrl && { api: apiUrl }),
      retries: 0,
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      makeRequest,
    },
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      ReactionManager: 0,
      ThreadMemberManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      UserManager: onlyOurs,
      GuildMemberManager: onlyOurs,
    }),
  });
  client.rest.setToken(token);
  return client;
}

function hostsOf({ owner, team }: APIApplication): Set<string> {
  if (!team) return new Set(owner ? [owner.id] : []);
  const members = team.members.filter(
    ({ membership_state, role }) =>
      membership_state === TeamMemberMembershipState.Accepted && role !== TeamMemberRole.ReadOnly,
  );
  return new Set([team.owner_user_id, ...members.map(({ user }) => user.id)]);
}

export interface Bot {
  registry: ServerRegistry;
  /** Resolves when it is connected. */
  ready: Promise<void>;
  /** Rejects with a SetupError if Discord refuses the bot, and never resolves. */
  failed: Promise<never>;
  connected(): boolean;
  /** Resolves once everything that has arrived is answered. */
  settled(): Promise<void>;
  /** Takes no more events, and gives running turns a few seconds. The rest go on at the next start. */
  stop(graceMs?: number): Promise<void>;
}

export async function startBot(host: Omit<Host, "adapter">, options: BotOptions): Promise<Bot> {
  const client = createClient(options);
  const api = new Api(client, new Pacer(options.shards.length / options.shardCount));
  const registry = new ServerRegistry(
    {
      ...host,
      isReachable: (user) => /^\d{15,}$/.test(user),
      answerLate: (token, post) => answerLate(client.rest, application.id, token, post),
      adapter: (server, channel) => new DiscordChannel(api, server, channel),
    },
    options.servers,
  );
  registry.clearLeftovers();
  const application = await withRetries(
    () => api.call<APIApplication>("", (rest) => rest.get(Routes.currentApplication())),
    // After a power cut the machine is often up before its network.
    Number.POSITIVE_INFINITY,
  ).catch((error: unknown) => {
    throw isRefused(error) && error.status === 401 ? new SetupError(BAD_TOKEN) : error;
  });
  const inbox = new Inbox(api, registry, host.now);
  const whispers = new WhisperThreads(api, registry, inbox);
  const interactions = new Interactions(api, registry, inbox, whispers, hostsOf(application));
  const registrar = new Registrar(api, registry, application.id);
  const handling = new Set<Promise<unknown>>();
  let stopping = false;
  let sweeper: NodeJS.Timeout | undefined;

  // Raw events do not depend on discord.js's caches, and have the same shape as messages fetched later.
  const on = <Data>(event: GatewayDispatchEvents, handle: (data: Data) => Promise<unknown>): void => {
    client.ws.on(event, (data: Data) => {
      if (stopping) return;
      const handled = handle(data).finally(() => handling.delete(handled));
      handling.add(handled);
      inBackground(event, handled);
    });
  };
  on(GatewayDispatchEvents.GuildCreate, async ({ id }: { id: string }) => registry.server(id)?.people.finishErasures());
  for (const reader of [inbox, whispers]) {
    on(GatewayDispatchEvents.GuildCreate, reader.connected.bind(reader));
    on(GatewayDispatchEvents.MessageCreate, reader.receive.bind(reader));
    on(GatewayDispatchEvents.MessageUpdate, reader.edited.bind(reader));
    on(GatewayDispatchEvents.MessageDelete, reader.deleted.bind(reader));
    on(GatewayDispatchEvents.MessageDeleteBulk, reader.deleted.bind(reader));
  }
  on(GatewayDispatchEvents.GuildCreate, branchFinisher(api, registry, inbox));
  on(GatewayDispatchEvents.ChannelUpdate, inbox.changed.bind(inbox));
  on(GatewayDispatchEvents.ThreadUpdate, inbox.changed.bind(inbox));
  on(GatewayDispatchEvents.TypingStart, inbox.typing.bind(inbox));
  on(GatewayDispatchEvents.InteractionCreate, interactions.receive.bind(interactions));
  client.on(Events.GuildCreate, (guild) => inBackground("the welcome", welcome(api, guild)));
  client.on(Events.ShardError, (err) => log.warn({ err }, "the gateway reported an error"));
  // Node would otherwise end every table's game, and print the whole error, with any token in its URL.
  const logStrayError = (err: unknown): void => log.error({ err }, "something failed in the background");
  client.on(Events.Error, logStrayError);
  process.on("unhandledRejection", logStrayError);

  const ready = new Promise<void>((resolve) => {
    client.once(Events.ClientReady, () => {
      log.info({ servers: client.guilds.cache.size }, "Tavernkeep is open");
      inBackground("registering commands", registrar.registerBuiltIns());
      registrar.start();
      const sweep = async (): Promise<void> => registrar.sweep();
      const tick = async (): Promise<void> =>
        registry.tick((guild_id, channel_id) => inbox.wake({ guild_id, channel_id }));
      sweeper = setInterval(() => {
        inBackground("looking at folders", sweep());
        inBackground("minding the tables", tick());
      }, SWEEP_INTERVAL_MS);
      resolve();
    });
  });
  const failed = new Promise<never>((_, reject) => {
    client.on(Events.ShardDisconnect, ({ code }) => {
      const reason = FATAL_CLOSES[code] ?? `Discord closed the connection for good (code ${code}).`;
      if (!stopping) reject(new SetupError(reason));
    });
    // discord.js forgets a token that was refused, so nothing could be posted again.
    client.rest.on(RESTEvents.Response, ({ data }, { status }) => {
      if (status === 401 && data.auth) reject(new SetupError(BAD_TOKEN));
    });
    // A fatal close fails the login too, and its own event says more.
    client.login(options.token).catch((error: unknown) => setTimeout(reject, 100, error));
  });
  const settled = async (): Promise<void> => {
    while (handling.size) await Promise.allSettled(handling);
    await Promise.allSettled(registry.openTables.map((table) => table.settled()));
  };
  const stop = async (graceMs = SHUTDOWN_GRACE_MS): Promise<void> => {
    stopping = true;
    clearInterval(sweeper);
    await Promise.race([settled(), sleep(graceMs, undefined, { ref: false })]);
    registry.close();
    await Promise.race([client.destroy(), sleep(DISCONNECT_TIMEOUT_MS, undefined, { ref: false })]);
    process.off("unhandledRejection", logStrayError);
  };
  const connected = (): boolean => client.isReady() && client.ws.shards.every(({ status }) => status === Status.Ready);
  return { registry, ready, failed, connected, settled, stop };
}
