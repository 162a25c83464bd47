import { readFileSync } from "node:fs";
import { eventually } from "../../test/support/world.js";

export const median = (values) => Number(values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(1));
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A process's resident memory, now or at its peak. Linux only. */
export function megabytes({ pid }, field = "VmRSS") {
  return Math.round(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024);
}

/** Gives the processor time that a process has used, in all its threads. Linux only. */
export function processorMs({ pid }) {
  const [utime, stime] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(utime) + Number(stime)) * 10;
}

/** Starts the built bot in a process of its own, and says how long it took to open. */
export async function launch(world) {
  const began = performance.now();
  const child = world.spawn(["start"]);
  // A benchmark that fails would otherwise leave the bot running.
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  child.ended.then(() => process.off("exit", kill));
  await eventually(() => child.output.includes("Tavernkeep is open"));
  const ms = Math.round(performance.now() - began);
  await eventually(() => world.discord.commands.has("global"));
  return Object.assign(child, { ms });
}
