import { describe, expect } from "vitest";
import { user } from "../stand-ins/discord.js";
import { lastAsked } from "../support/calls.js";
import { PNG } from "../support/files.js";
import { it } from "../support/fixtures.js";

async function heard(world, send) {
  await world.seat();
  send(world.discord);
  await world.settle();
  return world.claude.calls[0];
}

it("reads a forward as a quotation, with its picture", async ({ world }) => {
  const attachments = [world.discord.attachment("map.png", PNG)];
  const source = world.discord.say(world.newChannel(), user("sage"), "The old map.", { attachments });
  const { text } = await heard(world, (discord) => discord.forward(world.channel, world.ann, source));
  expect(text).toMatch(/Mira.{2}>(>|&gt;) The old map\..*media_type/);
});

it("reads a poll's question and answers", async ({ world }) => {
  const answers = ["North", "South"].map((text, answer_id) => ({ answer_id, poll_media: { text } }));
  const poll = { question: { text: "Which way?" }, answers };
  const call = await heard(world, (discord) => discord.say(world.channel, world.ann, "", { poll }));
  expect(lastAsked(call)).toMatch(/Which way\?.*North.*South/s);
});

it("reads a sticker by its name", async ({ world }) => {
  const sticker_items = [{ id: "1", name: "Bows deeply", format_type: 1 }];
  const call = await heard(world, (discord) => discord.say(world.channel, world.ann, "", { sticker_items }));
  expect(lastAsked(call)).toContain("sticker: Bows deeply");
});

describe("a long paste", () => {
  const paste = `我的身世：${"很久以前，".repeat(600)}the-end`;

  it("is read as the message's words", async ({ world }) => {
    const call = await heard(world, (discord) => discord.say(world.channel, world.ann, paste));
    expect([lastAsked(call).includes(paste), world.shown().includes("cannot see")]).toEqual([true, false]);
  });

  it("stays when the words beside it are edited", async ({ world }) => {
    await heard(world, (discord) => discord.edit(discord.say(world.channel, world.ann, paste), "My past:"));
    expect((await world.say(world.ben, "On."))[0].text).toMatch(/My past:.*the-end/);
  });

  it("is refused with the limit when it is too long", async ({ world }) => {
    expect(await heard(world, (discord) => discord.say(world.channel, world.ann, paste.repeat(3)))).toBeUndefined();
    expect(world.shown()).toContain("at most 8000");
  });

  it("is said to go unseen when it cannot be fetched", async ({ world }) => {
    await heard(world, (discord) => discord.say(world.channel, world.ann, paste) && discord.files.clear());
    expect(world.shown()).toContain("cannot see message.txt");
  });
});
