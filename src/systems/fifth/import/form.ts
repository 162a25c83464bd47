import { modifierOf } from "../../../game/abilities.js";
import type { Converted } from "../../../game/importer.js";
import { parseInteger } from "../../../game/notation.js";
import { fieldKey } from "../../../game/sheet.js";
import { importText } from "../../../text/importing.js";
import { refuse } from "../../../text/refusal.js";
import { findGear } from "../content/gear.js";
import { slotName } from "../derived.js";
import { ABILITIES, SKILLS } from "../entries.js";
import { proficiencyAt } from "../formula.js";
import { note, sum, usesLeft } from "./common.js";

// D&D Beyond's PDF grew out of the fillable sheet, and shares most of its fields' names. Both print their totals.

/** The fillable sheet numbers its tick boxes and its slots. */
const SAVE_BOXES = [11, 18, 19, 20, 21, 22];
const FIRST_SKILL_BOX = 23;
const FIRST_SLOTS = 19;
const SUBCLASS_FEATURE =
  /archetype|domain|college|circle|oath|tradition|path|origin|patron|subclass|specialist|conclave/i;

const linesIn = (words: string): string[] =>
  words
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
const unbulleted = (line: string): string => line.replace(/^[-*•·|]\s*/, "");

class Form {
  readonly #fields = new Map<string, string>();

