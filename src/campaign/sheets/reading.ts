import { newId } from "../../base/ids.js";
import { clip, nameKey } from "../../base/strings.js";
import { parseInput } from "../../game/action.js";
import { edit, patchSchema, patchSheet } from "../../game/actions/edit.js";
import type { Fitted } from "../../game/importer.js";
import type { Patch } from "../../game/patch.js";
import { MAX_EXTRA_LENGTH, MAX_NAME_LENGTH, type Sheet, sheetSchema } from "../../game/sheet.js";
import { EMPTY_STATE } from "../../game/state.js";
import type { ActionContext, Actor, GameSystem, Rules } from "../../game/system.js";
import { SYSTEMS } from "../../systems/index.js";
import { importText } from "../../text/importing.js";
import { clipEach, listOf, type Text, type Words } from "../../text/language.js";
import { partyText } from "../../text/party.js";
import { refuse, unlessRefused } from "../../text/refusal.js";
import { sheetText } from "../../text/sheets.js";
import { readCharacter } from "./character-json.js";
import type { Found } from "./find.js";

const DEFAULT_HP = 10;
const MAX_NOTE_LENGTH = 300;

/** A reading is what a file's character comes to under a campaign's rules. */
export interface Reading {
  rules: Rules;
  /** A new character would be this. */
  sheet: Sheet;
  /** This lays the character over a sheet that exists. What the file does not give stays as it is. */
  patch: Patch;
  /** These are kept for the DM, and no rule acts on them. */
  unread: Words[];
  leftOut: Words[];
  /** The file had more for the DM than a sheet holds. */
  overflows: boolean;
  /** This says what is lost to a character from another game. */
  remark?: Text;
  madeUp?: Fitted["madeUp"];
  question?: Fitted["question"];
}

/** Keeps as many of the DM's notes as a sheet holds, dropping the longest first. */
function withNotesThatFit(patch: Patch): Patch {
  if (!patch.extra) return patch;
  const sized = Object.entries(patch.extra).map((entry) => ({ entry, size: JSON.stringify(entry).length }));
  let room = MAX_EXTRA_LENGTH;
  const kept = new Set<unknown>();
  for (const one of sized.toSorted((a, b) => a.size - b.size)) {
    room -= one.size;
    if (room >= 0) kept.add(one);
  }
  return { ...patch, extra: Object.fromEntries(sized.filter((one) => kept.has(one)).map(({ entry }) => entry)) };
}

/** Builds a sheet with the same edit that a player's import makes, and says whether the file settles its HP. */
function build({ name = partyText.nameless.en, ...patch }: Patch, rules: Rules): { sheet: Sheet; hasHp: boolean } {
  if (patch.max_hp === 0) refuse(partyText.needsMaximum);
  const parsed = parseInput(edit.name, patchSchema, { ...withNotesThatFit(patch), name, who: "", reason: "" });
  if (nameKey(name) === "me") refuse(sheetText.nameTaken(name));
  const blank = sheetSchema.parse({ id: newId(), name: parsed.name, kind: "character", hp: 1, maxHp: 1 });
  const derived = rules.system.shape?.(parsed, blank, rules).max_hp;
  // A maximum that is only derived is left out, so that the system does not take it for one that overrules its own.
  const maxHp =
    patch.max_hp ?? (derived === undefined || (patch.hp ?? 0) > derived ? (patch.hp ?? DEFAULT_HP) : undefined);
  if (maxHp === 0) refuse(partyText.needsMaximum);
  const actor: Actor = { role: "gm", speakers: [] };
  const context: ActionContext = { state: EMPTY_STATE, rules, actor, turn: 0, lastPlayed: 0, party: [], newId };
  const { sheet } = patchSheet(context, blank, { ...parsed, max_hp: maxHp, hp: patch.hp ?? maxHp ?? derived });
  return { sheet, hasHp: (patch.hp ?? patch.max_hp ?? derived) !== undefined };
}

