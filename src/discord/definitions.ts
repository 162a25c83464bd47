import { ApplicationCommandType, InteractionContextType, ApplicationCommandOptionType as OptionType } from "discord.js";
import { clip, oneLine } from "../base/strings.js";
import type { CommandDefinition, Option } from "../commands/command.js";
import { COMMANDS, MESSAGE_COMMANDS } from "../commands/index.js";

import type { Text } from "../text/language.js";

const MAX_OPTIONS = 25;
const TYPES = {
  integer: OptionType.Integer,
  number: OptionType.Number,
  boolean: OptionType.Boolean,
  user: OptionType.User,
  file: OptionType.Attachment,
};

function described(name: string, text: Text): object {
  const fit = (words: string): string => clip(oneLine(words), 100) || name;
  return {
    name,
    description: fit(text.en),
    description_localizations: { "zh-TW": fit(text["zh-TW"]), "zh-CN": fit(text["zh-CN"]) },
  };
}

function optionDefinition({ name, description, type, required, choices, suggest, isSuggested }: Option): object {
  return {
    ...described(name, description),
    type: type ? TYPES[type] : OptionType.String,
    required,
    choices: choices?.map((choice) => ({ name: choice, value: choice })),
    autocomplete: suggest ? true : isSuggested,
  };
}

function definition(name: string, { description, options = [] }: CommandDefinition): object {
  return { ...described(name, description), options: options.slice(0, MAX_OPTIONS).map(optionDefinition) };
}

/** These are global. None is hidden by permission, because a campaign's GM may have no rights on the server. */
export function builtInDefinitions(): object[] {
  const names = new Set(COMMANDS.map(({ name }) => name.split(" ")[0] ?? name));
  const contexts = [InteractionContextType.Guild];
  const onMessages = MESSAGE_COMMANDS.map(({ name, description: { en: _, ...name_localizations } }) => ({
    type: ApplicationCommandType.Message,
    name,
    name_localizations,
    contexts,
  }));
  const slash = [...names].map((name) => {
    const single = COMMANDS.find((command) => command.name === name);
    const parts = COMMANDS.filter((command) => command.name.startsWith(`${name} `));
    const subcommands = parts.map((part) => ({
      ...definition(part.name.slice(name.length + 1), part),
      type: OptionType.Subcommand,
    }));
    return {
      ...(single ? definition(name, single) : { name, description: name, options: subcommands }),
      contexts,
    };
  });
  return [...slash, ...onMessages];
}

/** These are registered for each server. */
export function skillDefinitions(skills: CommandDefinition[]): object[] {
  return skills.map((skill) => definition(skill.name, skill));
}
