import { describe, expect, it } from "vitest";
import { trackerPost } from "../../../src/delivery/fight-posts.js";
import { describeSheet } from "../../../src/game/describe-sheet.js";
import { viewSheet, viewState } from "../../../src/game/view.js";
import { verbatim } from "../../../src/text/language.js";
import { asPlayer, Books, wording } from "../../game/books.js";

const swing = (who, target, more) => ({ who, target, ...(who === "Bram" && { damage: "1d4" }), ...more });
const bramAway = [
  { sheetId: "Mira", away: false },
  { sheetId: "Bram", away: true },
];

function withRats(count = 1) {
  const books = new Books();
  books.do("spawn", { name: "Rat", hp: 37, defense: 12, attack: "+4 1d3", count });
  return books;
}

/** The order is Mira, Rat 1, Rat 2, Bram. */
function fighting() {
  const books = withRats(2);
  books.do("fight", { step: "start" }, 20, 2, 15, 10);
  return books;
}

describe("an attack", () => {
  it("doubles the dice on a 20", () => {
    const books = withRats();
    books.do("attack", swing("Mira", "Rat"), 20, 6, 5);
    expect(books.sheet("Rat").hp).toBe(25);
  });

  it("misses on a 1, whatever its bonus", () => {
    const books = withRats();
    books.do("attack", swing("Bram", "Rat", { bonus: 50 }), 1);
    expect(books.sheet("Rat").hp).toBe(37);
  });

  it("keeps the lower die at a disadvantage", () => {
    const books = withRats();
    books.do("attack", swing("Mira", "Rat", { edge: "dis" }), 20, 3);
    expect(books.sheet("Rat").hp).toBe(37);
  });

  it("refuses unreadable damage even if it would have missed", () => {
    expect(() => withRats().do("attack", swing("Bram", "Rat", { damage: "lots" }), 1)).toThrow("lots");
  });

  it("is not for someone who is down", () => {
    const books = withRats();
    books.do("damage", { who: "Mira", amount: "99" });
    expect(books.sheet()).toMatchObject({ hp: 0, dead: false });
    expect(() => books.do("attack", swing("Mira", "Rat"))).toThrow("is down");
  });
});

it.each(["attack", "heal", "rest"])("refuses %s to the dead", (name) => {
  const books = withRats();
  books.do("die", { who: "Mira" });
  expect(() => books.do(name, { ...swing("Mira", "Rat"), amount: "1" })).toThrow("is dead");
});

