import editDistance from "damerau-levenshtein";
import { nameKey } from "../../base/strings.js";
import { findNamed, thingKey } from "../../game/names.js";
import { fifthText } from "../../text/fifth.js";
import { inEach, joinTexts, listOf, type Text } from "../../text/language.js";
import { englishName, localName } from "./content/names.js";
import { ABILITIES, type Ability, FULL_ABILITY_NAMES } from "./entries.js";
import type { Build } from "./record.js";

const HAN = /\p{sc=Han}/u;
const MAX_SUGGESTIONS = 5;

export function abilityNamed(written: string): Ability | undefined {
  const name = nameKey(englishName(written));
  return ABILITIES.find((ability, i) => name === ability || name === FULL_ABILITY_NAMES[i]);
}

/** Gives a name as a card shows it: one of the engine's own terms, an ability, or anything in the rules. */
export function shown(name: string): Text {
  const ability = ABILITIES.indexOf(name as Ability);
  if (ability >= 0) return { ...localName(FULL_ABILITY_NAMES[ability] ?? ""), en: name.toUpperCase() };
  if (Object.hasOwn(fifthText.terms, name)) return fifthText.terms[name as keyof typeof fifthText.terms];
  const [, saved] = /^(\w{3}) save$/.exec(name) ?? [];
  if (saved) return fifthText.saveOf(shown(saved));
  const [, kind, number] = /^(slots|pact slots|hit dice|exhaustion) (d?\d+)$/.exec(name) ?? [];
  if (kind) return joinTexts([shown(kind), number ?? ""], " ");
  return { ...localName(name), en: name };
}

export const listed = (names: readonly string[]): Text => listOf(names.map(shown));

/** Lists what could have been written instead, as it is typed. */
export const alternatives = (names: readonly string[]): Text => ({ ...listed(names), en: names.join(", ") });

export function titleOf({ race, classes }: Pick<Build, "race" | "classes">): Text {
  const title = inEach((locale) => {
    const taken = classes.map(({ name, level }) => `${shown(name)[locale]} ${level}`).join(" / ");
    return race ? `${shown(race)[locale]} ${taken}` : taken;
  });
  return { ...title, en: title.en.replace(/(?<=^|[ -])[a-z]/g, (letter) => letter.toUpperCase()) };
}

/** Finds an entry by its name in either language, or else by a word or a beginning that only one has. */
export function pick<T extends { name: string }>(list: T[], written: string): T | undefined {
  const name = nameKey(englishName(written));
  const partly = list.filter((one) => name.length > 2 && ` ${nameKey(one.name)}`.includes(` ${name}`));
  const runTogether = list.find((one) => nameKey(one.name).replaceAll(" ", "") === name);
  return (
    findNamed(list, name) ?? runTogether ?? (new Set(partly.map((one) => one.name)).size === 1 ? partly[0] : undefined)
  );
}

/** Lists the names that are most like one that was not found. */
export function nearest(names: string[], written: string): Text {
  const key = thingKey(englishName(written));
  const isChinese = HAN.test(key);
  // A Chinese word is no slip for a name that has no translation.
  const candidates = [...new Set(names)].filter(
    (name) => !isChinese || localName(name)["zh-TW"] !== name || HAN.test(name),
  );
  const scored = candidates.map((name) => {
    const other = thingKey(isChinese ? localName(name)["zh-TW"] : name);
    const words = nameKey(written)
      .split(" ")
      .some((word) => word.length > 3 && nameKey(name).includes(word));
    return { name, score: editDistance(key, other).similarity + Number(words) };
  });
  const best = scored.sort((a, b) => b.score - a.score).slice(0, MAX_SUGGESTIONS);
  return alternatives(best.map(({ name }) => name));
}
