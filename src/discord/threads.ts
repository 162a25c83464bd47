import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIChannel,
  ChannelType,
  type Client,
  type GatewayGuildCreateDispatchData,
  type REST,
  Routes,
  ThreadAutoArchiveDuration,
} from "discord.js";
import { log } from "../base/log.js";
import { resumeBranch, unfinishedBranches } from "../commands/fork.js";
import type { NewChannel } from "../commands/front-end.js";
import type { ServerDirectory } from "../hosting/registry.js";
import { discordText } from "../text/discord.js";
import { refuse } from "../text/refusal.js";
import { type Api, idAt, isAfter, MAX_CLOCK_SKEW_MS, withRetries } from "./api.js";
import { asDeliveryFailure, lackedIn } from "./failures.js";
import type { Inbox } from "./inbox.js";

export interface Origin {
  server: string;
  channel: Partial<APIChannel> & { id: string };
}

type Thread = { id: string; type: ChannelType };

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];
/** The gateway gets this long to report a thread whose request seemed to fail. */
const GATEWAY_LAG_MS = 500;

function parentOf(channel: Origin["channel"]): string {
  return (THREADS.some((type) => type === channel.type) && "parent_id" in channel && channel.parent_id) || channel.id;
}

function asNewChannel(api: Api, server: string, { id, type }: Thread): NewChannel {
  return {
    channel: id,
    invite: async (users) => {
      if (type !== ChannelType.PrivateThread) return;
      for (const user of new Set(users)) {
        await withRetries(() => api.call(server, (rest) => rest.put(Routes.threadMembers(id, user)))).catch(
          (err: unknown) => log.warn({ err }, "could not add a player to a thread"),
        );
      }
    },
    discard: async () => {
      // Deleting a thread takes Manage Threads, but whoever made one may archive it.
      const mayDelete = api.client.channels.cache.has(id) && !lackedIn(api.client, id, ["ManageThreads"]).length;
      const putAway = (rest: REST): Promise<unknown> =>
        mayDelete ? rest.delete(Routes.channel(id)) : rest.patch(Routes.channel(id), { body: { archived: true } });
      await withRetries(() => api.call(server, putAway)).catch((err: unknown) =>
        log.warn({ err }, "could not put away an unused thread"),
      );
    },
  };
}

/** Only a text channel can have private threads. */
export function mayOpenPrivateThread(client: Client, channel: Origin["channel"]): boolean {
  const parent = parentOf(channel);
  const lacked = lackedIn(client, parent, ["CreatePrivateThreads", "SendMessagesInThreads"]);
  return client.channels.cache.get(parent)?.type === ChannelType.GuildText && !lacked.length;
}

/** Opens a thread of the channel, or a sibling of the thread. It is as private as its origin, or else for one guest. */
export async function openThread(
  api: Api,
  { server, channel }: Origin,
  name: string,
  forOne = false,
): Promise<NewChannel> {
  const { client } = api;
  const parentId = parentOf(channel);
  const parent = client.channels.cache.get(parentId);
  if (parent?.isVoiceBased()) refuse(discordText.noThreadsHere);
  const isPrivate = forOne || channel.type === ChannelType.PrivateThread;
  const publicType =
    parent?.type === ChannelType.GuildAnnouncement ? ChannelType.AnnouncementThread : ChannelType.PublicThread;
  const kind = parent?.isThreadOnly()
    ? { message: { content: "🌿" }, applied_tags: "applied_tags" in channel ? channel.applied_tags : undefined }
    : { type: isPrivate ? ChannelType.PrivateThread : publicType, invitable: forOne ? false : undefined };
  const body = { name, auto_archive_duration: ThreadAutoArchiveDuration.OneWeek, ...kind };
  const known = new Set(client.channels.cache.keys());
  const findCreatedThread = async (): Promise<Thread | undefined> => {
    await sleep(GATEWAY_LAG_MS);
    return client.channels.cache.find(
      (one) =>
        one.isThread() &&
        !known.has(one.id) &&
        one.parentId === parentId &&
        one.ownerId === client.user?.id &&
        one.name === name,
    );
  };
  try {
    const create = (): Promise<Thread> => api.call(server, (rest) => rest.post(Routes.threads(parentId), { body }));
    const thread = await withRetries(async (attempt) => (attempt && (await findCreatedThread())) || create());
    return asNewChannel(api, server, thread);
  } catch (error) {
    const toCreate = isPrivate ? "CreatePrivateThreads" : "CreatePublicThreads";
    throw asDeliveryFailure(error, client, parentId, [parent?.isThreadOnly() ? "SendMessages" : toCreate]);
  }
}

/** Returns the handler that finishes, once for each server, the branches whose threads a crash left empty. */
export function branchFinisher(api: Api, servers: ServerDirectory, inbox: Inbox) {
  const seen = new Set<string>();
  return async ({ id, threads = [] }: GatewayGuildCreateDispatchData): Promise<void> => {
    const server = servers.server(id);
    if (seen.size === seen.add(id).size || !server?.folders.channels().length) return;
    for (const plan of unfinishedBranches(server)) {
      const parentId = threads.find((one) => one.id === plan.from)?.parent_id ?? plan.from;
      const thread = threads
        .filter((one) => one.owner_id === api.client.user?.id && one.parent_id === parentId && one.name === plan.name)
        .filter((one) => isAfter(one.id, idAt(plan.at - MAX_CLOCK_SKEW_MS)))
        .sort((a, b) => (isAfter(a.id, b.id) ? -1 : 1))[0];
      await inbox.caughtUp({ guild_id: id, channel_id: plan.from });
      await resumeBranch(server, plan, thread && asNewChannel(api, id, thread));
    }
  };
}
