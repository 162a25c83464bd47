const CLOSERS = `["'”’」』）)*_~]{0,6}`;
const NO_END_AFTER = String.raw`\b(?:mrs?|ms|dr|st|mt|sgt|capt|vs|nat|approx|max|e\.g|i\.e)|\.|^[\s>*_#(-]{0,8}(?:\d{1,2}|[a-j])`;
/** An end counts only once the character after it has come, so that a stream splits as its whole text does. */
const END = new RegExp(
  String.raw`\n|[。！？]${CLOSERS}(?=[^"'”’」』）)*_~。！？\n])|(?:[!?]|(?<!${NO_END_AFTER})\.)${CLOSERS}[ \t](?=[^\n])`,
  "gim",
);
const MAX_END_LENGTH = 9;
/** A sentence is judged in one go, so one that is longer than any real one is cut into pieces, at a pause if it has one. */
const PIECE = /[\s\S]{1,2000}$|[\s\S]{1,2000}[,;，；]|[\s\S]{2000}/g;
export const NUMBERED = /^([\s*]*)(\d{1,2})(?=[.)、](?!\d)\s*\S)/;

/** Cuts a growing text into sentences, reading each part of it once. Joined, they give the text back. */
export class Sentences {
  #start = 0;
  #scanned = 0;

  /** Gives the sentences that have been completed since the last call, and the rest too once the text is whole. */
  *completed(text: string, isWhole = false): Generator<string> {
    END.lastIndex = Math.max(this.#start, this.#scanned - MAX_END_LENGTH);
    this.#scanned = text.length;
    const ends = [...text.matchAll(END)].map((end) => end.index + end[0].length);
    for (const end of isWhole ? [...ends, text.length] : ends) {
      yield* text.slice(this.#start, end).match(PIECE) ?? [];
      this.#start = end;
    }
  }
}
