import type { Steps } from "../base/steps.js";
import { plainKey } from "../base/strings.js";
import type { Rulebook } from "../game/rulebook.js";
import type { GameSystem } from "../game/system.js";
import { Documents } from "./documents.js";
import { type FileRoot, filesUnder, MAX_FILES, orRefusal, readWithin } from "./file-root.js";
import { PUBLIC_REFERENCES } from "./files.js";
import type { FolderScan } from "./folder-scan.js";
import { LayerFolder } from "./layer.js";
import { FileRefusal, type Problem } from "./problem.js";

const MAX_PROBLEMS = 200;
const MAX_ENTRY_CHARACTERS = 8_000_000;

interface FileContent {
  stamp?: string;
  entries: unknown[];
  problems: Problem[];
  characters: number;
}

/** This is what a rulebook found in one layer. It holds the entries, and none of the text around them. */
export interface Content {
  scan: FolderScan;
  files: Map<string, FileContent>;
  problems: Problem[];
}

const isUnder = (folder: string, path: string): boolean => plainKey(path).startsWith(`${folder}/`);

function leftOut(file: string, cause: string, fix: string): FileContent {
  const message = `It was not searched for monsters, spells or other entries. ${cause}`;
  return { entries: [], problems: [{ file, severity: "warning", message, fix }], characters: 0 };
}

function* readFile(rulebook: Rulebook, name: string, text: string): Steps<FileContent> {
  const problems: Problem[] = [];
  const file = { name, text, isPublic: isUnder(PUBLIC_REFERENCES, name) };
  const entries = yield* rulebook.read(file, (severity, message, fix) => {
    if (problems.length < MAX_PROBLEMS) problems.push({ file: name, severity, message, fix });
  });
  // A piece of a string keeps the whole string in memory, and a copy does not.
  return structuredClone({ entries, problems, characters: JSON.stringify(entries).length });
}

/** Lore comes last, so that no amount of it crowds out a file that was written for its entries. */
function* markdownIn(scan: FolderScan): Steps<string[]> {
  const isLore = (path: string): number => Number(isUnder("references", `${path}/`));
  const list = (folder: string) => scan.list(folder).toSorted((a, b) => (folder ? 0 : isLore(a.name) - isLore(b.name)));
  const paths: string[] = [];
  for (const path of filesUnder(scan.fileRoot, "", list)) {
    if (path && /\.md$/i.test(path) && paths.push(path) > MAX_FILES) break;
    yield;
  }
  return paths;
}

/** Reads only the files that have changed since the previous reading. */
function* readCampaign(rulebook: Rulebook, scan: FolderScan, previous?: Content): Steps<Content["files"]> {
  const files = new Map<string, FileContent>();
  for (const path of yield* markdownIn(scan)) {
    if (files.size === MAX_FILES || scan.characters > MAX_ENTRY_CHARACTERS)
      return files.set(path, leftOut(path, "Nor were the files after it: the folder holds too much.", "Remove some."));
    const [stamp, known] = [scan.watch(path), previous?.files.get(path)];
    let file = stamp && stamp === known?.stamp ? known : undefined;
    if (!file) {
      const text = orRefusal(() => readWithin(scan.fileRoot, path));
      const isRefused = text instanceof FileRefusal;
      file = isRefused
        ? leftOut(path, text.why.cause.en, text.why.fix.en)
        : { ...(yield* readFile(rulebook, path, text)), stamp };
    }
    files.set(path, file);
    scan.characters += file.characters;
    yield;
  }
  return files;
}

/** The host's and the server's folders hold much that is no part of any campaign, so only their instructions count. */
function* readDocuments(rulebook: Rulebook, scan: FolderScan): Steps<Content["files"]> {
  const files = new Map<string, FileContent>();
  for (const { name, text } of new Documents(scan).loaded) files.set(name, yield* readFile(rulebook, name, text));
  return files;
}

/** Follows the entries that one layer adds to a system's rulebook, if it has one. */
export function contentFolder(fileRoot: FileRoot, { name, rulebook }: GameSystem): LayerFolder<Content> | undefined {
  if (!rulebook) return undefined;
  return LayerFolder.reading<Content>(fileRoot, name, function* (scan, previous) {
    const read = fileRoot.kind === "campaign" ? readCampaign : readDocuments;
    const files = yield* read(rulebook, scan, previous);
    return { scan, files, problems: [...files.values()].flatMap(({ problems }) => problems).slice(0, MAX_PROBLEMS) };
  });
}
