import { LRUCache } from "lru-cache";
import { inBackground } from "../base/log.js";
import type { Steps } from "../base/steps.js";
import { atOnce, inSlices } from "../base/steps.js";
import { type Document, Documents } from "./documents.js";
import type { FileRoot } from "./file-root.js";
import { FolderScan } from "./folder-scan.js";
import { loadSkills } from "./skills/load.js";
import type { Skill } from "./skills/skill.js";

/** A layer is what one folder holds. It stays the same object for as long as its files stay the same. */
export interface Layer {
  scan: FolderScan;
  documents: Document[];
  headers: Documents["headers"];
  skills: Skill[];
}

const keyOf = ({ kind, root }: FileRoot): string => `${kind} ${root}`;

const DEFAULT_MAX_AGE_MS = 250;

let reloadCount = 0;

/** Call it after writing files, so that the next `current()` of every folder sees them. */
export function reloadFolders(): void {
  reloadCount++;
}

/** Keeps a layer up to date without a file watcher, by looking at its files only when it is asked. */
export class LayerFolder {
  /** The cache is shared, so the host's layer is read once however many campaigns use it. */
  static readonly #recent = new LRUCache<string, LayerFolder>({ max: 2000, maxSize: 32_000_000 });
  #layer: Layer | undefined;
  #scannedAt = 0;
  #reloadCount = reloadCount;
  /** While the files are being read or changed, the layer stays as it was. */
  #busy: Promise<unknown> | undefined;

  private constructor(readonly fileRoot: FileRoot) {}

  static of(fileRoot: FileRoot): LayerFolder {
    return LayerFolder.#recent.get(keyOf(fileRoot)) ?? new LayerFolder(fileRoot);
  }

  /** A folder that takes long to read again gives its last layer meanwhile. */
  current(maxAgeMs = DEFAULT_MAX_AGE_MS): Layer {
    return (this.#layer && this.ifRead(maxAgeMs)) ?? atOnce(this.#read());
  }

  /** Never waits for a long reading, so it gives nothing until the first has ended. */
  ifRead(maxAgeMs = DEFAULT_MAX_AGE_MS): Layer | undefined {
    const isRecent = this.#reloadCount === reloadCount && performance.now() - this.#scannedAt < maxAgeMs;
    if (this.#busy || (this.#layer && isRecent)) return this.#layer;
    if (this.#layer?.scan.isUnchanged()) return this.#keep(this.#layer);
    const before = this.#layer;
    const reading = inSlices(this.#read());
    if (this.#layer === before) inBackground("reading a folder", this.#holdWhile(reading));
    return this.#layer;
  }

  /** Resolves once `current` gives the files as they are now. */
  async refresh(): Promise<void> {
    while (this.#busy) await this.#busy;
    this.ifRead(0);
    await this.#busy;
  }

  /** Changes the folder's files, so that nobody is given half of the change. */
  async change(work: Steps<unknown>): Promise<void> {
    while (this.#busy) await this.#busy;
    await this.#holdWhile(inSlices(work));
    await this.refresh();
  }

  /** Reads the files now, however long it takes. */
  fresh(): Layer {
    return this.#layer?.scan.isUnchanged() ? this.#layer : atOnce(this.#read());
  }

  #holdWhile<T>(work: Promise<T>): Promise<T> {
    this.#remember();
    this.#busy = Promise.allSettled([work]).then(() => {
      this.#busy = undefined;
    });
    return work;
  }

  *#read(): Steps<Layer> {
    const scan = new FolderScan(this.fileRoot);
    const { loaded, headers } = new Documents(scan);
    return this.#keep({ scan, documents: loaded, headers, skills: yield* loadSkills(scan) });
  }

  #keep(layer: Layer): Layer {
    [this.#layer, this.#scannedAt, this.#reloadCount] = [layer, performance.now(), reloadCount];
    this.#remember();
    return layer;
  }

  #remember(): void {
    // `set` alone would keep an entry's old size.
    const key = keyOf(this.fileRoot);
    LayerFolder.#recent.delete(key);
    LayerFolder.#recent.set(key, this, { size: (this.#layer?.scan.characters ?? 0) + 1 });
  }
}
