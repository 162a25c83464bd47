import { plainKey } from "../../../base/strings.js";
import type { Sheet } from "../../../game/sheet.js";
import type { ActionContext, Combat } from "../../../game/system.js";
import { fifthText } from "../../../text/fifth.js";
import { fifthCombatText } from "../../../text/fifth-combat.js";
import type { Text } from "../../../text/language.js";
import { joinTexts } from "../../../text/language.js";
import { hasMap } from "../characters/settings.js";
import { Creature } from "../creature.js";
import type { Size } from "../entries.js";
import { isDying } from "../resolve/dying.js";
import { actionsOf, spentBy } from "../resolve/economy.js";
import { boardOf, feetLeft, isUnseen } from "../resolve/position.js";
import { reactionsOf } from "../resolve/reactions.js";
import { Resolution } from "../resolve/resolution.js";
import { shown } from "../words.js";
import { optionsFor } from "./options.js";
import { isTurnOver } from "./repertoire.js";
import { deathSaveOf, flee, legendaryActions, plan, witsOf } from "./tactics.js";

const SQUARES: Record<Size, number> = { tiny: 1, small: 1, medium: 1, large: 2, huge: 3, gargantuan: 4 };

/** Weighing a choice throws no die. */
const pondering = (context: ActionContext): Resolution => new Resolution(context, () => 1);

const about =
  <Result, More extends unknown[]>(work: (resolution: Resolution, creature: Creature, ...more: More) => Result) =>
  (context: ActionContext, sheet: Sheet, ...more: More): Result =>
    work(pondering(context), Creature.of(sheet, context.rules), ...more);

function describeTurn(resolution: Resolution, creature: Creature): Text {
  const { successes = 0, failures = 0 } = creature.record.dying ?? {};
  if (isDying(creature)) return fifthText.dying(creature.name, successes, failures);
  const { actions, attacks, bonus } = spentBy(resolution, creature);
  const { hp, maxHp } = creature.sheet;
  const parts = [
    `HP ${hp}/${maxHp}`,
    ...(creature.tags.has("is-prone") ? [shown("prone")] : []),
    ...(actions < actionsOf(creature) ? [shown("action")] : []),
    ...(attacks ? [fifthCombatText.attacksLeft(attacks)] : []),
    ...(bonus ? [] : [shown("bonus")]),
    ...(boardOf(resolution) ? [fifthCombatText.feetLeft(feetLeft(resolution, creature))] : []),
  ];
  return joinTexts(parts, " · ");
}

export const combat: Combat = {
  plan: about((resolution, creature, targets: Sheet[]) =>
    plan(
      resolution,
      creature,
      targets.flatMap(({ id }) => resolution.byId(id) ?? []),
    ),
  ),
  options: about(optionsFor),
  flee: about(flee),
  isTurnOver: about(isTurnOver),
  describeTurn: about(describeTurn),
  idle: about((_, creature) => [
    deathSaveOf(creature),
    { action: "use", input: { who: creature.name, what: "Dodge" } },
  ]),
  between: (context) => legendaryActions(pondering(context)),
  witsOf: (sheet, rules) => witsOf(Creature.of(sheet, rules)),
  isOut: (sheet, rules) => Creature.of(sheet, rules).tags.has("is-petrified"),
  isHelpless: (sheet, rules) => Creature.of(sheet, rules).has("cannot", "act"),
  hasTurnWhileDown: (sheet, rules) => isDying(Creature.of(sheet, rules)),
  reactionsOf: (sheet, rules) => reactionsOf(Creature.of(sheet, rules)),
  figureOf(sheet, rules) {
    const creature = Creature.of(sheet, rules);
    const { statBlock, classes, size } = creature;
    const looks = statBlock ? [statBlock.name, statBlock.type] : [...classes.map(({ name }) => name), sheet.name];
    return hasMap(rules) ? { size: SQUARES[size], looks: looks.map(plainKey), unseen: isUnseen(creature) } : undefined;
  },
};
