import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { bite, gift, lastAsked, stew } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";
import { seatFifth } from "../systems/fifth/table.js";

const cardsWith = (world, words) => world.discord.posts(world.channel).filter(({ text }) => text.includes(words));
const labelsOn = (post) => post.buttons.map(({ label }) => label);
const listen = ["roll", { dice: "1d20", reason: "listening", dc: 12 }];

describe("a turn's card", () => {
  it("grows with each step, across a restart, and the next turn has its own", async ({ world }) => {
    await world.seat();
    await world.midTurn(world.ann, "I eat.", [tools(listen), tools(stew)]);
    world.claude.will(tools(bite), "Ouch.");
    await world.restart();
    await world.settle();
    await world.say(world.ann, "Again.", [tools(listen)]);
    expect(cardsWith(world, "listening").map(({ text }) => text)).toEqual([
      expect.stringMatching(/^[^\n]*listening\n[^\n]*stew\n[^\n]*a bite$/),
      expect.stringMatching(/^[^\n]*listening$/),
    ]);
  });

  it("takes in neither a player's own roll nor a roll that a line has buried", async ({ world }) => {
    await world.seat();
    await world.run(world.ben, "roll", { arguments: "1d4 before" });
    const finish = await world.midTurn(world.ann, "I eat.", [tools(stew)]);
    world.discord.say(world.channel, world.ben, "!r 1d4 meanwhile");
    await finish();
    expect(cardsWith(world, "stew")[0].text).not.toMatch(/before|meanwhile/);
    expect(cardsWith(world, "meanwhile")).toHaveLength(1);
  });

  it("counts a new character's details, which a button shows", async ({ world }) => {
    await world.seat();
    await world.run(world.gm, "join", { name: "Pip" });
    const stats = { str: 1, dex: 3, con: 2, stealth: 2, lore: 1 };
    await world.say(world.gm, "A thief.", [tools(["sheet", { who: "Pip", reason: "made", max_hp: 24, stats }])]);
    expect(cardsWith(world, "made")[0].text).toMatch(/^📜 Pip Max HP 24 · 6 details · made$/);
    expect((await world.press(world.ann, "Details: Pip")).text).toMatch(/dex.*3.*stealth.*2/s);
  });
});

it("a new character of fifth edition keeps its choices behind a button", async ({ world }) => {
  await seatFifth(world);
  await world.run(world.gm, "join", { name: "Pip" });
  await world.say(world.gm, "A wizard.", [tools(["character", { who: "Pip", race: "human", class: "wizard" }])]);
  const [{ card }] = cardsWith(world, "Human Wizard");
  expect([card.split("\n").length, card.includes("Spells")]).toEqual([2, false]);
  expect((await world.press(world.ann, "Details: Pip")).text).toMatch(/Skills.*Spells.*Gear/s);
});

describe("a turn's requests", () => {
  const toll = ["pay", { from: "石頭", to: "Odo", amount: "1 sp", reason: "the toll" }];
  const tip = ["pay", { from: "石頭", to: "the maid", amount: "4 sp", reason: "tipping" }];

  it("are one card for a person, on which what they agree to is shown once", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "He pays.", [tools(gift), tools(toll)]);
    expect(cardsWith(world, "⏳")).toMatchObject([{ pinged: [world.ben.id] }]);
    await world.press(world.ben, "Allow it all");
    expect(world.sheet("石頭").coins).toBe(10);
    expect(world.shown().match(/a gift|the toll|agreed/g)).toEqual(["agreed", "a gift", "the toll"]);
    expect(cardsWith(world, "agreed")[0].buttons).toEqual([]);
  });

  it("are answered on their own card in a fight too", async ({ world }) => {
    await world.seat();
    const rat = ["spawn", { name: "Rat", hp: 70, defense: 12 }];
    await world.say(world.ann, "He pays.", [tools(rat, ["fight", { step: "start" }]), tools(gift)]);
    await world.press(world.ben, "Allow it");
    expect(cardsWith(world, "a gift").map(({ card }) => card)).toEqual([expect.stringMatching(/^✅.*\n🪙 石頭/)]);
  });

  it("can be answered one by one, and one that cannot be met holds up no other", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "He pays.", [tools(gift), tools(tip), tools(toll)]);
    await world.press(world.ben, "Allow ①");
    await world.press(world.ben, "Allow it all");
    expect(world.sheet("石頭").coins).toBe(10);
    expect(cardsWith(world, "agreed")[0].text).toMatch(/a gift.*the toll.*⏳.*tipping/s);
    expect((await world.press(world.ben, "Allow it")).text).toContain("cannot pay");
    await world.press(world.ben, "Decline");
    expect(cardsWith(world, "agreed")[0].text).toMatch(/declined.*tipping/s);
  });
});

