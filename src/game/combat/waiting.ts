import { recording } from "../../dice/chance.js";
import type { Chance } from "../../dice/index.js";
import { combatText } from "../../text/combat.js";
import type { Text } from "../../text/language.js";
import { joinTexts } from "../../text/language.js";
import { refusalOf } from "../../text/refusal.js";
import { contextAfter, findAction, findSheet, isPlayerHere, parseInput } from "../action.js";
import type { GameEvent } from "../event-schema.js";
import { isFighting, joinFight, OutOfTurn } from "../fight.js";
import { thingKey } from "../names.js";
import type { Sheet, SheetId } from "../sheet.js";
import type { GameState } from "../state.js";
import type { Action, ActionContext } from "../system.js";
import type { Pause, Question, ReactionOffer, WaitingCall } from "./schema.js";

const MAX_DECLARED_CALLS = 10;
export const NEVER = "never";

const addressOf = ({ sheetId, name }: Pick<Question, "sheetId" | "name">): string => `${sheetId} ${name}`;

/** This unwinds an action to where it began, so that none of it is booked before the answer. */
class ReactionAsked extends Error {
  constructor(readonly question: Question) {
    super("a player is asked for a reaction");
  }
}

/**
 * Gives the name of the option that a creature takes, if any. Its player is asked, unless they have said "always" or
 * "never". Where nobody can be asked, as outside a fight, it takes the first.
 */
export function offerReaction(context: ActionContext, sheet: Sheet, offer: ReactionOffer): string | undefined {
  const chosen = sheet.orders?.reactions?.[offer.name];
  const standing = chosen === NEVER || offer.options.some(({ name }) => name === chosen) ? chosen : undefined;
  const isHere = isPlayerHere(context, sheet);
  const taken =
    context.askPlayer && isHere
      ? context.askPlayer({ ...offer, sheetId: sheet.id }, standing)
      : (standing ?? offer.options[0]?.name);
  return taken === NEVER ? undefined : taken;
}

/** Plays back the answers so far, and then stops the action for a new question. Only one can wait at a time. */
function asker({ state, newId }: ActionContext, answers: Pause["answers"]): ActionContext["askPlayer"] {
  const unused = [...answers];
  return (question, standing) => {
    if (unused[0]?.to === addressOf(question)) return unused.shift()?.option;
    // An unused answer means that the books changed during the pause, and the action has taken another course.
    if (standing || unused.length || state.fight?.pause) return standing ?? question.unanswered;
    throw new ReactionAsked({ ...question, id: newId() });
  };
}

/** Records the answer to the waiting question. The engine then plays the paused action on. */
export function answerReaction({ question, ...pause }: Pause, option: string | undefined): GameEvent {
  return {
    type: "paused",
    pause: { ...pause, answers: [...pause.answers, { to: question ? addressOf(question) : "", option }] },
  };
}

/** With no choice, the player is asked each time. */
export function standingAnswer(
  { id, name: who, orders }: Sheet,
  { name, options }: Pick<ReactionOffer, "name" | "options">,
  choice?: string,
): GameEvent[] {
  const { [name]: _replaced, ...others } = orders?.reactions ?? {};
  return [
    { type: "ordered", sheetId: id, orders: { ...orders, reactions: choice ? { ...others, [name]: choice } : others } },
    { type: "noted", text: combatText.standing(who, describeStanding(options, choice)) },
  ];
}

export function describeStanding(options: ReactionOffer["options"], choice?: string): Text {
  const taken = options.find((one) => one.name === choice);
  const names = joinTexts(
    options.map(({ label }) => label),
    " / ",
  );
  return taken ? combatText.always(taken.label) : combatText.setTo(names, choice ? combatText.never : combatText.ask);
}

export const declaredBy = ({ fight }: GameState, sheetId: SheetId): WaitingCall[] =>
  fight?.declared?.find((one) => one.sheetId === sheetId)?.calls ?? [];

