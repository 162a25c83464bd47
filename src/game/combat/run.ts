import { replaying } from "../../dice/chance.js";
import type { Chance } from "../../dice/index.js";
import { combatText } from "../../text/combat.js";
import { fightText } from "../../text/fights.js";
import type { Text } from "../../text/language.js";
import { refusalOf, refuse } from "../../text/refusal.js";
import { contextAfter, findSheet, seatFor } from "../action.js";
import { skipAway } from "../actions/fight.js";
import { Batch } from "../batch.js";
import type { GameEvent } from "../event-schema.js";
import { canAct, settleFight } from "../fight.js";
import type { Sheet, SheetId } from "../sheet.js";
import { hasWhispered } from "../sheet.js";
import type { Fight } from "../state.js";
import { sheetById } from "../state.js";
import type { ActionContext, Actor } from "../system.js";
import type { ActionCall } from "../verb.js";
import type { Pause, Question, WaitingCall } from "./schema.js";
import { answerReaction, declaredBy } from "./waiting.js";
import { breakingOf, rankTargets } from "./wits.js";

/** No turn takes this many actions, so a plan that gets nowhere ends here. */
const MAX_ACTIONS_PER_TURN = 30;
/** A fight is called off when no player has been able to act for this many rounds, which outlasts a spell of a minute. */
const MAX_UNPLAYED_ROUNDS = 12;

/** A fight stands still for one of these. With no sheet, it waits for a player to come back. */
export interface Wait {
  sheet?: Sheet;
  /** This character's player answers. With none, a GM does. */
  player?: SheetId;
  question?: Question;
}

/** Says whom a fight waits for. It gives nothing if the next move is the engine's, or no fight is on. */
export function waitOf(context: ActionContext): Wait | undefined {
  const { state, rules } = context;
  const { fight } = state;
  if (!fight) return undefined;
  const isHere = (id?: SheetId): boolean => context.party.some(({ sheetId, away }) => sheetId === id && !away);
  const question = fight.pause?.question;
  if (question && isHere(question.sheetId))
    return { sheet: sheetById(state, question.sheetId), player: question.sheetId, question };
  if (fight.pause) return undefined;
  if (fight.order.some(({ played }) => played) && !fight.order.some(({ sheetId }) => isHere(sheetId))) return {};
  const sheet = sheetById(state, fight.current);
  if (!sheet || settleFight(context).length || declaredBy(state, sheet.id).length) return undefined;
  if (rules.system.combat.isTurnOver?.(context, sheet)) return undefined;
  const player = [sheet.id, sheet.orders?.playedBy].find(isHere);
  return player || sheet.orders?.playedBy === "gm" ? { sheet, player } : undefined;
}

export const endOfTurn = ({ name }: Sheet): ActionCall => ({ action: "fight", input: { step: "next", who: name } });

export const leaving = ({ name }: Sheet, step: "leave" | "flee" | "yield"): ActionCall => ({
  action: "fight",
  input: { step, who: name },
});

const UNARMED_ADVICE = "If it should fight, give it an attack with sheet, or attack for it with bonus and damage.";

const passesTurn = (events: GameEvent[]): boolean => events.some(({ type }) => type === "turnPassed");

const healsNobody = (events: GameEvent[]): boolean =>
  events.some(({ type }) => type === "hp") &&
  events.every((event) => event.type !== "hp" || (event.change > 0 && event.before === event.after));

/** Gives the reason if a declared call names someone who has left the fight. Acting on them would bring them back. */
function whoHasLeft(context: ActionContext, { input }: WaitingCall): Text | undefined {
  const named = [input.target, input.targets]
    .flat()
    .flatMap((name) => (typeof name === "string" && findSheet(context, name)) || []);
  const gone = named.find((sheet) => sheet.gone);
  return gone && fightText.hasLeft(gone.name);
}

/** Plays whatever in a fight needs no person. Each action goes through a batch of its own, as a tool call does. */
class Runner {
  events: GameEvent[] = [];

  constructor(
    public context: ActionContext,
    readonly chance: Chance,
  ) {}

