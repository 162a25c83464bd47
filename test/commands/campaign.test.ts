import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect } from "vitest";
import { attached, NOT_TEXT } from "../archive/support.js";
import { numbered, skillsUnder } from "../campaign/support.js";
import { it } from "../support/fixtures.js";
import { suggestions } from "./support.js";

it("keeps the commands that run a campaign to GMs", async ({ world }) => {
  await world.seat();
  for (const name of ["edit", "upload", "export", "pause", "resume", "end"])
    expect((await world.run(world.ann, `campaign ${name}`)).text).toContain("Only a GM");
  for (const name of ["context", "model", "init", "create-skill"])
    expect((await world.run(world.ann, name)).text).toContain("Only a GM");
});

describe("/campaign pause", () => {
  async function pauseAndRestart(world) {
    await world.seat();
    await world.run(world.gm, "campaign pause");
    await world.restart();
  }

  it("holds through a restart, until /campaign resume", async ({ world }) => {
    await pauseAndRestart(world);
    expect(await world.say(world.ann, "Anyone?")).toEqual([]);
    await world.run(world.gm, "campaign resume");
    expect(await world.say(world.ann, "Hello.")).toHaveLength(1);
  });

  it("is reported by /campaign show", async ({ world }) => {
    await pauseAndRestart(world);
    expect((await world.run(world.ann, "campaign show")).text).toMatch(/paused.*Mira \(ann\)/s);
  });
});

describe("/campaign end", () => {
  async function end(world) {
    await world.run(world.gm, "campaign end");
    await world.press(world.gm, "End the campaign");
  }

  it("asks first, with one green button", async ({ world }) => {
    await world.seat();
    const [stale] = (await world.run(world.gm, "campaign end")).answers;
    expect(stale.buttons.map(({ style }) => style)).toEqual([3, 2]);
  });

  it("can be cancelled", async ({ world }) => {
    const folder = await world.seat();
    await world.run(world.gm, "campaign end");
    await world.press(world.gm, "Cancel");
    expect(existsSync(folder)).toBe(true);
  });

  it("moves the campaign to ended/", async ({ world }) => {
    const folder = await world.seat();
    await end(world);
    const ended = join(dirname(folder), "ended");
    expect(readdirSync(ended)).toEqual([expect.stringContaining(basename(folder))]);
    expect(world.sheet("Mira", join(ended, readdirSync(ended)[0])).hp).toBe(8);
    expect(world.shown()).toContain("has ended");
  });

  it("leaves later messages unanswered, even by the channel's next campaign", async ({ world }) => {
    await world.seat();
    await end(world);
    expect(await world.say(world.ann, "Hello?")).toEqual([]);
    await world.run(world.gm, "campaign start");
    await world.restart();
    await world.settle();
    expect(world.claude.calls).toEqual([]);
  });

  it("has buttons that cannot end the channel's next campaign", async ({ world }) => {
    await world.seat();
    const [stale] = (await world.run(world.gm, "campaign end")).answers;
    await end(world);
    await world.run(world.gm, "campaign start");
    expect((await world.press(world.gm, "End the campaign", stale)).text).toContain("lapsed");
  });
});

describe("/model", () => {
  async function seatWithOpus(world) {
    world.env.TAVERNKEEP_MODELS = "claude-opus-5-6";
    await world.seat();
  }

  it("offers only the host's models", async ({ world }) => {
    await seatWithOpus(world);
    expect(await suggestions(world, "model", "name")).toEqual(["claude-sonnet-5-6", "claude-opus-5-6"]);
    expect((await world.run(world.gm, "model", { name: "fable" })).text).toContain("not available");
  });

  it("sets the DM's model and its effort, each apart from the other", async ({ world }) => {
    await seatWithOpus(world);
    await world.run(world.gm, "model", { name: "Opus" });
    await world.run(world.gm, "model", { effort: "high" });
    const [{ body }] = await world.say(world.ann, "Hello.");
    expect(body).toMatchObject({ model: "claude-opus-5-6", output_config: { effort: "high" } });
  });
});

describe("/context", () => {
  async function context(world) {
    await world.seat({ "CLAUDE.md": "an ".repeat(900), ".claude/skills/bad/SKILL.md": NOT_TEXT });
    return world.run(world.gm, "context");
  }

  it("lists the DM's files, their sizes and their problems", async ({ world }) => {
    const { text } = await context(world);
    expect(text).toMatch(/CLAUDE\.md ≈900\n.*rest ≈\d+.*bad\/SKILL\.md/s);
  });

  it("shows none of the host's paths", async ({ world }) => {
    const { text } = await context(world);
    expect(text).not.toContain(world.root);
  });

  it("is answered privately", async ({ world }) => {
    const { answers } = await context(world);
    expect(answers.every(({ privateTo }) => privateTo)).toBe(true);
  });

  it("names a broken setting and a skill that a built-in command hides", async ({ world }) => {
    await world.seat({ "CLAUDE.md": "---\npace: fast\n---\nAn inn.", ...skillsUnder("skills", "branch") });
    expect((await world.run(world.gm, "context")).text).toMatch(/pace: must be.*\/branch is a built-in/s);
  });

  it("attaches the whole list when the problems are too many to show", async ({ world }) => {
    await world.seat({ "CLAUDE.md": numbered("@gone", 30).join(".md ").concat(".md") });
    const [list] = attached(await world.run(world.gm, "context"));
    expect(String(list.data).match(/gone-\d+/g)).toEqual(numbered("gone", 30));
  });
});
