/** Discord cuts a button's label at this length. */
const MAX_LABEL_LENGTH = 80;
/** What stands before a choice on its line is a number or a bullet, such as "Option 10:". */
const MAX_MARKER_LENGTH = 12;
const UNFINISHED_LIST = /(?:\n+[ \t]*(?:\d{1,2}[.)、．]|[-*•] )[^\n]*)+\s*$/;

const bare = (words: string): string => words.replace(/[*_`]/g, "").trim();

/** Gives what is left of a line that ends with all the choices, as "Well? 1. Fight 2. Flee" does. */
function withoutInlineList(line: string, choices: string[]): string | undefined {
  const start = line.search(/(?<![\w.])\**[(（]?(?:[1A][.)、．）]|①)/);
  const list = bare(line.slice(start));
  const holdsAll = start >= 0 && choices.every((one) => list.includes(one)) && list.endsWith(choices.at(-1) ?? "");
  return holdsAll ? line.slice(0, start).trimEnd() : undefined;
}

/** Takes out of a narration the list that its buttons show. It stays if it says anything that they cannot. */
export function withoutChoices(prose: string, labels: string[]): string {
  if (!labels.length || labels.some(({ length }) => length > MAX_LABEL_LENGTH)) return prose;
  const choices = labels.map(bare);
  const lines = prose.split("\n");
  const rows = lines.flatMap((line, at) => (line.trim() ? { at, words: bare(line) } : []));
  const isChoice = (words = "", choice: string): boolean =>
    words.endsWith(choice) && words.length - choice.length <= MAX_MARKER_LENGTH;
  const first = rows.findLastIndex((_, from) => choices.every((one, i) => isChoice(rows[from + i]?.words, one)));
  const inline = lines.findLastIndex((line) => withoutInlineList(line, choices) !== undefined);
  const [from, to] = [rows[first]?.at, rows[first + choices.length - 1]?.at ?? 0];
  if (from !== undefined) lines.splice(from, to - from + 1);
  else if (inline >= 0) lines[inline] = withoutInlineList(lines[inline] ?? "", choices) ?? "";
  return (
    lines
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim() || prose
  );
}

/** Holds back a list at the end of a narration that is still streaming, since it will most likely become buttons. */
export const withoutUnfinishedList = (prose: string): string => prose.replace(UNFINISHED_LIST, "");
