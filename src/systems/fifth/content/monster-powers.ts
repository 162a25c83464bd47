import { clip } from "../../../base/strings.js";
import { homebrewText } from "../../../text/homebrew.js";
import type { Words } from "../../../text/language.js";
import type { Cost, Power } from "../entries.js";
import { readPower } from "./power.js";
import { doesSomething } from "./power-reader.js";
import {
  COUNT,
  type Complain,
  compact,
  countOf,
  type Feature,
  MAX_SENTENCE,
  pattern,
  plain,
  sentencesOf,
} from "./wording.js";

const HOW_TO_WORD = homebrewText.wordPower(
  "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage.",
  "The target must succeed on a DC 13 Wisdom saving throw or be frightened for 1 minute.",
);

export function reportUnread(complain: Complain, name: Words, unread: string[], fix = HOW_TO_WORD): void {
  const more = unread.length > 1 ? homebrewText.more(unread.length - 1) : "";
  if (unread[0]) complain("warning", homebrewText.leftToDm(name, clip(unread[0], 120), more, fix));
}

export const bareName = (name: string): string =>
  name
    .replace(/ ?\([^()]*\)/g, "")
    .replace(/\.$/, "")
    .trim();

const LIMITS: [RegExp, (figure: number) => Partial<Power>][] = [
  [/^recharge:? ([1-6])(?: ?- ?6)?$/, (recharge) => ({ recharge })],
  [
    /^([1-9]) ?(?:\/|per) ?(?:day|long rest)$|^recharges? after a long rest$/,
    (count) => ({ uses: { count, restoredBy: "long" } }),
  ],
  [
    /^(?:([1-9]) ?\/ ?|recharges? after a )short(?: or long)? rest$/,
    (count) => ({ uses: { count, restoredBy: "short" } }),
  ],
  [/^(?:costs )?([1-9]) actions?$/, (legendaryCost) => ({ legendaryCost })],
  [/^bonus action$/, () => ({ cost: "bonus" })],
  [/^reaction$/, () => ({ cost: "reaction" })],
];

/** Reads what the brackets after a name say, as in "Web (Recharge 5-6)". */
function readLimits(name: string): { limits: Partial<Power>; unread: string[] } {
  const limits: Partial<Power> = {};
  const notes = [...plain(name).matchAll(/\(([^()]*)\)/g)].flatMap(([, note = ""]) => note.split(/[;,] ?/));
  const unread = notes.filter((note) => {
    const [wording, limit] = LIMITS.find(([one]) => one.test(note)) ?? [];
    Object.assign(limits, limit?.(Number(wording?.exec(note)?.[1] ?? 1)));
    return !limit;
  });
  return { limits, unread };
}

const USES_ANOTHER =
  /^[\w' -]{1,40}? (?:makes (?:an?|one) (?:attack with (?:its|his|her) )?|uses (?:its |his |her )?)([\w' -]{1,40}?)(?: attack)?(?<more>,? (?:or|and) .*)?$/;
const stem = (name: string): string => plain(name).replace(/s$/, "");

/** A Multiattack may take in another action, either beside its attacks or in place of one. */
function costWithin(routine: string[], name: string): Cost {
  const sentence = routine.find((one) => one.includes(plain(name))) ?? "";
  if (/\b(?:in place of|instead of|replace)\b/.test(sentence)) return "attack";
  return /\buses?\b/.test(sentence) && !/\b(?:or|alternatively)\b/.test(sentence) ? "free" : "action";
}

