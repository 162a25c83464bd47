import { plainKey } from "../../../base/strings.js";
import { findSheet } from "../../../game/action.js";
import { give as plainGive } from "../../../game/actions/trade.js";
import { findCoin, showAmount } from "../../../game/coins.js";
import { findNamed, splitCount } from "../../../game/names.js";
import type { Action, ActionContext } from "../../../game/system.js";
import { fifthTypedText } from "../../../text/fifth-typed.js";
import { refuse } from "../../../text/refusal.js";
import { COPPER_IN_GOLD } from "../characters/kit.js";
import { libraryOf } from "../content/library.js";

/** A merchant asks the rules' price, and pays half of it. */
function listPrice(context: ActionContext, { from, to, item, count: given }: Record<string, unknown>): string {
  const { currency } = context.rules;
  const { name, count = Number(given ?? 1) } = splitCount(String(item));
  const [sells, buys] = [from, to].map((one) => findSheet(context, String(one))?.kind === "character");
  const { price = 0, lot = 1 } = libraryOf(context.rules).gear(name) ?? {};
  const copper = price * Math.ceil(count / lot);
  const gold = findCoin("gp", currency) ?? findCoin("gold", currency);
  const amount = Math.floor((copper * (gold?.value ?? 0)) / COPPER_IN_GOLD / (sells && !buys ? 2 : 1));
  return amount ? showAmount(amount, currency, "en") : refuse(fifthTypedText.noListPrice(name));
}

/** Gives the name under which a trader already has such a potion or flask. One with brackets may be no plain one. */
function stackFor(context: ActionContext, { from, to, item }: Record<string, unknown>): string | undefined {
  const kindOf = (name: string): string | undefined => {
    const gear = libraryOf(context.rules).gear(name);
    return gear?.power && !/[(（]/.test(name) ? gear.name : undefined;
  };
  const held = [from, to].flatMap((one) => findSheet(context, String(one))?.items ?? []);
  const kind = !findNamed(held, String(item)) && kindOf(String(item));
  return held.find(({ name }) => kind && kindOf(name) === kind)?.name;
}

export const give: Action = {
  ...plainGive,
  description: `${plainGive.description} price "list" is the rules' price for gear, or half of it when a character sells.`,
  decide(context, input, chance) {
    const given = plainGive.input.safeParse(input).data;
    if (!given) return plainGive.decide(context, input, chance);
    const price = plainKey(String(given.price)) === "list" ? listPrice(context, given) : given.price;
    return plainGive.decide(context, { ...given, price, item: stackFor(context, given) ?? given.item }, chance);
  },
};
