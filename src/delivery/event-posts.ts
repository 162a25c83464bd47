import { clip } from "../base/strings.js";
import { foldedIn } from "../game/condense.js";
import type { Wording } from "../game/describe-change.js";
import { suffix } from "../game/describe-change.js";
import { describeOrder } from "../game/describe-sheet.js";
import type { SheetId } from "../game/sheet.js";
import type { Fight } from "../game/state.js";
import { sheetById } from "../game/state.js";
import type { EventView, StateView } from "../game/view.js";
import type { Player } from "../store/seats.js";
import { cardText } from "../text/cards.js";
import { fightText } from "../text/fights.js";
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
}

const MAX_OFFERS = 20;
const CHANGE_TRACKER: EventView["type"][] = ["change", "fightBegan", "turnPassed", "joinedFight", "left"];

const passesTurn = ({ type }: EventView): boolean => type === "turnPassed" || type === "fightBegan";

/** An edit notifies nobody, so events that ping the next player of a fight need a new card. */
export const pingsNextPlayer = (events: EventView[], context: CardContext): boolean =>
  events.some(passesTurn) && pingsFor([context.state.fight?.current], context).length > 0;

/** Draws a card: what has happened on it, and then whatever under its key still waits. It may have nothing to show. */
export function cardPost({ key, parts, range, buttons }: GrowingCard, context: CardContext): Post | undefined {
  const { state, wording } = context;
  const { fight } = state;
  const events = parts.flat();
  const lastPass = events.findLast(passesTurn);
  const isListed = (event: EventView): boolean => event.type !== "turnPassed" || (Boolean(fight) && event === lastPass);
  const open = openQuestions(key, state, wording);
  const lines = [...parts.flatMap((part) => answeredLines(part.filter(isListed), wording)), ...open.lines];
  if (!lines.length) return undefined;
  const folded = [...parts, open.proposed].flatMap(foldedIn).flatMap(([first]) => first ?? []);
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
    // The card says whose turn it is, so it also pings their player.
    ping: pingsFor([...open.asked, lastPass && fight?.current], context),
  };
}

/** Draws the tracker as events that were committed together leave it. The context has the state after them. */
export function trackerPosts(events: EventView[], context: CardContext): KeyedPost[] {
  const { state, wording } = context;
  const ended = events.flatMap((event): KeyedPost[] => {
    if (event.type !== "fightEnded") return [];
    const card = { title: fightText.ended[event.outcome][wording.locale], lines: describeOrder(event, state, wording) };
    return [{ key: `fight:${event.id}`, post: { cards: [card] } }];
  });
  const changes = state.fight && events.some(({ type }) => CHANGE_TRACKER.includes(type));
  return [...ended, ...(state.fight && changes ? [trackerPost(state.fight, context)] : [])];
}

/** Draws the fight and all that awaits an answer, for a rewind or a new branch. It pings nobody. */
export function waitingPosts(given: CardContext): KeyedPost[] {
  const context = { ...given, players: [] };
  const { state, cards } = context;
  const keys = new Set([...state.requests.map(requestKey), ...state.checks.map(checkKey)]);
  return [
    ...(state.fight ? [trackerPost(state.fight, context)] : []),
    ...[...keys].map((key) => ({ key, post: cardPost(cards.get(key), context) ?? {} })),
  ];
}

/** Where several people have offers, each button says whose it is. */
function offersIn(events: EventView[], { state, wording }: CardContext): Button[] {
  const offers = events.flatMap((event) => (event.type === "noted" && event.offers) || []).slice(-MAX_OFFERS);
  const isShared = offers.some(({ sheetId }) => sheetId !== offers[0]?.sheetId);
  return offers.map(({ sheetId, label, line }) => ({
    label: clip(label[wording.locale] + suffix(isShared && sheetById(state, sheetId)?.name), 80),
    control: "offer",
    subject: `${sheetId} ${line}`,
  }));
}

function pingsFor(sheetIds: (SheetId | undefined)[], { players }: CardContext): string[] {
  return players.filter(({ sheetId }) => sheetIds.includes(sheetId)).map(({ user }) => user);
}

export function trackerPost(fight: Fight, { state, wording }: CardContext): KeyedPost {
  const card = { title: fightText.tracker(fight.round)[wording.locale], lines: describeOrder(fight, state, wording) };
  return { key: `fight:${fight.id}`, post: { cards: [card] } };
}
