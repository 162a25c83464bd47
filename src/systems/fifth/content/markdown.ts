import type { Steps } from "../../../base/steps.js";
import { ABILITIES } from "../entries.js";
import { ABILITY, abilityOf, type Block, type Feature, pattern, SIZE } from "./wording.js";

// This file cuts a GM's Markdown into blocks. It knows how stat blocks are laid out, and nothing of what they mean.

interface Line {
  /** The words have no markup left. */
  words: string;
  /** A heading has a level from 1 to 6, and any other line has 0. */
  level: number;
  /** The line began in bold or italics. */
  isEmphasised: boolean;
  isQuoted: boolean;
  /** It lies within this many of Homebrewery's {{ }} blocks. */
  depth: number;
  field?: [label: string, value: string];
}

/** Each group's first label is the key. */
const LABELS = [
  ...["armor class|armour class|ac", "hit points|hp", "speed", "initiative", "saving throws|saves", "skills"],
  ...["vulnerabilities|damage vulnerabilit(?:y|ies)", "resistances|damage resistances?|resistance(?= ?:)"],
  ...["immunities|(?:damage|condition) immunit(?:y|ies)", "senses", "languages", "gear", "proficiency bonus|pb"],
  ...["challenge|challenge rating|cr", "casting time", "range|range/area", "components", "duration"],
  ...["classes|class(?= ?:)|spell lists?", "level", "school", "ritual", "concentration"],
].map((group) => ({
  key: group.replace(/\|.*/, ""),
  names: group
    .split(/\|(?![^(]*\))/)
    .toReversed()
    .join("|"),
}));
const LABEL = new RegExp(`^(?:${LABELS.map(({ names }) => `(${names})`).join("|")})(?![\\w'])[ :.]*`, "i");
const ANY_LABEL = LABELS.map(({ names }) => names).join("|");
/** Several fields may share a line, if each has its label in bold. */
const NEXT_FIELD = new RegExp(`(?<=[^*_])(?=(?:\\*\\*|__)(?:${ANY_LABEL})[:.]?(?:\\*\\*|__))`, "i");

const SECTIONS: [RegExp, Feature["section"]][] = [
  [/^(?:special )?(?:traits|abilities|features)$/, "trait"],
  [/^(?:actions?|attacks)$/, "action"],
  [/^bonus actions?$/, "bonus"],
  [/^reactions?$/, "reaction"],
  [/^legendary actions?$/, "legendary"],
  [/^(?:(?:lair|mythic|villain) actions?|regional effects)$/, "other"],
];
const KIND = pattern`^${SIZE}\b`;
const SPELL_KIND = /^(?:\w+ )?cantrip\b|^\d(?:st|nd|rd|th)[ -]level \w|^level \d \w|^\w+,? \d(?:st|nd|rd|th)[ -]level/;
const NAMED = /^(?<name>[^.:()]{1,60}?(?: ?\([^()]{1,80}\))?)(?:[.:] ?|$)(?<text>.*)$/;
const TITLE_CASE = /^\p{Lu}[\p{L}'’/-]*(?: (?:\p{Lu}[\p{L}'’/-]*|of|the|and|or|a|in|to|\+\d)){0,5}(?: ?\(.*\))?$/u;
/** These begin a line within a feature, however they are set. */
const NOT_A_NAME = pattern`^(?:hit|miss|hit or miss|trigger|response|(?:\w+ )?failure.*|success|at[ -]will|cantrips.*|\d ?/ ?day.*|\d\w\w.level.*
  |(?:melee|ranged).* attack(?: roll)?|${ABILITY} saving throw|legendary action uses)$`;
/** No heading, label or name is longer, and patterns are kept from long lines so that reading takes linear time. */
const MAX_HEAD = 300;

