import { z } from "zod";
import { inEach, type Text } from "../../text/language.js";
import { purseText } from "../../text/purse.js";
import { refuse } from "../../text/refusal.js";
import { defineAction, label, requireLivingSheet, seatFor } from "../action.js";
import { combine, inFewestCoins, type Purse, showAmount, worth } from "../coins.js";
import type { EventOf, GameEvent } from "../event-schema.js";
import { sharedPurse } from "../shared-purse.js";
import type { Sheet } from "../sheet.js";
import { MAX_CHARACTERS } from "../state.js";
import { coinChange, paidOut, requireSum, trader } from "./trade.js";

export const split = defineAction({
  name: "split",
  description: 'Share coins evenly among the party. Here and in pay, "shared purse" is the party\'s own.',
  tool: true,
  input: z.object({
    from: label.min(1),
    amount: z.string(),
    among: z.array(z.string()).max(MAX_CHARACTERS).optional(),
    reason: label,
  }),
  decide(context, { from, amount, among = [], reason }) {
    const { state, rules } = context;
    const giver = trader(context, from, true);
    const named = new Set(among.map((name) => requireLivingSheet(context, name)));
    const sharers = named.size ? [...named] : state.sheets.filter((one) => seatFor(context, one) && !one.dead);
    const takers = sharers.filter(({ id }) => id !== giver?.id);
    if (!takers.length) refuse(purseText.nobodyToShareWith);
    const sum = requireSum(context, amount);
    // A giver must have the whole sum, even though their own share never leaves their purse.
    if (giver) paidOut(context, giver, sum);
    const share = Math.floor(worth(sum) / sharers.length) || refuse(purseText.tooLittle(amount, sharers.length));
    const values = rules.currency.map(({ value }) => value);
    const coins = (count: number): Purse => inFewestCoins(count, values);
    const gain = (sheet: Sheet, count: number): EventOf<"coins"> => ({
      ...coinChange(sheet, combine(sheet.purse, coins(count)), reason),
      traded: true,
      // Where the table sees the giver pay, each share need not name them again.
      other: giver && (giver.kind === "character" || giver.ally) ? "" : (giver?.name ?? from),
      otherId: giver?.id,
    });
    const shares = takers.map((sheet) => gain(sheet, share));
    const odd = worth(sum) % sharers.length;
    const shown = (count: number): Text => inEach((locale) => showAmount(count, rules.currency, locale));
    const terms = purseText.split(shown(worth(sum)), sharers.length, shown(share));
    const heading: GameEvent[] =
      sharers.length > 1 ? [{ type: "noted", text: odd ? purseText.leftOver(terms, shown(odd)) : terms }] : [];
    if (giver) {
      const left = paidOut(context, giver, coins(share * takers.length));
      return [...heading, { ...coinChange(giver, left, reason), traded: true }, ...shares];
    }
    // What will not divide stays with a giver, but the world would keep it from the party.
    return [...heading, ...shares, ...(odd ? [gain(sharedPurse(state), odd)] : [])];
  },
});
