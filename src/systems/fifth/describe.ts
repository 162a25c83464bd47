import { signed } from "../../game/notation.js";
import type { OpenSheet, Rules, SheetDescription } from "../../game/system.js";
import { fifthText } from "../../text/fifth.js";
import { buildText } from "../../text/fifth-characters.js";
import { COMMA, type Locale, type Text } from "../../text/language.js";
import { bold, type Line } from "../../text/rich.js";
import { sheetText } from "../../text/sheets.js";
import { choiceGroupsOf, isForeignChoice } from "./characters/pools.js";
import { levelsByMilestone } from "./characters/settings.js";
import { powersOf } from "./choices.js";
import { Creature } from "./creature.js";
import { ABILITIES, type Power, SKILLS } from "./entries.js";
import { sumOf } from "./formula.js";
import { levelEarnedBy, XP_FOR_LEVEL } from "./origins.js";
import { bearingOf } from "./record.js";
import { ALONE, bonusFor, passiveScore } from "./resolve/d20.js";
import { castingOf, spellsOf } from "./spellbook.js";
import { checkOf, saveOf, type Test, THIEVES_TOOLS } from "./test-names.js";
import { type Weapon, weaponsOf } from "./weapons.js";
import { shown, titleOf } from "./words.js";

const total = (parts: { dice: string }[]): string => {
  const terms = parts.flatMap(({ dice }) => (/^[\dd+-]+$/.test(dice) ? dice.split(/(?=[+-])/) : dice));
  const fixed = terms.reduce((sum, term) => sum + (Number(term) || 0), 0);
  return sumOf([...terms.filter((term) => Number.isNaN(Number(term))), String(fixed)]);
};

const lasting = (creature: Creature, subject: "attack" | "damage", tags: string[]): { dice: string }[] =>
  creature.modifiers(subject, tags).flatMap(({ value, type }) => (Number(value) && !type ? { dice: value } : []));

/** Gives what an attack comes to with the bonuses that always apply. */
export function totalsFor(
  creature: Creature,
  { power, tags, toHit, toDamage }: Weapon,
): { toHit: string; damage: string[] } {
  return {
    toHit: signed(total([...toHit, ...lasting(creature, "attack", tags)])),
    damage: (power.damage ?? []).map(({ dice }, place) =>
      place ? dice : total([{ dice }, ...toDamage, ...lasting(creature, "damage", tags)]),
    ),
  };
}

function weaponLine(creature: Creature, weapon: Weapon, locale: Locale): string {
  const { toHit, damage } = totalsFor(creature, weapon);
  const typed = damage.map((dice, place) =>
    `${dice} ${shown(weapon.power.damage?.[place]?.type ?? "")[locale]}`.trim(),
  );
  return `${shown(weapon.power.name)[locale]} ${toHit}, ${typed.join(" + ")}`;
}

const withCost = ({ name, cost }: Power): string => (cost === "action" ? name : `${name} (${cost})`);

