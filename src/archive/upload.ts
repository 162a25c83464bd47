import { posix } from "node:path";
import type { Upload } from "../base/upload.js";
import { splitHeader } from "../campaign/header.js";
import { SKILL_HEADER_KEYS, skillFields } from "../campaign/skills/fields.js";
import { commandName } from "../campaign/skills/skill.js";
import { decodeText } from "../campaign/text-file.js";
import { HISTORY_FILE } from "../store/history-file.js";
import { archiveText } from "../text/archive.js";
import type { Locale } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { assertNoClashes, cleanPath, type Files, isPrivate, MB, type UploadedFiles } from "./paths.js";
import { unzip } from "./zip.js";

export const MAX_UPLOAD_BYTES = 25 * MB;
export const INSTRUCTIONS_FILE = "CLAUDE.md";
export const PARTY_FILE = "state.json";
export const SKILL_FILE = "SKILL.md";
export const SKILLS_FOLDER = ".claude/skills";

const HEADER_LENGTH = 20_000;
const WELL_KNOWN = [INSTRUCTIONS_FILE, "CLAUDE.local.md", "AGENTS.md", PARTY_FILE, SKILL_FILE, HISTORY_FILE];

/** Undoes what browsers and Notepad do to a name: "claude (1).md", "CLAUDE_1.md", "SKILL.md.txt". */
function properName(name: string): string {
  const bare = name.replace(/(\s*\(\d+\)|_\d)(?=\.)/, "").replace(/(?<=\.\w+)\.txt$/i, "");
  return WELL_KNOWN.find((known) => known.toLowerCase() === bare.toLowerCase()) ?? name;
}

/** Names a skill's folder after the name in its header, or else after the given one. */
export function skillName(skill: Buffer, otherwise = ""): string {
  // Its problems are reported later, when it is validated in its place.
  const quietly = (): void => undefined;
  const file = splitHeader(decodeText(skill, SKILL_FILE).slice(0, HEADER_LENGTH), SKILL_HEADER_KEYS, quietly);
  const named = file && skillFields(file.header, "", quietly)?.name;
  return commandName(named ?? "") || commandName(otherwise) || refuse(archiveText.unnamedSkill);
}

function filesUnder(prefix: string, files: Files): Files {
  return new Map(
    [...files].flatMap(([path, data]) => (path.startsWith(prefix) ? [[path.slice(prefix.length), data]] : [])),
  );
}

function withNewPaths(files: Files, place: (path: string) => string): Files {
  const placed = [...files].map(([path, data]) => [cleanPath(place(path)), data] as const);
  assertNoClashes(placed.map(([path]) => path));
  return new Map(placed);
}

/** Strips any folders that wrap a campaign. Returns nothing if the files are not a campaign's. */
function campaignIn(files: Files): Files | undefined {
  const tops = [...new Set([...files.keys()].map((path) => /^[^/]*\/?/.exec(path)?.[0] ?? path))];
  const names = tops.map(properName);
  if (!tops.length || names.includes(SKILL_FILE)) return undefined;
  if (names.some((name) => [...WELL_KNOWN, ".claude/", ".agents/"].includes(name)))
    return withNewPaths(files, (path) => (files.has(properName(path)) ? path : properName(path)));
  const [only = ""] = tops;
  return tops.length === 1 && only.endsWith("/") ? campaignIn(filesUnder(only, files)) : undefined;
}

