import { createHash } from "node:crypto";

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed) {
  let count = 0;
  return () => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

/** A few words are very common and most are rare, as in real prose. */
export const rankOf = (random, count) => Math.floor(count ** random());

export const wordOf = (random) =>
  (rankOf(random, 30_000) * 7919 + 1e4).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
