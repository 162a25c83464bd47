import { describe, expect } from "vitest";
import { sheetById } from "../../src/game/state.js";
import { attached, startFrom } from "../archive/support.js";
import { user } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

async function firstSpeaker(world) {
  world.place({ "state.json": undefined });
  await world.start();
  await world.say(world.ann, "I knock.");
}

it("seats the first speaker at an empty table, with the default sheet", async ({ world }) => {
  await firstSpeaker(world);
  expect(world.sheet("ann")).toEqual({ hp: 10, max_hp: 10, coins: 20 });
  await eventually(() => world.shown().includes("ann plays ann"));
});

it("says at once whom a command has seated", async ({ world }) => {
  world.place();
  await world.start();
  await world.run(world.ann, "roll", { arguments: "1d6" });
  expect(world.shown()).toContain("ann plays Mira");
});

describe("a later speaker", () => {
  async function speaksTwice(world) {
    await firstSpeaker(world);
    await world.say(world.ben, "watching-one");
    await world.say(world.ben, "watching-two");
  }

  it("is asked only once whether they play", async ({ world }) => {
    await speaksTwice(world);
    expect(world.shown().match(/play or to watch/g)).toHaveLength(1);
  });

  it("is not heard by the DM before joining", async ({ world }) => {
    await speaksTwice(world);
    expect((await world.say(world.ann, "I go on."))[0].text).not.toContain("watching-");
  });
});

it("gives no character to someone who only has its player's name", async ({ world }) => {
  await world.seat();
  expect((await world.run(user("ann"), "join", { name: "mira" })).text).toContain("not free");
});

it("lets no name pass for another by what cannot be seen", async ({ world }) => {
  await world.seat();
  expect((await world.run(user("cat"), "join", { name: "Mi\u200bra\u3164" })).text).toContain("not free");
  expect((await world.run(user("Mira\u2060"), "join")).text).toContain("plays Mira 2");
});

it("gives a newcomer no dead character", async ({ world }) => {
  await world.seat();
  await world.run(world.gm, "character set", { name: "Mira", part: "dead", value: "yes" });
  await world.run(world.ann, "join", { name: "Heir" });
  expect((await world.run(user("cat"), "join")).text).toContain("cat plays cat");
});

describe("a name that a rewind frees and its undoing takes back", () => {
  async function nameTwoZed(world) {
    await world.seat();
    await world.say(world.ann, "One.");
    await world.run(world.gm, "character set", { name: "Mira", part: "name", value: "Zed" });
    await world.say(world.ann, "Two.");
    await world.rewind({ turn: 1 });
    const cat = user("cat");
    await world.run(cat, "join", { name: "Zed" });
    await world.rewind({ undo: true });
    const { seats, ledger } = world.table();
    return { cat, sheets: [world.ann, cat].map(({ id }) => sheetById(ledger.state, seats.player(id).sheetId)) };
  }

  async function moved(world) {
    const [{ data }] = attached(await world.run(world.gm, "campaign export"));
    const channel = world.newChannel();
    await startFrom(world, "inn.zip", data, channel);
    return channel;
  }

  it("leaves two seats with two sheets of distinct names", async ({ world }) => {
    const { sheets } = await nameTwoZed(world);
    expect(sheets.map(({ maxHp }) => maxHp)).toEqual([12, 10]);
    expect(sheets.map(({ name }) => name).sort()).toEqual(["Zed", "Zed 2"]);
  });

  it.for(["branch", "export"])("leaves each seat its own sheet in a %s", async (copy, { world }) => {
    const { cat, sheets } = await nameTwoZed(world);
    const channel = await (copy === "branch" ? world.branch({ name: "fork" }) : moved(world));
    await world.run(cat, "pay", { to: "Odo", amount: "5 cp" }, channel);
    expect(sheets.map(({ name }) => world.sheet(name, world.folder(channel)).coins)).toEqual([27, 15]);
  });

  it("leaves each player spending from their own purse", async ({ world }) => {
    const { cat, sheets } = await nameTwoZed(world);
    await world.run(world.ann, "pay", { to: "Odo", amount: "1 cp" });
    await world.run(cat, "pay", { to: "Odo", amount: "5 cp" });
    expect(sheets.map(({ name }) => world.sheet(name).coins)).toEqual([26, 15]);
  });
});
