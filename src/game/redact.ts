import { isCombatEvent } from "./combat/schema.js";
import { type Change, changesBooks, type GameEvent, isChange, type PendingAction } from "./event-schema.js";
import { findExact } from "./names.js";
import { namesSharedPurse } from "./shared-purse.js";
import type { GameState } from "./state.js";
import { sheetById } from "./state.js";

/** Returns the replacement for one piece of free text. */
type Redact = (words: string) => string;

/** Rewrites the free text that someone typed beside an event. What the event does to the books stays the same. */
export function redactEvent(event: GameEvent, redact: Redact): GameEvent {
  if (isChange(event)) return redactChange(event, redact);
  if (isCombatEvent(event)) return event;
  switch (event.type) {
    case "rolled": {
      const comment = redact(event.roll.comment ?? "") || undefined;
      return { ...event, roll: { ...event.roll, comment }, reason: redact(event.reason) };
    }
    case "timePassed":
      return { ...event, reason: redact(event.reason) };
    case "requested":
    case "answered": {
      const steps = event.request.steps.map((step) => redactStep(step, redact));
      const changes = event.request.changes.map((change) => redactChange(change, redact));
      return { ...event, request: { ...event.request, steps, changes } };
    }
    case "checkAsked":
    case "checkClosed":
      return { ...event, check: { ...event.check, reason: redact(event.check.reason) } };
    case "noted":
    case "deadline":
    case "created":
    case "cameBack":
    case "draftEnded":
    case "rested":
    case "fightBegan":
    case "joinedFight":
    case "left":
    case "turnPassed":
    case "fightEnded":
      return event;
  }
}

function redactChange(change: Change, redact: Redact): Change {
  const redacted = { ...change, reason: redact(change.reason) };
  return "other" in redacted && !redacted.otherId ? { ...redacted, other: redact(redacted.other) } : redacted;
}

/** The action must still be valid afterwards, so an erased trading partner is named "?". */
function redactStep(step: PendingAction, redact: Redact): PendingAction {
  const input: PendingAction["input"] = { ...step.input, reason: redact(String(step.input.reason ?? "")) };
  for (const side of ["from", "to"])
    if (side in input && !step.sheetIds[side] && !namesSharedPurse(String(input[side])))
      input[side] = redact(String(input[side])) || "?";
  return { ...step, input };
}

/** The table's copy of an event from a whisper shows no dice, reason, trading partner, monster, item or condition. */
export function publicCopy(whispered: GameEvent, state: GameState): GameEvent | undefined {
  const event = redactEvent(whispered, () => "");
  if (isChange(event)) return concealed(event);
  if (event.type === "left") return { ...event, hidden: event.monster };
  if (event.type === "created" && event.sheet.kind === "monster")
    return { ...event, sheet: { ...event.sheet, hidden: true } };
  if (event.type === "requested" || event.type === "answered") {
    // Whoever is asked to give something up is told what it is, unless the table does not know that they have it.
    const isOpenLoss = (change: Change): boolean =>
      change.type === "item" &&
      change.after < change.before &&
      !findExact(sheetById(state, change.sheetId)?.items ?? [], change.name)?.whispered;
    const changes = event.request.changes.map((change) => concealed(change, !isOpenLoss(change)));
    return { ...event, request: { ...event.request, changes, whispered: true } };
  }
  return changesBooks(event) ? event : undefined;
}

function concealed(change: Change, whispered = true): Change {
  return {
    ...change,
    hidden: change.monster || change.hidden,
    ...("other" in change && { other: "", otherId: undefined }),
    ...((change.type === "item" || change.type === "condition") && { whispered }),
  };
}
