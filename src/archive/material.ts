import { posix } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { clip } from "../base/strings.js";
import { textOfBook } from "../campaign/books/extract.js";
import { isBook, isMaterial, isProse, MAX_MATERIAL_KB, textPathOf } from "../campaign/material.js";
import { FileRefusal, type Problem } from "../campaign/problem.js";
import { assertText } from "../campaign/text-file.js";
import { bookText } from "../text/adventures.js";
import { fileText } from "../text/folder.js";
import type { Text } from "../text/language.js";
import { problemText } from "../text/problems.js";
import { Refusal, refuse } from "../text/refusal.js";
import type { Files } from "./paths.js";

const MAX_BOOKS = 50;
/** A shorter book is read before anyone would wonder. */
const LONG_BOOK_PAGES = 30;
const PROGRESS_MS = 1500;
const OTHER_FORMAT = /\.(doc|odt|rtf|pages|epub|wps)$/i;

export type OnProgress = (progress: Text) => void;

export interface Readable {
  files: Files;
  /** The text of these books took their place. */
  books: string[];
  problems: Problem[];
}

/**
 * Puts each book's text in its place, and leaves out with the cause whatever the DM could not read. If that leaves no
 * text at all, the upload is refused.
 */
export async function madeReadable(given: Files, onProgress?: OnProgress): Promise<Readable> {
  const isUnread = (path: string): boolean => isBook(path) && !given.has(textPathOf(path));
  if ([...given.keys()].filter(isUnread).length > MAX_BOOKS) refuse(bookText.tooMany(MAX_BOOKS));
  const readable: Readable = { files: new Map(), books: [], problems: [] };
  const faults: Text[] = [];
  let shownAt = -Infinity;

  async function addBook(path: string, data: Buffer): Promise<void> {
    const { text, pages } = await textOfBook(path, data, (page, all) => {
      if (all < LONG_BOOK_PAGES || performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      onProgress?.(bookText.progress(clip(posix.basename(path), 100), page, all));
    });
    readable.files.set(textPathOf(path), Buffer.from(text));
    readable.books.push(path);
    if (pages?.blank)
      readable.problems.push({ file: path, severity: "warning", ...bookText.blankPages(pages.blank, pages.all) });
  }

  for (const [path, data] of given) {
    try {
      if (OTHER_FORMAT.test(path)) refuse(bookText.otherFormat);
      if (isMaterial(path) && data.length > MAX_MATERIAL_KB * 1024)
        throw new FileRefusal("", fileText.tooLarge(MAX_MATERIAL_KB));
      if (isMaterial(path)) assertText(data);
      if (isUnread(path)) await addBook(path, data);
      else readable.files.set(path, data);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(problemText.about(clip(path, 200), error.text));
      readable.problems.push({ file: path, severity: "warning", ...bookText.leftOut(error.text) });
    }
    await yieldToEventLoop();
  }
  return faults[0] && ![...readable.files.keys()].some(isProse) ? refuse(faults[0]) : readable;
}
