import { timerDelay } from "../base/clock.js";
import { inBackground } from "../base/log.js";
import { SerialQueue } from "../base/serial.js";
import { type Entry, needsAnswer, needsModel, roundClosedBy, startsTurn } from "../store/entries.js";
import { hasEntries } from "../store/queries.js";
import { explainError } from "./explain.js";
import type { OpenCampaign } from "./open-campaign.js";
import { holdUntil } from "./turn/pace.js";

/** Messages past this size wait for the next turn, so that a backlog is answered in parts. */
const MAX_MESSAGE_BYTES_PER_TURN = 16_000;

/** Decides when a table's turns are played, one at a time. It keeps no queue: waiting work is in the ledger. */
export class TurnScheduler {
  /** While the pace holds a turn back, the scheduler will look again at this time. */
  waitsUntil?: number;
  /** Some of the running turn's narration is showing. */
  isTelling = false;
  #startsOver = false;
  #waitingSince?: number;
  #timer?: NodeJS.Timeout;
  #working?: Promise<void>;
  #playingTurn?: number;
  #abort = new AbortController();
  #turnAbort = new AbortController();
  readonly #interruptions = new SerialQueue();
  #holds = 0;
  #closed = false;

  constructor(
    readonly table: OpenCampaign,
    /** Plays a turn, and says whether to go on to the next without being woken. */
    readonly runTurn: (turn: number) => Promise<boolean>,
  ) {}

  /** New entries belong to this turn, which is never one that is being played, is full, or has closed a round. */
  get openTurn(): number {
    const { ledger } = this.table;
    let turn = (this.#playingTurn ?? ledger.lastTurn) + 1;
    while (hasEntries(ledger, turn + 1)) turn++;
    const entries = ledger.turns(turn);
    const texts = entries.flatMap(({ body }) => (startsTurn(body) && "text" in body ? [body.text] : []));
    return roundClosedBy(entries) || Buffer.byteLength(texts.join("")) >= MAX_MESSAGE_BYTES_PER_TURN ? turn + 1 : turn;
  }

  /** The DM is playing this turn for the first time. */
  get runningTurn(): number | undefined {
    return (this.#playingTurn ?? 0) > this.table.ledger.lastTurn ? this.#playingTurn : undefined;
  }

  get hasWork(): boolean {
    const { ledger, hasHumanDm } = this.table;
    const [first, last] = [ledger.lastTurn + 1, this.openTurn];
    // A human DM may narrate by voice, so a turn that takes no more entries is closed and does not pile up.
    return (hasHumanDm && last > first) || ledger.turns(first, last).some(hasHumanDm ? needsModel : needsAnswer);
  }

  get busy(): boolean {
    return this.#working !== undefined;
  }

  /** The signal aborts when all of the DM's work must stop, including whispers. */
  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  /** This signal aborts when the running public turn must stop. */
  get turnSignal(): AbortSignal {
    return this.#turnAbort.signal;
  }

  /** Says whether the DM may have seen an entry. */
  hasRead({ turn, id }: Entry): boolean {
    const { ledger } = this.table;
    const isLaterCall = (later: Entry): boolean => later.id > id && later.body.type === "toolCalls";
    return turn <= (this.#playingTurn ?? ledger.lastTurn) || ledger.turns(turn).some(isLaterCall);
  }

  /** Starts on whatever is waiting, if the DM is free and the pace allows. */
  wake(): void {
    if (!this.busy && this.#isDue()) this.#working = this.#playFrom(this.table.ledger.lastTurn + 1);
  }

  /** Drops the reply that is on its way, and asks again from the ledger's last entry. */
  startOver(): void {
    this.#startsOver = true;
    this.#turnAbort.abort();
  }

  /** Narrates the last turn again. The DM must not be busy. */
  retell(): void {
    this.#working = this.#playFrom(this.table.ledger.lastTurn);
  }

  /** Starts no turn until the work is done, so that all that it writes is answered together. */
  async holdWhile<T>(work: () => Promise<T>): Promise<T> {
    this.#holds++;
    try {
      return await work();
    } finally {
      this.#holds--;
      this.wake();
    }
  }

  /** Stops the DM, whispers included, does the work, and then lets the DM go on from the ledger's last entry. */
  interrupt<T>(work: () => Promise<T>): Promise<T> {
    return this.#interrupting(async () => {
      this.#abort.abort();
      try {
        return await this.#afterTurnStops(work);
      } finally {
        if (!this.#closed) this.#abort = new AbortController();
      }
    });
  }

  /** Works like `interrupt`, and leaves whispers running. */
  interruptTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#interrupting(() => this.#afterTurnStops(work));
  }

  #interrupting<T>(work: () => Promise<T>): Promise<T> {
    return this.holdWhile(() => this.#interruptions.run(work));
  }

  async #afterTurnStops<T>(work: () => Promise<T>): Promise<T> {
    this.#turnAbort.abort();
    await this.settled();
    return work();
  }

  /** Resolves when no interruption is under way. */
  async resumed(): Promise<void> {
    while (this.signal.aborted && !this.#closed) await this.#interruptions.run(() => undefined);
  }

  async settled(): Promise<void> {
    while (this.#working) await this.#working;
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#abort.abort();
    this.#turnAbort.abort();
  }

  #isDue(): boolean {
    const { table } = this;
    clearTimeout(this.#timer);
    const wanted = !this.#closed && !this.#holds && !table.paused && this.hasWork;
    this.#waitingSince ??= table.env.now();
    this.waitsUntil = wanted ? holdUntil(table, this.#waitingSince, this.openTurn) : undefined;
    if (this.waitsUntil === undefined) {
      this.#waitingSince = undefined;
      return wanted;
    }
    const wake = async (): Promise<void> => this.wake();
    const delay = timerDelay(this.waitsUntil - table.env.now());
    this.#timer = setTimeout(() => inBackground("waking the DM", wake()), delay);
    return false;
  }

  async #playFrom(first: number): Promise<void> {
    try {
      for (let turn = first; ; turn = this.table.ledger.lastTurn + 1) {
        this.#playingTurn = turn;
        this.#turnAbort = new AbortController();
        this.isTelling = this.#startsOver = false;
        if (this.signal.aborted) return;
        const mayContinue = await this.runTurn(turn);
        this.#playingTurn = undefined;
        if (!(mayContinue || this.#startsOver) || !this.#isDue()) return;
      }
    } catch (error) {
      this.table.sender.sendWarning(explainError(error));
    } finally {
      this.#playingTurn = undefined;
      this.#working = undefined;
    }
  }
}
