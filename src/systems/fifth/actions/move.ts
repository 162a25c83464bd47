import { z } from "zod";
import { findSheet, label } from "../../../game/action.js";
import { FEET_PER_SQUARE, squareNamed } from "../../../game/board/board.js";
import { placesCalled, squaresFrom } from "../../../game/board/destination.js";
import { squaresApart } from "../../../game/board/grid.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import { refuse } from "../../../text/refusal.js";
import { tableText } from "../../../text/table.js";
import { claimTurn, markSpent, pay, spentBy } from "../resolve/economy.js";
import { displace, requireRoute, walk } from "../resolve/movement.js";
import { goingOf, isUnseen } from "../resolve/position.js";
import { shown } from "../words.js";
import { defineRule } from "./rule.js";
export const move = defineRule({
  name: "move",
  description:
    'Move on the map. to: a creature, a feature, "behind X", "away", "cover" or a square. Attacks and spells close in by themselves. forced: feet that who is pushed or carried.',
  tool: true,
  ordered: ["who", "to"],
  input: z.object({ who: z.string(), to: label, dash: z.boolean().optional(), forced: z.int().min(1).optional() }),
  play(resolution, { who, to, dash, forced }) {
    const mover = resolution.named(who);
    if (forced)
      return resolution.context.actor.role === "player" && !resolution.context.actor.inSkill
        ? refuse(tableText.gmOnly)
        : displace(resolution, mover, to, forced);
    if (!resolution.state.fight) refuse(fifthCombatText.noMap);
    claimTurn(resolution, mover, "free");
    if (dash) {
      pay(resolution, mover, { name: "Dash", cost: "action" });
      if (!isUnseen(mover)) resolution.note(fifthText.uses(mover.name, shown("Dash")));
      markSpent(resolution, mover, { dashes: spentBy(resolution, resolution.now(mover)).dashes + 1 });
    }
    const going = goingOf(resolution, mover);
    if (!going) return resolution.note(fifthCombatText.movesFreely(mover.name));
    const route = requireRoute(going, to);
    if (!route.feet) {
      const { role, isEngine } = resolution.context.actor;
      const why =
        going.feet < FEET_PER_SQUARE
          ? fifthText.tooFar(mover.name, going.feet)
          : fifthCombatText.getsNoNearer(mover.name);
      // The DM often moves someone to where they already stand, and a refusal would cost a second call.
      return role === "dm" && !isEngine && !dash ? resolution.note(undefined, why.en) : refuse(why);
    }
    const goal = going.find(to);
    const reached = goal && squaresApart(route, goal) === 1 ? findSheet(resolution.context, to)?.name : undefined;
    if (!walk(resolution, mover, route, reached) || resolution.context.actor.isEngine) return;
    const places = placesCalled(going, to);
    const gap = places.length ? squaresFrom(route, places) - (squareNamed(to) && !goal ? 0 : 1) : 0;
    if (gap > 0) resolution.note(fifthCombatText.fallsShort(mover.name, gap * FEET_PER_SQUARE));
  },
});
