import { clip } from "../base/strings.js";
import { type Campaign, loadCampaign } from "../campaign/campaign.js";
import { describeProblem, describeSettings, describeSkillSource, problemsOf } from "../campaign/describe.js";
import { readParty } from "../campaign/party.js";
import type { Problem } from "../campaign/problem.js";
import { reportState } from "../game/report.js";
import { EMPTY_STATE } from "../game/state.js";
import { causeOf } from "../text/errors.js";
import { problemText } from "../text/problems.js";
import type { Config } from "./config.js";
import { campaignFolder, layersOf } from "./folders.js";

function partyOf(folder: string, { settings: { rules } }: Campaign): { lines: string[]; problems: Problem[] } {
  try {
    const sheets = readParty(folder, rules);
    return { lines: sheets.length ? reportState({ ...EMPTY_STATE, sheets }, rules).split("\n") : [], problems: [] };
  } catch (error) {
    return {
      lines: [],
      problems: [{ file: "state.json", severity: "error", ...problemText.badParty(causeOf(error)) }],
    };
  }
}

export async function check(config: Config, given: string): Promise<void> {
  const folder = campaignFolder(given);
  const campaign = loadCampaign(layersOf(config.TAVERNKEEP_HOME, folder));
  const party = partyOf(folder, campaign);
  const { isBuiltIn } = await import("../commands/index.js");
  const problems = problemsOf({ ...campaign, problems: [...campaign.problems, ...party.problems] }, isBuiltIn);
  const sections = {
    Instructions: campaign.documents.map(({ name, text }) => `${name} · ${text.length} characters`),
    Settings: describeSettings(campaign.settings),
    "Starting party": party.lines,
    Skills: campaign.skills.map((skill) => `${describeSkillSource(skill)} · ${clip(skill.description, 60)}`),
    Problems: problems.map((problem) => describeProblem(problem)[campaign.settings.rules.locale ?? "en"]),
  };
  for (const [title, lines] of Object.entries(sections)) {
    // Text from a folder must not send control codes to the terminal.
    const shown = (lines.length ? lines : ["none"]).map((line) => `  ${line.replace(/\p{Cc}+/gu, " ")}`);
    console.log([title, ...shown].join("\n"));
  }
  if (problems.some(({ severity }) => severity === "error")) process.exitCode = 1;
}
