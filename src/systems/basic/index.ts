import { condition } from "../../game/actions/condition.js";
import { edit, sheetTool } from "../../game/actions/edit.js";
import { fight, skipAway } from "../../game/actions/fight.js";
import { damage, die, heal, revive } from "../../game/actions/hit-points.js";
import { adjust, provide, track } from "../../game/actions/numbers.js";
import { judgeHigh, roll } from "../../game/actions/roll.js";
import { split } from "../../game/actions/split.js";
import { deadline, time } from "../../game/actions/time.js";
import { give, pay } from "../../game/actions/trade.js";
import { settleFight } from "../../game/fight.js";
import { findStat } from "../../game/names.js";
import { fieldKey, numberField, type Sheet } from "../../game/sheet.js";
import type { GameSystem } from "../../game/system.js";
import { text } from "../../text/language.js";
import { attack } from "./attack.js";
import { check } from "./check.js";
import { combat } from "./combat.js";
import { importer } from "./importer.js";
import { rest } from "./rest.js";
import { spawn } from "./spawn.js";

const INITIATIVE_STATS = ["initiative", "init", "先攻"];

/** Looks a name up among the stats, the built-in numbers and the resources. The stat hit_die is not the hit dice. */
function numberOf(sheet: Sheet, wanted: string): number | undefined {
  const field = numberField(wanted);
  if (field) return sheet[field];
  const named = [...sheet.stats, ...sheet.resources.map(({ name, left }) => ({ name, value: left }))];
  return (named.find(({ name }) => fieldKey(name) === fieldKey(wanted)) ?? findStat(named, wanted))?.value;
}

/** The basic system rolls a d20 and wants it high. It leaves everything else to a campaign's own files and skills. */
export const basic: GameSystem = {
  name: "basic",
  title: text(
    "basic (a d20, HP and coins, with no rulebook)",
    "基本（只有 d20、生命值和錢，沒有規則書）",
    "基本（只有 d20、生命值和钱，没有规则书）",
  ),
  actions: [
    ...[roll, check, damage, heal, pay, split, give, spawn, attack, fight, condition, track, time, deadline, sheetTool],
    ...[rest, adjust, provide, die, revive, edit, skipAway],
  ],
  attackDie: "1d20",
  numberOf,
  judge: judgeHigh,
  initiative: (sheet, chance) =>
    chance(20) + (INITIATIVE_STATS.map((name) => numberOf(sheet, name)).find((bonus) => bonus !== undefined) ?? 0),
  combat,
  importer,
  followUp: (context) => settleFight(context),
};
