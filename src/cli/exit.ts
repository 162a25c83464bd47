/** This code from sysexits tells a service manager not to restart the process. */
const EX_CONFIG = 78;
/** Docker kills a process ten seconds after asking it to stop. Unfinished work resumes at the next start. */
const MAX_SHUTDOWN_MS = 9000;

const PARENT_POLL_MS = 200;
const firstParent = process.ppid;
export const isRunByNpm = ["start", "npx"].includes(process.env.npm_lifecycle_event ?? "");

/** Only the host can fix this error. */
export class NeedsSetup extends Error {}

export function exitCodeFor(error: unknown): number {
  return error instanceof NeedsSetup ? EX_CONFIG : 1;
}

/** Resolves when the process is asked to end, which it then does within ten seconds. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      setTimeout(() => process.exit(), MAX_SHUTDOWN_MS).unref();
      resolve();
    };
    // The listeners stay, because npm and the terminal each send their own copy of a signal.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, stop);
    // npm signals only the shell that it runs us in, and some shells die without passing that on.
    if (isRunByNpm) setInterval(() => process.ppid !== firstParent && stop(), PARENT_POLL_MS).unref();
  });
}
