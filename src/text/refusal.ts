import { sentences, type Text } from "./language.js";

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

/** Gathers what is wrong with one request, so that a single refusal can name it all. */
export class Faults {
  readonly #texts = new Map<string, Text>();

  /** A fault that is named again moves to the end, so advice that several share follows the last of them. */
  add(...texts: Text[]): void {
    for (const text of texts) {
      this.#texts.delete(text.en);
      this.#texts.set(text.en, text);
    }
  }

  /** Runs the work. If it is refused, notes why and gives nothing. */
  attempt<T>(work: () => T): T | undefined {
    let result: T | undefined;
    const why = refusalOf(() => {
      result = work();
    });
    if (why) this.add(why);
    return result;
  }

  assertNone(): void {
    if (this.#texts.size) refuse(sentences(...this.#texts.values()));
  }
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
