import { describe, expect, it } from "vitest";
import { bodySchema } from "../../src/store/entries.js";
import { viewEntries } from "../../src/store/visibility.js";

const AUDIENCES = ["table", "player", "gm", "dm"];
const GM_AND_DM = ["gm", "dm"];
const ann = { user: "ann", sheetId: "mira", who: "Mira" };

/** For each kind of entry, this gives an example and the audiences that see it whole when it is someone else's. */
const KINDS = {
  message: [{ ...ann, text: "I knock.", startsTurn: true }, AUDIENCES],
  narration: [{ text: "It opens.", outcome: "narrated" }, AUDIENCES],
  event: [{ event: { type: "draftEnded", sheetId: "mira", who: "Mira" }, reported: false }, AUDIENCES],
  summary: [{ from: 1, text: "They came in." }, AUDIENCES],
  journal: [{ key: "k", kind: "place", name: "The inn", text: "Warm." }, AUDIENCES],
  skillUse: [{ ...ann, skill: "pray", arguments: "for rain", text: "The god is false." }, GM_AND_DM],
  note: [{ key: "k", about: "Mira", text: "Fears water.", by: "dm", user: "ann" }, GM_AND_DM],
  steer: [{ key: "k", user: "dee", text: "The cook is a spy." }, GM_AND_DM],
  edit: [{ ...ann, ofTurn: 1, text: "I wait." }, GM_AND_DM],
  engineNote: [{ text: "Mira left.", startsTurn: false }, GM_AND_DM],
  toolCalls: [{ calls: [] }, GM_AND_DM],
  notesTaken: [{ from: 1 }, GM_AND_DM],
  erased: [{}, GM_AND_DM],
  file: [{ skill: "journal", nickname: "a", name: "b.md", text: "Sleeps badly." }, []],
};
const TYPES = bodySchema.options.map(({ shape }) => shape.type.value);

function entryOf(type, whisper = null) {
  return { id: 1, turn: 1, whisper, ref: null, at: 1, body: bodySchema.parse({ type, ...KINDS[type][0] }) };
}
const seenBy = (entry, user) =>
  Object.fromEntries(AUDIENCES.map((audience) => [audience, viewEntries([entry], audience, user)]));
const shownTo = (audiences, entry) =>
  Object.fromEntries(AUDIENCES.map((audience) => [audience, audiences.includes(audience) ? [entry] : []]));

describe("an entry of the table's", () => {
  it.each(TYPES.filter((type) => type !== "skillUse"))("of type %s is seen by its audiences and no other", (type) => {
    const entry = entryOf(type);
    for (const user of ["ben", undefined]) expect(seenBy(entry, user)).toEqual(shownTo(KINDS[type][1], entry));
  });

  it("for a skill's use keeps the skill's body from the players, even from its user", () => {
    const entry = entryOf("skillUse");
    const bodiless = [{ ...entry, body: { ...entry.body, text: "" } }];
    for (const user of ["ann", "ben"])
      expect(seenBy(entry, user)).toEqual({ ...shownTo(GM_AND_DM, entry), table: bodiless, player: bodiless });
  });

  it("for a skill's use that was erased is not seen by the players at all", () => {
    const entry = entryOf("skillUse");
    entry.body.text = "";
    expect(seenBy(entry, "ann")).toEqual(shownTo(GM_AND_DM, entry));
  });

  it.for([
    [{}, 0],
    [{ by: "archivist" }, 0],
    [{ by: "gm" }, 0],
    [{ by: "player" }, 1],
    [{ known: true }, 1],
  ])("that is a note about a player is seen by them only if they know it: %j", ([fields, count]) => {
    const entry = entryOf("note");
    Object.assign(entry.body, fields);
    expect([viewEntries([entry], "player", "ann").length, viewEntries([entry], "player", "ben")]).toEqual([count, []]);
  });
});

describe("an entry in a whisper", () => {
  it.each(TYPES)("of type %s is seen by nobody else, not even a GM", (type) => {
    const entry = entryOf(type, "ann");
    for (const user of ["ben", undefined]) expect(seenBy(entry, user)).toEqual(shownTo([], entry));
  });

  it.each(["message", "narration", "event", "file"])("of type %s is seen by its own player", (type) => {
    expect(viewEntries([entryOf(type, "ann")], "player", "ann")).toEqual([entryOf(type, "ann")]);
  });

  it.each(["toolCalls", "engineNote", "note"])("of type %s is kept even from its own player", (type) => {
    expect(viewEntries([entryOf(type, "ann")], "player", "ann")).toEqual([]);
  });
});
