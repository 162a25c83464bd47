import { z } from "zod";
import { label, seatFor, shortName } from "../../../game/action.js";
import { decideFight, fightInput, sheetsMeant, fight as tracker } from "../../../game/actions/fight.js";
import { reportBoard } from "../../../game/board/report.js";
import type { Creature } from "../creature.js";
import { chargeFor, spentBy } from "../resolve/economy.js";
import { shareXp } from "../resolve/harm.js";
import { provokeByLeaving } from "../resolve/movement.js";
import { CUT_SHORT } from "./attack.js";
import { defineRule } from "./rule.js";

const input = fightInput.extend({
  place: label.optional(),
  size: z.enum(["small", "medium", "large"]).optional(),
  features: z.array(shortName).max(12).optional(),
  at: z.record(shortName, label).optional(),
});

export const fight = defineRule({
  name: "fight",
  description: `${tracker.description} start lays out a map from place ("crypt"), size, features (["altar"]) and at ({"Ogre":"altar","party":"far"}: a feature, melee, near or far), all optional.`,
  tool: true,
  input,
  play(resolution, given) {
    const { step, who } = given;
    const { actor } = resolution.context;
    const current = resolution.byId(resolution.state.fight?.current);
    // The DM ends a turn in the reply that makes its attacks, and so cannot know that a foe would fall first, or be too far.
    const isCutShort =
      step === "next" &&
      actor.role === "dm" &&
      !actor.isEngine &&
      current &&
      resolution.usedThisTurn(current).includes(CUT_SHORT);
    const mayAttack = (one: Creature): boolean => Boolean(chargeFor(one, spentBy(resolution, one), "attack", "", []));
    if (isCutShort && mayAttack(current) && seatFor(resolution.context, current.sheet)) {
      resolution.unmark(current, CUT_SHORT);
      return resolution.note(
        undefined,
        `${current.name} has attacks left, so the turn is still their player's, unless they have no use for them.`,
      );
    }
    if (step !== "flee" && step !== "yield") {
      resolution.emit(...decideFight(resolution.context, given, resolution.chance));
      for (const line of current ? [] : reportBoard(resolution.state)) resolution.note(undefined, line);
      return;
    }
    const fighters = resolution.state.fight?.order.map(({ sheetId }) => sheetId);
    const drivenOff: Creature[] = [];
    for (const { id, name } of sheetsMeant(resolution.context, who)) {
      const creature = resolution.byId(id) as Creature;
      if (step === "flee") provokeByLeaving(resolution, creature);
      if (!resolution.now(creature).sheet.hp) continue;
      resolution.emit(...decideFight(resolution.context, { step, who: name }, resolution.chance));
      if (fighters?.includes(id)) drivenOff.push(creature);
    }
    shareXp(resolution, drivenOff, fighters);
  },
});
