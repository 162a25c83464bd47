import { describe, expect } from "vitest";
import { skipAhead } from "../dm/memory/support.js";
import { tools } from "../stand-ins/claude.js";
import { remember } from "../support/calls.js";
import { it } from "../support/fixtures.js";

describe("/lookup", () => {
  async function lookUp(world, query) {
    await world.seat({
      "references/public/rules.md": "# Grappling\nHold on tight.\n# 游泳\n每回合擲一次體能。",
      "references/plot.md": "The grappling champion is the murderer.",
      "references/public/scan.pdf": Buffer.from([0, 255, 254, 0, 200]),
    });
    return (await world.run(world.ann, "lookup", { query })).text;
  }

  it("finds a public reference by an inflected word, and only the section that has it", async ({ world }) => {
    const found = await lookUp(world, "how do I grapple?");
    expect(found).toContain("Hold on tight");
    expect(found).not.toContain("體能");
  });

  it("finds a section by Chinese words", async ({ world }) => {
    expect(await lookUp(world, "怎麼游泳")).toContain("體能");
  });

  it("finds nothing outside public/", async ({ world }) => {
    expect(await lookUp(world, "how do I grapple?")).not.toContain("murderer");
  });

  it("names a file that it cannot search", async ({ world }) => {
    expect(await lookUp(world, "how do I grapple?")).toContain("scan.pdf");
  });
});

describe("/memory", () => {
  async function notesSeenBy(world, who) {
    await world.seat();
    await world.say(world.ann, "Hi.", [
      tools(remember("Mira", "fears water", true), remember("Mira", "is cursed"), remember("Odo", "a traitor")),
    ]);
    await world.whisper(world.ann, "Psst.", [tools(remember("Odo", "her father", true), remember("Mira", "doomed"))]);
    await world.run(world.ben, "join", { name: "Odo" });
    return (await world.run(who, "memory")).text.match(/fears water|is cursed|a traitor|her father|doomed/g);
  }

  it("shows a player only what they know of the notes about them and from their whispers", async ({ world }) => {
    expect(await notesSeenBy(world, world.ann)).toEqual(["her father", "fears water"]);
  });

  it("shows nothing to a player who takes the name that notes are about", async ({ world }) => {
    expect(await notesSeenBy(world, world.ben)).toBeNull();
  });

  it("shows a GM every note but those from another's whisper", async ({ world }) => {
    expect(await notesSeenBy(world, world.gm)).toEqual(["a traitor", "is cursed", "fears water"]);
  });

  it("gives the DM a correction in place of the note", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "Hi.", [tools(remember("Mira", "fears water", true)), "Hi."]);
    await world.run(world.ann, "memory");
    await world.finished(world.discord.submit(await world.press(world.ann, "Correct 1"), { note: "fears heights" }));
    const [call] = await world.say(world.ann, "On.");
    expect(call.text).toContain('by=\\"player\\">fears heights');
    expect(call.text).not.toContain("fears water");
  });
});

