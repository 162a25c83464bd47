import { atOnce } from "../base/steps.js";
import { loadCampaign } from "../campaign/campaign.js";
import type { Listed } from "../game/rulebook.js";
import { SYSTEMS } from "../systems/index.js";
import { verbatim } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import type { Config } from "./config.js";
import { campaignFolder, layersOf } from "./folders.js";

function detailsOf({ title, enforced, leftToDm }: Listed): string[] {
  const section = (heading: string, lines: string[]): string[] => [
    `  ${heading}`,
    ...(lines.length ? lines : ["nothing"]).map((line) => `    ${line}`),
  ];
  return [title, ...section("Enforced", enforced), ...section("Left to the DM", leftToDm)];
}

function summaryOf({ title, enforced, leftToDm }: Listed): string {
  return `${title} · ${leftToDm.length ? `${enforced.length ? "partly " : ""}left to the DM` : "enforced"}`;
}

export function rules(config: Config, name: string, options: { json?: boolean; campaign?: string }): void {
  const folder = options.campaign === undefined ? undefined : campaignFolder(options.campaign);
  const own = folder ? loadCampaign(layersOf(config.TAVERNKEEP_HOME, folder)).settings.rules : undefined;
  const usual = SYSTEMS.find(({ rulebook }) => rulebook);
  const rulebook =
    (own?.system ?? usual)?.rulebook ??
    refuse(verbatim(`Its system, ${own?.system.name}, has no entries. Set "system: ${usual?.name}" in CLAUDE.md.`));
  const listed = rulebook.list(own?.content, name || undefined);
  if (!listed.length) {
    const { entries, related } = atOnce(rulebook.lookUp(name, own?.content, { locale: "en", isDm: true }));
    const near = [...entries.map(({ title }) => title), ...related];
    const hint = near.length ? `/lookup has the text of: ${near.join(", ")}.` : "Leave out the name to list them.";
    refuse(verbatim(`The engine has no entry called "${name}". ${hint}`));
  }
  const lines = options.json
    ? listed.map(({ figures }) => JSON.stringify(figures))
    : [...listed.flatMap(name ? detailsOf : summaryOf), "", rulebook.credit.en];
  // Text from a folder must not send control codes to the terminal.
  console.log(lines.map((line) => line.replace(/\p{Cc}+/gu, " ")).join("\n"));
}
