import { clip, nameKey } from "../base/strings.js";

const MAX_SECTIONS = 20_000;
const MAX_TITLE_LENGTH = 120;
const FENCE_OR_HEADING = /^(?:(```|~~~)[^`\n]*|(> ?)?(#{1,6}(?=[ \t])|#{2,6}(?!#))[ \t]*(\S.*))$/gm;
export const CHAPTER =
  /^(?:(?:chapter|part|act|appendix) (?:\d+|[a-z]|[ivx]+|one|two|three|four|five)\b|第[\d一二三四五六七八九十百]+[章幕部節节])[^.。\n]{0,60}$/i;
const HOMEBREWERY = /^(?:\\page\b|```metadata|\{\{(?:monster|note|descriptive|pageNumber|wide)\b)/m;
/** None of this is the adventure's text: settings, styles, page breaks, running feet, spacers and pictures. */
const HOMEBREWERY_LAYOUT =
  /^```(?:metadata|css) *\n[^`]*```|<style>[^<]*<\/style>|^\\(?:page|column).*|\{\{(?:pageNumber|footnote|artist|watercolor|imageMask|watermark)[^{}]*\}\}|<div class=.(?:pageNumber|footnote)[^<]*<\/div>|<\/?(?:div|img)\b[^<>]*>|^:+$|!\[[^[\]]*\]\([^()]*\)(?: ?\{[^{}]*\})?|^\{[^{}\n]*\}$/gm;

export interface Section {
  title: string;
  level: number;
  /** The offsets take in the heading and all that lies under it. */
  start: number;
  end: number;
  parent?: Section;
  children: Section[];
}

export const isHomebrewery = (text: string): boolean => HOMEBREWERY.test(text);

export const withoutLayout = (text: string): string => text.replace(HOMEBREWERY_LAYOUT, "").replace(/\n{3,}/g, "\n\n");

/** A link cannot hold these signs, so a title has none. */
const titleOf = (heading: string): string =>
  clip(heading, MAX_TITLE_LENGTH)
    .replace(/<[^<>]*>|\{+[^{}]*\}+|\[\[[^[\]|]*\||\]\([^()]*\)|[*`[\]]/g, "")
    .replace(/[#|\s]+/g, " ")
    .trim();

function* headingsIn(text: string): Generator<Pick<Section, "title" | "level" | "start">> {
  let [fence, hasAny] = ["", false];
  for (const { 1: marks, 2: quote, 3: hashes = "", 4: words = "", index: start } of text.matchAll(FENCE_OR_HEADING)) {
    if (marks) fence = fence === marks ? "" : fence || marks;
    const title = fence ? "" : titleOf(words);
    // A heading in a quote, as of a stat block, takes no later heading under it.
    if (title) yield { title, level: quote ? 6 : hashes.length, start };
    hasAny ||= Boolean(title);
  }
  if (hasAny) return;
  for (const { 0: line, index: start } of text.matchAll(new RegExp(CHAPTER, "gim")))
    yield { title: titleOf(line), level: 1, start };
}

/** Lists a text's sections in order, after one that is the whole text. Plain text is divided at its chapters. */
export function sectionsOf(text: string): [Section, ...Section[]] {
  const whole: Section = { title: "", level: 0, start: 0, end: text.length, children: [] };
  const sections: [Section, ...Section[]] = [whole];
  let parent = whole;
  for (const { title, level, start } of headingsIn(text)) {
    for (; parent.level >= level; parent = parent.parent ?? whole) parent.end = start;
    const section = { title, level, start, end: text.length, parent, children: [] };
    parent.children.push(section);
    parent = section;
    if (sections.push(section) > MAX_SECTIONS) break;
  }
  return sections;
}

/** Gives the titles that lead down to a section. */
export const trailOf = ({ title, parent }: Section): string[] => (parent ? [...trailOf(parent), title] : []);

/** Finds the sections with the last title that lie under the earlier ones. If none has it whole, a part of it will do. */
export function findSections(sections: Section[], trail: string[]): Section[] {
  const keys = trail.map((title) => nameKey(titleOf(title)));
  const matching = (fits: (title: string, key: string) => boolean): Section[] => {
    const leadsTo = (section: Section | undefined, count: number): boolean => {
      if (!count || !section?.parent) return !count;
      if (fits(nameKey(section.title), keys[count - 1] ?? "")) return leadsTo(section.parent, count - 1);
      return count < keys.length && leadsTo(section.parent, count);
    };
    return sections.filter((section) => leadsTo(section, keys.length));
  };
  if (!keys.length) return sections.slice(0, 1);
  const whole = matching((title, key) => title === key);
  const direct = whole.find((section) => trailOf(section).length === keys.length);
  if (direct) return [direct];
  // "Room 1" must not find "Room 12".
  const isPartOf = (title: string, key: string): boolean =>
    title.includes(key) && !/^\d/.test(title.slice(title.indexOf(key) + key.length));
  return whole.length ? whole : matching(isPartOf);
}
