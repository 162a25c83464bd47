import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { log } from "../../base/log.js";
import { workerPool } from "../../base/workers.js";
import type { MapView } from "../../game/board/board.js";

/** The thread outlasts a player's pause for thought, and gives its memory back between fights. */
const IDLE_MS = 120_000;
const MAX_DRAWING_MS = 10_000;

const draw = workerPool<MapView, Uint8Array>("delivery/map/worker", {
  maxThreads: 1,
  idleTimeout: IDLE_MS,
  // A drawing leaves little garbage, and the default room for it would cost 50 MB.
  resourceLimits: { maxYoungGenerationSizeMb: 2 },
});
const pictures = new LRUCache<string, Promise<Buffer | undefined>>({ max: 32 });

/** Maps that look different have different names. */
export const pictureName = (map: MapView): string =>
  `map-${createHash("sha256").update(JSON.stringify(map)).digest("hex").slice(0, 12)}.png`;

/** Returns a map as a PNG, or nothing if it could not be drawn. Asking early starts the drawing. */
export function pictureOf(map: MapView): Promise<Buffer | undefined> {
  const name = pictureName(map);
  const picture =
    pictures.get(name) ??
    draw(map, { signal: AbortSignal.timeout(MAX_DRAWING_MS) }).then(
      (png) => Buffer.from(png),
      (err: unknown) => void log.warn({ err }, "a map could not be drawn"),
    );
  pictures.set(name, picture);
  return picture;
}
