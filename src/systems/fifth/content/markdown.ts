import type { Steps } from "../../../base/steps.js";
import { cellsOf, type Line, linesOf, MAX_HEAD, rawLinesOf } from "./lines.js";
import { ABILITY, type Block, CREATURE_TYPES, type Feature, pattern, plain, RULE_WORDS, SIZE } from "./wording.js";

// This file cuts a GM's Markdown into blocks. It knows how entries are laid out, and nothing of what they mean.

type Kind = "monster" | "spell";

export interface Found {
  kind: Kind;
  block: Block;
}

const SECTIONS: [RegExp, Feature["section"]][] = [
  [/^(?:special )?(?:traits|abilities|features)$/, "trait"],
  [/^(?:(?:combat )?actions?|attacks|[動动]作)$/, "action"],
  [/^bonus actions?$/, "bonus"],
  [/^reactions?$/, "reaction"],
  [/^legendary actions?$/, "legendary"],
  [/^(?:(?:lair|mythic|villain|epic) actions?|regional effects)$/, "other"],
];
const SUBTITLES: Record<Kind, RegExp> = {
  monster: pattern`^${SIZE}\b(?:,? (?:or \w+ |swarm of \w+ )?(?:${CREATURE_TYPES.join("|")}|monstrositie)|.{0,40}, .*(?:good|evil|neutral|align))`,
  spell:
    /^(?:\w+ )?cantrip\b(?! upgrade)|^\d(?:st|nd|rd|th)[ -]level \w|^level \d \w|^\w+,? \d(?:st|nd|rd|th)[ -]level/,
};
const NAMED = /^(?<name>[^.:()]{1,60}?(?: ?\([^()]{1,80}\))?)(?:[.:] ?|$)/;
const TITLE_CASE =
  /^[\p{Lu}\p{Lo}][\p{L}'’/,-]*(?: (?:[\p{Lu}\p{Lo}][\p{L}'’/,-]*|of|the|and|or|a|in|to|\+\d)){0,6}(?: ?\(.*\))?$/u;
/** These begin a line within a feature, however they are set. */
const NOT_A_NAME = pattern`^(?:hit|miss|hit or miss|trigger|response|(?:\w+ )?failures?(?: by.*| or success)?|success|at[ -]will|cantrips.*
  |\d ?/ ?day.*|\d\w\w.*level.*|(?:melee|ranged) (?:or ranged )?(?:(?:weapon|spell) attack|attack roll)|${ABILITY} saving throw
  |legendary action uses.*)$`;
const MAX_LINES_AHEAD = 40;
const ADDS_UP = ["immunities", "resistances", "vulnerabilities", "saving throws", "unused"];

const lower = (line: Line | undefined): string => line?.words.slice(0, MAX_HEAD).toLowerCase() ?? "";
const isSubtitle = (line: Line | undefined): boolean =>
  Object.values(SUBTITLES).some((subtitle) => subtitle.test(lower(line))) && lower(line).length < 120;

function sectionOf(line: Line): Feature["section"] | undefined {
  const words = lower(line).replace(/ ?\(.*\)$|[:.]$/, "");
  return SECTIONS.find(([heading]) => heading.test(words))?.[1];
}

/** A feature's name is a heading, or is in bold, or else has capitals and does not continue a wrapped sentence. */
function featureAt(
  { words, lead, level, startsParagraph }: Line,
  before?: Line,
): Pick<Feature, "name" | "text"> | undefined {
  const head = words.slice(0, MAX_HEAD);
  const follows = /[.:。：]$/.test(lead) ? /^() ?/ : /^( ?\([^()]*\))?(?:[.:。：] ?| [-–—] | ?$| (?=[\p{Lu}+]))/u;
  const emphasised = lead && follows.exec(head.slice(lead.length));
  const [taken = "", written = ""] =
    (emphasised ? [lead + emphasised[0], lead + (emphasised[1] ?? "")] : NAMED.exec(head)) ?? [];
  const name = written.replace(/[.:。：](?= ?\(|$)/, "").trim();
  const isFresh =
    startsParagraph || !before || before.field || sectionOf(before) || /[.:)]$/.test(before.words.slice(-1));
  const isName =
    level ||
    (emphasised && /^[^\p{Ll}][^.]{0,100}$/u.test(name)) ||
    (isFresh && taken !== words && TITLE_CASE.test(name));
  return name && isName && !NOT_A_NAME.test(name.toLowerCase()) ? { name, text: words.slice(taken.length) } : undefined;
}

