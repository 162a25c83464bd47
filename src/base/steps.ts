import { setImmediate as yieldToEventLoop } from "node:timers/promises";

const SLICE_MS = 15;

/** Long work yields wherever it could pause, and leaves it to its caller whether it does. */
export type Steps<Result> = Generator<void, Result>;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Does the first slice before it returns, and lets other tables run between slices. */
export async function inSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (; ; await yieldToEventLoop())
    for (const end = performance.now() + SLICE_MS; performance.now() < end; ) {
      const { done, value } = steps.next();
      if (done) return value;
    }
}

export function* mapSteps<Item, Result>(items: Iterable<Item>, work: (item: Item) => Result): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(work(item));
    yield;
  }
  return results;
}
