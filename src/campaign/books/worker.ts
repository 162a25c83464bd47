import { workerTask } from "../../base/workers.js";
import { bookText } from "../../text/adventures.js";
import { refuse } from "../../text/refusal.js";
import { MAX_MATERIAL_KB } from "../material.js";
import type { BookJob, BookText } from "./extract.js";
import { readPdfBook } from "./pdf.js";
import { readWordBook } from "./word.js";

export async function readBook({ bytes, isWord, progress }: BookJob): Promise<BookText> {
  const book = await (isWord ? readWordBook(bytes) : readPdfBook(bytes, (...at) => progress.postMessage(at)));
  if (Buffer.byteLength(book.text) > MAX_MATERIAL_KB * 1024) refuse(bookText.tooMuchText(MAX_MATERIAL_KB / 1024));
  return book;
}

workerTask(readBook);
