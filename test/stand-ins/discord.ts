import { PermissionsBitField } from "discord.js";
import { clock } from "./clock.js";
import { FakeGateway } from "./discord-gateway.js";
import { FakeMessage } from "./discord-message.js";
import { Refused, routesOf } from "./discord-routes.js";
import { RateLimits } from "./discord-rules.js";
import { sendJson, serve } from "./http.js";

const bits = (...names) => PermissionsBitField.resolve(names);
/** Everyone has what the bot's invite link asks for, and no more. */
const MEMBER = String(
  bits("ViewChannel", "SendMessages", "SendMessagesInThreads", "EmbedLinks", "AttachFiles", "ReadMessageHistory") |
    bits("AddReactions", "CreatePublicThreads", "CreatePrivateThreads"),
);
const MANAGER = String(BigInt(MEMBER) | (1n << 5n));
const JOINED = "2026-06-01T00:00:00Z";

function nextId() {
  const fromClock = BigInt(clock.now() - Date.UTC(2015, 0)) << 22n;
  clock.lastId = fromClock > clock.lastId ? fromClock : clock.lastId + 1n;
  return String(clock.lastId);
}

/** `manager`, `roles` and `locale` say what they are in every server. */
export const user = (username, traits = {}) => ({
  id: nextId(),
  username,
  global_name: null,
  discriminator: "0",
  avatar: null,
  ...traits,
});
const memberOf = (who) => ({
  user: who,
  roles: who.roles ?? [],
  joined_at: JOINED,
  permissions: who.manager ? MANAGER : MEMBER,
});

/** Says whether a request posts a new message. */
export const isSend = ({ method, path }) => method === "POST" && path.endsWith("/messages");

/** Discord's REST API, gateway and CDN, refusing what its documentation says that it refuses. */
export class FakeDiscord {
  token = "test.discord.token";
  bot = user("Tavernkeep", { bot: true });
  owner = user("owner", { manager: true });
  /** Overrides for the application object. */
  application = {};
  guilds = new Map();
  channels = new Map();
  messages = new Map();
  interactions = new Map();
  commands = new Map();
  nonces = new Map();
  files = new Map();
  /** `{ method, path, body, status }` */
  requests = [];
  /** Requests that broke Discord's rules. */
  faults = [];
  /**
   * `({ method, path, body }) => undefined | { status, code, after, seconds }`: fail a request, after doing it if
   * `after`. A 429 empties its bucket for `seconds`.
   */
  sabotage = () => undefined;
  #limits;
  #routes = routesOf(this);

