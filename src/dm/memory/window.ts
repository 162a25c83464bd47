import type { Rules } from "../../game/system.js";
import { bodiesOf, byTurn, type Entry, toolCallsIn } from "../../store/entries.js";
import type { Ledger } from "../../store/ledger.js";
import { correctedKeys } from "../../store/notes.js";
import { whisperAnswerIds, whispersAfter } from "../../store/queries.js";
import { blockEnd, TURNS_PER_BLOCK } from "../../store/summaries.js";
import { type Exchange, type Message, messagesFor } from "../history.js";
import { sizeOf } from "./fit.js";

/** Where there are no summaries, as in whispers, a window holds at least this many, and less than a block more. */
const RECENT_EXCHANGES = 16;
/** A window keeps this many tellings that a summary covers too, since a summary is too short to go on from. */
const SUMMARISED_TELLINGS = 4;
/** With a cold cache every byte is paid for again, so it holds only this many, and whatever no summary covers yet. */
const COLD_TELLINGS = 3;
/** This many turns keep their tool calls when the window moves, so that the model has examples to follow. */
const WHOLE_TURNS = 2;
const MAX_BYTES_PER_OLD_EXCHANGE = 16_000;

/** Exchanges count from 1. A public one's number is its turn. */
export type NumberedExchange = Exchange & { number: number };
export type RenderedExchange = NumberedExchange & { messages: Message[] };

/** The window moves a block at a time, because each move rewrites the prompt cache. */
function windowStart(last: number, shrink: number): number {
  const wanted = last - (RECENT_EXCHANGES >> shrink);
  return Math.max(0, shrink ? wanted : wanted - (wanted % TURNS_PER_BLOCK)) + 1;
}

/** Reads a user's whispers from the window's start, so that older ones are never loaded. */
export function whisperEntries(ledger: Ledger, user: string): Entry[] {
  const answers = whisperAnswerIds(ledger, user);
  return whispersAfter(ledger, user, answers[windowStart(answers.length, 0) - 2] ?? 0);
}

/** A note that a person has corrected must not survive in the call that wrote it. */
function withoutCorrectedNotes(ledger: Ledger, entries: Entry[]): Entry[] {
  const [first] = entries;
  if (!first) return entries;
  const keys = correctedKeys(ledger, first.turn, first.whisper);
  if (!keys.length) return entries;
  return entries.map((entry) => {
    if (entry.body.type !== "toolCalls") return entry;
    const calls = entry.body.calls.map((call) =>
      keys.includes(call.noteKey ?? "")
        ? { ...call, input: { about: call.input.about, note: "(since withdrawn)" } }
        : call,
    );
    return { ...entry, body: { ...entry.body, calls } };
  });
}

const isTold = ({ entries }: Exchange): boolean => bodiesOf(entries, "narration").at(-1)?.outcome !== "untold";

/** Finds the first of the last `count` turns that were told. A fight leaves many untold, and they hold no story. */
function firstOfTellings(ledger: Ledger, count: number, through: number): number {
  const told = ledger.latest("narration", RECENT_EXCHANGES, through).filter(({ body }) => body.outcome !== "untold");
  return [...new Set(told.map(({ turn }) => turn))][count - 1] ?? 1;
}

/** The window moves, and its older turns become brief, when a summary arrives, since that rewrites the cache anyway. */
export function recentTurns(ledger: Ledger, through: number, shrink: number, isCold: boolean): NumberedExchange[] {
  const summarised = ledger.latest("summary", 1, through)[0]?.turn ?? 0;
  const wanted = isCold
    ? Math.min(summarised + 1, firstOfTellings(ledger, COLD_TELLINGS, through))
    : firstOfTellings(ledger, SUMMARISED_TELLINGS, summarised);
  const from = Math.max(wanted, windowStart(through, shrink));
  const turns = byTurn(withoutCorrectedNotes(ledger, ledger.turns(from, through))).map(([number, entries]) => ({
    name: `t${number}`,
    number,
    entries,
  }));
  const old = turns.filter(
    ({ number }) => isCold || number <= Math.max(summarised, blockEnd(through) - TURNS_PER_BLOCK),
  );
  const examples = old.filter(({ entries }) => toolCallsIn(entries).length).slice(-WHOLE_TURNS);
  // The last telling's choices may be answered by number, and what came after it is still to be told.
  const brief = old.slice(0, Math.max(0, old.findLastIndex(isTold))).filter((turn) => !examples.includes(turn));
  return turns.map((turn) => ({ ...turn, isBrief: brief.includes(turn) }));
}

export function recentWhispers(ledger: Ledger, entries: Entry[], shrink: number): NumberedExchange[] {
  const whispers: NumberedExchange[] = [];
  let open: Entry[] = [];
  for (const entry of withoutCorrectedNotes(ledger, entries)) {
    open.push(entry);
    if (entry.body.type !== "narration") continue;
    whispers.push({ name: `w${whispers.length + 1}`, number: whispers.length + 1, entries: open });
    open = [];
  }
  return whispers.slice(windowStart(whispers.length, shrink) - 1);
}

/** Keeps the newest exchanges that fit, starting at a block's edge unless that would leave too few. */
export function fitWindow(exchanges: NumberedExchange[], rules: Rules, room: number): RenderedExchange[] {
  const fitting: RenderedExchange[] = [];
  let left = room;
  for (const exchange of exchanges.toReversed()) {
    const messages = messagesFor(exchange, rules, Math.min(room, MAX_BYTES_PER_OLD_EXCHANGE));
    left -= sizeOf(messages);
    if (left < 0) break;
    fitting.unshift({ ...exchange, messages });
  }
  if (left >= 0) return fitting;
  const start = fitting.findIndex(({ number }) => number % TURNS_PER_BLOCK === 1);
  return start >= 0 && fitting.length - start >= TURNS_PER_BLOCK / 2 ? fitting.slice(start) : fitting;
}
