import { randomUUID } from "node:crypto";
import { ChannelType, type GatewayGuildCreateDispatchData, Routes } from "discord.js";
import { z } from "zod";
import { runControl } from "../commands/dispatch.js";
import type { Caller } from "../commands/front-end.js";
import { callerAt } from "../commands/typed.js";
import { DeliveryFailure } from "../delivery/channel.js";
import { type Post, trouble } from "../delivery/post.js";
import type { ServerDirectory } from "../hosting/registry.js";
import type { Server } from "../hosting/server.js";
import { messageByRef } from "../store/erasure.js";
import { isOutOfCharacter } from "../table/messages/chatter.js";
import { receiveDeletion, receiveEdit } from "../table/messages/receive.js";
import type { Table } from "../table/table.js";
import { localeOf } from "../text/language.js";
import { tableText } from "../text/table.js";
import { type Api, isAfter, type Message, withRetries } from "./api.js";
import type { Inbox, Place } from "./inbox.js";
import { isEdit, isFromPerson, toIncomingMessage } from "./reading.js";
import { standingBy } from "./standing.js";
import { mayOpenPrivateThread, type Origin, openThread } from "./threads.js";

/** A link ties a thread to a campaign's channel and to the one user whose messages there are whispers. */
const linkSchema = z.object({ channel: z.string(), user: z.string(), lastRead: z.string() });
type Link = z.infer<typeof linkSchema>;

/** A ref that is all digits would be looked for in the campaign's own channel, and taken for deleted. */
const refOf = (id: string): string => `w${id}`;

/** Carries whispers in private threads. Such a thread has no folder, so nothing else takes it for a table. */
export class WhisperThreads {
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(
    readonly api: Api,
    readonly servers: ServerDirectory,
    readonly inbox: Inbox,
  ) {}

  /** Returns the campaign's channel, if this is a whisper thread. */
  homeOf(place: Place): string | undefined {
    return this.#find(place)?.link.channel;
  }

  /** Returns the way to open a user's thread, if the channel can have one. Each user keeps one for each campaign. */
  opener(origin: Origin, user: string): Caller["openWhisperThread"] {
    const { api } = this;
    const server = this.servers.server(origin.server);
    if (!server || !mayOpenPrivateThread(api.client, origin.channel)) return undefined;
    const { id: channel } = origin.channel;
    const welcome = async (thread: string, post: Post): Promise<string> => {
      // A post comes first, since it reopens a thread that was archived.
      setLink(server, thread, { channel, user, lastRead: await send(server, thread, post) });
      await withRetries(() => api.call(server.id, (rest) => rest.put(Routes.threadMembers(thread, user))));
      server.store.setMark(`whispers of ${user} in ${channel}`, thread);
      return thread;
    };
    return async (name, post) => {
      const known = server.store.mark(`whispers of ${user} in ${channel}`);
      const unlessGone = (error: unknown) => (error instanceof DeliveryFailure ? undefined : Promise.reject(error));
      const reopened = known && (await welcome(known, post).catch(unlessGone));
      return reopened || welcome((await openThread(api, origin, name, true)).channel, post);
    };
  }

  receive(message: Message & Place): Promise<void> {
    return this.#inOrder(message, (server) => this.#read(server, message));
  }

