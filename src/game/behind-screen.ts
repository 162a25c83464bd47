import { applyEvent } from "./apply-event.js";
import { type GameEvent, isChange } from "./event-schema.js";
import { behindScreen, type GameState } from "./state.js";

/** Makes the monsters that these events create a GM's secret. */
export function spawnedHidden(events: GameEvent[]): GameEvent[] {
  return events.map((event) =>
    event.type === "created" ? { ...event, sheet: { ...event.sheet, hidden: true, hiddenByGm: true } } : event,
  );
}

/** Keeps what an action does to hidden creatures from the table. One that attacks or joins a fight shows itself. */
export function keptHidden(events: GameEvent[], before: GameState): GameEvent[] {
  // Any open change would reveal its subject, so only the other events say who has come out.
  const hidden = behindScreen(
    events.filter((event) => !isChange(event) && event.type !== "left").reduce(applyEvent, before),
  );
  const isHidden = (event: GameEvent): boolean => "sheetId" in event && hidden.some(({ id }) => id === event.sheetId);
  if (!events.some(isHidden)) return events;
  return events.map((event) => {
    if (event.type === "noted") return { type: "noted", forDm: event.forDm };
    if (!isHidden(event)) return event;
    if (event.type === "rolled") return { ...event, secret: true };
    return isChange(event) || event.type === "left" ? { ...event, hidden: true } : event;
  });
}
