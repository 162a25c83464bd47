import { clip, oneLine } from "../base/strings.js";
import { assertRoomFor } from "../game/action.js";
import { type Currency, combine, findCoin, type Purse, parseMoney, showMoney } from "../game/coins.js";
import { splitCount, thingKey } from "../game/names.js";
import { parseAttack, parseInteger, parseResource, signed } from "../game/notation.js";
import type { Patch } from "../game/patch.js";
import { fieldKey, MAX_NAME_LENGTH, meaningsOf, numberField } from "../game/sheet.js";
import { partyText } from "../text/party.js";
import { Refusal, refuse } from "../text/refusal.js";

/** Nothing with more keys or entries than this can fit on a sheet, so it is refused before it is read. */
const MAX_ENTRIES = 1000;
const MAX_ENTRY_LENGTH = 300;

const SPELLINGS = {
  name: "name charactername character 名字 姓名 名称 角色 角色名 角色名称",
  coins: "coins coin money purse wallet currency cash 钱 金钱 钱币 钱包 货币",
  stats: "stats abilities abilityscores attributes characteristics modifiers 属性 能力值",
  attacks: "attacks weapons 攻击",
  items: "items inventory equipment gear 物品 道具 背包 装备",
  resources: "resources 资源",
  conditions: "conditions 状态",
  about: "about",
  dead: "dead",
  stat: "str dex con int wis cha strength dexterity constitution intelligence wisdom charisma initiative init prof 力量 敏捷 体质 智力 感知 魅力 先攻",
  left: "current left now value remaining 目前 当前",
  max: "max maximum total 上限 最大",
  temp: "temp temporary",
  count: "count qty quantity amount 数量",
  bonus: "bonus tohit hit attackbonus chance 命中 成功率",
  damage: "damage dmg 伤害",
  restoredBy: "restoredby restore restores rest reset recharge 恢复",
} as const;
type Meaning = keyof typeof SPELLINGS;
type Json = Record<string, unknown>;

const PATCH_KEYS = { maxHp: "max_hp", tempHp: "temp_hp", defense: "defense", level: "level", xp: "xp" } as const;

const MEANINGS = meaningsOf<Meaning>(SPELLINGS);
const meaningOf = (key: string): Meaning | undefined => MEANINGS.get(fieldKey(key));

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
export const hasTooManyKeys = (object: Json): boolean => Object.keys(object).length > MAX_ENTRIES;
const isScalar = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";
const partOf = (object: Json, meaning: Meaning): unknown =>
  Object.entries(object).find(([key]) => meaningOf(key) === meaning)?.[1];
const quoted = (value: unknown): string => clip(JSON.stringify(value) ?? "", 60);

/** Returns true if an object has HP, which marks it as a character. */
export function hasHitPoints(object: Json): boolean {
  return Object.keys(object).some((key) => numberField(key) === "hp" || numberField(key) === "maxHp");
}

export const hasScores = (object: Json): boolean =>
  Object.keys(object).some((key) => meaningOf(key) === "stat" || meaningOf(key) === "stats");

function keysAndValues(object: Json): [string, unknown][] {
  return hasTooManyKeys(object) ? refuse(partyText.tooManyKeys(MAX_ENTRIES)) : Object.entries(object);
}

/** Gathers one character's keys. HP and coins must make sense; anything else that does not fit is kept for the DM. */
class CharacterReader {
  readonly patch: Patch = {};
  readonly extra = new Map<string, unknown>();
  readonly stats = new Map<string, number>();
  purse?: Purse;
  readonly #keyOf = new Map<string, string>();

  constructor(readonly currency: Currency) {}

