import { z } from "zod";
import { nameKey } from "../../base/strings.js";
import { type Roll, rollAll } from "../../dice/index.js";
import { booksText } from "../../text/books.js";
import { consentText } from "../../text/consent.js";
import { refuse } from "../../text/refusal.js";
import { defineAction, label, rollValues, seatFor, sheetOrStranger, typicalRoll } from "../action.js";
import type { EventOf, GameEvent } from "../event-schema.js";
import { outcomeOf, ownRollOf, takingOf } from "../own-rolls.js";
import { subjectOf } from "../sheet.js";
import { sheetById } from "../state.js";
import type { GameSystem } from "../system.js";
import { askFor, withdraw } from "./check.js";

/** "Secret" counts only first, last or straight after the dice, so "1d20 look for secret doors" stays public. */
const SECRET_WORD = /^secret(?:ly)?\s|(?<=[\d+-]\S*\s+)secret(?:ly)?(?=\s)|\ssecret(?:ly)?$|暗[骰擲掷]/i;
const MAX_DICE_LENGTH = 2000;

/** Judges a roll in a game that wants it high. */
export const judgeHigh: GameSystem["judge"] = ({ total, passed }, difficulty) => {
  const success = passed ?? (difficulty === undefined ? undefined : total >= difficulty);
  return success === undefined ? undefined : { success };
};

export const roll = defineAction({
  name: "roll",
  description:
    "Roll dice, with who's stats by name. A check needs dc or a comparison. ask: the player rolls, by a button.",
  tool: true,
  input: z.object({
    dice: z.string().trim().max(MAX_DICE_LENGTH),
    reason: label,
    who: label.optional(),
    dc: z.int().optional(),
    secret: z.boolean().optional(),
    ask: z.boolean().optional(),
  }),
  decide(context, { dice, who, dc, ask, reason, ...given }, chance) {
    const sheet =
      who === undefined
        ? sheetById(context.state, context.actor.me)
        : sheetOrStranger(context, who, { mayBeVague: true });
    const byDm = context.actor.role === "dm";
    const secret = given.secret || SECRET_WORD.test(dice) || undefined;
    if (sheet?.dead && (byDm || ask)) refuse(booksText.isDead(sheet.name));
    const waiting = sheet && context.state.checks.find((check) => check.sheetId === sheet.id);
    const values = rollValues(context, sheet);
    const judged = (roll: Roll): Pick<EventOf<"rolled">, "roll" | "dc" | "verdict"> => {
      // A comparison such as 1d100<=65 holds its own target, so a difficulty given beside it does not count.
      const difficulty = roll.passed === undefined ? dc : undefined;
      return { roll, dc: difficulty, verdict: context.rules.system.judge(roll, difficulty) };
    };
    const taken = (one?: ReturnType<typeof judged>): GameEvent[] | undefined => {
      const own = sheet && one?.verdict && ownRollOf(context, sheet, one.roll.notation);
      return own && [takingOf(own, outcomeOf(judged(own.roll).verdict?.success))];
    };
    if (ask) {
      if (!sheet || !seatFor(context, sheet) || secret) refuse(consentText.badAsk);
      const trial = judged(typicalRoll(dice, values));
      if (!trial.verdict) refuse(consentText.badAsk);
      return taken(trial) ?? askFor(context, sheet, { dice, dc: trial.dc, reason });
    }
    const rolls = rollAll(dice.replace(SECRET_WORD, " ").trim(), chance, values).map(judged);
    const own = rolls.length === 1 && taken(rolls[0]);
    if (own) return own;
    const repeatsCheck = waiting && rolls[0]?.verdict && nameKey(waiting.reason) === nameKey(reason);
    if (repeatsCheck && !seatFor(context, sheet)?.away) refuse(consentText.checkWaits(sheet.name));
    const unasked = (waiting && !byDm) || undefined;
    const roller = sheet ? subjectOf(sheet) : { who };
    const testOf = (one: (typeof rolls)[number]): string | undefined =>
      one.verdict || !byDm ? one.roll.notation : undefined;
    return [
      ...rolls.map(
        (one): GameEvent => ({ type: "rolled", ...roller, ...one, test: testOf(one), secret, unasked, reason }),
      ),
      ...(repeatsCheck ? [withdraw(waiting)] : []),
    ];
  },
});
