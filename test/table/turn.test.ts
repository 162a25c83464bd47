import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { lastAsked } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

describe("a turn", () => {
  it("that the DM passes shows only a reaction", async ({ world }) => {
    await world.seat();
    const posts = world.discord.posts(world.channel).length;
    world.claude.will("[pass]");
    const message = world.discord.say(world.channel, world.ann, "Nice hat.");
    await eventually(() => message.reacted.length);
    expect(world.discord.posts(world.channel)).toHaveLength(posts);
  });

  it("tells the DM who has been quiet", async ({ world }) => {
    await world.seat();
    for (const words of ["Nice hat.", "One.", "Two.", "Three."]) await world.say(world.ann, words);
    expect(lastAsked(world.claude.calls.at(-1))).toMatch(/Quiet lately[^:]*: 石頭/);
  });

  it("tells the table of a broken setting only once", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\npace: fast\n---\nAn inn." });
    for (const text of ["Hello.", "Again."]) await world.say(world.ann, text);
    expect(world.shown().match(/cannot be used/g)).toHaveLength(1);
  });

  it("with no key says which is missing", async ({ world }) => {
    world.env.ANTHROPIC_API_KEY = undefined;
    await world.seat();
    await world.say(world.ann, "Hello?");
    expect(world.discord.posts(world.channel).at(-1).embeds[0].description).toContain("ANTHROPIC_API_KEY");
  });
});
const LASTING_FAILURES = [
  [{ status: 401 }, "ANTHROPIC_API_KEY"],
  [{ status: 404 }, "/model"],
  [{ status: 429, errorCode: "enforced_spend_limit_reached" }, "spend limit"],
  [{ status: 400, message: "You have reached your specified API usage limits" }, "spend limit"],
  [{ status: 429, headers: { "retry-after": "86400" } }, "not answering"],
];

describe("a turn that fails", () => {
  it.for(LASTING_FAILURES)("with %j names the cause without a second call", async ([failure, words], { world }) => {
    await world.seat();
    expect(await world.say(world.ann, "kept-line", [failure])).toHaveLength(1);
    expect(world.shown()).toContain(words);
  });

  it.for(LASTING_FAILURES)("with %j is played again by a button", async ([failure, words], { world }) => {
    await world.seat();
    await world.say(world.ann, "kept-line", [failure]);
    await world.press(world.ben, "Try again");
    expect(world.claude.calls[1].text).toContain("kept-line");
    expect(world.shown()).not.toContain(words);
  });

  it("with an error and then silence tells the table within 20 seconds", async ({ world }) => {
    await world.seat();
    world.claude.will({ status: 529 }, { text: "Never.", wait: latch().wait });
    world.discord.say(world.channel, world.ann, "Hello?");
    await eventually(() => world.shown().includes("not answering"), 20_000);
    expect(world.claude.calls).toHaveLength(2);
  }, 60_000);

  it("on one message every time sets that message aside", async ({ world }) => {
    await world.seat();
    world.claude.unscripted = ({ text }) => (text.includes("poison") ? { status: 400 } : "Clean.");
    for (const text of ["poison", "Hello?", "Something else."]) await world.say(world.ann, text);
    expect(world.shown()).toMatch(/set it aside.*Clean/s);
  });

  it("whatever is sent keeps every message", async ({ world }) => {
    await world.seat();
    world.claude.unscripted = () => ({ status: 400 });
    for (const text of ["kept-1", "kept-2", "kept-3"]) await world.say(world.ann, text);
    expect((await world.say(world.ann, "Now?", ["Mended."]))[0].text).toMatch(/kept-1.*kept-2.*kept-3/);
  });

  it("by the model's refusal has its words left out of later requests", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "refused-line", [{ text: "I ca", stop: "refusal" }]);
    expect(world.shown()).toContain("set it aside");
    expect((await world.say(world.ann, "Something else."))[0].text).not.toContain("refused-line");
  });
});

describe("a party's rest", () => {
  it("is joined by a button, once for each player", async ({ world }) => {
    await world.seat({
      "state.json": [
        { name: "Mira", hp: 1, max_hp: 20 },
        { name: "石頭", hp: 1, max_hp: 20 },
      ],
    });
    world.dice.push(2, 4);
    const [card] = (await world.run(world.ann, "rest")).answers;
    for (const who of [world.ben, world.ben, world.ann]) await world.press(who, "Join in", card);
    expect([world.sheet().hp, world.sheet("石頭").hp, world.claude.calls.length]).toEqual([3, 5, 1]);
  });

  it("is joined by /rest too", async ({ world }) => {
    await world.seat();
    await world.run(world.ben, "rest");
    world.dice.push(2);
    for (const _ of [1, 2]) await world.run(world.ann, "rest");
    expect([world.sheet().hp, world.claude.calls.length]).toEqual([10, 1]);
  });

  it("is not had twice by asking twice", async ({ world }) => {
    await world.seat();
    world.dice.push(1);
    await world.run(world.ann, "rest");
    for (const who of [world.ben, world.ann, world.ann])
      await world.say(who, "I sleep.", [tools(["skill", { name: "rest" }])]);
    expect(world.sheet().hp).toBe(9);
  });

  it("cannot be joined once play has moved on", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I sleep.", [tools(["skill", { name: "rest" }])]);
    await world.say(world.ann, "We march.", [tools(["time", { minutes: 60, reason: "the road" }])]);
    expect((await world.press(world.ben, "Join in")).text).toContain("moved on");
  });
});

it("keeps a party skill's arguments as its first player's to erase", async ({ world }) => {
  await world.seat({
    ".claude/skills/toast/SKILL.md": '---\ndescription: A toast.\nmetadata:\n  party: "true"\n---\n!`roll $ARGUMENTS`',
  });
  await world.run(world.ann, "skill", { name: "toast", arguments: "1d6 regretted-words" });
  await world.press(world.ben, "toast");
  await world.server().people.forget(world.ann.id, { locale: "en" });
  expect(JSON.stringify(world.table().ledger.selectIncludingRewound("TRUE"))).not.toContain("regretted-words");
});
