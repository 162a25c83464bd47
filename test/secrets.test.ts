import { describe, expect } from "vitest";
import { HISTORY_FILE } from "../src/store/history-file.js";
import { attached, contents, startFrom } from "./archive/support.js";
import { skillAt } from "./campaign/support.js";
import { tools } from "./stand-ins/claude.js";
import { remember } from "./support/calls.js";
import { it } from "./support/fixtures.js";

// Each private place gets a marked word, and each audience is searched for every word.

/** For each marked word, this lists who may come across it. "dm" is the request of a public turn. */
const MAY_KNOW = {
  xxwhisper: [],
  xxanswer: ["ann"],
  xxprivatenote: ["ann"],
  xxprivatesecret: [],
  xxreason: ["ann"],
  xxpartner: ["ann"],
  xxmonster: ["ann"],
  xxfang: [],
  xxitem: ["ann", "dm"],
  xxcondition: ["ann", "dm"],
  xxabout: [],
  xxjournal: ["ann"],
  xxownroll: ["ann", "dm"],
  xxdmroll: ["gm", "dm"],
  xxdmnote: ["gm", "dm"],
  xxhoard: ["gm", "dm"],
  xxbreath: ["gm", "dm"],
  xxskillbody: ["gm", "dm"],
  xxlore: ["gm", "dm"],
};
const expected = (who) => Object.keys(MAY_KNOW).filter((word) => MAY_KNOW[word].includes(who));
const found = (text) => Object.keys(MAY_KNOW).filter((word) => text.includes(word));

async function plant(world) {
  const { ann, ben } = world;
  await world.seat({
    "CLAUDE.md": "An inn. xxlore",
    ...skillAt("pray", "xxskillbody"),
    ...skillAt("diary", "Keep memory/<name>/day.md."),
    ...skillAt("arm", "!`provide Ogre xxbreath 3`"),
  });
  await world.say(ann, "Hello.", [
    tools(
      ["spawn", { name: "Ogre", hp: 30, defense: 10 }],
      ["give", { from: "world", to: "Ogre", item: "xxhoard", reason: "" }],
      ["roll", { dice: "1d20", reason: "xxdmroll", secret: true }],
      remember("Mira", "xxdmnote"),
    ),
  ]);
  await world.run(world.gm, "skill", { name: "arm" });
  await world.run(ben, "skill", { name: "pray" });
  await world.whisper(ann, "xxwhisper", [
    tools(
      remember("Mira", "xxprivatenote", true),
      remember("Mira", "xxprivatesecret"),
      ["spawn", { name: "xxmonster", hp: 9, defense: 12, attacks: { xxfang: "+1, 1d4" } }],
      ["damage", { who: "xxmonster", amount: "1", reason: "" }],
      ["give", { from: "xxpartner", to: "Mira", item: "xxitem", price: "2 cp", reason: "xxreason" }],
      ["condition", { who: "Mira", name: "xxcondition" }],
      ["sheet", { who: "Mira", about: "xxabout", reason: "" }],
      ["write", { path: "skills/diary/memory/mira/xxjournal.md", text: "xxjournal" }],
    ),
    "xxanswer",
  ]);
  await world.run(ann, "roll", { arguments: "1d20 xxownroll secret" });
  for (let turn = 0; turn < 9; turn++) await world.say(ben, "What of Mira, the Ogre and the inn?");
}

const READS = [
  ...["Mira", "Ogre"].flatMap((name) => ["sheet", "ledger", "character export"].map((path) => [path, { name }])),
  ...[
    "ledger",
    "memory",
    "recap",
    "journal",
    "party",
    "clock",
    "fight",
    "campaign show",
    "branches",
    "usage",
    "context",
  ].map((path) => [path]),
  ...["html", "markdown", "jsonl"].map((format) => ["chronicle", { format }]),
  ["rewind", { turn: 0 }],
];