  read(key: string, value: unknown): void {
    if (value === null || value === undefined || value === "") return;
    const [field, meaning, coin] = [numberField(key), meaningOf(key), findCoin(key, this.currency)];
    const whole = parseInteger(value);
    if (field === "hp") this.#hitPoints(key, value);
    else if (field === "maxHp") this.#set("max_hp", key, this.#count(key, value));
    else if (field && whole !== undefined) this.#set(PATCH_KEYS[field], key, whole);
    else if (coin) this.#coin(key, value, coin.value);
    else if (meaning === "coins") this.#coins(key, value);
    else if (meaning === "name" && isScalar(value)) this.#name(key, oneLine(String(value)));
    else if (meaning === "about" && typeof value === "string") this.#set("about", key, value);
    else if (meaning === "dead" && typeof value === "boolean") this.#set("dead", key, value);
    else if (meaning === "stat" && whole !== undefined) this.#stat(key, whole);
    else if (meaning === "stats" && isObject(value)) this.#stats(key, value);
    else if (!this.#list(meaning, value)) this.extra.set(key, value);
  }

  get #who(): string {
    return clip(this.patch.name ?? "?", MAX_NAME_LENGTH);
  }

  #claim(slot: string, key: string): void {
    const earlier = this.#keyOf.get(slot);
    if (earlier !== undefined) refuse(partyText.givenTwice(earlier, key));
    this.#keyOf.set(slot, key);
  }

  #set<Field extends keyof Patch>(field: Field, key: string, value: Patch[Field]): void {
    if (this.patch[field] !== value) this.#claim(field, key);
    this.patch[field] = value;
  }

  #name(key: string, name: string): void {
    if (name && fieldKey(key) === "character" && this.patch.name) this.extra.set(key, name);
    else if (name) this.#set("name", key, name);
  }

  #count(key: string, value: unknown): number {
    const count = parseInteger(value) ?? -1;
    return count >= 0 ? count : refuse(partyText.notACount(key, quoted(value)));
  }

  #hitPoints(key: string, value: unknown): void {
    const [left, max, temp] = isObject(value)
      ? (["left", "max", "temp"] as const).map((meaning) => partOf(value, meaning))
      : typeof value === "string" && /^[\p{N}\s]+[/／][\p{N}\s]+$/u.test(value)
        ? value.split(/[/／]/)
        : [value];
    this.#set("hp", key, this.#count(key, left ?? max ?? value));
    if (max !== undefined) this.#set("max_hp", key, this.#count(key, max));
    if (temp !== undefined) this.#set("temp_hp", key, this.#count(key, temp));
  }

  #coin(key: string, count: unknown, value: number): void {
    this.#claim(`coin ${value}`, key);
    this.purse = combine(this.purse ?? {}, { [value]: this.#count(key, count) });
  }

  #coins(key: string, value: unknown): void {
    if (isObject(value)) {
      const foreign = keysAndValues(value).filter(([name]) => !findCoin(name, this.currency));
      for (const [name, count] of Object.entries(value)) if (findCoin(name, this.currency)) this.read(name, count);
      if (foreign.length) this.extra.set(key, Object.fromEntries(foreign));
    } else if (typeof value === "string" && /\p{L}/u.test(value)) {
      const purse = parseMoney(value, this.currency);
      for (const [worth, count] of Object.entries(purse)) this.#coin(key, count, Number(worth));
    } else this.#coin(key, value, 1);
  }

  #stat(key: string, value: number): void {
    this.#claim(`stat ${fieldKey(key)}`, key);
    this.stats.set(key, value);
    assertRoomFor(this.#who, "stats", this.stats.size);
  }

  #stats(key: string, stats: Json): void {
    const others: [string, unknown][] = [];
    for (const [name, value] of keysAndValues(stats)) {
      const whole = parseInteger(value);
      if (numberField(name) || findCoin(name, this.currency) || meaningOf(name) === "coins") this.read(name, value);
      else if (whole === undefined) others.push([name, value]);
      else this.#stat(name, whole);
    }
    if (others.length) this.extra.set(key, Object.fromEntries(others));
  }

  /** Reads one of the sheet's lists. Returns false if the key names no list, or if any of the value was left unread. */
  #list(meaning: Meaning | undefined, value: unknown): boolean {
    if (meaning !== "attacks" && meaning !== "items" && meaning !== "resources" && meaning !== "conditions")
      return false;
    const keyOf = meaning === "items" ? thingKey : fieldKey;
    const earlier = Object.entries<string | number | boolean>(this.patch[meaning] ?? {});
    const list = new Map(earlier.map((entry) => [keyOf(entry[0]), entry]));
    let whole = true;
    const entries = entriesIn(value);
    if (entries.length > MAX_ENTRIES) assertRoomFor(this.#who, meaning, entries.length);
    for (const written of entries) {
      const [name, given] = nameAndDetails(written, meaning === "items");
      const entry =
        name && name.length <= MAX_NAME_LENGTH ? unlessRefused(() => ENTRY_READERS[meaning](name, given)) : undefined;
      whole &&= entry !== undefined && !(isObject(given) && Object.keys(given).some((key) => !meaningOf(key)));
      if (entry === undefined) continue;
      const [known, count] = list.get(keyOf(name)) ?? [name, 0];
      if (entry !== 0) list.set(keyOf(name), [known, typeof entry === "number" ? entry + Number(count) : entry]);
      assertRoomFor(this.#who, meaning, list.size);
    }
    Object.assign(this.patch, { [meaning]: Object.fromEntries(list.values()) });
    return whole;
  }
}

