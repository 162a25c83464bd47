import { describe, expect } from "vitest";
import { tools } from "../stand-ins/claude.js";
import { bite, gift, stew } from "../support/calls.js";
import { it } from "../support/fixtures.js";
import { heldButton } from "./support.js";

describe("a consent request", () => {
  async function askBen(world) {
    await world.seat();
    const [, { results }] = await world.say(world.ann, "He pays me.", [tools(gift)]);
    return results;
  }
  const purses = (world, payer = "石頭") => [world.sheet().coins, world.sheet(payer).coins];

  it("is reported to the DM as waiting, and not as an error", async ({ world }) => {
    const results = await askBen(world);
    expect(results[0].is_error).toBeFalsy();
    expect(JSON.stringify(results)).toContain("waiting");
  });

  it("is refused to another player", async ({ world }) => {
    await askBen(world);
    const allow = heldButton(world, "Allow");
    expect((await allow(world.ann)).text).toContain("Only 石頭's player");
  });

  it("survives a restart", async ({ world }) => {
    await askBen(world);
    const allow = heldButton(world, "Allow");
    await world.restart();
    await allow(world.ben);
    expect(purses(world)).toEqual([57, 20]);
  });

  it("acts only once", async ({ world }) => {
    await askBen(world);
    const allow = heldButton(world, "Allow");
    await allow(world.ben);
    expect((await allow(world.gm)).text).toContain("no longer waiting");
    expect(purses(world)).toEqual([57, 20]);
  });

  it("is refused if the purse can no longer pay", async ({ world }) => {
    await askBen(world);
    await world.run(world.ben, "pay", { to: "Odo", amount: "4 sp" });
    expect((await world.press(world.ben, "Allow")).text).toContain("cannot pay");
  });

  it("that is declined is dropped, even if the purse can no longer pay", async ({ world }) => {
    await askBen(world);
    await world.run(world.ben, "pay", { to: "Odo", amount: "4 sp" });
    await world.press(world.ben, "Allow");
    await world.press(world.ben, "Decline");
    expect([world.sheet().coins, world.table().ledger.state.requests]).toEqual([27, []]);
  });

  it("follows its sheet through a rename", async ({ world }) => {
    await askBen(world);
    const allow = heldButton(world, "Allow");
    await world.run(world.gm, "character set", { name: "石頭", part: "name", value: "Zed" });
    await allow(world.ben);
    expect(purses(world, "Zed")).toEqual([57, 20]);
  });

  it("does not answer to the button of one that was rewound", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "He pays me.", [tools(gift)]);
    const old = heldButton(world, "Allow");
    const { answers } = await world.run(world.gm, "rewind");
    const confirm = answers.flatMap(({ buttons = [] }) => buttons).find(({ style }) => style === 3);
    if (confirm) await world.press(world.gm, confirm.label);
    await world.say(world.ann, "He pays me after all.", [tools(gift)]);
    expect((await old(world.ben)).text).toContain("no longer waiting");
  });
});

describe("a check that waits", () => {
  async function askMira(world) {
    await world.seat();
    await world.say(world.ann, "I jump.", [
      tools(["roll", { dice: "1d20", who: "Mira", dc: 15, reason: "the gap", ask: true }]),
    ]);
    return heldButton(world, "Roll");
  }

  it("is not settled by /roll", async ({ world }) => {
    await askMira(world);
    expect((await world.run(world.ann, "roll", { arguments: "1d20" })).text).toContain("does not settle");
    expect(world.table().ledger.state.checks).toHaveLength(1);
  });

  it("is refused to another player", async ({ world }) => {
    const roll = await askMira(world);
    expect((await roll(world.ben)).text).toContain("Mira's");
  });

  it("is rolled only once", async ({ world }) => {
    const roll = await askMira(world);
    await roll(world.ann);
    expect((await roll(world.ann)).text).toContain("You have rolled");
    expect(world.claude.calls).toHaveLength(3);
  });

  it("wakes the DM with the verdict of its button's roll", async ({ world }) => {
    const roll = await askMira(world);
    world.dice.push(20, 3);
    await world.run(world.ann, "roll", { arguments: "1d20" });
    await roll(world.ann);
    expect(world.claude.calls).toHaveLength(3);
    expect(world.claude.calls[2].text).toContain("DC 15: failure");
  });
});

