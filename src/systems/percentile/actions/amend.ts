import { z } from "zod";
import { label, livingSheetsIn, shortName, someNames, wholeNumber } from "../../../game/action.js";
import { edit, patchSheet } from "../../../game/actions/edit.js";
import { hpChange } from "../../../game/actions/hit-points.js";
import { adjust as plainAdjust, track as plainTrack, rollChange } from "../../../game/actions/numbers.js";
import { consentNeeded } from "../../../game/consent.js";
import type { Patch } from "../../../game/patch.js";
import { numberField, type Sheet, subjectOf } from "../../../game/sheet.js";
import { percentileText } from "../../../text/percentile.js";
import { refuse } from "../../../text/refusal.js";
import { sheetText } from "../../../text/sheets.js";
import { nameOn, recordOf, valueFor } from "../investigator.js";
import { defineRule, type Resolution } from "../resolution.js";
import { changePool, loseSanity, poolOf } from "../sanity.js";
import { readSt } from "../st.js";
import { traitNamed } from "../traits.js";
import { shown } from "../words.js";
import { hurt } from "../wounds.js";
import { ownOrGms } from "./sanity.js";

const MASTERY = 90;
const ALWAYS_IMPROVES = 96;

/** Makes an edit, and shows a skill that leaves its base value as coming from that. */
function rewrite(resolution: Resolution, sheet: Sheet, patch: Patch, reason = ""): void {
  const before = resolution.now(sheet);
  for (const change of patchSheet(resolution.context, before, { ...patch, who: sheet.name, reason }).changes) {
    const isStat = change.type === "adjusted" && change.field === "stat";
    resolution.emit(isStat ? { ...change, before: valueFor(before, change.name) } : change);
  }
}

/** Adds to any of a sheet's numbers, with all that a loss of HP or sanity brings. */
function shift(resolution: Resolution, target: Sheet, wanted: string, by: number, reason = ""): void {
  const sheet = resolution.now(target);
  const name = nameOn(sheet, wanted);
  if (name === "HP" && by < 0) hurt(resolution, sheet, -by, reason, { pierces: true });
  else if (name === "HP") resolution.emit(...(sheet.hp < sheet.maxHp ? [hpChange(sheet, by, reason)] : []));
  else if (name === "SAN" && by < 0) loseSanity(resolution, sheet, -by, reason);
  else if (traitNamed(name)?.kind === "pool") {
    const { left } = poolOf(sheet, name);
    if (left + by < 0) refuse(sheetText.tooFew(sheet.name, shown(name), left));
    changePool(resolution, sheet, name, by, reason);
  } else {
    const value = valueFor(sheet, name) ?? refuse(percentileText.notOnSheet(sheet.name, shown(name)));
    rewrite(resolution, sheet, { stats: { [name]: Math.max(0, value + by) } }, reason);
  }
}

const changeInput = z.object({ who: z.string(), name: shortName, change: wholeNumber, reason: label });

export const track = defineRule({
  name: "track",
  description:
    "Spend (negative) or regain SAN, MP, Luck or another resource, by a number or dice. who: names, or party.",
  tool: true,
  input: changeInput.extend({ who: someNames, change: z.union([wholeNumber, z.string()]) }),
  play(resolution, given) {
    const { who, name, reason } = given;
    if (traitNamed(name)?.kind !== "pool")
      resolution.emit(...plainTrack.decide(resolution.context, given, resolution.chance));
    else
      for (const sheet of livingSheetsIn(resolution.context, who)) {
        const { change, rolled } = rollChange(resolution.context, sheet, given.change, reason, resolution.chance);
        resolution.emit(...rolled);
        // Dice take what there is, since a refusal would have them rolled again.
        const least = rolled.length ? -poolOf(sheet, nameOn(sheet, name)).left : change;
        shift(resolution, sheet, name, Math.max(least, change), reason);
      }
  },
});

export const adjust = defineRule({
  name: "adjust",
  description: "Add to a skill or a characteristic, as the campaign's rules decide.",
  tool: false,
  input: changeInput,
  play(resolution, given) {
    const { who, name, change, reason } = given;
    if (traitNamed(name) && !numberField(name)) shift(resolution, resolution.named(who), name, change, reason);
    else resolution.emit(...plainAdjust.decide(resolution.context, given, resolution.chance));
  },
});

export const amend = defineRule({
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
  play(resolution, { who, line }) {
    const sheet = ownOrGms(resolution, who);
    const { character, entries } = readSt(line);
    const rolled = entries.map(({ name, sign, amount }) => {
      const isNegative = amount.startsWith("-");
      const total = resolution.amount(amount.replace(/^-/, ""), { ...subjectOf(sheet), sources: shown(name) });
      return { name, sign, total: sign === "-" || isNegative ? -total : total };
    });
    const stats = Object.fromEntries(rolled.flatMap(({ name, sign, total }) => (sign ? [] : [[name, total]])));
    resolution.emit(...edit.decide(resolution.context, { who, name: character, stats, reason: "" }, resolution.chance));
    for (const { name, sign, total } of rolled)
      if (sign && !resolution.now(sheet).dead) shift(resolution, sheet, name, total);
    if (!resolution.events.length) refuse(percentileText.unchanged(sheet.name));
  },
});

function improveSkill(resolution: Resolution, sheet: Sheet, name: string): void {
  const { state, lastPlayed } = resolution.context;
  const value = valueFor(sheet, name) ?? refuse(percentileText.notOnSheet(sheet.name, shown(name)));
  const { ticks, improved } = recordOf(resolution.now(sheet));
  const total = resolution.chance(100);
  const success = total > value || total >= ALWAYS_IMPROVES;
  const roller = { ...subjectOf(sheet), reason: "", sources: percentileText.improving(shown(name), value) };
  const roll = { notation: "1d100", total, dice: [{ sides: 100, faces: [total] }] };
  resolution.emit({ type: "rolled", ...roller, roll, verdict: { success } });
  resolution.record(sheet, { ticks: ticks.filter((one) => one !== name) });
  if (!success) return;
  const gain = resolution.amount("1d10", { ...roller, sources: percentileText.gain(shown(name)) });
  shift(resolution, sheet, name, gain);
  // Before the story begins, a player may set any value anyway.
  if (lastPlayed) resolution.record(sheet, { improved: { ...improved, [name]: state.clock } });
  if (value < MASTERY && value + gain >= MASTERY && valueFor(sheet, "SAN"))
    shift(resolution, sheet, "SAN", resolution.amount("2d6", { ...roller, sources: percentileText.mastery }));
}

export const improve = defineRule({
  name: "improve",
  description: "Roll to improve the skills that are named, or else all that are ticked. A GM needs no tick.",
  tool: false,
  input: z.object({ who: z.string(), skills: z.array(shortName).max(60).optional() }),
  play(resolution, { who, skills }) {
    const sheet = ownOrGms(resolution, who);
    const { ticks } = recordOf(sheet);
    const names = skills?.length ? [...new Set(skills.map((name) => nameOn(sheet, name)))] : ticks;
    const unticked = names.find((name) => !ticks.includes(name));
    if (!names.length || (unticked && resolution.context.actor.role === "player"))
      refuse(percentileText.notTicked(unticked === undefined ? undefined : shown(unticked)));
    for (const name of names) improveSkill(resolution, sheet, name);
  },
});
