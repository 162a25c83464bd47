import { basename, posix } from "node:path";
import { z } from "zod";
import { applyFileChanges, contentsOf, digestOf } from "../../archive/file-changes.js";
import type { Files } from "../../archive/paths.js";
import { INSTRUCTIONS_FILE, SKILL_FILE, SKILLS_FOLDER, skillName } from "../../archive/upload.js";
import { validateOnCopy } from "../../archive/validate.js";
import { bundledText } from "../../base/bundled.js";
import { clip } from "../../base/strings.js";
import type { Campaign } from "../../campaign/campaign.js";
import { requiredInputs } from "../../campaign/skills/action-line.js";
import { escapeText, tag } from "../../dm/markup.js";
import type { GameSystem } from "../../game/system.js";
import { takeBudgetWarning } from "../../table/turn/notices.js";
import { authoringText } from "../../text/authoring.js";
import { causeOf } from "../../text/errors.js";
import { gmText } from "../../text/gm.js";
import { clipEach, type Text } from "../../text/language.js";
import { problemText } from "../../text/problems.js";
import { refuse } from "../../text/refusal.js";
import { tableText } from "../../text/table.js";
import type { Feature } from "../command.js";
import type { CommandContext } from "../context.js";
import { consentButtons } from "./consent.js";
import { type DraftRequest, promptWithSystems, requestDraft, sectionOf } from "./drafter.js";
import { instructionsFile } from "./edit.js";
import { noticeCards, problemCards, reportRevision } from "./report.js";
import { admittedServer, startFrom } from "./start.js";

const MAX_IDEA_LENGTH = 2000;
/** The model that writes a skill sees this much of the campaign, for its tone, language and prices. */
const SETTING_LENGTH = 6000;

interface Draft {
  files: Files;
  validated: Campaign;
  /** This tells the GM what accepting would do. */
  effect: Text;
}

const trialsSchema = z
  .array(z.object({ query: z.string().trim().min(1).max(500), should_trigger: z.boolean() }))
  .max(40)
  .refine((trials) => new Set(trials.map((trial) => trial.should_trigger)).size === 2, "give lines of both kinds");

function ideaIn(ctx: CommandContext, option: string): string {
  const idea = ctx.string(option) ?? "";
  return idea && idea.length <= MAX_IDEA_LENGTH ? escapeText(idea) : refuse(authoringText.needsIdea(MAX_IDEA_LENGTH));
}

/** Shows a GM the validated files in full, unless they are to stay secret, and writes them if the GM accepts. */
async function offer(ctx: CommandContext, request: DraftRequest<Draft>, isSecret = false): Promise<void> {
  const { caller, tableIfAny: table } = ctx;
  const server = admittedServer(ctx);
  const admission = ctx.servers.server(caller.server) ? [] : [authoringText.draftAdmitted];
  const model = server.modelFor(caller.channel) ?? refuse(tableText.noModelKey);
  await caller.working();
  const { files, validated, effect } = await requestDraft(model, table?.dm ?? server.host.dm, ctx.person.id, request);
  // A channel that has a campaign was warned in public.
  const warning = takeBudgetWarning(server.budget, caller.channel);
  const seen = new Map([...files.keys()].map((path) => [path, digestOf(table && contentsOf(table.folder, path))]));
  const accept = async (pressed: CommandContext): Promise<void> => {
    await pressed.caller.working();
    if (table) await reportRevision(pressed, await applyFileChanges(pressed.table, files, seen));
    else await startFrom(pressed, { files, leftOut: [] });
  };
  const shown = isSecret ? [] : [...files];
  await caller.tell({
    cards: [
      ...shown.map(([path, data]) => ({ title: path, lines: String(data).trim().split("\n") })),
      ...(isSecret ? noticeCards(ctx, [gmText.sealedDraft]) : problemCards(ctx, validated)),
      ...noticeCards(ctx, [effect, ...admission, ...(warning ? [warning] : [])]),
    ],
    files: shown.map(([path, data]) => ({ name: posix.basename(path), data })),
    buttons: consentButtons(ctx, authoringText.acceptButton, accept),
  });
}

