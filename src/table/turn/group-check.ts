import { withdraw } from "../../game/actions/check.js";
import type { Check } from "../../game/event-schema.js";
import { stillToRoll } from "../../game/groups.js";
import { type Entry, eventEntries, eventsIn, needsAnswer } from "../../store/entries.js";
import type { OpenCampaign } from "../open-campaign.js";
import type { Writer } from "../writer.js";

/** In live play the rest of a group have this long after each roll. By post they have the campaign's deadline. */
const WAIT_FOR_ROLLS_MS = 60_000;

interface GroupWait {
  checks: Check[];
  until: number;
}

/** A turn that only some of a group's rolls have started waits for the others, so that the check is told once. */
export function groupWait({ ledger, seats, campaign }: OpenCampaign, entries: Entry[]): GroupWait | undefined {
  const rolls = entries.filter(
    ({ body }) => body.type === "event" && body.event.type === "checkClosed" && body.event.rolled,
  );
  const [first, last] = [rolls[0], rolls.at(-1)];
  if (!first || !last) return undefined;
  const checks = stillToRoll(ledger.state, eventsIn(rolls));
  // A roll is committed together with the note or the skill that has the DM tell it.
  const isForRoll = ({ body, at }: Entry): boolean =>
    (body.type === "engineNote" || body.type === "skillUse") && rolls.some((one) => one.at === at);
  if (!checks.length || !entries.filter(needsAnswer).every(isForRoll)) return undefined;
  const { pace, deadlineMs } = campaign.settings;
  const until = pace === "rounds" ? first.at + deadlineMs : last.at + Math.min(deadlineMs, WAIT_FOR_ROLLS_MS);
  return { checks, until: checks.some(({ sheetId }) => seats.playerOf(sheetId)?.away === false) ? until : last.at };
}

/** Withdraws the rolls that did not come, so that none of them earns a second telling. */
export function endGroupWait(writer: Writer, turn: number): void {
  const { checks = [] } = groupWait(writer.table, writer.ledger.turns(turn)) ?? {};
  if (!checks.length) return;
  const text = `${checks.map(({ who }) => who).join(", ")} did not roll in time. Go on from the rolls that were made.`;
  writer.append([...eventEntries(checks.map(withdraw)), { type: "engineNote", text, startsTurn: false }], { turn });
}
