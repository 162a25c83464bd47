import { type GameEvent, isChange, isSecretRoll } from "../game/event-schema.js";
import type { SheetId } from "../game/sheet.js";
import { viewEvent } from "../game/view.js";
import type { Body, Entry } from "./entries.js";
import { viewEntries } from "./visibility.js";

/** A whispered item or condition travels under this name, so that its bearer keeps it. */
const PLACEHOLDER = "secret";

const thingIn = (event: GameEvent): string | undefined =>
  event.type === "item" || event.type === "condition" ? `${event.sheetId} ${event.name}` : undefined;
const isWhispered = (event: GameEvent): boolean => "whispered" in event && event.whispered === true;
const commitOf = ({ at, body }: Entry): string => `${at} ${"user" in body && body.user}`;

/**
 * An export must replay, so it holds whole events and not views of them. This takes out what a GM may not know: the
 * monsters and things from whispers that the table never met, and the secret rolls that players made for themselves.
 */
export class ExportView {
  readonly #unmet = new Set<SheetId>();
  readonly #shownThings = new Set<string | undefined>();
  readonly #placeholders = new Map<string, string>();
  readonly #skillUses = new Set<string>();

  /** A later turn can reveal a secret, so the whole history is read first. */
  constructor(history: Iterable<Entry>) {
    for (const entry of history) {
      if (entry.body.type === "skillUse") this.#skillUses.add(commitOf(entry));
      if (entry.body.type !== "event") continue;
      const { event } = entry.body;
      if (event.type === "created" && event.sheet.hidden && !event.sheet.hiddenByGm) this.#unmet.add(event.sheet.id);
      else if (event.type === "created") this.#unmet.delete(event.sheet.id);
      if (!isWhispered(event)) this.#shownThings.add(thingIn(event));
      const isOpen = isChange(event)
        ? !event.hidden && !isWhispered(event)
        : viewEvent(event, "table") && !("request" in event);
      if (isOpen) for (const id of this.#unmetIn(event)) this.#unmet.delete(id);
    }
  }

  bodyOf(entry: Entry): Body | undefined {
    const body = viewEntries([entry], "gm")[0]?.body;
    if (body?.type !== "event") return body;
    const { event, user } = body;
    // In a narrated skill a secret roll is the DM's.
    if (isSecretRoll(event) && user && !this.#skillUses.has(commitOf(entry))) return undefined;
    const disguised = this.#disguised(event);
    if (this.#unmetIn(disguised).length) return undefined;
    if ("request" in event && event.request.whispered && event.request.changes.some(isWhispered)) return undefined;
    return { ...body, event: disguised };
  }

  #unmetIn(event: GameEvent): SheetId[] {
    const text = this.#unmet.size ? JSON.stringify(event) : "";
    return [...this.#unmet].filter((id) => text.includes(`"${id}"`));
  }

  #disguised(event: GameEvent): GameEvent {
    const thing = thingIn(event);
    if (!thing || this.#shownThings.has(thing) || !("name" in event)) return event;
    const name = this.#placeholders.get(thing) ?? `${PLACEHOLDER} ${this.#placeholders.size + 1}`;
    this.#placeholders.set(thing, name);
    if (event.type !== "condition") return { ...event, name };
    return { ...event, name, condition: event.condition && { ...event.condition, name, system: undefined } };
  }
}
