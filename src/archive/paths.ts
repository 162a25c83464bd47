import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Steps } from "../base/steps.js";
import { atOnce } from "../base/steps.js";
import { clip, plainKey } from "../base/strings.js";
import { type FileRoot, kindWithin, orRefusal, pathWithin, resolveWithin } from "../campaign/file-root.js";
import { FileRefusal, type Problem } from "../campaign/problem.js";
import { installedAt } from "../campaign/skills/load.js";
import { STATE_FILE } from "../store/campaign-store.js";
import { SERVER_FILE } from "../store/server-store.js";
import { archiveText } from "../text/archive.js";
import type { Text } from "../text/language.js";
import { refuse } from "../text/refusal.js";

export const MB = 2 ** 20;
export const MAX_FOLDER_BYTES = 100 * MB;
const MAX_FILES = 2000;
const MAX_DEPTH = 12;
const MAX_PATH_BYTES = 240;

/** Holds what uploads and edits replaced. */
export const KEPT_FOLDER = ".replaced";

/** Maps relative paths, with forward slashes, to contents. */
export type Files = Map<string, Buffer>;

export interface UploadedFiles {
  files: Files;
  /** These paths were skipped, and the uploader might miss them. */
  leftOut: string[];
  /** The uploader is told these. */
  notes?: Text[];
  problems?: Problem[];
}

export function isJunkFile(name: string): boolean {
  return /^(__macosx|\.ds_store|thumbs\.db|desktop\.ini|\._.*|~\$.*|\.git|node_modules|\.obsidian|\.trash)$/i.test(
    name,
  );
}

/** Says whether a name belongs to the host or the engine, however a file system might spell it. */
export function isReserved(name: string): boolean {
  const key = plainKey(name);
  return key === KEPT_FOLDER || /^\.env($|\.)/.test(key) || key.startsWith(STATE_FILE) || key.startsWith(SERVER_FILE);
}

export function segmentsOf(path: string): string[] {
  return path.split(/[\\/]/).filter((segment) => segment && segment !== ".");
}

/** Windows reads these as devices, streams, or short names for other files, such as STATE~1.DB. */
const UNSTORABLE =
  /[<>:"|?*\p{Cc}]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)|^[^.]{1,6}~\d+(\.|$)/iu;

/** Returns the reason if a path cannot be a campaign's file on every system. */
function faultOf(path: string): Text | undefined {
  const segments = segmentsOf(path);
  const shown = clip(path, 100);
  if (!segments.length || /^([\\/]|[a-z]:)/i.test(path) || segments.includes("..")) return archiveText.outside(shown);
  if (segments.some((name) => isReserved(name) || isJunkFile(name))) return archiveText.reserved(shown);
  if (segments.some((name) => UNSTORABLE.test(name))) return archiveText.badName(shown);
  const tooDeep = segments.length > MAX_DEPTH || Buffer.byteLength(path) > MAX_PATH_BYTES;
  return tooDeep ? archiveText.tooDeep(shown, MAX_DEPTH, MAX_PATH_BYTES) : undefined;
}

export function cleanPath(path: string): string {
  const fault = faultOf(path);
  return fault ? refuse(fault) : segmentsOf(path).join("/");
}

/** Refuses paths that would be one file on Windows or macOS, or both a file and a folder. */
export function assertNoClashes(paths: string[]): void {
  const keyOf = (path: string): string => path.normalize().toLowerCase();
  const seen = new Set<string>();
  for (const path of paths) if (seen.size === seen.add(keyOf(path)).size) refuse(archiveText.clash(path));
  for (const path of paths) {
    for (const { index } of path.matchAll(/\//g))
      if (seen.has(keyOf(path.slice(0, index)))) refuse(archiveText.clash(path));
  }
}

export function assertWithinLimits(sizes: number[]): void {
  if (sizes.length > MAX_FILES) refuse(archiveText.tooMany(MAX_FILES));
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_FOLDER_BYTES) refuse(archiveText.tooBig(MAX_FOLDER_BYTES / MB));
}

export const campaignRoot = (root: string): FileRoot => ({ kind: "campaign", root });

/** Says whether its name hides a file from the DM, as with dotfiles and settings that can hold keys. */
export function isPrivate(path: string): boolean {
  return orRefusal(() => pathWithin(campaignRoot(resolve("campaign")), path)) instanceof FileRefusal;
}

/**
 * Resolves a path within a folder through any links, whether or not it exists yet. It refuses what the DM may not read,
 * so a GM cannot write or see that either.
 */
export function resolveCampaignPath(folder: string, path: string): string {
  const fileRoot = campaignRoot(folder);
  const segments = segmentsOf(pathWithin(fileRoot, cleanPath(path)));
  const root = realpathSync.native(folder);
  let real = root;
  for (const [index, name] of segments.entries()) {
    real = join(real, name);
    if (!lstatSync(real, { throwIfNoEntry: false })) continue;
    real = resolveWithin(fileRoot, segments.slice(0, index + 1).join("/"));
    const found = lstatSync(real);
    if (!(index === segments.length - 1 ? found.isFile() : found.isDirectory())) refuse(archiveText.clash(path));
  }
  return cleanPath(relative(root, real));
}

/** Says whether a link is the one that `npx skills add` leaves, which the skill does not need. */
export function isInstallerLink(folder: string, link: string): boolean {
  const files = installedAt(link);
  return files !== undefined && existsSync(join(folder, files));
}

export interface FileListing {
  sizes: Map<string, number>;
  leftOut: string[];
  installerLinks: string[];
}

/** Lists the files that the DM could be given, with their sizes. A link counts as its target. */
export const listFiles = (folder: string): FileListing => atOnce(listingFiles(folder));

export function* listingFiles(folder: string): Steps<FileListing> {
  const fileRoot = campaignRoot(folder);
  const listing: FileListing = { sizes: new Map(), leftOut: [], installerLinks: [] };
  function* walk(prefix: string, above: string[]): Steps<void> {
    const real = resolveWithin(fileRoot, prefix);
    if (above.includes(real)) return;
    for (const name of readdirSync(real).sort()) {
      if (isJunkFile(name) || isReserved(name)) continue;
      const path = prefix + name;
      const found = lstatSync(join(real, name));
      const kind = found.isFile() ? "file" : kindWithin(fileRoot, path);
      if (found.isSymbolicLink() && isInstallerLink(folder, path)) listing.installerLinks.push(path);
      else if (faultOf(path) || isPrivate(path) || kind === "unusable") listing.leftOut.push(path);
      else if (kind === "folder") yield* walk(`${path}/`, [...above, real]);
      else if (statSync(join(real, name)).isFile()) listing.sizes.set(path, statSync(join(real, name)).size);
      yield;
    }
  }
  yield* walk("", []);
  return listing;
}
