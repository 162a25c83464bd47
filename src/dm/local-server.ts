import type Anthropic from "@anthropic-ai/sdk";
import type { ModelRequest } from "./model.js";

/** Mistral's chat templates take only tool ids of this many letters and digits. */
const TOOL_ID_LENGTH = 9;

/** Keeps only the fields that Ollama and llama.cpp both read, in a form that strict chat templates take. */
export function forLocalServer({
  model,
  max_tokens,
  system,
  messages,
  tools,
  tool_choice,
}: ModelRequest): ModelRequest {
  // Neither server honours `tool_choice`, so the tools are left out, and with them the thinking that is bound to them.
  const hasTools = tool_choice?.type !== "none";
  return {
    model,
    max_tokens,
    system: Array.isArray(system) ? system.map(({ text }) => text).join("\n\n") : system,
    tools: hasTools
      ? tools?.map((tool) => ({ ...withoutCacheMark(tool), eager_input_streaming: undefined }))
      : undefined,
    messages: withPlainBlocks(messages, hasTools).flatMap(splitToolResults),
  };
}

function withoutCacheMark<Block extends object>(block: Block): Block {
  return { ...block, cache_control: undefined };
}

/** Removes cache marks, and numbers the tool calls in order, whatever ids the story or the server gave them. */
function withPlainBlocks(messages: Anthropic.MessageParam[], keepsThinking: boolean): Anthropic.MessageParam[] {
  const ids = new Map<string, string>();
  let count = 0;
  const plain = (block: Anthropic.ContentBlockParam): Anthropic.ContentBlockParam => {
    if (block.type === "tool_result") return { ...block, tool_use_id: ids.get(block.tool_use_id) ?? block.tool_use_id };
    if (block.type !== "tool_use") return block;
    const id = `call${String(++count).padStart(TOOL_ID_LENGTH - "call".length, "0")}`;
    ids.set(block.id, id);
    return { ...block, id };
  };
  const isKept = ({ type }: Anthropic.ContentBlockParam): boolean => keepsThinking || !type.endsWith("thinking");
  return messages.map((message) =>
    typeof message.content === "string"
      ? message
      : ({
          ...message,
          content: message.content.filter(isKept).map(plain).map(withoutCacheMark),
        } as Anthropic.MessageParam),
  );
}

/**
 * Sends tool results in their own message, since llama.cpp would put text between them and their calls. Templates that
 * want the speakers to alternate do not count tool calls, so the assistant is given a word before the user speaks again.
 */
function splitToolResults(message: Anthropic.MessageParam): Anthropic.MessageParam[] {
  const blocks: Anthropic.ContentBlockParam[] = typeof message.content === "string" ? [] : message.content;
  const results = blocks.filter(({ type }) => type === "tool_result");
  if (!results.length || results.length === blocks.length) return [message];
  return [
    { role: "user", content: results },
    { role: "assistant", content: "…" },
    { role: "user", content: blocks.filter((block) => !results.includes(block)) },
  ];
}
