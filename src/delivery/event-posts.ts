import { clip } from "../base/strings.js";
import { cardLines, describeEvent } from "../game/describe.js";
import type { Wording } from "../game/describe-change.js";
import { describeOrder } from "../game/describe-sheet.js";
import type { SheetId } from "../game/sheet.js";
import type { Fight } from "../game/state.js";
import type { EventView, StateView } from "../game/view.js";
import type { Player } from "../store/seats.js";
import { consentText } from "../text/consent.js";
import { fightText } from "../text/fights.js";
import type { Line } from "../text/rich.js";
import type { Button, Post } from "./post.js";

export interface KeyedPost {
  /** A post has a key if later events edit it in place. */
  key?: string;
  post: Post;
}

export interface CardContext {
  state: StateView;
  wording: Wording;
  players: Pick<Player, "user" | "sheetId">[];
}

const MAX_OFFERS = 20;
const HAVE_OWN_CARD: EventView["type"][] = ["requested", "answered", "checkAsked", "checkClosed"];
const CHANGE_TRACKER: EventView["type"][] = ["change", "fightBegan", "turnPassed", "joinedFight", "left"];

/** Draws events that were committed together. The context has the state after them. */
export function postsFor(events: EventView[], context: CardContext): KeyedPost[] {
  const { fight } = context.state;
  const lastPass = events.findLast(({ type }) => type === "turnPassed" || type === "fightBegan");
  const isListed = (event: EventView): boolean =>
    event.type === "turnPassed" ? Boolean(fight) && event === lastPass : !HAVE_OWN_CARD.includes(event.type);
  const lines = cardLines(events.filter(isListed), context.wording);
  // The card says whose turn it is, so it also pings their player.
  const ping = pingFor(lastPass && fight?.current, context);
  return [
    ...(lines.length ? [{ post: { cards: [{ lines }], ping, buttons: offersIn(events, context) } }] : []),
    ...events.flatMap((event) => ownPost(event, context) ?? []),
    ...(fight && events.some(({ type }) => CHANGE_TRACKER.includes(type)) ? [trackerPost(fight, context)] : []),
  ];
}

/** Draws the fight and all that awaits an answer, for a rewind or a new branch. It pings nobody. */
export function waitingPosts({ state, wording }: CardContext): KeyedPost[] {
  const context = { state, wording, players: [] };
  return [
    ...(state.fight ? [trackerPost(state.fight, context)] : []),
    ...state.requests.flatMap((request) => ownPost({ type: "requested", request }, context) ?? []),
    ...state.checks.flatMap((check) => ownPost({ type: "checkAsked", check }, context) ?? []),
  ];
}

function offersIn(events: EventView[], { wording }: CardContext): Button[] | undefined {
  const offers = events.flatMap((event) => (event.type === "noted" && event.offers) || []).slice(-MAX_OFFERS);
  const buttons = offers.map(({ sheetId, label, line }) => ({
    label: clip(label[wording.locale], 80),
    control: "offer",
    subject: `${sheetId} ${line}`,
  }));
  return buttons.length ? buttons : undefined;
}

function pingFor(sheetId: SheetId | undefined, { players }: CardContext): string[] | undefined {
  const player = players.find((one) => one.sheetId === sheetId);
  return player && [player.user];
}

function ownPost(event: EventView, context: CardContext): KeyedPost | undefined {
  const { state, wording } = context;
  const { locale } = wording;
  const waiting = (key: string, sheetId: SheetId | undefined, buttons: Button[]): KeyedPost => ({
    key,
    post: {
      cards: [{ lines: describeEvent(event, wording), tone: "notice" }],
      buttons,
      ping: pingFor(sheetId, context),
    },
  });
  const closed = (key: string, lines: Line[], title?: string): KeyedPost => ({
    key,
    post: { cards: [{ title, lines }] },
  });
  switch (event.type) {
    case "requested": {
      const { id: subject, owner } = event.request;
      return waiting(`request:${subject}`, owner?.sheetId, [
        { label: consentText.agree[locale], control: "request-agree", subject, style: "consent" },
        { label: consentText.decline[locale], control: "request-decline", subject },
      ]);
    }
    case "answered":
      return closed(`request:${event.request.id}`, describeEvent(event, wording));
    case "checkAsked": {
      const { id: subject, sheetId, reason, dice } = event.check;
      const label = clip(consentText.rollButton(reason || dice)[locale], 80);
      return waiting(`check:${subject}`, sheetId, [{ label, control: "check-roll", subject, style: "primary" }]);
    }
    case "checkClosed": {
      const asked = describeEvent({ type: "checkAsked", check: event.check }, wording);
      const outcome = event.rolled ? consentText.rolled : consentText.withdrawn;
      return closed(`check:${event.check.id}`, [...asked, outcome[locale]]);
    }
    case "fightEnded":
      return closed(`fight:${event.id}`, describeOrder(event, state, wording), fightText.ended[event.outcome][locale]);
    default:
      return undefined;
  }
}

export function trackerPost(fight: Fight, { state, wording }: CardContext): KeyedPost {
  const card = { title: fightText.tracker(fight.round)[wording.locale], lines: describeOrder(fight, state, wording) };
  return { key: `fight:${fight.id}`, post: { cards: [card] } };
}
