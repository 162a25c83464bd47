import {
  type APIGuildInteraction,
  ChannelType,
  type Client,
  RESTJSONErrorCodes as Code,
  PermissionsBitField,
  type PermissionsString,
} from "discord.js";
import { DeliveryFailure } from "../delivery/channel.js";
import { discordText, permissionText } from "../text/discord.js";
import { listOf, type Text } from "../text/language.js";
import { isRefused } from "./api.js";

export function postingPermissions(client: Client, channel: string): PermissionsString[] {
  return [
    "ViewChannel",
    client.channels.cache.get(channel)?.isThread() ? "SendMessagesInThreads" : "SendMessages",
    "EmbedLinks",
    "ReadMessageHistory",
  ];
}

/** Lists those of these permissions that the gateway has told us we lack in a channel. */
export function lackedIn(client: Client, channelId: string, needed: PermissionsString[]): PermissionsString[] {
  const channel = client.channels.cache.get(channelId);
  return (channel && !channel.isDMBased() && client.user && channel.permissionsFor(client.user)?.missing(needed)) || [];
}

/** Names permissions as Discord's settings do. */
export function permissionNames(permissions: PermissionsString[]): Text {
  return listOf(permissions.map((name) => permissionText[name] ?? name));
}

const missing = (permissions: PermissionsString[]): Text => discordText.missingPermission(permissionNames(permissions));

/** Says why no game can be played where an interaction came from. Commands work even where messages never arrive. */
export function obstacleIn(client: Client, { channel, app_permissions }: APIGuildInteraction): Text | undefined {
  if (!channel || app_permissions === undefined) return undefined;
  const needed = postingPermissions(client, channel.id).filter((name) => name !== "ReadMessageHistory");
  const lacked = new PermissionsBitField(BigInt(app_permissions)).missing(needed);
  if (lacked.length) return missing(lacked);
  const isOutside = channel.type === ChannelType.PrivateThread && !client.channels.cache.has(channel.id);
  return isOutside ? discordText.notInThread : undefined;
}

/** Converts Discord's refusal. Any other error is returned as it is, to be retried. */
export function asDeliveryFailure(
  error: unknown,
  client: Client,
  channel: string,
  needed: PermissionsString[],
): unknown {
  if (!isRefused(error)) return error;
  const refused = discordText.refused(error.message);
  switch (error.code) {
    case Code.UnknownMessage:
    case Code.MaximumNumberOfEditsToMessagesOlderThanOneHourReached:
      return new DeliveryFailure("message-gone", refused);
    case Code.UnknownChannel:
      return new DeliveryFailure("shut", refused);
    case Code.MissingAccess:
    case Code.MissingPermissions: {
      // If a stale cache shows none to be missing, all are named.
      const lacked = lackedIn(client, channel, needed);
      return new DeliveryFailure("shut", missing(lacked.length ? lacked : needed));
    }
    case Code.ThreadLocked:
    case Code.InvalidActionOnArchivedThread:
      return new DeliveryFailure("shut", discordText.threadLocked);
    case Code.MessageWasBlockedByAutomaticModeration:
    case Code.TitleWasBlockedByAutomaticModeration:
      return new DeliveryFailure("blocked", discordText.autoMod);
    default:
      // A post is dropped only for a fault of its own. Anything else may be fixed, so the post waits.
      return new DeliveryFailure([400, 413].includes(error.status) ? "blocked" : "shut", refused);
  }
}