describe("/character", () => {
  async function fillForm(world) {
    world.place({ "state.json": undefined });
    await world.start();
    await world.run(world.ann, "join", { name: "ann" });

    const values = {
      name: "艾玲",
      stats: "max_hp: 12\n敏捷：+3",
      attacks: "短劍: +2, 1d6+1",
      resources: "",
      about: "",
    };
    await world.finished(world.discord.submit(await world.run(world.ann, "character edit"), values));
  }

  it("edit builds a draft from its form, even under a new name", async ({ world }) => {
    await fillForm(world);
    expect((await world.run(world.ann, "sheet")).text).toMatch(/艾玲.*12\/12.*敏捷 3.*短劍/s);
  });

  it("import builds a draft from a file", async ({ world }) => {
    await fillForm(world);
    await world.run(world.ann, "character import", {
      file: world.discord.attachment("me.json", '{"hp": "9/14", "gold": 2}'),
    });
    await world.press(world.ann, "Import");
    expect(world.sheet("艾玲")).toEqual({ hp: 9, max_hp: 14, coins: 200 });
  });

  it("set takes a GM to raise a number once play has begun", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I wait.");
    await world.run(world.ann, "character set", { part: "max_hp", value: "99" });
    expect((await world.press(world.ann, "Allow")).text).toContain("Only a GM");
    expect(world.sheet().max_hp).toBe(12);
  });

  it("set by a GM stands at once", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I wait.");
    await world.run(world.gm, "character set", { part: "coins", value: "3 gp", name: "Mira" });
    expect(world.sheet()).toEqual({ hp: 8, max_hp: 12, coins: 300 });
  });

  it("set files its events under its user, for /forget", async ({ world }) => {
    await world.seat();
    await world.run(world.ann, "character set", { part: "hp", value: "3" });
    expect(world.table().ledger.latest("event", 1, 9)[0].body.user).toBe(world.ann.id);
  });
});

/** It is Mira's turn against a rat of 737 HP that has lost 6, and the DM has rolled 661 or 662 in secret. */
async function fightRat(world) {
  await world.seat();
  world.dice.push(5, 4, 19, 1);
  await world.say(world.ann, "I go down.", [
    tools(
      ["spawn", { name: "Rat", hp: 737, defense: 12 }],
      ["fight", { step: "start" }],
      ["attack", { who: "Rat", target: "Mira", bonus: 2, damage: "1d3" }],
      ["damage", { who: "Rat", amount: "6", reason: "a trap" }],
      ["roll", { dice: "1d2+660", reason: "hidden pit", secret: true }],
    ),
  ]);
}

it("/fight lets no player end another's turn", async ({ world }) => {
  await fightRat(world);
  expect((await world.run(world.ben, "fight", { step: "next" })).text).toContain("Mira's turn");
});

it("/fight next starts no turn past the rate limit", async ({ world }) => {
  world.env.TAVERNKEEP_MESSAGES_PER_MINUTE = "2";
  await fightRat(world);
  const before = world.claude.calls.length;
  for (let i = 0; i < 15; i++) await world.run(world.gm, "fight", { step: "next" });
  expect(world.claude.calls.length - before).toBe(2);
});

describe("/sheet and /ledger", () => {
  const lookAtRat = async (world) => [
    await world.run(world.ann, "sheet", { name: "Rat" }),
    await world.run(world.ann, "ledger"),
  ];

  it("give a monster's health in words", async ({ world }) => {
    await fightRat(world);
    for (const { text } of await lookAtRat(world)) expect(text).toContain("hurt");
  });

  it("give away no monster's HP and no secret roll, nor does any card", async ({ world }) => {
    await fightRat(world);
    await world.run(world.ann, "fight", { step: "next" });
    const answers = await lookAtRat(world);
    expect([world.everShown(), ...answers.map(({ text }) => text)].join().replace(/<@\d+>/g, "")).not.toMatch(
      /73[17]|66[12]|hidden pit/,
    );
  });
});

describe("/ledger", () => {
  it("lists the DM's changes with their reasons", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I eat and go down.", [tools(stew, bite)]);
    expect((await world.run(world.ann, "ledger")).text).toMatch(/stew.*a bite/s);
  });

  it("lists a GM's corrections", async ({ world }) => {
    await world.seat();
    await world.say(world.ann, "I wait.");
    await world.run(world.gm, "character set", { part: "coins", value: "3 gp", name: "Mira" });
    await world.run(world.gm, "clock", { minutes: 90 });
    expect((await world.run(world.ben, "ledger")).text).toMatch(/27 cp.*3 gp.*set by GM.*1 h 30 min/s);
  });
});
