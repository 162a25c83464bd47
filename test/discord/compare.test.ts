import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { attached } from "../archive/support.js";
import { user } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

const isRead = ({ method, path }) => method === "GET" && path.includes("/messages");

/** Plays a turn for each text, and gives the messages. */
async function played(world, ...texts) {
  const messages = [];
  for (const text of texts) {
    messages.push(world.discord.say(world.channel, world.ann, text));
    await world.settle();
  }
  return messages;
}

async function whileDown(world, change) {
  await world.bot.stop();
  change();
  await world.start();
}

const wordsHeard = async (world, channel) =>
  (await world.say(world.ben, "On.", [], channel))[0].text.match(/\w+-words/g);
async function wordsInChronicle(world, channel) {
  const [file] = attached(await world.run(world.ben, "chronicle", { format: "jsonl" }, channel));
  return String(file.data).match(/\w+-words/g);
}

describe("a change made while the bot was down", () => {
  async function changed(world) {
    await world.seat();
    const [gone, edited] = await played(world, "deleted-words", "old-words", "kept-words");
    await whileDown(world, () => {
      world.discord.delete(gone);
      world.discord.edit(edited, "new-words");
    });
  }

  it("counts before the next turn", async ({ world }) => {
    await changed(world);
    expect(await wordsHeard(world)).toEqual(["new-words", "kept-words", "new-words"]);
  });

  it("counts before a command reads the story", async ({ world }) => {
    await changed(world);
    expect(new Set(await wordsInChronicle(world))).toEqual(new Set(["new-words", "kept-words"]));
  });

  it("counts in a branch that is used before its parent", async ({ world }) => {
    await world.seat();
    const [gone, edited] = await played(world, "deleted-words", "old-words");
    const thread = await world.branch({ name: "fork" });
    await whileDown(world, () => {
      world.discord.delete(gone);
      world.discord.edit(edited, "new-words");
    });
    expect(await wordsHeard(world, thread)).toEqual(["new-words"]);
  });

  it("is looked for with one request, and only when the campaign is used", async ({ world }) => {
    await changed(world);
    await world.settle();
    const reads = () => world.discord.requests.filter(isRead).length;
    expect([reads(), world.bot.registry.openTables]).toEqual([0, []]);
    await played(world, "One.", "Two.");
    expect(reads()).toBe(1);
  });

  it("counts before a half-played turn goes on", async ({ world }) => {
    await world.seat();
    await world.midTurn(world.ann, "deleted-words");
    const line = [...world.discord.messages.values()].findLast(({ author }) => author === world.ann);
    world.discord.say(world.channel, world.ben, "kept-words");
    await world.discord.gateway.drained();
    await world.bot.stop(0);
    world.discord.delete(line);
    await world.start();
    await world.settle();
    expect(world.claude.calls.slice(1).flatMap(({ text }) => text.match(/\w+-words/g) ?? [])).toEqual(["kept-words"]);
  });

  it("counts before a deadline starts a turn", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\npace: rounds\ndeadline: 1h\n---\nAn inn." });
    const [gone] = await played(world, "deleted-words", "kept-words");
    await whileDown(world, () => world.discord.delete(gone));
    world.passTime(3_700_000);
    expect((await eventually(() => world.claude.calls[0])).text.match(/\w+-words/g)).toEqual(["kept-words"]);
  });

  it("is found behind pages of other talk", async ({ world }) => {
    await world.seat();
    const [gone] = await played(world, "deleted-words", "kept-words");
    for (let i = 0; i < 250; i++) world.discord.say(world.channel, user("beeper", { bot: true }), "beep");
    await played(world, "later-words");
    await whileDown(world, () => world.discord.delete(gone));
    expect(await wordsHeard(world)).toEqual(["kept-words", "later-words"]);
  });

  it("counts when the whole channel was emptied", async ({ world }) => {
    await world.seat();
    await played(world, "first-words", "second-words");
    await whileDown(world, () => [...world.discord.messages.values()].map((one) => world.discord.delete(one)));
    expect(await wordsInChronicle(world)).toBeNull();
  });

  it("reaches a rewound turn, which an undo brings back", async ({ world }) => {
    await world.seat();
    const [gone, edited] = await played(world, "deleted-words", "old-words");
    await world.rewind({ turn: 0 });
    await whileDown(world, () => {
      world.discord.delete(gone);
      world.discord.edit(edited, "new-words");
    });
    const { answers } = await world.run(world.gm, "rewind", { undo: true });
    await world.press(world.gm, answers[0].buttons[0].label, answers[0]);
    expect(await wordsHeard(world)).toEqual(["new-words"]);
  });
});

it("finds a deletion made while the gateway was lost", async ({ world }) => {
  await world.seat();
  const [gone] = await played(world, "deleted-words", "kept-words");
  world.discord.gateway.drop();
  world.discord.delete(gone);
  await eventually(() => world.discord.gateway.sessions.size, 30_000);
  expect(await wordsHeard(world)).toEqual(["kept-words"]);
});

