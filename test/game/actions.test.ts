import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseCharacter } from "../../src/campaign/sheets/reading.js";
import { rollCheck } from "../../src/game/answers.js";
import { applyEvent } from "../../src/game/apply-event.js";
import { eventSchema } from "../../src/game/event-schema.js";
import { newCharacter, sheetSchema } from "../../src/game/sheet.js";
import { Refusal } from "../../src/text/refusal.js";
import { agree, asPlayer, Books, coins, rules } from "./books.js";

describe("a sheet", () => {
  it("loses temporary HP first", () => {
    const books = new Books();
    books.do("heal", { who: "Mira", amount: "3", temp: true });
    books.do("damage", { who: "Mira", amount: "5" });
    expect(books.sheet()).toMatchObject({ hp: 6, tempHp: 0 });
  });

  it("never stacks temporary HP", () => {
    const books = new Books();
    for (const amount of ["3", "2"]) books.do("heal", { who: "Mira", amount, temp: true });
    books.do("damage", { who: "Mira", amount: "5" });
    expect(books.sheet()).toMatchObject({ hp: 6, tempHp: 0 });
  });

  it("lends its numbers to a roll", () => {
    expect(new Books().do("roll", { dice: "1d20+DEX", who: "mira" }, 10)[0].roll.total).toBe(13);
  });

  it("cannot give or spend what it does not hold", () => {
    const books = new Books();
    expect(() => books.do("give", { from: "Mira", to: "Bram", item: "torch", count: 3 })).toThrow("too few");
    expect(() => books.do("track", { who: "Mira", name: "luck", change: -1 })).toThrow("too few");
  });

  it("takes no coins as an item", () => {
    const books = new Books();
    expect(() => books.do("give", { from: "chest", to: "Mira", item: "900 gold" })).toThrow("Use pay");
  });

  it("takes no negative damage", () => {
    const books = new Books();
    expect(() => books.do("damage", { who: "Mira", amount: "-3" })).toThrow("negative");
  });
});

describe("a payment", () => {
  it.each(["Bram's purse", "**Bram**", "Bra\u200bm", "@bram", "Bram的錢袋", "Odile", "<@123>"])(
    "does not take %s for the world",
    (from) => {
      const books = new Books();
      books.do("sheet", { who: "Mira", name: "Odile Vale" });
      expect(() => books.do("pay", { from, to: "Mira", amount: "1 cp" })).toThrow(/If you mean|not a mention/);
      expect(books.do("pay", { from: "Bram's mother", to: "Mira", amount: "1 cp" })).toMatchObject([{ type: "coins" }]);
    },
  );

  it("of nothing is refused", () => {
    expect(() => new Books().do("pay", { from: "Mira", to: "Odo", amount: "0 gp" })).toThrow("not an amount");
  });
});

describe("a secret roll", () => {
  it.each([
    "1d2+660 secret",
    "secret 1d2+660 pit",
    "1d2+660 Secret pit",
    "1d2+660 pit secretly",
    "1d2+660暗骰",
    "暗骰 1d2+660",
  ])("is made by typing %s", (dice) => {
    const books = new Books({ actor: asPlayer("Mira") });
    expect(books.do("roll", { dice }, 1)[0].roll.total).toBe(661);
    expect(books.shown).toBe("🎲 A secret roll was made.");
  });

  it("is not made by a word in the middle of a comment", () => {
    expect(new Books().do("roll", { dice: "1d20 look for secret doors" })[0].secret).toBeUndefined();
  });
});

it.each([
  ["1d20", "🎲 Mira 1d20 → [7] = 7"],
  ["1d20 adv + 3", "🎲 Mira 2d20kh1+3 → [7, ~2~] + 3 = 10"],
  ["1d20 # DC 5: success", "🎲 Mira 1d20 → [7] = 7 · “DC 5: success”"],
  ["20 stealth", "🎲 Mira 20 · “stealth” · no dice were rolled"],
])("shows /roll %s as no more than it is", (dice, card) => {
  const books = new Books({ actor: asPlayer("Mira") });
  books.do("roll", { dice, reason: "roll" }, 7, 2);
  expect(books.shown).toBe(card);
});

it("drops the roll that was asked of someone who dies", () => {
  const books = new Books();
  books.do("roll", { dice: "1d20", who: "Mira", dc: 9, ask: true });
  books.do("die", { who: "Mira" });
  expect(books.state.checks).toEqual([]);
});

