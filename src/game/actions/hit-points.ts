import { z } from "zod";
import { type Chance, rollDice } from "../../dice/index.js";
import { booksText } from "../../text/books.js";
import { refuse } from "../../text/refusal.js";
import { defineAction, label, requireLivingSheet, requireSheet, rollValues } from "../action.js";
import type { EventOf } from "../event-schema.js";
import { assertMayAct, assertPresent } from "../fight.js";
import { type Sheet, subjectOf } from "../sheet.js";
import { clamp } from "../sheet-changes.js";
import { sheetById } from "../state.js";
import type { ActionContext } from "../system.js";
import { adjustment } from "./numbers.js";

export function hpChange(sheet: Sheet, change: number, reason: string): EventOf<"hp"> {
  const { hp, maxHp } = sheet;
  const after = clamp(hp + change, 0, maxHp);
  return { type: "hp", ...subjectOf(sheet), change, before: hp, after, maxHp, reason };
}

/** Temporary HP absorbs damage first. */
export function damageEvent(sheet: Sheet, amount: number, reason: string): EventOf<"hp"> {
  const dealt = Math.max(0, amount);
  const absorbed = Math.min(sheet.tempHp, dealt);
  return { ...hpChange(sheet, absorbed - dealt, reason), change: 0 - dealt, absorbed };
}

const input = z.object({
  who: z.string(),
  amount: z.string().describe('"3" or "1d6+1"'),
  reason: label,
  reaction: z.boolean().optional(),
});

/**
 * In a skill, its user acts and the dice use their numbers. A user who is down may affect only themselves, and in a
 * fight only as a reaction.
 */
function rollAmount(
  context: ActionContext,
  target: Sheet,
  { amount, reason, reaction }: z.output<typeof input>,
  chance: Chance,
): { total: number; rolled: EventOf<"rolled">[] } {
  const user = sheetById(context.state, context.actor.me);
  const isDownedSelfUse = user === target && !user.hp && (reaction || !context.state.fight);
  if (user && !isDownedSelfUse) assertMayAct(context, user, reaction);
  const roll = rollDice(amount, chance, rollValues(context, user ?? target));
  if (roll.total < 0 && !roll.dice.length && !/\p{L}/u.test(amount)) refuse(booksText.negative(amount));
  const rolled = roll.dice.length ? [{ type: "rolled", ...(user && subjectOf(user)), roll, reason } as const] : [];
  return { total: Math.max(0, roll.total), rolled };
}

export const damage = defineAction({
  name: "damage",
  description: "Take HP away.",
  tool: true,
  input,
  decide(context, given, chance) {
    const sheet = requireLivingSheet(context, given.who);
    assertPresent(context, sheet);
    const { total, rolled } = rollAmount(context, sheet, given, chance);
    // Nobody rolls their own wound, so such dice bear no name.
    const shown = rolled.map((one) =>
      one.sheetId === sheet.id ? { ...one, sheetId: undefined, who: undefined } : one,
    );
    return [...shown, damageEvent(sheet, total, given.reason)];
  },
});

export const heal = defineAction({
  name: "heal",
  description: "Restore HP, or grant temp HP.",
  tool: true,
  input: input.extend({ amount: z.string(), temp: z.boolean().optional() }),
  decide(context, given, chance) {
    const sheet = requireLivingSheet(context, given.who);
    const { total, rolled } = rollAmount(context, sheet, given, chance);
    const { temp, reason } = given;
    return [
      ...rolled,
      temp ? adjustment(sheet, "tempHp", Math.max(sheet.tempHp, total), reason) : hpChange(sheet, total, reason),
    ];
  },
});

export const die = defineAction({
  name: "die",
  description: "Someone dies, as the campaign's rules decide.",
  tool: false,
  input: z.object({ who: z.string(), reason: label }),
  decide(context, { who, reason }) {
    const sheet = requireLivingSheet(context, who);
    assertPresent(context, sheet);
    return [{ type: "life", ...subjectOf(sheet), dead: true, reason }];
  },
});

export const revive = defineAction({
  name: "revive",
  description: "Bring the dead back, with 1 HP.",
  tool: false,
  input: z.object({ who: z.string(), reason: label }),
  decide(context, { who, reason }) {
    const sheet = requireSheet(context, who);
    if (!sheet.dead) refuse(booksText.notDead(sheet.name));
    return [{ type: "life", ...subjectOf(sheet), dead: false, reason }, hpChange(sheet, 1, reason)];
  },
});
