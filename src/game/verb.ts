import type { Text } from "../text/language.js";

export interface ActionCall {
  action: string;
  input: Record<string, unknown>;
}

/** An order says what a typed command comes to. */
export type Order =
  | { calls: ActionCall[] }
  | { command: string; args?: Record<string, string> }
  | { skill: string; words: string }
  | { says: Text }
  | { endsTurn: true };

/** A verb is a command that is typed as a message, as people know it from dice bots. */
export interface Verb<Context> {
  /** Matches the start of a line, with its prefix. Full-width forms have been made plain. */
  form: RegExp;
  /** If the campaign has its own skill of this name, that answers instead, and `words` come before the typist's. */
  yieldsTo?: { skill: string; words?: string };
  /** Its words are pasted from elsewhere, so they may be long and have several lines. */
  takesPaste?: boolean;
  /** Says whether these words make a character, so that a newcomer who types them means to play. */
  seats?(words: string): boolean;
  /** Reads the rest of the line, or throws a Refusal. The answer is public, so the context holds nothing secret. */
  read(words: string, context: Context): Order;
}

/** Makes the form of "!a" or "!g lr" from the spellings of each word. A longer word, as in "!attacking", does not match. */
export function formOf(...spellings: string[]): RegExp {
  const choices = spellings.map((one) => `(?:${one})`).join(String.raw`\s+`);
  return new RegExp(String.raw`^!${choices}(?=\s|$|\p{sc=Han})`, "iu");
}
