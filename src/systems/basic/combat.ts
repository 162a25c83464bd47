import { rollValues, typicalRoll } from "../../game/action.js";
import { attackOptions } from "../../game/combat/attacks.js";
import { endOfTurn } from "../../game/combat/run.js";
import { rankTargets } from "../../game/combat/wits.js";
import { NAMELESS_ATTACK } from "../../game/notation.js";
import type { Attack, Sheet } from "../../game/sheet.js";
import type { ActionContext, Combat } from "../../game/system.js";
import type { ActionCall } from "../../game/verb.js";
import { combatText } from "../../text/combat.js";
import { verbatim } from "../../text/language.js";
import { refusalOf } from "../../text/refusal.js";
import { DODGING } from "./attack.js";

const attackWith = (sheet: Sheet, { name }: Attack, target: Sheet): ActionCall => ({
  action: "attack",
  input: { who: sheet.name, target: target.name, weapon: name === NAMELESS_ATTACK ? undefined : name },
});

function strongestFirst(context: ActionContext, sheet: Sheet): Attack[] {
  const might = ({ damage }: Attack): number => {
    let total = 0;
    refusalOf(() => ({ total } = typicalRoll(damage, rollValues(context, sheet))));
    return total;
  };
  return sheet.attacks.toSorted((a, b) => might(b) - might(a));
}

const dodging = ({ name }: Sheet): ActionCall => ({
  action: "condition",
  input: { who: name, name: DODGING, rounds: 1 },
});

/** An attack ends its maker's turn, so a turn is one choice. */
export const combat: Combat = {
  plan: (context, sheet, targets) =>
    targets
      .slice(0, 1)
      .flatMap((target) => strongestFirst(context, sheet).map((one) => attackWith(sheet, one, target))),
  options: (context, sheet) => [
    ...attackOptions(
      rankTargets(context, sheet),
      strongestFirst(context, sheet).map((one) => ({
        label: one.name === NAMELESS_ATTACK ? combatText.attack : verbatim(one.name),
        at: (target) => [attackWith(sheet, one, target)],
      })),
    ),
    { label: combatText.dodge, calls: [dodging(sheet), endOfTurn(sheet)] },
  ],
  witsOf: () => "cunning",
  idle: (_, sheet) => [dodging(sheet)],
};
