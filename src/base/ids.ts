import { randomBytes } from "node:crypto";

/** An id is short enough for a button, and random so that branches and rewinds never hand out the same one. */
export const newId = (): string => randomBytes(9).toString("base64url");
