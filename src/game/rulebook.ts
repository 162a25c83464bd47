import type { Steps } from "../base/steps.js";
import type { Locale, Text } from "../text/language.js";
import type { Line } from "../text/rich.js";

/** A rulebook holds a game's entries, such as monsters and spells. A campaign's Markdown can add to them. */
export interface Rulebook {
  /** Reads the entries in one file. Only the rulebook knows their shape, and they must be plain data. */
  read(file: ContentFile, report: ContentReport): Steps<unknown[]>;
  /** Makes `Rules.content` of every file's entries. The innermost layer's come last. */
  gather(entries: unknown[]): unknown;
  /** Finds what a few words ask about. Only the DM is given entries from files that are not public. */
  lookUp(query: string, content: unknown, reader: { locale: Locale; isDm: boolean }): Steps<Findings>;
  /** Says what the engine makes of each entry, or of those that have this name. */
  list(content: unknown, name?: string): { figures: object; summary: string; details: string[] }[];
}

export interface ContentFile {
  /** The name is the one that a GM is shown. */
  name: string;
  text: string;
  isPublic: boolean;
}

export type ContentReport = (severity: "error" | "warning", message: string, fix: string) => void;

export interface Findings {
  /** An entry that is somebody else's work must be shown with its credit. */
  entries: { title: string; lines: Line[]; credit?: Text }[];
  /** These entries may also be what was meant. */
  related: string[];
}
