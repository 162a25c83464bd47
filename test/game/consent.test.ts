import { describe, expect, it } from "vitest";
import { parseCharacter } from "../../src/campaign/sheets/reading.js";
import { publicCopy } from "../../src/game/redact.js";
import { overdueLapses } from "../../src/game/requests.js";
import { newCharacter } from "../../src/game/sheet.js";
import { agree, asPlayer, Books, coins, rules } from "./books.js";

/** Mira's use of a skill with these actions. */
function afterSkill(actions, ...faces) {
  const skill = new Books({ actor: asPlayer("Mira") });
  skill.dice.push(...faces);
  for (const [name, input] of actions) skill.perform(name, { reason: "skill", ...input });
  const books = new Books();
  books.add(skill.events);
  return books;
}

describe("a skill with an action that must wait", () => {
  const potion = [
    ["heal", { who: "me", amount: "1d4" }],
    ["pay", { from: "Bram", to: "Odo", amount: "5 cp" }],
    ["give", { from: "Odo", to: "me", item: "flask" }],
  ];

  it("waits whole", () => {
    const books = afterSkill(potion, 3);
    expect(books.state.sheets).toEqual(new Books().state.sheets);
    expect(books.state.requests).toMatchObject([{ owner: { who: "Bram" }, changes: { length: 3 } }]);
  });

  it("happens whole on consent, with the dice that were shown", () => {
    const books = afterSkill(potion, 3);
    books.dice.push(1);
    agree(books);
    expect([books.sheet().hp, coins(books, "Bram"), books.sheet().items.at(-1).name]).toEqual([11, 45, "flask"]);
    expect(books.events.filter(({ type }) => type === "rolled")).toHaveLength(1);
  });

  it("does not let an owner agree to a windfall beside their own payment", () => {
    const books = afterSkill([...potion, ["pay", { from: "gods", to: "me", amount: "900 gp" }]]);
    expect(books.state.requests.map(({ why, owner }) => [why, owner])).toEqual([["windfall", undefined]]);
  });

  it("keeps nothing of an action that is too large to wait", () => {
    const skill = new Books();
    for (let i = 0; i < 30; i++) skill.perform("heal", { who: "Mira", amount: "1000d2", reason: "" });
    expect(() => skill.perform("pay", { from: "gods", to: "Mira", amount: "900 gp", reason: "" })).toThrow("too large");
    expect(skill.events.some(({ type }) => type === "coins")).toBe(false);
  });
});

