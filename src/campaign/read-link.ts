import { inSlices, type Steps } from "../base/steps.js";
import { clip } from "../base/strings.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { FileRoot } from "./file-root.js";
import { lister } from "./files.js";
import { LINK, type Link, linkTo, Notes, parseLink } from "./links.js";
import { filesIn, frontMatterOf, isNote, materialIfReadable } from "./material.js";
import { nodeOf, outlineOf } from "./outline.js";
import { findSections, isHomebrewery, type Section, sectionsOf, trailOf, withoutLayout } from "./sections.js";

const MAX_CHOICES = 20;
const MAX_EMBEDS = 10;
const MAX_EMBED_LENGTH = 6000;
const MAX_LINKS = 2000;
const CONTENTS_BYTES = 20_000;

export async function notesIn(root: string): Promise<Notes> {
  const fileRoot: FileRoot = { kind: "campaign", root };

  return new Notes(fileRoot, await inSlices(filesIn(fileRoot, lister(fileRoot), isNote)));
}

function onlyOne<T>(found: T[], nameOf: (one: T) => string): T | undefined {
  const names = [...new Set(found.slice(0, MAX_CHOICES).map(nameOf))];
  return names.length > 1 ? refuse(verbatim(`Several have that name. Read one of:\n${names.join("\n")}`)) : found[0];
}

export async function findNote(notes: Notes, name: string): Promise<string | undefined> {
  const named = notes.named(name);
  return onlyOne(named.length ? named : await inSlices(notes.aliased(name)), String);
}

export const contentsOf = (text: string): string => outlineOf(nodeOf(sectionsOf(text)[0]), CONTENTS_BYTES);

/** Returns the part of a file that a trail of headings leads to, and the link that names it exactly. */
export function partOf(text: string, { note, trail }: Link): { link: string; text: string } {
  const sections = sectionsOf(text);
  const linkOf = (section: Section): string => linkTo(note, trailOf(section));
  const section =
    onlyOne(findSections(sections, trail), linkOf) ??
    refuse(verbatim(`${note} has no such heading. It has: ${outlineOf(nodeOf(sections[0]), 2000) || "none"}`));
  const part = text.slice(section.start, section.end);
  return { link: linkOf(section), text: isHomebrewery(text) ? withoutLayout(part) : part };
}

/** Puts what a note embeds in its place, and spells out each link that would mean something else outside the note. */
export function* withLinksResolved(notes: Notes, from: string, text: string): Steps<string> {
  const resolved = new Map<string, string>();
  let embeds = 0;
  for (const [written, embed, target = "", alias] of text.matchAll(LINK)) {
    if (resolved.has(written)) continue;
    if (resolved.size >= MAX_LINKS) break;
    const { note, trail } = parseLink(target);
    const [path, rival] = note ? notes.named(note, from) : [from];
    const link = path && !rival && linkTo(path, trail);
    const source = link && embed && embeds++ < MAX_EMBEDS && materialIfReadable(notes.fileRoot, path);
    const [section] = source ? findSections(sectionsOf(source), trail) : [];
    const inner = source && section && source.slice(section.start || frontMatterOf(source).length, section.end);
    const spelt = link && (!note || notes.isShared(note)) ? `${embed}[[${link}|${alias ?? target}]]` : written;
    resolved.set(written, inner ? `${spelt}\n${clip(inner.trim(), MAX_EMBED_LENGTH)}\n` : spelt);
    yield;
  }
  // What is embedded many times is given once.
  return text.replace(LINK, (written, embed: string) => {
    const whole = resolved.get(written) ?? written;
    if (embed) resolved.delete(written);
    return whole;
  });
}
