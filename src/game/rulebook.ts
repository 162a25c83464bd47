import type { Steps } from "../base/steps.js";
import type { Locale, Text } from "../text/language.js";
import type { Fault } from "../text/problems.js";
import type { Line } from "../text/rich.js";

/** A rulebook holds a game's entries, such as monsters and spells. A campaign's Markdown can add to them. */
export interface Rulebook {
  /** Cuts out of one file the pieces that may be entries. Only the rulebook knows their shape, which is plain data. */
  extract(file: ContentFile): Steps<unknown[]>;
  /** Reads the pieces of all the files of one layer. */
  read(pieces: unknown[], report: ContentReport): Steps<unknown>;
  /** Makes `Rules.content` of what was read in each layer. The innermost comes first. */
  merge(layers: unknown[]): unknown;
  /** Finds what a few words ask about. Only the DM is given entries from files that are not public. */
  lookUp(query: string, content: unknown, reader: RulesReader): Steps<Findings>;
  /** Says what the engine makes of each entry, or of those that have this name. */
  list(content: unknown, name?: string): Listed[];
  /** Names the work that the built-in entries come from, and its licence. */
  credit: Text;
}

export interface ContentFile {
  /** The name is the one that a GM is shown. */
  name: string;
  text: string;
  isPublic: boolean;
}

export type ContentReport = (file: string, severity: "error" | "warning", fault: Fault) => void;

export interface RulesReader {
  locale: Locale;
  isDm: boolean;
}

export interface Listed {
  /** Programs are given the figures, and people the rest. */
  figures: object;
  title: string;
  enforced: string[];
  leftToDm: string[];
}

export interface Findings {
  /** `isOwn` marks an entry from the campaign's files. Any other is shown with the rulebook's credit. */
  entries: { title: string; lines: Line[]; isOwn?: boolean }[];
  /** These entries may also be what was meant. */
  related: string[];
}