describe("a draft", () => {
  function drafting(lastTurn) {
    const books = new Books({ turn: lastTurn + 1 });
    books.add([{ type: "created", sheet: newCharacter(parseCharacter({ hp: 10 }, rules), "ann", "ann", lastTurn) }]);
    return books;
  }
  const SHAPED = { who: "ann", name: "艾玲", max_hp: 12, attacks: { 短劍: "命中 +2，傷害 d6+1" } };

  it("is shaped freely", () => {
    const books = drafting(0);
    books.do("sheet", SHAPED);
    expect(books.sheet("艾玲")).toMatchObject({
      hp: 12,
      aliases: ["ann"],
      attacks: [{ bonus: "+2", damage: "d6+1" }],
    });
  });

  it("ends when it is hurt", () => {
    const books = drafting(0);
    books.do("sheet", SHAPED);
    books.do("damage", { who: "艾玲", amount: "1" });
    expect(books.do("sheet", { who: "ann", max_hp: 13 })[0].type).toBe("requested");
  });

  it("ends after ten turns", () => {
    expect(drafting(0).with({ turn: 11 }).do("sheet", { who: "ann", max_hp: 13 })[0].type).toBe("requested");
  });

  it("keeps the wounds that state.json gave it when the DM restates its maximum", () => {
    const books = new Books({ turn: 1 });
    books.add([{ type: "created", sheet: newCharacter(parseCharacter({ hp: 8, max_hp: 12 }, rules), "ann", "ann") }]);
    books.do("sheet", { who: "ann", name: "艾玲", max_hp: 12 });
    expect(books.sheet("艾玲")).toMatchObject({ hp: 8, maxHp: 12 });
  });

  it("of a latecomer takes one approval for all that is above the default", () => {
    const books = drafting(40);
    for (const max_hp of [6, 10, 14]) books.do("sheet", { who: "ann", max_hp });
    books.do("sheet", { who: "ann", stats: { str: 2 } });
    expect([books.sheet("ann").maxHp, books.state.requests.length]).toEqual([10, 1]);
    agree(books);
    expect(books.sheet("ann")).toMatchObject({ hp: 14, maxHp: 14, stats: [{ value: 2 }] });
    expect(books.sheet("ann").draft).toBeUndefined();
  });
});

it("keeps the books sound, whichever events a rewind takes out", () => {
  const who = fc.constantFrom("Mira", "Bram", "Rat", "Odo");
  const small = fc.integer({ min: -3, max: 30 });
  const input = fc.record({
    who,
    from: who,
    to: who,
    target: who,
    hp: small,
    max_hp: small,
    defense: small,
    bonus: small,
    change: small,
    name: fc.constantFrom("Rat", "Odo", "luck", "max_hp"),
    amount: fc.constantFrom("9", "1d6", "3 cp", "2 sp"),
    step: fc.constantFrom("start", "start", "next", "leave", "end"),
  });
  const action = fc.constantFrom(
    ..."damage heal pay give spawn attack fight condition track time rest adjust die revive sheet".split(" "),
  );
  fc.assert(
    fc.property(
      fc.array(fc.tuple(action, input), { minLength: 20, maxLength: 60 }),
      fc.infiniteStream(fc.boolean()),
      (steps, keeps) => {
        const books = new Books({}, (sides) => Math.ceil(sides * 0.7));
        for (const [name, given] of steps) {
          try {
            books.do(name, { damage: "1d6", item: "torch", minutes: 5, rounds: 2, ...given });
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
          }
        }
        const stored = books.events.map((event) => eventSchema.parse(JSON.parse(JSON.stringify(event))));
        expect(stored.reduce(applyEvent, new Books().state)).toEqual(books.state);
        const { sheets } = stored.filter(() => keeps.next().value).reduce(applyEvent, new Books().state);
        expect(new Set(sheets.map(({ name }) => name)).size).toBe(sheets.length);
        for (const sheet of sheets.map((one) => sheetSchema.parse(one))) {
          expect(sheet.hp).toBeLessThanOrEqual(sheet.dead ? 0 : sheet.maxHp);
          expect([...Object.values(sheet.purse), ...sheet.items.map(({ count }) => count)].every((n) => n > 0)).toBe(
            true,
          );
        }
      },
    ),
    { seed: 4, numRuns: 60 },
  );
});

