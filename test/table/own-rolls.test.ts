import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { lastAsked } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";
import { seatFifth } from "../systems/fifth/table.js";

const rolls = (world) => world.shown().match(/ = \d+/g) ?? [];
const seatPercentile = (world) =>
  world.seat({
    "CLAUDE.md": "---\nsystem: percentile\n---\nA mine.",
    "state.json": ["Mira", "石頭"].map((name) => ({ name, con: 50, siz: 50, pow: 50, skills: { listen: 40 } })),
  });
const seatBasic = (world) => world.seat({ "state.json": [{ name: "Mira", stats: { dex: 2 } }, { name: "石頭" }] });

describe.for([
  ["basic", seatBasic, "!check dex", { who: ["Mira"], what: "dex", dc: 12 }],
  ["fifth edition", seatFifth, "!c athletics", { who: ["Korg"], what: "athletics", dc: 12 }],
  ["percentile", seatPercentile, ".rab listen", { who: ["Mira"], what: "聆聽" }],
])("in %s, a check that is typed just after its line", ([, seat, command, input]) => {
  const open = async (world) => {
    await seat(world);
    world.claude.calls.length = 0;
    return world.table().ledger.lastTurn;
  };
  const check = (more) => tools(["check", { ...input, reason: "trying", ...more }]);

  it.for([false, true])("is the one that the DM gets, with ask %s", async (ask, { world }) => {
    const before = await open(world);
    const release = await world.midTurn(world.ann, "I try.", [], "Written without the roll.");
    world.dice.push(15, 9);
    await world.say(world.ann, command, [check({ ask }), "It works."]);
    await release();
    const [, again, last] = world.claude.calls;
    expect(lastAsked(again)).toMatch(/I try.*= \d+/s);
    expect(JSON.stringify(last.results)).toMatch(/rolled that already.*success/);
    expect([rolls(world).length, world.table().ledger.lastTurn, world.table().ledger.state.checks]).toEqual([
      1,
      before + 1,
      [],
    ]);
    expect(world.everShown()).not.toContain("without the roll");
  });

  it("is refused once the DM has rolled it", async ({ world }) => {
    await open(world);
    const release = await world.midTurn(world.ann, "I try.", [check()]);
    world.discord.say(world.channel, world.ann, command);
    await eventually(() => world.shown().includes("has just rolled that"));
    await release();
    expect([rolls(world).length, world.claude.calls.length]).toEqual([1, 2]);
  });

  it("is rolled from the last line of the same message, once", async ({ world }) => {
    await open(world);
    const message = world.discord.say(world.channel, world.ann, `I try.\n${command}`);
    await world.settle();
    world.discord.gateway.dispatch("MESSAGE_CREATE", message);
    await world.restart();
    await world.settle();
    expect([rolls(world).length, world.claude.calls.map(lastAsked)]).toEqual([
      1,
      [expect.stringMatching(/I try.*= \d+/s)],
    ]);
  });
});

it("holds up the DM for no roll but a speaker's first", async ({ world }) => {
  await world.seat();
  await world.midTurn(world.ann, "I try.");
  const release = await world.midTurn(world.ann, "!r 1d20");
  for (const who of [world.ann, world.ben]) world.discord.say(world.channel, who, "!r 1d6");
  await eventually(() => rolls(world).length === 3);
  await release();
  expect([world.claude.calls.length, world.table().ledger.lastTurn]).toEqual([2, 1]);
});

it("takes no roll that answered an earlier ask, or was made against a value of the player's own", async ({ world }) => {
  await seatPercentile(world);
  const listen = (ask) => tools(["check", { who: ["Mira"], what: "listen", reason: "the door", ask }]);
  await world.say(world.ann, "I listen.", [listen(true)]);
  await world.say(world.ann, "Closer.\n.ra listen", [listen(false)]);
  await world.say(world.ann, "Again.\n.ra listen99", [listen(false)]);
  expect(rolls(world)).toHaveLength(4);
});

it("uses a player's own roll for the DM's sanity check, first aid and attack", async ({ world }) => {
  await seatPercentile(world);
  await world.say(world.ann, "I look.\n.sc 1/1", [tools(["sanity", { who: ["Mira"], loss: "1/1", reason: "bones" }])]);
  expect(rolls(world)).toHaveLength(1);
  world.dice.push(20, 3);
  const punch = ["attack", { who: "Mira", target: "石頭", defence: "none" }];
  await world.say(world.ann, "I punch him.\n.ra brawl", [tools(punch)]);
  expect(world.sheet("石頭").hp).toBe(7);
  world.dice.push(20, 99);
  await world.say(world.ann, "Sorry.\n.ra first aid", [tools(["treat", { who: "Mira", target: "石頭" }])]);
  expect(world.sheet("石頭").hp).toBe(8);
});

it("wakes the DM when a player pushes a failure of their own that it has told", async ({ world }) => {
  await seatPercentile(world);
  world.dice.push(70, 10);
  await world.say(world.ann, "I listen.\n.ra listen");
  expect(await world.say(world.ann, ".push")).toHaveLength(1);
});

it("answers a roll that the DM called for in words alone, once", async ({ world }) => {
  await seatPercentile(world);
  await world.say(world.ann, "I look.", ["Bones. Roll `.sc 1/1d6` yourself."]);
  expect(await world.say(world.ann, ".sc 1/2")).toHaveLength(1);
  expect(await world.say(world.ann, ".sc 1/2")).toEqual([]);
});
