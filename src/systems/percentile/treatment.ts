import { hpChange } from "../../game/actions/hit-points.js";
import type { Sheet } from "../../game/sheet.js";
import { has, recordOf } from "./investigator.js";
import type { Resolution } from "./resolution.js";

const tryOf = (healer: Sheet, skill: string): string => `${skill} ${healer.id}`;

/** Each skill heals a wound once, and each healer has one try. Anyone who is dying is worth another. */
export function canTreat(healer: Sheet, patient: Sheet, skill: string): boolean {
  const isTried = recordOf(patient).treated.some((one) => one === skill || one === tryOf(healer, skill));
  return has(patient, "dying") || (patient.hp < patient.maxHp && !isTried);
}

export function bookTreatment(
  resolution: Resolution,
  healer: Sheet,
  patient: Sheet,
  skill: string,
  works: boolean,
): void {
  const treated = new Set([...recordOf(patient).treated, works ? skill : tryOf(healer, skill)]);
  resolution.record(patient, { treated: [...treated] });
  if (works)
    resolution.emit(hpChange(patient, resolution.amount(skill === "Medicine" ? "1d3" : "1", { reason: skill }), skill));
}

/** Says whether a second chance at a treatment could still do anything. */
export const isStillHurt = (patient: Sheet, skill: string): boolean =>
  !patient.dead &&
  (has(patient, "dying") || (patient.hp < patient.maxHp && !recordOf(patient).treated.includes(skill)));
