import { z } from "zod";
import { clip, LIST_GAP, nameKey, oneLine } from "../base/strings.js";
import { type Chance, type Roll, type RollOptions, rollDice } from "../dice/index.js";
import { booksText } from "../text/books.js";
import { commandWord } from "../text/command-names.js";
import { causeOf } from "../text/errors.js";
import { listOf } from "../text/language.js";
import { refuse } from "../text/refusal.js";
import { applyEvent } from "./apply-event.js";
import type { GameEvent } from "./event-schema.js";
import { isNearMiss } from "./names.js";
import {
  type Attack,
  LISTS,
  type List,
  MAX_NAME_LENGTH,
  MAX_NUMBER,
  MAX_ON_SHEET,
  numberField,
  type Sheet,
} from "./sheet.js";
import { knownSheets, sheetById, sheetByName, sheetByPartOfName } from "./state.js";
import type { Action, ActionContext, GameSystem } from "./system.js";

export function defineAction<Input extends z.ZodObject>(action: {
  name: string;
  description: string;
  input: Input;
  tool: boolean;
  ordered?: string[];
  decide(context: ActionContext, input: z.output<Input>, chance: Chance): GameEvent[];
}): Action {
  return {
    ...action,
    decide: (context, input, chance) => action.decide(context, parseInput(action.name, action.input, input), chance),
  };
}

export function parseInput<Input extends z.ZodType>(name: string, schema: Input, input: unknown): z.output<Input> {
  const parsed = schema.safeParse(input);
  return parsed.success ? parsed.data : refuse(booksText.badInput(name, causeOf(parsed.error, 5)));
}

/** A label is free text that ends up on a card. */
export const label = z.string().overwrite((words) => clip(oneLine(words), 200));

/** A short name is for something that goes on a sheet. */
export const shortName = z
  .string()
  .overwrite(oneLine)
  .min(1)
  .max(MAX_NAME_LENGTH)
  .refine((name) => !/\p{Cc}/u.test(name), "has a control character");
export const wholeNumber = z.int().min(-MAX_NUMBER).max(MAX_NUMBER);

/** Only the DM can name a monster that the table has not met, or else a guess would reveal it. */
export function sheetsInSight({ state, actor }: ActionContext): Sheet[] {
  return state.sheets.filter(({ id, hidden }) => !hidden || actor.role === "dm" || actor.agreedFor?.includes(id));
}

export function findSheet(context: ActionContext, name: string): Sheet | undefined {
  const { state, actor } = context;
  const isMe = nameKey(name) === "me" && (actor.me !== undefined || actor.role !== "dm");
  return isMe
    ? sheetById(state, actor.me ?? refuse(booksText.noCharacter))
    : sheetByName({ sheets: sheetsInSight(context) }, name);
}

/** The DM's "Guard" may be someone with no sheet yet, and must not be taken for the Guard Captain. */
function partlyNamed(context: ActionContext, name: string): Sheet | undefined {
  const sheet = sheetByPartOfName({ sheets: sheetsInSight(context) }, name);
  return sheet?.kind === "character" || sheet?.ally || context.actor.role !== "dm" ? sheet : undefined;
}

export function requireSheet(context: ActionContext, name: string): Sheet {
  const known = knownSheets(context.state).map((sheet) => sheet.name);
  return (
    findSheet(context, name) ??
    partlyNamed(context, name) ??
    refuse(booksText.noSuchSheet(clip(name, 100), listOf(known)))
  );
}

