import { describe, expect } from "vitest";
import { builtInDefinitions } from "../../../src/discord/definitions.js";
import { attached, startFrom } from "../../archive/support.js";
import { tools } from "../../stand-ins/claude.js";
import { it } from "../../support/fixtures.js";

const FIFTH = {
  "CLAUDE.md": "---\nsystem: 5e\n---\nA cave.",
  "state.json": ["Mira", "石頭"].map((name) => ({ name, race: "human", class: "fighter", level: 3 })),
};

async function suggested(world, path, values, focused, who = world.gm) {
  const asked = await world.finished(world.discord.command(world.channel, who, path, values, focused));
  return asked.suggestions.map(({ value }) => value);
}

describe("/gm", () => {
  it("fits in one of Discord's commands", () => {
    const longest = (one, field) =>
      Math.max(
        ...[one[field] ?? "", ...Object.values(one[`${field}_localizations`] ?? {})].map(({ length }) => length),
      );
    const size = (one) =>
      (one.options ?? []).reduce((sum, part) => sum + size(part), longest(one, "name") + longest(one, "description"));
    const gm = builtInDefinitions().find(({ name }) => name === "gm");
    expect(gm.options.length).toBeLessThanOrEqual(25);
    expect(size(gm)).toBeLessThanOrEqual(8000);
  });

  it("books an action with nobody's consent, and tells the DM with the next line", async ({ world }) => {
    await world.seat();
    const run = (path, values) => world.run(world.gm, `gm ${path}`, values);
    await world.run(world.ben, "gm damage", { who: "Mira", amount: "5" });
    const spawned = await run("spawn", { name: "Rat", hp: 4321, defense: 9, attacks: "bite: +2 1d4" });
    expect(spawned.answers.every(({ privateTo }) => privateTo === world.gm)).toBe(true);
    await run("damage", { who: "Mira", amount: "3" });
    await run("pay", { from: "石頭", amount: "2 sp" });
    await run("give", { to: "Mira", item: "lantern" });
    await run("do", { action: "adjust", arguments: "Mira max_hp 5 reason=training" });
    expect([world.sheet(), world.sheet("石頭").coins]).toEqual([{ hp: 5, max_hp: 17, coins: 27 }, 30]);
    expect(world.shown()).toMatch(/Rat.*lantern.*training/s);
    expect(world.everShown()).not.toContain("4321");
    expect(world.claude.calls).toEqual([]);
    expect((await world.say(world.ann, "Ouch."))[0].text).toMatch(/by hand.*Rat.*lantern.*Ouch/s);
  });

  it("refuses what the channel's system does not have, and names what is missing", async ({ world }) => {
    await world.seat();
    const answer = async (path, values) => (await world.run(world.gm, `gm ${path}`, values)).text;
    expect(await answer("cast", { who: "Mira", spell: "bless" })).toContain('no action "cast"');
    expect(await answer("damage", { who: "Mira", amount: "3", type: "fire" })).toContain('takes no "type"');
    expect(await answer("do", { action: "damage", arguments: "Mira 3 half=yes" })).toContain('takes no "half"');
    expect(await answer("spawn", { name: "Rat" })).toContain("hp, defense");
    expect(world.sheet().hp).toBe(8);
  });

  it("suggests from the rules and from the sheet that is named, to a GM alone", async ({ world }) => {
    await world.seat(FIFTH);
    await world.whisper(world.ann, "I pocket it.", [
      tools(["give", { from: "world", to: "Mira", item: "xxring", reason: "" }]),
    ]);
    expect(await suggested(world, "gm spawn", { name: "owlb" }, "name")).toEqual(["Owlbear"]);
    expect(await suggested(world, "gm spawn", { name: "owlb" }, "name", world.ann)).toEqual([]);
    await world.run(world.gm, "gm spawn", { name: "owlbear" });
    expect(await suggested(world, "gm attack", { who: "Owlbear", weapon: "" }, "weapon")).toContain("Beak");
    expect(await suggested(world, "gm damage", { who: "Mira, Ow" }, "who")).toEqual(["Mira, Owlbear"]);
    expect(await suggested(world, "gm give", { from: "Mira", item: "xx" }, "item")).toEqual([]);
  });

  it("keeps a hidden creature from the table until it is revealed, through an export too", async ({ world }) => {
    await world.seat(FIFTH);
    const run = (path, values, channel) => world.run(world.gm, `gm ${path}`, values, channel);
    await run("spawn", { name: "owlbear", count: 2, hidden: true });
    expect((await run("damage", { who: "Owlbear 1", amount: "9" })).text).toContain("50");
    await run("check", { who: "Owlbear 2", what: "stealth" });
    await run("condition", { who: "Owlbear 2", name: "prone" });
    expect((await world.run(world.ann, "sheet", { name: "Owlbear 1" })).text).toContain("no sheet");
    expect((await world.say(world.ann, "Hello?"))[0].text).toMatch(/Hidden by the GM.*Owlbear 1; Owlbear 2/);
    const copy = world.newChannel();
    await startFrom(world, "copy.zip", attached(await world.run(world.gm, "campaign export"))[0].data, copy);
    expect((await run("screen", {}, copy)).text).toMatch(/Hidden.*Owlbear 1.*50\/59.*Owlbear 2.*59\/59/s);
    expect(world.everShown()).not.toMatch(/owlbear/i);
    await run("reveal", { who: "owlbear" });
    expect(world.shown()).toMatch(/Owlbear 1.*Owlbear 2/s);
    expect(world.everShown()).not.toMatch(/\b59\b/);
  });
});

