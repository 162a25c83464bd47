import { assertPresent, assertTurnOf, isFighting, joinFight, placeInOrder } from "../../../game/fight.js";
import { booksText } from "../../../text/books.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { type Creature, tagOf } from "../creature.js";
import type { Cost, Power } from "../entries.js";
import { numberFrom } from "../formula.js";
import { nothingSpent, type Spent } from "../record.js";
import { shown } from "../words.js";
import { nameOf } from "./d20.js";
import { endEffectsAtTurn } from "./effects.js";
import type { Resolution } from "./resolution.js";

export const LEGENDARY_ACTIONS = "legendary actions";

/** A creature's round runs from the start of one of its turns to the start of the next. */
export function spentBy({ state: { fight } }: Resolution, { id, record }: Creature): Spent {
  const round = fight
    ? `${fight.id} ${fight.round - Number(placeInOrder(fight, id) > placeInOrder(fight, fight.current))}`
    : "";
  return round && record.spent?.round === round ? record.spent : nothingSpent(round);
}

export function markSpent(resolution: Resolution, creature: Creature, change: Partial<Spent>): void {
  if (resolution.state.fight)
    resolution.record(creature, { spent: { ...spentBy(resolution, resolution.now(creature)), ...change } });
}

export function assertAble(creature: Creature, what: "act" | "react" | "cast" | "harm", other?: Creature): void {
  if (creature.sheet.dead) refuse(booksText.isDead(creature.name));
  const bar = creature.modifiers("cannot", [], other).find(({ value }) => value === what);
  const cause = bar?.source.condition || creature.sheet.hp ? bar && nameOf(bar.source) : bar && "unconscious";
  if (cause) refuse(fifthText.cannot(creature.name, shown(cause)));
}

/** Whoever acts, or is attacked, while a fight is on is in that fight. */
export function involve(resolution: Resolution, { sheet }: Creature): void {
  const { context, chance } = resolution;
  assertPresent(context, sheet);
  if (context.state.fight && !isFighting(context, sheet) && !context.actor.inWhisper)
    resolution.emit(joinFight(context, sheet, chance));
}

/** Refuses a creature that cannot act now at that cost. Whatever it does before paying, such as moving, comes after this. */
export function claimTurn(resolution: Resolution, user: Creature, cost: Cost): void {
  assertAble(resolution.now(user), cost === "reaction" ? "react" : "act");
  involve(resolution, user);
  if (cost !== "reaction" && cost !== "legendary") assertTurnOf(resolution.context, user.sheet);
}

/** An action that is not a whole one, such as Haste's, is good for one attack and no spell. */
export const actionsOf = (creature: Creature, isWhole = false): number =>
  creature
    .modifiers("actions", isWhole ? ["whole-action"] : [])
    .reduce((sum, { value }) => sum + numberFrom(value, {}), 1);

const attacksOf = (creature: Creature): number =>
  Math.max(
    1,
    creature.statBlock?.multiattack ?? 0,
    ...(creature.isShaped ? [] : creature.modifiers("attacks").map(({ value }) => numberFrom(value, {}))),
  );

export function hasReaction(resolution: Resolution, creature: Creature): boolean {
  return !spentBy(resolution, creature).reaction && !creature.has("cannot", "react");
}

/** Works out what a cost uses of a turn. Gives nothing if that is gone. */
export function chargeFor(
  creature: Creature,
  spent: Spent,
  cost: Cost,
  name: string,
  tags: string[],
): Partial<Spent> | undefined {
  const bonus = spent.bonus ? undefined : { bonus: true };
  const action = spent.actions < actionsOf(creature) ? { actions: spent.actions + 1 } : undefined;
  if (cost === "bonus") return bonus;
  if (cost === "reaction") return spent.reaction ? undefined : { reaction: true };
  if (cost === "action") return (creature.has("bonus-action", tagOf(name)) ? bonus : undefined) ?? action;
  if (cost !== "attack") return {};
  if (spent.flurry && tags.includes("unarmed")) return { flurry: spent.flurry - 1 };
  const made = [name, ...(tags.includes("light") ? ["light"] : [])];
  if (spent.attacks) return { attacks: spent.attacks - 1, used: [...spent.used, ...made] };
  const attacks = spent.actions < actionsOf(creature, true) ? attacksOf(creature) - 1 : 0;
  if (action) return { ...action, attacks, hasAttacked: true, used: made };
  return creature.modifiers("bonus-attack", [...tags, ...(spent.hasAttacked ? ["after-attack"] : [])]).length
    ? bonus
    : undefined;
}

/** Takes a power's cost out of its user's turn, or refuses. Outside a fight nothing is counted. */
export function pay(
  resolution: Resolution,
  user: Creature,
  { name, cost, legendaryCost = 1 }: Pick<Power, "name" | "cost" | "legendaryCost">,
  tags: string[] = [],
): void {
  if (cost === "long" && resolution.state.fight) refuse(fifthText.notInFight(shown(name)));
  claimTurn(resolution, user, cost);
  if (!resolution.state.fight) {
    if (cost !== "reaction") endEffectsAtTurn(resolution, user, "start", resolution.turnStamp);
    return;
  }

  if (cost === "legendary") {
    resolution.adjust(user, LEGENDARY_ACTIONS, -legendaryCost);
    resolution.markUsed(user, [LEGENDARY_ACTIONS]);
    return;
  }

  const creature = resolution.now(user);
  const charge = chargeFor(creature, spentBy(resolution, creature), cost, name, tags);
  if (!charge) refuse(fifthText.spent(creature.name, shown(cost === "attack" ? "action" : cost)));
  if (cost !== "free") markSpent(resolution, creature, charge);
}
