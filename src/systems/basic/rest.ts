import { rollDice } from "../../dice/index.js";
import { defineAction } from "../../game/action.js";
import { hpChange } from "../../game/actions/hit-points.js";
import { restInput, takeRest } from "../../game/actions/rest.js";
import type { GameEvent } from "../../game/event-schema.js";
import { subjectOf } from "../../game/sheet.js";

/** A character's healing is a skill's business, but no skill is run for a companion. */
const COMPANIONS_HEALING = "1d4";

export const rest = defineAction({
  name: "rest",
  description: "Take a rest, long unless kind says otherwise. Moves the clock and restores resources, but not HP.",
  tool: false,
  input: restInput,
  decide(context, given, chance) {
    const { kind, sleepers, events } = takeRest(context, given);
    const hurt = sleepers.filter(({ ally, hp, maxHp }) => kind === "long" && ally && hp < maxHp);
    const healing = hurt.flatMap((sheet): GameEvent[] => {
      const roll = rollDice(COMPANIONS_HEALING, chance);
      return [{ type: "rolled", ...subjectOf(sheet), roll, reason: "rest" }, hpChange(sheet, roll.total, "rest")];
    });
    return [...events, ...healing];
  },
});
