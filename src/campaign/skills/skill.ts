import { nameKey, plainKey } from "../../base/strings.js";
import { isOneOf, type Text } from "../../text/language.js";
import type { FileRoot } from "../file-root.js";
import type { Problem } from "../problem.js";

/** A skill that names no arguments has one option of this name. */
export const ALL_ARGUMENTS = "arguments";

export interface Skill {
  /** The name is valid for a slash command. */
  name: string;
  /** The author wrote these names in its header and on its folder. */
  aliases: string[];
  description: string;
  fileRoot: FileRoot;
  folder: string;
  /** Names its Markdown file in a form that is safe to show a GM. */
  file: string;
  body: string;
  /** Maps each script's path, as the body gives it, to its source. */
  scripts: Map<string, string>;
  /** Maps each system's name to what is wrong with the action lines in a campaign of that system. */
  lineProblems: Map<string, Problem[]>;
  argumentHint?: string;
  /** Players read these translations. Each name is valid for a slash command. */
  shown: { name: Text; description: Text; hint?: Text; options: Map<string, Text> };
  /** Maps an option's name to the kind of thing that autocomplete offers for it. */
  choices: Map<string, string>;
  /** These names are valid for a slash command's options. */
  argumentNames: string[];
  /** The body writes the same arguments like this after a `$`, in the same order. */
  placeholders: string[];
  userInvocable: boolean;
  modelInvocable: boolean;
  /** If this is false, only its actions and scripts run, and no model is called. */
  narrate: boolean;
  /** A private skill runs as a whisper. */
  private: boolean;
  /** Other players may join in by a button. Its actions run for each of them, and the DM narrates once. */
  party: boolean;
}

/** `raw` is everything that the caller typed, and `named` holds any values that were given by name. */
export interface SkillArguments {
  raw: string;
  named: Record<string, string>;
  /** If some values were given by name, these words came beside them. */
  unnamed?: string;
}

/** Returns the nearest name that Discord accepts for a command or an option, or "" if no character is allowed. */
export function commandName(name: string): string {
  const words = plainKey(name).match(/[-_\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]+/gu) ?? [];
  return words
    .join("-")
    .slice(0, 32)
    .replace(/[\uD800-\uDBFF]$/, "");
}

/** Finds a skill by its command's name, or by a name that its author gave it. */
export function findSkill(skills: Skill[], name: string): Skill | undefined {
  const key = plainKey(name).replace(/^\//, "");
  const command = commandName(key);
  return (
    skills.find((skill) => skill.name === key) ??
    skills.find((skill) => skill.aliases.some((alias) => plainKey(alias) === key)) ??
    skills.find((skill) => skill.name === command) ??
    skills.find((skill) => nameKey(skill.name) === nameKey(command)) ??
    skills.find((skill) => isOneOf(skill.shown.name, command))
  );
}
