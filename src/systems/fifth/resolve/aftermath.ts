import { hpChange } from "../../../game/actions/hit-points.js";
import { adjustment } from "../../../game/actions/numbers.js";
import type { EventOf, GameEvent } from "../../../game/event-schema.js";
import { placeInOrder, settleFight } from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import { isStanding } from "../../../game/sheet.js";
import { fifthText } from "../../../text/fifth.js";
import type { Creature } from "../creature.js";
import { fill, numberFrom } from "../formula.js";
import { levelEarnedBy } from "../origins.js";
import { bearingOf } from "../record.js";
import { nameOf, partOf } from "./d20.js";
import { isDying, OWES_SAVE, owesDeathSave, passTimeWhileDown, rollDeathSave } from "./dying.js";
import { LEGENDARY_ACTIONS } from "./economy.js";
import { applyEffect, endEffectsAtTurn, endIdleConcentration, endUnsupported, repeatSave } from "./effects.js";
import { grantTempHp, restore, rollParts, shareXp, suffer } from "./harm.js";
import { layAuras, strikeByAreas } from "./lasting.js";
import { isAway } from "./position.js";
import type { Resolution } from "./resolution.js";

/**
 * Outside a fight nobody's turn comes round. What lasts until one stays through the DM's next turn, and once time
 * passes it is over, as is whatever a repeated save would end.
 */
export function endEffectsOutsideFight(resolution: Resolution, hasTimePassed = false): void {
  const { state, turn } = resolution.context;
  const recent = hasTimePassed ? [] : [turn - 1, turn, turn + 1].map((one) => `turn ${one}`);
  for (const { bearer, condition, bearing } of state.fight ? [] : resolution.effects) {
    const { until, repeat } = bearing;
    if (until ? recent.includes(until.since) : !(repeat && hasTimePassed)) continue;
    for (const one of until && bearer.sheet.hp ? bearer.modifiers("turn-damage") : [])
      if (one.source.condition === condition) suffer(resolution, bearer, partOf(one));
    resolution.end(bearer, condition.name);
  }
}

function startTurn(resolution: Resolution, given: Creature): void {
  endEffectsAtTurn(resolution, given, "start");
  const creature = resolution.now(given);
  // A player rolls their own death save, and so their turn is not passed by.
  if (isDying(creature) && resolution.state.fight?.current === creature.id) resolution.markUsed(creature, [OWES_SAVE]);
  else if (isDying(creature) && !isAway(resolution, creature)) rollDeathSave(resolution, creature);
  if (!isStanding(creature.sheet)) return;
  strikeByAreas(resolution, creature, false);
  for (const one of creature.modifiers("turn-damage")) suffer(resolution, creature, partOf(one));
  const { hp, maxHp } = resolution.now(creature).sheet;
  for (const { value, source } of hp && hp < maxHp ? creature.modifiers("turn-heal") : [])
    restore(
      resolution,
      creature,
      rollParts(resolution, creature, [{ name: "", dice: value }], ""),
      source.condition ? nameOf(source) : "regeneration",
    );
  for (const { value, source } of creature.modifiers("turn-temp-hp"))
    grantTempHp(resolution, creature, numberFrom(value, {}), nameOf(source));
  resolution.adjust(creature, LEGENDARY_ACTIONS, creature.statBlock?.legendaryActions ?? 0);
  for (const [name, face] of creature.recharges) {
    if (!face || resolution.left(creature, name) || resolution.chance(6) < face) continue;
    resolution.adjust(creature, name, 1);
    resolution.note(undefined, `${creature.name}'s ${name} has recharged.`);
  }
}

function endTurn(resolution: Resolution, creature: Creature, stamp: string): void {
  if (owesDeathSave(creature, stamp) && !isAway(resolution, creature)) rollDeathSave(resolution, creature);
  endEffectsAtTurn(resolution, creature, "end", stamp);
  for (const condition of creature.sheet.hp ? resolution.now(creature).sheet.conditions : []) {
    const { repeat, repeatDamage, values } = bearingOf(condition);
    if (!repeat || repeatSave(resolution, creature, condition.name) || !repeatDamage) continue;
    suffer(resolution, creature, {
      name: condition.name,
      dice: fill(repeatDamage.dice, values),
      type: repeatDamage.type,
    });
  }
}

