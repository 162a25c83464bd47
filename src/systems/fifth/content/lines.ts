import { decodeHTML } from "entities";
import type { Steps } from "../../../base/steps.js";
import { ABILITIES } from "../entries.js";
import { englishName } from "./names.js";
import { ABILITY, abilityOf, DASHES, pattern } from "./wording.js";

// This file takes the markup off a GM's Markdown. A CommonMark parser would not do, because Homebrewery has a syntax of
// its own, and because a stat block's fields are told apart by line breaks that CommonMark ignores.

export interface Line {
  words: string;
  /** The line begins with these words in bold or italics. */
  lead: string;
  /** A heading has a level from 1 to 6, and any other line has 0. */
  level: number;
  startsParagraph: boolean;
  isQuoted: boolean;
  /** It lies within this many of Homebrewery's {{ }} blocks. */
  depth: number;
  field?: [label: string, value: string];
}

/** No heading, label or name is longer, and patterns are kept from long lines so that reading takes linear time. */
export const MAX_HEAD = 300;

/** Gives the spellings of each field's label. A Chinese block's main figures are read, and the rest is the DM's. */
const LABELS = Object.entries({
  "armor class": "armou?r class|ac|[護护]甲等[級级]",
  "hit points": "hit points|hp|生命值",
  speed: "speed|速度",
  "saving throws": "saving throws?|saves",
  skills: "skills",
  vulnerabilities: "damage vulnerabilit(?:y|ies)|vulnerabilities|vulnerable|[傷伤]害易[傷伤]",
  resistances: "damage resistances?|resistances|resists?|[傷伤]害抗性",
  immunities: "(?:damage|condition) immun(?:ity|ities|e)|immunities|immune|(?:[傷伤]害|[狀状][態态])免疫",
  senses: "senses",
  languages: "languages?",
  challenge: "challenge(?: rating)?|cr|挑[戰战]等[級级]",
  "casting time": "cast(?:ing)? time|施法[時时][間间]",
  range: "range(?:/area)?",
  components: "components?",
  duration: "duration",
  classes: "classes|class|spell lists?",
  level: "level",
  school: "school",
  ritual: "ritual",
  concentration: "concentration",
  unused:
    "initiative|proficiency bonus|pb|xp|gear|habitat|treasure|hit dice|alignment|source|attack/save|damage/effect",
});
const ANY_LABEL = LABELS.map(([, spellings]) => spellings).join("|");
const LABEL = new RegExp(`^(?:${LABELS.map(([, spellings]) => `(${spellings})`).join("|")})(?![a-z'])[ :：.|]*`, "i");
/** Several fields may share a line, each with its label in bold or with a figure after it. */
const NEXT_FIELD = new RegExp(
  `(?<=[^*_])(?=(?:\\*\\*|__)(?:${ANY_LABEL})[:.]?(?:\\*\\*|__))|[,;|·•] (?=(?:ac|hp|speed|cr|initiative):? [\\d+])`,
  "i",
);
const SCORE = new RegExp(`\\b(${ABILITY})\\b[ :|]*(\\d+)(?:[ |]+[+-]+ ?\\d+[ |]+(?:(\\+)|-+) ?(\\d+))?`, "g");
const SCORE_ROW = pattern`^[| ]*${ABILITY}\b[ :|]*\d`;
const CHINESE_ABILITY = /力量|敏捷|[體体][質质]|智力|感知|魅力/g;
/** These fields' values may have no figure in them. */
const WORDY = ["level", "range", "components", "duration", "school", "unused"];
const ONLY_ABILITY = pattern`^${ABILITY}$`;
const LEAD = /^\s?(?:[*_]|<(?:b|i|em|strong)>)+([^*_<]{1,150})/;
/** The title of an Obsidian callout is a heading. */
const CALLOUT = /^((?: ?>){1,9} ?)\[![\w-]{1,30}\][+-]? (?=\S)/;
const LAYOUT = /^(?:\\(?:page|column)|```|~~~|\{\{[^ ]*$|!\[)/;

function withoutMarkup(text: string): string {
  const bare = text
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]|]*)\]\]|!?\[([^[\]]*)\]\([^()]*\)/g, "$1$2")
    .replace(/<\/?[a-z][^<>]*>|\{\{[\w,:#-]*|\}\}|::/gi, " ");
  return decodeHTML(bare)
    .replace(/[*_`\\\u200b\u00ad]/g, "")
    .replace(/\s+/g, " ")
    .replace(/ (?=[.,])/g, "")
    .trim();
}

/** Splits a file into lines, without its comments. A row of an HTML table becomes a row of a Markdown one. */
export function rawLinesOf(markdown: string): string[] {
  return markdown
    .split("<!--")
    .map((part, index) => (index && part.includes("-->") ? part.slice(part.indexOf("-->") + 3) : part))
    .join("")
    .replace(/<(?:tr|\/t[dh])>\s*/g, "| ")
    .split(/\r\n?|\n/);
}

