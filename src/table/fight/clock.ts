import { setTimeout as sleep } from "node:timers/promises";
import { timerDelay } from "../../base/clock.js";
import { inBackground } from "../../base/log.js";
import type { Wait } from "../../game/combat/run.js";
import { lapseOfWait, waitOf } from "../../game/combat/run.js";

import { eventEntries } from "../../store/entries.js";
import type { Property } from "../../store/properties.js";
import type { OpenCampaign } from "../open-campaign.js";
import type { Writer } from "../writer.js";
import { awaitsDm, fightContext, patienceFor, waitKeyOf } from "./context.js";

/** A table that has just opened first reads what was said while it was closed. */
const GRACE_MS = 2000;

type Stand = Property<"fightWait">;

/** Moves a fight on when the engine has more to play, or a wait has run out. Its deadlines are kept in the campaign. */
export class FightClock {
  dueAt?: number;
  #timer?: NodeJS.Timeout;
  #ticking?: Promise<void>;
  readonly #earliest: number;

  constructor(
    readonly table: OpenCampaign,
    readonly commit: (write: (writer: Writer) => void) => Promise<void>,
  ) {
    this.#earliest = table.env.now() + GRACE_MS;
  }

  /** Looks at the fight again. Call it after any change to the books, the seats or the pause. */
  arm(): void {
    const { ledger, properties, paused, env } = this.table;
    this.close();
    if (ledger.state.fight && !paused) {
      const wait = this.#shownWait();
      this.dueAt = wait ? this.#deadlineOf(wait, this.#noteWait(wait)) : env.now();
    } else if (properties.get("fightWait")) properties.set("fightWait", undefined);
    if (this.dueAt !== undefined) this.#timer = setTimeout(() => this.#tick(), timerDelay(this.dueAt - env.now()));
  }

  /** Gives the fight's wait, unless the engine has yet to play or to post its card. */
  #shownWait(): Wait | undefined {
    const context = fightContext(this.table);
    const wait = waitOf(context);
    return waitKeyOf(context.state, wait) === this.table.properties.get("turnCard")?.wait ? wait : undefined;
  }

  /** Starts the time for a new wait. If the last one did not run out, a person answered it, and so the table is there. */
  #noteWait(wait: Wait): Stand {
    const { properties, ledger, env } = this.table;
    const [old, key] = [properties.get("fightWait"), waitKeyOf(ledger.state, wait)];
    if (old?.wait === key) return old;
    const stand = { wait: key, since: env.now(), lapsed: old?.hasRunOut ? old.lapsed : [] };
    properties.set("fightWait", stand);
    return stand;
  }

  /** Nobody runs out of time twice with no person acting in between, so a table that has gone home loses one round at most. */
  #deadlineOf(wait: Wait, { since, lapsed }: Stand): number | undefined {
    const patience = patienceFor(this.table, wait);
    if (!wait.sheet || patience === undefined) return undefined;
    return awaitsDm(this.table, wait.player) || (!wait.question && lapsed.includes(wait.sheet.id))
      ? undefined
      : Math.max(since + patience, this.#earliest);
  }

  #moveOn(writer: Writer): void {
    const { table } = this;
    const wait = this.#shownWait();
    if (!wait) writer.playOn();
    const stand = wait && this.#noteWait(wait);
    if (!wait?.sheet || !stand || (this.#deadlineOf(wait, stand) ?? Infinity) > table.env.now()) return;
    table.properties.set("fightWait", {
      ...stand,
      hasRunOut: true,
      lapsed: [...stand.lapsed, ...(wait.question ? [] : [wait.sheet.id])],
    });
    writer.append(eventEntries(lapseOfWait(fightContext(table, writer.openTurn()), table.env.chance)));
  }

  #tick(): void {
    this.dueAt = undefined;
    this.#ticking = this.commit((writer) => this.#moveOn(writer)).finally(() => {
      this.#ticking = undefined;
    });
    inBackground("playing a fight on", this.#ticking);
  }

  /** Resolves when the engine has nothing to play at once. */
  async settled(): Promise<void> {
    while (this.#ticking || (this.dueAt ?? Infinity) <= this.table.env.now())
      await (this.#ticking?.catch(() => undefined) ?? sleep(1));
  }

  close(): void {
    clearTimeout(this.#timer);
    this.dueAt = undefined;
  }
}
