import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { lastAsked } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { seatFifth, sheetOf } from "../systems/fifth/table.js";

const rolls = (world) => world.shown().match(/ = -?\d+/g) ?? [];
const newest = (world) => world.discord.posts(world.channel).at(-1).text;

describe("a typed roll", () => {
  it("is shown at once, calls no model, and reaches the DM with the next line", async ({ world }) => {
    await world.seat();
    world.dice.push(7, 8, 9, 10, 3, 11, 1, 2, 12);
    for (const line of ["!r 1d20+100", ".rd20", "。r", "！ｒ +5", "!r adv", "!rr 2 1d6", "!check climb"])
      expect(await world.say(world.ann, line)).toEqual([]);
    expect(rolls(world).map((one) => Number(one.slice(3)))).toEqual([107, 8, 9, 15, 11, 1, 2, 12]);
    expect(lastAsked((await world.say(world.ann, "Well?"))[0])).toContain("107");
  });

  it("is not what an ordinary line, or a verb that the system lacks, becomes", async ({ world }) => {
    await world.seat();
    for (const line of ["!!! run", "...really?", "!run", ".rope", "!save the cat", "!a sword -t Rat"])
      expect(await world.say(world.ann, line)).toHaveLength(1);
  });

  it("counts once, through an edit, a second delivery and a restart", async ({ world }) => {
    await world.seat();
    const message = world.discord.say(world.channel, world.ann, "!r 1d6");
    await world.settle();
    world.discord.edit(message, "!r 1d8");
    world.discord.gateway.dispatch("MESSAGE_CREATE", message);
    await world.settle();
    await world.bot.stop(0);
    world.discord.say(world.channel, world.ann, "!r 1d4");
    await world.start();
    await world.settle();
    await world.restart();
    await world.settle();
    expect([rolls(world).length, world.claude.calls.length]).toEqual([2, 0]);
  });

  it("settles the check that asked for those dice, and no other does", async ({ world }) => {
    await world.seat();
    const ask = ["roll", { who: "Mira", dice: "1d20+2", dc: 12, reason: "Climb", ask: true }];
    await world.say(world.ann, "I climb.", [tools(ask)]);
    world.dice.push(20, 9);
    expect(await world.say(world.ann, "!r 1d20+9")).toEqual([]);
    expect(lastAsked((await world.say(world.ann, "!r d20 + 2"))[0])).toContain("Mira failed");
    expect(world.table().ledger.state.checks).toEqual([]);
  });

  it.for(["!r 1d20+700 secret", "。rh1d20+700"])("%s is shown only to whoever rolled it", async (line, { world }) => {
    await world.seat();
    world.dice.push(13);
    await world.say(world.ann, line);
    expect(await world.press(world.ben, "Show me")).toMatchObject({ text: expect.stringContaining("Only whoever") });
    expect(await world.press(world.ann, "Show me")).toMatchObject({ text: expect.stringContaining("= 713") });
    expect(world.everShown()).not.toContain("713");
  });

  it("is refused, by name, if it cannot be rolled", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "!r 1d0");
    expect([newest(world).includes("Mira"), rolls(world), world.claude.calls]).toEqual([true, [], []]);
  });

  it("has a rate limit that leaves a player their lines", async ({ world }) => {
    world.env.TAVERNKEEP_MESSAGES_PER_MINUTE = "2";
    await world.seat();
    for (let i = 0; i < 4; i++) await world.say(world.ann, "!r");
    expect(rolls(world)).toHaveLength(2);
    expect(world.shown()).toContain("more commands than");
    expect(await world.say(world.ann, "Hello.")).toHaveLength(1);
  });

  it("is left to another bot if the setting says so", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\ntyped_commands: off\n---\nAn inn." });
    expect(await world.say(world.ann, "!r 1d20 zebra")).toEqual([]);
    expect(rolls(world)).toEqual([]);
    expect((await world.say(world.ann, "Hello."))[0].text).not.toContain("zebra");
  });

  it("works in the terminal", async ({ world }) => {
    const { output } = await world.cli(["play", world.place()], { input: "!r 1d1+41\n" });
    expect([/= 42/.test(output), world.claude.calls]).toEqual([true, []]);
  });
});

describe("typed commands in fifth edition", () => {
  /** The order is Korg, the ogres and then Syl. */
  async function fight(world) {
    await seatFifth(world);
    world.dice.push(20, 1, 12, 10);
    await world.say(world.gm, "!i begin");
  }
  const current = (world) => {
    const { fight, sheets } = world.table().ledger.state;
    return sheets.find(({ id }) => id === fight.current).name;
  };

  it("settle the check that was asked for, with its difficulty", async ({ world }) => {
    await seatFifth(world);
    const ask = ["check", { who: ["Korg"], what: "athletics", dc: 18, reason: "the wall", ask: true }];
    await world.say(world.ann, "I climb.", [tools(ask)]);
    world.dice.push(20, 10);
    expect(await world.say(world.ann, "!c stealth")).toEqual([]);
    expect(lastAsked((await world.say(world.ann, "!c athletics -dc 5"))[0])).toContain("Korg failed");
  });

  it("call the DM only when a round ends, and end only the typist's turn", async ({ world }) => {
    await fight(world);
    world.dice.push(15, 3, 4, 15, 1, 1);
    expect(await world.say(world.ann, "!a greatsword -t OG1 -rr 2")).toEqual([]);
    expect(sheetOf(world, "Ogre 1").hp).toBe(59 - 17);
    await world.say(world.ben, "!i next");
    await world.say(world.ben, "!i end");
    expect(current(world)).toBe("Korg");
    world.dice.push(1, 1);
    expect([await world.say(world.ann, "!i next"), current(world)]).toEqual([[], "Syl"]);
    expect(lastAsked((await world.say(world.ben, "!i next"))[0])).toContain("Round 1 is over");
  });

  it("do not pass a new turn for the habit of ending one that had ended by itself", async ({ world }) => {
    await fight(world);
    world.dice.push(...Array(20).fill(1));
    await world.say(world.ann, "!i next");
    await world.say(world.ben, "!cast fire bolt -t OG1");
    await world.say(world.ann, "!i next");
    await world.say(world.ben, "!i next");
    expect(current(world)).toBe("Syl");
    await world.say(world.ben, "!i next");
    expect(current(world)).toBe("Korg");
  });

  it("name nothing that a whisper brought", async ({ world }) => {
    await seatFifth(world);
    const gift = ["give", { from: "world", to: "Korg", item: "rapier", reason: "" }];
    await world.whisper(world.ann, "I look.", [tools(gift, ["spawn", { name: "Ghoul" }])]);
    for (const line of ["!a", "!a spoon -t OG1", "!a dagger -t gh"]) await world.say(world.ann, line);
    expect(world.shown()).toMatch(/does not have “spoon”/);
    expect(world.everShown()).not.toMatch(/rapier|ghoul/i);
  });

  it("need a GM's consent for HP that no rule gave, and look things up", async ({ world }) => {
    await seatFifth(world);
    for (const line of ["!g hp -9", "!g hp +5", "!spell fireball"]) await world.say(world.ann, line);
    expect([sheetOf(world, "Korg").hp, world.table().ledger.state.requests.length]).toEqual([25, 1]);
    expect(world.shown()).toContain("8d6");
  });

  it("yield to the campaign's own skill of that name", async ({ world }) => {
    await seatFifth(world, { ".claude/skills/check/SKILL.md": "Ours.\n\n!`roll 1d1+76`" });
    expect(await world.say(world.ann, "!c stealth")).toEqual([]);
    expect(newest(world)).toContain("= 77");
  });
});
