import { LRUCache } from "lru-cache";
import type { Upload } from "../../base/upload.js";
import type { TurnContext } from "../../dm/turn-context.js";

const MAX_PICTURES_PER_TURN = 4;
/** All campaigns share this limit, past which the oldest pictures are dropped. */
const MAX_WAITING_BYTES = 100_000_000;
/** As base64 this stays under the API's 5 MB. */
const MAX_PICTURE_BYTES = 3_500_000;

const SIGNATURES = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF.{4}WEBP/s,
} as const;

type Picture = TurnContext["images"][number];

export interface Attached {
  pictures: Picture[];
  /** The DM will not see the files with these names. */
  unseen: string[];
  files?: Upload[];
}

export const isPictureName = (name: string): boolean => /\.(png|jpe?g|jfif|gif|webp)$/i.test(name);

/** Reads the type from the bytes, because the API refuses a picture of the wrong type. */
export async function pictureOf(upload: Upload): Promise<Picture | undefined> {
  const file = upload.scaled ?? upload;
  if (file.size > MAX_PICTURE_BYTES || !isPictureName(file.name)) return undefined;
  const bytes = await file.read().catch(() => undefined);
  if (!bytes || bytes.length > MAX_PICTURE_BYTES) return undefined;
  const media_type = (Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[]).find((type) =>
    SIGNATURES[type].test(bytes.toString("latin1", 0, 12)),
  );
  return media_type && { type: "image", source: { type: "base64", media_type, data: bytes.toString("base64") } };
}

export async function openAttachments(files: Upload[]): Promise<Attached> {
  const opened = await Promise.all(files.slice(0, MAX_PICTURES_PER_TURN).map(pictureOf));
  return {
    pictures: opened.filter((picture) => picture !== undefined),
    unseen: files.filter((_, i) => !opened[i]).map(({ name }) => name),
    files,
  };
}

interface Waiting {
  folder: string;
  turn: number;
  fileCount: number;
  pictures: Picture[];
}

/** Pictures are kept by message, and never on disk. They outlast an open table, since a turn can take a day. */
const waiting = new LRUCache<string, Waiting>({
  maxSize: MAX_WAITING_BYTES,
  sizeCalculation: ({ pictures }) => JSON.stringify(pictures).length,
});

/** Holds a campaign's pictures until their turn is played. */
export class WaitingPictures {
  constructor(readonly folder: string) {}

  add(ref: string, turn: number, { pictures, unseen }: Attached): void {
    if (pictures.length)
      waiting.set(ref, { folder: this.folder, turn, pictures, fileCount: pictures.length + unseen.length });
  }

  /** Drops a message's pictures if it has lost a file, and says whether it still has them. */
  revise(ref: string, filesLeft: number): boolean {
    if (filesLeft < (waiting.peek(ref)?.fileCount ?? 0)) waiting.delete(ref);
    return waiting.has(ref);
  }

  changeRef(from: string, to: string): void {
    const held = waiting.peek(from);
    waiting.delete(from);
    if (held) waiting.set(to, held);
  }

  /** Returns a turn's latest pictures, oldest first. */
  get(turn: number): Picture[] {
    return this.#entries()
      .flatMap(([, held]) => (held.turn === turn ? held.pictures : []))
      .slice(-MAX_PICTURES_PER_TURN);
  }

  turns(): number[] {
    return this.#entries().map(([, { turn }]) => turn);
  }

  delete(turn: number): void {
    for (const [ref, held] of this.#entries()) if (held.turn === turn) waiting.delete(ref);
  }

  clear(): void {
    for (const [ref] of this.#entries()) waiting.delete(ref);
  }

  #entries(): [string, Waiting][] {
    return ([...waiting.rentries()] as [string, Waiting][]).filter(([, { folder }]) => folder === this.folder);
  }
}
