import { z } from "zod";
import { label, shortName, wholeNumber } from "../../../game/action.js";
import { edit, patchSheet } from "../../../game/actions/edit.js";
import { hpChange } from "../../../game/actions/hit-points.js";
import { adjust as plainAdjust, track as plainTrack } from "../../../game/actions/numbers.js";
import { consentNeeded } from "../../../game/consent.js";
import type { Patch } from "../../../game/patch.js";
import { numberField, type Sheet, subjectOf } from "../../../game/sheet.js";
import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import { sheetText } from "../../../text/sheets.js";
import { nameOn, recordOf, valueFor } from "../investigator.js";
import { changePool, loseSanity, poolOf } from "../sanity.js";
import { defineScene, type Scene } from "../scene.js";
import { readSt } from "../st.js";
import { traitNamed } from "../traits.js";
import { shown } from "../words.js";
import { hurt } from "../wounds.js";
import { ownOrGms } from "./sanity.js";

const MASTERY = 90;
const ALWAYS_IMPROVES = 96;

/** Makes an edit, and shows a skill that leaves its base value as coming from that. */
export function rewrite(scene: Scene, sheet: Sheet, patch: Patch, reason = ""): void {
  const before = scene.now(sheet);
  for (const change of patchSheet(scene.context, before, { ...patch, who: sheet.name, reason }).changes) {
    const isStat = change.type === "adjusted" && change.field === "stat";
    scene.emit(isStat ? { ...change, before: valueFor(before, change.name) } : change);
  }
}

/** Adds to any of a sheet's numbers, with all that a loss of HP or sanity brings. */
function shift(scene: Scene, target: Sheet, wanted: string, by: number, reason = ""): void {
  const sheet = scene.now(target);
  const name = nameOn(sheet, wanted);
  if (name === "HP" && by < 0) hurt(scene, sheet, -by, reason, { pierces: true });
  else if (name === "HP") scene.emit(hpChange(sheet, by, reason));
  else if (name === "SAN" && by < 0) loseSanity(scene, sheet, -by, reason);
  else if (traitNamed(name)?.kind === "pool") {
    const { left } = poolOf(sheet, name);
    if (left + by < 0) refuse(sheetText.tooFew(sheet.name, shown(name), left));
    changePool(scene, sheet, name, by, reason);
  } else {
    const value = valueFor(sheet, name) ?? refuse(percentileText.notOnSheet(sheet.name, shown(name)));
    rewrite(scene, sheet, { stats: { [name]: Math.max(0, value + by) } }, reason);
  }
}

const changeInput = z.object({ who: z.string(), name: shortName, change: wholeNumber, reason: label });

export const track = defineScene({
  name: "track",
  description: "Spend (negative) or regain SAN, MP, Luck or another resource on a sheet.",
  tool: true,
  input: changeInput,
  play(scene, given) {
    const { who, name, change, reason } = given;
    if (traitNamed(name)?.kind === "pool") shift(scene, scene.named(who), name, change, reason);
    else scene.emit(...plainTrack.decide(scene.context, given, scene.chance));
  },
});

export const adjust = defineScene({
  name: "adjust",
  description: "Add to a skill or a characteristic, as the campaign's rules decide.",
  tool: false,
  input: changeInput,
  play(scene, given) {
    const { who, name, change, reason } = given;
    if (traitNamed(name) && !numberField(name)) shift(scene, scene.named(who), name, change, reason);
    else scene.emit(...plainAdjust.decide(scene.context, given, scene.chance));
  },
});

export const amend = defineScene({
  name: "amend",
  description: "Carry out a .st line that has dice or changes in it.",
  tool: false,
  input: z.object({ who: z.string(), line: z.string() }),
  // What only the rules read is no gain, though the rule for edits would take it for one.
  needsGm: (context, changes) =>
    context.actor.role !== "gm" &&
    consentNeeded(
      context,
      edit,
      changes.filter(({ type }) => type !== "system"),
    ) !== undefined,
  play(scene, { who, line }) {
    const sheet = ownOrGms(scene, who);
    const { character, entries } = readSt(line);
    const rolled = entries.map(({ name, sign, amount }) => {
      const isNegative = amount.startsWith("-");
      const total = scene.amount(amount.replace(/^-/, ""), { ...subjectOf(sheet), sources: shown(name) });
      return { name, sign, total: sign === "-" || isNegative ? -total : total };
    });
    const stats = Object.fromEntries(rolled.flatMap(({ name, sign, total }) => (sign ? [] : [[name, total]])));
    scene.emit(...edit.decide(scene.context, { who, name: character, stats, reason: "" }, scene.chance));
    for (const { name, sign, total } of rolled) if (sign && !scene.now(sheet).dead) shift(scene, sheet, name, total);
    if (!scene.events.length) refuse(percentileText.unchanged(sheet.name));
  },
});

function improveSkill(scene: Scene, sheet: Sheet, name: string): void {
  const { state, lastPlayed } = scene.context;
  const value = valueFor(sheet, name) ?? refuse(percentileText.notOnSheet(sheet.name, shown(name)));
  const { ticks, improved } = recordOf(scene.now(sheet));
  const total = scene.chance(100);
  const success = total > value || total >= ALWAYS_IMPROVES;
  const roller = { ...subjectOf(sheet), reason: "", sources: percentileText.improving(shown(name), value) };
  const roll = { notation: "1d100", total, dice: [{ sides: 100, faces: [total] }] };
  scene.emit({ type: "rolled", ...roller, roll, verdict: { success } });
  scene.record(sheet, { ticks: ticks.filter((one) => one !== name) });
  if (!success) return;
  const gain = scene.amount("1d10", { ...roller, sources: shown(name) });
  shift(scene, sheet, name, gain);
  // Before the story begins, a player may set any value anyway.
  if (lastPlayed) scene.record(sheet, { improved: { ...improved, [name]: state.clock } });
  if (value < MASTERY && value + gain >= MASTERY && valueFor(sheet, "SAN"))
    shift(scene, sheet, "SAN", scene.amount("2d6", { ...roller, sources: percentileText.mastery }));
}

export const improve = defineScene({
  name: "improve",
  description: "Roll to improve the skills that are named, or else all that are ticked. A GM needs no tick.",
  tool: false,
  input: z.object({ who: z.string(), skills: z.array(shortName).max(60).optional() }),
  play(scene, { who, skills }) {
    const sheet = ownOrGms(scene, who);
    const { ticks } = recordOf(sheet);
    const names = skills?.length ? [...new Set(skills.map((name) => nameOn(sheet, name)))] : ticks;
    const unticked = names.find((name) => !ticks.includes(name));
    if (!names.length || (unticked && scene.context.actor.role === "player"))
      refuse(percentileText.notTicked(unticked === undefined ? undefined : shown(unticked)));
    for (const name of names) improveSkill(scene, sheet, name);
  },
});