const SOME_OF_THE_PARTY =
  /^(?:(?:the |our |my |your )?(?:whole )?(?:party|group|team|players?|characters?|pcs?)(?:['’]s)?(?: (?:fund|purse|loot|stash)s?)?|(?:your|my) (?:purse|pack|inventory)|you(?:rself| all)?|me|myself|i|us|we|every(?:one|body)|[你您我咱]们?|自己|大家|[队团][伍队]|全[队员体]|玩家们?)$/;

/** A name with no sheet is someone in the world. A near miss of the party is refused, or coins would vanish by it. */
export function sheetOrStranger(context: ActionContext, name: string, { mayBeVague = false } = {}): Sheet | undefined {
  const sheet = findSheet(context, name);
  const { inSkill } = context.actor;
  // A skill's author cannot know who will play, so their Odo is no slip for a player's Oda.
  if (sheet || nameKey(name) === "world" || (inSkill && !nameKey(inSkill.arguments).includes(nameKey(name))))
    return sheet;
  if (/<@!?\d+>/.test(name)) refuse(booksText.nameTheCharacter);
  if (!mayBeVague && SOME_OF_THE_PARTY.test(nameKey(name))) refuse(booksText.whichCharacter(name));
  const isPlayerOf = (one: Sheet): boolean =>
    context.actor.role !== "dm" && nameKey(seatFor(context, one)?.player ?? "") === nameKey(name).replace(/^@/, "");
  const meant = knownSheets(context.state)
    .filter((one) => (one.kind === "character" || one.ally) && (isNearMiss(name, one.name) || isPlayerOf(one)))
    .map((one) => one.name);
  return meant.length ? refuse(booksText.didYouMean(name, meant.join(" / "))) : undefined;
}

export function requireLivingSheet(context: ActionContext, name: string): Sheet {
  const sheet = requireSheet(context, name);
  return sheet.dead ? refuse(booksText.isDead(sheet.name)) : sheet;
}

const WHOLE_PARTY = /^(?:(?:the |our )?(?:whole )?(?:party|group)|all|every(?:one|body)|大家|队伍|全[队员体]|所有人)$/;

/** Reads one name, several with commas between, or "party" for every player's living character. */
export function livingSheetsIn(context: ActionContext, names: string): Sheet[] {
  const listed = findSheet(context, names) ? [names] : names.split(LIST_GAP);
  const party = context.state.sheets.filter((one) => seatFor(context, one) && !one.dead);
  const isParty = (name: string): boolean =>
    party.length > 0 && WHOLE_PARTY.test(nameKey(name)) && !findSheet(context, name);
  return [...new Set(listed.flatMap((name) => (isParty(name) ? party : requireLivingSheet(context, name))))];
}

/** This is an input for `livingSheetsIn`. A model may give a list where commas are wanted. */
export const someNames = z.preprocess((given) => (Array.isArray(given) ? given.join(", ") : given), z.string());

export function seatFor({ party }: ActionContext, sheet: Sheet): ActionContext["party"][number] | undefined {
  return party.find(({ sheetId }) => sheetId === sheet.id);
}

export const isPlayerHere = (context: ActionContext, sheet: Sheet): boolean => seatFor(context, sheet)?.away === false;

export function contextAfter(context: ActionContext, events: GameEvent[]): ActionContext {
  return { ...context, state: events.reduce(applyEvent, context.state) };
}

/** Lets dice use a sheet's numbers by name, but not a monster's HP, which the card would show. */
export function rollValues({ rules }: ActionContext, sheet: Sheet | undefined): RollOptions {
  const isSecret = (name: string): boolean => sheet?.kind === "monster" && /hp$/i.test(numberField(name) ?? "");
  return { lookUp: (name) => (sheet && !isSecret(name) ? rules.system.numberOf(sheet, name, rules) : undefined) };
}

/** Lands each die on its middle face. It refuses dice that could not be rolled, before anything depends on them. */
export const typicalRoll = (dice: string, values: RollOptions): Roll =>
  rollDice(dice, (sides) => Math.ceil(sides / 2), values);

export function assertValidAttack(context: ActionContext, { bonus, damage }: Attack, sheet: Sheet): void {
  for (const dice of [context.rules.system.attackDie + bonus, damage]) typicalRoll(dice, rollValues(context, sheet));
}

export function findAction({ actions }: Pick<GameSystem, "actions">, name: string): Action | undefined {
  return actions.find((action) => action.name === name);
}

export function assertRoomFor(who: string, list: List, length: number): void {
  if (length > MAX_ON_SHEET[list]) refuse(booksText.sheetFull(who, commandWord(list), MAX_ON_SHEET[list]));
}

/** Refuses a sheet if any of its lists is over its limit. */
export function assertFits(sheet: Sheet): void {
  for (const list of LISTS) assertRoomFor(sheet.name, list, sheet[list].length);
}
