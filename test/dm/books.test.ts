import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { it } from "../support/fixtures.js";
import { skipAhead } from "./memory/support.js";

const part = (name, [{ body }]) => JSON.stringify(body.messages).match(`<${name}.*</${name}>`)[0];
const sheet = (name) => ({ name, hp: 8, stats: { dex: 3 }, about: `${name}'s past.` });

describe("the DM is given", () => {
  it("the party's traits ahead of the history, and its HP after it", async ({ world }) => {
    await world.seat({ "state.json": [sheet("Mira")] });
    const calls = await world.say(world.ann, "On.");
    expect(part("party", calls)).toMatch(/dex 3.*Mira's past/);
    expect(part("books", calls)).toContain("HP 8/8");
    expect(part("books", calls)).not.toContain("dex 3");
  });

  it("a creature's sheet only while the story names it", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "Hello?", [
      tools(["spawn", { name: "Heron", hp: 17, defense: 10, attack: "+1 1d4" }]),
      "It stares.",
    ]);
    expect(part("books", await world.say(world.ann, "On."))).toContain("17/17");
    skipAhead(world.table(), 3);
    const later = part("books", await world.say(world.ann, "On."));
    expect(later).toMatch(/Not named lately.*Heron/);
    expect(later).not.toContain("17/17");
    expect(part("books", await world.say(world.ann, "I call the heron."))).toContain("17/17");
  });

  it.for([
    ["黑田所長", "我問黑田。", true],
    ["會社的打手 2", "打手還在嗎？", true],
    ["會社的打手 2", "我去會社。", false],
    ["Captain Orne", "I greet Orne.", true],
    ["The Grey Thug", "I watch the thugs.", true],
    ["The Grey Thug", "I watch the door.", false],
  ])("the sheet of %s after %s: %s", async ([name, line, isGiven], { world }) => {
    await world.seat();
    await world.say(world.ann, "Hello?", [tools(["spawn", { name, hp: 17, defense: 10 }]), "It stares."]);
    skipAhead(world.table(), 4);
    expect(part("books", await world.say(world.ann, line)).includes("17/17")).toBe(isGiven);
  });

  it("word of a rewind, in the next turn alone", async ({ world }) => {
    await world.seat();
    for (const line of ["One.", "Two."]) await world.say(world.ann, line);
    await world.run(world.gm, "rewind");
    await world.press(world.gm, "Rewind");
    expect(part("books", await world.say(world.ann, "Again."))).toContain("Rewound");
    expect(part("books", await world.say(world.ann, "On."))).not.toContain("Rewound");
  });

  it("no tool for personal files where no skill keeps any", async ({ world }) => {
    await world.seat();
    const [{ body }] = await world.say(world.ann, "On.");
    expect(body.tools.map(({ name }) => name).filter((name) => ["read", "write"].includes(name))).toEqual(["read"]);
  });
});

it("the summariser is shown what led to a telling, and nothing that a player typed", async ({ world }) => {
  await world.seat();
  await world.say(world.ann, "zqline", ["A fork.\n\n1. Go left\n2. Go right"]);
  await world.press(world.ann, "Go left");
  await world.run(world.ann, "roll", { arguments: "1d6 zqcomment" });
  await world.run(world.ann, "rest");
  skipAhead(world.table(), 4);
  await world.say(world.ann, "On.");
  const { text } = world.claude.backgroundCalls.find(({ body }) => body.system.includes("You keep the record"));
  expect(text).toMatch(/Mira chose: Go left.*Mira used \/rest.*1d6/s);
  expect(text).not.toContain("zq");
});
