import { replaying } from "../../dice/chance.js";
import type { Chance } from "../../dice/index.js";
import { combatText } from "../../text/combat.js";
import type { Text } from "../../text/language.js";
import { refusalOf } from "../../text/refusal.js";
import { contextAfter, seatFor } from "../action.js";
import { skipAway } from "../actions/fight.js";
import { Batch } from "../batch.js";
import type { GameEvent } from "../event-schema.js";
import { canAct, settleFight } from "../fight.js";
import type { Sheet, SheetId } from "../sheet.js";
import type { Fight } from "../state.js";
import { sheetById } from "../state.js";
import type { ActionContext } from "../system.js";
import type { ActionCall } from "../verb.js";
import type { Pause, Question, WaitingCall } from "./schema.js";
import { answerReaction, declaredBy } from "./waiting.js";
import { breakingOf, rankTargets } from "./wits.js";

/** No turn takes this many actions, so a plan that gets nowhere ends here. */
const MAX_ACTIONS_PER_TURN = 30;
/** A fight in which no player can act is called off after this round. */
const LAST_UNPLAYED_ROUND = 50;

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
  #attempt({ action, input, actor }: WaitingCall, { faces = [], answers }: Partial<Pause> = {}): Text | undefined {
    const batch = new Batch({ ...this.context, actor, answers }, replaying(faces, this.chance));
    const refusal = refusalOf(() => batch.perform(action, input));
    if (!refusal) this.#add(batch.events);
    return refusal;
  }

  /** Performs the first call that the rules allow, and says whether there was one. */
  tryEach(calls: Iterable<ActionCall>): boolean {
    const { current = "" } = this.context.state.fight ?? {};
    for (const call of calls) if (!this.#attempt({ ...call, actor: { role: "dm", speakers: [current] } })) return true;
    return false;
  }

  #resume(pause: Pause): void {
    if (pause.question) {
      this.#add([answerReaction(pause, pause.question.unanswered)]);
      return;
    }
    this.#add([{ type: "paused" }]);
    this.#attempt(pause.call, pause);
  }

  /** What no longer makes sense is dropped with all that was to follow it, and the turn is its player's again. */
  #playDeclared(sheet: Sheet, call: WaitingCall, rest: WaitingCall[]): void {
    this.#add([{ type: "declared", sheetId: sheet.id, calls: rest }]);
    const why = this.#attempt(call);
    if (!why) return;
    const hasSecrets =
      sheet.kind === "monster" || [...sheet.items, ...sheet.conditions].some(({ whispered }) => whispered);
    const text = sheet.kind === "monster" ? undefined : combatText.dropped(sheet.name, hasSecrets ? undefined : why);
    this.#add([
      { type: "declared", sheetId: sheet.id, calls: [] },
      { type: "noted", text, forDm: hasSecrets ? combatText.dropped(sheet.name, why).en : undefined },
    ]);
  }

  #plan(sheet: Sheet): Iterable<ActionCall> {
    const { context } = this;
    const { stance } = sheet.orders ?? {};
    if (stance === "yield" || stance === "out") return [leaving(sheet, stance === "out" ? "leave" : stance)];
    const { plan, flee = () => [leaving(sheet, "flee")] } = context.rules.system.combat;
    return stance === "flee" ? flee(context, sheet) : plan(context, sheet, rankTargets(context, sheet));
  }

  #step(fight: Fight, mayAct: boolean): void {
    const { context } = this;
    const sheet = sheetById(context.state, fight.current);
    const isAdrift =
      fight.round > LAST_UNPLAYED_ROUND && !fight.order.some((one) => one.played && canAct(context, one));
    if (fight.pause) this.#resume(fight.pause);
    else if (!sheet || settleFight(context).length) this.tryEach([{ action: skipAway.name, input: {} }]);
    else if (isAdrift) this.tryEach([{ action: "fight", input: { step: "end" } }]);
    else this.#act(sheet, mayAct);
  }

  #act(sheet: Sheet, mayAct: boolean): void {
    const { context } = this;
    const [declared, ...rest] = declaredBy(context.state, sheet.id);
    const stance = breakingOf(context, sheet);
    if (declared) this.#playDeclared(sheet, declared, rest);
    else if (stance) this.#add([{ type: "ordered", sheetId: sheet.id, orders: { ...sheet.orders, stance } }]);
    else if (!mayAct || seatFor(context, sheet) || !this.tryEach(this.#plan(sheet))) this.tryEach([endOfTurn(sheet)]);
  }

  /** Plays until the turn passes or a person is awaited. Says whether it passed. */
  playTurn(isNew: boolean): boolean {
    const { between } = this.context.rules.system.combat;
    while (
      isNew &&
      between &&
      this.context.state.fight &&
      !this.context.state.fight.pause &&
      this.tryEach(between(this.context))
    );
    const from = this.events.length;
    const hasPassed = (): boolean => this.events.slice(from).some(({ type }) => type === "turnPassed");
    for (let count = 0; count <= 2 * MAX_ACTIONS_PER_TURN && !hasPassed(); count++) {
      const { fight } = this.context.state;
      if (!fight || waitOf(this.context)) break;
      this.#step(fight, count < MAX_ACTIONS_PER_TURN);
    }
    return hasPassed();
  }
}

/** Yields the events of each turn that the engine plays, until a person is awaited. The context has `booked` applied. */
export function* playOn(context: ActionContext, chance: Chance, booked: GameEvent[]): Generator<GameEvent[]> {
  const runner = new Runner(context, chance);
  for (let hasPassed = booked.some(({ type }) => type === "turnPassed"); runner.context.state.fight; ) {
    hasPassed = runner.playTurn(hasPassed);
    yield runner.events.splice(0);
    if (!hasPassed) return;
  }
}

/** Decides what happens when nobody answers in time. A question takes its default, and a creature stays on guard. */
export function lapseOfWait(context: ActionContext, chance: Chance): GameEvent[] {
  const { sheet, question } = waitOf(context) ?? {};
  const { fight } = context.state;
  if (fight?.pause && question) return [answerReaction(fight.pause, question.unanswered)];
  if (!sheet) return [];
  const runner = new Runner(context, chance);
  runner.tryEach(context.rules.system.combat.idle?.(context, sheet) ?? []);
  if (!runner.events.some(({ type }) => type === "turnPassed")) runner.tryEach([endOfTurn(sheet)]);
  return [{ type: "noted", text: combatText.outOfTime(sheet.name) }, ...runner.events];
}
