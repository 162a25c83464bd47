import { reportState, reportTraits } from "../game/report.js";
import type { Entry } from "../store/entries.js";
import { escapeText } from "./markup.js";
import type { TurnContext } from "./turn-context.js";

/** Whoever is named in this many turns before the current one is still in the scene. */
const SCENE_TURNS = 3;

/** Gives the lines of the books that a turn needs. The party's `traits` seldom change, and so can be cached. */
export function booksFor(
  { campaign, ledger, turn, played }: TurnContext,
  entries: Entry[],
  through: number,
): { status: string[]; traits: string[] } {
  const { state } = ledger;
  const { rules } = campaign.settings;
  const party = state.sheets
    .filter(({ id, ally, gone, dead }) => played.includes(id) || (ally && !gone && !dead))
    .map(({ id }) => id);
  const recent =
    party.length < state.sheets.length ? ledger.turns(Math.max(1, through - SCENE_TURNS + 1), through) : [];
  const words = [...recent, ...entries].map(({ body }) => wordsOf(body)).join("\n");
  return {
    status: escapeText(reportState(state, rules, turn, { party, words })).split("\n"),
    traits: reportTraits(state, rules, party).map(escapeText),
  };
}

function wordsOf(body: Entry["body"]): string {
  if (body.type === "event") return JSON.stringify(body.event);
  if (body.type === "toolCalls") return JSON.stringify(body.calls.map(({ input }) => input));
  return ["message", "narration", "skillUse", "engineNote"].includes(body.type) && "text" in body ? `${body.text}` : "";
}
