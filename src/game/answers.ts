import { rollDice } from "../dice/index.js";
import { consentText } from "../text/consent.js";
import { refuse } from "../text/refusal.js";
import { rollValues } from "./action.js";
import { edit } from "./actions/edit.js";
import type { Batch } from "./batch.js";
import { type Check, type ConsentRequest, isChange, type Verdict } from "./event-schema.js";
import { inputOf, touchesPartOf } from "./requests.js";
import { type Sheet, subjectOf } from "./sheet.js";
import { sheetById } from "./state.js";

// Only a person's button leads here, so these are not among the actions that the DM and skills share.

/** Agreeing decides the actions again, so it is refused if the purse has emptied since. */
export function answerRequest(batch: Batch, request: ConsentRequest, answer: "agreed" | "declined", by: string): void {
  batch.add([{ type: "answered", request, answer, by }]);
  if (answer === "declined") return;
  const wasShown = touchesPartOf(request.changes);
  for (const step of request.steps) {
    const [{ me }, agreedFor] = [step, Object.values(step.sheetIds)];
    const inSkill = me ? { arguments: "" } : undefined;
    batch.context = {
      ...batch.context,
      actor: { role: "gm", me, speakers: [], inWhisper: request.whispered, inSkill, agreedFor },
    };
    // A sheet that has gone must not be taken for the world.
    if (agreedFor.some((id) => !sheetById(batch.context.state, id))) refuse(consentText.sheetGone);
    const savedFaces = step.faces.toReversed();
    const isEdit = step.action === edit.name;
    batch.performAgreed(step.action, inputOf(step, batch.context.state), {
      chance: (sides) => Math.min(sides, savedFaces.pop() ?? batch.chance(sides)),
      whispered: request.whispered,
      // An imported sheet also restates HP and coins, which must not undo what has happened since.
      only: (event) => (isEdit && isChange(event) ? wasShown(event) : event.type !== "rolled"),
    });
    const sheet = isEdit && request.why === "raise" ? sheetById(batch.context.state, step.sheetIds.who) : undefined;
    if (sheet?.draft) batch.add([{ type: "draftEnded", ...subjectOf(sheet) }]);
  }
}

export function rollCheck(batch: Batch, check: Check, sheet: Sheet): Verdict | undefined {
  const { dice, dc, reason, call } = check;
  if (call) {
    batch.add([{ type: "checkClosed", check, rolled: true }]);
    const events = batch.performAgreed(call.action, { ...call.input, reason, who: [sheet.name] });
    return events.find((event) => event.type === "rolled")?.verdict;
  }
  const roll = rollDice(dice, batch.chance, rollValues(batch.context, sheet));
  const verdict = batch.context.rules.system.judge(roll, dc);
  batch.add([
    { type: "rolled", ...subjectOf(sheet), roll, dc, verdict, reason },
    { type: "checkClosed", check, rolled: true },
  ]);
  return verdict;
}
