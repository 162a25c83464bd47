import type { MapView } from "../game/board/board.js";
import type { Line } from "../text/rich.js";

/** Only the engine draws cards, so the model's prose can never pass for one. */
export interface Card {
  title?: string;
  lines: Line[];
  tone?: "books" | "notice" | "trouble";
}

export interface Button {
  label: string;
  /** The control's name and the subject may have 99 characters together. */
  control: string;
  subject?: string;
  /** Only a button that gives consent is green. */
  style?: "consent" | "primary" | "danger";
  /** It is an entry of the drop-down list of this name, where a front end has those. A post has at most four. */
  list?: string;
}

/** A post describes what to show, independently of any front end. */
export interface Post {
  /** Prose is Markdown. */
  prose?: string;
  caption?: string;
  cards?: Card[];
  /** A fight's map is shown with the last card. */
  map?: MapView;
  buttons?: Button[];
  /** Only these users are pinged, whoever the text mentions. */
  ping?: string[];
}

export interface Attachment {
  name: string;
  data: Buffer;
}

/** Files go only into private answers, which are never stored. */
export interface Answer extends Post {
  files?: Attachment[];
}

export function notice(line: Line, buttons?: Button[]): Post {
  return { cards: [{ lines: [line], tone: "notice" }], buttons };
}

export function trouble(line: Line, buttons?: Button[]): Post {
  return { cards: [{ lines: [line], tone: "trouble" }], buttons };
}
