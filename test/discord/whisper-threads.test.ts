import { describe, expect } from "vitest";
import { skillAt } from "../campaign/support.js";
import { tools } from "../stand-ins/claude.js";
import { bite } from "../support/calls.js";
import { it } from "../support/fixtures.js";

const threadsOf = (world) => [...world.discord.channels.values()].filter(({ type }) => type === 12);

/** Ann whispers, and moves to her thread. */
async function moved(world) {
  await world.whisper(world.ann, "xxfirst", ["xxanswer"]);
  await world.press(world.ann, "private thread");
  return threadsOf(world).at(-1);
}

describe("a whisper thread", () => {
  it("carries its player's whispers with no button, and nothing of them reaches the table", async ({ world }) => {
    await world.seat();
    const { ann, ben, gm } = world;
    const thread = await moved(world);
    expect(thread.invited).toEqual([ann.id]);
    const calls = await world.say(ann, "xxsecond", [tools(bite), "xxreply"], thread);
    expect(calls[0].text).toMatch(/xxfirst.*xxanswer.*xxsecond/s);
    expect(world.shown(thread)).toMatch(/xxanswer.*xxreply/s);
    expect(world.discord.posts(thread).flatMap(({ buttons }) => buttons)).toEqual([]);
    expect(world.sheet().hp).toBe(5);
    expect(await world.say(gm, "I am a moderator.", [], thread)).toEqual([]);
    for (const [path, values] of [["campaign start"], ["roll", { arguments: "1d20 xxroll" }]])
      expect((await world.run(gm, path, values, thread)).text).toContain("only for typing");
    const [atTable] = await world.say(ben, "Hello.");
    const branches = await world.run(gm, "branches");
    expect(atTable.text + world.everShown()).not.toContain("xx");
    expect(branches.text).not.toContain(thread.id);
    expect(await moved(world)).toBe(thread);
  });

  it("rolls typed dice in private with no model call, and refuses other commands", async ({ world }) => {
    await world.seat();
    const thread = await moved(world);
    for (const line of ["!r 1d1+776", ".rh 1d1+887", "!rr 2 1d1+998", "!check dex"])
      expect(await world.say(world.ann, line, [], thread)).toEqual([]);
    expect(world.shown(thread)).toMatch(/777.*888.*999.*999.*only plain dice/s);
    const [atTable] = await world.say(world.ben, "Hello.");
    expect(atTable.text + world.everShown()).not.toMatch(/1d1\b/);
  });

  it("follows edits and deletions, and answers once what was typed while the bot was away", async ({ world }) => {
    await world.seat();
    const { ann, discord, claude } = world;
    const thread = await moved(world);
    const [edited, deleted, aside] = ["xxtypo", "xxregret", "(( xxaside"].map((text) => discord.say(thread, ann, text));
    await world.settle();
    discord.edit(edited, "xxmended");
    discord.edit(aside, "xxnolongeraside");
    discord.delete(deleted);
    await world.settle();
    await world.bot.stop(0);
    discord.say(thread, ann, "xxmissed");
    await world.start();
    await world.settle();
    await world.restart();
    await world.settle();
    expect(claude.calls).toHaveLength(4);
    expect([...new Set(claude.calls.at(-1).text.match(/xx\w+/g))]).toEqual([
      "xxfirst",
      "xxanswer",
      "xxmended",
      "xxmissed",
    ]);
    expect((await world.say(world.ben, "Hello."))[0].text + world.everShown()).not.toContain("xx");
  });

  it("is not offered without the permission, and leaves the Reply button if that is lost", async ({ world }) => {
    await world.seat();
    const labels = ({ answers }) => answers.at(-1).buttons.map(({ label }) => label);
    await world.run(world.ann, "whisper", { message: "Psst." });
    world.discord.overwrite(world.channel, { deny: ["CreatePrivateThreads"] });
    const pressed = await world.press(world.ann, "private thread");
    expect(pressed.text).toContain("may not make private threads");
    expect(labels(pressed)).toEqual(["Reply"]);
    expect(labels(await world.run(world.ann, "whisper", { message: "Psst." }))).toEqual(["Reply"]);
    expect(threadsOf(world)).toEqual([]);
  });
});

describe("a private skill", () => {
  it("is marked for the DM, and has none of the game's prompting until /whisper turns back to it", async ({
    world,
  }) => {
    await world.seat(skillAt("confide", '---\ndescription: Confide.\nmetadata:\n  private: "true"\n---\nxxlisten'));
    const { ann, claude } = world;
    expect((await world.say(ann, "I sit.", ["The fire crackles."]))[0].text).toContain("confide [private");
    await world.run(ann, "skill", { name: "confide" });
    await world.press(ann, "private thread");
    await world.say(ann, "I slept badly.", [], threadsOf(world)[0]);
    await world.whisper(ann, "I pick a pocket.");
    const prompted = ({ body: { system, messages } }) =>
      JSON.stringify([system, messages]).match(
        /xxlisten|private skill: confide|Dungeon Master|ferry inn|<books|Players' char/g,
      );
    const [, begun, carriedOn, inGame] = claude.calls.map(prompted);
    expect([begun, carriedOn]).toEqual(Array(2).fill(["private skill: confide", "xxlisten"]));
    expect(inGame).toEqual(expect.arrayContaining(["Dungeon Master", "ferry inn", "<books"]));
  });
});
