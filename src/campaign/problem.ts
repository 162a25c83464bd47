import { clip } from "../base/strings.js";
import { sentences } from "../text/language.js";
import { type Fault, problemText } from "../text/problems.js";
import { Refusal } from "../text/refusal.js";

const MAX_PROBLEMS = 200;

/** A problem in a folder never stops a game. An error means that the file could not be used. */
export interface Problem extends Fault {
  /** The name is relative to its layer, as in `(host) CLAUDE.md`, so it is safe to show a GM. */
  file: string;
  severity: "error" | "warning";
}

/** Records a problem in one file. */
export type Report = (severity: Problem["severity"], fault: Fault) => void;

/** Adds a problem unless it is known, or the list is full of its severity. */
export function addProblem(problems: Problem[], problem: Problem): void {
  const known = problems.some(({ file, cause }) => file === problem.file && cause.en === problem.cause.en);
  const room = problems.filter(({ severity }) => severity === problem.severity).length < MAX_PROBLEMS;
  if (room && !known) problems.push(problem);
}

export class FileRefusal extends Refusal {
  constructor(
    file: string,
    readonly why: Fault,
  ) {
    const reason = sentences(why.cause, why.fix);
    super(file ? problemText.about(clip(file, 200), reason) : reason);
  }
}
