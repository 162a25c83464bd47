import { createHash } from "node:crypto";
import { z } from "zod";

const cache_control = z.strictObject({ type: z.literal("ephemeral"), ttl: z.enum(["5m", "1h"]).optional() }).optional();
const words = z.string().refine((text) => text.trim() && text.isWellFormed(), "text must be well formed and not empty");
const toolName = z.string().regex(/^[\w-]{1,128}$/);
const textBlock = z.strictObject({ type: z.literal("text"), text: words, cache_control });
const block = z.discriminatedUnion("type", [
  textBlock,
  z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.strictObject({
    type: z.literal("tool_use"),
    id: z.string().regex(/^[\w-]+$/),
    name: toolName,
    input: z.looseObject({}),
    cache_control,
  }),
  z.strictObject({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: words,
    is_error: z.boolean().optional(),
    cache_control,
  }),
  z.strictObject({
    type: z.literal("image"),
    source: z.strictObject({
      type: z.literal("base64"),
      media_type: z.enum(["image/png", "image/jpeg", "image/gif", "image/webp"]),
      data: z.base64(),
    }),
    cache_control,
  }),
]);
const blocks = (item) =>
  z.preprocess(
    (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content),
    z.array(item).min(1),
  );

const requestSchema = z.strictObject({
  model: z.string(),
  max_tokens: z.int().min(1).max(128_000),
  stream: z.boolean().optional(),
  system: blocks(textBlock).optional(),
  messages: z.array(z.strictObject({ role: z.enum(["user", "assistant"]), content: blocks(block) })).min(1),
  tools: z
    .array(
      z.strictObject({
        name: toolName,
        description: z.string(),
        input_schema: z.looseObject({ type: z.literal("object") }),
        eager_input_streaming: z.boolean().optional(),
      }),
    )
    .optional(),
  tool_choice: z.looseObject({ type: z.enum(["auto", "none"]) }).optional(),
  thinking: z.looseObject({ type: z.enum(["adaptive", "disabled"]) }).optional(),
  output_config: z
    .strictObject({
      effort: z.enum(["low", "medium", "high", "xhigh", "max"]).optional(),
      format: z.looseObject({}).optional(),
    })
    .optional(),
});

/** About four bytes a token. A real tokeniser is not to be had offline. */
export const estimateTokens = (text) => Math.ceil(Buffer.byteLength(text) / 4);

/** Each block in the order that the API reads them, with a digest and the size of everything up to it. */
function prefixes({ model, tools = [], system = [], messages }) {
  const all = [
    ...tools,
    ...system,
    ...messages.flatMap(({ role, content }) => content.map((part) => ({ role, ...part }))),
  ];
  const digest = createHash("md5").update(model);
  let tokens = 0;
  return all.map(({ cache_control: mark, ...part }) => {
    const json = JSON.stringify(part);
    const before = digest.copy().digest("hex");
    tokens += estimateTokens(json);
    return { part, mark, before, digest: digest.update(json).copy().digest("hex"), tokens };
  });
}

function orderingFault({ messages }) {
  if (messages[0].role !== "user" || messages.at(-1).role !== "user")
    return "a conversation must begin and end with the user";
  const seen = new Set();
  let awaited = [];
  for (const { role, content } of messages) {
    const answers = content.filter(({ type }) => type === "tool_result").map(({ tool_use_id }) => tool_use_id);
    if (String(answers.toSorted()) !== String(awaited.toSorted()))
      return "each tool_use needs its tool_result in the next message";
    if (content.slice(0, answers.length).some(({ type }) => type !== "tool_result"))
      return "tool results must come first";
    awaited = role === "assistant" ? content.filter(({ type }) => type === "tool_use").map(({ id }) => id) : [];
    for (const id of awaited) if (seen.size === seen.add(id).size) return "tool_use ids must be unique";
  }
}

/** The request's blocks, or why the real API would answer 400. */
export function inspect(body) {
  const { data, error } = requestSchema.safeParse(body);
  if (error) return { fault: z.prettifyError(error) };
  const all = prefixes(data);
  if (all.filter(({ mark }) => mark).length > 4) return { fault: "at most four cache breakpoints" };
  if (all.some(({ part, before }) => part.type === "thinking" && part.signature !== before))
    return { fault: "a thinking block is bound to a different conversation" };
  if (data.thinking?.type === "disabled" && !data.model.includes("haiku"))
    return { fault: "thinking cannot be disabled on this model" };
  return { fault: orderingFault(data), prefixes: all };
}

/** Writes at breakpoints, and reads up to twenty blocks back from each. */
export class PromptCache {
  #expiries = new Map();

  usage(all, now) {
    let [read, stored, hourly] = [0, 0, false];
    for (const [index, { mark, digest, tokens }] of all.entries()) {
      if (!mark || tokens < 512) continue;
      const hit = all
        .slice(Math.max(0, index - 20), index + 1)
        .findLast((prefix) => this.#expiries.get(prefix.digest) > now);
      [read, stored, hourly] = [Math.max(read, hit?.tokens ?? 0), tokens, mark.ttl === "1h"];
      all[index].expires = [digest, now + (hourly ? 60 : 5) * 60_000];
    }
    for (const { expires } of all) if (expires) this.#expiries.set(...expires);
    const written = stored - read;
    return {
      input_tokens: all.at(-1).tokens - stored,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
      cache_creation: {
        ephemeral_5m_input_tokens: hourly ? 0 : written,
        ephemeral_1h_input_tokens: hourly ? written : 0,
      },
    };
  }
}
