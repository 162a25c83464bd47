import { type Pdf, readPdf } from "../../base/pdf.js";
import { oneLine, plainKey } from "../../base/strings.js";
import { bookText } from "../../text/adventures.js";
import { refuse } from "../../text/refusal.js";
import { BOOK_LIMITS, type BookText, type OnPage } from "./extract.js";
import { commonest, headingOf, markHeadings } from "./headings.js";
import { linesOfPage, type PageLine, type Run, UNSPACED, withoutRunningHeads } from "./page-layout.js";

/** A scan may have a stamp or a page number as text, but seldom this many characters. */
const BLANK_PAGE = 12;
/** This is the cosine of about 25 degrees, by which a handout may be tilted. */
const LEAST_UPRIGHT = 0.9;
const MOST_BLANK = 0.8;
const MOST_GARBLED = 0.1;
const MOST_ALPHABETS = 12;
const GARBLED = /[\p{Co}\ufffd]|(?!\s)\p{Cc}/gu;
/** Browsers print some Chinese characters as the radicals that look like them, and typesetters join letters. */
const LOOK_ALIKES = /[\u2e80-\u2fdf\ufb00-\ufb06]/g;
/** Where this many pages have no heading, the pages themselves are the sections. */
const PAGES_TO_A_HEADING = 3;
const CONTENTS_LINE = /(?:[.·…] ?){6}\s*\d+$/;
/** A short PDF with this many boxes to fill in is a character sheet. */
const SHEET = { pages: 10, fields: 20 };

type Bookmarks = Awaited<ReturnType<Pdf["getOutline"]>>;

async function runsOf(pdf: Pdf, number: number): Promise<{ runs: Run[]; height: number }> {
  const page = await pdf.getPage(number);
  const { items: all } = await page.getTextContent();
  page.cleanup();
  const items = all.flatMap((item) => ("str" in item && item.str.trim() ? item : []));
  const angleOf = ({ transform: [a, b] }: (typeof items)[number]): number => (Math.atan2(b, a) * 180) / Math.PI;
  // The page is turned so that most of its text is upright. What then lies askew is a watermark or a tab.
  const rotation =
    commonest(
      items,
      (item) => Math.round(angleOf(item) / 90) * 90,
      ({ str }) => str.length,
    ) ?? 0;
  const viewport = page.getViewport({ scale: 1, rotation });
  const runs = items.flatMap((item): Run[] => {
    if (Math.cos(((angleOf(item) - rotation) * Math.PI) / 180) < LEAST_UPRIGHT) return [];
    const [, , c, d, e, f] = item.transform as [number, number, number, number, number, number];
    const [left = 0, y = 0] = viewport.convertToViewportPoint(e, f) as number[];
    const text = item.str.replace(LOOK_ALIKES, (letter) => letter.normalize("NFKC"));
    const size = Math.max(1, Math.round(Math.hypot(c, d) * 2) / 2);
    return [{ text, size, left, right: left + item.width, y, font: item.fontName }];
  });
  return { runs, height: viewport.height };
}

/** A font with no table of its letters gives its glyphs' numbers, which read as control codes or as every alphabet at once. */
function isGarbled(text: string): boolean {
  const foreign = text.match(/[\u0500-\u1dff]/g) ?? [];
  const isBabel = new Set(foreign.map((letter) => letter.charCodeAt(0) >> 7)).size > MOST_ALPHABETS;
  return (text.match(GARBLED)?.length ?? 0) + (isBabel ? foreign.length : 0) > text.length * MOST_GARBLED;
}

/** A heading may be set in several lines. */
function withWholeHeadings(lines: PageLine[], bookmarked: Set<PageLine>): PageLine[] {
  const whole: PageLine[] = [];
  for (const line of lines) {
    const last = whole.at(-1);
    const isNext = last && line.y > last.y && line.y - last.y < line.size * 1.45;
    if (isNext && last.level && line.level && last.size === line.size && !bookmarked.has(last) && !bookmarked.has(line))
      Object.assign(last, { text: last.text + spaceBetween(last.text, line.text) + line.text, y: line.y });
    else whole.push(line);
  }
  return whole;
}

