import { nameKey } from "../base/strings.js";
import { type ArchivistReply, archivistRequest, parseArchivistReply } from "../dm/memory/archivist.js";
import { newNote } from "../dm/memory/notes.js";
import { findNotes } from "../dm/memory/recall.js";
import { type PublicTurn, publicTurns, summaryTags, transcriptOf } from "../dm/memory/summaries.js";
import { ModelFailure } from "../dm/model.js";
import { stemsOf, thingKey } from "../game/names.js";
import { clamp } from "../game/sheet-changes.js";
import { type Body, isByPerson, isKnown } from "../store/entries.js";
import { isThread, journalItem, journalReadThrough, keyOfName, latestItems, openThreads } from "../store/journal.js";
import type { Ledger } from "../store/ledger.js";
import { latestNotes, type Note, noteByKey, notesLabelled } from "../store/notes.js";
import { MAX_TURNS_ARCHIVED, storyUpTo } from "../store/summaries.js";
import { askCheapModel } from "./cheap-model.js";
import type { OpenCampaign } from "./open-campaign.js";
import type { Writer } from "./writer.js";

const KNOWN_NOTES_PER_TURN = 8;
const MAX_NOTES_COMPARED = 200;
const KNOWN_ITEMS_PER_KIND = 30;
const SUMMARY_BYTES = 14_000;
/** A note says nothing new if this share of its words is in one that the DM wrote in the same turns. */
const REPEATED_SHARE = 0.75;

/** The DM writes with secrets in sight, so none of its notes goes into the request that the journal comes from. */
const isFromOpenPlay = ({ body }: Note): boolean => isKnown(body) && body.by !== "dm";

/** Finds the notes that some turns touch, for the archivist to keep or replace. */
function knownNotes(ledger: Ledger, turns: PublicTurn[]): Note[] {
  const found = turns.flatMap(({ messages, narration }) => {
    const text = [...messages.map(({ who, text }) => `${who} ${text}`), narration].join("\n");
    return findNotes({ ledger, whisper: null }, text).slice(0, KNOWN_NOTES_PER_TURN).filter(isFromOpenPlay);
  });
  return [...new Map(found.map((note) => [note.id, note])).values()];
}

/**
 * Has the archivist read a block that ends with this turn, for notes and for the journal. Where the journal is further
 * behind, as in a campaign that is older than it, summaries stand in for the rest, so one call always catches up.
 */
export async function archive(
  table: OpenCampaign,
  turn: number,
  signal: AbortSignal,
): Promise<(writer: Writer) => void> {
  const { ledger } = table;
  const read = journalReadThrough(ledger);
  const from = Math.max(read, turn - MAX_TURNS_ARCHIVED) + 1;
  const turns = publicTurns(ledger, { from, through: turn }, table.rules);
  const skipped = from > read + 1 ? storyUpTo(ledger, turn).filter((summary) => summary.turn > read) : [];
  const met = (["person", "place"] as const).flatMap((kind) => latestItems(ledger, kind, KNOWN_ITEMS_PER_KIND));
  const material = {
    notes: knownNotes(ledger, turns),
    journal: [...openThreads(ledger), ...met],
    story: [...summaryTags(skipped, SUMMARY_BYTES), transcriptOf(turns)],
  };
  const ask = (formatted: boolean): Promise<string> =>
    askCheapModel(table, archivistRequest(table.env.cheapModel, material, formatted), signal);
  const reply = await ask(true).catch((error: unknown) => {
    // Not every model server accepts an output format.
    if (error instanceof ModelFailure && error.kind === "rejected") return ask(false);
    throw error;
  });
  const { notes, journal } = parseArchivistReply(reply);
  return (writer) => {
    writer.append([...notesFrom(ledger, notes, from, turn), ...itemsFrom(ledger, journal, read + 1, turn)], { turn });
    const open = journal && openThreads(ledger).map(({ key }) => key);
    writer.append([{ type: "notesTaken", from, open }], { turn });
  };
}

function repeats(text: string, { about, text: written }: Note["body"]): boolean {
  const [subject, theirs] = [stemsOf(about), stemsOf(written)];
  const own = [...stemsOf(text)].filter((stem) => !subject.has(stem));
  return own.length > 0 && own.filter((stem) => theirs.has(stem)).length >= REPEATED_SHARE * own.length;
}

function notesFrom(ledger: Ledger, notes: ArchivistReply["notes"], from: number, turn: number): Body[] {
  // The archivist cannot be shown these, so what it says again is taken out here.
  const dms = latestNotes(ledger, MAX_NOTES_COMPARED).filter(
    (note) => note.turn >= from && note.body.by === "dm" && isKnown(note.body),
  );
  return notes.flatMap(({ about, note: text, replaces }) => {
    const kept = notesLabelled(ledger, { kind: "subject", name: nameKey(about) }, null, MAX_NOTES_COMPARED);
    if (kept.some(({ body }) => isKnown(body) && nameKey(body.text) === nameKey(text))) return [];
    const old = noteByKey(ledger, replaces, null);
    const isAbout = ({ body }: Note): boolean => nameKey(`${body.about} ${body.text}`).includes(nameKey(about));
    if (!old && dms.some((note) => isAbout(note) && repeats(text, note.body))) return [];
    // The archivist may not replace a person's correction, a secret, or a note from after these turns.
    if (old && (old.turn > turn || isByPerson(old.body) || !isKnown(old.body))) return [];
    return [newNote(ledger, turn, { about, text, by: "archivist", replaces: old?.body.key, known: true })];
  });
}

function itemsFrom(ledger: Ledger, items: ArchivistReply["journal"] = [], from: number, through: number): Body[] {
  const titleOf = (name: string): string => thingKey(name.replace(/\p{P}/gu, ""));
  const open = openThreads(ledger);
  return items.map(({ turn, ...given }) => {
    // A thread that came back under another kind or spelling would be a new one, and the old one never finished.
    const own = keyOfName(ledger, given.kind, given.name);
    const isNew = isThread(given.kind) && !journalItem(ledger, own);
    const meant = isNew ? open.find(({ name }) => titleOf(name) === titleOf(given.name)) : undefined;
    const [key, item] = [meant?.key ?? own, { ...given, kind: meant?.kind ?? given.kind }];
    return { type: "journal", key, ...item, since: journalItem(ledger, key)?.since ?? clamp(turn, from, through) };
  });
}
