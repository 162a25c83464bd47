import { describe, expect } from "vitest";
import { it } from "../support/fixtures.js";
import { FIFTH, statBlock } from "../support/homebrew.js";

describe("tavernkeep rules", () => {
  it("prints every monster and spell as a line of JSON", async ({ world }) => {
    const { output } = await world.cli(["rules", "--json"]);
    const entries = output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(entries).toHaveLength(325 + 319);
    expect(entries).toContainEqual(
      expect.objectContaining({ kind: "monster", name: "Owlbear", hp: 59, multiattack: 2 }),
    );
  });

  it("shows how a campaign's own entry was read", async ({ world }) => {
    const folder = world.place({ ...FIFTH, "bog.md": statBlock("Bog Warden", 45) });
    const { output } = await world.cli(["rules", "bog", "warden", "--campaign", folder]);
    expect(output).toMatch(/Enforced.*HP 45.*Root: attack \+5.*2d6\+3 bludgeoning.*Left to the DM\s+nothing/s);
  });

  it("fails on an unknown name, and offers the nearest", async ({ world }) => {
    const { code, output } = await world.cli(["rules", "firebal"]);
    expect([code, output]).toEqual([1, expect.stringContaining("Fireball")]);
  });

  it("names the setting that a campaign of another system lacks", async ({ world }) => {
    const { code, output } = await world.cli(["rules", "--campaign", world.place()]);
    expect([code, output]).toEqual([1, expect.stringContaining("system: 5e")]);
  });
});
