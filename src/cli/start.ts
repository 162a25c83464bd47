import { join } from "node:path";
import { log } from "../base/log.js";
import { type Bot, SetupError, startBot } from "../discord/bot.js";
import { tryLock } from "../store/lock.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { Config } from "./config.js";
import { NeedsSetup, stopRequested } from "./exit.js";
import { createHost } from "./host.js";

function shardsOf({ SHARDS, SHARD_COUNT }: Config): { shards: number[]; shardCount: number } {
  const shardCount = SHARD_COUNT ?? SHARDS?.length ?? 1;
  const shards = SHARDS ?? Array.from({ length: shardCount }, (_, shard) => shard);
  if (shards.some((shard) => shard >= shardCount))
    throw new NeedsSetup(`Each of SHARDS must be below SHARD_COUNT, which is ${shardCount}.`);
  return { shards, shardCount };
}

export async function start(config: Config, stopped = stopRequested()): Promise<void> {
  const { DISCORD_TOKEN: token, TAVERNKEEP_METRICS_PORT: port } = config;
  if (!token) throw new NeedsSetup("DISCORD_TOKEN is not set. Run tavernkeep setup, or put the bot's token in .env.");
  const options = { token, apiUrl: config.DISCORD_API_URL, servers: config.TAVERNKEEP_SERVERS, ...shardsOf(config) };
  const host = createHost(config);
  const locks = options.shards.map(
    (shard) =>
      tryLock(join(host.home, `shard-${shard}.lock`)) ??
      refuse(verbatim(`Another Tavernkeep is already running shard ${shard} from ${host.home}.`)),
  );
  if (!host.model) log.warn("ANTHROPIC_API_KEY is not set: dice and sheets will work, but there is no DM");
  let bot: Bot | undefined;
  try {
    if (port) {
      const metrics = new (await import("./metrics.js")).Metrics(() => bot);
      await metrics.serve(port);
      host.model &&= metrics.counting(host.model);
    }
    bot = await Promise.race([startBot(host, options), stopped.then(() => undefined)]);
    await Promise.race([stopped, ...(bot ? [bot.failed] : [])]);
  } catch (error) {
    throw error instanceof SetupError ? new NeedsSetup(error.message) : error;
  } finally {
    await bot?.stop();
    for (const lock of locks) lock.release();
  }
  // Requests that Discord is still making us wait for must not keep the process alive.
  process.exit();
}
