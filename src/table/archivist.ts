import { nameKey } from "../base/strings.js";
import { type ArchivistReply, archivistRequest, parseArchivistReply } from "../dm/memory/archivist.js";
import { newNote } from "../dm/memory/notes.js";
import { findNotes } from "../dm/memory/recall.js";
import { type PublicTurn, publicTurns, summaryTags, transcriptOf } from "../dm/memory/summaries.js";
import { ModelFailure } from "../dm/model.js";
import { clamp } from "../game/sheet-changes.js";
import { type Body, isByPerson, isKnown } from "../store/entries.js";
import { journalItem, journalReadThrough, keyOfName, latestItems, openThreads } from "../store/journal.js";
import type { Ledger } from "../store/ledger.js";
import { type Note, noteByKey, notesLabelled } from "../store/notes.js";
import { storyUpTo, TURNS_PER_BLOCK } from "../store/summaries.js";
import { askCheapModel } from "./cheap-model.js";
import type { OpenCampaign } from "./open-campaign.js";
import type { Writer } from "./writer.js";

const KNOWN_NOTES_PER_TURN = 8;
const MAX_NOTES_COMPARED = 200;
const KNOWN_ITEMS_PER_KIND = 30;
const SUMMARY_BYTES = 14_000;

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
  const from = Math.max(read, turn - TURNS_PER_BLOCK) + 1;
  const turns = publicTurns(ledger, { from, through: turn }, table.campaign.settings.rules);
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
    writer.append([...notesFrom(ledger, notes, turn), ...itemsFrom(ledger, journal, read + 1, turn)], { turn });
    const open = journal && openThreads(ledger).map(({ key }) => key);
    writer.append([{ type: "notesTaken", from, open }], { turn });
  };
}

function notesFrom(ledger: Ledger, notes: ArchivistReply["notes"], turn: number): Body[] {
  return notes.flatMap(({ about, note: text, replaces }) => {
    const kept = notesLabelled(ledger, { kind: "subject", name: nameKey(about) }, null, MAX_NOTES_COMPARED);
    if (kept.some(({ body }) => isKnown(body) && nameKey(body.text) === nameKey(text))) return [];
    const old = noteByKey(ledger, replaces, null);
    // The archivist may not replace a person's correction, a secret, or a note from after these turns.
    if (old && (old.turn > turn || isByPerson(old.body) || !isKnown(old.body))) return [];
    return [newNote(ledger, turn, { about, text, by: "archivist", replaces: old?.body.key, known: true })];
  });
}

function itemsFrom(ledger: Ledger, items: ArchivistReply["journal"] = [], from: number, through: number): Body[] {
  return items.map(({ turn, ...item }) => {
    const key = keyOfName(ledger, item.kind, item.name);
    return { type: "journal", key, ...item, since: journalItem(ledger, key)?.since ?? clamp(turn, from, through) };
  });
}
