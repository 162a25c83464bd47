import { newId } from "../base/ids.js";
import type { Steps } from "../base/steps.js";
import { atOnce } from "../base/steps.js";
import { nameKey } from "../base/strings.js";
import { parseInput } from "../game/action.js";
import { edit, patchSchema, patchSheet } from "../game/actions/edit.js";
import type { Patch } from "../game/patch.js";
import { fieldKey, newCharacter, type Sheet, sheetSchema } from "../game/sheet.js";
import { EMPTY_STATE, MAX_CHARACTERS } from "../game/state.js";
import type { ActionContext, Actor, Rules } from "../game/system.js";
import { causeOf } from "../text/errors.js";
import { partyText } from "../text/party.js";
import { Refusal, refuse } from "../text/refusal.js";
import { sheetText } from "../text/sheets.js";
import { hasHitPoints, hasScores, hasTooManyKeys, isObject, readCharacter } from "./character-json.js";
import { readFolderFile } from "./files.js";

const DEFAULT_HP = 10;
const WRAPPERS =
  "party characters character players player pcs pc members heroes hero adventurers adventurer investigators investigator 队伍 角色 玩家 冒险者 调查员".split(
    " ",
  );
const SECTIONS = "stats status state attributes characteristics derived 属性 状态".split(" ");

/** Builds a sheet with the same edit that a player's import makes, so that both obey the same rules. */
function sheetFrom({ name = partyText.nameless.en, ...patch }: Patch, rules: Rules): Sheet {
  if ((patch.max_hp ?? patch.hp) === 0) refuse(partyText.needsMaximum);
  const parsed = parseInput(edit.name, patchSchema, { ...patch, name, who: "", reason: "" });
  if (nameKey(name) === "me") refuse(sheetText.nameTaken(name));
  const blank = sheetSchema.parse({ id: newId(), name: parsed.name, kind: "character", hp: 1, maxHp: 1 });
  const derived = rules.system.shape?.(parsed, blank, rules).max_hp;
  // A maximum that is only derived is left out, so that the system does not take it for one that overrules its own.
  const maxHp =
    patch.max_hp ?? (derived === undefined || (patch.hp ?? 0) > derived ? (patch.hp ?? DEFAULT_HP) : undefined);
  const actor: Actor = { role: "gm", speakers: [] };
  const context: ActionContext = { state: EMPTY_STATE, rules, actor, turn: 0, lastPlayed: 0, party: [], newId };
  return patchSheet(context, blank, { ...parsed, max_hp: maxHp, hp: patch.hp ?? maxHp ?? derived }).sheet;
}

export function parseCharacter(input: unknown, rules: Rules): Sheet {
  return sheetFrom(readCharacter(input, rules.currency), rules);
}

/** Finds the characters in a file: one, a list, a map by name, or any of these under a key such as "party". */
function unwrap(json: unknown): unknown[] {
  if (Array.isArray(json)) return json;
  if (!isObject(json) || hasTooManyKeys(json) || hasHitPoints(json)) return [json];
  const entries = Object.entries(json);
  const wrapper = entries.find(([key, value]) => WRAPPERS.includes(fieldKey(key)) && [value].flat().every(isObject));
  if (wrapper) {
    const [first, ...others] = unwrap(wrapper[1]);
    const beside = Object.fromEntries(entries.filter((entry) => entry !== wrapper));
    if (!isObject(first) || !Object.keys(beside).length) return unwrap(wrapper[1]);
    // Beside a lone character, a key such as "copper" is theirs. Beside several it is nobody's, and only for the DM.
    const isTheirs = !others.length && !Object.keys(beside).some((key) => key in first);
    return [{ ...(isTheirs ? beside : { campaign: beside }), ...first }, ...others];
  }
  const holdsNumbers = (value: unknown): boolean => isObject(value) && hasHitPoints(value);
  const section = entries.find(([key, value]) => holdsNumbers(value) && SECTIONS.includes(fieldKey(key)));
  if (section) return [{ ...json, [section[0]]: undefined, stats: { ...Object(json.stats), ...Object(section[1]) } }];
  // Where a system derives HP, only their scores show that these are characters.
  const isScored = entries.length > 1 && entries.every(([, value]) => isObject(value) && hasScores(value));
  if (isScored || Object.values(json).every(holdsNumbers))
    return entries.map(([name, value]) => ({ name, ...Object(value) }));
  // Otherwise this would become a default character, and the intended numbers would be silently ignored.
  const stray = entries.find(([, value]) => [value].flat().some(holdsNumbers));
  return stray ? refuse(partyText.unknownWrapper(stray[0])) : [json];
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(partyText.notJson(causeOf(error)));
  }
}

export function charactersIn(text: string): unknown[] {
  return text.trim() ? unwrap(parseJson(text)) : [];
}

/** Reads the starting party from a folder's state.json. Throws a Refusal if the file cannot be used. */
export function readParty(folder: string, rules: Rules): Sheet[] {
  return atOnce(readingParty(folder, rules));
}

export function* readingParty(folder: string, rules: Rules): Steps<Sheet[]> {
  const characters = charactersIn(readFolderFile(folder, "state.json") ?? "");
  if (characters.length > MAX_CHARACTERS) refuse(partyText.tooMany(MAX_CHARACTERS));
  const nameless = partyText.nameless[rules.locale ?? "en"];
  const party: Sheet[] = [];
  for (const [i, character] of characters.entries()) {
    try {
      const patch = readCharacter(character, rules.currency);
      const name = patch.name ?? (characters.length > 1 ? `${nameless} ${i + 1}` : nameless);
      const sheet = sheetFrom({ ...patch, name }, rules);
      if (party.some((one) => nameKey(one.name) === nameKey(name))) refuse(partyText.sameName(name));
      // A character with no name is a draft, for their player and the DM to finish.
      party.push(patch.name ? sheet : newCharacter(sheet, sheet.id, name));
    } catch (error) {
      if (error instanceof Refusal && characters.length > 1) refuse(partyText.inCharacter(i + 1, error.text));
      throw error;
    }
    yield;
  }
  return party;
}
