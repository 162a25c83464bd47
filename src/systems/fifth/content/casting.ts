import type { Ability, Innate, Monster } from "../entries.js";
import { ABILITY, abilityOf, compact, type Feature, pattern, plain } from "./wording.js";

const LIST =
  /(cantrips(?: \([\w ]{1,20}\))?|at[ -]will|\d ?\/ ?day(?: each)?|\d(?:st|nd|rd|th)(?: ?- ?\d(?:st|nd|rd|th))?[ -]level \([\w -]{1,30}\)) ?:/;
const CASTS_WITH = pattern`casting ability is (${ABILITY})|(?:using|uses) (${ABILITY}) as (?:the|its|his|her|their) spell ?casting`;
const ONE_SPELL = /can innately cast (?!the following)([\w' /]{1,40}?)(?: \(|,)/;
const AT_WILL = /can cast ([\w' ,]{1,80}?) at will/;

export const isCasting = ({ name }: Feature): boolean => /^(?:innate )?spell ?casting\b/i.test(name);

const AT_LEVEL = /\([^()]*?(?:level (\d) version|(\d)(?:st|nd|rd|th)[ -]level)[^()]*\)/g;

/** A spell that is always cast at a higher level has that after an @. */
const spellsIn = (list: string): string[] =>
  (
    list
      .replace(AT_LEVEL, "@$1$2")
      .replace(/\([^()]*\)|[*†]/g, "")
      .split(/\.(?: |$)/)[0] ?? ""
  )
    .split(",")
    .map((name) => name.replace(/^ ?(?:and )?|[ -]{1,9}$/g, "").trim())
    .filter(Boolean);

function innateSpell(written: string, uses?: number): Innate {
  const [name = "", level] = written.split(/ ?@/);
  return compact({ name, uses, level: Number(level) || undefined });
}

/** Reads a monster's spellcasting and innate spellcasting as one. Returns nothing if no ability or spell is named. */
export function readCasting(
  features: Feature[],
  bonusWith: (ability: Ability) => number,
  challenge: number,
): Monster["casting"] {
  const slots: number[] = [];
  const spells: string[] = [];
  const innate: Innate[] = [];
  for (const { name, text } of features) {
    const [intro = "", ...lists] = plain(text.replace(/\n[-* ]{0,9}(?=The |This )/g, ". ")).split(LIST);
    const perDay = Number(/(\d) ?\/ ?day/i.exec(name)?.[1]) || undefined;
    const named = ONE_SPELL.exec(intro)?.[1] ?? AT_WILL.exec(intro)?.[1]?.replaceAll(" and ", ",") ?? "";
    for (const spell of spellsIn(named)) innate.push(innateSpell(spell, perDay));
    for (let index = 0; index < lists.length; index += 2) {
      const [label = "", names] = [lists[index], spellsIn(lists[index + 1] ?? "")];
      const [, level, count] = /(\d)\w\w[ -]level \((\d)/.exec(label) ?? [];
      if (level) slots[Number(level) - 1] = Number(count);
      const uses = Number.parseInt(label, 10) || undefined;
      for (const spell of names)
        if (/level|cantrips/.test(label)) spells.push(innateSpell(spell).name);
        else innate.push(innateSpell(spell, uses));
    }
  }
  const words = plain(features.map(({ text }) => text).join(" "));
  const ability = CASTS_WITH.exec(words)?.slice(1).find(Boolean);
  if (!ability || !(spells.length + innate.length)) return undefined;
  const stated = (wording: RegExp): number | undefined => Number(wording.exec(words)?.[1]) || undefined;
  const dc = stated(/save dc (\d\d?)\b/) ?? 8 + bonusWith(abilityOf(ability));
  return {
    ability: abilityOf(ability),
    dc,
    bonus: stated(/([+-]\d\d?) to hit/) ?? dc - 8,
    // A caster with no level scales its cantrips by its challenge rating.
    level: stated(/\b(\d\d?)\w\w[ -]level spellcaster/) ?? Math.max(1, Math.min(20, Math.floor(challenge))),
    slots: Array.from(slots, (count) => count ?? 0),
    spells,
    innate,
  };
}
