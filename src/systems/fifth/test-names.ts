import { nameKey } from "../../base/strings.js";
import { englishName } from "./content/names.js";
import { type Ability, SKILLS } from "./entries.js";

import { abilityNamed, pick } from "./words.js";

/** A test is a d20 roll that is no attack. `name` is a skill, an ability, "dex save", "death save" or "initiative". */
export interface Test {
  name: string;
  kind: "check" | "save";
  ability?: Ability;
}

export const saveOf = (ability: Ability): Test => ({ name: `${ability} save`, kind: "save", ability });
export const checkOf = (name: string): Test => ({ name, kind: "check", ability: SKILLS[name] ?? abilityNamed(name) });
export const INITIATIVE: Test = { name: "initiative", kind: "check", ability: "dex" };
export const THIEVES_TOOLS: Test = { name: "thieves' tool", kind: "check", ability: "dex" };
export const DEATH_SAVE: Test = { name: "death save", kind: "save" };

/** Reads "stealth", "Dexterity (Stealth) check", "con save", "intimidation (str)", "dex stealth" or 敏捷豁免. */
export function testNamed(written: string): Test | undefined {
  const words = nameKey(written).replace(/[_-]/g, " ");
  const isSave = /\bsav(?:e|ing)|豁免/.test(words);
  const parts = words
    .replace(/\b(?:sav(?:e|ing)|throw|check|roll|skill)s?\b|豁免|检定/g, "")
    .split(/[()]|(?<=^(?:str|dex|con|int|wis|cha)|^(?:strength|dexterity|constitution|intelligence|wisdom|charisma)) /)
    .map((part) => nameKey(englishName(part.trim())))
    .filter(Boolean);
  const ability = parts.map(abilityNamed).find(Boolean);
  const [other] = parts.filter((part) => !abilityNamed(part));
  if (other && /^(?:death|死亡)$/.test(other)) return DEATH_SAVE;
  if (other && /^(?:init|initiative|先攻)$/.test(other)) return INITIATIVE;
  if (isSave) return ability && !other ? saveOf(ability) : undefined;
  if (!other) return ability && checkOf(ability);
  if (/^thie\w+'?(?: tools?)?$|^lock ?pick/.test(other)) return { ...THIEVES_TOOLS, ...(ability && { ability }) };
  const skill = pick(
    Object.keys(SKILLS).map((name) => ({ name })),
    other,
  )?.name;
  return skill ? { ...checkOf(skill), ...(ability && { ability }) } : undefined;
}
