import { workerPool } from "../base/workers.js";
import type { Layers } from "../campaign/files.js";
import type { Attachment } from "../delivery/post.js";
import type { ChronicleOptions } from "./chronicle.js";
import type { Format } from "./formats.js";

export interface ChronicleJob {
  /** The thread reads the campaign's rules from these, since a system's functions cannot be copied to it. */
  layers: Layers & { campaign: string };
  options: Omit<ChronicleOptions, "rules" | "currency">;
  format: Format;
  /** A larger file is zipped, and refused if that is not enough. */
  maxBytes: number;
}

/** There is one thread, so that chronicles never take more than one core and one campaign's worth of memory. */
const run = workerPool<ChronicleJob, Attachment>("chronicle/worker", { maxThreads: 1 });

export async function writeChronicleInWorker(job: ChronicleJob): Promise<Attachment> {
  const { name, data } = await run(job);
  return { name, data: Buffer.from(data) };
}
