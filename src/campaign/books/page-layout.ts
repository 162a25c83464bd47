import { bodySizeOf, type Typeset } from "./headings.js";

// A PDF has no lines or columns, only runs of letters at places. Distances here are in ems unless they are coordinates.

/** A wider gap than this parts two cells or two columns. */
const CELL_GAP = 0.9;
const WORD_GAP = 0.12;
/** A line of a column of prose is at least this wide, and most cells of a table are not. */
const PROSE_WIDTH = 9;
/** Running heads lie in this share of a page's height, and on at least this share of the pages. */
const MARGIN = 0.09;
const RUNNING_SHARE = 0.3;
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]/u;

export interface Run extends Typeset {
  left: number;
  right: number;
  /** The baseline is measured down from the top of the page. */
  y: number;
  font: string;
}

export interface PageLine extends Run {
  /** The line begins with these words in a font of their own. */
  lead: string;
  fonts: string[];
  /** The lines of its column begin and end here. */
  column: { left: number; right: number };
}

/** A footnote's mark is raised by half of the larger type's size. */
const isLevel = (a: Run, b: Run): boolean =>
  Math.abs(a.y - b.y) < Math.min(Math.max(a.size, b.size) * 0.6, Math.min(a.size, b.size));

function rowsOf<Part extends Run>(parts: Part[]): Part[][] {
  const rows: [Part, ...Part[]][] = [];
  for (const part of parts.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && isLevel(row[0], part)) row.push(part);
    else rows.push([part]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

function gapBetween(before: Run, after: Run): string {
  const gap = (after.left - before.right) / Math.min(before.size, after.size);
  if (gap > CELL_GAP * 2) return "\t";
  const isUnspaced = UNSPACED.test(before.text.at(-1) ?? "") && UNSPACED.test(after.text[0] ?? "");
  return gap > (isUnspaced ? CELL_GAP / 2 : WORD_GAP) ? " " : "";
}

function joined(row: Run[]): Omit<PageLine, "column"> {
  const [first] = row as [Run];
  const textOf = (runs: Run[]): string =>
    runs.reduce((text, run, i) => text + (i ? gapBetween(runs[i - 1] as Run, run) : "") + run.text, "");
  const change = row.findIndex(({ font }) => font !== first.font);
  const right = Math.max(...row.map((run) => run.right));
  // A Chinese heading is often spaced out, and small capitals are capitals in two sizes.
  const text = textOf(row).replace(/^\p{sc=Han}(?:\s\p{sc=Han})+$/u, (spaced) => spaced.replaceAll(" ", ""));
  const isCapitals = /\p{Lu}{2}/u.test(text) && !/[\p{Ll}\p{Lo}]/u.test(text);
  const size = isCapitals ? Math.max(...row.map((run) => run.size)) : bodySizeOf(row);
  const lead = textOf(row.slice(0, Math.max(0, change)));
  return { ...first, text, size, right, lead, fonts: row.map(({ font }) => font) };
}

/** An outline or a shadow is the same letters drawn again, perhaps in other runs. */
function withoutRepeats(row: Run[]): Run[] {
  const kept: Run[] = [];
  for (const run of row) {
    const last = kept.at(-1);
    const overlaps = last && last.right - run.left > run.size * 0.4;
    const before = overlaps ? kept.slice(-4).reduce((all, { text }) => all + text, "") : "";
    if (before.includes(run.text) && last && run.right < last.right + run.size * 0.4) continue;
    let shared = Math.min(before.length, run.text.length);
    while (!before.endsWith(run.text.slice(0, shared))) shared--;
    kept.push({ ...run, text: run.text.slice(shared) });
  }
  return kept;
}

/** A paragraph's large first letter belongs to the first of the lines beside it. */
function withInitialsJoined(runs: Run[]): Run[] {
  const body = bodySizeOf(runs);
  const initials = new Set<Run>();
  for (const initial of runs.filter(({ text, size }) => size > body * 2 && /^\p{Lu}$/u.test(text))) {
    const { y, right, size } = initial;
    const isBeside = (run: Run): boolean =>
      run.size < size / 2 && Math.abs(run.left - right) < size / 2 && run.y > y - size && run.y <= y;
    const [first] = runs.filter(isBeside).sort((a, b) => a.y - b.y);
    if (first && initials.add(initial)) first.text = initial.text + first.text;
  }
  return runs.filter((run) => !initials.has(run));
}

/** A phrase is a row's runs up to a wide gap. */
type Phrase = Run & { runs: Run[] };

function phrasesOf(runs: Run[]): Phrase[] {
  const groups: Run[][] = [];
  for (const row of rowsOf(runs)) {
    let last: Run | undefined;
    for (const run of withoutRepeats(row)) {
      if (last && run.left - last.right < CELL_GAP * Math.min(last.size, run.size)) groups.at(-1)?.push(run);
      else groups.push([run]);
      last = run;
    }
  }
  return groups.map((group) => ({ ...joined(group), runs: group }));
}

const isProse = ({ left, right, size }: Run): boolean => right - left > PROSE_WIDTH * size;
const spans = ({ left, right }: Run, x: number): boolean => left < x && right > x;

/** Finds the left edge of a second column: many lines of prose begin there, with prose to their left and little across. */
function gutterOf(phrases: Phrase[]): number | undefined {
  const lengthOf = (some: Phrase[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const edges = [...new Set(phrases.map(({ left }) => Math.floor(left) - 1))]
    .map((x) => ({ x, across: phrases.filter((phrase) => spans(phrase, x)) }))
    .sort((a, b) => a.across.length - b.across.length || b.x - a.x);
  const isGutter = ({ x, across }: (typeof edges)[number]): boolean => {
    const all = phrases.filter(({ right }) => right <= x);
    const before = all.filter(isProse);
    if (lengthOf(before) * 2 <= lengthOf(all)) return false;
    const isBeside = (one: Run): boolean => before.some(({ y }) => Math.abs(y - one.y) < one.size * 3);
    const beside = phrases.filter((one) => one.left >= x && isProse(one) && isBeside(one));
    // Where lines run across between those that stand side by side, these are the cells of a table.
    const within = across.filter(({ y }) => y > (beside[0]?.y ?? 0) && y < (beside.at(-1)?.y ?? 0));
    return beside.length >= 2 && within.length <= beside.length;
  };
  return edges.find(isGutter)?.x;
}

/** Reads down one column and then the next, between the lines that run across both. */
function inReadingOrder(phrases: Phrase[], isSplit = false): PageLine[] {
  const x = isSplit ? undefined : gutterOf(phrases);
  if (x === undefined) {
    const lines = rowsOf(phrases).map((row) => joined(row.flatMap(({ runs }) => runs)));
    const column = {
      left: Math.min(...lines.map(({ left }) => left)),
      right: Math.max(...lines.map(({ right }) => right)),
    };
    return lines.map((line) => ({ ...line, column }));
  }
  const bands: { isWide: boolean; phrases: Phrase[] }[] = [];
  for (const row of rowsOf(phrases)) {
    const isWide = row.some((phrase) => spans(phrase, x));
    if (bands.at(-1)?.isWide !== isWide) bands.push({ isWide, phrases: [] });
    bands.at(-1)?.phrases.push(...row);
  }
  return bands.flatMap(({ isWide, phrases: band }) => {
    const sides = [band.filter(({ left }) => left < x), band.filter(({ left }) => left >= x)];
    return isWide || !band.some(isProse) ? inReadingOrder(band, true) : sides.flatMap((side) => inReadingOrder(side));
  });
}

export const linesOfPage = (runs: Run[]): PageLine[] => inReadingOrder(phrasesOf(withInitialsJoined(runs)));

/** A numbered heading or a sentence can follow the page's number by chance. */
const IS_CONTENT = /[.!?。！？]$|^(?:room|area|chapter|section|scene|location) \d|^第 ?\d+ ?[^頁页\d ]/i;

/** Takes out the heads, feet and page numbers: small type that stands apart in a margin, in a row that keeps recurring. */
export function withoutRunningHeads(pages: { runs: Run[]; height: number }[]): Run[][] {
  const body = bodySizeOf(pages.flatMap(({ runs }) => runs));
  const marginal = pages.flatMap(({ runs, height }, page) => {
    const inward = (from: number, to: number): number => (to - from) * Math.sign(height / 2 - from);
    const isInMargin = ({ y, size }: Run): boolean => Math.min(y, height - y) < height * MARGIN && size <= body * 1.25;
    const standsApart = ({ y: own }: Run): boolean =>
      !runs.some(({ y, size }) => inward(own, y) > size * 0.9 && inward(own, y) < size * 1.6);
    return rowsOf(runs.filter(isInMargin))
      .filter((row) => row.every((run) => run.size < body * 0.9 || standsApart(run)))
      .map((runs) => {
        const { text, y } = joined(runs);
        // A page number is the same on every page once the page's place in the file is taken from it.
        const numbered = [...(IS_CONTENT.test(text) ? "" : text).matchAll(/\d+/g)].map(
          ({ 0: digits }) => Number(digits) - page,
        );
        const words = text.replace(/\d+/g, "");
        const keys = [text, ...numbered.map((offset) => `${offset} ${words}`)];
        return { runs, row: Math.round(y / 4), keys };
      });
  });
  const dropped = new Set<Run>();
  for (const row of new Set(marginal.map((one) => one.row))) {
    const level = marginal.filter((one) => Math.abs(one.row - row) <= 1);
    const counts = new Map<string, number>();
    for (const key of level.flatMap(({ keys }) => [...new Set(keys)])) counts.set(key, (counts.get(key) ?? 0) + 1);
    const recurring = level.filter(({ keys }) => keys.some((key) => (counts.get(key) ?? 0) > 1));
    // A short chapter's head does not recur, but stands where the others do.
    const running = recurring.length * 2 > level.length ? level : recurring;
    if (recurring.length >= pages.length * RUNNING_SHARE)
      for (const run of running.flatMap(({ runs }) => runs)) dropped.add(run);
  }
  return pages.map(({ runs }) => runs.filter((run) => !dropped.has(run)));
}
