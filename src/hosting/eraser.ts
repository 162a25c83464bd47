import { existsSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from "node:timers/promises";
import { inBackground, log } from "../base/log.js";
import { SerialQueue } from "../base/serial.js";
import { inSlices, mapSteps } from "../base/steps.js";
import { isReleased } from "../store/backup-swap.js";
import { peekAtCampaign, STATE_FILE } from "../store/campaign-store.js";
import type { Body } from "../store/entries.js";
import { bodiesOf } from "../store/entries.js";
import { eraseUser, mayHold, wordsOfUser } from "../store/erasure.js";
import type { Erasure } from "../store/erasure-log.js";
import { HISTORY_FILE } from "../store/history-file.js";
import { scrubDatabase } from "../store/maintenance.js";
import { PEOPLE_FILE, type PeopleStore } from "../store/people-store.js";
import { isDamage } from "../store/sqlite.js";
import { clearStagings } from "../store/staging.js";
import type { Table } from "../table/table.js";
import { Refusal, refuse } from "../text/refusal.js";
import { storeText } from "../text/store.js";
import type { Folders } from "./folders.js";
import type { Host } from "./host.js";
import { keepUpOffLoop } from "./open-table.js";
import { playedFolders } from "./played-folders.js";
import { followMessage, forgetOutsideLedger, hasHistory, removeLeftovers, type Upkeep } from "./upkeep.js";

const RETRY_MS = 60_000;
const MAX_WAIT_FOR_POSTS_MS = 200;
/** Rewriting a larger file would hold up its table, so after an edit or a deletion that waits until it is closed. */
const MAX_BYTES_SCRUBBED_IN_PLAY = 2 * 2 ** 20;

/** This is what people's files and erasures need of a server. */
export interface Campaigns {
  host: Host;
  folders: Folders;
  tables: Map<string, Table>;
  peopleFolder: string;
  upkeepOf(folder: string): Upkeep;
}

/** Counts the campaigns that a forgotten person's words were taken out of, and those that could not be reached. */
export interface Outcome {
  erased: number;
  failed: number;
}

async function kindsOfWords({ ledger }: Table, erasure: Erasure): Promise<Set<Body["type"]>> {
  const chunks = mapSteps(wordsOfUser(ledger, erasure), (entries) => entries.map(({ body }) => body.type));
  return new Set((await inSlices(chunks)).flat());
}

/**
 * A running turn has a player's lines in its request, so it starts again without them. Rolls alone interrupt nothing, or
 * anyone could roll and forget to buy calls without end.
 */
async function forgetAtTable(table: Table, erasure: Erasure): Promise<boolean> {
  const { ledger, pictures } = table;
  forgetOutsideLedger(ledger, table.folder, erasure);
  const kinds = await kindsOfWords(table, erasure);
  if (!kinds.size) return false;
  const hasSpoken = [...kinds].some((kind) => kind !== "event");
  for (const turn of pictures.turns())
    if (bodiesOf(ledger.turns(turn), "message").some(({ user }) => user === erasure.user)) pictures.delete(turn);
  await table.maintain(async (store) => {
    for (const _ of eraseUser(store.ledger, erasure)) await yieldToEventLoop();
    if (hasSpoken) await scrubTable(table);
  }, hasSpoken);
  return true;
}

/** Call it under the table's lock. Any write to the database meanwhile would make the event loop wait. */
async function scrubTable({ folder, properties, sender }: Table): Promise<void> {
  removeLeftovers(folder, properties.get("unscrubbed") ?? 0);
  await Promise.race([sender.settled(), sleep(MAX_WAIT_FOR_POSTS_MS, undefined, { ref: false })]);
  await scrubDatabase(join(folder, STATE_FILE));
  properties.set("unscrubbed", undefined);
}

/** Returns false if the file is too large to rewrite while it is in play. */
async function scrubIfQuick(table: Table): Promise<boolean> {
  const since = table.properties.get("unscrubbed");
  if (since === undefined) return true;
  const isQuick = statSync(join(table.folder, STATE_FILE)).size <= MAX_BYTES_SCRUBBED_IN_PLAY;
  if (isQuick) await table.commit({ decide: () => scrubTable(table), write: () => undefined });
  else removeLeftovers(table.folder, since);
  return isQuick;
}

/** Looks into a closed campaign without upgrading it, so that an erasure leaves the others as they are. */
async function isConcerned(folder: string, erasures: Erasure[]): Promise<boolean> {
  const holds = peekAtCampaign(folder, (db) => erasures.some((erasure) => mayHold(db, erasure)));
  if (holds !== undefined || !hasHistory(folder)) return holds ?? false;
  const history = await readFile(join(folder, HISTORY_FILE));
  return erasures.some(({ user }) => history.includes(JSON.stringify(user)));
}

/** Trying again cannot help with a damaged or newer campaign. It has the erasure when it next opens. */
const isLasting = (error: unknown): boolean =>
  isDamage(error) || (error instanceof Refusal && error.text.en !== storeText.inUse.en);

/** Carries a server's recorded erasures to every copy of the words. */
export class Eraser {
  readonly #passes = new SerialQueue();
  #retry?: NodeJS.Timeout;
  #closed = false;

  constructor(
    readonly server: Campaigns,
    /** This is called whenever all that was recorded is finished. */
    readonly onFinished: () => Promise<void>,
  ) {}

  /** Finishes what is recorded by now. One campaign that fails stops no other, and is tried again later. */
  finish(people: PeopleStore): Promise<Outcome> {
    return this.#passes.run(() => this.#pass(people));
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#retry);
  }

  async #pass(people: PeopleStore): Promise<Outcome> {
    const outcome = { erased: 0, failed: 0 };
    const erasures = this.#closed ? [] : people.erasures.unfinished();
    const last = erasures.at(-1);
    if (!last) return outcome;
    const { peopleFolder, folders, tables } = this.server;
    let isFinished = true;
    const attempt = (folder: string, work: Promise<boolean>): Promise<unknown> =>
      work.then(
        (finished) => (isFinished &&= finished),
        (err: unknown) => {
          // A campaign that has just ended is found again in its new place.
          if (!existsSync(folder)) return;
          if (!this.#closed) log.error({ err, folder }, "an erasure could not be finished in a campaign");
          outcome.failed++;
          isFinished &&= isLasting(err);
        },
      );
    const done = new Set<string>();
    const visit = (folder: string): Promise<unknown> => {
      done.add(folder);
      return attempt(folder, this.#eraseIn(folder, people, erasures, outcome));
    };
    // Open tables go first and together, because each may be writing the words down again.
    await Promise.all(
      [...tables.values()].filter(({ folder }) => existsSync(folder)).map(({ folder }) => visit(realpathSync(folder))),
    );
    await attempt(peopleFolder, this.#forgetFiles(people, erasures));
    // The folders are listed until none is new, since a campaign may be branched before it is reached.
    const left = (): string[] => playedFolders(peopleFolder, folders).filter((one) => !done.has(one) && !this.#closed);
    for (let list = left(); list.length; list = left()) for (const folder of list) await visit(folder);
    if (this.#closed) return { ...outcome, failed: outcome.failed || 1 };
    clearTimeout(this.#retry);
    if (isFinished) people.erasures.finish(last);
    else
      this.#retry = setTimeout(
        () => inBackground("erasing", this.finish(people).then(this.onFinished)),
        RETRY_MS,
      ).unref();
    return outcome;
  }

  async #forgetFiles({ files }: PeopleStore, erasures: Erasure[]): Promise<boolean> {
    const forgotten = erasures.filter(({ message }) => !message);
    if (!forgotten.length) return true;
    const { peopleFolder: folder, host } = this.server;
    for (const { user, at } of forgotten) files.forget(user, at);
    for (const name of readdirSync(folder)) if (name.startsWith(`${PEOPLE_FILE}.damaged-`)) rmSync(join(folder, name));
    for (const parent of [host.home, folder]) clearStagings(parent);
    await scrubDatabase(join(folder, PEOPLE_FILE));
    return true;
  }

  /** Returns false if the folder must be visited again. */
  async #eraseIn(folder: string, people: PeopleStore, erasures: Erasure[], outcome: Outcome): Promise<boolean> {
    const { server } = this;
    const tableIfOpen = (): Table | undefined =>
      [...server.tables.values()].find((open) => existsSync(open.folder) && realpathSync(open.folder) === folder);
    if (!tableIfOpen()) {
      await yieldToEventLoop();
      if (this.#closed) return false;
      if (isReleased(folder, server.host.home)) refuse(storeText.inUse);
      if (!(await isConcerned(folder, erasures))) return true;
    }
    const table = tableIfOpen();
    if (!table) {
      if (await keepUpOffLoop(server.upkeepOf(folder))) outcome.erased++;
      return true;
    }
    const release = table.keepOpen();
    try {
      const pending = people.erasures.after(table.properties.get("lastErasure"));
      let found = false;
      for (const erasure of pending) {
        if (!erasure.message) found = (await forgetAtTable(table, erasure)) || found;
        else if (mayHold(table.ledger.db, erasure))
          await table.commit({ write: ({ ledger }) => followMessage(ledger, erasure, server.peopleFolder) });
      }
      if (pending.length) table.properties.set("lastErasure", pending.at(-1)?.key);
      if (found) outcome.erased++;
      return await scrubIfQuick(table);
    } finally {
      release();
    }
  }
}
