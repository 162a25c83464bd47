import { z } from "zod";
import { LIST_GAP } from "../../base/strings.js";
import { findSheet, sheetsInSight } from "../../game/action.js";
import { localNameOf } from "../../game/describe-change.js";
import type { Sheet } from "../../game/sheet.js";
import type { Action, ActionContext } from "../../game/system.js";
import { withoutWhispered } from "../../game/view.js";
import { verbatim } from "../../text/language.js";
import type { Suggestion } from "../command.js";
import type { CommandContext } from "../context.js";
import { suggestChoices } from "../skills.js";
import { actorBehindScreen } from "./by-hand.js";

/** `sheet` is the creature that the other options name so far. */
type Source = (context: ActionContext, sheet: Sheet | undefined, typed: string) => string[];

const namesOf = (list: { name: string }[] = []): string[] => list.map(({ name }) => name);
const creatures: Source = (context) => namesOf(sheetsInSight(context).filter(({ gone }) => !gone));
const onSheet =
  (kind: string): Source =>
  ({ rules }, sheet) =>
    (sheet && rules.system.choices?.(sheet, rules, kind)) ?? [];
/** A campaign's own entries can be spoilers, so none is listed until the GM types. */
const inRules =
  (kind: "monster" | "gear" | "effect"): Source =>
  ({ rules }, _, typed) =>
    (typed && rules.system.entryNames?.(rules, kind)) || [];
const from =
  (list: "items" | "conditions" | "resources" | "attacks" | "stats"): Source =>
  (_, sheet) =>
    namesOf(sheet?.[list]);

/** Each key is an input's name, after its action's if it means something else in others. */
const SOURCES: Record<string, Source[]> = {
  ...Object.fromEntries(["who", "target", "targets", "from", "to"].map((key) => [key, [creatures]])),
  item: [from("items"), inRules("gear")],
  weapon: [onSheet("attack"), from("attacks")],
  spell: [onSheet("spell")],
  with: [onSheet("with")],
  "spawn name": [inRules("monster")],
  "condition name": [from("conditions"), inRules("effect")],
  "track name": [from("resources"), () => ["xp"]],
  "check what": [onSheet("check"), from("stats")],
  "use what": [onSheet("use")],
  "rest kind": [() => ["long", "short"]],
};

/** Gives an input's schema, apart from whether it is optional. */
export function fieldOf(action: Action, key: string): unknown {
  const field = action.input.shape[key];
  return field instanceof z.ZodOptional ? field.unwrap() : field;
}

function sourcesOf(action: Action, key: string): Source[] {
  const field = fieldOf(action, key);
  if (field instanceof z.ZodEnum) return [() => field.options.map(String)];
  return field ? (SOURCES[`${action.name} ${key}`] ?? SOURCES[key] ?? []) : [];
}

export const isSuggested = (action: Action, key: string): boolean => sourcesOf(action, key).length > 0;

export function suggestInput(ctx: CommandContext, action: Action, key: string, typed: string): Suggestion[] {
  const { context } = ctx.table.batch(actorBehindScreen(ctx));
  const [subject] = (ctx.string("who") ?? ctx.string("from") ?? "").split(LIST_GAP);
  const sheet = subject ? findSheet(context, subject) : undefined;
  const values = sourcesOf(action, key).flatMap((source) => source(context, sheet && withoutWhispered(sheet), typed));
  const choices = [...new Set(values)].map((value) => ({
    value,
    label: findSheet(context, value) ? verbatim(value) : localNameOf(value, context.rules, key === "item"),
  }));
  const takesList = action.input.shape[key]?.safeParse(["name"]).success;
  return suggestChoices(ctx, choices, takesList ? typed : "");
}
