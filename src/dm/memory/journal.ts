import { oneLine } from "../../base/strings.js";
import { isThread, type JournalItem, latestItems, openThreads } from "../../store/journal.js";
import type { Ledger } from "../../store/ledger.js";
import { escapeText, tag } from "../markup.js";
import { fitLines } from "./fit.js";

const MAX_CORRECTED = 5;

/** Shows a model some of the journal within `room` bytes. Texts are cut short before any item is left out. */
export function journalTag(items: JournalItem[], room: number): string[] {
  const lines = [...new Map(items.map((item) => [item.key, item])).values()].map(
    ({ kind, name, text, done, since, correctedBy }) => {
      const state = isThread(kind) ? `${done ? "finished" : "open"} ${kind}` : kind;
      return escapeText(
        oneLine(`${state} "${name}"${correctedBy ? " (a player's wording)" : ""}: ${text} (turn ${since})`),
      );
    },
  );
  return lines.length ? [tag("journal", {}, `\n${fitLines(lines, room).join("\n")}\n`)] : [];
}

/** The DM is given the open threads, and the latest people and places that players have put right. */
export function journalForDm(ledger: Ledger, room: number): string[] {
  const corrected = latestItems(ledger, "corrected", MAX_CORRECTED).filter(({ kind }) => !isThread(kind));
  return journalTag([...openThreads(ledger), ...corrected], room);
}
