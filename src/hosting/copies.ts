import { statSync } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { STATE_FILE } from "../store/campaign-store.js";
import { discordText } from "../text/discord.js";
import { refuse } from "../text/refusal.js";

/** A copy that has brought the database is taken as finished after this long without a change. */
const QUIET_MS = 500;
/** Without a database the story begins afresh, so a copy may pause for longer first. */
const QUIET_WITHOUT_DATABASE_MS = 7000;

/** Changes whenever a folder's database is written or replaced. A missing or empty one has no stamp. */
export function databaseStamp(folder: string): string | undefined {
  const found = statSync(join(folder, STATE_FILE), { throwIfNoEntry: false });
  return found?.size ? `${found.ino}:${found.ctimeMs}` : undefined;
}

/** A copy may keep its files' modification times, but not the times of their last change of status. */
async function changedWithin(folder: string, ms: number): Promise<boolean> {
  const since = Date.now() - ms;
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  for (const path of [`${folder}/.`, ...entries.map(({ parentPath, name }) => join(parentPath, name))]) {
    const changedAt = (await lstat(path).catch(() => undefined))?.ctimeMs ?? Date.now();
    // A time that is far ahead comes from another clock, and would never pass.
    if (changedAt > since && changedAt < Date.now() + ms) return true;
  }
  return false;
}

/** Waits for a folder that may be a copy in the making. It refuses while the database could be still to come. */
export async function copyFinished(folder: string, isOpen: () => boolean): Promise<void> {
  if (!databaseStamp(folder) && (await changedWithin(folder, QUIET_WITHOUT_DATABASE_MS)) && !isOpen())
    refuse(discordText.folderChanging);
  while (!isOpen() && (await changedWithin(folder, QUIET_MS))) await sleep(QUIET_MS / 5);
}
