import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { SerialQueue } from "../../base/serial.js";
import { workerTask } from "../../base/workers.js";
import { type FileRoot, matchCase, orRefusal, readWithin, walk } from "../../campaign/file-root.js";
import { lister } from "../../campaign/files.js";
import { stampOf } from "../../campaign/folder-scan.js";
import { FileRefusal } from "../../campaign/problem.js";
import { type Passage, ReferenceIndex } from "../../store/reference-index.js";
import type { Text } from "../../text/language.js";
import { excerpt, queryStems } from "./excerpt.js";

const PASSAGE_LENGTH = 900;
const MAX_PASSAGES = 4;
const PICTURE = /\.(png|jpe?g|gif|webp|svg)$/i;
const MAX_INDEXED_FOLDERS = 64;

export interface ReferenceQuery {
  root: string;
  /** The folder is relative to the campaign's root. */
  folder: string;
  query: string;
}

export interface ReferenceResults {
  passages: Passage[];
  /** Each text says why a file was not searched. */
  unread: Text[];
}

/** Joins paragraphs up to a passage's length, and never across a heading. */
function passagesOf(path: string, document: string): Passage[] {
  const passages: Passage[] = [];
  let current: Passage = { path, heading: "", text: "" };
  for (const line of document.split("\n")) {
    const heading = /^#{1,6}\s+(.{1,120})/.exec(line)?.[1];
    const full = current.text.length > (line.trim() ? PASSAGE_LENGTH : PASSAGE_LENGTH / 2);
    if (heading || full) {
      passages.push(current);
      current = { path, heading: heading ?? current.heading, text: "" };
    }
    if (!heading) current.text += `${line}\n`;
  }
  return [...passages, current].filter(({ text }) => text.trim());
}

/** Keeps one folder's index equal to its files. The public folder has its own, so no secret can affect its results. */
class IndexedFolder {
  readonly queue = new SerialQueue();
  readonly index = new ReferenceIndex();
  readonly #files = new Map<string, { stamp?: string; unread?: Text }>();

  async search({ root, folder, query }: ReferenceQuery): Promise<ReferenceResults> {
    await this.#update({ kind: "campaign", root }, folder);
    const stems = queryStems(query);
    const shorten = (text: string): string => excerpt(text.trim(), stems, PASSAGE_LENGTH * 1.5);
    return {
      passages: this.index.search(stems, MAX_PASSAGES).map((passage) => ({ ...passage, text: shorten(passage.text) })),
      unread: [...this.#files.values()].flatMap(({ unread }) => unread ?? []).slice(0, MAX_PASSAGES),
    };
  }

  /** Reads only the files whose size or times have changed. */
  async #update(fileRoot: FileRoot, folder: string): Promise<void> {
    const top = matchCase(folder, lister(fileRoot)) ?? folder;
    const gone = new Set(this.#files.keys());
    for (const file of walk(fileRoot, top, lister(fileRoot))) {
      if (PICTURE.test(file)) continue;
      const name = file.slice(top.length);
      const [path, stamp] = [folder + name, stampOf(join(fileRoot.root, file))];
      gone.delete(path);
      if (stamp && stamp === this.#files.get(path)?.stamp) continue;
      const document = orRefusal(() => readWithin(fileRoot, file));
      const isRefused = document instanceof FileRefusal;
      this.index.set(path, name, isRefused ? [] : passagesOf(path, document));
      // A file that could not be read is tried again next time, since the cause may pass without changing it.
      this.#files.set(path, isRefused ? { unread: document.text } : { stamp });
      // Other campaigns' searches go between two files.
      await setImmediate();
    }
    for (const path of gone) {
      this.index.set(path, "", []);
      this.#files.delete(path);
    }
  }
}

const folders = new LRUCache<string, IndexedFolder>({
  max: MAX_INDEXED_FOLDERS,
  dispose: ({ queue, index }) => void queue.run(() => index.close()),
});

export function searchFolder(query: ReferenceQuery): Promise<ReferenceResults> {
  const key = join(query.root, query.folder);
  const folder = folders.get(key) ?? new IndexedFolder();
  folders.set(key, folder);
  return folder.queue.run(() => folder.search(query));
}

workerTask(searchFolder);
