import { oneLine } from "../../base/strings.js";
import { ABILITY_NAMES } from "../../game/abilities.js";
import { fieldKey, meaningsOf, numberField } from "../../game/sheet.js";

/** Nothing with more keys or entries than this can fit on a sheet, so it is refused before it is read. */
export const MAX_ENTRIES = 1000;

const SPELLINGS = {
  name: "name charactername character 名字 姓名 名称 角色 角色名 角色名称",
  coins: "coins coin money purse wallet currency currencies cash wealth funds 钱 金钱 钱币 钱包 货币",
  stats: "stats abilities abilityscores attributes characteristics scores 属性 能力值",
  modifiers: "modifiers mods abilitymodifiers modifier mod 调整值",
  /** These only group other keys. */
  section:
    "status state derived derivedstats combat combatstats vitals defenses info basics basicinfo characterinfo identity profile details progression 战斗 基本资料 基本信息",
  attacks: "attacks attack weapons 攻击",
  items: "items inventory equipment gear 物品 道具 背包 装备",
  resources: "resources 资源",
  conditions: "conditions 状态",
  about: "about",
  dead: "dead",
  stat: `${ABILITY_NAMES.join(" ")} initiative init initiativebonus prof 先攻`,
  left: "current left now value score remaining 目前 当前",
  max: "max maximum total 上限 最大",
  temp: "temp temporary",
  /** An entry of a list may be named under one of these. */
  thing: "item itemname weapon condition",
  count: "count qty quantity amount 数量",
  bonus: "bonus tohit hit attackbonus atk atkbonus chance 命中 成功率",
  damage: "damage dmg 伤害",
  /** The sheet has no place for these details of an item, and loses nothing by them. */
  aside: "id weight cost price equipped type damagetype",
  restoredBy: "restoredby restore restores rest reset recharge 恢复",
} as const;
export type Meaning = keyof typeof SPELLINGS;
export type Json = Record<string, unknown>;

const MEANINGS = meaningsOf<Meaning>(SPELLINGS);
export const meaningOf = (key: string): Meaning | undefined => MEANINGS.get(fieldKey(key));

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
export const hasTooManyKeys = (object: Json): boolean => Object.keys(object).length > MAX_ENTRIES;
export const isScalar = (value: unknown): value is string | number =>
  typeof value === "string" || typeof value === "number";
export const isEmpty = (value: unknown): boolean => value === null || value === undefined || value === "";
export const partOf = (object: Json, meaning: Meaning): unknown =>
  Object.entries(object).find(([key]) => meaningOf(key) === meaning)?.[1];
/** Returns true if an object has HP, which marks it as a character. */
export function hasHitPoints(object: Json): boolean {
  return Object.keys(object).some((key) => numberField(key) === "hp" || numberField(key) === "maxHp");
}

export const isSection = (key: string): boolean => ["section", "stats", "conditions"].includes(meaningOf(key) ?? "");

export const hasName = (object: Json): boolean => isScalar(partOf(object, "name"));

export const nameIn = (character: unknown): string =>
  isObject(character) && hasName(character) ? oneLine(String(partOf(character, "name"))) : "";

export const hasScores = (object: Json): boolean =>
  Object.keys(object).some((key) => meaningOf(key) === "stat" || meaningOf(key) === "stats");
