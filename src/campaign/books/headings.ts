import { CHAPTER } from "../sections.js";

const MAX_HEADING_LENGTH = 100;
/** A heading's type is at least this much larger than the body's. */
const HEADING_SCALE = 1.14;

const SENTENCE_END = /[.!?。！？…；”」）)*]$/;

export interface Typeset {
  text: string;
  /** The size of its type, in points. */
  size: number;
  /** All of it is in bold, or in another font than the body. */
  isSetOff?: boolean;
  /** A heading has a level from 1. */
  level?: number;
}

/** Returns the value that has the most weight. */
export function commonest<Item, Value>(
  items: Item[],
  keyOf: (item: Item) => Value,
  weightOf: (item: Item) => number,
): Value | undefined {
  const weights = new Map<Value, number>();
  for (const item of items) weights.set(keyOf(item), (weights.get(keyOf(item)) ?? 0) + weightOf(item));
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export const bodySizeOf = (lines: Typeset[]): number =>
  commonest(
    lines,
    ({ size }) => size,
    ({ text }) => text.length,
  ) ?? 0;

const isTitleLike = (text: string): boolean =>
  text.length < MAX_HEADING_LENGTH &&
  /\p{L}.|\p{sc=Han}|\d\p{L}/u.test(text) &&
  !/[,;。，；]$|\w{2}\.$|\t.*\t/.test(text);

/** Makes headings of short lines in large or bold type. They rank by size, among and below those that the book itself names. */
export function markHeadings(lines: Typeset[]): void {
  const body = bodySizeOf(lines);
  const named = lines.filter(({ level }) => level);
  const large = lines.filter(({ text, size }) => size >= body * HEADING_SCALE && isTitleLike(text));
  const sizes = [...new Set(large.map(({ size }) => size))].sort((a, b) => b - a);
  const levels = new Map<number, number>();
  let [level, ranked] = [0, Infinity];
  for (const size of sizes) {
    const known = commonest(
      named.filter((line) => line.size === size),
      (line) => line.level,
      () => 1,
    );
    // A size that is used once, as on a cover, takes up no level of its own, and nor does one very near the last.
    const isRank = large.filter((line) => line.size === size).length > 1 || size === sizes.at(-1);
    const own = known ?? (size > ranked * 0.93 ? level : level + 1);
    levels.set(size, own);
    if (known || (isRank && own > level)) [level, ranked] = [own, size];
  }
  for (const line of large) line.level ??= levels.get(line.size);
  const lowest = lines.reduce((deepest, { level = 0 }) => Math.max(deepest, level), 0);
  for (const [i, line] of lines.entries()) {
    const [before, next] = [lines[i - 1], lines[i + 1]];
    if (line.level) continue;
    // Many authors make a heading by setting a few words in bold between two paragraphs.
    const isBetween =
      (!before || before.level || SENTENCE_END.test(before.text)) && next && !next.isSetOff && !next.level;
    const isShort = Buffer.byteLength(line.text) < 60 && Buffer.byteLength(next?.text ?? "") > 35;
    const headsFigures = !/\p{L}/u.test(next?.text ?? "");
    if (!lowest && CHAPTER.test(line.text)) line.level = 1;
    else if (
      line.isSetOff &&
      isBetween &&
      isShort &&
      !headsFigures &&
      /^[^\p{Ll}\t][^\t,，]+[\p{L}】*]$/u.test(line.text) &&
      !/[.:：。]\**$/.test(line.text)
    )
      line.level = Math.max(lowest, 1) + 1;
  }
}

export const headingOf = (level: number, text: string): string => `${"#".repeat(Math.min(level, 6))} ${text}`;
