import { finished } from "node:stream/promises";
import yauzl from "yauzl";
import { oneLine } from "../../base/strings.js";
import { bookText } from "../../text/adventures.js";
import { Refusal, refuse } from "../../text/refusal.js";
import type { BookText } from "./extract.js";
import { bodySizeOf, headingOf, markHeadings, type Typeset } from "./headings.js";
import { type Cell, markdownTable } from "./table.js";

const MAX_XML_MB = 40;
/** A file with a password is kept in the same container as Word 97's files, and not in a zip. */
const OLD_CONTAINER = Buffer.from("d0cf11e0", "hex");
/** Most documents' body text has about this size, which its runs leave to their style. */
const USUAL_SIZE = 11;
/** A cell with more paragraphs than this may be no part of a real table. */
const LONG_CELL = 4;

/** This is the part of mammoth's document tree that is read here. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  styleName?: string | null;
  styleId?: string | null;
  numbering?: { level: string; isOrdered: boolean } | null;
  isBold?: boolean;
  fontSize?: number | null;
  colSpan?: number;
  rowSpan?: number;
}

type Tree = Element & { notes: { resolve(reference: Element): { body: Element[] } | null } };

/** mammoth inflates whatever it is given. yauzl stops an entry that outgrows the size that it declares. */
async function assertModest(bytes: Buffer): Promise<void> {
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  let total = 0;
  for await (const entry of zip.eachEntry()) {
    if (/\/(media|embeddings|fonts)\/(?!.*\.(xml|rels)$)/.test(String(entry.fileNameRaw))) continue;
    total += entry.uncompressedSize;
    if (total > MAX_XML_MB * 2 ** 20) refuse(bookText.tooBig(MAX_XML_MB));
    await finished((await zip.openReadStreamPromise(entry)).resume());
  }
}

function paragraphsOf(tree: Tree): Typeset[] {
  const runsIn = (element: Element): Element[] =>
    element.type === "run" ? [element] : (element.children ?? []).flatMap(runsIn);
  const textOf = (element: Element): string => {
    const { type, value, children = [] } = element;
    if (type === "noteReference") return ` (${oneLine(tree.notes.resolve(element)?.body.map(textOf).join("") ?? "")})`;
    if (type === "break" || type === "tab") return type === "tab" ? "\t" : "\n";
    return value ?? children.map(textOf).join("") + (type === "paragraph" ? "\n" : "");
  };
  const paragraph = (element: Element): Typeset => {
    const runs = runsIn(element).map((run) => ({ ...run, text: textOf(run), size: run.fontSize ?? USUAL_SIZE }));
    const [, style, depth = "1"] =
      /^(title$|heading|[標标][題题]) ?(\d)?/i.exec(element.styleName ?? element.styleId ?? "") ?? [];
    const text = textOf(element).trim();
    const size = bodySizeOf(runs);
    if (style) return { text: oneLine(text), size, level: Number(depth) };
    // The words in bold that begin a paragraph name a field or a feature of a stat block.
    const plainAt = runs.findIndex(({ isBold, text }) => !isBold && text.trim());
    const lead = runs
      .slice(0, plainAt < 0 ? undefined : plainAt)
      .reduce((all, run) => all + run.text, "")
      .trim();
    const marked = lead && !lead.includes("\n") ? `**${lead}**${text.slice(lead.length)}` : text;
    const { numbering } = element;
    const bullet = numbering ? `${"  ".repeat(Number(numbering.level))}${numbering.isOrdered ? "1." : "-"} ` : "";
    return { text: text && bullet + marked, size, isSetOff: plainAt < 0 && !bullet };
  };
  // Such a cell is a frame around a page's column or a stat block, and no entry of a table.
  const isBox = ({ children = [] }: Element, rowCount: number): boolean => {
    if (children.some(({ type }) => type === "table")) return true;
    const blocks = children.map(paragraph);
    const marked = blocks.filter(({ text, level }) => level || text.startsWith("**"));
    return blocks.length > LONG_CELL && (rowCount === 1 || marked.length > 2 || blocks.some(({ level }) => level));
  };
  const blocksIn = (element: Element): Typeset[] => {
    const { type, styleName, children = [] } = element;
    if (type === "paragraph") return /^toc \d/i.test(styleName ?? "") ? [] : [paragraph(element)];
    const rows = type === "table" ? children.map((row) => row.children ?? []) : [];
    if (!rows.some((cells) => cells.length > 1) || rows.flat().some((cell) => isBox(cell, rows.length)))
      return children.flatMap(blocksIn);
    const cellOf = (cell: Element): Cell => ({ ...cell, lines: textOf(cell).split("\n").map(oneLine).filter(Boolean) });
    return [{ text: markdownTable(rows.map((cells) => cells.map(cellOf))), size: 0 }];
  };
  return blocksIn(tree).filter(({ text }) => text);
}

export async function readWordBook(bytes: Uint8Array): Promise<BookText> {
  const buffer = Buffer.from(bytes);
  if (buffer.indexOf(OLD_CONTAINER) === 0) refuse(bookText.lockedWord);
  const { default: mammoth } = await import("mammoth");
  let paragraphs: Typeset[] = [];
  const transformDocument = (tree: Tree): Tree => {
    paragraphs = paragraphsOf(tree);
    return { ...tree, children: [] };
  };
  try {
    await assertModest(buffer);
    await mammoth.convertToHtml({ buffer }, { transformDocument });
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(bookText.brokenWord);
  }
  if (!paragraphs.length) refuse(bookText.scanned);
  markHeadings(paragraphs.filter(({ size }) => size));
  const blocks = paragraphs.map(({ text, level }) =>
    level ? headingOf(level, oneLine(text.replaceAll("**", ""))) : text,
  );
  return { text: `${blocks.join("\n\n")}\n` };
}
