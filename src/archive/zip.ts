import { isUtf8 } from "node:buffer";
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

/** Folders and junk files count too. */
const MAX_ENTRIES = 20_000;
const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;
/** Windows writes names in its own language's code page, and the zip does not say which. */
const CODE_PAGES: Partial<Record<Locale, string>> = { "zh-TW": "big5", "zh-CN": "gbk" };

function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry, locale: Locale): string {
  // macOS writes UTF-8 without setting the flag.
  if (isUtf8(fileNameRaw) || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD))
    return yauzl.getFileNameLowLevel(generalPurposeBitFlag | UTF8_FLAG, fileNameRaw, extraFields, false).normalize();
  try {
    return new TextDecoder(CODE_PAGES[locale], { fatal: true }).decode(fileNameRaw);
  } catch {
    return refuse(archiveText.legacyNames);
  }
}

/** Validates the whole listing before anything is inflated. yauzl stops an entry that outgrows its declared size. */
export async function unzip(data: Buffer, locale: Locale): Promise<UploadedFiles> {
  try {
    const zip = await yauzl.fromBufferPromise(data, { decodeStrings: false });
    if (zip.entryCount > MAX_ENTRIES) refuse(archiveText.tooManyEntries(MAX_ENTRIES));
    const wanted: [string, yauzl.Entry][] = [];
    const leftOut: string[] = [];
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry, locale);
      const segments = segmentsOf(name);
      if (/[\\/]$/.test(name) || segments.some(isJunkFile)) continue;
      if (entry.isEncrypted()) refuse(archiveText.locked);
      const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK;
      if (isLink || segments.some(isReserved)) leftOut.push(name);
      else wanted.push([cleanPath(name), entry]);
    }
    assertWithinLimits(wanted.map(([, entry]) => entry.uncompressedSize));
    assertNoClashes(wanted.map(([path]) => path));
    const files: Files = new Map();
    for (const [path, entry] of wanted) {
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new Error(`${path} is damaged`);
      files.set(path, content);
    }
    return { files, leftOut };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(archiveText.badZip(clipEach(causeOf(error), 200)));
  }
}

export async function zip(files: Files): Promise<Buffer> {
  const archive = new yazl.ZipFile();
  await inSlices(mapSteps(files, ([path, content]) => archive.addBuffer(content, path)));
  archive.end();
  return buffer(archive.outputStream);
}
