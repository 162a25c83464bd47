import { z } from "zod";
import { sheetIdSchema } from "../sheet.js";

export const FEET_PER_SQUARE = 5;
/** A history can be uploaded, so a stored board is held to a size that can be drawn. */
const MAX_SIDE = 64;

/** A board's rows spell its terrain with these characters. */
export const TERRAIN = {
  open: ".",
  /** Rubble and undergrowth cost double to cross. */
  rough: ",",
  /** Shallow water costs double too. */
  water: "~",
  /** A wall, a pillar or a trunk stops movement and sight. */
  wall: "#",
  /** An altar or a table gives half cover, and nobody stands in it. */
  low: "o",
  /** Only fliers cross a pit or deep water, and it hides nothing. */
  gap: "_",
} as const;

/** The top left square is 0, 0, which people call A1. */
export const squareSchema = z.object({ x: z.int().min(0).max(MAX_SIDE), y: z.int().min(0).max(MAX_SIDE) });
export type Square = z.infer<typeof squareSchema>;

/** A token stands with its top left corner on its square, and is `size` squares wide. */
export const tokenSchema = squareSchema.extend({ sheetId: sheetIdSchema, size: z.int().min(1).max(8) });
export type Token = z.infer<typeof tokenSchema>;

/** An area is what a spell leaves on the ground. It lasts until its maker's `condition` ends or is replaced. */
export const areaSchema = z.object({
  name: z.string(),
  condition: z.string(),
  sheetId: sheetIdSchema,
  squares: z.array(squareSchema),
  difficult: z.boolean().optional(),
});
export type Area = z.infer<typeof areaSchema>;

export const boardSchema = z.object({
  /** The same words and seed lay out the same board. */
  seed: z.int(),
  /** The kind of place decides how the ground is drawn. */
  place: z.string(),
  rows: z.array(z.string().max(MAX_SIDE)).max(MAX_SIDE),
  /** A feature has the DM's own name for it, and the kind of thing that the engine took it for. */
  features: z.array(z.object({ name: z.string(), kind: z.string(), squares: z.array(squareSchema) })),
  tokens: z.array(tokenSchema),
  areas: z.array(areaSchema),
});
export type Board = z.infer<typeof boardSchema>;

/** The DM describes the scene of a fight in these few words, in any language, or not at all. */
export interface Scene {
  place?: string;
  size?: "small" | "medium" | "large";
  features?: string[];
}

export interface Arrival {
  sheetId: Token["sheetId"];
  side: "party" | "foes";
  size: number;
  /** A feature's name, a square such as "C4", or "melee", "near" or "far", which are measured from the other side. */
  at?: string;
}

/** The table sees this of a board. It has no hidden creature, and no number that is a secret. */
export const mapViewSchema = boardSchema.extend({
  tokens: z.array(
    tokenSchema.omit({ sheetId: true }).extend({
      name: z.string(),
      /** The icon is chosen by the first of these words that has one, such as "goblin" and "humanoid", or "wizard". */
      looks: z.array(z.string()),
      side: z.enum(["party", "foes"]),
      /** Health runs from 0 for down to 4 for unhurt. */
      health: z.int().min(0).max(4),
      current: z.boolean(),
    }),
  ),
  areas: z.array(areaSchema.pick({ name: true, squares: true })),
});
export type MapView = z.infer<typeof mapViewSchema>;

export const squareName = ({ x, y }: Square): string => `${String.fromCharCode(65 + x)}${y + 1}`;

export function squareNamed(words: string): Square | undefined {
  const [, column, row] = /^([a-z]) ?(\d{1,2})$/i.exec(words.normalize("NFKC").trim()) ?? [];
  return column ? { x: column.toUpperCase().charCodeAt(0) - 65, y: Number(row) - 1 } : undefined;
}
