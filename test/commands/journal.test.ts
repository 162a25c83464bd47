import { describe, expect } from "vitest";
import { historyLines } from "../../src/store/history-file.js";
import { skipAhead } from "../dm/memory/support.js";
import { tools } from "../stand-ins/claude.js";
import { remember } from "../support/calls.js";
import { it } from "../support/fixtures.js";

const item = (kind, name, text, more) => ({ kind, name, text, turn: 1, done: false, ...more });
const MINERS = item("quest", "The miners", "Bring up nine miners.");
const ODO = item("person", "Odo", "Keeps the ferry.", { turn: 2 });

function archivistSays(world, ...journal) {
  world.claude.background = ({ body }) =>
    body.system.includes("archivist") ? JSON.stringify({ journal, notes: [] }) : "# Down the Mine\nThey went down.";
}
const journalOf = async (world, channel) => (await world.run(world.ben, "journal", {}, channel)).text;
const chronicleOf = async (world, format) =>
  (await world.run(world.ben, "chronicle", { format })).answers.at(-1).attachments[0].data.toString();

async function correct(world, who, button, values) {
  await world.run(who, "journal");
  return world.finished(world.discord.submit(await world.press(who, button), values));
}

async function twoTurns(world, tree) {
  await world.seat(tree);
  await world.say(world.ann, "We take the job.");
  await world.say(world.ann, "We meet Odo.");
  archivistSays(world, MINERS, ODO);
}

