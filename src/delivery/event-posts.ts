import { clip } from "../base/strings.js";
import { sheetsWithDetails } from "../game/condense.js";
import type { Wording } from "../game/describe-change.js";
import { suffix } from "../game/describe-change.js";
import type { SheetId } from "../game/sheet.js";
import { sheetById } from "../game/state.js";
import type { EventView, StateView } from "../game/view.js";
import type { Player } from "../store/seats.js";
import { cardText } from "../text/cards.js";
import type { GrowingCard, GrowingCards } from "./growing-cards.js";
import type { Button, Post } from "./post.js";
import { answeredLines, checkKey, openQuestions, requestKey } from "./question-cards.js";

export interface KeyedPost {
  key: string;
  post: Post;
}

export interface CardContext {
  state: StateView;
  wording: Wording;
  players: Pick<Player, "user" | "sheetId">[];
  cards: Pick<GrowingCards, "get">;
  /** Of the offers that can lapse, these still stand. */
  openOffers: string[];
}

const MAX_OFFERS = 20;

/** Draws a card: what has happened on it, and then whatever under its key still waits. It may have nothing to show. */
export function cardPost({ key, parts, range, buttons }: GrowingCard, context: CardContext): Post | undefined {
  const { state, wording } = context;
  const events = parts.flat();
  // The card that waits for a player says whose turn it is.
  const isListed = ({ type }: EventView): boolean => type !== "turnPassed";
  const open = openQuestions(key, state, wording);
  const waiting = state.checks.filter((one) => checkKey(one) === key);
  const lines = [...parts.flatMap((part) => answeredLines(part.filter(isListed), waiting, wording)), ...open.lines];
  if (!lines.length) return undefined;
  const folded = [...parts, open.proposed].flatMap(sheetsWithDetails);
  const details = [...new Map(folded.map(({ sheetId, who }) => [sheetId, who]))].map(
    ([sheetId, who]): Button => ({
      label: clip(cardText.details(who)[wording.locale], 80),
      control: "details",
      subject: `${range.join(" ")} ${sheetId}`,
    }),
  );
  const all = [...open.buttons, ...buttons, ...offersIn(events, context), ...details];
  return {
    cards: [{ lines, tone: open.lines.length ? "notice" : "books" }],
    buttons: all.length ? all : undefined,
    ping: pingsFor(open.asked, context),
  };
}

/** Draws all that awaits an answer, for a rewind or a new branch. It pings nobody. */
export function waitingPosts(given: CardContext): KeyedPost[] {
  const context = { ...given, players: [] };
  const { state, cards } = context;
  const keys = new Set([...state.requests.map(requestKey), ...state.checks.map(checkKey)]);
  return [...keys].map((key) => ({ key, post: cardPost(cards.get(key), context) ?? {} }));
}

/** Where several people have offers, each button says whose it is. */
function offersIn(events: EventView[], { state, wording, openOffers }: CardContext): Button[] {
  const made = events.flatMap((event) => (event.type === "noted" && event.offers) || []);
  const offers = made.filter(({ id }) => !id || openOffers.includes(id)).slice(-MAX_OFFERS);
  const isShared = made.some(({ sheetId }) => sheetId !== made[0]?.sheetId);
  return offers.map(({ sheetId, label, line }) => ({
    label: clip(label[wording.locale] + suffix(isShared && sheetById(state, sheetId)?.name), 80),
    control: "offer",
    subject: `${sheetId} ${line}`,
  }));
}

export function pingsFor(sheetIds: (SheetId | undefined)[], { players }: CardContext): string[] {
  return players.filter(({ sheetId }) => sheetIds.includes(sheetId)).map(({ user }) => user);
}