function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** A list may be written as an array, as words with commas, or as an object, whose entries come back as pairs. */
function entriesIn(value: unknown): ({ entry: unknown } | [string, unknown])[] {
  if (isObject(value)) return Object.entries(value);
  const list = typeof value === "string" ? value.split(/[;；、\n]|[,，](?! {0,9}\d{0,9}d\d)/) : [value].flat();
  return list.map((entry) => ({ entry }));
}

/** Extracts a name and its details from a pair, an object, or words such as "torch ×3" or "3 torches". */
function nameAndDetails(written: ReturnType<typeof entriesIn>[0], isItem: boolean): [string, unknown] {
  if (Array.isArray(written)) return written;
  const { entry } = written;
  if (isObject(entry)) return [String(partOf(entry, "name") ?? ""), entry];
  const words = isScalar(entry) ? oneLine(String(entry)) : "";
  if (words.length > MAX_ENTRY_LENGTH) return ["", undefined];
  const { name: item, count } = isItem ? splitCount(words) : { name: words };
  // The +1 of a magic sword is part of its name, and no count.
  const isMagic = isItem && / \+\d$/.test(item);
  const [, name = item, given = count] =
    (!isMagic && /^(.+?)(?: ?[:：]| (?=[+-]\d)| ?[×*]| x(?= ?\d+$)) ?(.+)$/u.exec(item)) || [];
  return [name, given];
}

const ENTRY_READERS = {
  items(_name: string, given: unknown): number | undefined {
    const count = parseInteger((isObject(given) ? partOf(given, "count") : given) ?? 1) ?? -1;
    return count >= 0 ? count : undefined;
  },
  attacks(name: string, given: unknown): string {
    const words = isObject(given)
      ? `${signed(String(partOf(given, "bonus") ?? 0))}, ${partOf(given, "damage")}`
      : String(given);
    parseAttack(name, words);
    return words;
  },
  resources(name: string, given: unknown): string {
    const parts = isObject(given) ? given : { max: given };
    const [left, max = left, rest = ""] = (["left", "max", "restoredBy"] as const).map((one) => partOf(parts, one));
    const words = `${left === undefined ? "" : `${left}/`}${max} ${rest}`;
    parseResource(name, words);
    return words;
  },
  conditions: (_name: string, given: unknown): boolean | undefined =>
    given === undefined || given === true || isObject(given) ? true : undefined,
};

/** Converts a character, as people write one in JSON, to a patch for a sheet. */
export function readCharacter(input: unknown, currency: Currency): Patch {
  if (!isObject(input)) refuse(partyText.notACharacter(quoted(input)));
  const reader = new CharacterReader(currency);
  for (const [key, value] of keysAndValues(input)) reader.read(key, value);
  const { patch, stats, purse, extra } = reader;
  return {
    ...patch,
    stats: stats.size ? Object.fromEntries(stats) : undefined,
    coins: purse && showMoney(purse, currency, "en"),
    extra: extra.size ? Object.fromEntries(extra) : undefined,
  };
}
