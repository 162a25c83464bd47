import type { MessagePort } from "node:worker_threads";
import type { Text } from "../../text/language.js";
import { scriptText } from "../../text/problems.js";

export const MAX_SCRIPT_MS = 1000;
export const MAX_SCRIPT_MB = 64;
export const MAX_CALLS = 5000;
export const MAX_CALL_LENGTH = 50_000;
export const TOO_SLOW = scriptText.tooSlow(MAX_SCRIPT_MS / 1000);

export interface Job {
  /** The prelude is the source of a function that runs first, and receives the function that calls the game. */
  prelude: string;
  path: string;
  source: string;
}

export interface Failure {
  message: Text;
  /** Copies the `refusal` property of what was thrown, if it had one. */
  refusal?: number;
}

/** The worker posts each call on `port` and blocks on `answered`, which makes the script's calls synchronous. */
export interface SandboxTask extends Job {
  port: MessagePort;
  answered: Int32Array;
}

/** The worker posts this on the port when the script begins. Everything after it is a call. */
export const STARTED = null;
