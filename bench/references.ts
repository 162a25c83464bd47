// Twelve /lookups over 30 MB of references, in the built bot. Usage: npm run bench -- references
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, World } from "../test/support/world.js";
import { launch, median, megabytes } from "./support/measure.js";
import { rankOf, seeded, wordOf } from "./support/random.js";

const LOOKUPS = 12;
const random = seeded("references");
const rank = (count) => rankOf(random, count);
const SCRIPTS = {
  English: { word: () => wordOf(random), gap: " " },
  Chinese: { word: () => String.fromCodePoint(0x4e00 + rank(4000) * 5, 0x4e00 + rank(4000) * 5), gap: "" },
};

function library({ word, gap }, files, bytes) {
  const sentences = Array.from({ length: 20_000 }, () => `${Array.from({ length: 12 }, word).join(gap)}. `);
  const sentence = () => sentences[Math.floor(random() * sentences.length)];
  const file = () => {
    let text = "";
    for (let size = 0; size < bytes; ) {
      const section = `# ${word()}\n\n${Array.from({ length: 8 }, sentence).join("")}\n\n`;
      text += section;
      size += Buffer.byteLength(section);
    }
    return text;
  };
  return Object.fromEntries(Array.from({ length: files }, (_, i) => [`references/public/${i}.md`, file()]));
}

async function measure(name, script, tree, campaigns) {
  const world = await World.create();
  const { discord, gm } = world;
  const channels = Array.from({ length: campaigns }, () => world.newChannel());
  const [folder] = channels.map((channel) => world.place(tree, channel));
  world.place();
  const bot = await launch(world);
  const timed = async (channel, command, values) => {
    const began = performance.now();
    const interaction = discord.command(channel, gm, command, values);
    const { changedAt, text } = await eventually(() => interaction.answers.find(({ text }) => text), 600_000);
    return { ms: changedAt - began, text };
  };
  const query = () => Array.from({ length: 3 }, script.word).join(" ");
  const lookUp = (i = 0, words = query()) => timed(channels[i % campaigns], "lookup", { query: words });
  const roll = () => timed(world.channel, "roll", { arguments: "1d20" });
  await eventually(() => discord.registered(world.guild.id, "roll"));
  await roll();
  const idle = megabytes(bot);

  let [isSearching, slowestRoll] = [true, 0];
  const rolling = (async () => {
    for (; isSearching; await sleep(100)) slowestRoll = Math.max(slowestRoll, (await roll()).ms);
  })();
  const rounds = [];
  for (const _ of ["cold", "warm"]) {
    const began = performance.now();
    await Promise.all(Array.from({ length: LOOKUPS }, (_, i) => lookUp(i)));
    rounds.push(Math.round(performance.now() - began));
  }
  isSearching = false;
  await rolling;
  const singles = [];
  for (let i = 0; i < LOOKUPS; i++) singles.push((await lookUp()).ms);
  appendFileSync(join(folder, "references/public/0.md"), "# Newly\n\nThe ferry has sunk.\n");
  const edited = await lookUp(0, "ferry sunk");
  if (!edited.text.includes("The ferry has sunk.")) throw new Error("The edit was not found.");
  console.log(
    `${name}: twelve at once ${rounds[0]} ms, and again ${rounds[1]} ms; one ${median(singles)} ms;`,
    `after an edit ${Math.round(edited.ms)} ms; slowest /roll elsewhere ${Math.round(slowestRoll)} ms;`,
    `memory ${idle} MB before and ${megabytes(bot, "VmHWM")} MB at its peak`,
  );
  await world.close();
}

const { English, Chinese } = SCRIPTS;
const english = library(English, 30, 1e6);
await measure("30 MB of English in 30 files", English, english, 1);
await measure("30 MB of Chinese in 30 files", Chinese, library(Chinese, 30, 1e6), 1);
await measure("30 MB of English in 2,000 files", English, library(English, 2000, 14_700), 1);
await measure("12 campaigns with 30 MB of English each", English, english, LOOKUPS);
