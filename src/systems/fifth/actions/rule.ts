import type { z } from "zod";
import { defineAction } from "../../../game/action.js";
import { changesBooks } from "../../../game/event-schema.js";
import type { Action } from "../../../game/system.js";
import { endEffectsOutsideFight, settle } from "../resolve/aftermath.js";
import { endUnsupported } from "../resolve/effects.js";
import { Resolution } from "../resolve/resolution.js";

type Play<Input extends z.ZodObject> = (resolution: Resolution, input: z.output<Input>) => void;

/** Defines an action that settles its own aftermath, because later steps of it depend on that. */
export function defineRule<Input extends z.ZodObject>(
  rule: Pick<Action, "name" | "description" | "tool" | "ordered"> & { input: Input; play: Play<Input> },
): Action {
  const { play, ...definition } = rule;
  const action = defineAction({
    ...definition,
    decide(context, input, chance) {
      const resolution = new Resolution(context, chance);
      // An effect from an earlier turn of the DM's may have run out since.
      endEffectsOutsideFight(resolution);
      while (endUnsupported(resolution));
      play(resolution, input);
      if (resolution.events.some(changesBooks)) settle(resolution);
      return resolution.events;
    },
  });
  return { ...action, needsNoFollowUp: true };
}
