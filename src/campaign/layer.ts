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

type Scanned = { scan: FolderScan };
type Reader<Reading> = (scan: FolderScan, previous?: Reading) => Steps<Reading>;

function* readLayer(scan: FolderScan): Steps<Layer> {
  const { loaded, headers } = new Documents(scan);
  return { scan, documents: loaded, headers, skills: yield* loadSkills(scan) };
}

const DEFAULT_MAX_AGE_MS = 250;

let reloadCount = 0;

/** Call it after writing files, so that the next `current()` of every folder sees them. */
export function reloadFolders(): void {
  reloadCount++;
}

/** Keeps a layer up to date without a file watcher, by looking at its files only when it is asked. */
export class LayerFolder<Reading extends Scanned = Layer> {
  /** The cache is shared, so the host's layer is read once however many campaigns use it. */
  static readonly #recent = new LRUCache<string, object>({ max: 2000, maxSize: 32_000_000 });
  #layer: Reading | undefined;
  #scannedAt = 0;
  #reloadCount = reloadCount;
  /** While the files are being read or changed, the layer stays as it was. */
  #busy: Promise<unknown> | undefined;

  private constructor(
    readonly fileRoot: FileRoot,
    private readonly key: string,
    private readonly reader: Reader<Reading>,
  ) {}

  static of(fileRoot: FileRoot): LayerFolder {
    return LayerFolder.reading(fileRoot, "layer", readLayer);
  }

  /** Follows something else that is read from a layer's folder. A topic must always have the same reader. */
  static reading<Reading extends Scanned>(
    fileRoot: FileRoot,
    topic: string,
    reader: Reader<Reading>,
  ): LayerFolder<Reading> {
    const key = `${topic} ${fileRoot.kind} ${fileRoot.root}`;
    return (LayerFolder.#recent.get(key) as LayerFolder<Reading> | undefined) ?? new LayerFolder(fileRoot, key, reader);
  }

  get isBusy(): boolean {
    return this.#busy !== undefined;
  }

  /** A folder that takes long to read again gives its last layer meanwhile. */
  current(maxAgeMs = DEFAULT_MAX_AGE_MS): Reading {
    return (this.#layer && this.ifRead(maxAgeMs)) ?? atOnce(this.#read());
  }

  /** Never waits for a long reading, so it gives nothing until the first has ended. */
  ifRead(maxAgeMs = DEFAULT_MAX_AGE_MS): Reading | undefined {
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

  /** Works like `refresh`, but may miss the youngest edits, and so seldom touches the disk. */
  async settled(): Promise<void> {
    this.ifRead();
    while (this.#busy) await this.#busy;
  }

  /** Changes the folder's files, so that nobody is given half of the change. */
  async change(work: Steps<unknown>): Promise<void> {
    while (this.#busy) await this.#busy;
    await this.#holdWhile(inSlices(work));
    await this.refresh();
  }

  /** Reads the files now, however long it takes. */
  fresh(): Reading {
    return this.#layer?.scan.isUnchanged() ? this.#layer : atOnce(this.#read());
  }

  #holdWhile<T>(work: Promise<T>): Promise<T> {
    this.#remember();
    this.#busy = Promise.allSettled([work]).then(() => {
      this.#busy = undefined;
    });
    return work;
  }

  *#read(): Steps<Reading> {
    return this.#keep(yield* this.reader(new FolderScan(this.fileRoot), this.#layer));
  }

  #keep(layer: Reading): Reading {
    [this.#layer, this.#scannedAt, this.#reloadCount] = [layer, performance.now(), reloadCount];
    this.#remember();
    return layer;
  }

  #remember(): void {
    // `set` alone would keep an entry's old size.
    LayerFolder.#recent.delete(this.key);
    LayerFolder.#recent.set(this.key, this, { size: (this.#layer?.scan.characters ?? 0) + 1 });
  }
}
