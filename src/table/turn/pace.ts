import { notice } from "../../delivery/post.js";
import type { SheetId } from "../../game/sheet.js";
import { sheetById } from "../../game/state.js";
import { type Entry, isBy, startsTurn } from "../../store/entries.js";
import type { Player } from "../../store/seats.js";
import { listOf } from "../../text/language.js";
import { paceText } from "../../text/pace.js";
import type { OpenCampaign } from "../open-campaign.js";
import { groupWait } from "./group-check.js";

/** This leaves time for the DM to have started within 8 seconds. */
const MAX_WAIT_FOR_TYPING_MS = 7800;
const TYPING_POLL_MS = 250;
/** This share of the time until the deadline passes before the one reminder. */
const REMINDER_AT = 0.75;

/** In play-by-post (the `rounds` pace), a turn's first message opens a window for the others to answer. */
interface PostingWindow {
  first: Entry;
  deadline: number;
  awaited: Player[];
}

function postingWindow({ ledger, seats, campaign }: OpenCampaign, turn: number): PostingWindow | undefined {
  const { pace, deadlineMs } = campaign.settings;
  const entries = pace === "rounds" ? ledger.turns(turn) : [];
  const messages = entries.filter(({ body }) => startsTurn(body) && body.type !== "engineNote");
  const [first] = messages;
  const { fight } = ledger.state;
  // In a fight the others need not post before their turns.
  const isAwaited = ({ user, away, sheetId }: Player): boolean =>
    !away &&
    Boolean(sheetById(ledger.state, sheetId)?.hp) &&
    (!fight || fight.current === sheetId) &&
    !messages.some((message) => isBy(message, user));
  return first && { first, deadline: first.at + deadlineMs, awaited: seats.players().filter(isAwaited) };
}

/** Returns when to reconsider starting the waiting turn, or nothing if it should start now. */
export function holdUntil(table: OpenCampaign, waitingSince: number, openTurn: number): number | undefined {
  const { ledger, env, seats, campaign } = table;
  const turn = ledger.lastTurn + 1;
  const entries = ledger.turns(turn);
  const skipsWait = ({ body }: Entry): boolean =>
    body.type === "toolCalls" || (body.type === "engineNote" && body.startsTurn);
  const groupEnd = openTurn > turn ? undefined : groupWait(table, entries)?.until;
  if (groupEnd && groupEnd > env.now()) return groupEnd;
  if (env.immediate || entries.some(skipsWait) || openTurn > turn) return undefined;
  if (campaign.settings.pace === "rounds") return holdForPlayers(table, postingWindow(table, turn));
  const latest = entries.findLast(({ body }) => startsTurn(body));
  const someoneTypes = seats.players().some(({ user }) => !(latest && isBy(latest, user)) && env.isTyping(user));
  const [now, end] = [env.now(), waitingSince + MAX_WAIT_FOR_TYPING_MS];
  return someoneTypes && now < end ? Math.min(end, now + TYPING_POLL_MS) : undefined;
}

function holdForPlayers(table: OpenCampaign, window: PostingWindow | undefined): number | undefined {
  const now = table.env.now();
  if (!window?.awaited.length || now >= window.deadline) return undefined;
  const { first, deadline, awaited } = window;
  const reminder = Math.ceil(first.at + (deadline - first.at) * REMINDER_AT);
  if (now < reminder) return reminder;
  if (table.properties.get("reminded") !== first.id) {
    const names = listOf(awaited.map(({ character }) => character))[table.locale];
    const post = notice([paceText.reminder(names)[table.locale], " ", { time: deadline }]);
    table.post({ ...post, ping: awaited.map(({ user }) => user) }, `reminder:${first.id}`);
    table.properties.set("reminded", first.id);
  }
  return deadline;
}

/** Lists the characters that are out of a turn, because their players are away or let its deadline pass. */
export function absentIn(table: OpenCampaign, turn: number): SheetId[] {
  const window = postingWindow(table, turn);
  const late = window && !table.ledger.state.fight && table.env.now() >= window.deadline ? window.awaited : [];
  return [...table.seats.players().filter(({ away }) => away), ...late].map(({ sheetId }) => sheetId);
}
