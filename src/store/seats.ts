import { z } from "zod";
import { type SheetId, sheetIdSchema } from "../game/sheet.js";
import { sheetById } from "../game/state.js";
import type { Speaker } from "./entries.js";
import type { Ledger } from "./ledger.js";

export interface Member {
  id: string;
  name: string;
}

export const seatSchema = z.object({
  user: z.string().min(1).max(200),
  /** The person's display name is only ever shown. */
  name: z.string().max(200),
  /** A newcomer is `asked` until they choose. Only a player's messages reach the DM. */
  standing: z.enum(["player", "watcher", "asked", "removed"]),
  sheetId: sheetIdSchema.optional(),
  gm: z.boolean().optional(),
  away: z.boolean().optional(),
  /** The person made these characters for themselves, each after the given turn. */
  made: z
    .array(z.object({ sheetId: sheetIdSchema, after: z.int() }))
    .max(100)
    .optional(),
});
export type Seat = z.infer<typeof seatSchema>;

/** `character` is the name that the player's sheet has now. */
export type Player = Seat & { sheetId: SheetId; character: string };

export const memberOf = ({ user, name }: Seat): Member => ({ id: user, name });

export const speakerOf = ({ user, sheetId, character }: Player): Speaker => ({ user, sheetId, who: character });

export class Seats {
  constructor(readonly ledger: Ledger) {}

  get(user: string): Seat | undefined {
    return this.#select("WHERE user = ?", user)[0];
  }

  all(): Seat[] {
    return this.#select("ORDER BY rowid");
  }

  players(): Player[] {
    return this.#playersAmong(this.all());
  }

  player(user: string): Player | undefined {
    return this.#playersAmong(this.#select("WHERE user = ?", user))[0];
  }

  playerOf(sheetId: SheetId | undefined): Player | undefined {
    return this.players().find((player) => player.sheetId === sheetId);
  }

  /** Says whether anyone has spoken for a character, at the table or in a whisper, after a turn. */
  wasPlayed(sheetId: SheetId, after: number): boolean {
    const spoken = "turn > ? AND type IN ('message', 'skillUse') AND body ->> 'sheetId' = ? LIMIT 1";
    return this.ledger.select(spoken, after, sheetId).length > 0;
  }

  update({ id: user, name }: Member, change: Partial<Seat>): void {
    const seat: Seat = { standing: "asked", ...this.get(user), user, name, ...change };
    const upsert = "INSERT INTO seat VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body";
    this.ledger.db.run(upsert, user, JSON.stringify(seat));
  }

  #select(clause: string, ...values: string[]): Seat[] {
    const rows = this.ledger.db.all<{ body: string }>(`SELECT body FROM seat ${clause}`, ...values);
    return rows.map(({ body }) => seatSchema.parse(JSON.parse(body)));
  }

  #playersAmong(seats: Seat[]): Player[] {
    const { state } = this.ledger;
    return seats.flatMap((seat) => {
      const sheet = seat.standing === "player" && sheetById(state, seat.sheetId);
      return sheet ? [{ ...seat, sheetId: sheet.id, character: sheet.name }] : [];
    });
  }
}

/** Updating a seat with this frees its character and leaves the person watching. */
export const VACATED: Partial<Seat> = { standing: "watcher", sheetId: undefined };
