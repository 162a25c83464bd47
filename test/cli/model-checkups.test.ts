import { describe, expect } from "vitest";
import { readConfig } from "../../src/cli/config.js";
import { checkContexts, checkModels } from "../../src/cli/model-checkups.js";
import { it } from "../support/fixtures.js";

function localConfig(world, local) {
  world.claude.local = local;
  return readConfig({ ANTHROPIC_BASE_URL: world.claude.url, TAVERNKEEP_MODEL: "nemo" });
}

describe("the check of a model's context", () => {
  it.for([
    { context: 4096 },
    { context: 32_768 },
    { context: 4096, truncates: true },
    { context: 32_768, truncates: true },
  ])("fails %j, and says how to enlarge it", async (local, { world }) => {
    const [{ fix }] = await checkContexts(localConfig(world, local));
    expect(fix).toMatch(/-c 40960.*OLLAMA_CONTEXT_LENGTH/);
  });

  it.for([false, true])("passes the size that it asks for (truncating: %s)", async (truncates, { world }) => {
    expect(await checkContexts(localConfig(world, { context: 40_960, truncates }))).toEqual([
      { seen: "nemo has room for the largest request." },
    ]);
  });

  it("spends nothing on Claude", async ({ world }) => {
    expect(await checkContexts(readConfig(world.env))).toEqual([]);
    expect(world.claude.keysSeen.size).toBe(0);
  });

  it("covers a local model that has an old Claude's name", async ({ world }) => {
    const config = { ...localConfig(world, { context: 4096 }), TAVERNKEEP_MODEL: "claude-3-5-sonnet" };
    expect([(await checkModels(config)).fix, (await checkContexts(config)).length]).toEqual([undefined, 1]);
  });

  it("is part of doctor", async ({ world }) => {
    world.claude.local = { context: 4096, truncates: true };
    const { code, output } = await world.cli(["doctor"], { env: { ANTHROPIC_API_KEY: "", TAVERNKEEP_MODEL: "nemo" } });
    expect([code, output]).toEqual([1, expect.stringContaining("FIX  nemo read only 4096 tokens")]);
  });
});

describe("the check of a DM", () => {
  it("offers the real tools, after a call of one, in a form that a strict template takes", async ({ world }) => {
    expect(await checkModels(localConfig(world, { context: 40_960 }))).toEqual({ seen: "nemo answered." });
    expect(world.claude.calls[0].body.tools.map(({ name }) => name)).toContain("pay");
    expect(world.claude.calls[0].text).toContain("tool_result");
  });

  it("fails a model that takes no tools", async ({ world }) => {
    const { fix } = await checkModels(localConfig(world, { context: 40_960, takesTools: false }));
    expect(fix).toContain("call tools");
  });
});
