import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { nameKey } from "../../base/strings.js";
import { refuse } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import {
  assertFits,
  assertRoomFor,
  assertValidAttack,
  defineAction,
  label,
  requireSheet,
  shortName,
  wholeNumber,
} from "../action.js";
import { parseMoney } from "../coins.js";
import type { Change } from "../event-schema.js";
import { finderIn, thingKey } from "../names.js";
import { parseAttack, parseResource } from "../notation.js";
import type { Patch } from "../patch.js";
import {
  type Attack,
  isDraft,
  LISTS,
  MAX_ABOUT_LENGTH,
  MAX_EXTRA_LENGTH,
  NUMBER_FIELDS,
  numberField,
  type Sheet,
  subjectOf,
} from "../sheet.js";
import { sheetAfter } from "../sheet-changes.js";
import { holderOf } from "../state.js";
import type { Action, ActionContext } from "../system.js";
import { hpChange } from "./hit-points.js";
import { adjustment } from "./numbers.js";
import { coinChange } from "./trade.js";

const count = wholeNumber.min(0);

export const patchSchema = z.object({
  who: z.string(),
  reason: label,
  name: shortName.optional(),
  hp: count.optional(),
  max_hp: wholeNumber.min(1).optional(),
  temp_hp: count.optional(),
  defense: wholeNumber.optional(),
  level: count.optional(),
  xp: count.optional(),
  coins: z.string().optional(),
  stats: z.record(shortName, wholeNumber.nullable()).optional(),
  attacks: z.record(shortName, z.string()).optional(),
  resources: z.record(shortName, z.string()).optional(),
  items: z.record(shortName, count).optional(),
  conditions: z.record(shortName, z.boolean()).optional(),
  about: z.string().trim().max(MAX_ABOUT_LENGTH).optional(),
  extra: z
    .record(z.string(), z.unknown())
    .refine((extra) => JSON.stringify(extra).length <= MAX_EXTRA_LENGTH, `at most ${MAX_EXTRA_LENGTH} characters`)
    .optional(),
  dead: z.boolean().optional(),
});

type Input = z.output<typeof patchSchema> & Patch;

/** The books are stored as JSON, in which a missing value and an undefined one are the same. */
const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify([value]));
const differ = (a: unknown, b: unknown): boolean => (a && b ? !isDeepStrictEqual(asStored(a), asStored(b)) : a !== b);

/** Patches one list in a single pass. Returns the new list, and each entry that changed. */
function patchList<Entry extends { name: string }, Value>(
  list: Entry[],
  given: [string, Value][],
  entryFor: (name: string, value: Value, old?: Entry) => Entry | undefined,
  keyOf = nameKey,
): [Entry[], { name: string; before?: Entry; after?: Entry }[]] {
  if (!given.length) return [list, []];
  const find = finderIn(list);
  const edits = new Map<Entry | string, { name: string; before?: Entry; after?: Entry }>();
  for (const [wanted, value] of given) {
    const before = find(wanted);
    const name = before?.name ?? wanted;
    edits.set(before ?? keyOf(name), { name, before, after: entryFor(name, value, before) });
  }
  const entries = new Map<string, Entry | undefined>(list.map((entry) => [entry.name, entry]));
  for (const { name, after } of edits.values()) entries.set(name, after);
  const changed = [...edits.values()].filter(({ before, after }) => differ(before, after));
  return [[...entries.values()].filter((entry) => entry !== undefined), changed];
}

/** A draft that is given attacks of its own loses those that it started with, unless they are named again. */
function defaultsReplaced({ draft, attacks }: Sheet, patch: Input): [name: string, numbers: string][] {
  if (!draft || !Object.values(patch.attacks ?? {}).some(Boolean)) return [];
  const isDefault = (attack: Attack): boolean => draft.start.attacks.some((one) => isDeepStrictEqual(one, attack));
  return attacks.every(isDefault) ? attacks.map(({ name }) => [name, ""]) : [];
}

/** Returns a sheet with its lists patched, and the changes that lead there. */
function withLists(context: ActionContext, sheet: Sheet, patch: Input): { sheet: Sheet; changes: Change[] } {
  const given = <Value>(list: Record<string, Value> = {}): [string, Value][] => Object.entries(list);
  const [stats, adjusted] = patchList(
    sheet.stats,
    given(patch.stats).filter(([name]) => !numberField(name)),
    (name, value) => (value === null ? undefined : { name, value }),
  );
  type Item = Sheet["items"][number];
  const itemFor = (name: string, count: number, old?: Item): Item | undefined =>
    count ? { ...old, name, count } : undefined;
  const [items, counted] = patchList(sheet.items, given(patch.items), itemFor, thingKey);
  const [resources, resized] = patchList(sheet.resources, given(patch.resources), (name, size, old) =>
    size ? parseResource(name, size, old) : undefined,
  );
  const [attacks, armed] = patchList(
    sheet.attacks,
    [...defaultsReplaced(sheet, patch), ...given(patch.attacks)],
    (name, numbers) => (numbers ? parseAttack(name, numbers) : undefined),
  );
  const [conditions, gained] = patchList(sheet.conditions, given(patch.conditions), (name, held, old) =>
    held ? (old ?? { name }) : undefined,
  );
  const patched = { ...sheet, stats, items, resources, attacks, conditions };
  assertFits(patched);
  for (const { after } of armed) if (after) assertValidAttack(context, after, patched);
  const change = { ...subjectOf(sheet), reason: patch.reason };
  const changes: Change[] = [
    ...adjusted.map(({ name, before, after }): Change => {
      return { type: "adjusted", ...change, field: "stat", name, before: before?.value, after: after?.value };
    }),
    ...counted.map(({ name, before, after }): Change => {
      return { type: "item", ...change, other: "", name, before: before?.count ?? 0, after: after?.count ?? 0 };
    }),
    ...resized.map((edit): Change => ({ type: "resource", ...change, ...edit })),
    ...armed.map(({ name, after }): Change => ({ type: "armed", ...change, name, attack: after })),
    ...gained.map(({ name, after }): Change => ({ type: "condition", ...change, name, condition: after })),
  ];
  return { sheet: patched, changes };
}

