import { z } from "zod";
import { EFFORTS } from "../base/effort.js";
import { sheetIdSchema } from "../game/sheet.js";
import { LOCALES } from "../text/language.js";
import type { Database } from "./sqlite.js";

/** `turn` is the turn after which the two campaigns divide. */
const relativeSchema = z.object({ channel: z.string(), name: z.string(), turn: z.int() });
export type Relative = z.infer<typeof relativeSchema>;

export interface Branch extends Relative {
  children: Branch[];
}

/** These properties travel with an export, because they are what the table has agreed on. */
export const PORTABLE_PROPERTIES = {
  /** A campaign that sets no language uses that of the last player or GM to give a command. */
  locale: z.enum(LOCALES),
  model: z.object({ name: z.string().max(200), effort: z.enum(EFFORTS) }).partial(),
  /** A line is never in the story, and a veil happens only off screen. Who set one is not kept. */
  boundaries: z.array(z.object({ kind: z.enum(["line", "veil"]), text: z.string().max(1000) })).max(200),
  retired: z.array(sheetIdSchema).max(1000),
};

const PROPERTIES = {
  ...PORTABLE_PROPERTIES,
  /** The stored message ids belong to this channel. */
  channel: z.string(),
  /** The entries up to this id were written before the folder came to its channel. */
  movedInAt: z.int(),
  /** The newest message that was read and not stored, as happens in a pause. */
  lastDropped: z.string(),
  /** These newcomers' messages are played if their authors join. */
  held: z.array(z.object({ user: z.string(), ref: z.string(), at: z.number() })),
  /** These people's lines were reposted by a proxy bot. `persona` is a digest of the webhook and the name that it showed. */
  personas: z.array(z.object({ persona: z.string(), user: z.string() })),
  /** These are the refs of the latest typed commands, so that none is run twice. */
  typed: z.array(z.string()),
  /** A fight's newest card has this key, shows this wait, and was made after this entry. `tracker` is the tracker's key. */
  turnCard: z.object({ key: z.string(), wait: z.string(), after: z.int(), tracker: z.string() }),
  /** The engine is still playing, and these entries of its turns so far wait for the next card. */
  heldTurns: z.array(z.int()),
  /** The fight has stood at this wait since then. These creatures have run out of time since a person last acted. */
  fightWait: z.object({
    wait: z.string(),
    since: z.number(),
    lapsed: z.array(sheetIdSchema),
    hasRunOut: z.boolean().optional(),
  }),
  paused: z.literal(true),
  /** The ancestors run from the root to the parent. */
  lineage: z.object({ name: z.string(), ancestors: z.array(relativeSchema), children: z.array(relativeSchema) }),
  /** This narration's choices can still be pressed. `key` is its post's. */
  narration: z.object({ entry: z.int(), key: z.string() }),
  /** These recent cards can still grow. Each part lists the entries that one commit added. */
  cards: z.array(
    z.object({
      key: z.string(),
      turn: z.int(),
      parts: z.array(z.array(z.int())),
      buttons: z.array(
        z.object({
          label: z.string(),
          control: z.string(),
          subject: z.string().optional(),
          style: z.enum(["consent", "primary", "danger"]).optional(),
        }),
      ),
    }),
  ),
  /** The play-by-post turn that began with this entry has had its reminder. */
  reminded: z.int(),
  /** The table has already been warned of these errors in its files. */
  errors: z.array(z.string()),
  /** The campaign has had the server's erasures up to the one with this key. */
  lastErasure: z.string(),
  /** Words that were said from this time on are erased, but may linger in the folder's files. */
  unscrubbed: z.number(),
  /** Says why nothing can be posted. It is stored so that no model call is paid for just to find that out again. */
  obstacle: z.record(z.enum(LOCALES), z.string()),
};

export type PropertyName = keyof typeof PROPERTIES;
export type Property<Name extends PropertyName> = z.infer<(typeof PROPERTIES)[Name]>;

/** Properties are about the table and not the story, so they never rewind. */
export class Properties {
  constructor(readonly db: Database) {}

  get<Name extends PropertyName>(name: Name): Property<Name> | undefined {
    const row = this.db.get<{ body: string }>("SELECT body FROM property WHERE name = ?", name);
    return row && (PROPERTIES[name].parse(JSON.parse(row.body)) as Property<Name>);
  }

  set<Name extends PropertyName>(name: Name, value: Property<Name> | undefined): void {
    if (value === undefined) this.db.run("DELETE FROM property WHERE name = ?", name);
    else this.db.run("INSERT OR REPLACE INTO property VALUES (?, ?)", name, JSON.stringify(value));
  }
}
