import { applyEvent } from "./apply-event.js";
import { type Change, type EventOf, type GameEvent, isChange } from "./event-schema.js";
import type { SheetId } from "./sheet.js";
import { behindScreen, type GameState } from "./state.js";
import type { Actor } from "./system.js";

/** Makes the monsters that these events create a GM's secret. */
export function spawnedHidden(events: GameEvent[]): GameEvent[] {
  return events.map((event) =>
    event.type === "created" ? { ...event, sheet: { ...event.sheet, hidden: true, hiddenByGm: true } } : event,
  );
}

/**
 * Keeps what happens to a GM's hidden creatures from the table. One shows itself by attacking, being attacked or joining
 * a fight, and by a wound that the DM books, since that one is in the story.
 */
export function keptHidden(events: GameEvent[], before: GameState, { role }: Actor): GameEvent[] {
  if (!behindScreen(before).length) return events;
  const mayReveal = (event: GameEvent): boolean =>
    event.type === "hp" ? role === "dm" && event.change < 0 : !isChange(event) && event.type !== "left";
  const hidden = behindScreen(events.filter(mayReveal).reduce(applyEvent, before));
  const isHidden = (id?: SheetId): boolean => hidden.some((sheet) => sheet.id === id);
  const subjects = events.flatMap((event) => ("sheetId" in event ? [event.sheetId] : []));
  const givesAway = ({ text }: EventOf<"noted">): boolean =>
    subjects.some(isHidden) && (subjects.every(isHidden) || hidden.some(({ name }) => text?.en.includes(name)));
  const conceal = (change: Change): Change => {
    if (isHidden(change.sheetId)) return { ...change, hidden: true };
    return "other" in change && isHidden(change.otherId) ? { ...change, other: "", otherId: undefined } : change;
  };
  return events.flatMap((event): GameEvent | [] => {
    if (isChange(event)) return conceal(event);
    if (event.type === "noted") return givesAway(event) ? { type: "noted", forDm: event.forDm } : event;
    if (event.type === "requested")
      return { ...event, request: { ...event.request, changes: event.request.changes.map(conceal) } };
    if (!("sheetId" in event && isHidden(event.sheetId))) return event;
    if (event.type === "rolled") return { ...event, secret: true };
    if (event.type === "left") return { ...event, hidden: true };
    return event.type === "rested" ? [] : event;
  });
}
