import { mapSteps, type Steps } from "../base/steps.js";
import type { ContentReport, Rulebook } from "../game/rulebook.js";
import type { GameSystem } from "../game/system.js";
import { problemText } from "../text/problems.js";
import { Documents } from "./documents.js";
import { type FileRoot, MAX_FILES, orRefusal } from "./file-root.js";
import type { FolderScan } from "./folder-scan.js";
import { LayerFolder } from "./layer.js";
import { filesIn, isPublic, readMaterial } from "./material.js";
import { addProblem, FileRefusal, type Problem } from "./problem.js";

const MAX_PIECES = 5000;
/** A piece is read in one go, so a longer one would keep every table waiting. */
const MAX_PIECE_CHARACTERS = 50_000;
const MAX_KEPT_CHARACTERS = 8_000_000;

interface Extract {
  stamp?: string;
  pieces: unknown[];
  characters: number;
  hasOverlong: boolean;
}

/** This is what a rulebook found in one layer. It holds the entries, and none of the text around them. */
export interface Content {
  scan: FolderScan;
  files: Map<string, Extract>;
  entries: unknown;
  problems: Problem[];
}

function* extract(rulebook: Rulebook, name: string, text: string, stamp?: string): Steps<Extract> {
  const found = yield* rulebook.extract({ name, text, isPublic: isPublic(name, text) });
  // A part of a string keeps the whole string in memory, and a copy does not.
  const all = yield* mapSteps(found, (piece) => JSON.stringify(piece));
  const copies = all.filter(({ length }) => length <= MAX_PIECE_CHARACTERS);
  const characters = copies.reduce((sum, copy) => sum + copy.length, 0);
  const pieces = yield* mapSteps(copies.slice(0, MAX_PIECES + 1), (copy): unknown => JSON.parse(copy));
  return { stamp, characters, pieces, hasOverlong: copies.length < all.length };
}

/** Opens only the files that have changed since the previous reading. */
function* extractAll(
  rulebook: Rulebook,
  scan: FolderScan,
  report: ContentReport,
  previous?: Content,
): Steps<Content["files"]> {
  const files = new Map<string, Extract>();
  const paths = yield* filesIn(scan.fileRoot, scan.list, (path) => /\.md$/i.test(path));
  for (const [count, path] of paths.entries()) {
    if (count === MAX_FILES || scan.characters > MAX_KEPT_CHARACTERS) {
      report(path, "warning", problemText.folderTooFull());
      break;
    }
    const [stamp, known] = [scan.watch(path), previous?.files.get(path)];
    const source = known && stamp && stamp === known.stamp ? known : orRefusal(() => readMaterial(scan.fileRoot, path));
    if (source instanceof FileRefusal)
      report(path, "warning", problemText.notSearched(source.why.cause, source.why.fix));
    else files.set(path, typeof source === "string" ? yield* extract(rulebook, path, source, stamp) : source);
    scan.characters += files.get(path)?.characters ?? 0;
    yield;
  }
  return files;
}

/** The host's and the server's folders hold much that is no part of any campaign, so only their instructions count. */
function* extractDocuments(rulebook: Rulebook, scan: FolderScan): Steps<Content["files"]> {
  const files = new Map<string, Extract>();
  for (const { name, text } of new Documents(scan).loaded) files.set(name, yield* extract(rulebook, name, text));
  return files;
}

function piecesOf(files: Content["files"], report: ContentReport): unknown[] {
  const kept: unknown[] = [];
  for (const [file, { pieces, hasOverlong }] of files) {
    const room = MAX_PIECES - kept.length;
    if (hasOverlong) report(file, "warning", problemText.entryTooLong());
    if (pieces.length > room) report(file, "warning", problemText.tooManyEntries(MAX_PIECES));
    kept.push(...pieces.slice(0, room));
  }
  return kept;
}

/** Follows the entries that one layer adds to a system's rulebook, if it has one. */
export function contentFolder(fileRoot: FileRoot, { name, rulebook }: GameSystem): LayerFolder<Content> | undefined {
  if (!rulebook) return undefined;
  return LayerFolder.reading<Content>(fileRoot, name, function* (scan, previous) {
    // The scan's own problems are left out, because the layer reports those that matter.
    const problems: Problem[] = [];
    const report: ContentReport = (file, severity, fault) => addProblem(problems, { file, severity, ...fault });
    const files = yield* fileRoot.kind === "campaign"
      ? extractAll(rulebook, scan, report, previous)
      : extractDocuments(rulebook, scan);
    const entries = yield* rulebook.read(piecesOf(files, report), report);
    return { scan, files, entries, problems };
  });
}