function withPageHeadings(pages: PageLine[][]): PageLine[] {
  return pages.flatMap((lines, i) => {
    const isBare = !pages
      .slice(Math.max(0, i + 1 - PAGES_TO_A_HEADING), i + 1)
      .flat()
      .some(({ level }) => level);
    const [first] = lines;
    return first && isBare && pages.length > PAGES_TO_A_HEADING
      ? [{ ...first, text: `p. ${i + 1}`, level: 6 }, ...lines]
      : lines;
  });
}

/** Gives each bookmark's level to the line that has its title, or puts the title at the head of its page. */
async function markBookmarks(pdf: Pdf, pages: PageLine[][], bookmarks: Bookmarks | null, level = 1): Promise<void> {
  const keyOf = (text: string): string => plainKey(text).replace(/[^\p{L}\p{N}]/gu, "");
  for (const { title, dest, items } of bookmarks ?? []) {
    const [target] = (typeof dest === "string" ? await pdf.getDestination(dest) : dest) ?? [];
    const index = typeof target === "number" ? target : await pdf.getPageIndex(target).catch(() => -1);
    const [lines, key, text] = [pages[index] ?? [], keyOf(title), oneLine(title)];
    const free = lines.filter((line) => !line.level && keyOf(line.text)).sort((a, b) => b.size - a.size);
    const isPart = (line: PageLine): boolean =>
      key.includes(keyOf(line.text)) && keyOf(line.text).length * 3 > key.length;
    const line = free.find((one) => keyOf(one.text) === key) ?? free.find(isPart);
    const [first] = lines;
    if (line) {
      const rest = (one: PageLine): boolean => one !== line && one.size === line.size && isPart(one);
      const beside = lines.slice(Math.max(0, lines.indexOf(line) - 1), lines.indexOf(line) + 2);
      for (const part of keyOf(line.text) === key ? [] : beside.filter(rest)) lines.splice(lines.indexOf(part), 1);
      Object.assign(line, { text, level });
    } else if (first && key)
      lines.splice(lines.findLastIndex(({ size }) => !size) + 1, 0, { ...first, text, level, size: 0 });
    await markBookmarks(pdf, pages, items, level + 1);
  }
}

const spaceBetween = (before: string, after: string): string =>
  UNSPACED.test(before.at(-1) ?? "") || UNSPACED.test(after[0] ?? "") ? "" : " ";

