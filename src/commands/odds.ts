import { nameKey } from "../base/strings.js";
import { cryptoChance } from "../dice/index.js";
import { oddsOf } from "../dice/odds.js";
import { showOdds } from "../dice/show-odds.js";
import { typicalRoll } from "../game/action.js";
import { sheetById } from "../game/state.js";
import { oddsText } from "../text/dice.js";
import type { Feature } from "./command.js";
import type { CommandContext } from "./context.js";

/** Matches the "DC 15" of "1d20+5 DC 15". */
const TARGET_IN_COMMENT = /(?:\b(?:dc|ac|vs\.?)|[難难]度|目[標标])[ :]*(\d{1,9})/;

async function run(ctx: CommandContext): Promise<void> {
  const table = ctx.tableIfAny;
  const sheet = table && sheetById(table.ledger.state, ctx.actor.me);
  const lookUp = (name: string): number | undefined => sheet && table.rules.system.numberOf(sheet, name, table.rules);
  const found = await oddsOf(ctx.string("dice") ?? "", cryptoChance, { lookUp });
  const named = TARGET_IN_COMMENT.exec(nameKey(found.comment ?? ""))?.[1];
  const target = ctx.number("target") ?? (named ? Number(named) : undefined);
  const system = table?.rules.system;
  // A system may judge that a total above the target fails.
  const above = system && target !== undefined && { ...typicalRoll(found.notation, { lookUp }), total: target + 1 };
  if (above && !found.isComparison && system.judge(above, target)?.success === false) {
    const under = await oddsOf(`${found.notation}<=${target}`, cryptoChance, { lookUp });
    return ctx.showCard(ctx.t(oddsText.title(under.notation)), showOdds(under, undefined, ctx.locale));
  }
  await ctx.showCard(ctx.t(oddsText.title(found.notation)), showOdds(found, target, ctx.locale));
}

export const odds: Feature = {
  commands: [
    {
      name: "odds",
      description: oddsText.description,
      options: [
        { name: "dice", description: oddsText.dice, required: true },
        { name: "target", description: oddsText.target, type: "integer" },
      ],
      run,
    },
  ],
};
