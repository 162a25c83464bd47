import { postsFor } from "../delivery/event-posts.js";
import type { Button, Post } from "../delivery/post.js";
import { publicCopy } from "../game/redact.js";
import { viewEvents } from "../game/view.js";
import type { CampaignStore } from "../store/campaign-store.js";
import { type Body, eventEntries, startsTurn } from "../store/entries.js";
import type { Placement, WritableLedger } from "../store/ledger.js";
import type { Member, Seat, Seats } from "../store/seats.js";
import type { OpenCampaign } from "./open-campaign.js";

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

  /** Appends entries, by default to the open turn, and posts the cards that show their events. */
  append(bodies: Body[], placement: Partial<Placement> = {}, buttons: Button[] = []): void {
    const { turn = this.openTurn(), whisper } = placement;
    if (!bodies.length) return;
    this.ledger.append(bodies, { ...placement, turn });
    this.wakesDm ||= !whisper && bodies.some((body) => startsTurn(body) || body.type === "message");
    const booked = bodies.flatMap((body) => (body.type === "event" ? [body.event] : []));
    const events = whisper ? booked.flatMap((event) => publicCopy(event, this.ledger.state) ?? []) : booked;
    if (!events.length) return;
    // The books fold only the table's entries, so what a whisper did is booked again as its public copy.
    if (whisper) this.ledger.append(eventEntries(events), { turn: this.openTurn() });
    const posts = postsFor(viewEvents(events, "table"), this.table.cardContext);
    const plain = posts.find(({ post }) => !post.buttons);
    if (plain && !whisper) plain.post.buttons = buttons;
    this.posts.push(...posts.map(({ key, post }) => this.table.sender.put(post, turn, key)));
  }

  post(post: Post): void {
    this.posts.push(this.table.post(post));
  }

  seat(member: Member, change: Partial<Seat>): void {
    this.#seats.update(member, change);
    this.wakesDm = true;
  }
}
