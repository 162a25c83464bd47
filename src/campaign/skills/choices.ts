import { LIST_GAP } from "../../base/strings.js";
import { localNameOf } from "../../game/describe-change.js";
import { findNamed } from "../../game/names.js";
import { isInScene } from "../../game/sheet.js";
import { knownSheets, sheetById } from "../../game/state.js";
import type { ActionContext } from "../../game/system.js";
import { LOCALES, type Text, verbatim } from "../../text/language.js";
import { splitWords, wholeWord } from "./arguments.js";
import type { Skill, SkillArguments } from "./skill.js";

/** An argument of this kind takes several names, with commas between them. */
export const CREATURES = "creatures";
/** Only this many of a line's words are searched for choices. */
const MAX_SEARCHED_WORDS = 40;

export interface Choice {
  value: string;
  label: Text;
}

/** `kind` is a list of words, the creatures that the table knows of, or something on the caller's sheet. */
export function choicesOf(kind: string, { state, rules, actor }: ActionContext): Choice[] {
  if (kind === "creature" || kind === CREATURES)
    return knownSheets(state)
      .filter(isInScene)
      .sort((a, b) => b.kind.localeCompare(a.kind))
      .map(({ name }) => ({ value: name, label: verbatim(name) }));
  const { choices } = rules.system;
  const sheet = sheetById(state, actor.me);
  const values = LIST_GAP.test(kind) ? kind.split(LIST_GAP) : (sheet && choices?.(sheet, rules, kind)) || [];
  return values.filter(Boolean).map((value) => ({ value, label: localNameOf(value, rules) }));
}

/** Takes the longest run of words that names a choice out of the list, and gives the choice. */
function takeChoice(words: string[], kind: string, context: ActionContext): string | undefined {
  const names = choicesOf(kind, context).flatMap(({ value, label }) =>
    [value, ...LOCALES.map((locale) => label[locale])].map((name) => ({ name, value })),
  );
  const searched = Math.min(words.length, MAX_SEARCHED_WORDS);
  for (let start = 0; start < searched; start++)
    for (let end = searched; end > start; end--) {
      const run = words.slice(start, end).join(" ");
      const values: string[] = [];
      const isWhole = (kind === CREATURES ? run.split(LIST_GAP) : [run]).every((part) => {
        const found = findNamed(names, part);
        return found && values.push(found.value);
      });
      if (!isWhole) continue;
      words.splice(start, end - start);
      return values.join(", ");
    }
  return undefined;
}

/**
 * Gives each argument that has choices the words that name one, so that "fire bolt Ogre 1" needs no quotes. The other
 * words go to the first argument that is still empty, where the action can refuse them.
 */
export function placeWords(skill: Skill, given: SkillArguments, context: ActionContext): SkillArguments {
  const { argumentNames, choices } = skill;
  if (!argumentNames.some((name) => choices.has(name))) return given;
  const words = splitWords(given.unnamed ?? given.raw).map(wholeWord);
  const named = new Map(Object.entries(given.named).filter(([, value]) => value));
  for (const name of argumentNames.filter((one) => choices.has(one) && !named.has(one))) {
    const kind = choices.get(name) ?? "";
    const found: string[] = [];
    for (
      let one = takeChoice(words, kind, context);
      one;
      one = kind === CREATURES ? takeChoice(words, kind, context) : ""
    )
      found.push(one);
    if (found.length) named.set(name, found.join(", "));
  }
  const empty = argumentNames.filter((name) => !named.has(name));
  const [first = argumentNames.at(-1) ?? ""] = empty;
  const free = empty.find((name) => !choices.has(name)) ?? first;
  if (free !== first && words.length) named.set(first, words.shift() ?? "");
  if (words.length) named.set(free, [named.get(free) ?? [], ...words].flat().join(" "));
  return { ...given, named: Object.fromEntries(named) };
}
