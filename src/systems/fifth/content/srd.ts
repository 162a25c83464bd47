import { z } from "zod";
import { signed } from "../../../game/notation.js";
import { ABILITIES, FULL_ABILITY_NAMES, type Monster, type Spell } from "../entries.js";
import { SPELL_ROWS } from "../rows/spells.js";
import { ERRATA, MISPRINTS, POWER_ROWS, SPELL_CLASSES } from "./errata.js";
import { readMonster } from "./monster.js";
import { readPackage } from "./package.js";

import { applying, readSpell } from "./spell.js";
import { type Block, compact, type Feature } from "./wording.js";

const named = z.looseObject({ name: z.string() });
const features = z.array(z.object({ name: z.string(), desc: z.string() })).default([]);
const words = z.array(z.string());

const monsterSchema = z.object({
  name: z.string(),
  size: z.string(),
  type: z.string(),
  armor_class: z.number(),
  hit_points: z.number(),
  speed: z.record(z.string(), z.union([z.string(), z.boolean()])),
  ...(Object.fromEntries(FULL_ABILITY_NAMES.map((score) => [score, z.number()])) as Record<
    (typeof FULL_ABILITY_NAMES)[number],
    z.ZodNumber
  >),
  proficiencies: z.array(z.object({ name: z.string(), value: z.number() })),
  damage_vulnerabilities: words,
  damage_resistances: words,
  damage_immunities: words,
  condition_immunities: z.array(named),
  senses: z.record(z.string(), z.union([z.string(), z.number()])),
  languages: z.string(),
  challenge_rating: z.number(),
  special_abilities: features,
  actions: features,
  reactions: features,
  legendary_actions: features,
});

const spellSchema = z.object({
  name: z.string(),
  level: z.number(),
  school: named,
  classes: z.array(named),
  casting_time: z.string(),
  range: z.string(),
  components: words,
  material: z.string().optional(),
  duration: z.string(),
  ritual: z.boolean(),
  concentration: z.boolean(),
  desc: words,
  higher_level: words.default([]),
});

function corrected(name: string, text: string): string {
  const [wrong, right] = ERRATA[name]?.words ?? ["", ""];
  return MISPRINTS.reduce((all, [misprint, meant]) => all.replace(misprint, meant), text).replace(wrong, right);
}

function monsterBlock(entry: z.infer<typeof monsterSchema>): Block {
  const bonuses = (prefix: string): string =>
    entry.proficiencies
      .filter(({ name }) => name.startsWith(prefix))
      .map(({ name, value }) => `${name.slice(prefix.length)} ${signed(value)}`)
      .join(", ");
  // The package has "Blinded" a second time wherever the SRD has "Deafened".
  const conditions = entry.condition_immunities.map(({ name }, index, all) =>
    all.findIndex((one) => one.name === name) < index ? "Deafened" : name,
  );
  const listed = (record: object): string =>
    Object.entries(record)
      .map((pair) => pair.join(" ").replace("_", " "))
      .join(", ");
  const section = (section: Feature["section"], list: z.infer<typeof features>): Feature[] =>
    list.flatMap(({ name, desc }) => {
      // The package keeps a dragon's two breaths inside one action, where a GM's block gives each a line of its own.
      const [text = "", ...options] = corrected(entry.name, desc).split(/\n(\w+ Breath)\. /);
      const breaths = options.flatMap((name, index) =>
        index % 2 ? [] : [{ section, name, text: options[index + 1] ?? "" }],
      );
      return [{ section, name: corrected(entry.name, name), text }, ...breaths];
    });
  return {
    name: entry.name,
    subtitle: `${entry.size} ${entry.type}`,
    fields: {
      "armor class": String(entry.armor_class),
      "hit points": String(entry.hit_points),
      speed: listed(entry.speed),
      ...Object.fromEntries(FULL_ABILITY_NAMES.map((score, index) => [ABILITIES[index], String(entry[score])])),
      "saving throws": bonuses("Saving Throw: "),
      skills: bonuses("Skill: "),
      vulnerabilities: entry.damage_vulnerabilities.join("; "),
      resistances: entry.damage_resistances.join("; "),
      immunities: [...entry.damage_immunities, conditions.join(", ")].join("; "),
      senses: listed(entry.senses),
      languages: entry.languages,
      challenge: String(entry.challenge_rating),
      ...ERRATA[entry.name]?.fields,
    },
    features: [
      ...section("trait", entry.special_abilities),
      ...section("action", entry.actions),
      ...section("reaction", entry.reactions),
      ...section("legendary", entry.legendary_actions),
    ],
  };
}