  async start() {
    const { server, host, close } = await serve((exchange) => this.#handle(exchange));
    this.gateway = new FakeGateway(server, (serves) => this.#greeting(serves));
    this.host = host;
    this.url = `http://${host}/api`;
    this.close = () => {
      this.gateway.drop();
      close();
    };
    return this;
  }

  enforceRateLimits() {
    this.#limits = new RateLimits();
  }

  guild(fields) {
    const guild = { id: nextId(), name: "Guild", roles: [], preferred_locale: "en-US", joined_at: JOINED, ...fields };
    this.guilds.set(guild.id, guild);
    return guild;
  }

  /** Tells a running bot that it was added to a guild. */
  announceGuild(guild) {
    this.gateway.dispatch("GUILD_CREATE", { ...this.#whole(guild), guild_id: guild.id });
  }

  channel(fields) {
    const channel = {
      id: nextId(),
      type: 0,
      name: "table",
      permission_overwrites: [],
      last_message_id: null,
      invited: [],
      ...fields,
    };
    if (channel.type >= 10 && channel.type <= 12)
      channel.thread_metadata = { archived: false, locked: false, archive_timestamp: JOINED };
    this.channels.set(channel.id, channel);
    if (!channel.withoutBot)
      this.gateway.dispatch(channel.thread_metadata ? "THREAD_CREATE" : "CHANNEL_CREATE", channel);
    return channel;
  }

  /** Overwrites the bot's permissions in a channel and its threads, in place of any earlier overwrite. */
  overwrite(channel, { allow = [], deny = [] }) {
    channel.permission_overwrites = [
      { id: this.bot.id, type: 1, allow: String(bits(...allow)), deny: String(bits(...deny)) },
    ];
    this.gateway.dispatch("CHANNEL_UPDATE", channel);
  }

  #permissionsIn(channel) {
    const { permission_overwrites } = channel.thread_metadata ? this.channels.get(channel.parent_id) : channel;
    const [{ allow = 0, deny = 0 } = {}] = permission_overwrites;
    return (BigInt(MEMBER) & ~BigInt(deny)) | BigInt(allow);
  }

  /** `withoutBot` marks a private thread that the bot has not been added to. */
  may(channel, permission) {
    const needed = bits("ViewChannel", permission);
    return !channel.withoutBot && (this.#permissionsIn(channel) & needed) === needed;
  }

  /** Refuses a request that lacks a permission. Counting on one that the invite does not ask for is a fault. */
  demand(channel, permission) {
    if (this.may(channel, permission)) return;
    if (!(BigInt(MEMBER) & bits(permission))) this.faults.push(`a request needed ${permission}`);
    throw new Refused(403, this.may(channel, "ViewChannel") ? 50013 : 50001);
  }

  #tellOf(event, message, data = message.toJSON()) {
    if (this.may(this.channels.get(message.channel_id), "ViewChannel")) this.gateway.dispatch(event, data);
  }

  /** Puts a file on the CDN, and gives the attachment that points at it. */
  attachment(filename, content, fields) {
    const [id, data] = [nextId(), Buffer.from(content)];
    this.files.set(`/cdn/${id}`, data);
    const url = `http://${this.host}/cdn/${id}`;
    return { id, filename, size: data.length, url, proxy_url: url, ...fields };
  }

  compose(channel, fields) {
    return new FakeMessage({
      id: nextId(),
      channel_id: channel.id,
      guild_id: channel.guild_id,
      author: this.bot,
      ...fields,
    });
  }

  keep(message) {
    this.messages.set(message.id, message);
    if (message.privateTo) return message;
    this.channels.get(message.channel_id).last_message_id = message.id;
    this.#tellOf("MESSAGE_CREATE", message);
    return message;
  }

  /** Discord's client sends a text of over 2,000 characters as a file. */
  say(channel, author, content, fields) {
    const text = content.length > 2000 ? { attachments: [this.attachment("message.txt", content)] } : { content };
    return this.keep(this.compose(channel, { author, member: memberOf(author), ...text, ...fields }));
  }

  /** `withheld` lists permissions that the bot's roles lack in a guild. */
  summaryOf({ id, name, withheld = [] }) {
    return { id, name, permissions: String(BigInt(MEMBER) & ~bits(...withheld)) };
  }

  /** A member is known once they have said something. */
  memberById(id) {
    return [...this.messages.values()].find(({ author }) => author.id === id)?.member;
  }

  /** A forward has no words of its own, and its snapshot has no author. */
  forward(channel, author, { id, channel_id, content, embeds, attachments, mentions }) {
    return this.say(channel, author, "", {
      message_reference: { type: 1, message_id: id, channel_id },
      message_snapshots: [{ message: { type: 0, content, embeds, attachments, mentions } }],
    });
  }

  /** Posts through an application's webhook, as a proxy bot does. */
  webhook(channel, username, content, fields) {
    const author = user(username, { bot: true });
    return this.keep(
      this.compose(channel, { author, content, webhook_id: author.id, application_id: nextId(), ...fields }),
    );
  }

  edit(message, content) {
    this.#tellOf("MESSAGE_UPDATE", Object.assign(message, { content, edited_timestamp: new Date().toISOString() }));
  }

  delete(message) {
    message.deleted = true;
    this.#tellOf("MESSAGE_DELETE", message, {
      id: message.id,
      channel_id: message.channel_id,
      guild_id: message.guild_id,
    });
  }

  type(channel, who) {
    this.gateway.dispatch("TYPING_START", {
      channel_id: channel.id,
      guild_id: channel.guild_id,
      user_id: who.id,
      timestamp: 0,
      member: memberOf(who),
    });
  }

  /** What the bot has posted in a channel for all to see. */
  posts(channel) {
    return [...this.messages.values()].filter(
      (one) => one.channel_id === channel.id && one.author === this.bot && !one.privateTo && !one.deleted,
    );
  }

  registered(guildId, name) {
    return [guildId, "global"]
      .flatMap((scope) => this.commands.get(scope) ?? [])
      .find((command) => command.name === name);
  }

  /** Values are strings, numbers, booleans, users or attachments. `focused` makes it an autocomplete request. */
  command(channel, who, path, values = {}, focused = undefined) {
    const [name, sub] = path.split(" ");
    const top = this.registered(channel.guild_id, name);
    const definition = sub ? top?.options.find((option) => option.name === sub) : top;
    if (!definition) throw new Error(`/${path} is not registered`);
    const resolved = { users: {}, attachments: {} };
    const options = Object.entries(values).map(([key, value]) => {
      const { type } = definition.options.find((option) => option.name === key) ?? {};
      if (!type) throw new Error(`/${path} takes no ${key}`);
      if (value.id) resolved[type === 6 ? "users" : "attachments"][value.id] = value;
      return { name: key, type, value: value.id ?? value, focused: key === focused || undefined };
    });
    return this.interact(channel, who, focused ? 4 : 2, {
      id: nextId(),
      type: 1,
      name,
      resolved,
      options: sub ? [{ type: 1, name: sub, options }] : options,
    });
  }

  press(message, { custom_id, value }, who) {
    return this.interact(
      this.channels.get(message.channel_id),
      who,
      3,
      value ? { component_type: 3, custom_id, values: [value] } : { component_type: 2, custom_id },
      message,
    );
  }

  submit({ form, channel, user: who }, values) {
    const components = form.components.map(({ component: { custom_id, value = "" } }) => ({
      type: 18,
      component: { type: 4, custom_id, value: values[custom_id] ?? value },
    }));
    return this.interact(channel, who, 5, { custom_id: form.custom_id, components });
  }

  interact(channel, who, type, data, message) {
    const id = nextId();
    const event = {
      ...{ id, type, data, message, token: `token-${id}`, application_id: this.bot.id, version: 1, context: 0 },
      ...{
        guild_id: channel.guild_id,
        channel,
        channel_id: channel.id,
        member: memberOf(who),
        locale: who.locale ?? "en-US",
      },
      ...{
        entitlements: [],
        authorizing_integration_owners: {},
        app_permissions: String(this.#permissionsIn(channel)),
        attachment_size_limit: 10 * 2 ** 20,
      },
    };
    const interaction = { id, event, channel, user: who, message, at: Date.now(), answers: [] };
    Object.defineProperty(interaction, "text", {
      get: () => interaction.answers.map((answer) => answer.text).join("\n"),
    });
    this.interactions.set(event.token, interaction);
    this.gateway.dispatch("INTERACTION_CREATE", event);
    return interaction;
  }

  #whole(guild) {
    const own = [...this.channels.values()].filter(
      (channel) => channel.guild_id === guild.id && !channel.deleted && !channel.withoutBot,
    );
    const roles = [
      { id: guild.id, name: "@everyone", permissions: MEMBER },
      ...guild.roles.map((role) => ({ permissions: "0", ...role })),
    ];
    const [threads, channels] = [
      own.filter((one) => one.thread_metadata?.archived === false),
      own.filter((one) => !one.thread_metadata),
    ];
    return {
      ...guild,
      roles,
      channels,
      threads,
      owner_id: this.owner.id,
      members: [memberOf(this.bot)],
      emojis: [],
      stickers: [],
    };
  }

  #greeting(serves) {
    const guilds = [...this.guilds.values()].filter(({ id }) => serves(id));
    const ready = {
      user: this.bot,
      session_id: nextId(),
      resume_gateway_url: `ws://${this.host}`,
      application: { id: this.bot.id, flags: 0 },
    };
    return [
      ["READY", { ...ready, guilds: guilds.map(({ id }) => ({ id, unavailable: true })) }],
      ...guilds.map((guild) => ["GUILD_CREATE", this.#whole(guild)]),
    ];
  }

  async #handle({ request, response, raw, url }) {
    if (this.files.has(url.pathname)) return response.end(this.files.get(url.pathname));
    const { method, headers: sent } = request;
    const asked = {
      method,
      path: decodeURIComponent(url.pathname.replace("/api/v10", "")),
      query: url.searchParams,
      body: await readBody(raw, sent["content-type"]),
    };
    const headers = this.#limits?.headers(method, asked.path) ?? {};
    const reply = (status, body) => {
      this.requests.push({ ...asked, status });
      sendJson(response, status, body, headers);
    };
    if (sent.authorization !== `Bot ${this.token}` && !/^\/(interactions|webhooks)\//.test(asked.path))
      return reply(401, { code: 0, message: "401: Unauthorized" });
    const failure = "retry-after" in headers ? { status: 429 } : this.sabotage(asked);
    if (failure?.status === 429) headers["retry-after"] ??= failure.seconds ?? 0.05;
    if (failure?.seconds)
      Object.assign(headers, {
        "x-ratelimit-limit": 2,
        "x-ratelimit-remaining": 0,
        "x-ratelimit-reset-after": failure.seconds,
      });
    try {
      const result = failure && !failure.after ? undefined : this.#route(asked);
      return failure ? reply(failure.status, { code: failure.code ?? 0, message: "sabotaged" }) : reply(200, result);
    } catch (error) {
      if (![403, 404].includes(error.status)) this.faults.push(`${method} ${asked.path}: ${error.message}`);
      return reply(error.status ?? 400, { code: error.code, message: error.message });
    }
  }

  #route(asked) {
    for (const [method, pattern, handle] of this.#routes) {
      const match = method === asked.method && pattern.exec(asked.path);
      if (match) return handle(asked, ...match.slice(1));
    }
    throw new Refused(405, 0, "no such route");
  }
}

async function readBody(raw, type = "") {
  if (!type.includes("multipart")) return raw.length ? JSON.parse(raw) : undefined;
  const form = await new Response(raw, { headers: { "content-type": type } }).formData();
  const uploads = [];
  for (const [field, file] of form) {
    if (field !== "payload_json")
      uploads.push({
        field,
        id: nextId(),
        filename: file.name,
        size: file.size,
        data: Buffer.from(await file.arrayBuffer()),
      });
  }
  return { ...JSON.parse(form.get("payload_json")), uploads };
}
