import { z } from "zod";
import { shortName } from "../../game/action.js";
import { findNamed } from "../../game/names.js";
import { parseInteger } from "../../game/notation.js";
import type { Patch } from "../../game/patch.js";
import { fieldKey, MAX_NAME_LENGTH, numberField, type Sheet, withNamed } from "../../game/sheet.js";
import { percentileText } from "../../text/percentile.js";
import { refuse } from "../../text/refusal.js";
import { baseOf, derivedMaxHp, MAX_POOL, nameOn, valueFor, withDamageBonus } from "./investigator.js";
import { patchOf, readSt } from "./st.js";
import { storedName, traitNamed } from "./traits.js";
import { usualSkillOf } from "./weapons.js";
import { conditionNamed, shown } from "./words.js";

const MAX_VALUE = 999;
const POOLS = ["SAN", "MP", "Luck"];
const SECTIONS = "characteristics skills derived stats attributes 技能 特征 属性 特性".split(" ");
/** These always follow from other numbers. */
const NEVER_STORED = ["DB", "max SAN", "max MP", "HP", "max HP", ...POOLS];

type Values = Map<string, number | null>;

const objectSchema = z.record(z.string(), z.unknown());
const wrappedSchema = z.object({ name: z.string(), current: z.unknown(), value: z.unknown() }).partial();

/** Reads 45, "45%", "45/99" or `{ "current": 45 }`. */
function numberIn(given: unknown): number | undefined {
  const { current, value } = wrappedSchema.safeParse(given).data ?? {};
  const inner = current ?? value ?? given;
  return parseInteger(typeof inner === "string" ? inner.replace(/ ?(?:[%％]|\/ ?\d+) ?$/, "") : inner);
}

/** Lists a section's names and values, whether it is an object, a list or a `.st` line. */
function pairsIn(section: unknown): [string, unknown][] {
  if (!Array.isArray(section) && typeof section !== "string")
    return Object.entries(objectSchema.catch({}).parse(section));
  return [section].flat().flatMap((one): [string, unknown][] => {
    if (typeof one !== "string") return [[wrappedSchema.safeParse(one).data?.name ?? "", one]];
    return /\d/.test(one)
      ? Object.entries(patchOf(readSt(one))?.stats ?? refuse(percentileText.stUsage))
      : [[one, one]];
  });
}

/** Moves the traits among a file's unread keys into `values`, and returns the keys that are left. */
function takeFromExtra(extra: Record<string, unknown>, sheet: Sheet, values: Values): Record<string, unknown> {
  const take = ([name, given]: [string, unknown]): boolean => {
    const value = name && name.length <= MAX_NAME_LENGTH ? numberIn(given) : undefined;
    if (value !== undefined) values.set(nameOn(sheet, name), value);
    return value !== undefined;
  };
  const unread = Object.entries(extra).flatMap(([key, given]) => {
    if (traitNamed(key) && take([key, given])) return [];
    const pairs = [...SECTIONS, "st", ".st"].includes(fieldKey(key)) ? pairsIn(given) : [];
    const left = pairs.filter((pair) => !take(pair));
    return left.length === pairs.length ? [[key, given]] : left.length ? [[key, Object.fromEntries(left)]] : [];
  });
  return Object.fromEntries(unread);
}

/** Moves the pools among a patch's resources into `values`. A bare number that is a pool's maximum changes nothing. */
function takeFromResources(resources: Record<string, string>, sheet: Sheet, values: Values): Record<string, string> {
  const others = Object.entries(resources).filter(([written, size]) => {
    const name = storedName(written);
    if (!POOLS.includes(name)) return true;
    const held = findNamed(sheet.resources, name);
    const left = size.trim() === String(held?.max) ? held?.left : numberIn(size.trim());
    if (size && left === undefined) refuse(percentileText.outOfRange(shown(name), MAX_POOL));
    if (left !== undefined) values.set(name, left);
    return false;
  });
  return Object.fromEntries(others);
}

/** Sanity starts at POW, and in a draft follows it until any is lost. A pool that was full stays full. */
function poolsFor(before: Sheet, after: Sheet, values: Values): Record<string, string> {
  const power = before.kind === "character" ? valueFor(after, "POW") : undefined;
  const pools = POOLS.flatMap((name) => {
    const [given, held] = [values.get(name), findNamed(before.resources, name)];
    if (given === null) return [[name, ""]];
    const derived = name === "Luck" ? MAX_POOL : (baseOf(after, `max ${name}`) ?? 0);
    const max = name === "MP" ? Math.max(derived, given ?? (values.has("POW") ? 0 : (held?.max ?? 0))) : derived;
    const start = { SAN: power, MP: power === undefined ? undefined : max }[name];
    const isUntouched = before.draft && held?.left === (name === "SAN" ? valueFor(before, "POW") : held?.max);
    const left = given ?? (isUntouched ? start : undefined) ?? held?.left ?? start;
    return left === undefined ? [] : [[name, `${Math.min(left, max)}/${max}`]];
  });
  return Object.fromEntries(pools);
}