describe("/journal", () => {
  it("is brought up to date by one call when asked, from the table's view alone", async ({ world }) => {
    await world.seat({
      "CLAUDE.md": "HIDDEN plot.",
      ".claude/skills/pray/SKILL.md": "---\ndescription: Pray.\n---\nHIDDEN",
    });
    const secrets = tools(
      remember("Odo", "Odo is HIDDEN", true),
      ["roll", { dice: "1d20", reason: "HIDDEN", secret: true }],
      ["deadline", { name: "HIDDEN", minutes: 5, secret: true }],
      ["skill", { name: "pray" }],
    );
    await world.say(world.ann, "We take the job.", [secrets, "Odo nods."]);
    await world.whisper(world.ann, "HIDDEN");
    await world.say(world.ann, "We go.");
    expect(world.claude.backgroundCalls).toEqual([]);
    archivistSays(world, MINERS, ODO);
    const shown = await journalOf(world);
    expect(shown).toMatch(/Quests.*The miners.*open, came up in turn 1.*People.*Odo.*turn 2/s);
    expect(await journalOf(world)).toBe(shown);
    expect(world.claude.backgroundCalls.map(({ text }) => text.match(/HIDDEN|Odo nods/g))).toEqual([["Odo nods"]]);
  });

  it("gives the DM a thread until it is finished, and rewinds and branches with the story", async ({ world }) => {
    await twoTurns(world);
    await journalOf(world);
    expect((await world.say(world.ann, "Up they come."))[0].text).toContain("Bring up nine miners.");
    archivistSays(world, { ...MINERS, text: "All nine are safe.", turn: 3, done: true });
    expect(await journalOf(world)).toMatch(/✅.*All nine are safe.*finished, came up in turn 1/);
    expect((await world.say(world.ann, "On."))[0].text).not.toContain("The miners");
    archivistSays(world);
    expect(await journalOf(world, await world.branch({ name: "before", turn: 2 }))).toMatch(/Bring up nine.*open/);
    await world.rewind({ turn: 1 });
    expect(await journalOf(world)).toContain("Nothing is written");
  });

  it("drops what came from a telling that was replaced", async ({ world }) => {
    await twoTurns(world);
    await journalOf(world);
    await world.run(world.gm, "retell");
    archivistSays(world, MINERS);
    expect((await journalOf(world)).match(/The miners|Odo/g)).toEqual(["The miners"]);
  });

  it("keeps a correction against the archivist, until its author is forgotten", async ({ world }) => {
    await twoTurns(world);
    await correct(world, world.ann, "Correct 1", { name: "Quillon's crew", text: "Bring up ten zebras.", done: "no" });
    await correct(world, world.ben, "Correct 2", { name: "Odo", text: "" });
    expect((await world.say(world.ann, "On."))[0].text).toMatch(/a player's wording\): Bring up ten zebras/);
    archivistSays(world, ODO, item("quest", "Quillon's crew", "Nine were found.", { done: true }));
    const corrected = await journalOf(world);
    expect(corrected).toMatch(/1\\?\. ✅.*Quillon.*ten zebras.*finished, came up in turn 1, corrected by ann$/m);
    expect(corrected).not.toMatch(/Odo|miners/);
    await world.run(world.ann, "forget");
    await world.press(world.ann, "Erase");
    expect(await journalOf(world)).toContain("Nine were found.");
    expect([...historyLines(world.table())].join()).not.toMatch(/Quillon|zebras/);
  });

  it("loses the words of a deleted line that the archivist repeated", async ({ world }) => {
    await world.seat();
    const line = world.discord.say(world.channel, world.ann, "I live in Larch Lane.");
    await world.settle();
    archivistSays(world, item("place", "Larch Lane", "A quiet street; Mira lives in Larch Lane."));
    await journalOf(world);
    world.discord.delete(line);
    await world.settle();
    expect((await journalOf(world)).match(/Larch|quiet street/g)).toEqual(["quiet street"]);
  });

  it("shows what it has while the model fails or answers oddly, and reads those turns later", async ({ world }) => {
    await twoTurns(world);
    await journalOf(world);
    await world.say(world.ann, "I promise Pim a boat.");
    for (const reply of [{ status: 529 }, "The party travelled on."]) {
      world.claude.background = () => reply;
      expect(await journalOf(world)).toMatch(/The miners.*from turn 3 on has not been read/s);
    }
    archivistSays(world, item("promise", "A boat for Pim", "Mira promised one.", { turn: 99 }));
    expect(await journalOf(world)).toMatch(/A boat for Pim.*open, came up in turn 3(?!.*not been read)/s);
    expect(world.claude.backgroundCalls.at(-1).text).toContain("I promise Pim");
  });

  it("can be kept by hand with no key, by players and not by watchers", async ({ world }) => {
    world.env.ANTHROPIC_API_KEY = undefined;
    await world.seat();
    skipAhead(world.table(), 2);
    await world.run(world.ann, "journal");
    await world.press(world.ann, "Add");
    const form = await world.press(world.ann, "Debt");
    const add = (values) => world.finished(world.discord.submit(form, { name: "Odo's ale", text: "2 cp", ...values }));
    expect((await add({ done: "" })).text).toMatch(/Odo's ale.*2 cp.*by ann/);
    expect(await journalOf(world)).toMatch(/Promises and debts.*Odo.*open, came up in turn 2.*No model/s);
    expect((await correct(world, world.ben, "Correct 1", { name: "Ale", text: "1 cp", done: "?" })).text).toContain(
      "yes or no",
    );
    await world.run(world.ben, "leave");
    expect((await world.run(world.ben, "journal")).answers[0].buttons).toEqual([]);
  });

  it("opens a thread again that is added under a finished one's name", async ({ world }) => {
    await twoTurns(world);
    archivistSays(world, { ...MINERS, done: true });
    await world.run(world.ann, "journal");
    await world.press(world.ann, "Add");
    const again = { name: "The miners", text: "Two more are below.", done: "no" };
    await world.finished(world.discord.submit(await world.press(world.ann, "Quest"), again));
    expect(await journalOf(world)).toMatch(/Two more.*open/);
  });

  it("finishes a player's own quest, even reopened, and under another kind and spelling", async ({ world }) => {
    await twoTurns(world);
    archivistSays(world);
    await world.run(world.ann, "journal");
    await world.press(world.ann, "Add");
    const quest = { name: "Who cut the rope?", text: "Find out.", done: "yes" };
    await world.finished(world.discord.submit(await world.press(world.ann, "Quest"), quest));
    await correct(world, world.ann, "Correct 1", { ...quest, done: "no" });
    await world.say(world.ann, "So it was Venn.");
    archivistSays(world, item("promise", "Who cut the rope", "Venn did.", { done: true }));
    expect((await journalOf(world)).match(/(?:✅|🔸).*/g)).toEqual([
      expect.stringMatching(/✅.*Find out\. → Venn did/),
    ]);
  });

  it("catches up on an older campaign from its summaries, in one call", async ({ world }) => {
    await world.seat();
    const { ledger } = world.table();
    skipAhead(world.table(), 64);
    const [summary, read] = [
      { type: "summary", from: 1, text: "Venn hired them." },
      { type: "notesTaken", from: 57 },
    ];
    ledger.append([summary, read], { turn: 64 });
    archivistSays(world, MINERS);
    expect(await journalOf(world)).toMatch(/The miners(?!.*not been read)/s);
    expect(world.claude.backgroundCalls.map(({ text }) => text.includes("Venn hired them."))).toEqual([true]);
  });

  it("pages a long section, and bounds what the DM is given", async ({ world }) => {
    await world.seat();
    const many = (kind, from) =>
      Array.from({ length: 12 }, (_, i) => item(kind, `${kind} ${from + i}`, "x".repeat(400)));
    for (let batch = 0; batch < 5; batch++) {
      await world.say(world.ann, "On.");
      archivistSays(world, ...many("quest", 12 * batch), ...many("person", 12 * batch));
      await journalOf(world);
    }
    const seen = async () => (await world.press(world.ben, "More: People")).text.match(/person \d+/g);
    const people = [...(await journalOf(world)).matchAll(/person \d+/g)].flat();
    for (let page = 0; page < 4; page++) people.push(...(await seen()));
    expect([people.length, new Set(people).size]).toEqual([60, 60]);
    const [threads] = /<journal>\\n.*<\/journal>/.exec((await world.say(world.ann, "On."))[0].text);
    expect(threads.match(/open quest/g)).toHaveLength(40);
    expect(threads.length).toBeLessThan(4400);
  });
});

it("gives the chronicle the campaign's title, named chapters and the journal", async ({ world }) => {
  await twoTurns(world, { "CLAUDE.md": "# The Salt Stair\nA mine." });
  archivistSays(world, MINERS, item("person", "<b>Odo</b>", `Knows <@${world.ann.id}>.`));
  expect(await chronicleOf(world, "markdown")).toMatch(/^# The Salt Stair\n+## Chapter 1 · The story goes on/);
  skipAhead(world.table(), 5);
  await world.say(world.ann, "On.");
  const page = await chronicleOf(world, "html");
  expect(page).toMatch(/<h1>The Salt Stair.*<h2>Chapter 1 · Down the Mine.*The journal.*The miners/s);
  expect(page).toContain("&lt;b&gt;Odo&lt;/b&gt;</b> Knows @Mira.");
  expect(await chronicleOf(world, "jsonl")).toContain('"turn":1,"type":"journal","kind":"quest","done":false');
});