/** Returns a sheet as a patch leaves it, and the changes that lead there. */
export function patchSheet(context: ActionContext, original: Sheet, given: Input): { sheet: Sheet; changes: Change[] } {
  const patch = { ...given, ...context.rules.system.shape?.(given, original, context.rules) };
  const { name, dead, coins, about, extra, reason } = patch;
  // A patch may remove a full list and add another.
  for (const list of LISTS) assertRoomFor(original.name, list, Object.keys(patch[list] ?? {}).length / 2);
  const subject = subjectOf(original);
  const changes: Change[] = [];
  let sheet: Sheet = original;
  const apply = (change: Change): void => {
    const next = sheetAfter(sheet, change);
    const fields = Object.keys(next) as (keyof Sheet)[];
    if (fields.some((field) => next[field] !== sheet[field] && differ(next[field], sheet[field]))) changes.push(change);
    sheet = next;
  };

  if (dead === false) apply({ type: "life", ...subject, dead, reason });
  if (patch.system) apply({ type: "system", ...subject, ...patch.system, reason });
  for (const field of ["max_hp", "temp_hp", "defense", "level", "xp"] as const)
    if (patch[field] !== undefined) apply(adjustment(sheet, field, patch[field], reason));
  const staysUnhurt = isDraft(original, context.turn) && original.hp === original.maxHp;
  const hp = patch.hp ?? (staysUnhurt ? sheet.maxHp : sheet.hp);
  if (hp > sheet.maxHp) refuse(sheetText.aboveMaximum(hp, sheet.maxHp));
  if (hp && sheet.dead) refuse(sheetText.reviveFirst(sheet.name));
  apply(hpChange(sheet, hp - sheet.hp, reason));
  if (coins !== undefined) apply(coinChange(sheet, parseMoney(coins, context.rules.currency), reason));
  for (const [stat, value] of Object.entries(patch.stats ?? {}))
    if (numberField(stat)) apply(adjustment(sheet, stat, value ?? undefined, reason));
  const listed = withLists(context, sheet, patch);
  changes.push(...listed.changes);
  sheet = listed.sheet;
  const notes = Object.entries({ ...sheet.extra, ...extra }).filter(([key]) => extra?.[key] !== null);
  apply({ type: "described", ...subject, about, extra: extra && Object.fromEntries(notes), reason });
  if (JSON.stringify(sheet.extra).length > MAX_EXTRA_LENGTH) refuse(sheetText.tooMuchExtra(MAX_EXTRA_LENGTH));
  if (dead) apply({ type: "life", ...subject, dead, reason });
  if (name && name !== sheet.name) apply({ type: "renamed", ...subject, name, reason });
  return { sheet, changes };
}

/** An edit with this many changes fills in a new sheet, where fewer only adjust it. */
const MIN_CHANGES_TO_FILL = 5;

const isBlank = ({ draft, ...sheet }: Sheet): boolean =>
  draft !== undefined &&
  ([...NUMBER_FIELDS, "purse", "stats"] as const).every((key) => !differ(sheet[key], draft.start[key]));

export function decideEdit(context: ActionContext, patch: Input): Change[] {
  const { actor, state } = context;
  const { who, name, dead } = patch;
  const original = requireSheet(context, who);
  if (actor.role === "player" && actor.me !== original.id) refuse(sheetText.notYours(original.name));
  if (dead && actor.role === "dm" && original.kind === "character" && original.hp) refuse(sheetText.notDown(who));
  if (name && (nameKey(name) === "me" || (holderOf(state, name) ?? original) !== original))
    refuse(sheetText.nameTaken(name));
  const { changes } = patchSheet(context, original, patch);
  if (changes.length < MIN_CHANGES_TO_FILL || !isBlank(original)) return changes;
  return changes.map((one) => (one.type === "coins" || one.type === "adjusted" ? { ...one, first: true } : one));
}

export const edit = defineAction({
  name: "edit",
  description: "Set anything on a sheet. Raising a finished character's numbers waits for a GM.",
  tool: false,
  input: patchSchema,
  decide: decideEdit,
});

/** The DM has only this part of `edit`, so HP, coins and items move only through tools that name a source. */
export const sheetTool = defineAction({
  name: "sheet",
  description:
    'Shape a draft, or set values on a sheet. attacks: {"sword":"+2 1d6+1"}. resources: {"luck":"3 long"}, with the rest that restores it.',
  tool: true,
  input: patchSchema
    .pick({
      who: true,
      reason: true,
      name: true,
      max_hp: true,
      defense: true,
      level: true,
      attacks: true,
      resources: true,
      about: true,
      dead: true,
    })
    .extend({ stats: z.record(shortName, wholeNumber).optional() }),
  decide: decideEdit,
});

export const isEdit = (action: Action): boolean => [edit.decide, sheetTool.decide].includes(action.decide);
