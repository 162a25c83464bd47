import { setTimeout as sleep } from "node:timers/promises";
import { log } from "../base/log.js";

/** Runs a table's background work, which no turn waits for. */
export class BackgroundJobs {
  readonly #running = new Map<string, Promise<void>>();
  readonly #closing = new AbortController();

  constructor(readonly keepTableOpen: () => () => void) {}

  /** Does nothing while a job of that name is running. The job's signal aborts when the table closes. */
  start(name: string, job: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = this.#closing;
    if (this.#running.has(name) || signal.aborted) return;
    // The pause lets the turn's narration be sent first.
    const running = sleep(1, undefined, { signal })
      .then(() => job(signal))
      .catch((err: unknown) => (signal.aborted ? undefined : log.warn({ err }, `${name} failed`)))
      .finally(() => this.#running.delete(name));
    this.#running.set(name, running.finally(this.keepTableOpen()));
  }

  /** Resolves when the job of that name has ended, however it did. */
  async finished(name: string): Promise<void> {
    await this.#running.get(name);
  }

  async settled(): Promise<void> {
    while (this.#running.size) await Promise.all(this.#running.values());
  }

  close(): void {
    this.#closing.abort();
  }
}
