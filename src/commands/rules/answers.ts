import { requireLivingSheet } from "../../game/action.js";
import { answerRequest, rollCheck } from "../../game/answers.js";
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
        return undefined;
      });
    },
  };
}

const rolling: Control = {
  name: "check-roll",
  async run(ctx, id) {
    await ctx.commitActions((batch) => {
      const check = batch.context.state.checks.find((one) => one.id === id) ?? refuse(consentText.settled);
      if (check.sheetId !== ctx.actor.me) refuse(consentText.notYourRoll(check.who));
      const sheet = requireLivingSheet(batch.context, "me");
      const outcome = rollCheck(batch, check, sheet)?.success ? "succeeded" : "failed";
      return `${sheet.name} made the roll that you asked for, and ${outcome}. That settles it: tell what happens.`;
    });
  },
};

export const answers: Feature = {
  controls: [answering("request-agree", "agreed"), answering("request-decline", "declined"), rolling],
};
