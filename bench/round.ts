// Calls, messages and delay for a round of a fight, through the built bot. Usage: npm run bench -- round [rounds]
import { setTimeout as sleep } from "node:timers/promises";
import { tools } from "../test/stand-ins/claude.js";
import { user } from "../test/stand-ins/discord.js";
import { eventually, World } from "../test/support/world.js";
import { hero } from "../test/systems/fifth/party.js";
import { launch, median } from "./support/measure.js";

const rounds = Number(process.argv[2] ?? 8);
/** Real players take longer than this over a turn, which leaves Discord's limits more room. */
const THINKING_MS = 2500;
const TOUGH = { hp: 9000, max_hp: 9000 };
const PARTY = [
  hero("Ada", "barbarian", 3, { items: ["greataxe"], ...TOUGH }),
  hero("Bo", "wizard", 5, { spells: ["fire bolt", "fireball", "web", "magic missile"], ...TOUGH }),
  hero("Cy", "rogue", 3, { items: ["shortbow", "dagger"], ...TOUGH }),
  hero("Di", "cleric", 3, { items: ["mace"], spells: ["bless", "cure wounds", "sacred flame"], ...TOUGH }),
];

async function measure(way, monsters) {
  const world = await World.create();
  const { discord, claude, channel, gm } = world;
  world.place({ "CLAUDE.md": "---\nsystem: 5e\n---\nA road.", "state.json": PARTY });
  const bot = await launch(world);
  const players = new Map(PARTY.map(({ name }) => [name, user(name)]));
  const run = async (who, path, values) => {
    await eventually(() => discord.registered(channel.guild_id, path.split(" ")[0]));
    const interaction = discord.command(channel, who, path, values);
    await eventually(() => interaction.acknowledged);
  };
  for (const [name, who] of players) await run(who, "join", { name });
  await run(gm, "gm spawn", { name: "Orc", count: monsters, hp: 9000 });
  discord.say(channel, gm, "!i begin");
  const turn = () => {
    const card = discord.posts(channel).findLast(({ buttons }) => buttons.some(({ label }) => label === "End turn"));
    const [, round, name] = /Round (\d+): (\w+)'s turn/.exec(card?.text) ?? [];
    return card && { card, round: Number(round), name, who: players.get(name) };
  };
  const dice = () => world.shown().split("🎲").length;
  // A player who is offered a reaction takes it at once.
  const answered = new Set();
  const reacting = setInterval(() => {
    const card = discord.posts(channel).findLast(({ buttons }) => buttons.some(({ label }) => label === "Never"));
    const asked = card && `${card.id} ${card.text}`;
    if (card && !answered.has(asked) && answered.add(asked))
      discord.press(card, card.buttons[0], players.get(/⚡ (\w+)\n/.exec(card.text)?.[1]));
  }, 50);
  await eventually(turn);
  discord.enforceRateLimits();
  await sleep(THINKING_MS);
  const before = { calls: claude.calls.length, messages: discord.messages.size, requests: discord.requests.length };
  const [toDice, toNextCard] = [[], []];
  const timed = async (times, act, hasShown) => {
    const began = performance.now();
    act();
    await eventually(hasShown);
    times.push(
      Math.min(
        ...discord
          .posts(channel)
          .map(({ changedAt }) => changedAt)
          .filter((at) => at > began),
      ) - began,
    );
  };
  let typedLines = 0;
  const say = (who, line) => discord.say(channel, who, line) && typedLines++;
  for (let played = 0; played < rounds * PARTY.length; played++) {
    const { card, name, who } = await eventually(turn);
    const usual = card.buttons[0];
    const [weapon, target] = usual.label.split(" → ");
    const isSpell = name === "Bo" || weapon === "Sacred Flame";
    const shown = dice();
    if (way === "words") {
      const move = isSpell
        ? ["cast", { who: name, spell: weapon, targets: [target] }]
        : ["attack", { who: name, target }];
      claude.will(tools(move, ["fight", { step: "next", who: name }]));
    }
    const act = {
      buttons: () => discord.press(card, usual, who),
      typed: () => say(who, `${isSpell ? `!cast "${weapon}"` : "!a"} -t "${target}"`),
      words: () => say(who, `I go for ${target}.`),
    }[way];
    await timed(toDice, act, () => dice() > shown);
    await sleep(THINKING_MS / 2);
    const now = turn();
    const end = () =>
      way === "buttons"
        ? discord.press(
            now.card,
            now.card.buttons.find(({ label }) => label === "End turn"),
            who,
          )
        : say(who, "!i next");
    if (now?.name === name) await timed(toNextCard, end, () => turn()?.name !== name);
    await sleep(THINKING_MS / 2);
  }
  const each = (count) => Number((count / rounds).toFixed(1));
  const figures = {
    "calls a round": each(claude.calls.length - before.calls),
    "new messages a round": each(discord.messages.size - before.messages - typedLines),
    "to the dice, ms": median(toDice),
    "slowest, ms": Math.round(Math.max(...toDice)),
    "End turn to the next card, ms": toNextCard.length ? median(toNextCard) : "",
    "429s": discord.requests.slice(before.requests).filter(({ status }) => status === 429).length,
  };
  clearInterval(reacting);
  bot.kill();
  await bot.ended;
  await world.close();
  return figures;
}

const table = {};
for (const [way, monsters] of [
  ["buttons", 4],
  ["typed", 4],
  ["words", 4],
  ["buttons", 16],
])
  table[`${way}, ${monsters} monsters`] = await measure(way, monsters);
console.table(table);
