import { describe, expect, it } from "vitest";
import { parseCharacter } from "../../src/campaign/sheets/reading.js";
import { isCombatEvent } from "../../src/game/combat/schema.js";
import { eventSchema } from "../../src/game/event-schema.js";
import { newCharacter } from "../../src/game/sheet.js";
import { viewEvent, viewEvents, viewSheet, viewState } from "../../src/game/view.js";
import { verbatim } from "../../src/text/language.js";
import { agree, Books, rules } from "./books.js";

const AUDIENCES = ["table", "player", "gm", "dm"];
const withNewField = (value) => ({ ...value, addedLater: "UNLISTED" });

/** Plays a game in which every type of event happens, and which ends with a consent request waiting. */
function playEverything() {
  const books = new Books();
  books.add([
    { type: "created", sheet: newCharacter(parseCharacter({ hp: 9 }, rules), "Cat", "Cat") },
    { type: "draftEnded", sheetId: "Cat", who: "Cat" },
  ]);
  books.do("rest", { who: "Mira" });
  books.do("deadline", { name: "The tide", minutes: 60 });
  books.performAgreed("edit", {
    who: "Mira",
    name: "Zed",
    about: "A scout.",
    defense: 11,
    attacks: { bow: "+1, 1d4" },
    reason: "",
  });
  books.do("give", { from: "Zed", to: "Bram", item: "torch" });
  books.do("condition", { who: "Zed", name: "soaked" });
  books.do("pay", { from: "Bram", to: "Odo", amount: "5 cp" });
  agree(books);
  for (const dc of [9, 10]) books.do("roll", { dice: "1d20", who: "Zed", dc, ask: true });
  books.do("spawn", { name: "Rat", hp: 37, defense: 12 });
  books.do("fight", { step: "start" });
  books.do("spawn", { name: "Bat", hp: 1, defense: 1 });
  books.do("fight", { step: "next", who: books.current });
  books.do("fight", { step: "leave", who: "Bat" });
  books.do("damage", { who: "Rat", amount: "1d4" });
  books.do("fight", { step: "end" });
  books.do("die", { who: "Rat" });
  books.add([
    { type: "cameBack", sheetId: "Cat", who: "Cat" },
    { type: "system", sheetId: "Cat", who: "Cat", set: {}, note: verbatim("wakes"), reason: "" },
    { type: "noted", text: verbatim("Left to the DM.") },
  ]);
  books.do("pay", { from: "Bram", to: "Odo", amount: "1 cp" });
  return books;
}

describe.each(AUDIENCES)("a new field is secret from the audience %s", (audience) => {
  it.each(["Zed", "Rat"])("on the sheet of %s", (name) => {
    const sheet = playEverything().sheet(name);
    expect(viewSheet(withNewField(sheet), audience)).toEqual(viewSheet(sheet, audience));
  });

  const types = eventSchema.options.map(({ shape }) => shape.type.value);

  it.each(types.filter((type) => isCombatEvent({ type })))("on a fight's own event of type %s", (type) => {
    expect(viewEvent({ type, sheetId: "Rat" }, audience)).toBeUndefined();
  });

  it.each(types.filter((type) => !isCombatEvent({ type })))("on an event of type %s", (type) => {
    const event = playEverything().events.find((one) => one.type === type);
    const view = viewEvent(event, audience);
    expect(view).toBeDefined();
    expect(viewEvent(withNewField(event), audience)).toEqual(view);
  });

  it("on the sheet that an event creates", () => {
    const event = playEverything().events.find(({ type }) => type === "created");
    expect(viewEvent({ ...event, sheet: withNewField(event.sheet) }, audience)).toEqual(viewEvent(event, audience));
  });

  it("on the books, their sheets and their consent requests", () => {
    const { state } = playEverything();
    const requests = state.requests.map((request) =>
      withNewField({ ...request, changes: request.changes.map(withNewField) }),
    );
    expect(requests).toHaveLength(1);
    expect(viewState(withNewField({ ...state, sheets: state.sheets.map(withNewField), requests }), audience)).toEqual(
      viewState(state, audience),
    );
  });
});

/** Lists the audiences whose view holds this text. */
const whoSees = (text, viewFor) => AUDIENCES.filter((audience) => JSON.stringify(viewFor(audience)).includes(text));

function withRat() {
  const books = new Books({ newId: () => "rat" });
  books.do("spawn", { name: "Rat", hp: 737, defense: 12, attack: "+4 1d3" });
  return books;
}

describe("a monster", () => {
  it.each(["737", "defense", "1d3"])("shows %s on its sheet to the DM alone", (detail) => {
    expect(whoSees(detail, (audience) => viewSheet(withRat().sheet("Rat"), audience))).toEqual(["dm"]);
  });

  it.each([
    ["damage", { amount: "6" }, "731"],
    ["sheet", { max_hp: 953 }, "953"],
    ["sheet", { attacks: { tail: "+1 1d17" } }, "1d17"],
  ])("shows the numbers of %s %j to the DM alone", (action, input, detail) => {
    const events = withRat().do(action, { who: "Rat", ...input });
    expect(whoSees(detail, (audience) => viewEvents(events, audience))).toEqual(["dm"]);
  });

  it("shows everyone its name and roughly its health", () => {
    const books = withRat();
    books.do("damage", { who: "Rat", amount: "400" });
    for (const audience of AUDIENCES)
      expect(viewSheet(books.sheet("Rat"), audience)).toMatchObject({ name: "Rat", health: 2 });
  });
});

describe("a character", () => {
  const sheet = { ...new Books().sheet(), extra: { curse: "a werewolf" } };

  it("shows everyone its details", () => {
    expect(whoSees("torch", (audience) => viewSheet(sheet, audience))).toEqual(AUDIENCES);
  });

  it("shows its imported extra keys to the DM alone", () => {
    expect(whoSees("werewolf", (audience) => viewSheet(sheet, audience))).toEqual(["dm"]);
  });
});

it("keeps a secret roll from the table alone", () => {
  const events = new Books().do("roll", { dice: "1d1+660", secret: true });
  expect(whoSees("661", (audience) => viewEvents(events, audience))).toEqual(["player", "gm", "dm"]);
});
