import { describe, expect, it } from "vitest";
import { optionsOf } from "../../../src/game/combat/options.js";
import { listOrders } from "../../../src/game/combat/orders.js";
import { lapseOfWait, waitOf } from "../../../src/game/combat/run.js";
import { asPlayer, Books } from "../books.js";

/** The order is Mira, the monsters, Bram. Every later die shows 1, so every attack misses. */
function fighting(...spawns) {
  let ids = 0;
  const books = new Books({ newId: () => `id${ids++}` }, () => 1);
  for (const spawn of spawns.length ? spawns : [{}])
    books.do("spawn", { name: "Rat", hp: 40, defense: 12, attacks: { nip: "+4 1", bite: "+4 1d6" }, ...spawn });
  books.do("fight", { step: "start" }, 20, 2, ...books.state.sheets.slice(2).map((_, place) => 19 - place));
  return books;
}
const endTurn = (books) => books.do("fight", { step: "next", who: books.current }) && books.playOn();
const attacksIn = (events) =>
  events.flatMap(({ who, attack, reason }) => (attack ? `${who} ${reason} ${attack.target}` : []));
const order = (books, orders, who = "Rat") => books.do("fight", { step: "orders", who, orders });

describe("a monster", () => {
  it("takes its own turn with its strongest attack, and the next player is then awaited", () => {
    const books = fighting({ orders: "attack Bram" });
    expect(attacksIn(endTurn(books))).toEqual(["Rat bite Bram"]);
    expect(waitOf(books.context).player).toBe("Bram");
  });

  it("strikes neither the fallen nor someone who is away", () => {
    const [down, away] = [fighting({ orders: "attack Bram" }), fighting({ orders: "attack Bram" })];
    down.do("damage", { who: "Bram", amount: "20" });
    away.with({ party: away.context.party.map((one) => ({ ...one, away: one.sheetId === "Bram" })) });
    for (const books of [down, away]) expect(attacksIn(endTurn(books))).toEqual(["Rat bite Mira"]);
  });

  it("does what the DM declared for it, in place of its own choice", () => {
    const books = fighting({ orders: "attack Bram" });
    books.do("attack", { who: "Rat", target: "Mira", weapon: "nip" });
    expect(books.shown).not.toContain("nip");
    expect(attacksIn(endTurn(books))).toEqual(["Rat nip Mira"]);
  });

  it("loses its nerve when its side is losing, unless it fights to the death", () => {
    const outcomes = [undefined, "to the death"].map((orders) => {
      const books = fighting({ count: 2, orders });
      books.do("damage", { who: "Rat 1", amount: "40" });
      books.do("damage", { who: "Rat 2", amount: "39" });
      endTurn(books);
      return /Rat 2 (?:flees|yields).*no foe stands/s.test(books.shown);
    });
    expect(outcomes).toEqual([true, false]);
  });

  it("that yields stays on the books, and fights again only when it is named", () => {
    const books = fighting();
    order(books, "yield");
    endTurn(books);
    expect(() => books.do("fight", { step: "start" })).toThrow("each side");
    books.do("fight", { step: "start", who: "Rat" }, 20, 2, 10);
    expect(attacksIn(endTurn(books))).toHaveLength(1);
  });

  it("is not played while every player is away", () => {
    const books = fighting();
    books.do("fight", { step: "next" });
    expect(books.with({ party: books.context.party.map((one) => ({ ...one, away: true })) }).playOn()).toEqual([]);
  });

  it("with no attack is not idle in silence", () => {
    expect(endTurn(fighting({ attacks: {} }))).toContainEqual(expect.objectContaining({ type: "noted", ruling: true }));
  });

  it("waits for a GM who has taken it over", () => {
    const books = fighting().with({ actor: { role: "gm", speakers: [] } });
    order(books, "manual");
    expect([endTurn(books), waitOf(books.context)]).toMatchObject([[], { sheet: { name: "Rat" }, player: undefined }]);
  });
});

describe("orders", () => {
  it.for([
    ["Guard the door", { stance: "guard", post: "the door" }],
    ["take her alive", { stance: "capture", target: undefined }],
    ["capture Mira, to the death", { stance: "capture", target: "Mira", fearless: true }],
    ["保持距離", { stance: "skirmish" }],
    ["守護 Bram", { stance: "guard", target: "Bram" }],
  ])("are read from %s", ([words, orders]) => {
    expect(fighting({ orders: words }).sheet("Rat").orders).toMatchObject(orders);
  });

  it("that mean nothing are refused with those that would work", () => {
    const books = fighting({}, { name: "Dog", ally: true }).with({ actor: asPlayer("Mira") });
    expect(() => order(books, "dance", "Dog")).toThrow("guard X");
  });

  it.for(["flee if badly hurt", "surrender if the chief falls", "run them down", "重伤就逃", "ambush from the trees"])(
    "such as %s neither refuse the DM's spawn nor end the creature's fight",
    (orders) => {
      expect(attacksIn(endTurn(fighting({ orders })))).toHaveLength(1);
    },
  );

  it("to a foe are on no card", () => {
    const books = fighting();
    order(books, "capture Mira");
    expect(books.shown).not.toContain("capture");
  });
});

