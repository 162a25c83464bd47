import { cardPost, waitingPosts } from "../../delivery/event-posts.js";
import type { Post } from "../../delivery/post.js";
import { timeText } from "../../text/time.js";
import type { OpenCampaign } from "../open-campaign.js";
import { expireChoices, presentCurrentState } from "./narration.js";
import { clearTrouble } from "./notices.js";

function waitingPostsByKey(table: OpenCampaign): Map<string, Post> {
  return new Map(waitingPosts(table.cardContext).map(({ key, post }) => [key, post]));
}

/** Makes the move, and drops the posts that still wait to show a turn that it hid or replaced. */
function dropUnsentPosts({ sender: { outbox }, ledger }: OpenCampaign, move: () => void): void {
  const unsent = outbox.unsent();
  const firstEntryOf = (turn: number): number | undefined => ledger.turns(turn)[0]?.id;
  const before = [...new Set(unsent.map(({ turn }) => turn))].map((turn) => ({ turn, first: firstEntryOf(turn) }));
  move();
  const gone = before.filter(({ turn, first }) => firstEntryOf(turn) !== first).map(({ turn }) => turn);
  for (const { id, turn } of unsent) if (gone.includes(turn)) outbox.done(id);
}

/** Moves the story to another point and updates the channel, so that no button of the old timeline stays. */
export function changeTimeline(table: OpenCampaign, move: () => void): void {
  const before = waitingPostsByKey(table);
  // This comes first, because the move may hide the narration that the choices are under.
  expireChoices(table);
  const offering = table.openOffers.flatMap((id) => {
    const card = table.cards.withOffer((offer) => offer.id === id);
    const post = card && cardPost(card, { ...table.cardContext, openOffers: [] });
    return post ? { id, key: card.key, post } : [];
  });
  dropUnsentPosts(table, move);
  for (const { id, key, post } of offering) if (!table.openOffers.includes(id)) table.sender.editWhenIdle(key, post);
  const after = waitingPostsByKey(table);
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const old = before.get(key);
    if (old?.buttons && after.has(key)) continue;
    const cards = old?.cards?.map((card) => ({ ...card, lines: [...card.lines, timeText.takenBack[table.locale]] }));
    table.sender.detach(key, table.ledger.lastTurn, cards && { cards });
  }
  table.pictures.clear();
  clearTrouble(table);
  presentCurrentState(table);
}
