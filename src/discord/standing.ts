import { type APIGuildMember, type Client, Routes } from "discord.js";
import { LRUCache } from "lru-cache";
import type { Standing } from "../table/gms.js";
import { isRefused, withRetries } from "./api.js";

type Roles = Pick<APIGuildMember, "roles">;

/** A backlog has many messages by each person. The keys are `server user`. */
const fetched = new LRUCache<string, Roles>({ max: 1000, ttl: 10_000 });

/** Unlike an interaction, a message does not list its author's permissions, so they are read from their roles. */
export function standingBy(client: Client, server: string, user: string, { roles }: Roles = { roles: [] }): Standing {
  const guild = client.guilds.cache.get(server);
  const mayManage = (id: string): boolean => guild?.roles.cache.get(id)?.permissions.has("ManageGuild") ?? false;
  return {
    id: user,
    manager: guild?.ownerId === user || [server, ...roles].some(mayManage),
    roles: roles.flatMap((id) => [id, guild?.roles.cache.get(id)?.name ?? id]),
  };
}

async function fetchRoles(client: Client, server: string, user: string): Promise<Roles> {
  const key = `${server} ${user}`;
  const request = () => client.rest.get(Routes.guildMember(server, user)) as Promise<Roles>;
  const member: Roles =
    fetched.get(key) ??
    (await withRetries(request).catch((error: unknown) => (isRefused(error) ? { roles: [] } : Promise.reject(error))));
  if (!fetched.has(key)) fetched.set(key, member);
  return member;
}

/** Works like `standingBy`, and asks for the roles if the message came from a channel's history, which has none. */
export async function standingOf(client: Client, server: string, user: string, member?: Roles): Promise<Standing> {
  return standingBy(client, server, user, member ?? (await fetchRoles(client, server, user)));
}
