import { z } from "zod";
import { LIST_GAP } from "../../base/strings.js";
import { label } from "../action.js";
import type { Check, GameEvent } from "../event-schema.js";
import { assertPresent } from "../fight.js";
import { type Sheet, subjectOf } from "../sheet.js";
import type { ActionContext } from "../system.js";

/** A model or a skill's line may give one name where a list is wanted. */
export const namesSchema = z.preprocess(
  (given) => (typeof given === "string" ? given.split(LIST_GAP) : given),
  z.array(z.string()).max(30),
);

export const edgeSchema = z.enum(["adv", "dis"]).optional();

/** Every system's `check` tool has these inputs, and may have more. */
export const checkInput = z.object({
  who: namesSchema.refine((names) => names.length, "name at least one"),
  what: label,
  reason: label,
  dc: z.int().optional(),
  ask: z.boolean().optional(),
});

/** Asks a player for a roll, in place of any that waits for them. All that a turn asks for is one group check. */
export function askFor(
  context: ActionContext,
  sheet: Sheet,
  asked: Pick<Check, "dice" | "words" | "dc" | "reason" | "call" | "joint">,
): GameEvent[] {
  assertPresent(context, sheet);
  const replaced = context.state.checks.filter(({ sheetId }) => sheetId === sheet.id);
  const check = { id: context.newId(), turn: context.turn, ...subjectOf(sheet), ...asked };
  return [...replaced.map(withdraw), { type: "checkAsked", check }];
}

export const withdraw = (check: Check): GameEvent => ({ type: "checkClosed", check, rolled: false });
