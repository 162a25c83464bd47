import { posix } from "node:path";
import { inSlices } from "../base/steps.js";
import { clip } from "../base/strings.js";
import type { Upload } from "../base/upload.js";
import { splitHeader } from "../campaign/header.js";
import { hasInstructions, instructionsFor } from "../campaign/instructions.js";
import { gameFolderOf, gameFoldersOf, isBoilerplate, kitOf, kitProblems } from "../campaign/kit.js";
import { isBook, isProse, isUnder, PARTY_FILE } from "../campaign/material.js";
import { isHomebrewery } from "../campaign/sections.js";
import { SKILL_HEADER_KEYS, skillFields } from "../campaign/skills/fields.js";
import { commandName } from "../campaign/skills/skill.js";
import { decodeText } from "../campaign/text-file.js";
import { HISTORY_FILE } from "../store/history-file.js";
import { bookText } from "../text/adventures.js";
import { archiveText } from "../text/archive.js";
import { type Locale, listOf } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { madeReadable, type OnProgress } from "./material.js";
import { assertNoClashes, cleanPath, type Files, isPrivate, MB, type UploadedFiles } from "./paths.js";
import { unzip } from "./zip.js";

export const MAX_UPLOAD_BYTES = 25 * MB;
export const INSTRUCTIONS_FILE = "CLAUDE.md";

export const SKILL_FILE = "SKILL.md";
export const SKILLS_FOLDER = ".claude/skills";

/** A longer text would cost too much to send with every request. */
const MAX_LONE_INSTRUCTIONS_BYTES = 24_000;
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

/** Keeps what lies in one folder of an upload, as a campaign's files. */
function within(folder: string, { files, leftOut }: UploadedFiles): UploadedFiles {
  const inside = filesUnder(folder, files);
  return {
    files: withNewPaths(inside, (path) => (inside.has(properName(path)) ? path : properName(path))),
    leftOut: [
      ...leftOut.map((path) => (path.startsWith(folder) ? path.slice(folder.length) : path)),
      ...[...files.keys()].filter((path) => !path.startsWith(folder)),
    ],
  };
}

/** Finds the folders that wrap all of the files. One whose name has a meaning in a campaign is no wrapper. */
function wrapperOf(files: Files): string {
  const [first = "", ...others] = files.keys();
  let wrapper = /^(?:(?!references\/|\.)[^/]+\/)*/i.exec(first)?.[0] ?? "";
  while (!others.every((path) => path.startsWith(wrapper))) wrapper = wrapper.replace(/[^/]+\/$/, "");
  return wrapper;
}

/** Moves each folder that holds a SKILL.md among a campaign's skills. Returns nothing if there is none. */
function withSkillsPlaced(files: Files, zipName?: string): Files | undefined {
  const skillFiles = [...files].filter(([path]) => properName(posix.basename(path)) === SKILL_FILE);
  if (!skillFiles.length) return undefined;
  const skills = skillFiles
    .toSorted(([a], [b]) => a.length - b.length)
    .map(([skillFile, data]) => {
      const prefix = skillFile.replace(/[^/]*$/, "");
      return { skillFile, prefix, name: skillName(data, posix.basename(prefix) || zipName) };
    });
  return withNewPaths(files, (path) => {
    const skill = skills.find(({ prefix }) => path.startsWith(prefix));
    if (!skill) return path;
    return `${SKILLS_FOLDER}/${skill.name}/${path === skill.skillFile ? SKILL_FILE : path.slice(skill.prefix.length)}`;
  });
}

function without(isUnwanted: (path: string) => boolean, { files, leftOut }: UploadedFiles): UploadedFiles {
  return {
    files: new Map([...files].filter(([path]) => !isUnwanted(path))),
    leftOut: [...leftOut, ...[...files.keys()].filter(isUnwanted)],
  };
}

