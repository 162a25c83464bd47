import { randomUUID } from "node:crypto";
import { cardPost, pingsNextPlayer, trackerPosts } from "../delivery/event-posts.js";
import type { Button, Post } from "../delivery/post.js";
import { questionKeyOf } from "../delivery/question-cards.js";
import { publicCopy } from "../game/redact.js";
import { viewEvent, viewEvents } from "../game/view.js";
import type { CampaignStore } from "../store/campaign-store.js";
import { type Body, type Entry, eventEntries, eventsIn, startsTurn } from "../store/entries.js";
import type { Placement, WritableLedger } from "../store/ledger.js";
import { entriesAfter } from "../store/queries.js";
import type { Member, Seat, Seats } from "../store/seats.js";
import type { OpenCampaign } from "./open-campaign.js";

/** The key of a card of bookkeeping starts with this. */
export const BOOKS_CARD = "books:";

/** A writer exists only inside `Table.commit`. All that it writes, and all that it posts, is in one transaction. */
export class Writer {
  /** A command answers with the first of these posts. */
  readonly posts: string[] = [];
  wakesDm = false;
  readonly ledger: WritableLedger;
  readonly #seats: Seats;

  constructor(
    readonly table: OpenCampaign,
    store: CampaignStore,
    readonly openTurn: () => number,
  ) {
    ({ ledger: this.ledger, seats: this.#seats } = store);
  }

  /** Appends entries, by default to the open turn, and shows their events on a new card or at the end of `card`. */
  append(
    bodies: Body[],
    { card, ...placement }: Partial<Placement> & { card?: string } = {},
    buttons: Button[] = [],
  ): void {
    const { turn = this.openTurn(), whisper } = placement;
    if (!bodies.length) return;
    const { head } = this.ledger;
    this.ledger.append(bodies, { ...placement, turn });
    this.wakesDm ||= !whisper && bodies.some((body) => startsTurn(body) || body.type === "message");
    const booked = bodies.flatMap((body) => (body.type === "event" ? [body.event] : []));
    const events = whisper ? booked.flatMap((event) => publicCopy(event, this.ledger.state) ?? []) : booked;
    if (!events.length) return;
    // The books fold only the table's entries, so what a whisper did is booked again as its public copy.
    if (whisper) this.ledger.append(eventEntries(events), { turn: this.openTurn() });
    this.#show(entriesAfter(this.ledger, head), turn, whisper ? [] : buttons, card);
  }

  #show(entries: Entry[], turn: number, buttons: Button[], card?: string): void {
    const { cards, sender, cardContext } = this.table;
    const events = viewEvents(eventsIn(entries), "table");
    const home = card && !pingsNextPlayer(events, cardContext) ? card : BOOKS_CARD + randomUUID();
    const byCard = new Map<string, Entry[]>([[home, []]]);
    for (const entry of entries) {
      const event = entry.body.type === "event" && viewEvent(entry.body.event, "table");
      if (!event) continue;
      const key = questionKeyOf(event) ?? home;
      // An edit would not notify the player who is asked now, so their group's card is posted again.
      if (event.type === "checkAsked" && !byCard.has(key)) sender.detach(key, turn, null);
      // What still waits is drawn from the books.
      const own = event.type === "checkAsked" || event.type === "requested" ? [] : [entry];
      byCard.set(key, [...(byCard.get(key) ?? []), ...own]);
    }
    for (const [key, own] of byCard) {
      if (key === home && !own.length) continue;
      const post = cardPost(cards.add(key, own, key === home ? buttons : []), cardContext);
      if (post) this.posts.push(sender.put(post, turn, key));
    }
    this.posts.push(...trackerPosts(events, cardContext).map(({ key, post }) => sender.put(post, turn, key)));
  }

  post(post: Post): void {
    this.posts.push(this.table.post(post));
  }

  seat(member: Member, change: Partial<Seat>): void {
    this.#seats.update(member, change);
    this.wakesDm = true;
  }
}
