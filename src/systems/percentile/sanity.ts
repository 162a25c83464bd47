import { rollDice } from "../../dice/index.js";
import { resourceChange } from "../../game/actions/numbers.js";
import { findNamed } from "../../game/names.js";
import { type Resource, type Sheet, subjectOf } from "../../game/sheet.js";
import { percentileText } from "../../text/percentile.js";
import { BOUTS, boutText } from "../../text/percentile-bouts.js";
import { refuse } from "../../text/refusal.js";
import { MINUTES_IN_A_DAY, rollCheck } from "./checks.js";
import { isSuccess } from "./d100.js";
import { characteristic, has, recordOf } from "./investigator.js";
import type { Scene } from "./scene.js";
import { shown } from "./words.js";

const SHOCK = 5;

export const poolOf = (sheet: Sheet, name: string): Resource =>
  findNamed(sheet.resources, name) ?? refuse(percentileText.notOnSheet(sheet.name, shown(name)));

/** Moves a pool within its bounds. */
export function changePool(scene: Scene, sheet: Sheet, name: string, by: number, reason = ""): void {
  const pool = poolOf(scene.now(sheet), name);
  const left = Math.max(0, Math.min(pool.max, pool.left + by));
  if (left !== pool.left) scene.emit(resourceChange(scene.now(sheet), name, { ...pool, left }, reason));
}

export const mostOf = (dice: string): number => rollDice(dice, (sides) => sides).total;

/** Draws a bout of madness, and gives how many rounds or hours it lasts. */
export function drawBout(scene: Scene, kind: keyof typeof BOUTS, sheet?: Sheet): number {
  const face = scene.amount("1d10", { ...(sheet && subjectOf(sheet)), sources: boutText.title[kind] });
  const length = scene.chance(10);
  const bout = BOUTS[kind][face - 1];
  scene.emit({ type: "noted", text: bout && boutText.drawn[kind](bout, length) });
  return length;
}

/** Someone who loses much at once goes mad only if they grasp what they saw. */
function grasps(scene: Scene, sheet: Sheet): boolean {
  const terms = { name: "INT", value: characteristic(sheet, "INT"), difficulty: "regular", dice: 0 } as const;
  return isSuccess(rollCheck(scene, sheet, terms, { remark: percentileText.grasping }).level);
}

/** Books a loss of sanity, and the madness that it brings. */
export function loseSanity(scene: Scene, sheet: Sheet, amount: number, reason = ""): void {
  const { state, lastPlayed } = scene.context;
  const { left } = poolOf(sheet, "SAN");
  const loss = Math.min(left, amount);
  if (loss <= 0) return;
  const { strain } = recordOf(sheet);
  const today = strain && state.clock - strain.since < MINUTES_IN_A_DAY ? strain : undefined;
  const [opening, lost] = [Math.max(left, today?.opening ?? 0), loss + (today?.lost ?? 0)];
  changePool(scene, sheet, "SAN", -loss, reason);
  scene.record(sheet, { strain: { since: today?.since ?? state.clock, opening, lost } });
  // A draft could otherwise write the loss away.
  if (sheet.draft && lastPlayed) scene.emit({ type: "draftEnded", ...subjectOf(sheet) });
  if (loss === left) {
    scene.afflict(sheet, "permanent madness");
    return;
  }
  const isMad = has(sheet, "indefinite madness") || has(sheet, "temporary madness");
  if (lost >= Math.floor(opening / 5) && !has(sheet, "indefinite madness")) scene.afflict(sheet, "indefinite madness");
  else if (!isMad && loss >= SHOCK && grasps(scene, sheet))
    scene.afflict(sheet, "temporary madness", { minutes: scene.chance(10) * 60 });
  else if (!isMad) return;
  scene.afflict(sheet, "bout of madness", { rounds: drawBout(scene, "immediate", sheet) });
}
