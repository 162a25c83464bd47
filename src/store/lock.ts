import { type Connection, Sqlite, sqliteCode } from "./sqlite.js";

// Node cannot lock a file, so SQLite does. Locks share connections, since one for each open campaign would cost 87 kB.

/** SQLite attaches no more files than this to a connection. */
const LOCKS_PER_CONNECTION = 10;
const freeSlots: { connection: Connection; name: string }[] = [];

export interface Lock {
  release(): void;
}

function takeSlot(): (typeof freeSlots)[number] {
  const free = freeSlots.pop();
  if (free) return free;
  const connection = new Sqlite(":memory:", { timeout: 0 });
  for (let i = 0; i < LOCKS_PER_CONNECTION; i++) freeSlots.push({ connection, name: `lock${i}` });
  return takeSlot();
}

/** Takes a lock that the operating system frees however the process ends. Returns undefined if another holds it. */
export function tryLock(path: string): Lock | undefined {
  const slot = takeSlot();
  const { connection, name } = slot;
  let isAttached = false;
  const release = (): void => {
    if (!isAttached) return;
    connection.exec(`DETACH ${name}`);
    isAttached = false;
    freeSlots.push(slot);
  };
  try {
    connection.prepare(`ATTACH ? AS ${name}`).run(path);
    isAttached = true;
    // In this mode the lock that a write takes outlasts its rollback, and the file stays empty.
    connection.exec(`PRAGMA ${name}.locking_mode = EXCLUSIVE; PRAGMA ${name}.journal_mode = MEMORY;
      PRAGMA ${name}.page_size = 512; PRAGMA ${name}.cache_size = 2; BEGIN; PRAGMA ${name}.user_version = 1; ROLLBACK`);
    return { release };
  } catch (error) {
    if (connection.inTransaction) connection.exec("ROLLBACK");
    if (isAttached) release();
    else freeSlots.push(slot);
    if (sqliteCode(error) === "SQLITE_BUSY") return undefined;
    throw error;
  }
}
