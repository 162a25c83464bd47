import { oneLine, plainKey } from "../../../base/strings.js";
import type { Converted, Importer } from "../../../game/importer.js";
import { findNamed } from "../../../game/names.js";
import { showResource } from "../../../game/notation.js";
import type { Patch } from "../../../game/patch.js";
import { MAX_ON_SHEET, type Sheet } from "../../../game/sheet.js";
import type { Rules } from "../../../game/system.js";
import { Creature } from "../creature.js";
import { totalsFor } from "../describe.js";
import { ABILITIES, SKILLS } from "../entries.js";
import { castingOf, spellsOf } from "../spellbook.js";
import { weaponsOf } from "../weapons.js";
import { titleOf } from "../words.js";
import { fromBeyond } from "./beyond.js";
import { fit, recognises } from "./fit.js";
import { fromForm } from "./form.js";
import { fromFoundry } from "./foundry.js";

/** Works out every number once, for a table that has no classes and adds its stats to rolls. */
function totalsOf(sheet: Sheet, rules: Rules): Patch {
  const creature = Creature.of(sheet, rules);
  const { build } = creature.record;
  const skills = Object.entries(SKILLS).map(([skill, ability]) => [
    skill,
    creature.mod(ability) + creature.training(skill).bonus,
  ]);
  const saves = ABILITIES.filter((one) => creature.isTrained(`${one} save`)).map((one) => [
    `${one} save`,
    creature.mod(one) + creature.prof,
  ]);
  const attacks = weaponsOf(creature).map((weapon) => {
    const { toHit, damage } = totalsFor(creature, weapon);
    return [weapon.power.name, `${toHit}, ${damage.join("+")}`];
  });
  const spells = [...new Set(spellsOf(creature).map(({ name }) => name))];
  const features = [
    ...(build?.choices ?? []).filter((one) => !findNamed(creature.features, one)),
    ...creature.features.map(({ name }) => name),
    ...[sheet.extra.features ?? []].flat(),
  ];
  const casting = spells.length && { spells, spell_save_dc: castingOf(creature).dc };
  return {
    hp: sheet.hp,
    max_hp: sheet.maxHp,
    level: sheet.level,
    defense: creature.ac,
    stats: {
      ...Object.fromEntries(ABILITIES.map((one) => [one, creature.mod(one)])),
      prof: creature.prof,
      initiative: creature.mod("dex") + creature.training("initiative").bonus,
      ...Object.fromEntries([...saves, ...skills]),
    },
    attacks: Object.fromEntries(attacks.slice(0, MAX_ON_SHEET.attacks)),
    resources: Object.fromEntries(sheet.resources.map((one) => [one.name, showResource(one)])),
    about: sheet.about || (build && titleOf(build)[rules.locale ?? "en"]),
    extra: { ...sheet.extra, speed: creature.speed, ...casting, ...(features.length && { features }) },
  };
}

/** A tool's list of characters is easier to read with "Randal (Human Fighter)" in it, but he is called Randal. */
function withSpokenName(converted: Converted): Converted {
  const { name, race, class: classes } = converted.character;
  const [, spoken, label] = /^(.+?) ?[([（]([^()[\]（）]+)[)\]）]$/.exec(oneLine(String(name))) ?? [];
  const wordsIn = (value: unknown): string[] => plainKey(String(value ?? "")).match(/\p{L}+/gu) ?? [];
  const repeated = [...wordsIn([race, classes]), "level", "lvl", "lv"];
  const isLabel = wordsIn(label).some((word) => repeated.includes(word));
  return isLabel ? { ...converted, character: { ...converted.character, name: spoken } } : converted;
}

export const importer: Importer<Rules> = {
  convert({ json, fields }) {
    const converted = fields ? fromForm(fields) : (fromBeyond(json) ?? fromFoundry(json));
    return converted && withSpokenName(converted);
  },
  recognises,
  fit,
  totalsOf,
};