/** Places each folder that holds a SKILL.md among a campaign's skills. Returns nothing if there is none. */
function skillsIn({ files, leftOut }: UploadedFiles, zipName?: string): UploadedFiles | undefined {
  const skillFiles = [...files].filter(([path]) => properName(posix.basename(path)) === SKILL_FILE);
  if (!skillFiles.length) return undefined;
  const skills = skillFiles
    .toSorted(([a], [b]) => a.length - b.length)
    .map(([skillFile, data]) => {
      const prefix = skillFile.replace(/[^/]*$/, "");
      return { skillFile, prefix, name: skillName(data, posix.basename(prefix) || zipName) };
    });
  const placed = new Map<string, string>();
  for (const path of files.keys()) {
    const skill = skills.find(({ prefix }) => path.startsWith(prefix));
    if (!skill) continue;
    const within = path === skill.skillFile ? SKILL_FILE : path.slice(skill.prefix.length);
    placed.set(path, `${SKILLS_FOLDER}/${skill.name}/${within}`);
  }
  return {
    files: withNewPaths(new Map([...files].filter(([path]) => placed.has(path))), (path) => placed.get(path) ?? path),
    leftOut: [...leftOut, ...[...files.keys()].filter((path) => !placed.has(path))],
  };
}

/** Leaves out what could never be read, such as the notes that a skill kept on people while it was used elsewhere. */
function withoutPrivate({ files, leftOut }: UploadedFiles): UploadedFiles {
  const lower = [...files.keys()].map((path) => path.toLowerCase());
  const skills = new Set(lower.flatMap((path) => /^(.*\/)?(?=skill\.md$)/.exec(path)?.[0] ?? []));
  const isUnwanted = (path: string): boolean =>
    isPrivate(path) ||
    [...path.matchAll(/(?<=^|\/)memory\//gi)].some(({ index }) => skills.has(path.slice(0, index).toLowerCase()));
  return {
    files: new Map([...files].filter(([path]) => !isUnwanted(path))),
    leftOut: [...leftOut, ...[...files.keys()].filter(isUnwanted)],
  };
}

/** Returns a zip's files, or else the one file's bytes. */
async function readUpload(upload: Upload, locale: Locale): Promise<UploadedFiles | Buffer> {
  const tooBig = archiveText.uploadTooBig(MAX_UPLOAD_BYTES / MB);
  if (upload.size > MAX_UPLOAD_BYTES) refuse(tooBig);
  if (/\.(rar|7z|tar|t?gz)$/i.test(upload.name)) refuse(archiveText.notZip);
  const data = await upload.read();
  if (data.length > MAX_UPLOAD_BYTES) refuse(tooBig);
  return /\.(zip|skill)$/i.test(upload.name) ? withoutPrivate(await unzip(data, locale)) : data;
}

/** Reads an upload as a whole campaign's folder. */
export async function campaignFrom(upload: Upload, locale: Locale): Promise<UploadedFiles> {
  const opened = await readUpload(upload, locale);
  if (!Buffer.isBuffer(opened))
    return { ...opened, files: campaignIn(opened.files) ?? refuse(archiveText.noInstructions) };
  if (!/\.(md|markdown|txt)$/i.test(upload.name) || properName(upload.name) === SKILL_FILE)
    refuse(archiveText.noInstructions);
  return { files: new Map([[INSTRUCTIONS_FILE, opened]]), leftOut: [] };
}

/** Reads an upload for a running campaign. `path` names a file's place, or the folder for a zip's contents. */
export async function additionsFrom(upload: Upload, locale: Locale, path?: string): Promise<UploadedFiles> {
  const opened = await readUpload(upload, locale);
  if (Buffer.isBuffer(opened)) {
    const isFolder = path && (/[\\/]$/.test(path) || !posix.extname(path));
    const place = isFolder ? `${path}/${properName(upload.name)}` : properName(path ?? upload.name);
    const bundle = { files: new Map([[cleanPath(place), opened]]), leftOut: [] };
    return (place === SKILL_FILE && skillsIn(bundle)) || bundle;
  }
  if (!opened.files.size) refuse(archiveText.empty);
  if (path) return { ...opened, files: withNewPaths(opened.files, (name) => `${path}/${name}`) };
  const files = campaignIn(opened.files);
  return files ? { ...opened, files } : (skillsIn(opened, posix.parse(upload.name).name) ?? opened);
}
