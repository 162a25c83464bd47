import type { Rules } from "../../game/system.js";
import { bodiesOf, byTurn, type Entry, toolCallsIn } from "../../store/entries.js";
import type { Ledger } from "../../store/ledger.js";
import { correctedKeys } from "../../store/notes.js";
import { whisperAnswerIds, whispersAfter } from "../../store/queries.js";
import { blockEnd, TURNS_PER_BLOCK } from "../../store/summaries.js";
import { type Exchange, type Message, messagesFor } from "../history.js";
import { sizeOf } from "./fit.js";

/** A window holds at least this many, and less than a block more. Whispers have no summaries, and so need more. */
const RECENT_TURNS = 8;
const RECENT_WHISPERS = 16;
/** With a cold cache every byte is paid for again, so it holds only these and whatever no summary covers yet. */
const COLD_TURNS = 3;
/** This many turns keep their tool calls when the window moves, so that the model has examples to follow. */
const WHOLE_TURNS = 2;
const MAX_BYTES_PER_OLD_EXCHANGE = 16_000;

/** Exchanges count from 1. A public one's number is its turn. */
export type NumberedExchange = Exchange & { number: number };
export type RenderedExchange = NumberedExchange & { messages: Message[] };

/** The window moves a block at a time, because each move rewrites the prompt cache. */
function windowStart(last: number, shrink: number, least: number): number {
  const wanted = last - (least >> shrink);
  return Math.max(0, shrink ? wanted : wanted - (wanted % TURNS_PER_BLOCK)) + 1;
}

/** Reads a user's whispers from the window's start, so that older ones are never loaded. */
export function whisperEntries(ledger: Ledger, user: string): Entry[] {
  const answers = whisperAnswerIds(ledger, user);
  return whispersAfter(ledger, user, answers[windowStart(answers.length, 0, RECENT_WHISPERS) - 2] ?? 0);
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

function firstRecentTurn(ledger: Ledger, through: number, shrink: number, isCold: boolean): number {
  const untoldUpTo = (turn: number): number =>
    ledger.latest("narration", TURNS_PER_BLOCK, turn).filter(({ body }) => body.outcome === "untold").length;
  // A block that is mostly the moves of a fight holds little of the story, so the one before it is kept too.
  const isThin = untoldUpTo(blockEnd(through)) >= TURNS_PER_BLOCK / 2;
  const start = windowStart(through, shrink, RECENT_TURNS + (isThin ? TURNS_PER_BLOCK : 0));
  if (!isCold) return start;
  const summarised = ledger.latest("summary", 1, through)[0]?.turn ?? 0;
  return Math.max(start, Math.min(summarised, through - COLD_TURNS - untoldUpTo(through)) + 1);
}

/** Turns become brief only when the window moves, which rewrites the cache anyway. */
export function recentTurns(ledger: Ledger, through: number, shrink: number, isCold: boolean): NumberedExchange[] {
  const from = Math.max(1, firstRecentTurn(ledger, through, shrink, isCold));
  const turns = byTurn(withoutCorrectedNotes(ledger, ledger.turns(from, through))).map(([number, entries]) => ({
    name: `t${number}`,
    number,
    entries,
  }));
  const old = turns.filter(({ number }) => isCold || number <= blockEnd(through));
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
  return whispers.slice(windowStart(whispers.length, shrink, RECENT_WHISPERS) - 1);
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
