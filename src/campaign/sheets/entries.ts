import { oneLine } from "../../base/strings.js";
import { splitCount } from "../../game/names.js";
import { parseAttack, parseInteger, parseResource, signed } from "../../game/notation.js";
import { numberField } from "../../game/sheet.js";
import { hasName, isEmpty, isObject, isScalar, type Meaning, meaningOf, partOf } from "./keys.js";

const MAX_ENTRY_LENGTH = 300;
const GROUPS = /^(?:weapon|armou?r|shield|worn|equipped|carried|backpack|(?:main|off).?hand|misc|other|consumables)$/i;
/** People fill an empty list with one of these. */
const NOTHING = /^\s*(?:none|nothing|n\/a|[-–—]|[無无])\.?\s*$/i;

export type Entry = { entry: unknown } | [string, unknown];

/** A list may be written as an array, as words with commas, or as an object, whose entries come back as pairs. */
export function entriesIn(value: unknown, meaning: Meaning): Entry[] {
  if (!isObject(value)) {
    const list =
      typeof value === "string" ? value.split(/[;；、\n]|[,，](?! {0,9}\d{0,9}d\d|\d{3}\b)/) : [value].flat();
    return list
      .filter((entry) => !isEmpty(entry) && !(typeof entry === "string" && NOTHING.test(entry)))
      .map((entry) => ({ entry }));
  }
  if (meaning !== "resources" && hasName(value)) return [{ entry: value }];
  if (meaning === "attacks" && partOf(value, "damage")) return [["attack", value]];
  // An inventory may be sorted into weapons, coins and the like, or by where each thing is worn.
  const isGroup = (name: string, part: unknown): boolean =>
    Array.isArray(part) ||
    (isObject(part) && (hasName(part) || (meaningOf(name) ?? numberField(name)) !== undefined || GROUPS.test(name))) ||
    (typeof part === "string" && /\p{L}{2}/u.test(part) && (meaningOf(name) !== undefined || GROUPS.test(name)));
  return Object.entries(value).flatMap(([name, part]): Entry[] =>
    isEmpty(part) ? [] : meaning === "items" && isGroup(name, part) ? entriesIn(part, meaning) : [[name, part]],
  );
}

/** Extracts a name and its details from a pair, an object, or words such as "torch ×3" or "3 torches". */
export function nameAndDetails(written: Entry, isItem: boolean): [string, unknown] {
  if (Array.isArray(written)) return written;
  const { entry } = written;
  if (isObject(entry)) return [String(partOf(entry, "name") ?? [partOf(entry, "thing")].find(isScalar) ?? ""), entry];
  const words = isScalar(entry) ? oneLine(String(entry)) : "";
  if (words.length > MAX_ENTRY_LENGTH) return ["", undefined];
  const { name: item, count } = isItem ? splitCount(words) : { name: words };
  // The +1 of a magic sword is part of its name, and no count.
  const isMagic = isItem && / \+\d$/.test(item);
  const [, name = item, given = count] =
    (!isMagic && /^(.+?)(?: ?[:：]| (?=[+-]\d)| ?[×*]| x(?= ?\d+$)) ?(.+)$/u.exec(item)) || [];
  return [name, given];
}

export const ENTRY_READERS = {
  items(_name: string, given: unknown): number | undefined {
    const count = parseInteger((isObject(given) ? partOf(given, "count") : given) ?? 1) ?? -1;
    return count >= 0 ? count : undefined;
  },
  attacks(name: string, given: unknown): string {
    const words = isObject(given)
      ? `${signed(String(partOf(given, "bonus") ?? partOf(given, "attacks") ?? partOf(given, "modifiers") ?? 0))}, ${partOf(given, "damage")}`
      : String(given);
    parseAttack(name, words);
    return words;
  },
  resources(name: string, given: unknown): string {
    const parts = isObject(given) ? given : { max: given };
    const [left, max = left, rest = ""] = (["left", "max", "restoredBy"] as const).map((one) => partOf(parts, one));
    const words = `${left === undefined ? "" : `${left}/`}${max} ${rest}`;
    parseResource(name, words);
    return words;
  },
  conditions: (_name: string, given: unknown): boolean | undefined =>
    given === undefined || given === true || isObject(given) ? true : undefined,
};
