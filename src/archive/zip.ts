import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import yazl from "yazl";
import { inSlices, mapSteps } from "../base/steps.js";
import { archiveText } from "../text/archive.js";
import { causeOf } from "../text/errors.js";
import { clipEach, type Locale } from "../text/language.js";
import { Refusal, refuse } from "../text/refusal.js";
import {
  assertNoClashes,
  assertWithinLimits,
  cleanPath,
  type Files,
  isJunkFile,
  isReserved,
  segmentsOf,
  type UploadedFiles,
} from "./paths.js";
import { zipNames } from "./zip-names.js";

/** Folders and junk files count too. */
const MAX_ENTRIES = 20_000;
const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;
/** Validates the whole listing before anything is inflated. yauzl stops an entry that outgrows its declared size. */
export async function unzip(data: Buffer, locale: Locale): Promise<UploadedFiles> {
  try {
    const zip = await yauzl.fromBufferPromise(data, { decodeStrings: false });
    if (zip.entryCount > MAX_ENTRIES) refuse(archiveText.tooManyEntries(MAX_ENTRIES));
    const wanted: [string, yauzl.Entry][] = [];
    const leftOut: string[] = [];
    const entries: yauzl.Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    const { nameOf, assertRight } = zipNames(entries, locale);
    await inSlices(
      mapSteps(entries, (entry) => {
        const name = nameOf(entry);
        const segments = segmentsOf(name);
        if (/[\\/]$/.test(name) || segments.some(isJunkFile)) return;
        if (entry.isEncrypted()) refuse(archiveText.locked);
        const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK;
        if (isLink || segments.some(isReserved)) leftOut.push(name);
        else wanted.push([cleanPath(name), entry]);
      }),
    );
    assertWithinLimits(wanted.map(([, entry]) => entry.uncompressedSize));
    assertNoClashes(wanted.map(([path]) => path));
    const files: Files = new Map();
    for (const [path, entry] of wanted) {
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new Error(`${path} is damaged`);
      files.set(path, content);
    }
    await inSlices(assertRight(files));
    return { files, leftOut };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(archiveText.badZip(clipEach(causeOf(error), 200)));
  }
}

export async function zip(files: Files): Promise<Buffer> {
  const archive = new yazl.ZipFile();
  // Buffers would all be compressed at once, and their thousands of callbacks would hold the event loop.
  for (const [path, content] of files) archive.addReadStreamLazy(path, (give) => give(null, Readable.from([content])));
  archive.end();
  return buffer(archive.outputStream);
}
