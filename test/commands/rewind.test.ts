import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { bite, lastAsked, stew } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

async function playTwoTurns(world) {
  await world.seat();
  await world.say(world.ann, "I sit.", ["Two doors.\n1. Left\n2. Right"]);
  await world.say(world.ann, "I poke the nest.", [tools(bite, stew)]);
}

describe("/rewind", () => {
  it("is for GMs", async ({ world }) => {
    await playTwoTurns(world);
    expect((await world.run(world.ann, "rewind")).text).toContain("Only a GM");
  });

  it("shows what it would take back before it changes anything", async ({ world }) => {
    await playTwoTurns(world);
    const preview = await world.run(world.gm, "rewind");
    expect(preview.text).toMatch(/#2 Mira: I poke the nest.*HP 5 → 8 · 25 cp → 27 cp/s);
    expect(world.sheet().hp).toBe(5);
  });

  it("also shows changes other than HP and coins, and a fight that it would undo", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "One.");
    const ambush = tools(["spawn", { name: "Rat", hp: 4, defense: 2 }], ["fight", { step: "start" }]);
    await world.say(world.ann, "Two.", [tools(["condition", { who: "Mira", name: "soaked" }]), ambush]);
    expect((await world.run(world.gm, "rewind")).text).toMatch(/Mira\W+− soaked.*fight will not have begun/s);
  });

  it("names the items, the resources and the time that it would give back", async ({ world }) => {
    await world.seat({ "state.json": [{ name: "Mira", hp: 8, items: ["rope"], resources: { slots: "2/2" } }] });
    await world.say(world.ann, "One.");
    const spent = tools(
      ["give", { from: "Mira", to: "Odo", item: "rope", reason: "toll" }],
      ["track", { who: "Mira", name: "slots", change: -1, reason: "light" }],
      ["time", { minutes: 90, reason: "walk" }],
    );
    await world.say(world.ann, "Two.", [spent]);
    const { text } = await world.run(world.gm, "rewind");
    expect(text).toMatch(/Mira rope 0 → 1 · slots 1 → 2\n🕰️ Day 1, \d+:30 → Day 1, \d+:00/);
  });

  it("is announced once with its GM's name, however often it is confirmed", async ({ world }) => {
    await playTwoTurns(world);
    const preview = await world.run(world.gm, "rewind");
    const [asking] = preview.answers;
    const [button] = asking.buttons;
    await Promise.all([1, 2].map(() => world.finished(world.discord.press(asking, button, world.gm))));
    expect(world.shown().match(/owner took back turn 2/g)).toHaveLength(1);
    expect(world.sheet()).toMatchObject({ hp: 8, coins: 27 });
  });

  it("takes back the sheets", async ({ world }) => {
    await playTwoTurns(world);
    await world.rewind();
    expect(world.sheet()).toMatchObject({ hp: 8, coins: 27 });
  });

  it("takes the story back to the choices that were offered then", async ({ world }) => {
    await playTwoTurns(world);
    await world.rewind();
    await world.press(world.ben, "Left");
    expect(lastAsked(world.claude.calls.at(-1))).toContain(">Left<");
    expect(world.claude.calls.at(-1).text).not.toContain("nest");
  });

  it("can be undone, in place of what was played since", async ({ world }) => {
    await playTwoTurns(world);
    await world.rewind();
    await world.press(world.ben, "Left");
    await world.rewind({ undo: true });
    expect(world.sheet().hp).toBe(5);
    const [call] = await world.say(world.ann, "And now?");
    expect([call.text.includes("nest"), call.text.includes(">Left<")]).toEqual([true, false]);
  });

  it("brings back with a second undo what the first one hid", async ({ world }) => {
    await playTwoTurns(world);
    await world.rewind();
    await world.say(world.ben, "played-since");
    await world.rewind({ undo: true });
    await world.rewind({ undo: true });
    const [call] = await world.say(world.ann, "And now?");
    expect([world.sheet().hp, call.text.match(/nest|played-since/g)]).toEqual([8, ["played-since"]]);
  });

  it("marks an undo with a button that switches back, even after further play", async ({ world }) => {
    await playTwoTurns(world);
    await world.rewind();
    await world.say(world.ben, "played-since");
    await world.rewind({ undo: true });
    await world.say(world.ben, "played-later");
    const { answers } = await world.press(world.gm, "Switch back");
    await world.press(world.gm, "Undo", answers[0]);
    expect((await world.say(world.ann, "And now?"))[0].text.match(/nest|played-\w+/g)).toEqual(["played-since"]);
  });

  it("during a turn takes back only that turn", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "kept-line");
    const release = await world.midTurn(world.ann, "dropped-line", [tools(bite)], "Never told.");
    const asked = world.discord.command(world.channel, world.gm, "rewind");
    const asking = await eventually(() => asked.answers[0]);
    await world.press(world.gm, "Rewind", asking);
    await release();
    expect([world.sheet().hp, world.everShown().includes("Never told")]).toEqual([8, false]);
    const [call] = await world.say(world.ann, "Hello.");
    expect([call.text.includes("kept-line"), call.text.includes("dropped-line")]).toEqual([true, false]);
  });

  it("goes ahead when the turn that was running ends before the press", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "One.");
    const release = await world.midTurn(world.ann, "Two.", [tools(bite)]);
    const asked = world.discord.command(world.channel, world.gm, "rewind");
    const asking = await eventually(() => asked.answers[0]);
    await release();
    await world.press(world.gm, "Rewind", asking);
    expect([world.sheet().hp, world.table().ledger.lastTurn]).toEqual([8, 1]);
  });

  it("is refused when another turn is played before the press", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "One.");
    const [stale] = (await world.run(world.gm, "rewind")).answers;
    await world.say(world.ann, "Two again.");
    expect((await world.press(world.gm, "Rewind", stale)).text).toContain("has changed");
    expect(world.table().ledger.lastTurn).toBe(2);
  });
  const withButton = (world, label) =>
    world.discord.posts(world.channel).filter(({ buttons }) => buttons.some((one) => one.label.includes(label)));

  /** Turn 2 offers choices and asks for Ben's consent, which he declines. Gives the request's card. */
  async function declineBill(world) {
    await world.seat();
    await world.say(world.ann, "One.");
    const bill = ["pay", { from: "石頭", to: "Odo", amount: "2 cp", reason: "stew" }];
    await world.say(world.ann, "He pays.", [tools(bill), "Well?\n1. Left\n2. Right"]);
    const [first] = withButton(world, "Decline");
    await world.press(world.ben, "Decline");
    return first;
  }

  it("moves a consent request that waits again to the foot of the channel", async ({ world }) => {
    const first = await declineBill(world);
    await world.rewind({ turn: 2 });
    expect(withButton(world, "Decline")).toEqual([world.discord.posts(world.channel).at(-1)]);
    expect(first.buttons).toEqual([]);
  });

  it("does not bring back what a GM has refused, however often", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "One.");
    await world.run(world.ben, "character done");
    await world.run(world.ben, "character set", { part: "max_hp", value: "90" });
    await world.say(world.ann, "Two.");
    await world.press(world.gm, "Decline");
    for (const line of ["Three.", "Three again."]) {
      await world.say(world.ann, line);
      await world.rewind({ turn: 2 });
      expect(withButton(world, "Decline")).toEqual([]);
      expect((await world.run(world.gm, "gm screen")).text).not.toContain("90");
    }
  });

  it("takes the buttons off the posts that it undoes", async ({ world }) => {
    await declineBill(world);
    await world.rewind({ turn: 2 });
    await world.rewind({ turn: 1 });
    expect(withButton(world, "Decline")).toEqual([]);
    await eventually(() => !withButton(world, "Left").length);
  });

  it("keeps a correction for as long as it keeps the note", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "One.", [tools(["remember", { about: "Mira", note: "fears water", known: true }])]);
    await world.say(world.ann, "Two.");
    await world.run(world.ann, "memory");
    await world.finished(world.discord.submit(await world.press(world.ann, "Correct 1"), { note: "fears heights" }));
    await world.rewind();
    expect((await world.say(world.ann, "On."))[0].text.match(/fears \w+/g)).toEqual(["fears heights"]);
    await world.rewind({ turn: 0 });
    expect((await world.say(world.ann, "On."))[0].text).not.toContain("fears");
  });
});