describe("consent", () => {
  it("holds back the coins and items of someone who did not speak", () => {
    const books = new Books();
    books.do("pay", { from: "Bram", to: "Mira", amount: "5 cp" });
    books.do("give", { from: "Bram", to: "the river", item: "rope" });
    expect(books.sheet("Bram")).toMatchObject({ purse: { 1: 50 }, items: [{ name: "rope" }] });
    expect(books.state.requests.map(({ owner }) => owner.who)).toEqual(["Bram", "Bram"]);
  });

  it("leaves the purse of a character with no player to a GM", () => {
    const books = new Books({ party: [{ sheetId: "Mira", away: false }] });
    books.do("pay", { from: "Bram", to: "Mira", amount: "50 cp" });
    expect([coins(books, "Bram"), books.state.requests[0].owner]).toEqual([50, undefined]);
  });

  it("lets no edit empty the purse of someone who did not speak", () => {
    expect(new Books().do("edit", { who: "Bram", coins: "0" })).toMatchObject([
      { request: { owner: { who: "Bram" } } },
    ]);
  });

  it("drops a request once its owner has paid in person", () => {
    const books = new Books();
    const toll = { from: "Bram", to: "troll", amount: "5 cp" };
    books.do("pay", toll);
    books.with({ actor: { role: "dm", speakers: ["Bram"] } }).do("pay", toll);
    expect([coins(books, "Bram"), books.state.requests]).toEqual([45, []]);
  });

  it("adds up a turn's gains, however they are split or passed along", () => {
    const books = new Books();
    books.do("spawn", { name: "Mule", hp: 1, defense: 1 });
    books.do("pay", { from: "gods", to: "Mule", amount: "900 gp" });
    books.do("pay", { from: "gods", to: "Mira", amount: "60 gp" });
    books.with({ turn: 6 }).do("pay", { from: "gods", to: "Mira", amount: "1 cp" });
    books.with({ turn: 5 }).do("pay", { from: "Mule", to: "Bram", amount: "40 gp" });
    books.do("pay", { from: "Mule", to: "Bram", amount: "1 cp" });
    books.do("pay", { from: "Mira", to: "Bram", amount: "60 gp" });
    expect([coins(books, "Mira"), coins(books, "Bram")]).toEqual([28, 10_050]);
    expect(books.state.requests).toMatchObject([{ why: "windfall" }]);
  });

  it("tells the table nothing of a whisper's reasons", () => {
    const [event] = new Books().do("pay", { from: "Bram", to: "the assassin", amount: "5 cp", reason: "poison" });
    expect(JSON.stringify(publicCopy(event))).not.toMatch(/assassin|poison/);
  });

  it("lets a player lower their own numbers", () => {
    const books = new Books({ actor: asPlayer("Mira") });
    books.do("edit", { who: "me", defense: 11 });
    expect(books.sheet().defense).toBe(11);
  });

  it("holds back a player's raise of their own numbers", () => {
    const books = new Books({ actor: asPlayer("Mira") });
    books.do("edit", { who: "me", defense: 11 });
    for (const raise of [
      { hp: 12 },
      { coins: "1 gp" },
      { stats: { dex: 4 } },
      { attacks: { sword: "+9 1d6" } },
      { items: { crown: 1 } },
      { resources: { luck: "3/3" } },
    ])
      expect(books.do("edit", { who: "me", ...raise }).at(-1).type).toBe("requested");
    expect(books.sheet()).toEqual({ ...new Books().sheet(), defense: 11 });
  });

  it("lets no player edit another's sheet", () => {
    const books = new Books({ actor: asPlayer("Mira") });
    expect(() => books.do("edit", { who: "Bram", hp: 1 })).toThrow("Only Bram's player");
  });

  it("refuses the DM the death of someone who is not down", () => {
    const books = new Books();
    expect(() => books.do("sheet", { who: "Mira", dead: true })).toThrow("not down");
  });

  it("leaves a death that the DM calls to the player or a GM", () => {
    const books = new Books();
    books.do("damage", { who: "Mira", amount: "8" });
    books.do("sheet", { who: "Mira", dead: true });
    expect(books.sheet().dead).toBe(false);
    agree(books);
    expect(books.sheet().dead).toBe(true);
  });

  it("grants only what the card showed, whatever was spent meanwhile", () => {
    const books = new Books({ actor: asPlayer("Mira") });
    books.do("edit", { who: "me", defense: 14, coins: "27 cp" });
    books.do("pay", { from: "me", to: "Bram", amount: "20 cp" });
    books.do("edit", { who: "me", level: 2 });
    agree(books);
    expect([books.sheet().defense, books.sheet().level, coins(books, "Mira")]).toEqual([14, 2, 7]);
  });

  it("lets no draft refill a purse that it has paid from", () => {
    const books = new Books({ actor: asPlayer("Cat") });
    books.add([{ type: "created", sheet: newCharacter(parseCharacter({ coins: "9 gp" }, rules), "Cat", "Cat") }]);
    books.do("pay", { from: "me", to: "Bram", amount: "9 gp" });
    expect(books.do("edit", { who: "me", coins: "9 gp" })).toMatchObject([{ type: "requested" }]);
    expect(books.do("edit", { who: "me", defense: 15 })).toMatchObject([{ type: "adjusted" }]);
  });

  it("takes from the sheet that was asked, even if another has its name by then", () => {
    const books = new Books();
    books.do("pay", { from: "Bram", to: "Odo", amount: "5 cp" });
    books.do("edit", { who: "Bram", name: "Zed" });
    books.add([{ type: "created", sheet: newCharacter(parseCharacter({ coins: 9 }, rules), "newcomer", "Bram") }]);
    agree(books);
    expect([coins(books, "Zed"), coins(books, "Bram")]).toEqual([45, 9]);
  });
});

