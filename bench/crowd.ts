// 2,000 campaigns on disk and 300 speaking at once, under Discord's rate limits. Every third is fifth edition.
import { readdirSync } from "node:fs";
import { user } from "../test/stand-ins/discord.js";
import { eventually, World } from "../test/support/world.js";
import { launch, median, megabytes, processorMs } from "./support/measure.js";
import { storyteller } from "./support/story.js";
import { templateFiles } from "./support/template.js";

async function withCampaigns(count) {
  const world = await World.create();
  const guilds = Array.from({ length: Math.min(count, 20) }, () => world.discord.guild());
  const channels = Array.from({ length: count }, (_, i) =>
    world.discord.channel({ guild_id: guilds[Math.floor((i * guilds.length) / count)].id }),
  );
  for (const [i, channel] of channels.entries()) world.place(i % 3 ? {} : templateFiles("salt-stair"), channel);
  const starts = [];
  for (let i = 0; i < 5; i++) {
    const bot = await launch(world);
    starts.push(bot.ms);
    bot.kill();
    await bot.ended;
  }
  return { world, channels, startMs: median(starts) };
}

const one = await withCampaigns(1);
await one.world.close();
const { world, channels, startMs } = await withCampaigns(2000);
const { discord, claude } = world;
discord.enforceRateLimits();
const story = storyteller("crowd");
claude.unscripted = () => ({ text: story.turn(1).replies[0], chunkMs: 50 });
const bot = await launch(world);
await new Promise((resolve) => setTimeout(resolve, 2000));
const idle = { megabytes: megabytes(bot), descriptors: readdirSync(`/proc/${bot.pid}/fd`).length };

// Three busy servers speak first, and then one table on a quiet one.
const speaking = [...channels.slice(0, 299), channels.at(-1)];
const [began, requests, used] = [performance.now(), discord.requests.length, processorMs(bot)];
for (const channel of speaking) discord.say(channel, user("player"), "We set out.");
const narrations = () => [...discord.messages.values()].filter(({ buttons }) => buttons.length);
await eventually(() => narrations().length === speaking.length, 120_000);
const secondsFor = (messages) => median([(Math.max(...messages.map(({ changedAt }) => changedAt)) - began) / 1000]);
console.table({
  "start-up with 1 campaign, ms": one.startMs,
  "start-up with 2,000, ms": startMs,
  "idle MB": idle.megabytes,
  "idle file descriptors": idle.descriptors,
  "all 300 answered, s": secondsFor(narrations()),
  "processor time for that, s": (processorMs(bot) - used) / 1000,
  "the quiet server's table, s": secondsFor(narrations().filter(({ channel_id }) => channel_id === channels.at(-1).id)),
  "Discord requests a turn": median([(discord.requests.length - requests) / speaking.length]),
  "429s": discord.requests.slice(requests).filter(({ status }) => status === 429).length,
  "peak MB": megabytes(bot, "VmHWM"),
});
await world.close();
