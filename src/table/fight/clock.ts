import { setTimeout as sleep } from "node:timers/promises";
import { inBackground } from "../../base/log.js";
import type { Wait } from "../../game/combat/run.js";
import { lapseOfWait, waitOf } from "../../game/combat/run.js";
import type { Entry } from "../../store/entries.js";
import { eventEntries } from "../../store/entries.js";
import type { Property } from "../../store/properties.js";
import type { OpenCampaign } from "../open-campaign.js";
import type { Writer } from "../writer.js";
import { fightContext, patienceFor, waitKeyOf } from "./context.js";

const MAX_TIMER_MS = 2 ** 31 - 1;
/** A table that has just opened first reads what was said while it was closed. */
const GRACE_MS = 2000;

/** Moves a fight on when the engine has more to play, or a wait has run out. Its deadlines are kept in the campaign. */
export class FightClock {
  dueAt?: number;
  #timer?: NodeJS.Timeout;
  #ticking?: Promise<void>;
  #isOwnCommit = false;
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
    if (!ledger.state.fight || paused) {
      if (properties.get("fightWait")) properties.set("fightWait", undefined);
      return;
    }
    const context = fightContext(this.table);
    const wait = waitOf(context);
    const key = waitKeyOf(context.state, wait);
    const old = properties.get("fightWait");
    const now =
      old?.wait === key ? old : { wait: key, since: env.now(), lapsed: (this.#isOwnCommit && old?.lapsed) || [] };
    if (now !== old) properties.set("fightWait", now);
    const isShown = key === properties.get("turnCard")?.wait;
    this.dueAt = wait && isShown ? this.#deadlineOf(wait, now) : env.now();
    if (this.dueAt === undefined) return;
    this.#timer = setTimeout(() => this.#tick(), Math.min(this.dueAt - env.now(), MAX_TIMER_MS));
  }

  /** Nobody runs out of time twice with no person acting in between, so a table that has gone home loses one round at most. */
  #deadlineOf(wait: Wait, { since, lapsed }: Property<"fightWait">): number | undefined {
    const { ledger } = this.table;
    const patience = patienceFor(this.table, wait);
    const isTheirLine = ({ body }: Entry): boolean =>
      body.type === "message" && body.startsTurn && body.sheetId === wait.player;
    if (!wait.sheet || patience === undefined) return undefined;
    if (
      !wait.question &&
      (lapsed.includes(wait.sheet.id) || ledger.turns(ledger.lastTurn + 1, ledger.lastTurn + 2).some(isTheirLine))
    )
      return undefined;
    return Math.max(since + patience, this.#earliest);
  }

  #tick(): void {
    const { table } = this;
    const write = (writer: Writer): void => {
      const context = fightContext(table, writer.openTurn());
      const wait = waitOf(context);
      const stood = table.properties.get("fightWait");
      const isLate = wait && stood && (this.#deadlineOf(wait, stood) ?? Infinity) <= table.env.now();
      this.#isOwnCommit = true;
      if (isLate && wait.sheet && !wait.question)
        table.properties.set("fightWait", { ...stood, lapsed: [...stood.lapsed, wait.sheet.id] });
      if (isLate) writer.append(eventEntries(lapseOfWait(context, table.env.chance)));
      else if (!wait || waitKeyOf(context.state, wait) !== table.properties.get("turnCard")?.wait) writer.playOn();
    };
    this.dueAt = undefined;
    this.#ticking = this.commit(write).finally(() => {
      this.#isOwnCommit = false;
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
