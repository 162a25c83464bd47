import { describe, expect, it } from "vitest";
import { eraseMessage, eraseUser, wordsOfUser } from "../../src/store/erasure.js";
import { Outbox } from "../../src/store/outbox.js";
import { entryByRef } from "../../src/store/queries.js";
import { nextToSummarise } from "../../src/store/summaries.js";
import { faultIn, message, narration, Story, step } from "../dm/memory/support.js";

const forget = ({ ledger }, at = Date.now()) => [...eraseUser(ledger, { user: "ann", at })];
const everything = ({ ledger }) => JSON.stringify(ledger.selectIncludingRewound("TRUE"));
const summaryOf = ({ ledger }) => ledger.latest("summary", 1, 8)[0].body.text;

describe("a deleted message", () => {
  /** An address is said, searched for, replied to and summarised, and then its message is deleted. */
  function deleteAddress() {
    const story = new Story();
    story.add([message("My address is Larch Lane.")], { ref: "a" });
    story.note("Odo", "Keeps bees, and writes to Larch Lane.");
    story.add([step("search", { query: "larch" }, "Larch Lane", { lookup: "history" }), narration("So.")]);
    story.add([message("Oh?", { replyTo: { ref: "a", text: "My address is Larch Lane." } })]);
    story.walk(7);
    story.add([{ type: "summary", from: 1, text: "They took the road. Mira lives in Larch Lane." }], { turn: 8 });
    eraseMessage(story.ledger, entryByRef(story.ledger, "a"));
    return story;
  }

  it("is erased from every entry that quotes it", () => {
    const story = deleteAddress();
    expect(JSON.stringify(story.ledger.select("TRUE"))).not.toMatch(/larch/i);
  });

  it("leaves a request that the API accepts", () => {
    const story = deleteAddress();
    expect(faultIn(story.request())).toBeUndefined();
  });

  it("costs a summary or a note only the clause that repeats it", () => {
    const story = deleteAddress();
    expect([summaryOf(story), nextToSummarise(story.ledger)]).toEqual(["They took the road. …", undefined]);
    expect(story.ask("Odo?")).toContain("Keeps bees");
  });
});

describe("an edited message", () => {
  function editWeapon() {
    const story = new Story();
    story.add([message("I take the pike.")], { ref: "b" });
    eraseMessage(story.ledger, entryByRef(story.ledger, "b"), message("I take the halberd."));
    return story;
  }

  it("keeps none of its old words", () => {
    expect(JSON.stringify(editWeapon().ledger.select("TRUE"))).not.toMatch(/pike/i);
  });

  it("leaves a summary alone when only a typo is mended", () => {
    const story = new Story();
    story.add([message("I take the hlaberd from Odo.")], { ref: "b" });
    story.walk(8);
    story.add([{ type: "summary", from: 1, text: "Mira took the halberd from Odo." }], { turn: 8 });
    eraseMessage(story.ledger, entryByRef(story.ledger, "b"), message("I take the halberd from Odo."));
    expect(summaryOf(story)).toBe("Mira took the halberd from Odo.");
  });

  it("is recalled by its new words", () => {
    const story = editWeapon();
    story.walk(40);
    expect(story.ask("halberd?")).toContain("I take the halberd");
  });
});

it("erases a player's reason from their checks, whether waiting or closed", () => {
  const story = new Story();
  const check = (id) => ({ id, sheetId: "mira", who: "Mira", dice: "1d20", dc: 10, reason: "my own words" });
  const event = (happened, user) => ({ type: "event", event: happened, reported: false, user });
  story.add(["a", "b"].map((id) => event({ type: "checkAsked", check: check(id) }, "ann")));
  story.add([event({ type: "checkClosed", check: check("a"), rolled: true })]);
  forget(story);
  expect(story.ledger.state.checks).toEqual([{ ...check("b"), reason: "" }]);
  expect(JSON.stringify(story.ledger.select("TRUE"))).not.toContain("own words");
});

