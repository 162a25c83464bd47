import { z } from "zod";
import { capitalised, plainKey } from "../../../base/strings.js";
import type { Effect, Gear, Power } from "../entries.js";
import { englishName } from "./names.js";
import { readPackage } from "./package.js";

const COPPER = { cp: 1, sp: 10, gp: 100 };
const SILVERING_PRICE = 100 * COPPER.gp;

const named = z.object({ name: z.string().toLowerCase() }).transform(({ name }) => name);
const range = z.object({ normal: z.number(), long: z.number().nullable() });
const equipmentSchema = z.object({
  name: z.string(),
  cost: z.object({ quantity: z.number(), unit: z.enum(["cp", "sp", "gp"]) }),
  category_range: z.string().optional(),
  damage: z.object({ damage_dice: z.string(), damage_type: named }).optional(),
  "2h_damage": z.object({ damage_dice: z.string() }).optional(),
  range: range.optional(),
  throw_range: range.optional(),
  properties: z.array(named).default([]),
  armor_category: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["light", "medium", "heavy", "shield"]))
    .optional(),
  armor_class: z.object({ base: z.number() }).optional(),
  str_minimum: z.number().optional(),
  stealth_disadvantage: z.boolean().optional(),
});
type Equipment = z.infer<typeof equipmentSchema>;

/** The package differs from the SRD in these figures. It also writes a fixed number as a die. */
const CORRECTIONS: Record<string, Partial<Equipment>> = {
  Trident: { damage: { damage_dice: "1d6", damage_type: "piercing" } },
  Blowgun: { damage: { damage_dice: "1", damage_type: "piercing" } },
  Net: { damage: { damage_dice: "0", damage_type: "bludgeoning" } },
  "Crossbow, heavy": { properties: ["ammunition", "heavy", "loading", "two-handed"] },
  "Barding: Ring mail": { cost: { quantity: 120, unit: "gp" } },
  Riding: { name: "Saddle, riding" },
};

const THROWN = { ranged: true, range: [20, 60] };
const usable = (name: string, power: Partial<Power>, rest?: Partial<Gear>): Gear => ({
  kind: "gear",
  name,
  power: { name, cost: "action", ...power },
  ...rest,
});

/** These add to the package's entry of the same name, if it has one. */
const ADDITIONS: Gear[] = [
  usable("Potion of healing", { heal: "2d4+2" }),
  usable("Potion of greater healing", { heal: "4d4+4" }),
  usable("Potion of superior healing", { heal: "8d4+8" }),
  usable("Potion of supreme healing", { heal: "10d4+20" }),
  usable("Healer's kit", { stabilises: true }, { charges: 10 }),
  usable("Acid", { attack: THROWN, damage: [{ dice: "2d6", type: "acid" }] }),
  usable("Alchemist's fire", { attack: THROWN, effects: [{ name: "alchemist's fire", escape: 10 }] }),
  usable("Holy water", { attack: THROWN, damage: [{ dice: "2d6", type: "radiant" }], only: ["fiend", "undead"] }),
  usable("Antitoxin", { effects: [{ name: "antitoxin", minutes: 60 }], except: ["undead", "construct"] }),
  { kind: "gear", name: "Ring of protection", modifiers: "ac +1; save +1" },
  { kind: "gear", name: "Cloak of protection", modifiers: "ac +1; save +1" },
  { kind: "gear", name: "Bracers of defense", modifiers: "ac +2 if unarmored not-shield" },
  { kind: "gear", name: "Stone of good luck", modifiers: "check +1; save +1" },
  { kind: "gear", name: "Wand of the war mage", modifiers: "attack +1 if spell; attack past-cover if spell" },
];

/** These are the rows of the effects' table that the items above apply. */
export const GEAR_EFFECTS: Effect[] = [
  { kind: "effect", name: "alchemist's fire", modifiers: "turn-damage 1d4 fire" },
  { kind: "effect", name: "antitoxin", modifiers: "save adv if poison/poisoned" },
];

const ALIASES: Record<string, string> = {
  "plate mail": "plate",
  "full plate": "plate",
  "splint mail": "splint",
  "wooden shield": "shield",
  luckstone: "stone of good luck",
  bolt: "crossbow bolt",
  rope: "hempen rope",
  "hemp rope": "hempen rope",
  lantern: "hooded lantern",
  "holy symbol": "amulet",
  "arcane focus": "crystal",
  "druidic focus": "sprig of mistletoe",
};

/** Spacing, punctuation, a plural, the container and the word "armour" make no difference to a name. */
function keyOf(name: string): string {
  return plainKey(name)
    .replace(/^potions? of healing\W+(greater|superior|supreme)\W*$/, "potion of $1 healing")
    .replace(/^(\w+ )?(?:healing|health) potions?$/, "potion of $1healing")
    .replace(/\(.*\)|^(?:an? )?(?:(?:vial|flask|suit|coil)s? of )?| armou?r$/g, "")
    .replace(/^([^,]+), ([^,]+)$/, "$2 $1")
    .replace(/(?<=ch)es\b|s\b|[^\p{L}\p{N}]/gu, "");
}

