import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { bite, lastAsked, resultsOf } from "../support/calls.js";
import { it } from "../support/fixtures.js";

const PARTY = [
  { name: "Mira", hp: 8, max_hp: 12, level: 1, coins: 27, items: ["potion"], resources: { slots: "0/2", luck: "1" } },
  { name: "石頭", hp: 2, max_hp: 20, coins: 50, items: ["potion", "bow", "berry", "scroll"] },
];
const SKILLS = {
  ".claude/skills/nap/SKILL.md": "---\nname: nap\ndescription: Nap.\n---\n!`rest me`\n!`heal me level`\nSleep well.",
  ".claude/skills/peek/SKILL.md": "---\nname: peek\ndescription: Peek.\n---\n!`roll 1d20`\nTell what they see.",
};
const skill = (name) => ["skill", { name }];
const slot = ["track", { who: "Mira", name: "slots", change: -1, reason: "level 1" }];
const ogre = ["spawn", { name: "Ogre", hp: 30, defense: 1, attack: "+30, 1" }];
const drink = (from, item = "potion") => ["give", { from, to: "world", item, reason: "drunk" }];
const heal = (who, amount = "3", reason = "a potion") => ["heal", { who, amount, reason }];
const pay = (from, to, amount) => ["pay", { from, to, amount, reason: "the price" }];
const give = (from, to, item) => ["give", { from, to, item, reason: "goods" }];