export const cellsOf = (row: string): string[] =>
  row
    .replace(/^\||\|$/g, "")
    .split("|")
    .map((cell) => cell.trim());

function fieldOf(words: string, lead = ""): Line["field"] {
  const match = LABEL.exec(words);
  const [label] = LABELS.find((_, index) => match?.[index + 1]) ?? [];
  // "**Speed of Thought.**" is a trait, and "**AC 15**" is a field.
  if (!label || /^\p{L}/u.test(lead.slice(match?.[0].length))) return undefined;
  return [label, words.slice(match?.[0].length).replace(/[ |,;·•]{1,4}$/, "")];
}

/** Turns ability scores, and labels that have their values in the line below, into a line for each field. */
function* unfold(lines: Line[]): Steps<Line[]> {
  const unfolded: Line[] = [];
  for (let index = 0; index < lines.length; index++) {
    yield;
    const [line, next] = lines.slice(index, index + 2) as [Line, Line?];
    const add = (label: string, value: string): number => unfolded.push({ ...line, level: 0, field: [label, value] });
    const words = line.words
      .slice(0, MAX_HEAD)
      .toLowerCase()
      .replace(DASHES, "-")
      .replace(CHINESE_ABILITY, (name) => englishName(name).toLowerCase());
    const isRow = words.includes("|");
    const heads = (isRow ? cellsOf(words) : line.field ? [words] : words.split(" ")).filter(Boolean);
    const labels = heads.map((head) => {
      const [label, value] = ONLY_ABILITY.test(head) ? [abilityOf(head), ""] : (fieldOf(head) ?? []);
      return value ? undefined : label;
    });
    const isValue = next && (!next.field || (labels.join() === "duration" && next.field[0] === "concentration"));
    // A row of abilities in bold type comes out of a PDF as a heading.
    if (
      isValue &&
      (!line.level || labels.length === ABILITIES.length) &&
      labels.length &&
      labels.every(Boolean) &&
      (/\d/.test(next.words) || WORDY.includes(labels.join()))
    ) {
      const scores = heads.length === ABILITIES.length ? next.words.replace(/\([^()]*\)/g, "").match(/\S+/g) : null;
      const values = isRow ? cellsOf(next.words) : (scores ?? [next.words]);
      for (const [place, label = ""] of labels.entries()) add(label, values.at(place - labels.length) || "?");
      index++;
    } else if (SCORE_ROW.test(words))
      // The layout of 2024 has each ability's save beside its score.
      for (const [, ability = "", score = "", sign = "-", save] of words.matchAll(SCORE)) {
        add(abilityOf(ability), score);
        if (save) add("saving throws", `${ability} ${sign}${save}`);
      }
    else unfolded.push(line);
  }
  return unfolded;
}

/** Gives the lines that have words, and a line with none wherever a {{ }} block closes. */
export function* linesOf(markdown: string): Steps<Line[]> {
  const lines: Line[] = [];
  let [depth, startsParagraph, isQuoted] = [0, true, false];
  for (const raw of rawLinesOf(markdown)) {
    yield;
    const [, quote = "", hashes = "", rest = ""] =
      /^([\s>]*)(?:(#{1,6}) ?|[-*+•] +)?(.*)$/s.exec(raw.trimEnd().replace(CALLOUT, "$1## ")) ?? [];
    const opened = rest.split("{{").length - rest.split("}}").length;
    const place = { level: hashes.length, depth: Math.max(0, depth + Math.max(0, opened)) };
    depth = Math.max(0, depth + opened);
    // Markdown lets a wrapped line of a quote go without its mark.
    isQuoted = quote.includes(">") || (isQuoted && !startsParagraph && !hashes);
    const parts = LAYOUT.test(rest) ? [] : rest.startsWith("|") ? [rest] : rest.split(/<br ?\/?>/i);
    const count = lines.length;
    for (const part of parts.flatMap((one) =>
      fieldOf(withoutMarkup(one.slice(0, 40))) ? one.split(NEXT_FIELD) : one,
    )) {
      const [words, lead] = [withoutMarkup(part).replace(/ #+$/, ""), withoutMarkup(LEAD.exec(part)?.[1] ?? "")];
      if (!/[\p{L}\p{N}]/u.test(words)) continue;
      const field = hashes ? undefined : fieldOf(words.replace(/^\| ?/, ""), lead);
      lines.push({ ...place, words, lead, startsParagraph, isQuoted, field });
    }
    startsParagraph = lines.length === count || Boolean(hashes);
    if (opened < 0) lines.push({ words: "", lead: "", level: 0, startsParagraph, isQuoted, depth });
  }
  return yield* unfold(lines);
}
