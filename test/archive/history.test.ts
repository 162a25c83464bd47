import { join } from "node:path";
import { describe, expect } from "vitest";
import { DEFAULT_CURRENCY } from "../../src/game/coins.js";
import { CampaignStore } from "../../src/store/campaign-store.js";
import { HISTORY_FILE, replayHistory } from "../../src/store/history-file.js";
import { rewind } from "../../src/store/timeline.js";
import { tools } from "../stand-ins/claude.js";
import { it } from "../support/fixtures.js";
import { attached, contents, startFrom, tree, zipOf } from "./support.js";

const HEADER = { tavernkeep: "history", format: 2 };
const MESSAGE = {
  turn: 1,
  at: 1,
  body: { type: "message", user: "1", sheetId: "Mira", who: "Mira", text: "Hi.", startsTurn: true },
};
const narration = (turn, text) => ({ turn, at: 1, body: { type: "narration", text, outcome: "narrated" } });
const call = { name: "roll", input: {}, result: "4", failed: false };
const step = (...calls) => ({ turn: 1, at: 1, body: { type: "toolCalls", calls } });
const history = (...lines) => lines.map((line) => JSON.stringify(line)).join("\r\n");
const bite = tools(["damage", { who: "Mira", amount: "1d4", reason: "a bite" }]);

describe("an export", () => {
  /** Plays a game with a note, a rewound turn, a whisper, a late roll and a boundary, and exports it. */
  async function playAndExport(world) {
    await world.seat({ "lore/世界.md": "w" });
    await world.say(world.ann, "I go down.", [bite, "A rat!"]);
    await world.say(world.ben, "我跟上。", [
      tools(["remember", { about: "Odo", note: "Fears rats." }]),
      "Odo squeals.",
    ]);
    await world.say(world.ann, "taken-back", [bite, "Another!"]);
    const { ledger } = world.table();
    rewind(ledger, 2);
    ledger.append([{ ...MESSAGE.body, user: world.ann.id, text: "my-secret" }, narration(3, "private-answer").body], {
      turn: 3,
      whisper: world.ann.id,
    });
    await world.run(world.ben, "roll", { arguments: "2d6" });
    await world.run(world.gm, "model", { effort: "high" });
    await world.run(world.ann, "boundaries", { line: "spiders" });
    return attached(await world.run(world.gm, "campaign export"))[0];
  }

  async function startElsewhere(world) {
    const { filename, data } = await playAndExport(world);
    const elsewhere = world.discord.channel({ guild_id: world.discord.guild().id });
    await startFrom(world, filename, data, elsewhere);
    return elsewhere;
  }

  it("holds no whisper and no rewound turn", async ({ world }) => {
    const { data } = await playAndExport(world);
    expect((await contents(data))[HISTORY_FILE]).not.toMatch(/my-secret|private-answer|taken-back/);
  });

  it("starts again elsewhere from its last turn, with the same books", async ({ world }) => {
    const elsewhere = await startElsewhere(world);
    expect(world.shown(elsewhere)).toContain("from turn 2");
    expect(world.table(elsewhere).ledger.state).toEqual(world.table().ledger.state);
  });

  it("gives the DM the same next request elsewhere", async ({ world }) => {
    const elsewhere = await startElsewhere(world);
    // An export holds nothing of what was rewound, so only here is the first turn told of a rewind.
    for (const channel of [world.channel, elsewhere]) await world.say(world.ann, "On.", ["A road."], channel);
    const [here] = await world.say(world.ann, "Where is Odo?");
    const [there] = await world.say(world.ann, "Where is Odo?", [], elsewhere);
    expect(there.text).toContain("spiders");
    expect(there.body).toEqual(here.body);
  });

  it("carries every entry of a long story, summaries included", async ({ world }) => {
    await world.seat();
    const fight = tools(
      ["spawn", { name: "Rat", hp: 50, defense: 5 }],
      ["attack", { who: "Mira", target: "Rat", bonus: 2, damage: "1d6" }],
      ["pay", { from: "Mira", to: "Odo", amount: "2 cp", reason: "stew" }],
    );
    await world.say(world.ann, "I swing.", [fight, "It squeals."]);
    for (let turn = 2; turn <= 18; turn++) await world.say(turn % 2 ? world.ann : world.ben, `Step ${turn}.`);
    const [{ filename, data }] = attached(await world.run(world.gm, "campaign export"));
    const elsewhere = world.newChannel();
    await startFrom(world, filename, data, elsewhere);
    const [here, there] = [world.table().ledger, world.table(elsewhere).ledger];
    const story = (ledger) => ledger.select("TRUE ORDER BY id").map(({ turn, at, body }) => ({ turn, at, body }));
    expect(story(there).map(({ body }) => body.type)).toContain("summary");
    expect([story(there), there.state]).toEqual([story(here), here.state]);
    expect(world.sheet("Rat", world.folder(elsewhere)).max_hp).toBe(50);
  });
});

describe("an uploaded history", () => {
  const deep = JSON.parse(`${'{"a":'.repeat(40)}1${"}".repeat(40)}`);

  it.for([
    ["a whisper", { ...MESSAGE, whisper: "2" }, "whisper"],
    ["an unknown entry", { ...MESSAGE, body: { type: "gift" } }, "body.type"],
    ["a step with no calls", step(), "would refuse"],
    ["a tool name that the API refuses", step({ ...call, name: "a b" }), "would refuse"],
    ["an empty tool result", step({ ...call, result: " " }), "would refuse"],
    ["endless nesting", step({ ...call, input: deep }), "nested"],
    ["a blank narration", narration(1, " "), "would refuse"],
    ["a leap in its turns", narration(1e9, "Later."), "turn 1 is missing"],
    ["a property of the channel", { property: "channel", value: "1" }, "property"],
    ["a seat of no kind", { seat: { user: "1", name: "a", standing: "king" } }, "seat.standing"],
  ])("cannot hold %s", ([, line, why], { folder }) => {
    const store = CampaignStore.open(folder);
    expect(() => replayHistory(store, Buffer.from(history(HEADER, MESSAGE, line)), DEFAULT_CURRENCY)).toThrow(
      new RegExp(`Line 3.*${why}`),
    );
    expect(store.ledger.head).toBe(0);
    store.close();
  });

  it("that is refused by its line leaves nothing behind", async ({ world }) => {
    await world.start();
    const before = tree(world.home);
    const zip = await zipOf({ "CLAUDE.md": "x", [HISTORY_FILE]: `${history(HEADER, MESSAGE)}\n{"turn":` });
    expect((await startFrom(world, "a.zip", zip)).text).toContain("Line 3");
    expect(tree(join(world.home))).toEqual(before);
  });

  it("goes on with a turn that was left halfway", async ({ world }) => {
    await world.start();
    world.claude.will("The die settles.");
    await startFrom(
      world,
      "a.zip",
      await zipOf({ "CLAUDE.md": "x", [HISTORY_FILE]: history(HEADER, MESSAGE, step(call)) }),
    );
    expect(world.shown()).toContain("The die settles.");
  });

  it("plays on although an editor left a BOM and half an emoji in it", async ({ world }) => {
    await world.start();
    const lines = history(HEADER, MESSAGE, step({ ...call, input: { dice: "\ud83c" } }));
    world.claude.will("The die settles.");
    await startFrom(world, "a.zip", await zipOf({ "CLAUDE.md": "x", [HISTORY_FILE]: `\uFEFF${lines}` }));
    expect(world.shown()).toContain("The die settles.");
    expect(world.claude.calls[0].text).not.toContain("\\ud83c");
  });
});
