import { z } from "zod";
import { booksText } from "../../text/books.js";
import { inEach, type Text } from "../../text/language.js";
import { purseText } from "../../text/purse.js";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import { defineAction, label, sheetOrStranger, shortName, wholeNumber } from "../action.js";
import { afterPaying, combine, findCoin, type Purse, parseMoney, showPurse, worth } from "../coins.js";
import type { EventOf } from "../event-schema.js";
import { findNamed, splitCount } from "../names.js";
import { namesSharedPurse, SHARED_PURSE, sharedPurse, traderName } from "../shared-purse.js";
import { type Sheet, subjectOf } from "../sheet.js";
import type { ActionContext } from "../system.js";

/** Finds one side of a trade, unless it is the world. The dead can be looted, but cannot give anything themselves. */
export function trader(context: ActionContext, name: string, gives: boolean): Sheet | undefined {
  const sheet = namesSharedPurse(name) ? sharedPurse(context.state) : sheetOrStranger(context, name);
  return gives && sheet?.dead && sheet.id === context.actor.me ? refuse(booksText.isDead(sheet.name)) : sheet;
}

function traders(context: ActionContext, from: string, to: string): [Sheet | undefined, Sheet | undefined] {
  const [giver, taker] = [trader(context, from, true), trader(context, to, false)];
  return giver?.id === taker?.id ? refuse(booksText.nobodyPays) : [giver, taker];
}

interface Transfer {
  from: string;
  to: string;
  secret?: boolean;
}

/** Builds both sides of a transfer. A secret one shows only one character's side, with no partner and no reason. */
function transfer(
  context: ActionContext,
  { from, to, ...given }: Transfer,
  changeFor: (sheet: Sheet, sign: 1 | -1) => EventOf<"coins" | "item">,
): EventOf<"coins" | "item">[] {
  const [giver, taker] = traders(context, from, to);
  // In a whisper, naming who took something could only give away a thief, unless it is a gift within the party.
  const isGift = taker?.kind === "character" && context.actor.speakers.includes(giver?.id ?? "");
  const secret = given.secret ?? (context.actor.inWhisper && giver?.kind === "character" && !isGift);
  const shown = [giver, taker].find((sheet) => sheet?.kind === "character");
  const side = (sheet: Sheet, sign: 1 | -1, other: Sheet | undefined, name: string): EventOf<"coins" | "item"> => ({
    ...changeFor(sheet, sign),
    traded: true,
    ...(secret ? { reason: "", hidden: sheet !== shown } : { other: other?.name ?? name, otherId: other?.id }),
    // A companion's sheet is open, and must not show what it stole.
    ...(secret && sheet.ally && sign > 0 && "item" in given && { whispered: true }),
  });
  return [giver && side(giver, -1, taker, to), taker && side(taker, 1, giver, from)].filter((one) => one !== undefined);
}

export function requireSum({ rules: { currency } }: ActionContext, amount: string): Purse {
  const sum = parseMoney(amount, currency);
  return worth(sum) ? sum : refuse(booksText.badAmount(amount, currency.at(-1)?.shown ?? ""));
}

/** Returns a purse after it has paid. */
export function paidOut({ rules: { currency } }: ActionContext, { name, purse }: Sheet, price: Purse): Purse {
  const shown = (coins: Purse): Text => inEach((locale) => showPurse(coins, currency, locale, purseText.empty[locale]));
  if (worth(purse) < worth(price)) refuse(booksText.cannotAfford(traderName(name), shown(purse), shown(price)));
  return afterPaying(purse, price, currency);
}

function payment(context: ActionContext, given: Transfer, amount: string, reason: string): EventOf<"coins" | "item">[] {
  const price = requireSum(context, amount);
  return transfer(context, given, (sheet, sign) =>
    coinChange(sheet, sign > 0 ? combine(sheet.purse, price) : paidOut(context, sheet, price), reason),
  );
}

export function coinChange(sheet: Sheet, after: Purse, reason: string): EventOf<"coins"> {
  return { type: "coins", ...subjectOf(sheet), other: "", before: sheet.purse, after, reason };
}

export function itemChange(sheet: Sheet, item: string, change: number, reason: string): EventOf<"item"> {
  const { name = item, count = 0 } = findNamed(sheet.items, item) ?? {};
  if (count + change < 0) refuse(sheetText.tooFew(sheet.name, name, count));
  return { type: "item", ...subjectOf(sheet), other: "", name, before: count, after: count + change, reason };
}

const parties = { from: label.min(1), to: label.min(1) };
const secret = z.boolean().optional();

export const pay = defineAction({
  name: "pay",
  description: "Move coins, making change. A name with no sheet is the world.",
  tool: true,
  input: z.object({ ...parties, amount: z.string().describe('"2 cp"'), reason: label, secret }),
  decide: (context, given) => payment(context, given, given.amount, given.reason),
});

export const give = defineAction({
  name: "give",
  description:
    "Move items, as pay does coins. price makes it a sale, for that sum in all; shared: the shared purse pays or takes it. The world gives loot, and takes what is used up.",
  tool: true,
  input: z.object({
    ...parties,
    item: shortName,
    reason: label,
    count: wholeNumber.min(1).optional(),
    price: z.string().optional(),
    shared: z.boolean().optional(),
    secret,
  }),
  decide(context, given) {
    const { from, to, item, reason, price } = given;
    if ([from, to].some(namesSharedPurse)) refuse(purseText.onlyCoins);
    const stackOf = (name: string): string | undefined =>
      traders(context, from, to).flatMap((sheet) => findNamed(sheet?.items ?? [], name) ?? [])[0]?.name;
    const { name, count = given.count ?? 1 } = stackOf(item) ? { name: item } : splitCount(item);
    if (findCoin(name.replace(/^[\d,\s]+/, ""), context.rules.currency)) refuse(sheetText.coinsAreNotItems);
    if (!count || count !== (given.count ?? count)) refuse(sheetText.twoCounts(item, name));
    const stack = stackOf(name) ?? name;
    const goods = transfer(context, given, (sheet, sign) => itemChange(sheet, stack, sign * count, reason));
    if (!price) return goods;
    const [seller, buyer] = traders(context, from, to).map((one) => one?.kind === "character" || one?.ally);
    const purses = {
      from: to,
      to: from,
      ...(given.shared && { [seller && !buyer ? "to" : "from"]: SHARED_PURSE.name }),
    };
    return [...payment(context, { ...given, ...purses }, price, reason), ...goods];
  },
});
