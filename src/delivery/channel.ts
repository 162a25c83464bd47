import type { Text } from "../text/language.js";
import type { Post } from "./post.js";

/** A page is one message's worth of a post. */
export interface Page {
  /** Pages that look the same have the same fingerprint. */
  fingerprint: string;
  send(nonce: string): Promise<string>;
  edit(id: string): Promise<void>;
}

/** A front end shows a table's public posts through this. Any error other than a DeliveryFailure is worth a retry. */
export interface ChannelAdapter {
  /** What it has shown cannot be changed, so an edit shows only the lines that are new. */
  printsOnce?: boolean;
  /** Splits a post into pages. Optional ones are previews and cosmetic edits, which yield to all else. */
  pages(post: Post, optional?: boolean): Page[];
  /** Does the slow part of showing a post, such as drawing its map, ahead of time. It never fails. */
  prepare?(post: Post): Promise<void>;
  remove(id: string): Promise<void>;
  /** Finds our messages since a time that have this fingerprint, to learn whether a lost send arrived. */
  find(fingerprint: string, since: number): Promise<string[]>;
  /** Says whether an optional request could go now without delaying a required one. */
  hasRoom(): boolean;
  /** Shows that the DM is at work, until the returned function is called. */
  thinking(): () => void;
  /** Shows that a player's message arrived, without posting anything. */
  acknowledge(ref: string): void;
}

export class DeliveryFailure extends Error {
  override readonly name = "DeliveryFailure";

  constructor(
    /** A `shut` channel takes no post until someone fixes it. A `blocked` post will never be accepted. */
    readonly kind: "message-gone" | "shut" | "blocked",
    readonly text: Text,
  ) {
    super(text.en);
  }
}
