import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inSlices, type Steps } from "../base/steps.js";
import { oneLine } from "../base/strings.js";
import { SYSTEMS } from "../systems/index.js";
import { bookText } from "../text/adventures.js";
import { LOCALES, listOf, localeOf, sentences } from "../text/language.js";
import { AdventureFolder } from "./adventure.js";
import type { Document } from "./documents.js";
import type { FileRoot } from "./file-root.js";
import { lister } from "./files.js";
import { isBoilerplate } from "./kit.js";
import { languageOf } from "./language.js";
import { reloadFolders } from "./layer.js";
import { filesIn, isNote, isProse, materialIfReadable, PARTY_FILE } from "./material.js";

const MAX_NAMED = 8;
/** A related game shares most of a system's words, and has few that give it away. */
const RELATED_WEIGHT = 4;
const FIRST_PAGE = 3000;
const COUNTED_AT_ONCE = 100_000;
const FIRST_NOTE = /^[\d ._-]*(home|index|start|welcome|intro|overview|首[頁页]|目[錄录]|[簡简]介)[^/]*$/i;
/** A near miss such as "CLAUDE.txt" counts, since its author is better told to rename it. */
const INSTRUCTIONS = /^(\.claude\/|\.agents\/)?(claude|agents)(\.(local|md|markdown|txt))+$|^\.claude\/rules\//i;
const SKILL = /(^|\/)skill\.md$|^(\.claude\/)?commands\//i;

interface Made {
  text: string;
  system?: string;
}

export const hasInstructions = (paths: string[]): boolean => paths.some((path) => INSTRUCTIONS.test(path));

/** Says whether a campaign's instructions are ones that were made for it, so that nobody chose its system. */
export const wereMade = (documents: Document[]): boolean =>
  documents.some(({ text }) =>
    LOCALES.some((locale) =>
      [bookText.runSkills, bookText.followAdventure].some((made) => text.includes(made[locale])),
    ),
  );

function* countOf(sign: RegExp, text: string): Steps<number> {
  let count = 0;
  for (let at = 0; at < text.length; at += COUNTED_AT_ONCE) {
    count += text.slice(at, at + COUNTED_AT_ONCE).match(sign)?.length ?? 0;
    yield;
  }
  return count;
}

/** Writes a short CLAUDE.md that points at the material, in its language and for the game that its words suggest. */
export function* instructionsFor(paths: string[], textOf: (path: string) => string): Steps<Made | undefined> {
  const scores = new Map<string, number>();
  const prose: (Document & { size: number })[] = [];
  for (const name of paths.filter(isProse)) {
    const text = textOf(name);
    for (const { name: system, signs } of SYSTEMS) {
      let score = scores.get(system) ?? 0;
      for (const sign of signs?.own ?? []) score += yield* countOf(sign, text);
      for (const sign of signs?.related ?? []) score -= RELATED_WEIGHT * (yield* countOf(sign, text));
      scores.set(system, score);
    }
    // A book's first pages are often credits, in another language than the rest.
    prose.push({ name, size: text.length, text: structuredClone(text.slice(text.length / 4).slice(0, 2000)) });
    yield;
  }
  prose.sort((a, b) => b.size - a.size);
  const hasSkills = paths.some((path) => SKILL.test(path));
  const material = prose.filter(({ name, size }) => size && isNote(name) && !SKILL.test(name));
  const story = material.filter(({ name }) => !isBoilerplate(name));
  const notes = story.length || hasSkills ? story : material;
  if (!notes.length && !hasSkills) return undefined;

  // A party's file was written for the default system.
  const likely = paths.includes(PARTY_FILE) ? [] : [...scores].filter(([, score]) => score > 0);
  const [[system] = []] = likely.sort((a, b) => b[1] - a[1]);
  const total = notes.reduce((sum, { size }) => sum + size, 0);
  const opening = notes.find(({ name }) => FIRST_NOTE.test(name)) ?? notes.find(({ size }) => size * 2 > total);
  const firstWords = opening ? oneLine(textOf(opening.name).slice(0, FIRST_PAGE)) : "";
  const own = SYSTEMS.find(({ name }) => name === system)?.signs?.settingsFor?.(firstWords) ?? [];
  const settings = [
    ...(system ? [`system: ${system}`, ...own] : []),
    ...(opening && !hasSkills ? [`opening: ${JSON.stringify(opening.name)}`] : []),
  ];
  const places = [...new Set(notes.map(({ name }) => `\`${name.replace(/(?<=\/).*/, "")}\``))];
  const named = listOf(places.length > MAX_NAMED ? [...places.slice(0, MAX_NAMED), "…"] : places);
  const locale = localeOf(languageOf(undefined, prose) ?? "en");
  const lines = [
    ...(settings.length ? ["---", ...settings, "---"] : []),
    ...(hasSkills ? [bookText.runSkills[locale]] : []),
    ...(notes.length ? [sentences(bookText.runAdventure(named), bookText.followAdventure)[locale]] : []),
  ];
  return { text: `${lines.join("\n")}\n`, system };
}

const pathsIn = (fileRoot: FileRoot): Promise<string[]> => inSlices(filesIn(fileRoot, lister(fileRoot), Boolean));

/** Drafts the CLAUDE.md of a folder that has an adventure and no instructions. */
export async function draftInstructions(root: string, adventure: AdventureFolder): Promise<Made | undefined> {
  const fileRoot: FileRoot = { kind: "campaign", root };
  const paths = [...(await pathsIn(fileRoot)), ...adventure.unkept.keys()];
  if (hasInstructions(paths) || !(adventure.outline || adventure.unkept.size)) return undefined;
  const textOf = (path: string): string => adventure.unkept.get(path) ?? materialIfReadable(fileRoot, path) ?? "";
  return inSlices(instructionsFor(paths, textOf));
}

async function write(root: string): Promise<void> {
  if (hasInstructions(await pathsIn({ kind: "campaign", root }))) return;
  const adventure = new AdventureFolder(root);
  await adventure.refresh();
  const made = await draftInstructions(root, adventure);
  if (!made) return;
  await writeFile(join(root, "CLAUDE.md"), made.text, { flag: "wx" });
  reloadFolders();
}

const writing = new Map<string, Promise<void>>();

/** Gives a folder that has only an adventure its CLAUDE.md. That may set the system, so it comes before any sheet. */
export function ensureInstructions(root: string): Promise<void> {
  const work = writing.get(root) ?? write(root).finally(() => writing.delete(root));
  writing.set(root, work);
  return work;
}
