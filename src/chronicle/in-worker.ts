import { workerPool } from "../base/workers.js";
import type { Attachment } from "../delivery/post.js";
import type { ChronicleOptions } from "./chronicle.js";
import type { Format } from "./formats.js";

export interface ChronicleJob {
  folder: string;
  options: ChronicleOptions;
  format: Format;
  /** A larger file is zipped, and refused if that is not enough. */
  maxBytes: number;
}

/** There is one thread, so that chronicles never take more than one core and one campaign's worth of memory. */
const run = workerPool<ChronicleJob, Attachment>("chronicle/worker", { maxThreads: 1 });

export async function writeChronicleInWorker(job: ChronicleJob): Promise<Attachment> {
  // A system has functions, which cannot be copied to a thread.
  const { name, data } = await run({ ...job, options: { ...job.options, rules: undefined } });
  return { name, data: Buffer.from(data) };
}
