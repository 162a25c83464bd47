import type { CompleterResult } from "node:readline";
import { nameKey } from "../base/strings.js";
import { type Option, titleOf } from "../commands/command.js";
import { commandWord } from "../text/command-names.js";
import type { Locale } from "../text/language.js";
import { stripControls } from "./paint.js";
import { findCommand, type Signature, wordsIn } from "./parse-command.js";

/** Completes a command's or a skill's name, and then its options' values and names. */
export function complete(
  line: string,
  commands: Signature[],
  valuesFor: (command: Signature, option: Option, typed: string) => string[],
  locale: Locale = "en",
): CompleterResult {
  const offer = (candidates: string[], typed: string): CompleterResult => [
    [...new Set(candidates.map(stripControls))].filter((one) => nameKey(one).startsWith(nameKey(typed))),
    typed,
  ];
  if (!line.startsWith("/")) return [[], line];
  const script = /\p{sc=Han}/u.test(line) ? locale : "en";
  const names = commands
    .map((command) => `/${titleOf(command)[script]} `)
    .filter((name) => name.startsWith(line) && name !== line);
  const [command, rest = ""] = findCommand(line.slice(1), commands) ?? [];
  if (names.length || !command) return [[...new Set(names.map(stripControls))], line];
  const { options = [] } = command;
  const words = wordsIn(rest, command);
  const current = words.at(-1)?.end === rest.length ? words.pop() : undefined;
  const unnamed = options.filter((option) => !words.some((word) => word.option === option));
  const open = unnamed.slice(words.filter((word) => !word.option).length);
  const option = current?.option ?? open[0];
  const typed = rest.slice(current?.start ?? rest.length);
  const values = option ? valuesFor(command, option, typed.replace(/^"/, "")) : [];
  const quoted = values.map((value) => (/\s/.test(value) && open.length > 1 ? `"${value}"` : value));
  const found = offer(quoted, typed);
  const labels = open.map(({ name }) => `${commandWord(name, command.name)[script]}:`);
  return found[0].length || current?.option ? found : offer(labels, typed);
}
