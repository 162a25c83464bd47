import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { EFFORTS } from "../base/effort.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { readEnvFile, type Variables } from "./env-file.js";

const DEFAULT_MODEL = "claude-sonnet-5-6";

const list = z.string().transform((words) => words.split(/[\s,;，、"'[\]]+/).filter(Boolean));
const address = (addedByTheClient: RegExp): z.ZodType<string, string> =>
  z
    .url({ protocol: /^https?$/, error: "must be an address that begins with http:// or https://" })
    .transform((given) => given.replace(/\/+$/, "").replace(addedByTheClient, ""));
const secret = z
  .string()
  .transform((given) => given.replace(/^(Bot|Bearer)\s+/i, ""))
  .pipe(z.string().regex(/^[\w.~+/=:$!@%&*#|-]+$/, "holds a space, a quote or another stray character. Copy it again"));
const wholeNumber = (min: number, max = 1_000_000): z.ZodType<number, string> => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z
    .string()
    .normalize("NFKC")
    .pipe(z.coerce.number<string>({ error }).int(error).min(min, error).max(max, error));
};
const dollars = z
  .string()
  .normalize("NFKC")
  .trim()
  .regex(/^\$?(\d+\.?\d*|\.\d+)$/, "must be dollars, such as 2.50")
  .transform((amount) => Number(amount.replace("$", "")));
const oneOf = <const Word extends string>(words: readonly Word[]): z.ZodType<Word, string> =>
  z
    .string()
    .normalize("NFKC")
    .toLowerCase()
    .pipe(z.enum(words, `must be one of ${words.join(", ")}`));

/** `.env.example` and the table in docs/hosting.md repeat these descriptions, and a test keeps them equal. */
export const environmentSchema = z.object({
  DISCORD_TOKEN: secret.optional().describe("The bot's token, from the Bot page of Discord's Developer Portal."),
  ANTHROPIC_API_KEY: secret
    .optional()
    .describe("The model's key. With neither a key nor a local model there is no DM."),
  TAVERNKEEP_HOME: z
    .string()
    .default("~/.tavernkeep")
    .transform((path) => resolve(path.replace(/^(~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=$|[\\/])/i, () => homedir())))
    .describe("Where live campaigns are kept. Default: ~/.tavernkeep"),
  TAVERNKEEP_SERVERS: list
    .pipe(z.array(z.string().regex(/^\d+$/, "must be server ids, separated by commas")))
    .optional()
    .describe("Ids of the only servers that may play, separated by commas. Default: those that have a folder."),
  TAVERNKEEP_DAILY_BUDGET: dollars
    .default(5)
    .describe("US dollars that each server may spend in a UTC day. Default: 5"),
  TAVERNKEEP_MESSAGES_PER_MINUTE: wholeNumber(1).default(40).describe("The most that one player may send. Default: 40"),
  TAVERNKEEP_MODEL: z.string().default(DEFAULT_MODEL).describe(`The DM's model. Default: ${DEFAULT_MODEL}`),
  TAVERNKEEP_EFFORT: oneOf(EFFORTS)
    .default("low")
    .describe(`How hard the DM thinks: ${EFFORTS.join(", ")}. Default: low`),
  TAVERNKEEP_MODELS: list.optional().describe("Other models that a GM may choose with /model, separated by commas."),
  TAVERNKEEP_CHEAP_MODEL: z
    .string()
    .optional()
    .describe("The model for summaries and notes. Default: claude-haiku-5-5, or the DM's model if that is not Claude."),
  TAVERNKEEP_MODEL_PRICE: z
    .string()
    .transform((pair) => pair.split("/"))
    .pipe(z.tuple([dollars, dollars], "must be two prices, such as 2/10"))
    .optional()
    .describe("Dollars per million tokens in and out, such as 2/10, for a model whose price is not built in."),
  TAVERNKEEP_MODEL_TIMEOUT: wholeNumber(1, 3600)
    .optional()
    .describe(
      "Seconds that the model may take to begin a reply before it is asked again. Default: 15, or 180 if not Claude.",
    ),
  ANTHROPIC_BASE_URL: address(/\/v1(\/messages)?$/)
    .optional()
    .describe("A local model server or a proxy, such as http://localhost:11434"),
  DISCORD_API_URL: address(/\/v10$/)
    .optional()
    .describe("A proxy for Discord's API. Default: https://discord.com/api"),
  SHARDS: list
    .pipe(z.array(wholeNumber(0)).min(1, "must be shard numbers, separated by commas"))
    .transform((shards) => [...new Set(shards)])
    .optional()
    .describe("This process's shards, counted from 0 and separated by commas. Default: all of them."),
  SHARD_COUNT: wholeNumber(1, 10_000).optional().describe("How many shards there are, over all processes. Default: 1"),
  TAVERNKEEP_METRICS_PORT: wholeNumber(1, 65_535)
    .optional()
    .describe("Serves /health and /metrics on this port of 127.0.0.1. Default: off."),
  TAVERNKEEP_LOG_LEVEL: oneOf(["debug", "info", "warn", "error", "silent"])
    .default("info")
    .describe("How much is logged: debug, info, warn, error, silent. Default: info"),
});

export type Config = z.infer<typeof environmentSchema>;

const NAMES = Object.keys(environmentSchema.shape);

export function envFile(): string {
  return resolve(".env");
}

/** cmd's `set` and Docker's `--env-file` leave the quotes in. An empty value counts as unset. */
export function environmentVariables(): Variables {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, given = ""]) => {
      const value = given.trim().replace(/^(["'])(.*)\1$/, "$2");
      return value.trim() && NAMES.includes(name.toUpperCase()) ? [[name.toUpperCase(), value]] : [];
    }),
  );
}

/** The environment overrides the `.env` in the working folder. */
export function readVariables(): Variables {
  return { ...readEnvFile(envFile(), NAMES), ...environmentVariables() };
}

export function readConfig(variables = readVariables()): Config {
  const parsed = environmentSchema.safeParse(
    Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, value.trim()])),
  );
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${sourceOf(String(path[0]))} ${message}.`);
  return refuse(verbatim([...new Set(faults)].join("\n")));
}

/** Names a variable and where to change it. */
export function sourceOf(name: string): string {
  return `${name} in ${name in environmentVariables() ? "the environment" : ".env"}`;
}

/** A proxy may put its provider in front of the id. Other models have "claude" in their names too. */
const CLAUDE_ID = /(?:^|[/.:])claude\b/i;

/**
 * A local model has an address and a name, and no key of its own. An address alone may be another program's proxy. A key
 * from Anthropic is of no use to a model that is not Claude, so it counts as none, and that server never gets it.
 */
export function isLocal({
  ANTHROPIC_API_KEY: key,
  ANTHROPIC_BASE_URL: address,
  TAVERNKEEP_MODEL: model,
}: Config): boolean {
  const hasOwnKey = key && (!key.startsWith("sk-ant-") || CLAUDE_ID.test(model));
  return !hasOwnKey && !!address && model !== DEFAULT_MODEL;
}

export function hasModel(config: Config): boolean {
  return !!config.ANTHROPIC_API_KEY || isLocal(config);
}
