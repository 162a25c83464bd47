import { z } from "zod";
import { clip } from "../../../base/strings.js";
import { label, typicalRoll } from "../../../game/action.js";
import { namesSchema } from "../../../game/actions/check.js";
import { assertPresent } from "../../../game/fight.js";
import { type Sheet, subjectOf } from "../../../game/sheet.js";
import { sheetById } from "../../../game/state.js";
import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import { sheetText } from "../../../text/sheets.js";
import { ask, askingFor, rollCheck, takesOwnRoll, termsFor, waitingFor } from "../checks.js";
import { isSuccess } from "../d100.js";
import { defineRule, type Resolution } from "../resolution.js";
import { drawBout, isPastHarm, loseSanity, mostOf } from "../sanity.js";
import { extraDiceSchema } from "./check.js";

const LOSS = /^(?:([\dd+*-]+)\/)?([\dd+*-]+)$/;

const dmInput = z.object({
  who: namesSchema,
  loss: label,
  reason: label,
  bonus: extraDiceSchema.optional(),
  ask: z.boolean().optional(),
});
const ownInput = dmInput.omit({ ask: true }).extend({
  reason: label.default(""),
  comment: label.optional(),
  value: z.int().min(0).max(999).optional(),
  half: z.boolean().optional(),
  cap: z.int().min(0).optional(),
});

/** Reads "1/1d6" as the loss on a success and on a failure. One term alone is the loss on a failure. */
function lossesIn(loss: string): [string, string] {
  const words = loss.normalize("NFKC").toLowerCase().replaceAll(" ", "");
  const [, least = "0", most = ""] = LOSS.exec(words) ?? refuse(percentileText.badLoss(clip(loss, 40)));
  for (const dice of [least, most]) if (typicalRoll(dice, {}).total < 0) refuse(percentileText.badLoss(loss));
  return [least, most];
}

function rollSanity(resolution: Resolution, sheet: Sheet, given: z.output<typeof ownInput>, unasked?: boolean): void {
  const { reason, comment, half, cap = Infinity } = given;
  const [least, most] = lossesIn(given.loss);
  const own = termsFor(sheet, "SAN", "regular", given.bonus);
  if (isPastHarm(resolution, sheet)) return;
  const { value = own.value } = given;
  const terms = { ...own, value, isGiven: value !== own.value };
  const { level } = rollCheck(resolution, sheet, terms, {
    reason,
    comment,
    unasked,
    test: terms.isGiven ? undefined : "SAN",
  });
  const roller = { ...subjectOf(sheet), sources: percentileText.sanityLoss };
  const loss = level === "fumble" ? mostOf(most) : resolution.amount(isSuccess(level) ? least : most, roller);
  resolution.record(sheet, { failed: null, spent: "pool" });
  loseSanity(resolution, sheet, Math.min(cap, half ? Math.floor(loss / 2) : loss));
}

export const sanity = defineRule({
  name: "sanity",
  description:
    'A sanity check, which books its loss and any madness. loss: on a success and a failure, as "1/1d6". ask: players roll.',
  tool: true,
  input: dmInput,
  play(resolution, given) {
    const { loss, bonus, reason } = given;
    const words = askingFor("SAN", bonus, percentileText.stakes(lossesIn(loss).join("/")));
    for (const sheet of new Set(given.who.map((name) => resolution.named(name)))) {
      const terms = termsFor(sheet, "SAN");
      assertPresent(resolution.context, sheet);
      if (isPastHarm(resolution, sheet)) continue;
      if (takesOwnRoll(resolution, sheet, terms)) {
        resolution.emit({
          type: "noted",
          forDm: "The loss that they typed is booked. If it is too little, track the rest.",
        });
        continue;
      }
      const call = { action: ownSanity.name, input: { loss, bonus } };
      if (!(given.ask && ask(resolution, sheet, { dice: "SAN", words, reason, call })))
        rollSanity(resolution, sheet, given);
    }
  },
});

/** Only a GM may change someone else's sheet. */
export function ownOrGms(resolution: Resolution, name: string): Sheet {
  const { actor } = resolution.context;
  const sheet = resolution.named(name);
  return actor.role === "player" && actor.me !== sheet.id ? refuse(sheetText.notYours(sheet.name)) : sheet;
}

export const ownSanity = defineRule({
  name: "own_sanity",
  description: "Make a sanity check as a player types it. If the DM asked for one, its terms hold.",
  tool: false,
  input: ownInput,
  play(resolution, given) {
    const sheet = ownOrGms(resolution, given.who[0] ?? "me");
    const waiting = sheet.id === resolution.context.actor.me ? waitingFor(resolution, sheet) : undefined;
    if (waiting?.call?.action !== "own_sanity") return rollSanity(resolution, sheet, given, waiting && true);
    resolution.emit({ type: "checkClosed", check: waiting, rolled: true });
    const asked = ownInput.parse({ ...waiting.call.input, who: given.who, reason: waiting.reason });
    const loss = lossesIn(asked.loss).join("/");
    const hasOwnTerms =
      given.half || (given.cap ?? given.value) !== undefined || (given.bonus && given.bonus !== asked.bonus);
    if (hasOwnTerms || (given.loss && lossesIn(given.loss).join("/") !== loss))
      resolution.emit({ type: "noted", text: percentileText.dmsTerms(loss) });
    rollSanity(resolution, sheet, asked);
  },
});

export const bout = defineRule({
  name: "bout",
  description: "Draw a bout of madness, which changes no sheet.",
  tool: false,
  input: z.object({ kind: z.enum(["immediate", "summary"]) }),
  play(resolution, { kind }) {
    const { state, actor } = resolution.context;
    drawBout(resolution, kind, sheetById(state, actor.me), "A player's own draw happens only if you say so.");
  },
});
