import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { user } from "../stand-ins/discord.js";
import { lastAsked } from "../support/calls.js";
import { it } from "../support/fixtures.js";

it("/leave stops a player from being heard", async ({ world }) => {
  await world.seat();
  await world.run(world.ann, "leave");
  expect(await world.say(world.ann, "Still here?")).toEqual([]);
});

it("/leave frees the character for a newcomer", async ({ world }) => {
  await world.seat();
  const cat = user("cat");
  await world.run(world.ann, "leave");
  expect((await world.run(cat, "join", { name: "Mira" })).text).toContain("cat plays Mira");
});

it("a bare /join shows who is free and asks, and a button seats one person once", async ({ world }) => {
  world.place();
  await world.start();
  const [[anns], [bens]] = [(await world.run(world.ann, "join")).answers, (await world.run(world.ben, "join")).answers];
  expect(anns.text).toMatch(/Mira · HP 8\/12.*石頭/s);
  expect(world.table().seats.players()).toEqual([]);
  expect((await world.press(world.ann, "石頭", anns)).text).toContain("ann plays 石頭");
  expect((await world.press(world.ann, "Mira", anns)).text).toContain("You already play 石頭");
  expect((await world.press(world.ben, "A new character", bens)).text).toContain("ben plays ben");
});

it("/leave keeps a character in a fight from harm", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "Fight!", [
    tools(["spawn", { name: "Rat", hp: 4, defense: 12 }], ["fight", { step: "start" }]),
  ]);
  await world.run(world.ben, "leave");
  const [, after] = await world.say(world.ann, "Look out!", [
    tools(["damage", { who: "石頭", amount: "3", reason: "bite", reaction: true }]),
  ]);
  expect([after.results[0].is_error, world.sheet("石頭").hp]).toEqual([true, 20]);
});

it("/retire frees the character for nobody", async ({ world }) => {
  await world.seat();
  const cat = user("cat");
  await world.run(world.ben, "retire");
  expect((await world.run(cat, "join", { name: "石頭" })).text).toContain("not free");
});

it("/seat gives a player another's character", async ({ world }) => {
  await world.seat();
  await world.run(world.gm, "seat", { player: world.ben, character: "Mira" });
  expect(lastAsked((await world.say(world.ben, "Mine now."))[0])).toContain('character=\\"Mira');
});

it("/seat can make a player a GM", async ({ world }) => {
  await world.seat();
  await world.run(world.gm, "seat", { player: world.ben, character: "Mira", gm: true });
  expect((await world.run(world.ben, "context")).text).toContain("CLAUDE.md");
});

it("/unseat keeps someone from joining again", async ({ world }) => {
  await world.seat();
  await world.run(world.gm, "seat", { player: world.ben, character: "Mira", gm: true });
  await world.run(world.ben, "unseat", { player: world.ann });
  expect((await world.run(world.ann, "join")).text).toContain("removed you");
});

describe("/help", () => {
  it("offers only what that person can do", async ({ world }) => {
    await world.seat();
    const [watcher, player, gm] = await Promise.all(
      [user("new"), world.ann, world.gm].map(async (who) => (await world.run(who, "help")).text),
    );
    expect(
      [watcher, player, gm].map(
        (help) => ["/join", "/whisper", "/rewind"].filter((name) => help.includes(name)).length,
      ),
    ).toEqual([1, 2, 3]);
  });

  it("is short, even for a GM", async ({ world }) => {
    await world.seat();
    expect((await world.run(world.gm, "help")).text.length).toBeLessThan(900);
  });
});
