import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { plainKey } from "../base/strings.js";
import { fileText } from "../text/folder.js";
import { FileRefusal } from "./problem.js";
import { decodeText } from "./text-file.js";

const MAX_FILE_KB = 1024;
export const MAX_FILES = 2000;
const MAX_DEPTH = 8;

/** A file root is one layer's folder. Every read of a layer goes through this module, which keeps it inside. */
export interface FileRoot {
  kind: "bundle" | "host" | "server" | "campaign";
  root: string;
}

/** Names a file for the DM and for GMs without revealing any path on the host. */
export function shownName({ kind }: FileRoot, path: string): string {
  return kind === "campaign" ? path : `(${kind}) ${path}`;
}

export interface FolderEntry {
  name: string;
  /** `unusable` is a link that is broken or leads out of the root. */
  kind: "file" | "folder" | "unusable";
}

export type Lister = (folder: string) => FolderEntry[];

const PRIVATE_NAME =
  /^\.(?!(claude|claude-plugin|agents)$)|\.(env|db|sqlite3?)($|[-.](?!md$))|^(state|server)\.db|^(con|nul|prn|aux|com\d|lpt\d)$/;

function isPrivate({ kind }: FileRoot, segments: string[]): boolean {
  // Windows ignores an alternate stream's name, and trailing dots and spaces.
  const names = segments.map((segment) => plainKey(segment).replace(/:.*|(?<![. ])[. ]+$/g, ""));
  if (names.some((name) => PRIVATE_NAME.test(name))) return true;
  // Claude Code's settings can hold keys.
  if (/(^|\/)\.claude\/settings[^/]*\.json/.test(names.join("/"))) return true;
  // The outer layers' folders contain the campaigns, which are no part of them.
  if (kind === "host" && /^(campaigns|terminal)$/.test(names[0] ?? "")) return true;
  return (kind === "host" || kind === "server") && names.some((name) => /^\d{15,}/.test(name));
}

function segmentsWithin(fileRoot: FileRoot, root: string, target: string, asked: string): string[] {
  const path = relative(root, target);
  const segments = path.split(sep).filter(Boolean);
  if (isAbsolute(path) || segments[0] === "..") throw new FileRefusal(asked, fileText.outside);
  if (isPrivate(fileRoot, segments)) throw new FileRefusal(asked, fileText.private);
  return segments;
}

/** Makes an untrusted path relative to the root, with forward slashes. It does not touch the disk. */
export function pathWithin(fileRoot: FileRoot, asked: string, from = ""): string {
  const path = asked.trim().replaceAll("\\", "/");
  if (path.includes("\0") || path.length > 1000) throw new FileRefusal(asked, fileText.missing);
  if (path.startsWith("~/") || (/^[a-z]:\//i.test(path) && !isAbsolute(path)))
    throw new FileRefusal(asked, fileText.outside);
  return segmentsWithin(fileRoot, fileRoot.root, resolve(fileRoot.root, from, path), asked).join("/");
}

function refusingDiskErrors<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    const code = String(error.code);
    throw new FileRefusal(path, /^ENO(ENT|TDIR)$/.test(code) ? fileText.missing : fileText.unreadable(code));
  }
}

/** Returns where a path really leads. The native call also resolves Windows' short names and letter case. */
export function resolveWithin(fileRoot: FileRoot, path: string): string {
  return refusingDiskErrors(path, () => {
    const root = realpathSync.native(fileRoot.root);
    const real = realpathSync.native(join(root, pathWithin(fileRoot, path)));
    let folder = root;
    for (const segment of segmentsWithin(fileRoot, root, real, path)) {
      const holds = (name: string): boolean => existsSync(join(folder, name));
      // A skill that was used elsewhere may bring people's private notes with it.
      const personal = plainKey(segment) === "memory" && holds("SKILL.md");
      folder = join(folder, segment);
      if (personal || holds("state.db") || holds("server.db")) throw new FileRefusal(path, fileText.private);
    }
    return real;
  });
}

export function readWithin(fileRoot: FileRoot, path: string, maxKb = MAX_FILE_KB): string {
  return refusingDiskErrors(path, () => {
    const real = resolveWithin(fileRoot, path);
    const stats = statSync(real);
    if (!stats.isFile()) throw new FileRefusal(path, fileText.notFile);
    if (stats.size > maxKb * 1024) throw new FileRefusal(path, fileText.tooLarge(maxKb));
    return decodeText(readFileSync(real), path);
  });
}

export function kindWithin(fileRoot: FileRoot, path: string): FolderEntry["kind"] {
  const stats = orRefusal(() => refusingDiskErrors(path, () => statSync(resolveWithin(fileRoot, path))));
  if (stats instanceof FileRefusal) return "unusable";
  return stats.isDirectory() ? "folder" : "file";
}

/** Lists a folder in order of name, and leaves out what is private. */
export function listWithin(fileRoot: FileRoot, folder: string): FolderEntry[] {
  return refusingDiskErrors(folder, () => readdirSync(resolveWithin(fileRoot, folder), { withFileTypes: true }))
    .filter(({ name }) => !isPrivate(fileRoot, [...folder.split("/").filter(Boolean), name]))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((entry) => {
      const plain = entry.isDirectory() ? "folder" : "file";
      return {
        name: entry.name,
        kind: entry.isSymbolicLink() ? kindWithin(fileRoot, posix.join(folder, entry.name)) : plain,
      };
    });
}

export function orRefusal<T>(work: () => T): T | FileRefusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof FileRefusal) return error;
    throw error;
  }
}

/** Returns the path as the disk spells it, so that a folder from Windows or a Mac reads the same on Linux. */
export function matchCase(path: string, list: Lister): string | undefined {
  let spelled = "";
  for (const segment of path.split("/").filter(Boolean)) {
    const [entries, key] = [list(spelled), plainKey(segment)];
    const entry = entries.find(({ name }) => name === segment) ?? entries.find(({ name }) => plainKey(name) === key);
    if (!entry) return undefined;
    spelled = posix.join(spelled, entry.name);
  }
  return spelled;
}

/**
 * Yields the files under a folder at any depth, and undefined at each folder so that its caller can pause. A folder that
 * several links lead to is visited once.
 */
export function* filesUnder(
  fileRoot: FileRoot,
  folder: string,
  list: Lister,
  depth = 0,
  seen = new Set<unknown>(),
): Generator<string | undefined> {
  if (seen.size >= MAX_FILES || depth > MAX_DEPTH) return;
  const real = orRefusal(() => resolveWithin(fileRoot, folder));
  if (seen.has(real)) return;
  seen.add(real);
  yield undefined;
  for (const { name, kind } of list(folder)) {
    if (kind === "folder") yield* filesUnder(fileRoot, posix.join(folder, name), list, depth + 1, seen);
    else yield posix.join(folder, name);
  }
}

export function walk(fileRoot: FileRoot, top: string, list: Lister): string[] {
  return [...filesUnder(fileRoot, top, list)].filter((file) => file !== undefined).slice(0, MAX_FILES);
}
