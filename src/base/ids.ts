import { createHash, randomBytes } from "node:crypto";

/** An id is short enough for a button, and random so that branches and rewinds never hand out the same one. */
export const newId = (): string => randomBytes(9).toString("base64url");

/** Gives a 32-bit number that is always the same for the same words. */
export const digestOf = (words: string): number => createHash("md5").update(words).digest().readUInt32BE();
