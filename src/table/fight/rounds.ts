import type { Steps } from "../../base/steps.js";
import { inSlices } from "../../base/steps.js";
import type { Skill } from "../../campaign/skills/skill.js";
import type { Chance } from "../../dice/index.js";
import { MOVES, type ToolStep } from "../../dm/tool-step.js";
import { contextAfter, findSheet } from "../../game/action.js";
import type { Batch } from "../../game/batch.js";
import { playOn, waitOf } from "../../game/combat/run.js";
import { localNameOf } from "../../game/describe-change.js";
import type { GameEvent } from "../../game/event-schema.js";
import { wakesDm } from "../../game/event-schema.js";
import { stemsOf } from "../../game/names.js";
import { reportPlay } from "../../game/report.js";
import { type Fight, sheetById } from "../../game/state.js";
import type { ActionContext } from "../../game/system.js";
import type { Body, Entry } from "../../store/entries.js";
import {
  bodiesOf,
  eventEntries,
  eventsOf,
  needsAnswer,
  roundClosedBy,
  startsTurn,
  toolCallsIn,
} from "../../store/entries.js";
import { combatText } from "../../text/combat.js";
import type { OpenCampaign } from "../open-campaign.js";
import { fightContext } from "./context.js";

/** A commit starts no further turn after this long, so that a crowd of monsters holds up neither dice nor other tables. */
const MAX_COMMIT_MS = 20;
/** The DM's step waits for at most this many. The rest are played after it, and told with the next round. */
const MAX_TURNS_PER_STEP = 150;

const TELL = "Tell all that has happened since your last narration, from the engine's lines";
const roundNote = (round: number): string => `Round ${round} is over. ${TELL}, and stop at the turn that is waiting.`;
const END_NOTE = `The fight is over. ${TELL}, and go on with the story.`;

/** Plays the engine's next turns, after these events have been booked. */
export function enginesTurns(table: OpenCampaign, booked: GameEvent[], turn: number): GameEvent[] {
  const [played, end] = [[] as GameEvent[], performance.now() + MAX_COMMIT_MS];
  for (const events of table.paused ? [] : playOn(fightContext(table, turn), table.env.chance, booked)) {
    played.push(...events);
    if (performance.now() > end) break;
  }
  return played;
}

/** Marks the rounds before this one as given to the DM. */
const toldEvents = (fight: Fight | undefined): GameEvent[] =>
  fight && fight.round > (fight.told ?? 0) + 1 ? [{ type: "counted", rounds: { told: fight.round - 1 } }] : [];

/** Makes the note that asks for a telling, if a round or the fight has ended. Rounds past the rate limit wait for the next. */
export function callForTelling(table: OpenCampaign, before: Fight | undefined): Body[] {
  const { ledger, env, channel } = table;
  const now = ledger.state.fight;
  // A round is closed where a person is next awaited, so that a rewind to it finds a turn to play.
  if (!before || (now && (!toldEvents(now).length || !waitOf(fightContext(table))))) return [];
  const round = now ? now.round - 1 : before.round;
  const startsTurn = !now || env.rateLimit.allows(`rounds ${channel}`, env.now());
  return [
    ...eventEntries(toldEvents(now)),
    { type: "engineNote", text: now ? roundNote(round) : END_NOTE, startsTurn, round },
  ];
}

/** Says whether a turn is only a round that a later telling will cover, or that there is no model to tell. */
export function isLeftUntold({ ledger, env }: OpenCampaign, turn: number): boolean {
  const entries = ledger.turns(turn);
  const isOnlyRound = entries.filter(needsAnswer).every((entry) => roundClosedBy([entry]));
  return (
    turn > ledger.lastTurn &&
    isOnlyRound &&
    Boolean(roundClosedBy(entries) && (!env.model || roundClosedBy(ledger.turns(turn + 1))))
  );
}

