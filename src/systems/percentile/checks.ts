import { z } from "zod";
import { clip } from "../../base/strings.js";
import type { Roll } from "../../dice/index.js";
import { seatFor } from "../../game/action.js";
import { askFor } from "../../game/actions/check.js";
import type { Check, EventOf } from "../../game/event-schema.js";
import { ownRollOf, takingOf } from "../../game/own-rolls.js";
import { type Sheet, subjectOf } from "../../game/sheet.js";
import type { Rules, SystemSetting } from "../../game/system.js";
import { inEach, type Text } from "../../text/language.js";
import { percentileText } from "../../text/percentile.js";
import { refuse } from "../../text/refusal.js";
import { type Difficulty, isSuccess, type Level, levelOf, rankOf, rollD100, targetOf } from "./d100.js";
import { characteristic, nameOn, recordOf, valueFor } from "./investigator.js";
import type { Resolution } from "./resolution.js";
import { isSkill, traitNamed } from "./traits.js";
import { shown, testName } from "./words.js";

export const MINUTES_IN_A_DAY = 1440;
const NEVER_TICKED = ["Mythos", "Credit Rating"];

export const CRITICALS: SystemSetting = {
  description: "In percentile, book or house: by the house rule 1 to 5 can be critical, and 96 to 100 can fumble.",
  example: "house",
  schema: z
    .string()
    .transform((rule) => (rule === "0" ? "book" : rule === "2" ? "house" : rule))
    .pipe(z.enum(["book", "house"])),
};

export const hasHouseRule = ({ settings }: Rules): boolean => settings?.criticals === "house";

/** The terms of a check are all that decides its odds. */
export interface Terms {
  /** It is empty for a bare number. */
  name: string;
  value: number;
  difficulty: Difficulty;
  /** Counts bonus dice, or penalty dice if it is negative. */
  dice: number;
  /** A bonus die and a penalty die have cancelled out. */
  cancels?: boolean;
  /** The roller gave a value that is not their sheet's. */
  isGiven?: boolean;
  ignoresHouseRule?: boolean;
}

export interface Throw extends Terms {
  roll: Roll;
  level: Level;
}

/** Reads a trait's value from a sheet, or refuses. */
export function termsFor(sheet: Sheet, what: string, difficulty: Difficulty = "regular", dice = 0): Terms {
  const [name, trait] = [nameOn(sheet, what), traitNamed(what)];
  if (trait?.kind === "figure" || name === "HP") refuse(percentileText.notRolled(shown(name)));
  const value = valueFor(sheet, name);
  if (value !== undefined) return { name, value, difficulty, dice };
  return refuse(
    trait ? percentileText.notOnSheet(sheet.name, trait.shown) : percentileText.noSuchSkill(clip(what, 64)),
  );
}

/** With a `roller`, a roll that their player has just made of that skill is judged on these terms. */
export function throwFor({ chance, context }: Resolution, terms: Terms, roller?: Sheet): Throw {
  const roll = (roller && ownRollOf(context, roller, terms.name)?.roll) ?? rollD100(chance, terms.dice);
  const byHouseRule = hasHouseRule(context.rules) && !terms.ignoresHouseRule;
  const level = levelOf(roll.total, terms.value, terms.difficulty, byHouseRule);
  // Sanity has no degrees of success.
  return { ...terms, roll, level: terms.name === "SAN" && isSuccess(level) ? "regular" : level };
}

/** Gives the DM the roll that a player has just made of a skill, and says whether there was one. */
export function takesOwnRoll(resolution: Resolution, sheet: Sheet, terms: Terms): boolean {
  const own = ownRollOf(resolution.context, sheet, terms.name);
  const { level } = own ? throwFor(resolution, terms, sheet) : {};
  if (own && level) resolution.emit(takingOf(own, percentileText.levels[level].en));
  return own !== undefined;
}

type Showing = Partial<Pick<EventOf<"rolled">, "who" | "test" | "reason" | "secret" | "unasked" | "attack">> & {
  /** A player typed this. */
  comment?: string;
  remark?: Text;
};

