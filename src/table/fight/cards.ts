import { newId } from "../../base/ids.js";
import { cardPost, pingsFor } from "../../delivery/event-posts.js";
import { promptPost, trackerPost } from "../../delivery/fight-posts.js";
import type { GrowingCard } from "../../delivery/growing-cards.js";
import type { Button, Post } from "../../delivery/post.js";
import type { Wait } from "../../game/combat/run.js";
import { waitOf } from "../../game/combat/run.js";
import type { ActionContext } from "../../game/system.js";
import type { EventView } from "../../game/view.js";
import { viewEvents, viewMap } from "../../game/view.js";
import type { Entry } from "../../store/entries.js";
import { eventsIn } from "../../store/entries.js";
import type { Property } from "../../store/properties.js";
import { entriesAfter, entriesById } from "../../store/queries.js";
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

/** A card grows in place until someone else is awaited, whom only a new message can ping, or it is buried. */
function mayGrow(
  { sender, ledger }: OpenCampaign,
  { key, after, wait }: Property<"turnCard">,
  waitKey: string,
): boolean {
  const isSameWait = ledger.state.fight !== undefined && [wait, ""].includes(waitKey);
  return isSameWait && sender.has(key) && !entriesAfter(ledger, after).some(buries);
}

/** While the engine is still playing, only a person's own move is shown, so that its turns all come on one card. */
function takeShowable({ properties, ledger }: OpenCampaign, entries: Entry[], isPlaying: boolean): Entry[] {
  const held = properties.get("heldTurns") ?? [];
  const isOwn = ({ body }: Entry): boolean => body.type === "event" && body.user !== undefined;
  properties.set(
    "heldTurns",
    isPlaying ? [...held, ...entries.filter((one) => !isOwn(one)).map(({ id }) => id)] : undefined,
  );
  return isPlaying ? entries.filter(isOwn) : [...entriesById(ledger, held), ...entries];
}

function drawCard(table: OpenCampaign, card: GrowingCard, wait: Wait | undefined, context: ActionContext): Post {
  const log = cardPost(card, table.cardContext);
  const patience = wait?.question && patienceFor(table, wait);
  const prompt = wait && promptPost(wait, context, table.locale, patience && Math.round(patience / 1000));
  return {
    cards: [...(log?.cards ?? []), ...(prompt?.cards ?? [])],
    buttons: [...(prompt?.buttons ?? []), ...(log?.buttons ?? [])],
  };
}

/** Shows what has happened in a fight, above whatever it now waits for. Gives the card's key, if there is one to show. */
export function showFight(table: OpenCampaign, given: Entry[], turn: number, buttons: Button[] = []): string[] {
  const { properties, ledger, cards, sender, cardContext } = table;
  const context = fightContext(table);
  const [open, wait] = [properties.get("turnCard"), waitOf(context)];
  const isPlaying = context.state.fight !== undefined && !wait;
  const entries = takeShowable(table, given, isPlaying);
  if (isPlaying && !entries.length) return [];
  const waitKey = waitKeyOf(context.state, wait);
  const grows = open && mayGrow(table, open, waitKey);
  const { key, after } = grows ? open : { key: `turn:${newId()}`, after: ledger.head };
  const closing = open && !grows ? open.key : undefined;
  // The dice go first, but a card that has not gone out yet must keep its place in the queue.
  const isUnsent = closing && !sender.outbox.messages(closing).length;
  if (closing && isUnsent) closeCard(table, closing, turn);
  const post = drawCard(table, cards.add(key, entries, buttons), wait, context);
  const ping = grows || waitKey !== open?.wait ? pingsFor([wait?.player], cardContext) : undefined;
  if (post.cards?.length) sender.put({ ...post, ping }, turn, key);
  if (closing && !isUnsent) closeCard(table, closing, turn);
  const events = viewEvents(eventsIn(entries), "table");
  const tracker = isPlaying ? (open?.tracker ?? "") : showTracker(table, events, turn, open?.tracker);
  properties.set("turnCard", context.state.fight && { key, after, wait: waitKey, tracker });
  return post.cards?.length ? [key] : [];
}

/** Shows the fight as it now stands, after a rewind or in a new branch. No card of the old timeline keeps its buttons. */
export function presentFight(table: OpenCampaign): void {
  const { properties, ledger, sender } = table;
  const open = properties.get("turnCard");
  if (open) closeCard(table, open.key, ledger.lastTurn);
  if (open && sender.has(open.tracker)) table.post(null, open.tracker);
  properties.set("turnCard", undefined);
  properties.set("heldTurns", undefined);
  if (ledger.state.fight) showFight(table, [], ledger.lastTurn);
}
