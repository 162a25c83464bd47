import { ABILITIES, DAMAGE_TYPES } from "../entries.js";
import {
  ABILITY,
  CONDITION,
  CONDITIONS,
  DAMAGE_TYPE,
  diceOf,
  listOf,
  MAX_SENTENCE,
  pattern,
  plain,
  ROLLED,
  sentencesOf,
  wordsIn,
} from "./wording.js";

/** A sentence that begins otherwise, as with "while in sunlight", sets a condition that no modifier can state. */
const IT = "(?!while|if |when|until|during|in )[\\w' -]{1,40}?";
const THREAT = `(?:(?:being |knocked )?${CONDITION}|poison)`;
const NEAR = "within 5 feet of";

/** A trait is known by its wording and not by its name, because a GM may give a known name another rule. */
const TRAITS: [RegExp, (...parts: string[]) => string][] = [
  [
    pattern`^${IT} has advantage on (?:an )?attack rolls? against a (?:creature|target) if at least one of [\w' -]+ allies is ${NEAR} `,
    () => "attack adv if ally-near",
  ],
  [
    pattern`^${IT} has advantage on (melee |)attack rolls against any creature that doesn't have all its hit points$`,
    (melee) => `attack adv if ${melee}vs-hurt`,
  ],
  [
    pattern`^${IT} has advantage on saving throws against (?:all other )?spells(?: and (?:other )?magical effects)?$`,
    () => "save adv if magical",
  ],
  [
    pattern`^${IT} has advantage on (?:all )?(${listOf(ABILITY)}) saving throws against magic$`,
    (abilities) => `save adv if magical ${ABILITIES.filter((one) => abilities.includes(one)).join("/")}`,
  ],
  [
    pattern`^${IT} has advantage on (wisdom \(perception\) checks and on |)saving throws against (${listOf(THREAT)})
      (, and magic can't put [\w ]+ to sleep|)$`,
    (keen, threats, sleepless) =>
      `${keen && "check adv if perception; "}save adv if ${wordsIn([...CONDITIONS, "poison"], threats).join("/")}${sleepless && "; immune sleep"}`,
  ],
  [
    pattern`^${IT} has advantage on saving throws against poison, spells, and illusions, [\w ]+ being (${listOf(CONDITION)})$`,
    (threats) => `save adv if ${["poison", "poisoned", "spell", ...wordsIn(CONDITIONS, threats)].join("/")}`,
  ],
  [
    pattern`^${IT} has advantage on wisdom \(perception\) checks that rely on ${listOf("(?:sight|hearing|smell)")}$`,
    () => "check adv if perception not-passive",
  ],
  [pattern`^${IT} weapon attacks are magical(?:$| .*\(included in the attacks?\)$)`, () => "damage magical if weapon"],
  [/\(included in the attacks?\)$/, () => ""],
  [
    pattern`^${IT} can take the disengage or hide action as a bonus action on each of its turns$`,
    () => "bonus-action disengage/hide",
  ],
  [
    pattern`^${IT} regains (\d{1,3}) hit points at the start of (?:its turn|each of its turns)(?: if it has at least 1 hit point)?
      (?: and isn't in sunlight or running water)?$`,
    (amount) => `turn-heal ${amount}`,
  ],
  [
    pattern`^if ${IT} takes (${listOf(DAMAGE_TYPE)}) damage(?: or damage from holy water)?, this trait (?:doesn't|does not) function (?:at the start of|on) [\w' -]+ next turn$`,
    (types) => `on-damage seared if ${wordsIn(DAMAGE_TYPES, types).join("/")}`,
  ],
  [
    pattern`^if damage reduces ${IT} to 0 hit points, it (?:must make|makes) a constitution saving throw \(?(?:with a )?
      dc (?:of )?5 ?(?:\+|plus) ?the damage taken\)?,? unless the damage is radiant or from a critical hit$`,
    () => "survive save",
  ],
  [pattern`^on a success(?:ful save)?, ${IT} drops to 1 hit point instead$`, () => ""],
  [
    pattern`^a creature that touches ${IT} or hits it with a melee attack while ${NEAR} it takes (${ROLLED}) (${DAMAGE_TYPE}) damage$`,
    (rolled, type) => `retaliate ${diceOf(rolled)} ${type}`,
  ],
  [
    pattern`^once per turn, ${IT} can deal an extra (${ROLLED}) damage to a creature it hits with a weapon attack if that creature is ${NEAR} an ally`,
    (rolled) => `damage +${diceOf(rolled)} per-turn if weapon ally-near`,
  ],
  [
    pattern`^(?:once per turn, )?${IT} deals an extra (${ROLLED}) damage when it hits a target with a weapon attack and has advantage .* ${NEAR} an ally`,
    (rolled) => `damage +${diceOf(rolled)} per-turn if weapon advantage/ally-near not-disadvantage`,
  ],
  [
    /^if .* a dexterity saving throw to take only half damage, .* takes no damage if it succeeds/,
    () => "save evasion if dex",
  ],
  [pattern`^${IT} can't regain hit points or gain temporary hit points$`, () => "healed none"],
  [pattern`^${IT} is invisible$`, () => "is invisible"],
];

