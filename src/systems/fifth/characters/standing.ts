import { seatFor } from "../../../game/action.js";
import { patchSheet } from "../../../game/actions/edit.js";
import { worth } from "../../../game/coins.js";
import { isBetter } from "../../../game/consent.js";
import { findNamed } from "../../../game/names.js";
import { isDraft, type Sheet } from "../../../game/sheet.js";
import type { ActionContext } from "../../../game/system.js";
import { findGear } from "../content/gear.js";
import { featuresOf, totalLevel } from "../creature.js";
import { derivedFrom, SLOTS } from "../derived.js";
import { ABILITIES } from "../entries.js";
import { classNamed, levelEarnedBy } from "../origins.js";
import { MAX_LEVEL, recordOf } from "../record.js";
import { COPPER_IN_GOLD, GOLD_FOR_OPTIONS, kitFor, priceOf, startingCoins } from "./kit.js";
import type { Character } from "./picks.js";
import { levelIn, PICKS, pagesOf, placed } from "./pools.js";
import { areLegal, scoresOf, unmetRequirement, usualScores } from "./scores.js";
import { startingLevelOf } from "./settings.js";

// This file decides what a player may change with no GM. A character may always grow, and may take back only what is new.

/** The choices of a new character or a new level can be changed for this many turns. */
const TURNS_TO_CHOOSE = 10;

export function characterOf(sheet: Sheet): Character | undefined {
  const { build } = recordOf(sheet);
  return build && { build, scores: scoresOf(sheet) ?? usualScores(build) };
}

/** Gives the record of the choices that are still open, if there are any. */
export function openChoices({ turn, state }: ActionContext, sheet: Sheet): ReturnType<typeof recordOf>["open"] {
  const { open } = recordOf(sheet);
  return open && !state.fight && turn <= open.turn + TURNS_TO_CHOOSE ? open : undefined;
}

/** A draft that gets its class late stays one for as long as that class's choices are open. */
const isNew = (context: ActionContext, sheet: Sheet): boolean =>
  isDraft(sheet, context.turn) || Boolean(sheet.draft && openChoices(context, sheet)?.isDraft);

/** Gives the part of a character that is settled. A new character has none. */
export function settledOf(context: ActionContext, sheet: Sheet): Character | undefined {
  return isNew(context, sheet) ? undefined : (openChoices(context, sheet)?.settled ?? characterOf(sheet));
}

/** Someone who joins again and again would otherwise have a new kit to hand over each time. */
export function isDueKit(context: ActionContext, sheet: Sheet): boolean {
  const { kit, build } = recordOf(sheet);
  return !kit && !(sheet.draft?.start ?? sheet).spent && (!build || isNew(context, sheet));
}

/** Gives the highest level that needs no approval. A new character may also match the campaign and the party. */
export function allowedLevel(context: ActionContext, sheet: Sheet): number {
  const earned = Math.max(levelEarnedBy(sheet.xp ?? 0), characterOf(sheet) ? (sheet.level ?? 1) : 1);
  if (settledOf(context, sheet)) return earned;
  const others = context.state.sheets.filter((one) => one.id !== sheet.id && recordOf(one).build);
  const playing = others.filter((one) => seatFor(context, one));
  const levels = (playing.length ? playing : others).map(({ level = 1 }) => level);
  const written = (sheet.draft?.start ?? sheet).level ?? 1;
  return Math.min(MAX_LEVEL, Math.max(earned, written, startingLevelOf(context.rules) ?? 1, ...levels));
}

/** Spells are prepared on waking from a long rest, before any is cast. */
export function mayPrepare({ state: { rest, fight } }: ActionContext, { id, resources }: Sheet): boolean {
  const isFresh = resources.every(({ name, left, max }) => !SLOTS.test(name) || left === max);
  return !fight && rest?.kind === "long" && rest.sleepers.includes(id) && isFresh;
}

export function preparedBy({ build, scores }: Character, { rules }: ActionContext, of?: string): string[] {
  const { placing } = placed("spells", build, scores, rules);
  return placing.pools
    .filter((pool) => pool.prepared && (of ?? pool.of) === pool.of)
    .flatMap((pool) => placing.heldBy(pool));
}

