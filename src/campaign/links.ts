import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { Steps } from "../base/steps.js";
import { nameKey } from "../base/strings.js";
import type { FileRoot } from "./file-root.js";
import { splitHeader } from "./header.js";
import { frontMatterOf, isProse, materialIfReadable } from "./material.js";

/** Matches Obsidian's links and embeds. Within a table, the bar before an alias is escaped. */
export const LINK = /(!?)\[\[([^[\]|\n]{1,300}?)(?:\\?\|([^[\]\n]{0,300}))?\]\]/g;

export interface Link {
  /** The note is empty in a link within one note. */
  note: string;
  /** These headings lead down to a section. A block's id, such as `^a1`, leads to its whole note. */
  trail: string[];
}

/** Reads `note#heading`, with or without its brackets and alias. */
export function parseLink(written: string): Link {
  const [note = "", ...trail] = written
    .trim()
    .replace(LINK, "$2")
    .split(/\s*#\s*/);
  return { note: note.trim(), trail: trail.filter((title) => title && !title.startsWith("^")) };
}

export const linkTo = (path: string, trail: string[]): string => [path, ...trail].join("#");

const keyOf = (path: string): string => nameKey(`/${path.replaceAll("\\", "/")}`.replace(/\.(md|markdown|txt)$/i, ""));

/** Knows a folder's notes by name, as Obsidian does. */
export class Notes {
  readonly #byName = new Map<string, string[]>();

  constructor(
    readonly fileRoot: FileRoot,
    readonly paths: string[],
  ) {
    for (const path of paths) {
      const name = posix.basename(keyOf(path));
      for (const key of new Set([name, name.replace(/\.(pdf|docx)$/, "")]))
        if (!this.#byName.get(key)?.push(path)) this.#byName.set(key, [path]);
    }
  }

  /** Of several notes with one name, a link means the one beside its own note, the one at the top, or the nearest. */
  named(note: string, from = ""): string[] {
    const key = keyOf(unescapeUrl(note));
    const all = this.#byName.get(posix.basename(key)) ?? [];
    const here = posix.dirname(keyOf(from));
    for (const place of [posix.join(here, key), key]) {
      const exact = all.find((path) => keyOf(path) === place);
      if (exact) return [exact];
    }
    const found = all.filter((path) => keyOf(path).endsWith(key) || key.lastIndexOf("/") === 0);
    for (let folder = here; folder !== "/"; folder = posix.dirname(folder)) {
      const near = found.filter((path) => keyOf(path).startsWith(`${folder}/`));
      if (near.length) return near;
    }
    return found;
  }

  /** Finds the notes that list a name among their `aliases`. It opens every note, so it is the last resort. */
  *aliased(name: string): Steps<string[]> {
    const found: string[] = [];
    for (const path of this.paths.filter(isProse)) {
      const matter = frontMatterOf(materialIfReadable(this.fileRoot, path) ?? "");
      const { aliases, alias } = splitHeader(matter, { keys: ["aliases", "alias"] }, () => undefined)?.header ?? {};
      if ([aliases, alias].flat().some((one) => one && nameKey(String(one)) === nameKey(name))) found.push(path);
      yield;
    }
    return found;
  }

  /** Says whether a link's meaning depends on the note that holds it. */
  isShared(note: string): boolean {
    return note.startsWith(".") || (this.#byName.get(posix.basename(keyOf(note)))?.length ?? 0) > 1;
  }
}

/** Leaves what a reader of the note would see, since comments and the names behind links may be secret. */
export function asDisplayed(text: string): string {
  return text
    .slice(frontMatterOf(text).length)
    .replace(/%%.*?(?:%%|$)|<!--.*?(?:-->|$)/gs, "")
    .replace(LINK, (_, embed: string, target: string, alias?: string) =>
      embed ? "" : (alias ?? (posix.basename(parseLink(target).note) || target.slice(1))),
    );
}
