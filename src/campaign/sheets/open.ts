import { codeOf } from "../../base/strings.js";
import type { Upload } from "../../base/upload.js";
import { workerPool } from "../../base/workers.js";
import { importText } from "../../text/importing.js";
import type { Text } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import type { Found } from "./find.js";

export const MAX_MB = 10;
const TIME_LIMIT_MS = 30_000;

export interface SheetJob {
  name: string;
  bytes: Uint8Array;
}

export interface Opened {
  found: Found[];
  /** A file in no known format also comes as words for the model, without what is labelled as a person's. */
  words?: string;
  /** The file cannot be read for this reason, and its words show only whether it was meant as a sheet. */
  fault?: Text;
}

const run = workerPool<SheetJob, Opened>("campaign/sheets/worker", {
  maxThreads: 2,
  // A party imports its sheets one after another, and starting the thread is nearly all the work.
  idleTimeout: 60_000,
  resourceLimits: { maxOldGenerationSizeMb: 300 },
});

/** Finds the characters in a file, off the event loop. */
export async function openSheetFile(file: Upload): Promise<Opened> {
  if (file.size > MAX_MB * 1_000_000) refuse(importText.tooBig(MAX_MB));
  const job = { name: file.name, bytes: await file.read() };
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  return run(job, { signal }).catch((error: unknown) =>
    signal.aborted || codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY" ? refuse(importText.tooHard) : Promise.reject(error),
  );
}
