import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { lastAsked } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";
import { hero } from "../systems/fifth/party.js";
import { KORG } from "../systems/fifth/table.js";

const SYL = hero("Syl", "wizard", 3, { spells: ["fire bolt", "magic missile", "shield"], hp: 200, max_hp: 200 });
const MISSES = Array(40).fill(2);

/** The order is Korg, the ogre, Syl. The ogre goes for Syl. */
async function fight(world, header = "") {
  world.place({
    "CLAUDE.md": `---\nsystem: 5e\n${header}\n---\nA road.`,
    "state.json": [{ ...KORG, hp: 200, max_hp: 200 }, SYL],
  });
  await world.start();
  await world.run(world.ann, "join", { name: "Korg" });
  await world.run(world.ben, "join", { name: "Syl" });
  await world.run(world.gm, "gm spawn", { name: "Ogre" });
  await world.run(world.gm, "order", { who: "Ogre", orders: "attack Syl, to the death" });
  world.dice.push(20, 1, 12, 1);
  await world.say(world.gm, "!i begin");
}
const fightOf = (world) => world.table().ledger.state.fight;
const live = (world) =>
  world.discord.posts(world.channel).filter(({ buttons }) => buttons.some(({ label }) => label === "End turn"));

async function playRound(world) {
  world.dice.splice(0, Infinity, ...MISSES);
  await world.press(world.ann, "End turn");
  await world.press(world.ben, "End turn");
}

describe("a round by buttons", () => {
  it("is one call, a card for each player, and one tracker with its map", async ({ world }) => {
    await fight(world);
    const before = world.discord.messages.size;
    world.dice.push(15, 3, 4, 15, 1, 1, ...MISSES);
    await world.press(world.ann, "Greatsword ×2 → Ogre");
    expect(world.sheet("Ogre").hp).toBe(59 - 17);
    await world.press(world.ann, "End turn");
    expect(live(world).at(-1).text).toMatch(new RegExp(`<@${world.ben.id}>.*Ogre.*Syl's turn`, "s"));
    expect(world.claude.calls).toHaveLength(0);
    await world.press(world.ben, "Fire Bolt → Ogre");
    expect(world.claude.calls.map(lastAsked)).toEqual([
      expect.stringMatching(/Greatsword.*Fire Bolt.*Round 1 is over.*next to/s),
    ]);
    expect(world.discord.messages.size - before).toBe(4);
    expect(world.shown().match(/Fight · round \d/g)).toEqual(["Fight · round 2"]);
  });

  it("takes no press from another player, nor from a turn that is over", async ({ world }) => {
    await fight(world);
    const [card] = live(world);
    const end = card.buttons.find(({ label }) => label === "End turn");
    expect((await world.press(world.ben, "End turn")).text).toContain("Korg's player");
    await playRound(world);
    expect((await world.finished(world.discord.press(card, end, world.ann))).text).toContain("no longer possible");
  });

  it("casts a spell from its list", async ({ world }) => {
    await fight(world);
    world.dice.push(...MISSES);
    await world.press(world.ann, "End turn");
    const { answers } = await world.press(world.ben, "Magic Missile (1)");
    await world.press(world.ben, "Ogre", answers[0]);
    expect([world.sheet("Ogre").hp, answers[0].deleted]).toEqual([59 - 9, true]);
  });

  it("plays to the end with no model, and says nothing of a key", async ({ world }) => {
    delete world.env.ANTHROPIC_API_KEY;
    await fight(world);
    await playRound(world);
    await playRound(world);
    await world.run(world.gm, "gm damage", { who: "Ogre", amount: "59" });
    expect([fightOf(world), world.table().ledger.lastTurn]).toEqual([undefined, 3]);
    expect(world.shown()).not.toMatch(/key/i);
  });
});

