import { stripVTControlCharacters, styleText } from "node:util";
import MarkdownIt from "markdown-it";
import { type Cell, mapInText } from "../delivery/map/text.js";
import type { Card, Post } from "../delivery/post.js";
import type { MapView } from "../game/board/board.js";
import type { Text } from "../text/language.js";
import { type Line, plain, type Span, spansOf } from "../text/rich.js";

type Style = Parameters<typeof styleText>[0];

const TONES = { books: "cyan", notice: "blue", trouble: "red" } as const;
const SPAN_STYLES = { bold: "bold", strike: "strikethrough", code: "yellow" } as const;
const SIDES = { party: "cyan", foes: "red" } as const;
const MAX_COLUMNS = 100;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff00-\uff60]/gu;
/** Matches a word and the spaces after it. Chinese may break after any character, but not before punctuation. */
const PIECE = /(?:[^\s\p{sc=Han}]*\p{sc=Han}[，。！？、；：」』）…”]*|[^\s\p{sc=Han}]+)\s*|\s+/gu;
const markdown = new MarkdownIt("zero").enable(["emphasis", "strikethrough", "backticks", "escape"]);

/** Removes escape codes and control characters, with which anyone's words could redraw the screen. */
export function stripControls(words: string): string {
  return stripVTControlCharacters(words).replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

function widthOf(painted: string): number {
  return [...stripVTControlCharacters(painted).replace(WIDE, "..")].length;
}

function wrap(line: string, columns: number): string[] {
  const rows = [""];
  for (const piece of line.match(PIECE) ?? []) {
    const row = rows.pop() ?? "";
    rows.push(...(row && widthOf(row + piece.trimEnd()) > columns ? [row.trimEnd(), piece] : [row + piece]));
  }
  return rows;
}

export interface Canvas {
  colour: boolean;
  /** Returns nothing for a pipe, where lines stay whole. */
  columns(): number | undefined;
  nameOf(channel: string): string;
}

/** Turns posts into rows of text. Every string from outside passes through `words`. */
export class Painter {
  constructor(readonly canvas: Canvas) {}

  words(words: string, ...styles: Style[]): string {
    const safe = stripControls(words);
    if (!this.canvas.colour || !safe) return safe;
    return styles.reduce<string>((painted, style) => styleText(style, painted), safe);
  }

  /** Paints everything but the map and the buttons. */
  post({ cards = [], prose, caption }: Post): string[] {
    return [
      ...cards.flatMap((card) => this.#card(card)),
      ...(prose ? this.#prose(prose) : []),
      ...(caption ? this.aside(`— ${caption.replaceAll("\n", " ")}`) : []),
    ];
  }

  /** The board is never wrapped, since its columns must line up. */
  map(map: MapView, t: (text: Text) => string): string[] {
    const { grid, legend } = mapInText(map, t);
    const paint = ({ text, side }: Cell): string =>
      side ? this.words(text, SIDES[side], "bold") : this.words(text, "dim");
    const rows = [
      ...grid.map((row) => row.map(paint).join("").trimEnd()),
      ...legend.flatMap((line) => this.#rows(this.words(line), 2)),
    ];
    return rows.map((row) => `${this.words("│", TONES.books)} ${row}`);
  }

  aside(words: string): string[] {
    return this.#rows(stripControls(words), 0).map((row) => this.words(row, "dim"));
  }

  #card({ title, lines, tone = "books" }: Card): string[] {
    const all: Line[] = title ? [[{ text: title, style: "bold" }], ...lines] : lines;
    const painted = all.map((line) => spansOf(line).map(this.#span, this).join(""));
    return painted.flatMap((line) => this.#rows(line, 2)).map((row) => `${this.words("│", TONES[tone])} ${row}`);
  }

  #span(span: Span): string {
    if (typeof span === "string") return this.words(span);
    if ("channel" in span) return this.words(this.canvas.nameOf(span.channel), "underline");
    return "style" in span && this.canvas.colour
      ? this.words(span.text, SPAN_STYLES[span.style])
      : this.words(plain([span]));
  }

  #prose(prose: string): string[] {
    // The bar is the mark of the engine's cards, which prose must not be able to forge.
    const lines = stripControls(prose).replaceAll("│", "|").split("\n");
    return lines.flatMap((line) => this.#rows(this.canvas.colour ? this.#markdown(line) : line, 0));
  }

  #markdown(line: string): string {
    const [, heading] = /^#{1,6}\s+(.*)/.exec(line) ?? [];
    const styles: Style[] = heading ? ["bold"] : [];
    const opens: Record<string, Style> = { strong_open: "bold", em_open: "italic", s_open: "strikethrough" };
    const painted = markdown.parseInline(heading ?? line, {})[0]?.children?.map(({ type, nesting, content }) => {
      if (nesting > 0) styles.push(opens[type] ?? "reset");
      if (nesting < 0) styles.pop();
      return type === "code_inline" ? this.words(content, SPAN_STYLES.code) : this.words(content, ...styles);
    });
    return painted?.join("") ?? "";
  }

  #rows(painted: string, margin: number): string[] {
    const columns = this.canvas.columns();
    return painted
      .split("\n")
      .flatMap((line) => (columns ? wrap(line, Math.min(columns - 1, MAX_COLUMNS) - margin) : [line]));
  }
}
