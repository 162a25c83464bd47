import { REST } from "discord.js";
import { describe, expect, vi } from "vitest";
import { pictureName } from "../../src/delivery/map/picture.js";
import { Responder } from "../../src/discord/responder.js";
import { isSend } from "../stand-ins/discord.js";
import { it } from "../support/fixtures.js";
import { mapOf, withToken } from "../support/maps.js";

const start = mapOf();
const moved = (x) => withToken(start, 0, { x });
const tracker = (words, map) => ({ cards: [{ lines: ["Before"] }, { lines: [words] }], map });
const picturesOn = (message) => [
  message.embeds.map(({ image }) => image?.url),
  message.attachments.map(({ filename }) => filename),
];
const showing = (map) => [[undefined, `attachment://${pictureName(map)}`], [pictureName(map)]];
const BARE = [[undefined, undefined], []];

async function seated(world) {
  await world.seat();
  const trackers = () => [...world.discord.messages.values()].filter(({ card }) => card.includes("Round"));
  const put = async (post) => {
    world.table().sender.put(post, 1, "tracker");
    await world.settle();
    expect(trackers()).toHaveLength(1);
    return trackers()[0];
  };
  return { put, uploads: () => world.discord.requests.filter(({ body }) => body?.uploads).length };
}

describe("a post's map", () => {
  it("is the last card's image, is uploaded only when it changes, and lets dice go first", async ({ world }) => {
    const { put, uploads } = await seated(world);
    const failures = [{ status: 500, after: true }];
    world.discord.sabotage = (request) => {
      world.discord.nonces.clear();
      return isSend(request) ? failures.shift() : undefined;
    };
    const message = await put(tracker("Round 1", start));
    expect(picturesOn(message)).toEqual(showing(start));
    expect(message.attachments[0].data.subarray(1, 4).toString()).toBe("PNG");

    await put(tracker("Round 1", moved(0)));
    await put(tracker("Round 2", moved(0)));
    expect([message.card, picturesOn(message), uploads()]).toEqual(["Before\nRound 2", showing(moved(0)), 2]);

    const before = world.discord.requests.length;
    world.table().sender.put(tracker("Round 2", moved(1)), 1, "tracker");
    await new Promise(setImmediate);
    world.table().post({ cards: [{ lines: ["Dice"] }] });
    await world.settle();
    expect(world.discord.requests.slice(before).map(({ method }) => method)).toEqual(["POST", "PATCH"]);
    expect(picturesOn(message)).toEqual(showing(moved(1)));

    expect(picturesOn(await put(tracker("Round 3")))).toEqual(BARE);
  });

  it("is left off its card when it cannot be drawn, may not be attached or is refused", async ({ world }) => {
    const { put, uploads } = await seated(world);
    await put(tracker("Round 1", start));
    expect(picturesOn(await put(tracker("Round 2", { ...start, rows: null })))).toEqual(BARE);

    world.discord.overwrite(world.channel, { deny: ["AttachFiles"] });
    await world.settle();
    expect([picturesOn(await put(tracker("Round 3", start))), uploads()]).toEqual([BARE, 1]);

    world.discord.overwrite(world.channel, {});
    await world.settle();
    world.discord.sabotage = ({ body }) => (body?.uploads ? { status: 403, code: 50013 } : undefined);
    const message = await put(tracker("Round 4", start));
    expect([message.card, picturesOn(message)]).toEqual(["Before\nRound 4", BARE]);

    world.discord.sabotage = () => undefined;
    expect(picturesOn(await put(tracker("Round 5", start)))).toEqual(showing(start));
  });

  it("comes with a command's answer, and goes when a private answer is replaced", async ({ world }) => {
    const { discord, channel, ann } = world;
    const rest = new REST({ api: discord.url });
    const dispatch = vi.spyOn(discord.gateway, "dispatch");
    const answer = async (message, respond) => {
      const { answers } = discord.press(message, { custom_id: "map" }, ann);
      const responder = new Responder(rest, JSON.parse(JSON.stringify(dispatch.mock.lastCall[1])));
      await respond(responder);
      await responder.finish({});
      return answers[0];
    };
    const card = discord.compose(channel);
    expect(picturesOn(await answer(card, (one) => one.publish(tracker("Round 1", start))))).toEqual(showing(start));
    const hidden = await answer(card, (one) => one.tell(tracker("Round 1", start)));
    expect([hidden.privateTo, picturesOn(hidden)]).toEqual([ann, showing(start)]);
    await answer(hidden, (one) => one.working().then(() => one.tell(tracker("Round 1", moved(0)))));
    expect(picturesOn(hidden)).toEqual(showing(moved(0)));
    await answer(hidden, (one) => one.tell(tracker("Round 1")));
    expect(picturesOn(hidden)).toEqual(BARE);
  });
});