describe("a hidden creature", () => {
  const hiddenOnes = async (world) =>
    /Hidden.*?(?=Secret rolls|$)/s.exec((await world.run(world.gm, "gm screen")).text)?.[0];

  it("stays hidden from players' guesses, the DM's bookkeeping and time, until the DM hurts it", async ({ world }) => {
    await world.seat(FIFTH);
    await world.run(world.gm, "gm spawn", { name: "owlbear", count: 2, hidden: true });
    await world.say(world.ann, "!a longsword -t Ow");
    const calls = await world.say(world.ann, "I listen.", [
      tools(
        ["check", { who: ["Owlbear 1"], what: "stealth", reason: "lurking" }],
        ["condition", { who: "Owlbear 2", name: "prone", reason: "asleep" }],
      ),
      tools(["give", { from: "world", to: "Owlbear 1", item: "key", reason: "" }]),
      tools(
        ["give", { from: "Owlbear 1", to: "Mira", item: "key", reason: "" }],
        ["time", { minutes: 600, reason: "" }],
      ),
    ]);
    await world.say(world.ann, "He pays.", [
      tools(["pay", { from: "world", to: "石頭", amount: "1 cp", reason: "" }]),
      tools(["pay", { from: "石頭", to: "Owlbear 2", amount: "1 cp", reason: "" }]),
    ]);
    await world.press(world.ben, "Allow");
    expect(calls.at(-1).text).toMatch(/Owlbear 1[^"]*Stealth/i);
    expect(world.everShown()).not.toMatch(/owlbear|lurking|asleep/i);
    expect(await hiddenOnes(world)).toMatch(/Owlbear 1.*Owlbear 2/s);
    await world.say(world.ann, "I fire the bush.", [tools(["damage", { who: "Owlbear 1", amount: "3", reason: "" }])]);
    expect(world.shown()).toContain("Owlbear 1");
    expect(await hiddenOnes(world)).not.toContain("Owlbear 1");
  });

  it("can be spawned by /gm do, which refuses to hide anything else", async ({ world }) => {
    await world.seat(FIFTH);
    const run = async (action, words) => (await world.run(world.gm, "gm do", { action, arguments: words })).text;
    await run("spawn", "hidden=yes name=owlbear");
    expect(await run("spawn", "name=ogre hidden=perhaps")).toContain("hidden");
    expect(await run("give", "from=world to=Mira item=xxring hidden=yes")).toContain('takes no "hidden"');
    expect(world.everShown()).not.toMatch(/owlbear|ogre|xxring/i);
    expect(await hiddenOnes(world)).toContain("Owlbear");
  });
});

describe("/gm screen", () => {
  it("shows the DM's secrets and what waits, and nothing of a player's own", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "Hello.", [
      tools(
        ["spawn", { name: "Ogre", hp: 4321, defense: 11 }],
        ["roll", { dice: "1d20", reason: "xxdmroll", secret: true }],
        ["deadline", { name: "xxritual", minutes: 90, secret: true }],
        ["roll", { dice: "1d20", who: "Mira", dc: 10, ask: true, reason: "xxasked" }],
      ),
    ]);
    await world.run(world.ben, "roll", { arguments: "secret 1d20 xxownroll" });
    await world.whisper(world.ben, "I hire help.", [tools(["spawn", { name: "xxassassin", hp: 9, defense: 12 }])]);
    const { text, answers } = await world.run(world.gm, "gm screen");
    expect(text.match(/xx\w+/g)).toEqual(["xxritual", "xxdmroll", "xxasked"]);
    expect(text).toMatch(/Ogre.*4321.*whisper: 1/s);
    expect(answers.every(({ privateTo }) => privateTo === world.gm)).toBe(true);
  });
});
