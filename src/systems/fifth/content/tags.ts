import { tagOf } from "../creature.js";
import { ABILITIES, DAMAGE_TYPES, SKILLS } from "../entries.js";
import type { Modifier } from "../modifiers.js";
import { libraryOf } from "./library.js";
import { CREATURE_TYPES, SCHOOLS } from "./wording.js";

/** The engine gives a roll these tags, besides the names of whatever it involves. */
const GENERAL =
  `melee ranged ranged-weapon weapon spell magical cantrip armored unarmored shield light-armor medium-armor
  heavy-armor finesse light heavy reach thrown two-handed unarmed offhand silvered adamantine advantage disadvantage
  close ally-near proficient passive initiative concentration death`.split(/\s+/);
const OF_TARGETS = [...CREATURE_TYPES, "hurt", "marked", "user"];

/** Says whether all of a modifier's words name something, since one with a slip in it would never apply. */
export function hasKnownWords({ subject, value, when }: Modifier, ownNames: string[]): boolean {
  const library = libraryOf({});
  const isAmong = (names: readonly string[], word: string): boolean => names.some((name) => tagOf(name) === word);
  const isEffect = (word: string): boolean => isAmong([...ownNames, ...library.names("effect")], word);
  const isThreat = (word: string): boolean =>
    isEffect(word) || isAmong([...DAMAGE_TYPES, ...library.names("spell")], word);
  const isTag = (tag: string): boolean => {
    const [, prefix, rest = ""] = /^(is|vs|choice)-(.+)/.exec(tag) ?? [];
    if (prefix) return prefix === "choice" || (prefix === "is" ? isEffect(rest) : OF_TARGETS.includes(rest));
    const names = [...GENERAL, ...ABILITIES, ...Object.keys(SKILLS), ...SCHOOLS, ...library.names("gear")];
    return isAmong(names, tag) || isThreat(tag);
  };
  const isValue: Partial<Record<Modifier["subject"], (word: string) => boolean>> = {
    resist: (word) => [...DAMAGE_TYPES, "all", "choice"].includes(word),
    vulnerable: (word) => [...DAMAGE_TYPES, "all", "choice"].includes(word),
    immune: (word) => ["all", "choice"].includes(word) || isThreat(word),
    is: isEffect,
    "on-damage": isEffect,
  };
  const tags = when.flatMap((tag) => tag.replace(/^not-/, "").split("/"));
  return tags.every(isTag) && value.split("/").every(isValue[subject] ?? Boolean);
}
