import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../../test/support/world.js";
import { median, processorMs } from "./measure.js";

const ROUNDS = 7;
const QUIET_MS = 25;
const REFUSED = 0xc0504d;

/** Resolves when no thread of a process has had work for a while, so that one step's aftermath is not the next one's. */
async function rested({ pid }) {
  const isBusy = (thread) => {
    try {
      return /\) [RD] /.test(readFileSync(`/proc/${pid}/task/${thread}/stat`, "utf8"));
    } catch {
      // The thread has just ended.
      return false;
    }
  };
  for (let since = performance.now(); performance.now() - since < QUIET_MS; await sleep(2))
    if (readdirSync(`/proc/${pid}/task`).some(isBusy)) since = performance.now();
}

/** Gives each step's median wait for its answer, and its mean processor time. The first round only warms up. */
async function timeSteps(child, steps, perform) {
  const runs = steps.map(() => []);
  for (let round = 0; round <= ROUNDS; round++)
    for (const [place, step] of steps.entries()) {
      await rested(child);
      const [used, began] = [processorMs(child), performance.now()];
      const answeredAt = await perform(step, began);
      await rested(child);
      runs[place].push({ ms: answeredAt - began, processor: processorMs(child) - used });
    }
  return runs.map(([first, ...rest]) => ({
    first: Math.round(first.ms),
    ms: median(rest.map(({ ms }) => ms)),
    processor: Math.round(rest.reduce((total, { processor }) => total + processor, 0) / ROUNDS),
  }));
}

/** Throws if a step is refused, since a refusal is quick and says nothing of the command. */
export function timeOnDiscord({ discord, channel }, bot, who, steps) {
  const changedSince = (began) =>
    [...discord.messages.values()].filter(({ author, changedAt }) => author.bot && changedAt > began);
  return timeSteps(bot, steps, async ({ name, path, values, file, line, label }, began) => {
    const isIt = (button) => button.label.includes(label);
    const card = label && discord.posts(channel).findLast(({ buttons }) => buttons.some(isIt));
    if (card) discord.press(card, card.buttons.find(isIt), who);
    else if (line) discord.say(channel, who, line);
    else discord.command(channel, who, path, file ? { file: discord.attachment("sheet.json", file) } : values);
    await eventually(() => changedSince(began).length).catch(() => {
      throw new Error(`${name} got no answer`);
    });
    const answeredAt = Math.min(...changedSince(began).map(({ changedAt }) => changedAt));
    await rested(bot);
    const refusal = changedSince(began).find(({ embeds }) => embeds.some(({ color }) => color === REFUSED));
    if (refusal) throw new Error(`${name} was refused: ${refusal.text}`);
    return answeredAt;
  });
}

/** The answer is the last that the terminal prints for a step. */
export async function timeInTerminal(world, folder, steps) {
  const child = world.spawn(["play", folder]);
  let printedAt = 0;
  child.stdout.on("data", () => {
    printedAt = performance.now();
  });
  await eventually(() => printedAt);
  const times = await timeSteps(child, steps, async ({ path, values, file, line, label }, began) => {
    const sheet = join(world.root, "sheet.json");
    if (file) writeFileSync(sheet, file);
    const options = Object.entries(file ? { file: sheet } : (values ?? {})).map(([key, value]) => `${key}:"${value}"`);
    const numbered =
      label && [...child.output.matchAll(/\[(\d+)\] ([^[\n]+)/g)].findLast(([, , words]) => words.includes(label));
    child.stdin.write(`${numbered?.[1] ?? line ?? `/${path} ${options.join(" ")}`}\n`);
    await eventually(() => printedAt > began);
    await rested(child);
    return printedAt;
  });
  child.stdin.end();
  await child.ended;
  return times;
}
