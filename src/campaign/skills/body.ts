import { plainKey } from "../../base/strings.js";
import { findAction } from "../../game/action.js";
import type { Action, GameSystem } from "../../game/system.js";
import { splitAtFences } from "../markdown.js";
import { splitWords, type Word } from "./arguments.js";

export interface ActionLine {
  type: "action";
  line: string;
  action: Action;
  words: Word[];
}

export type Part =
  { type: "prose"; text: string } | ActionLine | { type: "script"; path: string } | { type: "shell"; line: string };

/** Matches an inline command, or else a whole code span, so that an example inside one does not run. */
const INLINE = /(?:[!！]|(?<=^[-*\d. \t]{0,12})[!！][ \u3000]{1,3})`([^`\n]+)`|(`+)[^\n]{1,500}?\2/gm;

type Actions = Pick<GameSystem, "actions">;

function parseLine(line: string, system: Actions): Part {
  const [first, ...words] = splitWords(line);
  const verb = first?.key ? "" : plainKey(first?.value ?? "");
  const path = words[0]?.value.replace(/^\$\{CLAUDE_SKILL_DIR\}[\\/]/, "") ?? "";
  if (verb === "run" && /\.[cm]?js$/i.test(path)) return { type: "script", path };
  const action = findAction(system, verb);
  return action ? { type: "action", line: line.trim(), action, words } : { type: "shell", line: line.trim() };
}

function parseProse(text: string, system: Actions): Part[] {
  const parts: Part[] = [];
  let next = 0;
  for (const { 0: whole, 1: line, index } of text.matchAll(INLINE)) {
    const part = line ? parseLine(line, system) : undefined;
    // In "Look out!`x`" the mark only ends a sentence.
    if (!part || (part.type === "shell" && !/^\s?!`$/.test(text.slice(Math.max(index - 1, 0), index + 2)))) continue;
    parts.push({ type: "prose", text: text.slice(next, index) }, part);
    next = index + whole.length;
  }
  return [...parts, { type: "prose", text: text.slice(next) }];
}

/** Finds a skill's actions and scripts. It sees only what the author wrote, so no argument can become one. */
export function parseBody(body: string, system: Actions): Part[] {
  if (!/[!！]\s{0,3}`|(```|~~~) *!/.test(body)) return [{ type: "prose", text: body }];
  return splitAtFences(body).flatMap(({ source, fence }): Part[] => {
    if (!fence) return parseProse(source, system);
    if (fence.info !== "!") return [{ type: "prose", text: source }];
    return fence.content
      .split("\n")
      .filter((line) => /^\s*[^\s#]/.test(line))
      .flatMap((line) => [parseLine(line, system), { type: "prose", text: "\n" }]);
  });
}
