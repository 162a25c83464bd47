import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Clock } from "../base/clock.js";
import { Refusal, refuse } from "../text/refusal.js";
import { storeText } from "../text/store.js";
import { convertFormat1 } from "./format-1.js";
import { Ledger, WritableLedger } from "./ledger.js";
import { type Lock, tryLock } from "./lock.js";
import { formatOf, type Migration, migration, openDatabase } from "./open.js";
import { Properties } from "./properties.js";
import { Seats } from "./seats.js";
import { Database, isDamage, Sqlite } from "./sqlite.js";

export const STATE_FILE = "state.db";
/** While this file is in a folder, a running bot keeps the campaign closed. */
export const RELEASE_FILE = `${STATE_FILE}-release`;

export const CAMPAIGN_FORMATS: Migration[] = [
  migration("campaign/001-first-format.sql"),
  migration("campaign/002-sheet-ids.sql", convertFormat1),
];

export const lockCampaign = (folder: string): Lock | undefined => tryLock(join(folder, `${STATE_FILE}-lock`));

export class CampaignStore {
  readonly ledger: WritableLedger;
  readonly seats: Seats;
  readonly properties: Properties;

  constructor(
    readonly db: Database,
    now?: Clock,
    readonly lock?: Lock,
  ) {
    this.ledger = new WritableLedger(db, now);
    this.seats = new Seats(this.ledger);
    this.properties = new Properties(db);
  }

  /** Opens a folder's database for this process alone. With `upgrade` off, an older format throws NeedsUpkeep. */
  static open(folder: string, { now, upgrade }: { now?: Clock; upgrade?: boolean } = {}): CampaignStore {
    const lock = lockCampaign(folder) ?? refuse(storeText.inUse);
    try {
      return new CampaignStore(openDatabase(join(folder, STATE_FILE), CAMPAIGN_FORMATS, upgrade), now, lock);
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  close(): void {
    this.db.close();
    this.lock?.release();
  }
}

export function withCampaign<T>(folder: string, work: (store: CampaignStore) => T): T {
  const store = CampaignStore.open(folder);
  try {
    return work(store);
  } finally {
    store.close();
  }
}

/** Runs a quick query that holds in every format on a campaign that has begun, without its lock or an upgrade. */
export function peekAtCampaign<T>(folder: string, read: (db: Database) => T): T | undefined {
  const file = join(folder, STATE_FILE);
  if (!existsSync(file)) return undefined;
  // A connection that is opened to read only would leave a write-ahead log behind.
  const db = new Database(new Sqlite(file, { fileMustExist: true }));
  try {
    return formatOf(db, CAMPAIGN_FORMATS) && new Ledger(db).begun ? read(db) : undefined;
  } finally {
    db.close();
  }
}

/** Reads a campaign as it is at one moment, without its lock, so that it may be in play meanwhile. */
export function readCampaign<T>(folder: string, read: (store: CampaignStore) => T): T {
  const db = new Database(new Sqlite(join(folder, STATE_FILE), { readonly: true }));
  let copy: string | undefined;
  try {
    const format = formatOf(db, CAMPAIGN_FORMATS) || refuse(storeText.damaged);
    if (format === CAMPAIGN_FORMATS.length) return db.connection.transaction(() => read(new CampaignStore(db)))();
    // An older format is upgraded in a copy, because reading must change nothing.
    copy = mkdtempSync(join(tmpdir(), "tavernkeep-"));
    db.run("VACUUM INTO ?", join(copy, STATE_FILE));
    return withCampaign(copy, read);
  } catch (error) {
    throw isDamage(error) ? new Refusal(storeText.damaged) : error;
  } finally {
    db.close();
    if (copy) rmSync(copy, { recursive: true, force: true });
  }
}
