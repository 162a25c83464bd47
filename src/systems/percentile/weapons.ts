import { nameKey } from "../../base/strings.js";
import { typicalRoll } from "../../game/action.js";
import { findNamed } from "../../game/names.js";
import type { Attack } from "../../game/sheet.js";
import type { OpenSheet } from "../../game/system.js";
import type { Locale } from "../../text/language.js";
import { addedDamage, nameOn, recordOf, valueFor, withDamageBonus } from "./investigator.js";
import { mostOf } from "./sanity.js";
import { storedName, traitNamed } from "./traits.js";
import { shown } from "./words.js";

export interface Weapon {
  name: string;
  /** A success with it ticks this skill. An attack with a chance of its own has none. */
  skill?: string;
  /** Weapons of its kind are used with this skill. */
  family: string;
  value: number;
  /** The wielder's damage bonus is included. */
  damage: string;
  /** A blade or a bullet adds these dice once more on an extreme success. */
  impales?: string;
  isRanged: boolean;
  isFirearm: boolean;
}

/** A firearm impales too, unless it scatters. What is makeshift is a weapon only when it is named as one. */
type Quality = "impales" | "firearm" | "scatters" | "makeshift";

/** A weapon is known by a word in its name. The first row that fits counts. */
const KINDS: [words: RegExp, skill: string, damage: string, quality?: Quality][] = [
  [/^(?:unarmed|brawl|fighting|fists?|punch|kick|徒手|空手|斗殴|格斗|拳头?|拳脚)$/, "Brawl", "1d3"],
  [/shotgun|[霰散]弹|猎枪/, "Rifle/Shotgun", "4d6", "scatters"],
  [/rifle|carbine|步枪|来福枪/, "Rifle/Shotgun", "2d6+2", "firearm"],
  [/submachine|\bsmg\b|tommy gun|冲锋枪/, "Submachine Gun", "1d10", "firearm"],
  [/spear|bayonet|矛|长枪|鱼叉/, "Spear", "1d8", "impales"],
  [/gun\b|pistol|revolver|automatic|derringer|左轮|枪/, "Handgun", "1d10", "firearm"],
  [/\b(?:cross|long)?bow\b|弓|弩/, "Bow", "1d6", "impales"],
  [/sword|sab(?:re|er)|rapier|machete|katana|剑|[军大长武士]刀/, "Sword", "1d8", "impales"],
  [/\b(?:pick ?axe?|mattock|sledgehammer|hoe|spade|pitchfork|scythe)\b|镐|锄|耙|[草钢铁]叉/, "Brawl", "1d6"],
  [/\baxe?\b|hatchet|斧/, "Axe", "1d6+1", "impales"],
  [/knife|knives|dagger|razor|scalpel|刀|匕首/, "Brawl", "1d4", "impales"],
  [
    /\b(?:club|cane|stick|bat|baton|crowbar|hammer|wrench|shovel|poker|truncheon|cudgel|mallet|spanner|(?:lead|iron|steel) (?:pipe|bar))\b|[棍棒杖锤槌铲锹杆]|扁担|扳手|榔头|[铁钢]管/,
    "Brawl",
    "1d6",
  ],
  [
    /(?:\b(?:chair|stool|plank|oar|pipe|pan|candlestick)|椅子?|凳子?|木板|桨|锅|烛台|水管)$/,
    "Brawl",
    "1d6",
    "makeshift",
  ],
  [
    /(?:\b(?:bottle|brick|rock|stone|torch|flashlight|lantern|umbrella|scissors|screwdriver|chain|broom)|瓶子?|砖[头块]?|石[头块]|火把|手电筒|提灯|伞|起子|[铁锁]链|扫[把帚])$/,
    "Brawl",
    "1d4",
    "makeshift",
  ],
];

/** These only have a weapon in their name. */
const NO_WEAPON = /(?:ammo|ammunition|bullets?|rounds|shells|holster|[弹匣套鞘伤]|弹药|执照)$/;

const kindOf = (name: string): (typeof KINDS)[number] | undefined => KINDS.find(([words]) => words.test(nameKey(name)));

export const usualSkillOf = (weapon: string): string => kindOf(weapon)?.[1] ?? "Brawl";

