import { commandWord } from "../text/command-names.js";
import { inEach, type Text } from "../text/language.js";
import type { Access, CommandContext } from "./context.js";

export interface Suggestion {
  label: string;
  value: string | number;
}

export const suggestionsOf = (names: string[]): Suggestion[] => names.map((name) => ({ label: name, value: name }));

export interface Option {
  name: string;
  description: Text;
  /** The default is a string. A `user` arrives as `{ id, name }`, and a `file` as an Upload. */
  type?: "integer" | "number" | "boolean" | "user" | "file";
  required?: boolean;
  choices?: readonly string[];
  /** Lists candidates for autocomplete, which are then narrowed to what was typed. Other values may still arrive. */
  suggest?(ctx: CommandContext, typed: string): Suggestion[];
  /** The option has autocomplete, by its command's `suggest`. */
  isSuggested?: boolean;
  /** The suggestions quote players' lines, and so must not hold any that were edited or deleted unheard. */
  quotesPlayers?: boolean;
}

/** What a channel has said or changed unheard is read before a handler runs, unless the handler cannot wait for that. */
export type CatchUpTime = "meanwhile" | "never";

export interface Command {
  /** A subcommand's name has a space, as in "campaign start". */
  name: string;
  /** A skill brings its own names in each language. A built-in command's are in text/command-names.ts. */
  title?: Text;
  description: Text;
  options?: Option[];
  access?: Access;
  /** Nothing may show who used it, not even a change in the table's language. */
  anonymous?: boolean;
  /** A skill's options differ from channel to channel, so its command suggests for all of them. */
  suggest?(ctx: CommandContext, typed: string, option: string): Suggestion[];
  catchUp?: CatchUpTime;
  run(ctx: CommandContext): Promise<void>;
}

export type CommandDefinition = Omit<Command, "run">;

/** Gives a command's whole name in each language. */
export function titleOf({ name, title }: Pick<Command, "name" | "title">): Text {
  const words = name.split(" ").map((word, i, all) => commandWord(word, all[i - 1]));
  return title ?? inEach((locale) => words.map((word) => word[locale]).join(" "));
}

/** A control handles a button or a form, which carries its `subject`. */
export interface Control {
  name: string;
  access?: Access;
  catchUp?: CatchUpTime;
  run(ctx: CommandContext, subject: string): Promise<void>;
}

/** A feature groups the commands and controls of one part of the game. */
export interface Feature {
  commands?: Command[];
  /** These run on a message, whose id they get as the argument `message`. */
  messageCommands?: Command[];
  controls?: Control[];
}
