import type { z } from "zod";
import { parseInput } from "../../game/action.js";
import type { Batch } from "../../game/batch.js";
import type { Body, ToolCall } from "../../store/entries.js";
import type { TurnContext } from "../turn-context.js";

/** Each call has its own batch and entries, which are committed only if it succeeds. */
export interface ToolContext {
  context: TurnContext;
  batch: Batch;
  /** A tool adds any entries other than game events here. */
  entries: Body[];
  /** A tool says here what kind of call this was, for the ledger. */
  call: Pick<ToolCall, "skill" | "noteKey" | "place" | "lookup">;
}

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodObject;
  lookup?: ToolCall["lookup"];
  /** The tool does nothing but decide events, so it can be run again when the books before it turn out otherwise. */
  decides?: boolean;
  /** Returns the result, or throws a Refusal. */
  run(context: ToolContext, input: Input): string | Promise<string>;
}

export function defineTool<Schema extends z.ZodObject>(tool: Tool<z.output<Schema>> & { input: Schema }): Tool {
  return { ...tool, run: (context, input) => tool.run(context, parseInput(tool.name, tool.input, input)) };
}