/** Leaves out what could never be read, such as the notes that a skill kept on people while it was used elsewhere. */
function withoutPrivate(uploaded: UploadedFiles): UploadedFiles {
  const lower = [...uploaded.files.keys()].map((path) => path.toLowerCase());
  const skills = new Set(lower.flatMap((path) => /^(.*\/)?(?=skill\.md$)/.exec(path)?.[0] ?? []));
  const isPersonal = (path: string): boolean =>
    [...path.matchAll(/(?<=^|\/)memory\//gi)].some(({ index }) => skills.has(path.slice(0, index).toLowerCase()));
  return without((path) => isPrivate(path) || isPersonal(path), uploaded);
}

/** Returns a zip's files, or else the one file's bytes. */
async function readUpload(upload: Upload, locale: Locale): Promise<UploadedFiles | Buffer> {
  const tooBig = archiveText.uploadTooBig(MAX_UPLOAD_BYTES / MB);
  if (upload.size > MAX_UPLOAD_BYTES) refuse(tooBig);
  if (/\.(rar|7z|tar|t?gz)$/i.test(upload.name)) refuse(archiveText.notZip);
  const data = await upload.read();
  if (data.length > MAX_UPLOAD_BYTES) refuse(tooBig);
  return /\.(zip|skill)$/i.test(upload.name) ? unzip(data, locale) : data;
}

/** Does what every upload needs once its files have their places: it is looked over as a kit, sifted and made readable. */
async function prepared(placed: UploadedFiles, onProgress?: OnProgress): Promise<Required<UploadedFiles>> {
  const kit = await inSlices(kitProblems(kitOf(placed.files, placed.leftOut)));
  const { files: kept, leftOut } = withoutPrivate(placed);
  // An export is taken back as it was.
  if (kept.has(HISTORY_FILE)) return { files: kept, leftOut, notes: [], problems: kit };
  const { files, books, problems } = await madeReadable(kept, onProgress);
  const notes = books.length
    ? [bookText.taken(listOf(books.slice(0, 8).map((path) => clip(path, 100)))), bookText.secret]
    : [];
  return { files, leftOut, notes, problems: [...problems, ...kit] };
}

const lone = (path: string, data: Buffer): UploadedFiles => ({
  files: new Map([[cleanPath(path), data]]),
  leftOut: [],
});

/** Short prose is a campaign's instructions, whatever its name. */
function nameAtStart(name: string, data: Buffer): string {
  if (!isProse(name) || properName(name) === SKILL_FILE) return properName(name);
  const isAdventure = data.length > MAX_LONE_INSTRUCTIONS_BYTES || isHomebrewery(String(data));
  return isAdventure && !WELL_KNOWN.includes(properName(name))
    ? name.replace(/\.(txt|markdown)$/i, ".md")
    : INSTRUCTIONS_FILE;
}

/** Reads an upload as a whole campaign's folder, and gives it instructions if it has none. */
export async function campaignFrom(upload: Upload, locale: Locale, onProgress?: OnProgress): Promise<UploadedFiles> {
  const opened = await readUpload(upload, locale);
  const given = Buffer.isBuffer(opened) ? lone(nameAtStart(upload.name, opened), opened) : opened;
  const game = gameFolderOf(kitOf(given.files));
  const wrapper = game ?? wrapperOf(given.files);
  const inside = within(wrapper, given);
  const skills =
    game === undefined && withSkillsPlaced(inside.files, posix.basename(wrapper) || posix.parse(upload.name).name);
  const campaign = await prepared({ ...inside, files: skills || inside.files }, onProgress);
  const { files, notes } = campaign;
  const paths = [...files.keys()];
  if (hasInstructions(paths) || files.has(HISTORY_FILE)) return campaign;
  const textOf = (path: string): string => String(files.get(path));
  const { text, system } = (await inSlices(instructionsFor(paths, textOf))) ?? refuse(archiveText.noInstructions);
  files.set(INSTRUCTIONS_FILE, Buffer.from(text));
  notes.unshift(bookText.instructionsMade, ...(system ? [bookText.systemGuessed(system)] : []));
  if (!notes.includes(bookText.secret)) notes.push(bookText.secret);
  return campaign;
}

/** Finds where a zip's files belong in a running campaign. */
function placed(zipped: UploadedFiles, zipName: string): UploadedFiles {
  const paths = [...zipped.files.keys()];
  const [game, rival] = gameFoldersOf(kitOf(zipped.files));
  const isWhole = game !== undefined && !rival && paths.every((path) => path.startsWith(game) || isBoilerplate(path));
  if (isWhole && !paths.some((path) => properName(path.slice(game.length)) === SKILL_FILE)) return within(game, zipped);
  const files = withSkillsPlaced(zipped.files, zipName);
  return files ? without((path) => !isUnder(SKILLS_FOLDER, path), { ...zipped, files }) : zipped;
}

/** Reads an upload for a running campaign. `path` names a file's place, or the folder for a zip's contents. */
export async function additionsFrom(
  upload: Upload,
  locale: Locale,
  path?: string,
  onProgress?: OnProgress,
): Promise<UploadedFiles> {
  const opened = await readUpload(upload, locale);
  if (Buffer.isBuffer(opened)) {
    const isFolder = path && (/[\\/]$/.test(path) || !posix.extname(path));
    const named = cleanPath(isFolder ? `${path}/${properName(upload.name)}` : properName(path ?? upload.name));
    // A book is known by its ending, whatever its text is to be called.
    const place =
      isBook(upload.name) && !isBook(named)
        ? named.replace(/(\.(pdf|docx))?\.\w+$/i, posix.extname(upload.name))
        : named;
    // A private name is refused with the cause when the file is put in its place.
    if (isPrivate(place)) return lone(place, opened);
    const { files } = lone(place, opened);
    return prepared({ files: (place === SKILL_FILE && withSkillsPlaced(files)) || files, leftOut: [] }, onProgress);
  }
  const under = (folder: string): UploadedFiles => ({
    ...opened,
    files: withNewPaths(opened.files, (name) => `${folder}/${name}`),
  });
  const additions = await prepared(path ? under(path) : placed(opened, posix.parse(upload.name).name), onProgress);
  return additions.files.size ? additions : refuse(archiveText.empty);
}
