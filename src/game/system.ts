import type { z } from "zod";
import type { Chance, Roll } from "../dice/index.js";
import type { Locale, Text } from "../text/language.js";
import type { Line } from "../text/rich.js";
import type { Currency } from "./coins.js";
import type { Pause, Question, ReactionOffer } from "./combat/schema.js";
import type { Change, EventOf, GameEvent, Verdict } from "./event-schema.js";
import type { Importer } from "./importer.js";
import type { Patch } from "./patch.js";
import type { Findings, Rulebook } from "./rulebook.js";
import type { Attack, Sheet, SheetId } from "./sheet.js";
import type { Fight, GameState } from "./state.js";
import type { ActionCall, Verb } from "./verb.js";

/** A system is one game's rules. The rest of the engine knows it only through this interface. */
export interface GameSystem {
  /** This is the value of the `system` setting. */
  name: string;
  /** Players know it by this name. */
  title: Text;
  /** Its folder in `systems/` has its name, unless this gives another. */
  folder?: string;
  /** The DM's tools, a skill's action lines and a script's `game` are all made from this one list. */
  actions: readonly Action[];
  /** A campaign that names no coins of its own has these, and not gold, silver and copper. */
  currency?: Currency;
  /** A bare `!r` rolls this die, and a saved attack's bonus is added to it. */
  attackDie: string;
  /** Derives the number that a name such as "dex" stands for in a roll. */
  numberOf(sheet: Sheet, name: string, rules: Rules): number | undefined;
  /** Returns nothing if the roll was made against nothing. */
  judge(roll: Roll, difficulty?: number): Verdict | undefined;
  /** The highest result goes first in a fight. */
  initiative(sheet: Sheet, chance: Chance, context: ActionContext): number;
  combat: Combat;
  /** Decides what follows from an action's events. The context already has them applied. */
  followUp(context: ActionContext, events: GameEvent[], chance: Chance): GameEvent[];
  /** Completes an edit with what the system reads from it and derives from that, such as HP from a class and a level. */
  shape?(patch: Patch, sheet: Sheet, rules: Rules): Patch;
  importer: Importer<Rules>;
  /** Gives the keys that `shape` would read back, for a character's export. */
  exportKeys?(sheet: OpenSheet): Record<string, unknown>;
  /** Gives the lines above and below a sheet's HP, and what to show in place of its stored details. */
  describe?(sheet: OpenSheet, rules: Rules, locale: Locale, forDm: boolean): SheetDescription | undefined;
  /** Translates the name of one of its rules, and leaves any other name as it is. */
  localName?(name: string, isItem?: boolean): Text;
  /** Lists what a sheet can name of a kind, such as "spell", for a skill's autocomplete. */
  choices?(sheet: Sheet, rules: Rules, kind: string): string[];
  /** Lists the rules' entries of a kind, for a GM's autocomplete. */
  entryNames?(rules: Rules, kind: "monster" | "gear" | "effect"): string[];
  /** These commands are typed as messages. They come before the ones that every system has, such as `!r`. */
  verbs?: readonly TypedVerb[];
  /** `/help` has these lines about them. */
  verbsHelp?: Text[];
  /** A system with no rulebook may still explain its own rules. */
  lookUp?(query: string, locale: Locale): Findings;
  /** These words tell a rest, in a game that has no long and short ones. */
  sleeps?: Text;
  signs?: Signs;
  /** A campaign's Markdown is searched for entries only if its system has a rulebook. */
  rulebook?: Rulebook;
  /** These further keys of a CLAUDE.md's header are the system's own. */
  settings?: Record<string, SystemSetting>;
  /** Says whether an edit of a draft waits for a GM. With no answer, the core's rule holds. */
  draftNeedsGm?(context: ActionContext, before: Sheet, after: Sheet): boolean | undefined;
  /** Says whether an attack is no more than the rules allow anyone, so that the DM may write it down without a GM. */
  isOrdinary?(sheet: Sheet, attack: Attack): boolean;
  /** Words a written attack, if it is not a bonus and its damage. */
  showAttack?(attack: Attack, locale: Locale): string;
  /** Gives the id of the offer that a character's player can still take. */
  openOffer?(sheet: Sheet, clock: number, turn: number): string | undefined;
  /** With these, a player makes and levels a character by buttons, and no model is called. */
  menus?: CharacterMenus;
}