/** Reads a character exactly as it is written, with nothing fitted to the rules. */
export function parseCharacter(input: unknown, rules: Rules): Sheet {
  return build(readCharacter(input, rules.currency).patch, rules).sheet;
}

export const usualRules = (system: GameSystem, { currency, locale }: Omit<Rules, "system">): Rules => ({
  system,
  currency: system.currency ?? currency,
  locale,
  gainLimit: 0,
});

/** Gives the game that a character is clearly for, trying this one first. */
export function gameOf({ character, system }: Found, rules: Rules): GameSystem | undefined {
  if (system) return SYSTEMS.find(({ name }) => name === system);
  return [rules.system, ...SYSTEMS].find(({ importer, currency = rules.currency }) =>
    [rules.currency, currency].some((coins) =>
      unlessRefused(() => importer.recognises?.(readCharacter(character, coins).patch)),
    ),
  );
}

/** Names one of the DM's notes, with its entries if it is a list of words. */
function noteOn([key, value]: [string, unknown]): Words {
  const name = Object.hasOwn(importText.parts, key) ? Object(importText.parts)[key] : clip(key, MAX_NAME_LENGTH);
  const words = Array.isArray(value) ? value.map((one) => Object(one).name ?? one) : [];
  return words.length && words.every((one) => typeof one === "string")
    ? importText.labelled(name, clipEach(listOf(words), MAX_NOTE_LENGTH))
    : name;
}

/** Reads a character under a campaign's rules. `literally` answers a reading's question the other way. */
export function readFound(found: Found, rules: Rules, literally = false): Reading {
  const { system } = rules;
  const written = readCharacter(found.character, rules.currency);
  if (found.strayKey) refuse(partyText.unknownWrapper(found.strayKey));
  // Plain JSON means what it says to a system that has no rules of its own to clash with it.
  const home = (found.system || !system.importer.takesTotals ? gameOf(found, rules) : undefined) ?? system;
  const own = home === system ? rules : { ...usualRules(home, rules), currency: rules.currency };
  const sheetFrom = (patch: Patch): Sheet => build(patch, own).sheet;
  const totalsOf = home !== system && system.importer.takesTotals && home.importer.totalsOf;
  if (home !== system && !totalsOf) refuse(importText.otherGame(home.name, system.name));
  const givesModifiers = written.givesModifiers || literally;
  const fitted = home.importer.fit(written.patch, { rules: own, sheetFrom, givesModifiers });
  const whole = totalsOf ? { ...fitted.patch, ...totalsOf(sheetFrom(fitted.patch), own) } : fitted.patch;
  const patch = withNotesThatFit(whole);
  const { sheet, hasHp } = build(patch, rules);
  // HP that follows from a made-up score is left to be derived again, from the scores of the sheet that it is laid on.
  const settlesHp = hasHp && (!fitted.madeUp || (patch.hp ?? patch.max_hp) !== undefined);
  const dropped = Object.entries(whole.extra ?? {}).filter(([key]) => !Object.hasOwn(patch.extra ?? {}, key));
  return {
    rules,
    sheet,
    patch: settlesHp ? { ...patch, hp: sheet.hp, max_hp: sheet.maxHp } : patch,
    unread: [...((!totalsOf && fitted.unread) || []), ...Object.entries(sheet.extra).map(noteOn)],
    leftOut: [...(found.leftOut ?? []), ...dropped.map(noteOn)],
    overflows: dropped.length > 0,
    remark: totalsOf ? importText.asTotals(system.name, home.name) : undefined,
    madeUp: fitted.madeUp,
    question: fitted.question,
  };
}

/** Says what a reading did not use, under a heading for each kind. */
export function unusedIn({ unread, leftOut }: Reading): [heading: Text, list: Text][] {
  const lists: [Text, Words[]][] = [
    [importText.unread, unread],
    [importText.leftOut, leftOut],
  ];
  return lists.filter(([, list]) => list.length).map(([heading, list]) => [heading, clipEach(listOf(list), 1500)]);
}