/** Reads actions, bonus actions, reactions and legendary actions. */
export function readPowers(features: Feature[], multiattack: string, complain: Complain): Power[] {
  const routine = sentencesOf(multiattack.slice(0, MAX_SENTENCE));
  const powers = new Map<string, Power>();
  let menu: { name: string; limits: Partial<Power> } | undefined;
  for (const [index, { section, name: title, text }] of features.entries()) {
    const name = bareName(title);
    const { limits, unread: notes } = readLimits(title);
    // "Breath Weapons" only introduces "Fire Breath" and "Sleep Breath", which share its recharge.
    const isOptionOf = (group: string, option = ""): boolean =>
      !option.includes("(") && group.split(" ").some((word) => plain(option).includes(plain(word).replace(/e?s$/, "")));
    if (/\bone of the following [\w ]{1,30}[.:]?$/.test(text) && isOptionOf(name, features[index + 1]?.name)) {
      menu = { name, limits };
      continue;
    }
    if (menu && !isOptionOf(menu.name, title)) menu = undefined;
    const { fields, unread, isTriggered } = readPower(text);
    const [only = "", ...others] = sentencesOf(text);
    const [, used = "", more] = (!doesSomething(fields) && USES_ANOTHER.exec(only)) || [];
    const model = powers.get(stem(used));
    const left = [...notes, ...(model ? [...(more ? [only] : []), ...others] : unread)];
    if (fields.save && !fields.save.dc) {
      delete fields.save;
      left.unshift("a saving throw with no DC");
    }
    if (!left.length && !model && (isTriggered || !doesSomething(fields))) left.push(only || name);
    if (section === "trait" && !left.length && !fields.attack) left.push(only);
    const isAttack = (section === "action" || section === "trait") && (fields.attack ?? model?.attack);
    const power: Power = compact({
      ...(model ?? fields),
      ...(model && (model.recharge || model.uses) && { shares: model.shares ?? model.name }),
      name: powers.has(stem(name)) ? `${name} (${section === "legendary" ? "Legendary" : powers.size + 1})` : name,
      text: [notes.length ? `${title}.` : "", text, model?.leftToDm ? model.text : ""].filter(Boolean).join(" "),
      cost: isAttack
        ? "attack"
        : section === "action"
          ? costWithin(routine, name)
          : section === "trait" || section === "other"
            ? "free"
            : section,
      ...(menu && { ...menu.limits, shares: menu.name }),
      ...limits,
      leftToDm: left.length > 0 || model?.leftToDm,
    });
    powers.set(stem(power.name), power);
    reportUnread(complain, name, left);
  }
  return [...powers.values()];
}

const ATTACKS = pattern`\b(${COUNT}|an?) (?:(?!or |and |with |of )[\w'-]+ ){0,4}?(?:attacks?|strikes?)\b`;
const SO_OFTEN = pattern`\b(?:(once)|(twice)|(${COUNT}) times)\b`;

/** Counts the attacks of the first routine that a Multiattack offers. Returns 0 if the count is not a fixed number. */
export function countAttacks(text: string): number {
  const sentences = sentencesOf(text).filter((one) => one.length <= MAX_SENTENCE);
  const index = sentences.findIndex((one) => /\b(?:makes?|attacks) /.test(one));
  const sentence = sentences[index] ?? "";
  if (/\dd\d|\bas many\b|\bnumber of\b|\bfor each\b/.test(sentence)) return 0;
  const [routine = ""] = sentence
    .replace(/^(?:(?!\b(?:once|twice)\b).)*?\bmakes? (?:either )?/, "")
    .split(/:|-(?= |-|one)|, (?:only|each|using|either)\b|\(/);
  const [first = ""] = routine.split(pattern`,? or (?=(?:it |makes )*(?:${COUNT}|an?|uses) )`);
  const total = first.split(/,? and |, /).reduce((sum, part) => sum + Number(countIn(part) ?? 0), 0);
  const follows = /^if .*, [\w ]+ can (?:also )?make (?:an?|one) [\w ]+ attack\b/.test(sentences[index + 1] ?? "");
  return total && total + Number(follows);
}

function countIn(part: string): number | undefined {
  const [, once, twice, times] = (!/\b(?:uses?|can)\b/.test(part) && SO_OFTEN.exec(part)) || [];
  const count = (ATTACKS.exec(part) ?? pattern`^(${COUNT}) (?:with |\w+$)`.exec(part))?.[1] ?? times;
  return count ? countOf(count) : twice ? 2 : once ? 1 : undefined;
}
