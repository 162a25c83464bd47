import { readFileSync } from "node:fs";
import { describe, expect, vi } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { findAction } from "../../src/game/action.js";
import { sheetByName } from "../../src/game/state.js";
import { eventsIn } from "../../src/store/entries.js";
import { basic } from "../../src/systems/basic/index.js";
import { attached } from "../archive/support.js";
import { tools } from "../stand-ins/claude.js";
import { bite, resultsOf } from "../support/calls.js";
import { it } from "../support/fixtures.js";

import { under } from "./under/index.js";

// The made-up game is put where a real one would be: in the list of systems, with its folder beside the others.
vi.mock("../../src/systems/index.js", async (original) => ({
  SYSTEMS: [...(await original()).SYSTEMS, (await import("./under/index.js")).under],
}));
vi.mock("../../src/base/package-path.js", async (original) => {
  const real = await original();
  return { packagePath: (path) => real.packagePath(path.replace("src/systems/under", "test/systems/under")) };
});

const UNDER = { "CLAUDE.md": "---\nsystem: under\n---\nAn inn." };
const toolNames = ({ body }) => body.tools.map(({ name }) => name);
const climb = { dice: "1d100", who: "Mira", dc: 40, reason: "Climb" };
const verdicts = (world) => eventsIn(world.table().ledger.select("TRUE")).flatMap(({ verdict }) => verdict ?? []);

describe.each([
  [12, true, "success"],
  [77, false, "failure"],
])("a roll of %i against 40 in a roll-under system", (face, success, word) => {
  async function rollByDm(world) {
    await world.seat(UNDER);
    world.dice.push(face);
    return world.say(world.ann, "I climb.", [tools(["roll", climb])]);
  }

  it("is stored with that system's verdict", async ({ world }) => {
    await rollByDm(world);
    expect(verdicts(world)).toEqual([{ success }]);
  });

  it("is shown with that verdict to the table, to the DM and in the chronicle", async ({ world }) => {
    const calls = await rollByDm(world);
    const [file] = attached(await world.run(world.ann, "chronicle", { format: "markdown" }));
    for (const text of [world.shown(), resultsOf(calls)[0], String(file.data)])
      expect(text.match(/success|failure/g)).toEqual([word]);
  });

  it("gets the same verdict when its player rolls by a button", async ({ world }) => {
    await world.seat(UNDER);
    await world.say(world.ann, "I climb.", [tools(["roll", { ...climb, ask: true }])]);
    world.dice.push(face);
    await world.press(world.ann, "Roll");
    expect(verdicts(world)).toEqual([{ success }]);
  });
});

describe("a campaign's system", () => {
  it("gives the DM its own actions as tools, and no other system's", async ({ world }) => {
    await world.seat(UNDER);
    const [call] = await world.say(world.ann, "Hello.");
    const isAction = (name) => [basic, under].some((system) => findAction(system, name));
    expect(toolNames(call).filter(isAction)).toEqual(["roll", "frighten"]);
  });

  it("lends no tool to a campaign of another system", async ({ world }) => {
    await world.seat();
    const [call] = await world.say(world.ann, "Hello.");
    expect(toolNames(call)).toContain("attack");
    expect(toolNames(call)).not.toContain("frighten");
  });

  it("gives the DM its own instructions, and no other system's", async ({ world }) => {
    await world.seat(UNDER);
    const [{ body }] = await world.say(world.ann, "Hello.");
    const system = body.system.map(({ text }) => text).join();
    const instructionsOf = ({ name }) =>
      readFileSync(packagePath(`src/systems/${name}/instructions.md`), "utf8").trim();
    expect([under, basic].map((one) => system.includes(instructionsOf(one)))).toEqual([true, false]);
  });

  it("has its own action booked and shown", async ({ world }) => {
    await world.seat(UNDER);
    await world.say(world.ann, "I look down.", [tools(["frighten", { who: "Mira" }])]);
    expect(sheetByName(world.table().ledger.state, "Mira").conditions).toEqual([{ name: "afraid" }]);
    expect(world.shown()).toMatch(/Mira.*afraid/);
  });

  it("lets the DM use no other system's action", async ({ world }) => {
    await world.seat(UNDER);
    const [, { results }] = await world.say(world.ann, "I poke it.", [tools(bite)]);
    expect([results[0].is_error, world.sheet().hp]).toEqual([true, 8]);
  });
});
