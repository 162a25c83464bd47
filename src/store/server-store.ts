import { join } from "node:path";
import { type Migration, migration, openDatabase, openOrRenew } from "./open.js";
import type { Database } from "./sqlite.js";

export const SERVER_FILE = "server.db";

export const SERVER_FORMATS: Migration[] = [
  migration("server/001-first-format.sql"),
  migration("server/002-spend.sql"),
];

export interface IndexRow {
  channel: string;
  last_read: string | null;
  wake_at: number | null;
  commands: string | null;
  file_stamp: string | null;
}

/** Holds what a server's campaigns share, such as the index that lets idle ones stay closed. */
export class ServerStore {
  constructor(
    folder: string,
    readonly db: Database = openDatabase(join(folder, SERVER_FILE), SERVER_FORMATS),
  ) {
    // A turn writes here five times. A power cut may take the last few, which costs a second reading and some cents.
    db.connection.pragma("synchronous = NORMAL");
  }

  static openOrRenew(folder: string): ServerStore {
    const loss = "No story is lost, but spend counts from zero";
    return new ServerStore(folder, openOrRenew(join(folder, SERVER_FILE), SERVER_FORMATS, loss));
  }

  index(): IndexRow[] {
    return this.db.all("SELECT * FROM campaign ORDER BY channel");
  }

  /** Lists the campaigns that have skills of their own, with the JSON of their commands. */
  withCommands(): { channel: string; commands: string }[] {
    return this.db.all("SELECT channel, commands FROM campaign WHERE commands IS NOT NULL ORDER BY channel");
  }

  indexed(channel: string): IndexRow | undefined {
    return this.db.get("SELECT * FROM campaign WHERE channel = ?", channel);
  }

  updateIndex<Column extends Exclude<keyof IndexRow, "channel">>(
    channel: string,
    column: Column,
    value: IndexRow[Column],
  ): void {
    const upsert = `INSERT INTO campaign (channel, ${column}) VALUES (?, ?) ON CONFLICT DO UPDATE SET ${column} = excluded.${column}`;
    this.db.run(`${upsert} WHERE ${column} IS NOT excluded.${column}`, channel, value);
  }

  mark(name: string): string | undefined {
    return this.db.get<{ value: string }>("SELECT value FROM mark WHERE name = ?", name)?.value;
  }

  /** Returns true if the value has changed. */
  setMark(name: string, value: string): boolean {
    const upsert =
      "INSERT INTO mark VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value WHERE value != excluded.value";
    return this.db.run(upsert, name, value).changes > 0;
  }

  close(): void {
    this.db.close();
  }
}
