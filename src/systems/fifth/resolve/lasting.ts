import { nameKey } from "../../../base/strings.js";
import type { Board } from "../../../game/board/board.js";
import { overlaps } from "../../../game/board/grid.js";
import type { Template } from "../../../game/board/templates.js";
import { squaresUnder, templatesOf } from "../../../game/board/templates.js";
import { findNamed } from "../../../game/names.js";
import { isStanding } from "../../../game/sheet.js";
import { englishName } from "../content/names.js";
import { type Creature, tagOf } from "../creature.js";
import type { Spell } from "../entries.js";
import type { Bearing } from "../record.js";
import { bearingOf } from "../record.js";
import { castingOf, scaled } from "../spellbook.js";
import { CONCENTRATING } from "./effects.js";
import { boardOf, placeIn, rangeOf, zoneFor } from "./position.js";
import { resolvePower } from "./power.js";
import type { Resolution } from "./resolution.js";
import type { Use } from "./use.js";

export function castingUse(
  caster: Creature,
  spell: Spell,
  slot: number,
  { choice, edge }: Pick<Use, "choice" | "edge">,
): Use & { power: Spell } {
  const { mod, dc, toHit, level } = castingOf(caster, spell);
  const reach = spell.attack ? [spell.attack.melee ? "melee" : "ranged"] : [];
  const tags = [
    "spell",
    "magical",
    tagOf(spell.name),
    tagOf(spell.school),
    ...reach,
    ...(spell.level ? [] : ["cantrip"]),
  ];
  const chosen = choice && nameKey(englishName(choice));
  const power = scaled(spell, slot, level);
  return {
    user: caster,
    power,
    values: { slot, mod, level },
    tags,
    dc,
    toHit,
    edge,
    choice: chosen,
    duration: spell.duration,
  };
}

/** Finds how a caster keeps a spell going, if they do. */
export const runningOf = ({ sheet }: Creature, spell: string): Bearing | undefined =>
  sheet.conditions.map(bearingOf).find((one) => one.spell === spell);

/** Makes the use by which a lasting spell strikes again. */
export function useAgain(
  caster: Creature,
  spell: Spell,
  running: Bearing,
  given: Pick<Use, "choice" | "edge"> = {},
): Use {
  const use = castingUse(caster, spell, running.values.slot ?? spell.level, {
    ...given,
    choice: given.choice ?? running.choice,
  });
  return { ...use, link: running.link, power: { ...use.power, self: false, leftToDm: false } };
}

/** Puts a lasting area on the board, for as long as its caster has the condition that keeps it going. */
export function layArea(
  resolution: Resolution,
  caster: Creature,
  { name, difficult, concentration }: Spell,
  template: Template,
): void {
  const squares = squaresUnder(boardOf(resolution) as Board, template);
  const condition = concentration ? CONCENTRATING : name;
  resolution.emit({ type: "areaLaid", area: { name, sheetId: caster.id, condition, squares, difficult } });
}

/** An area around its caster is wherever they are, also if it was cast before the fight. */
export function layAuras(resolution: Resolution, caster: Creature): void {
  const [board, token] = [boardOf(resolution), placeIn(resolution, caster)];
  for (const condition of caster.sheet.conditions) {
    const spell = caster.library.spell(bearingOf(condition).spell ?? "");
    const [around, another] =
      board && token && spell?.area && spell.again === "free" && !rangeOf(spell)
        ? templatesOf(board, token, spell.area, 0)
        : [];
    if (spell && around && !another) layArea(resolution, caster, spell, around);
  }
}

/** Strikes a creature with each lasting area that it stands in: once a turn if there is a save, and else at each step. */
export function strikeByAreas(resolution: Resolution, given: Creature, isStep: boolean): void {
  const token = placeIn(resolution, given);
  for (const area of boardOf(resolution)?.areas ?? []) {
    const creature = resolution.now(given);
    const zone =
      token && overlaps(token, area.squares) && isStanding(creature.sheet) && zoneFor(resolution, area, creature);
    const running = zone && runningOf(zone.caster, area.name);
    if (!running || (zone.spell.save ? resolution.usedThisTurn(creature).includes(area.name) : !isStep)) continue;
    const { damage, effects = [] } = zone.spell.save ?? {};
    const isHeld = !damage && effects.length && effects.every(({ name }) => findNamed(creature.sheet.conditions, name));
    if (isHeld) continue;
    if (zone.spell.save) resolution.markUsed(creature, [area.name]);
    resolvePower(resolution, useAgain(zone.caster, zone.spell, running), [creature]);
  }
}