describe("a telling", () => {
  it("covers all the rounds that were played ahead of it, and a rewind goes back to any of them", async ({ world }) => {
    await fight(world);
    const press = async (who) => {
      const [{ current }, card] = [fightOf(world), live(world).at(-1)];
      world.discord.press(
        card,
        card.buttons.find(({ label }) => label === "End turn"),
        who,
      );
      await eventually(() => fightOf(world).current !== current && live(world).at(-1) !== card);
    };
    const finish = await world.midTurn(world.ann, "What does it look like?");
    world.dice.push(...MISSES);
    for (let round = 0; round < 3; round++) for (const who of [world.ann, world.ben]) await press(who);
    await finish();
    expect(world.claude.calls).toHaveLength(2);
    expect(lastAsked(world.claude.calls[1])).toMatch(/(?:Ogre.*misses.*){3}Round 3 is over/s);
    await world.rewind({ turn: 2 });
    expect([fightOf(world).round, live(world).at(-1).text]).toEqual([
      2,
      expect.stringContaining("Round 2: Korg's turn"),
    ]);
  });

  it("is not made for words that are only a move, and is for a question", async ({ world }) => {
    await fight(world);
    world.dice.push(...MISSES);
    const moves = tools(
      ["attack", { who: "Korg", target: "Ogre", times: 2 }],
      ["fight", { step: "next", who: "Korg" }],
    );
    expect(await world.say(world.ann, "I charge the ogre.", [moves])).toHaveLength(1);
    expect(live(world).at(-1).text).toContain("Syl's turn");
    const early = tools(["attack", { who: "Korg", target: "Ogre" }]);
    expect(await world.say(world.ann, "I swing again. Is it tiring?", [early])).toHaveLength(2);
  });

  it("is not made for a fight that /stop ended", async ({ world }) => {
    await fight(world);
    await world.say(world.ann, "!a greatsword");
    expect(world.shown()).toMatch(/(hits|misses|hit on) Ogre/);
    await world.run(world.ann, "stop");
    expect(world.claude.calls.map(lastAsked).join()).not.toContain("Tell all that has happened");
  });

  it("is not made for words that only end a turn, even one that has ended", async ({ world }) => {
    await fight(world);
    world.dice.push(...MISSES);
    await world.say(world.ann, "that's my turn");
    await world.say(world.ann, "done!");
    expect([live(world).at(-1).text, world.claude.calls]).toEqual([expect.stringContaining("Syl's turn"), []]);
  });

  it("is not made for /attack", async ({ world }) => {
    await fight(world);
    await world.run(world.ann, "attack", { target: "Ogre" });
    expect([world.claude.calls.length, world.shown().includes("Greatsword")]).toEqual([0, true]);
  });
});

describe("a reaction", () => {
  async function asked(world, header) {
    await fight(world, header);
    world.dice.push(5);
    await world.press(world.ann, "End turn");
  }

  it("is asked before the damage, with no number, and across a restart", async ({ world }) => {
    await asked(world);
    const card = world.discord.posts(world.channel).findLast(({ text }) => text.includes("Shield would"));
    expect([card.text.includes("🎲"), card.text.includes(world.ben.id), world.sheet("Syl").hp]).toEqual([
      false,
      true,
      200,
    ]);
    await world.restart();
    await world.press(world.ben, "Shield");
    expect(world.shown()).toMatch(/casts Shield.*= 11 · misses/s);
  });

  it.for(["!cast shield", "yes, quick!"])("can be answered by typing %s", async (line, { world }) => {
    await asked(world);
    await world.say(world.ben, line);
    expect([world.shown(), world.claude.calls]).toEqual([expect.stringMatching(/casts Shield.*misses/s), []]);
  });

  it.for([
    ["Always", 200],
    ["Never", 188],
  ])("is not asked again after %s", async ([label, hp], { world }) => {
    await asked(world);
    world.dice.push(1, 1);
    await world.press(world.ben, label);
    await world.press(world.ben, "End turn");
    world.dice.splice(0, Infinity, 5, 1, 1);
    await world.press(world.ann, "End turn");
    expect([fightOf(world).pause, world.sheet("Syl").hp]).toEqual([undefined, hp]);
  });

  it("spends no slot when no answer comes", async ({ world }) => {
    await asked(world, "deadline: 1s");
    await eventually(() => world.sheet("Syl").hp < 200);
    expect(world.shown()).not.toContain("casts Shield");
  });
});

