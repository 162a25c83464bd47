import type { MapView } from "../game/board/board.js";
import type { Wording } from "../game/describe-change.js";
import type { JournalItem } from "../store/journal.js";
import type { Locale } from "../text/language.js";
import type { Span } from "../text/rich.js";

/** Styled text holds no reference to a Discord user or channel. */
export type StyledText = (string | Extract<Span, { style: string }>)[];

export type Passage = { at: number } & (
  | { type: "line"; who: string; text: string }
  | { type: "event"; event: string; words: StyledText }
  | { type: "map"; map: MapView }
  /** Narration is Markdown. */
  | { type: "narration"; text: string }
);

export interface Turn {
  number: number;
  at: number;
  passages: Passage[];
}

export interface Chapter {
  number: number;
  name: string;
  first: Turn;
  last: Turn;
  turns: Turn[];
}

export interface JournalSection {
  title: string;
  items: (Pick<JournalItem, "kind" | "done" | "since"> & { words: StyledText })[];
}

/** A value holds from its turn until the next point. */
export interface Point {
  turn: number;
  value: number;
}

export interface Character {
  name: string;
  aliases: string[];
  sheet: StyledText[];
  maxHp: number;
  hp: Point[];
  /** Values are in the smallest coin. */
  coins: Point[];
  mostCoins: string;
}

export interface Luck {
  who: string;
  dice: number;
  /** The average die runs from 0 for its lowest face to 1 for its highest. */
  height: number;
  /** Counts how often each face of the d20 fell, from 1 up. */
  d20: number[];
  /** This share of people would have rolled lower with these dice. It is missing when there were too few. */
  percentile?: number;
}

export interface BranchNode {
  name: string;
  /** The branch left its parent at this turn. */
  turn: number;
  here: boolean;
  children: BranchNode[];
}

/** Every format is rendered from this. It holds no secret, so no renderer can leak one. */
export interface Chronicle {
  title: string;
  locale: Locale;
  lastTurn: number;
  chapters: Chapter[];
  journal: JournalSection[];
  party: Character[];
  luck: Luck[];
  family?: BranchNode;
}

export interface ChronicleOptions extends Wording {
  title: string;
  family?: BranchNode;
}
