import { expect } from "vitest";
import { textSoFar } from "../../src/dm/tools/narrate.js";
import { tools } from "../stand-ins/claude.js";
import { it } from "../support/fixtures.js";

const pay = (amount, from = "Mira") => ["pay", { from, to: "Odo", amount, reason: "stew" }];
const narrate = (text, choices) => ["narrate", { text, choices }];
const LONG = "The stew comes steaming. Odo wipes his hands. The rain keeps on against the shutters all evening.";

it("ends a turn in the reply that books it, with its choices", async ({ world }) => {
  await world.seat();
  const before = world.sheet().coins;
  expect(await world.say(world.ann, "Stew.", [tools(pay("2 cp"), narrate("It comes.", ["Eat", "Wait"]))])).toHaveLength(
    1,
  );
  const last = world.discord.posts(world.channel).at(-1);
  expect([last.text, last.buttons.length, before - world.sheet().coins]).toEqual([
    expect.stringContaining("It comes."),
    2,
    2,
  ]);
});

it.for([
  ["a refusal", [pay("9 gp")]],
  ["a die", [["roll", { dice: "1d20", reason: "", secret: true }]]],
  ["a request for consent", [pay("1 cp", "石頭")]],
  ["a search", [["search", { query: "stew" }]]],
  [
    "initiative",
    [
      ["spawn", { name: "Rat", hp: 3, defense: 9 }],
      ["fight", { step: "start" }],
    ],
  ],
])("never shows words that were written before %s", async ([, calls], { world }) => {
  await world.seat();
  const asked = await world.say(world.ann, "Stew.", [{ ...tools(...calls, narrate(LONG)), chunkMs: 20 }, "After all."]);
  expect([asked.length, asked[1].results.length]).toEqual([2, calls.length + 1]);
  expect(world.everShown()).not.toContain("steaming");
});

it("streams once the calls before it have stood", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "Stew.", [{ ...tools(pay("2 cp"), narrate(LONG.repeat(3))), chunkMs: 60 }]);
  const { history } = world.discord.posts(world.channel).at(-1);
  expect([history[0].includes("steaming"), history[0].length < history.at(-1).length]).toEqual([true, true]);
});

it("is checked like any narration", async ({ world }) => {
  await world.seat();
  expect(
    await world.say(world.ann, "Stew.", [tools(pay("2 cp"), narrate("Mira pays 40 gold.")), "She pays."]),
  ).toHaveLength(2);
  expect(world.everShown()).not.toContain("40 gold");
});

it("books nothing twice when the reply breaks off in the middle of it", async ({ world }) => {
  await world.seat();
  const before = world.sheet().coins;
  const asked = await world.say(world.ann, "Stew.", [
    { ...tools(pay("2 cp"), narrate(LONG)), stop: "max_tokens" },
    "It comes.",
  ]);
  expect([before - world.sheet().coins, JSON.stringify(asked[1].body.messages).includes('"tool_result"')]).toEqual([
    2,
    true,
  ]);
});

it.for([
  ['{"text": "A \\"b\\"\\nc', 'A "b"\nc'],
  ['{"text":"\\u4f60\\u59', "你"],
  ['{"choices":["x', ""],
])("reads the text so far of %s", ([json, text]) => expect(textSoFar(json)).toBe(text));
