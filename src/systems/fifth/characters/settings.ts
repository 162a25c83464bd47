import { z } from "zod";
import type { Rules, SystemSetting } from "../../../game/system.js";
import { MAX_LEVEL } from "../record.js";

const LEVEL_RANGE = `must be a whole number from 1 to ${MAX_LEVEL}`;

export const SETTINGS: Record<string, SystemSetting> = {
  starting_level: {
    description: "In 5e, the level at which a new character needs no approval.",
    example: "3",
    schema: z.string().transform(Number).pipe(z.int(LEVEL_RANGE).min(1, LEVEL_RANGE).max(MAX_LEVEL, LEVEL_RANGE)),
  },
  map: {
    description: "In 5e, whether a fight has a map and positions.",
    example: "false",
    schema: z.stringbool(),
  },
  levelling: {
    description: "In 5e, how levels are earned: xp, or milestone, in which fights give no XP.",
    example: "milestone",
    schema: z
      .string()
      .transform((way) => way.replace(/^milestones$/, "milestone"))
      .pipe(z.enum(["xp", "milestone"], "must be xp or milestone")),
  },
};

export const startingLevelOf = ({ settings }: Rules): number | undefined =>
  z.int().optional().parse(settings?.starting_level);
export const hasMap = ({ settings }: Rules): boolean => settings?.map !== false;
export const levelsByMilestone = ({ settings }: Rules): boolean => settings?.levelling === "milestone";
