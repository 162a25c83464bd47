import type { Steps } from "../../base/steps.js";
import { atOnce, mapSteps } from "../../base/steps.js";
import { ClaimReader } from "./claims.js";
import type { KnownNumbers } from "./known-numbers.js";
import { NUMBERED, Sentences } from "./sentences.js";
import { holds } from "./verdict.js";

/** Reads one reply as it streams, and lets through only whole sentences that state no false or secret number. */
export class NarrationFilter {
  readonly stopped: string[] = [];
  readonly #sentences = new Sentences();
  readonly #reader: ClaimReader;
  #passed = "";
  #atLineStart = true;
  #itemsDropped = 0;

  constructor(readonly known: KnownNumbers) {
    this.#reader = new ClaimReader(known);
  }

  get passed(): string {
    return this.#passed.trim();
  }

  /** Takes the reply so far, and says whether more of it may now be shown. */
  read(text: string): boolean {
    const { length } = this.#passed;
    for (const sentence of this.#sentences.completed(text)) this.#judge(sentence);
    return this.#passed.length > length;
  }

  finish(text: string): this {
    return atOnce(this.finishing(text));
  }

  *finishing(text: string): Steps<this> {
    yield* mapSteps(this.#sentences.completed(text, true), (sentence) => this.#judge(sentence));
    return this;
  }

  #judge(sentence: string): void {
    const [marker, indent, number] = (this.#atLineStart && NUMBERED.exec(sentence)) || [];
    if (number === "1") this.#itemsDropped = 0;
    let shown = sentence;
    if (!this.#reader.claimsIn(sentence).every((claim) => holds(claim, this.known))) {
      this.stopped.push(sentence.trim());
      if (marker) this.#itemsDropped++;
      shown = !this.#atLineStart && sentence.endsWith("\n") ? "\n" : "";
    } else if (marker && this.#itemsDropped) {
      // A list that lost an item closes up, so that its numbers still match its buttons.
      shown = `${indent}${Number(number) - this.#itemsDropped}${sentence.slice(marker.length)}`;
    }
    this.#passed += shown;
    if (shown) this.#atLineStart = shown.endsWith("\n");
  }
}
