import { z } from "zod";
import { defineAction, requireSheet } from "../../../src/game/action.js";
import { roll } from "../../../src/game/actions/roll.js";
import { subjectOf } from "../../../src/game/sheet.js";

const frighten = defineAction({
  name: "frighten",
  description: "Make someone afraid.",
  tool: true,
  input: z.object({ who: z.string() }),
  decide: (context, { who }) => [
    {
      type: "condition",
      ...subjectOf(requireSheet(context, who)),
      name: "afraid",
      condition: { name: "afraid" },
      reason: "",
    },
  ],
});

/** This made-up game wants its rolls low, so code that assumes otherwise gets the opposite verdict. */
export const under = {
  name: "under",
  actions: [roll, frighten],
  attackDie: "1d100",
  numberOf: () => undefined,
  judge: ({ total }, difficulty) => ({ success: total <= difficulty }),
  initiative: () => 0,
  followUp: () => [],
  importer: { fit: (patch) => ({ patch }) },
};
