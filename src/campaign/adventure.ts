import { statSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { newId } from "../base/ids.js";
import { SerialQueue } from "../base/serial.js";
import type { Steps } from "../base/steps.js";
import { bookText } from "../text/adventures.js";
import { causeOf } from "../text/errors.js";
import { textOfFile } from "./books/extract.js";
import { Documents } from "./documents.js";
import { type FileRoot, resolveWithin } from "./file-root.js";
import { type FolderScan, stampOf } from "./folder-scan.js";
import { LayerFolder, reloadFolders } from "./layer.js";
import {
  filesIn,
  isBook,
  isBookText,
  isMaterial,
  isProse,
  isUnder,
  materialIfReadable,
  REFERENCES,
  textPathOf,
} from "./material.js";
import { nodeOf, type OutlineNode, outlineOf, treeOf } from "./outline.js";
import type { Problem } from "./problem.js";
import { sectionsOf } from "./sections.js";

const OUTLINE_BYTES = 1600;
/** Beside a campaign's own instructions, less than this is read at a glance and needs no outline. */
const SHORT_BYTES = 24_000;
/** A file that is longer than this is outlined by its headings. */
const NOTE_BYTES = 6000;

interface Reading {
  scan: FolderScan;
  outline: string;
  /** The text of these books has not been taken out yet. */
  unread: string[];
}

/** A skill's files are its own affair, and the rest is about the folder and not about the story. */
const NOT_STORY = /^(\.|(skills|commands|agents)\/|(readme|licen[cs]e|changelog|contributing)[^/]*$)|templates?\//i;

/** References are for looking things up in, so only a book among them is outlined. */
const isAdventure = (path: string): boolean =>
  isBookText(path) || (isProse(path) && isMaterial(path) && !isUnder(REFERENCES, path) && !NOT_STORY.test(path));

function* readAdventure(scan: FolderScan): Steps<Reading> {
  const { fileRoot } = scan;
  const paths = new Set(yield* filesIn(fileRoot, scan.list, (path) => isBook(path) || isAdventure(path)));
  const documents = paths.size ? new Documents(scan).loaded.map(({ name }) => name) : [];
  const files: OutlineNode[] = [];
  for (const label of paths) {
    if (isBook(label) || documents.includes(label)) continue;
    const size = statSync(join(fileRoot.root, label), { throwIfNoEntry: false })?.size ?? 0;
    if (size > NOTE_BYTES) scan.watch(label);
    const text = size > NOTE_BYTES && materialIfReadable(fileRoot, label);
    files.push(typeof text === "string" ? nodeOf(sectionsOf(text)[0], label) : { label, size, children: [] });
    yield;
  }
  const isLong = files.reduce((sum, { size }) => sum + size, 0) > SHORT_BYTES;
  const isNeeded = isLong || !documents.length || files.some(({ label }) => isBookText(label));
  return {
    scan,
    outline: isNeeded ? outlineOf(treeOf(files), OUTLINE_BYTES) : "",
    unread: [...paths].filter((path) => isBook(path) && !paths.has(textPathOf(path))),
  };
}

/** Follows the outline of a campaign's adventure, and takes the text out of any book that a host puts in its folder. */
export class AdventureFolder {
  readonly #fileRoot: FileRoot;
  readonly #folder: LayerFolder<Reading>;
  readonly #queue = new SerialQueue();
  /** A book that could not be read is tried again only when it changes. */
  readonly #failed = new Map<string, { stamp?: string; problem: Problem }>();

  /** This has the text of each book that was tried and not kept, by the path that it would have. */
  readonly unkept = new Map<string, string>();

  constructor(root: string) {
    this.#fileRoot = { kind: "campaign", root };
    this.#folder = LayerFolder.reading(this.#fileRoot, "adventure", readAdventure);
  }

  get outline(): string {
    return this.#folder.ifRead()?.outline ?? "";
  }

  get problems(): Problem[] {
    return this.#failed.size ? this.#unread.flatMap((path) => this.#failed.get(path)?.problem ?? []) : [];
  }

  /** Nothing is known to be wrong with these books, whose text is still to be kept. */
  get waiting(): string[] {
    return this.#unread.filter((path) => !this.#failed.has(path));
  }

  get #unread(): string[] {
    return this.#folder.ifRead()?.unread ?? [];
  }

  /** Resolves once every book has been tried and the outline is current. With `keep` off, nothing is written. */
  refresh({ keep = true } = {}): Promise<void> {
    return this.#queue.run(() => this.#refresh(keep));
  }

  async #refresh(keep: boolean): Promise<void> {
    await this.#folder.settled();
    for (const path of this.#unread) {
      const stamp = stampOf(join(this.#fileRoot.root, path));
      const known = this.#failed.get(path);
      if (!known || known.stamp !== stamp) await this.#try(path, stamp, keep);
    }
    await this.#folder.settled();
  }

  async #try(path: string, stamp: string | undefined, keep: boolean): Promise<void> {
    try {
      const { text } = await textOfFile(resolveWithin(this.#fileRoot, path));
      if (!keep) return void this.unkept.set(textPathOf(path), text);
      const folder = resolveWithin(this.#fileRoot, posix.dirname(path));
      // Half of a text must never pass for the whole.
      const aside = join(folder, `.${newId()}`);
      await writeFile(aside, text);
      await rename(aside, join(folder, textPathOf(posix.basename(path))));
      reloadFolders();
    } catch (error) {
      this.#failed.set(path, {
        stamp,
        problem: { file: path, severity: "warning", ...bookText.unread(causeOf(error)) },
      });
    }
  }
}
