import { randomUUID } from "node:crypto";
import { cardPost } from "../delivery/event-posts.js";
import type { Button, Post } from "../delivery/post.js";
import { checkKey, questionKeyOf } from "../delivery/question-cards.js";
import type { GameEvent } from "../game/event-schema.js";
import { publicCopy } from "../game/redact.js";
import type { Fight } from "../game/state.js";
import { viewEvent } from "../game/view.js";
import type { CampaignStore } from "../store/campaign-store.js";
import { type Body, type Entry, eventEntries, eventsOf, startsTurn } from "../store/entries.js";
import type { Placement, WritableLedger } from "../store/ledger.js";
import { entriesAfter } from "../store/queries.js";
import type { Member, Seat, Seats } from "../store/seats.js";
import { showFight } from "./fight/cards.js";
import { callForTelling, enginesTurns } from "./fight/rounds.js";
import type { OpenCampaign } from "./open-campaign.js";
import { checkResults } from "./turn/check-results.js";

/** The key of a card of bookkeeping starts with this. */
export const BOOKS_CARD = "books:";
const FIGHT_CARD = "fight";

type Placing = Partial<Placement> & { card?: string; isTold?: boolean };

/** A loose roll or a question is no move, and is answered as it would be outside a fight. */
const isPartOfFight = (event: GameEvent): boolean =>
  event.type === "rolled"
    ? event.attack !== undefined
    : !["requested", "checkAsked", "checkClosed"].includes(event.type);

/** However an asked roll is made or given up, it goes on the card that asked for it. */
function askingCardOf(events: GameEvent[]): string | undefined {
  const closed = events.filter((event) => event.type === "checkClosed");
  const answer = closed.find(({ rolled }) => rolled || closed.length === events.length);
  return answer && checkKey(answer.check);
}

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

  /**
   * Appends entries, by default to the open turn, and shows their events on a new card or at the end of `card`. In a fight
   * the engine then plays on, and asks for a telling when one is due, unless the caller has seen to that (`isTold`).
   */
  append(bodies: Body[], placing: Placing = {}, buttons: Button[] = []): void {
    const offered = this.table.openOffers;
    this.#append(bodies, placing, buttons);
    for (const id of offered) if (!this.table.openOffers.includes(id)) this.#withdrawOffer(id);
  }

  /** Takes the buttons of an offer that has lapsed off their card. A fight draws its own open card. */
  #withdrawOffer(id: string): void {
    const { cards, sender, properties, cardContext } = this.table;
    const card = cards.withOffer((one) => one.id === id);
    const post = card && card.key !== properties.get("turnCard")?.key && cardPost(card, cardContext);
    const unsent = card && sender.outbox.pendingFor(card.key);
    if (post && unsent) sender.put(post, unsent.turn, card.key);
    else if (post) sender.editWhenIdle(card.key, post);
  }

  #append(given: Body[], { card: chosen, isTold, ...placement }: Placing, buttons: Button[]): void {
    const { turn = this.openTurn(), whisper } = placement;
    if (!given.length) return;
    const isStep = given.some(({ type }) => type === "toolCalls");
    const booked = eventsOf(given);
    const asking = isStep || whisper ? undefined : askingCardOf(booked);
    const card = chosen ?? asking;
    const results = eventEntries(asking ? checkResults(this.ledger, booked, turn) : []);
    const bodies = given.toSpliced(given.findLastIndex(({ type }) => type === "event") + 1, 0, ...results);
    // A slash command must be answered with a new message, so the card moves down to it.
    if (asking && given.some(({ type }) => type === "skillUse")) this.table.sender.detach(asking, turn, null);
    const { head, state } = this.ledger;
    this.ledger.append(bodies, { ...placement, turn });
    this.wakesDm ||= !whisper && bodies.some((body) => startsTurn(body) || body.type === "message");
    const events = whisper ? booked.flatMap((event) => publicCopy(event, this.ledger.state) ?? []) : booked;
    if (!events.length) return;
    // The books fold only the table's entries, so what a whisper did is booked again as its public copy.
    if (whisper) this.ledger.append(eventEntries(events), { turn: this.openTurn() });
    const shown = whisper ? [] : buttons;

    const isMove = (state.fight ?? this.ledger.state.fight) && (isStep || events.some(isPartOfFight));
    // What a button's question led to stays on the card that asked, even in a fight.
    const hasOwnCard = !isMove || (card !== undefined && !isStep);
    if (hasOwnCard) this.#show(entriesAfter(this.ledger, head), turn, shown, card ?? BOOKS_CARD + randomUUID());
    if (!isMove) return;
    const unshown = hasOwnCard ? this.ledger.head : head;
    this.#playFight(unshown, isTold ? undefined : state.fight, events, whisper ? this.openTurn() : turn, shown);
  }

  /** Plays whatever of a fight needs no person, and shows what it then waits for. */
  playOn(): void {
    const { head, state } = this.ledger;
    if (state.fight) this.#playFight(head, state.fight, [], this.openTurn(), []);
  }

  #playFight(head: number, before: Fight | undefined, booked: GameEvent[], turn: number, buttons: Button[]): void {
    this.ledger.append(eventEntries(enginesTurns(this.table, booked, turn)), { turn });
    const call = callForTelling(this.table, before);
    this.ledger.append(call, { turn });
    this.wakesDm ||= call.length > 0;
    this.#show(entriesAfter(this.ledger, head), turn, buttons);
  }

  /** With no `home`, the events go on the fight's card. Questions have cards of their own either way. */
  #show(entries: Entry[], turn: number, buttons: Button[], home = FIGHT_CARD): void {
    const { cards, sender, cardContext } = this.table;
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
      if (key === FIGHT_CARD) this.posts.push(...showFight(this.table, own, turn, buttons));
      if (key === FIGHT_CARD || (key === home && !own.length)) continue;
      const post = cardPost(cards.add(key, own, key === home ? buttons : []), cardContext);
      if (post) this.posts.push(sender.put(post, turn, key));
    }
  }

  post(post: Post): void {
    this.posts.push(this.table.post(post));
  }

  seat(member: Member, change: Partial<Seat>): void {
    this.#seats.update(member, change);
    this.wakesDm = true;
  }
}
