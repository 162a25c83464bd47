import { newId } from "../../base/ids.js";
import { cardPost, pingsFor } from "../../delivery/event-posts.js";
import { promptPost, trackerPost } from "../../delivery/fight-posts.js";
import type { Button, Post } from "../../delivery/post.js";
import { waitOf } from "../../game/combat/run.js";
import type { EventView } from "../../game/view.js";
import { viewEvents, viewMap } from "../../game/view.js";
import type { Entry } from "../../store/entries.js";
import { eventsIn } from "../../store/entries.js";
import { entriesAfter } from "../../store/queries.js";
import { fightText } from "../../text/fights.js";
import type { OpenCampaign } from "../open-campaign.js";
import { fightContext, patienceFor, waitKeyOf } from "./context.js";

/** An edit that Discord would make wait must not hold up the dice behind it. */
function update({ sender, env }: OpenCampaign, key: string, post: Post, turn: number): void {
  if (sender.outbox.pendingFor(key) || !sender.has(key) || env.adapter.hasRoom()) sender.put(post, turn, key);
  else sender.editWhenIdle(key, post);
}

/** Takes the prompt and its buttons off a card, and leaves what happened. */
function closeCard(table: OpenCampaign, key: string, turn: number): void {
  if (!table.sender.has(key)) return;
  const post = cardPost(table.cards.get(key), table.cardContext);
  if (post) update(table, key, post, turn);
  else table.sender.put(null, turn, key);
}

const buries = ({ body }: Entry): boolean => body.type === "message" || (body.type === "narration" && body.text !== "");

/** Draws the running fight's tracker, if one is on. */
export function currentTracker(table: OpenCampaign): Post | undefined {
  const { cardContext, ledger, campaign } = table;
  const { fight } = cardContext.state;
  return (
    fight &&
    trackerPost(fightText.tracker(fight.round), fight, viewMap(ledger.state, campaign.settings.rules), cardContext)
  );
}

/** Each round's tracker replaces the last, at the foot of the channel. Gives its key. */
function showTracker(table: OpenCampaign, events: EventView[], turn: number, shown: string | undefined): string {
  const { sender, cardContext } = table;
  const ended = events.findLast((event) => event.type === "fightEnded");
  if (ended && shown)
    sender.put(trackerPost(fightText.ended[ended.outcome], ended, ended.map, cardContext), turn, shown);
  const [{ fight }, post] = [cardContext.state, currentTracker(table)];
  if (!fight || !post) return "";
  const prefix = `fight:${fight.id}:${fight.round}:`;
  const key = shown?.startsWith(prefix) ? shown : prefix + newId();
  update(table, key, post, turn);
  if (shown && shown !== key && !ended) sender.put(null, turn, shown);
  return key;
}

/**
 * Shows what has happened in a fight, above whatever it now waits for. The card grows in place until someone else is
 * awaited, whom only a new message can ping. Gives the card's key.
 */
export function showFight(table: OpenCampaign, entries: Entry[], turn: number, buttons: Button[] = []): string {
  const { properties, ledger, cards, sender, cardContext } = table;
  const open = properties.get("turnCard");
  const context = fightContext(table);
  const wait = waitOf(context);
  const waitKey = waitKeyOf(context.state, wait);
  const isNewWait = wait !== undefined && waitKey !== open?.wait;
  const grows =
    open && !isNewWait && context.state.fight && sender.has(open.key) && !entriesAfter(ledger, open.after).some(buries);
  const { key, after } = grows ? open : { key: `turn:${newId()}`, after: ledger.head };
  // A card that has not gone out yet must keep its place in the queue.
  const closesFirst = open && !sender.outbox.messages(open.key).length;
  if (open && !grows && closesFirst) closeCard(table, open.key, turn);
  const log = cardPost(cards.add(key, entries, buttons), cardContext);
  const patience = wait?.question && patienceFor(table, wait);
  const prompt = wait && promptPost(wait, context, table.locale, patience && Math.round(patience / 1000));
  const post = {
    cards: [...(log?.cards ?? []), ...(prompt?.cards ?? [])],
    buttons: [...(prompt?.buttons ?? []), ...(log?.buttons ?? [])],
    ping: isNewWait || grows ? pingsFor([wait?.player], cardContext) : undefined,
  };
  if (post.cards.length) sender.put(post, turn, key);
  if (open && !grows && !closesFirst) closeCard(table, open.key, turn);
  const tracker = showTracker(table, viewEvents(eventsIn(entries), "table"), turn, open?.tracker);
  properties.set("turnCard", context.state.fight && { key, after, wait: waitKey, tracker });
  return key;
}

/** Shows the fight as it now stands, after a rewind or in a new branch. No card of the old timeline keeps its buttons. */
export function presentFight(table: OpenCampaign): void {
  const { properties, ledger, sender } = table;
  const open = properties.get("turnCard");
  if (open) closeCard(table, open.key, ledger.lastTurn);
  if (open && sender.has(open.tracker)) table.post(null, open.tracker);
  properties.set("turnCard", undefined);
  if (ledger.state.fight) showFight(table, [], ledger.lastTurn);
}
