import type Anthropic from "@anthropic-ai/sdk";
import { z } from "zod";
import { reportEvents } from "../../game/report.js";
import type { Action, GameSystem } from "../../game/system.js";
import type { TurnContext } from "../turn-context.js";
import { memoryTools } from "./memory.js";
import { narrateTool } from "./narrate.js";
import { readTool } from "./read.js";
import { skillTool } from "./skill.js";
import type { Tool } from "./tool.js";

function actionTool({ name, description, input }: Action): Tool {
  return {
    name,
    description,
    input,
    decides: true,
    run: ({ batch }, given) => reportEvents(batch.perform(name, given), batch.context.rules),
  };
}

export function toolsFor({ actions }: GameSystem): Tool[] {
  return [...actions.filter((action) => action.tool).map(actionTool), skillTool, readTool, ...memoryTools];
}

/** Leaves out bounds, which cost tokens in every request and are enforced when a tool runs anyway. */
function schemaOf(input: z.ZodObject): Anthropic.Tool.InputSchema {
  const { properties, required } = z.toJSONSchema(input, {
    io: "input",
    override: ({ jsonSchema }) => {
      for (const bound of ["minimum", "maximum", "minLength", "maxLength", "maxItems", "propertyNames"])
        delete jsonSchema[bound];
    },
  });
  return { type: "object", properties, required };
}

/** A change of tools rewrites the whole cache, so the offer follows the campaign's skills and never the scene. */
export function isOffered(name: string, { campaign }: TurnContext): boolean {
  return name !== "write" || campaign.skills.some((skill) => skill.private);
}

const definitions = new Map<GameSystem, Anthropic.Tool[]>();

/** A campaign pays only for its own system's tools. */
export function toolDefinitions(system: GameSystem): Anthropic.Tool[] {
  const tools =
    definitions.get(system) ??
    [...toolsFor(system), narrateTool].map(({ name, description, input }) => ({
      name,
      description,
      input_schema: schemaOf(input),
      // The API would otherwise hold a long value back until it is whole.
      ...(name === narrateTool.name && { eager_input_streaming: true }),
    }));
  definitions.set(system, tools);
  return tools;
}
