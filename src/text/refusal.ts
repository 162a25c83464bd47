import type { Text } from "./language.js";

/** A refusal has a reason that its reader can act on. Players get it privately, and the model as a tool error. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(readonly text: Text) {
    super(text.en);
  }
}

export function refuse(text: Text): never {
  throw new Refusal(text);
}

/** Runs the work, and gives nothing if it is refused. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Runs the work, and gives the reason if it is refused. */
export function refusalOf(work: () => unknown): Text | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.text;
    throw error;
  }
}
