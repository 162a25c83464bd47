import { z } from "zod";

const thrownSchema = z.object({
  sides: z.int(),
  /** Lists every face that was rolled, each from 1 to `sides`. */
  faces: z.array(z.int()),
  /** Lists the indexes of the faces that did not count. */
  dropped: z.array(z.int()).optional(),
  /** Maps a face's index to what is shown after it, such as "!" if it exploded or "→2" if it counted as 2. */
  marks: z.record(z.string(), z.string()).optional(),
  /** Fate dice have three sides, worth -1, 0 and 1. */
  fate: z.boolean().optional(),
});
export type RolledDice = z.infer<typeof thrownSchema>;

/** The ledger stores a roll in this form. */
export const rollSchema = z.object({
  /** Shows how the input was understood. */
  notation: z.string(),
  comment: z.string().optional(),
  total: z.int(),
  /** A roll such as 1d100<=65 is a comparison, and this says whether it held. */
  passed: z.boolean().optional(),
  /** If exactly one d20 counted, this is its face. */
  natural: z.int().optional(),
  /** Each dice term has one element. */
  dice: z.array(thrownSchema),
  /** Spells the sum, with # for each dice term and ~ around what a group dropped. It holds no words of the player's. */
  working: z.string().optional(),
  /** A hint is set if the player may have meant something else. */
  hint: z.enum(["strict", "counts", "comment"]).optional(),
});
export type Roll = z.infer<typeof rollSchema>;
