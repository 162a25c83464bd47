import { diceText, oddsText } from "../text/dice.js";
import { COLON, inBrackets, type Locale } from "../text/language.js";
import { bold, code, type Line, type Span } from "../text/rich.js";
import { averageOf, chanceBetween, type Odds } from "./odds.js";

const MAX_ROWS = 20;
const BAR_WIDTH = 12;
/** In a long chart, each end's rarest totals are gathered into one row until they reach this chance. */
const TAIL_CHANCE = 0.002;

/** Shows the chance of meeting the target, the average, a chart, and whether the figures are exact. */
export function showOdds(odds: Odds, target: number | undefined, locale: Locale): Line[] {
  const { samples, isComparison } = odds;
  const toMeet = (lowest: number): Span => bold(percent(odds, lowest));
  // The margin is the greatest half-width that a 95% confidence interval can have.
  const method = samples ? oddsText.sampled(samples, (98 / Math.sqrt(samples)).toFixed(1)) : oddsText.exact;
  const footer = method[locale] + (odds.hint ? inBrackets(diceText.hints[odds.hint])[locale] : "");
  if (isComparison && target === undefined) return [[`${oddsText.holds[locale]}${COLON[locale]}`, toMeet(1)], footer];
  return [
    ...(target === undefined ? [] : [[`${oddsText.atLeast(target)[locale]}${COLON[locale]}`, toMeet(target)]]),
    [`${oddsText.average[locale]}${COLON[locale]}${samples ? "≈" : ""}`, bold(Number(averageOf(odds).toFixed(2)))],
    ...chart(odds),
    footer,
  ];
}

/** Shows 0% and 100% only for what is impossible or certain, which a sample cannot prove. */
function percent(odds: Odds, lowest: number, highest = Infinity): string {
  const isInside = ([total]: [number, number]): boolean => total >= lowest && total <= highest;
  if (!odds.samples && odds.chances.every(isInside)) return "100%";
  if (!odds.samples && !odds.endless && !odds.chances.some(isInside)) return "0%";
  const value = chanceBetween(odds, lowest, highest) * 100;
  if (value < 0.05) return "<0.1%";
  return value >= 99.95 ? ">99.9%" : `${value.toFixed(1)}%`;
}

function chart(odds: Odds): Line[] {
  const rows = rangesOf(odds).map(([lowest, highest]) => ({
    label: labelOf(lowest, highest),
    chance: chanceBetween(odds, lowest, highest),
    share: percent(odds, lowest, highest),
  }));
  const tallest = Math.max(...rows.map(({ chance }) => chance));
  const width = Math.max(...rows.map(({ label }) => label.length));
  return rows.map(({ label, chance, share }) => {
    const bar = "█".repeat(Math.round((chance / tallest) * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    return [code(`${bar} ${label.padStart(width)} ${share.padStart(6)}`)];
  });
}

function labelOf(lowest: number, highest: number): string {
  if (lowest === -Infinity) return `≤${highest}`;
  if (highest === Infinity) return `≥${lowest}`;
  return lowest === highest ? String(lowest) : `${lowest}…${highest}`;
}

/** Returns a row for each total if there are few, and otherwise rows for ranges of equal width. */
function rangesOf({ chances }: Odds): [lowest: number, highest: number][] {
  if (chances.length <= MAX_ROWS) return chances.map(([total]) => [total, total]);
  const from = firstTotalPastTail(chances);
  const to = firstTotalPastTail(chances.toReversed());
  const width = Math.ceil((to - from + 1) / MAX_ROWS);
  const count = Math.ceil((to - from + 1) / width);
  const [least = from] = chances[0] ?? [];
  const [most = to] = chances.at(-1) ?? [];
  return Array.from({ length: count }, (_, row) => {
    const lowest = from + row * width;
    const isLast = row === count - 1;
    const gathersLow = row === 0 && least < from && !isLast;
    return [
      gathersLow ? -Infinity : row === 0 ? least : lowest,
      isLast ? (most > to ? Infinity : most) : lowest + width - 1,
    ];
  });
}

function firstTotalPastTail(chances: Odds["chances"]): number {
  let sum = 0;
  for (const [total, chance] of chances) {
    sum += chance;
    if (sum >= TAIL_CHANCE) return total;
  }
  return 0;
}
