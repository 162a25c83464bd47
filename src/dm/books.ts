import { nameKey } from "../base/strings.js";
import { reportState, reportTraits } from "../game/report.js";
import { isInScene, type Sheet } from "../game/sheet.js";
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
  const said = [...recent, ...entries].map(({ body }) => wordsOf(body)).join("\n");
  const others = state.sheets.filter((sheet) => !party.includes(sheet.id) && isInScene(sheet));
  const words = [said, ...namedInShort(others, said)].join("\n");
  return {
    status: escapeText(reportState(state, rules, turn, { party, words })).split("\n"),
    traits: reportTraits(state, rules, party).map(escapeText),
  };
}

/** A story calls 黑田所長 "黑田", 會社的打手 2 "打手", and Captain Orne "Orne" or "the captain". */
function namedInShort(sheets: Sheet[], said: string): string[] {
  if (!sheets.length) return [];
  const text = nameKey(said);
  const words = new Set(text.match(/[a-z]{3,}/g)?.flatMap((word) => [word, word.replace(/s$/, "")]));
  const isSaid = ({ name }: Sheet): boolean => {
    const core = nameKey(name).replace(/^the |^.*的(?=..)| ?\d+$| of .*/g, "");
    if (/^\p{sc=Han}{2}/u.test(core)) return [core.slice(0, 2), core.slice(-2)].some((part) => text.includes(part));
    const parts = core.split(" ");
    return [parts[0], parts.at(-1)].some((part = "") => words.has(part));
  };
  return sheets.filter(isSaid).map(({ name }) => name);
}

function wordsOf(body: Entry["body"]): string {
  if (body.type === "event") return JSON.stringify(body.event);
  if (body.type === "toolCalls") return JSON.stringify(body.calls.map(({ input }) => input));
  return ["message", "narration", "skillUse", "engineNote"].includes(body.type) && "text" in body ? `${body.text}` : "";
}
