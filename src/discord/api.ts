import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIMessage,
  type Client,
  DiscordAPIError,
  type GatewayMessageCreateDispatchData,
  RateLimitError,
  type REST,
  RESTJSONErrorCodes,
  type RouteLike,
  Routes,
  SnowflakeUtil,
} from "discord.js";
import { log } from "../base/log.js";
import { DeliveryFailure } from "../delivery/channel.js";
import type { Member } from "../store/seats.js";
import type { Pacer } from "./pacer.js";

export interface Message extends APIMessage, Pick<GatewayMessageCreateDispatchData, "member"> {
  /** The message is this player's, though its author may be a proxy bot's webhook. */
  onBehalfOf?: Member;
  /** It has waited for its author to take a seat. */
  wasHeld?: boolean;
}

export const PAGE = 100;
/** Our clock may be this far from Discord's. */
export const MAX_CLOCK_SKEW_MS = 60_000;
const QUIET_RETRIES = 4;
/** Play waits for a read, so it is not tried for long. */
const READ_ATTEMPTS = 4;

/** Paces calls to Discord. The client's own retries are off, because they would repeat a POST that had worked. */
export class Api {
  constructor(
    readonly client: Client,
    readonly pacer: Pacer,
  ) {}

  call<T = unknown>(server: string, request: (rest: REST) => Promise<unknown>): Promise<T> {
    return this.pacer.run(server, () => request(this.client.rest)) as Promise<T>;
  }

  read<T>(server: string, route: RouteLike, query?: URLSearchParams, attempts = READ_ATTEMPTS): Promise<T> {
    return withRetries(() => this.call<T>(server, (rest) => rest.get(route, { query })), attempts);
  }

  /** Returns nothing only if Discord says that the message does not exist. */
  message(server: string, channel: string, id: string): Promise<APIMessage | undefined> {
    return this.read<APIMessage>(server, Routes.channelMessage(channel, id)).catch((error: unknown) =>
      isRefused(error) && error.code === RESTJSONErrorCodes.UnknownMessage ? undefined : Promise.reject(error),
    );
  }

  /** Yields a channel's messages after an id, oldest first, a page at a time. It waits out any outage. */
  async *history(server: string, channel: string, afterId: string): AsyncGenerator<APIMessage[]> {
    for (let after: string | undefined = afterId; after; ) {
      const query = new URLSearchParams({ after, limit: String(PAGE) });
      const page: APIMessage[] = await this.read(
        server,
        Routes.channelMessages(channel),
        query,
        Number.POSITIVE_INFINITY,
      );
      page.sort((a, b) => (isAfter(a.id, b.id) ? 1 : -1));
      yield page;
      after = page.length === PAGE ? page.at(-1)?.id : undefined;
    }
  }
}

/** Says whether Discord understood a request and refused it, so that asking again is pointless. */
export function isRefused(error: unknown): error is DiscordAPIError {
  return error instanceof DiscordAPIError;
}

/** Use this only for requests that are safe to repeat. */
export async function withRetries<T>(request: (attempt: number) => Promise<T>, attempts = 6): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await request(attempt);
    } catch (error) {
      const isFinal = isRefused(error) || error instanceof RateLimitError || error instanceof DeliveryFailure;
      if (isFinal || attempt + 1 >= attempts) throw error;
      if (attempt >= QUIET_RETRIES) log.warn({ err: error }, "Discord is not answering, and will be asked again");
      await sleep(Math.min(50 * 2 ** attempt, 30_000));
    }
  }
}

export function idAt(time: number): string {
  return String((BigInt(Math.floor(time)) - SnowflakeUtil.epoch) << 22n);
}

export function isAfter(id: string, other: string): boolean {
  return BigInt(id) > BigInt(other);
}
