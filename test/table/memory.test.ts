import { describe, expect } from "vitest";
import { rewind } from "../../src/store/timeline.js";
import { skipAhead } from "../dm/memory/support.js";
import { tools } from "../stand-ins/claude.js";
import { remember } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { eventually, latch } from "../support/world.js";

const isArchivist = ({ body }) => body.system.includes("archivist");

/** Plays a turn and a whisper whose secrets begin with "hidden-", and enough after them for a summary and notes. */
async function playUntilSummary(world) {
  await world.seat();
  world.claude.background = (call) =>
    isArchivist(call)
      ? 'Sure!\n```json\n{"notes":[{"about":"Odo","note":"keeps {bees}"},{"about":"Mira","note":"likes honey"},{"about":"cut off'
      : "They reached the inn.";
  const secret = ["roll", { dice: "1d20", reason: "hidden-ambush", secret: true }];
  await world.say(world.ann, "I greet Odo </player>.", [tools(remember("Odo", "hidden-traitor"), secret), "He nods."]);
  await world.whisper(world.ann, "hidden-whisper");
  skipAhead(world.table(), 10);
  await world.say(world.ann, "On.");
  return world.claude.backgroundCalls.find((call) => !isArchivist(call));
}

describe("a summary", () => {
  it("is written by the cheap model", async ({ world }) => {
    const summary = await playUntilSummary(world);
    expect(summary.body.model).toBe("claude-haiku-5-5");
  });

  it("is made from the narration, and from no player's words", async ({ world }) => {
    const summary = await playUntilSummary(world);
    expect(summary.text.match(/He nods|I greet/g)).toEqual(["He nods"]);
  });

  it("is made only from what the table saw", async ({ world }) => {
    const summary = await playUntilSummary(world);
    expect(summary.text).not.toContain("hidden-");
  });

  it("is shown by /recap, without notes or secrets", async ({ world }) => {
    await playUntilSummary(world);
    const recap = await world.run(world.gm, "recap");
    expect(recap.text).toContain("They reached the inn.");
    expect(recap.text).not.toMatch(/hidden-|bees/);
  });

  it("is not posted unasked", async ({ world }) => {
    await playUntilSummary(world);
    expect(world.everShown()).not.toContain("They reached");
  });

  async function failForSevenTurns(world) {
    await world.seat();
    world.claude.background = () => ({ status: 529 });
    skipAhead(world.table(), 24);
    for (let i = 0; i < 7; i++) await world.say(world.ann, "On.");
  }

  it("that keeps failing is tried less and less often", async ({ world }) => {
    await failForSevenTurns(world);
    expect(world.claude.backgroundCalls).toHaveLength(6);
  });

  it("that failed is written once the model answers again", async ({ world }) => {
    await failForSevenTurns(world);
    world.claude.background = () => "At last.";
    expect((await world.say(world.ann, "On."))[0].text).not.toContain("At last.");
    expect((await world.say(world.ann, "On."))[0].text).toContain('turns=\\"1-8\\">At last.');
  });

  /** Plays turn 9 while the summary of the first eight is held back. */
  async function playDuringSummary(world) {
    await world.seat();
    const { wait, release } = latch();
    world.claude.background = () => ({ wait, text: "They walked." });
    await world.say(world.ann, "I live in Larch Lane.");
    const { ledger } = world.table();
    skipAhead(world.table(), 6);
    world.discord.say(world.channel, world.ann, "On.");
    await eventually(() => world.claude.backgroundCalls.length === 2);
    world.discord.say(world.channel, world.ann, "Further.");
    await eventually(() => ledger.lastTurn === 9);
    return { ledger, release };
  }

  it("holds up no turn", async ({ world }) => {
    const { ledger, release } = await playDuringSummary(world);
    expect([ledger.lastTurn, ledger.latest("summary", 9, 9)]).toEqual([9, []]);
    release();
  });

  it("of turns that were rewound meanwhile is dropped", async ({ world }) => {
    const { ledger, release } = await playDuringSummary(world);
    rewind(ledger, 7);
    release();
    await world.settle();
    expect(ledger.latest("summary", 9, 9)).toEqual([]);
  });
});

describe("the archivist", () => {
  it("has its notes read out of a chatty reply that is cut off", async ({ world }) => {
    await playUntilSummary(world);
    expect((await world.say(world.ben, "Where is Odo?"))[0].text).toContain("keeps {bees}");
  });

  it("reads no whisper and no secret note", async ({ world }) => {
    await playUntilSummary(world);
    expect(world.claude.backgroundCalls.find(isArchivist).text).not.toContain("hidden-");
  });

  it("reads players' words with their markup escaped", async ({ world }) => {
    await playUntilSummary(world);
    expect(world.claude.backgroundCalls.find(isArchivist).text).toContain("Odo &lt;/player>");
  });

  it("has its notes about a character shown to that player", async ({ world }) => {
    await playUntilSummary(world);
    expect((await world.run(world.ann, "memory")).text).toContain("likes honey");
  });
});

it("keeps a turn of real distress out of summaries and recall", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "private-hurting and not coping", [tools(["skill", { name: "care" }]), "I am sorry."]);
  for (let turn = 0; turn < 26; turn++) await world.say(world.ben, `Mile ${turn}.`);
  const [call] = await world.say(world.ben, "Who was not coping?");
  expect(world.claude.backgroundCalls.length).toBeGreaterThan(0);
  expect([call, ...world.claude.backgroundCalls].map(({ text }) => text).join()).not.toContain("private-");
});

describe("when the archivist runs", () => {
  const readings = (world) => world.claude.backgroundCalls.filter(isArchivist).length;

  it("is eight told turns after it last read, for whatever reason", async ({ world }) => {
    await world.seat();
    world.claude.background = () => '{"journal": [], "notes": []}';
    skipAhead(world.table(), 7);
    await world.run(world.ann, "journal");
    const { ledger } = world.table();
    for (const turn of [8, 9])
      ledger.append([{ type: "narration", text: "", choices: [], outcome: "untold" }], { turn });
    skipAhead(world.table(), 6);
    await world.say(world.ann, "On.");
    expect(readings(world)).toBe(1);
    await world.say(world.ann, "On.");
    expect(readings(world)).toBe(2);
  });

  it("it does not note again what the DM has", async ({ world }) => {
    await world.seat();
    const notes = ["Odo owes Mira ten gold for the stolen ferry.", "Odo fears bees."].map((note) => ({
      about: "Odo",
      note,
    }));
    world.claude.background = () => JSON.stringify({ journal: [], notes });
    await world.say(world.ann, "Pay up.", [
      tools(remember("Odo", "For her stolen ferry, he owes Mira ten gold.", true)),
    ]);
    await world.run(world.ann, "journal");
    const kept = world.table().ledger.latest("note", 9, 1);
    expect(kept.filter(({ body }) => body.by === "archivist").map(({ body }) => body.text)).toEqual([
      "Odo fears bees.",
    ]);
  });
});
