import { resourceChange } from "../../game/actions/numbers.js";
import type { GameEvent } from "../../game/event-schema.js";
import { findNamed } from "../../game/names.js";
import type { Sheet } from "../../game/sheet.js";
import { sheetById } from "../../game/state.js";
import type { Text } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { refuse } from "../../text/refusal.js";
import { rollCheck, type Throw, tick } from "./checks.js";
import { targetOf } from "./d100.js";
import { recordOf, type SheetRecord, valueFor } from "./investigator.js";
import type { Resolution } from "./resolution.js";
import { traitNamed } from "./traits.js";
import { bookTreatment, isStillHurt } from "./treatment.js";
import { shown, testName } from "./words.js";

export const WAYS = ["push", "luck"] as const;
export type Way = (typeof WAYS)[number];
type Failed = NonNullable<SheetRecord["failed"]>;

/** The DM tells a failure before its player can answer it, and others may speak in between. */
const TURNS_TO_DECIDE = 3;

const MEANS: Record<Way, string> = { push: "push", luck: "spend Luck" };

const costOf = ({ result, value, difficulty }: Failed): number => result - targetOf(value, difficulty);

function objectionTo(way: Way, sheet: Sheet, failed: Failed): Text | undefined {
  const kind = traitNamed(failed.name)?.kind;
  if (way === "push") return kind === "melee" || kind === "ranged" ? percentileText.cannotPush : undefined;
  const [cost, luck] = [costOf(failed), valueFor(sheet, "Luck") ?? 0];
  if (failed.difficulty === "critical" || cost >= failed.result) return percentileText.cannotBuy;
  return cost > luck ? percentileText.tooLittleLuck(cost, sheet.name, luck) : undefined;
}

/** Gives a character's latest failure, while they may still do something about it. */
export function openFailure(sheet: Sheet, clock: number, turn: number): Failed | undefined {
  const failed = sheet.system?.failed && sheet.hp ? recordOf(sheet).failed : undefined;
  return failed && turn <= failed.turn + TURNS_TO_DECIDE && clock === failed.clock ? failed : undefined;
}

/** Time that is booked in a failure's own turn, such as the way there, passes before its player can answer. */
export function keepFailuresOpen(resolution: Resolution, events: GameEvent[]): void {
  for (const event of events) {
    if (event.type !== "timePassed" || event.resting) continue;
    const { state, turn } = resolution.context;
    for (const sheet of state.sheets) {
      const failed = openFailure(sheet, event.clock - event.minutes, turn);
      if (failed && turn <= failed.turn) resolution.record(sheet, { failed: { ...failed, clock: event.clock } });
    }
  }
}

/** Books what a character's own check leaves behind: a tick, or a failure that they may yet do something about. */
export function follow(resolution: Resolution, sheet: Sheet, thrown: Throw, isDms: boolean, patient?: string): void {
  const { turn, state, newId } = resolution.context;
  const { name, value, difficulty, dice, isGiven, roll, level } = thrown;
  const failed = {
    id: newId(),
    turn,
    clock: state.clock,
    name,
    value,
    difficulty,
    dice,
    isGiven,
    result: roll.total,
    isDms,
    patient,
  };
  const isPool = level === "failure" && traitNamed(name)?.kind === "pool";
  const spent = level === "fumble" ? "fumble" : isPool ? "pool" : null;
  const isOpen = level === "failure" && !isPool;
  const ways = WAYS.filter((way) => isOpen && !objectionTo(way, sheet, failed));
  resolution.record(sheet, { failed: isOpen ? failed : null, spent });
  tick(resolution, sheet, thrown);
  const labelOf = (way: Way): Text => (way === "push" ? percentileText.push : percentileText.spendLuck(costOf(failed)));
  const offers = ways.map((way) => ({
    id: failed.id,
    sheetId: sheet.id,
    label: labelOf(way),
    line: `.${way} ${failed.id}`,
  }));
  const forDm = `${sheet.name} may still ${ways.map((way) => MEANS[way]).join(" or ")}: stop at the moment of failure, and book its cost only once they go on.`;
  if (offers.length) resolution.emit({ type: "noted", offers, forDm });
}

/** Says which condition of a second chance is not met. */
export function whyNoRetry(sheet: Sheet, isOpen: boolean): Text {
  const { failed, spent = "none" } = recordOf(sheet);
  return percentileText.noRetry[isOpen ? "other" : failed ? "late" : spent](sheet.name);
}

/** Pushes a character's latest check, or buys it with Luck. An `id` says which check a button was under. */
export function retry(resolution: Resolution, sheet: Sheet, way: Way, id?: string): void {
  const { turn, state, actor } = resolution.context;
  const failed = openFailure(sheet, state.clock, turn);
  if (!failed || (id && id !== failed.id)) refuse(whyNoRetry(sheet, failed !== undefined));
  const objection = objectionTo(way, sheet, failed);
  if (objection) refuse(objection);
  const patient = sheetById(state, failed.patient);
  if (patient && !isStillHurt(patient, failed.name))
    refuse(percentileText.needsNoCare(patient.name, shown(failed.name)));
  resolution.record(sheet, { failed: null, spent: "used" });
  // The DM has read a player's own failure once its turn has begun.
  const wakesDm = ((failed.isDms || turn > failed.turn) && actor.role !== "dm") || undefined;
  const luck = findNamed(sheet.resources, "Luck");
  if (way === "luck" && luck) {
    const test = shown(testName(failed.name, failed.difficulty));
    const text = percentileText.bought(sheet.name, test, failed.result, failed.result - costOf(failed));
    resolution.emit(resourceChange(sheet, luck.name, { ...luck, left: luck.left - costOf(failed) }, ""));
    resolution.emit({ type: "noted", text, wakesDm });
    if (patient) bookTreatment(resolution, sheet, patient, failed.name, true);
    return;
  }
  const thrown = rollCheck(resolution, sheet, failed, { remark: percentileText.pushed });
  tick(resolution, sheet, thrown);
  const isDire = thrown.level === "failure" || thrown.level === "fumble";
  if (patient) bookTreatment(resolution, sheet, patient, failed.name, !isDire);
  if (isDire || wakesDm) resolution.emit({ type: "noted", text: isDire ? percentileText.dire : undefined, wakesDm });
}
