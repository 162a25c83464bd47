import { workerPool } from "../base/workers.js";
import type { Currency } from "../game/coins.js";
import type { Rules } from "../game/system.js";
import { archiveText } from "../text/archive.js";
import { refuse } from "../text/refusal.js";
import { MAX_FOLDER_BYTES } from "./paths.js";

const TIME_LIMIT_MS = 180_000;

/** A job exports a folder's history, unless it has one to replay. */
export interface HistoryJob {
  folder: string;
  /** The thread would take twice as long to start if it imported this limit. */
  maxBytes?: number;
  replay?: { history: Uint8Array; currency: Currency };
}

const pool = workerPool<HistoryJob, Uint8Array | undefined>("archive/history-worker");

function run(job: HistoryJob): Promise<Uint8Array | undefined> {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  return pool(job, { signal }).catch((error) =>
    signal.aborted ? refuse(archiveText.historyTooLong) : Promise.reject(error),
  );
}

/** Exports a consistent snapshot of the history, even while the campaign is in play. */
export async function exportHistory(folder: string): Promise<Buffer> {
  return Buffer.from((await run({ folder, maxBytes: MAX_FOLDER_BYTES })) ?? []);
}

/** Creates a folder's database by replaying a history. */
export async function importHistory(folder: string, history: Buffer, { currency }: Rules): Promise<void> {
  await run({ folder, replay: { history, currency } });
}
