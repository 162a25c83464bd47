import type { EventOf } from "./event-schema.js";
import type { Sheet } from "./sheet.js";
import type { ActionContext } from "./system.js";

/** Finds the first roll of a test that a player made along with their line, which the DM takes in place of its own. */
export function ownRollOf(
  { actor, ownRolls }: ActionContext,
  { id }: Sheet,
  test?: string,
): EventOf<"rolled"> | undefined {
  const isAnswering = actor.role === "dm" && !actor.inSkill && !actor.inWhisper && !actor.isEngine;
  if (!isAnswering || !actor.speakers.includes(id)) return undefined;
  return ownRolls?.().find((one) => one.sheetId === id && one.test === test);
}

/** Gives the DM a player's own roll as the result of its check. */
export function takingOf({ who, roll, sources }: EventOf<"rolled">, outcome?: string): EventOf<"noted"> {
  const result = [`${roll.notation} = ${roll.total}`, sources?.en, outcome].filter(Boolean).join(" · ");
  const forDm = `${who}'s player has rolled that already: ${result}. Go by their roll, and neither roll nor ask again.`;
  return { type: "noted", forDm, ruling: true };
}

export const outcomeOf = (success?: boolean): string | undefined =>
  success === undefined ? undefined : success ? "success" : "failure";
