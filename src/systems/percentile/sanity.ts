import { rollDice } from "../../dice/index.js";
import { isPlayerHere } from "../../game/action.js";
import { resourceChange } from "../../game/actions/numbers.js";
import { findNamed } from "../../game/names.js";
import { type Resource, type Sheet, subjectOf } from "../../game/sheet.js";
import { COLON, inEach } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { BOUTS, boutText } from "../../text/percentile-bouts.js";
import { refuse } from "../../text/refusal.js";
import { MINUTES_IN_A_DAY, passes } from "./checks.js";
import { has, recordOf } from "./investigator.js";
import type { Resolution } from "./resolution.js";
import { shown } from "./words.js";

const SHOCK = 5;
const PLAYERS_BOUT = "Tell only how the bout begins, and stop, with no time passed: its player plays it.";
const DMS_BOUT = "Play the bout, then end its condition.";
const MADNESS =
  "While mad they may be deluded, and any loss brings another bout. Indefinite madness ends only when you end it, after months of care.";

export const poolOf = (sheet: Sheet, name: string): Resource =>
  findNamed(sheet.resources, name) ?? refuse(percentileText.notOnSheet(sheet.name, shown(name)));

/** Moves a pool within its bounds. */
export function changePool(resolution: Resolution, sheet: Sheet, name: string, by: number, reason = ""): void {
  const pool = poolOf(resolution.now(sheet), name);
  const left = Math.max(0, Math.min(pool.max, pool.left + by));
  if (left !== pool.left) resolution.emit(resourceChange(resolution.now(sheet), name, { ...pool, left }, reason));
}

export const mostOf = (dice: string): number => rollDice(dice, (sides) => sides).total;

/** Draws a bout of madness, and gives how many rounds or hours it lasts. `forDm` stays with it in the history. */
export function drawBout(resolution: Resolution, kind: keyof typeof BOUTS, sheet?: Sheet, forDm?: string): number {
  const face = resolution.amount("1d10", { ...(sheet && subjectOf(sheet)), sources: boutText.title[kind] });
  const length = resolution.chance(10);
  const bout = BOUTS[kind][face - 1];
  // The DM reads a card's English, and must have the words that the table has.
  const { locale } = resolution.context.rules;
  const words = bout && (locale ? bout[locale] : bout);
  const whose = sheet ? inEach((own) => sheet.name + COLON[own]) : "";
  resolution.emit({ type: "noted", text: words ? boutText.drawn[kind](whose, words, length) : undefined, forDm });
  return length;
}

/** Says whether a bout keeps someone from losing sanity, and tells the table if it does. */
export function isPastHarm(resolution: Resolution, sheet: Sheet): boolean {
  const isInBout = has(resolution.now(sheet), "bout of madness");
  if (isInBout) resolution.emit({ type: "noted", text: percentileText.inBout(sheet.name) });
  return isInBout;
}

/** Books a loss of sanity, and the madness that it brings. A shock maddens only someone who grasps what they saw. */
export function loseSanity(resolution: Resolution, sheet: Sheet, amount: number, reason = ""): void {
  const { state, lastPlayed } = resolution.context;
  const { left } = poolOf(sheet, "SAN");
  const loss = Math.min(left, amount);
  if (loss <= 0 || isPastHarm(resolution, sheet)) return;
  const { strain } = recordOf(sheet);
  const today = strain && state.clock - strain.since < MINUTES_IN_A_DAY ? strain : undefined;
  const [opening, lost] = [Math.max(left, today?.opening ?? 0), loss + (today?.lost ?? 0)];
  changePool(resolution, sheet, "SAN", -loss, reason);
  resolution.record(sheet, { strain: { since: today?.since ?? state.clock, opening, lost } });
  // A draft could otherwise write the loss away.
  if (sheet.draft && lastPlayed) resolution.emit({ type: "draftEnded", ...subjectOf(sheet), silent: true });
  if (loss === left) {
    resolution.afflict(sheet, "permanent madness");
    return;
  }
  const isMad = has(sheet, "indefinite madness") || has(sheet, "temporary madness");
  if (lost >= Math.floor(opening / 5) && !has(sheet, "indefinite madness")) {
    resolution.emit({ type: "noted", text: percentileText.worn(sheet.name, lost) });
    resolution.afflict(sheet, "indefinite madness");
  } else if (!isMad && loss >= SHOCK && passes(resolution, sheet, "INT", percentileText.grasped, percentileText.spared))
    resolution.afflict(sheet, "temporary madness", { minutes: resolution.chance(10) * 60 });
  else if (!isMad) return;
  resolution.afflict(sheet, "bout of madness", { rounds: drawBout(resolution, "immediate", sheet) });
  const whose = isPlayerHere(resolution.context, sheet) ? PLAYERS_BOUT : DMS_BOUT;
  resolution.emit({ type: "noted", forDm: `${whose} ${MADNESS}` });
}