describe("a correction", () => {
  async function correct(world, who, note) {
    await world.run(who, "memory");
    await world.finished(world.discord.submit(await world.press(who, "Correct 1"), { note }));
  }

  /** Turn 1 names Mira's sister, and notes this. The summariser repeats a correction, or else the name. */
  async function meetSister(world, note) {
    await world.seat();
    world.claude.background = ({ text }) =>
      /<correction [^>]*>([^<]*)/.exec(text)?.[1] ?? (text.includes("Elsa") ? "Her sister is Elsa." : "They walked.");
    await world.say(world.ann, "Hi.", [tools(note), "Mira's sister Elsa waves."]);
  }

  async function recapAtTurn12(world, who) {
    skipAhead(world.table(), 11 - world.table().ledger.lastTurn);
    await world.say(world.ann, "On.");
    return (await world.run(who, "recap")).text;
  }

  it("is listed in its author's recap while that still quotes the old words", async ({ world }) => {
    await meetSister(world, remember("Mira", "Her sister is Elsa.", true));
    await correct(world, world.ann, "Her sister is Ilse.");
    world.claude.background = () => ({ status: 529 });
    expect((await world.run(world.ann, "recap")).text).toMatch(/Corrected since.*Ilse/);
    expect((await world.run(world.ben, "recap")).text).not.toContain("Ilse");
  });

  it("reaches a summary that is written later", async ({ world }) => {
    await meetSister(world, remember("Mira", "Her sister is Elsa.", true));
    await correct(world, world.ann, "Her sister is Ilse.");
    expect((await recapAtTurn12(world, world.ben)).match(/Elsa|Ilse/g)).toEqual(["Ilse"]);
  });

  it("has an earlier summary written again, once", async ({ world }) => {
    await meetSister(world, remember("Mira", "Her sister is Elsa.", true));
    expect(await recapAtTurn12(world, world.ben)).toContain("Elsa");
    const before = world.claude.backgroundCalls.length;
    await correct(world, world.ann, "Her sister is Ilse.");
    expect((await world.run(world.ben, "recap")).text.match(/Elsa|Ilse/g)).toEqual(["Ilse"]);
    await world.say(world.ann, "On.");
    expect(world.claude.backgroundCalls).toHaveLength(before + 1);
  });

  it("of a secret note passes on a narrated name's new spelling and nothing else", async ({ world }) => {
    await meetSister(world, remember("Mira", "Her sister Elsa is a hidden-spy."));
    await correct(world, world.gm, "Her sister Ilse is a hidden-spy.");
    expect(await recapAtTurn12(world, world.ann)).toContain("Ilse");
    expect(world.claude.backgroundCalls.map(({ text }) => text).join()).not.toContain("hidden-");
  });

  it("of a secret note stays secret", async ({ world }) => {
    await meetSister(world, remember("Mira", "Her sister Elsa is a spy."));
    await correct(world, world.gm, "Her hidden-cousin is a spy.");
    const seen = [await recapAtTurn12(world, world.ann), (await world.run(world.ann, "memory")).text];
    expect([...seen, ...world.claude.backgroundCalls.map(({ text }) => text)].join()).not.toContain("hidden-");
  });
});

describe("/recap", () => {
  const asked = (world) => world.claude.backgroundCalls.at(-1).text;

  it("is told once for all who ask, from narration without the choices that were offered", async ({ world }) => {
    await world.seat();
    const narrations = [
      "Two doors.\n\n1. offered-left\n2. offered-right\n\nWhich one?",
      "門開了。選項：1. offered甲 2. offered乙",
    ];
    for (const narration of [...narrations, "A sign says:\n- keep out\n- no dogs\nIt creaks."])
      await world.say(world.ann, "I offered this.", [narration]);
    world.claude.background = () => "# Doors\nThey went in.";
    for (const who of [world.ann, world.gm])
      expect((await world.run(who, "recap")).text).toBe("## The story so far\n\n**turns 1–3** They went in.");
    expect(world.claude.backgroundCalls).toHaveLength(1);
    expect(asked(world).split("<turn ").slice(1).join()).toMatch(/^(?!.*offered).*Two doors.*門開了.*no dogs/s);
  });

  it("tells a player who was away what they missed, in outline if the model fails", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "Bye.", ["She dozes off."]);
    for (const narration of [
      "A knock shakes the dust from every rafter of the inn. It is loud.",
      "A fight.",
      "A fire.",
    ])
      await world.say(world.ben, "And?", [narration]);
    world.claude.background = () => ({ status: 529 });
    const { text } = await world.run(world.ann, "recap");
    expect(text).toMatch(/What you missed.*A knock.*A fire.*only an outline/s);
    expect(text + asked(world)).not.toContain("dozes");
    expect(text).not.toContain("loud");
    expect((await world.press(world.ann, "whole story")).text).toContain("dozes");
  });

  it("takes someone who only rolled to have been there", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "Hello.");
    for (const line of ["One.", "Two."]) await world.say(world.ben, line);
    await world.say(world.ann, "!r 1d20");
    await world.say(world.ben, "Three.");
    expect((await world.run(world.ann, "recap")).text).toContain("The story so far");
  });

  it("tells many long summaries again as one", async ({ world }) => {
    await world.seat();
    const { ledger } = world.table();
    skipAhead(world.table(), 26);
    for (const turn of [8, 16, 24])
      ledger.append([{ type: "summary", from: turn - 7, text: "Long. ".repeat(120) }], { turn });
    world.claude.background = () => "Short.";
    expect((await world.run(world.ann, "recap")).text).toBe("## The story so far\n\n**turns 1–26** Short.");
    expect(asked(world).match(/<summary |<turn /g)).toHaveLength(5);
  });
});