/** Gives all that a person is shown, in the channel and in answer to every command that reads. */
async function seenBy(world, who) {
  for (const [path, values] of READS) await world.run(who, path, values);
  const messages = [...world.discord.messages.values()].filter(({ privateTo }) => !privateTo || privateTo === who);
  return messages.flatMap(({ history, attachments }) => [...history, ...attachments.map(({ data }) => data)]).join();
}

const exportOf = async (world) => attached(await world.run(world.gm, "campaign export"))[0].data;

describe("marked words", () => {
  it("reach their own player, and none reaches another", async ({ world }) => {
    await plant(world);
    expect(found(await seenBy(world, world.ann))).toEqual(expected("ann"));
    expect(found(await seenBy(world, world.ben))).toEqual([]);
  });

  it("of a whisper or a player's own roll do not reach a GM, even in an export", async ({ world }) => {
    await plant(world);
    const files = Object.values(await contents(await exportOf(world)));
    expect(found([await seenBy(world, world.gm), ...files].join())).toEqual(expected("gm"));
  });

  it("of a whisper reach no public turn and no other whisper, apart from what is on a sheet", async ({ world }) => {
    await plant(world);
    await world.whisper(world.ben, "xx? What did Mira say?", [tools(["search", { query: "Mira secret note" }])]);
    const others = world.claude.calls.filter(({ text }) => !text.includes("xxwhisper"));
    expect(world.claude.calls.length - others.length).toBe(2);
    expect(found(others.map(({ text }) => text).join())).toEqual(expected("dm"));
  });

  it("reach neither the summariser nor the archivist", async ({ world }) => {
    await plant(world);
    expect(world.claude.backgroundCalls.length).toBeGreaterThanOrEqual(2);
    expect(found(world.claude.backgroundCalls.map(({ text }) => text).join())).toEqual([]);
  });
});

