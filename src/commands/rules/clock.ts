import { parseInput, wholeNumber } from "../../game/action.js";
import { timeEvents } from "../../game/actions/time.js";
import { describeTime } from "../../game/describe-time.js";
import { lapsesAfter } from "../../game/requests.js";
import { viewState } from "../../game/view.js";
import { characterText } from "../../text/character.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";

async function run(ctx: CommandContext): Promise<void> {
  const { table } = ctx;
  const minutes = parseInput("clock", wholeNumber, ctx.number("minutes") ?? 0);
  if (minutes && !ctx.isGm) refuse(tableText.gmOnly);
  const moved = await ctx.commitActions((batch) => {
    const reason = characterText.byGm(ctx.person.name)[table.locale];
    const events = timeEvents(batch.context, Math.max(minutes, -batch.context.state.clock), false, reason);
    batch.add(minutes > 0 ? [...events, ...lapsesAfter(batch.context, events)] : events);
    return undefined;
  });
  if (!moved)
    await ctx.caller.tell({ cards: [{ lines: describeTime(viewState(table.ledger.state, "table"), table.wording) }] });
}

export const clock: Feature = {
  commands: [
    {
      name: "clock",
      description: characterText.clockCommand,
      options: [{ name: "minutes", description: characterText.minutesOption, type: "integer" }],
      run,
    },
  ],
};
