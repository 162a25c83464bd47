import { assertPresent, assertTurnOf, isFighting, toCombatant } from "../../../game/fight.js";
import { booksText } from "../../../text/books.js";
import { fifthText } from "../../../text/fifth.js";
import { refuse } from "../../../text/refusal.js";
import { type Creature, tagOf } from "../creature.js";
import type { Cost, Power, Spell } from "../entries.js";
import { numberFrom } from "../formula.js";
import { bearingOf, nothingSpent, type Spent } from "../record.js";
import { spellsOf } from "../spellbook.js";
import { shown } from "../words.js";
import { endMoments, LEGENDARY_ACTIONS, settle } from "./aftermath.js";
import { nameOf } from "./d20.js";
import type { Resolution } from "./resolution.js";

/** A creature's round runs from the start of one of its turns to the start of the next. */
export function spentBy({ state: { fight } }: Resolution, { id, record }: Creature): Spent {
  const placeOf = (one: string): number => fight?.order.findIndex(({ sheetId }) => sheetId === one) ?? 0;
  const round = fight ? `${fight.id} ${fight.round - Number(placeOf(id) > placeOf(fight.current))}` : "";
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
    resolution.emit({ type: "joinedFight", combatant: toCombatant(context, sheet, chance) });
}

/** The DM plays a round in one reply, so acting for the next creature ends the turn of one that has acted. */
function takeTurn(resolution: Resolution, creature: Creature): void {
  const current = resolution.byId(resolution.state.fight?.current);
  const mayEnd = current && current.id !== creature.id && resolution.context.actor.role === "dm";
  const { actions, bonus, feet } = spentBy(resolution, current ?? creature);
  if (mayEnd && (actions || bonus || feet)) settle(resolution, true);
  assertTurnOf(resolution.context, creature.sheet);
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

export function mayReact(resolution: Resolution, creature: Creature, name: string): boolean {
  return (
    !spentBy(resolution, creature).reaction &&
    !creature.has("cannot", "react") &&
    !creature.record.manual?.includes(name)
  );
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
  assertAble(resolution.now(user), cost === "reaction" ? "react" : "act");
  involve(resolution, user);
  if (!resolution.state.fight) {
    if (cost !== "reaction") endMoments(resolution, user, "start", resolution.turnStamp);
    return;
  }
  if (cost === "long") refuse(fifthText.notInFight(shown(name)));
  if (cost === "legendary") {
    resolution.adjust(user, LEGENDARY_ACTIONS, -legendaryCost);
    return;
  }
  if (cost !== "reaction") takeTurn(resolution, user);
  const creature = resolution.now(user);
  const charge = chargeFor(creature, spentBy(resolution, creature), cost, name, tags);
  if (!charge) refuse(fifthText.spent(creature.name, shown(cost === "attack" ? "action" : cost)));
  if (cost !== "free") markSpent(resolution, creature, charge);
}

function hasMoreToDo(resolution: Resolution, creature: Creature): boolean {
  const spent = spentBy(resolution, creature);
  if (spent.attacks || spent.flurry || spent.actions < actionsOf(creature)) return true;
  if (!spent.feet && (spent.dashes || creature.tags.has("is-disengaged"))) return true;
  const { features, statBlock, sheet, record, library } = creature;
  const costs = [
    ...features.flatMap(({ name, uses, power }) => {
      const isSpent =
        (uses || power?.spends) && power?.spends !== "slot" && !resolution.left(creature, power?.spends ?? name);
      const isUsed = resolution.usedThisTurn(creature).includes(name);
      return power && !power.joins && !isSpent && !isUsed && !power.restores ? (power.cost ?? "action") : [];
    }),
    ...(statBlock?.powers.map(({ cost }) => cost) ?? []),
    ...(record.build?.spells.map((name) => library.spell(name)?.cost) ?? []),
    ...sheet.conditions.map((condition) => library.spell(bearingOf(condition).spell ?? "")?.again),
  ];
  const hasBonus =
    costs.includes("bonus") ||
    (spent.used.includes("light") && !creature.tags.has("shield")) ||
    (sheet.kind === "character" &&
      creature.sources.some(({ modifiers }) => modifiers.some(({ subject }) => subject.startsWith("bonus-"))));
  return (!statBlock && costs.includes("free")) || (hasBonus && !spent.bonus);
}

/** Ends a creature's turn if only movement is left of it. */
export function finish(resolution: Resolution, user: Creature): void {
  const isOver = resolution.state.fight?.current === user.id && !hasMoreToDo(resolution, resolution.now(user));
  settle(resolution, isOver);
}

export interface Slot {
  name: string;
  level: number;
}

/** Lists the slots that are left, lowest first. A pact slot comes before another of its level, since it returns sooner. */
export function slotsLeft({ sheet }: Creature): Slot[] {
  const slots = sheet.resources.flatMap(({ name, left }) => {
    const level = /^(?:pact )?slots (\d)$/.exec(name)?.[1];
    return level && left ? { name, level: Number(level) } : [];
  });
  return slots.sort((a, b) => a.level - b.level || a.name.localeCompare(b.name));
}

/** Spends a slot of the wanted level. With none wanted, it is the lowest that would do, or a pact slot, and no other. */
export function spendSlot(resolution: Resolution, user: Creature, lowest: number, wanted?: number): number {
  const slots = slotsLeft(resolution.now(user));
  const pact = slots.find(({ name, level }) => name.startsWith("pact") && level >= (wanted ?? lowest));
  const slot = slots.find(({ level }) => level === (wanted ?? lowest)) ?? pact;
  const levels = [...new Set(slots.map(({ level }) => level))].filter((level) => level >= lowest);
  if (!slot) refuse(fifthText.noSlot(user.name, wanted ?? lowest, levels.join(", ") || "–"));
  resolution.adjust(user, slot.name, -1);
  return slot.level;
}

/** Gives the lowest slot with which a creature could cast a spell as its reaction now. */
export function slotToReactWith(
  resolution: Resolution,
  creature: Creature,
  spell: Pick<Spell, "name" | "level">,
): Slot | undefined {
  const isReady = mayReact(resolution, creature, spell.name) && !creature.has("cannot", "cast");
  const knows = isReady && spellsOf(creature).some(({ name }) => name === spell.name);
  return knows ? slotsLeft(creature).find(({ level }) => level >= spell.level) : undefined;
}
