import { existsSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { bundledText } from "../base/bundled.js";
import { log } from "../base/log.js";
import { move, timeStamp } from "../base/moves.js";
import { refuse } from "../text/refusal.js";
import { storeText } from "../text/store.js";
import { Database, isDamage, Sqlite } from "./sqlite.js";

/** A migration takes a database from the format before it to its own. */
export type Migration = (db: Database) => void;

/** `convert` rewrites the stored data where SQL alone cannot. */
export function migration(file: string, convert?: Migration): Migration {
  const sql = bundledText(`migrations/${file}`);
  return (db) => {
    db.connection.exec(sql);
    convert?.(db);
  };
}

/** Opening a campaign throws this if slow work must be done on it first. */
export class NeedsUpkeep extends Error {}

/** Returns 0 for a new database, and refuses one that is newer than these migrations or is not ours. */
export function formatOf(db: Database, migrations: Migration[]): number {
  const format = Number(db.connection.pragma("user_version", { simple: true }));
  if (format > migrations.length) refuse(storeText.newerFormat);
  if (!format && db.get("SELECT 1 FROM sqlite_schema")) refuse(storeText.damaged);
  return format;
}

/** Opens a database at the newest format. A damaged or newer one is refused before anything is written to it. */
export function openDatabase(path: string, migrations: Migration[], upgrade = true): Database {
  const db = new Database(new Sqlite(path));
  try {
    const format = formatOf(db, migrations);
    if (format && format < migrations.length && !upgrade) throw new NeedsUpkeep();
    db.connection.pragma("journal_mode = WAL");
    // Erased words must not linger in freed pages.
    db.connection.pragma("secure_delete = ON");
    db.connection.pragma("cache_size = -1024");
    if (format < migrations.length) migrate(db, format, migrations);
    // WAL's default can lose the last commits at a power cut. A migration that is lost only runs again.
    db.connection.pragma("synchronous = FULL");
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Sets a damaged file aside and starts a new one, for a file that would otherwise stop all of a server's campaigns. */
export function openOrRenew(path: string, migrations: Migration[], loss: string): Database {
  let db: Database | undefined;
  try {
    db = openDatabase(path, migrations);
    if (db.connection.pragma("quick_check", { simple: true }) === "ok") return db;
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  db?.close();
  const kept = `${path}.damaged-${timeStamp()}`;
  for (const part of ["-wal", "-shm", ""]) if (existsSync(path + part)) move(path + part, kept + part);
  log.error({ kept }, `${basename(path)} was damaged and is set aside. ${loss}`);
  return openDatabase(path, migrations);
}

/** All migrations run in one transaction, so a crash leaves the old format whole. */
function migrate(db: Database, format: number, migrations: Migration[]): void {
  if (format) {
    const copy = `${db.connection.name}.format-${format}`;
    rmSync(copy, { force: true });
    db.run("VACUUM INTO ?", copy);
  }
  db.transaction(() => {
    for (const step of migrations.slice(format)) step(db);
    db.connection.pragma(`user_version = ${migrations.length}`);
  });
  db.connection.pragma("shrink_memory");
}