/** Gives the lines from an entry's first field to the end of the quote or the {{ }} block that it lies in. */
function bodyOf(title: Line, lines: Line[]): Line[] {
  const body = lines.slice(lines.findIndex(({ field }) => field));
  const [first = title] = body;
  const depth = Math.min(first.depth, title.depth || 1);
  // A long block goes on in a second frame, which begins with a section's heading.
  const goesOn = (next?: Line): boolean => Boolean(next && next.depth >= depth && sectionOf(next));
  const end = body.findIndex(
    (line, index) =>
      (first.isQuoted && !line.isQuoted && line.words) || (line.depth < depth && !goesOn(body[index + 1])),
  );
  return body.slice(0, end < 0 ? undefined : end).filter(({ words }) => words);
}

/** Any other heading ends a stat block, unless it names an attack or a later section of the block follows it. */
function isWithin(title: Line, body: Line[], index: number): boolean {
  const [heading, ...rest] = body.slice(index, index + MAX_LINES_AHEAD);
  if (!heading || heading.level <= title.level) return false;
  const next = rest.find((line) => sectionOf(line) || (line.level && line.level <= title.level));
  const isRule = /^(?:melee|ranged) .{0,30}attack/.test(lower(rest[0])) || /spellcasting$/.test(lower(heading));
  return isRule || Boolean(next && sectionOf(next));
}

function* cut(kind: Kind, title: Line, lines: Line[]): Steps<Block> {
  const [, before, note = ""] = /^(.*) \((.*)\)$/.exec(title.words.slice(0, MAX_HEAD)) ?? [];
  const isNoted = before && SUBTITLES[kind].test(note.toLowerCase());
  const subtitle = isNoted ? note : lines.slice(0, lines.findIndex(({ field }) => field) + 1).find(isSubtitle)?.words;
  const block: Block = {
    name: isNoted ? before : title.words.replace(/[.:]$| \(CR [\d/]{1,4}\)$/i, ""),
    subtitle: subtitle ?? "",
    fields: {},
    features: [],
  };
  const body = bodyOf(title, lines);
  let [section, sectionLevel]: [Feature["section"], number] = ["trait", 6];
  let feature: Feature | undefined;
  let isHead = true;
  for (const [index, line] of body.entries()) {
    yield;
    const [label = "", value = ""] = line.field ?? [];
    const heading = kind === "monster" ? sectionOf(line) : undefined;
    const given = block.fields[label];
    if (label && (given === undefined || ADDS_UP.includes(label)) && (isHead || (line.lead && section === "trait")))
      block.fields[label] = given === undefined ? value : `${given}; ${value}`;
    else if (label === "armor class" && line.lead) break;
    else if (heading) [section, sectionLevel, feature] = [heading, line.level || 6, undefined];
    else if (isHead && (line.words.startsWith("|") || line.words === subtitle)) continue;
    else if (line.level && /^(?:ability scores|attributes|stats|description)$/.test(lower(line)) && isHead) continue;
    else if (
      line.level &&
      (kind === "spell"
        ? !/higher|upgrade/.test(lower(line))
        : line.level <= sectionLevel && !isWithin(title, body, index)) &&
      !/^variant/.test(lower(line))
    )
      break;
    else {
      if (kind === "monster" && line.level && /^variant/.test(lower(line))) section = "other";
      const named = kind === "monster" ? featureAt(line, body[index - 1]) : undefined;
      // What the creature is like often follows its last action, and is no part of that action.
      const isLore =
        kind === "monster" &&
        line.startsParagraph &&
        feature?.text &&
        !RULE_WORDS.test(plain(line.words)) &&
        !line.words.includes(":");
      if (named || !feature || isLore) {
        feature = { section, name: "", text: line.words, ...named };
        block.features.push(feature);
      } else
        feature.text +=
          (!feature.text ? "" : line.startsParagraph || line.lead || body[index - 1]?.level ? "\n" : " ") + line.words;
      if (kind === "spell" && line.level) feature.text += ".";
      isHead &&= kind === "monster" && !named;
    }
  }
  return block;
}

