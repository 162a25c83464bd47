import { bundledText } from "../../base/bundled.js";
import { clip, oneLine } from "../../base/strings.js";
import type { GameEvent } from "../../game/event-schema.js";
import { reportDeeds } from "../../game/report.js";
import type { Rules } from "../../game/system.js";
import { type BodyOf, bodiesOf, byTurn, type Entry, eventsIn } from "../../store/entries.js";
import type { Ledger } from "../../store/ledger.js";
import type { Summary, TurnRange } from "../../store/summaries.js";
import { viewTurn } from "../../store/visibility.js";
import { escapeText, tag } from "../markup.js";
import type { ModelRequest } from "../model.js";
import { type Correction, correctionTag } from "./corrections.js";
import { firstThatFit, shrinkToFit } from "./fit.js";

const SUMMARY_PROMPT = bundledText("prompts/summary.md");
const TRANSCRIPT_BYTES = 48_000;
export const KNOWN_BYTES = 12_000;
const MAX_MESSAGES_PER_TURN = 40;
const MAX_DEEDS_PER_TURN = 8;
const MAX_TITLE_LENGTH = 60;
/** Thinking counts against this limit too. */
export const MAX_TOKENS = 4096;
export const MAX_SUMMARY_LENGTH = 1200;

/** A public turn has no note, secret roll, skill text or whisper, so nothing made from it can leak one. */
export interface PublicTurn {
  turn: number;
  messages: BodyOf<"message">[];
  /** These say what players did by a button or a command. They hold none of their words, so no erasure outdates them. */
  deeds: string[];
  narration: string;
  choices: string[];
}

/** Says what a spent resource bought, as when Luck turns a failure into a success. */
function boughtIn(events: GameEvent[]): string[] {
  return events.flatMap((event, place) => {
    const last = events[place - 1];
    const isPaid = last?.type === "resource" && !last.monster && (last.after?.left ?? 0) < (last.before?.left ?? 0);
    return isPaid && event.type === "noted" && event.text ? event.text.en : [];
  });
}

function deedsIn(entries: Entry[], offered: string[], rules: Rules): string[] {
  const chosen = bodiesOf(entries, "message").filter(({ text }) => offered.includes(text));
  const events = bodiesOf(entries, "event").flatMap(({ event, user }) => (user ? event : []));
  return [
    ...chosen.map(({ who, text }) => `${who} chose: ${text}`),
    ...bodiesOf(entries, "skillUse").map(({ who, skill }) => `${who} used /${skill}`),
    ...reportDeeds(events, rules),
    ...boughtIn(eventsIn(entries)),
  ].slice(-MAX_DEEDS_PER_TURN);
}

export function publicTurns(ledger: Ledger, { from, through }: TurnRange, rules: Rules): PublicTurn[] {
  let offered = ledger.latest("narration", 1, from - 1)[0]?.body.choices ?? [];
  return byTurn(ledger.turns(from, through)).flatMap(([turn, all]) => {
    const entries = viewTurn(all);
    const [narrated] = bodiesOf(entries, "narration");
    const messages = bodiesOf(entries, "message").filter(({ text }) => text);
    if (!narrated || narrated.outcome === "refused") return [];
    const { text: narration, choices } = narrated;
    const deeds = deedsIn(entries, offered, rules);
    if (narration) offered = choices;
    return [{ turn, messages: messages.slice(-MAX_MESSAGES_PER_TURN), deeds, narration, choices }];
  });
}

export function transcriptOf(turns: PublicTurn[]): string {
  const render = (cap: number): string =>
    turns
      .flatMap(({ turn, messages, deeds, narration }) => {
        const said = messages.map(({ who, text }) => tag("player", { character: who }, escapeText(clip(text, cap))));
        const done = deeds.length ? [tag("table", {}, escapeText(clip(deeds.join("\n"), cap)))] : [];
        const told = narration ? [tag("dm", {}, escapeText(clip(narration, cap)))] : [];
        const inner = [...said, ...done, ...told].join("\n");
        return inner ? tag("turn", { number: turn }, inner) : [];
      })
      .join("\n");
  return shrinkToFit(TRANSCRIPT_BYTES, render) ?? transcriptOf(turns.map((turn) => ({ ...turn, messages: [] })));
}

export function summaryTags(summaries: Summary[], room = TRANSCRIPT_BYTES): string[] {
  const render = (cap: number): string[] =>
    summaries.map(({ body, turn }) =>
      tag("summary", { turns: `${body.from}-${turn}` }, escapeText(clip(body.text, cap))),
    );
  return shrinkToFit(room, render) ?? [];
}

export function summaryRequest(model: string, material: string, corrections: Correction[]): ModelRequest {
  const content = [material, ...firstThatFit(corrections.map(correctionTag), KNOWN_BYTES)].join("\n");
  return { model, max_tokens: MAX_TOKENS, system: SUMMARY_PROMPT, messages: [{ role: "user", content }] };
}

/** Joins the opening of each part, to stand in for a summary that the model will not write. */
export function outline(parts: string[]): string {
  const narrated = parts.map(oneLine).filter(Boolean);
  return narrated.map((part) => clip(part, Math.floor(MAX_SUMMARY_LENGTH / narrated.length) - 1)).join(" ");
}

/** Takes a summary's title off its first line, if it has one. */
export function parseSummary(reply: string): { title?: string; text: string } {
  const [, title, text = reply] = /^#+ *(\S.*)\n+(\S[\s\S]*)$/.exec(reply) ?? [];
  return { title: title && clip(title.trim(), MAX_TITLE_LENGTH), text: clip(text, MAX_SUMMARY_LENGTH) };
}
