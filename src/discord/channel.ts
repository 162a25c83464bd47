import { type APIMessage, type REST, RESTJSONErrorCodes, Routes } from "discord.js";
import { LRUCache } from "lru-cache";
import { log } from "../base/log.js";
import type { ChannelAdapter, Page } from "../delivery/channel.js";
import { pictureName } from "../delivery/map/picture.js";
import type { Post } from "../delivery/post.js";
import { type Api, idAt, isRefused, MAX_CLOCK_SKEW_MS } from "./api.js";
import { asDeliveryFailure, lackedIn, postingPermissions } from "./failures.js";
import { mapFile, showsMap, type Upload, writeWithMap } from "./picture.js";
import { fingerprint, renderPost } from "./render.js";

/** A channel takes five sends and five edits in five seconds. Previews leave one of each for the final text. */
const WINDOW_MS = 5200;
const MAX_OPTIONAL_PER_WINDOW = 4;
const PREVIEW_INTERVAL_MS = 1300;
const TYPING_REFRESH_MS = 8000;

type Write = (rest: REST, upload: Upload) => Promise<unknown>;

/** Remembers which picture recent messages have, so that an edit of their words does not upload it again. */
const uploadedMaps = new LRUCache<string, string>({ max: 1000 });

export class DiscordChannel implements ChannelAdapter {
  readonly #recent = { sends: [] as number[], edits: [] as number[] };
  #lastOptional = 0;

  constructor(
    readonly api: Api,
    readonly server: string,
    readonly channel: string,
  ) {}

  pages(post: Post, optional = false): Page[] {
    const { channel } = this;
    return renderPost(post).map((body) => {
      const map = post.map && showsMap(body) ? pictureName(post.map) : undefined;
      const write = async (kind: "sends" | "edits", request: Write, id?: string): Promise<string> => {
        const isKept = map && id && uploadedMaps.get(id) === map;
        const mayAttach = map && !isKept && !lackedIn(this.api.client, channel, ["AttachFiles"]).length;
        const picture = mayAttach ? await mapFile(post) : undefined;
        // If the answer is lost, nobody knows which picture the message has.
        if (id) uploadedMaps.delete(id);
        const message = await this.#write<APIMessage>(kind, optional, (rest) =>
          isKept ? request(rest, { body }) : writeWithMap({ body }, picture, (upload) => request(rest, upload)),
        );
        if (map && showsMap(message)) uploadedMaps.set(message.id, map);
        return message.id;
      };
      return {
        fingerprint: [fingerprint(body), map].join(" ").trim(),
        send: (attempt) => {
          // Discord compares a nonce with ours in every channel, and two tables can make the same one.
          const once = { nonce: attempt.slice(-16) + channel.slice(-9), enforce_nonce: true };
          return write("sends", (rest, { body, files }) =>
            rest.post(Routes.channelMessages(channel), { body: { ...body, ...once }, files }),
          );
        },
        edit: async (id) =>
          void (await write("edits", (rest, upload) => rest.patch(Routes.channelMessage(channel, id), upload), id)),
      };
    });
  }

  async prepare(post: Post): Promise<void> {
    await mapFile(post);
  }

  remove(id: string): Promise<void> {
    return this.#call((rest) => rest.delete(Routes.channelMessage(this.channel, id)));
  }

  async find(wanted: string, since: number): Promise<string[]> {
    const found: APIMessage[] = [];
    const matches = (message: APIMessage): boolean =>
      message.author.id === this.api.client.user?.id && fingerprint(message) === wanted.split(" ")[0];
    try {
      for await (const page of this.api.history(this.server, this.channel, idAt(since - MAX_CLOCK_SKEW_MS)))
        found.push(...page.filter(matches));
    } catch (error) {
      throw this.#failure(error);
    }
    return found.map(({ id }) => id);
  }

  hasRoom(): boolean {
    const now = Date.now();
    const quiet = Object.values(this.#recent).every(
      (times) => now - (times.at(-MAX_OPTIONAL_PER_WINDOW) ?? 0) > WINDOW_MS,
    );
    return quiet && now - this.#lastOptional >= PREVIEW_INTERVAL_MS && this.api.pacer.hasRoom;
  }

  thinking(): () => void {
    const type = (): void => {
      if (this.api.pacer.hasRoom) this.#bestEffort((rest) => rest.post(Routes.channelTyping(this.channel)));
      timer = setTimeout(type, TYPING_REFRESH_MS);
    };
    // The delay lets the model's request go out first.
    let timer = setTimeout(type, 20);
    return () => clearTimeout(timer);
  }

  acknowledge(ref: string): void {
    if (/^\d+$/.test(ref))
      this.#bestEffort((rest) =>
        rest.put(Routes.channelMessageOwnReaction(this.channel, ref, encodeURIComponent("👂"))),
      );
  }

  #bestEffort(request: (rest: REST) => Promise<unknown>): void {
    this.api.call(this.server, request).catch((err: unknown) => log.debug({ err }, "a courtesy was dropped"));
  }

  async #write<T>(kind: "sends" | "edits", optional: boolean, request: (rest: REST) => Promise<unknown>): Promise<T> {
    try {
      return await this.#call<T>(request);
    } finally {
      this.#recent[kind] = [...this.#recent[kind].slice(-MAX_OPTIONAL_PER_WINDOW), Date.now()];
      if (optional) this.#lastOptional = Date.now();
    }
  }

  async #call<T>(request: (rest: REST) => Promise<unknown>): Promise<T> {
    try {
      return await this.api.call<T>(this.server, request).catch(async (error: unknown) => {
        if (!isRefused(error) || error.code !== RESTJSONErrorCodes.InvalidActionOnArchivedThread) throw error;
        await this.api
          .call(this.server, (rest) => rest.patch(Routes.channel(this.channel), { body: { archived: false } }))
          // Only a locked thread refuses, which Discord calls a missing permission.
          .catch((refusal: unknown) => Promise.reject(isRefused(refusal) ? error : refusal));
        return this.api.call<T>(this.server, request);
      });
    } catch (error) {
      throw this.#failure(error);
    }
  }

  #failure(error: unknown): unknown {
    return asDeliveryFailure(error, this.api.client, this.channel, postingPermissions(this.api.client, this.channel));
  }
}
