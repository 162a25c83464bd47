import { mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";

/** Renames a file or a folder, and makes the folder that it goes into. */
export function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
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
