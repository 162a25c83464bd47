import { z } from "zod";
import { nameKey } from "../../base/strings.js";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import { defineAction, requireLivingSheet, shortName, wholeNumber } from "../action.js";
import { assertPresent } from "../fight.js";
import { findNamed } from "../names.js";
import { subjectOf } from "../sheet.js";

const duration = wholeNumber.min(1).optional();

export const conditionInput = z.object({
  who: z.string(),
  name: shortName,
  rounds: duration,
  minutes: duration,
  while_down: z.boolean().optional(),
  end: z.boolean().optional(),
});

export const condition = defineAction({
  name: "condition",
  description: "Add a condition, or end it.",
  tool: true,
  input: conditionInput,
  decide(context, { who, name: wanted, rounds, minutes, while_down: whileDown, end }) {
    const sheet = requireLivingSheet(context, who);
    const held = findNamed(sheet.conditions, wanted);
    const name = held?.name ?? wanted;
    if (end && !held) refuse(sheetText.noCondition(sheet.name, name));
    if (end) return [{ type: "condition", ...subjectOf(sheet), name, reason: "" }];
    if (["dead", "死亡"].includes(nameKey(name))) refuse(sheetText.deathIsNoCondition);
    assertPresent(context, sheet);
    const fresh = (rounds !== undefined && context.state.fight?.current === sheet.id) || undefined;
    const gained = { name, rounds, minutes, whileDown, fresh };
    return [{ type: "condition", ...subjectOf(sheet), name, condition: gained, reason: "" }];
  },
});
