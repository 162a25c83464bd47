import { posix } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Steps } from "../base/steps.js";
import { clip } from "../base/strings.js";
import { textOfBook } from "../campaign/books/extract.js";
import type { Document } from "../campaign/documents.js";
import { isBoilerplate } from "../campaign/kit.js";
import { languageOf } from "../campaign/language.js";
import { isBook, isMaterial, isProse, MAX_MATERIAL_KB, textPathOf } from "../campaign/material.js";
import { FileRefusal, type Problem } from "../campaign/problem.js";
import { assertText } from "../campaign/text-file.js";
import { SYSTEMS } from "../systems/index.js";
import { bookText } from "../text/adventures.js";
import { fileText } from "../text/folder.js";
import { listOf, localeOf, type Text } from "../text/language.js";
import { problemText } from "../text/problems.js";
import { Refusal, refuse } from "../text/refusal.js";
import type { Files } from "./paths.js";

const MAX_BOOKS = 50;
/** A shorter book is read before anyone would wonder. */
const LONG_BOOK_PAGES = 30;
const PROGRESS_MS = 1500;
const MAX_NAMED = 8;
const OTHER_FORMAT = /\.(doc|odt|rtf|pages|epub|wps)$/i;
const FIRST_NOTE = /^[\d ._-]*(home|index|start|welcome|intro|overview|首[頁页]|目[錄录]|[簡简]介)[^/]*$/i;

export type OnProgress = (progress: Text) => void;

export interface Readable {
  files: Files;
  /** The text of these books took their place. */
  books: string[];
  problems: Problem[];
}

/**
 * Puts each book's text in its place, and leaves out with the cause whatever the DM could not read. If that leaves no
 * text at all, the upload is refused.
 */
export async function madeReadable(given: Files, onProgress?: OnProgress): Promise<Readable> {
  const isUnread = (path: string): boolean => isBook(path) && !given.has(textPathOf(path));
  if ([...given.keys()].filter(isUnread).length > MAX_BOOKS) refuse(bookText.tooMany(MAX_BOOKS));
  const readable: Readable = { files: new Map(), books: [], problems: [] };
  const faults: Text[] = [];
  let shownAt = -Infinity;

  async function addBook(path: string, data: Buffer): Promise<void> {
    const { text, pages } = await textOfBook(path, data, (page, all) => {
      if (all < LONG_BOOK_PAGES || performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      onProgress?.(bookText.progress(clip(posix.basename(path), 100), page, all));
    });
    readable.files.set(textPathOf(path), Buffer.from(text));
    readable.books.push(path);
    if (pages?.blank)
      readable.problems.push({ file: path, severity: "warning", ...bookText.blankPages(pages.blank, pages.all) });
  }

  for (const [path, data] of given) {
    try {
      if (OTHER_FORMAT.test(path)) refuse(bookText.otherFormat);
      if (isMaterial(path) && data.length > MAX_MATERIAL_KB * 1024)
        throw new FileRefusal("", fileText.tooLarge(MAX_MATERIAL_KB));
      if (isMaterial(path)) assertText(data);
      if (isUnread(path)) await addBook(path, data);
      else readable.files.set(path, data);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(problemText.about(clip(path, 200), error.text));
      readable.problems.push({ file: path, severity: "warning", ...bookText.leftOut(error.text) });
    }
    await yieldToEventLoop();
  }
  return faults[0] && ![...readable.files.keys()].some(isProse) ? refuse(faults[0]) : readable;
}

/** Writes a short CLAUDE.md that points at the material, in its language and for the game that its words suggest. */
export function* instructionsFor(files: Files): Steps<{ text: string; system: string } | undefined> {
  const sizeOf = (path: string): number => files.get(path)?.length ?? 0;
  const prose = [...files.keys()].filter(isProse).sort((a, b) => sizeOf(b) - sizeOf(a));
  const skills = prose.flatMap((path) => /^\.claude\/skills\/([^/]+)\/SKILL\.md$/.exec(path)?.[1] ?? []);
  const material = prose.filter((path) => isMaterial(path) && !path.startsWith("."));
  const notes =
    material.some((path) => !isBoilerplate(path)) || skills.length
      ? material.filter((path) => !isBoilerplate(path))
      : material;
  if (!notes.length && !prose.some((path) => /^(\.|commands\/|skills\/)/.test(path))) return undefined;

  const counts = new Map<string, number>();
  const samples: Document[] = [];
  for (const name of prose) {
    const text = String(files.get(name));
    // A book's first pages are often credits, in another language than the rest.
    if (samples.length < MAX_NAMED) samples.push({ name, text: text.slice(text.length / 4) });
    for (const { name, signs } of SYSTEMS)
      counts.set(name, (counts.get(name) ?? 0) + ((signs && text.match(signs)?.length) ?? 0));
    yield;
  }
  const locale = localeOf(languageOf(undefined, samples) ?? "en");
  // The default system comes first, and so wins if no sign was seen. A party's file was written for it.
  const [[system] = [SYSTEMS[0].name]] = files.has("state.json") ? [] : [...counts].sort((a, b) => b[1] - a[1]);

  const [home] = notes.filter((path) => FIRST_NOTE.test(path));
  const isMost = (path: string): boolean => sizeOf(path) * 2 > notes.reduce((sum, note) => sum + sizeOf(note), 0);
  const opening = skills.length ? undefined : (home ?? notes.slice(0, 1).find(isMost));
  const places = [...new Set(notes.map((path) => `\`${path.replace(/(?<=\/).*/, "")}\``))];
  const named = (names: string[]): Text =>
    listOf(names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), "…"] : names);
  const lines = [
    "---",
    `system: ${system}`,
    ...(opening ? [`opening: ${JSON.stringify(opening)}`] : []),
    "---",
    ...(skills.length || !notes.length ? [bookText.runSkills[locale]] : []),
    ...(notes.length ? [bookText.runAdventure(named(places))[locale]] : []),
  ];
  return { text: `${lines.join("\n")}\n`, system };
}
