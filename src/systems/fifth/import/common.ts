import { z } from "zod";
import { clip, oneLine, plainKey } from "../../../base/strings.js";
import { signed } from "../../../game/notation.js";
import { MAX_NAME_LENGTH } from "../../../game/sheet.js";
import { findGear } from "../content/gear.js";
import { slotName } from "../derived.js";
import { slotsOf } from "../origins.js";

// Tools change their exports from version to version, so a part that is missing or odd counts as empty.

export const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
export const number = z.coerce.number().catch(0);
export const numeral = z.union([
  z.number(),
  z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number),
]);
export const given = maybe(numeral);
export const words = z.string().catch("");
/** A tool's own term means the same however it is capitalised, spaced or punctuated. */
export const keywordOf = (written: string): string => (plainKey(written).match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
export const keyword = words.transform(keywordOf);
export const flag = z.boolean().catch(false);
export const name = words.transform((written) => clip(oneLine(written), MAX_NAME_LENGTH));
export const listOf = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .array(maybe(schema))
    .catch([])
    .transform((list) => list.filter((one) => one !== undefined) as z.output<Schema>[]);
export const part = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => (typeof value === "object" && value && !Array.isArray(value) ? value : {}), z.object(shape));

export const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

/** The DM reads these notes in every turn. */
export const note = (...parts: string[]): string => clip(oneLine(parts.join(" ").replace(/<[^<>]*>/g, " ")), 600);

export const usesLeft = (max: number, spent: number, rest = "long"): string =>
  `${Math.max(0, max - spent)}/${max} ${rest}`;

/** Gives the slots of one who counts as a full caster of this level, as resources. */
export function slotsAt(casterLevel: number, spentAt: (level: number, max: number) => number): Record<string, string> {
  const slots = slotsOf([{ name: "wizard", level: Math.min(20, casterLevel) }]);
  return Object.fromEntries(slots.map((max, i) => [slotName(i + 1), usesLeft(max, spentAt(i + 1, max))]));
}

/** A lone caster's share of levels rounds up once it has begun, and the shares of several round down. */
export function casterLevelOf(shares: number[]): number {
  const casting = shares.filter((share) => share >= 1);
  return sum(casting.map(casting.length > 1 ? Math.floor : Math.ceil));
}

interface Arm {
  name: string;
  dice: string;
  plus: number;
  isRanged: boolean;
  isFinesse: boolean;
}

/** Gives an attack for each weapon that the rules do not know by its name, such as a magic one. */
export function attacksWith(arms: Arm[], prefersDex: boolean): Record<string, string> {
  const unknown = arms.filter(
    ({ name, dice, plus }) =>
      /^\d+d\d+$/.test(dice) && (!findGear(name)?.weapon || (findGear(name)?.plus ?? 0) !== plus),
  );
  return Object.fromEntries(
    unknown.map(({ name, dice, plus, isRanged, isFinesse }) => {
      const bonus = (isRanged || (isFinesse && prefersDex) ? "dex" : "str") + (plus ? signed(plus) : "");
      return [name, `${bonus}+prof, ${dice}+${bonus}`];
    }),
  );
}