it("erases only a player's own words from cards that are not sent yet", () => {
  const story = new Story();
  const outbox = new Outbox(story.ledger.db);
  story.add([message("Run")]);
  outbox.put("echo", 0, { cards: [{ lines: [["Mira", " ▸ Run"]] }] });
  outbox.put("later", 9, { cards: [{ lines: ["Rune of fire"] }] });
  forget(story);
  expect(outbox.pending().map(({ post }) => post.cards[0].lines)).toEqual([[["Mira", " ▸ …"]], ["Rune of fire"]]);
});

describe("a forgotten player", () => {
  it.for([
    ["made from narration alone", "I promise a ruby.", { narrationOnly: true }],
    ["that shares only narrated words with their messages", "The road goes on.", {}],
  ])("costs nothing of a summary %s", ([, said, fields]) => {
    const story = new Story();
    story.add([message(said)]);
    story.walk(8);
    story.add([{ type: "summary", from: 1, text: "A ruby lay on the road.", ...fields }], { turn: 8 });
    forget(story);
    expect(summaryOf(story)).toBe("A ruby lay on the road.");
  });

  it("has their correction taken out of a summary", () => {
    const story = new Story();
    story.add([{ type: "note", key: "k", about: "Mira", text: "Called Zephyrine.", by: "player", user: "ann" }]);
    story.walk(16);
    story.add([{ type: "summary", from: 9, text: "They walked, and Zephyrine led." }], { turn: 16 });
    forget(story);
    expect(everything(story)).not.toContain("Zephyrine");
  });

  it("is no longer quoted, even where an import has dropped the refs", () => {
    const story = new Story();
    story.add([message("Larch Lane.")]);
    story.add([message("Oh?", { user: "ben", replyTo: { ref: "gone", text: "Mira: Larch Lane." } })]);
    forget(story);
    expect(everything(story).match(/Larch|Oh\?/g)).toEqual(["Oh?"]);
  });

  it("loses an answer that came just after, and keeps what they say later", () => {
    const story = new Story();
    story.add([message("said-before")], { whisper: "ann", at: 10 });
    story.add([narration("answer-to-before")], { whisper: "ann", at: 21 });
    story.add([message("said-after"), narration("answer-to-after")], { whisper: "ann", at: 22 });
    forget(story, 20);
    expect(everything(story).match(/[a-z-]+-(before|after)/g)).toEqual(["said-after", "answer-to-after"]);
  });

  it("loses a message whose clock ran ahead of ours", () => {
    const story = new Story();
    story.add([message("from-the-future")], { at: Date.now() + 600_000 });
    forget(story);
    expect(everything(story)).not.toContain("from-the-future");
  });

  it("has no words left to find", () => {
    const story = new Story();
    story.add([message("Hi."), { type: "note", key: "k", about: "Mira", text: "Shy.", by: "dm", user: "ann" }]);
    const found = () => [...wordsOfUser(story.ledger, { user: "ann", at: Date.now() })].flat().length;
    const before = found();
    forget(story);
    expect([before, found()]).toEqual([2, 0]);
  });
});

it("takes a correction's echoes out of a long journal a few at a time, and the correction last", () => {
  const story = new Story();
  const item = (key, more) => ({ type: "journal", key, kind: "person", name: "Odo", text: "Has xxgout.", ...more });
  story.add([item("0", { user: "ann" }), ...Array.from({ length: 350 }, (_, i) => item(`${i}`, { since: 1 }))]);
  const holders = () => story.ledger.select("body LIKE '%xxgout%' ORDER BY id");
  let before = holders();
  for (const _ of eraseUser(story.ledger, { user: "ann", at: Date.now() })) {
    const left = holders();
    expect(before.length - left.length).toBeLessThanOrEqual(100);
    if (left.length) expect(left[0].body.user).toBe("ann");
    before = left;
  }
  expect(before).toEqual([]);
});
