import fc from "fast-check";
import { expect, vi } from "vitest";

fc.configureGlobal({ seed: 20_270_102 });

// Dice, maps and a monster's nerve all come from these two functions. Seeded by the test's name, they give a test the
// same luck on every run.
vi.mock("node:crypto", async (original) => {
  const crypto = await original();
  const draws = new Map();
  const randomBytes = (outputLength) => {
    const test = expect.getState().currentTestName;
    draws.set(test, (draws.get(test) ?? 0) + 1);
    return crypto
      .createHash("shake256", { outputLength })
      .update(`${test} ${draws.get(test)}`)
      .digest();
  };
  return { ...crypto, randomBytes, randomInt: (limit) => randomBytes(6).readUIntBE(0, 6) % limit };
});
