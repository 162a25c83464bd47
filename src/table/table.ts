import { newId } from "../base/ids.js";
import { SerialQueue } from "../base/serial.js";
import type { Publish } from "../delivery/sender.js";
import { Batch } from "../game/batch.js";
import { isChange } from "../game/event-schema.js";
import type { ActionContext, Actor } from "../game/system.js";
import type { CampaignStore } from "../store/campaign-store.js";
import { eventsIn } from "../store/entries.js";
import { refuse } from "../text/refusal.js";
import { tableText } from "../text/table.js";
import type { TableEnvironment } from "./environment.js";
import { FightClock } from "./fight/clock.js";
import { BackgroundJobs } from "./jobs.js";
import { OpenCampaign } from "./open-campaign.js";
import { TurnScheduler } from "./scheduler.js";
import { declarationBefore } from "./turn/declarations.js";
import { ownRollsIn } from "./turn/own-rolls.js";
import { absentIn } from "./turn/pace.js";
import { lastPlayed, onlyTalkedSince } from "./turn/party-skills.js";
import { Writer } from "./writer.js";

export interface Commit<Result, Decision = undefined> {
  /** Nothing is written if this has aborted. */
  signal?: AbortSignal;
  /** Slow work, such as running a script, goes here. The books stay still until its result is written. */
  decide?(): Promise<Decision>;
  write(writer: Writer, decision: Decision): Result;
  /** The first post is shown through this, as the answer to a command. */
  answer?: Publish;
}

/** A table is a campaign that is being played in a channel. */
export class Table extends OpenCampaign {
  readonly scheduler: TurnScheduler;
  readonly jobs = new BackgroundJobs(() => this.keepOpen());
  readonly fightClock = new FightClock(this, (write) => this.commit({ write }));
  readonly whispering = new Set<string>();
  /** A folder that is new to its channel ignores the channel's earlier messages. */
  movedIn = false;
  readonly #lock = new SerialQueue();
  #closed = false;
  #keepOpenCount = 0;
  #lastUsed: number;

  constructor(env: TableEnvironment, store: CampaignStore, runTurn: (table: Table, turn: number) => Promise<boolean>) {
    super(env, store);
    this.#lastUsed = env.now();
    this.scheduler = new TurnScheduler(this, (turn) => runTurn(this, turn).finally(this.keepOpen()));
  }

  /** Takes the lock, decides, appends, posts and wakes the DM. There is no other way to change the books. */
  async commit<Result, Decision = undefined>(change: Commit<Result, Decision>): Promise<Result> {
    const writer = new Writer(this, this.store, () => this.scheduler.openTurn);
    const result = await this.#locked(async () => {
      const decision = (await change.decide?.()) as Decision;
      change.signal?.throwIfAborted();
      return this.store.db.transaction(() => {
        const written = change.write(writer, decision);
        this.fightClock.arm();
        return written;
      });
    });
    const [first] = writer.posts;
    const answered = first && change.answer && this.sender.answer(first, change.answer);
    if (writer.wakesDm || this.scheduler.waitsUntil) this.scheduler.wake();
    await answered;
    return result;
  }

  /** Writes what was worked out from the history up to a turn, unless that history is rewritten meanwhile. */
  async commitUnlessStale(throughTurn: number, work: () => Promise<(writer: Writer) => void>): Promise<void> {
    await this.ledger.watch(throughTurn, async (stale) => {
      const write = await work();
      await this.commit({ write: (writer) => stale.aborted || write(writer) });
    });
  }

  /** Takes the lock, for work on the whole store that cannot be one transaction. By default it stops the DM too. */
  maintain<T>(work: (store: CampaignStore) => Promise<T>, stopsDm = true): Promise<T> {
    const locked = (): Promise<T> => this.#locked(() => work(this.store));
    return stopsDm ? this.scheduler.interrupt(locked) : locked();
  }

  #locked<T>(work: () => Promise<T>): Promise<T> {
    return this.#lock.run(() => (this.closed ? refuse(tableText.noCampaign) : work())).finally(this.keepOpen());
  }

  /** Starts deciding from the books as they are. It changes nothing until its events are committed. */
  batch(actor: Actor, turn = this.scheduler.openTurn, { rules } = this.campaign.settings): Batch {
    const absent = absentIn(this, turn);
    const { ledger, seats, scheduler, env } = this;
    const party = seats
      .players()
      .map(({ sheetId, name }) => ({ sheetId, player: name, away: absent.includes(sheetId) }));
    const later = eventsIn(ledger.turns(turn + 1, scheduler.openTurn)).filter(isChange);
    const past: Partial<ActionContext> = {
      onlyTalkedSince: (since) => onlyTalkedSince(this, since),
      declarationOf: (id) =>
        actor.role === "dm" && !actor.inWhisper ? declarationBefore(ledger, turn, id) : undefined,
      ownRolls: () => ownRollsIn(ledger.turns(turn, scheduler.openTurn)),
    };
    return new Batch(
      { state: ledger.state, rules, actor, turn, lastPlayed: lastPlayed(this), party, later, newId, ...past },
      env.chance,
    );
  }

  /** Keeps the table open until the returned function is called. */
  keepOpen(): () => void {
    this.#keepOpenCount++;
    return () => {
      this.#keepOpenCount--;
      this.#lastUsed = this.env.now();
    };
  }

  /** A table that is in use has no such time. */
  get idleSince(): number | undefined {
    return this.#keepOpenCount || this.sender.busy ? undefined : this.#lastUsed;
  }

  get closed(): boolean {
    return this.#closed || this.displaced;
  }

  /** Resolves once every message is answered and shown. */
  async settled(): Promise<void> {
    do {
      await this.fightClock.settled();
      await this.scheduler.settled();
      await this.jobs.settled();
    } while (this.scheduler.busy);
    await this.sender.settled();
  }

  close(): void {
    this.#closed = true;
    for (const part of [this.scheduler, this.fightClock, this.jobs, this.sender, this.store]) part.close();
  }
}
