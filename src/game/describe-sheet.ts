import { booksText } from "../text/books.js";
import { fightText } from "../text/fights.js";
import { inBrackets, type Locale, type Text } from "../text/language.js";
import { bold, type Line } from "../text/rich.js";
import { sheetText } from "../text/sheets.js";
import { showPurse, worth } from "./coins.js";
import { localised, localisedDice, showCondition, suffix, type Wording } from "./describe-change.js";
import { showAttack, showResource } from "./notation.js";
import type { SheetView } from "./view.js";

export function describeHealth({ details, dead, health }: SheetView, locale: Locale): string {
  const words = (dead ? sheetText.dead : fightText.health[health])[locale];
  if (!details) return words;
  const { hp, maxHp, tempHp } = details;
  return `HP ${hp}/${maxHp}${suffix(tempHp > 0 && `${sheetText.labels.tempHp[locale]} ${tempHp}`, !hp && words)}`;
}

/** A sheet's traits, such as its stats, seldom change. Its status, such as its HP, may change in any turn. */
export type SheetPart = "traits" | "status";

export function describeSheet(sheet: SheetView, wording: Wording, only?: SheetPart): Line[] {
  const { currency, locale, rules } = wording;
  const { extra } = sheet;
  const own = sheet.details && rules?.system.describe?.({ ...sheet, ...sheet.details }, rules, locale, Boolean(extra));
  const details = sheet.details && { ...sheet.details, ...own?.details };
  const { labels } = sheetText;
  const list = <T>(title: Text, entries: T[], show: (entry: T) => string): Line[] =>
    entries.length ? [[bold(title[locale]), ` ${entries.map(show).join(" · ")}`]] : [];
  const marked = (words: string, { whispered, count }: { whispered?: boolean | number; count?: number }): string => {
    const part = count && whispered !== count ? ` ×${whispered}` : "";
    return whispered ? words + inBrackets(booksText.whispered[locale] + part)[locale] : words;
  };
  const conditions = list(labels.conditions, sheet.conditions, (one) => marked(showCondition(one, wording), one));
  if (!details) return [describeHealth(sheet, locale), ...conditions];
  const { purse, about } = details;
  const numbers = (["defense", "level", "xp"] as const).map(
    (field) => details[field] !== undefined && `${labels[field][locale]} ${details[field]}`,
  );
  const hasPurse = sheet.kind === "character" || worth(purse) > 0;
  const part = (name: SheetPart, lines: Line[]): Line[] => ((only ?? name) === name ? lines : []);
  return [
    ...part("status", [
      ...(own?.above ?? []),
      describeHealth(sheet, locale) + suffix(...numbers),
      ...(own?.below ?? []),
    ]),
    ...part("traits", own?.traits ?? []),
    ...part("status", hasPurse ? [`${booksText.coins[locale]} ${showPurse(purse, currency, locale)}`] : []),
    ...part("traits", [
      ...list(labels.stats, details.stats, ({ name, value }) => `${localised(name, wording)} ${value}`),
      ...list(
        labels.attacks,
        details.attacks,
        (one) => `${localised(one.name, wording, true)} ${localisedDice(showAttack(one), wording)}`,
      ),
    ]),
    ...part("status", [
      ...list(
        labels.resources,
        details.resources,
        (one) => `${localised(one.name, wording)} ${showResource(one, wording.locale)}`,
      ),
      ...list(labels.items, details.items, (one) =>
        marked(localised(one.name, wording, true) + (one.count > 1 ? ` ×${one.count}` : ""), one),
      ),
      ...conditions,
    ]),
    // The DM gets these in quotes, so that a player's words cannot pass for part of the books.
    ...part("traits", [
      ...(about ? [extra ? JSON.stringify(about) : about] : []),
      ...(extra && Object.keys(extra).length ? [JSON.stringify(inWords(extra))] : []),
    ]),
  ];
}

function inWords(value: unknown): string {
  if (typeof value !== "object" || !value) return String(value);
  const inner = (one: unknown): string => (one && typeof one === "object" ? `(${inWords(one)})` : String(one));
  const parts = Array.isArray(value) ? value.map(inner) : Object.entries(value).map(([k, v]) => `${k}: ${inner(v)}`);
  return parts.join(", ");
}
