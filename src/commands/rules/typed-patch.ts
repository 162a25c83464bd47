import { clip, oneLine } from "../../base/strings.js";
import { type Currency, showMoney } from "../../game/coins.js";
import { localised, localisedDice, type Wording } from "../../game/describe-change.js";
import { finderIn } from "../../game/names.js";
import { parseInteger, showAttack, showResource } from "../../game/notation.js";
import type { Patch } from "../../game/patch.js";
import { LISTS, numberField, type Sheet } from "../../game/sheet.js";
import type { SheetDetails, SheetView } from "../../game/view.js";
import { characterText } from "../../text/character.js";
import { commandWord } from "../../text/command-names.js";
import { listOf, type Words } from "../../text/language.js";
import { refuse } from "../../text/refusal.js";
import { term } from "../../text/terms.js";

const NUMBERS = { hp: "hp", maxHp: "max_hp", tempHp: "temp_hp", defense: "defense", level: "level", xp: "xp" } as const;
export const PARTS = ["name", ...Object.values(NUMBERS), "coins", ...LISTS, "about", "dead"];

const NO = /^(-|−|no|none|false|off|否|無|无)$/i;
const YES = /^(yes|true|on|是)$/i;

const reject = (value: string, example: Words): never => refuse(characterText.badValue(clip(value, 100), example));
const wholeNumber = (value: string): number => parseInteger(value) ?? reject(value, "3");

/** Parses "dex: 3; str 1", or one such pair on each line. */
export function pairsIn(words: string): [string, string][] {
  const lines = words.split(/[;；\n]/).map(oneLine);
  return lines.filter(Boolean).map((line) => {
    const [, name = line, value = ""] = /^(.+?)\s*[:：=]\s*(.*)$/.exec(line) ?? /^(.+?)\s+([-+\d].*)$/.exec(line) ?? [];
    return [name, value];
  });
}

function parseList<T>(words: string, removed: T, read: (value: string, name: string) => T): Record<string, T> {
  return Object.fromEntries(
    pairsIn(words).map(([name, value]) => [name, NO.test(value) ? removed : read(value, name)]),
  );
}

/** The sheet's own numbers may be typed among its stats. */
function statsPatch(words: string): Patch {
  const patch: Patch = {};
  const stats: [string, number | null][] = [];
  const read = (one: string, name: string): number =>
    parseInteger(one) ?? reject(`${name} ${one}`.trim(), characterText.examples.stats);
  for (const [name, value] of Object.entries(parseList<number | null>(words, null, read))) {
    const field = numberField(name);
    if (field && value !== null) patch[NUMBERS[field]] = value;
    else stats.push([name, value]);
  }
  return { ...patch, stats: Object.fromEntries(stats) };
}

/** Parses what someone typed for one part of a sheet. */
export function typedPatch(part: string, value: string): Patch {
  switch (part) {
    case "name":
    case "about":
    case "coins":
      return { [part]: value };
    case "dead":
      return { dead: YES.test(value) || (!NO.test(value) && reject(value, term("yes"))) };
    case "stats":
      return statsPatch(value);
    case "attacks":
    case "resources": {
      const example = characterText.examples[part];
      return { [part]: parseList(value, "", (one, name) => one || reject(name, example)) };
    }
    case "items":
      return { items: parseList(value, 0, (count) => wholeNumber(count || "1")) };
    case "conditions":
      return {
        [part]: parseList(value, false, (one, name) => !one || YES.test(one) || reject(`${name} ${one}`, name)),
      };
    default: {
      const field = numberField(part) ?? reject(part, listOf(PARTS.map((one) => commandWord(one, "part"))));
      const [, hp, max] = (field === "hp" && /^(.+)[/／](.+)$/.exec(value)) || [];
      return hp && max ? { hp: wholeNumber(hp), max_hp: wholeNumber(max) } : { [NUMBERS[field]]: wholeNumber(value) };
    }
  }
}

/** A sheet is shown in the table's language, so a name or a formula that is typed back gets its stored spelling. */
export function withStoredNames(patch: Patch, sheet: Sheet, wording: Wording): Patch {
  const formulas = new Map<unknown, string>(
    sheet.attacks.map(showAttack).map((one) => [localisedDice(one, wording), one]),
  );
  const lists = LISTS.flatMap((list) => {
    const [given, own] = [patch[list], finderIn<{ name: string }>(sheet[list])];
    const shown = finderIn(
      sheet[list].map(({ name }) => ({ name: localised(name, wording, list === "items"), stored: name })),
    );
    const stored = (name: string): string => (own(name) ? name : (shown(name)?.stored ?? name));
    return given
      ? [
          [
            list,
            Object.fromEntries(
              Object.entries(given).map(([name, value]) => [stored(name), formulas.get(value) ?? value]),
            ),
          ],
        ]
      : [];
  });
  return { ...patch, ...Object.fromEntries(lists) };
}

/** Makes each list in a patch replace the sheet's, by removing what it leaves out. */
export function replacingLists(patch: Patch, sheet: Sheet): Patch {
  const removed = { stats: null, attacks: "", resources: "", items: 0, conditions: false };
  const lists = LISTS.flatMap((list) => {
    const given = patch[list];
    if (!given) return [];
    const kept = new Set(Object.keys(given).map(finderIn<{ name: string }>(sheet[list])));
    // Whoever wrote the list may not have known of what a whisper brought.
    const left = sheet[list].filter((entry) => !kept.has(entry) && !("whispered" in entry && entry.whispered));
    return [[list, { ...Object.fromEntries(left.map(({ name }) => [name, removed[list]])), ...given }]];
  });
  return { ...patch, ...Object.fromEntries(lists) };
}

/** The form leaves out what changes in play, so that a form left open undoes nothing. */
export function formValues(
  sheet: SheetView & SheetDetails,
  wording: Wording,
): Record<keyof typeof characterText.form, string> {
  const lines = (list: [string, unknown][]): string =>
    list.flatMap(([name, value]) => (value === undefined ? [] : `${localised(name, wording)}: ${value}`)).join("\n");
  const { name, about, maxHp, defense, level } = sheet;
  return {
    name,
    stats: lines([
      ...Object.entries({ max_hp: maxHp, defense, level }).map(([key, value]): [string, unknown] => [
        commandWord(key)[wording.locale],
        value,
      ]),
      ...sheet.stats.map((one): [string, number] => [one.name, one.value]),
    ]),
    attacks: lines(sheet.attacks.map((one) => [one.name, localisedDice(showAttack(one), wording)])),
    resources: lines(
      sheet.resources.map((one) => [one.name, `${one.max} ${term(one.restoredBy ?? "")[wording.locale]}`.trim()]),
    ),
    about,
  };
}

/** Writes a character in the format of /character import and state.json, without the DM's secrets. */
export function characterJson(sheet: SheetView & SheetDetails, currency: Currency): object {
  const byName = <T extends { name: string }>(list: T[], value: (one: T) => unknown): object =>
    Object.fromEntries(list.map((one) => [one.name, value(one)]));
  const { name, hp, maxHp, tempHp, defense, level, xp, about } = sheet;
  return {
    name,
    hp,
    max_hp: maxHp,
    temp_hp: tempHp,
    defense,
    level,
    xp,
    coins: showMoney(sheet.purse, currency, "en"),
    stats: byName(sheet.stats, ({ value }) => value),
    attacks: byName(sheet.attacks, showAttack),
    resources: byName(sheet.resources, (one) => showResource(one)),
    items: byName(sheet.items, ({ count }) => count),
    conditions: byName(sheet.conditions, () => true),
    about,
  };
}
