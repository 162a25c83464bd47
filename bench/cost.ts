// Calls, bytes, billed tokens and dollars. Tokens are the stand-in's estimate, at four bytes each.

import { dollarsFor } from "../src/dm/prices.js";
import { tools } from "../test/stand-ins/claude.js";
import { clock } from "../test/stand-ins/clock.js";
import { World } from "../test/support/world.js";
import { seatFifth } from "../test/systems/fifth/table.js";
import { sum } from "./support/measure.js";
import { storyteller } from "./support/story.js";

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

async function campaign(world, turns, minutesApart) {
  const { claude } = world;
  const story = storyteller("cost");
  claude.now = clock.now;
  claude.background = story.background;
  for (let number = 1; number <= turns; number++) {
    const { message, replies } = story.turn(number);
    await world.say(world.ann, message, replies);
    world.passTime(minutesApart * 60_000);
  }
  const usage = claude.calls.map((call) => call.usage);
  const billed = usage.map((used) => dollarsFor("a dollar a token", { ...used, output_tokens: 0 }, [1e6, 0]));
  const dollars = sum(
    [...claude.calls, ...claude.backgroundCalls].map(({ body, usage: used }) => dollarsFor(body.model, used)),
  );
  return {
    turns,
    "input tokens billed a call": Math.round(sum(billed) / usage.length),
    "largest request": Math.max(...claude.calls.map(({ bytes }) => bytes)),
    "background calls": claude.backgroundCalls.length,
    "$ per 100 turns": Number(((100 * dollars) / turns).toFixed(2)),
  };
}

console.table({
  "live, a turn a minute": await withWorld((world) => campaign(world, 1000, 1)),
  "slow, every 20 minutes": await withWorld((world) => campaign(world, 300, 20)),
  "by post, every 6 hours": await withWorld((world) => campaign(world, 300, 360)),
});
process.exit();