describe("a group check", () => {
  const sneak = (who, what = "dex") => tools(["check", { who, what, dc: 12, ask: true, reason: "sneaking" }]);
  async function ask(world, steps = [sneak(["Mira", "石頭"])]) {
    await world.seat();
    await world.say(world.ann, "We sneak.", steps);
    return world.claude.calls.length;
  }

  it("is one card that takes the rolls, and is told once when all have rolled", async ({ world }) => {
    const before = await ask(world);
    world.dice.push(15, 3);
    await world.press(world.ann, "Roll");
    expect((await world.press(world.ann, "Roll")).text).toContain("You have rolled");
    expect(world.claude.calls).toHaveLength(before);
    await world.press(world.ben, "Roll");
    expect(world.claude.calls.slice(before).map(lastAsked)).toEqual([
      expect.stringMatching(/Mira.*succeeded.*石頭.*failed/),
    ]);
    expect(cardsWith(world, "sneaking")).toMatchObject([
      { text: expect.stringMatching(/^🎲 Mira.*= 15.*\n🎲 石頭.*= 3[^\n]*$/), buttons: [] },
    ]);
  });

  it("is told when the wait ends, even after a restart, and a late roll is withdrawn", async ({ world }) => {
    const before = await ask(world);
    await world.press(world.ann, "Roll");
    world.passTime(61_000);
    await world.restart();
    await eventually(() => world.claude.calls[before]);
    await world.settle();
    expect(world.claude.calls.slice(before).map(lastAsked)).toEqual([
      expect.stringContaining("石頭 did not roll in time"),
    ]);
    expect(cardsWith(world, "sneaking")).toMatchObject([{ text: expect.stringContaining("Withdrawn"), buttons: [] }]);
  });

  it("that is asked for one by one pings everyone, and waits for nobody who is away", async ({ world }) => {
    const before = await ask(world, [sneak(["Mira"]), sneak(["石頭"])]);
    expect(cardsWith(world, "sneaking")[0].pinged).toContain(world.ben.id);
    await world.say(world.ann, "!r 1d20");
    expect(world.claude.calls).toHaveLength(before);
    await world.run(world.ben, "away");
    expect(world.claude.calls).toHaveLength(before + 1);
  });

  it("stays open when a line is answered meanwhile, and lapses when a fight begins", async ({ world }) => {
    await ask(world);
    await world.press(world.ann, "Roll");
    expect(await world.say(world.ann, "Is anyone there?")).toHaveLength(1);
    expect(labelsOn(cardsWith(world, "sneaking")[0])).toEqual(["Roll"]);
    await world.say(world.ann, "I shout.", [
      tools(["spawn", { name: "Rat", hp: 7, defense: 12 }], ["fight", { step: "start" }]),
    ]);
    expect(cardsWith(world, "sneaking")[0].buttons).toEqual([]);
  });

  it("works in fifth edition", async ({ world }) => {
    await seatFifth(world);
    await world.say(world.ann, "We sneak.", [sneak(["Korg", "Syl"], "stealth")]);
    const before = world.claude.calls.length;
    for (const player of [world.ann, world.ben]) await world.press(player, "Roll");
    expect(world.claude.calls).toHaveLength(before + 1);
    expect(cardsWith(world, "sneaking").map(({ text }) => text)).toEqual([
      expect.stringMatching(/^🎲 Korg.*\n🎲 Syl.*\n👥 \d of 2 succeed$/),
    ]);
  });

  it("stays one card and one verdict through a typed roll, a question and another skill", async ({ world }) => {
    await seatFifth(world);
    world.dice.push(20);
    await world.say(world.ann, "We sneak.", [
      tools(["spawn", { name: "Guard", as: "Pell", ally: true }]),
      sneak(["Korg", "Syl", "Pell"], "stealth"),
    ]);
    const asks = () => cardsWith(world, "Korg").filter(({ text }) => text.includes("sneaking"));
    expect(asks()[0].text).toContain("🎯 Korg, Syl: roll stealth against DC 12 · sneaking");
    world.dice.push(2, 19);
    await world.say(world.ann, "!check stealth");
    const [question] = await world.say(world.ben, "May I bluff instead?", [sneak(["Syl"], "deception")]);
    expect(lastAsked(question)).not.toContain("settles");
    await world.press(world.ben, "Roll");
    expect(asks().map(({ text }) => text)).toEqual([
      expect.stringMatching(/^🎲 Korg.*stealth.*\n🎲 Syl.*deception.*\n👥 2 of 3 succeed$/),
    ]);
    const told = lastAsked(world.claude.calls.at(-1));
    expect(told).toMatch(/Pell succeeded, Korg failed, Syl succeeded.*The group succeeds/s);
    expect(told.match(/Tell what happens/g)).toHaveLength(1);
  });

  it("takes a /check that answers it, and waits for the others", async ({ world }) => {
    await seatFifth(world);
    await world.say(world.ann, "We sneak.", [sneak(["Korg", "Syl"], "stealth")]);
    const before = world.claude.calls.length;
    await world.run(world.ann, "skill", { name: "check", arguments: "stealth" });
    expect(world.claude.calls).toHaveLength(before);
    expect(cardsWith(world, "sneaking")).toMatchObject([{ text: expect.stringMatching(/🎲 Korg.*\n🎯 Syl/) }]);
  });

  it("has a button that rolls what waits for its presser on another card", async ({ world }) => {
    await ask(world, [sneak(["Mira"])]);
    await world.say(world.ben, "I follow.", [sneak(["石頭"])]);
    await world.press(world.ann, "Roll", cardsWith(world, "石頭: roll")[0]);
    expect(world.table().ledger.state.checks).toMatchObject([{ who: "石頭" }]);
    expect(cardsWith(world, "sneaking").map(({ text }) => text.includes("🎲 Mira"))).toEqual([true, false]);
  });
});

