import type Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { clip } from "../base/strings.js";
import type { Chance } from "../dice/index.js";
import { contextAfter, findSheet } from "../game/action.js";
import { Batch, rollsIn } from "../game/batch.js";
import { bundlesOf } from "../game/bundles.js";
import type { GameEvent } from "../game/event-schema.js";
import { isChange, wakesDm } from "../game/event-schema.js";
import { findNamed } from "../game/names.js";
import { reportEvents } from "../game/report.js";
import type { GameState } from "../game/state.js";
import { sheetById } from "../game/state.js";
import type { ActionContext } from "../game/system.js";
import { type Body, bodiesOf, eventEntries, type ToolCall } from "../store/entries.js";
import { verbatim } from "../text/language.js";
import { Refusal, refuse } from "../text/refusal.js";
import { toolsFor } from "./tools/index.js";
import { isSurprising } from "./tools/narrate.js";
import type { Tool, ToolContext } from "./tools/tool.js";
import { currentEntries, type TurnContext, unanswered } from "./turn-context.js";

const MAX_CALLS_PER_STEP = 40;
/** Once a reply or a turn has booked this many events, nothing more is booked in it. */
const MAX_EVENTS = { step: 200, turn: 300 };
/** Each request and each check is a message of its own. */
const MAX_QUESTIONS_PER_TURN = 12;
/** These events are shown to the whole table, so they cannot happen in a whisper. */
const TABLE_ONLY: GameEvent["type"][] = ["checkAsked", "fightBegan"];
/** These tools only carry out what a creature does in a fight. */
export const MOVES = ["attack", "cast", "use", "move", "fight"];
const inputSchema = z.record(z.string(), z.unknown()).catch({});

/** A step is one reply's tool calls. Its entries are the calls' own, followed by what they did. */
export interface ToolStep {
  calls: ToolCall[];
  entries: Body[];
  /** Nothing in the results could surprise whoever made the calls, so words that were written before them are true. */
  isForeseen: boolean;
  /** The cards say all that there is to say for now, so no further call is made. */
  isLast?: boolean;
}

interface Use extends Pick<ToolCall, "name" | "input"> {
  tool?: Tool;
  /** A call that is run again gets the faces that it had. */
  faces: Map<string, number>;
}

interface Outcome {
  call: ToolCall;
  events: GameEvent[];
  entries: Body[];
}

const TURN_IS_KEPT =
  "Not done, and they keep their turn. First mend or explain their move that was refused, or make the ruling.";
const SECRET_WOULD_SHOW =
  "Not done, and the table saw nothing: this needs consent, on a card that everyone sees. If the loss is noticed now, repeat it without secret. Otherwise remember it, and book it when its owner looks.";
const SECRET_SHOWS =
  "The table sees a character's side of this on a card. secret hides only the other side and the reason.";
const SHEETS_ARE_OPEN =
  "The table can read a description, and the names of stats, attacks and resources. In a whisper, keep a secret with remember, condition or give.";

/** A character that is still being made may get its stats, attacks and resources in a whisper. */
function writesInTheOpen(event: GameEvent, state: GameState): boolean {
  if (event.type === "requested") return event.request.changes.some((change) => writesInTheOpen(change, state));
  if (!isChange(event)) return false;
  const sheet = sheetById(state, event.sheetId);
  const isNewName =
    (event.type === "armed" && !findNamed(sheet?.attacks ?? [], event.name)) ||
    (event.type === "resource" && !event.before) ||
    (event.type === "adjusted" && event.field === "stat" && event.before === undefined);
  return event.type === "described" || (isNewName && !event.monster && !sheet?.draft);
}

const waits = (events: GameEvent[]): boolean => events.some(({ type }) => type === "requested");
const isSecretTrade = ({ name, input }: Pick<Use, "name" | "input">): boolean =>
  ["pay", "give"].includes(name) && Boolean(input.secret);
const asksToSpend = (event: GameEvent): boolean => event.type === "requested" && event.request.why === "spending";
const questionsIn = (events: GameEvent[]): number =>
  events.filter(({ type }) => type === "requested" || type === "checkAsked").length;
const refused = (call: ToolContext["call"] & Pick<Use, "name" | "input">, result: string): Outcome => ({
  call: { ...call, result, failed: true },
  events: [],
  entries: [],
});

class Step {
  readonly #tools: Tool[];
  readonly #uses: Use[];
  /** The DM has booked these in this turn's earlier steps. */
  readonly #earlier: GameEvent[];
  readonly #outcomes: Outcome[] = [];
  /** These calls are not run again, whatever comes before them. */
  readonly #settled = new Map<number, Outcome>();