function withoutMarkup(text: string): string {
  return text
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]|]*)\]\]|!?\[([^[\]]*)\]\([^()]*\)/g, "$1$2")
    .replace(/<\/?[a-z][^<>]*>|\{\{[\w,:#-]*|\}\}|::|&nbsp;|&emsp;/gi, " ")
    .replace(/&(?:[mn]dash|minus);/g, "-")
    .replace(/[*_`\\\u200b\u00ad]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

function fieldOf(words: string): Line["field"] {
  const match = LABEL.exec(words);
  const label = LABELS.find((_, index) => match?.[index + 1]);
  return (
    label && [
      label.key,
      words
        .slice(match?.[0].length)
        .replace(/^\| ?|[ |,;]$/g, "")
        .trim(),
    ]
  );
}

function* linesOf(markdown: string): Steps<Line[]> {
  const lines: Line[] = [];
  let depth = 0;
  const source = markdown.replace(/<!--(?:[^<]|<(?!!--))*?-->/g, "").replace(/<br ?\/?>/gi, "\v");
  for (const raw of source.split(/\r\n?|\n/)) {
    yield;
    const [, quote = "", hashes = "", rest = ""] = /^([\s>]*)(?:(#{1,6}) ?|[-*+•] +)?(.*)$/s.exec(raw) ?? [];
    const opened = rest.split("{{").length - rest.split("}}").length;
    depth = Math.max(0, depth + opened);
    const isLayout = /^(?:\\(?:page|column)|```|~~~|\{\{[^ ]*\s*$|!\[)/.test(rest) || !/[\p{L}\p{N}]/u.test(rest);
    if (isLayout && !opened) continue;
    const place = { level: hashes.length, isQuoted: quote.includes(">"), depth };
    const parts = isLayout ? [""] : rest.startsWith("|") ? [rest] : rest.split("\v");
    for (const part of parts.flatMap((one) =>
      fieldOf(withoutMarkup(one.slice(0, 40))) ? one.split(NEXT_FIELD) : one,
    )) {
      const words = withoutMarkup(part).replace(/ #+$/, "");
      const field = hashes ? undefined : fieldOf(words.replace(/^\| ?/, ""));
      lines.push({ ...place, words, isEmphasised: /^\s?(?:[*_]|<(?:b|i|em|strong)>)/.test(part), field });
    }
  }
  return lines;
}

const cellsOf = (words: string): string[] =>
  words
    .replace(/^\||\|$/g, "")
    .split("|")
    .map((cell) => cell.trim());
const SCORE_HEADS = pattern`^[| ]*(?:${ABILITY}\b[| ]*){6}$`;
const SCORE = pattern`\b(${ABILITY})\b[ :|]*(\d+)(?:[ |]+[+-] ?\d+[ |]+([+-] ?\d+))?`;
const SCORE_ROW = pattern`^[| ]*${ABILITY}\b[ :|]*\d`;

/** Reads scores from under their heads, or from beside them as in the 2024 layout, which has each save there too. */
function readScores(lines: Line[], index: number, add: (label: string, value: string) => void): number {
  const [words = "", next = ""] = lines.slice(index, index + 2).map(({ words }) =>
    words
      .slice(0, MAX_HEAD)
      .toLowerCase()
      .replace(/[\u2010-\u2015\u2212]/g, "-"),
  );
  if (SCORE_HEADS.test(words)) {
    const heads = words.match(/[a-z]+/g) ?? [];
    const cells = next.includes("|") ? cellsOf(next) : (next.replace(/\([^()]*\)/g, "").match(/\S+/g) ?? []);
    for (const [place, head] of heads.entries()) add(abilityOf(head), cells.at(place - ABILITIES.length) || "?");
    return 2;
  }
  if (!SCORE_ROW.test(words)) return 0;
  for (const [, ability = "", score = "", save] of words.matchAll(new RegExp(SCORE, "g"))) {
    add(abilityOf(ability), score);
    if (save) add("saving throws", `${ability} ${save}`);
  }
  return 1;
}

const lower = (line: Line | undefined): string => line?.words.slice(0, MAX_HEAD).toLowerCase() ?? "";

function sectionOf(line: Line): Feature["section"] | undefined {
  const words = lower(line).replace(/ ?\(.*\)$|[:.]$/, "");
  return SECTIONS.find(([heading]) => heading.test(words))?.[1];
}

function featureAt(line: Line, before: Line | undefined): { name: string; text: string } | undefined {
  const { name = "", text = "" } = NAMED.exec(line.words.slice(0, MAX_HEAD))?.groups ?? {};
  const rest = text + line.words.slice(MAX_HEAD);
  // A line that only continues a wrapped sentence may happen to begin with a capital.
  const isFresh = !before || before.field || before.level || sectionOf(before) || /[.:)|]$/.test(before.words);
  const isName = line.level || line.isEmphasised || (isFresh && rest && TITLE_CASE.test(name));
  return name && isName && !NOT_A_NAME.test(name.toLowerCase()) ? { name: name.trim(), text: rest } : undefined;
}

/** Cuts up the lines after a title, as far as the entry goes. */
function* cut(title: Line, lines: Line[], isSpell: boolean): Steps<Block> {
  const block: Block = { name: title.words.replace(/[.:]$/, ""), subtitle: "", fields: {}, features: [] };
  const add = (label: string, value: string): void => {
    const before = block.fields[label];
    if (before === undefined) block.fields[label] = value;
    else if (/immun|resist|vulner|saving/.test(label)) block.fields[label] = `${before}; ${value}`;
  };
  const box = lines.find(({ field }) => field) ?? title;
  let [section, sectionLevel]: [Feature["section"], number] = ["trait", 6];
  let feature: Feature | undefined;
  let isInBox = false;
  for (let index = 0; index < lines.length; index++) {
    yield;
    const line = lines[index] as Line;
    isInBox ||= line === box;
    if (isInBox && ((box.isQuoted && !line.isQuoted) || line.depth < box.depth)) break;
    if (!line.words) continue;
    const isHead =
      !block.features.some(({ name }) => name || isSpell) || (!isSpell && /^challenge$/.test(line.field?.[0] ?? ""));
    const scoreLines = isSpell ? 0 : isHead ? readScores(lines, index, add) : 0;
    const heading = isSpell ? undefined : sectionOf(line);
    if (scoreLines) index += scoreLines - 1;
    else if (!block.subtitle && !isInBox && (isSpell ? SPELL_KIND : KIND).test(lower(line)))
      block.subtitle = line.words;
    else if (line.field && (isHead || (isSpell && line.field[0] === "classes"))) add(...line.field);
    else if (heading) [section, sectionLevel, feature] = [heading, line.level || 6, undefined];
    else if (!isInBox || (isHead && line.words.startsWith("|"))) continue;
    else if (line.level && (isSpell ? !/higher/.test(lower(line)) : line.level <= sectionLevel)) break;
    else {
      const named = isSpell ? undefined : featureAt(line, lines[index - 1]);
      if (named || !feature) {
        feature = { section, name: "", text: line.words, ...named };
        block.features.push(feature);
      } else feature.text += `${feature.text ? (/[.:]$/.test(feature.text.slice(-1)) ? "\n" : " ") : ""}${line.words}`;
    }
  }
  return block;
}

/** An entry's name is at most this many lines above its first field. */
const MAX_LEAD = 8;

function titleOf(lines: Line[], first: number, kind: RegExp): number | undefined {
  for (let index = first - 1; index >= Math.max(0, first - MAX_LEAD); index--) {
    const line = lines[index] as Line;
    const isAboveKind =
      kind.test(lower(lines[index + 1])) && !line.field && line.words.length < 80 && !/[.!?]$/.test(line.words);
    const isGeneric = /^(?:stat ?block|stats|statistics)$/.test(lower(line));
    if (
      line.words &&
      !isGeneric &&
      !(line.level && kind.test(lower(line)) && /,|level|cantrip/.test(lower(line))) &&
      (line.level || isAboveKind)
    )
      return index;
  }
  return undefined;
}

export interface Found {
  kind: "monster" | "spell";
  block: Block;
}

/** Finds the stat blocks and the spells in a file. Notes that merely mention a hero's AC are neither. */
export function* findBlocks(markdown: string): Steps<Found[]> {
  const lines = yield* linesOf(markdown);
  const starts = new Map<number, Found["kind"]>();
  for (const [index, { field: [label] = [] }] of lines.entries()) {
    const kind =
      label === "casting time" ? "spell" : label === "armor class" || label === "hit points" ? "monster" : undefined;
    const title = kind && titleOf(lines, index, kind === "spell" ? SPELL_KIND : KIND);
    if (kind && title !== undefined && !starts.has(title)) starts.set(title, kind);
    yield;
  }
  const titles = [...starts.keys()].sort((a, b) => a - b);
  const found: Found[] = [];
  for (const [place, title] of titles.entries()) {
    const kind = starts.get(title) as Found["kind"];
    const block = yield* cut(lines[title] as Line, lines.slice(title + 1, titles[place + 1]), kind === "spell");
    const hasAttack = block.features.some(({ text }) => /\bto hit\b|attack roll:/i.test(text));
    if (kind === "spell" || block.subtitle || block.fields.challenge || hasAttack) found.push({ kind, block });
  }
  return found;
}

/** Finds the rows of each table that has these two columns. A row's keys are the heads, in lower case. */
export function* findRows(markdown: string, columns: [string, string]): Steps<Record<string, string>[]> {
  const rows: Record<string, string>[] = [];
  let heads: string[] = [];
  for (const line of markdown.replace(/<!--(?:[^<]|<(?!!--))*?-->/g, "").split(/\r\n?|\n/)) {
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
