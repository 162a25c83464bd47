import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { worth } from "../../src/game/coins.js";
import { condensedLines } from "../../src/game/condense.js";
import { describeEvents } from "../../src/game/describe.js";
import { redactEvent } from "../../src/game/redact.js";
import { viewEvents, viewSheet } from "../../src/game/view.js";
import { SYSTEMS } from "../../src/systems/index.js";
import { Refusal } from "../../src/text/refusal.js";
import { plain } from "../../src/text/rich.js";
import { agree, Books, coins, wording } from "./books.js";

const purses = (books) => [coins(books, "Mira"), coins(books, "Bram"), worth(books.state.purse)];

it.each(SYSTEMS.map(({ name, actions }) => [name, actions]))("gives the DM of %s split and deadline", (_, actions) => {
  expect(actions.flatMap(({ name, tool }) => (tool ? name : []))).toEqual(
    expect.arrayContaining(["split", "deadline"]),
  );
});

describe("a split", () => {
  it.each([
    ["Venn", [27 + 10, 50 + 10, 1]],
    ["Mira", [27 - 10, 50 + 10, 0]],
  ])("from %s gives even shares, and keeps the odd coin in the party", (from, expected) => {
    const books = new Books();
    books.do("split", { from, amount: "21 cp" });
    expect(purses(books)).toEqual(expected);
  });

  it.each([
    [{ from: "Mira", amount: "28 cp" }, "27 cp|2 sp 7 cp"],
    [{ from: "Venn", amount: "1 cp" }, "2 ways"],
    [{ from: "Mira", amount: "2 cp", among: ["Mira"] }, "nobody"],
    [{ from: "Mira", amount: "2 cp", among: ["Odo"] }, "no sheet"],
  ])("of %j is refused", (input, why) => {
    expect(() => new Books().do("split", input)).toThrow(new RegExp(why));
  });

  it("of a silent player's coins waits for them", () => {
    const books = new Books();
    books.do("split", { from: "Bram", amount: "2 sp" });
    expect(purses(books)).toEqual([27, 50, 0]);
    agree(books);
    expect(purses(books)).toEqual([37, 40, 0]);
  });

  it("and the shared purse make and lose no coin", () => {
    const name = fc.constantFrom("Mira", "Bram", "Tamsin", "shared purse", "公款", "Venn");
    const among = fc.array(fc.constantFrom("Mira", "Bram", "Tamsin"), { maxLength: 4 });
    const move = fc.record({ isSplit: fc.boolean(), from: name, to: name, count: fc.nat(130), among });
    const total = ({ state }) => [state, ...state.sheets].reduce((sum, { purse }) => sum + worth(purse), 0);
    fc.assert(
      fc.property(fc.array(move, { maxLength: 20 }), (moves) => {
        const books = new Books();
        books.do("spawn", { name: "Tamsin", hp: 5, defense: 10, ally: true });
        let expected = total(books);
        for (const { isSplit, count, ...input } of moves) {
          try {
            books.do(isSplit ? "split" : "pay", { ...input, amount: `${count} cp` });
            if (books.state.requests.length) agree(books);
            expected += count * (Number(input.from === "Venn") - Number(!isSplit && input.to === "Venn"));
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
          }
          expect(total(books)).toBe(expected);
        }
      }),
      { seed: 17, numRuns: 60 },
    );
  });
});

const cardOf = (events) => condensedLines(viewEvents(events, "table"), wording).map(plain);

