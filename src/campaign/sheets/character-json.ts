import { clip, nameKey, oneLine } from "../../base/strings.js";
import { isAbility } from "../../game/abilities.js";
import { assertRoomFor } from "../../game/action.js";
import {
  type Coin,
  type Currency,
  combine,
  findCoin,
  firstSum,
  type Purse,
  parseMoney,
  showMoney,
} from "../../game/coins.js";
import { thingKey } from "../../game/names.js";
import { parseInteger } from "../../game/notation.js";
import type { Patch } from "../../game/patch.js";
import { fieldKey, MAX_NAME_LENGTH, numberField } from "../../game/sheet.js";
import { verbatim } from "../../text/language.js";
import { partyText } from "../../text/party.js";
import { refuse, unlessRefused } from "../../text/refusal.js";
import { ENTRY_READERS, type Entry, entriesIn, nameAndDetails } from "./entries.js";
import {
  hasHitPoints,
  hasTooManyKeys,
  isEmpty,
  isObject,
  isScalar,
  type Json,
  MAX_ENTRIES,
  type Meaning,
  meaningOf,
  nameIn,
  partOf,
} from "./keys.js";

const PATCH_KEYS = { maxHp: "max_hp", tempHp: "temp_hp", defense: "defense", level: "level", xp: "xp" } as const;

/** Takes 16 out of `{ "value": 16 }`, "16 (chain mail)" or "16th". */
function numberIn(value: unknown): number | undefined {
  const inner = isObject(value) ? (partOf(value, "left") ?? value.total ?? value.base) : value;
  return parseInteger(
    typeof inner === "string" ? inner.replace(/[(（][^()]*[)）]$|(?<=\d)(?:st|nd|rd|th|[級级])$/, "") : inner,
  );
}
const quoted = (value: unknown): string => clip(JSON.stringify(value) ?? "", 60);

/** Beside "current_hp", a plain "hp" is the maximum. */
function isMaximum(key: string, value: unknown, object: Json): boolean {
  const isCurrent = (name: string): boolean => numberField(name) === "hp" && /cur|目前|当前/.test(fieldKey(name));
  if (numberField(key) !== "hp" || isCurrent(key) || parseInteger(value) === undefined) return false;
  const keys = Object.keys(object).filter((name) => !isEmpty(object[name]));
  return keys.some(isCurrent) && !keys.some((name) => numberField(name) === "maxHp");
}

/** Turns `[{ "name": "STR", "score": 8 }]` into an object, if every entry is of that form. */
function byName(list: unknown): unknown {
  const pairs = [list].flat().map((one) => [nameIn(one), numberIn(one)]);
  return Array.isArray(list) && list.length && pairs.every(([name, value]) => name && value !== undefined)
    ? Object.fromEntries(pairs)
    : list;
}

function keysAndValues(object: Json): [string, unknown][] {
  return hasTooManyKeys(object) ? refuse(partyText.tooManyKeys(MAX_ENTRIES)) : Object.entries(object);
}

/** A campaign that counts in gold takes platinum and electrum at their usual worth. */
function withRareCoins(currency: Currency): Currency {
  const gold = findCoin("gp", currency)?.value ?? 1;
  const rare = [
    { value: gold * 10, names: ["pp", "platinum", "白金", "白金币", "铂金", "铂金币"] },
    { value: gold / 2, names: ["ep", "electrum", "银金币", "琥珀金币"] },
  ].filter(({ names: [name = ""] }) => gold % 2 === 0 && !findCoin(name, currency));
  return [...currency, ...rare.map((coin) => ({ ...coin, shown: verbatim(coin.names[0] ?? "") }))];
}

/** Gathers one character's keys. HP and coins must make sense; anything else that does not fit is kept for the DM. */
class CharacterReader {
  readonly patch: Patch = {};
  readonly extra = new Map<string, unknown>();
  readonly stats = new Map<string, number>();
  purse?: Purse;
  /** These coins lay among the items. */
  packed: Purse = {};
  givesModifiers = false;
  readonly #keyOf = new Map<string, string>();

  constructor(readonly currency: Currency) {}

  readAll(object: Json): void {
    const has = (meaning: Meaning): boolean => partOf(object, meaning) !== undefined;
    const bonus = partOf(object, "bonus") ?? partOf(object, "attacks");
    // A character with one attack may give its bonus and its damage among their other keys.
    const isArmed = parseInteger(bonus) !== undefined && has("damage");
    if (isArmed)
      this.#list("attacks", "attacks", [{ name: object.weapon ?? "attack", bonus, damage: partOf(object, "damage") }]);
    for (const [key, value] of keysAndValues(object)) {
      const meaning = meaningOf(key);
      if (
        isArmed &&
        (meaning === "damage" ||
          key === "weapon" ||
          ((meaning === "bonus" || meaning === "attacks") && value === bonus))
      )
        continue;
      if (isMaximum(key, value, object)) this.#set("max_hp", key, this.#count(key, value));
      else if (meaning === "modifiers" && (has("stats") || has("stat"))) this.extra.set(key, value);
      else this.read(key, value);
    }
  }

