import { edit, sheetTool } from "../../game/actions/edit.js";
import { fight, skipAway } from "../../game/actions/fight.js";
import { die, revive } from "../../game/actions/hit-points.js";
import { provide } from "../../game/actions/numbers.js";
import { split } from "../../game/actions/split.js";
import { deadline, time } from "../../game/actions/time.js";
import { give, pay } from "../../game/actions/trade.js";
import { conditionsEnding, settleFight } from "../../game/fight.js";
import { numberField } from "../../game/sheet.js";
import type { GameSystem } from "../../game/system.js";
import { text, verbatim } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { diceBotText } from "../../text/percentile-commands.js";
import { adjust, amend, improve, track } from "./actions/amend.js";
import { attack, spawn } from "./actions/attack.js";
import { check, opposed, ownCheck, roll, secondChance, tens } from "./actions/check.js";
import { draftNeedsGm, investigator, menus, rollSets } from "./actions/create.js";
import { condition, damage, followHealth, heal, rest, treat } from "./actions/health.js";
import { bout, ownSanity, sanity } from "./actions/sanity.js";
import { CRITICALS } from "./checks.js";
import { combat } from "./combat.js";
import { describe, skillsOf } from "./describe.js";
import { importer } from "./importer.js";
import { characteristic, has, valueFor } from "./investigator.js";
import { lookUp } from "./look-up.js";
import { Resolution } from "./resolution.js";
import { keepFailuresOpen, openFailure } from "./second-chances.js";
import { shape } from "./shape.js";
import { SIGNS } from "./signs.js";
import { isSkill, TRAITS } from "./traits.js";
import { VERBS } from "./typed/verbs.js";
import { isOrdinary, showAttack, weaponsOf } from "./weapons.js";
import { shown } from "./words.js";

const READY_GUN = 50;
const SHEET = 'Set values on a sheet. attacks, only for what is no ordinary weapon: {"whip":"45% 1d6+db"}.';

/** The percentile system rolls a d100 and wants it low. Its heroes are ordinary people, who can die or go mad. */
export const percentile: GameSystem = {
  name: "percentile",
  title: text("percentile (d100 investigation and horror)", "百分骰（調查與恐怖）", "百分骰（调查与恐怖）"),
  actions: [
    ...[check, sanity, attack, spawn, fight, damage, treat, heal, condition, rest, track, roll, pay, split, give],
    ...[time, deadline, investigator, { ...sheetTool, description: SHEET }],
    ...[ownCheck, opposed, secondChance, tens, ownSanity, bout, amend, improve, rollSets],
    ...[adjust, provide, die, revive, edit, skipAway],
  ],
  signs: SIGNS,
  currency: [
    { value: 1, shown: percentileText.dollars, names: ["dollars", "$", "元", "圓", "圆", "美元", "塊", "块"] },
  ],
  attackDie: "1d100",
  numberOf(sheet, name) {
    const field = numberField(name);
    return field ? sheet[field] : valueFor(sheet, name);
  },
  judge({ total, passed, dice }, difficulty) {
    if (passed !== undefined) return { success: passed };
    const isPercentile = dice.some(({ sides }) => sides === 100);
    return difficulty === undefined ? undefined : { success: isPercentile ? total <= difficulty : total >= difficulty };
  },
  initiative: (sheet) => characteristic(sheet, "DEX") + (has(sheet, "gun ready") ? READY_GUN : 0),
  combat,
  followUp(context, events, chance) {
    const resolution = new Resolution(context, chance);
    keepFailuresOpen(resolution, events);
    followHealth(resolution, events);
    const settled = settleFight(resolution.context);
    resolution.emit(...settled);
    followHealth(resolution, settled, events);
    // A gun keeps its place in the order for the whole fight, and is lowered after it.
    if ([...events, ...settled].some(({ type }) => type === "fightEnded" || type === "timePassed"))
      resolution.emit(...conditionsEnding(resolution.context.state.sheets, ({ name }) => name === "gun ready"));
    return resolution.events;
  },
  shape,
  importer,
  describe,
  localName: (name, isItem) => (isItem ? verbatim(name) : shown(name)),
  choices(sheet, _rules, kind) {
    if (kind === "weapon") return weaponsOf(sheet).map(({ name }) => name);
    const rolled = TRAITS.filter(({ name, kind }) => kind === "characteristic" || name === "Luck" || isSkill(name));
    return kind === "check" ? [...new Set([...skillsOf(sheet), ...rolled.map(({ name }) => name)])] : [];
  },
  verbs: VERBS,
  verbsHelp: diceBotText.list,
  lookUp,
  sleeps: percentileText.sleeps,
  settings: { criticals: CRITICALS },
  draftNeedsGm,
  isOrdinary,
  showAttack,
  openOffer: (sheet, clock, turn) => openFailure(sheet, clock, turn)?.id,
  menus,
};
