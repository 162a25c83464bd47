import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { tryLock } from "../../src/store/lock.js";
import { it } from "../support/fixtures.js";

const BUILT = new URL("../../dist/store/lock.js", import.meta.url);

function freeElsewhere(paths) {
  const script = `import { tryLock } from "${BUILT}";
    console.log(JSON.stringify(process.argv.slice(1).map((path) => Boolean(tryLock(path)))));`;
  return JSON.parse(spawnSync(process.execPath, ["--input-type=module", "-e", script, ...paths]).stdout);
}

it("holds each of many locks against this process and others, until it is released", ({ world }) => {
  const paths = Array.from({ length: 25 }, (_, i) => join(world.root, `it's ${i}.lock`));
  const locks = paths.map(tryLock);
  expect(paths.map(tryLock)).toEqual(paths.map(() => undefined));
  for (const lock of locks.filter((_, i) => i % 2)) lock.release();
  expect(freeElsewhere(paths)).toEqual(paths.map((_, i) => i % 2 === 1));
  for (const lock of locks) lock.release();
  expect(freeElsewhere(paths)).toEqual(paths.map(() => true));
  expect(statSync(paths[0]).size).toBe(0);
});

it("keeps its other locks when one cannot be made, or its folder is gone", ({ world }) => {
  const [kept, folder] = [join(world.root, "kept"), join(world.root, "gone")];
  const lock = tryLock(kept);
  expect(() => tryLock(join(folder, "lock"))).toThrow("unable to open");
  mkdirSync(folder);
  const lost = tryLock(join(folder, "lock"));
  if (process.platform !== "win32") rmSync(folder, { recursive: true });
  expect(tryLock(kept)).toBeUndefined();
  tryLock(join(world.root, "new")).release();
  lost.release();
  expect(freeElsewhere([kept])).toEqual([false]);
  lock.release();
});
