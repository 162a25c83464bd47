import { mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "./strings.js";

/** Windows refuses a rename while a virus scanner or an indexer has the file open, which seldom lasts. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const RETRY_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640];

/** Renames a file or a folder, and makes the folder that it goes into. */
export function move(from: string, to: string, [delay, ...later] = RETRY_DELAYS_MS): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    if (!delay || !IN_USE.includes(codeOf(error) ?? "")) throw error;
    // Callers count on nothing else running between their last check and the move.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    move(from, to, later);
  }
}

/** Tells the file at a path from any copy that takes its place. A missing file has the empty id. */
export function fileIdOf(path: string): string {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false });
  return found ? `${found.dev}:${found.ino}` : "";
}

let lastStamp = 0;

/** Returns the time in a form that suits a file name. Each result sorts after the one before. */
export function timeStamp(): string {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  return new Date(lastStamp).toISOString().replace(/[:.]/g, "-");
}