const weaponSchema = z.object({ name: shortName, skill: z.coerce.string().default(""), damage: z.string() });
const arsenalSchema = z.union([z.array(z.union([shortName, weaponSchema])), z.record(shortName, z.string())]);

/** Reads a file's weapons where the core could not. One that is only named is an item, whose dice the rules know. */
function withWeapons(patch: Patch): Patch {
  const { weapons, 武器: inChinese, ...extra } = patch.extra ?? {};
  const arsenal = arsenalSchema.safeParse(weapons ?? inChinese).data;
  if (!arsenal || (weapons && inChinese)) return patch;
  if (!Array.isArray(arsenal)) return { ...patch, attacks: { ...patch.attacks, ...arsenal }, extra };
  const items = arsenal.flatMap((one) => (typeof one === "string" ? [[one, 1]] : []));
  const attacks = arsenal.flatMap((one) =>
    typeof one === "string" ? [] : [[one.name, `${storedName(one.skill).replaceAll(" ", "_")}, ${one.damage}`]],
  );
  const adding = <List>(list: List, added: unknown[][]): List => ({ ...list, ...Object.fromEntries(added) });
  return { ...patch, items: adding(patch.items, items), attacks: adding(patch.attacks, attacks), extra };
}

/** An attack is written "45% 1d6+db". The core reads its chance as a bonus, and knows no dice by name. */
function attackFor(sheet: Sheet, name: string, written: string): string {
  // A chance that is just the skill's is left out, so that the weapon earns ticks and improves with the skill.
  const own = sheet.kind === "character" ? valueFor(sheet, usualSkillOf(name)) : undefined;
  return withDamageBonus(written, () => sheet)
    .replace(/[%％]/g, "")
    .replace(/^\+?(\d+)[ ,，]+(?=\d*d\d)/i, (whole, chance) => (Number(chance) === own ? "" : whole));
}

const mapEntries = <Value>(
  list: Record<string, Value> | undefined,
  change: (name: string, value: Value) => [string, Value],
): Record<string, Value> | undefined => list && Object.fromEntries(Object.entries(list).map((one) => change(...one)));

/** Puts an edit's traits under their stored names, leaves out those at their base, and derives HP, MP and sanity. */
export function shape(written: Patch, sheet: Sheet): Patch {
  const patch = withWeapons(written);
  const values: Values = new Map(
    Object.entries(patch.stats ?? {}).map(([name, value]) => [nameOn(sheet, name), value]),
  );
  const extra = patch.extra && takeFromExtra(patch.extra, sheet, values);
  const resources = takeFromResources(patch.resources ?? {}, sheet, values);
  for (const [name, value] of values)
    if (value !== null && !numberField(name) && (value > MAX_VALUE || value < (name === "Build" ? -2 : 0)))
      refuse(percentileText.outOfRange(shown(name), MAX_VALUE));
  const given = [...values].filter(([name]) => !NEVER_STORED.includes(name));
  const stats = given.reduce(
    (list, [name, value]) => withNamed(list, name, value === null ? undefined : { name, value }),
    sheet.stats,
  );
  const after = { ...sheet, stats };
  const derived = derivedMaxHp(after);
  const hp = values.get("HP") ?? patch.hp;
  const stated = values.get("max HP") ?? patch.max_hp;
  const most = stated ?? (derived === derivedMaxHp(sheet) ? undefined : derived);
  // A sheet from a game with tougher investigators gives its HP and no maximum.
  const isTougher = stated === undefined && values.has("HP") && (given.length > 0 || derived === undefined);
  const isNeedless = (name: string, value: number | null): boolean =>
    value === baseOf(after, name) && !findNamed(sheet.stats, name);
  return {
    stats: Object.fromEntries(given.filter((entry) => !isNeedless(...entry))),
    hp,
    max_hp: isTougher && hp && hp > (most ?? sheet.maxHp) ? hp : most,
    resources: { ...resources, ...poolsFor(sheet, after, values) },
    attacks: mapEntries(patch.attacks, (name, numbers) => [name, attackFor(after, name, numbers)]),
    conditions: mapEntries(patch.conditions, (name, held) => [conditionNamed(name), held]),
    items: patch.items,
    extra,
  };
}
