import { workerPool } from "../../base/workers.js";
import { type Failure, type Job, type SandboxTask, STARTED, TOO_SLOW } from "./sandbox-protocol.js";

/** The interpreter stops a slow script by itself. This limit is for one that is stuck inside a single built-in. */
const KILL_AFTER_MS = 3000;

const run = workerPool<SandboxTask, Failure | undefined>("campaign/skills/sandbox-worker", {
  maxThreads: 4,
  idleTimeout: 300_000,
});

/** Runs untrusted JavaScript off the event loop, where all that it can reach is `answer`. */
export async function runSandboxed(job: Job, answer: (request: string) => string): Promise<Failure | undefined> {
  const { port1, port2: port } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const stop = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  port1.on("message", (request: string | typeof STARTED) => {
    try {
      if (request === STARTED) timer = setTimeout(() => stop.abort(TOO_SLOW), KILL_AFTER_MS);
      else {
        port1.postMessage(answer(request));
        Atomics.store(answered, 0, 1);
        Atomics.notify(answered, 0);
      }
    } catch (error) {
      stop.abort(error);
    }
  });
  try {
    return await run({ ...job, port, answered }, { signal: stop.signal, transferList: [port] });
  } catch (error) {
    if (stop.signal.reason === TOO_SLOW) return { message: TOO_SLOW };
    throw stop.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    port1.close();
  }
}
