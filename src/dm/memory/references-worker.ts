import { join, posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { SerialQueue } from "../../base/serial.js";
import { atOnce } from "../../base/steps.js";
import { workerTask } from "../../base/workers.js";
import { type FileRoot, orRefusal } from "../../campaign/file-root.js";
import { lister } from "../../campaign/files.js";
import { stampOf } from "../../campaign/folder-scan.js";
import { asDisplayed } from "../../campaign/links.js";
import {
  filesIn,
  isBook,
  isBookText,
  isMaterial,
  isProse,
  isPublic,
  isUnder,
  PUBLIC_REFERENCES,
  readMaterial,
  textPathOf,
} from "../../campaign/material.js";
import { FileRefusal } from "../../campaign/problem.js";
import type { Section } from "../../campaign/sections.js";
import { isHomebrewery, sectionsOf, trailOf, withoutLayout } from "../../campaign/sections.js";
import { type Passage, ReferenceIndex } from "../../store/reference-index.js";
import { bookText } from "../../text/adventures.js";
import type { Text } from "../../text/language.js";
import { excerpt, queryStems } from "./excerpt.js";

const PASSAGE_LENGTH = 900;
const MAX_PASSAGES = 4;
const MAX_INDEXED_FOLDERS = 64;

export interface ReferenceQuery {
  root: string;
  isDm: boolean;
  query: string;
}

export interface ReferenceResults {
  passages: Passage[];
  /** Each text says why a file was not searched. */
  unread: Text[];
}

/** Joins paragraphs up to a passage's length, and never across a heading. */
function passagesOf(path: string, document: string, headingOf: (section: Section) => string): Passage[] {
  const sections = sectionsOf(document);
  const tidy = isHomebrewery(document) ? withoutLayout : String;
  return sections.flatMap((section, i) => {
    const lines = tidy(document.slice(section.start, sections[i + 1]?.start)).split("\n");
    const texts = [""];
    for (const line of lines.slice(section.parent ? 1 : 0)) {
      if ((texts.at(-1)?.length ?? 0) > (line.trim() ? PASSAGE_LENGTH : PASSAGE_LENGTH / 2)) texts.push("");
      texts[texts.length - 1] += `${line}\n`;
    }
    return texts.filter((text) => text.trim()).map((text) => ({ path, heading: headingOf(section), text }));
  });
}

/** The DM is given what leads to a passage. A player is given no name of a secret folder, and no comment. */
function passagesFor(isDm: boolean, path: string, document: string): Passage[] {
  if (isDm) return passagesOf(path, document, (section) => trailOf(section).join("#"));
  if (!isPublic(path, document)) return [];
  const shown = isUnder(PUBLIC_REFERENCES, path) ? path.slice(PUBLIC_REFERENCES.length + 1) : posix.basename(path);
  return passagesOf(
    isBookText(shown) ? shown.slice(0, -".md".length) : shown,
    asDisplayed(document),
    ({ title }) => title,
  );
}

/** Keeps one folder's index equal to its files. What is public has its own, so no secret can affect its results. */
class IndexedFolder {
  readonly queue = new SerialQueue();
  readonly index = new ReferenceIndex();
  readonly #files = new Map<string, { stamp?: string; unread?: Text }>();

  async search({ root, isDm, query }: ReferenceQuery): Promise<ReferenceResults> {
    await this.#update({ kind: "campaign", root }, isDm);
    const stems = queryStems(query);
    const shorten = (text: string): string => excerpt(text.trim(), stems, PASSAGE_LENGTH * 1.5);
    return {
      passages: this.index.search(stems, MAX_PASSAGES).map((passage) => ({ ...passage, text: shorten(passage.text) })),
      unread: [...this.#files.values()].flatMap(({ unread }) => unread ?? []).slice(0, MAX_PASSAGES),
    };
  }

  /** Reads only the files whose size or times have changed. */
  async #update(fileRoot: FileRoot, isDm: boolean): Promise<void> {
    const gone = new Set(this.#files.keys());
    const isKnown = (path: string): boolean => isDm || isUnder(PUBLIC_REFERENCES, path);
    const isWanted = (path: string): boolean =>
      isKnown(path) ? isMaterial(path) || isBook(path) : isMaterial(path) && isProse(path);
    const paths = new Set(atOnce(filesIn(fileRoot, lister(fileRoot), isWanted)));
    for (const path of paths) {
      if (isBook(path) && paths.has(textPathOf(path))) continue;
      const stamp = stampOf(join(fileRoot.root, path));
      gone.delete(path);
      if (stamp && stamp === this.#files.get(path)?.stamp) continue;
      const document = isBook(path)
        ? new FileRefusal(path, bookText.noText())
        : orRefusal(() => readMaterial(fileRoot, path));
      const isRefused = document instanceof FileRefusal;
      this.index.set(path, isRefused ? [] : passagesFor(isDm, path, document));
      // A file that could not be read is tried again next time, since the cause may pass without changing it.
      this.#files.set(path, isRefused ? { unread: isKnown(path) ? document.text : undefined } : { stamp });
      // Other campaigns' searches go between two files.
      await setImmediate();
    }
    for (const path of gone) {
      this.index.set(path, []);
      this.#files.delete(path);
    }
  }
}

const folders = new LRUCache<string, IndexedFolder>({
  max: MAX_INDEXED_FOLDERS,
  dispose: ({ queue, index }) => void queue.run(() => index.close()),
});

export function searchFolder(query: ReferenceQuery): Promise<ReferenceResults> {
  const key = `${query.isDm} ${query.root}`;
  const folder = folders.get(key) ?? new IndexedFolder();
  folders.set(key, folder);
  return folder.queue.run(() => folder.search(query));
}

workerTask(searchFolder);