  #add(events: GameEvent[]): void {
    this.events.push(...events);
    this.context = contextAfter(this.context, events);
  }

  /** Gives the reason if the call is refused. */
  #attempt(
    { action, input, actor }: ActionCall & { actor: Actor },
    { faces = [], answers }: Partial<Pause> = {},
  ): Text | undefined {
    const batch = new Batch({ ...this.context, actor, answers }, replaying(faces, this.chance));
    const refusal = refusalOf(() => healsNobody(batch.perform(action, input)) && refuse(fightText.needsNoHealing));
    if (!refusal) this.#add(batch.events);
    return refusal;
  }

  /** Performs the first call that the rules allow, and says whether there was one. */
  tryEach(calls: Iterable<ActionCall>): boolean {
    const { current = "" } = this.context.state.fight ?? {};
    for (const call of calls)
      if (!this.#attempt({ ...call, actor: { role: "dm", speakers: [current], isEngine: true } })) return true;
    return false;
  }

  #resume(pause: Pause): void {
    if (pause.question) {
      this.#add([answerReaction(pause, pause.question.unanswered)]);
      return;
    }
    this.#add([{ type: "paused" }]);
    const why = this.#attempt(pause.call, pause);
    if (why) this.#add([{ type: "noted", text: combatText.stale, forDm: why.en }]);
  }

  /** What no longer makes sense is dropped with all that was to follow it, and the turn is its player's again. */
  #playDeclared(sheet: Sheet, call: WaitingCall, rest: WaitingCall[]): void {
    this.#add([{ type: "declared", sheetId: sheet.id, calls: rest }]);
    const why = whoHasLeft(this.context, call) ?? this.#attempt(call);
    if (!why) return;
    // Needless healing spoils nothing that follows it, and the turn stays open for what it has left unspent.
    const others = why === fightText.needsNoHealing ? rest.filter(({ action }) => action !== "fight") : [];
    const hasSecrets = sheet.kind === "monster" || hasWhispered(sheet);
    const notice = (reason?: Text): Text => (others.length ? why : combatText.dropped(sheet.name, reason));
    const text = sheet.kind === "monster" ? undefined : notice(hasSecrets ? undefined : why);
    this.#add([
      { type: "declared", sheetId: sheet.id, calls: others },
      { type: "noted", text, forDm: hasSecrets ? notice(why).en : undefined },
    ]);
  }

  #plan(sheet: Sheet): Iterable<ActionCall> {
    const { context } = this;
    const { stance } = sheet.orders ?? {};
    if (stance === "yield" || stance === "out") return [leaving(sheet, stance === "out" ? "leave" : stance)];
    const { plan, flee = () => [leaving(sheet, "flee")] } = context.rules.system.combat;
    return stance === "flee" ? flee(context, sheet) : plan(context, sheet, rankTargets(context, sheet));
  }

  /** Says whether the fight has gone on too long with no player able to act. */
  #isAdrift({ order, round, unplayedSince = 0 }: Fight): boolean {
    const { state, rules } = this.context;
    const isPlayed = order.some((one) => {
      const sheet = one.played && canAct(this.context, one) && sheetById(state, one.sheetId);
      return sheet && (!sheet.hp || !rules.system.combat.isHelpless?.(sheet, rules));
    });
    if (isPlayed !== !unplayedSince) this.#add([{ type: "counted", rounds: { unplayedSince: isPlayed ? 0 : round } }]);
    return !isPlayed && unplayedSince > 0 && round > unplayedSince + MAX_UNPLAYED_ROUNDS;
  }

  /** `count` says how many steps this turn has had. */
  #step(fight: Fight, count: number): void {
    const sheet = sheetById(this.context.state, fight.current);
    if (fight.pause) this.#resume(fight.pause);
    else if (!sheet || settleFight(this.context).length) this.tryEach([{ action: skipAway.name, input: {} }]);
    else if (this.#isAdrift(fight)) this.tryEach([{ action: "fight", input: { step: "end" } }]);
    else this.#act(sheet, count);
  }

  #act(sheet: Sheet, count: number): void {
    const { context } = this;
    const [declared, ...rest] = declaredBy(context.state, sheet.id);
    const stance = breakingOf(context, sheet);
    const isEngines = count < MAX_ACTIONS_PER_TURN && !seatFor(context, sheet);
    if (declared) this.#playDeclared(sheet, declared, rest);
    else if (stance) this.#add([{ type: "ordered", sheetId: sheet.id, orders: { ...sheet.orders, stance } }]);
    else if (!isEngines || !this.tryEach(this.#plan(sheet))) {
      const isUnarmed = isEngines && !count && !sheet.attacks.length && !sheet.system;
      if (isUnarmed)
        this.#add([{ type: "noted", text: combatText.unarmed(sheet.name), forDm: UNARMED_ADVICE, ruling: true }]);
      this.tryEach([endOfTurn(sheet)]);
    }
  }

  /** Plays what anyone does between two turns. */
  playBetween(): void {
    const { between } = this.context.rules.system.combat;
    let hasActed = true;
    while (between && hasActed && this.context.state.fight && !this.context.state.fight.pause)
      hasActed = this.tryEach(between(this.context));
  }

  /** Plays until the turn passes or a person is awaited. Says whether it passed. */
  playTurn(): boolean {
    const from = this.events.length;
    for (let count = 0; count <= 2 * MAX_ACTIONS_PER_TURN; count++) {
      const { fight } = this.context.state;
      if (!fight || waitOf(this.context)) return false;
      this.#step(fight, count);
      if (passesTurn(this.events.slice(from))) return true;
    }
    return false;
  }
}

/** Yields the events of each turn that the engine plays, until a person is awaited. The context has `booked` applied. */
export function* playOn(context: ActionContext, chance: Chance, booked: GameEvent[]): Generator<GameEvent[]> {
  const runner = new Runner(context, chance);
  if (passesTurn(booked)) runner.playBetween();
  while (runner.playTurn()) {
    runner.playBetween();
    yield runner.events.splice(0);
  }
  yield runner.events;
}

/** Decides what happens when nobody answers in time. A question takes its default, and a creature stays on guard. */
export function lapseOfWait(context: ActionContext, chance: Chance): GameEvent[] {
  const { sheet, question } = waitOf(context) ?? {};
  const { fight } = context.state;
  if (fight?.pause && question) return [answerReaction(fight.pause, question.unanswered)];
  if (!sheet) return [];
  const runner = new Runner(context, chance);
  runner.tryEach(context.rules.system.combat.idle?.(context, sheet) ?? []);
  if (!passesTurn(runner.events)) runner.tryEach([endOfTurn(sheet)]);
  return [{ type: "noted", text: combatText.outOfTime(sheet.name) }, ...runner.events];
}