describe("the tracker", () => {
  it("plays a whole round in order", () => {
    const books = fighting();
    books.do("attack", swing("Bram", "Rat 1", { reaction: true }), 1);
    books.do("attack", swing("Mira", "Rat 1", { more: true }), 1);
    for (const [who, target] of [
      ["Mira", "Rat 1"],
      ["Rat 1", "Bram"],
      ["Rat 2", "Bram"],
      ["Bram", "Rat 2"],
    ])
      books.do("attack", swing(who, target), 1);
    expect(books.state.fight).toMatchObject({ round: 2, current: "Mira" });
  });

  it("refuses a campaign's own skill out of turn", () => {
    const books = fighting().with({ actor: { ...asPlayer("Bram"), inSkill: { arguments: "" } } });
    expect(() => books.do("heal", { who: "me", amount: "1" })).toThrow("Mira's turn");
  });

  it("lets a reaction happen out of turn", () => {
    const books = fighting();
    expect(books.do("attack", swing("Bram", "Rat 1", { reaction: true }), 1)).toMatchObject([{ type: "rolled" }]);
  });

  it("lets nobody who is down use a skill to heal", () => {
    const books = fighting();
    books.do("damage", { who: "Mira", amount: "99" });
    expect(() => books.with({ actor: asPlayer("Mira") }).do("heal", { who: "me", amount: "1" })).toThrow("is down");
  });

  it("lets the dead give nothing", () => {
    const books = fighting();
    books.do("damage", { who: "Mira", amount: "99" });
    books.with({ actor: asPlayer("Mira") }).do("die", { who: "me" });
    expect(() => books.do("pay", { from: "me", to: "Bram", amount: "1 cp" })).toThrow("is dead");
  });

  it("lets nobody outside the fight end another's turn", () => {
    const books = fighting();
    books.do("fight", { step: "leave", who: "Bram" });
    expect(() => books.with({ actor: asPlayer("Bram") }).do("fight", { step: "next", who: "me" })).toThrow("Mira's");
  });

  it("passes the fallen by", () => {
    const books = fighting();
    books.do("damage", { who: "Rat 1", amount: "99" });
    books.do("fight", { step: "next" });
    expect(books.state.fight.current).toBe(books.sheet("Rat 2").id);
  });

  it("closes when a side is down", () => {
    const books = fighting();
    books.do("damage", { who: "Rat 1", amount: "99" });
    books.do("damage", { who: "Rat 2", amount: "99" });
    expect(books.state.fight).toBeUndefined();
  });

  it("counts a condition down in its bearer's turns, but not the turn that brought it", () => {
    const books = fighting();
    for (const who of ["Mira", "Rat 1"]) books.do("condition", { who, name: "dazed", rounds: 1 });
    const dazed = () => books.state.sheets.filter(({ conditions }) => conditions.length).map(({ name }) => name);
    const seen = Array.from(
      { length: 5 },
      () => books.do("fight", { step: "next", who: books.current }) && dazed().join(),
    );
    expect(seen).toEqual(["Mira,Rat 1", "Mira", "Mira", "Mira", ""]);
  });

  it("skips the turn of someone who is away, and of nobody else", () => {
    const books = fighting();
    for (let i = 0; i < 3; i++) books.do("fight", { step: "next" });
    expect(books.do("skip_away")).toEqual([]);
    books.with({ party: bramAway }).do("skip_away");
    expect(books.state.fight).toMatchObject({ current: "Mira", round: 2 });
  });

  it("keeps someone who is away from harm", () => {
    const books = fighting().with({ party: bramAway });
    expect(() => books.do("damage", { who: "Bram", amount: "1" })).toThrow("away");
    expect(() => books.do("attack", swing("Rat 1", "Bram", { reaction: true }))).toThrow("away");
  });

  it("counts a fight as lost when only someone who is away still stands", () => {
    const books = fighting().with({ party: bramAway });
    books.do("damage", { who: "Mira", amount: "99" });
    expect(books.events.at(-1)).toMatchObject({ type: "fightEnded", outcome: "lost" });
  });

  it("takes in a latecomer by its initiative", () => {
    const books = fighting();
    books.do("spawn", { name: "Bat", hp: 1, defense: 1 }, 18);
    books.do("fight", { step: "next" });
    expect(books.state.fight.current).toBe(books.sheet("Bat").id);
  });

  it("moves on when the one whose turn it is flees", () => {
    const books = fighting();
    books.do("spawn", { name: "Bat", hp: 1, defense: 1 }, 18);
    books.do("fight", { step: "next" });
    books.do("fight", { step: "leave", who: "Bat" });
    expect([books.state.fight.current, books.sheet("Bat")]).toEqual([books.sheet("Rat 1").id, undefined]);
  });
});

describe("a monster that leaves", () => {
  function afterLeaving(spawned, carried) {
    const books = fighting();
    books.do("spawn", { name: "Tamsin", hp: 9, defense: 10, ...spawned }, 1);
    if (carried) books.do("give", { from: "Mira", to: "Tamsin", item: "torch" });
    books.do("fight", { step: "leave", who: "Tamsin" });
    return books;
  }

  it.each([{ ally: true }, {}])("keeps its sheet and what it carries, as %o", (spawned) => {
    const books = afterLeaving(spawned, true);
    expect(books.state.fight.order).toHaveLength(4);
    books.do("give", { from: "Tamsin", to: "Mira", item: "torch" });
    expect([books.sheet().items[0].count, books.sheet("Tamsin").items]).toEqual([2, []]);
  });

  it("is in a later fight only when it is named", () => {
    const books = afterLeaving({ ally: true });
    books.do("fight", { step: "end" });
    books.do("fight", { step: "start" });
    expect(books.state.fight.order).toHaveLength(4);
    books.do("fight", { step: "start", who: "Tamsin" });
    expect(books.state.fight.order).toHaveLength(5);
  });

  it("outlasts any number of others, if it is an ally who has fallen", () => {
    const books = afterLeaving({ ally: true }, true);
    books.do("fight", { step: "end" });
    books.do("damage", { who: "Tamsin", amount: "99" });
    for (let i = 0; i < 80; i++) books.do("spawn", { name: `Orc${i}`, hp: 1, defense: 1 });
    expect(books.sheet("Tamsin").items).toHaveLength(1);
  });
});

