import { z } from "zod";
import { defineAction, requireLivingSheet, seatFor, shortName } from "../../../game/action.js";
import { adjustment } from "../../../game/actions/numbers.js";
import type { Change, GameEvent } from "../../../game/event-schema.js";
import { type Sheet, subjectOf } from "../../../game/sheet.js";
import { sheetAfter } from "../../../game/sheet-changes.js";
import { sheetById } from "../../../game/state.js";
import type { Action, ActionContext } from "../../../game/system.js";
import { fifthText } from "../../../text/fifth.js";
import { buildText } from "../../../text/fifth-characters.js";
import { refuse } from "../../../text/refusal.js";
import { totalLevel } from "../creature.js";
import { CLASS_NAMES, classNamed, levelEarnedBy, XP_FOR_LEVEL } from "../origins.js";
import { type Build, MAX_LEVEL, recordOf } from "../record.js";
import { alternatives, listed } from "../words.js";
import { levelIn } from "./pools.js";
import { rebuild } from "./rebuild.js";
import { levelsByMilestone } from "./settings.js";
import { allowedLevel, needsGm } from "./standing.js";

/** Lists are plain text, which costs the least in a tool's definition. A list or a map of scores is read too. */
const words = z
  .preprocess((given) => {
    if (typeof given !== "object" || !given) return given;
    return (Array.isArray(given) ? given : Object.entries(given).map((pair) => pair.join(" "))).join(", ");
  }, z.string().max(2000))
  .optional();

function requireCharacter(context: ActionContext, who: string): Sheet {
  const sheet = requireLivingSheet(context, who);
  return sheet.kind === "character" ? sheet : refuse(buildText.notACharacter(sheet.name));
}

function waitsForGm(context: ActionContext, changes: Change[]): boolean {
  const before = sheetById(context.state, changes[0]?.sheetId);
  return before !== undefined && needsGm(context, before, changes.reduce(sheetAfter, before));
}

export const character: Action = {
  ...defineAction({
    name: "character",
    description:
      'Make a character or change its choices. Give only what the player said: the rest gets defaults. Lists: "web, -sleep". abilities: "str 16, dex +1". choices: subclass, style, etc.',
    tool: true,
    ordered: ["who", "race", "class"],
    input: z.object({
      who: z.string(),
      name: shortName.optional(),
      race: shortName.optional(),
      class: words,
      level: z.int().optional(),
      abilities: words,
      skills: words,
      expertise: words,
      spells: words,
      choices: words,
      equipment: words,
    }),
    decide: (context, { who, ...wishes }) => rebuild(context, requireCharacter(context, who), wishes),
  }),
  needsGm: waitsForGm,
};

/** Writes the classes with one more level in this one, which by default is the highest. */
function withLevelIn(build: Build, name = build.classes.toSorted((a, b) => b.level - a.level)[0]?.name ?? ""): string {
  const names = new Set([...build.classes.map((one) => one.name), name]);
  return [...names].map((one) => `${one} ${levelIn(build, one) + Number(one === name)}`).join(" / ");
}

function takeLevel(context: ActionContext, sheet: Sheet, written?: string): GameEvent[] {
  const build = recordOf(sheet).build ?? refuse(buildText.needsClass(listed(CLASS_NAMES)));
  const level = totalLevel(build) + 1;
  if (level > MAX_LEVEL) refuse(fifthText.badLevel(MAX_LEVEL));
  const allowed = allowedLevel(context, sheet);
  if (level > allowed)
    refuse(
      levelsByMilestone(context.rules)
        ? buildText.needsMilestone(sheet.name, level)
        : buildText.needsXp(sheet.name, level, XP_FOR_LEVEL[level] ?? 0, sheet.xp ?? 0),
    );
  if (context.state.fight) refuse(buildText.afterTheFight);
  const name = written && (classNamed(written)?.name ?? refuse(fifthText.noSuch(written, alternatives(CLASS_NAMES))));
  const events = rebuild(context, sheet, { class: withLevelIn(build, name || undefined) });
  return allowed > level ? [...events, { type: "noted", text: fifthText.mayLevel(sheet.name, allowed) }] : events;
}

/** A milestone is the XP of the next level, so that it is earned in the same way. One turn gives each character one. */
function grantMilestone({ turn }: ActionContext, sheet: Sheet): Change[] {
  const xp = XP_FOR_LEVEL[Math.max(levelEarnedBy(sheet.xp ?? 0), sheet.level ?? 1) + 1];
  if (!xp || recordOf(sheet).milestoneIn === turn) return [];
  return [
    { type: "system", ...subjectOf(sheet), set: { milestoneIn: turn }, hidden: true, reason: "" },
    { ...adjustment(sheet, "xp", xp, ""), hidden: true },
  ];
}

export const levelUp = defineAction({
  name: "level_up",
  description: "Take an earned level; class to multiclass. milestone: instead, who (default: the party) earns one.",
  tool: true,
  ordered: ["who", "class"],
  input: z.object({ who: z.string().optional(), class: z.string().optional(), milestone: z.boolean().optional() }),
  decide(context, { who, class: taken, milestone }) {
    if (!milestone) return takeLevel(context, requireCharacter(context, who ?? "me"), taken);
    if (context.actor.role === "player") refuse(buildText.milestoneIsTheDms);
    const party = context.state.sheets.filter((sheet) => seatFor(context, sheet) && !sheet.dead);
    const granted = (who ? [requireCharacter(context, who)] : party).flatMap((sheet) => grantMilestone(context, sheet));
    return granted.length ? granted : refuse(buildText.noMilestone);
  },
});