describe("the shared purse", () => {
  it("counts towards the limit on gains, and moving coins out of it does not", () => {
    const books = new Books();
    books.do("pay", { from: "dragon", to: "party fund", amount: "500 gp" });
    expect(books.state.requests).toMatchObject([{ why: "windfall" }]);
    agree(books);
    books.do("pay", { from: "the shared purse", to: "Mira", amount: "400 gp" });
    expect(purses(books)).toEqual([40_027, 50, 10_000]);
  });

  it("pays for goods and takes their price in one call, and the card names the shop once", () => {
    const books = new Books();
    books.do("pay", { from: "world", to: "shared purse", amount: "9 cp" });
    const bought = books.do("give", { from: "Odo", to: "Bram", item: "lamp", price: "9 cp", shared: true });
    expect([purses(books), books.sheet("Bram").items.at(-1).name]).toEqual([[27, 50, 0], "lamp"]);
    expect(cardOf(bought)[0]).toContain("Shared purse 9 cp → 0 ·");
    books.do("give", { from: "Mira", to: "Odo", item: "torch", price: "2 cp", shared: true });
    expect(purses(books)).toEqual([27, 50, 2]);
    const own = books.do("give", { from: "Odo", to: "Mira", item: "oil", price: "1 cp" });
    expect(cardOf(own).join().match(/Odo/g)).toHaveLength(1);
    expect(books.shown).not.toContain("world");
  });

  it("holds no items", () => {
    expect(() => new Books().do("give", { from: "Mira", to: "shared purse", item: "torch" })).toThrow("only coins");
  });

  it("is still the payee of a waiting payment whose words were erased", () => {
    const books = new Books();
    const [requested] = books.do("pay", { from: "Bram", to: "shared purse", amount: "5 cp" });
    books.with({ state: { ...books.state, requests: [redactEvent(requested, () => "").request] } });
    agree(books);
    expect(purses(books)).toEqual([27, 45, 5]);
  });

  it("is named in the table's language", () => {
    const events = new Books().do("pay", { from: "Mira", to: "shared purse", amount: "5 cp" });
    const chinese = { ...wording, locale: "zh-TW" };
    const shown = [
      ...describeEvents(events, "table", chinese),
      ...condensedLines(viewEvents(events, "table"), chinese),
    ].map(plain);
    expect(shown.join()).toContain("隊伍資金");
    expect(shown.join()).not.toMatch(/purse/i);
  });
});

describe("a companion", () => {
  function withTamsin(ally = true) {
    const books = new Books();
    books.do("spawn", { name: "Tamsin", hp: 17, defense: 11, ally });
    return books;
  }

  it("shows the table its sheet and its wounds", () => {
    const books = withTamsin();
    books.do("damage", { who: "Tamsin", amount: "4" });
    expect(books.shown).toContain("17 → 13");
    expect(viewSheet(books.sheet("Tamsin"), "table").details).toMatchObject({ hp: 13, defense: 11 });
  });

  it("is not given away by its sheet when it steals", () => {
    const books = withTamsin();
    const before = viewSheet(books.sheet("Tamsin"), "table");
    books.do("give", { from: "Mira", to: "Tamsin", item: "torch", secret: true });
    books.do("pay", { from: "Mira", to: "Tamsin", amount: "5 cp", secret: true });
    expect(viewSheet(books.sheet("Tamsin"), "table")).toEqual(before);
    expect(books.sheet("Tamsin").items).toMatchObject([{ name: "torch" }]);
  });

  it("has its share on a split's card, which shows nothing of what it stole", () => {
    const books = withTamsin();
    books.do("pay", { from: "Mira", to: "Tamsin", amount: "5 cp", secret: true });
    expect(cardOf(books.do("split", { from: "Mira", amount: "7 cp", among: ["Bram", "Tamsin"] }))).toEqual([
      "➗ 7 cp split 2 ways: 3 cp each · 1 cp left over",
      "🪙 Mira 22 cp → 16 cp · Bram 50 cp → 53 cp · Tamsin 0 → 3 cp · why",
    ]);
    expect(worth(viewSheet(books.sheet("Tamsin"), "table").details.purse)).toBe(3);
    expect(worth(viewSheet(books.sheet("Tamsin"), "dm").details.purse)).toBe(8);
  });

  it("keeps its sheet when it was a stranger first", () => {
    const books = withTamsin(false);
    books.do("damage", { who: "Tamsin", amount: "4" });
    books.do("spawn", { name: "Tamsin", hp: 17, defense: 11, ally: true });
    expect(books.state.sheets.slice(2)).toMatchObject([{ name: "Tamsin", hp: 13, ally: true }]);
  });

  it("outlasts any number of foes", () => {
    const books = withTamsin();
    for (const name of ["Rat", "Bat", "Imp", "Orc"]) books.do("spawn", { name, hp: 1, defense: 1, count: 20 });
    expect(books.sheet("Tamsin")).toBeDefined();
  });
});