/** Says whether a line only goes on with the one before, which had no room for its first word. */
function isWrapped(before: PageLine, line: PageLine, leading: number): boolean {
  if (before.level || line.level || Math.abs(before.size - line.size) > 1) return false;
  if (`${before.text}${line.text}`.includes("\t")) return false;
  const isBelow = line.column === before.column;
  if (isBelow && line.y - before.y > line.size * leading * 1.3) return false;
  if (/^\p{Ll}/u.test(line.text) || /\p{L}[-\u00ad\u2010]$/u.test(before.text)) return true;
  const isUnfinished = !/[.!?:。！？：”"]$/.test(before.text);
  // A capital may begin a field or a feature of a stat block, so it goes on only from the middle of a sentence.
  const isFresh = /^\p{Lu}/u.test(line.text) && (line.lead || !/[\p{Ll},]$/u.test(before.text));
  if ((isFresh && !UNSPACED.test(line.text)) || /^[•●▪*-]|^\d+[.、] /.test(line.text)) return false;
  if (isBelow ? line.left - before.left > line.size * 0.7 && !isUnfinished : !isUnfinished) return false;
  const word = UNSPACED.test(line.text[0] ?? "") ? 2 : (line.text.split(" ", 1)[0]?.length ?? 0);
  const needed = ((word + 1) / line.text.length) * (line.right - line.left);
  const { left, right } = before.column;
  return right - before.right < needed && right - left > before.size * 14;
}

function markdownOf(lines: PageLine[]): string {
  // A hyphen at the end of a line stays if the book has the word with a hyphen elsewhere.
  const compounds = new Set(lines.flatMap(({ text }) => text.toLowerCase().match(/\p{L}+-\p{L}+/gu) ?? []));
  const steps = lines.map(({ y, size }, i) => Math.round(((y - (lines[i - 1]?.y ?? y)) / size) * 10) / 10);
  const leading = commonest(steps, Number, (step) => Number(step > 0.9 && step < 3.2)) || 1.2;
  const parts: string[] = [];
  for (const [i, line] of lines.entries()) {
    const before = lines[i - 1];
    const { level, lead } = line;
    const text = line.text.replace(GARBLED, "");
    if (before && isWrapped(before, line, leading)) {
      const last = parts.pop() ?? "";
      const [, stem] = /(\p{L}+)[-\u00ad\u2010]$/u.exec(last) ?? [];
      const [rest] = /^\p{Ll}+/u.exec(text) ?? [];
      const isBroken = stem && rest && !compounds.has(`${stem}-${rest}`.toLowerCase());
      parts.push(isBroken ? last.slice(0, -1) : stem ? last : last + spaceBetween(last, text), text);
      continue;
    }
    const isApart = level || before?.level || (before && Math.abs(line.y - before.y) > line.size * leading * 1.2);
    const isLead = /^\p{Lu}.{1,60}[.:]$/u.test(lead) && text.startsWith(lead);
    const words = isLead ? `**${lead}**${text.slice(lead.length)}` : text.replace(/^(?=#|```)/, "\\");
    parts.push(isApart ? "\n\n" : "\n", level ? headingOf(level, oneLine(text)) : words);
  }
  return `${parts.join("").replaceAll("\u00ad", "").trim()}\n`;
}

export function readPdfBook(bytes: Uint8Array, onPage: OnPage): Promise<BookText> {
  return readPdf(bytes, BOOK_LIMITS, async (pdf) => {
    const all = pdf.numPages;
    const lengthOf = (runs: Run[]): number => runs.reduce((sum, { text }) => sum + text.length, 0);
    const fields = all <= SHEET.pages ? await (await pdf.getPage(1)).getAnnotations() : [];
    if (fields.filter(({ subtype }) => subtype === "Widget").length >= SHEET.fields) refuse(bookText.isSheet);
    const drawn = [];
    for (let number = 1; number <= all; number++) {
      const page = await runsOf(pdf, number);
      drawn.push(page);
      if (lengthOf(page.runs) >= BLANK_PAGE) onPage(number, all);
    }
    const bodies = withoutRunningHeads(drawn);
    const blank = bodies.filter((runs) => lengthOf(runs) < (all > 1 ? BLANK_PAGE : 1)).length;
    if (blank > all * MOST_BLANK) refuse(bookText.scanned);
    if (isGarbled(bodies.flatMap((runs) => runs.map(({ text }) => text)).join(""))) refuse(bookText.garbled);

    const pages = bodies.map((runs) => linesOfPage(runs).filter(({ text }) => !CONTENTS_LINE.test(text)));
    await markBookmarks(pdf, pages, await pdf.getOutline());
    const named = new Set(pages.flat().filter(({ level }) => level));
    const font = commonest(
      bodies.flat(),
      (run) => run.font,
      ({ text }) => text.length,
    );
    for (const line of pages.flat()) line.isSetOff = line.fonts.every((one) => one !== font);
    markHeadings(pages.flat());
    const lines = withPageHeadings(pages.map((page) => withWholeHeadings(page, named)));
    return { text: markdownOf(lines), pages: { all, blank } };
  });
}