const listingSchema = spellSchema.pick({ name: true, level: true, classes: true });

const classesOf = ({ name, classes }: z.infer<typeof listingSchema>): string =>
  SPELL_CLASSES[name] ?? classes.map((one) => one.name).join(", ");

export const srdSpellList = (): Pick<Spell, "name" | "level" | "classes">[] =>
  readPackage("spells", listingSchema).map((entry) => ({
    ...entry,
    classes: classesOf(entry).toLowerCase().split(", "),
  }));

function spellBlock(entry: z.infer<typeof spellSchema>): Block {
  return {
    name: entry.name,
    subtitle: `Level ${entry.level} ${entry.school.name}${entry.ritual ? " (ritual)" : ""}`,
    fields: {
      "casting time": entry.casting_time,
      range: entry.range,
      components: entry.components.join(", ") + (entry.material ? ` (${entry.material})` : ""),
      duration: `${entry.concentration ? "Concentration, " : ""}${entry.duration}`,
      classes: classesOf(entry),
    },
    features: [...entry.desc, ...entry.higher_level].map((text) => ({
      section: "other",
      name: "",
      text: corrected(entry.name, text),
    })),
  };
}

/** An entry is read when it is first asked for, since reading them all would keep every table waiting. */
export interface Unread<Entry> {
  name: string;
  read(): Entry | undefined;
}

/** A look-up shows the block, which is the entry as it is worded. */
type Shelved<Entry> = Unread<Entry> & { block(): Block };

function shelf<Entry>(
  file: string,
  blockOf: (raw: unknown) => Block,
  read: (block: Block) => Entry | undefined,
): () => Shelved<Entry>[] {
  let entries: Shelved<Entry>[] | undefined;
  return () => {
    entries ??= readPackage(file, named).map((raw) => {
      let entry: Entry | undefined;
      return { name: raw.name, block: () => blockOf(raw), read: () => (entry ??= read(blockOf(raw))) };
    });
    return entries;
  };
}

/** What the SRD leaves to the DM is marked on its entries, and is no problem of a campaign's. */
const ignore = (): void => {};

export const srdMonsters = shelf<Monster>("monsters", (raw) => monsterBlock(monsterSchema.parse(raw)), withErrata);

function withErrata(block: Block): Monster | undefined {
  const monster = readMonster(block, ignore);
  if (!monster) return undefined;
  const { legendaryLike, multiattack = monster.multiattack } = ERRATA[monster.name] ?? {};
  const like = srdMonsters()
    .find(({ name }) => name === legendaryLike)
    ?.read();
  const borrowed = monster.legendaryActions ? [] : (like?.powers.filter(({ cost }) => cost === "legendary") ?? []);
  const powers = [...monster.powers, ...borrowed].map((power) => {
    const row = POWER_ROWS[`${monster.name}: ${power.name}`] ?? POWER_ROWS[power.name];
    return compact({ ...power, ...row?.(power) });
  });
  const { legendaryActions, legendaryResistance } = like ?? monster;
  return compact({ ...monster, multiattack, powers, legendaryActions, legendaryResistance });
}

export const srdSpells = shelf<Spell>("spells", (raw) => spellBlock(spellSchema.parse(raw)), withRow);

function withRow(block: Block): Spell | undefined {
  const spell = readSpell(block, ignore)?.spell;
  const row = spell && SPELL_ROWS[spell.name];
  if (!row) return spell;
  const { modifiers, effect, ...fields } = row;

  const settled = compact({ ...spell, leftToDm: false, ...fields });
  return modifiers === undefined ? settled : applying(settled, { name: spell.name, ...effect });
}
