import { requireLivingSheet } from "../../game/action.js";
import { answerRequest, rollCheck } from "../../game/answers.js";
import type { GameEvent } from "../../game/event-schema.js";
import { consentText } from "../../text/consent.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Control, Feature } from "../command.js";

function answering(name: string, answer: "agreed" | "declined"): Control {
  return {
    name,
    async run(ctx, id) {
      await ctx.commitActions((batch) => {
        const request = batch.context.state.requests.find((one) => one.id === id) ?? refuse(consentText.settled);
        const { owner } = request;
        if (!ctx.isGm && !(owner && owner.sheetId === ctx.actor.me))
          refuse(owner ? consentText.ownerOnly(owner.who) : tableText.gmOnly);
        answerRequest(batch, request, answer, ctx.person.name);
        const hasCome = batch.events.some((event) => event.type === "deadline" && !event.deadline.secret);
        return hasCome ? "They rested all the same. Tell what they wake to." : undefined;
      });
    },
  };
}

/** Tells the DM to go on, if these events hold a roll that it asked for. */
export function noteOnCheck(events: GameEvent[]): string | undefined {
  if (events.some((event) => event.type === "noted" && event.wakesDm))
    return "A player has changed how a roll of yours came out. Tell what happens now.";
  const [check] = events.flatMap((event) => (event.type === "checkClosed" && event.rolled ? event.check : []));
  // A feature may have had a failed roll made again.
  const hasSucceeded = events.some(
    (event) => event.type === "rolled" && event.reason === check?.reason && event.verdict?.success,
  );
  const outcome = hasSucceeded ? "succeeded" : "failed";
  return check && `${check.who} made the roll that you asked for, and ${outcome}. That settles it: tell what happens.`;
}

const rolling: Control = {
  name: "check-roll",
  async run(ctx, id) {
    await ctx.commitActions((batch) => {
      const check = batch.context.state.checks.find((one) => one.id === id) ?? refuse(consentText.settled);
      if (check.sheetId !== ctx.actor.me) refuse(consentText.notYourRoll(check.who));
      rollCheck(batch, check, requireLivingSheet(batch.context, "me"));
      return noteOnCheck(batch.events);
    });
  },
};

export const answers: Feature = {
  controls: [answering("request-agree", "agreed"), answering("request-decline", "declined"), rolling],
};
