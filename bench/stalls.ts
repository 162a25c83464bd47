// How long each command and tool holds the event loop, at its limit and at a tenth. Usage: npm run bench -- stalls [name]

import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { COMMANDS } from "../src/commands/index.js";
import { toolDefinitions } from "../src/dm/tools/index.js";
import { basic } from "../src/systems/basic/index.js";
import { zipOf } from "../test/archive/support.js";
import { skillAt } from "../test/campaign/support.js";
import { tools } from "../test/stand-ins/claude.js";
import { World } from "../test/support/world.js";
import { median } from "./support/measure.js";

const RUNS = 3;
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
  "/roll of the most dice": async (share) => () =>
    world.run(world.ann, "roll", { arguments: `${1000 * share}d1000!kh500` }),
  "/odds of the most dice": async (share) => () =>
    world.run(world.ann, "odds", { dice: `${100 * share}d100kh5+99d99` }),
  "replace 2,000 files from a zip": async (share) => {
    const files = Object.fromEntries(many(1990 * share, (i) => [`references/${i}.md`, `Ferry ${i}. `.repeat(500)]));
    const old = Object.fromEntries(Object.keys(files).map((path) => [path, "Old."]));
    const [channel, file] = [await table(old), world.discord.attachment("a.zip", await zipOf(files))];
    return () => world.run(world.gm, "campaign upload", { file }, channel);
  },
  "upload 1,000 skills": async (share) => {
    const files = Object.assign(
      {},
      ...many(1000 * share, (i) => skillAt(`verb-${i}`, "!`roll 1d6` Tell it. ".repeat(99))),
    );
    const [channel, file] = [await table(), world.discord.attachment("a.zip", await zipOf(files))];
    return () => world.run(world.gm, "campaign upload", { file }, channel);
  },
};

/** Text like this is what makes a parser or a pattern backtrack. */
const FILLERS = ["a", "a ", "1", "1d6+", "(", "*_", "九十九金幣", "x: 1; ", "7 gold and ", " \u0301", "<@1", "1. a\n"];
const MAX_OPTION_LENGTH = 6000;
const filled = (filler, length) => `${filler.repeat(length).slice(0, length - 1)}!`;

/** Adds a case that does its work once with each filler. */
function withEachFiller(name, length, work) {
  CASES[name] = async (share) => {
    const channel = await table();
    await world.run(world.gm, "join", { name: "Mira" }, channel);
    return async () => {
      for (const filler of FILLERS) await work(filled(filler, length * share), channel);
    };
  };
}

const SKILLS = ["roll", "check", "pay", "rest", "shop", "loot"].map((name) => ({ name: "skill", skill: name }));
for (const { name, options = [], skill } of [...COMMANDS, ...SKILLS]) {
  const isText = ({ type, choices }) => !type && !choices;
  if (skill)
    withEachFiller(`/${skill}`, MAX_OPTION_LENGTH, (text, channel) =>
      world.run(world.gm, name, { name: skill, arguments: text }, channel),
    );
  else if (options.some(isText) && !options.some(({ type, required }) => type && required))
    withEachFiller(`/${name}`, MAX_OPTION_LENGTH, async (text, channel) => {
      const given = options.filter((one) => isText(one) && (one.required || !options.some(({ choices }) => choices)));
      const values = Object.fromEntries(given.map((one) => [one.name, text]));
      const menu = options.find(({ choices }) => choices);
      for (const choice of menu?.choices ?? [undefined])
        await world.run(world.gm, name, { ...values, ...(menu && { [menu.name]: choice }) }, channel);
    });
}
withEachFiller("a line", 4000, (text, channel) => world.say(world.gm, text, [], channel));
withEachFiller("a narration", 16_000, (text, channel) => world.say(world.gm, "On.", [text], channel));
for (const { name, input_schema: schema } of toolDefinitions(basic)) {
  const usual = { who: "Mira", from: "Mira", to: "Odo", target: "石頭", amount: "1", dice: "1d6" };
  const valueFor = (key, { type, enum: choices }) => usual[key] ?? choices?.[0] ?? (type === "string" ? "x" : 1);
  const input = Object.fromEntries(schema.required.map((key) => [key, valueFor(key, schema.properties[key])]));
  const texts = Object.keys(schema.properties).filter((key) => schema.properties[key].type === "string");
  withEachFiller(`the tool ${name}`, 16_000, (text, channel) =>
    world.say(world.gm, "On.", [tools(...texts.map((key) => [name, { ...input, [key]: text }]))], channel),
  );
}

const pauses = {};
for (const [name, prepare] of Object.entries(CASES).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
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
  pauses[name] = { "longest pause at a tenth, ms": stalls[0], "at the limit": stalls[1] };
}
console.table(pauses);
await world.close();
