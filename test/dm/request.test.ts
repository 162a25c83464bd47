import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { nextToSummarise, storyUpTo } from "../../src/store/summaries.js";
import { faultIn, message, narration, Story, step } from "./memory/support.js";

describe("a request", () => {
  function summarised() {
    const story = new Story();
    story.walk(600);
    for (let job = nextToSummarise(story.ledger); job; job = nextToSummarise(story.ledger))
      story.add([{ type: "summary", from: job.from, text: "S" }], { turn: job.through });
    return story;
  }

  it("covers every turn once, in few summaries", () => {
    const story = summarised();
    const stretches = storyUpTo(story.ledger, 600).map(({ body, turn }) => `${body.from}-${turn}`);
    expect(stretches).toEqual(["1-512", "513-576", "577-584", "585-592", "593-600"]);
  });

  it("holds the turns that no summary covers, and the last four that one does", () => {
    const story = new Story();
    for (let turn = 1; turn <= 19; turn++) story.add([message("On."), narration(`Mile m${turn}x.`)]);
    const miles = () => story.ask("On.").match(/(?<=m)\d+(?=x)/g);
    expect(miles()).toHaveLength(19);
    story.add([{ type: "summary", from: 1, text: "S" }], { turn: 8 });
    story.add([{ type: "summary", from: 9, text: "S" }], { turn: 16 });
    expect(miles().join(" ")).toBe("13 14 15 16 17 18 19");
  });

  it("does not count the untold rounds of a fight among those four", () => {
    const story = new Story();
    story.walk(2, "Before the fight.");
    for (let round = 0; round < 6; round++) story.add([message("I swing."), narration("", "untold")]);
    story.add([{ type: "summary", from: 1, text: "S" }], { turn: 8 });
    expect(story.ask("On.").match(/Before the fight/g)).toHaveLength(2);
  });

  it("holds fewer turns when the cache has gone cold", () => {
    const held = (minutes) => {
      const story = new Story();
      for (let i = 0; i < 12; i++) story.add([message("On."), narration("A mile.")], { at: i * minutes * 60_000 });
      story.add([{ type: "summary", from: 1, text: "S" }], { turn: 8 });
      return story.ask("On.", { at: 12 * minutes * 60_000 }).match(/A mile/g).length;
    };
    expect([held(1), held(360)]).toEqual([8, 4]);
  });

  it("keeps the calls of only the last two summarised turns that made any", () => {
    const story = new Story();
    for (let turn = 1; turn <= 8; turn++)
      story.add([message("On."), step("roll", { reason: `r${turn}x` }, "12"), narration(`Mile m${turn}x.`)]);
    story.add([{ type: "summary", from: 1, text: "S" }], { turn: 8 });
    expect(story.ask("On.").match(/[rm]\d(?=x)/g)).toEqual(["m5", "m6", "r7", "m7", "r8", "m8"]);
  });

  it("begins as the one before it did, so that the cache holds it", () => {
    const story = summarised();
    const blocks = () => story.request().messages.flatMap(({ content }) => content.map(({ text }) => text));
    story.add([message("First.")]);
    const cached = blocks().slice(0, -1);
    story.add([narration("Told.")]);
    story.add([message("Second.")]);
    expect(blocks().slice(0, cached.length)).toEqual(cached);
  });

  it.each([
    ["care", 1],
    ["rest", 0],
  ])("after its turn has left the request, holds the skill %s %i times", (name, times) => {
    const story = new Story();
    const body = `${"Sleep well. ".repeat(400)}LAST-RULE`;
    story.add([message("Help."), step("skill", { name }, body, { skill: { name, arguments: "" } }), narration("Yes.")]);
    story.walk(60);
    expect(story.ask("On.").split("LAST-RULE")).toHaveLength(times + 1);
  });

  it("holds nothing old at the full shrink", () => {
    const story = new Story();
    story.note("Mira", "fears deep water");
    story.walk(5);
    expect(story.ask("Onward.", { shrink: 6 })).not.toMatch(/We walk|fears/);
  });

  it.each([
    [1, false],
    [20, true],
    [600, false],
  ])("at %i minutes a turn, caches for an hour: %s", (minutes, hourly) => {
    const story = new Story();
    for (let i = 0; i < 12; i++) story.add([message("On."), narration("On.")], { at: i * minutes * 60_000 });
    expect(story.ask("On.", { at: 12 * minutes * 60_000 }).includes('"ttl":"1h"')).toBe(hourly);
  });

  it("fits 100,000 bytes, valid and with the newest message, whatever the ledger holds", () => {
    const text = fc
      .tuple(fc.constantFrom("word ", "長", "<", "\u0001", "😀"), fc.constantFrom(1, 300, 4000, 40_000))
      .map(([unit, times]) => unit.repeat(times));
    const body = fc.oneof(
      text.map((words) => [message(words)]),
      text.map((words) => [narration(words)]),
      text.map((words) => Array(150).fill(message(words.slice(0, 400), { startsTurn: false }))),
      fc
        .tuple(fc.constantFrom("read", "skill", "roll"), text)
        .map(([name, it]) => [step(name, { name: "rest", it }, it)]),
      text.map((words) =>
        Array.from({ length: 70 }, (_, i) => ({
          type: "note",
          key: `${i}`,
          about: "Mira",
          text: words.slice(0, 1000),
          by: "dm",
        })),
      ),
    );
    const whisper = fc.constantFrom(null, "ann");
    const history = fc.array(fc.tuple(body, whisper), { maxLength: 25, size: "max" });
    fc.assert(
      fc.property(history, fc.array(text, { maxLength: 11 }), text, whisper, (played, results, document, asking) => {
        const story = new Story();
        story.campaign = { ...story.campaign, documents: [{ name: "CLAUDE.md", text: document }] };
        for (const [bodies, user] of played) story.add(bodies, { whisper: user });
        story.add([message("NEWEST word")], { whisper: asking });
        const steps = results.flatMap((content, i) => [
          { role: "assistant", content: [{ type: "tool_use", id: `r${i}`, name: "read", input: { content } }] },
          { role: "user", content: [{ type: "tool_result", tool_use_id: `r${i}`, content }] },
        ]);
        const request = story.request({ whisper: asking, steps });
        expect(Buffer.byteLength(JSON.stringify(request))).toBeLessThan(99_800);
        expect(JSON.stringify(request).includes("NEWEST")).toBe(true);
        expect(faultIn(request)).toBeUndefined();
      }),
      { numRuns: 40 },
    );
  });
});

describe("a whisper's request", () => {
  function whispered(count) {
    const story = new Story();
    for (let n = 1; n <= count; n++) story.add([message(`psst${n}`), narration("I see.")], { whisper: "ann" });
    return (text) => story.ask(text, { whisper: "ann" }).match(/psst\d+/g);
  }

  it("holds the latest 16 to 23 whispers", () => {
    expect(whispered(39)("Well?")).toEqual(Array.from({ length: 23 }, (_, i) => `psst${17 + i}`));
    expect(whispered(40)("Well?")).toEqual(Array.from({ length: 16 }, (_, i) => `psst${25 + i}`));
  });

  it("recalls an older whisper by its words", () => {
    expect(whispered(40)("psst3").filter((word) => word === "psst3")).toHaveLength(2);
  });
});
