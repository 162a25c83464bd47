import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { packagePath } from "../../src/base/package-path.js";
import { writeTree } from "../support/files.js";
import { it } from "../support/fixtures.js";
import { eventually } from "../support/world.js";

/** Runs the real npm on a start script that has the shape of ours, without its installing. */
function npmStart(world, ...args) {
  const start = `node --version && node "${packagePath("dist/cli/main.js")}"`;
  writeTree(world.root, { "package.json": { scripts: { start } } });
  return spawn(`npm start --silent ${args.join(" ")}`.replace(/^/, process.platform === "win32" ? "" : "exec "), {
    shell: true,
    cwd: world.root,
    env: { PATH: process.env.PATH, HOME: world.root, npm_config_update_notifier: "false", ...world.env },
  });
}

async function outcome(child) {
  const [out, error, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { lines: out.trim().split("\n").slice(1), error, code };
}

it.skipIf(process.platform === "win32")("stops the bot when npm start gets SIGTERM", async ({ world }) => {
  const npm = npmStart(world);
  const ended = outcome(npm);
  await eventually(() => world.discord.commands.has("global"));
  npm.kill("SIGTERM");
  // The pipes close only when the bot has let go of them too.
  await ended;
  await eventually(() => !world.discord.gateway.sessions.size);
  expect(world.discord.gateway.identifies).toBe(1);
});

it.for(["roll 4d6 --times 3", "roll 1d20 -1d4", "restore saved --channel=1", "chronicle . --format jsonl"])(
  "refuses npm start %s, and says how to write it",
  async (line, { world }) => {
    const { lines, error, code } = await outcome(npmStart(world, line));
    expect([lines, code]).toEqual([[], 1]);
    expect(error).toContain("npm start -- roll");
  },
);

it("takes an option after npm start --", async ({ world }) => {
  expect((await outcome(npmStart(world, "-- roll 1d1 --times 3"))).lines).toEqual(["1", "1", "1"]);
});