/** In a fight, the bundled skills that only make a move are told with the rest of the round. */
export function isToldWithRound({ ledger }: OpenCampaign, { name, fileRoot }: Skill, events: GameEvent[]): boolean {
  return (
    ledger.state.fight !== undefined && fileRoot.kind === "bundle" && MOVES.includes(name) && !events.some(wakesDm)
  );
}

function* playedAfter(context: ActionContext, chance: Chance, booked: GameEvent[]): Steps<GameEvent[]> {
  const turns: GameEvent[][] = [];
  for (const events of playOn(context, chance, booked)) {
    if (turns.push(events) === MAX_TURNS_PER_STEP) break;
    yield;
  }
  return turns.flat();
}

/** Says whether a step did just what each speaker said, and left the DM nothing to rule on or to answer. */
function isRoutine({ calls }: ToolStep, events: GameEvent[], context: ActionContext, entries: Entry[]): boolean {
  const asks = ({ body }: Entry): boolean => startsTurn(body) && (body.type !== "message" || /[?？]/.test(body.text));
  const movers = calls.map(({ input }) => findSheet(context, String(input.who))?.id);
  // A roll that ends its maker's turn by itself, as a death save does, is a move too.
  const isOneMove = calls.length === 1 && events.some(({ type }) => type === "turnPassed");
  return (
    !entries.some(asks) &&
    !toolCallsIn(entries).some(({ name, failed }) => !failed && !MOVES.includes(name)) &&
    calls.every(({ name, failed }) => !failed && (MOVES.includes(name) || (isOneMove && name === "check"))) &&
    context.actor.speakers.every((id) => movers.includes(id)) &&
    !events.some((event) => wakesDm(event) || event.type === "requested")
  );
}

/** The DM leaves out what a player has none of, and with no telling nobody would say why. */
function usedUpNotes({ state, rules }: ActionContext, entries: Entry[]): GameEvent[] {
  return bodiesOf(entries, "message").flatMap(({ sheetId, text }) => {
    const { name: who = "", resources = [] } = sheetById(state, sheetId) ?? {};
    const said = stemsOf(text);
    const isNamed = (name: string): boolean =>
      stemsOf(name).size > 0 && [...stemsOf(name)].every((one) => said.has(one));
    return resources
      .filter(({ left }) => !left)
      .map(({ name }) => localNameOf(name, rules))
      .filter((name) => Object.values(name).some(isNamed))
      .map((name): GameEvent => ({ type: "noted", text: combatText.usedUp(who, name) }));
  });
}

/**
 * Lets the engine play on after the DM's tool calls, and adds what it did to the last result. Routine moves within a
 * round need no telling of their own.
 */
export async function withEnginesTurns(
  table: OpenCampaign,
  step: ToolStep,
  { context, chance }: Batch,
): Promise<ToolStep> {
  const booked = eventsOf(step.entries);
  const after = contextAfter(context, booked);
  const last = step.calls.at(-1);
  if (!after.state.fight || !last || context.actor.inWhisper) return step;
  const events = await inSlices(playedAfter(after, chance, booked));
  const { fight } = contextAfter(after, events).state;
  const told = toldEvents(fight);
  const report = [reportPlay(events, context.rules), ...(fight && told.length ? [roundNote(fight.round - 1)] : [])]
    .join("\n")
    .trim();
  const calls = step.calls.with(-1, {
    ...last,
    result: last.result + (report && `\nThen the engine played on:\n${report}`),
  });
  const entries = step.entries.map((body) => (body.type === "toolCalls" ? { ...body, calls } : body));
  const isSameFight = fight !== undefined && fight.id === context.state.fight?.id;
  const turn = table.ledger.turns(context.turn);
  const isLast = isSameFight && !told.length && isRoutine(step, booked, after, turn);
  const notes = isLast ? usedUpNotes(context, turn) : [];
  return {
    calls,
    entries: [...entries, ...eventEntries([...notes, ...events, ...told], { reported: true })],
    isForeseen: step.isForeseen && !events.length,
    isLast,
  };
}
