import { toSimplified } from "./chinese.js";

const MAX_REMEMBERED_KEYS = 50_000;
const MAX_REMEMBERED_LENGTH = 100;

/** Remembers the keys of short texts, because a lookup compares the same few names over and over. */
export function memoiseKey(keyOf: (text: string) => string): (text: string) => string {
  const keys = new Map<string, string>();
  return (text) => {
    const known = keys.get(text);
    if (known !== undefined) return known;
    if (keys.size >= MAX_REMEMBERED_KEYS) keys.clear();
    const key = keyOf(text);
    if (text.length <= MAX_REMEMBERED_LENGTH) keys.set(text, key);
    return key;
  };
}

/** Normalises character width, letter case and spacing. Commands, paths and stored keys are made with this. */
export const plainKey = memoiseKey((text) => oneLine(text.normalize("NFKC").toLowerCase()));

/** Normalises a name for comparison. It works like `plainKey`, and the Chinese script does not count either. */
export const nameKey = memoiseKey((name) => toSimplified(plainKey(name)));

/** Shortens text to `length` UTF-16 units, including an ellipsis, without splitting a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** Matches what stands between the names of a typed list. */
export const LIST_GAP = /\s*[,，、]\s*/;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns the code that Node or SQLite put on an error, such as ENOSPC. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && error.code ? String(error.code) : undefined;
}

/** Makes a name safe to use in a folder's name on every operating system. */
export function slug(name: string): string {
  const words = plainKey(name).match(/[\p{L}\p{N}]+/gu) ?? ["campaign"];
  return [...words.join("-")].slice(0, 40).join("");
}

const YES = /^(?:yes|y|true|on|enabled|1|是|[開开][啟启]?)$/;
const NO = /^(?:no|n|false|off|disabled|0|否|[關关][閉闭]?)$/;

export function yesOrNo(words: string): boolean | undefined {
  const key = plainKey(words);
  return YES.test(key) || (NO.test(key) ? false : undefined);
}
