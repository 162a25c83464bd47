import { describe, expect, it } from "vitest";
import { DEFAULT_CURRENCY, showMoney } from "../../src/game/coins.js";
import { condensedLines } from "../../src/game/condense.js";
import { newCharacter } from "../../src/game/sheet.js";
import { viewEvents } from "../../src/game/view.js";
import { plain } from "../../src/text/rich.js";
import { Books, wording } from "./books.js";

function linesOf(...calls) {
  const books = new Books({ turn: 1, actor: { role: "gm", speakers: ["Mira", "Bram"] } });
  for (const call of calls) books.do(...call);
  return condensedLines(viewEvents(books.events, "table"), wording).map(plain);
}

describe("a card's line", () => {
  it("never holds both the beginning and the end of a condition", () => {
    const dazzled = (end) => ["condition", { who: "Mira", name: "dazzled", end }];
    expect(linesOf(dazzled(), dazzled(true))).toHaveLength(2);
  });

  it("holds both sides of a payment", () => {
    expect(linesOf(["pay", { from: "Bram", to: "Mira", amount: "5 cp" }])).toEqual([
      "🪙 Bram 50 cp → 45 cp ▸ Mira 27 cp → 32 cp · why",
    ]);
  });

  it("names everyone to whom the same thing happens", () => {
    const bless = (who) => ["condition", { who, name: "blessed" }];
    expect(linesOf(bless("Mira"), bless("Bram"), ["spawn", { name: "Rat", hp: 3, defense: 9, count: 2 }])).toEqual([
      "🌀 Mira, Bram + blessed",
      "Rat 1, Rat 2 appear",
    ]);
  });

  it("stays short, and loses none of a long list", () => {
    const items = Array.from({ length: 12 }, (_, i) => `trinket${"abcdefghijkl"[i]}`);
    const lines = linesOf(...items.map((item) => ["give", { from: "Odo", to: "Mira", item }]));
    expect(lines.join().match(/trinket\w/g)).toEqual(items);
    expect(lines.every((line) => line.length < 120 && /^🎒 Mira.* ◂ Odo · why$/.test(line))).toBe(true);
    expect(lines.length).toBeLessThan(4);
  });

  it("counts a remade sheet's details, but never its coins or level", () => {
    const stats = { str: 1, con: 2, int: 3, wis: 4 };
    expect(linesOf(["edit", { who: "Bram", level: 3, coins: "9 gp", stats }])).toEqual([
      "📜 Bram Level – → 3 · 🪙 50 cp → 9 gp · 📜 4 details · why",
    ]);
  });
});

it.for([
  [{ 100: 47, 10: 21, 1: 13 }, "49 gp 2 sp 3 cp"],
  [{ 10: 9, 1: 15 }, "10 sp 5 cp"],
  [{ 1: 27 }, "27 cp"],
])("a purse of %j reads as %s", ([purse, shown]) => {
  expect(showMoney(purse, DEFAULT_CURRENCY, "en")).toBe(shown);
});

describe("a draft's default attacks", () => {
  function attacksAfter(...edits) {
    const books = new Books({ turn: 1 });
    books.add([{ type: "created", sheet: newCharacter(books.sheet("Mira"), "Syl", "Syl") }]);
    for (const edit of edits) books.do("sheet", { who: "Syl", ...edit });
    return books.sheet("Syl").attacks.map(({ name }) => name);
  }

  it("go when it is given its own, which later ones join", () => {
    expect(attacksAfter({ attacks: { bolt: "+5 1d10" } }, { attacks: { dagger: "+2 1d4" } })).toEqual([
      "bolt",
      "dagger",
    ]);
  });

  it("stay if they are named again, or if it is given none", () => {
    expect(attacksAfter({ attacks: { bolt: "+5 1d10", sword: "+2, 1d6+1" } })).toEqual(["sword", "bolt"]);
    expect(attacksAfter({ level: 2 })).toEqual(["sword"]);
  });
});
