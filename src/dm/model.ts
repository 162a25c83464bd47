import type Anthropic from "@anthropic-ai/sdk";
import type { EFFORTS } from "../base/effort.js";
import type { Price } from "./prices.js";

export type ModelRequest = Anthropic.MessageStreamParams;

export interface ModelChoice {
  name: string;
  effort: (typeof EFFORTS)[number];
  /** The host gives this price for a model whose own is not known. */
  price?: Price;
}

/** Thinking counts against this limit too. */
export const MAX_REPLY_TOKENS = 32_768;

/** Says which limits a call counts against, beside the server's day. */
export interface Payer {
  /** All calls that one message causes have the same name here. */
  line: string;
  /** A private call is made for this user. */
  user?: string;
}

export type FailureKind =
  /** An overload, a broken stream or an empty reply is worth an immediate retry. */
  | "passing"
  | "silent"
  | "too-long"
  /** The server will not take this request, for any other reason. */
  | "rejected"
  | "bad-key"
  | "spend-limit"
  | "unknown-model"
  /** The Discord server has spent its daily budget. */
  | "budget"
  /** The message that is being answered has cost all that one may. */
  | "line-limit"
  /** The player's private calls have had their share of the day. */
  | "private-limit";

export class ModelFailure extends Error {
  override readonly name = "ModelFailure";

  constructor(
    readonly kind: FailureKind,
    detail: string = kind,
    readonly retryAfterMs = 0,
    /** The log gets this instead of the detail, which may quote the request or the key. */
    readonly logged: string = detail,
  ) {
    super(detail);
  }
}

export interface CallOptions {
  signal: AbortSignal;
  payer?: Payer;
  /** Multiplies how long the model may take to begin. */
  patience?: number;
  /** Receives the reply's whole text so far. */
  onText?(text: string): void;
  /** Runs when a tool call begins, with the reply's earlier calls, which are whole. */
  onToolCall?(name: string, earlier: Anthropic.ToolUseBlock[]): void;
  /** Receives the JSON so far of the call that is being written. */
  onToolInput?(json: string): void;
  /** Receives the prompt's usage as soon as the reply begins. */
  onStart?(usage: Anthropic.Usage): void;
  /** Runs once if any tokens were used, even when the call then fails. */
  onUsage?(usage: Anthropic.Usage): void;
}

export interface Model {
  /** Makes one call, with no retries. Throws a ModelFailure, or the signal's reason. */
  respond(request: ModelRequest, options: CallOptions): Promise<Anthropic.Message>;
}

export function textOf(reply: Anthropic.Message): string {
  return reply.content.map((block) => (block.type === "text" ? block.text : "")).join("");
}
