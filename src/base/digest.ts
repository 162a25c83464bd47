import { createHash } from "node:crypto";

/** Gives a 32-bit number that is always the same for the same words. */
export const digestOf = (words: string): number => createHash("md5").update(words).digest().readUInt32BE();
