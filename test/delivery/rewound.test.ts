import { expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { isSend } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

const rolls = (reason) => [1, 2, 3].map(() => tools(["roll", { dice: "1d6", reason }]));

/** Plays a turn while Discord takes no posts. */
async function playUnseen(world, reason) {
  const turn = world.table().ledger.lastTurn + 1;
  world.discord.sabotage = (request) => (isSend(request) ? { status: 500 } : undefined);
  world.claude.will(...rolls(reason), `${reason} told.`);
  world.discord.say(world.channel, world.ann, "I roll.");
  await eventually(() => world.table().ledger.lastTurn === turn);
}

async function confirmRewind(world, values) {
  const { answers } = world.discord.command(world.channel, world.gm, "rewind", values);
  const button = await eventually(() => answers[0]?.buttons[0]);
  const press = world.discord.press(answers[0], button, world.gm);
  await eventually(() => press.answers.length);
  world.discord.sabotage = () => undefined;
  await world.settle();
}

it("drops the waiting posts of a rewound turn, and keeps those of the turns before it", async ({ world }) => {
  await world.seat();
  await playUnseen(world, "kept-turn");
  await playUnseen(world, "rewound-turn");
  await confirmRewind(world, {});
  expect(world.shown().match(/kept-turn(?! told)/g)).toHaveLength(3);
  expect(world.everShown()).not.toContain("rewound-turn");
});

it("drops the waiting posts of a turn that an undo replaces", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "One.");
  await world.rewind();
  await playUnseen(world, "replaced-turn");
  await confirmRewind(world, { undo: true });
  // The turn's card was already on its way.
  expect(world.everShown()).not.toContain("replaced-turn told");
});
