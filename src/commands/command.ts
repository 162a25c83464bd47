import type { Text } from "../text/language.js";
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
}

export interface Command {
  /** A subcommand's name has a space, as in "campaign start". */
  name: string;
  description: Text;
  options?: Option[];
  access?: Access;
  /** Nothing may show who used it, not even a change in the table's language. */
  anonymous?: boolean;
  /** A skill's options differ from channel to channel, so its command suggests for all of them. */
  suggest?(ctx: CommandContext, typed: string, option: string): Suggestion[];
  run(ctx: CommandContext): Promise<void>;
}

export type CommandDefinition = Omit<Command, "run">;

/** A control handles a button or a form, which carries its `subject`. */
export interface Control {
  name: string;
  access?: Access;
  run(ctx: CommandContext, subject: string): Promise<void>;
}

/** A feature groups the commands and controls of one part of the game. */
export interface Feature {
  commands?: Command[];
  /** These run on a message, whose id they get as the argument `message`. */
  messageCommands?: Command[];
  controls?: Control[];
}
