import { fightText } from "../text/fights.js";
import type { Locale } from "../text/language.js";
import { bold, type Line, type Span } from "../text/rich.js";
import { sheetText } from "../text/sheets.js";
import { type Currency, showAmount, showMoney, worth } from "./coins.js";
import { showAttack, showResource } from "./notation.js";
import { traderName } from "./shared-purse.js";
import type { Condition } from "./sheet.js";
import type { Rules } from "./system.js";
import type { ChangeView } from "./view.js";

/** Wording only decides how things are phrased. view.ts decides what may be said at all. */
export interface Wording {
  currency: Currency;
  locale: Locale;
  /** With these, a system describes its own sheets and translates its own names. */
  rules?: Rules;
}

export const localised = (name: string, { rules, locale }: Wording, isItem = false): string =>
  locale === "en" ? name : (rules?.system.localName?.(name, isItem)[locale] ?? name);

/** Joins the non-empty parts, each after a dot, for the end of a line. */
export const suffix = (...parts: (string | false | undefined)[]): string =>
  parts.map((part) => (part ? ` · ${part}` : "")).join("");

export function showCondition({ name: stored, rounds, minutes }: Condition, wording: Wording): string {
  const [name, { locale }] = [localised(stored, wording), wording];
  const lasts = rounds ? sheetText.rounds(rounds) : minutes && sheetText.duration(minutes);
  return lasts ? `${name} (${lasts[locale]})` : name;
}

const beforeAndAfter = (before: string | number = "–", after: string | number = "–"): Span[] => [
  `${before} → `,
  bold(after),
];
const partnerSuffix = (other: string, out: boolean): string => suffix(other && `${out ? "▸" : "◂"} ${other}`);

/** Shows a proposed change of coins as an amount, because the purse may change before it is agreed to. */
export function describeChange(change: ChangeView, wording: Wording, proposed = false): Line {
  const [icon, ...what] = wordsFor(change, wording, proposed);
  // A skill's name is its default reason, and "pay" says nothing that the line does not.
  return [
    `${icon} `,
    bold(traderName(change.who)[wording.locale]),
    " ",
    ...what,
    suffix(change.reason !== "pay" && localised(change.reason, wording)),
  ];
}

/** Gives a change's icon and then its words, without whose it is or why. */
export function wordsFor(change: ChangeView, wording: Wording, proposed = false): [string, ...Span[]] {
  const { currency, locale } = wording;
  switch (change.type) {
    case "hp": {
      const { before, after, maxHp, absorbed } = change;
      const temp = absorbed ? `${sheetText.labels.tempHp[locale]} −${absorbed}` : "";
      const notes = suffix(temp, !after && fightText.health[0][locale]);
      return [change.change < 0 ? "💔" : "💚", "HP ", ...beforeAndAfter(before, after), `/${maxHp}${notes}`];
    }
    case "health":
      return [change.hurt ? "💔" : "💚", fightText.health[change.health][locale]];
    case "changed":
      return ["📜", sheetText.changed[locale]];
    case "coins": {
      const amount = worth(change.after) - worth(change.before);
      const [before, after] = [change.before, change.after].map((purse) => showMoney(purse, currency, locale));
      const sum = `${amount < 0 ? "−" : "+"}${showAmount(Math.abs(amount), currency, locale)}`;
      return [
        "🪙",
        ...(proposed ? [bold(sum)] : beforeAndAfter(before, after)),
        partnerSuffix(traderName(change.other)[locale], amount < 0),
      ];
    }
    case "item": {
      const { name, before, after, other } = change;
      return [
        "🎒",
        `${localised(name, wording, true)} `,
        ...beforeAndAfter(before, after),
        partnerSuffix(other, after < before),
      ];
    }
    case "adjusted": {
      const name = change.field === "stat" ? change.name : sheetText.labels[change.field][locale];
      return ["📜", `${name} `, ...beforeAndAfter(change.before, change.after)];
    }
    case "resource": {
      const [before, after] = [change.before, change.after].map((one) => one && showResource(one, wording.locale));
      return ["✨", `${localised(change.name, wording)} `, ...beforeAndAfter(before, after)];
    }
    case "armed":
      return ["🗡️", `${change.name} `, bold(change.attack ? showAttack(change.attack) : "–")];
    case "condition": {
      const { condition, name } = change;
      return [
        "🌀",
        condition ? `+ ${showCondition(condition, wording)}` : sheetText.over(localised(name, wording))[locale],
      ];
    }
    case "system":
      return ["📜", (change.note ?? sheetText.changed)[locale]];
    case "life":
      return change.dead ? ["💀", sheetText.dies[locale]] : ["🌅", sheetText.livesAgain[locale]];
    case "renamed":
      return ["📜", "→ ", bold(change.name)];
    case "described":
      return ["📜", sheetText.described[locale]];
  }
}
