import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { answerRequest } from "../../src/game/answers.js";
import { parseMoment, showMoment } from "../../src/game/calendar.js";
import { reportEvents, reportState } from "../../src/game/report.js";
import { viewState } from "../../src/game/view.js";
import { SYSTEMS } from "../../src/systems/index.js";
import { parseSettings } from "../campaign/parse-settings.js";
import { agree, asPlayer, Books, rules } from "./books.js";

const atDusk = (more) => new Books({ rules: { ...rules, start: 18 * 60, ...more } });

describe("the clock", () => {
  it("reads back every moment that it shows, in each language", () => {
    fc.assert(
      fc.property(fc.nat(10_000_000), fc.constantFrom("en", "zh-TW", "zh-CN"), (clock, locale) => {
        expect(parseMoment(showMoment(clock, { start: 0 })[locale]).minutes).toBe(clock);
      }),
      { seed: 1 },
    );
  });

  it.each([
    ["18:30", "Day 1, 18:30"],
    ["Day 3, 6 pm", "Day 3, 18:00"],
    ["12am", "Day 1, 00:00"],
    ["day 12", "Day 12, 08:00"],
    ["第2天 ７：０５", "Day 2, 07:05"],
  ])("starts where the campaign says: %s", (start_time, shown) => {
    expect(showMoment(0, parseSettings({ start_time }).rules).en).toBe(shown);
  });

  it.each(["soon", "25:00", "18", "day 0 10:00", "13 pm"])("reports a start of %s", (start_time) => {
    const problems = [];
    parseSettings({ start_time }, (_, { cause }) => problems.push(cause.en));
    expect(problems).toEqual([expect.stringContaining("is not a time")]);
  });

  it("runs on to the next such hour, and never back", () => {
    const books = atDusk();
    books.do("time", { until: "06:00" });
    expect(reportState(books.state, books.context.rules)).toContain("Day 2, 06:00 · 12 h since the start");
    expect(() => books.do("time", { until: "day 1 23:00" })).toThrow("It is now Day 2, 06:00");
    expect(() => books.do("time", { minutes: 5, until: "07:00" })).toThrow("either");
  });
});

describe("a deadline", () => {
  it("is reported once, when the clock reaches it", () => {
    const books = atDusk();
    books.do("deadline", { name: "The tide", at: "19:00" });
    const told = [59, 1, 60].map((minutes) => reportEvents(books.do("time", { minutes }), books.context.rules));
    expect(told.map((report) => report.includes("has come: The tide · Day 1, 19:00"))).toEqual([false, true, false]);
  });

  it("is moved or cancelled by its name, and stays as secret as it was", () => {
    const books = atDusk();
    books.do("deadline", { name: "The raid", minutes: 10, secret: true });
    books.do("deadline", { name: "raid", minutes: 90 });
    expect(books.state.deadlines).toMatchObject([{ at: 90, secret: true }]);
    books.do("deadline", { name: "raid", cancel: true });
    expect([books.state.deadlines, books.shown]).toEqual([[], ""]);
  });

  it("that is secret is hidden from the table, and from a player's guess", () => {
    const books = atDusk();
    books.do("deadline", { name: "The raid", minutes: 10, secret: true });
    const seen = ["table", "player", "gm", "dm"].map((audience) => viewState(books.state, audience).deadlines.length);
    expect(seen).toEqual([0, 0, 1, 1]);
    books.with({ actor: asPlayer("Mira") });
    expect(() => books.do("deadline", { name: "The raid", cancel: true })).toThrow("no deadline");
  });

  it("cannot carry a whisper's words into the table's books", () => {
    const books = atDusk().with({ actor: { role: "dm", speakers: ["Mira"], inWhisper: true } });
    expect(() => books.do("deadline", { name: "The heist", minutes: 10, secret: true })).toThrow("whisper");
  });
});

describe.each(SYSTEMS.map((system) => [system.name, system]))("a rest in %s", (_, system) => {
  function restPast(deadline) {
    const books = atDusk({ system });
    books.do("deadline", { name: "The tide", minutes: 120, ...deadline });
    books.do("rest", { who: "Mira" });
    return books;
  }

  it("says first that it would pass an open deadline, and can be given up", () => {
    const books = restPast();
    expect(books.shown).toMatch(/would run past a deadline.*Mira.*\n.*The tide/);
    answerRequest(books, books.state.requests[0], "declined", "ann");
    expect(books.state).toMatchObject({ clock: 0, deadlines: [{ name: "The tide" }] });
  });

  it("goes ahead once agreed to, and is one night for all who agree", () => {
    const books = restPast();
    books.do("rest", { who: "Bram" });
    books.with({ turn: 6 });
    agree(books);
    agree(books);
    expect(books.state).toMatchObject({ clock: 480, deadlines: [], rest: { sleepers: ["Mira", "Bram"] } });
    expect(books.shown.match(/has come/g)).toHaveLength(1);
  });

  it("passes a secret deadline as if there were none, and only the DM is told", () => {
    const books = restPast({ secret: true });
    const plain = atDusk({ system });
    plain.do("rest", { who: "Mira" });
    expect(books.shown).toBe(plain.shown);
    expect(reportEvents(books.events, rules)).toMatch(/has come: The tide.*\nIt fell 2 h into those 8 h/);
  });

  it("is taken by the whole party and its companions in one call", () => {
    const books = atDusk({ system });
    books.do("spawn", { name: "Tamsin", hp: 9, defense: 10, ally: true });
    books.do("damage", { who: "Tamsin", amount: "1" });
    books.do("rest", { who: "party" });
    expect(books.state).toMatchObject({ clock: 480, rest: { sleepers: ["Mira", "Bram", books.sheet("Tamsin").id] } });
    expect(books.sheet("Tamsin").hp).toBe(9);
    expect(() => books.do("rest", { who: ["Mira", "Bram"] })).toThrow("just rested");
  });

  it("that ends before a deadline asks nothing", () => {
    expect(restPast({ minutes: 481 }).state).toMatchObject({ clock: 480, requests: [] });
  });
});
