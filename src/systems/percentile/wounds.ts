import { damageEvent } from "../../game/actions/hit-points.js";
import { type Sheet, subjectOf } from "../../game/sheet.js";
import { percentileText } from "../../text/percentile.js";
import { passes } from "./checks.js";
import { has, valueFor } from "./investigator.js";
import type { Resolution } from "./resolution.js";

const die = (resolution: Resolution, sheet: Sheet): void =>
  resolution.emit({ type: "life", ...subjectOf(sheet), dead: true, reason: "" });

/** Someone who is dying holds on for another round, or dies. */
export function rollToLive(resolution: Resolution, sheet: Sheet): void {
  if (!passes(resolution, sheet, "CON", percentileText.toLive)) die(resolution, sheet);
}

/** Books one blow, and all that follows from its size. A foe who survives at 0 HP is simply out of the story. */
export function hurt(
  resolution: Resolution,
  target: Sheet,
  blow: number,
  reason: string,
  { pierces = false } = {},
): void {
  const sheet = resolution.now(target);
  const stopped = pierces ? 0 : Math.min(blow, valueFor(sheet, "Armour") ?? 0);
  const amount = blow - stopped;
  if (amount || !stopped) resolution.emit(damageEvent(sheet, amount, reason));
  // How much a monster's hide stops is one of its numbers.
  const shown = sheet.kind === "monster" ? undefined : stopped;
  if (stopped) resolution.emit({ type: "noted", text: percentileText.armour(sheet.name, shown, !amount) });
  const { hp, maxHp } = resolution.now(sheet);
  if (amount && sheet.system?.treated) resolution.record(sheet, { treated: null });
  if (amount >= maxHp) {
    die(resolution, sheet);
    return;
  }
  if (!amount || (!hp && sheet.kind === "monster" && !sheet.ally)) return;
  const isMajor = amount * 2 >= maxHp;
  if (isMajor && !has(sheet, "major wound")) resolution.afflict(sheet, "major wound");
  const fate = isMajor || has(sheet, "major wound") ? "dying" : "unconscious";
  if (!hp && !has(sheet, fate)) resolution.afflict(sheet, fate, { whileDown: true });
  if (hp && isMajor && !has(sheet, "unconscious") && !passes(resolution, sheet, "CON", percentileText.toStayAwake))
    resolution.afflict(sheet, "unconscious", { minutes: 60 });
}
