import { existsSync, realpathSync } from "node:fs";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import PQueue from "p-queue";
import { workerPool } from "../base/workers.js";
import { CampaignFolder } from "../campaign/campaign.js";
import { CampaignStore } from "../store/campaign-store.js";
import { mayHold } from "../store/erasure.js";
import { NeedsUpkeep } from "../store/open.js";
import { Outbox } from "../store/outbox.js";
import { memberOf, VACATED } from "../store/seats.js";
import type { TableEnvironment } from "../table/environment.js";
import { Table } from "../table/table.js";
import { runTurn } from "../table/turn/run.js";
import { initialiseLedger, isSlowToBegin, type Upkeep } from "./upkeep.js";

const runUpkeep = workerPool<Upkeep, boolean>("hosting/upkeep-worker", { idleTimeout: 10_000 });
/** The keys are the folders' real paths. */
const underUpkeep = new Map<string, Promise<unknown>>();
const upkeepUnderWay = (folder: string): Promise<unknown> | undefined =>
  underUpkeep.size && existsSync(folder) ? underUpkeep.get(realpathSync(folder)) : undefined;

/** Runs `keepUp` in a worker, after any run that is under way. The folder does not open meanwhile. */
export function keepUpOffLoop(upkeep: Upkeep): Promise<boolean> {
  const folder = realpathSync(upkeep.layers.campaign);
  const result = (underUpkeep.get(folder) ?? Promise.resolve()).then(() => runUpkeep(upkeep));
  const ended: Promise<unknown> = result
    .catch(() => undefined)
    .finally(() => underUpkeep.get(folder) === ended && underUpkeep.delete(folder));
  underUpkeep.set(folder, ended);
  return result;
}

const openings = new PQueue({ concurrency: 4 });

/** Lets a few campaigns open in each pass of the event loop, so that in a crowd the first play while the rest still wait. */
export function turnToOpen(): Promise<void> {
  return new Promise((resolve) => {
    void openings.add(() => {
      resolve();
      return yieldToEventLoop();
    });
  });
}

/** Calls `open` until it no longer throws NeedsUpkeep, and does that upkeep off the event loop. */
export async function openKeptUp<T>(upkeep: Upkeep, open: () => T): Promise<T> {
  for (;;) {
    const running = upkeepUnderWay(upkeep.layers.campaign);
    if (running) await running;
    else {
      try {
        return open();
      } catch (error) {
        if (!(error instanceof NeedsUpkeep)) throw error;
      }
      await keepUpOffLoop(upkeep);
    }
  }
}

/** Opens a folder's campaign in a channel. It throws NeedsUpkeep sooner than hold up the event loop. */
export function openTable(env: TableEnvironment): Table {
  const store = CampaignStore.open(env.folder, { now: env.now, upgrade: false });
  try {
    const erasures = env.people.erasuresAfter(store.properties.get("lastErasure"));
    const isBehind = store.ledger.begun ? erasures.some((one) => mayHold(store.db, one)) : isSlowToBegin(env.folder);
    if (isBehind) throw new NeedsUpkeep();
    const { rules } = new CampaignFolder(env.layers).current(0).settings;
    const table = new Table(env, store, runTurn);
    store.db.transaction(() => {
      if (!store.ledger.begun) initialiseLedger(store, env.folder, rules);
      if (erasures.length) store.properties.set("lastErasure", erasures.at(-1)?.key);
      table.movedIn = store.properties.get("channel") !== env.channel;
      if (table.movedIn) moveIn(store, env);
    });
    table.fightClock.arm();
    return table;
  } catch (error) {
    store.close();
    throw error;
  }
}

/** The folder was forked or moved here, so the messages that it remembers are another channel's. */
function moveIn({ db, ledger, properties, seats }: CampaignStore, env: TableEnvironment): void {
  new Outbox(db).clear();
  properties.set("channel", env.channel);
  properties.set("movedInAt", ledger.head);
  for (const player of seats.players())
    if (env.isReachable?.(player.user) === false) seats.update(memberOf(player), VACATED);
}
