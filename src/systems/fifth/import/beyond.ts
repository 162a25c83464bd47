import { z } from "zod";
import { modifierOf } from "../../../game/abilities.js";
import type { Converted } from "../../../game/importer.js";
import { importText } from "../../../text/importing.js";
import { refuse } from "../../../text/refusal.js";
import { hitDieOf, slotName } from "../derived.js";
import { ABILITIES, type Ability, SKILLS } from "../entries.js";
import { proficiencyAt } from "../formula.js";
import { pactSlotsOf } from "../origins.js";
import { BASE_DC } from "../spellbook.js";
import { abilityNamed } from "../words.js";
import {
  attacksWith,
  casterLevelOf,
  flag,
  given,
  keyword,
  listOf,
  maybe,
  name,
  note,
  number,
  numeral,
  part,
  slotsAt,
  sum,
  usesLeft,
  words,
} from "./common.js";

// D&D Beyond's JSON holds choices and modifiers, from which its own pages work out every total.

const CONDITIONS =
  "blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed petrified poisoned prone restrained stunned unconscious".split(
    " ",
  );
const ARMOR = { medium: 2, heavy: 3, shield: 4 };
/** These are the kinds of value that a player can set by hand. */
const SET = { ac: 1, acBonuses: [2, 3], skill: 26 };
const SKILL_RANKS = { proficiency: 3, expertise: 4 };
const SHORT_REST = 1;
const RANGED = 2;
/** A character who levels by milestones keeps whatever XP they had before. */
const BY_MILESTONES = 1;
const ADDS_PROFICIENCY = 1;

const modifier = z.object({
  type: keyword,
  subType: keyword,
  value: number,
  statId: number,
  bonusTypes: listOf(number),
  componentId: number,
  restriction: keyword,
  availableToMulticlass: maybe(z.boolean()),
});
type Modifier = z.output<typeof modifier>;

const named = z.object({ definition: z.object({ name }) }).transform(({ definition }) => definition.name);
const spell = z.object({ definition: z.object({ name, level: number }), prepared: flag, alwaysPrepared: flag });
const bySource = <Schema extends z.ZodType>(schema: Schema) =>
  part({ race: listOf(schema), class: listOf(schema), background: listOf(schema), feat: listOf(schema) });
const scores = listOf(z.object({ id: number, value: given }));
const slots = listOf(z.object({ level: number, used: number }));
const feature = z.object({ id: number, name, requiredLevel: number, hideInSheet: flag });
const features = listOf(z.object({ definition: feature }).transform(({ definition }) => definition));
const casting = { name, spellCastingAbilityId: number, canCastSpells: flag };

const characterSchema = z.object({
  name,
  baseHitPoints: number,
  bonusHitPoints: number,
  overrideHitPoints: given,
  removedHitPoints: number,
  temporaryHitPoints: number,
  currentXp: number,
  preferences: part({ progressionType: number }),
  stats: scores,
  bonusStats: scores,
  overrideStats: scores,
  race: part({ fullName: name, racialTraits: features, weightSpeeds: part({ normal: part({ walk: number }) }) }),
  background: part({ definition: part({ name }), customBackground: part({ name }) }),
  classes: listOf(
    z.object({
      level: number,
      isStartingClass: flag,
      hitDiceUsed: number,
      definition: part({
        ...casting,
        spellRules: part({ multiClassSpellSlotDivisor: number, levelSpellSlots: listOf(listOf(number)) }),
      }),
      subclassDefinition: part(casting),
      classFeatures: features,
    }),
  ),
  feats: listOf(named),
  options: bySource(named),
  modifiers: bySource(modifier),
  spells: bySource(spell),
  classSpells: listOf(z.object({ spells: listOf(spell) })),
  spellSlots: slots,
  pactMagic: slots,
  actions: bySource(
    z.object({
      name,
      limitedUse: z.object({
        maxUses: number,
        numberUsed: number,
        resetType: number,
        statModifierUsesId: number,
        useProficiencyBonus: flag,
      }),
    }),
  ),
  inventory: listOf(
    z.object({
      quantity: number,
      equipped: flag,
      isAttuned: flag,
      definition: z.object({
        name,
        canAttune: flag,
        isConsumable: flag,
        armorClass: number,
        armorTypeId: number,
        attackType: number,
        damage: part({ diceString: keyword }),
        properties: listOf(z.object({ name: keyword })),
        grantedModifiers: listOf(modifier),
      }),
    }),
  ),
  customItems: listOf(z.object({ name, quantity: number })),
  currencies: part({ pp: number, gp: number, ep: number, sp: number, cp: number }),
  characterValues: listOf(z.object({ typeId: number, valueId: number, value: numeral })),
  conditions: listOf(z.object({ id: number, level: number })),
  traits: part({ personalityTraits: words, ideals: words, bonds: words, flaws: words }),
  notes: part({ backstory: words }),
});
type Character = z.output<typeof characterSchema>;

