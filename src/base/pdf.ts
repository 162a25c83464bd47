import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { getDocumentProxy } from "unpdf";
import { pdfText } from "../text/pdf.js";
import { Refusal, refuse } from "../text/refusal.js";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** The header may follow other bytes, as long as it is in the first kilobyte. */
export const isPdf = (bytes: Uint8Array): boolean => Buffer.from(bytes.subarray(0, 1024)).includes("%PDF-");

/** Without these tables, a Chinese PDF that names a system font has no text. PDF.js wants a final forward slash. */
const characterMaps = (): string =>
  `${join(dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")), "cmaps")}/`;

/** Opens a PDF for as long as `read` takes. Parsing holds its thread for seconds, so only a worker calls this. */
export async function readPdf<T>(
  bytes: Uint8Array,
  { maxMb, maxPages }: { maxMb: number; maxPages: number },
  read: (pdf: Pdf) => Promise<T>,
): Promise<T> {
  if (bytes.length > maxMb * 1_000_000) refuse(pdfText.tooBig(maxMb));
  const { getDocumentProxy } = await import("unpdf");
  let pdf: Pdf | undefined;
  try {
    // The library takes over the array that it is given, and would print its warnings on standard output.
    pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, cMapUrl: characterMaps() });
    if (pdf.numPages > maxPages) refuse(pdfText.tooLong(pdf.numPages, maxPages));
    return await read(pdf);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse(error instanceof Error && error.name === "PasswordException" ? pdfText.locked : pdfText.broken);
  } finally {
    await pdf?.loadingTask.destroy();
  }
}
