import { rmSync } from "node:fs";
import { describe, expect } from "vitest";
import { skill } from "../archive/support.js";
import { numbered, skillsUnder } from "../campaign/support.js";
import { isSend } from "../stand-ins/discord.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

it("acts once on an event that comes twice", async ({ world }) => {
  await world.seat();
  const message = world.discord.say(world.channel, world.ann, "Hello.");
  const roll = await world.run(world.ann, "roll", { arguments: "1d1+700" });
  world.discord.gateway.dispatch("MESSAGE_CREATE", message.toJSON());
  world.discord.gateway.dispatch("INTERACTION_CREATE", roll.event);
  await world.settle();
  expect([world.claude.calls.length, world.shown().match(/701/g).length]).toEqual([1, 1]);
});

it("welcomes a new server once", async ({ world }) => {
  await world.start();
  const guild = world.discord.guild();
  const general = world.discord.channel({ guild_id: guild.id });
  world.discord.announceGuild(guild);
  await eventually(() => world.shown(general).includes("/campaign start"));
  await world.restart();
  expect([world.discord.posts(general).length, world.shown()]).toEqual([1, ""]);
});

it("takes a mention in a command's arguments as that player's character", async ({ world }) => {
  await world.seat();
  await world.run(world.ann, "skill", { name: "pay", arguments: `<@${world.ben.id}> "2 cp"` });
  expect(world.sheet("石頭").coins).toBe(52);
});

describe("a thread", () => {
  async function seatInThread(world) {
    world.channel = world.newChannel({ type: 11, parent_id: world.channel.id });
    await world.seat();
  }

  it("that was archived is opened again to post", async ({ world }) => {
    await seatInThread(world);
    const failures = [{ status: 400, code: 50083 }];
    world.discord.sabotage = (request) => (isSend(request) ? failures.shift() : undefined);
    await world.say(world.ann, "One.", ["Reopened."]);
    expect(world.shown()).toContain("Reopened.");
  });

  it("that cannot be opened again is called locked", async ({ world }) => {
    await seatInThread(world);
    world.discord.sabotage = (request) =>
      isSend(request)
        ? { status: 400, code: 50083 }
        : request.body?.archived === false
          ? { status: 403, code: 50013 }
          : undefined;
    await world.say(world.ann, "Two.");
    expect((await world.run(world.ann, "sheet")).text).toContain("locked");
  });
});

describe("a server's commands", () => {
  it("keep the bundled skills and some of each campaign's when not all fit", async ({ world }) => {
    writeTree(world.home, skillsUnder("skills", ...numbered("host", 120)));
    world.place(skillsUnder("skills", ...numbered("many", 120)));
    world.place(skillsUnder("skills", "只有一個"), world.newChannel());
    await world.start();
    const has = (name) => world.discord.registered(world.channel.guild_id, name);
    await eventually(() => has("只有一個") && has("many-0"));
    expect(["roll", "rest", "shop", "host-0", "host-99"].filter(has)).toEqual(["roll", "rest", "shop", "host-0"]);
  });

  it("are sent again exactly when the skills of an idle campaign or the host change", async ({ world }) => {
    const idle = world.place(skillsUnder("skills", "old"), world.newChannel());
    await world.seat();
    const has = (name) => world.discord.registered(world.channel.guild_id, name);
    const sent = () => world.discord.requests.filter(({ method, path }) => method === "PUT" && /commands/.test(path));
    await eventually(() => has("old"));
    const before = sent().length;
    writeTree(idle, { "skills/old/SKILL.md": skill("old", "Another body.") });
    writeTree(world.home, skillsUnder("skills", "new"));
    await eventually(() => has("new"));
    rmSync(idle, { recursive: true });
    await eventually(() => !has("old"));
    expect(sent()).toHaveLength(before + 2);
  });

  it("describe the bundled skills in Chinese too", async ({ world }) => {
    await world.seat();
    const rest = await eventually(() => world.discord.registered(world.guild.id, "rest"));
    expect(rest.description_localizations).toEqual({ "zh-TW": "睡一晚，恢復 1d4 HP", "zh-CN": "睡一晚，恢复 1d4 HP" });
  });
});

it("registers other servers' commands while one server is rate limited, and that one's after its wait", async ({
  world,
}) => {
  const other = world.discord.channel({ guild_id: world.discord.guild().id });
  for (const channel of [world.channel, other]) world.place({}, channel);
  const limits = [{ status: 429, seconds: 4 }];
  world.discord.sabotage = ({ path }) => (path.includes(`/guilds/${world.guild.id}/`) ? limits.shift() : undefined);
  await world.start();
  await eventually(() => !limits.length && world.discord.registered(other.guild_id, "roll"));
  world.place(skillsUnder("skills", "fresh"), other);
  await eventually(() => world.discord.registered(other.guild_id, "fresh"));
  expect(world.discord.registered(world.guild.id, "roll")).toBeUndefined();
  await eventually(() => world.discord.registered(world.guild.id, "roll"));
});

describe("a channel whose messages never arrive", () => {
  it("gets no campaign, and the permission is named", async ({ world }) => {
    await world.start();
    world.discord.overwrite(world.channel, { deny: ["ViewChannel"] });
    expect((await world.run(world.gm, "campaign start")).text).toMatch(/lack a permission.*View Channel/);
    expect(world.server()).toBeUndefined();
  });

  it("is named after any command of a running campaign", async ({ world }) => {
    await world.seat();
    world.discord.overwrite(world.channel, { deny: ["ViewChannel"] });
    expect((await world.run(world.ann, "sheet")).text).toMatch(/Mira.*View Channel/s);
  });

  it("asks for the bot to be let in, if it is a private thread", async ({ world }) => {
    await world.start();
    const thread = world.newChannel({ type: 12, parent_id: world.channel.id, withoutBot: true });
    expect((await world.run(world.gm, "campaign start", {}, thread)).text).toContain("Mention me");
  });
});
