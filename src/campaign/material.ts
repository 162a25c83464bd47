import { posix } from "node:path";
import type { Steps } from "../base/steps.js";
import { plainKey } from "../base/strings.js";
import {
  type FileRoot,
  type FolderEntry,
  filesUnder,
  type Lister,
  MAX_FILES,
  orRefusal,
  readWithin,
} from "./file-root.js";

// Material is what the DM looks things up in: all of a campaign's writing apart from its instructions and skills.

/** A thousand pages come to about this much. */
export const MAX_MATERIAL_KB = 4096;
/** The starting party is in this file. */
export const PARTY_FILE = "state.json";
export const REFERENCES = "references";
/** Players may read what is in this folder of a campaign. */
export const PUBLIC_REFERENCES = "references/public";

const TEXT = /\.(md|markdown|txt|[ct]sv|json|ya?ml)$/i;
const MEDIA = /\.(png|jpe?g|gif|webp|svg|avif|bmp|mp[34]|ogg|wav|m4a|webm)$/i;
const NOT_MATERIAL =
  /^(\.claude\/|\.agents\/)?(claude(\.local)?|agents)\.md$|(^|\/)(skill\.md|package(-lock)?\.json)$|^state\.json$|^\.claude(-plugin|\/(commands|rules))\//i;

export const isUnder = (folder: string, path: string): boolean => plainKey(path).startsWith(`${folder}/`);
export const isProse = (path: string): boolean => /\.(md|markdown|txt)$/i.test(path);
export const isBook = (path: string): boolean => /\.(pdf|docx)$/i.test(path) && !path.includes("~$");

/** A book's text keeps the book's whole name, so that a link to the one finds the other. */
export const textPathOf = (book: string): string => `${book}.md`;
export const isBookText = (path: string): boolean => isBook(path.replace(/\.md$/, ""));

/** Any file under `references/` was put there to be read, so one that cannot be is reported and not passed over. */
export const isMaterial = (path: string): boolean =>
  !NOT_MATERIAL.test(path) && (TEXT.test(path) || (isUnder(REFERENCES, path) && !MEDIA.test(path) && !isBook(path)));

/** A skill's files go by their own short names only while it is in use. */
export const isNote = (path: string): boolean => isMaterial(path) && !/^(\.|skills\/[^/]+\/)/.test(path);

export const readMaterial = (fileRoot: FileRoot, path: string): string => readWithin(fileRoot, path, MAX_MATERIAL_KB);

export function materialIfReadable(fileRoot: FileRoot, path: string): string | undefined {
  const text = orRefusal(() => readMaterial(fileRoot, path));
  return typeof text === "string" ? text : undefined;
}

export const frontMatterOf = (text: string): string =>
  /^\s{0,20}---[^\S\n]*\n(?=[^\n]*:).{0,5000}?\n---[^\S\n]*(?=\n|$)/s.exec(text)?.[0] ?? "";

export const isPublic = (path: string, text: string): boolean =>
  isUnder(PUBLIC_REFERENCES, path) || /^public:[^\S\n]*(true|yes)\s*$/im.test(frontMatterOf(text));

/** Lists a campaign's files of one kind. References come last, so that no amount of them crowds out the rest. */
export function* filesIn(fileRoot: FileRoot, list: Lister, isWanted: (path: string) => boolean): Steps<string[]> {
  const isLast = ({ name }: FolderEntry): number => Number(isUnder(REFERENCES, `${name}/`));
  const inOrder: Lister = (folder) => {
    if (posix.basename(folder) === "node_modules") return [];
    return folder ? list(folder) : list("").toSorted((a, b) => isLast(a) - isLast(b));
  };
  const paths: string[] = [];
  for (const path of filesUnder(fileRoot, "", inOrder)) {
    if (path && isWanted(path) && paths.push(path) > MAX_FILES) break;
    yield;
  }
  return paths;
}
