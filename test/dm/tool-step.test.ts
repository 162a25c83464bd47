import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { bite, lastAsked, resultsOf } from "../support/calls.js";
import { it } from "../support/fixtures.js";

const PARTY = [
  { name: "Mira", hp: 8, max_hp: 12, coins: 27, items: ["potion"], resources: { slots: "0/2" } },
  { name: "石頭", hp: 2, max_hp: 20, coins: 50, items: ["potion", "bow"] },
];
const drink = (from, item = "potion") => ["give", { from, to: "world", item, reason: "drunk" }];
const heal = (who, amount = "3", reason = "a potion") => ["heal", { who, amount, reason }];
const pay = (from, to, amount) => ["pay", { from, to, amount, reason: "the price" }];
const give = (from, to, item) => ["give", { from, to, item, reason: "goods" }];

/** Only Mira's player speaks. */
async function reply(world, ...uses) {
  await world.seat({ "state.json": PARTY });
  const before = world.table().ledger.state.sheets;
  const calls = await world.say(world.ann, "Go on.", [tools(...uses)]);
  const { sheets, requests } = world.table().ledger.state;
  return { before, sheets, requests, results: resultsOf(calls), failed: calls[1].results.map((one) => !!one.is_error) };
}
const bothOrders = (cases) =>
  cases.flatMap(([what, ...uses]) => [
    [what, uses],
    [`${what}, reversed`, uses.toReversed()],
  ]);

describe("calls that belong together", () => {
  it.for(
    bothOrders([
      ["a potion and its healing", drink("石頭"), heal("石頭", "3", "feels better")],
      ["a potion that heals another", drink("石頭"), heal("Mira", "3", "poured")],
      ["a sale", give("石頭", "Odo", "bow"), pay("Odo", "石頭", "1 gp")],
      ["a purchase", pay("石頭", "Odo", "5 cp"), give("the shop", "石頭", "rope")],
      ["a swap", pay("Mira", "石頭", "5 cp"), give("石頭", "Mira", "bow")],
      ["a sale above the limit", give("Mira", "Odo", "potion"), pay("Odo", "Mira", "900 gp")],
    ]),
  )("wait in one request: %s", async ([, uses], { world }) => {
    const { before, sheets, requests, results } = await reply(world, ...uses);
    expect([sheets, requests.length]).toEqual([before, 1]);
    for (const result of results) expect(result).toContain("None of this has happened");
  });

  it.for(
    bothOrders([
      ["a potion that nobody has", drink("Mira", "elixir"), heal("Mira")],
      ["healing that cannot be rolled", drink("Mira"), heal("Mira", "lots")],
      ["goods beyond the purse", pay("Mira", "Odo", "9 gp"), give("Odo", "Mira", "sword")],
      ["a gift beyond the purse", pay("Mira", "Odo", "9 gp"), give("Odo", "石頭", "sword")],
      ["a meal beyond the purse", ["give", { ...give("Odo", "Mira", "stew")[1], price: "9 gp" }], heal("Mira")],
      ["a misspelt buyer", pay("Mria", "Odo", "1 cp"), give("Odo", "Mira", "sword")],
      [
        "a spell with no slot",
        ["track", { who: "Mira", name: "slots", change: -1, reason: "fireball" }],
        ["damage", { who: "石頭", amount: "1", reason: "Mira's fireball" }],
      ],
    ]),
  )("fall together: %s", async ([, uses], { world }) => {
    const { before, sheets, failed, results } = await reply(world, ...uses);
    expect([sheets, failed]).toEqual([before, [true, true]]);
    expect(results.filter((result) => result.includes("stands or falls"))).toHaveLength(1);
  });

  it("happen together on consent, with the dice that were shown once", async ({ world }) => {
    world.dice.push(4, 1, 1);
    await reply(world, heal("石頭", "1d4"), drink("石頭"));
    await world.press(world.ben, "Allow");
    expect([world.sheet("石頭").hp, world.shown().match(/1d4 →/g).length]).toEqual([6, 1]);
    expect((await world.run(world.ben, "sheet")).text).not.toContain("potion");
  });

  it("are not done twice when their owner agrees in words", async ({ world }) => {
    await reply(world, drink("石頭"), heal("石頭"));
    await world.say(world.ben, "Yes, I drink it.", [tools(drink("石頭"), heal("石頭"))]);
    expect([world.sheet("石頭").hp, world.table().ledger.state.requests]).toEqual([5, []]);
  });

  it("lapse together after three more turns", async ({ world }) => {
    await reply(world, drink("石頭"), heal("石頭"));
    for (let turn = 0; turn < 3; turn++) await world.say(world.ann, "We talk on.");
    expect(world.table().ledger.state.requests).toHaveLength(1);
    expect(lastAsked((await world.say(world.ann, "We talk on."))[0])).toContain("no longer stands");
    expect(world.table().ledger.state.requests).toEqual([]);
  });
});

describe("other calls in the same reply", () => {
  it("go through, on the books as they really are", async ({ world }) => {
    const wound = ["damage", { who: "石頭", amount: "1", reason: "an arrow" }];
    const { results } = await reply(world, heal("石頭"), wound, drink("石頭"), bite, heal("Mira", "1", "a nap"));
    expect([world.sheet("石頭").hp, world.sheet().hp, results[1]]).toEqual([1, 6, expect.stringContaining("2 → 1")]);
  });

  it("include another character's own potion and own purchase", async ({ world }) => {
    const both = (who) => [drink(who), heal(who), pay(who, "Odo", "1 cp"), give("Odo", who, "apple")];
    const { sheets, requests } = await reply(world, ...both("石頭"), ...both("Mira"));
    expect(sheets.map(({ hp, items }) => [hp, items[0].name])).toEqual([
      [11, "apple"],
      [2, "potion"],
    ]);
    expect(requests).toHaveLength(2);
  });

  it("are booked once, however often the reply is gone over", async ({ world }) => {
    const note = ["remember", { about: "Odo", note: "Odo fears geese." }];
    await reply(world, heal("石頭"), note, ["roll", { dice: "1d20", reason: "geese" }], drink("石頭"));
    const types = world
      .table()
      .ledger.turns(1)
      .map(({ body }) => body.event?.type ?? body.type);
    expect(types.filter((type) => type === "note" || type === "rolled")).toEqual(["note", "rolled"]);
  });
});

describe("a runaway turn", () => {
  async function loop(world, use) {
    await world.seat();
    await world.say(world.ann, "Again!", Array(11).fill(tools(...Array(40).fill(use))));
    return world
      .table()
      .ledger.turns(1)
      .filter(({ body }) => body.event);
  }

  it("asks the table at most 12 things", async ({ world }) => {
    await loop(world, pay("the gods", "Mira", "900 gp"));
    expect(world.shown().match(/⏳/g)).toHaveLength(12);
  });

  it("stops booking at 300 events", async ({ world }) => {
    expect(await loop(world, ["roll", { dice: "10x 1d6", reason: "more" }])).toHaveLength(300);
  });
});
