import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { parse } from "dotenv";
import { move } from "../base/moves.js";
import { messageOf } from "../base/strings.js";
import { readText } from "../campaign/text-file.js";
import { verbatim } from "../text/language.js";
import { Refusal, refuse } from "../text/refusal.js";

export type Variables = Record<string, string>;

const NOT_UTF8 =
  "is not saved as UTF-8. PowerShell's > and Notepad's \"Unicode\" write UTF-16: open it in Notepad, and Save As with the encoding UTF-8.";
/** dotenv takes the # of D#D for a comment, and the \n of "C:\new" for a line break. */
const NEEDS_SINGLE_QUOTES = /^[^=]*=\s*(?:[^\s#'"`][^#]*(?<=\S)#|".*\\[nr])/;

function textOf(file: string): string {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readText(file) : "";
  } catch (error) {
    return refuse(verbatim(`${file} ${error instanceof Refusal ? NOT_UTF8 : `cannot be read: ${messageOf(error)}`}`));
  }
}

const nameIn = (line: string): string | undefined => Object.keys(parse(line))[0]?.toUpperCase();

/** Reads a file with dotenv. A line that is meant for one of the `known` variables and would not set it is refused. */
export function readEnvFile(file: string, known: string[]): Variables {
  if (!existsSync(file) && existsSync(`${file}.txt`))
    refuse(verbatim(`${file}.txt has an ending that Notepad adds and Explorer hides. Rename it to .env.`));
  const text = textOf(file);
  for (const [index, line] of text.split("\n").entries()) {
    // The line is never quoted back, because it may hold a key.
    const complain = (words: string): never => refuse(verbatim(`${file}, line ${index + 1}: ${words}`));
    const name = nameIn(line);
    if (name?.startsWith("TAVERNKEEP") && !known.includes(name))
      complain(`there is no variable ${name}. They are: ${known.join(", ")}.`);
    if (name && known.includes(name) && NEEDS_SINGLE_QUOTES.test(line)) complain("put the value in single quotes.");
    const meant = !name && !/^\s*(#|;|\/\/|rem\s)/i.test(line) && known.find((one) => line.toUpperCase().includes(one));
    if (meant) complain(`write it as ${meant}=value.`);
  }
  const given = Object.entries(parse(text)).filter(([, value]) => value.trim());
  return Object.fromEntries(given.map(([name, value]) => [name.toUpperCase(), value]));
}

/** Sets these variables, removes undefined ones, keeps every other line, and lets only the owner read the file. */
export function updateEnvFile(file: string, changes: Record<string, string | undefined>): void {
  const lineFor = (name: string): string[] => {
    const value = changes[name];
    const quote = /[\s#]/.test(value ?? "") ? (value?.includes("'") ? "`" : "'") : "";
    return value === undefined ? [] : [`${name}=${quote}${value}${quote}`];
  };
  const unwritten = new Set(Object.keys(changes));
  const lines = (textOf(file).match(/^.*\n|^.+/gm) ?? []).flatMap((line) => {
    const name = nameIn(line);
    if (!name || !(name in changes)) return line.trimEnd();
    return unwritten.delete(name) ? lineFor(name) : [];
  });
  // A new file keeps the keys out of one that others could read, and a failure leaves the old one whole.
  const aside = `${file}.new`;
  rmSync(aside, { force: true });
  writeFileSync(aside, [...lines, ...[...unwritten].flatMap(lineFor), ""].join("\n"), { mode: 0o600, flag: "wx" });
  move(aside, file);
}
