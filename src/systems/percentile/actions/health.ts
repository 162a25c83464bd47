import { z } from "zod";
import { parseInput } from "../../../game/action.js";
import { condition as plainCondition } from "../../../game/actions/condition.js";
import { hpChange, damage as plainDamage, heal as plainHeal } from "../../../game/actions/hit-points.js";
import { restInput, takeRest } from "../../../game/actions/rest.js";
import type { GameEvent } from "../../../game/event-schema.js";
import { conditionEnding, isFighting, sideOf } from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import type { Sheet } from "../../../game/sheet.js";
import type { Action, ActionContext } from "../../../game/system.js";
import { fightText } from "../../../text/fights.js";
import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import { show, termsFor, throwFor, tick } from "../checks.js";
import { DIFFICULTIES, isSuccess } from "../d100.js";
import { has } from "../investigator.js";
import { defineRule, knowingDamageBonus, type Resolution } from "../resolution.js";
import { changePool } from "../sanity.js";
import { follow } from "../second-chances.js";
import { bookTreatment, canTreat } from "../treatment.js";
import { conditionNamed, shown } from "../words.js";
import { hurt, rollToLive } from "../wounds.js";
import { takeTurn } from "./attack.js";
import { extraDiceSchema, isAtStake } from "./check.js";

/** Hardly anyone outlasts this many rolls, so a longer wait needs no more. */
const MAX_ROLLS_TO_LIVE = 10;

const rolledDamage = knowingDamageBonus(plainDamage, "amount");
export const heal = knowingDamageBonus(plainHeal, "amount");

export const damage = defineRule({
  name: "damage",
  description: "Deal one blow outside an attack. pierce: armour does not help, as with a fall or poison.",
  tool: true,
  input: plainDamage.input.extend({ pierce: z.boolean().optional() }),
  play(resolution, given) {
    for (const event of rolledDamage.decide(resolution.context, given, resolution.chance)) {
      if (event.type !== "hp") resolution.emit(event);
      else
        hurt(resolution, resolution.named(event.who), -event.change, event.reason, { pierces: given.pierce === true });
    }
  },
});

export const condition: Action = {
  ...plainCondition,
  decide(context, input, chance) {
    const given = parseInput(plainCondition.name, plainCondition.input, input);
    const name = conditionNamed(String(given.name));
    return plainCondition.decide(context, { ...given, name }, chance);
  },
};

export const rest = defineRule({
  name: "rest",
  description: 'Sleep for the night. who: names, or "party". It restores MP, and 1 HP unless there is a major wound.',
  tool: true,
  input: restInput.pick({ who: true }),
  play(resolution, given) {
    const { sleepers, events } = takeRest(resolution.context, given);
    resolution.emit(...events);
    for (const sheet of sleepers.map((one) => resolution.now(one))) {
      if (sheet.hp < sheet.maxHp && !has(sheet, "major wound")) resolution.emit(hpChange(sheet, 1, ""));
      if (findNamed(sheet.resources, "MP")) changePool(resolution, sheet, "MP", Infinity);
      if (sheet.system?.strain) resolution.record(sheet, { strain: null });
    }
  },
});

/** Lists those on someone's side of a fight whom First Aid could help, the worst hurt first. */
export const patientsOf = (context: ActionContext, healer: Sheet): Sheet[] =>
  context.state.sheets
    .filter(
      (one) =>
        sideOf(one) === sideOf(healer) && isFighting(context, one) && !one.dead && canTreat(healer, one, "First Aid"),
    )
    .sort((a, b) => a.hp - b.hp);

export const treat = defineRule({
  name: "treat",
  description: "Roll First Aid (1 HP, and saves the dying) or Medicine (1d3 HP) on target, and book the healing.",
  tool: true,
  input: z.object({
    who: z.string(),
    target: z.string(),
    medicine: z.boolean().optional(),
    bonus: extraDiceSchema.optional(),
    difficulty: z.enum(DIFFICULTIES).optional(),
  }),
  play(resolution, { who, target, medicine, bonus, difficulty }) {
    const [healer, patient, skill] = [
      resolution.named(who),
      resolution.named(target),
      medicine ? "Medicine" : "First Aid",
    ];
    if (medicine && resolution.context.state.fight) refuse(fightText.fightIsOn);
    if (!canTreat(healer, patient, skill)) refuse(percentileText.needsNoCare(patient.name, shown(skill)));
    takeTurn(resolution, healer, () => {
      const thrown = throwFor(resolution, termsFor(healer, skill, difficulty, bonus), healer);
      show(resolution, healer, thrown, { remark: percentileText.treating(patient.name) });
      const works = isSuccess(thrown.level);
      bookTreatment(resolution, healer, patient, skill, works);
      const { state, actor } = resolution.context;
      // A success leaves open a failure on another patient. A fight has moved on before a failure could be answered.
      if (works || state.fight || !isAtStake(resolution, healer)) tick(resolution, healer, thrown);
      else follow(resolution, healer, thrown, actor.role === "dm", patient.id);
    });
  },
});

/** Healing wakes someone, and closes a major wound once they have half of their HP. */
function recover(resolution: Resolution, sheet: Sheet): void {
  for (const one of sheet.conditions)
    if (one.name === "unconscious" || (one.name === "major wound" && sheet.hp * 2 >= sheet.maxHp))
      resolution.emit(conditionEnding(sheet, one));
}

/** The dying roll for each turn that they miss, and each minute. They are spared the action that felled them. */
export function followHealth(resolution: Resolution, events: GameEvent[], action = events): void {
  const hasJustFallen = ({ id }: Sheet): boolean =>
    action.some((one) => one.type === "condition" && one.sheetId === id && one.name === "dying");
  for (const event of events)
    for (const sheet of resolution.context.state.sheets) {
      if (event.type === "hp" && event.change > 0 && event.sheetId === sheet.id) recover(resolution, sheet);
      const missesTurn = event.type === "turnPassed" && event.ended.includes(sheet.id) && !hasJustFallen(sheet);
      const rolls = event.type === "timePassed" ? Math.min(event.minutes, MAX_ROLLS_TO_LIVE) : Number(missesTurn);
      for (let made = 0; made < rolls && has(resolution.now(sheet), "dying"); made++) rollToLive(resolution, sheet);
    }
}