function init(ctx: CommandContext): Promise<void> {
  const folder = ctx.tableIfAny?.folder;
  const system = ctx.tableIfAny?.rules.system;
  const path = folder ? instructionsFile(folder) : INSTRUCTIONS_FILE;
  const { secret = ctx.tableIfAny?.seats.player(ctx.person.id) } = ctx.args;
  const request: DraftRequest<Draft> = {
    prompt: promptWithSystems("init"),
    brief: (system ? `${tag("system", {}, system.name)}\n` : "") + tag("premise", {}, ideaIn(ctx, "premise")),
    async read(reply) {
      const files = new Map([[path, Buffer.from(sectionOf(reply, "campaign"))]]);
      const validated = await validateOnCopy({ ...admittedServer(ctx).layers, campaign: folder }, files);
      return { files, validated, effect: folder ? authoringText.draftReplaces(path) : authoringText.draftStarts };
    },
  };
  return offer(ctx, request, Boolean(secret));
}

function actionList({ actions }: GameSystem): string {
  const lines = actions.map((action) => {
    const ordered = requiredInputs(action);
    const named = Object.keys(action.input.shape).filter((key) => key !== "reason" && !ordered.includes(key));
    const inputs = [...ordered.map((key) => `[${key}]`), ...named.map((key) => `${key}=`)];
    return `${[action.name, ...inputs].join(" ")}: ${action.description}`;
  });
  return lines.join("\n");
}

function trialsIn(reply: string): string {
  const text = sectionOf(reply, "trials");
  try {
    const lines = trialsSchema.parse(JSON.parse(text)).map((trial) => `  ${JSON.stringify(trial)}`);
    return `[\n${lines.join(",\n")}\n]\n`;
  } catch (error) {
    return refuse(problemText.about("trials", clipEach(causeOf(error, 5), 500)));
  }
}

function createSkill(ctx: CommandContext): Promise<void> {
  const { campaign } = ctx.table;
  const setting = campaign.documents.map(({ text }) => text).join("\n\n");
  return offer(ctx, {
    prompt: bundledText("prompts/create-skill.md"),
    brief: [
      tag("actions", {}, escapeText(actionList(campaign.settings.rules.system))),
      tag("coins", {}, escapeText(JSON.stringify(campaign.settings.rules.currency))),
      tag("setting", {}, escapeText(clip(setting, SETTING_LENGTH))),
      tag("names_in_use", {}, escapeText(clip(campaign.skills.map(({ name }) => name).join(" "), SETTING_LENGTH))),
      tag("wish", {}, ideaIn(ctx, "idea")),
    ].join("\n"),
    async read(reply) {
      const text = Buffer.from(sectionOf(reply, "skill"));
      const name = skillName(text);
      const files = new Map([
        [`${SKILLS_FOLDER}/${name}/${SKILL_FILE}`, text],
        [`${SKILLS_FOLDER}/${name}/evals/triggers.json`, Buffer.from(trialsIn(reply))],
      ]);
      const validated = await validateOnCopy(campaign.layers, files);
      const skill = validated.skills.find(({ folder }) => basename(folder) === name);
      const replaces = campaign.skills.some((known) => known.name === skill?.name);
      return { files, validated, effect: replaces ? authoringText.draftReplaces(`/${name}`) : authoringText.draftAdds };
    },
  });
}

export const drafting: Feature = {
  commands: [
    {
      name: "init",
      description: authoringText.initCommand,
      access: "gm",
      options: [
        { name: "premise", description: authoringText.premiseOption, required: true },
        { name: "secret", description: gmText.secretOption, type: "boolean" },
      ],
      run: init,
    },
    {
      name: "create-skill",
      description: authoringText.createSkillCommand,
      access: "gm",
      options: [{ name: "idea", description: authoringText.ideaOption, required: true }],
      run: createSkill,
    },
  ],
};
