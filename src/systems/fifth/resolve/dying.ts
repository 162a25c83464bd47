import { hpChange } from "../../../game/actions/hit-points.js";
import { subjectOf } from "../../../game/sheet.js";
import { fifthText } from "../../../text/fifth.js";
import type { Creature } from "../creature.js";
import { DEATH_SAVE } from "../test-names.js";
import { rollTest, type Situation } from "./d20.js";
import type { Resolution } from "./resolution.js";

const DEATH_SAVE_DC = 10;
const TO_SETTLE = 3;

export const isDying = ({ sheet, record }: Creature): boolean =>
  sheet.kind === "character" && !sheet.hp && !sheet.dead && !record.dying?.stable;

/** This marks a turn that began with its creature dying, and `DEATH_SAVE` one in which the save was made. */
export const OWES_SAVE = "dying";

export function owesDeathSave(creature: Creature, turnStamp: string): boolean {
  const { turn, names = [] } = creature.record.oncePerTurn ?? {};
  const marks = turn === turnStamp ? names : [];
  return isDying(creature) && marks.includes(OWES_SAVE) && !marks.includes(DEATH_SAVE.name);
}

export function kill(resolution: Resolution, creature: Creature, reason: string): void {
  resolution.emit({ type: "life", ...subjectOf(creature.sheet), dead: true, reason });
}

export function stabilise(resolution: Resolution, creature: Creature): void {
  resolution.record(creature, { dying: { successes: 0, failures: 0, stable: true } });
  resolution.note(fifthText.stable(creature.name));
}

/** Counts death saves. A failure also makes a stable character start again. */
export function countDeathSaves(
  resolution: Resolution,
  creature: Creature,
  more: { successes?: number; failures?: number; turn?: number },
): void {
  const { dying } = resolution.now(creature).record;
  const successes = (dying?.successes ?? 0) + (more.successes ?? 0);
  const failures = (dying?.failures ?? 0) + (more.failures ?? 0);
  if (successes >= TO_SETTLE) {
    stabilise(resolution, creature);
    return;
  }
  resolution.record(creature, { dying: { successes, failures, turn: more.turn ?? dying?.turn } });
  resolution.note(fifthText.dying(creature.name, successes, Math.min(failures, TO_SETTLE)));
  if (failures >= TO_SETTLE) kill(resolution, creature, "death saves");
}

export function rollDeathSave(resolution: Resolution, creature: Creature, situation: Situation = {}): void {
  const { success, natural } = rollTest(resolution, creature, DEATH_SAVE, { ...situation, dc: DEATH_SAVE_DC });
  const { turn } = resolution.context;
  if (natural === 20) resolution.emit(hpChange(resolution.now(creature).sheet, 1, DEATH_SAVE.name));
  else if (natural === 1) countDeathSaves(resolution, creature, { failures: 2, turn });
  else countDeathSaves(resolution, creature, { [success ? "successes" : "failures"]: 1, turn });
}

/** Nobody lies dying for a minute, and someone who is stable wakes after 1d4 hours. */
export function passTimeWhileDown(resolution: Resolution, creature: Creature, minutes: number): void {
  while (isDying(resolution.now(creature))) rollDeathSave(resolution, creature);
  const { sheet } = resolution.now(creature);
  if (!sheet.hp && !sheet.dead && minutes >= 60 && minutes >= 60 * resolution.chance(4))
    resolution.emit(hpChange(sheet, 1, ""));
}
