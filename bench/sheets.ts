// How long the largest sheets, and input past the limits, hold the event loop. Each is timed at its limit and at a tenth.

import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { skillAt } from "../test/campaign/support.js";
import { tools } from "../test/stand-ins/claude.js";
import { World } from "../test/support/world.js";
import { median } from "./support/measure.js";

const RUNS = 5;
const many = (count, entry) => Array.from({ length: count }, (_, i) => entry(i));
let serial = 0;
const keyed = (count, value) => Object.fromEntries(many(count, () => [`silver arrow no. ${serial++}a`, value]));
const sheet = (name, share) => ({
  name,
  hp: 10,
  stats: keyed(60 * share, 1),
  attacks: keyed(20 * share, "+2, 1d6+1"),
  items: keyed(200 * share, 2),
  resources: keyed(30 * share, "3 long"),
  conditions: keyed(20 * share, true),
});

const world = await World.create();
await world.seat();
await world.say(world.ann, "I wave.", [tools(["pay", { from: "Mira", to: "Odo", amount: "1 cp", reason: "" }])]);

async function table(tree = {}) {
  const channel = world.newChannel();
  world.place(tree, channel);
  await world.run(world.gm, "join", {}, channel);
  return channel;
}
const party = (share) => ({ "state.json": many(50 * share, (i) => sheet(`Hero ${i}`, 1)) });
const importing = (json) => async (share) => {
  const [channel, file] = [await table(), world.discord.attachment("c.json", JSON.stringify(json(share)))];
  return () => world.run(world.gm, "character import", { file }, channel);
};

/** Each case prepares, and gives the work to time. */
const CASES = {
  "open 50 full sheets": async (share) => {
    const channel = world.newChannel();
    world.place(party(share), channel);
    return () => world.run(world.gm, "sheet", { name: "Hero 0" }, channel);
  },
  "import a full sheet": importing((share) => sheet("Mira", share)),
  "refuse 10,000 items": importing((share) => ({ items: many(10_000 * share, (i) => `arrow no. ${i}a`) })),
  "a script's 1,000 changes": async (share) => {
    const names = Object.keys(keyed(100, 1));
    const items = (count) => JSON.stringify(Object.fromEntries(names.map((name) => [name, count])));
    const script = many(10 * share, (i) => `game.edit({ who: "me", items: ${items(i + 1)} });`);
    const files = { ...skillAt("stock", "!`run x.js`"), ".claude/skills/stock/x.js": script.join("\n") };
    const channel = await table(files);
    return () => world.run(world.gm, "skill", { name: "stock" }, channel);
  },
  "40 calls that all fall, among 50 full sheets": async (share) => {
    const channel = await table(party(share));
    const pair = (i) => [
      ["heal", { who: `Hero ${i % 5}`, amount: "1d4", reason: "" }],
      ["give", { from: `Hero ${i % 5}`, to: "world", item: "potion", reason: "" }],
    ];
    return () => world.say(world.gm, "Drink!", [tools(...many(20 * share, pair).flat())], channel);
  },
};

for (const [name, prepare] of Object.entries(CASES)) {
  const stalls = [];
  for (const share of [0.1, 1]) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      const work = await prepare(share);
      const delay = monitorEventLoopDelay({ resolution: 1 });
      delay.enable();
      await sleep(20);
      await work();
      await sleep(20);
      delay.disable();
      runs.push(delay.max / 1e6);
    }
    stalls.push(median(runs));
  }
  console.log(`${name}: the longest pause is ${stalls[1]} ms, and ${stalls[0]} ms at a tenth (median of ${RUNS})`);
}
await world.close();
