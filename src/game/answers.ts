import { replaying } from "../dice/chance.js";
import { rollDice } from "../dice/index.js";
import { consentText } from "../text/consent.js";
import { Refusal, refuse } from "../text/refusal.js";
import { rollValues, typicalRoll } from "./action.js";
import { edit } from "./actions/edit.js";
import { Batch } from "./batch.js";
import { type Check, type ConsentRequest, type GameEvent, isChange } from "./event-schema.js";
import { inputOf, touchesPartOf } from "./requests.js";
import { type Sheet, subjectOf } from "./sheet.js";
import { sheetById } from "./state.js";

// Only a person's own button or command leads here, so these are not among the actions that the DM and skills share.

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

    const isEdit = step.action === edit.name;
    batch.performAgreed(step.action, inputOf(step, batch.context.state), {
      chance: replaying(step.faces, batch.chance),
      whispered: request.whispered,
      // An imported sheet also restates HP and coins, which must not undo what has happened since.
      only: (event) =>
        isEdit && isChange(event) ? wasShown(event) : event.type !== "rolled" || Boolean(request.passes),
    });
    const sheet = isEdit && request.why === "raise" ? sheetById(batch.context.state, step.sheetIds.who) : undefined;
    if (sheet?.draft) batch.add([{ type: "draftEnded", ...subjectOf(sheet) }]);
  }
}

/** Answers each request by itself. One that cannot be met goes on waiting, and is refused only if none can. */
export function answerRequests(
  batch: Batch,
  requests: ConsentRequest[],
  answer: "agreed" | "declined",
  by: string,
): void {
  let refusal: Refusal | undefined;
  for (const request of requests) {
    // Agreeing to one may end another's moment.
    if (!batch.context.state.requests.some(({ id }) => id === request.id)) continue;
    const own = new Batch(batch.context, batch.chance);
    try {
      answerRequest(own, request, answer, by);
      batch.add(own.events);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal ??= error;
    }
  }
  if (refusal && !batch.events.length) throw refusal;
}

export function rollCheck(batch: Batch, check: Check, sheet: Sheet): void {
  const { dice, dc, reason, call } = check;
  if (call) {
    batch.add([{ type: "checkClosed", check, rolled: true }]);
    batch.performAgreed(call.action, { ...call.input, reason, who: [sheet.name] });
    return;
  }
  const roll = rollDice(dice, batch.chance, rollValues(batch.context, sheet));
  const verdict = batch.context.rules.system.judge(roll, dc);
  batch.add([
    { type: "rolled", ...subjectOf(sheet), roll, dc, verdict, reason },
    { type: "checkClosed", check, rolled: true },
  ]);
}

/** Gives a batch's events, with its one roll judged as the waiting check if it is of the very dice that were asked for. */
export function asAnswerToCheck({ context, events }: Batch): GameEvent[] {
  const [rolled, another] = events;
  const sheet = sheetById(context.state, context.actor.me);
  const check = context.state.checks.find(({ sheetId, call }) => sheetId === sheet?.id && !call);
  if (!check || another || rolled?.type !== "rolled" || rolled.secret || rolled.sheetId !== check.sheetId)
    return events;
  if (typicalRoll(check.dice, rollValues(context, sheet)).notation !== rolled.roll.notation) return events;
  const { dc, reason } = check;
  return [
    { ...rolled, dc, reason, verdict: context.rules.system.judge(rolled.roll, dc), unasked: undefined },
    { type: "checkClosed", check, rolled: true },
  ];
}
