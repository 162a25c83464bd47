// Calls, bytes, billed tokens and dollars. Tokens are the stand-in's estimate, at four bytes each.
// Usage: npm run bench -- cost [evenings]

import { dollarsFor } from "../src/dm/prices.js";
import { tools } from "../test/stand-ins/claude.js";
import { clock } from "../test/stand-ins/clock.js";
import { World } from "../test/support/world.js";
import { seatFifth } from "../test/systems/fifth/table.js";
import { replayEvening, turnsPlayed } from "./support/evening-cost.js";
import { sum } from "./support/measure.js";
import { storyteller } from "./support/story.js";

/** Dice are seeded and maps are not, so fights differ, and each figure is a mean of this many evenings. */
const EVENINGS = Number(process.argv[2] ?? 3);
/** This many minutes pass between turns. */
const PACES = { live: 1, "by post": 360 };

async function withWorld(work) {
  const world = await World.create();
  await world.seat();
  return work(world).finally(() => world.close());
}

const firstTurns = {
  talk: (world) => world.say(world.ann, "I greet the innkeeper."),
  "/rest": (world) => world.run(world.ann, "rest"),
  "I want to sleep": (world) => world.say(world.ann, "I want to sleep.", [tools(["skill", { name: "rest" }])]),
};
const first = {};
for (const [name, play] of Object.entries(firstTurns)) {
  first[name] = await withWorld(async (world) => {
    await play(world);
    return { calls: world.claude.calls.length, bytes: sum(world.claude.calls.map(({ bytes }) => bytes)) };
  });
}
const fifthTurns = {
  talk: (world) => world.say(world.ann, "I hail the ogres."),
  "I attack": (world) => world.say(world.ann, "I attack.", [tools(["attack", { who: "Korg", target: "Ogre 1" }])]),
  "/attack": (world) => world.run(world.ann, "attack", { target: "Ogre 1" }),
  "!a": (world) => world.say(world.ann, "!a greatsword -t OG1"),
};
for (const [name, play] of Object.entries(fifthTurns)) {
  const world = await World.create();
  await seatFifth(world);
  const before = world.claude.calls.length;
  await play(world);
  const calls = world.claude.calls.slice(before);
  first[`5e: ${name}`] = { calls: calls.length, bytes: sum(calls.map(({ bytes }) => bytes)) };
  await world.close();
}
console.table(first);

const billedEach = (calls) =>
  Math.round(
    sum(calls.map(({ usage }) => dollarsFor("a dollar a token", { ...usage, output_tokens: 0 }, [1e6, 0]))) /
      calls.length,
  );

async function evening(minutesApart) {
  const world = await World.create();
  const fights = await replayEvening(world, minutesApart);
  const { calls, backgroundCalls } = world.claude;
  const inFights = fights.flatMap((fight) => fight.calls);
  const outside = calls.filter((call) => !inFights.includes(call));
  const turnsOutside = turnsPlayed(world) - sum(fights.map(({ turns }) => turns));
  const refused = (some) => some.flatMap(({ results }) => results).filter(({ is_error }) => is_error);
  // In a fight a target may fall before its attacker's turn. Anywhere else, a refusal means that the script is out of date.
  if (refused(outside).length) throw new Error(`a scripted call was refused: ${JSON.stringify(refused(outside))}`);
  const eachRound = (some) => sum(some.map((fight) => fight.calls.length)) / sum(some.map(({ rounds }) => rounds));
  const figures = {
    turns: turnsPlayed(world),
    "DM calls": calls.length,
    "turns outside fights": turnsOutside,
    "calls a turn outside fights": outside.length / turnsOutside,
    rounds: sum(fights.map(({ rounds }) => rounds)),
    "calls a round": eachRound(fights),
    "  when players post together": eachRound(fights.filter(({ pace }) => pace === "together")),
    "  when each waits for their turn": eachRound(fights.filter(({ pace }) => pace === "in turn")),
    "mean request, bytes": sum(calls.map(({ bytes }) => bytes)) / calls.length,
    "input tokens billed a call": billedEach(calls),
    "background calls": backgroundCalls.length,
    "$ by /usage": Number([...(await world.run(world.gm, "usage")).text.matchAll(/\$([\d.]+)/g)].at(-1)[1]),
  };
  await world.close();
  return figures;
}

const evenings = {};
for (const [pace, minutes] of Object.entries(PACES)) {
  const runs = [];
  while (runs.length < EVENINGS) runs.push(await evening(minutes));
  for (const name of Object.keys(runs[0])) {
    const mean = sum(runs.map((run) => run[name])) / EVENINGS;
    evenings[name] = { ...evenings[name], [pace]: Number(mean.toFixed(mean < 10 ? 2 : 0)) };
  }
}
console.table(evenings);

async function longCampaign(world, turns, minutesApart) {
  const { claude } = world;
  const story = storyteller("cost");
  claude.now = clock.now;
  claude.background = story.background;
  for (let number = 1; number <= turns; number++) {
    const { message, replies } = story.turn(number);
    await world.say(world.ann, message, replies);
    world.passTime(minutesApart * 60_000);
  }
  return {
    turns,
    "input tokens billed a call": billedEach(claude.calls),
    "largest request": Math.max(...claude.calls.map(({ bytes }) => bytes)),
  };
}

console.table({
  live: await withWorld((world) => longCampaign(world, 1000, PACES.live)),
  "by post": await withWorld((world) => longCampaign(world, 300, PACES["by post"])),
});
process.exit();
