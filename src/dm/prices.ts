import type Anthropic from "@anthropic-ai/sdk";

/** Prices are in US dollars per million tokens. A cache read costs a tenth of the input unless its price is given. */
export type Price = [input: number, output: number, cacheRead?: number];

/** These prices were published in December 2026. Each name follows `claude-`. */
const PRICE_LIST: [names: string, price: Price][] = [
  ["haiku-5-5", [0.1, 0.5]],
  ["haiku-4-5", [1, 5]],
  ["sonnet-5-6 sonnet-5", [2, 10]],
  ["sonnet-5-5", [2, 10, 0.1]],
  ["sonnet-4-6", [3, 15]],
  ["opus-5-6", [4, 20]],
  ["opus-5-5", [4, 20, 0.2]],
  ["opus-5 opus-4-8 opus-4-7 opus-4-6 opus-4-5", [5, 25]],
  ["fable-5-2 mythos-5-2", [8, 40, 0.2]],
  ["fable-5-1 mythos-5-1", [10, 50, 0.25]],
  ["fable-5 mythos-5", [10, 50]],
];
const PRICES = new Map<string, Price>(
  PRICE_LIST.flatMap(([names, price]) => names.split(" ").map((name) => [`claude-${name}`, price] as const)),
);
/** An unknown model is priced above all known ones, so that it cannot slip under a budget. */
const UNKNOWN_PRICE: Price = [15, 75];
const HAIKU_LONG_PROMPT = { tokens: 100_000, factor: 5 };

/** One line may cost $0.50. The rest of that is kept for the audit that may follow, and for error in the estimates. */
export const DM_DOLLARS_PER_LINE = 0.45;

export type Usage = Pick<Anthropic.Usage, "input_tokens" | "output_tokens"> & Partial<Anthropic.Usage>;

export function promptTokens(usage: Usage): number {
  return (usage.input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
}

const undated = (model: string): string => model.replace(/-(\d{8}|latest)$/, "");

export const isListed = (model: string): boolean => PRICES.has(undated(model));

/** The host's price applies to models that are not listed here. */
export function priceOf(model: string, hostPrice: Price = UNKNOWN_PRICE): Price {
  return PRICES.get(undated(model)) ?? hostPrice;
}

/** Says how many times the input price it costs to send tokens that end at this cache mark. */
export function writeFactor(mark?: Anthropic.CacheControlEphemeral | null): number {
  if (!mark) return 1;
  return mark.ttl === "1h" ? 2 : 1.25;
}

export function dollarsFor(model: string, usage: Usage, hostPrice?: Price): number {
  const [input, output, cacheRead = input / 10] = priceOf(model, hostPrice);
  const hourly = usage.cache_creation?.ephemeral_1h_input_tokens ?? 0;
  const brief = (usage.cache_creation_input_tokens ?? 0) - hourly;
  const written = (usage.input_tokens ?? 0) + 1.25 * brief + 2 * hourly;
  const total =
    written * input + (usage.cache_read_input_tokens ?? 0) * cacheRead + (usage.output_tokens ?? 0) * output;
  const isLong = undated(model) === "claude-haiku-5-5" && promptTokens(usage) > HAIKU_LONG_PROMPT.tokens;
  return ((isLong ? HAIKU_LONG_PROMPT.factor : 1) * total) / 1e6;
}
