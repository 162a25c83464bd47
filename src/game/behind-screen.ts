import { type GameEvent, isChange } from "./event-schema.js";
import type { SheetId } from "./sheet.js";

/** Makes the monsters that these events create a GM's secret. */
export function spawnedHidden(events: GameEvent[]): GameEvent[] {
  return events.map((event) =>
    event.type === "created" ? { ...event, sheet: { ...event.sheet, hidden: true, hiddenByGm: true } } : event,
  );
}

/** Keeps what an action does to hidden creatures from the table. One that attacks or joins a fight shows itself. */
export function keptHidden(events: GameEvent[], hidden: SheetId[]): GameEvent[] {
  const isHidden = (event: GameEvent): boolean => "sheetId" in event && hidden.includes(event.sheetId ?? "");
  if (!events.some(isHidden) || events.some((event) => event.type === "rolled" && event.attack)) return events;
  return events.map((event) => {
    if (event.type === "noted") return { type: "noted", forDm: event.forDm };
    if (!isHidden(event)) return event;
    if (event.type === "rolled") return { ...event, secret: true };
    return isChange(event) || event.type === "left" ? { ...event, hidden: true } : event;
  });
}
