import type { Client } from "discord.js";
import type { Person } from "../commands/front-end.js";
import { receiveSheet } from "../commands/rules/dropped-sheet.js";
import { receiveTyped } from "../commands/typed.js";
import type { ServerDirectory } from "../hosting/registry.js";
import { receiveMessage } from "../table/messages/receive.js";
import type { Table } from "../table/table.js";
import type { Message } from "./api.js";
import { toIncomingMessage } from "./reading.js";
import { standingBy } from "./standing.js";

/** Gives a message to its table, as a typed command if it is one, and otherwise as a line for the DM. */
export async function receiveLine(
  client: Client,
  servers: ServerDirectory,
  table: Table,
  message: Message,
): Promise<void> {
  const line = await toIncomingMessage(client, table, message);
  const personOf = (): Person => ({
    ...line.person,
    ...standingBy(client, table.env.server, line.person.id, message.member),
    host: false,
  });
  if (!(await receiveTyped(servers, table, line, personOf)))
    await receiveMessage(table, await receiveSheet(servers, table, line, personOf));
}
