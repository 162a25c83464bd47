import { clip, oneLine } from "../../base/strings.js";
import type { Patch } from "../../game/patch.js";
import { percentileText } from "../../text/percentile.js";
import { refuse } from "../../text/refusal.js";
import { isOwnName, storedName, traitNamed } from "./traits.js";

// A `.st` line is how dice bots are given a sheet: each name and then its value, as in "力量50敏捷60 hp-1".

export interface StEntry {
  /** This is the name under which a sheet stores it. */
  name: string;
  /** With a sign, the amount is a change. */
  sign?: "+" | "-";
  /** It is a number or dice. */
  amount: string;
}

export interface StLine {
  character?: string;
  entries: StEntry[];
}

const TERM = String.raw`(?:\d+d\d+|(?<![a-z])d\d+|\d+|\([\dd+ -]+\))`;
const NAME = String.raw`\p{L}[\p{L} :()/.·-]{0,40}?`;
const ENTRY = new RegExp(
  String.raw`(${NAME}) ?[:=]? ?(?:([+-])=? ?)?(${TERM}(?:[+*x-]${TERM})*)(?: ?/ ?(\d+))?%?[ ,;|、/。]*`,
  "iuy",
);
/** Generators add totals, the half and the fifth of a value, and the names of what has none. */
const ASIDES = /(?<= )\p{L}{1,10}:[无無](?= |$)|(?<=\d)mp魔法(?=hp)|\[[\d/ ]*\]|\(\d+\/\d+\)|['"“”「」]/gu;

/** Reads the entries from a place to the end, or gives the place at which the line stops making sense. */
function entriesFrom(line: string, start: number): (StEntry & { written: string })[] | number {
  const entries: (StEntry & { written: string })[] = [];
  for (let at = start; at < line.length; at = ENTRY.lastIndex) {
    ENTRY.lastIndex = at;
    const [, written, sign, amount = "", most] = ENTRY.exec(line) ?? [];
    // Two Chinese words in a row are a name whose value was left out.
    if (!written || (/\p{sc=Han} +\p{L}|\p{L} +\p{sc=Han}/u.test(written) && !traitNamed(written))) return at;
    const name = storedName(written);
    if (name === "HP" && most) entries.push({ written, name: "max HP", amount: most });
    // A build below zero is a value, and no change.
    const isValue = name === "Build" || name === "DB";
    const value = amount.toLowerCase().replaceAll("x", "*");
    entries.push(
      isValue
        ? { written, name, amount: sign === "-" ? `-${value}` : value }
        : { written, name, sign: sign as StEntry["sign"], amount: value },
    );
  }
  return entries;
}

/** Finds where "名字-力量50" turns from the character's name to their values. "格鬥-鬥毆50" names nobody. */
function characterIn(line: string): { character?: string; start: number } {
  for (const { 0: dash, index } of line.slice(0, 70).matchAll(/ ?(?:--?|—+) ?(?=\p{L})/gu)) {
    const [character, start] = [line.slice(0, index), index + dash.length];
    const [before, after] = [character, line.slice(start)].map((words) => /^[^\d+=-]*/.exec(words)?.[0] ?? "");
    const namesTrait = (words = ""): boolean => traitNamed(words.replace(/[ :(]+$/, "")) !== undefined;
    if (character && !namesTrait(before) && namesTrait(after)) return { character, start };
  }
  return { start: 0 };
}

/** Reads a line, with or without its `.st`. A trait that it gives under several names comes back once. */
export function readSt(text: string): StLine {
  const plain = oneLine(text.normalize("NFKC").replaceAll("−", "-").replaceAll("\\*", "*").replaceAll("×", "*"));
  const line = oneLine(plain.replace(/^[.。!/]st/i, "").replace(ASIDES, " "));
  const { character, start } = characterIn(line);
  const read = entriesFrom(line, start);
  if (typeof read === "number") refuse(percentileText.badSt(clip(line.slice(read), 20)));
  if (!read.length) refuse(percentileText.stUsage);
  const settings = new Map<string, (typeof read)[number]>();
  for (const entry of read.filter(({ sign }) => !sign)) {
    const earlier = settings.get(entry.name);
    if (!earlier || isOwnName(entry.written) || !isOwnName(earlier.written)) settings.set(entry.name, entry);
  }
  const entries = [...settings.values(), ...read.filter(({ sign }) => sign)].filter(({ name }) => name !== "DB");
  return { character, entries: entries.map(({ written: _, ...entry }) => entry) };
}

/** Gives the edit that a line comes to, or nothing if it has dice to roll or changes to make. */
export function patchOf({ character, entries }: StLine): Patch | undefined {
  if (entries.some(({ sign, amount }) => sign || !/^-?\d+$/.test(amount))) return undefined;
  return { name: character, stats: Object.fromEntries(entries.map(({ name, amount }) => [name, Number(amount)])) };
}