/** Puts a throw on the card. A monster's value is one of its numbers, which the table does not see. */
export function show(resolution: Resolution, sheet: Sheet | undefined, thrown: Throw, showing: Showing = {}): Throw {
  const { name, value, difficulty, dice, cancels, isGiven, roll, level } = thrown;
  const { comment, remark, reason = "", ...rest } = showing;
  const target = sheet?.kind === "monster" ? "" : targetOf(value, difficulty, hasHouseRule(resolution.context.rules));
  const bare = difficulty !== "regular" ? shown(difficulty) : target === "" ? shown("") : percentileText.chance;
  const title = name ? shown(testName(name, difficulty)) : bare;
  const notes = [
    target !== "" && difficulty !== "regular" ? percentileText.outOf(value) : undefined,
    isGiven ? percentileText.given : undefined,
    dice ? percentileText.extraDice(dice) : undefined,
    cancels ? percentileText.cancelled : undefined,
    remark,
  ];
  resolution.emit({
    type: "rolled",
    reason,
    ...rest,
    ...(sheet && subjectOf(sheet)),
    roll: { ...roll, comment: comment || undefined },
    verdict: { success: isSuccess(level), level: percentileText.levels[level] },
    sources: inEach((locale) =>
      [`${title[locale]} ${target}`.trim(), ...notes.map((note) => note?.[locale])].filter(Boolean).join(" · "),
    ),
  });
  return thrown;
}

export const rollCheck = (resolution: Resolution, sheet: Sheet | undefined, terms: Terms, showing?: Showing): Throw =>
  show(resolution, sheet, throwFor(resolution, terms), showing);

/** Makes a roll that a rule forces on someone, which cannot be pushed or bought. */
export function passes(
  resolution: Resolution,
  sheet: Sheet,
  name: "CON" | "INT",
  remark: Text,
  ifFailed = remark,
): boolean {
  const terms: Terms = { name, value: characteristic(sheet, name), difficulty: "regular", dice: 0 };
  const thrown = throwFor(resolution, terms);
  const success = isSuccess(thrown.level);
  show(resolution, sheet, thrown, { remark: success ? remark : ifFailed });
  return success;
}

/** A skill that succeeds on its own merits may improve later, but not twice in a day. */
export function tick(resolution: Resolution, sheet: Sheet, { name, dice, isGiven, level }: Throw): void {
  const { ticks, improved } = recordOf(resolution.now(sheet));
  const { state, actor } = resolution.context;
  const isRested = !Object.hasOwn(improved, name) || state.clock - (improved[name] ?? 0) >= MINUTES_IN_A_DAY;
  const isEarned = isSuccess(level) && dice <= 0 && !isGiven && isRested && !actor.inWhisper;
  const canImprove = sheet.kind === "character" && name && isSkill(name) && !NEVER_TICKED.includes(name);
  if (isEarned && canImprove && !ticks.includes(name)) resolution.record(sheet, { ticks: [...ticks, name] });
}

/** The higher level of success wins, and then the higher value. Returns the winner's place, if there is one. */
export function winnerOf(first: Throw, second: Throw): 0 | 1 | undefined {
  if (!isSuccess(first.level) && !isSuccess(second.level)) return undefined;
  const lead = rankOf(first.level) - rankOf(second.level) || first.value - second.value;
  return lead > 0 ? 0 : lead < 0 ? 1 : undefined;
}

export const waitingFor = ({ context }: Resolution, sheet: Sheet): Check | undefined =>
  context.state.checks.find(({ sheetId }) => sheetId === sheet.id);

/** A request says all that is at stake, so that its player knows what to type. */
export function askingFor(test: string, dice = 0, stakes?: Text): Text {
  const parts = [percentileText.asked(shown(test)), stakes ?? [], dice ? percentileText.extraDice(dice) : []].flat();
  return inEach((locale) => parts.map((part) => part[locale]).join(" · "));
}

/** Asks a character's player to roll, and says whether there is one to ask. */
export function ask(
  resolution: Resolution,
  sheet: Sheet,
  asked: Pick<Check, "dice" | "words" | "reason" | "call">,
): boolean {
  const { context } = resolution;
  if (!seatFor(context, sheet)) return false;
  resolution.emit(...askFor(context, sheet, asked));
  return true;
}
