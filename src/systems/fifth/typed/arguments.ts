import { nameKey } from "../../../base/strings.js";
import { findSheet } from "../../../game/action.js";
import { isInScene, type Sheet } from "../../../game/sheet.js";
import type { ActionContext } from "../../../game/system.js";
import { booksText } from "../../../text/books.js";
import { fifthTypedText } from "../../../text/fifth-typed.js";
import { listOf, type Text } from "../../../text/language.js";
import { refuse } from "../../../text/refusal.js";
import { typedText } from "../../../text/typed.js";
import { sumOf } from "../formula.js";

const WORD = /"([^"]*)"|“([^”]*)”|「([^」]*)」|['‘]([^'’]*)['’](?!\S)|(\S+)/g;
const FLAG = /^-(?!d\d+$)[a-z]+\d*$|^-d[1-3]$/;
const FORCES = /^(?:hit|miss|crit|nocrit|max|pass|fail|ea|-(?:i|ac|attackroll|criton|mc|mi|ro|hit|crit|max))$/;
const SYNONYMS = new Map(
  Object.entries({ advantage: "adv", 优势: "adv", disadvantage: "dis", disadv: "dis", 劣势: "dis", 仪式: "ritual" }),
);
const SWITCHES = ["adv", "dis", "ritual", "offhand", "reaction", "thrown", "nonlethal", "smite", "sneak", "reckless"];
const MAX_NUMBER = 1000;

interface Word {
  text: string;
  /** A quoted word has no key, so it is never a flag or a switch. */
  key: string;
}

/** "OG1" and "ogre" stand for Ogre 1, and so does "giant" for a lone Hill Giant. */
function sheetsBeginning(sheets: Sheet[], written: string): Sheet[] {
  const split = (name: string): string[] => /^(.*?) ?(\d*)$/.exec(nameKey(name))?.slice(1) ?? [];
  const [start = "", number] = split(written);
  const matching = (lead: string): Sheet[] =>
    sheets.filter(({ name }) => {
      const [words = "", own] = split(name);
      const begins = lead
        ? words.includes(lead + start)
        : words.replaceAll(" ", "").startsWith(start.replaceAll(" ", ""));
      return start && begins && (!number || number === (own || "1"));
    });
  return [matching(""), matching(" ")].find((found) => found.length) ?? [];
}

/** Takes the longest run of words that names a creature. */
function takeTarget(words: Word[], context: ActionContext): string {
  const present = context.state.sheets.filter(isInScene);
  const end = words.findIndex(({ key }, place) => place > 0 && FLAG.test(key));
  for (let length = words[0]?.key ? (end < 0 ? words.length : end) : 1; length > 0; length--) {
    const written = words
      .slice(0, length)
      .map(({ text }) => text)
      .join(" ")
      .replace(/^@/, "");
    const exact = findSheet(context, written);
    const [found, another] = exact ? [exact] : sheetsBeginning(present, written);
    if (!found) continue;
    // "Ogre 3" must not be read as the only Ogre and a spare 3.
    if (/^\d+$/.test(words[length]?.key ?? "")) break;
    if (another)
      refuse(
        fifthTypedText.whichTarget(
          written,
          sheetsBeginning(present, written).map(({ name }) => name),
        ),
      );
    words.splice(0, length);
    return found.name;
  }
  const rest = words.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
  return refuse(booksText.noSuchSheet(rest.join(" "), listOf(present.map(({ name }) => name))));
}

/** Reads arguments as Avrae writes them: a name, switches such as adv, and flags that each take a value. */
export class TypedArguments {
  /** These words belong to no flag. */
  readonly loose: string[] = [];
  readonly #given = new Map<string, string[]>();

  /** `form` is an example of the command, for when it is written wrongly. */
  constructor(
    line: string,
    context: ActionContext,
    readonly form: Text,
  ) {
    const words = [...line.matchAll(WORD)].map(([, ...parts]): Word => {
      const key = nameKey(parts.at(-1) ?? "").replace(/^[–—]/, "-");
      return { text: parts.find((part) => part !== undefined) ?? "", key: SYNONYMS.get(key) ?? key };
    });
    for (let word = words.shift(); word; word = words.shift()) {
      const { key, text } = word;
      if (FORCES.test(key)) refuse(fifthTypedText.forcesResult(text, form));
      if (SWITCHES.includes(key)) this.#add(key, key);
      else if (!FLAG.test(key)) this.loose.push(text);
      else if (!words[0] || FLAG.test(words[0].key)) this.refuse();
      else this.#add(key, key === "-t" ? takeTarget(words, context) : (words.shift()?.text ?? ""));
    }
  }

  #add(key: string, value: string): void {
    this.#given.set(key, [...(this.#given.get(key) ?? []), value]);
  }

  refuse(): never {
    return refuse(typedText.usage(this.form));
  }

  /** Refuses any other flag or switch, since to pass it over would roll something that was not asked for. */
  allowOnly(keys: string): void {
    const other = [...this.#given.keys()].find((key) => !keys.split(" ").includes(key));
    if (other) refuse(fifthTypedText.notTaken(other, this.form));
  }

  get name(): string {
    return this.loose.join(" ");
  }

  get edge(): string | undefined {
    const [edge, opposite] = ["adv", "dis"].filter((one) => this.has(one));
    return opposite ? undefined : edge;
  }

  has(key: string): true | undefined {
    return this.#given.has(key) || undefined;
  }

  all(key: string): string[] {
    return this.#given.get(key) ?? [];
  }

  /** A flag that is repeated adds up. */
  dice(key: string): string | undefined {
    return this.has(key) && sumOf(this.all(key));
  }

  number(key: string, most = MAX_NUMBER): number | undefined {
    const given = this.all(key).at(-1);
    if (given !== undefined && !(/^[1-9]\d*$/.test(given) && Number(given) <= most)) this.refuse();
    return given ? Number(given) : undefined;
  }
}
