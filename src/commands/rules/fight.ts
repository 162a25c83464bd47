import { requireSheet, seatFor } from "../../game/action.js";
import type { Batch } from "../../game/batch.js";
import { describeOrders, mayCommand } from "../../game/combat/orders.js";
import { declaredBy } from "../../game/combat/waiting.js";
import type { GameEvent } from "../../game/event-schema.js";
import { isStanding } from "../../game/sheet.js";
import { knownSheets } from "../../game/state.js";
import { eventEntries } from "../../store/entries.js";
import { currentTracker } from "../../table/fight/cards.js";
import { combatText } from "../../text/combat.js";
import { fightText } from "../../text/fights.js";
import { verbatim } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Feature, Suggestion } from "../command.js";
import { suggestionsOf } from "../command.js";
import type { CommandContext } from "../context.js";
import { noteOnCheck } from "./answers.js";

function takeBack({ context }: Batch): GameEvent[] {
  const { id, name } = requireSheet(context, "me");
  if (!declaredBy(context.state, id).length) refuse(combatText.nothingDeclared);
  return [
    { type: "declared", sheetId: id, calls: [] },
    { type: "noted", text: combatText.takenBack(name) },
  ];
}

/** Commits a move in a fight. */
export async function commitMove(ctx: CommandContext, move: (batch: Batch) => unknown): Promise<void> {
  ctx.assertNotPaused();
  await ctx.commitActions((batch) => {
    move(batch);
    return noteOnCheck(batch.events, batch.context.state);
  });
}

async function fight(ctx: CommandContext): Promise<void> {
  const step = ctx.string("step");
  if (!step) return ctx.caller.tell(currentTracker(ctx.table) ?? refuse(fightText.noFight));
  if (step === "cancel") return commitMove(ctx, (batch) => batch.add(takeBack(batch)));
  if (step !== "next" && !ctx.isGm) refuse(tableText.gmOnly);
  await commitMove(ctx, (batch) => batch.perform("fight", { step, who: ctx.isGm ? undefined : "me" }));
}

function commandable(ctx: CommandContext): Suggestion[] {
  const context = ctx.actionContext;
  const sheets = knownSheets(context.state).filter(
    (one) => isStanding(one) && !seatFor(context, one) && mayCommand(context, one),
  );
  return suggestionsOf(sheets.map(({ name }) => name));
}

/** A foe's orders are on no card, so whoever gives them is answered in private. */
async function order(ctx: CommandContext): Promise<void> {
  const input = { step: "orders", who: ctx.string("who"), orders: ctx.string("orders") };
  let told = "";
  await ctx.table.commit({
    write(writer) {
      const batch = ctx.table.batch(ctx.actor);
      const [ordered] = batch.perform("fight", input);
      if (ordered?.type === "ordered") told = ctx.t(describeOrders(ordered.orders, batch.context.state));
      writer.append(eventEntries(batch.events, { user: ctx.person.id }));
    },
  });
  await ctx.say(verbatim(`📣 ${told}`));
}

export const fights: Feature = {
  commands: [
    {
      name: "fight",
      description: fightText.command,
      options: [{ name: "step", description: fightText.stepOption, choices: ["next", "cancel", "start", "end"] }],
      run: fight,
    },
    {
      name: "order",
      description: combatText.orderCommand,
      access: "player",
      options: [
        { name: "who", description: combatText.orderWho, required: true, suggest: commandable },
        { name: "orders", description: combatText.orderWords, required: true },
      ],
      run: order,
    },
  ],
};
