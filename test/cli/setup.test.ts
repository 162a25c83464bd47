import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { afterEach, describe, expect, vi } from "vitest";
import { environmentSchema } from "../../src/cli/config.js";
import { setup } from "../../src/cli/setup.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";

const keyboard = vi.hoisted(() => ({ answers: [], shown: [] }));
vi.mock("@clack/prompts", () => {
  const ask = async ({ message }) => keyboard.answers.shift() ?? expect.unreachable(`Nobody answers "${message}"`);
  const show = (words) => keyboard.shown.push(words);
  return {
    ...{ confirm: ask, password: ask, select: ask, text: ask, isCancel: () => false },
    ...{ intro: show, outro: show, note: show, log: { message: show, warn: show } },
    spinner: () => ({ start: show, stop: show, error: show }),
  };
});

const [folder, { isTTY }] = [process.cwd(), process.stdin];
afterEach(() => {
  process.chdir(folder);
  process.stdin.isTTY = isTTY;
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** Runs setup over a .env, connects no bot, and returns what the file then holds. */
async function runSetup(world, saved, answers) {
  for (const name of Object.keys(environmentSchema.shape)) vi.stubEnv(name, undefined);
  vi.spyOn(console, "log").mockReturnValue();
  const lines = Object.entries({ ...saved, TAVERNKEEP_HOME: world.home }).map((pair) => pair.join("="));
  process.chdir(writeTree(world.root, { ".env": lines.join("\n") }));
  process.stdin.isTTY = true;
  Object.assign(keyboard, { answers: [false, ...answers], shown: [] });
  await setup();
  return parse(readFileSync(join(world.root, ".env")));
}

describe("choosing a local model in setup", () => {
  it("leaves none of Claude's settings behind", async ({ world }) => {
    const { url, key } = world.claude;
    world.claude.local = { context: 40_960 };
    const saved = { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: url, TAVERNKEEP_CHEAP_MODEL: "claude-haiku-4-5" };
    expect(await runSetup(world, saved, ["local", url, "nemo"])).toEqual({
      ANTHROPIC_BASE_URL: url,
      TAVERNKEEP_MODEL: "nemo",
      TAVERNKEEP_HOME: world.home,
    });
  });

  it("saves one whose context is small, and says how to enlarge it", async ({ world }) => {
    world.claude.local = { context: 32_768 };
    expect(await runSetup(world, {}, ["local", world.claude.url, "nemo", false])).toHaveProperty("TAVERNKEEP_MODEL");
    expect(keyboard.shown.join()).toContain("-c 40960");
  });
});

describe("a key that is still set beside a local model", () => {
  async function play(world, key, model = "nemo") {
    Object.assign(world.env, { ANTHROPIC_API_KEY: key, TAVERNKEEP_MODEL: model });
    world.claude.local = { context: 40_960 };
    await world.seat();
    await world.say(world.ann, "Hello.");
    return { keys: [...world.claude.keysSeen], isFree: world.server().budget.spent === 0 };
  }

  it("is not sent if it is Anthropic's, and the model is free", async ({ world }) => {
    expect(await play(world, "sk-ant-mine", "qwen-claude-distilled")).toEqual({ keys: ["none"], isFree: true });
  });

  it("is sent if it is the server's own, and the model is paid for", async ({ world }) => {
    expect(await play(world, "sk-gateway")).toEqual({ keys: ["sk-gateway"], isFree: false });
  });

  it("is sent to a proxy that has its own name for Claude", async ({ world }) => {
    expect(await play(world, "sk-ant-mine", "anthropic/claude-opus")).toEqual({ keys: ["sk-ant-mine"], isFree: false });
  });
});
