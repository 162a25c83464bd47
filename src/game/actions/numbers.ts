import { z } from "zod";
import { type Chance, rollDice } from "../../dice/index.js";
import { commandWord } from "../../text/command-names.js";
import { listOf, type Text } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import {
  defineAction,
  label,
  livingSheetsIn,
  requireLivingSheet,
  rollValues,
  shortName,
  someNames,
  wholeNumber,
} from "../action.js";
import { localNameOf } from "../describe-change.js";
import type { EventOf, GameEvent } from "../event-schema.js";
import { assertMayAct } from "../fight.js";
import { findNamed, findStat } from "../names.js";
import { parseResource } from "../notation.js";
import { MAX_NUMBER, numberField, type Resource, type Sheet, subjectOf } from "../sheet.js";
import { clamp } from "../sheet-changes.js";
import type { ActionContext } from "../system.js";

/** Sets one of the sheet's built-in numbers. Any other name sets a stat. */
export function adjustment(sheet: Sheet, name: string, after: number | undefined, reason: string): EventOf<"adjusted"> {
  const field = numberField(name) ?? "stat";
  if (field === "hp") refuse(sheetText.notAStat);
  const minimum = { maxHp: 1, tempHp: 0, xp: 0, level: 0, defense: -Infinity, stat: -Infinity }[field];
  if ((after ?? 0) < minimum) refuse(sheetText.tooLow(commandWord(name), minimum));
  const stat = findStat(sheet.stats, name);
  const before = field === "stat" ? stat?.value : sheet[field];
  return { type: "adjusted", ...subjectOf(sheet), field, name: stat?.name ?? name, before, after, reason };
}

function adjustmentBy(sheet: Sheet, name: string, change: number, reason: string): EventOf<"adjusted"> {
  const { before = 0 } = adjustment(sheet, name, 1, reason);
  return adjustment(sheet, name, before + change, reason);
}

export function resourceChange(
  sheet: Sheet,
  name: string,
  to: Resource | undefined,
  reason: string,
): EventOf<"resource"> {
  const before = findNamed(sheet.resources, name);
  const known = before?.name ?? name;
  return { type: "resource", ...subjectOf(sheet), name: known, before, after: to && { ...to, name: known }, reason };
}

const input = z.object({ who: z.string(), name: shortName, change: wholeNumber, reason: label });

/** A minus before dice makes all of them a loss. */
export function rollChange(
  context: ActionContext,
  sheet: Sheet,
  given: number | string,
  reason: string,
  chance: Chance,
): { change: number; rolled: EventOf<"rolled">[] } {
  if (typeof given === "number") return { change: given, rolled: [] };
  const roll = rollDice(given.replace(/^\s*[-+−]/, ""), chance, rollValues(context, sheet));
  const change = clamp(roll.total, 0, MAX_NUMBER) * (/^\s*[-−]/.test(given) ? -1 : 1);
  return { change, rolled: roll.dice.length ? [{ type: "rolled", ...subjectOf(sheet), roll, reason }] : [] };
}

export const track = defineAction({
  name: "track",
  description:
    'Spend (negative) or regain a resource, by a number or dice ("-1d4"). Name "xp" awards XP. who: names, or "party".',
  tool: true,
  input: input.extend({ who: someNames, change: z.union([wholeNumber, z.string()]), reaction: z.boolean().optional() }),
  decide: (context, { who, name, reason, reaction, ...given }, chance) =>
    livingSheetsIn(context, who).flatMap((sheet): GameEvent[] => {
      const { change, rolled } = rollChange(context, sheet, given.change, reason, chance);
      if (numberField(name) === "xp") return [...rolled, adjustmentBy(sheet, name, change, reason)];
      if (change < 0 && context.state.fight && sheet.id === context.actor.me) assertMayAct(context, sheet, reaction);
      const named = (one: Resource): Text => localNameOf(one.name, context.rules);
      const known = listOf(sheet.resources.map(named));
      const resource = findNamed(sheet.resources, name) ?? refuse(sheetText.noResource(sheet.name, name, known));
      // Dice take what there is, since a refusal would have them rolled again.
      if (resource.left + change < 0 && !rolled.length)
        refuse(sheetText.tooFew(sheet.name, named(resource), resource.left));
      const left = clamp(resource.left + change, 0, resource.max);
      return [...rolled, resourceChange(sheet, name, { ...resource, left }, reason)];
    }),
});

export const adjust = defineAction({
  name: "adjust",
  description: "Add to a stat, max_hp, defense, level or xp, as the campaign's rules decide.",
  tool: false,
  input,
  decide: (context, { who, name, change, reason }) => [
    adjustmentBy(requireLivingSheet(context, who), name, change, reason),
  ],
});

export const provide = defineAction({
  name: "provide",
  description: 'Give a sheet a resource, or resize it: "3", "3 long" or "1/3 short".',
  tool: false,
  input: z.object({ who: z.string(), name: shortName, size: z.string(), reason: label }),
  decide(context, { who, name, size, reason }) {
    const sheet = requireLivingSheet(context, who);
    return [resourceChange(sheet, name, parseResource(name, size, findNamed(sheet.resources, name)), reason)];
  },
});
