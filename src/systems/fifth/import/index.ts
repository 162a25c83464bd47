import type { Importer } from "../../../game/importer.js";
import { showResource } from "../../../game/notation.js";
import type { Patch } from "../../../game/patch.js";
import { MAX_ON_SHEET, type Sheet } from "../../../game/sheet.js";
import type { Rules } from "../../../game/system.js";
import { Creature } from "../creature.js";
import { totalsFor } from "../describe.js";
import { ABILITIES, SKILLS } from "../entries.js";
import { spellsOf } from "../spellbook.js";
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
  const attacks = weaponsOf(creature).map((weapon) => {
    const { toHit, damage } = totalsFor(creature, weapon);
    return [weapon.power.name, `${toHit}, ${damage.join("+")}`];
  });
  const spells = [...new Set(spellsOf(creature).map(({ name }) => name))];
  const features = [
    ...(build?.choices ?? []),
    ...creature.features.map(({ name }) => name),
    ...[sheet.extra.features ?? []].flat(),
  ];
  return {
    hp: sheet.hp,
    max_hp: sheet.maxHp,
    level: sheet.level,
    defense: creature.ac,
    stats: {
      ...Object.fromEntries(ABILITIES.map((one) => [one, creature.mod(one)])),
      prof: creature.prof,
      initiative: creature.mod("dex") + creature.training("initiative").bonus,
      ...Object.fromEntries(skills),
    },
    attacks: Object.fromEntries(attacks.slice(0, MAX_ON_SHEET.attacks)),
    resources: Object.fromEntries(sheet.resources.map((one) => [one.name, showResource(one)])),
    about: sheet.about || (build && titleOf(build)[rules.locale ?? "en"]),
    extra: { ...sheet.extra, ...(spells.length && { spells }), ...(features.length && { features }) },
  };
}

export const importer: Importer<Rules> = {
  convert: ({ json, fields }) => (fields ? fromForm(fields) : (fromBeyond(json) ?? fromFoundry(json))),
  recognises,
  fit,
  totalsOf,
};
