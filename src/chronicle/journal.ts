import { isThread, type JournalItem, type JournalKind, latestItems, openThreads } from "../store/journal.js";
import type { Ledger } from "../store/ledger.js";
import { journalText } from "../text/journal.js";
import { type Locale, listOf } from "../text/language.js";
import { bold, type Span } from "../text/rich.js";

export type SectionName = keyof typeof journalText.sections;

const KINDS: Record<SectionName, JournalKind[]> = {
  quests: ["quest"],
  promises: ["promise", "debt"],
  people: ["person"],
  places: ["place"],
};
export const SECTION_NAMES = Object.keys(KINDS) as SectionName[];

/** Lists a section's open threads, and then up to `limit` more of each of its kinds, the latest first. */
export function sectionItems(ledger: Ledger, section: SectionName, limit = -1): JournalItem[] {
  const open = openThreads(ledger).filter(({ kind }) => KINDS[section].includes(kind));
  const latest = KINDS[section].flatMap((kind) => latestItems(ledger, kind, limit < 0 ? limit : limit + open.length));
  const others = latest.filter(({ key }) => !open.some((thread) => thread.key === key));
  return [...open, ...others.sort((a, b) => b.turn - a.turn)];
}

/** `corrector` is the name to show for whoever corrected it. */
export function describeItem(item: JournalItem, locale: Locale, corrector?: string): Span[] {
  const { kind, name, text, done, since, correctedBy } = item;
  const notes = listOf([
    ...(isThread(kind) ? [done ? journalText.finished : journalText.open] : []),
    journalText.since(since),
    ...(correctedBy ? [corrector ? journalText.correctedBy(corrector) : journalText.corrected] : []),
  ]);
  return [...(isThread(kind) ? [done ? "✅ " : "🔸 "] : []), bold(name), ` ${text} · ${notes[locale]}`];
}