/** Turns a catalogue's "Crossbow, light" and "Acid (vial)" into the names that people say. */
function spokenName({ name, armor_category }: Equipment): string {
  const words = name
    .toLowerCase()
    .replace(/ \(.*\)/, "")
    .replace(/^(.+)[,:] (.+)$/, "$2 $1");
  const needsNoun = armor_category && !/mail|shirt|shield|breastplate|half/.test(words);
  return capitalised(words) + (needsNoun ? " armor" : "");
}

const LOTS: Record<string, number> = { "Ball bearings": 1000, "Sling bullet": 5 };

function gearOf(item: Equipment): Gear {
  const { cost, damage, category_range: category = "", armor_category: weight, armor_class } = item;
  const gear: Gear = { kind: "gear", name: spokenName(item), price: cost.quantity * COPPER[cost.unit] };
  if (LOTS[gear.name]) gear.lot = LOTS[gear.name];
  const reach = item.throw_range ?? item.range;
  if (damage) {
    gear.weapon = {
      martial: category.startsWith("Martial"),
      ranged: category.endsWith("Ranged"),
      damage: { dice: damage.damage_dice, type: damage.damage_type },
      versatile: item["2h_damage"]?.damage_dice,
      properties: item.properties.filter((property) => !["monk", "special", "versatile"].includes(property)),
      range: reach?.long ? [reach.normal, reach.long] : undefined,
    };
  }
  if (weight && armor_class) {
    gear.armor = {
      weight,
      ac: armor_class.base,
      strength: item.str_minimum || undefined,
      noisy: item.stealth_disadvantage,
    };
  }
  return gear;
}

let catalogue: Map<string, Gear> | undefined;

function readCatalogue(): Map<string, Gear> {
  const items = readPackage("equipment", equipmentSchema);
  const byKey = new Map<string, Gear>();
  for (const gear of [...items.map((item) => gearOf({ ...item, ...CORRECTIONS[item.name] })), ...ADDITIONS]) {
    byKey.set(keyOf(gear.name), { ...byKey.get(keyOf(gear.name)), ...gear });
  }
  return byKey;
}

const lengthOf = (feet: string): RegExp =>
  new RegExp(String.raw`(?<![\w五十])(?:${feet})[ -]?(?:(?:ft|foot|feet)\b\.?|['’′]|英?[尺呎][長长]?的?)(?: of\b)?`);

/** People write into a name the length in which it is sold. Any other length has another price. */
const ROPE_LENGTH = lengthOf("50|fifty|五十");
const OTHER_LENGTH = lengthOf("10|ten|十");

let aliases: Map<string, string> | undefined;

function findPlain(name: string): Gear | undefined {
  catalogue ??= readCatalogue();
  const bare = name
    .replace(/rope|[繩绳]/.test(name) ? ROPE_LENGTH : OTHER_LENGTH, "")
    .replace(/\(\s*\)/g, "")
    .replace(/^[\s,]+|[\s,]+$/g, "");
  const key = keyOf(englishName(bare, "gear"));
  aliases ??= new Map(Object.entries(ALIASES).map(([alias, meant]) => [keyOf(alias), keyOf(meant)]));
  return catalogue.get(aliases.get(key) ?? key);
}

const PLUS = /\+\s*(\d+)/;
const SILVERED = /\bsilver(?:ed)?\b|[鍍镀]?[銀银][製制質质]?/;
const ADAMANTINE = /\badamantine\b|精金/;

/** Finds an item by a name as people write it. Arms, armour and a war mage's wand may be +1 to +3, and a weapon silvered or adamantine. */
export function findGear(name: string): Gear | undefined {
  const written = plainKey(name);
  const digits = PLUS.exec(written)?.[1];
  const material = SILVERED.test(written) ? "silvered" : ADAMANTINE.test(written) ? "adamantine" : undefined;
  const plain = findPlain(written.replace(PLUS, "").replace(SILVERED, "").replace(ADAMANTINE, ""));
  if (!plain || (!digits && !material)) return plain;
  if (digits && !/^[123]$/.test(digits)) return undefined;
  if (!plain.weapon && (material || !(plain.armor || plain.modifiers?.startsWith("attack")))) return undefined;

  const title = material
    ? `${material === "silvered" ? "Silvered" : "Adamantine"} ${plain.name.toLowerCase()}`
    : plain.name;
  return {
    ...plain,
    name: digits ? `${title} +${digits}` : title,
    base: plain.name,
    plus: digits ? Number(digits) : undefined,
    modifiers: plain.modifiers?.replace(PLUS, `+${digits}`),
    material,
    // The SRD prices nothing magical or adamantine.
    price: !digits && material === "silvered" ? (plain.price ?? 0) + SILVERING_PRICE : undefined,
  };
}

/** Lists the plain items, without their magical and silvered kinds. */
export function gearNames(): string[] {
  catalogue ??= readCatalogue();
  return [...catalogue.values()].map(({ name }) => name);
}
