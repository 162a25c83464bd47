import { clip } from "../base/strings.js";
import { suffix } from "../game/describe-change.js";
import type { TurnRange } from "../store/summaries.js";
import { chronicleText } from "../text/chronicle.js";
import { LOCALES, type Locale } from "../text/language.js";
import type { Chapter, Turn } from "./chronicle.js";
import { openingOf } from "./prose.js";

const BREAK_MS = 3 * 3_600_000;
/** Without a minimum, a table that posts once a day would get a chapter for each turn. */
const MIN_TURNS = 8;
const MAX_TURNS = 60;
const MAX_NAME_LENGTH = 60;

type Titled = TurnRange & { title: string };

/** A chapter ends where the table took a long break. */
export function chaptersOf(turns: Turn[], titles: Titled[] = []): Chapter[] {
  const chapters: Omit<Chapter, "name">[] = [];
  for (const turn of turns) {
    const open = chapters.at(-1);
    if (open && open.turns.length < (turn.at - open.last.at >= BREAK_MS ? MIN_TURNS : MAX_TURNS)) {
      open.turns.push(turn);
      open.last = turn;
    } else chapters.push({ number: chapters.length + 1, first: turn, last: turn, turns: [turn] });
  }
  return chapters.map((chapter) => ({ ...chapter, name: nameOf(chapter, titles) }));
}

/** Takes the title whose turns are most nearly the chapter's, or else the words that the chapter opens with. */
function nameOf({ first, last, turns }: Omit<Chapter, "name">, titles: Titled[]): string {
  const fit = ({ from, through }: Titled): number =>
    (Math.min(through, last.number) - Math.max(from, first.number) + 1) /
    (Math.max(through, last.number) - Math.min(from, first.number) + 1);
  const [best] = titles.filter((one) => fit(one) > 0).sort((a, b) => fit(b) - fit(a));
  return best?.title ?? clip(chapterOpening(turns).split(/[,;:.!?](?: |$)|[，；：。！？]/)[0] ?? "", MAX_NAME_LENGTH);
}

export function chapterOpening(turns: Turn[]): string {
  const narration = turns.flatMap(({ passages }) => passages).find((passage) => passage.type === "narration");
  return openingOf(narration?.text ?? "");
}

export function chapterHeading({ number, name }: Chapter, locale: Locale): string {
  return chronicleText.chapter(number)[locale] + suffix(name);
}

const DATES = new Map(LOCALES.map((locale) => [locale, new Intl.DateTimeFormat(locale, { dateStyle: "long" })]));

/** Dates are in the host's time zone. */
export function datesOf(first: Turn, last: Turn, locale: Locale): string {
  // formatRange writes Chinese dates with slashes.
  return [...new Set([first, last].map(({ at }) => DATES.get(locale)?.format(at)))].join(" – ");
}

export function chapterCaption({ first, last }: Chapter, locale: Locale): string {
  return `${chronicleText.turns(first.number, last.number)[locale]} · ${datesOf(first, last, locale)}`;
}