it("what a player declared needs no consent a turn later, and does after that", async ({ world }) => {
  await world.seat();
  const toll = tools(["pay", { from: "石頭", to: "the ferryman", amount: "1 sp", reason: "the toll" }]);
  await world.say(world.ben, "I pay the ferryman when he comes.");
  await world.say(world.ann, "I ring the bell.", [toll, toll]);
  expect([world.sheet("石頭").coins, cardsWith(world, "⏳").length]).toEqual([40, 1]);
  await world.say(world.ben, "I pay the ferryman again.");
  await world.say(world.ann, "I wait.");
  await world.say(world.ann, "I wait some more.", [toll]);
  expect(world.sheet("石頭").coins).toBe(40);
});

it("a shared rest stays open through small talk, on one card, until something happens", async ({ world }) => {
  await world.seat();
  await world.run(world.gm, "join", { name: "Pip" });
  await world.run(world.ann, "rest");
  for (const line of ["Good night, all.", "Same time next week?"]) await world.say(world.ann, line);
  await world.say(world.ann, "I bind my arm.", [tools(["heal", { who: "Mira", amount: "1", reason: "a bandage" }])]);
  await world.press(world.ben, "Join in");
  expect(cardsWith(world, "long rest").map(({ text }) => text)).toEqual([expect.stringMatching(/Mira.*石頭/s)]);
  expect(world.table().ledger.state.clock).toBe(480);
  await world.say(world.ann, "Breakfast.", [tools(stew)]);
  await world.press(world.gm, "Join in");
  expect(world.shown()).not.toContain("Pip takes");
});

it("a loose roll reaches the DM in its own turn and in no later one", async ({ world }) => {
  await world.seat();
  await world.run(world.ann, "roll", { arguments: "1d1+7776" });
  const calls = [...(await world.say(world.ann, "I hum.")), ...(await world.say(world.ann, "I use that roll."))];
  expect(calls.map(({ body }) => JSON.stringify(body).includes("7777"))).toEqual([true, false]);
});

it("a narration's choices are only buttons, and the DM still has its list", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "Hello.", ["Odo nods.\n\n1. Order stew\n2. Ask about rats"]);
  expect(labelsOn(cardsWith(world, "Odo nods")[0])).toEqual(["Order stew", "Ask about rats"]);
  expect(world.everShown()).not.toContain("1. Order stew");
  expect(JSON.stringify((await world.say(world.ann, "2"))[0].body)).toContain("2. Ask about rats");
});