/** A wizard's book also holds what they have prepared, so that nobody must pick spells that they do not use yet. */
export const spellbookOf = (context: ActionContext, character: Character): string[] => [
  ...new Set([...character.build.spellbook, ...preparedBy(character, context, "wizard")]),
];

function keepsSettled(context: ActionContext, { build, scores }: Character, settled: Character): boolean {
  const gained = totalLevel(build) - totalLevel(settled.build);
  // The action itself refuses to change prepared spells at the wrong time.
  const prepared = preparedBy(settled, context);
  const lost = (list: string[], now: string[]): string[] => list.filter((name) => !now.includes(name));
  const granted = featuresOf(build).flatMap(({ spells = [] }) => spells);
  const forgotten = lost(settled.build.spells, [...build.spells, ...prepared]).filter(
    (name) => !granted.includes(name.toLowerCase()),
  );
  const copied = lost(build.spellbook, spellbookOf(context, settled)).length;
  return (
    (settled.build.race ?? build.race) === build.race &&
    settled.build.classes[0]?.name === build.classes[0]?.name &&
    settled.build.classes.every(({ name, level }) => levelIn(build, name) >= level) &&
    ABILITIES.every((one) => scores[one] >= settled.scores[one]) &&
    (["choices", "skills", "expertise"] as const).every((pick) => !lost(settled.build[pick], build[pick]).length) &&
    forgotten.length <= gained &&
    (!copied || gained > 0 || build.spellbook.length <= pagesOf(build))
  );
}

/** Decides on a change that is legal in itself. */
export function needsGm(context: ActionContext, before: Sheet, after: Sheet): boolean {
  const [now, settled] = [characterOf(after), settledOf(context, before)];
  if (!now) return false;
  if (!recordOf(before).kit && recordOf(after).kit && !isDueKit(context, before)) return true;
  return (
    totalLevel(now.build) > allowedLevel(context, before) || Boolean(settled && !keepsSettled(context, now, settled))
  );
}

/** Returns true if a written sheet has nothing that the rules and a starting kit would not give it. */
function isByTheBook(context: ActionContext, sheet: Sheet, start: Sheet): boolean {
  const character = characterOf(sheet);
  if (!character || start.spent) return false;
  const { build, scores } = character;
  const added = sheet.items.filter(({ name, count }) => count > (findNamed(start.items, name)?.count ?? 0));
  const trains = build.classes.flatMap(({ name }) => classNamed(name)?.trains ?? []);
  const price = priceOf(Object.fromEntries(added.map(({ name, count }) => [name, count])));
  const derived = patchSheet(context, start, { ...derivedFrom(start, build, scores), who: "", reason: "" }).sheet;
  const usual = {
    ...derived,
    hp: derived.maxHp,
    xp: sheet.xp,
    items: sheet.items,
    purse: sheet.purse,
    system: sheet.system,
  };
  return (
    build.classes.every(({ name }) => classNamed(name)) &&
    !build.training &&
    !build.bonuses &&
    areLegal(scores, build) &&
    !unmetRequirement(scores, build) &&
    PICKS.every((pick) => !placed(pick, build, scores, context.rules).extras.length) &&
    build.spellbook.length <= pagesOf(build) &&
    build.armor.every((name) => trains.includes(findGear(name)?.armor?.weight ?? "")) &&
    added.every(({ name }) => findGear(name)?.price !== undefined) &&
    price <= priceOf(kitFor(character)) + GOLD_FOR_OPTIONS * COPPER_IN_GOLD &&
    worth(sheet.purse) <= worth(start.purse) + startingCoins(context.rules) &&
    !isBetter(sheet, usual)
  );
}

/** An imported newcomer needs no GM if it is by the book. A founder needs one only above a starting level that is set. */
export function draftNeedsGm(context: ActionContext, before: Sheet, after: Sheet): boolean | undefined {
  const level = Math.max(after.level ?? 1, levelEarnedBy(after.xp ?? 0));
  if (level > allowedLevel(context, before)) return startingLevelOf(context.rules) ? true : undefined;
  return before.draft && isByTheBook(context, after, before.draft.start) ? false : undefined;
}
