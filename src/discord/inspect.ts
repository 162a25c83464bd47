import {
  type APIApplication,
  ApplicationFlags,
  PermissionsBitField,
  type PermissionsString,
  REST,
  type RESTAPIPartialCurrentUserGuild,
  Routes,
} from "discord.js";
import { isRefused } from "./api.js";
import { permissionNames } from "./failures.js";

/** The bot needs only these permissions, none of which manages anything. */
const PERMISSIONS: PermissionsString[] = [
  "ViewChannel",
  "SendMessages",
  "SendMessagesInThreads",
  "EmbedLinks",
  "AttachFiles",
  "ReadMessageHistory",
  "AddReactions",
  "CreatePublicThreads",
  "CreatePrivateThreads",
];
const MESSAGE_CONTENT = ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

export interface Application {
  name: string;
  readsMessages: boolean;
  /** This links to its Bot page in the Developer Portal. */
  settingsLink: string;
  inviteLink: string;
  /** In these servers the bot's roles lack some of what the link asks for. */
  shortfalls: { server: string; lacked: string }[];
}

async function shortfallsOf(rest: REST): Promise<Application["shortfalls"]> {
  // This is only advice, so it must not fail the check of the token.
  const servers = (await rest.get(Routes.userGuilds()).catch(() => [])) as RESTAPIPartialCurrentUserGuild[];
  return servers.flatMap(({ name, permissions }) => {
    const lacked = new PermissionsBitField(BigInt(permissions)).missing(PERMISSIONS);
    return lacked.length ? { server: name, lacked: permissionNames(lacked).en } : [];
  });
}

/** Returns the application behind a token, or nothing if Discord refuses the token. */
export async function inspectApplication(token: string, apiUrl?: string): Promise<Application | undefined> {
  const rest = new REST({ ...(apiUrl && { api: apiUrl }), retries: 1, timeout: 10_000 }).setToken(token);
  try {
    const { id, name, flags = 0 } = (await rest.get(Routes.currentApplication())) as APIApplication;
    const permissions = PermissionsBitField.resolve(PERMISSIONS);
    return {
      name,
      shortfalls: await shortfallsOf(rest),
      readsMessages: (flags & MESSAGE_CONTENT) !== 0,
      settingsLink: `https://discord.com/developers/applications/${id}/bot`,
      inviteLink: `https://discord.com/oauth2/authorize?client_id=${id}&scope=bot+applications.commands&permissions=${permissions}`,
    };
  } catch (error) {
    if (isRefused(error) && error.status === 401) return undefined;
    throw error;
  }
}
