import { z } from "zod";
import { calendarText } from "../../text/calendar.js";
import { commandWord } from "../../text/command-names.js";
import { fightText } from "../../text/fights.js";
import { refuse } from "../../text/refusal.js";
import { defineAction, label, wholeNumber } from "../action.js";
import { minutesUntil } from "../calendar.js";
import type { GameEvent } from "../event-schema.js";
import { conditionsEnding } from "../fight.js";
import { findNamed } from "../names.js";
import type { ActionContext } from "../system.js";

const MAX_DEADLINES = 20;
const minutes = wholeNumber.min(1).optional();

/** All that moves the clock comes through here, so that no deadline is passed unnoticed. */
export function timeEvents({ state }: ActionContext, minutes: number, resting: boolean, reason: string): GameEvent[] {
  if (!minutes) return [];
  const clock = state.clock + minutes;
  return [
    { type: "timePassed", minutes, clock, resting, reason },
    ...conditionsEnding(state.sheets, (one) => one.rounds !== undefined || (one.minutes ?? Infinity) <= minutes),
    ...state.deadlines
      .filter(({ at }) => at <= clock)
      .map((deadline): GameEvent => ({ type: "deadline", step: "came", deadline })),
  ];
}

export const hasCome = (event: GameEvent): boolean => event.type === "deadline" && event.step === "came";

/** Reads a time that is given as a length, or else as a moment in the input named `key`. */
function minutesAhead({ state, rules }: ActionContext, key: string, length?: number, moment?: string): number {
  if (moment && !length) return minutesUntil(moment, state.clock, rules);
  return length && !moment ? length : refuse(calendarText.needsOneTime(commandWord(key)));
}

export const time = defineAction({
  name: "time",
  description: 'Let game time pass: minutes, or until "18:00" or "day 3 06:00".',
  tool: true,
  input: z.object({ minutes, until: z.string().optional(), reason: label }),
  ordered: ["minutes"],
  decide(context, { minutes, until, reason }) {
    if (context.state.fight) refuse(fightText.fightIsOn);
    return timeEvents(context, minutesAhead(context, "until", minutes, until), false, reason);
  },
});

export const deadline = defineAction({
  name: "deadline",
  description: "Set, move or cancel what happens in minutes, or at a time. You are told when it comes.",
  tool: true,
  input: z.object({
    name: label.min(1),
    minutes,
    at: z.string().optional(),
    secret: z.boolean().optional(),
    cancel: z.boolean().optional(),
  }),
  decide(context, { name, minutes, at, secret, cancel }) {
    const { state, actor } = context;
    if (actor.inWhisper) refuse(calendarText.notInWhisper);
    // A player's skill must not find a secret deadline by guessing its name.
    const inSight = state.deadlines.filter((one) => !one.secret || actor.role !== "player");
    const old = findNamed(inSight, name);
    if (cancel)
      return [{ type: "deadline", step: "cancelled", deadline: old ?? refuse(calendarText.noSuchDeadline(name)) }];
    if (!old && inSight.length >= MAX_DEADLINES) refuse(calendarText.tooManyDeadlines(MAX_DEADLINES));
    const due = state.clock + minutesAhead(context, "at", minutes, at);
    const deadline = { id: old?.id ?? context.newId(), name, at: due, secret: secret ?? old?.secret };
    return [{ type: "deadline", step: "set", deadline }];
  },
});