/** An adventure was written for this game if it has more of its `own` words than of a `related` game's. All are global. */
export interface Signs {
  own: RegExp[];
  related?: RegExp[];
  /** Gives the lines of a header that an adventure's first words call for. */
  settingsFor?(opening: string): string[];
}

/** The engine runs every game's fights, and asks its system only this. A list of calls is tried until one is not refused. */
export interface Combat {
  /** Lists what a creature with no player might do next, the best first. When none is allowed, its turn ends. */
  plan(context: ActionContext, sheet: Sheet, targets: Sheet[]): Iterable<ActionCall>;
  /** Lists a player's legal options for their turn's card. The core adds End turn. */
  options(context: ActionContext, sheet: Sheet): TurnOption[];
  /** The mindless never break, and only the cunning pick on the wounded or yield. */
  witsOf(sheet: Sheet, rules: Rules): "mindless" | "animal" | "cunning";
  /** Lists what a creature does to get away. By default it just leaves. */
  flee?(context: ActionContext, sheet: Sheet): Iterable<ActionCall>;
  /** Lists what someone does whose player has let the deadline pass. */
  idle?(context: ActionContext, sheet: Sheet): ActionCall[];
  /** Lists what anyone may do just after a turn has passed, such as a legendary action. */
  between?(context: ActionContext): Iterable<ActionCall>;
  /** Says whether nothing is left of a turn, where actions do not end it themselves. */
  isTurnOver?(context: ActionContext, sheet: Sheet): boolean;
  /** Says whether someone who still has HP is out of the fight, as the unconscious are. */
  isOut?(sheet: Sheet, rules: Rules): boolean;
  /** These conditions, though counted in rounds, do not end with the fight. */
  lingering?: string[];
  /** Says whether a creature that is still in the fight loses its turns for now. */
  isHelpless?(sheet: Sheet, rules: Rules): boolean;
  /** Says whether someone who is down still has a turn, as the dying do. */
  hasTurnWhileDown?(sheet: Sheet, rules: Rules): boolean;
  /** Lists the reactions that a player can set to "always" or "never". */
  reactionsOf?(sheet: Sheet, rules: Rules): Pick<ReactionOffer, "name" | "options">[];
  /** Says what is left of a turn, under its card's prompt. */
  describeTurn?(context: ActionContext, sheet: Sheet): Text;
  /** A fight has a board if its creatures have figures. `size` is in squares. */
  figureOf?(sheet: Sheet, rules: Rules): { size: number; looks: string[]; unseen: boolean } | undefined;
}

/** An option makes its calls, or opens further options in private. Its English label is unique among its neighbours. */
export interface TurnOption {
  label: Text;
  calls?: ActionCall[];
  options?(): TurnOption[];
  primary?: boolean;
  /** It is in the drop-down list of this name, and not a button. A card has room for four lists of 25 and five buttons. */
  list?: Text;
}

export interface SystemSetting {
  description: string;
  example: string;
  /** It is given the value as one line of text. */
  schema: z.ZodType<unknown, string>;
}

export interface MenuOption {
  label: Text;
  /** This says all that was chosen so far, in at most 80 characters. Every system has "new" and "level". */
  path: string;
  primary?: boolean;
}

/** A menu has at most 25 options. */
export interface Menu {
  lines: Text[];
  options: MenuOption[];
}

export interface CharacterMenus {
  /** Lists the buttons under a player's own sheet. The menu at the first is opened when they join, if it is "new". */
  offers(context: ActionContext, sheet: Sheet): MenuOption[];
  /** Gives the menu at a path, or else an action to perform on the sheet and the path to go on to. */
  open(context: ActionContext, sheet: Sheet, path: string): Menu | { action: string; input: object; next: string };
}