describe("a request", () => {
  const SPENDING = ["give", { from: "Bram", to: "world", item: "rope" }];
  const SPELL = ["sheet", { who: "Mira", defense: 15 }];
  const HOUR = ["time", { minutes: 60 }];

  /** Gives how many requests wait after these are done in turn 5 and then in turn 6. */
  function waitingAfter(first, second) {
    const books = new Books();
    for (const call of first) books.do(...call);
    expect(books.state.requests).toHaveLength(1);
    for (const call of second) books.with({ turn: 6 }).do(...call);
    return books.state.requests.length;
  }
  const fight = [
    ["spawn", { name: "Rat", hp: 1, defense: 1 }],
    ["fight", { step: "start" }],
  ];
  const gift = [
    ["spawn", { name: "Wick", hp: 4, defense: 10 }],
    ["give", { from: "Bram", to: "Wick", item: "rope" }],
  ];
  const leaves = ["fight", { step: "leave", who: "Wick" }];
  const ward = (end) => ["condition", { who: "Mira", name: "warded", end }];
  const dying = [
    ["damage", { who: "Mira", amount: "99" }],
    ["sheet", { who: "Mira", dead: true }],
  ];

  it.each([
    ["time passes", [SPENDING], [HOUR]],
    ["the party rests", [SPELL], [["rest", { who: "Bram" }]]],
    ["its fight ends", [...fight, SPENDING], [["damage", { who: "Rat", amount: "1" }]]],
    ["the spell that it was for ends", [ward(), SPELL], [ward(true)]],
    [
      "the spell wears off in a fight",
      [...fight, ["condition", { who: "Mira", name: "warded", rounds: 1 }], SPELL],
      // In the worst order of initiative, Mira's turn ends on the third pass.
      Array(3)
        .fill(["Mira", "Bram", "Rat"].map((who) => ["fight", { step: "next", who }]))
        .flat(),
    ],
    [
      "the DM sets its number back",
      [["sheet", { who: "Mira", defense: 18 }]],
      [["sheet", { who: "Mira", defense: 13 }]],
    ],
    ["whoever it gives to leaves", gift, [leaves]],
    ["its owner dies", [SPENDING], [["die", { who: "Bram" }]]],
    ["the one whose death it asks is healed", dying, [["heal", { who: "Mira", amount: "1" }]]],
  ])("lapses when %s", (_, first, second) => {
    expect(waitingAfter(first, second)).toBe(0);
  });

  it("outlasts the approval of another for the same sum", () => {
    const books = new Books();
    for (const to of ["Odo", "the troll"]) books.do("pay", { from: "Bram", to, amount: "5 cp" });
    agree(books);
    expect(books.state.requests).toHaveLength(1);
  });

  it("to pay for a night outlasts the time that passes in its own turn", () => {
    expect(waitingAfter([SPENDING, HOUR], [ward(), ward(true)])).toBe(1);
  });

  it("outlasts its partner's leaving in its own turn, and can then be agreed to", () => {
    const books = new Books();
    for (const call of [...gift, leaves, HOUR]) books.do(...call);
    agree(books);
    expect(books.sheet("Wick")).toMatchObject({ gone: true, items: [{ name: "rope" }] });
  });

  it("for a raise outlasts the time that passes in its own turn", () => {
    expect(waitingAfter([["sheet", { who: "Mira", max_hp: 15 }], HOUR], [])).toBe(1);
  });

  it("for a sale that waits for a GM outlasts the scene", () => {
    const sale = ["give", { from: "Mira", to: "Wick", item: "torch", price: "500 gp" }];
    const books = new Books();
    books.do(...gift[0]);
    books.do("pay", { from: "the bank", to: "Wick", amount: "500 gp" });
    books.do(...sale);
    for (const call of [leaves, HOUR, ["rest", { who: "Mira" }]]) books.with({ turn: 6 }).do(...call);
    expect(books.state.requests).toMatchObject([{ why: "windfall" }]);
    agree(books);
    expect(coins(books, "Mira")).toBe(50_027);
  });

  it("for a raise outlasts an edit of another value, and a person's form that restates its own", () => {
    const books = new Books();
    books.do("sheet", { who: "Mira", defense: 18 });
    books.do("sheet", { who: "Mira", max_hp: 11 });
    books.with({ actor: asPlayer("Mira") }).do("edit", { who: "me", defense: 13, about: "A scout." });
    expect(books.state.requests).toHaveLength(1);
  });

  it.each([
    ["aid", 0],
    ["poisoned", 1],
  ])("for a draft's raise lapses only with the condition that its reason names: %s", (name, waiting) => {
    const books = new Books();
    books.add([{ type: "created", sheet: newCharacter(books.sheet("Bram"), "Tam", "Tam", 4) }]);
    books.do("sheet", { who: "Tam", max_hp: 25, reason: "the aid spell" });
    books.do("condition", { who: "Tam", name, minutes: 10 });
    books.do("sheet", { who: "Tam", level: 2, reason: "built" });
    books.do(...HOUR);
    expect(books.state.requests).toHaveLength(waiting);
  });

  it("for a roll outlasts a minute and some talk, but not an hour or three more turns", () => {
    const books = new Books();
    books.do("roll", { who: "Mira", dice: "1d20", dc: 10, ask: true });
    books.with({ turn: 6 }).do("time", { minutes: 1 });
    expect([8, 9].map((turn) => overdueLapses(books.state, turn).length)).toEqual([0, 1]);
    books.do(...HOUR);
    expect(books.state.checks).toEqual([]);
  });

  it("that builds a character waits for as long as it takes", () => {
    const books = new Books({ actor: asPlayer("Mira") });
    books.do("edit", { who: "me", level: 2 });
    books.with({ turn: 6, actor: { role: "dm", speakers: [] } }).do(...SPELL);
    books.with({ turn: 7 }).do(...HOUR);
    expect(books.state.requests).toMatchObject([{ changes: [{ field: "level" }] }]);
    expect(overdueLapses(books.state, 999)).toEqual([]);
  });
});

describe("a purse that has been paid from", () => {
  const payment = { from: "me", to: "Bram", amount: "20 cp" };
  const refill = (books) => books.do("edit", { who: "me", coins: "27 cp" })[0].type;

  it("is not refilled freely before the first turn", () => {
    const books = new Books({ turn: 1, actor: asPlayer("Mira") });
    books.do("pay", payment);
    expect(refill(books)).toBe("requested");
  });

  it("is not refilled freely after a whisper", () => {
    const [whispered, books] = [1, 2].map(() => new Books({ turn: 1, actor: asPlayer("Mira") }));
    books.add(whispered.do("pay", payment).map(publicCopy));
    expect(refill(books)).toBe("requested");
  });
});