  constructor(
    uses: Anthropic.ToolUseBlock[],
    readonly context: TurnContext,
    readonly start: Batch,
  ) {
    this.#tools = toolsFor(context.campaign.settings.rules.system);
    this.#uses = uses.map((use) => {
      // A name that the API would refuse must not get into the history.
      const name = use.name.replace(/[^\w-]/g, "_").slice(0, 64) || "_";
      const tool = this.#tools.find((one) => one.name === name);
      return { name, input: inputSchema.parse(use.input), tool, faces: new Map() };
    });
    const booked = bodiesOf(unanswered(currentEntries(context)), "event");
    this.#earlier = booked.flatMap(({ event, reported, user }) => (reported && !user ? event : []));
  }

  /** Runs the calls in order. When one of a bundle waits or is refused, it goes back and settles the whole bundle. */
  async play(): Promise<Outcome[]> {
    const outcomes = this.#outcomes;
    const bundles = bundlesOf(this.#uses.slice(0, MAX_CALLS_PER_STEP), this.start.context);
    const books = [this.start.context];
    for (let place = 0; place < this.#uses.length; place = outcomes.length) {
      const before = books[place] as ActionContext;
      const outcome = this.#settled.get(place) ?? (await this.#run(place, new Batch(before, this.#diceOf(place))));
      const [first = place, ...others] = bundles[place] ?? [];
      if (others.length && !this.#settled.has(place) && (outcome.call.failed || waits(outcome.events))) {
        outcomes.length = first;
        if (outcome.call.failed)
          await this.#refuseAll([first, ...others], place, outcome, books[first] as ActionContext);
        else await this.#runTogether([first, ...others], books[first] as ActionContext);
      } else {
        if (!this.#uses[place]?.tool?.decides) this.#settled.set(place, outcome);
        outcomes.push(outcome);
        books[place + 1] = contextAfter(before, outcome.events);
      }
    }
    return outcomes;
  }

  get hasRolled(): boolean {
    return this.#uses.some(({ faces }) => faces.size);
  }

  #diceOf(place: number): Chance {
    const { faces } = this.#uses[place] as Use;
    let thrown = 0;
    return (sides) => {
      const die = `${thrown++}d${sides}`;
      const face = faces.get(die) ?? this.start.chance(sides);
      faces.set(die, face);
      return face;
    };
  }

  async #run(place: number, batch: Batch): Promise<Outcome> {
    const { name, input, tool } = this.#uses[place] as Use;
    const call = { name, input, lookup: tool?.lookup };
    const work: ToolContext = { context: this.context, batch, entries: [], call };
    try {
      if (place >= MAX_CALLS_PER_STEP) refuse(verbatim("Too many calls at once."));
      if (!tool) refuse(verbatim(`No such tool. Use: ${this.#tools.map((one) => one.name).join(", ")}.`));
      if (this.#followsUnsettledMove(call, batch.context)) refuse(verbatim(TURN_IS_KEPT));
      const unknown = Object.keys(input).filter((key) => key !== "reason" && !Object.hasOwn(tool.input.shape, key));
      const ignored = unknown.length
        ? `\nNot used, since ${name} has no such input: ${clip(unknown.join(", "), 200)}.`
        : "";
      const result = ((await tool.run(work, input)).trim() || "Done.") + ignored;
      // A whisperer's theft has to be put to its victim. The DM's own can wait in a note, and stay a surprise.
      if (isSecretTrade(call) && !this.context.whisper && batch.events.some(asksToSpend))
        refuse(verbatim(SECRET_WOULD_SHOW));
      if (batch.events.length) this.#assertMayBook(batch.events);
      return { call: { ...call, result, failed: false }, events: batch.events, entries: work.entries };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return refused(call, error.message);
    }
  }

  /** The DM plays a whole turn in one reply, and cannot know that a move will be refused or left to it. */
  #followsUnsettledMove({ name, input }: Pick<Use, "name" | "input">, context: ActionContext): boolean {
    const endsTurn = name === "fight" && input.step === "next";
    if (!context.state.fight || !MOVES.includes(name) || (name === "fight" && !endsTurn)) return false;
    const idOf = (who: unknown): unknown => findSheet(context, String(who))?.id ?? who;
    const isUnsettled = ({ call, events }: Outcome): boolean =>
      endsTurn ? call.failed || events.some(wakesDm) : call.failed && MOVES.includes(call.name);
    const isTheirs = ({ call }: Outcome): boolean => [call.input.who].flat().map(idOf).includes(idOf(input.who));
    return Boolean(input.who) && this.#outcomes.filter(isUnsettled).some(isTheirs);
  }

  #assertMayBook(events: GameEvent[]): void {
    if (this.context.whisper && events.some(({ type }) => TABLE_ONLY.includes(type)))
      refuse(verbatim("The table would see that. In a whisper, roll without ask, and start no fight."));
    if (this.context.whisper && events.some((event) => writesInTheOpen(event, this.start.context.state)))
      refuse(verbatim(SHEETS_ARE_OPEN));
    const inStep = this.#outcomes.flatMap((outcome) => outcome.events);
    const inTurn = [...this.#earlier, ...inStep];
    if (inTurn.length >= MAX_EVENTS.turn) refuse(verbatim("This turn has booked all that it may. Narrate now."));
    if (inStep.length >= MAX_EVENTS.step) refuse(verbatim("This reply has booked all that it may."));
    if (questionsIn(events) && questionsIn([...inTurn, ...events]) > MAX_QUESTIONS_PER_TURN)
      refuse(verbatim("This turn has asked the table all that it may. Narrate now."));
  }

  /** Refuses a bundle, except for a skill in it that only rolls or reads. */
  async #refuseAll(bundle: number[], culprit: number, outcome: Outcome, before: ActionContext): Promise<void> {
    const why = `Not done: it stands or falls with call ${culprit + 1} (${outcome.call.name}), which was refused. If it does not depend on that, repeat it alone.`;
    for (const place of bundle) {
      const { name, input } = this.#uses[place] as Use;
      const batch = new Batch(before, this.#diceOf(place));
      const alone = place !== culprit && name === "skill" && (await this.#run(place, batch));
      if (alone && !alone.call.failed && batch.context.state === before.state) this.#settled.set(place, alone);
      else this.#settled.set(place, place === culprit ? outcome : refused({ name, input }, why));
    }
  }

  /** Decides a bundle in one batch, so that it waits in one request, which is booked in the place of its first call. */
  async #runTogether(bundle: number[], before: ActionContext): Promise<void> {
    let dice = this.start.chance;
    const batch = new Batch(before, (sides) => dice(sides));
    const calls: { place: number; call: ToolCall; rolls: GameEvent[]; books: boolean }[] = [];
    for (const place of bundle) {
      dice = this.#diceOf(place);
      const rolled = rollsIn(batch.events).length;
      const { state } = batch.context;
      // A skill acts as its user, and the call after it must not.
      batch.context = { ...batch.context, actor: before.actor };
      const outcome = await this.#run(place, batch);
      if (outcome.call.failed) return this.#refuseAll(bundle, place, outcome, before);
      calls.push({
        place,
        call: outcome.call,
        rolls: rollsIn(batch.events).slice(rolled),
        books: batch.context.state !== state,
      });
    }
    const request = batch.events.filter(({ type }) => type === "requested");
    const first = calls.find(({ books }) => books)?.place ?? 0;
    for (const { place, call, rolls, books } of calls) {
      const waiting =
        place === first
          ? reportEvents([...rolls, ...request], before.rules)
          : `${reportEvents(rolls, before.rules)}\nNone of this has happened yet: it waits with call ${first + 1}.`.trim();
      const result = request.length && books ? waiting : call.result;
      this.#settled.set(place, {
        call: { ...call, result },
        events: place === bundle[0] ? batch.events : [],
        entries: [],
      });
    }
  }
}

/** Runs one reply's tool calls. A refused call changes nothing, and stops only the calls that belong with it. */
export async function runToolCalls(
  uses: Anthropic.ToolUseBlock[],
  context: TurnContext,
  start: Batch,
): Promise<ToolStep> {
  const step = new Step(uses, context, start);
  const outcomes = await step.play();
  const calls = outcomes.map(({ call }) =>
    isSecretTrade(call) && !call.failed ? { ...call, result: `${call.result}\n${SECRET_SHOWS}` } : call,
  );
  const done = outcomes.flatMap(({ events, entries }) => [...eventEntries(events, { reported: true }), ...entries]);
  return {
    calls,
    entries: [{ type: "toolCalls", calls }, ...done],
    isForeseen:
      !step.hasRolled &&
      !isSurprising(
        calls,
        outcomes.flatMap(({ events }) => events),
      ),
  };
}
