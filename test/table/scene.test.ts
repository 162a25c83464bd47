import { expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { resultsOf } from "../support/calls.js";
import { it } from "../support/fixtures.js";

const spawn = (name, more) => ["spawn", { name, hp: 9, defense: 10, ...more }];

it("/stop ends the fight and withdraws the asked rolls", async ({ world }) => {
  await world.seat();
  const ask = ["roll", { who: "Mira", dice: "1d20", dc: 10, ask: true, reason: "" }];
  await world.say(world.ann, "Fight!", [tools(spawn("Rat"), ["fight", { step: "start" }], ask)]);
  await world.run(world.ben, "stop");
  expect(world.table().ledger.state).toMatchObject({ checks: [] });
  expect((await world.run(world.ann, "fight")).text).toContain("No fight is on");
});

it("an ally who is spawned again after leaving comes back as they were", async ({ world }) => {
  await world.seat();
  const ally = spawn("Tam", { ally: true });
  const parting = [
    ["damage", { who: "Tam", amount: "2", reason: "" }],
    ["fight", { step: "leave", who: "Tam" }],
  ];
  await world.say(world.ann, "Go.", [tools(ally, ...parting), tools(ally)]);
  expect(
    world
      .table()
      .ledger.state.sheets.slice(2)
      .map(({ name, hp, gone }) => [name, hp, gone]),
  ).toEqual([["Tam", 7, undefined]]);
});

it("a request for a potion lapses once the wound is healed in another way", async ({ world }) => {
  await world.seat({
    "state.json": [
      { name: "Mira", hp: "1/9" },
      { name: "石頭", hp: 9, items: ["potion"] },
    ],
  });
  const heal = ["heal", { who: "Mira", amount: "5", reason: "potion" }];
  await world.say(world.ann, "Yours.", [
    tools(["give", { from: "石頭", to: "world", item: "potion", reason: "" }], heal),
  ]);
  const waiting = () => world.table().ledger.state.requests.length;
  expect(waiting()).toBe(1);
  await world.say(world.ann, "Mine, then.", [tools(heal)]);
  expect(waiting()).toBe(0);
});

it("the DM is told of an input that its tool does not have", async ({ world }) => {
  await world.seat();
  const calls = await world.say(world.ann, "Hm.", [tools(["sheet", { who: "Mira", defence: 14, reason: "" }])]);
  expect(resultsOf(calls)[0]).toContain("no such input: defence");
});

it("a comparison's card gives its verdict, and no total of 1 or 0", async ({ world }) => {
  await world.seat();
  world.dice.push(55);
  expect((await world.run(world.ann, "roll", { arguments: "1d100<=55" })).text).toMatch(/≤ 55 · success/);
});