  constructor(fields: [string, string][]) {
    for (const [name, value] of fields)
      if (!this.#fields.get(fieldKey(name))) this.#fields.set(fieldKey(name), value.trim());
  }

  has(name: string): boolean {
    return this.#fields.has(name);
  }

  /** Gives the first of these fields that is filled in. */
  words(...names: string[]): string {
    return names.map((name) => this.#fields.get(name)).find(Boolean) ?? "";
  }

  /** People write "16 (18 with shield)" or "30 ft." in a box for a number. */
  number(...names: string[]): number | undefined {
    return parseInteger(/^[+−-]?\d+(?:,\d{3})*(?!\d*d\d)/.exec(this.words(...names).replace(/^([+-]) /, "$1"))?.[0]);
  }

  /** Lists the filled fields whose names match, each with the number in its name. */
  all(pattern: RegExp): { value: string; place: string }[] {
    return [...this.#fields].flatMap(([name, value]) =>
      value && pattern.test(name) ? { value, place: /\d+/.exec(name)?.[0] ?? "" } : [],
    );
  }
}

/** Some people write the score in the large box, and some the modifier. */
function scoreIn(form: Form, ability: string): number | undefined {
  const boxes = [ability, `${ability}mod`].filter((name) => form.number(name) !== undefined);
  const scores = boxes.filter((name) => /^\d/.test(form.words(name))).map((name) => form.number(name) ?? 0);
  const [best, modifier] = [Math.max(...scores), boxes[0] && form.number(boxes[0])];
  if (best > 5 || (best > 0 && boxes.length > 1)) return best;
  return typeof modifier === "number" ? 10 + 2 * modifier : undefined;
}

/** A line of equipment is one item if it has a bullet or the rules know it, and otherwise a list with commas. */
function equipmentIn(words: string): string[] {
  return linesIn(words)
    .flatMap((line) =>
      line !== unbulleted(line) || findGear(line) ? unbulleted(line) : line.split(/[;,](?![^(]*\)|\d{3})/),
    )
    .map((item) => item.trim().replace(/^and |\.$/g, ""));
}

function slotsIn(form: Form): Record<string, string> {
  const printed = form.all(/^spellslotheader\d+$/).flatMap(({ value, place }) => {
    const level = Number(/\d/.exec(form.words(`spellheader${place}`))?.[0]);
    return [...value.matchAll(/(\d+) (Slot|Pact)/gi)].map(([, count, kind]) =>
      kind === "Pact" ? [slotName(level, true), `${count} short`] : [slotName(level), `${count} long`],
    );
  });
  const boxes = form.all(/^slotstotal\d+$/).map(({ place }) => ({
    name: slotName(Number(place) - FIRST_SLOTS + 1),
    max: form.number(`slotstotal${place}`) ?? 0,
    spent: form.number(`slotsremaining${place}`) ?? 0,
  }));
  // The page labels this box "expended", but a program sees only its name, and fills every one to the total.
  const isFull = boxes.every(({ max, spent }) => spent === max);
  const written = boxes.flatMap(({ name, max, spent }) =>
    max > 0 ? [[name, usesLeft(max, isFull ? 0 : Math.max(0, spent))]] : [],
  );
  return Object.fromEntries([...printed, ...written]);
}

/** D&D Beyond starts a feature with a star, and what was chosen for it with a bar. People write one to a line. */
function featuresIn(form: Form): { features: string[]; subclass: string[] } {
  const lines = form
    .all(/^(?:featurestraits\d+|featuresandtraits|feat\+traits)$/)
    .flatMap(({ value }) => linesIn(value));
  const isPrinted = lines.some((line) => line.startsWith("==="));
  const heads = lines.filter((line) => !isPrinted || /^[*|] \D/.test(line));
  const names = heads.map(
    (line) =>
      unbulleted(line)
        .split(isPrinted ? / •|•$/ : /:|\. | [-–—] /)[0]
        ?.trim() ?? "",
  );
  const isSubclass = (_: string, i: number): boolean =>
    Boolean(heads[i]?.startsWith("|") && heads[i - 1]?.startsWith("*") && SUBCLASS_FEATURE.test(names[i - 1] ?? ""));
  const styles = heads.filter((line) => /^\W*fighting style\W+\w/i.test(line) && !isPrinted).map(unbulleted);
  return { features: [...names.filter((name) => name.length <= 40), ...styles], subclass: names.filter(isSubclass) };
}

export function fromForm(fields: [string, string][]): Converted | undefined {
  const form = new Form(fields);
  if (!["classlevel", "str", "ac"].every((name) => form.has(name))) return undefined;
  const abilities = Object.fromEntries(ABILITIES.map((one) => [one, scoreIn(form, one)]));
  const taken = form.words("classlevel");
  if (!taken && ABILITIES.every((one) => !abilities[one])) refuse(importText.blankForm);
  const counts = (words: string, pattern: RegExp): number => sum((words.match(pattern) ?? []).map(Number));
  const stated = counts(taken, /\d+/g);
  const level = stated || counts(form.words("hdtotal", "total", "hd"), /\d+(?=d\d)|^\d+$/g) || 1;
  const ranks = Object.keys(SKILLS)
    .sort()
    .map((skill, i) => {
      const [key, mod] = [fieldKey(skill), modifierOf(abilities[SKILLS[skill] ?? "str"] ?? 10)];
      const mark = form.words(`${key}prof`, `checkbox${FIRST_SKILL_BOX + i}`);
      const byTotal = Math.floor(((form.number(key, key.replace("handling", "")) ?? mod) - mod) / proficiencyAt(level));
      return { skill, rank: form.has(`${key}prof`) ? "PE".indexOf(mark || "-") + 1 : Math.max(mark ? 1 : 0, byTotal) };
    });
  const trained = (least: number): string[] => ranks.filter(({ rank }) => rank >= least).map(({ skill }) => skill);
  const spells = form.all(/^(?:spellname|spells)\d+$/).map(({ value, place }) => ({
    name: value.replace(/\s*[([].*|\*+$/, ""),
    mark: form.words(`prepared${place}`),
  }));
  const prepares = /cleric|druid|paladin|wizard|artificer/i.test(taken) && spells.some(({ mark }) => mark === "P");
  const attacks = form.all(/^wpnname\d*$/).map(({ value, place }) => ({
    name: value,
    bonus: form.words(`wpn${place || 1}atkbonus`),
    damage: form.words(`wpn${place || 1}damage`),
  }));
  const maxHp = form.number("hpmax", "maxhp") || undefined;
  const hp = form.number("hpcurrent", "currenthp");
  const known = form.words("proficiencieslang");
  const [, languages = ""] = /languages\W+([^\r\n]+)/i.exec(known) ?? [];
  return {
    character: {
      name: form.words("charactername", "charactername2"),
      race: form.words("race", "species"),
      class: taken,
      level: stated ? undefined : level,
      xp: form.number("xp", "experiencepoints") || undefined,
      abilities: Object.fromEntries(Object.entries(abilities).filter(([, score]) => score)),
      hp: hp === undefined ? undefined : Math.max(0, Math.min(hp, maxHp ?? hp)),
      max_hp: maxHp,
      temp_hp: form.number("hptemp", "temphp") ?? 0,
      defense: form.number("ac"),
      speed: form.number("speed"),
      initiative: form.number("initiative", "init"),
      spell_save_dc: form.number("spellsavedc2", "spellsavedc0"),
      proficiencies: [
        ...trained(1),
        ...ABILITIES.filter((one, i) => form.words(`${one}prof`, `checkbox${SAVE_BOXES[i]}`)).map(
          (one) => `${one} save`,
        ),
        ...known
          .replace(languages, "")
          .split(/[\r\n,;:.]|===[^=]*===/)
          .map((one) => unbulleted(one.trim()))
          .filter(Boolean),
      ],
      expertise: trained(2),
      spells: spells.filter(({ mark }) => !prepares || mark !== "O").map(({ name }) => name),
      spellbook: spells.map(({ name }) => name),
      resources: slotsIn(form),
      attacks: attacks.filter(({ name, damage }) => !/^unarmed/i.test(name) || /d\d/.test(damage)),
      items: [
        ...form.all(/^eqname\d+$/).map(({ value, place }) => ({ name: value, count: form.number(`eqqty${place}`) })),
        ...equipmentIn(form.words("equipment")),
      ],
      coins: Object.fromEntries(["pp", "gp", "ep", "sp", "cp"].map((coin) => [coin, form.number(coin) ?? 0])),
      ...featuresIn(form),
      background: form.words("background"),
      languages: languages.match(/[^,\s][^,]*/g),
      personality: note(...["personalitytraits", "ideals", "bonds", "flaws"].map((name) => form.words(name))),
      backstory: note(form.words("backstory")),
      treasure: note(form.words("treasure")),
      tactics: note(form.words("attacksspellcasting")),
    },
    leftOut: [importText.parts.notesAndLooks, importText.people],
  };
}
