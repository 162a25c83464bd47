import { isByPerson, isKnown } from "../../store/entries.js";
import type { Ledger } from "../../store/ledger.js";
import { type Note, notesLabelled, replacedNote } from "../../store/notes.js";
import { wasNarrated } from "../../store/search.js";
import { type Summary, storyUpTo } from "../../store/summaries.js";
import { foldCase, termsOf } from "../../store/terms.js";
import { escapeText, tag } from "../markup.js";

const MAX_CORRECTIONS = 20;
const MAX_VERSIONS = 10;
const NAME = /^(?:\p{Lu}[\p{L}\p{N}'’-]*(?: |$)){1,3}$|^\p{sc=Han}{1,4}$/u;
/** A correction often names what it corrects, as in "Otto, not Odo". */
const DENIAL = /,? \(?(?:not|formerly) \p{Lu}[\p{L}'’-]*\)?|[,，]?而?不是\p{sc=Han}{1,4}/gu;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** A person changed a note, and all of this may be told to the table. `id` is the new note's entry. */
export interface Correction {
  id: number;
  about?: string;
  was: string;
  now: string;
}

/** Returns the latest notes of the table's that stand as a person wrote them, newest first. */
export function correctedNotes(ledger: Ledger): Note[] {
  return notesLabelled(ledger, { kind: "by", name: "person" }, null, MAX_CORRECTIONS);
}

/** Lists what a note said before, back to what a model wrote. */
function earlierTexts(ledger: Ledger, note: Note, left = MAX_VERSIONS): string[] {
  const old = left && isByPerson(note.body) ? replacedNote(ledger, note) : undefined;
  return old ? [old.body.text, ...earlierTexts(ledger, old, left - 1)] : [];
}

/** Finds the one name that a text spells anew, wherever it stands, if nothing else has changed. */
function respelling(was: string, now: string): Pick<Correction, "was" | "now"> | undefined {
  const [old = [], latest = []] = [was, now].map((text) => [...segmenter.segment(text)].map(({ segment }) => segment));
  for (const end of [0, -1])
    while (old.length && old.at(end) === latest.at(end)) for (const words of [old, latest]) words.splice(end, 1);
  const candidates = [old.length + latest.length, 1].map((length) => ({
    was: old.slice(0, length).join(""),
    now: latest.slice(0, length).join(""),
  }));
  return candidates.find((one) => NAME.test(one.was) && NAME.test(one.now) && was.split(one.was).join(one.now) === now);
}

/** Of a secret note, only a new spelling for a narrated name is passed on. Another known name may be a new secret. */
export function publicCorrections(ledger: Ledger): Correction[] {
  return correctedNotes(ledger).flatMap((note) => {
    const { id, turn, body } = note;
    const isNarrated = (name: string): boolean => {
      const { words } = termsOf(name);
      return words.length > 0 && words.every((word) => wasNarrated(ledger, word, id));
    };
    return earlierTexts(ledger, note).flatMap((was) => {
      if (isKnown(body)) return { id, about: body.about, was, now: body.text };
      const names = respelling(was, body.text.replace(DENIAL, ""));
      const isTold =
        names && (isNarrated(names.was) || ledger.latest("narration", 1, turn)[0]?.body.text.includes(names.was));
      return isTold && !isNarrated(names.now) ? { id, ...names } : [];
    });
  });
}

/** Keeps the corrections that take out a word which the text has. */
export function touching(corrections: Correction[], text: string): Correction[] {
  const folded = foldCase(text);
  return corrections.filter(({ was, now }) =>
    termsOf(was).words.some((word) => folded.includes(word) && !foldCase(now.replace(DENIAL, "")).includes(word)),
  );
}

export function correctionTag({ about, was, now }: Correction): string {
  return tag("correction", { about, was }, escapeText(now));
}

/** Finds a summary in use that a later correction bears on. */
export function nextToCorrect(ledger: Ledger): Summary | undefined {
  const corrections = publicCorrections(ledger);
  if (!corrections.length) return undefined;
  const isOutdated = ({ id, body }: Summary): boolean => touching(corrections, body.text).some((one) => one.id > id);
  // A request and a recap stop short of the newest turns, and so may use narrower summaries.
  return [0, 8, 16, 24].flatMap((back) => storyUpTo(ledger, ledger.lastTurn - back)).find(isOutdated);
}
