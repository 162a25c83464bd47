import { setTimeout as sleep } from "node:timers/promises";
import { nextToCorrect, publicCorrections, touching } from "../dm/memory/corrections.js";
import {
  outline,
  parseSummary,
  publicTurns,
  summaryRequest,
  summaryTags,
  transcriptOf,
} from "../dm/memory/summaries.js";
import { journalReadThrough } from "../store/journal.js";
import type { Ledger } from "../store/ledger.js";
import { nextToArchive, nextToSummarise, TURNS_PER_BLOCK } from "../store/summaries.js";
import { archive } from "./archivist.js";
import { askCheapModel, PATIENCE_MS } from "./cheap-model.js";
import type { OpenCampaign } from "./open-campaign.js";
import type { Table } from "./table.js";
import type { Writer } from "./writer.js";

const ARCHIVIST = "the archivist";
/** A backlog is worked off over several turns, so that it never spends the day's budget at once. */
const MAX_CALLS_AT_A_TIME = 4;
/** A human DM's evening has many short turns, and none of them is read until someone calls on the model. */
const MAX_CALLS_WHEN_CALLED = 32;
const MAX_BACKOFF_TURNS = 8;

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
  const turns = parts.length
    ? []
    : publicTurns(table.ledger, job, table.rules).map((one) => ({ ...one, messages: [] }));
  const originals = [...parts.map(({ body }) => body.text), ...turns.map(({ narration }) => narration)];
  const corrections = touching(publicCorrections(table.ledger), originals.join("\n"));
  const material = parts.length ? summaryTags(parts).join("\n") : transcriptOf(turns);
  const request = summaryRequest(table.env.cheapModel, material, corrections);
  const written = originals.some(Boolean) && (await askCheapModel(table, request, signal));
  const { title, text } = parseSummary(written || outline(originals));
  const narrationOnly = (!corrections.length && parts.every(({ body }) => body.narrationOnly)) || undefined;
  return (writer) =>
    writer.append([{ type: "summary", from, title: narrationOnly && title, text, narrationOnly }], { turn });
}

const JOBS = [
  { name: "a summary", due: nextSummary, run: summariseNext },
  {
    name: ARCHIVIST,
    // A fight has little to note until it is known how it ends.
    due: (ledger: Ledger) => nextToArchive(ledger) + (ledger.state.fight ? TURNS_PER_BLOCK : 0) <= ledger.lastTurn,
    run: (table: OpenCampaign, signal: AbortSignal) => archive(table, nextToArchive(table.ledger), signal),
  },
];

type Backoff = { length: number; left: number };

/** A failing job skips some turns before its next try. Reopening the table resets that. */
const backoffsByTable = new WeakMap<Table, Map<string, Backoff>>();

/** Starts any summary or note-taking that is due after a public turn or a correction, or when someone calls for it. */
export function updateMemory(table: Table, isCalled = false): void {
  if (!isCalled && !table.backgroundModel) return;
  const maxCalls = isCalled ? MAX_CALLS_WHEN_CALLED : MAX_CALLS_AT_A_TIME;
  const backoffs = backoffsByTable.get(table) ?? new Map<string, Backoff>();
  backoffsByTable.set(table, backoffs);
  for (const { name, due, run } of JOBS) {
    const backoff = backoffs.get(name);
    if ((backoff && --backoff.left > 0) || !due(table.ledger)) continue;
    table.jobs.start(name, async (signal) => {
      try {
        // A job reads notes of any age, and an erased one must not be written back.
        for (let call = 0; call < maxCalls && due(table.ledger); call++)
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

/** Has the archivist read on to the last turn now. It gives up waiting for a slow model, whose work still counts. */
export async function updateJournal(table: Table): Promise<void> {
  const { ledger, jobs } = table;
  const readOn = async (signal: AbortSignal): Promise<void> => {
    for (let call = 0; call < MAX_CALLS_AT_A_TIME && journalReadThrough(ledger) < ledger.lastTurn; call++) {
      const through = Math.min(nextToArchive(ledger), ledger.lastTurn);
      await table.commitUnlessStale(Number.POSITIVE_INFINITY, () => archive(table, through, signal));
      // A model that answered oddly would do so again.
      if (journalReadThrough(ledger) < through) return;
    }
  };
  const reading = jobs.finished(ARCHIVIST).then(() => {
    jobs.start(ARCHIVIST, readOn);
    return jobs.finished(ARCHIVIST);
  });
  await Promise.race([reading, sleep(PATIENCE_MS, undefined, { ref: false })]);
}
