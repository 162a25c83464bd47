import { nextDay } from "../../base/clock.js";
import { type Button, notice, trouble } from "../../delivery/post.js";
import { ModelFailure } from "../../dm/model.js";
import { budgetText } from "../../text/budget.js";
import { campaignText } from "../../text/campaign.js";
import type { Text } from "../../text/language.js";
import { tableText } from "../../text/table.js";
import type { TableEnvironment } from "../environment.js";
import { explainError } from "../explain.js";
import type { OpenCampaign } from "../open-campaign.js";

const BUDGET_WARNING_SHARE = 0.8;
const TROUBLE_KEY = "trouble";

/** Tells the table once of each new error in its files. It names none, since even a file's name can be a secret. */
export function mentionBrokenFiles(table: OpenCampaign): void {
  const errors = table.campaign.problems.flatMap(({ severity, file, cause }) =>
    severity === "error" ? `${file}: ${cause.en}` : [],
  );
  const known = table.properties.get("errors") ?? [];
  const isNews = errors.some((error) => !known.includes(error));
  if (isNews) table.post(notice(campaignText.brokenFiles[table.locale]));
  if (isNews || errors.length !== known.length) table.properties.set("errors", errors);
}

export function reportTrouble(table: OpenCampaign, error: unknown): void {
  const { locale, channel, env } = table;
  const retry: Button = { label: tableText.retry[locale], control: "retry", style: "primary" };
  if (!(error instanceof ModelFailure && error.kind === "budget"))
    table.post(trouble(explainError(error)[locale], [retry]), TROUBLE_KEY);
  else if (env.budget.isFirstNotice("spent", channel))
    table.post(trouble([budgetText.spent[locale], " ", { time: nextDay(env.now()) }]));
}

export function clearTrouble(table: OpenCampaign): void {
  if (table.sender.has(TROUBLE_KEY)) table.post(null, TROUBLE_KEY);
}

/** Returns the warning that most of the day is spent, only the first time that it is due in a channel. */
export function takeBudgetWarning(budget: TableEnvironment["budget"], channel: string): Text | undefined {
  const { spent, allowance } = budget;
  const isDue = spent > 0 && spent >= allowance * BUDGET_WARNING_SHARE && budget.isFirstNotice("warned", channel);
  return isDue ? budgetText.warning(spent, allowance) : undefined;
}

export function warnOfBudget(table: OpenCampaign | undefined): void {
  const warning = table && takeBudgetWarning(table.env.budget, table.channel);
  if (warning) table.post(notice(warning[table.locale]));
}
