import { ApplicationCommandType, InteractionContextType, ApplicationCommandOptionType as OptionType } from "discord.js";
import { clip, oneLine } from "../base/strings.js";
import type { CommandDefinition, Option } from "../commands/command.js";
import { COMMANDS, MESSAGE_COMMANDS } from "../commands/index.js";
import { commandWord } from "../text/command-names.js";
import { inEach, type Text, verbatim } from "../text/language.js";

const MAX_OPTIONS = 25;
const TYPES = {
  integer: OptionType.Integer,
  number: OptionType.Number,
  boolean: OptionType.Boolean,
  user: OptionType.User,
  file: OptionType.Attachment,
};

interface Definition {
  name: string;
  name_localizations: Omit<Text, "en">;
  [field: string]: unknown;
}

function named({ en, ...name_localizations }: Text): Definition {
  return { name: en, name_localizations };
}

function described(name: Text, text: Text): Definition {
  const { en, ...description_localizations } = inEach((locale) => clip(oneLine(text[locale]), 100) || name[locale]);
  return { ...named(name), description: en, description_localizations };
}

/** Discord refuses two of one name in any language, so a translation gives way to a name that is taken. */
function withDistinctNames(definitions: Definition[], reserved: Definition[] = []): Definition[] {
  const all = [...reserved, ...definitions];
  const free = ({ name, name_localizations }: Definition, locale: "zh-TW" | "zh-CN"): string => {
    const wanted = name_localizations[locale];
    const holder =
      all.find((one) => one.name === wanted) ?? all.find((one) => one.name_localizations[locale] === wanted);
    return holder?.name === name ? wanted : name;
  };
  return definitions.map((one) => ({
    ...one,
    name_localizations: { "zh-TW": free(one, "zh-TW"), "zh-CN": free(one, "zh-CN") },
  }));
}

function optionDefinition(option: Option, command: string): Definition {
  const { name, description, type, required, choices, suggest, isSuggested } = option;
  return {
    ...described(commandWord(name, command), description),
    type: type ? TYPES[type] : OptionType.String,
    required,
    choices: choices?.map((value) => ({ ...named(commandWord(value, name)), value })),
    autocomplete: suggest ? true : isSuggested,
  };
}

function definition(title: Text, { name, description, options = [] }: CommandDefinition): Definition {
  const definitions = options.slice(0, MAX_OPTIONS).map((option) => optionDefinition(option, name));
  return { ...described(title, description), options: withDistinctNames(definitions) };
}

/** These are global. None is hidden by permission, because a campaign's GM may have no rights on the server. */
export function builtInDefinitions(): Definition[] {
  const names = new Set(COMMANDS.map(({ name }) => name.split(" ")[0] ?? name));
  const contexts = [InteractionContextType.Guild];
  const onMessages = MESSAGE_COMMANDS.map(({ name, description }) => ({
    type: ApplicationCommandType.Message,
    ...named({ ...description, en: name }),
    contexts,
  }));
  const slash = [...names].map((name) => {
    const title = commandWord(name);
    const single = COMMANDS.find((command) => command.name === name);
    const parts = COMMANDS.filter((command) => command.name.startsWith(`${name} `));
    const options = parts.map((part) => ({
      ...definition(commandWord(part.name.slice(name.length + 1), name), part),
      type: OptionType.Subcommand,
    }));
    return { ...(single ? definition(title, single) : { ...described(title, title), options }), contexts };
  });
  return [...slash, ...onMessages];
}

/** These are registered for each server. */
export function skillDefinitions(skills: CommandDefinition[]): Definition[] {
  const definitions = skills.map((skill) => definition(skill.title ?? verbatim(skill.name), skill));
  return withDistinctNames(definitions, builtInDefinitions());
}
