import { z } from "zod";
import { flag, given, keyword, keywordOf, listOf, maybe, name, number, part, words } from "./common.js";

// These are the parts of a Foundry actor that are read, across the versions of its dnd5e system.

const formula = z.coerce.string().catch("");
const changes = listOf(z.object({ key: keyword, value: formula, mode: number, type: keyword }));
export type Changes = z.output<typeof changes>;
const effects = listOf(
  z.object({
    disabled: flag,
    transfer: flag,
    origin: words,
    statuses: listOf(name),
    duration: part({ seconds: number, rounds: number, value: number }),
    changes,
    system: part({ changes }),
  }),
);
const recordOf = <Schema extends z.ZodType>(schema: Schema) => z.record(z.string(), maybe(schema)).catch({});
/** A collection is a list in some versions, and a map by id in others. */
const valuesOf = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => Object.values(value ?? {}), listOf(schema));
/** Before version 10, `system` was called `data`. */
const document = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => ({ ...Object(value), system: Object(value).system ?? Object(value).data }), z.object(shape));

const itemSchema = document({
  _id: words,
  name,
  type: keyword,
  effects,
  system: part({
    quantity: given,
    equipped: flag,
    attuned: flag,
    attunement: formula.transform(keywordOf),
    levels: number,
    level: number,
    hitDice: keyword,
    hitDiceUsed: number,
    hd: part({ denomination: keyword, spent: number }),
    advancement: valuesOf(z.object({ type: keyword, value: recordOf(formula.transform(keywordOf)) })),
    spellcasting: part({ progression: keyword, ability: keyword }),
    classIdentifier: words,
    identifier: words,
    source: part({ rules: formula }),
    movement: part({ walk: number }),
    type: part({ value: keyword }),
    armor: part({ value: number, dex: given, type: keyword, magicalBonus: number }),
    magicalBonus: number,
    properties: listOf(keyword),
    damage: part({ base: part({ number, denomination: number }), parts: listOf(listOf(words)) }),
    prepared: given,
    preparation: part({ mode: keyword, prepared: flag }),
    uses: part({
      max: number,
      value: given,
      spent: number,
      per: keyword,
      recovery: listOf(z.object({ period: keyword })),
    }),
  }),
});
export type Item = z.output<typeof itemSchema>;

const training = part({ value: listOf(keyword) });
export const actorSchema = document({
  name,
  effects,
  items: listOf(itemSchema),
  flags: part({ dnd5e: part({ initiativeAlert: flag }) }),
  system: part({
    abilities: recordOf(z.object({ value: number, proficient: number })),
    skills: recordOf(z.object({ value: number })),
    spells: recordOf(z.object({ value: number })),
    currency: part({ pp: number, gp: number, ep: number, sp: number, cp: number }),
    attributes: part({
      ac: part({ calc: keyword, flat: given, value: given }),
      hp: part({
        value: given,
        max: given,
        temp: number,
        tempmax: number,
        bonuses: part({ level: formula, overall: formula }),
      }),
      init: part({ bonus: formula }),
      movement: part({ walk: number }),
      exhaustion: number,
    }),
    details: part({
      race: name,
      background: name,
      originalClass: words,
      xp: part({ value: number }),
      biography: part({ value: words }),
      trait: words,
      ideal: words,
      bond: words,
      flaw: words,
    }),
    traits: part({ languages: part({ value: listOf(name) }), weaponProf: training, armorProf: training }),
  }),
});
export type Actor = z.output<typeof actorSchema>;

export const markSchema = document({ name: z.string(), type: z.string().transform(keywordOf), system: z.object({}) });
export const fifthSchema = document({
  system: z.object({
    abilities: z.object({ wis: z.object({ value: z.unknown() }) }),
    attributes: z.object({ hp: z.object({}) }),
  }),
});
