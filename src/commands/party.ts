import { type Purse, showPurse } from "../game/coins.js";
import { showCondition, suffix } from "../game/describe-change.js";
import { describeHealth } from "../game/describe-sheet.js";
import { describeTime } from "../game/describe-time.js";
import { SHARED_PURSE } from "../game/shared-purse.js";
import { sheetById } from "../game/state.js";
import { type SheetView, viewState } from "../game/view.js";
import { purseText } from "../text/purse.js";
import { bold, type Line } from "../text/rich.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

const coinsIn = ({ table, t, locale }: CommandContext, purse: Purse = {}): string =>
  showPurse(purse, table.wording.currency, locale, t(purseText.empty));

function purseLine(ctx: CommandContext): Line {
  const { purse } = viewState(ctx.table.ledger.state, "table");
  return ["🪙 ", bold(ctx.t(purseText.shared)), suffix(coinsIn(ctx, purse))];
}

function showParty(ctx: CommandContext): Promise<void> {
  const { ledger, seats, wording } = ctx.table;
  const view = viewState(ledger.state, "table");
  const lineFor = (sheet: SheetView, ...notes: (string | false | undefined)[]): Line => {
    const conditions = sheet.conditions.map((one) => showCondition(one, wording));
    const coins = coinsIn(ctx, sheet.details?.purse);
    return [bold(sheet.name), ` ${describeHealth(sheet, ctx.locale)}${suffix(...conditions, coins, ...notes)}`];
  };
  const players = seats.players().flatMap(({ sheetId, name, away }) => {
    const sheet = sheetById(view, sheetId);
    return sheet ? [lineFor(sheet, name, away && ctx.t(purseText.away))] : [];
  });
  const companions = view.sheets
    .filter(({ ally, gone, dead }) => ally && !gone && !dead)
    .map((sheet) => lineFor(sheet, ctx.t(purseText.companion)));
  const lines = [...players, ...companions, purseLine(ctx), ...describeTime(view, wording)];
  return ctx.showCard(ctx.t(purseText.partyTitle), lines);
}

/** Performs the caller's actions on their own character. They stand or fall together. */
async function moveCoins(ctx: CommandContext, action: string, inputs: object[]): Promise<void> {
  await ctx.player();
  ctx.assertNotPaused();
  await ctx.commitActions((batch) => {
    for (const input of inputs) batch.perform(action, { ...input, reason: "" });
    return undefined;
  });
}

function usePurse(ctx: CommandContext): Promise<void> {
  const payments = [
    { from: "me", to: SHARED_PURSE.name, amount: ctx.string("put") },
    { from: SHARED_PURSE.name, to: "me", amount: ctx.string("take") },
  ].filter(({ amount }) => amount);
  return payments.length ? moveCoins(ctx, "pay", payments) : ctx.caller.tell({ cards: [{ lines: [purseLine(ctx)] }] });
}

function split(ctx: CommandContext): Promise<void> {
  const among = ctx.string("among")?.match(/[^,，、\s][^,，、]*/g) ?? [];
  const from = ctx.args.shared ? SHARED_PURSE.name : "me";
  return moveCoins(ctx, "split", [{ from, amount: ctx.string("amount") ?? "", among }]);
}

export const party: Feature = {
  commands: [
    { name: "party", description: purseText.partyCommand, run: showParty },
    {
      name: "purse",
      description: purseText.purseCommand,
      options: [
        { name: "put", description: purseText.putOption },
        { name: "take", description: purseText.takeOption },
      ],
      run: usePurse,
    },
    {
      name: "split",
      description: purseText.splitCommand,
      access: "player",
      options: [
        { name: "amount", description: purseText.amountOption, required: true },
        { name: "among", description: purseText.amongOption },
        { name: "shared", description: purseText.sharedOption, type: "boolean" },
      ],
      run: split,
    },
  ],
};
