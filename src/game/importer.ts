import type { Text, Words } from "../text/language.js";
import type { Patch } from "./patch.js";
import type { Sheet } from "./sheet.js";

/** A file comes to a system as parsed JSON, as a PDF's form fields, or as words. */
export interface SheetFile {
  json?: unknown;
  fields?: [name: string, value: string][];
  text?: string;
}

export interface Converted {
  /** This is written as in state.json. It has only what its reader asked for by name, and so nothing of other people. */
  character: Record<string, unknown>;
  leftOut?: Words[];
}

export interface Fitted {
  patch: Patch;
  /** These stay on the sheet, and no rule acts on them. */
  unread?: Words[];
  /** This names what the rules made up, because the file did not give it. */
  madeUp?: Text;
  /** The patch is the likelier of two readings, and the other is the file as it is written. */
  question?: {
    text: Text;
    /** These label the two answers. */
    likely: Text;
    literal: Text;
    /** This says how to write a file so that it is taken literally. */
    otherwise: Text;
  };
}

export interface FitContext<Rules> {
  rules: Rules;
  /** Makes a new sheet from a patch, which shows what the rules derive. */
  sheetFrom(patch: Patch): Sheet;
  /** The file says that its stats are modifiers, by name or with signs. */
  givesModifiers: boolean;
}

/** An importer is what a system knows of characters in files. */
export interface Importer<Rules> {
  /** Reads another tool's format. Gives nothing for a file that is not in one. */
  convert?(file: SheetFile): Converted | undefined;
  /** Says whether a character in plain JSON is clearly one of this game's. */
  recognises?(patch: Patch): boolean;
  /** Settles what a file's character comes to under these rules. */
  fit(patch: Patch, context: FitContext<Rules>): Fitted;
  /** Restates a sheet as bare totals, which a system that `takesTotals` can play. */
  totalsOf?(sheet: Sheet, rules: Rules): Patch;
  takesTotals?: boolean;
}
