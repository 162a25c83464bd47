import { z } from "zod";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import { defineAction, requireLivingSheet, shortName, wholeNumber } from "../action.js";
import { assertAtPeace } from "../fight.js";
import { restKind } from "../notation.js";
import { subjectOf } from "../sheet.js";
import { lengthens } from "../state.js";
import { resourceChange } from "./numbers.js";
import { timeEvents } from "./time.js";

const SHORT_REST_MINUTES = 60;
const LONG_REST_MINUTES = 480;

export const rest = defineAction({
  name: "rest",
  description: "Take a rest, long unless kind says otherwise. Moves the clock and restores resources, but not HP.",
  tool: false,
  input: z.object({ who: z.string(), kind: shortName.optional(), minutes: wholeNumber.min(0).optional() }),
  decide(context, given) {
    const { state, lastPlayed, turn } = context;
    const sheet = requireLivingSheet(context, given.who);
    assertAtPeace(context);
    const { rest: latest } = state;
    const comesLate = latest && !latest.sleepers.includes(sheet.id) && context.onlyTalkedSince?.(latest.turn);
    const shared = latest && (comesLate || lastPlayed <= latest.turn) ? latest : undefined;
    const kind = restKind(given.kind ?? "long");
    if (shared?.sleepers.includes(sheet.id) && !lengthens(kind, shared)) refuse(sheetText.justRested(sheet.name));
    const minutes = given.minutes ?? (kind === "short" ? SHORT_REST_MINUTES : LONG_REST_MINUTES);
    const restores = kind === "long" ? ["long", "short"] : [kind];
    return [
      { type: "rested", ...subjectOf(sheet), kind, minutes, beganIn: shared?.turn ?? turn },
      ...timeEvents(context, Math.max(0, minutes - (shared?.minutes ?? 0)), true, ""),
      ...sheet.resources
        .filter(({ left, max, restoredBy = "" }) => left < max && restores.includes(restoredBy))
        .map((one) => resourceChange(sheet, one.name, { ...one, left: one.max }, "")),
    ];
  },
});