/** Says for the DM what calls would do. */
export const reportCalls = (calls: WaitingCall[]): string =>
  calls
    .map(({ action, input: { step, spell, what, weapon, to, target, targets } }) =>
      [action, step, spell, what, weapon, to, target, targets].flat().filter(Boolean).join(" "),
    )
    .join(", then ");

/** Tries calls in their maker's next turn, wherever everyone may stand by then. It throws if one would be refused. */
function rehearse(context: ActionContext, { id }: Sheet, calls: WaitingCall[]): void {
  const { fight } = context.state;
  const later = fight && { ...fight, current: id, round: fight.round + 1, board: undefined, pause: undefined };
  let now: ActionContext = { ...context, state: { ...context.state, fight: later } };
  for (const { action, input } of calls) {
    const events = findAction(now.rules.system, action)?.decide(now, input, () => 1);
    now = contextAfter(now, events ?? []);
  }
}

/** A call joins those that wait if one turn has room for them all. Otherwise it is a change of mind. */
function declare(context: ActionContext, sheet: Sheet, call: WaitingCall): GameEvent[] {
  let calls = [...declaredBy(context.state, sheet.id), call].slice(-MAX_DECLARED_CALLS);
  if (calls.length === 1 || refusalOf(() => rehearse(context, sheet, calls))) {
    calls = [call];
    rehearse(context, sheet, calls);
  }
  const isFirstAhead = calls.length === 1 && context.state.fight?.current !== sheet.id;
  const isNews = sheet.kind === "character" && (context.actor.role !== "dm" || isFirstAhead);
  return [
    { type: "declared", sheetId: sheet.id, calls },
    {
      type: "noted",
      text: isNews ? combatText.declared(sheet.name) : undefined,
      forDm: `This waits for ${sheet.name}'s turn: ${reportCalls([call])}.`,
    },
  ];
}

/** "!cast shield" answers the question about Shield, as its button would. */
function optionNamedBy(
  context: ActionContext,
  { sheetId, options }: Question,
  input: WaitingCall["input"],
): string | undefined {
  if (findSheet(context, String(input.who))?.id !== sheetId) return undefined;
  const said = [...Object.values(input).map(String), ...(input.reaction ? [options[0]?.name ?? ""] : [])].map(thingKey);
  return options.find(({ name, label }) => [name, ...Object.values(label)].some((one) => said.includes(thingKey(one))))
    ?.name;
}

/**
 * Decides an action. In a fight, one that comes early waits for its turn, and one that a player may react to pauses.
 * A campaign's own skill goes on from each action's result, so it never waits.
 */
export function decideOrWait(given: ActionContext, action: Action, input: unknown, chance: Chance): GameEvent[] {
  const { answers = [], ...context } = given;
  const { fight } = context.state;
  const { role, me, speakers, inWhisper, inSkill } = context.actor;
  if (!fight || inWhisper || (inSkill && !inSkill.isBundled)) return action.decide(context, input, chance);
  const call = {
    action: action.name,
    input: parseInput(action.name, action.input, input),
    actor: { role, me, speakers },
  };
  const { pause } = fight;
  const option = pause?.question && optionNamedBy(context, pause.question, call.input);
  if (option) return [answerReaction(pause, option)];
  const faces: number[] = [];
  try {
    return action.decide({ ...context, askPlayer: asker(context, answers) }, input, recording(chance, faces));
  } catch (error) {
    if (error instanceof OutOfTurn) {
      const joining = isFighting(context, error.sheet) ? [] : [joinFight(context, error.sheet, chance)];
      return [...joining, ...declare(contextAfter(context, joining), error.sheet, call)];
    }
    if (!(error instanceof ReactionAsked)) throw error;
    const { question } = error;
    return [
      { type: "paused", pause: { call, faces, answers, question } },
      {
        type: "noted",
        forDm: `The engine asked for a reaction, after which it plays on by itself: ${question.prompt.en}`,
      },
    ];
  }
}
