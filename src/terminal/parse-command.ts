import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename } from "node:path";
import { clip, plainKey, yesOrNo } from "../base/strings.js";
import type { Upload } from "../base/upload.js";
import { type Command, type Option, titleOf } from "../commands/command.js";
import type { Arguments } from "../commands/context.js";
import type { Member } from "../store/seats.js";
import { commandWord } from "../text/command-names.js";
import { inEach, isOneOf, type Locale, listOf, sentences, type Text } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { terminalText } from "../text/terminal.js";

export type Signature = Pick<Command, "name" | "title" | "options">;
type FindMember = (name: string) => Member | undefined;

interface Word {
  /** A word may name its option, as in `turn:3`. */
  option?: Option;
  /** These offsets in the line enclose the word's value. */
  start: number;
  end: number;
}

const QUOTED = `"[^"]*"|'[^']*'|“[^”]*”|「[^」]*」`;
const MAX_WORDS_IN_A_NAME = 20;

function unquoted(words: string): string {
  return new RegExp(`^(?:${QUOTED})$`).test(words) ? words.slice(1, -1) : words;
}

export function pathIn(words: string): string {
  return unquoted(words).replace(/^~(?=[\\/])/, () => homedir());
}

export function usageOf(command: Signature, locale: Locale): string {
  const placeholders = (command.options ?? []).map(({ name, required }) => {
    const word = commandWord(name, command.name)[locale];
    return required ? `<${word}>` : `[${word}]`;
  });
  return [`/${titleOf(command)[locale]}`, ...placeholders].join(" ");
}

/** Returns the command that a line begins with, given without its slash, and what follows the name. */
export function findCommand<Known extends Signature>(typed: string, commands: Known[]): [Known, string] | undefined {
  const words = [...typed.matchAll(/\S+/g)].slice(0, 3);
  for (const [count, last] of [...words.entries()].reverse()) {
    const name = words.slice(0, count + 1).join(" ");
    const command = commands.find((known) => isOneOf(titleOf(known), name));
    if (command) return [command, typed.slice(last.index + last[0].length).trimStart()];
  }
  return undefined;
}

export function wordsIn(line: string, { name: command, options = [] }: Signature): Word[] {
  const label = /([\p{L}\p{N}_-]+)[:：]\s*/uy;
  const value = new RegExp(`(?:${QUOTED})(?=\\s|$)|\\S*`, "y");
  const words: Word[] = [];
  for (let at = line.search(/\S|$/); at < line.length; at += line.slice(at).search(/\S|$/)) {
    label.lastIndex = at;
    const name = label.exec(line)?.[1] ?? "";
    const option = options.find((known) => isOneOf(commandWord(known.name, command), name));
    const start = option ? label.lastIndex : at;
    value.lastIndex = start;
    at = start + (value.exec(line)?.[0].length ?? 0);
    words.push({ option, start, end: at });
  }
  return words;
}

function uploadAt(path: string): Upload | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? { name: basename(path), size: stats.size, read: () => readFile(path) } : undefined;
  } catch {
    // Words that are too long or too odd for a path are no file either.
    return undefined;
  }
}

/** Returns nothing if the words are not of the option's type. */
function parseValue({ name, type, choices }: Option, words: string, findMember: FindMember): Arguments[string] {
  const key = plainKey(words);
  if (type === "integer") return /^[+-]?\d{1,15}$/.test(key) ? Number(key) : undefined;
  if (type === "number") return /^\$?[+-]?(\d{1,15}\.?\d*|\.\d+)$/.test(key) ? Number(key.replace("$", "")) : undefined;
  if (type === "boolean") return isOneOf(commandWord(name), key) || yesOrNo(key);
  if (type === "user") return findMember(words.replace(/^@/, ""));
  if (type === "file") return uploadAt(pathIn(words));
  return choices ? choices.find((choice) => isOneOf(commandWord(choice, name), key)) : words;
}

const isFreeText = ({ type, choices }: Option): boolean => !type && !choices;
const mayHaveSpaces = (option: Option): boolean =>
  isFreeText(option) || option.type === "file" || option.type === "user";

/**
 * Parses arguments such as `what if turn:3`. Options go by name or in order. One free-text option takes all the
 * remaining words, and an optional one is skipped if the next word is not of its type.
 */
export function parseArguments(command: Signature, line: string, findMember: FindMember): Arguments {
  const { options = [] } = command;
  const complain = (reason: Text): never =>
    refuse(sentences(reason, terminalText.usage(inEach((locale) => usageOf(command, locale)))));
  const nameOf = (option: Option): Text => commandWord(option.name, command.name);
  const spanOf = (run: Word[]): string => unquoted(line.slice(run[0]?.start, run.at(-1)?.end));
  const isQuoted = (word: Word): boolean => spanOf([word]).length < word.end - word.start;
  const runs = new Map<Option, Word[]>();
  const unnamed: Word[] = [];
  let run = unnamed;
  for (const word of wordsIn(line, command)) {
    if (word.option && runs.has(word.option)) complain(terminalText.twice(nameOf(word.option)));
    if (word.option) {
      run = [];
      runs.set(word.option, run);
    }
    run.push(word);
    const closed = word.option && (!mayHaveSpaces(word.option) || isQuoted(word));
    if (closed && !unnamed.length) run = unnamed;
  }
  const open = options.filter((option) => !runs.has(option));
  const greedy = open.find((option) => isFreeText(option) && !option.required) ?? open.findLast(isFreeText);
  const fits = (option: Option, words: Word[]): boolean => parseValue(option, spanOf(words), findMember) !== undefined;
  const wordsToTake = (option: Option, later: Option[]): number => {
    if (option.type === "user" || option.type === "file")
      return unnamed.slice(0, MAX_WORDS_IN_A_NAME).findLastIndex((_, i) => fits(option, unnamed.slice(0, i + 1))) + 1;
    // Quotes say where a text ends, if another option could follow.
    if (option !== greedy || (later.length && unnamed.slice(0, 1).some(isQuoted))) return 1;
    return (
      unnamed.length - later.filter((next) => next.required || (next.choices && fits(next, unnamed.slice(-1)))).length
    );
  };
  for (const [index, option] of open.entries()) {
    const later = open.slice(index + 1);
    const taken = unnamed.slice(0, Math.max(1, wordsToTake(option, later)));
    if (taken.length && (fits(option, taken) || option.required || !later.length))
      runs.set(option, unnamed.splice(0, taken.length));
  }
  if (unnamed.length) complain(terminalText.leftOver(clip(spanOf(unnamed), 60)));
  const args: Arguments = {};
  for (const option of options) {
    const words = spanOf(runs.get(option) ?? [{ start: 0, end: 0 }]);
    if (!words && option.required) complain(terminalText.missing(nameOf(option)));
    if (!words) continue;
    args[option.name] =
      parseValue(option, words, findMember) ??
      complain(
        option.type
          ? terminalText[option.type](nameOf(option))
          : terminalText.oneOf(
              nameOf(option),
              listOf(option.choices?.map((choice) => commandWord(choice, option.name)) ?? []),
            ),
      );
  }
  return args;
}