  read(key: string, value: unknown): void {
    if (isEmpty(value)) return;
    const [field, meaning, coin] = [numberField(key), meaningOf(key), this.#coinNamed(key)];
    const whole = numberIn(value);
    const stats = (meaning === "stats" || meaning === "modifiers") && byName(value);
    if (field === "hp") this.#hitPoints(key, value);
    else if (field === "maxHp") this.#set("max_hp", key, this.#count(key, value));
    else if (field && whole !== undefined) this.#set(PATCH_KEYS[field], key, whole);
    else if (coin) this.#coin(key, value, coin.value);
    else if (meaning === "coins") this.#coins(key, value);
    else if (meaning === "name" && isScalar(value)) this.#name(key, oneLine(String(value)));
    else if (meaning === "about" && typeof value === "string") this.#set("about", key, value);
    else if (meaning === "dead" && typeof value === "boolean") this.#set("dead", key, value);
    else if (["stat", "attacks", "bonus"].includes(meaning ?? "") && whole !== undefined) this.#stat(key, value);
    else if (isObject(stats)) this.#stats(key, stats);
    else if (isObject(value) && (meaning === "section" || (meaning === "conditions" && hasHitPoints(value))))
      this.readAll(value);
    else if (meaning === "attacks" || meaning === "items" || meaning === "resources" || meaning === "conditions")
      this.#list(meaning, key, value);
    else this.extra.set(key, value);
  }

  /** Coins among the items count, unless the purse has that coin too and may mean the same ones. */
  unpack(): void {
    for (const [value, count] of Object.entries(this.packed))
      if (!this.purse?.[value]) this.purse = combine(this.purse ?? {}, { [value]: count });
      else if (this.purse[value] !== count) this.#keep("items", [showMoney({ [value]: count }, this.currency, "en")]);
  }

  #coinNamed(key: string): Coin | undefined {
    return findCoin(key.replace(/[_-]|(?<=[a-z])(?=[A-Z])/g, " "), this.currency) ?? findCoin(key, this.currency);
  }

