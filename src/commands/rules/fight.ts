import { trackerPost } from "../../delivery/event-posts.js";
import { seatFor } from "../../game/action.js";
import type { Batch } from "../../game/batch.js";
import { sheetById } from "../../game/state.js";
import { fightText } from "../../text/fights.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";

/** Tells the DM to play on, if the turn is now one that no player takes. */
export function noteOnMonstersTurn({ context }: Batch): string | undefined {
  const current = sheetById(context.state, context.state.fight?.current);
  return current && !seatFor(context, current)
    ? `It is ${current.name}'s turn. Play on until a player's turn comes.`
    : undefined;
}

async function fight(ctx: CommandContext): Promise<void> {
  const step = ctx.string("step");
  if (!step) {
    const { cardContext } = ctx.table;
    return ctx.caller.tell(trackerPost(cardContext.state.fight ?? refuse(fightText.noFight), cardContext).post);
  }
  if (step !== "next" && !ctx.isGm) refuse(tableText.gmOnly);
  await ctx.commitActions((batch) => {
    batch.perform("fight", { step, who: ctx.isGm ? undefined : "me" });
    return noteOnMonstersTurn(batch);
  });
}

export const fights: Feature = {
  commands: [
    {
      name: "fight",
      description: fightText.command,
      options: [{ name: "step", description: fightText.stepOption, choices: ["next", "start", "end"] }],
      run: fight,
    },
  ],
};
