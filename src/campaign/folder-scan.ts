import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { problemText } from "../text/problems.js";
import {
  type FileRoot,
  type FolderEntry,
  listWithin,
  matchCase,
  orRefusal,
  readWithin,
  shownName,
  walk,
} from "./file-root.js";
import { addProblem, FileRefusal, type Problem, type Report } from "./problem.js";

const MAX_LAYER_CHARACTERS = 16_000_000;

interface SeenFile {
  file: string;
  /** The stamp is undefined while the file is so new that another write could leave its times unchanged. */
  stamp: string | undefined;
  /** Reads the file again, and returns true if its contents are the same. */
  hasSameContents(): boolean;
}

/** Returns a value that changes when the file does, or nothing while that cannot be told yet. */
export function stampOf(file: string): string | undefined {
  let stats: Stats | undefined;
  try {
    stats = statSync(file, { throwIfNoEntry: false });
  } catch {
    return "unreadable";
  }
  if (!stats) return "missing";
  // Whole seconds are the sign of a coarse file system, such as FAT.
  const resolutionMs = stats.mtimeMs % 1000 ? 50 : 2000;
  const isNew = Math.abs(Date.now() - Math.max(stats.mtimeMs, stats.ctimeMs)) < resolutionMs;
  return isNew ? undefined : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

function contentsOf(found: string | FolderEntry[] | FileRefusal): string {
  if (found instanceof FileRefusal) return `\0${found.message}`;
  return typeof found === "string" ? found : JSON.stringify(found);
}

/**
 * A scan is one reading of a layer. It remembers everything that it read, so a `stat` of each tells whether it is still
 * current. A missing path needs no `stat`, because the listing that lacked it is watched.
 */
export class FolderScan {
  readonly problems: Problem[] = [];
  characters = 0;
  readonly #seenFiles: SeenFile[] = [];
  readonly #listings = new Map<string, FolderEntry[]>();

  constructor(readonly fileRoot: FileRoot) {}

  #readAndTrack<T extends string | FolderEntry[]>(
    path: string,
    probe: (fileRoot: FileRoot, path: string) => T,
  ): T | undefined {
    const file = join(this.fileRoot.root, path);
    const look = (): T | FileRefusal => orRefusal(() => probe(this.fileRoot, path));
    const stamp = stampOf(file);
    const found = look();
    const seen = contentsOf(found);
    this.characters += seen.length;
    this.#seenFiles.push({ file, stamp, hasSameContents: () => contentsOf(look()) === seen });
    if (!(found instanceof FileRefusal)) return found;
    if (path || stamp !== "missing") this.reporter(path || ".")("error", found.why);
    return undefined;
  }

  /** Reports a folder that cannot be listed, and treats it as empty. */
  readonly list = (folder: string): FolderEntry[] => {
    const entries = this.#listings.get(folder) ?? this.#readAndTrack(folder, listWithin) ?? [];
    this.#listings.set(folder, entries);
    return entries;
  };

  /** Reports a file that cannot be used, and returns undefined for it. */
  read(path: string): string | undefined {
    if (this.characters <= MAX_LAYER_CHARACTERS) return this.#readAndTrack(path, readWithin);
    this.reporter(path)("error", problemText.layerFull());
    return undefined;
  }

  /** Tracks a file without keeping its text, and returns its stamp. */
  watch(path: string): string | undefined {
    const file = join(this.fileRoot.root, path);
    const stamp = stampOf(file);
    this.#seenFiles.push({ file, stamp, hasSameContents: () => false });
    return stamp;
  }

  /** Returns the path as the disk spells it, if it exists. */
  find(path: string): string | undefined {
    return matchCase(path, this.list);
  }

  markdownUnder(folder: string): string[] {
    const top = this.find(folder);
    return top ? walk(this.fileRoot, top, this.list).filter((file) => /\.md$/i.test(file)) : [];
  }

  reporter(path: string): Report {
    const file = shownName(this.fileRoot, path);
    return (severity, fault) => addProblem(this.problems, { file, severity, ...fault });
  }

  isUnchanged(): boolean {
    return this.#seenFiles.every((seen) => {
      const stamp = stampOf(seen.file);
      if (stamp !== undefined && stamp === seen.stamp) return true;
      // A folder's time also moves when the database opens or closes, which changes nothing here.
      if (!seen.hasSameContents()) return false;
      seen.stamp = stamp;
      return true;
    });
  }
}
