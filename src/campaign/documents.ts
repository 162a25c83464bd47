import { posix } from "node:path";
import { fileText } from "../text/folder.js";
import { type Fault, problemText } from "../text/problems.js";
import { orRefusal, pathWithin, resolveWithin, shownName } from "./file-root.js";
import type { FolderScan } from "./folder-scan.js";
import { splitHeader } from "./header.js";
import { type Mention, mentionsIn } from "./imports.js";
import { withoutComments } from "./markdown.js";
import { isBook, PARTY_FILE } from "./material.js";
import { FileRefusal } from "./problem.js";
import { SETTING_KEYS } from "./settings.js";

const MAX_HOPS = 4;
const MAX_IMPORTS_PER_FILE = 500;
const MAX_DOCUMENTS = 500;
/** A layer's documents go into every request, so this limit also keeps a request within the model's context. */
const MAX_DOCUMENT_KB = 400;
/** A request has this much room beside the DM's own instructions and the skill listing. */
const SENT_WHOLE_KB = 48;

/** These load only if there is no CLAUDE.md. */
export const AGENTS_FILES = ["AGENTS.md", ".claude/AGENTS.md", ".agents/AGENTS.md"];

export interface Document {
  name: string;
  text: string;
}

/** Loads a layer's instructions in the order in which the DM reads them, and the headers that hold its settings. */
export class Documents {
  readonly loaded: Document[] = [];
  readonly headers: { path: string; header: Record<string, unknown> }[] = [];
  readonly #scan: FolderScan;
  /** Maps each file's real path to the fewest imports that reach it, and to its text if that could be used. */
  readonly #seen = new Map<string, { hops: number; text?: string }>();
  /** These files load without being imported. One that is also imported is still read for its header. */
  readonly #roots = new Map<string, "main" | "rule">();
  readonly #tooDeep = new Set<string>();
  #bytes = 0;

  constructor(scan: FolderScan) {
    this.#scan = scan;
    const present = (...paths: string[]): string[] => paths.flatMap((path) => scan.find(path) ?? []);
    const claude = present("CLAUDE.md", ".claude/CLAUDE.md");
    const main = claude.length ? claude : present(...AGENTS_FILES);
    for (const path of main) this.#roots.set(path, "main");
    for (const path of scan.markdownUnder(".claude/rules")) this.#roots.set(path, "rule");
    for (const path of present("CLAUDE.local.md")) this.#roots.set(path, "main");
    for (const path of this.#roots.keys()) this.#add(path, 0);
    for (const path of this.#tooDeep) {
      if (this.#seen.has(this.#realPath(path))) continue;
      scan.reporter(path)("warning", problemText.importTooDeep(MAX_HOPS));
    }
    if (main.length || scan.fileRoot.kind !== "campaign" || this.loaded.length) return;
    const near = scan.list("").find(({ name }) => /^(claude|agents)\b/i.test(name));
    const { cause, fix } = problemText.noInstructions();
    scan.reporter("CLAUDE.md")("warning", { cause, fix: near ? problemText.rename(near.name, "CLAUDE.md") : fix });
  }

  #realPath(path: string): string {
    const real = orRefusal(() => resolveWithin(this.#scan.fileRoot, path));
    return real instanceof FileRefusal ? path : real;
  }

  #add(path: string, hops: number): void {
    const realPath = this.#realPath(path);
    const seen = this.#seen.get(realPath);
    if (seen && seen.hops <= hops) return;
    const text = seen ? seen.text : this.#load(path);
    this.#seen.set(realPath, { hops, text });
    const mentions = mentionsIn(text ?? "");
    if (mentions.length > MAX_IMPORTS_PER_FILE)
      this.#scan.reporter(path)("warning", problemText.tooManyImports(MAX_IMPORTS_PER_FILE));
    for (const mention of mentions.slice(0, MAX_IMPORTS_PER_FILE)) this.#import(mention, path, hops + 1);
  }

  #load(path: string): string | undefined {
    const report = this.#scan.reporter(path);
    const source = this.#scan.read(path);
    if (source === undefined) return undefined;
    const role = this.#roots.get(path);
    const keys = role === "main" ? SETTING_KEYS : ["paths"];
    const file = role ? splitHeader(source, { keys }, report) : { header: {}, body: source };
    if (!file) return undefined;
    if (role === "main") this.headers.push({ path, header: file.header });
    const text = withoutComments(file.body).trim();
    const bytes = this.#bytes + Buffer.byteLength(text);
    if (bytes > MAX_DOCUMENT_KB * 1024 || this.loaded.length >= MAX_DOCUMENTS) {
      report("error", problemText.overfull(MAX_DOCUMENT_KB, MAX_DOCUMENTS));
      return undefined;
    }
    if (bytes > SENT_WHOLE_KB * 1024 && this.#bytes <= SENT_WHOLE_KB * 1024) {
      report("warning", problemText.cutShort(SENT_WHOLE_KB));
    }
    this.#bytes = bytes;
    if (text) this.loaded.push({ name: shownName(this.#scan.fileRoot, path), text });
    return text;
  }

  #import({ readings, likeliest }: Mention, importer: string, hops: number): void {
    const scan = this.#scan;
    const skip = ({ cause, fix }: Fault): void =>
      scan.reporter(importer)("warning", problemText.notImported(likeliest ?? readings[0] ?? "", cause, fix));
    let why = fileText.missing;
    for (const reading of readings) {
      const within = orRefusal(() => pathWithin(scan.fileRoot, reading, posix.dirname(importer)));
      if (within instanceof FileRefusal) why = within.why;
      const path = within instanceof FileRefusal ? undefined : scan.find(within);
      if (!path) continue;
      const isFolder = scan
        .list(posix.dirname(path).replace(/^\.$/, ""))
        .some(({ name, kind }) => name === posix.basename(path) && kind === "folder");
      if (isFolder) why = fileText.notFile;
      else {
        // The starting party would contradict the live sheets, which the DM is given every turn.
        if (path.toLowerCase() === PARTY_FILE) return;
        // A book's text is outlined for the DM, and never sent whole.
        if (isBook(path)) return;
        if (/\.(png|jpe?g|gif|webp)$/i.test(path)) skip(problemText.picture());
        else if (hops <= MAX_HOPS) this.#add(path, hops);
        else this.#tooDeep.add(path);
        return;
      }
    }
    if (likeliest) skip(why);
  }
}