  edited(message: Message & Place): Promise<void> {
    return this.#atTable(message, async (table) => {
      const ref = refOf(message.id);
      // The edit of a message that is no whisper would be taken for a line at the table.
      if (isEdit(message) && messageByRef(table.ledger, ref))
        await receiveEdit(table, { ...(await toIncomingMessage(this.api.client, table, message, false)), ref });
    });
  }

  deleted(event: Place & ({ id: string } | { ids: string[] })): Promise<void> {
    return this.#atTable(event, async (table) => {
      for (const id of "ids" in event ? event.ids : [event.id]) await receiveDeletion(table, refOf(id));
    });
  }

  /** Answers what was typed while we were away. */
  async connected({ id: guild_id, threads = [] }: GatewayGuildCreateDispatchData): Promise<void> {
    const catchUp = ({ id: channel_id, last_message_id: newest }: (typeof threads)[number]): Promise<void> =>
      this.#inOrder({ guild_id, channel_id }, async (server, { lastRead }) => {
        if (!newest || !isAfter(newest, lastRead)) return;
        for await (const page of this.api.history(guild_id, channel_id, lastRead))
          for (const message of page) await this.#read(server, { ...message, guild_id });
      });
    await Promise.all(threads.map(catchUp));
  }

  async #read(server: Server, message: Message & Place): Promise<void> {
    const { id, channel_id: thread, author, content } = message;
    const link = this.#find(message)?.link;
    if (!link || !isAfter(id, link.lastRead)) return;
    if (isFromPerson(message) && author.id === link.user && !isOutOfCharacter(content)) {
      await this.inbox.caughtUp({ guild_id: server.id, channel_id: link.channel });
      const table = await server.open(link.channel);
      const locale = localeOf(this.api.client.guilds.cache.get(server.id)?.preferredLocale ?? "en");
      if (table) await this.#answer(server, table, message).finally(table.keepOpen());
      else await send(server, thread, trouble(tableText.noCampaign[locale]));
    }
    setLink(server, thread, { ...link, lastRead: id });
  }

  async #answer(server: Server, table: Table, message: Message): Promise<void> {
    const { client } = this.api;
    const { id, channel_id: thread, member } = message;
    if (table.ledger.hasRef(refOf(id))) return;
    const { person, text } = await toIncomingMessage(client, table, message, false);
    const caller: Caller = {
      ...callerAt(table, { ...person, ...standingBy(client, server.id, person.id, member), host: false }),
      tell: async (post) => void (await send(server, thread, post)),
    };
    const stopThinking = server.host.adapter(server.id, thread).thinking();
    await runControl(this.servers, caller, `whisper-typed:${refOf(id)}`, { message: text }).finally(stopThinking);
  }

  #find({ guild_id, channel_id }: Place): { server: Server; link: Link } | undefined {
    const { type = ChannelType.PrivateThread } = this.api.client.channels.cache.get(channel_id) ?? {};
    const server = guild_id && type === ChannelType.PrivateThread ? this.servers.server(guild_id) : undefined;
    const stored = server?.folders.channels().length && server.store.mark(`whisper thread ${channel_id}`);
    return server && stored ? { server, link: linkSchema.parse(JSON.parse(stored)) } : undefined;
  }

  #atTable(place: Place, job: (table: Table) => Promise<void>): Promise<void> {
    return this.#inOrder(place, async (server, { channel }) => {
      const table = await server.open(channel);
      if (table) await job(table);
    });
  }

  /** Queues a job behind its thread's others, and does nothing anywhere else. */
  async #inOrder(place: Place, job: (server: Server, link: Link) => Promise<void>): Promise<void> {
    const found = this.#find(place);
    if (!found) return;
    const { channel_id: thread } = place;
    const run = (): Promise<void> => job(found.server, found.link);
    const queued = (this.#queues.get(thread) ?? Promise.resolve()).then(run, run);
    this.#queues.set(thread, queued);
    await queued.finally(() => this.#queues.get(thread) === queued && this.#queues.delete(thread));
  }
}

function setLink({ store }: Server, thread: string, link: Link): void {
  store.setMark(`whisper thread ${thread}`, JSON.stringify(link));
}

/** Sends a post past the outbox, which is the table's and is copied with it. Returns its last message's id. */
async function send({ host, id }: Server, thread: string, post: Post): Promise<string> {
  let sent = "0";
  for (const page of host.adapter(id, thread).pages(post)) {
    const nonce = randomUUID();
    sent = await withRetries(() => page.send(nonce));
  }
  return sent;
}
