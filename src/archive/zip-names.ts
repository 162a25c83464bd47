import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import yauzl from "yauzl";
import type { Steps } from "../base/steps.js";
import { clip } from "../base/strings.js";
import { archiveText } from "../text/archive.js";
import type { Locale } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { Files } from "./paths.js";

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
/** Windows writes names in its own language's code page, and the zip does not say which. */
const CODE_PAGES: Partial<Record<Locale, keyof typeof EVERYDAY>> = { "zh-TW": "big5", "zh-CN": "gbk" };
/** These pairs of bytes are each code page's punctuation and everyday characters. */
const EVERYDAY = {
  big5: /^[\xa1\xa4-\xc6][\x40-\x7e\xa1-\xfe]$/,
  gbk: /^[\xa1\xa3\xb0-\xd7][\xa1-\xfe]$/,
};
const MOSTLY = 0.8;
/** An earlier tool's wrong guess leaves these in a name. */
const GARBLED = /[\u2550-\u2593\ufffd]|锟斤拷|[\u00a1-\u00ff]{4}/;
const MAX_MENTIONS_SOUGHT = 10;

const isMarked = ({ generalPurposeBitFlag, extraFields }: yauzl.Entry): boolean =>
  Boolean(generalPurposeBitFlag & UTF8_FLAG) || extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);

/**
 * Reads a zip's names. Almost any bytes decode in either Chinese code page, so the uploader's stands only if it gives
 * everyday characters where the other does not, or if the files mention the names that it gives.
 */
export function zipNames(
  entries: yauzl.Entry[],
  locale: Locale,
): { nameOf(entry: yauzl.Entry): string; assertRight(files: Files): Steps<void> } {
  // macOS writes UTF-8 without marking it.
  const unmarked = entries.filter((entry) => !isMarked(entry));
  const legacy = new Set(unmarked.every(({ fileNameRaw }) => isUtf8(fileNameRaw)) ? [] : unmarked);
  const codePage = CODE_PAGES[locale];
  return {
    nameOf(entry) {
      const { generalPurposeBitFlag: flags, fileNameRaw, extraFields } = entry;
      if (!legacy.has(entry))
        return yauzl.getFileNameLowLevel(flags | UTF8_FLAG, fileNameRaw, extraFields, false).normalize();
      try {
        return new TextDecoder(codePage, { fatal: true }).decode(fileNameRaw);
      } catch {
        return refuse(archiveText.legacyNames);
      }
    },
    *assertRight(files) {
      const paths = [...files.keys()];
      const garbled = paths.find((path) => GARBLED.test(path));
      if (garbled) refuse(archiveText.garbledName(clip(garbled, 100)));
      const guessed = paths.filter((path) => /\P{ASCII}/u.test(path));
      if (!legacy.size || !codePage || !guessed[0]) return;
      const pairs = [
        ...new Set(
          [...legacy].flatMap(({ fileNameRaw }) => fileNameRaw.toString("latin1").match(/[\x80-\xff]./gs) ?? []),
        ),
      ];
      const shareIn = (page: keyof typeof EVERYDAY): number =>
        pairs.filter((pair) => EVERYDAY[page].test(pair)).length / pairs.length;
      if (shareIn(codePage) >= MOSTLY && shareIn(codePage) > shareIn(codePage === "gbk" ? "big5" : "gbk")) return;
      const words = guessed.flatMap(
        (path) => posix.parse(path).name.match(/\p{sc=Han}{2,}/u) ?? path.match(/\p{sc=Han}{2,}/u) ?? [],
      );
      for (const data of files.values()) {
        if (words.slice(0, MAX_MENTIONS_SOUGHT).some((word) => data.includes(word))) return;
        yield;
      }
      refuse(archiveText.garbledName(clip(guessed[0], 100)));
    },
  };
}