/** `enforced` says that every sentence of the trait is among its modifiers. */
export function readTrait(text: string): { modifiers: string[]; enforced: boolean } {
  const found = sentencesOf(text).map((sentence) => {
    const [wording, modifiers] = TRAITS.find(([one]) => sentence.length <= MAX_SENTENCE && one.test(sentence)) ?? [];
    return modifiers?.(...(wording?.exec(sentence)?.slice(1) ?? []));
  });
  const isSeared = found.some((one) => one?.startsWith("on-damage seared"));
  const modifiers = found
    .filter((one) => one !== undefined)
    .map((one) => (isSeared && one.startsWith("turn-heal") ? `${one} if not-is-seared` : one));
  return {
    modifiers: modifiers.filter(Boolean),
    enforced: found.length > 0 && modifiers.length === found.length && !/sunlight|holy water/i.test(text),
  };
}

const PHYSICAL = ["bludgeoning", "piercing", "slashing"];
const NAMED = `(?:${DAMAGE_TYPE}|${CONDITION}|exhaust(?:ion|ed))`;
const NONMAGICAL = "non[ -]?magic(?:al)?";
const DEFENCES = pattern`^(?<before>${NONMAGICAL} )?(?<names>${NAMED}(?:(?:,|,? and|,? or|/) ?${NAMED})*)(?: damage)?
  (?<after> (?:from|that is) ${NONMAGICAL}(?: (?:weapons?|attacks?|sources|damage)){0,2}
  (?:(?:/non| (?:that (?:aren't|are not|isn't) |not )(?:made with )?)(?<metal>silver|adamantine)(?:ed)?(?: weapons)?)?)?$`;

/** Reads a line of resistances, immunities or vulnerabilities. A part with any other proviso is returned unread. */
export function readDefences(subject: string, line: string): { modifiers: string[]; unread: string[] } {
  const modifiers: string[] = [];
  const unread: string[] = [];
  for (const part of plain(line).split(";")) {
    const words = part.trim().replace(/\.$/, "");
    if (/^(?:-*|none)$/.test(words)) continue;
    const { before, names = "", after, metal } = (words.length <= MAX_SENTENCE && DEFENCES.exec(words)?.groups) || {};
    if (!names) unread.push(words);
    const all = wordsIn([...DAMAGE_TYPES, ...CONDITIONS, "exhaustion"], names.replace("exhausted", "exhaustion"));
    // "cold, bludgeoning and piercing from nonmagical attacks" lacks its semicolon, and means cold from any source.
    const limited = before || after ? all.filter((name) => PHYSICAL.includes(name)) : [];
    const proviso = ` if not-magical${metal ? ` not-${metal.replace("silver", "silvered")}` : ""}`;
    const always = all.filter((name) => !limited.includes(name));
    if ((before || after) && !limited.length) modifiers.push(`${subject} ${all.join("/")}${proviso}`);
    else if (always.length) modifiers.push(`${subject} ${always.join("/")}`);
    // The spell passes over whatever cannot be charmed.
    if (subject === "immune" && all.includes("charmed")) modifiers.push("immune sleep");
    if (limited.length) modifiers.push(`${subject} ${limited.join("/")}${proviso}`);
  }
  return { modifiers, unread };
}
