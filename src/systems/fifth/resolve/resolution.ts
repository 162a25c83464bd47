import type { Chance } from "../../../dice/index.js";
import { contextAfter, isPlayerHere, requireSheet } from "../../../game/action.js";
import { resourceChange } from "../../../game/actions/numbers.js";
import { feetApart, tokenOf } from "../../../game/board/grid.js";
import type { GameEvent } from "../../../game/event-schema.js";
import { conditionEnding, isFighting } from "../../../game/fight.js";
import { findNamed } from "../../../game/names.js";
import { type Condition, isStanding, type Sheet, subjectOf } from "../../../game/sheet.js";
import { type GameState, sheetById } from "../../../game/state.js";
import type { ActionContext } from "../../../game/system.js";
import type { Text } from "../../../text/language.js";
import { refuse } from "../../../text/refusal.js";
import { sheetText } from "../../../text/sheets.js";
import { type Active, Creature } from "../creature.js";
import type { Values } from "../formula.js";
import type { Subject } from "../modifiers.js";
import type { SheetRecord } from "../record.js";
import { type Bearing, bearingOf } from "../record.js";
import { shown } from "../words.js";

const AURA_FEET = 10;

export type RecordChange = { [Key in keyof SheetRecord]?: SheetRecord[Key] | null };

/** Gathers the events of one action. Each is applied as it is added, so every later step sees it. */
export class Resolution {
  readonly events: GameEvent[] = [];
  /** The aftermath has dealt with this many of the events. */
  settled = 0;
  #ownStamp?: string;

  constructor(
    public context: ActionContext,
    readonly chance: Chance,
  ) {}

  get state(): GameState {
    return this.context.state;
  }

  get creatures(): Creature[] {
    return this.state.sheets.map((sheet) => this.of(sheet));
  }

  /** Lists every condition that anyone has, with how they came by it. */
  get effects(): { bearer: Creature; condition: Condition; bearing: Bearing }[] {
    return this.creatures.flatMap((bearer) =>
      bearer.sheet.conditions.map((condition) => ({ bearer, condition, bearing: bearingOf(condition) })),
    );
  }

  /** Identifies the turn that is being taken. Outside a fight, each of the DM's turns counts as one. */
  get turnStamp(): string {
    const { fight } = this.state;
    return fight ? `${fight.id} ${fight.round} ${fight.current}` : `turn ${this.context.turn}`;
  }

  /** Outside a fight, each command of a player's is a whole turn for what works once in one. */
  get #onceStamp(): string {
    if (this.state.fight || this.context.actor.role === "dm") return this.turnStamp;
    this.#ownStamp ??= this.context.newId();
    return this.#ownStamp;
  }

  emit(...events: GameEvent[]): void {
    this.events.push(...events);
    this.context = contextAfter(this.context, events);
  }

  note(text: Text | undefined, forDm?: string): void {
    this.emit({ type: "noted", text, forDm });
  }

  of(sheet: Sheet): Creature {
    return Creature.of(sheet, this.context.rules);
  }

  byId(id: string | undefined): Creature | undefined {
    const sheet = sheetById(this.state, id);
    return sheet && this.of(sheet);
  }

  named(name: string): Creature {
    return this.of(requireSheet(this.context, name));
  }

  /** Gives a creature as the events so far have left it. */
  now(creature: Creature): Creature {
    return this.byId(creature.id) ?? creature;
  }

  /** Changes the system's own record, which no card shows. */
  record(creature: Creature, set: RecordChange): void {
    this.emit({ type: "system", ...subjectOf(creature.sheet), set, hidden: true, reason: "" });
  }

  left(creature: Creature, resource: string): number {
    return findNamed(this.now(creature).sheet.resources, resource)?.left ?? 0;
  }

  /** Spends or restores a resource. The table is not shown that a monster has one. */
  adjust(creature: Creature, name: string, change: number, reason = ""): void {
    const { sheet } = this.now(creature);
    const resource = findNamed(sheet.resources, name) ?? { name, left: 0, max: 0, restoredBy: "long" };
    if (resource.left + change < 0) refuse(sheetText.tooFew(sheet.name, shown(resource.name), resource.left));
    const left = Math.min(resource.max, resource.left + change);
    if (left === resource.left) return;
    const hidden = sheet.kind === "monster" || undefined;
    this.emit({ ...resourceChange(sheet, name, { ...resource, left }, reason), hidden });
  }

  /** Lists the others on a creature's side who are present and conscious. */
  alliesOf(creature: Creature): Creature[] {
    const { fight } = this.state;
    const isPresent = ({ sheet }: Creature): boolean =>
      fight ? isFighting(this.context, sheet) : isPlayerHere(this.context, sheet);
    return this.creatures.filter(
      (one) => one.id !== creature.id && one.isFriend === creature.isFriend && isStanding(one.sheet) && isPresent(one),
    );
  }

  /** Lists a creature's own modifiers and its allies' auras. With no map, an aura reaches every ally. */
  modifiers(creature: Creature, subject: Subject, tags: string[] = [], other?: Creature, values?: Values): Active[] {
    const own = this.now(creature).modifiers(subject, tags, other, values);
    const board = this.state.fight?.board;
    const isInAura = (ally: Creature): boolean => {
      const [here, there] = [tokenOf(board, creature.id), tokenOf(board, ally.id)];
      return !here || !there || feetApart(here, there) <= AURA_FEET;
    };
    const auras = this.alliesOf(creature)
      .filter((ally) => !ally.tags.has("is-unconscious") && isInAura(ally))
      .flatMap((ally) => ally.modifiers(subject, tags, other).filter(({ flags }) => flags.includes("aura")));
    // Two auras of one name do not add up.
    const isNew = (one: Active, place: number): boolean =>
      ![...own, ...auras.slice(0, place)].some(({ source }) => source.name === one.source.name);
    const isUsed = ({ flags, source }: Active): boolean =>
      flags.includes("per-turn") && this.usedThisTurn(creature).includes(source.name);
    return [...own, ...auras.filter(isNew)].filter((one) => !isUsed(one));
  }

  /** Uses up the modifiers that work once, or once in a turn. */
  useUp(creature: Creature, modifiers: Active[]): void {
    const flagged = (...wanted: string[]): Active[] =>
      modifiers.filter(({ flags }) => flags.some((one) => wanted.includes(one)));
    for (const { source } of flagged("once", "rescue")) if (source.condition) this.end(creature, source.condition.name);
    const names = flagged("per-turn").map(({ source }) => source.name);
    if (names.length) this.markUsed(creature, names);
  }

  usedThisTurn(creature: Creature): string[] {
    const { oncePerTurn } = this.now(creature).record;
    return oncePerTurn?.turn === this.#onceStamp ? oncePerTurn.names : [];
  }

  markUsed(creature: Creature, names: string[]): void {
    this.record(creature, {
      oncePerTurn: { turn: this.#onceStamp, names: [...this.usedThisTurn(creature), ...names] },
    });
  }

  unmark(creature: Creature, name: string): void {
    const names = this.usedThisTurn(creature).filter((one) => one !== name);
    this.record(creature, { oncePerTurn: { turn: this.#onceStamp, names } });
  }

  /** Ends a condition, if the creature has it. */
  end(creature: Creature, condition: string, reason = ""): void {
    const { sheet } = this.now(creature);
    const held = findNamed(sheet.conditions, condition);
    if (held) this.emit(conditionEnding(sheet, held, reason));
  }
}
