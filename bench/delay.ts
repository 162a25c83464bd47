// Our own delay, every command, and memory, as one campaign grows. Usage: npm run bench -- delay [turns] [system]
import { cpSync } from "node:fs";
import { join } from "node:path";
import { eventually, World } from "../test/support/world.js";
import { GAMES } from "./support/command-rounds.js";
import { timeInTerminal, timeOnDiscord } from "./support/command-times.js";
import { launch, median, megabytes } from "./support/measure.js";
import { storyteller } from "./support/story.js";

const turns = Number(process.argv[2] ?? 10_000);
const system = process.argv[3] ?? "basic";
const { sheet, steps } = GAMES[system];
const marks = [100, turns];
const world = await World.create({ TAVERNKEEP_DAILY_BUDGET: "100000" });
const { discord, claude, channel, gm } = world;
const story = storyteller("delay");
claude.background = story.background;
const neighbour = world.newChannel();
for (const where of [channel, neighbour])
  world.place(
    {
      "CLAUDE.md": `---\nsystem: ${system}\n---\nA ferry inn, kept by Odo.`,
      "state.json": [sheet],
      "references/public/lore.md": "# Odo\n\nOdo keeps the ferry inn.",
    },
    where,
  );
const bot = await launch(world);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function answered(interaction, began) {
  const answer = await eventually(() => interaction.answers.find(({ changedAt }) => changedAt > began));
  return { ms: answer.changedAt - began, answer };
}

async function command(who, path, values, where = channel) {
  await eventually(() => discord.registered(where.guild_id, path.split(" ")[0]));
  const began = performance.now();
  return answered(discord.command(where, who, path, values), began);
}

async function confirmed(values) {
  const { answer } = await command(gm, "rewind", values);
  const began = performance.now();
  return (await answered(discord.press(answer, answer.buttons[0], gm), began)).ms;
}

async function play(number) {
  const { message, replies, end } = story.turn(number);
  // The stand-ins would otherwise remember, and slow down, more than the bot does.
  for (const list of [claude.calls, claude.backgroundCalls, discord.requests]) list.length = 0;
  for (const id of [...discord.messages.keys()].slice(0, -40)) discord.messages.delete(id);
  claude.will(...replies);
  const began = performance.now();
  discord.say(channel, gm, message);
  const narration = await eventually(() =>
    discord.posts(channel).find(({ buttons }) => buttons.some(({ label }) => label.includes(end))),
  );
  return { toRequest: claude.calls[0].at - began, toEdit: narration.changedAt - claude.calls.at(-1).endedAt };
}

const COMMANDS = [
  ["roll", { arguments: "1d20+5" }],
  ["odds", { dice: "4d6kh3" }],
  ["sheet"],
  ["ledger"],
  ["memory"],
  ["recap"],
  ["lookup", { query: "Odo" }],
  ["help"],
  ["usage"],
  ["context"],
  ["campaign show"],
  ["branches"],
];
const HEAVY = [["chronicle"], ["campaign export"], ["branch", { name: "timed" }]];

async function timeCommands(lastTurn) {
  const times = {};
  for (const [list, repeats] of [
    [COMMANDS, 21],
    [HEAVY, 3],
  ]) {
    for (const [path, values] of list) {
      const runs = [];
      for (let i = 0; i < repeats; i++) {
        const began = performance.now();
        const branched = () =>
          discord.posts(channel).find(({ card, changedAt }) => changedAt > began && card.includes("branched"));
        await command(gm, path, values);
        runs.push(path === "branch" ? (await eventually(branched)).changedAt - began : performance.now() - began);
        await pause(20);
      }
      times[`/${path}`] = median(runs);
    }
  }
  const exact = [];
  for (let i = 0; i < 21; i++) exact.push((await command(gm, "roll", { arguments: "1d20+5" })).ms);
  times["/roll"] = median(exact);
  for (const [name, turn] of [
    ["/rewind one turn", lastTurn - 1],
    ["/rewind halfway", lastTurn >> 1],
    ["/rewind to turn 1", 1],
  ]) {
    times[name] = median([await confirmed({ turn })]);
    times[`${name}, undone`] = median([await confirmed({ undo: true })]);
  }
  const forking = command(gm, "branch", { name: "beside" });
  const beside = [];
  for (let i = 0; i < 30; i++) beside.push((await command(gm, "roll", { arguments: "1d6" }, neighbour)).ms);
  await forking;
  times["worst /roll elsewhere during /branch"] = median([Math.max(...beside)]);
  return times;
}

async function timeTerminal(copy) {
  const run = async (input) => {
    const began = performance.now();
    await world.cli(["play", copy], { input });
    return performance.now() - began;
  };
  await run("/join Mira\n");
  const idle = median([await run(""), await run(""), await run("")]);
  const each = async (line) => median([((await run(`${line}\n`.repeat(100))) - idle) / 100]);
  return {
    "terminal: open and close": idle,
    "terminal: /roll": await each("/roll 1d20+5"),
    "terminal: /sheet": await each("/sheet"),
    "terminal: a turn": await each("I walk on."),
  };
}

await command(gm, "join", { name: "Mira" });
const [figures, memory, stepTables] = [{}, {}, {}];
let recent = [];
for (let number = 1; number <= turns; number++) {
  const measured = marks.some((mark) => number > mark - 60 && number <= mark);
  // Nobody types the instant that a turn ends, so background work gets a moment too.
  if (measured) await pause(60);
  recent = [...recent.slice(-59), await play(number)];
  if (number % (turns / 10) === 0) memory[`turn ${number}`] = megabytes(bot);
  if (!marks.includes(number)) continue;
  const copy = join(world.root, `at-${number}`);
  cpSync(world.folder(), copy, { recursive: true });
  const column = {
    "line to model request": median(recent.map(({ toRequest }) => toRequest)),
    "last token to last edit": median(recent.map(({ toEdit }) => toEdit)),
    ...(await timeCommands(number)),
    ...(await timeTerminal(copy)),
  };
  const [onDiscord, inTerminal] = [
    await timeOnDiscord(world, bot, gm, steps),
    await timeInTerminal(world, copy, steps),
  ];
  stepTables[number] = steps.map(({ name }, i) => [
    name,
    {
      "Discord, ms": onDiscord[i].ms,
      "first time": onDiscord[i].first,
      processor: onDiscord[i].processor,
      "terminal, ms": inTerminal[i].ms,
      "its processor": inTerminal[i].processor,
    },
  ]);
  for (const [name, ms] of Object.entries(column)) figures[name] = { ...figures[name], [`ms at turn ${number}`]: ms };
}
console.table(figures);
for (const [number, rows] of Object.entries(stepTables)) {
  console.log(`${system}, at turn ${number}`);
  console.table(Object.fromEntries(rows));
}
console.table({ MB: memory });
await world.close();
