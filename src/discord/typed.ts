import type { Client } from "discord.js";
import type { Person } from "../commands/front-end.js";
import { receiveTyped } from "../commands/typed.js";
import type { ServerDirectory } from "../hosting/registry.js";
import type { Member } from "../store/seats.js";
import { receiveMessage } from "../table/messages/receive.js";
import type { Table } from "../table/table.js";
import type { Message } from "./api.js";
import { toIncomingMessage } from "./reading.js";

/** Unlike an interaction, a message does not list its author's permissions, so they are read from their roles. */
function personOf(client: Client, server: string, member: Member, { member: details }: Message): Person {
  const guild = client.guilds.cache.get(server);
  const ids = details?.roles ?? [];
  const mayManage = (id: string): boolean => guild?.roles.cache.get(id)?.permissions.has("ManageGuild") ?? false;
  return {
    ...member,
    manager: guild?.ownerId === member.id || [server, ...ids].some(mayManage),
    roles: ids.flatMap((id) => [id, guild?.roles.cache.get(id)?.name ?? id]),
    host: false,
  };
}

/** Gives a message to its table, as a typed command if it is one, and otherwise as a line for the DM. */
export async function receiveLine(
  client: Client,
  servers: ServerDirectory,
  table: Table,
  message: Message,
): Promise<void> {
  const line = await toIncomingMessage(client, table, message);
  const isCommand = await receiveTyped(servers, table, line, () =>
    personOf(client, table.env.server, line.person, message),
  );
  if (!isCommand) await receiveMessage(table, line);
}
