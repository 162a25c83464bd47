import type { z } from "zod";
import { type Chance, rollDice } from "../../dice/index.js";
import { contextAfter, defineAction, requireLivingSheet, requireSheet } from "../../game/action.js";
import type { GameEvent } from "../../game/event-schema.js";
import { type Condition, type Sheet, subjectOf } from "../../game/sheet.js";
import { sheetById } from "../../game/state.js";
import type { Action, ActionContext } from "../../game/system.js";
import type { Text } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { refuse } from "../../text/refusal.js";
import { type SheetRecord, withDamageBonus } from "./investigator.js";

/** Gathers the events of one action, each applied as it comes. */
export class Resolution {
  readonly events: GameEvent[] = [];

  constructor(
    public context: ActionContext,
    readonly chance: Chance,
  ) {}

  emit(...events: GameEvent[]): void {
    this.events.push(...events);
    this.context = contextAfter(this.context, events);
  }

  named(name: string): Sheet {
    return requireLivingSheet(this.context, name);
  }

  /** Gives a sheet as the events so far have left it. */
  now(sheet: Sheet): Sheet {
    return sheetById(this.context.state, sheet.id) ?? sheet;
  }

  /** Rolls an amount, and shows the dice if it has any. */
  amount(dice: string, roller: { sheetId?: string; who?: string; reason?: string; sources?: Text }): number {
    const roll = rollDice(dice, this.chance);
    if (roll.dice.length) this.emit({ type: "rolled", reason: "", ...roller, roll });
    return Math.max(0, roll.total);
  }

  afflict(sheet: Sheet, name: keyof typeof percentileText.conditions, lasting?: Omit<Condition, "name">): void {
    this.emit({ type: "condition", ...subjectOf(sheet), name, condition: { name, ...lasting }, reason: "" });
  }

  /** Changes the part of a sheet that only the rules read, which no card shows. */
  record(sheet: Sheet, set: { [Key in keyof SheetRecord]?: SheetRecord[Key] | null }): void {
    this.emit({ type: "system", ...subjectOf(sheet), set, hidden: true, reason: "" });
  }
}

export function defineRule<Input extends z.ZodObject>(
  action: Pick<Action, "name" | "description" | "tool" | "ordered" | "needsGm"> & {
    input: Input;
    play(resolution: Resolution, input: z.output<Input>): void;
  },
): Action {
  return defineAction({
    ...action,
    decide(context, input, chance) {
      const resolution = new Resolution(context, chance);
      action.play(resolution, input);
      return resolution.events;
    },
  });
}

/** Lets the dice in one input of an action have "db". It is that of the sheet in the input `owner`, or else the caller's. */
export const knowingDamageBonus = (action: Action, key: string, owner?: string): Action => ({
  ...action,
  decide(context, input, chance) {
    const given: Record<string, unknown> = { ...(input as object) };
    const [dice, who] = [given[key], owner && given[owner]];
    const sheet = (): Sheet =>
      typeof who === "string"
        ? requireSheet(context, who)
        : (sheetById(context.state, context.actor.me) ?? refuse(percentileText.whoseBonus));
    if (typeof dice === "string") given[key] = withDamageBonus(dice, sheet);
    return action.decide(context, given, chance);
  },
});
