import { nameKey, yesOrNo } from "../base/strings.js";
import type { Button } from "../delivery/post.js";

/** These can be undone, so a pipe, which cannot read the question, need not confirm them. */
const REVERSIBLE = ["rewind", "undo-rewind", "import"];

/** A command asks this before it acts. Only the very next line can answer it with yes or no. */
export interface Question {
  yes: Button;
  /** A pipe is assumed to agree to what is reversible. */
  assumed: boolean;
}

export function questionIn(buttons: Button[]): Question | undefined {
  const yes = buttons.find(({ style }) => style === "consent");
  return yes && { yes, assumed: !process.stdin.isTTY && REVERSIBLE.includes(yes.control) };
}

/** A number is a choice or a button, and never consent. */
export function replyIn(line: string): boolean | undefined {
  return /^\d/.test(nameKey(line)) ? undefined : yesOrNo(line);
}
