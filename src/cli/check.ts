import { atOnce } from "../base/steps.js";
import { clip } from "../base/strings.js";
import { AdventureFolder } from "../campaign/adventure.js";
import { type Campaign, loadCampaign } from "../campaign/campaign.js";
import { describeProblem, describeSettings, describeSkillSource, problemsOf } from "../campaign/describe.js";
import { draftInstructions } from "../campaign/instructions.js";
import { kitIn, kitProblems } from "../campaign/kit.js";
import { PARTY_FILE } from "../campaign/material.js";
import { doubtsAbout, readingParty } from "../campaign/party.js";
import type { Problem } from "../campaign/problem.js";
import { describeSheet } from "../game/describe-sheet.js";
import { EMPTY_STATE } from "../game/state.js";
import { viewState } from "../game/view.js";
import { STATE_FILE } from "../store/campaign-store.js";
import { bookText } from "../text/adventures.js";
import { causeOf } from "../text/errors.js";
import type { Text } from "../text/language.js";
import { checkText, fileLabel, problemText } from "../text/problems.js";
import { plain } from "../text/rich.js";
import type { Config } from "./config.js";
import { campaignFolder, gameIn, layersOf } from "./folders.js";

function partyOf(folder: string, { settings: { rules } }: Campaign): { lines: string[]; problems: Problem[] } {
  try {
    const party = atOnce(readingParty(folder, rules));
    const sheets = party.map(({ sheet }) => sheet);
    const { currency, locale = "en" } = rules;
    const lines = viewState({ ...EMPTY_STATE, sheets }, "dm").sheets.map(
      (sheet) => `${sheet.name}: ${describeSheet(sheet, { currency, locale, rules }).map(plain).join("; ")}`,
    );
    return { lines, problems: doubtsAbout(party) };
  } catch (error) {
    return {
      lines: [],
      problems: [{ file: PARTY_FILE, severity: "error", ...problemText.badParty(causeOf(error)) }],
    };
  }
}

export async function check(config: Config, given: string): Promise<void> {
  const folder = gameIn(campaignFolder(given));
  const adventure = new AdventureFolder(folder);
  await adventure.refresh({ keep: false });
  const campaign = loadCampaign(layersOf(config.TAVERNKEEP_HOME, folder));
  const party = partyOf(folder, campaign);
  const { isBuiltIn } = await import("../commands/index.js");
  const { locale = "en" } = campaign.settings.rules;
  const kit = kitIn(folder);
  const material = [adventure.outline, ...adventure.waiting.map((path) => bookText.willBeRead(path)[locale])].filter(
    Boolean,
  );
  const draft = kit.paths.includes(STATE_FILE) ? undefined : await draftInstructions(folder, adventure);
  if (draft) material.push(bookText.willBeGiven[locale]);
  if (draft?.system) material.push(bookText.systemGuessed(draft.system)[locale]);
  const found = [
    ...campaign.problems.filter(({ file }) => !draft || file !== "CLAUDE.md"),
    ...party.problems,
    ...adventure.problems,
    ...atOnce(kitProblems(kit)),
  ];
  const problems = problemsOf({ ...campaign, problems: found }, isBuiltIn);
  const sections: [Text, string[]][] = [
    [
      checkText.instructions,
      campaign.documents.map(({ name, text }) => checkText.length(fileLabel(name), text.length)[locale]),
    ],
    ...(material.length ? [[bookText.adventure, material] as [Text, string[]]] : []),
    ...(draft?.system ? [] : [[checkText.settings, describeSettings(campaign.settings)] as [Text, string[]]]),
    [checkText.party, party.lines],
    [
      checkText.skills,
      campaign.skills.map((one) => `${describeSkillSource(one, locale)} · ${clip(one.shown.description[locale], 60)}`),
    ],
    [checkText.problems, problems.map((problem) => describeProblem(problem)[locale])],
  ];
  for (const [title, lines] of sections) {
    // Text from a folder must not send control codes to the terminal.
    const shown = (lines.length ? lines : [checkText.none[locale]]).map(
      (line) => `  ${line.replace(/\p{Cc}+/gu, " ")}`,
    );
    console.log([title[locale], ...shown].join("\n"));
  }
  if (problems.some(({ severity }) => severity === "error")) process.exitCode = 1;
}
