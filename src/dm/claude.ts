import { createRequire } from "node:module";
import type Anthropic from "@anthropic-ai/sdk";
import { messageOf } from "../base/strings.js";
import { forLocalServer } from "./local-server.js";
import { type CallOptions, type FailureKind, type Model, ModelFailure, type ModelRequest } from "./model.js";

/** The SDK is hundreds of small files, which `require` loads in half the time that `import` takes. */
const Sdk = createRequire(import.meta.url)("@anthropic-ai/sdk").default as typeof Anthropic;

export interface ClaudeOptions {
  apiKey: string;
  baseUrl?: string;
  /** A call fails if its reply has not begun after this long. */
  silenceMs: number;
  /** Says whether a name stands for Claude at this address. */
  servesClaude?(model: string): boolean;
}

/** A model that is thinking sends only pings, up to 30 s apart, so a reply that has begun may be silent for longer. */
const THINKING_SILENCE = { factor: 5, enoughMs: 75_000 };
/** Pings keep a stream alive for no more than this many of those silences. */
const MAX_SILENCES_WITH_PINGS = 4;
/** Output is reported only at the end. A stream that breaks before that is billed too, and is counted at these rates. */
const BYTES_PER_TOKEN = 3;
const THINKING_TOKENS_PER_SECOND = 100;

/** Calls the Messages API. It leaves retries to the turn, which knows how long the table has waited. */
export class Claude implements Model {
  readonly #client: Anthropic;
  readonly #silenceMs: number;
  readonly #thinkingMs: number;
  readonly #servesClaude: (model: string) => boolean;

  constructor({ apiKey, baseUrl, silenceMs, servesClaude = isClaude }: ClaudeOptions) {
    this.#servesClaude = servesClaude;
    this.#client = new Sdk({ apiKey, baseURL: baseUrl ?? null, maxRetries: 0, logLevel: "off" });
    this.#silenceMs = silenceMs;
    this.#thinkingMs = Math.max(silenceMs, Math.min(silenceMs * THINKING_SILENCE.factor, THINKING_SILENCE.enoughMs));
  }

  async respond(
    request: ModelRequest,
    { signal, patience = 1, onText, onToolCall, onToolInput, onStart, onUsage }: CallOptions,
  ): Promise<Anthropic.Message> {
    const timeout = this.#silenceMs * patience;
    const streamIdleTimeout = Math.max(timeout, this.#thinkingMs);
    const isLocal = !this.#servesClaude(request.model);
    const stream = this.#client.messages.stream((isLocal ? forLocalServer : forModel)(request), {
      signal,
      timeout,
      streamIdleTimeout,
    });
    let stalled = setTimeout(() => stream.abort(), timeout);
    let usage: Anthropic.Usage | undefined;
    let [text, json] = ["", ""];
    let unreported: { bytes: number; since: number; thoughtUntil?: number } | undefined;
    stream.on("streamEvent", (event, message) => {
      usage = message.usage;
      if (event.type === "message_start") {
        clearTimeout(stalled);
        stalled = setTimeout(() => stream.abort(), this.#thinkingMs * MAX_SILENCES_WITH_PINGS);
        unreported = { bytes: 0, since: Date.now() };
        onStart?.(usage);
      }
      stalled.refresh();
      if (event.type === "message_delta") unreported = undefined;
      if (event.type === "content_block_start" && event.content_block.type === "tool_use") {
        json = "";
        onToolCall?.(
          event.content_block.name,
          message.content.slice(0, event.index).filter((block) => block.type === "tool_use"),
        );
      }
      if (event.type !== "content_block_delta") return;
      const { delta } = event;
      const written = "text" in delta ? delta.text : "partial_json" in delta && delta.partial_json;
      if (unreported && written) {
        unreported.bytes += Buffer.byteLength(written);
        unreported.thoughtUntil ??= Date.now();
      }
      if (delta.type === "input_json_delta") {
        json += delta.partial_json;
        onToolInput?.(json);
      }
      if (delta.type === "text_delta") {
        text += delta.text;
        onText?.(text);
      }
    });
    try {
      const reply = await stream.finalMessage();
      return isLocal && hasFilledContext(request, reply)
        ? { ...reply, stop_reason: "model_context_window_exceeded" }
        : reply;
    } catch (error) {
      signal.throwIfAborted();
      throw failureOf(error);
    } finally {
      clearTimeout(stalled);
      const { bytes = 0, since = Date.now(), thoughtUntil = Date.now() } = unreported ?? {};
      const thought = Math.floor((thoughtUntil - since) / 1000) * THINKING_TOKENS_PER_SECOND;
      const estimate = Math.min(Math.ceil(bytes / BYTES_PER_TOKEN) + thought, request.max_tokens);
      if (usage) onUsage?.({ ...usage, output_tokens: (usage.output_tokens ?? 0) + estimate });
    }
  }
}

/** llama.cpp reports a context that fills up in mid-reply as `max_tokens`. */
function hasFilledContext({ max_tokens }: ModelRequest, { stop_reason, usage }: Anthropic.Message): boolean {
  return stop_reason === "max_tokens" && usage.output_tokens < max_tokens;
}

export function isClaude(model: string): boolean {
  return model.startsWith("claude-");
}

const WITHOUT_EFFORT = /^claude-(3-|haiku-4|(sonnet|opus)-4-[015](-|$))/;

/** Removes the fields that the request's model does not accept. */
function forModel(request: ModelRequest): ModelRequest {
  if (!WITHOUT_EFFORT.test(request.model)) return request;
  const format = request.output_config?.format;
  return { ...request, thinking: undefined, output_config: format ? { format } : undefined };
}

/** llama.cpp and Ollama answer 500 to some requests that can never pass. */
const LASTING_FAULT = /\b(image|vision|multimodal|jinja)\b/i;
/** An error may quote the request, so only these parts of one are logged. */
const SAFE_REASON =
  /Jinja Exception: [^"\\]{1,200}|messages\.\d+[\w.]*|image input is not supported|context size \(\d+ tokens\)/;

function failureOf(error: unknown): ModelFailure {
  if (!(error instanceof Sdk.APIError))
    return new ModelFailure("passing", messageOf(error), 0, "the reply was unreadable");
  const kind = kindOf(error);
  const details = [error.constructor.name, error.status, error.type, error.errorCode, error.requestID];
  const logged = [`${kind}:`, ...details, SAFE_REASON.exec(error.message)?.[0]].filter(Boolean).join(" ");
  const retryAfter = Number(error.headers?.get("retry-after")) || 0;
  return new ModelFailure(kind, error.message, retryAfter * 1000, logged);
}

function kindOf(error: InstanceType<typeof Sdk.APIError>): FailureKind {
  if (error instanceof Sdk.APIConnectionTimeoutError || error instanceof Sdk.APIUserAbortError) return "silent";
  const { status, message, errorCode } = error;
  const isOutOfCredit = /You have reached your specified|credit balance/.test(message);
  if (status === 402 || errorCode === "enforced_spend_limit_reached" || isOutOfCredit) return "spend-limit";
  if (status === 401 || status === 403) return "bad-key";
  if (status === 404) return "unknown-model";
  if (status === 413 || /prompt is too long|context (size|length|window)/.test(message)) return "too-long";
  return status === 400 || status === 422 || (status === 500 && LASTING_FAULT.test(message)) ? "rejected" : "passing";
}
