import { z } from "zod";
import { clip } from "../../base/strings.js";
import { assignWords, inputNamed, requiredInputs, typedInputs } from "../../campaign/skills/action-line.js";
import { splitWords } from "../../campaign/skills/arguments.js";
import { findAction, parseInput } from "../../game/action.js";
import type { Action } from "../../game/system.js";
import { SYSTEMS } from "../../systems/index.js";
import { commandWord } from "../../text/command-names.js";
import { gmText } from "../../text/gm.js";
import { isOneOf, type Locale, listOf, type Text } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import type { Command, Option } from "../command.js";
import type { CommandContext } from "../context.js";
import { PARTS, pairsIn, typedPatch } from "../rules/typed-patch.js";
import { performByHand } from "./by-hand.js";
import { fieldOf, isSuggested, suggestInput } from "./suggestions.js";

const HIDING = z.object({ hidden: z.boolean().optional() });

const keysOf = (action: Action): string[] => Object.keys(action.input.shape);
const actionsHere = (ctx: CommandContext): Action[] => ctx.table.rules.system.actions.map(withHidden);

/** By hand, what is spawned can be hidden. Both ways of giving an action then read that input like any other. */
function withHidden(action: Action): Action {
  return action.name === "spawn" ? { ...action, input: action.input.safeExtend(HIDING.shape) } : action;
}

/** A GM may leave these inputs out. One side of a trade is usually the world. */
function defaultsOf(action: Action): Record<string, string> {
  return keysOf(action).includes("from") ? { from: "world", to: "world" } : {};
}

/** Lists the inputs that an action cannot do without. The reason always has a default. */
const needsOf = (action: Action): string[] => requiredInputs({ ...action, ordered: undefined });

function usageOf(action: Action, locale: Locale): string {
  const word = (key: string): string => commandWord(key, action.name)[locale];
  const ordered = requiredInputs(action);
  const named = keysOf(action).filter((key) => !ordered.includes(key));
  const inputs = [...ordered.map((key) => `<${word(key)}>`), ...named.map((key) => `${word(key)}=`)];
  return [commandWord(action.name)[locale], ...inputs].join(" ");
}

/** A list with names is written as it is in /character set. */
function namedList(key: string, words: string): object {
  return PARTS.includes(key) ? typedPatch(key, words) : { [key]: Object.fromEntries(pairsIn(words)) };
}

function perform(ctx: CommandContext, name: string, read: (action: Action) => Record<string, unknown>): Promise<void> {
  const { system } = ctx.table.rules;
  const action =
    actionsHere(ctx).find((one) => isOneOf(commandWord(one.name), name)) ??
    refuse(gmText.noSuchAction(clip(name, 64), system.name));
  const inputName = (key: string): Text => commandWord(key, action.name);
  const given = read(action);
  const [unknown] = Object.keys(given).filter((key) => !keysOf(action).includes(key));
  if (unknown) refuse(gmText.noSuchInput(commandWord(action.name), inputName(unknown), system.name));
  const lists = Object.entries(given).flatMap(([key, value]) =>
    fieldOf(action, key) instanceof z.ZodRecord ? namedList(key, String(value)) : [],
  );
  // The reason of a roll that is asked for says what it is for.
  const reason = keysOf(action).includes("ask") ? "" : "GM";
  const { hidden, ...input } = typedInputs(action, Object.assign(defaultsOf(action), given, ...lists), reason);
  const missing = needsOf(action).filter((key) => !(key in input));
  if (missing.length) refuse(gmText.needsInputs(commandWord(action.name), listOf(missing.map(inputName))));
  return performByHand(ctx, action.name, input, parseInput(action.name, HIDING, { hidden }).hidden ?? false);
}

/** Discord has one /gm for every channel, so an option takes whatever the action takes in any system. */
function optionFor(key: string, versions: Action[], description: Text): Option {
  const fields = versions.flatMap((action) => fieldOf(action, key) ?? []);
  const allAre = (kind: typeof z.ZodNumber | typeof z.ZodBoolean): boolean =>
    fields.every((one) => one instanceof kind);
  return {
    name: key,
    description,
    type: allAre(z.ZodNumber) ? "integer" : allAre(z.ZodBoolean) ? "boolean" : undefined,
    required: versions.every((action) => needsOf(action).includes(key) && !(key in defaultsOf(action))),
    isSuggested: versions.some((action) => isSuggested(action, key)) || undefined,
  };
}

function commandFor(name: string, description: Text, versions: Action[]): Command {
  const options = [...new Set(versions.flatMap(keysOf))].flatMap((key) => {
    const words = gmText.inputs[`${name} ${key}`] ?? gmText.inputs[key];
    return words ? optionFor(key, versions, words) : [];
  });
  return {
    name: `gm ${name}`,
    description,
    options: [...options.filter(({ required }) => required), ...options.filter(({ required }) => !required)],
    suggest: (ctx, typed, key) =>
      actionsHere(ctx).flatMap((action) => (action.name === name ? suggestInput(ctx, action, key, typed) : [])),
    run: (ctx) => perform(ctx, name, () => ctx.args),
  };
}

/** This reaches every action and every input, in the words of a skill's action line. */
const anyAction: Command = {
  name: "gm do",
  description: gmText.doCommand,
  options: [
    {
      name: "action",
      description: gmText.actionOption,
      required: true,
      suggest: (ctx) => actionsHere(ctx).map((action) => ({ label: usageOf(action, ctx.locale), value: action.name })),
    },
    { name: "arguments", description: gmText.argumentsOption },
  ],
  run(ctx) {
    const words = splitWords(ctx.string("arguments") ?? "");
    const { currency } = ctx.table.rules;
    return perform(ctx, ctx.string("action") ?? "", (action) => ({
      ...Object.fromEntries(words.flatMap(({ key, value }) => (key ? [[inputNamed(action, key) ?? key, value]] : []))),
      ...assignWords({ action, words }, currency),
    }));
  },
};

/** Discord allows 25 subcommands, so only the actions that `gmText.actions` describes get one of their own. */
export const actionCommands: Command[] = [
  ...Object.entries(gmText.actions).flatMap(([name, description]) => {
    const versions = SYSTEMS.flatMap((system) => findAction(system, name) ?? []).map(withHidden);
    return versions.length ? commandFor(name, description, versions) : [];
  }),
  anyAction,
];
