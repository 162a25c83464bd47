import { clip, oneLine, plainKey } from "../../../base/strings.js";
import { fieldKey, MAX_NAME_LENGTH, meaningsOf } from "../../../game/sheet.js";
import { refusalOf } from "../../../text/refusal.js";
import { findGear } from "../content/gear.js";
import { KEYS, MAX_LISTED, skillNamed } from "../shape.js";
import { abilityNamed } from "../words.js";

/** A file may have these beside the keys that `shape` reads. */
const MORE_KEYS = meaningsOf({
  proficiencies: "proficiencies",
  saves: "saves saveprofs savingthrows savingthrowproficiencies 豁免",
  features: "features classfeatures racialtraits featuresandtraits 特性",
  feats: "feats 专长",
  slots: "spellslots slots 法术位",
  spent: "spent",
  speed: "speed 速度",
  baseSpeed: "basespeed",
  spellDc: "spellsavedc spelldc",
  derived: "prof proficiency proficiencybonus passiveperception hitdice hitdie spellattackbonus 熟练加值",
});

const TRAINED = /^(?:proficient|trained|yes|熟[練练])$/i;

type Meaning = NonNullable<ReturnType<(typeof KEYS | typeof MORE_KEYS)["get"]>>;

export const meaningOf = (key: string): Meaning | undefined => KEYS.get(fieldKey(key)) ?? MORE_KEYS.get(fieldKey(key));

/** Lists the names in a value, however it nests them: by spell level, as objects, or as keys with a mark or a number. */
export function namesIn(value: unknown, keepsNumbers = false): string[] {
  if (typeof value === "string")
    return value
      .split(/[,;，、；](?![^(]*\))/)
      .map((one) => clip(oneLine(one).replace(/^[*• ]+|[*.。]+$/g, ""), MAX_NAME_LENGTH))
      .filter(Boolean);
  if (typeof value !== "object" || !value) return [];
  const inside = (part: unknown): string[] => namesIn(part, keepsNumbers);
  if (Array.isArray(value)) return value.slice(0, 2 * MAX_LISTED).flatMap(inside);
  const { name, level } = Object(value);
  if (typeof name === "string")
    return isUntrained(value) ? [] : inside(keepsNumbers && level ? `${name} ${level}` : name);
  return Object.entries(value)
    .slice(0, MAX_LISTED)
    .flatMap(([key, part]) => {
      if (
        part === true ||
        Object(part).proficient ||
        isExpert(part) ||
        (typeof part === "string" && TRAINED.test(part))
      )
        return inside(key);
      const number = typeof part === "object" ? Object(part).level : part;
      if (/^[+-]?\d+$/.test(String(number))) return keepsNumbers ? inside(`${key} ${Number(number)}`) : [];
      return isUntrained(part) || (typeof part === "string" && abilityNamed(part)) ? [] : inside(part);
    });
}

const isUntrained = (value: unknown): boolean => Object(value).proficient === false && !isExpert(value);
const isExpert = (value: unknown): boolean =>
  typeof value === "string" ? /^(?:expert(?:ise)?|[專专]精)$/i.test(value) : Object(value).expertise === true;

/** Lists the skills that are marked as in `{ "stealth": "expertise" }` or `{ "name": "stealth", "expertise": true }`. */
export const expertsIn = (skills: unknown): string[] =>
  Object.entries(typeof skills === "object" ? (skills ?? {}) : {}).flatMap(([key, part]) =>
    isExpert(part) ? namesIn(Object(part).name ?? key) : [],
  );

export const isSkill = (name: string): boolean => !refusalOf(() => skillNamed(name));

/** Gives the name by which the rules know a save, a weapon, or a kind of weapon or armour. */
export function trainingNamed(written: string): string | undefined {
  const words = plainKey(written);
  const saved = abilityNamed(/^(\w+) sav(?:e|ing throws?)$/.exec(words)?.[1] ?? "");
  const kind = /^(simple|martial|light|medium|heavy|shield)(?: weapons?| armou?r|s)?$/.exec(words)?.[1];
  const weapon = findGear(words.replace(/^crossbow (\w+)$/, "$1 crossbow"));
  return saved ? `${saved} save` : (kind ?? (weapon?.weapon && plainKey(weapon.name)));
}
