import { readFile, stat } from "node:fs/promises";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { codeOf } from "../../base/strings.js";
import { workerPool } from "../../base/workers.js";
import { bookText } from "../../text/adventures.js";
import { refuse } from "../../text/refusal.js";

export const BOOK_LIMITS = { maxMb: 100, maxPages: 1000 };
const MAX_SECONDS = 120;
const MAX_HEAP_MB = 768;

export interface BookJob {
  bytes: Uint8Array;
  isWord: boolean;
  progress: MessagePort;
}

export interface BookText {
  /** The text is Markdown. */
  text: string;
  /** A PDF has these. */
  pages?: { all: number; blank: number };
}

export type OnPage = (page: number, pages: number) => void;

const extract = workerPool<BookJob, BookText>("campaign/books/worker", {
  maxThreads: 2,
  // The books of one zip share a thread.
  idleTimeout: 200,
  resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
});

/** Takes the text out of a PDF or a Word file, off the event loop. Throws a Refusal with the cause if it cannot. */
export async function textOfBook(name: string, bytes: Uint8Array, onPage?: OnPage): Promise<BookText> {
  const { port1, port2: progress } = new MessageChannel();
  port1.on("message", ([page, pages]: [number, number]) => onPage?.(page, pages));
  const signal = AbortSignal.timeout(MAX_SECONDS * 1000);
  try {
    return await extract({ bytes, isWord: /\.docx$/i.test(name), progress }, { signal, transferList: [progress] });
  } catch (error) {
    if (signal.aborted || codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY")
      refuse(bookText.tooHard(MAX_SECONDS, MAX_HEAP_MB));
    throw error;
  } finally {
    port1.close();
  }
}

export async function textOfFile(file: string): Promise<BookText> {
  if ((await stat(file)).size > BOOK_LIMITS.maxMb * 1e6) refuse(bookText.tooBig(BOOK_LIMITS.maxMb));
  return textOfBook(file, await readFile(file));
}
