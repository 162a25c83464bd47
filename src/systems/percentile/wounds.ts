import { damageEvent } from "../../game/actions/hit-points.js";
import { type Sheet, subjectOf } from "../../game/sheet.js";
import type { Text } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { rollCheck } from "./checks.js";
import { isSuccess } from "./d100.js";
import { characteristic, has, valueFor } from "./investigator.js";
import type { Scene } from "./scene.js";

function endures(scene: Scene, sheet: Sheet, remark: Text): boolean {
  const terms = { name: "CON", value: characteristic(sheet, "CON"), difficulty: "regular", dice: 0 } as const;
  return isSuccess(rollCheck(scene, sheet, terms, { remark }).level);
}

const die = (scene: Scene, sheet: Sheet): void =>
  scene.emit({ type: "life", ...subjectOf(sheet), dead: true, reason: "" });

/** Someone who is dying holds on for another round, or dies. */
export function rollToLive(scene: Scene, sheet: Sheet): void {
  if (!endures(scene, sheet, percentileText.toLive)) die(scene, sheet);
}

/** Books one blow, and all that follows from its size. A foe at 0 HP is simply out of the story. */
export function hurt(scene: Scene, target: Sheet, blow: number, reason: string, { pierces = false } = {}): void {
  const sheet = scene.now(target);
  const stopped = pierces ? 0 : Math.min(blow, valueFor(sheet, "Armour") ?? 0);
  const amount = blow - stopped;
  if (amount || !stopped) scene.emit(damageEvent(sheet, amount, reason));
  // How much a monster's hide stops is one of its numbers.
  const shown = sheet.kind === "monster" ? undefined : stopped;
  if (stopped) scene.emit({ type: "noted", text: percentileText.armour(sheet.name, shown, !amount) });
  const { hp, maxHp } = scene.now(sheet);
  if (!amount || (!hp && sheet.kind === "monster" && !sheet.ally)) return;
  if (sheet.system?.treated) scene.record(sheet, { treated: null });
  if (amount >= maxHp) {
    die(scene, sheet);
    return;
  }
  const isMajor = amount * 2 >= maxHp;
  if (isMajor && !has(sheet, "major wound")) scene.afflict(sheet, "major wound");
  const fate = isMajor || has(sheet, "major wound") ? "dying" : "unconscious";
  if (!hp && !has(sheet, fate)) scene.afflict(sheet, fate, { whileDown: true });
  if (hp && isMajor && !has(sheet, "unconscious") && !endures(scene, sheet, percentileText.toStayAwake))
    scene.afflict(sheet, "unconscious", { minutes: 60 });
}
