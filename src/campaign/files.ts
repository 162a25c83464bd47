import { posix, relative, sep } from "node:path";
import { fileText } from "../text/folder.js";
import {
  type FileRoot,
  type FolderEntry,
  kindWithin,
  type Lister,
  listWithin,
  matchCase,
  orRefusal,
  pathWithin,
  readWithin,
  walk,
} from "./file-root.js";
import { readMaterial } from "./material.js";
import { FileRefusal } from "./problem.js";
import { findSkill, type Skill } from "./skills/skill.js";

/** A campaign's files lie in these folders. The outer two have a CLAUDE.md and `skills/` of their own. */
export interface Layers {
  host?: string;
  server?: string;
  campaign?: string;
}

type Files = { layers: Layers; skills: Skill[] };

interface Place {
  fileRoot: FileRoot;
  /** The path is relative to the root, and spelt as on the disk. */
  path: string;
}

export function lister(fileRoot: FileRoot): Lister {
  return (folder) => {
    const entries = orRefusal(() => listWithin(fileRoot, folder));
    return entries instanceof FileRefusal ? [] : entries;
  };
}

/** Normalises a path to forward slashes, with no `./` and no trailing slash. */
export function plainPath(asked: string): string {
  return posix.normalize(asked.trim().replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

function placeIn(fileRoot: FileRoot, asked: string): Place {
  const path = pathWithin(fileRoot, asked);
  return { fileRoot, path: matchCase(path, lister(fileRoot)) ?? path };
}

function folderOf({ fileRoot, folder }: Skill): string {
  return [".", ...relative(fileRoot.root, folder).split(sep)].join("/");
}

function placeOf({ layers, skills }: Files, asked: string): Place {
  const [top, name = "", ...rest] = plainPath(asked).split("/");
  const skill = top?.toLowerCase() === "skills" ? findSkill(skills, name) : undefined;
  if (skill) return placeIn(skill.fileRoot, [folderOf(skill), ...rest].join("/"));
  if (!layers.campaign) throw new FileRefusal(asked, fileText.missing);
  return placeIn({ kind: "campaign", root: layers.campaign }, asked);
}

/** Reads a campaign's text file, or `skills/<name>/<file>` from any layer. Throws a Refusal with the cause. */
export function readCampaignFile(campaign: Files, path: string): string {
  const text = orRefusal(() => {
    const place = placeOf(campaign, path);
    return readMaterial(place.fileRoot, place.path);
  });
  if (text instanceof FileRefusal) throw new FileRefusal(path, text.why);
  return text;
}

/** Reads a file from a campaign folder that is not loaded. Returns undefined if no letter case finds it. */
export function readFolderFile(folder: string, path: string): string | undefined {
  const fileRoot: FileRoot = { kind: "campaign", root: folder };
  const spelled = matchCase(pathWithin(fileRoot, path), lister(fileRoot));
  return spelled === undefined ? undefined : readWithin(fileRoot, spelled);
}

/** Lists the files under a subfolder as paths for `readCampaignFile`. A missing folder has none. */
export function listCampaignFiles(campaign: Files, subfolder: string): string[] {
  const place = orRefusal(() => placeOf(campaign, subfolder));
  if (place instanceof FileRefusal) return [];
  const { fileRoot, path } = place;
  return walk(fileRoot, path, lister(fileRoot))
    .filter((file) => kindWithin(fileRoot, file) === "file")
    .map((file) => posix.join(plainPath(subfolder), file.slice(path ? path.length + 1 : 0)));
}

export function kindOf(campaign: Files, path: string): FolderEntry["kind"] {
  const place = orRefusal(() => placeOf(campaign, path));
  return place instanceof FileRefusal ? "unusable" : kindWithin(place.fileRoot, place.path);
}

/** Resolves a path that a skill may give relative to its own folder, or to where Claude Code keeps skills. */
export function resolveSkillPath(campaign: Files, asked: string, skillsInUse: string[]): string {
  const path = plainPath(asked);
  const fromSkills = (posix.isAbsolute(path) ? [] : skillsInUse).flatMap((name) => {
    const skill = findSkill(campaign.skills, name);
    if (!skill) return [];
    // Only a campaign's own skill may reach beyond its folder, and then no further than the campaign.
    return skill.fileRoot.kind === "campaign" ? `${folderOf(skill)}/${path}` : `skills/${skill.name}/${path}`;
  });
  const readings = [asked, path.replace(/^(~\/)?\.(claude|agents)\/(?=skills\/)/i, ""), ...fromSkills];
  return readings.find((reading) => kindOf(campaign, reading) !== "unusable") ?? asked;
}
