import { edit, sheetTool } from "../../game/actions/edit.js";
import { skipAway } from "../../game/actions/fight.js";
import { die, revive } from "../../game/actions/hit-points.js";
import { adjust, provide, track } from "../../game/actions/numbers.js";
import { judgeHigh, roll } from "../../game/actions/roll.js";
import { split } from "../../game/actions/split.js";
import { deadline, time } from "../../game/actions/time.js";
import { pay } from "../../game/actions/trade.js";
import { findNamed } from "../../game/names.js";
import { numberField, type Sheet } from "../../game/sheet.js";
import type { GameSystem, Rules } from "../../game/system.js";
import { text } from "../../text/language.js";
import { check } from "./actions/answer.js";
import { attack } from "./actions/attack.js";
import { cast } from "./actions/cast.js";
import { fight } from "./actions/fight.js";
import { give } from "./actions/give.js";
import { condition, damage, heal } from "./actions/hazards.js";
import { move } from "./actions/move.js";
import { openOffer, rest } from "./actions/rest.js";
import { spawn } from "./actions/spawn.js";
import { use } from "./actions/use.js";
import { character, levelUp } from "./characters/actions.js";
import { menus } from "./characters/menus.js";
import { SETTINGS } from "./characters/settings.js";
import { draftNeedsGm } from "./characters/standing.js";
import { choicesFor } from "./choices.js";
import { combat } from "./combat/index.js";
import { libraryOf } from "./content/library.js";
import { localName } from "./content/names.js";
import { rulebook } from "./content/rulebook.js";
import { Creature } from "./creature.js";
import { describe } from "./describe.js";
import { importer } from "./import/index.js";
import { settle } from "./resolve/aftermath.js";
import { rollTest } from "./resolve/d20.js";
import { Resolution } from "./resolve/resolution.js";
import { exportKeys, shape } from "./shape.js";
import { SIGNS } from "./signs.js";
import { INITIATIVE, testNamed } from "./test-names.js";
import { VERBS } from "./typed/verbs.js";
import { shown } from "./words.js";

/** In dice, an ability stands for its modifier, and a skill for its whole bonus. */
function numberOf(sheet: Sheet, name: string, rules: Rules): number | undefined {
  const creature = Creature.of(sheet, rules);
  const field = numberField(name);
  if (field) return field === "defense" ? creature.ac : sheet[field];
  if (/^(?:prof|proficiency|pb)$/i.test(name)) return creature.prof;
  const test =
    name.includes(" ") && !/^(?:sleight of hand|animal handling|\w+ save)$/i.test(name) ? undefined : testNamed(name);
  if (test?.ability) return creature.mod(test.ability) + creature.training(test.name).bonus;
  return findNamed(sheet.stats, name)?.value ?? findNamed(sheet.resources, name)?.left;
}

/** Fifth edition plays SRD 5.1. The DM names things, and the engine has their numbers. */
export const fifth: GameSystem = {
  name: "5e",
  title: text("5e (fifth edition)", "第五版", "第五版"),
  folder: "fifth",
  actions: [
    ...[
      check,
      attack,
      cast,
      use,
      move,
      spawn,
      fight,
      damage,
      heal,
      condition,
      rest,
      roll,
      pay,
      split,
      give,
      track,
      time,
      deadline,
      sheetTool,
    ],
    ...[character, levelUp, adjust, provide, die, revive, edit, skipAway],
  ],
  openOffer,
  attackDie: "1d20",
  numberOf,
  judge: judgeHigh,
  initiative: (sheet, chance, context) =>
    rollTest(new Resolution(context, chance), Creature.of(sheet, context.rules), INITIATIVE).total,
  combat,
  followUp(context, events, chance) {
    const resolution = new Resolution(context, chance);
    resolution.events.push(...events);
    settle(resolution);
    return resolution.events.slice(events.length);
  },
  shape,
  importer,
  exportKeys,
  settings: SETTINGS,
  draftNeedsGm,
  menus,
  describe,
  localName: (name, isItem) => (isItem ? localName(name, "gear") : shown(name)),
  choices: choicesFor,
  entryNames: (rules, kind) => libraryOf(rules).names(kind),
  verbs: VERBS,
  signs: SIGNS,
  rulebook,
};
