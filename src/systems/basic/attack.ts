import { z } from "zod";
import { rollDice } from "../../dice/index.js";
import {
  assertValidAttack,
  contextAfter,
  defineAction,
  label,
  requireLivingSheet,
  requireSheet,
  rollValues,
  wholeNumber,
} from "../../game/action.js";
import { edgeSchema } from "../../game/actions/check.js";
import { damageEvent } from "../../game/actions/hit-points.js";
import { suffix } from "../../game/describe-change.js";
import type { GameEvent } from "../../game/event-schema.js";
import { assertMayAct, assertMayAttack, assertPresent, isFighting, joinFight, settleFight } from "../../game/fight.js";
import { findNamed } from "../../game/names.js";
import { NAMELESS_ATTACK } from "../../game/notation.js";
import { subjectOf } from "../../game/sheet.js";
import { chooseAttack } from "./choose-attack.js";

const DEFAULT_DEFENSE = 10;
/** Attacks on someone with this condition have disadvantage. */
export const DODGING = "dodging";
const D20 = { adv: "2d20kh1", dis: "2d20kl1", plain: "1d20" };

export const attack = defineAction({
  name: "attack",
  description:
    "Settle a whole attack. Give bonus and damage only if weapon is not on who's sheet. extra: added damage dice. In a fight it ends who's turn, unless more or reaction.",
  tool: true,
  ordered: ["who", "target", "bonus", "damage"],
  input: z.object({
    who: z.string(),
    target: z.string(),
    bonus: wholeNumber.optional(),
    damage: z.string().optional(),
    weapon: label.optional(),
    extra: z.string().optional(),
    defense: wholeNumber.optional(),
    edge: edgeSchema,
    more: z.boolean().optional(),
    reaction: z.boolean().optional(),
  }),
  decide(context, given, chance) {
    const [attacker, target] = [requireSheet(context, given.who), requireLivingSheet(context, given.target)];
    assertMayAct(context, attacker, given.reaction);
    assertMayAttack(attacker, target);
    assertPresent(context, attacker);
    assertPresent(context, target);

    const values = rollValues(context, attacker);
    const used = chooseAttack(context, attacker, given);
    assertValidAttack(context, used, attacker);
    const roller = { ...subjectOf(attacker), reason: used.name.replace(NAMELESS_ATTACK, "") };
    const dc = target.defense ?? given.defense ?? DEFAULT_DEFENSE;
    const isDodging = Boolean(findNamed(target.conditions, DODGING));
    const edge = isDodging ? (given.edge === "adv" ? "plain" : "dis") : (given.edge ?? "plain");
    const roll = rollDice(D20[edge] + used.bonus.replace(/^\+0$/, ""), chance, values);
    const critical = roll.natural === 20;
    const success = critical || (roll.natural !== 1 && roll.total >= dc);
    const outcome = critical ? "critical" : success ? "hit" : "miss";
    const attack = { targetId: target.id, target: target.name, outcome, turn: context.turn } as const;
    const events: GameEvent[] = [{ type: "rolled", ...roller, roll, dc, verdict: { success }, attack }];
    if (success) {
      const dealt = rollDice(used.damage, chance, { ...values, critical });
      if (dealt.dice.length) events.push({ type: "rolled", ...roller, roll: dealt });
      events.push(damageEvent(target, dealt.total, attacker.name + suffix(roller.reason)));
    }
    const { fight } = context.state;
    if (!fight) return events;
    for (const newcomer of [attacker, target].filter((sheet) => !isFighting(context, sheet)))
      events.push(joinFight(context, newcomer, chance));
    const turnIsOver = fight.current === attacker.id && !given.more && !given.reaction;
    return [...events, ...settleFight(contextAfter(context, events), turnIsOver)];
  },
});
