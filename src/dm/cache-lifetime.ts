import type Anthropic from "@anthropic-ai/sdk";

export const BRIEF_CACHE: Anthropic.CacheControlEphemeral = { type: "ephemeral" };

const MINUTE_MS = 60_000;
const TURNS_CONSIDERED = 12;
const READ_PRICE = 0.1;
/** About this share of a request is new each turn, and is written to the cache even after a hit. */
const NEW_SHARE = 0.12;

function gapsIn(times: number[]): number[] {
  const recent = times.slice(-TURNS_CONSIDERED);
  return recent.slice(1).map((time, i) => time - (recent[i] ?? time));
}

function costOf(gaps: number[], lifetimeMs: number, writePrice: number): number {
  const cost = (gap: number): number => (gap < lifetimeMs ? READ_PRICE + NEW_SHARE * writePrice : writePrice);
  return gaps.reduce((sum, gap) => sum + cost(gap), 0);
}

/** Picks the cache lifetime that would have been cheaper for turns at these times. */
export function cacheFor(times: number[]): Anthropic.CacheControlEphemeral {
  const gaps = gapsIn(times);
  const hourly = costOf(gaps, 60 * MINUTE_MS, 2) < costOf(gaps, 5 * MINUTE_MS, 1.25);
  return hourly ? { type: "ephemeral", ttl: "1h" } : BRIEF_CACHE;
}

/** Says whether the last of the turns at these times finds no cache, or most before it found none. */
export function isCacheCold(times: number[]): boolean {
  const misses = gapsIn(times).map((gap) => gap >= 60 * MINUTE_MS);
  return misses.at(-1) || 2 * misses.filter(Boolean).length > misses.length;
}
