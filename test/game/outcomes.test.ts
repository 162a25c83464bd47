import { describe, expect, it } from "vitest";
import { hero, Party } from "../systems/fifth/party.js";
import { Books } from "./books.js";

describe("in the basic rules", () => {
  it("an attack, its damage and the wound are one line, with the roll to hit first", () => {
    const books = new Books();
    books.do("attack", { who: "Mira", target: "Bram" }, 15, 4);
    expect(books.shown).toBe("🎲 Mira 1d20+2 [15] = 17 · hits Bram · sword · 1d6+1 [4] = 5 · 💔 HP 20 → 15/20");
  });

  it("a wound that follows a miss is not put down to it", () => {
    const books = new Books();
    books.do("attack", { who: "Mira", target: "Bram" }, 2);
    books.do("damage", { who: "Bram", amount: "3", reason: "a fall" });
    expect(books.shown.split("\n")).toEqual([expect.stringMatching(/misses Bram · sword$/), expect.any(String)]);
  });

  it("a save and its damage are one line, which keeps both reasons", () => {
    const books = new Books();
    books.do("roll", { who: "Mira", dice: "1d20", dc: 12, reason: "dodge" }, 3);
    books.do("damage", { who: "Mira", amount: "1d4", reason: "darts" }, 2);
    expect(books.shown).toBe("🎲 Mira 1d20 [3] = 3 · DC 12: failure · dodge · 1d4 [2] = 2 · 💔 HP 8 → 6/12 · darts");
  });

  it("healing dice and the HP are one line", () => {
    const books = new Books();
    books.do("heal", { who: "Mira", amount: "1d4", reason: "a potion" }, 3);
    expect(books.shown).toBe("🎲 1d4 [3] = 3 · a potion · 💚 Mira HP 8 → 11/12");
  });

  it("rolls that did nothing keep a line each", () => {
    const books = new Books();
    for (const _ of [1, 2]) books.do("roll", { who: "Mira", dice: "1d20" });
    expect(books.shown.split("\n")).toHaveLength(2);
  });
});

describe("in fifth edition", () => {
  const SYL = hero("Syl", "wizard", 5, { spells: ["fireball"], items: ["dagger"] });

  it("an attack on a monster is one line, which shows its state and not its HP", () => {
    const card = new Party(SYL).dummy().play("attack", { who: "Syl", target: "Dummy" }, 15, 2);
    expect(card).toMatch(/^🎲 Syl 1d20\+3 \[15\] = 18 · hits Dummy · Dagger.* · 1d4 \[2\] = 2 piercing · 💔 hurt$/);
  });

  it("each save against an area spell shares a line with its wound", () => {
    const party = new Party(SYL).dummy("Ann").dummy("Bob");
    const lines = party.play("cast", { who: "Syl", spell: "fireball", targets: ["Ann", "Bob"] }).split("\n");
    expect(lines.filter((line) => line.includes("💔"))).toEqual([
      expect.stringMatching(/^🎲 Ann 1d20.*failure.*hurt$/),
      expect.stringMatching(/^🎲 Bob 1d20.*failure.*hurt$/),
    ]);
  });
});
