import { z } from "zod";
import { commandRules, messageRules, modalRules, suggestionRules, threadRules, writeRules } from "./discord-rules.js";

const PRIVATE = 64;

export class Refused extends Error {
  constructor(status, code, message = `error ${code}`) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

function obey(rules, value) {
  const { error } = rules.safeParse(value);
  if (error) throw new Refused(400, 50035, z.prettifyError(error));
}

function existing(thing, code) {
  if (!thing || thing.deleted) throw new Refused(404, code);
  return thing;
}

/** Uploads are added to a message's files. If `attachments` is given, only the older files that it lists stay. */
function filesAfter(message, { attachments, uploads = [] }) {
  const isUpload = ({ id, filename }) =>
    uploads.some((one) => one.field === `files[${id}]` && one.filename === filename);
  const kept = message.attachments.filter((file) => attachments?.some(({ id }) => id === file.id) ?? true);
  if (uploads.some(({ field }) => !/^files\[\d\]$/.test(field))) throw new Refused(400, 50035, "a misnamed file field");
  if (attachments?.some((listed) => !isUpload(listed) && !kept.some(({ id }) => id === listed.id)))
    throw new Refused(400, 50035, "an attachment that is neither uploaded nor on the message");
  return [...kept, ...uploads.map(({ field, ...file }) => file)];
}

function write(message, body) {
  obey(writeRules, body);
  const { content = message.content, embeds = message.embeds, components = message.components } = body;
  const attachments = filesAfter(message, body);
  obey(messageRules, { content, embeds, components, attachments });
  Object.assign(message, {
    content: content.trim(),
    embeds,
    components,
    attachments,
    pinged: body.allowed_mentions.users ?? [],
    changedAt: performance.now(),
  });
  message.history.push(message.text);
  return message;
}

/** `[method, path pattern, handler(request, ...path parts)]` for every route that the bot may use. */
export function routesOf(discord) {
  const channel = (id) => existing(discord.channels.get(id), 10003);
  const message = (id) => existing(discord.messages.get(id), 10008);
  const post = (where, body, extra) => discord.keep(write(discord.compose(where, extra), body));
  const interaction = (token) => existing(discord.interactions.get(token), 10062);
  const original = (token) => existing(interaction(token).original, 10008);
  const answer = (asked, body, deferred) => {
    const reply = discord.compose(asked.channel, {
      flags: body.flags & PRIVATE,
      webhook_id: discord.bot.id,
      application_id: discord.bot.id,
      privateTo: body.flags & PRIVATE ? asked.user : undefined,
    });
    asked.answers.push(discord.keep(deferred ? reply : write(reply, body)));
    return reply;
  };
  const callback = ({ body: { type, data = {}, uploads } }, token) => {
    const asked = interaction(token);
    if (asked.acknowledged) throw new Refused(400, 40060, "acknowledged twice");
    if (Date.now() - asked.at > 3000) throw new Refused(400, 10062, "acknowledged too late");
    if (type === 4 || type === 5) asked.original = answer(asked, { ...data, uploads }, type === 5);
    if (type === 6 || type === 7)
      asked.original = type === 7 ? write(asked.message, { ...data, uploads }) : asked.message;
    if ((type === 6 || type === 7) && asked.message.privateTo) asked.answers.push(asked.message);
    if (type === 8) obey(suggestionRules, data.choices);
    if (type === 9) obey(modalRules, data);
    Object.assign(asked, {
      acknowledged: performance.now(),
      suggestions: data.choices,
      form: type === 9 ? data : undefined,
    });
    return { interaction: { id: asked.id }, resource: { type, message: asked.original } };
  };
  const register = ({ body }, scope = "global") => {
    obey(commandRules, body);
    discord.commands.set(scope, body);
    return body;
  };
  const allowed = (id, permission) => discord.demand(channel(id), permission) ?? channel(id);
  const overRest = (one) => ({ ...one.toJSON(), member: undefined, guild_id: undefined });
  const history = ({ query }, id) => {
    if (!discord.may(allowed(id, "ViewChannel"), "ReadMessageHistory")) return [];
    const [after, before, limit] = ["after", "before", "limit"].map((name) => query.get(name));
    if (limit > 100 || (after && before)) throw new Refused(400, 50035, "over 100 messages, or both after and before");
    const all = [...discord.messages.values()].filter((one) => one.channel_id === id && !one.privateTo && !one.deleted);
    const page = after
      ? all.filter((one) => BigInt(one.id) > BigInt(after)).slice(0, limit)
      : all.filter((one) => !before || BigInt(one.id) < BigInt(before)).slice(-limit);
    return page.reverse().map(overRest);
  };
  const oneMessage = (_, where, id) => {
    allowed(where, "ReadMessageHistory");
    return overRest(existing(message(id).channel_id === where && message(id), 10008));
  };
  const send = ({ body }, id) => {
    allowed(id, channel(id).thread_metadata ? "SendMessagesInThreads" : "SendMessages");
    if (body.uploads) allowed(id, "AttachFiles");
    const earlier = body.enforce_nonce && discord.nonces.get(body.nonce);
    const sent = earlier || post(channel(id), body);
    discord.nonces.set(body.nonce, sent);
    return sent;
  };
  const edit = ({ body }, where, id) => {
    if (body.uploads) allowed(where, "AttachFiles");
    return write(message(id), body);
  };
  const thread = ({ body }, id) => {
    obey(threadRules, body);
    if (channel(id).thread_metadata) throw new Refused(400, 50024, "threads do not nest");
    const isForum = channel(id).type === 15;
    if (isForum && !body.message) throw new Refused(400, 50035, "a forum's post needs a message");
    allowed(id, isForum ? "SendMessages" : (body.type ?? 12) === 12 ? "CreatePrivateThreads" : "CreatePublicThreads");
    return discord.channel({
      guild_id: channel(id).guild_id,
      parent_id: id,
      owner_id: discord.bot.id,
      name: body.name,
      type: body.message ? 11 : (body.type ?? 12),
    });
  };
  const gone = (thing) => void Object.assign(thing, { deleted: true });
  return [
    [
      "GET",
      "/gateway/bot",
      () => ({
        url: `ws://${discord.host}`,
        shards: 1,
        session_start_limit: { total: 1000, remaining: 1000, reset_after: 1000, max_concurrency: 16 },
      }),
    ],
    [
      "GET",
      "/applications/@me",
      () => ({
        id: discord.bot.id,
        name: "Tavernkeep",
        bot: discord.bot,
        owner: discord.owner,
        team: null,
        flags: 1 << 19,
        ...discord.application,
      }),
    ],
    ["PUT", "/applications/\\d+/commands", register],
    ["PUT", "/applications/\\d+/guilds/*/commands", register],
    ["POST", "/interactions/\\d+/*/callback", callback],
    ["GET", "/webhooks/\\d+/*/messages/@original", (_, token) => original(token)],
    ["PATCH", "/webhooks/\\d+/*/messages/@original", ({ body }, token) => write(original(token), body)],
    ["DELETE", "/webhooks/\\d+/*/messages/@original", (_, token) => gone(original(token))],
    [
      "POST",
      "/webhooks/\\d+/*",
      ({ body }, token) => answer(existing(interaction(token).acknowledged && interaction(token), 10015), body),
    ],
    ["PATCH", "/channels/*", ({ body }, id) => Object.assign(channel(id).thread_metadata, body) && channel(id)],
    ["DELETE", "/channels/*", (_, id) => gone(allowed(id, "ManageThreads"))],
    ["GET", "/users/@me/guilds", () => [...discord.guilds.values()].map((guild) => discord.summaryOf(guild))],
    ["GET", "/guilds/\\d+/members/*", (_, id) => existing(discord.memberById(id), 10007)],
    ["GET", "/channels/*/messages", history],
    ["GET", "/channels/*/messages/*", oneMessage],
    ["POST", "/channels/*/messages", send],
    ["PATCH", "/channels/*/messages/*", edit],
    ["DELETE", "/channels/\\d+/messages/*", (_, id) => gone(message(id))],
    ["PUT", "/channels/\\d+/messages/*/reactions/*/@me", (_, id, emoji) => void message(id).reacted.push(emoji)],
    ["POST", "/channels/*/typing", (_, id) => void channel(id)],
    ["POST", "/channels/*/threads", thread],
    ["PUT", "/channels/*/thread-members/*", (_, id, user) => void channel(id).invited.push(user)],
  ].map(([method, pattern, handle]) => [method, new RegExp(`^${pattern.replaceAll("*", "([^/]+)")}$`), handle]);
}