/** Gives a player a character sheet, and the DM only the names that it needs, since the engine has the numbers. */
export function describe(sheet: OpenSheet, rules: Rules, locale: Locale, forDm: boolean): SheetDescription | undefined {
  const creature = Creature.of({ ...sheet, extra: {} }, rules);
  const { record, statBlock, features, prof } = creature;
  const { build, dying, shapeHp = 0 } = record;
  if (!build && !statBlock)
    return sheet.kind === "character" ? { above: [], below: [fifthText.noClass[locale]], details: {} } : undefined;
  const { labels } = fifthText;
  const name = (words: string): string => shown(words)[locale];
  const comma = COMMA[locale];
  const list = (title: Text, entries: string[], gap = " · "): Line[] =>
    entries.length ? [[bold(title[locale]), ` ${entries.join(gap)}`]] : [];
  const withBonus = (label: string, test: Test): string => `${name(label)} ${signed(bonusFor(ALONE, creature, test))}`;
  const passive = passiveScore(ALONE, creature, checkOf("perception"));
  const scores = ABILITIES.map(
    (one) => `${name(one)} ${creature.score(one)}${forDm ? "" : ` (${signed(creature.mod(one))})`}`,
  );
  const tests = [
    ...Object.keys(SKILLS).map((skill) => [skill, checkOf(skill)] as const),
    ["thieves' tools", THIEVES_TOOLS] as const,
  ];
  const trained = tests.filter(([, test]) => creature.training(test.name).bonus);
  const spells = [...new Set(spellsOf(creature).map((one) => one.name))];
  const unprepared = build?.spellbook.filter((one) => !spells.includes(one)) ?? [];
  const { dc, toHit } = castingOf(creature);
  const casting = spells.length
    ? [
        fifthText.casting(dc, signed(total([...toHit, ...lasting(creature, "attack", ["spell"])])))[locale],
        spells.map(name).join(comma),
      ]
    : [];
  const running = sheet.conditions.flatMap((condition) => bearingOf(condition).spell ?? []);
  const weapons = weaponsOf(creature);
  const chosen = build?.choices.filter((one) => !features.some((feature) => feature.name.toLowerCase() === one)) ?? [];
  const open = (build ? choiceGroupsOf(build) : []).filter(
    ({ name, options, count }) =>
      options.filter((one) => build?.choices.includes(one)).length < count &&
      !(name === "subclass" && chosen.some(isForeignChoice)),
  );
  const state = [
    ...(creature.isShaped ? [fifthText.shaped(sheet.name, shown(statBlock?.name ?? ""), shapeHp)[locale]] : []),
    ...(dying
      ? [
          (dying.stable ? fifthText.stable(sheet.name) : fifthText.dying(sheet.name, dying.successes, dying.failures))[
            locale
          ],
        ]
      : []),
    ...list(labels.running, running.map(name)),
    ...list(labels.open, [...new Set(open.map((group) => name(group.name)))]),
  ];
  const details = {
    defense: undefined,
    level: undefined,
    xp: undefined,
    attacks: [],
    resources: sheet.resources.map((one) => {
      const face = forDm && creature.recharges.get(one.name);
      return face ? { ...one, restoredBy: `(recharges on ${face}+)` } : one;
    }),
    stats: sheet.stats.filter((stat) => !ABILITIES.some((one) => one === stat.name)),
  };
  const nextLevel = XP_FOR_LEVEL[(sheet.level ?? 0) + 1];
  const earned = levelEarnedBy(sheet.xp ?? 0);
  const progress = levelsByMilestone(rules)
    ? buildText.milestones[locale]
    : `${sheetText.labels.xp[locale]} ${sheet.xp ?? 0}${nextLevel ? `/${nextLevel}` : ""}`;
  const title = build
    ? `${titleOf(build)[locale]} · ${progress}${earned > (sheet.level ?? 0) ? ` · ${buildText.earned(earned)[locale]}` : ""}`
    : fifthText.challenge(shown(statBlock?.name ?? ""), `${statBlock?.challenge}`)[locale];
  const numbers = `AC ${creature.ac} · ${labels.speed[locale]} ${creature.speed}`;
  if (forDm) {
    const routine =
      statBlock?.multiattack || Math.max(0, ...creature.modifiers("attacks").map(({ value }) => Number(value)));
    const below = [`${numbers} · passive Perception ${passive}`, ...state];
    const traits = [
      ...list(labels.skills, build ? trained.map(([label]) => label) : [], ", "),
      ...list(
        labels.attacks,
        [...weapons.map(({ power }) => power.name), ...(routine ? [`${routine} a turn`] : [])],
        ", ",
      ),
      ...list(labels.spells, casting),
      ...list(labels.spellbook, unprepared, ", "),
      ...list(buildText.choices, chosen, ", "),
      ...list(
        labels.features,
        [
          ...powersOf(creature).map(withCost),
          ...[
            ...features.filter(({ power, spells }) => !power && !spells),
            ...(statBlock?.traits.filter((one) => !/^(?:Senses|Languages|Multiattack)$/.test(one.name)) ?? []),
          ].map((one) => one.name),
        ],
        ", ",
      ),
    ];
    return { above: [title], below, traits, details };
  }
  const below = [
    `${numbers} · ${name("proficiency")} ${signed(prof)} · ${labels.passive[locale]} ${passive}`,
    ...state,
    scores.slice(0, 3).join(" · "),
    scores.slice(3).join(" · "),
    ...list(
      labels.saves,
      ABILITIES.filter((one) => creature.training(`${one} save`).bonus).map((one) => withBonus(one, saveOf(one))),
    ),
    ...list(
      labels.skills,
      trained.map(([label, test]) => withBonus(label, test)),
    ),
    ...weapons.map((weapon) => `🗡️ ${weaponLine(creature, weapon, locale)}`),
    ...list(labels.spells, casting),
    ...list(labels.spellbook, unprepared.map(name), comma),
    ...list(buildText.choices, chosen.map(name), comma),
    ...list(
      labels.features,
      features.filter((one) => !/ Spells \d$/.test(one.name)).map((one) => name(one.name)),
      comma,
    ),
  ];
  // A companion may be more than it seems, so its stat block is not named.
  return { above: build ? [title] : [], below, details };
}
