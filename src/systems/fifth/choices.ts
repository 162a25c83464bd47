import type { Sheet } from "../../game/sheet.js";
import type { Rules } from "../../game/system.js";
import { Creature } from "./creature.js";
import { ABILITIES, SKILLS } from "./entries.js";
import type { FeaturePower } from "./feature.js";
import { STANDARD_ACTIONS } from "./rows/actions.js";
import { spellsOf } from "./spellbook.js";
import { weaponsOf } from "./weapons.js";

/** Lists the features and the stat block's powers that a creature can use, apart from its attacks. */
export function powersOf({ features, statBlock }: Creature): FeaturePower[] {
  return [
    ...features.flatMap(({ name, power }): FeaturePower[] => (power ? [{ name, cost: "action", ...power }] : [])),
    ...(statBlock?.powers.filter(({ attack, cost }) => !attack || cost !== "attack") ?? []),
  ];
}

const CHOICES = {
  attack: (creature: Creature) => weaponsOf(creature).map(({ power }) => power.name),
  spell: (creature: Creature) => spellsOf(creature).map(({ name }) => name),
  use: (creature: Creature) =>
    [
      ...powersOf(creature).filter(({ joins }) => !joins),
      ...creature.gear.filter(({ power }) => power),
      ...creature.features.filter(
        ({ uses, power, modifiers, freeSpells }) => uses && !power && !modifiers && !freeSpells,
      ),
      ...STANDARD_ACTIONS,
    ].map(({ name }) => name),
  with: (creature: Creature) => [
    ...powersOf(creature).flatMap(({ name, joins }) => (joins && joins !== "spell" ? name : [])),
    "off hand",
    "thrown",
    "ally near",
  ],
  check: () => [...Object.keys(SKILLS), ...ABILITIES, "initiative"],
  save: () => [...ABILITIES, "death"],
};

/** Lists what a sheet can name in an action. */
export function choicesFor(sheet: Sheet, rules: Rules, kind: string): string[] {
  const list = Object.entries(CHOICES).find(([known]) => known === kind)?.[1];
  return [...new Set(list?.(Creature.of(sheet, rules)))];
}