describe("an ally", () => {
  const withDog = (orders) => fighting({}, { name: "Dog", ally: true, orders });

  it("fights, unless it is told to stay out", () => {
    expect(attacksIn(endTurn(withDog()))).toContain("Dog bite Rat");
    expect(withDog("stay out").state.fight.order.map(({ who }) => who)).not.toContain("Dog");
  });

  it("who stayed out joins in when it is told to attack", () => {
    const books = withDog("stay out");
    order(books, "attack", "Dog");
    expect(books.state.fight.order.map(({ who }) => who)).toContain("Dog");
  });

  it("takes orders from its own player and no other, as a foe does from none", () => {
    const books = withDog("obey Mira").with({ actor: asPlayer("Bram") });
    expect(() => order(books, "flee", "Dog")).toThrow("no orders from you");
    expect(() => order(books.with({ actor: asPlayer("Mira") }), "yield")).toThrow("no orders from you");
    order(books, "manual", "Dog");
    endTurn(books);
    expect(waitOf(books.context)).toMatchObject({ sheet: { name: "Dog" }, player: "Mira" });
  });
});

describe("an action that comes early", () => {
  const strike = (books, target = "Rat") => books.do("attack", { who: "Bram", target, damage: "1d4" });

  it("waits for its turn", () => {
    const books = fighting();
    expect(attacksIn(strike(books))).toEqual([]);
    expect([attacksIn(endTurn(books)).at(-1), books.current]).toEqual(["Bram  Rat", "Mira"]);
  });

  it("is replaced by a later one that the turn has no room for", () => {
    const books = fighting({ count: 2 });
    strike(books, "Rat 1");
    strike(books, "Rat 2");
    expect(attacksIn(endTurn(books)).filter((one) => one.startsWith("Bram"))).toEqual(["Bram  Rat 2"]);
  });

  it("is refused at once if it could never be done", () => {
    expect(() => fighting().do("attack", { who: "Bram", target: "Rat" })).toThrow("no attack");
  });

  it("is dropped with a word when its target has fallen, and the turn is its player's", () => {
    const books = fighting({ count: 2, orders: "to the death" });
    strike(books, "Rat 1");
    books.do("damage", { who: "Rat 1", amount: "40" });
    endTurn(books);
    expect([books.shown.split("\n").at(-1), books.current]).toEqual([
      "↩️ What Bram had declared is dropped. Rat 1 is down.",
      "Bram",
    ]);
  });
});

it("the DM's ending of a turn that has ended by itself costs nobody theirs", () => {
  const books = fighting();
  books.do("attack", { who: "Mira", target: "Rat" });
  books.do("fight", { step: "next", who: "Mira" });
  books.playOn();
  expect(() => books.do("fight", { step: "next" })).toThrow("has not spoken");
  endTurn(books);
  expect(books.current).toBe("Mira");
});

it("a turn's options are its attacks at each foe, Dodge and End turn", () => {
  const books = fighting({ count: 2 });
  const labels = optionsOf(books.context, books.sheet()).map(({ label }) => label.en);
  expect(labels.toSorted()).toEqual(["Dodge", "End turn", "sword → Rat 1", "sword → Rat 2"]);
});

it("someone whose time is up dodges, which hinders attacks on them", () => {
  const books = fighting({ orders: "attack Mira" });
  books.add(lapseOfWait(books.context, books.chance));
  expect(books.playOn().find(({ attack }) => attack).roll.notation).toBe("2d20kl1+4");
});

it("orders are listed only while they can still be followed", () => {
  const books = fighting({ name: "Nib" }, { name: "Rat" }, { name: "Dog", ally: true });
  const listed = () => listOrders(books.state).map(({ en }) => en);
  books.do("fight", { step: "yield", who: "Nib" });
  order(books, "flee");
  order(books, "attack Rat", "Dog");
  expect(listed()).toEqual(["📣 Rat · flee", "📣 Dog · attack Rat"]);
  books.do("fight", { step: "end" });
  expect(listed()).toEqual(["📣 Dog · attack Rat"]);
  books.do("damage", { who: "Rat", amount: "40" });
  expect(listed()).toEqual([]);
});
