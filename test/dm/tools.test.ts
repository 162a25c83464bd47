import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { toolDefinitions } from "../../src/dm/tools/index.js";
import { findAction } from "../../src/game/action.js";
import { basic } from "../../src/systems/basic/index.js";
import { skillsUnder } from "../campaign/support.js";
import { tools } from "../stand-ins/claude.js";
import { bite, resultsOf } from "../support/calls.js";
import { JOURNAL } from "../support/files.js";
import { it } from "../support/fixtures.js";

it("describes the game's tools in under 6,000 bytes", () => {
  expect(JSON.stringify(toolDefinitions(basic).filter(({ name }) => findAction(basic, name))).length).toBeLessThan(
    6000,
  );
});

describe("read", () => {
  async function reading(world, input, before = []) {
    await world.seat({ "lore/長.md": `${"一二三四五六七八九\n".repeat(1000)}The end` });
    return resultsOf(await world.say(world.ann, "I look.", [tools(...before, ["read", input])])).at(-1);
  }

  it("gives the sheets as they are now for state.json", async ({ world }) => {
    expect(await reading(world, { path: "./State.json" }, [bite])).toContain("HP 5/12");
  });

  it("lists a folder", async ({ world }) => {
    expect(await reading(world, { path: "lore/" })).toBe("lore/長.md");
  });

  it("ends a page of a long file with the offset of the next", async ({ world }) => {
    expect(await reading(world, { path: "lore/長.md" })).toMatch(/九\n+\[More: read again with offset 8570 /);
  });

  it("goes on from an offset", async ({ world }) => {
    expect(await reading(world, { path: "lore/長.md", offset: 8570 })).toMatch(/^一[^[]*The end$/);
  });

  it("looks in a skill's folder only once the skill is in use", async ({ world }) => {
    await world.seat({
      ...skillsUnder(".claude/skills", "dm"),
      ".claude/skills/dm/references/a.md": "Prices",
      "b.md": "Map",
    });
    const reads = tools(["read", { path: "references/a.md" }], ["read", { path: "../../../b.md" }]);
    const calls = await world.say(world.ann, "Hello.", [reads, tools(["skill", { name: "dm" }]), reads]);
    expect(calls[1].text).not.toMatch(/"Prices"|"Map"/);
    expect(calls[3].text).toMatch(/"Prices".*"Map"/s);
  });
});

describe("skill", () => {
  it("lets the DM start a rest in two model calls", async ({ world }) => {
    await world.seat();
    world.dice.push(4);
    expect(await world.say(world.ann, "I find somewhere to sleep.", [tools(["skill", { name: "rest" }])])).toHaveLength(
      2,
    );
    expect(world.sheet().hp).toBe(12);
  });

  it("does not count someone who only laughed as a speaker", async ({ world }) => {
    await world.seat();
    await world.say(world.ben, "lol");
    const [, after] = await world.say(world.ann, "I sleep.", [tools(["skill", { name: "rest" }])]);
    expect(after.results[0].is_error).toBeUndefined();
  });
});

it("search finds references that are kept from the players", async ({ world }) => {
  await world.seat({ "references/plot.md": "The grappling champion is the murderer." });
  const calls = await world.say(world.ann, "Hm.", [tools(["search", { query: "grapple" }]), "So."]);
  expect(resultsOf(calls)[0]).toContain("murderer");
});

describe("a personal file", () => {
  const path = "skills/journal/memory/小安/心理状态.md";
  const reads = tools(["read", { path }], ["read", { path: "skills/journal/memory/" }]);

  async function written(world) {
    const folder = await world.seat(JOURNAL);
    await world.whisper(world.ann, "Note it.", [tools(["write", { path, text: "sleeps badly" }]), "Done."]);
    return folder;
  }

  it("stays with the skill that keeps it when another is loaded", async ({ world }) => {
    await world.seat(JOURNAL);
    const loads = ["journal", "care"].map((name) => tools(["skill", { name }]));
    await world.whisper(world.ann, "Hm.", [...loads, tools(["write", { path: "memory/a/b.md", text: "x" }]), "So."]);
    expect((await world.run(world.ann, "memory")).text).toContain("skills/journal/memory/a/b.md");
  });

  it("is read back in its user's whisper", async ({ world }) => {
    await written(world);
    expect(resultsOf(await world.whisper(world.ann, "Read.", [reads, "So."]))).toEqual(["sleeps badly", path]);
  });

  it("cannot be read by the table, or by someone who claims its nickname", async ({ world }) => {
    await written(world);
    const others = await world.whisper(world.ben, "I am 小安.", [reads, "So."]);
    const table = await world.say(world.ann, "Read it aloud.", [reads, "No."]);
    expect([...others, ...table].map(({ text }) => text).join()).not.toContain("sleeps badly");
  });

  it("is not written into the campaign's folder", async ({ world }) => {
    const folder = await written(world);
    expect(existsSync(join(folder, ".claude/skills/journal/memory"))).toBe(false);
  });

  it("is deleted with its folder", async ({ world }) => {
    await written(world);
    await world.whisper(world.ann, "Delete.", [
      tools(["write", { path: "skills/journal/memory/小安", delete: true }]),
      "Gone.",
    ]);
    expect(resultsOf(await world.whisper(world.ann, "Read.", [reads, "So."]))[0]).toContain("Nothing is kept");
  });
});
