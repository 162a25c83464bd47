import { MAX_FIELD_LENGTH } from "../front-end.js";

export const MAX_FIELDS = 5;
export const FORM_LENGTH = MAX_FIELD_LENGTH * MAX_FIELDS;

/** A form trims its fields, so the space around each is kept here. */
export interface SplitText {
  lead: string;
  parts: { text: string; gap: string }[];
}

function cutEvery(text: string, length: number, marks: string[]): SplitText {
  let rest = text.trimStart();
  const split: SplitText = { lead: text.slice(0, text.length - rest.length), parts: [] };
  while (rest) {
    const window = rest.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");
    const breaks = rest.trimEnd().length > length ? marks.map((mark) => window.lastIndexOf(mark)) : [];
    const end = breaks.find((at) => at > length / 2);
    const part = window.slice(0, end).trimEnd();
    const next = rest.slice(part.length).trimStart();
    split.parts.push({ text: part, gap: rest.slice(part.length, rest.length - next.length) });
    rest = next;
  }
  return split;
}

/** Cuts between paragraphs and leaves room to write, if the length allows. Returns nothing if it cannot fit. */
export function splitIntoFields(text: string): SplitText | undefined {
  if (text.length > FORM_LENGTH) return undefined;
  const breaks = ["\n\n", "\n"];
  const splits = [
    cutEvery(text, 3000, breaks),
    cutEvery(text, MAX_FIELD_LENGTH, breaks),
    cutEvery(text, MAX_FIELD_LENGTH, []),
  ];
  return splits.find(({ parts }) => parts.length <= MAX_FIELDS);
}

/** Fields past the file's own parts are added as paragraphs at its end. */
export function joinFields({ lead, parts }: SplitText, fields: string[]): string {
  return fields.reduce((text, field, index) => {
    const typed = field.replaceAll("\r\n", "\n").trim();
    if (!typed) return text;
    const gap = parts[index]?.gap;
    return gap === undefined ? `${text.trimEnd()}${text.trim() && "\n\n"}${typed}\n` : text + typed + gap;
  }, lead);
}
