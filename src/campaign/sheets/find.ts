import type { SheetFile } from "../../game/importer.js";
import { fieldKey } from "../../game/sheet.js";
import { SYSTEMS } from "../../systems/index.js";
import { importText } from "../../text/importing.js";
import type { Words } from "../../text/language.js";
import { parseJson } from "./json-syntax.js";
import { hasHitPoints, hasName, hasScores, hasTooManyKeys, isObject, isSection } from "./keys.js";
import { withoutPeople } from "./people.js";

/** This is one character of a file, written as in state.json and not yet read under any rules. */
export interface Found {
  character: unknown;
  /** The file's format says which game the character is for. */
  system?: string;
  leftOut?: Words[];
  /** There is HP under this key, and nothing says whose. */
  strayKey?: string;
}

const MAX_WRAPPERS = 4;
const WRAPPERS =
  "party characters character players player pcs pc members heroes hero adventurers adventurer investigators investigator 队伍 角色 玩家 冒险者 调查员".split(
    " ",
  );
const ENVELOPES =
  /^(?:data|result|(?:char|character)?sheet|characterdata|actor|(?:game)?state|game|save|角色卡|人物卡)$/;

/** Asks each system whether a file is in one of its game's formats. */
export function convert(file: SheetFile): Found | undefined {
  for (const { name, importer } of SYSTEMS) {
    const converted = importer.convert?.(file);
    if (converted) return { ...converted, system: name };
  }
  return undefined;
}

export function plainly(json: unknown): Found {
  const leftOut = new Set<Words>();
  const character = withoutPeople(json, () => leftOut.add(importText.people));
  return { character, leftOut: [...leftOut] };
}

const holdsNumbers = (value: unknown): boolean => isObject(value) && hasHitPoints(value);
const isWrapper = ([key, value]: [string, unknown]): boolean =>
  WRAPPERS.includes(fieldKey(key)) && [value].flat().every(isObject);

/** Finds the characters in JSON: one, a list, a map by name, or any of these under a key such as "party". */
function unwrap(json: unknown, depth = 0): Found[] {
  const inside = (value: unknown): Found[] => unwrap(value, depth + 1);
  const one = (value: unknown): Found =>
    convert(typeof value === "string" ? { text: value } : { json: value }) ?? plainly(value);
  if (Array.isArray(json)) return json.map(one);
  const whole = one(json);
  if (whole.system || !isObject(json) || hasTooManyKeys(json) || depth > MAX_WRAPPERS) return [whole];
  const entries = Object.entries(json);
  const holdsParty = (value: unknown): boolean => isObject(value) && Object.entries(value).some(isWrapper);
  const isEnvelope = ([key, value]: [string, unknown]): boolean =>
    isObject(value) && (holdsParty(value) || (ENVELOPES.test(fieldKey(key)) && hasName(value)));
  const isOwn = hasHitPoints(json) || (hasName(json) && hasScores(json));
  const wrapper = isOwn
    ? undefined
    : (entries.find(isWrapper) ?? (hasName(json) ? undefined : entries.find(isEnvelope)));
  if (wrapper) {
    const [first, ...others] = inside(wrapper[1]);
    const { character: beside, leftOut = [] } = plainly(
      Object.fromEntries(entries.filter((entry) => entry !== wrapper)),
    );
    if (!first || !isObject(first.character) || !isObject(beside)) return inside(wrapper[1]);
    // Beside a lone character, a key such as "copper" is theirs. Beside several it is nobody's, and only for the DM.
    const isTheirs = !others.length && !Object.keys(beside).some((key) => key in Object(first.character));
    const character = { ...(isTheirs || !Object.keys(beside).length ? beside : { world: beside }), ...first.character };
    return [{ ...first, character, leftOut: [...new Set([...(first.leftOut ?? []), ...leftOut])] }, ...others];
  }
  if (isOwn || entries.some(([key, value]) => isSection(key) && holdsNumbers(value))) return [whole];
  // Where a system derives HP, only their scores show that these are characters.
  const isScored = entries.length > 1 && entries.every(([, value]) => isObject(value) && hasScores(value));
  if (isScored || Object.values(json).every(holdsNumbers))
    return entries.map(([name, value]) => plainly({ name, ...Object(value) }));
  // Otherwise this would become a default character, and the intended numbers would be silently ignored.
  return [{ ...whole, strayKey: entries.find(([, value]) => [value].flat().some(holdsNumbers))?.[0] }];
}

/** Finds the characters in a file's text, which is JSON unless a system knows it as something else. */
export function charactersIn(text: string): Found[] {
  if (!text.trim()) return [];
  const converted = convert({ text });
  return converted ? [converted] : unwrap(parseJson(text));
}
