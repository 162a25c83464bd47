import { describe, expect } from "vitest";
import { user } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";

const SETTINGS = { "CLAUDE.md": "---\ndefault_sheet: { hp: 10, coins: 10 gp, items: [rope] }\n---\nAn inn." };
const kitOf = (world, name) => [
  world.sheet(name).coins,
  world.table().ledger.state.sheets.find((one) => one.name === name).items.length,
];
const join = (world, name, who = world.ann) => world.run(who, "join", { name });
const emptyPurse = (world) => world.run(world.ann, "pay", { to: "石頭", amount: "10 gp" });
const kill = (world, who, name) =>
  world.run(who, "character set", { ...(name && { name }), part: "dead", value: "yes" });

async function started(world) {
  await world.seat(SETTINGS);
  await world.say(world.ann, "I look around.");
}

describe("joining again and again", () => {
  const BETWEEN = {
    nothing: async () => {},
    "/leave": (world) => world.run(world.ann, "leave"),
    "/retire": (world) => world.run(world.ann, "retire"),
    dying: (world) => kill(world, world.ann),
    speaking: (world) => world.say(world.ann, "I am new here."),
    "/character done": (world) => world.run(world.ann, "character done"),
  };

  it.for(Object.keys(BETWEEN))("with %s in between makes one purse, and leaves room", async (between, { world }) => {
    await started(world);
    for (let i = 0; i < 13; i++) {
      await join(world, `Mule${i}`);
      await world.run(world.ann, "character set", { part: "coins", value: "10 gp" });
      await emptyPurse(world);
      await BETWEEN[between](world);
    }
    await join(world, "Newcomer", user("cat"));
    expect([world.sheet("石頭").coins, kitOf(world, "Newcomer")]).toEqual([1050, [1000, 1]]);
    expect(world.table().ledger.state.sheets.length).toBeLessThanOrEqual(13);
  });
});

describe("a player's next character", () => {
  it("is the same sheet if the last was only a name, which is then free", async ({ world }) => {
    await started(world);
    await join(world, "Zde");
    await join(world, "Zed");
    expect([world.sheet("Zde"), kitOf(world, "Zed")]).toEqual([undefined, [1000, 1]]);
    expect((await join(world, "Zde", user("cat"))).text).toContain("cat plays Zde");
  });

  it("starts with nothing while the last is still in play, and is told so", async ({ world }) => {
    await started(world);
    await join(world, "Zed");
    await world.say(world.ann, "I am Zed.");
    expect((await join(world, "Yan")).text).toContain("given only once");
    expect([kitOf(world, "Zed"), kitOf(world, "Yan")]).toEqual([
      [1000, 1],
      [0, 0],
    ]);
  });

  it("takes what the last had left off their body, after an early death", async ({ world }) => {
    await started(world);
    await join(world, "Zed");
    await world.run(world.ann, "pay", { to: "Odo", amount: "1 gp" });
    await kill(world, world.gm, "Zed");
    await join(world, "Yan");
    expect([kitOf(world, "Zed"), kitOf(world, "Yan")]).toEqual([
      [0, 0],
      [900, 1],
    ]);
  });

  it("starts afresh when the last retires after ten turns", async ({ world }) => {
    await started(world);
    await join(world, "Zed");
    await emptyPurse(world);
    for (let turn = 0; turn < 10; turn++) await world.say(world.ann, "On we go.");
    await world.run(world.ann, "retire");
    await join(world, "Yan");
    expect(kitOf(world, "Yan")).toEqual([1000, 1]);
  });

  it("starts afresh when a GM seats them", async ({ world }) => {
    await started(world);
    await join(world, "Zed");
    await emptyPurse(world);
    await world.run(world.gm, "seat", { player: world.ann, character: "Yan" });
    expect(kitOf(world, "Yan")).toEqual([1000, 1]);
  });
});

it("gives a dead character's place to a new one", async ({ world }) => {
  await world.seat({ "state.json": ["Mira", "石頭", ...Array(48).keys()].map((name) => ({ name: `${name}`, hp: 5 })) });
  expect((await join(world, "Heir")).text).toContain("at most 50");
  await kill(world, world.gm, "Mira");
  expect((await join(world, "Heir")).text).toContain("plays Heir");
});