describe("the deadline", () => {
  it("makes someone absent dodge, after a restart too, and only once while nobody plays", async ({ world }) => {
    await fight(world, "deadline: 1h");
    world.dice.push(...MISSES);
    const anHourLater = async () => {
      await world.bot.stop(0);
      world.passTime(3_600_000);
      await world.start();
      await eventually(() => world.server().tables.size);
      world.passTime(5000);
      world.table().fightClock.arm();
      await world.settle();
    };
    await anHourLater();
    expect(world.shown()).toMatch(/Korg's time is up.*Dodge/s);
    await anHourLater();
    expect([fightOf(world).round, world.table().fightClock.dueAt]).toEqual([2, undefined]);
  });

  it("runs after a line to a human DM", async ({ world }) => {
    await fight(world, "dm: human\ndeadline: 1h");
    await world.say(world.ben, "Syl backs towards the wall.");
    world.dice.push(...MISSES);
    await world.press(world.ann, "End turn");
    expect(world.table().fightClock.dueAt).toBeGreaterThan(Date.now());
  });

  it("does not run in a pause", async ({ world }) => {
    await fight(world);
    await world.run(world.gm, "campaign pause");
    expect(world.table().fightClock.dueAt).toBeUndefined();
    expect((await world.press(world.ann, "End turn")).text).toMatch(/pause/i);
  });
});

it("a move in words that is refused does not cost its player the turn", async ({ world }) => {
  await fight(world);
  const reply = tools(
    ["attack", { who: "Korg", target: "Ogre", weapon: "trebuchet" }],
    ["fight", { step: "next", who: "Korg" }],
  );
  await world.say(world.ann, "I fire my trebuchet.", [reply]);
  expect(fightOf(world)).toMatchObject({ round: 1, current: fightOf(world).order[0].sheetId });
});

it("a refused move holds back its maker's later moves, and nobody else's", async ({ world }) => {
  await fight(world);
  const { tokens } = fightOf(world).board;
  const reply = tools(
    ["attack", { who: "korg", target: "Ogre", weapon: "trebuchet" }],
    ["move", { who: "Korg", to: "Ogre" }],
    ["cast", { who: "Syl", spell: "fire bolt", targets: ["Ogre"] }],
  );
  const [, { results }] = await world.say(world.ann, "I fire my trebuchet, and close in.", [reply]);
  expect(results.map((one) => Boolean(one.is_error))).toEqual([true, true, false]);
  expect(fightOf(world).board.tokens).toEqual(tokens);
});

it("the card says so when a player calls on something that was used up before", async ({ world }) => {
  await fight(world);
  world.dice.push(...MISSES);
  const attack = ["attack", { who: "Korg", target: "Ogre", weapon: "greatsword" }];
  await world.say(world.ann, "Action surge!", [tools(["use", { who: "Korg", what: "action surge" }])]);
  expect(world.everShown()).not.toContain("no Action Surge left");
  expect(await world.say(world.ann, "2 attacks, ACTION SURGE, 2 more", [tools(attack)])).toHaveLength(1);
  expect(world.shown()).toContain("Korg has no Action Surge left.");
});

it("a slow DM does not end a turn that began after the words", async ({ world }) => {
  await fight(world);
  world.dice.push(...MISSES);
  const { wait, release } = latch();
  world.claude.will({ ...tools(["fight", { step: "next", who: "Korg" }]), wait });
  world.discord.say(world.channel, world.ann, "I hold my ground, and that is all.");
  await eventually(() => world.claude.calls.length);
  world.discord.say(world.channel, world.ann, "!i next");
  await eventually(() => fightOf(world).current === fightOf(world).order[2].sheetId);
  world.discord.say(world.channel, world.ben, "!i next");
  await eventually(() => fightOf(world).round === 2);
  release();
  await world.settle();
  expect(fightOf(world)).toMatchObject({ round: 2, current: fightOf(world).order[0].sheetId });
});

it("a player who sits down during a fight gets a turn by acting", async ({ world }) => {
  await fight(world);
  await world.run(world.gm, "join", { name: "Pax" });
  await world.say(world.gm, "!a unarmed -t Ogre");
  expect(fightOf(world).order.map(({ who }) => who)).toContain("Pax");
});

it("a player ends their hireling's turn with /fight", async ({ world }) => {
  await fight(world);
  world.dice.push(19);
  await world.say(world.ann, "Who comes?", [tools(["spawn", { name: "Guard", ally: true }])]);
  await world.run(world.ann, "order", { who: "Guard", orders: "manual" });
  world.dice.push(...MISSES);
  await world.press(world.ann, "End turn");
  expect(live(world).at(-1).text).toContain("Guard's turn");
  await world.run(world.ann, "fight", { step: "next" });
  expect(live(world).at(-1).text).toContain("Syl's turn");
});

it("a GM's screen has the creatures' orders", async ({ world }) => {
  await fight(world);
  expect((await world.run(world.gm, "gm screen")).text).toMatch(/Ogre.*attack Syl/);
});

it("a fight goes on past a player who steps away", async ({ world }) => {
  await fight(world);
  world.dice.push(...MISSES);
  await world.run(world.ann, "away");
  expect(live(world).at(-1).text).toContain("Syl's turn");
});