describe("a comparison", () => {
  it.each([
    [{ dice: "1d100<=65" }, 65, "· success"],
    [{ dice: "1d100<=65" }, 66, "· failure"],
    [{ dice: "1d100<=100", dc: 65 }, 3, "· success"],
    [{ dice: "(1d100<=10)", dc: 0 }, 50, "· failure"],
    [{ dice: "1d100cs<=65", dc: 65 }, 50, " · success"],
  ])("in %j is its own verdict", (input, face, ending) => {
    const books = new Books();
    const [{ verdict, dc }] = books.do("roll", input, face);
    expect([verdict.success, dc]).toEqual([ending.endsWith("success"), undefined]);
    expect(books.shown).toContain(ending);
  });

  it("can be asked of a player with no difficulty", () => {
    const books = new Books();
    books.do("roll", { dice: "1d100<=65", who: "Mira", ask: true });
    books.dice.push(12);
    rollCheck(books, books.state.checks[0], books.sheet());
    expect(books.events.findLast(({ type }) => type === "rolled").verdict).toEqual({ success: true });
    expect(() => books.do("roll", { dice: "1d100", who: "Mira", ask: true })).toThrow("a dc or a comparison");
  });

  it("that counts several dice is still judged against the difficulty", () => {
    expect(new Books().do("roll", { dice: "3d10>=8", dc: 2 }, 9, 1, 1)[0].verdict).toEqual({ success: false });
  });
});

it("shows a wound's dice under nobody's name", () => {
  const books = new Books();
  books.do("damage", { who: "Mira", amount: "1d6" }, 2);
  expect(books.shown).toMatch(/^🎲 1d6 \[/);
});

describe("a sale", () => {
  const sale = { from: "Odo", to: "Mira", item: "lamp" };

  it("moves the goods and the price in one step", () => {
    const books = new Books();
    books.do("give", { ...sale, price: "2 sp" });
    expect([coins(books, "Mira"), books.sheet().items.at(-1).name]).toEqual([7, "lamp"]);
  });

  it("is refused whole if the buyer cannot pay", () => {
    expect(() => new Books().do("give", { ...sale, price: "9 gp" })).toThrow("cannot pay");
  });

  it("waits whole for a seller who did not speak", () => {
    const books = new Books();
    books.do("give", { from: "Bram", to: "Mira", item: "rope", price: "5 cp" });
    expect([coins(books, "Mira"), books.state.requests[0].owner.who]).toEqual([27, "Bram"]);
    agree(books);
    expect([coins(books, "Bram"), books.sheet("Bram").items]).toEqual([55, []]);
  });
});

describe("a theft", () => {
  it.each([
    ["that is marked secret", { secret: true }, {}],
    ["that is booked in a whisper", {}, { inWhisper: true }],
    ["that waits for its victim", { secret: true }, { speakers: [] }],
  ])("%s shows the loss and not the thief", (_, input, actor) => {
    const books = new Books({ actor: { role: "dm", speakers: ["Mira"], ...actor } });
    books.do("spawn", { name: "Tamsin", hp: 9, defense: 10, ally: true });
    books.do("give", { from: "Mira", to: "Tamsin", item: "torch", reason: "Tamsin steals it", ...input });
    if (books.state.requests.length) agree(books);
    expect(books.shown.replace("Tamsin joins the party", "")).not.toContain("Tamsin");
    expect([books.shown.includes("torch 2 → 1"), books.sheet("Tamsin").items.length]).toEqual([true, 1]);
  });
});

it("track takes dice, which spend no more than there is, and several names", () => {
  const books = new Books();
  books.do("track", { who: "Mira", name: "luck", change: "1d4" }, 2);
  expect(books.sheet().resources[0].left).toBe(2);
  books.do("track", { who: "Mira", name: "luck", change: "-1d4+1" }, 3);
  expect(books.sheet().resources[0].left).toBe(0);
  expect(() => books.do("track", { who: "Mira", name: "luck", change: "-1" })).toThrow("luck");
  books.do("track", { who: "party", name: "xp", change: 25 });
  expect(books.state.sheets.map(({ xp }) => xp)).toEqual([25, 25]);
});

it("a first or last name finds the one sheet that has it, but no foe for the DM and no purse", () => {
  const books = new Books();
  for (const [name, ally] of [
    ["Pell Garrow", true],
    ["Ann Garrow", true],
    ["Guard Captain", false],
  ])
    books.do("spawn", { name, hp: 9, defense: 10, ally });
  books.do("damage", { who: "pell", amount: "2" });
  expect(books.sheet("Pell Garrow").hp).toBe(7);
  for (const who of ["Garrow", "Guard"]) expect(() => books.do("damage", { who, amount: "2" })).toThrow("no sheet");
  expect(() => books.do("pay", { from: "Mira", to: "Pell", amount: "1 cp" })).toThrow("Pell Garrow");
});
