import { defineAction, isPlayerHere, requireLivingSheet, rollValues, typicalRoll } from "../../game/action.js";
import { askFor, checkInput } from "../../game/actions/check.js";
import { roll } from "../../game/actions/roll.js";
import type { GameEvent } from "../../game/event-schema.js";
import { findNamed } from "../../game/names.js";
import { signed } from "../../game/notation.js";
import { outcomeOf, ownRollOf, takingOf } from "../../game/own-rolls.js";
import type { Sheet } from "../../game/sheet.js";

const KIND_OF_ROLL = /\s*(?:check|save|saving throw|檢定|检定|豁免)$/i;

/** Whoever has no such stat rolls a bare d20, as they do with /check. */
function diceFor({ stats }: Sheet, what: string): string {
  const stat = findNamed(stats, what) ?? findNamed(stats, what.replace(KIND_OF_ROLL, ""));
  if (!stat) return "1d20";
  // Notation cannot hold every name that a stat may have.
  return /^[\p{L}_]+$/u.test(stat.name) ? `1d20+${stat.name}` : `1d20${signed(stat.value)}`;
}

export const check = defineAction({
  name: "check",
  description: "d20 plus the stat named in what. Several in who make a group check.",
  tool: true,
  input: checkInput,
  decide(context, { who, what, dc, ask, ...given }, chance) {
    const reason = given.reason || what;
    return [...new Set(who.map((name) => requireLivingSheet(context, name)))].flatMap((sheet): GameEvent[] => {
      const dice = diceFor(sheet, what);
      const own = ownRollOf(context, sheet, typicalRoll(dice, rollValues(context, sheet)).notation);
      if (own) return [takingOf(own, outcomeOf(context.rules.system.judge(own.roll, dc)?.success))];
      return ask && isPlayerHere(context, sheet)
        ? askFor(context, sheet, { dice, dc, reason })
        : roll.decide(context, { who: sheet.name, dice, dc, reason }, chance);
    });
  },
});