export type TypedVerb = Verb<ActionContext>;

/** This is as much of a sheet as a view with its details has. */
export type OpenSheet = Omit<Sheet, "draft" | "extra">;

export interface SheetDescription {
  above: Line[];
  below: Line[];
  /** These follow `below`, and seldom change. */
  traits?: Line[];
  details: Partial<Pick<Sheet, "defense" | "level" | "xp" | "stats" | "attacks">>;
}

/** Rules come from a campaign's settings. */
export interface Rules {
  system: GameSystem;
  currency: Currency;
  /** If the campaign has a language, the names that the engine makes up are in it. */
  locale?: Locale;
  /** The party may gain this much in one turn without a GM, counted in the smallest coin. */
  gainLimit: number;
  /** The story begins this many minutes after the midnight that starts day 1. */
  start?: number;
  /** The system made this of the campaign's own files, and only the system reads it. */
  content?: unknown;
  /** The campaign gave these values for the system's own settings. */
  settings?: Record<string, unknown>;
}

export interface Actor {
  /** The DM acts through a tool, and a person through a skill or a command. */
  role: "dm" | "player" | "gm";
  /** The name "me" stands for this character. */
  me?: SheetId;
  /** These characters' players spoke in this turn. */
  speakers: SheetId[];
  /** The actions are a skill's, so its author wrote whatever in their inputs is not among these arguments. */
  inSkill?: { arguments: string; isBundled?: boolean };
  inWhisper?: boolean;
  /** The engine is playing a creature, with the DM's rights. */
  isEngine?: boolean;
  /** The fight stood so when the DM began to read the players' words. */
  sawFight?: Pick<Fight, "order" | "round" | "current">;
  /** These sheets may be named even if they are hidden: a request named them when it was asked, or a GM hid them. */
  agreedFor?: SheetId[];
}

/** An action may know this much and no more. Ids are injected, like dice, so that deciding stays pure. */
export interface ActionContext {
  state: GameState;
  rules: Rules;
  actor: Actor;
  /** The events will belong to this turn. */
  turn: number;
  /** A player last said something in this finished turn. */
  lastPlayed: number;
  /** These characters have a player, whose display name is `player`. */
  party: { sheetId: SheetId; away: boolean; player?: string }[];
  /** These changes were made while this turn was being played, and belong to a later one. */
  later?: Change[];
  /** Says whether the table has done nothing but talk since a turn. */
  onlyTalkedSince?(turn: number): boolean;
  /** Only the DM is given any, and only in a public turn. */
  declarationOf?(sheetId: SheetId): Declaration | undefined;
  /** Lists the checks that players have made of their own accord since the last narration. */
  ownRolls?(): EventOf<"rolled">[];
  /** Gives the option that a player takes, where players can be asked about reactions. */
  askPlayer?(question: Omit<Question, "id">, standing: string | undefined): string | undefined;
  /** The action was paused, and players have given these answers since. */
  answers?: Pause["answers"];
  newId(): string;
}

/** A declaration is what a player said in the turn before this one, with their sheet as it was then. */
export interface Declaration {
  words: string;
  sheet: Sheet;
}

export interface Action {
  name: string;
  description: string;
  input: z.ZodObject;
  /** The DM has only some actions as tools. Skills reach all of them. */
  tool: boolean;
  /** An action line gives these inputs by position. By default they are the required ones. */
  ordered?: string[];
  /** Its events already hold all that follows from them. */
  needsNoFollowUp?: boolean;
  /** An action with its own rule for what waits for a GM is subject to no other. */
  needsGm?(context: ActionContext, changes: Change[]): boolean;
  /** Returns the events, or throws a Refusal. */
  decide(context: ActionContext, input: unknown, chance: Chance): GameEvent[];
}
