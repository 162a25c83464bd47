import { z } from "zod";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import { livingSheetsIn, shortName, someNames, wholeNumber } from "../action.js";
import type { GameEvent } from "../event-schema.js";
import { assertAtPeace } from "../fight.js";
import { restKind } from "../notation.js";
import { type Sheet, subjectOf } from "../sheet.js";
import { type GameState, knownSheets, lengthens } from "../state.js";
import type { ActionContext } from "../system.js";
import { resourceChange } from "./numbers.js";
import { timeEvents } from "./time.js";

const SHORT_REST_MINUTES = 60;
const LONG_REST_MINUTES = 480;

export const restInput = z.object({
  who: someNames,
  kind: shortName.optional(),
  minutes: wholeNumber.min(0).optional(),
});

/** Gives the latest rest, if the table has only talked since. */
export function restStillOpen({ state: { rest }, lastPlayed, onlyTalkedSince }: ActionContext): GameState["rest"] {
  return rest && (lastPlayed <= rest.turn || onlyTalkedSince?.(rest.turn)) ? rest : undefined;
}

/**
 * Moves the clock and restores resources, for those who are named and for the companions. Each system adds the healing.
 * The rest goes on until each sleeper's `earliestEnd` on the clock, and `isDrawnOut` says whether that made it longer.
 */
export function takeRest(
  context: ActionContext,
  given: z.output<typeof restInput>,
  earliestEnd: (sleeper: Sheet) => number = () => -Infinity,
): { kind: string; sleepers: Sheet[]; events: GameEvent[]; isDrawnOut: boolean } {
  const { state, lastPlayed, turn, actor } = context;
  const named = livingSheetsIn(context, given.who);
  assertAtPeace(context);
  const open = restStillOpen(context);
  const comesLate = named.every(({ id }) => !open?.sleepers.includes(id));
  const shared = open && (comesLate || lastPlayed <= open.turn) ? open : undefined;
  const kind = restKind(given.kind ?? "long");
  const mayRest = ({ id }: Sheet): boolean => !shared?.sleepers.includes(id) || lengthens(kind, shared);
  if (!named.some(mayRest)) refuse(sheetText.justRested(named[0]?.name ?? ""));
  const companions = knownSheets(state).filter(({ ally, gone, dead }) => ally && !gone && !dead && !actor.inWhisper);
  // Whoever spoke comes first, and so is the one to be asked about a deadline.
  const speakers = named.filter(({ id }) => actor.speakers.includes(id));
  const sleepers = [...new Set([...speakers, ...named, ...companions])].filter(mayRest);
  const usual = given.minutes ?? (kind === "short" ? SHORT_REST_MINUTES : LONG_REST_MINUTES);
  const passed = shared?.minutes ?? 0;
  const minutes = Math.max(usual, ...sleepers.map((one) => earliestEnd(one) - state.clock + passed));
  const restores = kind === "long" ? ["long", "short"] : [kind];
  const events = [
    ...sleepers.map(
      (one): GameEvent => ({ type: "rested", ...subjectOf(one), kind, minutes, beganIn: shared?.turn ?? turn }),
    ),
    ...timeEvents(context, Math.max(0, minutes - passed), true, ""),
    ...sleepers.flatMap((sheet) =>
      sheet.resources
        .filter(({ left, max, restoredBy = "" }) => left < max && restores.includes(restoredBy))
        .map((one) => resourceChange(sheet, one.name, { ...one, left: one.max }, "")),
    ),
  ];
  return { kind, sleepers, events, isDrawnOut: minutes > Math.max(usual, passed) };
}