describe("nothing is taken for deleted", () => {
  it.for([
    ["fails", (discord) => Object.assign(discord, { sabotage: (one) => isRead(one) && { status: 500 } })],
    [
      "is refused",
      (discord) => Object.assign(discord, { sabotage: (one) => isRead(one) && { status: 403, code: 50001 } }),
    ],
    ["is not permitted", (discord, channel) => discord.overwrite(channel, { deny: ["ReadMessageHistory"] })],
  ])("while the history %s, and it is compared once it can be", async ([, hinder], { world }) => {
    await world.seat();
    const [gone] = await played(world, "deleted-words", "kept-words");
    await whileDown(world, () => {
      world.discord.delete(gone);
      hinder(world.discord, world.channel);
    });
    expect(await wordsHeard(world)).toEqual(["deleted-words", "kept-words"]);
    world.discord.sabotage = () => undefined;
    world.discord.overwrite(world.channel, {});
    expect(await wordsHeard(world)).toEqual(["kept-words"]);
  });

  it("when Discord shows an empty history before it says that the permission is gone", async ({ world }) => {
    await world.seat();
    await played(world, "kept-words");
    await world.restart();
    await world.settle();
    world.channel.permission_overwrites = [{ deny: String(1n << 16n) }];
    expect(await wordsHeard(world)).toEqual(["kept-words"]);
  });

  it("because it was said in the channel that a branch came from", async ({ world }) => {
    await world.seat();
    await played(world, "kept-words");
    const thread = await world.branch({ name: "fork" });
    await world.restart();
    expect(await wordsHeard(world, thread)).toEqual(["kept-words"]);
  });

  it("because it was said in the channel that a folder came from", async ({ world }) => {
    const older = world.newChannel();
    world.discord.say(older, world.ann, "Long ago.");
    const folder = await world.seat();
    await played(world, "kept-words");
    await whileDown(world, () => renameSync(folder, join(folder, "..", `${older.id}-inn`)));
    await wordsHeard(world, older);
    await world.restart();
    expect(await wordsHeard(world, older)).toEqual(["kept-words"]);
  });
});

it("applies no edit again, so a line keeps the names that it was given", async ({ world }) => {
  await world.seat();
  const [line] = await played(world, "I wave.");
  world.discord.edit(line, `I wave-at <@${world.ben.id}>.`);
  await world.run(world.ben, "join", { name: "Zed" });
  await world.restart();
  expect((await world.say(world.ben, "On."))[0].text).not.toContain("wave-at @Zed");
});

it("goes on past an edit whose paste cannot be read, and applies it once it can be", async ({ world }) => {
  await world.seat();
  const [paste, gone, edited] = await played(world, "long ago ".repeat(300), "deleted-words", "old-words");
  const files = new Map(world.discord.files);
  await whileDown(world, () => {
    world.discord.edit(paste, "paste-words");
    world.discord.files.clear();
    world.discord.delete(gone);
    world.discord.edit(edited, "new-words");
  });
  expect(new Set(await wordsHeard(world))).toEqual(new Set(["new-words"]));
  world.discord.files = files;
  expect(await wordsHeard(world)).toContain("paste-words");
});

it.for(["live", "while the bot is down"])("counts an edit made %s by someone who has left", async (when, { world }) => {
  await world.seat();
  const [line] = await played(world, "kept-words old-words");
  await world.run(world.ann, "leave");
  const edit = () => world.discord.edit(line, "kept-words");
  await (when === "live" ? edit() : whileDown(world, edit));
  expect(await wordsHeard(world)).toEqual(["kept-words"]);
});

describe("a campaign that does not know when it came to its channel, as after an upgrade,", () => {
  const forgetArrival = (world) => world.table().properties.set("movedInAt", undefined);

  it("erases its first line if that was deleted", async ({ world }) => {
    world.place();
    await world.start();
    const [gone] = await played(world, "deleted-words", "kept-words");
    forgetArrival(world);
    await whileDown(world, () => world.discord.delete(gone));
    expect(await wordsInChronicle(world)).toEqual(["kept-words"]);
  });

  it("keeps a line from a stay in another channel, and erases one that was deleted since", async ({ world }) => {
    const [home, other] = [await world.seat(), world.newChannel()];
    const away = join(home, "..", `${other.id}-inn`);
    await played(world, "first-words");
    await whileDown(world, () => renameSync(home, away));
    await world.say(world.ann, "other-words", [], other);
    await whileDown(world, () => renameSync(away, home));
    const [, gone] = await played(world, "back-words", "deleted-words");
    forgetArrival(world);
    await whileDown(world, () => world.discord.delete(gone));
    expect(await wordsHeard(world)).toEqual(["first-words", "other-words", "back-words"]);
  });
});
