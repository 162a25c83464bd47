import matter from "gray-matter";
import { clip } from "../base/strings.js";
import { fieldKey } from "../game/sheet.js";
import { problemText } from "../text/problems.js";
import type { Report } from "./problem.js";

const MAX_HEADER_LENGTH = 32_000;
const HORIZONTAL_RULE = /^\s*-{3,}\s*$/;
const KEY_LINE = /^(\s*)["']?(\p{L}[\p{L}\p{N}_ -]{0,60}?)["']?\s{0,9}[:：](.*)$/su;

/** Lists the keys that a kind of file knows. In the values of `prose` keys, brackets, colons and `#tags` are text. */
export interface HeaderKeys {
  keys: readonly string[];
  prose?: readonly string[];
}

/** Finds the key that was meant, ignoring letter case, hyphens, spaces and underscores. */
export function knownKey(written: string, keys: readonly string[]): string | undefined {
  return keys.find((key) => fieldKey(key) === fieldKey(written));
}

const startsWithKnownKey = (line: string | undefined, { keys }: HeaderKeys): boolean =>
  knownKey(KEY_LINE.exec(line ?? "")?.[2] ?? "", keys) !== undefined;

function parseYaml(value: string): unknown {
  // Aliases can make a few lines unfold into gigabytes.
  if (/(^|[\s,[{])&\S/.test(value) && /(^|[\s,[{])\*\S/.test(value)) return undefined;
  const tidy = value
    .replace(/^[\t \u3000\u00a0]+/gm, (indent) => indent.replace(/[^ ]/g, "  "))
    .replace(/^( +[\p{L}\p{N}_-]+)(?::(?=[^\s/])|：)/gmu, "$1: ")
    .replace(/([{,] *[\p{L}_]+)[:：](?=\d)/gu, "$1: ");
  try {
    // The opening line is ours, so no file can choose gray-matter's JavaScript engine. Options turn its cache off.
    return matter(`---\nvalue: ${tidy}\n---`, {}).data.value;
  } catch {
    return undefined;
  }
}

/** A plain value stays the text that was written: YAML would round a role's id, and turn 1.10 into 1.1. */
function parseValue(written: string, isProse: boolean): unknown {
  const [first = ""] = written.split("\n");
  const opening = first.trim().replace(/^#(\s.*)?$/, "");
  if (!opening || (isProse ? /^["'|>]/ : /^["'|>[{]/).test(opening)) {
    const parsed = parseYaml(written.replace(/^[^\S\n]+/, ""));
    if (parsed === null) return undefined;
    if (typeof parsed === "string" || (parsed && typeof parsed === "object" && !isProse)) return parsed;
    if (!opening && Array.isArray(parsed)) return parsed.flat().join(" ");
    // One value that YAML rejects, such as `author: @me`, must not lose those beside it.
    const lines = opening || isProse ? [] : written.trim().split(/\s*\n\s*/);
    const pairs = lines.map((line) => KEY_LINE.exec(line));
    if (pairs.length && pairs.every((pair) => pair !== null))
      return Object.fromEntries(pairs.map(([, , key, value = ""]) => [key, parseValue(value, false)]));
  }
  return written
    .split("\n")
    .map((line) => line.replace(isProse ? /(^|\s)#(\s.*)?$/ : /(^|\s)#.*/, "").trim())
    .filter(Boolean)
    .join(" ")
    .replace(/^[“「]([^”」]*)[”」]$/, "$1");
}

/** Each key is read by itself, so a mistake in one loses no other. Known keys come out in their proper spelling. */
function parseHeader(lines: string[], { keys, prose = [] }: HeaderKeys, report: Report): Record<string, unknown> {
  const entries: { key: string; indent: number; value: string }[] = [];
  for (const line of lines) {
    const [, indent = "", written, value = ""] = KEY_LINE.exec(line) ?? [];
    const [last, known] = [entries.at(-1), written && knownKey(written, keys)];
    const isStrayIndent = known && last && /^[^\S\n]*[^\s|>{#]/.test(last.value);
    const isWrappedDescription = last?.key === "description" && !knownKey(line.split(/[\s=]/)[0] ?? "", keys);
    if (written && (!last || indent.length <= last.indent || isStrayIndent))
      entries.push({ key: known || written, indent: indent.length, value });
    else if (/^[^\s#\]}-]/.test(line) && !isWrappedDescription)
      report("warning", problemText.strayLine(clip(line, 60)));
    else if (last && !line.startsWith("#")) last.value += `\n${line}`;
  }
  return Object.fromEntries(entries.map(({ key, value }) => [key, parseValue(value, prose.includes(key))]));
}

/** Tells a header from prose that happens to stand between two horizontal rules. */
function isHeader(lines: string[], { keys }: HeaderKeys): boolean {
  const outer = lines.filter((line) => /^[^\s#]/.test(line) && !line.startsWith("- "));
  const first = lines.find((line) => /^\s*[^\s#]/.test(line));
  if (first === undefined) return !lines.some((line) => line.trim());
  // A typo in the first line must not silently turn the other keys into prose.
  if (!KEY_LINE.test(first)) return outer.some((line) => keys.includes(/^([\w-]+) *[:=]/.exec(line)?.[1] ?? ""));
  const hasKnownKey = [first, ...outer].some((line) => startsWithKnownKey(line, { keys }));
  return hasKnownKey || [first, ...outer].every((line) => /^[a-z][\w-]*:/.test(line));
}

/** Splits a Markdown file into its header and body. Reports an unusable header, and returns undefined for it. */
export function splitHeader(
  text: string,
  vocabulary: HeaderKeys,
  report: Report,
): { header: Record<string, unknown>; body: string } | undefined {
  const lines = text.trim().split("\n");
  const language = /^---[ \t]*(js|javascript|coffee|coffeescript|cson|json|toml)\s*$/i.exec(lines[0] ?? "")?.[1];
  if (language) {
    report("error", problemText.headerIsCode(language));
    return undefined;
  }
  const headerless = { header: {}, body: text.trim() };
  // A download or an editor sometimes leaves a few lines above the header.
  const start = lines.slice(0, 10).findIndex((line) => HORIZONTAL_RULE.test(line) || /^---\s*ya?ml\s*$/i.test(line));
  const opensWithKnownKey = startsWithKnownKey(lines[start + 1], vocabulary);
  const isExample = lines.slice(0, Math.max(start, 0)).some((line) => /^\s*(```|~~~)/.test(line));
  if (start < 0 || isExample || (start > 0 && !opensWithKnownKey)) return headerless;

  let end = lines.findIndex((line, i) => i > start && (/^ ?-{3,}\s*$/.test(line) || line.trimEnd() === "..."));
  const proseAt = lines.findIndex(
    (line, i) => i > start + 1 && !lines[i - 1]?.trim() && /^[^\s#-]/.test(line) && !KEY_LINE.test(line),
  );
  const isUnclosed = end < 0 || (proseAt >= 0 && proseAt < end);
  if (isUnclosed) {
    if (!opensWithKnownKey) return headerless;
    end = lines.findIndex((line, i) => i > start && !/^\s+\S|^- /.test(line) && !KEY_LINE.test(line));
    if (end < 0) end = lines.length;
    report("warning", problemText.headerUnclosed(end));
  }
  const headerLines = lines.slice(start + 1, end);
  if (!isHeader(headerLines, vocabulary)) return headerless;
  if (headerLines.join("\n").length > MAX_HEADER_LENGTH) {
    report("error", problemText.headerTooLong(MAX_HEADER_LENGTH));
    return undefined;
  }
  const body = [...lines.slice(0, start), ...lines.slice(isUnclosed ? end : end + 1)].join("\n").trim();
  return { header: parseHeader(headerLines, vocabulary, report), body };
}