describe("a monster", () => {
  it("never shows its HP or its maximum on a card", () => {
    const books = fighting();
    books.do("damage", { who: "Rat 1", amount: "6" });
    books.do("sheet", { who: "Rat 2", max_hp: 53 });
    const cards = [
      describeSheet(viewSheet(books.sheet("Rat 1"), "table"), wording),
      trackerPost(verbatim("Fight"), books.state.fight, undefined, { state: viewState(books.state, "table"), wording }),
    ];
    expect(books.shown + JSON.stringify(cards)).not.toMatch(/37|31|53/);
    expect(books.shown).toContain("Rat 1 hurt");
  });

  it("lends no HP to a roll", () => {
    const books = fighting();
    expect(() => books.do("roll", { who: "Rat 1", dice: "1d20+max_hp" })).toThrow("max_hp");
  });

  it("is forgotten in time, so that the books stay small", () => {
    const books = new Books();
    for (let i = 0; i < 300; i++) {
      books.do("spawn", { name: `Orc${i}`, hp: 1, defense: 1 });
      if (i < 150) books.do("damage", { who: `Orc${i}`, amount: "1" });
      if (i === 149) expect(books.state.sheets).toHaveLength(13);
    }
    expect(books.state.sheets).toHaveLength(62);
  });
});

describe("a rest", () => {
  const left = (books) => books.sheet().resources.map((one) => one.left);

  function afterNight() {
    const books = new Books();
    books.do("rest", { who: "Mira" });
    books.with({ turn: 6, lastPlayed: 5 }).do("rest", { who: "Bram" });
    return books;
  }

  it("is one night for the whole party", () => {
    const books = afterNight();
    expect(books.state).toMatchObject({ clock: 480, rest: { turn: 5, sleepers: ["Mira", "Bram"] } });
  });

  it("is not taken twice without play in between", () => {
    const books = afterNight();
    expect(() => books.do("rest", { who: "Mira", kind: "short" })).toThrow("just rested");
    books.with({ turn: 7, lastPlayed: 6 }).do("rest", { who: "Mira" });
    books.do("time", { minutes: 40 });
    books.do("rest", { who: "Mira" });
    expect(books.state.clock).toBe(1480);
  });

  it("restores resources by its kind", () => {
    const [short, long] = [new Books(), new Books()];
    short.do("rest", { who: "Mira", kind: "short" });
    long.do("rest", { who: "Mira" });
    expect([left(short), left(long)]).toEqual([
      [0, 1, 0],
      [3, 1, 0],
    ]);
  });

  it("counts against timed conditions", () => {
    const short = new Books();
    short.do("condition", { who: "Mira", name: "drunk", minutes: 60 });
    short.do("condition", { who: "Mira", name: "cursed", minutes: 61 });
    short.do("rest", { who: "Mira", kind: "short" });
    expect(short.sheet().conditions).toMatchObject([{ name: "cursed", minutes: 1 }]);
  });

  it("is refused during a fight", () => {
    const books = fighting();
    expect(() => books.do("rest", { who: "Mira" })).toThrow("Nobody rests");
  });

  it("is refused while blows go on, even with no tracker", () => {
    const [lasting, won] = [withRats(), withRats()];
    for (const books of [lasting, won]) books.do("attack", swing("Rat", "Mira"), 1);
    expect(() => lasting.with({ turn: 6, lastPlayed: 5 }).do("rest", { who: "Bram" })).toThrow("Rat still stands");
    won.do("damage", { who: "Rat", amount: "99" });
    for (const books of [won, lasting.with({ turn: 7, lastPlayed: 6 })])
      expect(books.do("rest", { who: "Bram" })[0].type).toBe("rested");
  });
});
