import { z } from "zod";
import { clip, nameKey } from "../base/strings.js";
import { booksText } from "../text/books.js";
import { type Locale, listOf, type Text } from "../text/language.js";
import { parseNumber } from "../text/numbers.js";
import { refuse } from "../text/refusal.js";
import { finderIn } from "./names.js";

export interface Coin {
  /** Values are counted in the smallest coin, which is worth 1. */
  value: number;
  shown: Text;
  names: string[];
}

/** A currency lists its coins from the largest to the smallest. */
export type Currency = Coin[];

const metalCoin = (
  value: number,
  short: string,
  name: string,
  traditional: string,
  simplified: string,
  ...others: string[]
): Coin => ({
  value,
  shown: { en: short, "zh-TW": `${traditional}幣`, "zh-CN": `${simplified}币` },
  names: [short, name, traditional, simplified, `${traditional}幣`, `${simplified}币`, ...others],
});

export const DEFAULT_CURRENCY: Currency = [
  metalCoin(100, "gp", "gold", "金", "金"),
  metalCoin(10, "sp", "silver", "銀", "银"),
  metalCoin(1, "cp", "copper", "銅", "铜", "銅板", "铜板", "銅錢", "铜钱"),
];

/** A purse is keyed by each coin's value, so that renaming a coin loses nobody's money. */
export const purseSchema = z.record(z.string().regex(/^[1-9]\d*$/), z.int());
export type Purse = z.infer<typeof purseSchema>;

const MIN_HEAP = 10;
const MAX_MONEY = 1e12;
const MAX_AMOUNT_LENGTH = 500;
const MAX_COUNT_LENGTH = 40;
const MAX_COIN_LENGTH = 42;
const BETWEEN_SUMS = /^(?:[ ,、+&和又加零]|and\b|[.。]$)*/;

const valuesOf = (currency: Currency): number[] => currency.map(({ value }) => value);

export function worth(purse: Purse): number {
  return Object.entries(purse).reduce((sum, [value, count]) => sum + Number(value) * count, 0);
}

export function combine(purse: Purse, change: Purse, sign: 1 | -1 = 1): Purse {
  const sum = { ...purse };
  for (const [value, count] of Object.entries(change)) sum[value] = (sum[value] ?? 0) + sign * count;
  return Object.fromEntries(Object.entries(sum).filter(([, count]) => count !== 0));
}

export function inFewestCoins(amount: number, values: number[]): Purse {
  const purse: Purse = {};
  let left = amount;
  for (const value of [...values, 1].sort((a, b) => b - a)) {
    if (left >= value) purse[value] = Math.floor(left / value);
    left %= value;
  }
  return purse;
}

/** Pays with the exact coins if the purse has them. Otherwise it spends the smallest first and takes change. */
export function afterPaying(purse: Purse, price: Purse, currency: Currency): Purse {
  let left = combine(purse, price, -1);
  if (Object.values(left).every((count) => count > 0)) return left;
  left = purse;
  let owed = worth(price);
  for (const [value, count] of Object.entries(purse)) {
    const given = Math.min(count, Math.ceil(Math.max(owed, 0) / Number(value)));
    left = combine(left, { [value]: given }, -1);
    owed -= given * Number(value);
  }
  return combine(left, inFewestCoins(-owed, valuesOf(currency)));
}

const coinFinders = new WeakMap<Currency, (name: string) => { coin: Coin } | undefined>();

export function findCoin(name: string, currency: Currency): Coin | undefined {
  const find =
    coinFinders.get(currency) ?? finderIn(currency.flatMap((coin) => coin.names.map((name) => ({ name, coin }))));
  coinFinders.set(currency, find);
  const bare = nameKey(name).replace(/^[枚个块]| (coins?|pieces?)$/g, "");
  return (find(bare) ?? (/\Ss$/.test(bare) ? find(bare.slice(0, -1)) : undefined))?.coin;
}

/** Reads the leading count and coin, each as long as it can be, because 兩 may be a number or a coin. */
export function firstSum(words: string, currency: Currency): { count: number; coin: Coin; rest: string } | undefined {
  for (let gap = Math.min(words.length, MAX_COUNT_LENGTH); gap > 0; gap--) {
    const count = parseNumber(words.slice(0, gap));
    for (let end = Math.min(words.length, gap + MAX_COIN_LENGTH); count !== undefined && end > gap; end--) {
      const coin = findCoin(words.slice(gap, end), currency);
      if (coin) return { count, coin, rest: words.slice(end).replace(BETWEEN_SUMS, "") };
    }
  }
  return undefined;
}

/** Reads "2 cp", "1 gold and 5 silver", "2.5 gp" or "兩枚銅幣". */
export function parseMoney(input: string, currency: Currency): Purse {
  const [quoted, names] = [clip(input, 100), currency.map(({ shown }) => shown)];
  const refuseAmount = (): never => refuse(booksText.badAmount(quoted, names.at(-1) ?? ""));
  let words = nameKey(input);
  const bare = parseNumber(words);
  if (bare && currency.length > 1) refuse(booksText.whichCoin(quoted, listOf(names)));
  if (bare !== undefined) words += ` ${nameKey(names[0]?.en ?? "")}`;
  if (!words || words.length > MAX_AMOUNT_LENGTH) refuseAmount();
  const values = valuesOf(currency);
  let purse: Purse = {};
  while (words) {
    const { count, coin, rest } = firstSum(words, currency) ?? refuseAmount();
    const part = (count % 1) * coin.value;
    if (Math.abs(part - Math.round(part)) > 1e-6) refuseAmount();
    purse = combine(combine(purse, { [coin.value]: Math.floor(count) }), inFewestCoins(Math.round(part), values));
    words = rest;
  }
  return worth(purse) <= MAX_MONEY ? purse : refuseAmount();
}

/** Shows an amount of the smallest coin in the fewest coins. */
export function showAmount(amount: number, currency: Currency, locale: Locale): string {
  return showMoney(inFewestCoins(amount, valuesOf(currency)), currency, locale);
}

/** Changes a heap of small coins for larger ones, up to the largest that the purse holds. "27 cp" stays as it is. */
export function tidied(purse: Purse, currency: Currency): Purse {
  const largest = Math.max(...Object.keys(purse).map(Number));
  const isHeap = Object.entries(purse).some(([value, count]) => Number(value) < largest && count >= MIN_HEAP);
  return isHeap
    ? inFewestCoins(
        worth(purse),
        valuesOf(currency).filter((value) => value <= largest),
      )
    : purse;
}

/** Gives what is left of a purse as one lump, which is shown in the fewest coins and so tells nothing of what is gone. */
export function lumpLess(purse: Purse, amount: number): Purse {
  const left = worth(purse) - amount;
  return left > 0 ? { [left]: 1 } : {};
}

/** An empty purse holds no coin in particular. */
export const showPurse = (purse: Purse, currency: Currency, locale: Locale, empty = "0"): string =>
  worth(purse) ? showMoney(purse, currency, locale) : empty;

export function showMoney(purse: Purse, currency: Currency, locale: Locale): string {
  const values = valuesOf(currency);
  const known = Object.keys(purse).every((value) => values.includes(Number(value)));
  const counts = known ? tidied(purse, currency) : inFewestCoins(worth(purse), values);
  const held = currency.filter((coin) => counts[coin.value]);
  return (held.length ? held : currency.slice(-1))
    .map((coin) => `${counts[coin.value] ?? 0} ${coin.shown[locale]}`)
    .join(" ");
}
