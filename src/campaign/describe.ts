import { showMoment } from "../game/calendar.js";
import { showAmount, showMoney } from "../game/coins.js";
import { SYSTEMS } from "../systems/index.js";
import { campaignText } from "../text/campaign.js";
import { type Locale, listOf, type Text } from "../text/language.js";
import { checkText, fileLabel, problemText } from "../text/problems.js";
import type { Campaign } from "./campaign.js";
import { wereMade } from "./instructions.js";
import type { Problem } from "./problem.js";
import type { Settings } from "./settings.js";
import type { Skill } from "./skills/skill.js";

/** Says in one line where a skill comes from and who may use it. */
export function describeSkillSource({ shown, file, userInvocable, modelInvocable }: Skill, locale: Locale): string {
  const limits = [...(userInvocable ? [] : [checkText.notForPlayers]), ...(modelInvocable ? [] : [checkText.notForDm])];
  return `/${[shown.name, fileLabel(file), ...limits].map((part) => part[locale]).join(" · ")}`;
}

export function describeProblem({ file, severity, cause, fix }: Problem): Text {
  return problemText.line(problemText[severity], fileLabel(file), cause, fix);
}

/** Lists the folder's problems, errors first, and warns of skills whose names are taken by built-in commands. */
export function problemsOf({ problems, skills }: Campaign, isBuiltIn: (name: string) => boolean): Problem[] {
  const shadowed = skills
    .filter(({ name, userInvocable }) => userInvocable && isBuiltIn(name))
    .map(({ name, file }): Problem => ({ file, severity: "warning", ...problemText.skillShadowed(name) }));
  return [...problems, ...shadowed].sort((a, b) => a.severity.localeCompare(b.severity));
}

/** Names a campaign's system, and says how to change one that nobody chose. */
export function describeSystem({ settings, documents }: Campaign): Text[] {
  const { name, title } = settings.rules.system;
  const others = SYSTEMS.filter((other) => other.name !== name).map((other) => `system: ${other.name}`);
  return [campaignText.system(title), ...(wereMade(documents) ? [campaignText.otherSystems(listOf(others))] : [])];
}

/** Lists the settings as they were understood, one to a line. */
export function describeSettings(settings: Settings): string[] {
  const { language, gmRole, rules, defaultSheet, pace, deadlineMs, typedCommands } = settings;
  const { currency, gainLimit, locale = "en" } = rules;
  return [
    `system: ${rules.system.name}`,
    `language: ${language ?? "that of the players"}`,
    `coins: ${currency.map(({ shown, value }) => `${shown[locale]} = ${value}`).join(", ")}`,
    `default_sheet: HP ${defaultSheet.hp}/${defaultSheet.maxHp}, ${showMoney(defaultSheet.purse, currency, locale)}`,
    `gm_role: ${gmRole ?? checkText.none[locale]}`,
    `limits: gain_per_turn ${showAmount(gainLimit, currency, locale)}`,
    `start_time: ${showMoment(0, rules).en}`,
    `pace: ${pace}`,
    `deadline: ${deadlineMs % 3_600_000 ? `${deadlineMs / 1000}s` : `${deadlineMs / 3_600_000}h`}`,
    `typed_commands: ${typedCommands ? "on" : "off"}`,
    ...Object.entries(rules.settings ?? {}).map(([key, value]) => `${key}: ${value}`),
  ];
}
