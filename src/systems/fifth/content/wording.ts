import type { Fault } from "../../../text/problems.js";
import { ABILITIES, type Ability, DAMAGE_TYPES, type Duration, FULL_ABILITY_NAMES, SIZES } from "../entries.js";

/** A stat block or a spell, cut into its parts but not yet read. The SRD and a GM's Markdown both come to this. */
export interface Block {
  name: string;
  /** This is the line under the name, as in "Large plant, unaligned" or "3rd-level evocation". */
  subtitle: string;
  /** The keys are labels in lower case, such as "hit points" and "str". */
  fields: Record<string, string>;
  features: Feature[];
}

export interface Feature {
  section: "trait" | "action" | "bonus" | "reaction" | "legendary" | "other";
  /** Prose that has no name of its own has an empty one. */
  name: string;
  text: string;
}

/** An error means that the entry cannot be used. */
export type Complain = (severity: "error" | "warning", fault: Fault) => void;

export const CONDITIONS = [
  ...["blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"],
  ...["paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"],
];
export const CREATURE_TYPES = [
  ...["aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"],
  ...["fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"],
];
const COUNTS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const MINUTES = { minute: 1, hour: 60, day: 1440 };

const anyOf = (words: readonly string[]): string => `(?:${words.join("|")})`;
export const ABILITY = anyOf([...FULL_ABILITY_NAMES, ...ABILITIES]);
export const CONDITION = anyOf(CONDITIONS);
export const DAMAGE_TYPE = anyOf(DAMAGE_TYPES);
export const SIZE = anyOf(SIZES);
export const COUNT = anyOf([...COUNTS, "[1-9]\\d?"]);
export const DIE = "[1-9]\\d?d[1-9]\\d{0,2}";
export const AMOUNT = `(?:${DIE}|\\d{1,3})(?:(?: ?[+-] ?| plus (?=your))(?:${DIE}|\\d{1,3}|your spellcasting (?:ability )?modifier)){0,3}`;
/** A stat block gives the average first, and the dice after it. */
export const ROLLED = `(?:\\d{1,3} ?)?\\( ?${AMOUNT} ?\\)|${AMOUNT}`;
export const listOf = (item: string): string => `${item}(?:(?:,|,? and|,? or) ${item})*`;

/** Builds a pattern from parts. Line breaks and the indentation after them are only for the reader. */
export function pattern(strings: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(strings, ...parts).replace(/\n */g, ""));
}

/** A sentence with none of these only describes. */
export const RULE_WORDS = pattern`\dd\d|\b(?:damage|sav(?:e|ing)|(?:dis)?advantage|hit points?|speed|ac|bonus|penalty|checks?|can't|must|if|unless
  |when(?:ever)?|until|while|instead|terrain|obscured|dies|teleports?|push(?:e[sd])?|resistance|immune|attacks?|turns?|on a roll|chance|${CONDITION})\b`;

export const DASHES = /[\u2010-\u2015\u2212]/g;

/** Brings the many spellings of the same wording to one, in lower case. */
export function plain(text: string): string {
  return text
    .normalize("NFKC")
    .replace(DASHES, "-")
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, " ")
    .replace(/(?<=\d)[ -]?(?:ft\b( ?\.)?|'(?!\w))(?=( [A-Z])?)/g, (_, stop, next) =>
      stop && next ? " feet." : " feet",
    )
    .replace(/ (?=[.,])/g, "")
    .replace(/(?<=[a-z]{2})\.(?=[A-Z])/g, ". ")
    .toLowerCase()
    .replace(/(?<=\d) ?d ?(?=\d)/g, "d")
    .replace(/(?<=\d) ?- ?foot/g, "-foot")
    .replaceAll("paralysed", "paralyzed")
    .trim();
}

/** Patterns see no more than this at once, so that reading takes linear time. No rule is worded at such length. */
export const MAX_SENTENCE = 500;

export function sentencesOf(text: string): string[] {
  return plain(text)
    .split(/[.!](?: |$)/)
    .filter(Boolean);
}

/** Picks the words that a text has, in the singular or the plural. */
export function wordsIn<Word extends string>(words: readonly Word[], text: string): Word[] {
  const written = new Set(text.split(/\W/).flatMap((word) => [word, word.replace(/ies$/, "y").replace(/s$/, "")]));
  return words.filter((word) => written.has(word));
}

export const countOf = (word: string): number => COUNTS.indexOf(word) + 1 || Number(word) || 1;

export const abilityOf = (word: string): Ability => word.slice(0, 3) as Ability;

export function diceOf(rolled: string): string {
  return rolled
    .replace(/^.*\(|\)/g, "")
    .replace(/(?:plus|\+) ?your .*modifier/, "+mod")
    .replace(/your .*modifier/, "mod")
    .replaceAll(" ", "");
}

export function durationOf(words: string): Duration | undefined {
  const [, count, unit] = pattern`(?<![\w,])(\d{1,3}|an?|${COUNT}) (round|minute|hour|day)s?\b`.exec(words) ?? [];
  if (!count) return undefined;
  if (unit === "round") return { rounds: countOf(count) };
  return { minutes: countOf(count) * MINUTES[unit as keyof typeof MINUTES] };
}

/** Drops the fields that say nothing, so that an entry holds only what was read. */
export function compact<Entry extends object>(entry: Entry): Entry {
  const isSaid = (value: unknown): boolean => value !== undefined && value !== false;
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => isSaid(value))) as Entry;
}

export const SCHOOLS =
  "abjuration conjuration divination enchantment evocation illusion necromancy transmutation".split(" ");
