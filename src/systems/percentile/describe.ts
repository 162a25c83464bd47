import { findNamed } from "../../game/names.js";
import type { OpenSheet, SheetDescription } from "../../game/system.js";
import type { Locale, Text } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { bold, type Line } from "../../text/rich.js";
import { sheetText } from "../../text/sheets.js";
import { derivedMaxHp, physiqueOf, recordOf, valueFor } from "./investigator.js";
import { CHARACTERISTICS, isSkill } from "./traits.js";
import { weaponsOf } from "./weapons.js";
import { shown } from "./words.js";

/** Lists those of these traits that a sheet has, each with its value and any tick. */
export function listValues(sheet: OpenSheet, names: string[], locale: Locale, ticks = recordOf(sheet).ticks): string[] {
  return names.flatMap((name) => {
    const value = name === "DB" ? physiqueOf(sheet).damageBonus.replace(/^(?=\d+d)/, "+") : valueFor(sheet, name);
    return value === undefined ? [] : `${shown(name)[locale]} ${value}${ticks.includes(name) ? "✓" : ""}`;
  });
}

/** Lists the skills that say something about a character, the best first. */
export function skillsOf(sheet: OpenSheet): string[] {
  const names = new Set([...sheet.stats.map(({ name }) => name).filter(isSkill), ...recordOf(sheet).ticks, "Dodge"]);
  return [...names].sort((a, b) => (valueFor(sheet, b) ?? 0) - (valueFor(sheet, a) ?? 0));
}

export function figuresOf(sheet: OpenSheet): string[] {
  const hasBody = ["STR", "SIZ"].every((name) => findNamed(sheet.stats, name));
  return [...(hasBody ? ["DB", "Build", "MOV"] : []), ...(valueFor(sheet, "Armour") ? ["Armour"] : [])];
}

export function describe(sheet: OpenSheet, _rules: unknown, locale: Locale, forDm: boolean): SheetDescription {
  const line = (title: Text, parts: string[]): Line[] =>
    parts.length ? [[bold(title[locale]), ` ${parts.join(" · ")}`]] : [];
  const written = CHARACTERISTICS.filter((name) => findNamed(sheet.stats, name));
  const weapons = weaponsOf(sheet).map(({ name, value, damage }) => `${shown(name)[locale]} ${value}% ${damage}`);
  return {
    above: [],
    below: [],
    traits: [
      ...line(percentileText.characteristics, listValues(sheet, [...written, ...figuresOf(sheet)], locale)),
      ...line(percentileText.skills, listValues(sheet, skillsOf(sheet), locale, forDm ? [] : undefined)),
      ...line(sheetText.labels.attacks, weapons),
    ],
    details: { stats: [], attacks: [], defense: undefined },
  };
}

/** Writes the line that gives another dice bot, or another table, this investigator. */
export function stLineOf(sheet: OpenSheet, locale: Locale): string {
  const written = sheet.stats.map(({ name }) => name);
  const values = [...written, "SAN", "Luck", "MP", "HP"].flatMap((name) => {
    const value = valueFor(sheet, name);
    return value === undefined ? [] : shown(name)[locale] + value;
  });
  const most = sheet.maxHp === derivedMaxHp(sheet) ? [] : [`hpmax${sheet.maxHp}`];
  return [".st", ...values, ...most].join(" ");
}
