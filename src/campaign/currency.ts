import { z } from "zod";
import { plainKey } from "../base/strings.js";
import { type Coin, type Currency, DEFAULT_CURRENCY, findCoin } from "../game/coins.js";
import { because } from "../text/errors.js";
import { verbatim } from "../text/language.js";
import { settingText } from "../text/problems.js";

const MAX_COINS = 10;

export const amountSchema = z.preprocess(
  (given) => (typeof given === "string" && given.trim() ? Number(plainKey(given).replace(/,(?=\d{3}\b)/g, "")) : given),
  z.int("must be a whole number").min(0, "must not be negative").max(1e12, "is too large"),
);

const namesSchema = z.union([z.string().transform((words) => words.split(/[,，、]/)), z.array(z.string())]);
const coinSchema = z.preprocess(
  (given) => (given && typeof given === "object" ? given : { value: given }),
  z.object({ value: amountSchema.pipe(z.int().min(1, "must be at least 1")), names: namesSchema.default([]) }),
);

/** Reads `{ crown: 20, penny: { value: 1, names: [pence, p] } }`. A default coin keeps all of its usual names. */
export const currencySchema = z
  .record(z.string(), coinSchema, "must give each coin's name and its worth in the smallest coin")
  .transform((coins): Currency => {
    const coinOf = ([name, { value, names }]: [string, z.output<typeof coinSchema>]): Coin => {
      const usual = findCoin(name, DEFAULT_CURRENCY);
      const own = [name, ...names].map((one) => one.trim()).filter(Boolean);
      return { value, shown: usual?.shown ?? verbatim(name), names: [...own, ...(usual?.names ?? [])] };
    };
    return Object.entries(coins)
      .map(coinOf)
      .sort((a, b) => b.value - a.value);
  })
  .refine((coins) => coins.length <= MAX_COINS, because(settingText.tooManyCoins(MAX_COINS)))
  .refine((coins) => coins.at(-1)?.value === 1, because(settingText.smallestCoin))
  .refine((coins) => new Set(coins.map(({ value }) => value)).size === coins.length, because(settingText.sameWorth))
  .refine(
    (coins) =>
      coins.every((coin) => coin.names.every((name) => /^\D{1,32}$/.test(name) && findCoin(name, coins) === coin)),
    because(settingText.coinNames),
  );
