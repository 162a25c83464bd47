import type { z } from "zod";
import type { Chance, Roll } from "../dice/index.js";
import type { Currency } from "./coins.js";
import type { Change, GameEvent, Verdict } from "./event-schema.js";
import type { Sheet, SheetId } from "./sheet.js";
import type { GameState } from "./state.js";

/** A system is one game's rules. The rest of the engine knows it only through this interface. */
export interface GameSystem {
  /** The name matches its folder in `systems/` and the value of the `system` setting. */
  name: string;
  /** The DM's tools, a skill's action lines and a script's `game` are all made from this one list. */
  actions: readonly Action[];
  /** A saved attack's bonus is added to this die. */
  attackDie: string;
  /** Derives the number that a name such as "dex" stands for in a roll. */
  numberOf(sheet: Sheet, name: string): number | undefined;
  /** Returns nothing if the roll was made against nothing. */
  judge(roll: Roll, difficulty?: number): Verdict | undefined;
  /** The highest result goes first in a fight. */
  initiative(sheet: Sheet, chance: Chance): number;
  /** Decides what follows from an action's events. The context already has them applied. */
  followUp(context: ActionContext, events: GameEvent[], chance: Chance): GameEvent[];
}

/** Rules come from a campaign's settings. */
export interface Rules {
  system: GameSystem;
  currency: Currency;
  /** The party may gain this much in one turn without a GM, counted in the smallest coin. */
  gainLimit: number;
}

export interface Actor {
  /** The DM acts through a tool, and a person through a skill or a command. */
  role: "dm" | "player" | "gm";
  /** The name "me" stands for this character. */
  me?: SheetId;
  /** These characters' players spoke in this turn. */
  speakers: SheetId[];
  /** The actions are a skill's, so its author wrote whatever in their inputs is not among these arguments. */
  inSkill?: { arguments: string };
  inWhisper?: boolean;
  /** The action waited for consent, and named these sheets when it was asked for. */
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
  newId(): string;
}

export interface Action {
  name: string;
  description: string;
  input: z.ZodObject;
  /** The DM has only some actions as tools. Skills reach all of them. */
  tool: boolean;
  /** An action line gives these inputs by position. By default they are the required ones. */
  ordered?: string[];
  /** Returns the events, or throws a Refusal. */
  decide(context: ActionContext, input: unknown, chance: Chance): GameEvent[];
}