/** Only Mira's player speaks. */
async function reply(world, ...uses) {
  await world.seat({ "state.json": PARTY, ...SKILLS });
  await world.say(world.ann, "Look.", [tools(ogre, ["condition", { who: "Mira", name: "poisoned" }])]);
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
      ["goods for another", pay("石頭", "Odo", "5 cp"), give("world", "Mira", "rope")],
      ["a sale whose price goes to another", give("石頭", "Odo", "bow"), pay("the innkeeper", "Mira", "1 gp")],
      ["healing for another", pay("石頭", "a priest", "5 cp"), heal("Mira", "3", "a prayer")],
      ["goods from someone with a sheet", pay("石頭", "Ogre", "5 cp"), heal("Mira", "3", "a prayer")],
      ["a cure", pay("石頭", "a priest", "5 cp"), ["condition", { who: "Mira", name: "poisoned", end: true }]],
      ["a blessing", pay("石頭", "a priest", "5 cp"), ["condition", { who: "Mira", name: "blessed" }]],
      ["food for another", drink("石頭", "berry"), heal("Mira", "1", "a snack")],
      ["a potion that is handed over", give("石頭", "Mira", "potion"), heal("Mira", "3", "better")],
      ["a summoning", drink("石頭", "scroll"), ["spawn", { name: "Wolf", hp: 9, defense: 9, ally: true }]],
      ["a room and a rest", pay("石頭", "Odo", "5 cp"), skill("nap")],
      ["training", pay("石頭", "Odo", "5 cp"), ["track", { who: "石頭", name: "xp", change: 50, reason: "drills" }]],
      [
        "a resource and its raise",
        ["track", { who: "Mira", name: "luck", change: -1, reason: "a spell" }],
        ["sheet", { who: "Mira", max_hp: 15, reason: "aid" }],
      ],
      [
        "one price and the same healing for two",
        pay("石頭", "a priest", "5 cp"),
        heal("石頭", "3", "a prayer"),
        heal("Mira", "3", "a prayer"),
      ],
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
      ["healing for another beyond the purse", pay("Mira", "a priest", "9 gp"), heal("石頭", "3", "a prayer")],
      ["armour beyond the purse", pay("Mira", "Odo", "9 gp"), ["sheet", { who: "Mira", defense: 15, reason: "mail" }]],
      ["a room beyond the purse", pay("Mira", "Odo", "9 gp"), skill("nap")],
      ["an unnamed spell with no slot", slot, ["damage", { who: "Ogre", amount: "3", reason: "magic missile" }]],
      ["a spell attack with no slot", slot, ["attack", { who: "Mira", target: "Ogre", bonus: 1, damage: "1d6" }]],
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

  it("happen on consent as each was asked for: a skill as its user, and the DM's call as nobody", async ({ world }) => {
    await reply(world, skill("nap"), pay("石頭", "Odo", "5 cp"), heal("Mira", "1d1", "a nap"));
    expect(world.shown()).not.toMatch(/Mira\W* 1d1/);
    await world.press(world.ben, "Allow");
    expect([world.sheet().hp, world.sheet("石頭").coins]).toEqual([10, 45]);
  });

  it("can name, on consent, a monster that one of them spawns", async ({ world }) => {
    const wolf = ["spawn", { name: "Wolf", hp: 9, defense: 9, ally: true }];
    await reply(world, drink("石頭", "scroll"), wolf, ["condition", { who: "Wolf", name: "summoned" }]);
    expect(world.table().ledger.state.sheets).toHaveLength(3);
    await world.press(world.ben, "Allow");
    expect(world.table().ledger.state.sheets[3]).toMatchObject({ name: "Wolf", conditions: [{ name: "summoned" }] });
  });

  it("do not include another's gift to a hireling who has been paid", async ({ world }) => {
    const hettie = ["spawn", { name: "Hettie", hp: 9, defense: 9, ally: true }];
    const { sheets, requests } = await reply(
      world,
      hettie,
      pay("Mira", "Hettie", "1 cp"),
      give("石頭", "Hettie", "bow"),
    );
    expect([sheets.at(-1).name, requests.length]).toEqual(["Hettie", 1]);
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

  it.for([
    ["waits", drink("石頭", "scroll")],
    ["is refused", slot],
  ])("include a monster's blow, its poison and any roll, when a cost %s", async ([, cost], { world }) => {
    const poison = ["condition", { who: "石頭", name: "sickened" }];
    const rolls = [["roll", { dice: "1d20", reason: "geese" }], skill("peek")];
    world.dice.push(...Array(8).fill(10));
    const { sheets, failed, results } = await reply(
      world,
      cost,
      ["attack", { who: "Ogre", target: "石頭" }],
      poison,
      ...rolls,
    );
    expect([sheets[1].hp, sheets[1].conditions.length, failed.slice(1).includes(true)]).toEqual([1, 1, false]);
    expect(results.at(-1)).toContain("Tell what they see");
  });

  it("include the rest of one who has paid for their own room", async ({ world }) => {
    const { requests } = await reply(world, pay("Mira", "Odo", "2 cp"), pay("石頭", "Odo", "2 cp"), skill("nap"));
    expect([world.sheet().hp, requests]).toMatchObject([9, [{ owner: { who: "石頭" }, steps: { length: 1 } }]]);
  });

  it("include an award, when loot from a foe is refused", async ({ world }) => {
    const award = ["track", { who: "Mira", name: "xp", change: 50, reason: "victory" }];
    expect((await reply(world, give("Ogre", "Mira", "club"), award)).failed).toEqual([true, false]);
  });

  it("include another character's own potion and own purchase", async ({ world }) => {
    const both = (who) => [drink(who), heal(who), pay(who, "Odo", "1 cp"), give("Odo", who, "apple")];
    const { sheets, requests } = await reply(world, ...both("石頭"), ...both("Mira"));
    expect(sheets.slice(0, 2).map(({ hp, items }) => [hp, items[0].name])).toEqual([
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
      .ledger.turns(2)
      .map(({ body }) => body.event?.type ?? body.type);
    expect(types.filter((type) => type === "note" || type === "rolled")).toEqual(["note", "rolled"]);
  });
});

describe("the DM's secret theft", () => {
  const theft = (from) => ["give", { from, to: "Ogre", item: "potion", reason: "stolen", secret: true }];

  it("is refused unseen if it would have to ask its victim", async ({ world }) => {
    const { before, sheets, requests, results } = await reply(world, theft("石頭"));
    expect([sheets, requests, results[0]]).toEqual([before, [], expect.stringContaining("the table saw nothing")]);
    expect(world.everShown()).not.toContain("potion");
  });

  it("otherwise shows the loss, and the DM is told so", async ({ world }) => {
    const { results } = await reply(world, theft("Mira"));
    expect(results[0]).toMatch(/potion 1 → 0\nThe table sees/);
    expect(world.everShown()).not.toContain("stolen");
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
    expect(world.shown().match(/\+900 gp/g)).toHaveLength(12);
  });

  it("stops booking at 300 events", async ({ world }) => {
    expect(await loop(world, ["roll", { dice: "10x 1d6", reason: "more" }])).toHaveLength(300);
  });
});