describe("what a whisper brought", () => {
  it("moves with an export under a name that tells nothing", async ({ world }) => {
    await plant(world);
    const channel = world.newChannel();
    await startFrom(world, "a.zip", await exportOf(world), channel);
    const { text } = await world.run(world.ann, "sheet", {}, channel);
    expect(text).toMatch(/25 cp.*secret 1.*secret 2/s);
  });

  it("is public once a public change has touched it", async ({ world }) => {
    await plant(world);
    await world.say(world.ann, "I show it.", [
      tools(
        ["give", { from: "world", to: "Mira", item: "xxitem", reason: "" }],
        ["damage", { who: "xxmonster", amount: "1", reason: "" }],
      ),
    ]);
    expect((await world.run(world.ben, "sheet", { name: "Mira" })).text).toContain("xxitem ×2");
    const history = (await contents(await exportOf(world)))[HISTORY_FILE];
    expect(found(history)).toEqual(expect.arrayContaining(["xxmonster", "xxitem"]));
  });

  it("does not show in the count of a stack that the table knows", async ({ world }) => {
    await world.seat({ "state.json": [{ name: "Mira", hp: 8, items: ["torch x2"] }] });
    await world.whisper(world.ann, "Hm.", [tools(["give", { from: "world", to: "Mira", item: "torch", reason: "" }])]);
    const [own, other] = [await world.run(world.ann, "sheet"), await world.run(world.ben, "sheet", { name: "Mira" })];
    expect([own.text, other.text].map((text) => /torch.*/.exec(text)[0].replaceAll("\\", ""))).toEqual([
      "torch ×3 (secret ×1)",
      "torch ×2",
    ]);
  });

  it("stays secret when it wears off", async ({ world }) => {
    await world.seat();
    await world.whisper(world.ann, "Hm.", [tools(["condition", { who: "Mira", name: "xxcondition", minutes: 10 }])]);
    await world.say(world.ben, "We wait.", [tools(["time", { minutes: 60, reason: "" }])]);
    expect([found(world.everShown()), world.table().ledger.state.sheets[0].conditions]).toEqual([[], []]);
  });

  it("outlasts a GM's import of the sheet as they see it", async ({ world }) => {
    await plant(world);
    const [{ data }] = attached(await world.run(world.gm, "character export", { name: "Mira" }));
    await world.run(world.gm, "character import", { name: "Mira", file: world.discord.attachment("c.json", data) });
    await world.press(world.gm, "Import");
    expect(found(world.everShown())).toEqual([]);
    expect((await world.run(world.ann, "sheet")).text).toContain("xxitem");
  });

  it("is not named when another whisper asks for it", async ({ world }) => {
    await plant(world);
    await world.whisper(world.ben, "Mine.", [
      tools(["give", { from: "Mira", to: "石頭", item: "xxitem", reason: "" }]),
    ]);
    await world.press(world.ann, "Allow");
    expect(found(world.everShown())).toEqual([]);
    expect((await world.run(world.ben, "sheet")).text).toContain("xxitem");
  });

  it("joins no fight that is under way", async ({ world }) => {
    await plant(world);
    await world.say(world.ann, "Fight!", [tools(["fight", { step: "start" }])]);
    await world.whisper(world.ann, "Now.", [tools(["spawn", { name: "xxmonster aide", hp: 9, defense: 9 }])]);
    expect([found(world.everShown()), world.everShown().includes("Ogre (")]).toEqual([[], true]);
  });

  it.for([{ stats: { xxfang: -1 } }, { attacks: { xxfang: "+1, 1d4" } }, { max_hp: 14, about: "xxabout" }])(
    "is refused if the table could read it on the sheet: %j",
    async (patch, { world }) => {
      await world.seat();
      const calls = await world.whisper(world.ann, "Hm.", [tools(["sheet", { who: "Mira", reason: "", ...patch }])]);
      expect([calls[1].results[0].is_error, found(world.everShown())]).toEqual([true, []]);
    },
  );

  it("names no thief", async ({ world }) => {
    await world.seat();
    const before = world.everShown().length;
    await world.whisper(world.ann, "Mine.", [tools(["pay", { from: "石頭", to: "Mira", amount: "7 cp", reason: "" }])]);
    await world.press(world.ben, "Allow");
    expect([world.everShown().slice(before).includes("Mira"), world.sheet().coins]).toEqual([false, 34]);
  });

  it("is asked for once, and no rewind, undo, restart, branch or import says more than that card", async ({
    world,
  }) => {
    await world.seat();
    const theft = ["pay", { from: "石頭", to: "Mira", amount: "7 cp", reason: "xxreason" }];
    world.claude.will(tools(theft));
    const { text } = await world.run(world.ann, "whisper", { message: "xxwhisper" });
    expect([text.includes("everyone sees"), text.includes("7 cp")]).toEqual([true, false]);
    for (const words of ["On.", "And on."]) await world.say(world.ben, words);
    await world.rewind({});
    await world.run(world.gm, "rewind", { undo: true });
    await world.press(world.gm, "Undo");
    await world.restart();
    const [thread, moved] = [await world.branch({ name: "peace" }), world.newChannel()];
    await startFrom(world, "a.zip", await exportOf(world), moved);
    for (const channel of [world.channel, thread, moved]) {
      const cards = world.discord.posts(channel).filter((post) => post.text.includes("7 cp"));
      expect(cards.length).toBeGreaterThan(0);
      for (const card of cards) expect(card.text).not.toMatch(/Mira|xx/);
    }
  });

  it("stays secret when it had to wait for another player's consent", async ({ world }) => {
    await world.seat();
    await world.whisper(world.ann, "He pays.", [
      tools(
        ["pay", { from: "石頭", to: "xxpartner", amount: "2 cp", reason: "xxreason" }],
        ["give", { from: "xxpartner", to: "Mira", item: "xxitem", reason: "xxreason" }],
      ),
    ]);
    await world.press(world.ben, "Allow");
    expect([world.sheet("石頭").coins, found(await seenBy(world, world.ben))]).toEqual([48, []]);
    expect((await world.run(world.ann, "sheet")).text).toContain("xxitem");
  });
});
