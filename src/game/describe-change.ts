import { fightText } from "../text/fights.js";
import { COLON, inBrackets, inEach, type Locale, type Text, verbatim } from "../text/language.js";
import { bold, type Line, type Span } from "../text/rich.js";
import { sheetText } from "../text/sheets.js";
import { term } from "../text/terms.js";
import { amountOf } from "./apply-event.js";
import { type Currency, showAmount, showPurse } from "./coins.js";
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

/** Translates a name that the system or the engine knows. The system's word for it comes first. */
export function localNameOf(name: string, rules: Rules | undefined, isItem = false): Text {
  const own = rules?.system.localName?.(name, isItem) ?? verbatim(name);
  return inEach((locale) => (locale === "en" ? name : term(own[locale])[locale]));
}

/** A wound's reason is its attacker and then the weapon, as in "Wolf · bite", of which only the last is a rule's name. */
export const localised = (name: string, { rules, locale }: Wording, isItem = false): string =>
  locale === "en" ? name : name.replace(/(?<=^| · )[^·]+$/, (last) => localNameOf(last, rules, isItem)[locale]);

/** Translates the stats in a formula such as 1d20+dex. */
export const localisedDice = (dice: string, wording: Wording): string =>
  dice.replace(/(?<![\w[])[a-z]{3,}(?![\w(])/gi, (word) => localised(word, wording));

/** Joins the non-empty parts, each after a dot, for the end of a line. */
export const suffix = (...parts: (string | false | undefined)[]): string =>
  parts.map((part) => (part ? ` · ${part}` : "")).join("");

export function showCondition({ name: stored, rounds, minutes }: Condition, wording: Wording): string {
  const [name, { locale }] = [localised(stored, wording), wording];
  const lasts = rounds ? sheetText.rounds(rounds) : minutes && sheetText.duration(minutes);
  return lasts ? name + inBrackets(lasts)[locale] : name;
}

const beforeAndAfter = (before: string | number = "–", after: string | number = "–"): Span[] => [
  `${before} → `,
  bold(after),
];

/** The world is nobody in particular, and nor is the skill that paid. */
function partnerSuffix(
  { other, reason }: { other: string; reason: string },
  out: boolean,
  { locale }: Wording,
): string {
  const isNobody = /^(?:the )?world$/i.test(other) || other === reason;
  return suffix(other && !isNobody && `${out ? "▸" : "◂"} ${traderName(other)[locale]}`);
}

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
    case "health": {
      const health = fightText.health[change.health];
      return change.hurt ? ["💔", health[locale]] : ["💚", fightText.better(health)[locale]];
    }
    case "changed":
      return ["📜", sheetText.changed[locale]];
    case "coins": {
      const amount = amountOf(change);
      const [before, after] = [change.before, change.after].map((purse) => showPurse(purse, currency, locale));
      const sum = `${amount < 0 ? "−" : "+"}${showAmount(Math.abs(amount), currency, locale)}`;
      return [
        "🪙",
        ...(change.first ? [bold(after ?? "")] : proposed ? [bold(sum)] : beforeAndAfter(before, after)),
        partnerSuffix(change, amount < 0, wording),
      ];
    }
    case "item": {
      const { name, before, after } = change;
      return [
        "🎒",
        `${localised(name, wording, true)} `,
        ...beforeAndAfter(before, after),
        partnerSuffix(change, after < before, wording),
      ];
    }
    case "adjusted": {
      const name = change.field === "stat" ? localised(change.name, wording) : sheetText.labels[change.field][locale];
      const { before, after = "–", first } = change;
      return ["📜", `${name} `, ...(first ? [bold(after)] : beforeAndAfter(before, after))];
    }
    case "resource": {
      const { before, after } = change;
      const name = `${localised(change.name, wording)}${COLON[locale]}`;
      if (before && before.max === after?.max && before.restoredBy === after.restoredBy)
        return ["✨", name, ...beforeAndAfter(before.left, after.left), `/${after.max}`];
      return ["✨", name, ...beforeAndAfter(...[before, after].map((one) => one && showResource(one, locale)))];
    }
    case "armed":
      return [
        "🗡️",
        `${localised(change.name, wording, true)} `,
        bold(
          change.attack
            ? localisedDice((wording.rules?.system.showAttack ?? showAttack)(change.attack, locale), wording)
            : "–",
        ),
      ];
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
