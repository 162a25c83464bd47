import { clip, nameKey } from "../base/strings.js";
import { nextToCorrect, publicCorrections, touching } from "../dm/memory/corrections.js";
import { newNote } from "../dm/memory/notes.js";
import { findNotes } from "../dm/memory/recall.js";
import {
  archivistRequest,
  MAX_SUMMARY_LENGTH,
  outline,
  parseArchivistNotes,
  publicTurns,
  summaryRequest,
  summaryTags,
  transcriptOf,
} from "../dm/memory/summaries.js";
import { ModelFailure, type ModelRequest, textOf } from "../dm/model.js";
import { type Body, isByPerson, isKnown } from "../store/entries.js";
import type { Ledger } from "../store/ledger.js";
import { type Note, noteByKey, notesLabelled } from "../store/notes.js";
import { nextToArchive, nextToSummarise, type TurnRange } from "../store/summaries.js";
import type { OpenCampaign } from "./open-campaign.js";
import type { Table } from "./table.js";
import type { Writer } from "./writer.js";

const KNOWN_NOTES_PER_TURN = 8;
const MAX_NOTES_COMPARED = 200;
/** A backlog is worked off over several turns, so that it never spends the day's budget at once. */
const MAX_CALLS_AT_A_TIME = 4;
const MAX_BACKOFF_TURNS = 8;

/** Returns an empty string if the model would never answer this request, so that it is not retried. */
async function ask({ env: { model } }: OpenCampaign, request: ModelRequest, signal: AbortSignal): Promise<string> {
  try {
    const reply = await model?.respond(request, { signal });
    return reply && reply.stop_reason !== "refusal" ? textOf(reply).trim() : "";
  } catch (error) {
    if (error instanceof ModelFailure && error.kind === "too-long") return "";
    throw error;
  }
}

/** A summary that must be corrected comes first, and is its own only part. */
function nextSummary(ledger: Ledger): ReturnType<typeof nextToSummarise> {
  const outdated = nextToCorrect(ledger);
  return outdated ? { from: outdated.body.from, through: outdated.turn, parts: [outdated] } : nextToSummarise(ledger);
}

/** A summary is made from narration and never from players' messages, so that no erasure can cost the table one. */
async function summariseNext(table: OpenCampaign, signal: AbortSignal): Promise<(writer: Writer) => void> {
  const job = nextSummary(table.ledger);
  if (!job) return () => undefined;
  const { from, through: turn, parts } = job;
  const turns = parts.length ? [] : publicTurns(table.ledger, job).map((one) => ({ ...one, messages: [] }));
  const originals = [...parts.map(({ body }) => body.text), ...turns.map(({ narration }) => narration)];
  const corrections = touching(publicCorrections(table.ledger), originals.join("\n"));
  const material = parts.length ? summaryTags(parts).join("\n") : transcriptOf(turns);
  const request = summaryRequest(table.env.cheapModel, material, corrections);
  const written = originals.some(Boolean) && (await ask(table, request, signal));
  const text = clip(written || outline(originals), MAX_SUMMARY_LENGTH);
  const narrationOnly = (!corrections.length && parts.every(({ body }) => body.narrationOnly)) || undefined;
  return (writer) => writer.append([{ type: "summary", from, text, narrationOnly }], { turn });
}

/** Finds the notes that some turns touch, for the archivist to keep or replace. It is never shown a secret one. */
function knownNotes(ledger: Ledger, range: TurnRange): Note[] {
  const found = publicTurns(ledger, range).flatMap(({ messages, narration }) => {
    const text = [...messages.map(({ who, text }) => `${who} ${text}`), narration].join("\n");
    return findNotes({ ledger, whisper: null }, text, KNOWN_NOTES_PER_TURN).filter(({ body }) => isKnown(body));
  });
  return [...new Map(found.map((note) => [note.id, note])).values()];
}

async function archiveNext(table: OpenCampaign, signal: AbortSignal): Promise<(writer: Writer) => void> {
  const { ledger } = table;
  const range = nextToArchive(ledger);
  if (!range) return () => undefined;
  const { from, through: turn } = range;
  const [known, transcript] = [knownNotes(ledger, range), transcriptOf(publicTurns(ledger, range))];
  const askArchivist = (formatted: boolean): Promise<string> =>
    ask(table, archivistRequest(table.env.cheapModel, transcript, known, formatted), signal);
  const reply = await askArchivist(true).catch((error: unknown) => {
    // Not every model server accepts an output format.
    if (error instanceof ModelFailure && error.kind === "rejected") return askArchivist(false);
    throw error;
  });
  return (writer) => writer.append([...notesFrom(ledger, reply, turn), { type: "notesTaken", from }], { turn });
}

function notesFrom(ledger: Ledger, reply: string, turn: number): Body[] {
  return parseArchivistNotes(reply).flatMap(({ about, note: text, replaces }) => {
    const kept = notesLabelled(ledger, { kind: "subject", name: nameKey(about) }, null, MAX_NOTES_COMPARED);
    if (kept.some(({ body }) => isKnown(body) && nameKey(body.text) === nameKey(text))) return [];
    const old = noteByKey(ledger, replaces, null);
    // The archivist may not replace a person's correction, a secret, or a note from after these turns.
    if (old && (old.turn > turn || isByPerson(old.body) || !isKnown(old.body))) return [];
    return [newNote(ledger, turn, { about, text, by: "archivist", replaces: old?.body.key, known: true })];
  });
}

const JOBS = [
  { name: "a summary", due: nextSummary, run: summariseNext },
  { name: "the archivist", due: nextToArchive, run: archiveNext },
];

type Backoff = { length: number; left: number };

/** A failing job skips some turns before its next try. Reopening the table resets that. */
const backoffsByTable = new WeakMap<Table, Map<string, Backoff>>();

/** Starts any summary or note-taking that is due after a public turn or a correction. */
export function updateMemory(table: Table): void {
  if (!table.backgroundModel) return;
  const backoffs = backoffsByTable.get(table) ?? new Map<string, Backoff>();
  backoffsByTable.set(table, backoffs);
  for (const { name, due, run } of JOBS) {
    const backoff = backoffs.get(name);
    if ((backoff && --backoff.left > 0) || !due(table.ledger)) continue;
    table.jobs.start(name, async (signal) => {
      try {
        // A job reads notes of any age, and an erased one must not be written back.
        for (let call = 0; call < MAX_CALLS_AT_A_TIME && due(table.ledger); call++)
          await table.commitUnlessStale(Number.POSITIVE_INFINITY, () => run(table, signal));
        backoffs.delete(name);
      } catch (error) {
        const length = Math.min(2 * (backoff?.length ?? 0.5), MAX_BACKOFF_TURNS);
        backoffs.set(name, { length, left: length });
        throw error;
      }
    });
  }
}