  #keep(key: string, entries: unknown[]): void {
    if (entries.length) this.extra.set(key, [this.extra.get(key) ?? [], entries].flat());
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
    const count = numberIn(value) ?? -1;
    return count >= 0 ? count : refuse(partyText.notACount(key, quoted(value)));
  }

  #hitPoints(key: string, written: unknown): void {
    const value =
      (isObject(written) &&
        Object.entries(written).find(([name, part]) => numberField(name) === "hp" && isObject(part))?.[1]) ||
      written;
    const fields = { left: "hp", max: "maxHp", temp: "tempHp" } as const;
    const inner = (object: Json, meaning: keyof typeof fields): unknown =>
      partOf(object, meaning) ??
      Object.entries(object).find(([name]) => numberField(name) === fields[meaning])?.[1] ??
      undefined;
    const [left, max, temp] = isObject(value)
      ? (["left", "max", "temp"] as const).map((meaning) => inner(value, meaning))
      : typeof value === "string" && /^[\p{N}\s]+[/／][\p{N}\s]+$/u.test(value)
        ? value.split(/[/／]/)
        : [value];
    this.#set("hp", key, this.#count(key, left ?? max ?? value));
    if (max !== undefined) this.#set("max_hp", key, this.#count(key, max));
    if (temp !== undefined) this.#set("temp_hp", key, this.#count(key, temp));
  }

  #coin(key: string, count: unknown, value: number): void {
    if (count !== 0) this.#claim(`coin ${value}`, key);
    // Three digits after a point could be thousands, so only one or two are a fraction.
    const coin = /^\d+\.\d\d?$/.test(String(count)) && this.#coinNamed(key)?.names[0];
    const coins = coin && unlessRefused(() => parseMoney(`${count} ${coin}`, this.currency));
    this.purse = combine(this.purse ?? {}, coins || { [value]: this.#count(key, count) });
  }

  #coins(key: string, value: unknown): void {
    if (isObject(value)) {
      const foreign = keysAndValues(value).filter(([name, count]) => count && !this.#coinNamed(name));
      for (const [name, count] of Object.entries(value)) if (this.#coinNamed(name)) this.read(name, count);
      if (foreign.length) this.extra.set(key, Object.fromEntries(foreign));
    } else if (typeof value === "string" && /[\p{L}$]/u.test(value)) {
      const purse = parseMoney(value.replace(/^\$ ?(.+)/, "$1 $$"), this.currency);
      for (const [worth, count] of Object.entries(purse)) this.#coin(key, count, Number(worth));
    } else this.#coin(key, value, 1);
  }

  #stat(key: string, value: unknown): void {
    this.#claim(`stat ${fieldKey(key)}`, key);
    this.stats.set(key, numberIn(value) ?? 0);
    this.givesModifiers ||= isAbility(key) && /^\+\d{2}|^\+[89]/.test(String(value));
    assertRoomFor(this.#who, "stats", this.stats.size);
  }

  #stats(key: string, stats: Json): void {
    const others: [string, unknown][] = [];
    this.givesModifiers ||= meaningOf(key) === "modifiers";
    for (const [name, value] of keysAndValues(stats)) {
      if (numberField(name) || this.#coinNamed(name) || ["coins", "stats"].includes(meaningOf(name) ?? ""))
        this.read(name, value);
      else if (numberIn(value) === undefined || (isObject(value) && !isAbility(name))) others.push([name, value]);
      else this.#stat(name, value);
    }
    if (others.length) this.extra.set(key, Object.fromEntries(others));
  }

  /** Takes coins out of a list of items, whether they are written "15 gp" or as an item with a count. */
  #pack(entry: Entry, name: string, given: unknown): boolean {
    const [coin, count] = [this.#coinNamed(name), given === undefined ? undefined : ENTRY_READERS.items(name, given)];
    const words = "entry" in entry && typeof entry.entry === "string" ? entry.entry.trim() : "";
    const isSum = words.length < MAX_NAME_LENGTH && firstSum(nameKey(words), this.currency);
    const coins =
      coin && count !== undefined
        ? { [coin.value]: count }
        : isSum && unlessRefused(() => parseMoney(words, this.currency));
    if (coins) this.packed = combine(this.packed, coins);
    return Boolean(coins);
  }

  /** Reads one of the sheet's lists. An entry that has more than the list can hold is also kept for the DM. */
  #list(meaning: keyof typeof ENTRY_READERS, key: string, value: unknown): void {
    const isItems = meaning === "items";
    const keyOf = isItems ? thingKey : fieldKey;
    const earlier = Object.entries<string | number | boolean>(this.patch[meaning] ?? {});
    const list = new Map(earlier.map((entry) => [keyOf(entry[0]), entry]));
    const unread: unknown[] = [];
    const entries = entriesIn(value, meaning);
    if (entries.length > MAX_ENTRIES) assertRoomFor(this.#who, meaning, entries.length);
    for (const written of entries) {
      const [name, given] = nameAndDetails(written, isItems);
      if (isItems && this.#pack(written, name, given)) continue;
      const entry =
        name && name.length <= MAX_NAME_LENGTH ? unlessRefused(() => ENTRY_READERS[meaning](name, given)) : undefined;
      const hasMore = isObject(given) && Object.entries(given).some(([part, one]) => one && !meaningOf(part));
      if (entry === undefined || hasMore) unread.push("entry" in written ? written.entry : { [name]: given });
      if (entry === undefined) continue;
      const [known, count] = list.get(keyOf(name)) ?? [name, 0];
      if (entry !== 0) list.set(keyOf(name), [known, typeof entry === "number" ? entry + Number(count) : entry]);
      assertRoomFor(this.#who, meaning, list.size);
    }
    Object.assign(this.patch, { [meaning]: Object.fromEntries(list.values()) });
    this.#keep(key, unread);
  }
}

export interface Written {
  patch: Patch;
  /** The file marks its abilities as modifiers, however large they are. */
  givesModifiers: boolean;
}

/** Converts a character, as people write one in JSON, to a patch for a sheet. */
export function readCharacter(input: unknown, currency: Currency): Written {
  if (!isObject(input)) refuse(partyText.notACharacter(quoted(input)));
  const reader = new CharacterReader(withRareCoins(currency));
  reader.readAll(input);
  reader.unpack();
  const { stats, purse, extra, givesModifiers } = reader;
  const patch = {
    ...reader.patch,
    stats: stats.size ? Object.fromEntries(stats) : undefined,
    coins: purse && showMoney(purse, currency, "en"),
    extra: extra.size ? Object.fromEntries(extra) : undefined,
  };
  return { patch, givesModifiers };
}
