import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { readText } from "../campaign/text-file.js";
import type { Arguments } from "../commands/context.js";
import type { Form } from "../commands/front-end.js";
import { type Attachment, trouble } from "../delivery/post.js";
import { causeOf } from "../text/errors.js";
import { terminalText } from "../text/terminal.js";
import { pathIn } from "./parse-command.js";
import type { Screen } from "./screen.js";

type Field = Form["fields"][number];

/** Writes an answer's file under a name that is still free, and returns its path. */
export function saveFile(folder: string, { name, data }: Attachment): string {
  const { name: stem, ext } = parse(basename(name));
  let path = join(folder, stem + ext);
  for (let copy = 2; existsSync(path); copy++) path = join(folder, `${stem}-${copy}${ext}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, data, { flag: "wx" });
  return path;
}

async function readLines(screen: Screen): Promise<string | undefined> {
  const lines: string[] = [];
  for (;;) {
    const line = await screen.keyboard.next("… ");
    if (line === undefined) return undefined;
    if (/^[.。]$/.test(line.trim())) return lines.join("\n");
    const [, path] = (!lines.length && /^<\s+(.+)/.exec(line.trim())) || [];
    try {
      if (path) return readText(pathIn(path));
      lines.push(line);
    } catch (error) {
      screen.print(trouble(screen.t(causeOf(error))));
    }
  }
}

async function readField(screen: Screen, { label, value = "", long, optional }: Field): Promise<string | undefined> {
  screen.print({ cards: [{ title: label, lines: value ? [value] : [], tone: "notice" }] });
  if (long || value) screen.remark(long ? terminalText.longField : terminalText.shortField);
  for (;;) {
    const typed = await (long ? readLines(screen) : screen.keyboard.next("… "));
    if (typed === undefined || typed.trim()) return typed;
    if (value || optional) return value;
    screen.print(trouble(screen.t(terminalText.missing(label))));
  }
}

/** Asks for each field in turn. Returns nothing if the player gave up or the input ended. */
export async function fillForm(screen: Screen, { title, fields }: Form): Promise<Arguments | undefined> {
  screen.keyboard.print([screen.painter.words(title, "bold")]);
  const args: Arguments = {};
  for (const field of fields) {
    args[field.name] = await readField(screen, field);
    if (args[field.name] === undefined) return undefined;
  }
  return args;
}
