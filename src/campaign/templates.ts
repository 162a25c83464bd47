import { readdirSync } from "node:fs";
import { packagePath } from "../base/package-path.js";
import { templateTitles } from "../text/campaign.js";
import { isOneOf, type Locale, type Text, verbatim } from "../text/language.js";

export function templateNames(): string[] {
  return readdirSync(packagePath("campaigns")).sort();
}

export const templateTitle = (name: string): Text => templateTitles.get(name) ?? verbatim(name);

export function templateFolder(name: string): string | undefined {
  const found = templateNames().find((known) => isOneOf(templateTitle(known), name));
  return found && packagePath(`campaigns/${found}`);
}

export function starterFor(locale: Locale): string {
  return locale === "en" ? "drowned-bell" : "drunken-moon";
}
