import { z } from "zod";
import { clip } from "../../base/strings.js";
import { performSkill } from "../../campaign/skills/run.js";
import { findSkill } from "../../campaign/skills/skill.js";
import { sheetById, sheetByName } from "../../game/state.js";
import { verbatim } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { defineTool } from "./tool.js";

export const skillTool = defineTool({
  name: "skill",
  description: "Load a listed skill and run its mechanics. who: the speaker it is for, if several spoke.",
  input: z.object({ name: z.string(), arguments: z.string().optional(), who: z.string().optional() }),
  decides: true,
  async run({ context, batch, call }, { name, arguments: raw = "", who }) {
    const { actor, state } = batch.context;
    const skill = findSkill(context.campaign.skills, name);
    const sheetId = who ? sheetByName(state, who)?.id : undefined;
    call.skill = { name: skill?.name ?? name, arguments: raw.trim(), sheetId };
    if (!skill) refuse(verbatim(`No skill is named "${clip(name, 64)}". Use one from the list, or none.`));
    if (!skill.modelInvocable) refuse(verbatim(`Only a player can start this skill, with /${skill.name}.`));
    if (skill.private && !context.whisper)
      refuse(verbatim(`This skill is private. Tell the player that /${skill.name} starts it.`));
    const [me, another] = actor.speakers.filter((speaker) => !who || speaker === sheetId);
    const names = actor.speakers.map((id) => sheetById(state, id)?.name).join(", ");
    if (another || (who && !me))
      refuse(
        verbatim(`who must be one of this turn's speakers: ${names}. The others join a party's skill by a button.`),
      );
    batch.context = { ...batch.context, actor: { ...actor, me } };
    return (await performSkill(skill, { raw, named: {} }, batch)).text;
  },
});
