// What a scripted evening leaves in the channel. With the argument "show", it prints the channel too.

import { tools } from "../test/stand-ins/claude.js";
import { eventually, World } from "../test/support/world.js";
import { playBasicEvening } from "./support/basic-evening.js";
import { openEvening } from "./support/evening-table.js";
import { sum } from "./support/measure.js";

const NARRATION = "The story goes on.\n\n1. Press on\n2. Look around\n3. Turn back";
const SETTINGS = "---\ndefault_sheet:\n  hp: 10\n  coins: 10 gp\n---\nA salt mine.";
const MAX_TURNS_OF_A_FIGHT = 80;

const world = await World.create();
const { claude } = world;
claude.unscripted = () => NARRATION;
const evening = await openEvening(world, { "CLAUDE.md": SETTINGS });
const { books, posts, standing } = evening;
const duringFights = new Set();

const hasPrompt = ({ buttons }) => buttons.some(({ label }) => label === "End turn");

const say = (who, ...steps) => evening.say(who, `${who} acts.`, ...steps);

/** The DM settles a player's attacks in one step, and in a step of its own each monster that the engine leaves to it. */
async function fight(foes) {
  const before = new Set(posts());
  const current = () => books().sheets.find(({ id }) => id === books().fight?.current);
  claude.unscripted = () => {
    const [target] = standing("character").sort((a, b) => b.hp - a.hp);
    return current()?.kind === "monster" ? tools(["attack", { who: current().name, target: target.name }]) : NARRATION;
  };
  await say("Korg", [...foes, ["fight", { step: "start" }]]);
  for (let turn = 0; books().fight; turn++) {
    if (turn > MAX_TURNS_OF_A_FIGHT) throw new Error("a fight did not end");
    const who = current().kind === "character" ? current().name : "Korg";
    const attack = (more) => ["attack", { who, target: standing("monster")[0].name, more }];
    await say(who, who === "Korg" ? [attack(true), attack()] : [attack()]);
    // A finished turn loses its prompt by an edit that waits for a lull, which people leave and a script does not.
    await eventually(() => posts().filter(hasPrompt).length <= Number(Boolean(books().fight)));
  }
  claude.unscripted = () => NARRATION;
  for (const post of posts()) if (!before.has(post)) duringFights.add(post);
}

await playBasicEvening(evening, fight);

function figuresOf(some) {
  const cards = some.filter(({ card }) => card);
  return {
    messages: some.length,
    narrations: some.length - cards.length,
    cards: cards.length,
    "lines of cards": sum(cards.map(({ card }) => card.split("\n").length)),
    "characters of cards": sum(cards.map(({ card }) => card.length)),
  };
}

if (process.argv[2] === "show")
  for (const { text, buttons } of posts()) console.log(`${text}\n${buttons.map(({ label }) => `[${label}]`).join("")}`);
console.table({
  "outside fights": figuresOf(posts().filter((post) => !duringFights.has(post))),
  "in fights": figuresOf(posts().filter((post) => duringFights.has(post))),
  "the evening": figuresOf(posts()),
});
await world.close();
process.exit();
