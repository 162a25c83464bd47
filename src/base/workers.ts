import { once } from "node:events";
import { MessageChannel, type MessagePort, parentPort, type Transferable, Worker } from "node:worker_threads";
import PQueue from "p-queue";
import type { Text } from "../text/language.js";
import { Refusal } from "../text/refusal.js";
import { packagePath } from "./package-path.js";
import { codeOf, messageOf } from "./strings.js";

/** An error's class does not survive the trip between threads, so it travels as data. */
type Outcome<Output> = { value: Output } | { refusal: Text } | { message: string; code?: string };

interface Thread {
  worker: Worker;
  running: number;
  /** Ends the thread and fails whatever runs in it. */
  life: AbortController;
  idleTimer?: NodeJS.Timeout;
}

const MAX_THREADS = 8;

/** Makes the calling module a worker, which runs this task for each input that it is sent. */
export function workerTask<Input, Output>(task: (input: Input) => Output | Promise<Output>): void {
  const outcomeOf = async (input: Input): Promise<Outcome<Output>> => {
    try {
      return { value: await task(input) };
    } catch (error) {
      return error instanceof Refusal ? { refusal: error.text } : { message: messageOf(error), code: codeOf(error) };
    }
  };
  parentPort?.on("message", async ([input, port]: [Input, MessagePort]) => port.postMessage(await outcomeOf(input)));
}

/** Runs a module's task off the event loop. Threads start when they are needed, and aborting a run ends its thread. */
export function workerPool<Input, Output>(
  module: string,
  { maxThreads = MAX_THREADS, tasksPerThread = 1, idleTimeout = 0, resourceLimits = {} } = {},
): (input: Input, options?: { signal?: AbortSignal; transferList?: Transferable[] }) => Promise<Output> {
  const queue = new PQueue({ concurrency: maxThreads * tasksPerThread });
  const threads = new Set<Thread>();

  function start(): Thread {
    const worker = new Worker(packagePath(`dist/${module}.js`), { env: {}, execArgv: [], resourceLimits });
    const thread = { worker, running: 0, life: new AbortController() };
    thread.life.signal.onabort = () => threads.delete(thread) && worker.terminate();
    worker.on("error", (error) => thread.life.abort(error)).on("exit", () => thread.life.abort());
    threads.add(thread);
    return thread;
  }

  return (input, { signal, transferList = [] } = {}) =>
    queue.add(async () => {
      signal?.throwIfAborted();
      const thread = [...threads].find(({ running }) => running < tasksPerThread) ?? start();
      const { port1, port2 } = new MessageChannel();
      const end = (): void => thread.life.abort(signal?.reason);
      signal?.addEventListener("abort", end);
      clearTimeout(thread.idleTimer);
      if (++thread.running === 1) thread.worker.ref();
      try {
        thread.worker.postMessage([input, port2], [port2, ...transferList]);
        const [outcome] = (await once(port1, "message", { signal: thread.life.signal }).catch(() => {
          throw thread.life.signal.reason;
        })) as [Outcome<Output>];
        if ("value" in outcome) return outcome.value;
        throw "refusal" in outcome ? new Refusal(outcome.refusal) : Object.assign(new Error(outcome.message), outcome);
      } finally {
        port1.close();
        signal?.removeEventListener("abort", end);
        if (--thread.running === 0) {
          thread.worker.unref();
          thread.idleTimer = setTimeout(() => thread.life.abort(), idleTimeout).unref();
        }
      }
    });
}
