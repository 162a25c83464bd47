import type { Offer } from "../game/event-schema.js";
import { type EventView, viewEvents } from "../game/view.js";
import { type Entry, eventsIn } from "../store/entries.js";
import type { Ledger } from "../store/ledger.js";
import type { Properties, Property } from "../store/properties.js";
import { entriesAfter, entriesById } from "../store/queries.js";
import type { Button } from "./post.js";

/** An older card has scrolled out of sight. If it is added to after all, it starts afresh. */
const MAX_CARDS = 50;

type StoredCard = Property<"cards">[number];

export interface GrowingCard {
  key: string;
  /** These are its events as the table may know them, in the groups that are worded together. */
  parts: EventView[][];
  /** The card's entries lie after the first id and up to the second. */
  range: [after: number, through: number];
  buttons: Button[];
}

/**
 * Remembers which entries each recent card shows, so that it can be drawn again with more. It keeps ids and no words, so
 * a card that grows never brings back what an erasure or a rewind has taken.
 */
export class GrowingCards {
  constructor(
    readonly ledger: Ledger,
    readonly properties: Properties,
    /** Where a post cannot be edited, a later commit must leave the earlier lines as they are. */
    readonly printsOnce = false,
  ) {}

  get #stored(): StoredCard[] {
    return this.properties.get("cards") ?? [];
  }

  /** Call it in the transaction that appends the entries, and then put the card's post under the same key. */
  add(key: string, entries: Entry[], buttons: Button[] = []): GrowingCard {
    const stored = this.#stored;
    const old = stored.find((one) => one.key === key);
    const parts = [...(old?.parts ?? []), entries.map(({ id }) => id)];
    const card = {
      key,
      turn: old?.turn ?? entries[0]?.turn ?? 0,
      parts,
      buttons: [...(old?.buttons ?? []), ...buttons],
    };
    this.properties.set("cards", (old ? stored.with(stored.indexOf(old), card) : [...stored, card]).slice(-MAX_CARDS));
    return this.#read(card);
  }

  get(key: string): GrowingCard {
    return this.#read(this.#stored.find((one) => one.key === key) ?? { key, turn: 0, parts: [], buttons: [] });
  }

  /** Finds the newest card of a turn among those whose keys start so, unless a line or a narration has buried it. */
  openIn(turn: number, prefix: string): string | undefined {
    const card = this.#stored.findLast((one) => one.turn === turn && one.key.startsWith(prefix));
    const first = this.ledger.byId(card?.parts[0]?.[0] ?? 0);
    const buries = ({ body, turn: own }: Entry): boolean =>
      body.type === "narration" || (own === turn && (body.type === "message" || body.type === "skillUse"));
    return first && !entriesAfter(this.ledger, first.id).some(buries) ? card?.key : undefined;
  }

  withButton(control: string, subject: string): string | undefined {
    return this.#stored.find(({ buttons }) => buttons.some((one) => one.control === control && one.subject === subject))
      ?.key;
  }

  withOffer(isWanted: (offer: Offer) => boolean): GrowingCard | undefined {
    const makesIt = (event: EventView): boolean => event.type === "noted" && Boolean(event.offers?.some(isWanted));
    const card = this.#stored.findLast((one) => this.#read(one).parts.flat().some(makesIt));
    return card && this.#read(card);
  }

  #read({ key, parts, buttons }: StoredCard): GrowingCard {
    const ids = parts.flat();
    const viewOf = (part: number[]): EventView[] => viewEvents(eventsIn(entriesById(this.ledger, part)), "table");
    const range: GrowingCard["range"] = [(ids[0] ?? 1) - 1, ids.at(-1) ?? 0];
    return { key, parts: (this.printsOnce ? parts : [ids]).map(viewOf), range, buttons };
  }
}
