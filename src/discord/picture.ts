import { type RawFile, RESTJSONErrorCodes } from "discord.js";
import { log } from "../base/log.js";
import { pictureName, pictureOf } from "../delivery/map/picture.js";
import type { Post } from "../delivery/post.js";
import { isRefused } from "./api.js";
import type { Payload } from "./render.js";

/** An edit keeps a message's files unless it lists `attachments`. */
export interface Upload {
  body: Payload & { attachments?: { id: number; filename: string }[] };
  files?: RawFile[];
}

/** These are no fault of a picture's, so leaving it out would not help. */
const UNRELATED: (number | string)[] = [
  RESTJSONErrorCodes.UnknownMessage,
  RESTJSONErrorCodes.UnknownChannel,
  RESTJSONErrorCodes.UnknownInteraction,
  RESTJSONErrorCodes.InvalidActionOnArchivedThread,
];

export const showsMap = ({ embeds }: Pick<Payload, "embeds">): boolean => embeds.some(({ image }) => image);

/** Returns a post's map as a file, or nothing if it has none or it could not be drawn. */
export async function mapFile({ map }: Post): Promise<RawFile | undefined> {
  const data = map && (await pictureOf(map));
  return data && { name: pictureName(map), data };
}

/** Writes a page that shows a map. The card matters more, so it goes alone if there is no picture or Discord refuses it. */
export async function writeWithMap<T>(
  { body, files = [] }: Upload,
  picture: RawFile | undefined,
  write: (upload: Upload) => Promise<T>,
): Promise<T> {
  const listing = (page: Payload, all: RawFile[]): Upload => ({
    body: { ...page, attachments: all.map(({ name }, id) => ({ id, filename: name })) },
    files: all,
  });
  try {
    if (picture) return await write(listing(body, [...files, picture]));
  } catch (err) {
    if (!isRefused(err) || UNRELATED.includes(err.code)) throw err;
    log.warn({ err }, "a map was refused, and its card goes without it");
  }
  return write(listing({ ...body, embeds: body.embeds.map(({ image, ...embed }) => embed) }, files));
}
