import { clip } from "../../base/strings.js";
import type { Skill } from "../../campaign/skills/skill.js";
import { type Entry, skillsIn } from "../../store/entries.js";
import { lastUseOfSkill, skillsEverUsed } from "../../store/queries.js";
import { MAX_OLD_SKILL_LENGTH } from "../history.js";
import { escapeText, tag } from "../markup.js";
import type { TurnContext } from "../turn-context.js";
import { shrinkToFit } from "./fit.js";

const MAX_SKILLS_IN_USE = 5;

type SkillInUse = { name: string; text: string; entry: Entry };

/** Lists the skills last used in this conversation, newest first, with the text that each produced. */
export function skillsInUse(context: TurnContext, among = context.campaign.skills): SkillInUse[] {
  const { ledger, turn, whisper } = context;
  return skillsEverUsed(ledger)
    .filter((name) => among.some((skill) => skill.name === name))
    .flatMap((name) => {
      const entry = lastUseOfSkill(ledger, name, whisper ? turn + 1 : turn, whisper);
      const use = entry && skillsIn(entry.body).findLast((skill) => skill.name === name);
      return entry && use ? [{ ...use, entry }] : [];
    })
    .sort((a, b) => b.entry.turn - a.entry.turn || b.entry.id - a.entry.id)
    .slice(0, MAX_SKILLS_IN_USE);
}

/** A bundled skill, such as /rest, is done once it is told. Care, and any other skill, may say how the game is to go on. */
export const isLasting = ({ fileRoot, name }: Skill): boolean => fileRoot.kind !== "bundle" || name === "care";

/** Renders the instructions of those skills that the rest of the request does not hold in full. */
export function missingSkillTags(uses: SkillInUse[], shown: ReadonlySet<number>, room: number): string[] {
  const missing = uses.filter(({ entry, text }) => !shown.has(entry.id) || text.length > MAX_OLD_SKILL_LENGTH);
  const render = (cap: number): string[] =>
    missing.map(({ name, text, entry }) =>
      tag("skill", { name, used_in_turn: entry.turn }, escapeText(clip(text, cap))),
    );
  return shrinkToFit(room, render) ?? [];
}