const markSchema = z.object({ baseHitPoints: numeral, stats: z.array(z.unknown()), classes: z.array(z.unknown()) });
const errorSchema = z.object({ success: z.literal(false), message: z.string() });

const ownerOf = ({ classes }: Character, { componentId }: Modifier): Character["classes"][number] | undefined =>
  classes.find(({ classFeatures }) => classFeatures.some(({ id }) => id === componentId));

/** Lists the modifiers that count. The file also has those of later levels, and of items that are only carried. */
function modifiersOf(character: Character): Modifier[] {
  const { modifiers, inventory, feats } = character;
  const hasScoresFromBackground = feats.some((feat) => /. Ability Score (?:Improvement|Increase)s?\W*$/i.test(feat));
  const isEarned = (one: Modifier): boolean => {
    const owner = ownerOf(character, one);
    const { requiredLevel = 0 } = owner?.classFeatures.find(({ id }) => id === one.componentId) ?? {};
    const isFirstClassOnly = one.type === "proficiency" && one.availableToMulticlass === false;
    return !owner || (requiredLevel <= owner.level && (owner.isStartingClass || !isFirstClassOnly));
  };
  const inUse = inventory.filter(
    ({ equipped, isAttuned, definition }) =>
      equipped && !definition.isConsumable && (isAttuned || !definition.canAttune),
  );
  return [
    ...modifiers.race.filter(({ subType }) => !hasScoresFromBackground || !subType.endsWith("-score")),
    ...modifiers.class.filter(isEarned),
    ...modifiers.background,
    ...modifiers.feat,
    ...inUse.flatMap(({ definition }) => definition.grantedModifiers),
  ];
}

class Totals {
  readonly modifiers: Modifier[];
  readonly level: number;
  readonly prof: number;
  readonly scores: Record<Ability, number>;