/** Those who are passed by still have a turn, in which the dying roll. */
function afterTurnPassed(resolution: Resolution, { sheetId, ended, round }: EventOf<"turnPassed">): void {
  const { id = "", order = [] } = resolution.state.fight ?? {};

  for (const [place, creature] of ended.map((one) => resolution.byId(one)).entries()) {
    if (!creature) continue;
    if (place) startTurn(resolution, creature);
    const ownRound = round - Number(placeInOrder({ order }, creature.id) >= placeInOrder({ order }, sheetId));
    endTurn(resolution, resolution.now(creature), `${id} ${ownRound} ${creature.id}`);
  }
  const next = resolution.byId(sheetId);
  if (next) startTurn(resolution, next);
}

function respondTo(resolution: Resolution, event: GameEvent): void {
  const creature = "sheetId" in event ? resolution.byId(event.sheetId) : undefined;
  if (event.type === "turnPassed") afterTurnPassed(resolution, event);
  if (event.type === "fightBegan") for (const one of resolution.creatures) layAuras(resolution, one);
  if (event.type === "fightBegan" && creature) startTurn(resolution, creature);
  if (event.type === "fightEnded" && event.outcome !== "lost") {
    const ids = event.order.map(({ sheetId }) => sheetId);
    shareXp(
      resolution,
      resolution.creatures.filter(({ id, sheet }) => ids.includes(id) && !sheet.hp),
      ids,
    );
  }
  if (event.type === "fightEnded" || event.type === "timePassed")
    endEffectsOutsideFight(resolution, event.type === "timePassed");
  if (event.type === "timePassed")
    for (const { sheetId } of resolution.context.party.filter(({ away }) => !away)) {
      const member = resolution.byId(sheetId);
      if (member && event.minutes > 0) passTimeWhileDown(resolution, member, event.minutes);
    }
  if (!creature) return;
  if (creature.record.dying && (creature.sheet.hp || creature.sheet.dead)) resolution.record(creature, { dying: null });
  const hasWoken =
    (event.type === "hp" && !event.before && event.after > 0) ||
    (event.type === "condition" && event.name === "unconscious" && !event.condition && !event.whispered);
  const { fight } = resolution.state;
  // Whoever comes round is still on the ground, and with no map gets up when their turn comes.
  if (
    hasWoken &&
    fight &&
    fight.current !== creature.id &&
    creature.sheet.hp &&
    !findNamed(creature.sheet.conditions, "prone")
  )
    applyEffect(resolution, creature, { name: "prone", until: fight.board ? undefined : "bearer-start" });
  if (event.type === "condition" || event.type === "life") followMaximum(resolution, creature);
  if (event.type === "adjusted" && event.field === "xp") {
    const earned = levelEarnedBy(event.after ?? 0);
    if (earned > Math.max(levelEarnedBy(event.before ?? 0), creature.sheet.level ?? earned))
      resolution.note(fifthText.mayLevel(creature.name, earned));
  }
}

/** The core needs a stored maximum, so it is moved whenever the effects on it change. */
function followMaximum(resolution: Resolution, creature: Creature): void {
  const { maxHpChange = 0 } = creature.record;
  const own = creature.sheet.maxHp - maxHpChange;
  const changes = creature.modifiers("max-hp").map(({ value }) => value);
  const raised = changes.reduce((sum, value) => sum + (value === "half" ? 0 : numberFrom(value, {})), own);
  const maximum = Math.max(1, changes.includes("half") ? raised >> 1 : raised);
  if (maximum - own === maxHpChange) return;
  resolution.record(creature, { maxHpChange: maximum - own || null });
  resolution.emit(adjustment(creature.sheet, "maxHp", maximum, ""));
  const gained = maximum - own - Math.max(0, maxHpChange);
  if (gained > 0 && !creature.sheet.dead) resolution.emit(hpChange(resolution.now(creature).sheet, gained, ""));
}

/** Works out all that follows from the events so far. A combatant who cannot act loses their turn, once each. */
export function settle(resolution: Resolution): void {
  const passedBy = new Set<string>();
  for (;;) {
    do {
      while (resolution.settled < resolution.events.length)
        respondTo(resolution, resolution.events[resolution.settled++] as GameEvent);
    } while (endUnsupported(resolution) || endIdleConcentration(resolution));
    const current = resolution.byId(resolution.state.fight?.current);
    const isHelpless =
      current?.has("cannot", "act") && !owesDeathSave(current, resolution.turnStamp) && !passedBy.has(current.id);
    if (current && isHelpless) passedBy.add(current.id);
    const events = settleFight(resolution.context, isHelpless);
    if (!events.length) return;
    resolution.emit(...events);
  }
}
