import { clip } from "../../../base/strings.js";
import { modifierOf } from "../../../game/abilities.js";
import { homebrewText } from "../../../text/homebrew.js";
import type { Text } from "../../../text/language.js";
import { ABILITIES, type Ability, type Monster, SIZES, SKILLS } from "../entries.js";
import { proficiencyAt } from "../formula.js";
import { isCasting, readCasting } from "./casting.js";
import { bareName, countAttacks, readPowers, reportUnread } from "./monster-powers.js";
import { localName } from "./names.js";
import { readPower } from "./power.js";
import { readDefences, readTrait } from "./traits.js";
import {
  ABILITY,
  abilityOf,
  type Block,
  COUNT,
  type Complain,
  CREATURE_TYPES,
  compact,
  countOf,
  type Feature,
  pattern,
  plain,
  wordsIn,
} from "./wording.js";

const XP_BELOW_1 = new Map([
  [0, 10],
  [1 / 8, 25],
  [1 / 4, 50],
  [1 / 2, 100],
]);
const XP_FROM_1 = [
  200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000, 22000,
  25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
];
const DEFENCES = { resistances: "resist", immunities: "immune", vulnerabilities: "vulnerable" };
const SPEED = /\b(?:(walk|fly|swim|climb|burrow)(?:ing)?:? )?(\d{1,3}(?:\.5)?)( ?(?:m\b|met[er]{2}|米|公尺))?(?!\d)/;
const CHINESE_SPEEDS = Object.entries({ fly: /[飛飞]行/, swim: /游泳/, climb: /攀爬/, burrow: /掘/ });
/** Translations count five feet as a metre and a half. */
const FEET_IN_METRE = 10 / 3;
/** A number counts only if nothing is added to it, as in "11 + the spell's level". */
const WHOLE = /^([1-9]\d{0,2}(?:,?\d{3})?)(?= ?$|\.? ?[(,;]| (?:with|in|while|initiative|hp|hit points)\b|\.$)/;
const DICE = /^\(?(\d{1,3})d(\d{1,3})(?: ?([+-]) ?(\d{1,3}))?\)?$/;

const LEGENDARY_USES = pattern`(?:uses:|can take) (${COUNT})\b`;

function hitPointsIn(words: string): number {
  const [, count, sides, sign = "+", bonus = 0] = DICE.exec(words) ?? [];
  if (count) return Math.max(1, Math.floor((Number(count) * (Number(sides) + 1)) / 2) + Number(`${sign}${bonus}`));
  return Number(WHOLE.exec(words)?.[1]?.replace(",", ""));
}

function challengeIn(words: string): { challenge: number; xp: number } | undefined {
  const [, whole, part = 1] = /^(\d{0,2}\.?\d{1,3})(?: ?[/⁄] ?([248]))?(?![\d/])/.exec(words) ?? [];
  const challenge = Number(whole) / Number(part);
  const usual = XP_BELOW_1.get(challenge) ?? XP_FROM_1[challenge - 1];
  const stated = /\((?:xp )?(\d{1,3}(?:[, ]?\d{3})?)(?: ?xp|[,;)])/.exec(words)?.[1]?.replace(/\D/, "");
  return usual === undefined ? undefined : { challenge, xp: stated ? Number(stated) : usual };
}

/** Reads a list such as "Dex +5, Wis +3", and returns the parts that are not of that form too. */
function bonusesIn(line: string, name: string): { bonuses: [string, number][]; unread: string[] } {
  const wording = pattern`^(${name}):? ?([+-] ?\d\d?)\.?$`;
  const parts = line
    .replace(/\([^()]*\)/g, "")
    .split(/[,;]/)
    .map((part) => part.trim());
  const matches = parts.map((part) => wording.exec(part));
  return {
    bonuses: matches.flatMap((one) => (one ? [[one[1] ?? "", Number(one[2]?.replace(" ", ""))]] : [])),
    unread: parts.filter((part, index) => !matches[index] && !/^(?:-*|none)$/.test(part)),
  };
}

function speedsIn(line: string): Monster["speed"] {
  const speeds = line
    .replace(/\([^()]*\)/g, "")
    .split(/[,;，；、]/)
    .flatMap((part) => {
      const [named = "walk"] = CHINESE_SPEEDS.find(([way, name]) => part.includes(way) || name.test(part)) ?? [];
      const [, way = named, length, metres] = SPEED.exec(part) ?? [];
      return length ? [[way, Math.round(Number(length) * (metres ? FEET_IN_METRE : 1))] as const] : [];
    });
  return Object.fromEntries(speeds.toReversed());
}

function readFeatures(features: Feature[], complain: Complain) {
  const named = features.filter((feature) => feature.name && !isCasting(feature));
  const stray = features.filter(({ name, text }) => !name && /\dd\d|\bDC ?\d/.test(text)).map(({ text }) => text);
  reportUnread(complain, homebrewText.nameless, stray, homebrewText.nameEach);
  const multiattack = named.find(({ name }) => /^multi-? ?attack/i.test(name));
  const resistance = named.find(({ name }) => /^legendary resistances? \(\d ?\/ ?day/i.test(name));
  const count = countAttacks(multiattack?.text ?? "");
  if (multiattack && !count)
    reportUnread(complain, localName("Multiattack"), [multiattack.text], homebrewText.giveCount);
  const isTrait = ({ section, name }: Feature): boolean =>
    /trait|other/.test(section) || /^(?:variant|lair action)/i.test(name);
  const traits = named.filter(isTrait).map((feature) => {
    const read =
      feature.section === "trait" && !/^variant|\bonly\)/i.test(feature.name) ? readTrait(feature.text) : undefined;
    return { feature, modifiers: read?.modifiers ?? [], enforced: feature === resistance || read?.enforced };
  });
  const left = traits.filter(({ enforced }) => !enforced).map(({ feature }) => feature);
  // The DM decides when a trait such as a stench or a death burst is due, and the engine can then roll it.
  const usable = new Set(
    left.filter(({ section, name, text }) => {
      if (section !== "trait" || /^variant/i.test(name)) return false;
      const { save, attack } = readPower(text).fields;
      return attack ?? (save?.dc && (save.damage ?? save.effects));
    }),
  );
  for (const feature of left)
    if (!usable.has(feature) && /\dd\d|\bDC ?\d|advantage|hit points/i.test(feature.text))
      reportUnread(complain, feature.name, [feature.text], homebrewText.mayStay);
  const actions = named.filter((feature) => feature !== multiattack && (!isTrait(feature) || usable.has(feature)));
  const powers = readPowers(actions, multiattack?.text ?? "", complain);
  const intro = plain(features.find(({ section, name }) => section === "legendary" && !name)?.text ?? "");
  const legendary = countOf(LEGENDARY_USES.exec(intro)?.[1] ?? "three");
  return {
    traits: [
      ...traits.map(({ feature: { name, text }, enforced, modifiers }) =>
        compact({ name, text, enforced, modifiers: modifiers.join("; ") || undefined }),
      ),
      ...(multiattack ? [{ name: multiattack.name, text: multiattack.text }] : []),
    ],
    multiattack: count,
    powers,
    legendaryActions: powers.some(({ cost }) => cost === "legendary") ? legendary : undefined,
    legendaryResistance: resistance && Number(/\d/.exec(resistance.name)?.[0]),
  };
}

/** Returns nothing, after an error, if a figure that every fight needs cannot be read. */
export function readMonster({ name, subtitle, fields, features }: Block, complain: Complain): Monster | undefined {
  const field = (label: string): string => plain(fields[label] ?? "");
  const cannotRead = (
    severity: "error" | "warning",
    what: Text,
    words: string,
    example: string,
    instead = homebrewText.unusable,
  ): void =>
    complain(severity, homebrewText[words ? "unreadable" : "notGiven"](clip(words, 80), what, instead, example));
  const [ac, hp] = [Number(WHOLE.exec(field("armor class"))?.[1]), hitPointsIn(field("hit points"))];
  const hasScores = ABILITIES.some(field);
  const scores = ABILITIES.map((one) => (hasScores ? Number(/^[1-9]\d?(?![\dd])/.exec(field(one))?.[0]) : 10));
  const table = "| STR | DEX | CON | INT | WIS | CHA |, with the six scores in a row below";
  if (!(ac < 100))
    cannotRead("error", localName("Armor Class"), field("armor class"), "Armor Class 14 (natural armor)");
  if (!hp) cannotRead("error", localName("Hit Points"), field("hit points"), "Hit Points 45 (6d10 + 12)");
  if (!scores.every(Boolean)) cannotRead("error", homebrewText.scores, ABILITIES.map(field).join(" | "), table);
  if (!(ac < 100 && hp && scores.every(Boolean))) return undefined;
  if (!hasScores) cannotRead("warning", homebrewText.scores, "", table, homebrewText.allTen);
  const abilities = Object.fromEntries(ABILITIES.map((one, index) => [one, scores[index]])) as Monster["abilities"];

  const [kind = ""] = plain(subtitle).split(/, (?![a-z]+\))(?=.*(?:good|evil|neutral|align))/);
  const size = SIZES.find((one) => kind.startsWith(one));
  const [type] = wordsIn(CREATURE_TYPES, bareName(kind));
  if (!size || !type)
    cannotRead(
      "warning",
      homebrewText.sizeAndType,
      subtitle,
      "Large plant, unaligned",
      homebrewText.takenAs(localName(size ?? "medium"), type ? localName(type) : homebrewText.noType),
    );
  const rating = challengeIn(field("challenge"));
  if (!rating)
    cannotRead("warning", localName("Challenge"), field("challenge"), "Challenge 2 (450 XP)", homebrewText.noXp);
  const { challenge = 0, xp = 0 } = rating ?? {};
  const speed = speedsIn(field("speed"));
  if (!Object.keys(speed).length)
    cannotRead("warning", localName("Speed"), field("speed"), "Speed 30 ft., fly 60 ft.", homebrewText.walks);

  const saves = bonusesIn(field("saving throws"), ABILITY);
  const skills = bonusesIn(field("skills"), Object.keys(SKILLS).join("|"));
  reportUnread(complain, localName("Saving Throws"), saves.unread, homebrewText.writeAs("Dex +5, Wis +3"));
  reportUnread(complain, localName("Skills"), skills.unread, homebrewText.writeAs("Perception +4, Stealth +6"));
  const { traits, ...actions } = readFeatures(features, complain);
  const defences = Object.entries(DEFENCES).flatMap(([label, subject]) => {
    const read = readDefences(subject, field(label));
    const fix = homebrewText.writeAs("cold; bludgeoning, piercing, and slashing from nonmagical attacks");
    reportUnread(complain, homebrewText.oneOf(localName(label)), read.unread, fix);
    if (read.unread.length) traits.push({ name: `Other ${label}`, text: read.unread.join("; ") });
    return read.modifiers;
  });

  const casters = features.filter(isCasting);
  const proficiency = Math.max(2, proficiencyAt(challenge));
  const casting = readCasting(casters, (ability: Ability) => proficiency + modifierOf(abilities[ability]), challenge);
  const fix = homebrewText.listSpells;
  if (!casting)
    reportUnread(
      complain,
      localName("Spellcasting"),
      casters.map(({ text }) => text),
      fix,
    );
  const senses = ["Senses", "Languages"].flatMap((name) => {
    const text = fields[name.toLowerCase()];
    return text ? [{ name, text }] : [];
  });
  return compact({
    kind: "monster",
    name,
    size: size ?? "medium",
    type: type ?? "creature",
    ac,
    hp,
    speed: Object.keys(speed).length ? { walk: 0, ...speed } : { walk: 30 },
    abilities,
    saves: Object.fromEntries(saves.bonuses.map(([ability, bonus]) => [abilityOf(ability), bonus])),
    skills: Object.fromEntries(skills.bonuses),
    modifiers: [...new Set(defences)].join("; "),
    challenge,
    xp,
    traits: [
      ...senses,
      ...traits,
      ...casters.map(({ name, text }) => compact({ name, text, enforced: Boolean(casting) })),
    ],
    ...actions,
    casting,
  });
}
