import { existsSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { refuse } from "../text/refusal.js";
import { storeText } from "../text/store.js";
import { isExcludedFromBackup } from "./backup.js";
import { lockCampaign, RELEASE_FILE, withCampaign } from "./campaign-store.js";
import type { Lock } from "./lock.js";
import { clearStagings, type Move } from "./staging.js";
import { cutForFork, lastStartedTurn } from "./timeline.js";

const MAX_WAIT_MS = 10_000;
const POLL_MS = 50;

/** Drops any turn or post that a backup caught halfway, because the table has already seen it finished. */
export function dropUnfinished(folder: string): void {
  withCampaign(folder, ({ ledger, db }) => {
    if (lastStartedTurn(ledger) > ledger.lastTurn) cutForFork(ledger);
    db.run("DELETE FROM outbox");
  });
}

/** Says whether a restore is waiting for a folder. If that restore has died, what it began is taken back. */
export function isReleased(folder: string, home: string): boolean {
  const release = join(folder, RELEASE_FILE);
  if (!existsSync(release)) return false;
  const parent = dirname(realpathSync(folder));
  if (clearStagings(home) || clearStagings(parent, parent)) return true;
  rmSync(release, { force: true });
  return false;
}

/** Makes a running bot let go of a campaign, and keeps it closed until the lock is released. */
export async function takeOver(folder: string): Promise<Lock> {
  const request = join(folder, RELEASE_FILE);
  const withdraw = (): void => rmSync(request, { force: true });
  writeFileSync(request, "");
  for (const deadline = Date.now() + MAX_WAIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const lock = lockCampaign(folder);
    if (!lock) continue;
    const release = (): void => {
      lock.release();
      withdraw();
    };
    return { release };
  }
  withdraw();
  return refuse(storeText.inUse);
}

/** Lists the moves that empty a folder into another. Windows cannot rename it while the lock inside it is open. */
export function contentMoves(from: string, to: string): Move[] {
  return readdirSync(from).flatMap((name) => (isExcludedFromBackup(name) ? [] : [[join(from, name), join(to, name)]]));
}