  constructor(readonly character: Character) {
    this.modifiers = modifiersOf(character);
    this.level = sum(character.classes.map(({ level }) => level));
    this.prof = proficiencyAt(this.level);
    const scores = ABILITIES.map((ability, place) => [ability, this.#score(ability, place + 1)]);
    this.scores = Object.fromEntries(scores);
  }

  all(type: string, subType: string): Modifier[] {
    return this.modifiers.filter((one) => one.type === type && one.subType === subType);
  }

  /** Gives the modifier of the ability with this id, and 0 for none. */
  mod(id: number): number {
    const ability = ABILITIES[id - 1];
    return ability ? modifierOf(this.scores[ability]) : 0;
  }

  bonus(subType: string): number {
    const amountOf = ({ value, statId, bonusTypes }: Modifier): number =>
      value + this.mod(statId) + (bonusTypes.includes(ADDS_PROFICIENCY) ? this.prof : 0);
    return sum(this.all("bonus", subType).map((one) => (one.restriction ? 0 : amountOf(one))));
  }

  #score(ability: Ability, id: number): number {
    const { stats, bonusStats, overrideStats } = this.character;
    const [base = 10, added = 0, override] = [stats, bonusStats, overrideStats].map(
      (list) => list.find((one) => one.id === id)?.value,
    );
    const own = this.modifiers.filter(
      ({ subType }) => abilityNamed(subType.replace(/-score$/, "")) === ability && subType.endsWith("-score"),
    );
    const values = (type: string): number[] => own.filter((one) => one.type === type).map(({ value }) => value);
    const raised = this.all("bonus", "ability-score-maximum").filter(({ statId }) => statId === id);
    const most = Math.max(base, 20 + sum(raised.map(({ value }) => value)));
    return override || Math.max(Math.min(most, base + sum(values("bonus"))) + added, ...values("set"));
  }

  get maxHp(): number {
    const { character, level } = this;
    const perLevel = this.all("bonus", "hit-points-per-level").map(
      (one) => one.value * (ownerOf(character, one)?.level ?? level),
    );
    const derived = character.baseHitPoints + modifierOf(this.scores.con) * level + sum(perLevel);
    return Math.max(1, (character.overrideHitPoints || derived) + character.bonusHitPoints);
  }

  get ac(): number {
    const { inventory, characterValues } = this.character;
    const worn = inventory
      .filter(({ equipped, definition }) => equipped && definition.armorTypeId)
      .map(({ definition }) => definition);
    const dex = modifierOf(this.scores.dex);
    const mostInMedium = Math.max(2, ...this.all("set", "ac-max-dex-armored-modifier").map(({ value }) => value));
    const dexIn = { [ARMOR.medium]: Math.min(dex, mostInMedium), [ARMOR.heavy]: 0 };
    const suits = worn.filter(({ armorTypeId }) => armorTypeId !== ARMOR.shield);
    const natural = this.all("set", "unarmored-armor-class").map(({ value, statId }) => value + this.mod(statId));
    const bareDex = this.all("ignore", "unarmored-dex-ac-bonus").length ? 0 : dex;
    const body = suits.length
      ? Math.max(...suits.map((one) => one.armorClass + (dexIn[one.armorTypeId] ?? dex))) +
        this.bonus("armored-armor-class")
      : 10 + bareDex + Math.max(0, ...natural) + this.bonus("unarmored-armor-class");
    const shield = Math.max(0, ...worn.filter((one) => !suits.includes(one)).map(({ armorClass }) => armorClass));
    const added = characterValues.filter(({ typeId }) => SET.acBonuses.includes(typeId)).map(({ value }) => value);
    const override = characterValues.find(({ typeId }) => typeId === SET.ac)?.value;
    return override || body + shield + this.bonus("armor-class") + sum(added);
  }

  trained(type: keyof typeof SKILL_RANKS): string[] {
    const byHand = this.character.characterValues.filter(
      ({ typeId, value }) => typeId === SET.skill && value === SKILL_RANKS[type],
    );
    return [
      ...this.modifiers.filter((one) => one.type === type).map(({ subType }) => subType.replaceAll("-", " ")),
      // Skills are numbered from 2, in the order of our table.
      ...byHand.flatMap(({ valueId }) => Object.keys(SKILLS)[valueId - 2] ?? []),
    ];
  }
}

function resourcesOf(totals: Totals): Record<string, string> {
  const { classes, spellSlots, pactMagic, actions } = totals.character;
  const casters = classes.filter(
    ({ definition, subclassDefinition }) =>
      (definition.canCastSpells || subclassDefinition.canCastSpells) && !/warlock|blood hunter/i.test(definition.name),
  );
  const spentAt = (level: number): number => spellSlots.find((one) => one.level === level)?.used ?? 0;
  const [lone] = casters.length === 1 ? casters : [];
  const own = lone?.definition.spellRules.levelSpellSlots[lone.level];
  const shares = casters.map(
    ({ level, definition }) => level / (definition.spellRules.multiClassSpellSlotDivisor || 1),
  );
  const uses = Object.values(actions)
    .flat()
    .flatMap(({ name, limitedUse: use }) => {
      const added = totals.mod(use.statModifierUsesId) + (use.useProficiencyBonus ? totals.prof : 0);
      const max = Math.max(use.statModifierUsesId ? 1 : 0, use.maxUses + added);
      return max > 0 ? [[name, usesLeft(max, use.numberUsed, use.resetType === SHORT_REST ? "short" : "long")]] : [];
    });
  const pact = pactSlotsOf(classes.map(({ definition, level }) => ({ name: definition.name.toLowerCase(), level })));
  return {
    ...(own
      ? Object.fromEntries(own.flatMap((max, i) => (max ? [[slotName(i + 1), usesLeft(max, spentAt(i + 1))]] : [])))
      : slotsAt(casterLevelOf(shares), spentAt)),
    ...(pact && {
      [slotName(pact.level, true)]: usesLeft(pact.count, sum(pactMagic.map(({ used }) => used)), "short"),
    }),
    ...Object.fromEntries(uses),
  };
}

function convert(character: Character): Converted {
  const totals = new Totals(character);
  const { race, background, inventory, traits } = character;
  const classes = character.classes.toSorted((a, b) => Number(b.isStartingClass) - Number(a.isStartingClass));
  const listed = character.classSpells.flatMap(({ spells }) => spells);
  // Someone who knows their spells has none of them marked as prepared.
  const ready = character.classSpells.flatMap(({ spells }) =>
    spells.filter(
      (one) => one.prepared || one.alwaysPrepared || !one.definition.level || !spells.some(({ prepared }) => prepared),
    ),
  );
  const castingId = classes
    .flatMap((one) => [one.definition, one.subclassDefinition])
    .find(({ canCastSpells }) => canCastSpells)?.spellCastingAbilityId;
  const arms = inventory.map(({ definition: { name, damage, attackType, properties, grantedModifiers } }) => ({
    name,
    dice: attackType ? damage.diceString : "",
    plus: sum(grantedModifiers.filter(({ subType }) => subType === "magic").map(({ value }) => value)),
    isRanged: attackType === RANGED,
    isFinesse: properties.some(({ name }) => name === "finesse"),
  }));
  const spent: Record<string, number> = {};
  for (const { definition, hitDiceUsed } of classes) {
    const die = `hit dice d${hitDieOf(definition.name)}`;
    spent[die] = (spent[die] ?? 0) + hitDiceUsed;
  }
  const earned = [
    ...race.racialTraits,
    ...classes.flatMap((one) => one.classFeatures.filter(({ requiredLevel }) => requiredLevel <= one.level)),
  ];
  const speeds = ["speed", "speed-walking"].map((one) => totals.bonus(one));
  return {
    character: {
      name: character.name,
      race: race.fullName,
      class: classes.map(({ definition, level }) => `${definition.name} ${level}`),
      subclass: classes.flatMap(({ subclassDefinition }) => subclassDefinition.name || []),
      xp: (character.preferences.progressionType !== BY_MILESTONES && character.currentXp) || undefined,
      abilities: totals.scores,
      hp: Math.max(0, totals.maxHp - character.removedHitPoints),
      max_hp: totals.maxHp,
      temp_hp: character.temporaryHitPoints,
      defense: totals.ac,
      base_speed: race.weightSpeeds.normal.walk ? race.weightSpeeds.normal.walk + sum(speeds) : undefined,
      initiative:
        modifierOf(totals.scores.dex) +
        totals.bonus("initiative") +
        (totals.all("proficiency", "initiative").length ? totals.prof : 0),
      spell_save_dc: castingId
        ? BASE_DC + totals.prof + totals.mod(castingId) + totals.bonus("spell-save-dc")
        : undefined,
      proficiencies: totals.trained("proficiency"),
      expertise: totals.trained("expertise"),
      spells: [...ready, ...Object.values(character.spells).flat()].map(({ definition }) => definition.name),
      spellbook: listed.filter(({ definition }) => definition.level).map(({ definition }) => definition.name),
      resources: resourcesOf(totals),
      spent,
      attacks: attacksWith(arms, totals.scores.dex > totals.scores.str),
      items: [
        ...inventory.map(({ definition, quantity }) => ({ name: definition.name, quantity })),
        ...character.customItems,
      ],
      coins: character.currencies,
      conditions: character.conditions.flatMap(({ id, level }) => {
        const condition = CONDITIONS[id - 1];
        return condition === "exhaustion" ? `exhaustion ${level || 1}` : (condition ?? []);
      }),
      feats: character.feats,
      features: [
        ...Object.values(character.options).flat(),
        ...earned.filter((one) => !one.hideInSheet).map((one) => one.name),
      ],
      background: background.definition.name || background.customBackground.name,
      languages: totals.modifiers.filter(({ type }) => type === "language").map(({ subType }) => subType),
      personality: note(...Object.values(traits)),
      backstory: note(character.notes.backstory),
    },
    leftOut: [importText.parts.notesAndLooks, importText.people],
  };
}

export function fromBeyond(json: unknown): Converted | undefined {
  // This is what the site answers for a character that is not public.
  if (errorSchema.safeParse(json).success) refuse(importText.howToGet);
  const found = [json, Object(json).data, Object(json).character].find((one) => markSchema.safeParse(one).success);
  return found && convert(characterSchema.parse(found));
}
