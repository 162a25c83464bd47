import { oneLine } from "../base/strings.js";
import { notice, type Post } from "../delivery/post.js";
import { correctedNotes, publicCorrections, touching } from "../dm/memory/corrections.js";
import { fitLines, sizeOf } from "../dm/memory/fit.js";
import { type PublicTurn, publicTurns, summaryRequest, summaryTags, transcriptOf } from "../dm/memory/summaries.js";
import type { ModelRequest } from "../dm/model.js";
import type { Rules } from "../game/system.js";
import type { Ledger } from "../store/ledger.js";
import { type Summary, storyUpTo, type TurnRange } from "../store/summaries.js";
import { viewEntries } from "../store/visibility.js";
import { findChoices } from "../text/choices.js";
import type { Locale } from "../text/language.js";
import { memoryText } from "../text/memory.js";

const MAX_UNSUMMARISED_TURNS = 32;
const MAX_OUTLINED_TURNS = 12;
/** Summaries that are longer than this together are told again as one. */
const SUMMARY_BYTES = 1800;
const OUTLINE_BYTES = 1500;
/** An opening is the first sentence, and the next too if that one is short. */
const OPENING = /^.{40,}?(?:[。！？]|[.!?](?= ))/;

/** A recap has the summaries after a turn, and the turns that follow them. It holds no player's words. */
interface Recap {
  since: number;
  summaries: Summary[];
  turns: PublicTurn[];
  /** The request asks for one telling of this range. There is none if the summaries say it all. */
  untold: TurnRange;
  request?: ModelRequest;
}

function withoutChoices({ narration, choices: { length: count } }: PublicTurn): string {
  if (!count) return narration;
  const lines = narration.split("\n");
  const start = lines.findLastIndex((_, i) => findChoices(lines.slice(i).join("\n")).length === count);
  // A list can start in the middle of a line.
  const leadIn = /^(.*[:：?？.。!！])\s*\(?1[.)、]/.exec(lines[start] ?? "")?.[1] ?? "";
  return [...lines.slice(0, start), leadIn].join("\n");
}

export function recapOf(ledger: Ledger, since: number, model: string, rules: Rules): Recap {
  const { lastTurn: through } = ledger;
  const summaries = storyUpTo(ledger, through).filter(({ turn, body }) => turn > since && body.text);
  const from = Math.max(summaries.at(-1)?.turn ?? since, through - MAX_UNSUMMARISED_TURNS) + 1;
  const turns = publicTurns(ledger, { from, through }, rules)
    .map((turn) => ({ ...turn, messages: [], narration: oneLine(withoutChoices(turn)) }))
    .filter(({ narration }) => narration);
  const retold = sizeOf(summaries.map(({ body }) => body.text)) > SUMMARY_BYTES ? summaries : [];
  const material = [...summaryTags(retold), transcriptOf(turns)].join("\n").trim();
  const request = material ? summaryRequest(model, material, touching(publicCorrections(ledger), material)) : undefined;
  return { since, summaries, turns, untold: { from: retold[0]?.body.from ?? from, through }, request };
}

/** With no telling, the opening of each of the latest turns stands in for it. */
export function recapPost(
  ledger: Ledger,
  { since, summaries, turns, untold, request }: Recap,
  telling: string,
  { user, isGm, locale }: { user: string; isGm: boolean; locale: Locale },
): Post {
  const paragraph = (from: number, through: number, words: string): string =>
    `**${(from < through ? memoryText.turns(from, through) : memoryText.turn(from))[locale]}** ${words}`;
  const summarised = summaries
    .filter(({ turn }) => !telling || turn < untold.from)
    .map(({ body, turn }) => paragraph(body.from, turn, body.text));
  const outlined = turns
    .slice(-MAX_OUTLINED_TURNS)
    .map(({ turn, narration }) => paragraph(turn, turn, OPENING.exec(narration)?.[0] ?? narration));
  const parts = telling
    ? [...summarised, paragraph(untold.from, untold.through, telling)]
    : [...fitLines(summarised, 2 * SUMMARY_BYTES), ...fitLines(outlined, OUTLINE_BYTES)];
  if (!parts.length && !since) return notice(memoryText.notBegun[locale]);
  const relevant = touching(publicCorrections(ledger), parts.join("\n"));
  const notes = correctedNotes(ledger).filter((note) => relevant.some(({ id }) => id === note.id));
  const corrected = viewEntries(notes, isGm ? "gm" : "player", user).map(
    ({ body }) => `**${memoryText.correctedSince[locale]}** ${body.about}: ${oneLine(body.text)}`,
  );
  const title = `## ${(since ? memoryText.missed : memoryText.soFar)[locale]}`;
  return {
    prose: [title, ...parts, ...fitLines(corrected, OUTLINE_BYTES)].join("\n\n"),
    caption: request && !telling ? memoryText.outlineOnly[locale] : undefined,
    buttons: since ? [{ label: memoryText.wholeStoryButton[locale], control: "recap" }] : [],
  };
}