describe("/retell", () => {
  async function playTurn(world) {
    await world.seat();
    await world.say(world.ann, "I reach in.", [tools(bite), "Old words."]);
  }

  async function retell(world) {
    await playTurn(world);
    world.claude.will(tools(bite), "New words.");
    await world.run(world.ann, "retell");
  }

  it("is refused to a player who did not speak in that turn", async ({ world }) => {
    await playTurn(world);
    expect((await world.run(world.ben, "retell")).text).toContain("spoke in that turn");
  });

  it("replaces the narration in the channel", async ({ world }) => {
    await retell(world);
    expect([world.shown().includes("Old words"), world.shown().includes("New words")]).toEqual([false, true]);
  });

  it("replaces the narration in what the DM reads", async ({ world }) => {
    await retell(world);
    const [call] = await world.say(world.ann, "Next.");
    expect([call.text.includes("Old words"), call.text.includes("New words")]).toEqual([false, true]);
  });

  it("leaves the books as they were", async ({ world }) => {
    await retell(world);
    expect(world.sheet().hp).toBe(5);
  });

  it("refuses a turn that the model refused", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "One.");
    await world.say(world.ann, "Two.", [{ text: "No.", stop: "refusal" }]);
    expect((await world.run(world.ann, "retell")).text).toContain("nothing to retell");
    expect(world.claude.calls).toHaveLength(2);
  });
});
