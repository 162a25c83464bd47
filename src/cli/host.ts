import { mkdirSync } from "node:fs";
import { log } from "../base/log.js";
import { cryptoChance } from "../dice/index.js";
import { Claude, isClaude } from "../dm/claude.js";
import type { Model } from "../dm/model.js";
import { isListed } from "../dm/prices.js";
import type { Host } from "../hosting/host.js";
import { type Config, isLocal } from "./config.js";

const SILENCE_SECONDS = 15;
/** A local server says nothing while it loads the model and reads the prompt. */
const LOCAL_SILENCE_SECONDS = 180;

/** Local models are often given an old Claude's name, for tools that insist on one. A current name may be a proxy's. */
export function servesClaude(config: Config, model: string): boolean {
  return isClaude(model) && (!isLocal(config) || isListed(model));
}

export function createModel(config: Config): Model | undefined {
  // Local servers ignore the key, but without one the SDK would look for credentials on disk.
  const apiKey = isLocal(config) ? "none" : config.ANTHROPIC_API_KEY;
  if (!apiKey) return undefined;
  const quick = isClaude(config.TAVERNKEEP_MODEL) && !isLocal(config);
  const seconds = config.TAVERNKEEP_MODEL_TIMEOUT ?? (quick ? SILENCE_SECONDS : LOCAL_SILENCE_SECONDS);
  return new Claude({
    apiKey,
    baseUrl: config.ANTHROPIC_BASE_URL,
    silenceMs: seconds * 1000,
    servesClaude: (model) => servesClaude(config, model),
  });
}

export function dmModelsOf(config: Config): string[] {
  return [...new Set([config.TAVERNKEEP_MODEL, ...(config.TAVERNKEEP_MODELS ?? [])])];
}

export function cheapModelOf(config: Config): string {
  const { TAVERNKEEP_CHEAP_MODEL: chosen, TAVERNKEEP_MODEL: dm } = config;
  return chosen ?? (isClaude(dm) && !isLocal(config) ? "claude-haiku-5-5" : dm);
}

export function createHost(config: Config): Omit<Host, "adapter"> {
  const { TAVERNKEEP_HOME: home } = config;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  if (config.TAVERNKEEP_LOG_LEVEL !== "info") log.level = config.TAVERNKEEP_LOG_LEVEL;
  const price: Host["price"] = config.TAVERNKEEP_MODEL_PRICE ?? (isLocal(config) ? [0, 0] : undefined);
  return {
    home,
    model: createModel(config),
    dm: { name: config.TAVERNKEEP_MODEL, effort: config.TAVERNKEEP_EFFORT, price },
    models: dmModelsOf(config),
    cheapModel: cheapModelOf(config),
    dailyBudget: config.TAVERNKEEP_DAILY_BUDGET,
    price,
    messagesPerMinute: config.TAVERNKEEP_MESSAGES_PER_MINUTE,
    chance: cryptoChance,
    now: Date.now,
  };
}