/** A written attack's damage is whole as it stands, and its bonus is its chance or the name of its skill. */
function weaponOf(sheet: OpenSheet, name: string, written?: Partial<Attack>): Weapon | undefined {
  const [, usual = "Brawl", dice, quality] = kindOf(name) ?? [];
  const bonus = written?.bonus?.replace(/^\+0?$|^\+/, "");
  const skill = !bonus ? usual : /^\d+$/.test(bonus) ? undefined : nameOn(sheet, bonus);
  const isRanged = traitNamed(skill ?? usual)?.kind === "ranged" || skill === "Throw";
  const added = isRanged ? "" : addedDamage(sheet);
  const damage = written?.damage ?? (dice && dice + added);
  if (!damage) return undefined;
  const isFirearm = isRanged && !/Bow|Throw/.test(skill ?? usual);
  const impales = quality ? quality === "impales" || quality === "firearm" : isFirearm;
  const value = skill ? (valueFor(sheet, skill) ?? 0) : Number(bonus);
  const ownDice = added && damage.endsWith(added) ? damage.slice(0, -added.length) : damage;
  return {
    name,
    skill,
    family: skill ?? usual,
    value,
    damage,
    impales: impales ? ownDice : undefined,
    isRanged,
    isFirearm,
  };
}

/** Lists the attacks on a sheet and the weapons among its items. Bare hands come last, and not for a beast with claws. */
export function weaponsOf(sheet: OpenSheet): Weapon[] {
  const carried = sheet.items.filter(
    ({ name }) =>
      !findNamed(sheet.attacks, name) && !NO_WEAPON.test(nameKey(name)) && kindOf(name)?.[3] !== "makeshift",
  );
  const hasHands = sheet.kind === "character" || !sheet.attacks.length;
  return [
    ...sheet.attacks.map((attack) => weaponOf(sheet, attack.name, attack)),
    ...carried.map(({ name }) => weaponOf(sheet, name)),
    hasHands ? weaponOf(sheet, "unarmed") : undefined,
  ].filter((weapon) => weapon !== undefined);
}

/** Puts the weapon that does the most harm on average first. */
export const rankWeapons = (weapons: Weapon[]): Weapon[] =>
  weapons.toSorted((a, b) => b.value * typicalRoll(b.damage, {}).total - a.value * typicalRoll(a.damage, {}).total);

export const bestOf = (weapons: Weapon[]): Weapon | undefined => rankWeapons(weapons)[0];

export function lastWielded(sheet: OpenSheet, fight?: string): { name: string } | undefined {
  const { wielded } = recordOf(sheet);
  return wielded?.fight === fight ? wielded : undefined;
}

/** Of some weapons, gives the one that their owner last struck with in this fight, or else the best. */
export function inHand(sheet: OpenSheet, weapons: Weapon[], fight?: string): Weapon | undefined {
  const last = lastWielded(sheet, fight);
  return weapons.find(({ name }) => name === last?.name) ?? bestOf(weapons);
}

/** Finds a weapon on the sheet by its name or its kind. Anything else is picked up, and needs `damage` if it is unknown. */
export function weaponNamed(sheet: OpenSheet, name: string, damage?: string): Weapon | undefined {
  const own = weaponsOf(sheet);
  const kind = kindOf(name);
  const held =
    findNamed(own, name) ??
    (kind && kind[3] !== "makeshift" ? own.find((weapon) => kindOf(weapon.name) === kind) : undefined);
  return held ?? weaponOf(sheet, name, { damage: damage && withDamageBonus(damage, () => sheet) });
}

/** Says whether a written attack is no more than its wielder could do by picking such a thing up. */
export function isOrdinary(sheet: OpenSheet, attack: Attack): boolean {
  const written = weaponOf(sheet, attack.name, attack);
  const plain = weaponOf(sheet, attack.name) ?? weaponOf(sheet, "club");
  if (!written || !plain || /[^\dd+-]/i.test(written.damage)) return false;
  // The DM's dice for a thing may be a size above the table's.
  return written.value <= plain.value && mostOf(written.damage) <= mostOf(plain.damage) + 2;
}

/** Words a written attack as the sheet does. */
export function showAttack({ name, bonus, damage }: Attack, locale: Locale): string {
  const chance = bonus.replace(/^\+0?$|^\+/, "");
  return `${/^\d+$/.test(chance) ? `${chance}%` : shown(storedName(chance || usualSkillOf(name)))[locale]} ${damage}`;
}
