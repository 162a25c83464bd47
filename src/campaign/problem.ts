import { clip } from "../base/strings.js";
import { type Locale, type Text, text } from "../text/language.js";
import { Refusal } from "../text/refusal.js";

const MAX_PROBLEMS = 200;

/** A problem in a folder never stops a game. An error means that the file could not be used. */
export interface Problem {
  /** The name is relative to its layer, as in `(host) CLAUDE.md`, so it is safe to show a GM. */
  file: string;
  severity: "error" | "warning";
  message: string;
  fix: string;
}

/** Records a problem in one file. */
export type Report = (severity: Problem["severity"], message: string, fix: string) => void;

/** Adds a problem unless it is known, or the list is full of its severity. */
export function addProblem(problems: Problem[], problem: Problem): void {
  const known = problems.some(({ file, message }) => file === problem.file && message === problem.message);
  const room = problems.filter(({ severity }) => severity === problem.severity).length < MAX_PROBLEMS;
  if (room && !known) problems.push(problem);
}

export class FileRefusal extends Refusal {
  constructor(
    file: string,
    readonly why: { cause: Text; fix: Text },
  ) {
    const words = (locale: Locale): string =>
      `${file && `${clip(file, 200)}: `}${why.cause[locale]} ${why.fix[locale]}`;
    super(text(words("en"), words("zh-TW"), words("zh-CN")));
  }
}
