import { recording } from "../dice/chance.js";
import type { Chance } from "../dice/index.js";
import { booksText } from "../text/books.js";
import { refuse } from "../text/refusal.js";
import { assertFits, contextAfter, findAction } from "./action.js";
import { isEdit } from "./actions/edit.js";
import { keptHidden } from "./behind-screen.js";
import { worth } from "./coins.js";
import { decideOrWait } from "./combat/waiting.js";
import { type ConsentNeed, consentNeeded, mergeNeeds, restNeed, withGainsCounted } from "./consent.js";
import { changesBooks, type GameEvent, isChange, type PendingAction } from "./event-schema.js";
import { withChecksGrouped } from "./groups.js";
import { assertOwnedThisTurn } from "./later-changes.js";
import { publicCopy } from "./redact.js";
import { lapsesAfter, lapsesByEdit, requestConsent, toPendingAction } from "./requests.js";
import { type GameState, sheetById } from "./state.js";
import type { Action, ActionContext, Actor } from "./system.js";

const MAX_EVENTS = 1000;

interface AgreedOptions {
  chance?: Chance;
  only?(event: GameEvent): boolean;
  whispered?: boolean;
}

const actionNamed = ({ rules }: ActionContext, name: string): Action =>
  findAction(rules.system, name) ?? refuse(booksText.noSuchAction(name));
export const rollsIn = (events: GameEvent[]): GameEvent[] => events.filter(({ type }) => type === "rolled");

/**
 * A batch holds actions that commit together or not at all. Each sees the effects of those before it. If one needs
 * consent, they all wait in one request, and only their rolls are shown meanwhile.
 */
export class Batch {
  readonly #start: GameState;
  readonly #decided: GameEvent[] = [];
  #steps: PendingAction[] = [];
  #waiting?: { need: ConsentNeed; events: GameEvent[] };

  constructor(
    public context: ActionContext,
    readonly chance: Chance,
  ) {
    this.#start = context.state;
  }

  /** Returns the events to commit. The batch itself stores nothing. */
  get events(): GameEvent[] {
    // A warning of a deadline comes before anything of the rest, whose dice are shown when it is taken.
    const rolls = this.#waiting?.need.passes ? [] : rollsIn(this.#decided);
    const events = this.#waiting ? [...rolls, ...this.#waiting.events] : this.#decided;
    return keptHidden(events, this.#start, this.context.actor);
  }

  /** Decides an action, and returns the events to report for it. */
  perform(name: string, input: unknown): GameEvent[] {
    const { context } = this;
    const action = actionNamed(context, name);
    const faces: number[] = [];
    const decided = decideOrWait(context, action, input, recording(this.chance, faces));
    if (this.#decided.length + decided.length > MAX_EVENTS) refuse(booksText.tooMuchAtOnce(MAX_EVENTS));
    const changes = decided.filter(isChange);
    const need = [this.#waiting?.need, consentNeeded(context, action, changes), restNeed(context, decided)].reduce(
      mergeNeeds,
    );
    const overtaken = isEdit(action) && !need ? lapsesByEdit(context, input, changes) : [];
    const events = this.#withFollowUp(action, [...withGainsCounted(context, decided), ...overtaken]);
    if (!events.some(changesBooks)) return this.add(events);
    const steps = [...this.#steps, toPendingAction(context, this.#start, action, input, faces)];
    // The batch changes only after the last call that can refuse, since a script may catch a refusal and go on.
    const asked =
      need && requestConsent({ ...context, state: this.#start }, need, steps, [...this.#decided, ...events]);
    this.#steps = steps;
    this.add(events);
    if (!asked) return events;

    const { request, lapsed } = asked;
    const reported = this.#waiting ? { ...request, changes: events.filter(isChange) } : request;
    this.#waiting = { need, events: [...lapsed, { type: "requested", request }] };
    return [...rollsIn(events), { type: "requested", request: reported }];
  }

  /** Skips consent, for a GM's command or a request that was agreed to. No tool or skill can reach it. */
  performAgreed(
    name: string,
    input: unknown,
    { chance = this.chance, only = () => true, whispered = false }: AgreedOptions = {},
  ): GameEvent[] {
    const action = actionNamed(this.context, name);
    const decided = decideOrWait(this.context, action, input, chance).filter(only);
    const overtaken = isEdit(action) ? lapsesByEdit(this.context, input, decided.filter(isChange)) : [];
    const events = this.#withFollowUp(action, [...decided, ...overtaken]);
    return this.add(whispered ? events.flatMap((event) => publicCopy(event, this.context.state) ?? []) : events);
  }

  /** Changes some of what is known of whoever acts, for the actions that follow. */
  actAs(actor: Partial<Actor>): void {
    this.context = { ...this.context, actor: { ...this.context.actor, ...actor } };
  }

  add(events: GameEvent[]): GameEvent[] {
    this.#decided.push(...events);
    this.context = contextAfter(this.context, events);
    return events;
  }

  /** Appends the system's follow-up events and the requests that lapse, and marks the changes that happen to monsters. */
  #withFollowUp(action: Action, events: GameEvent[]): GameEvent[] {
    if (!events.some(changesBooks)) return events;
    const after = contextAfter(this.context, events);
    for (const sheet of after.state.sheets) assertFits(sheet);
    assertOwnedThisTurn(after, events);
    const markMonster = (event: GameEvent): GameEvent => {
      if (!isChange(event) && event.type !== "left") return event;
      const { kind, ally, hidden, secretCoins = 0 } = sheetById(this.context.state, event.sheetId) ?? {};
      // The table follows what happens to a companion, apart from what a whisper does.
      const isOpen = ally && !hidden && !this.context.actor.inWhisper && event.type !== "left";
      if (isOpen && event.type === "coins") return { ...event, unseen: Math.min(secretCoins, worth(event.after)) };
      return kind === "monster" && !isOpen ? { ...event, monster: true } : event;
    };
    const following = action.needsNoFollowUp ? [] : after.rules.system.followUp(after, events, this.chance);
    const all = withChecksGrouped(this.context, [...events, ...following].map(markMonster));
    return [...all, ...lapsesAfter(this.context, all)];
  }
}