/** A file that is all one entry may leave its name to its front matter, or to the file's own name. */
function titled(markdown: string, fileName: string): string {
  const [matter = ""] = /^\uFEFF?(---|\+\+\+)\r?\n(?:\w+ ?[:=].{0,3000}?\n)\1/s.exec(markdown) ?? [];
  const name = /^(?:title|name) ?[:=] *["']?(.{1,100}?)["']?\r?$/m.exec(matter)?.[1];
  const words = fileName.replace(/[-_]/g, " ").replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase());
  return `# ${name ?? words}\n${markdown.slice(matter.length)}`;
}

function isTitle(line: Line, next: Line | undefined): boolean {
  if (line.field || !line.words || /^(?:stat ?block|stats|statistics)$/.test(lower(line))) return false;
  if (line.level) return !(isSubtitle(line) && /, |level|cantrip/.test(lower(line)) && !isSubtitle(next));
  const isAbove = isSubtitle(next) || (line.lead === line.words && next?.field?.[0] === "armor class");
  const isBoldName = line.lead === line.words && isSubtitle(next) && /^[^.:]{1,60}$/.test(line.words);
  return isAbove && !isSubtitle(line) && (isBoldName || TITLE_CASE.test(line.words.slice(0, MAX_HEAD)));
}

/** Finds the stat blocks and the spells in a file. Notes that merely give a hero's AC and HP are neither. */
export function* findBlocks(markdown: string, fileName: string): Steps<Found[]> {
  const lines = yield* linesOf(titled(markdown, fileName));
  const starts = new Map<number, Kind>();
  let title = 0;
  for (const [index, line] of lines.entries()) {
    yield;
    const [label, value = ""] = line.field ?? [];
    if (isTitle(line, lines[index + 1])) title = index;
    const kind =
      label === "casting time" ? "spell" : label === "armor class" || label === "hit points" ? "monster" : undefined;
    if (
      kind &&
      (line.lead || /^\d|action|[動动]作/i.test(value)) &&
      !starts.has(title) &&
      !sectionOf(lines[title] as Line)
    )
      starts.set(title, kind);
  }
  const titles = [...starts.keys()];
  const found: Found[] = [];
  for (const [place, [start, kind]] of [...starts].entries()) {
    const block = yield* cut(kind, lines[start] as Line, lines.slice(start + 1, titles[place + 1]));
    const hasAttack = block.features.some(({ text }) =>
      /\d to hit\b|attack roll: ?[+-]|[a-z] \+\d\d?,? \(?\d\d?d\d/i.test(text),
    );
    if (kind === "spell" || block.subtitle || /^\d/.test(block.fields.challenge ?? "") || hasAttack)
      found.push({ kind, block });
  }
  return found;
}

/** Finds the rows of each table that has these two columns. A row's keys are the heads, in lower case. */
export function* findRows(markdown: string, columns: [string, string]): Steps<Record<string, string>[]> {
  const rows: Record<string, string>[] = [];
  let heads: string[] = [];
  for (const line of rawLinesOf(markdown)) {
    yield;
    // An asterisk within a cell multiplies, so only the emphasis around a cell is dropped.
    const cells = cellsOf(line.replace(/^[\s>]+/, "").trim()).map((cell) =>
      cell.replaceAll("`", "").replace(/^[*_]{1,3}|[*_]{1,3}$/g, ""),
    );
    const words = cells.map((cell) => cell.toLowerCase());
    if (columns.every((column) => words.includes(column))) heads = words;
    else if (cells.length < 2) heads = [];
    else if (heads.length && /[^-:|\s>]/.test(line))
      rows.push(Object.fromEntries(cells.flatMap((cell, index) => (heads[index] ? [[heads[index], cell]] : []))));
  }
  return rows;
}
